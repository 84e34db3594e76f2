/* Between arnet's names for devices and services, and BlueZ's. */
#ifndef BLUEZ_NAMES_H
#define BLUEZ_NAMES_H

#include <arnet/ble_driver.h>

#include <stdbool.h>

#define ADAPTER_PREFIX "/org/bluez/"

enum { ADAPTER_PATH_SIZE = 32, PATH_SIZE = 96, UUID_TEXT_SIZE = 37 };

/* A Bluetooth address, then a 1 so that it is never all zero. */
typedef struct device_id {
    uint8_t bytes[ARNET_BLE_DEVICE_SIZE];
} device_id;

bool same_device(const device_id *a, const device_id *b);

/* Fails unless `path` is a device of this adapter. */
bool device_of_path(const char *adapter, const char *path, device_id *device);
void path_of_device(const char *adapter, const device_id *device, char path[PATH_SIZE]);
bool is_below(const char *path, const char *parent);

/* The service that a task names. */
void uuid_of_task(const arnet_ble_task *task, char text[UUID_TEXT_SIZE]);

#endif
