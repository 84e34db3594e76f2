/* A strict Bluetooth stack, driven with no callback as managed code would drive it. It fails the
 * test when a task breaks a rule of ble_driver.h, and has the faults of real stacks on request. */
#ifndef BLE_MOCK_H
#define BLE_MOCK_H

#include "support/radio.h"

#include <arnet/ble_driver.h>

enum { MOCK_QUEUE = 64, MOCK_CONNECTS = 32 };

typedef struct mock_value {
    uint32_t size;
    uint8_t bytes[512];
} mock_value;

/* One direction of the connection. */
typedef struct mock_queue {
    mock_value values[MOCK_QUEUE];
    uint32_t count;
    bool refusing; /* until it is empty */
    uint32_t refusals, largest;
} mock_queue;

/* One host and one guest. */
typedef struct mock {
    player *host, *guest;

    /* For the test to set. */
    uint32_t mtu;
    uint8_t host_device;        /* a connect to any other neither succeeds nor fails */
    uint32_t room;              /* values that a queue takes; all cross in the next frame */
    uint32_t failing_connects;  /* the next so many */
    uint32_t torn_reads;        /* the same; the card changes between two pieces */
    uint32_t hanging_task;      /* the next of this kind never ends */
    uint32_t operations_to_cut; /* the connection breaks as the last of these starts */

    bool advertising, scanning, has_handle, connected, subscribed;
    int32_t operation;
    uint64_t operation_ends;
    mock_queue up, down;
    uint32_t connects, disconnects, reads;
    uint64_t connect_times[MOCK_CONNECTS];
} mock;

/* The host hosts. Free it after the world has stopped running. */
mock *mock_new(world *w, uint32_t mtu);
/* The same, with the guest in the session. */
mock *mock_joined(world *w, uint32_t mtu);
void mock_set_mtu(mock *m, uint32_t mtu);
/* Both ends are told. */
void mock_break(mock *m);

/* TELL(guest, .kind = ARNET_BLE_SEEN, .device = {1}) */
#define TELL(p, ...) mock_tell(p, (arnet_ble_report){__VA_ARGS__})
int32_t mock_tell(const player *p, arnet_ble_report report);
/* Gives the player a driver that the test plays itself, with a radio that is on. */
player *with_bare_driver(player *p, uint32_t flags);
/* Its kind is 0 if there is none. */
arnet_ble_task next_task(const player *p);

enum { HOST_DEVICE = 1, GUEST_DEVICE = 2 }; /* the first byte; the rest are 0 */

#endif
