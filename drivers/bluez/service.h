/* The peripheral's role: the GATT service, as objects that bluetoothd calls. */
#ifndef BLUEZ_SERVICE_H
#define BLUEZ_SERVICE_H

#include "sockets.h"

#include <systemd/sd-bus.h>

#define APPLICATION_PATH "/arnet/gatt"

enum { SERVICE_OBJECTS = 5 };

typedef struct service_state {
    char uuid[UUID_TEXT_SIZE];
    sd_bus_slot *objects[SERVICE_OBJECTS];
    /* Before 5.76, BlueZ asks for one socket that reaches every subscriber; since, for one each. */
    value_socket notifiers[ARNET_BLE_MAX_GUESTS];
    device_id subscribers[ARNET_BLE_MAX_GUESTS]; /* whom each was asked for */
    device_id writers[ARNET_BLE_MAX_GUESTS];
    uint32_t writer_count;
} service_state;

void service_export(bluez *driver, const char *uuid);
void service_withdraw(bluez *driver);

void service_notify(bluez *driver, const device_id *device, const arnet_ble_task *task);
void service_device_gone(bluez *driver, const device_id *device);

#endif
