#include "driver.h"

#include <string.h>

#define ADVERTISEMENT_PATH "/arnet/advertisement"
#define ADVERTISEMENT_INTERFACE "org.bluez.LEAdvertisement1"
#define ADVERTISING_MANAGER_INTERFACE "org.bluez.LEAdvertisingManager1"

/* The service stays, for the guests that are connected. */
static void give_up(bluez *driver, const char *cause) {
    advertiser_state *self = &driver->advertiser;
    self->advertised = false;
    if (self->outdated)
        return;
    self->wanted = false;
    tell_failure(driver, ARNET_BLE_ADVERTISE, "advertise", cause);
}

static int on_release(sd_bus_message *call, void *context, sd_bus_error *unused) {
    (void)unused;
    if (((bluez *)context)->advertiser.advertised)
        give_up(context, "it took the advertisement back");
    return sd_bus_reply_method_return(call, "");
}

static int get_property(sd_bus *bus, const char *path, const char *interface, const char *name,
                        sd_bus_message *reply, void *context, sd_bus_error *unused) {
    (void)bus, (void)path, (void)interface, (void)unused;
    const bluez *driver = context;
    if (strcmp(name, "Type") == 0)
        return sd_bus_message_append(reply, "s", "peripheral");
    if (strcmp(name, "ServiceUUIDs") == 0)
        return sd_bus_message_append(reply, "as", 1, driver->service.uuid);
    return sd_bus_message_append(reply, "b", true);
}

static const sd_bus_vtable advertisement_members[] = {
    SD_BUS_VTABLE_START(0),
    SD_BUS_PROPERTY("Type", "s", get_property, 0, 0),
    SD_BUS_PROPERTY("ServiceUUIDs", "as", get_property, 0, 0),
    SD_BUS_PROPERTY("Discoverable", "b", get_property, 0, 0),
    SD_BUS_METHOD("Release", "", "", on_release, SD_BUS_VTABLE_UNPRIVILEGED),
    SD_BUS_VTABLE_END};

static void advance(bluez *driver);

static int on_published(sd_bus_message *reply, void *context, sd_bus_error *unused) {
    (void)unused;
    bluez *driver = context;
    const char *cause = bus_finish(&driver->bus, &driver->advertiser.call, reply);
    if (cause) {
        give_up(driver, cause);
        driver->advertiser.outdated = true;
    }
    advance(driver);
    return 1;
}

static int on_advertised(sd_bus_message *reply, void *context, sd_bus_error *unused) {
    (void)unused;
    bluez *driver = context;
    const char *cause = bus_finish(&driver->bus, &driver->advertiser.call, reply);
    /* It exists if an earlier call timed out, and took effect after all. */
    if (cause && sd_bus_message_is_method_error(reply, "org.bluez.Error.AlreadyExists") <= 0)
        give_up(driver, cause);
    advance(driver);
    return 1;
}

static void publish(bluez *driver) {
    advertiser_state *self = &driver->advertiser;
    system_bus *bus = &driver->bus;
    self->published = true;
    service_export(driver, self->service);
    bus_check(bus,
              sd_bus_add_object_vtable(bus->connection, &self->advertisement, ADVERTISEMENT_PATH,
                                       ADVERTISEMENT_INTERFACE, advertisement_members, driver));
    bus_call(bus,
             (bus_request){driver->radio.adapter, GATT_MANAGER_INTERFACE, "RegisterApplication",
                           &self->call, on_published, driver},
             "oa{sv}", APPLICATION_PATH, 0);
}

static void advertise(bluez *driver) {
    advertiser_state *self = &driver->advertiser;
    self->advertised = true;
    bus_call(&driver->bus,
             (bus_request){driver->radio.adapter, ADVERTISING_MANAGER_INTERFACE,
                           "RegisterAdvertisement", &self->call, on_advertised, driver},
             "oa{sv}", ADVERTISEMENT_PATH, 0);
}

static void take_back(bluez *driver) {
    advertiser_state *self = &driver->advertiser;
    if (self->advertised)
        bus_call(&driver->bus,
                 (bus_request){.path = driver->radio.adapter,
                               .interface = ADVERTISING_MANAGER_INTERFACE,
                               .method = "UnregisterAdvertisement"},
                 "o", ADVERTISEMENT_PATH);
    if (self->published)
        bus_call(&driver->bus,
                 (bus_request){.path = driver->radio.adapter,
                               .interface = GATT_MANAGER_INTERFACE,
                               .method = "UnregisterApplication"},
                 "o", APPLICATION_PATH);
    bus_cancel(&self->advertisement);
    service_withdraw(driver);
    self->advertised = self->published = self->outdated = false;
}

/* One registration at a time, so that none is taken back while bluetoothd is half way through. */
static void advance(bluez *driver) {
    advertiser_state *self = &driver->advertiser;
    if (self->call)
        return;
    if (self->outdated)
        take_back(driver);
    if (self->wanted && !self->published)
        publish(driver);
    else if (self->wanted && !self->advertised)
        advertise(driver);
}

void advertiser_start(bluez *driver, const arnet_ble_task *task) {
    advertiser_state *self = &driver->advertiser;
    uuid_of_task(task, self->service);
    self->outdated |= strcmp(self->service, driver->service.uuid) != 0;
    self->wanted = true;
    advance(driver);
}

void advertiser_stop(bluez *driver) {
    driver->advertiser.wanted = false;
    driver->advertiser.outdated = true;
    advance(driver);
}

/* bluetoothd keeps both while an adapter is off, and would refuse to register them again. */
void advertiser_reset(bluez *driver) {
    bus_cancel(&driver->advertiser.call);
    advertiser_stop(driver);
}
