/* BlueZ's objects as messages describe them. */
#ifndef BLUEZ_OBJECTS_H
#define BLUEZ_OBJECTS_H

#include <stdbool.h>
#include <systemd/sd-bus.h>

#define ADAPTER_INTERFACE "org.bluez.Adapter1"
#define DEVICE_INTERFACE "org.bluez.Device1"
#define GATT_MANAGER_INTERFACE "org.bluez.GattManager1"
#define SERVICE_INTERFACE "org.bluez.GattService1"
#define CHARACTERISTIC_INTERFACE "org.bluez.GattCharacteristic1"

enum { IS_ADAPTER = 1, IS_GATT_MANAGER = 2, IS_DEVICE = 4, IS_SERVICE = 8, IS_CHARACTERISTIC = 16 };

enum {
    POWERED = 1,
    CONNECTED = 2,
    RESOLVED = 4,
    PAIRED = 8,
    HEARD = 16,         /* it has a signal strength, as only those heard in this scan do */
    LISTS_SERVICE = 32, /* its UUIDs hold the one that was asked about */
    LISTS_GATT = 64     /* its UUIDs come from a connection, and not from what it advertises */
};

/* What it points to lasts as long as the message. A property of the wrong type counts as absent. */
typedef struct object {
    const char *path;
    unsigned interfaces; /* IS_* */
    unsigned yes, no;    /* the facts that the message affirms, and denies */
    const char *uuid;    /* "" if it has none */
    const void *value;   /* of a characteristic */
    size_t value_size;
} object;

/* The options of a call to one of our characteristics. */
typedef struct access_options {
    const char *device_path;
    uint16_t offset, mtu;
} access_options;

/* Each of these reads a message from its start, and fails if it is malformed. `service` is the UUID
 * that LISTS_SERVICE is about. */
bool read_added(sd_bus_message *signal, const char *service, object *added);
bool read_removed(sd_bus_message *signal, object *removed);
bool read_changed(sd_bus_message *signal, const char *service, object *changed);

/* For the reply to GetManagedObjects. */
bool rewind_objects(sd_bus_message *reply);
bool next_object(sd_bus_message *reply, const char *service, object *next);

bool read_access_options(sd_bus_message *call, access_options *options);

#endif
