#include "driver.h"

static device_id *find_candidate(scanner_state *self, const device_id *device) {
    for (uint32_t i = 0; i < self->candidate_count; i++)
        if (same_device(&self->candidates[i], device))
            return &self->candidates[i];
    return NULL;
}

static void add_candidate(scanner_state *self, const device_id *device) {
    if (self->candidate_count < MAX_CANDIDATES)
        self->candidates[self->candidate_count++] = *device;
    else
        self->candidates[self->next_evicted++ % MAX_CANDIDATES] = *device;
}

void scanner_device_removed(bluez *driver, const device_id *device) {
    scanner_state *self = &driver->scanner;
    device_id *candidate = find_candidate(self, device);
    if (candidate)
        *candidate = self->candidates[--self->candidate_count];
}

/* Once BlueZ has been connected to a device, it lists the services that it found then, and ignores
 * what is advertised. That such a device is heard through our filter must then do. Another
 * program's scan widens the filter, so the user's own paired devices are left out of that guess. */
static bool may_have_service(const object *device) {
    return device->yes & LISTS_SERVICE || (device->yes & (LISTS_GATT | PAIRED)) == LISTS_GATT;
}

/* BlueZ remembers devices for ever, and one that is connected may have stopped advertising. */
static bool is_here(const object *device) {
    return device->yes & HEARD || (device->yes & CONNECTED && device->yes & LISTS_SERVICE);
}

void scanner_device_added(bluez *driver, const device_id *device, const object *added) {
    scanner_state *self = &driver->scanner;
    if (!self->wanted || !may_have_service(added)) {
        scanner_device_removed(driver, device);
    } else if (!find_candidate(self, device)) {
        add_candidate(self, device);
        if (is_here(added))
            tell(driver, device, (arnet_ble_report){.kind = ARNET_BLE_SEEN});
    }
}

static int on_objects(sd_bus_message *reply, void *context, sd_bus_error *unused) {
    (void)unused;
    bluez *driver = context;
    device_id device;
    if (bus_finish(&driver->bus, &driver->scanner.listing, reply) || !rewind_objects(reply))
        return 1;
    for (object next; next_object(reply, driver->scanner.service, &next);)
        if (next.interfaces & IS_DEVICE &&
            device_of_path(driver->radio.adapter, next.path, &device))
            scanner_device_added(driver, &device, &next);
    return 1;
}

static void list_devices(bluez *driver) {
    if (!driver->scanner.listing)
        bus_list_objects(&driver->bus, &driver->scanner.listing, on_objects, driver);
}

void scanner_device_changed(bluez *driver, const device_id *device, const object *changed) {
    scanner_state *self = &driver->scanner;
    if (!self->wanted)
        return;
    bool is_candidate = find_candidate(self, device);
    if (changed->yes & (is_candidate ? PAIRED : LISTS_SERVICE | LISTS_GATT))
        list_devices(driver); /* a signal has only what changed */
    if (is_candidate && changed->yes & (HEARD | LISTS_SERVICE))
        tell(driver, device, (arnet_ble_report){.kind = ARNET_BLE_SEEN});
}

static void advance(bluez *driver);

static bus_request adapter_call(bluez *driver, const char *method, sd_bus_message_handler_t then) {
    return (bus_request){
        driver->radio.adapter, ADAPTER_INTERFACE, method, &driver->scanner.call, then, driver};
}

static bool has_failed(bluez *driver, sd_bus_message *reply) {
    scanner_state *self = &driver->scanner;
    const char *cause = bus_finish(&driver->bus, &self->call, reply);
    if (cause && !self->outdated) {
        self->wanted = false;
        tell_failure(driver, ARNET_BLE_SCAN, "scan", cause);
    }
    return cause;
}

static int on_started(sd_bus_message *reply, void *context, sd_bus_error *unused) {
    (void)unused;
    bluez *driver = context;
    /* Even a start that failed can leave us among bluetoothd's clients, and so fail the next. */
    driver->scanner.started = true;
    if (has_failed(driver, reply))
        driver->scanner.outdated = true;
    else
        list_devices(driver);
    advance(driver);
    return 1;
}

static int on_filter_set(sd_bus_message *reply, void *context, sd_bus_error *unused) {
    (void)unused;
    bluez *driver = context;
    if (has_failed(driver, reply) || driver->scanner.outdated)
        advance(driver);
    else
        bus_call(&driver->bus, adapter_call(driver, "StartDiscovery", on_started), "");
    return 1;
}

static int on_stopped(sd_bus_message *reply, void *context, sd_bus_error *unused) {
    (void)unused;
    bluez *driver = context;
    bus_finish(&driver->bus, &driver->scanner.call, reply);
    driver->scanner.started = false;
    advance(driver);
    return 1;
}

/* One call at a time, since bluetoothd refuses to stop a scan that is still starting. */
static void advance(bluez *driver) {
    scanner_state *self = &driver->scanner;
    if (self->call)
        return;
    if (self->started && self->outdated) {
        bus_call(&driver->bus, adapter_call(driver, "StopDiscovery", on_stopped), "");
    } else if (!self->started && self->wanted) {
        self->outdated = false;
        bus_call(&driver->bus, adapter_call(driver, "SetDiscoveryFilter", on_filter_set), "a{sv}",
                 2, "Transport", "s", "le", "UUIDs", "as", 1, self->service);
    }
}

static void change_course(bluez *driver, bool wanted) {
    scanner_state *self = &driver->scanner;
    self->wanted = wanted;
    self->outdated = true;
    self->candidate_count = 0;
    bus_cancel(&self->listing);
    advance(driver);
}

void scanner_start(bluez *driver, const arnet_ble_task *task) {
    uuid_of_task(task, driver->scanner.service);
    change_course(driver, true);
}

void scanner_stop(bluez *driver) {
    change_course(driver, false);
}

/* bluetoothd ends a scan when its adapter stops or its client leaves. */
void scanner_reset(bluez *driver) {
    bus_cancel(&driver->scanner.call);
    driver->scanner.started = false;
    scanner_stop(driver);
}
