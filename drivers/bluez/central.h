/* The central's role: connections to hosts. */
#ifndef BLUEZ_CENTRAL_H
#define BLUEZ_CENTRAL_H

#include "objects.h"
#include "sockets.h"

#include <systemd/sd-bus.h>

/* Those that are closing count too, for about 2.5 s each. */
enum { MAX_CONNECTIONS = 16 };

typedef enum connection_phase {
    UNUSED,
    CHECKING, /* whether the device is connected already */
    CONNECTING,
    RESOLVING, /* its services */
    ESTABLISHED,
    BROKEN, /* arnet has been told, and will ask to disconnect */
    CLOSING,
    REOPENING /* closing, with a new CONNECT waiting for that */
} connection_phase;

typedef struct connection {
    bluez *driver;
    connection_phase phase;
    bool is_ours; /* to disconnect; another program's connection is left as it was found */
    bool is_paired, is_subscribed;
    device_id device;
    char service[UUID_TEXT_SIZE];
    char path[PATH_SIZE], card[PATH_SIZE], down[PATH_SIZE], up[PATH_SIZE];
    sd_bus_slot *call;
    sd_bus_slot *notifications; /* set from StartNotify until StopNotify */
    value_socket writes;
    uint16_t value_size;
} connection;

/* CONNECT, READ, SUBSCRIBE, WRITE or DISCONNECT. */
void central_do(bluez *driver, const device_id *device, const arnet_ble_task *task);
void central_reset(bluez *driver);

void central_device_resolved(bluez *driver, const device_id *device);
void central_device_gone(bluez *driver, const device_id *device);
void central_value_changed(bluez *driver, const object *changed);
void central_characteristic_removed(bluez *driver, const char *path);

#endif
