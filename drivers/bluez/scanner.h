/* Scanning: which of the devices that BlueZ knows are advertising the service now. */
#ifndef BLUEZ_SCANNER_H
#define BLUEZ_SCANNER_H

#include "names.h"
#include "objects.h"

typedef struct bluez bluez;

enum { MAX_CANDIDATES = 256 };

typedef struct scanner_state {
    char service[UUID_TEXT_SIZE];
    bool wanted;
    bool started;  /* by bluetoothd's word */
    bool outdated; /* what is started is for an earlier task */
    sd_bus_slot *call, *listing;
    /* Devices that count as seen whenever they are heard. */
    device_id candidates[MAX_CANDIDATES];
    uint32_t candidate_count, next_evicted;
} scanner_state;

void scanner_start(bluez *driver, const arnet_ble_task *task);
void scanner_stop(bluez *driver);
void scanner_reset(bluez *driver);

void scanner_device_added(bluez *driver, const device_id *device, const object *added);
void scanner_device_changed(bluez *driver, const device_id *device, const object *changed);
void scanner_device_removed(bluez *driver, const device_id *device);

#endif
