/* The Bluetooth driver for Linux, on BlueZ. It is a library of its own, arnet-bluez, since it needs
 * libsystemd; arnet.h does not include this header. See docs/bluez.md. */
#ifndef ARNET_BLUEZ_H
#define ARNET_BLUEZ_H

#include "ble.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct arnet_bluez_options {
    uint32_t size;
    uint32_t flags; /* ARNET_BLUEZ_* */
    /* Such as "hci0". Default: the first that has Bluetooth LE and is on. */
    const char *adapter;
} arnet_bluez_options;

enum {
    /* Open even if the radio cannot be used now, and start when it can. ARNET_EVENT_RADIO and
     * arnet_ble_status() say how it stands. */
    ARNET_BLUEZ_WAIT_FOR_RADIO = 1
};

/* Gives the node Bluetooth in both roles, until it is destroyed. This call waits for bluetoothd to
 * answer, for 10 s at most; nothing blocks after it. Later trouble, such as an adapter that is
 * switched off or a bluetoothd that restarts, raises ARNET_EVENT_RADIO, as does its end.
 * Errors: INVALID_ARGUMENT, LIMIT, NO_MEMORY, SYSTEM; NO_RADIO (no system bus, no bluetoothd or no
 * such adapter), RADIO_OFF, RADIO_DENIED. */
ARNET_API int32_t arnet_bluez_open(arnet_node *node, const arnet_bluez_options *options);

#ifdef __cplusplus
}
#endif
#endif
