/* Whether Bluetooth can be used, and through which adapter: follows the bus, bluetoothd and the
 * adapters as they come and go. */
#ifndef BLUEZ_RADIO_H
#define BLUEZ_RADIO_H

#include "names.h"
#include "objects.h"

typedef struct bluez bluez;

enum { SENTENCE_SIZE = 256 };

typedef struct radio_state {
    char wanted[ADAPTER_PATH_SIZE];  /* "" for any */
    char adapter[ADAPTER_PATH_SIZE]; /* the path of the one in use; "" unless `status` is OK */
    bool is_known;                   /* `status` has been found out */
    int32_t status;
    char sentence[SENTENCE_SIZE];
    sd_bus_slot *call;
    uint64_t retry_at; /* on the bus's clock, for trouble whose end no signal announces */
} radio_state;

/* Waits, for a bounded time, until `status` is known. */
void radio_await_status(bluez *driver);
void radio_tell_status(bluez *driver);

/* Connects to the bus if it is time to, and handles what has come from it. */
void radio_process(bluez *driver);
uint64_t radio_patience(const bluez *driver);

void radio_daemon_changed(bluez *driver, const char *unique_name);
void radio_adapter_changed(bluez *driver, const object *adapter);
void radio_adapter_removed(bluez *driver, const char *path);

/* Ends all that uses the radio, and leaves the bus. */
void radio_close(bluez *driver);

#endif
