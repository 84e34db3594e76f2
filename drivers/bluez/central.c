#include "driver.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { WRITE_OVERHEAD = 3 };

static connection *find(bluez *driver, const device_id *device) {
    for (connection *self = driver->connections; self < driver->connections + MAX_CONNECTIONS;
         self++)
        if (self->phase != UNUSED && same_device(&self->device, device))
            return self;
    return NULL;
}

static bus_request request(connection *self, const char *path, const char *interface,
                           const char *method, sd_bus_message_handler_t then) {
    return (bus_request){path, interface, method, &self->call, then, self};
}

static void halt(connection *self, connection_phase phase) {
    bus_cancel(&self->call);
    /* BlueZ would otherwise renew the subscription with each later connection. */
    if (self->notifications)
        bus_call(&self->driver->bus,
                 (bus_request){.path = self->down,
                               .interface = CHARACTERISTIC_INTERFACE,
                               .method = "StopNotify"},
                 "");
    bus_cancel(&self->notifications);
    self->is_subscribed = false;
    socket_close(self->driver, &self->writes);
    self->phase = phase;
}

static void break_off(connection *self) {
    halt(self, BROKEN);
    tell(self->driver, &self->device, (arnet_ble_report){.kind = ARNET_BLE_DISCONNECTED});
}

static bool has_failed(connection *self, sd_bus_message *reply) {
    return bus_finish(&self->driver->bus, &self->call, reply) != NULL;
}

static bool has_uuid(const object *subject, unsigned interface, const char *parent,
                     const char *uuid) {
    return subject->interfaces & interface && is_below(subject->path, parent) &&
           strcasecmp(subject->uuid, uuid) == 0 && strlen(subject->path) < PATH_SIZE;
}

static bool find_path(sd_bus_message *objects, unsigned interface, const char *parent,
                      const char *uuid, char path[PATH_SIZE]) {
    object next;
    for (rewind_objects(objects); next_object(objects, "", &next);)
        if (has_uuid(&next, interface, parent, uuid))
            return snprintf(path, PATH_SIZE, "%s", next.path) > 0;
    return false;
}

static bool find_characteristics(connection *self, sd_bus_message *objects) {
    char service[PATH_SIZE];
    return find_path(objects, IS_SERVICE, self->path, self->service, service) &&
           find_path(objects, IS_CHARACTERISTIC, service, ARNET_BLE_CARD_UUID, self->card) &&
           find_path(objects, IS_CHARACTERISTIC, service, ARNET_BLE_DOWN_UUID, self->down) &&
           find_path(objects, IS_CHARACTERISTIC, service, ARNET_BLE_UP_UUID, self->up);
}

static bool find_device(const connection *self, sd_bus_message *objects, object *device) {
    for (rewind_objects(objects); next_object(objects, "", device);)
        if (strcmp(device->path, self->path) == 0)
            return true;
    return false;
}

static int on_objects(sd_bus_message *reply, void *context, sd_bus_error *unused);

static void inspect(connection *self, connection_phase phase) {
    self->phase = phase;
    bus_list_objects(&self->driver->bus, &self->call, on_objects, self);
}

static int on_connected(sd_bus_message *reply, void *context, sd_bus_error *unused) {
    (void)unused;
    if (has_failed(context, reply))
        break_off(context);
    else
        inspect(context, RESOLVING);
    return 1;
}

static int on_objects(sd_bus_message *reply, void *context, sd_bus_error *unused) {
    (void)unused;
    connection *self = context;
    object device;
    if (has_failed(self, reply) || !find_device(self, reply, &device)) {
        break_off(self);
        return 1;
    }
    self->is_paired = device.yes & PAIRED;
    bool is_connected = device.yes & CONNECTED;
    if (!is_connected && self->phase == CHECKING) {
        /* Not otherwise: to connect a connected device makes BlueZ try classic Bluetooth. */
        self->phase = CONNECTING;
        self->is_ours = true;
        bus_call(&self->driver->bus,
                 request(self, self->path, DEVICE_INTERFACE, "Connect", on_connected), "");
    } else if (is_connected && !(device.yes & RESOLVED)) {
        self->phase = RESOLVING;
    } else if (is_connected && find_characteristics(self, reply)) {
        self->phase = ESTABLISHED;
        tell(self->driver, &self->device,
             (arnet_ble_report){.kind = ARNET_BLE_DONE, .code = ARNET_BLE_CONNECT});
    } else {
        break_off(self);
    }
    return 1;
}

static void begin(bluez *driver, const device_id *device, const arnet_ble_task *task) {
    connection *self = find(driver, device);
    for (int i = 0; !self && i < MAX_CONNECTIONS; i++)
        if (driver->connections[i].phase == UNUSED)
            self = &driver->connections[i];
    if (!self) {
        tell(driver, device, (arnet_ble_report){.kind = ARNET_BLE_DISCONNECTED});
        return;
    }
    uuid_of_task(task, self->service);
    if (self->phase == CLOSING) {
        /* Until then it looks connected, and would be cut off in use. */
        self->phase = REOPENING;
        return;
    }
    self->driver = driver;
    self->device = *device;
    path_of_device(driver->radio.adapter, device, self->path);
    inspect(self, CHECKING);
}

static int on_card(sd_bus_message *reply, void *context, sd_bus_error *unused) {
    (void)unused;
    connection *self = context;
    arnet_ble_report report = {.kind = ARNET_BLE_DONE, .code = ARNET_BLE_READ};
    size_t size = 0;
    if (has_failed(self, reply) ||
        sd_bus_message_read_array(reply, 'y', &report.data, &size) <= 0) {
        break_off(self);
        return 1;
    }
    report.data_size = (uint32_t)size;
    tell(self->driver, &self->device, report);
    return 1;
}

static void on_hang_up(bluez *driver, value_socket *closed) {
    connection *self = find(driver, &closed->device);
    if (self)
        break_off(self);
}

static int on_subscribed(sd_bus_message *reply, void *context, sd_bus_error *unused) {
    (void)unused;
    connection *self = context;
    if (has_failed(self, reply)) {
        break_off(self);
        return 1;
    }
    /* Only one program gets the socket for writes, so a connection that was found open is one that
     * a guest left behind. A paired device may be in use for more. */
    self->is_ours |= !self->is_paired;
    self->is_subscribed = true;
    tell(self->driver, &self->device,
         (arnet_ble_report){
             .kind = ARNET_BLE_DONE, .code = ARNET_BLE_SUBSCRIBE, .value_size = self->value_size});
    return 1;
}

/* AcquireNotify would be faster, but bluetoothd crashes when a program ends with that socket open:
 * it frees the subscription once for the program and again for the socket. */
static void subscribe(connection *self) {
    system_bus *bus = &self->driver->bus;
    bus_watch_properties(bus, &self->notifications, self->down);
    bus_call(bus, request(self, self->down, CHARACTERISTIC_INTERFACE, "StartNotify", on_subscribed),
             "");
}

static int on_writes(sd_bus_message *reply, void *context, sd_bus_error *unused) {
    (void)unused;
    connection *self = context;
    int descriptor = -1;
    uint16_t mtu = 0;
    self->writes = (value_socket){.device = self->device, .on_hang_up = on_hang_up};
    if (has_failed(self, reply) || sd_bus_message_read(reply, "hq", &descriptor, &mtu) <= 0 ||
        mtu <= WRITE_OVERHEAD || !socket_open(self->driver, &self->writes, descriptor)) {
        break_off(self);
        return 1;
    }
    self->value_size = (uint16_t)(mtu - WRITE_OVERHEAD);
    subscribe(self);
    return 1;
}

static void call_characteristic(connection *self, const char *path, const char *method,
                                sd_bus_message_handler_t then) {
    bus_call(&self->driver->bus, request(self, path, CHARACTERISTIC_INTERFACE, method, then),
             "a{sv}", 0);
}

static int on_disconnected(sd_bus_message *reply, void *context, sd_bus_error *unused) {
    (void)unused;
    connection *self = context;
    bus_finish(&self->driver->bus, &self->call, reply);
    if (self->phase == REOPENING)
        inspect(self, CHECKING);
    else
        self->phase = UNUSED;
    return 1;
}

static void disconnect(connection *self) {
    if (self->phase == CLOSING || self->phase == REOPENING) {
        self->phase = CLOSING;
        return;
    }
    halt(self, self->is_ours ? CLOSING : UNUSED);
    if (self->is_ours)
        bus_call(&self->driver->bus,
                 request(self, self->path, DEVICE_INTERFACE, "Disconnect", on_disconnected), "");
    self->is_ours = false;
}

void central_do(bluez *driver, const device_id *device, const arnet_ble_task *task) {
    connection *self = find(driver, device);
    bool is_established = self && self->phase == ESTABLISHED;
    if (task->kind == ARNET_BLE_CONNECT)
        begin(driver, device, task);
    else if (task->kind == ARNET_BLE_DISCONNECT && self)
        disconnect(self);
    else if (task->kind == ARNET_BLE_READ && is_established)
        call_characteristic(self, self->card, "ReadValue", on_card);
    else if (task->kind == ARNET_BLE_SUBSCRIBE && is_established)
        call_characteristic(self, self->up, "AcquireWrite", on_writes);
    else if (task->kind == ARNET_BLE_WRITE && is_established)
        socket_send(driver, &self->writes, task);
}

/* Unlike scans and services, connections outlive the program that asked bluetoothd for them. */
void central_reset(bluez *driver) {
    for (connection *self = driver->connections; self < driver->connections + MAX_CONNECTIONS;
         self++) {
        if (self->phase == UNUSED)
            continue;
        disconnect(self);
        halt(self, UNUSED);
    }
}

void central_device_resolved(bluez *driver, const device_id *device) {
    connection *self = find(driver, device);
    if (self && self->phase == RESOLVING && !self->call)
        inspect(self, RESOLVING);
}

/* In the earlier phases this may be about an earlier connection, and a reply will tell. */
void central_device_gone(bluez *driver, const device_id *device) {
    connection *self = find(driver, device);
    if (self && (self->phase == RESOLVING || self->phase == ESTABLISHED))
        break_off(self);
}

/* What comes before the answer to StartNotify is for other guests. */
void central_value_changed(bluez *driver, const object *changed) {
    for (connection *self = driver->connections; self < driver->connections + MAX_CONNECTIONS;
         self++)
        if (self->is_subscribed && strcmp(changed->path, self->down) == 0)
            tell(driver, &self->device,
                 (arnet_ble_report){.kind = ARNET_BLE_NOTIFIED,
                                    .data = changed->value,
                                    .data_size = (uint32_t)changed->value_size});
}

/* When a host's program dies, this is all that shows: its device stays connected. */
void central_characteristic_removed(bluez *driver, const char *path) {
    for (connection *self = driver->connections; self < driver->connections + MAX_CONNECTIONS;
         self++)
        if (self->phase == ESTABLISHED &&
            (strcmp(path, self->card) == 0 || strcmp(path, self->down) == 0 ||
             strcmp(path, self->up) == 0))
            break_off(self);
}
