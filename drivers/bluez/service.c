#include "driver.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define SERVICE_PATH APPLICATION_PATH "/service"

/* BlueZ sends its own kind notifications in a form that has a length too, and cuts what is over. */
enum { NOTIFICATION_OVERHEAD = 5 };

static bool read_caller(const bluez *driver, sd_bus_message *call, access_options *options,
                        device_id *device) {
    return read_access_options(call, options) &&
           device_of_path(driver->radio.adapter, options->device_path, device);
}

static int read_card(sd_bus_message *call, void *context, sd_bus_error *error) {
    bluez *driver = context;
    access_options options;
    device_id device;
    uint8_t card[ARNET_MAX_CARD];
    if (!read_caller(driver, call, &options, &device))
        return -EINVAL;
    int32_t size =
        arnet_ble_answer_read(driver->node, device.bytes, options.offset, card, sizeof card);
    if (size == ARNET_ERROR_OUT_OF_BOUNDS)
        return sd_bus_error_set_const(error, "org.bluez.Error.InvalidOffset", "past the end");
    if (size < 0)
        return sd_bus_error_set_const(error, "org.bluez.Error.Failed", "not hosting");

    sd_bus_message *reply = NULL;
    int result = sd_bus_message_new_method_return(call, &reply);
    if (result >= 0)
        result = sd_bus_message_append_array(reply, 'y', card, (size_t)size);
    if (result >= 0)
        result = sd_bus_send(NULL, reply, NULL);
    sd_bus_message_unref(reply);
    return result;
}

static device_id *find_writer(service_state *self, const device_id *device) {
    for (uint32_t i = 0; i < self->writer_count; i++)
        if (same_device(&self->writers[i], device))
            return &self->writers[i];
    return NULL;
}

/* AcquireWrite would be faster, but gives one socket for all centrals, which names none of them. */
static int write_up(sd_bus_message *call, void *context, sd_bus_error *unused) {
    (void)unused;
    bluez *driver = context;
    service_state *self = &driver->service;
    arnet_ble_report report = {.kind = ARNET_BLE_WRITTEN};
    access_options options;
    device_id device;
    size_t size = 0;
    if (sd_bus_message_read_array(call, 'y', &report.data, &size) <= 0 ||
        !read_caller(driver, call, &options, &device) || options.offset != 0)
        return -EINVAL;
    if (!find_writer(self, &device) && self->writer_count < ARNET_BLE_MAX_GUESTS)
        self->writers[self->writer_count++] = device;
    report.data_size = (uint32_t)size;
    if (options.mtu > NOTIFICATION_OVERHEAD)
        report.value_size = (uint32_t)options.mtu - NOTIFICATION_OVERHEAD;
    tell(driver, &device, report);
    return sd_bus_reply_method_return(call, "");
}

void service_device_gone(bluez *driver, const device_id *device) {
    service_state *self = &driver->service;
    tell(driver, device, (arnet_ble_report){.kind = ARNET_BLE_CENTRAL_GONE});
    device_id *writer = find_writer(self, device);
    if (writer)
        *writer = self->writers[--self->writer_count];
}

/* The socket that was asked for this device, or else any. */
static value_socket *find_notifier(service_state *self, const device_id *device) {
    value_socket *found = NULL;
    for (int i = 0; i < ARNET_BLE_MAX_GUESTS; i++)
        if (self->notifiers[i].is_open && (!found || same_device(&self->subscribers[i], device)))
            found = &self->notifiers[i];
    return found;
}

/* BlueZ does not say who has unsubscribed, but it hangs up once all have. */
static void on_hang_up(bluez *driver, value_socket *closed) {
    service_state *self = &driver->service;
    if (!find_notifier(self, &closed->device))
        while (self->writer_count > 0)
            service_device_gone(driver, &self->writers[0]);
    tell(driver, &closed->device, (arnet_ble_report){.kind = ARNET_BLE_READY});
}

/* A hang-up that came before this call must be reported before the new subscriber's values. */
static value_socket *make_room_for_notifier(bluez *driver) {
    value_socket *room = NULL;
    for (int i = 0; i < ARNET_BLE_MAX_GUESTS; i++) {
        value_socket *notifier = &driver->service.notifiers[i];
        if (notifier->is_open && socket_has_hung_up(notifier)) {
            socket_close(driver, notifier);
            on_hang_up(driver, notifier);
        }
        if (!notifier->is_open)
            room = notifier;
    }
    return room;
}

static int acquire_down(sd_bus_message *call, void *context, sd_bus_error *error) {
    bluez *driver = context;
    service_state *self = &driver->service;
    access_options options;
    device_id device;
    int ends[2];
    if (!read_caller(driver, call, &options, &device))
        return -EINVAL;
    value_socket *notifier = make_room_for_notifier(driver);
    if (!notifier ||
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, ends) < 0)
        return sd_bus_error_set_const(error, "org.bluez.Error.Failed", "no room for a subscriber");

    /* With no device, its lack of room holds for all. */
    *notifier = (value_socket){.on_hang_up = on_hang_up};
    self->subscribers[notifier - self->notifiers] = device;
    int result = socket_open(driver, notifier, ends[0])
                     ? sd_bus_reply_method_return(call, "hq", ends[1], options.mtu)
                     : sd_bus_error_set_const(error, "org.bluez.Error.Failed", "no socket");
    close(ends[0]);
    close(ends[1]);
    return result;
}

void service_notify(bluez *driver, const device_id *device, const arnet_ble_task *task) {
    value_socket *notifier = find_notifier(&driver->service, device);
    if (notifier)
        socket_send(driver, notifier, task);
}

static const struct characteristic {
    const char *path, *uuid, *flag;
} characteristics[] = {{SERVICE_PATH "/card", ARNET_BLE_CARD_UUID, "read"},
                       {SERVICE_PATH "/down", ARNET_BLE_DOWN_UUID, "notify"},
                       {SERVICE_PATH "/up", ARNET_BLE_UP_UUID, "write-without-response"}};

static int get_property(sd_bus *bus, const char *path, const char *interface, const char *name,
                        sd_bus_message *reply, void *context, sd_bus_error *unused) {
    (void)bus, (void)interface, (void)unused;
    const bluez *driver = context;
    const char *uuid = driver->service.uuid, *flag = "";
    for (size_t i = 0; i < sizeof characteristics / sizeof *characteristics; i++)
        if (strcmp(path, characteristics[i].path) == 0) {
            uuid = characteristics[i].uuid;
            flag = characteristics[i].flag;
        }
    if (strcmp(name, "UUID") == 0)
        return sd_bus_message_append(reply, "s", uuid);
    if (strcmp(name, "Service") == 0)
        return sd_bus_message_append(reply, "o", SERVICE_PATH);
    if (strcmp(name, "Flags") == 0)
        return sd_bus_message_append(reply, "as", 1, flag);
    /* Of NotifyAcquired, BlueZ minds only that it is there. */
    return sd_bus_message_append(reply, "b", strcmp(name, "Primary") == 0);
}

#define PROPERTY(name, type) SD_BUS_PROPERTY(name, type, get_property, 0, 0)
#define CHARACTERISTIC_START                                                                       \
    SD_BUS_VTABLE_START(0), PROPERTY("UUID", "s"), PROPERTY("Service", "o"), PROPERTY("Flags", "as")
/* The bus has screened the caller already, and sd-bus's own check would block. */
#define METHOD(name, in, out, handler)                                                             \
    SD_BUS_METHOD(name, in, out, handler, SD_BUS_VTABLE_UNPRIVILEGED)

static const sd_bus_vtable service_members[] = {SD_BUS_VTABLE_START(0), PROPERTY("UUID", "s"),
                                                PROPERTY("Primary", "b"), SD_BUS_VTABLE_END};
static const sd_bus_vtable card_members[] = {
    CHARACTERISTIC_START, METHOD("ReadValue", "a{sv}", "ay", read_card), SD_BUS_VTABLE_END};
static const sd_bus_vtable down_members[] = {CHARACTERISTIC_START, PROPERTY("NotifyAcquired", "b"),
                                             METHOD("AcquireNotify", "a{sv}", "hq", acquire_down),
                                             SD_BUS_VTABLE_END};
static const sd_bus_vtable up_members[] = {
    CHARACTERISTIC_START, METHOD("WriteValue", "aya{sv}", "", write_up), SD_BUS_VTABLE_END};

void service_export(bluez *driver, const char *uuid) {
    const sd_bus_vtable *const members[] = {card_members, down_members, up_members};
    system_bus *bus = &driver->bus;
    sd_bus_slot **slot = driver->service.objects;
    (void)snprintf(driver->service.uuid, UUID_TEXT_SIZE, "%s", uuid);
    bus_check(bus, sd_bus_add_object_manager(bus->connection, slot++, APPLICATION_PATH));
    bus_check(bus, sd_bus_add_object_vtable(bus->connection, slot++, SERVICE_PATH,
                                            SERVICE_INTERFACE, service_members, driver));
    for (size_t i = 0; i < sizeof characteristics / sizeof *characteristics; i++)
        bus_check(bus, sd_bus_add_object_vtable(bus->connection, slot++, characteristics[i].path,
                                                CHARACTERISTIC_INTERFACE, members[i], driver));
}

void service_withdraw(bluez *driver) {
    service_state *self = &driver->service;
    for (int i = 0; i < SERVICE_OBJECTS; i++)
        bus_cancel(&self->objects[i]);
    for (int i = 0; i < ARNET_BLE_MAX_GUESTS; i++)
        socket_close(driver, &self->notifiers[i]);
    self->writer_count = 0;
}
