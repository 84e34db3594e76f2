/* Registers the service and its advertisement with bluetoothd, and takes them back. */
#ifndef BLUEZ_ADVERTISER_H
#define BLUEZ_ADVERTISER_H

#include "names.h"

#include <systemd/sd-bus.h>

typedef struct bluez bluez;

typedef struct advertiser_state {
    char service[UUID_TEXT_SIZE];
    bool wanted;
    bool published, advertised; /* from when bluetoothd is asked */
    bool outdated;              /* what is published is to be taken back */
    sd_bus_slot *call, *advertisement;
} advertiser_state;

void advertiser_start(bluez *driver, const arnet_ble_task *task);
void advertiser_stop(bluez *driver);
void advertiser_reset(bluez *driver);

#endif
