/* Bluetooth LE as a transport. Give the node a driver first: bluez.h on Linux, a radio of sim.h in
 * tests, or your own (ble_driver.h).
 *
 * A node that hosts then advertises, and serves its card. A guest scans, takes the address from an
 * ARNET_EVENT_FOUND, and passes it to arnet_join(). That address names the session and not a
 * device, so it outlasts a phone's changes of Bluetooth address. A guest that joined some other way
 * connects by itself, and keeps Bluetooth as a standby. Nothing is ever paired. */
#ifndef ARNET_BLE_H
#define ARNET_BLE_H

#include "card.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    ARNET_BLE_MAX_GUESTS = 32,    /* centrals of one host; real radios take far fewer */
    ARNET_BLE_MAX_HOSTS = 64,     /* devices that a scan remembers */
    ARNET_BLE_MAX_CARD_READS = 64 /* that wait at one time */
};

/* Starts a scan for hosts with this node's app id, or with 0 stops it. Each session raises one
 * ARNET_EVENT_FOUND in a scan. Its card is read over a short connection, so that takes a second or
 * more. Scanning costs power and airtime: stop once you have chosen.
 * Errors: INVALID_ARGUMENT, NO_TRANSPORT. */
ARNET_API int32_t arnet_ble_scan(arnet_node *node, int32_t on);

/* Reads a session's card again, in or out of a session. Each call ends in one ARNET_EVENT_FOUND,
 * within 15 s; if the card could not be read, its `code` is ARNET_ERROR_NOT_FOUND. A read
 * holds up the session's own traffic, so in a session reads get at most a quarter of the time.
 * Errors: INVALID_ARGUMENT, NO_TRANSPORT, BAD_ADDRESS, LIMIT, NO_MEMORY. */
ARNET_API int32_t arnet_ble_read_card(arnet_node *node, const arnet_address *address);

/* ARNET_OK while Bluetooth works, and otherwise why not: ARNET_ERROR_NO_RADIO, RADIO_OFF or
 * RADIO_DENIED, with a sentence in arnet_error_detail(). It is RADIO_OFF until the driver has said.
 * ARNET_EVENT_RADIO tells of each change. When the radio comes back, so do advertising, scanning
 * and connections. Errors: INVALID_ARGUMENT, NO_TRANSPORT. */
ARNET_API int32_t arnet_ble_status(arnet_node *node);

#ifdef __cplusplus
}
#endif
#endif
