/* The simulator's Bluetooth: a driver for ble.h, on connections that move values at their events.
 */
#ifndef TRANSPORT_SIM_RADIO_H
#define TRANSPORT_SIM_RADIO_H

#include "base/buffer.h"
#include "transport/sim_network.h"

#include <arnet/ble_driver.h>

enum { SERVICE_SIZE = 16, ATT_HEADER = 3, LONGEST_VALUE = 512 };
enum { CENTRAL, PERIPHERAL };

typedef struct sim_radio {
    sim_station *station;
    arnet_sim_radio settings;
    sim_random random;
    bool notifies_all, advertises, scans;
    uint8_t service[SERVICE_SIZE];
    uint64_t look_at; /* when a scan next hears adverts */
    uint32_t queued;  /* values, for all its connections */
    bool refused;     /* for want of room in all */
    ring reports;     /* of sim_report, waiting for its node */
} sim_radio;

typedef struct sim_report {
    arnet_ble_report report;
    buffer *data;
} sim_report;

typedef struct sim_connection {
    list_item place;
    sim_radio *ends[2]; /* by role */
    bool established, subscribed;
    uint64_t event_at, crossed_at;
    int32_t task;         /* the central's, under way */
    uint32_t task_events; /* that it has taken so far */
    buffer *card;         /* as far as it has been read */
    ring queues[2];       /* of buffer *, by the sender's role */
    bool refused[2];
} sim_connection;

static inline sim_connection *connection_at(list_item *place) {
    return place ? OWNER(place, sim_connection, place) : NULL;
}

/* sim_radio.c */

/* Returns what is wrong with the settings, or NULL; fills in their defaults. */
const char *sim_radio_check(arnet_sim_radio *settings);
int32_t sim_radio_set(sim_station *station, const arnet_sim_radio *settings);
/* Queues a report about `other`, which may be NULL, and takes over the hold on `data`. */
void sim_radio_report(sim_radio *radio, const sim_radio *other, arnet_ble_report report,
                      buffer *data);
void sim_radio_device(const sim_radio *radio, uint8_t device[ARNET_BLE_DEVICE_SIZE]);
bool sim_radios_meet(const sim_radio *a, const sim_radio *b);

/* sim_connection.c */

void sim_connect(sim_radio *central, sim_radio *peripheral);
sim_connection *sim_find_connection(const sim_radio *central, const sim_radio *peripheral);
/* Tells the peripheral, and the central unless it asked for this. */
void sim_break_connection(sim_connection *connection, bool asked);
void sim_break_connections(sim_radio *radio, bool as_central, bool as_peripheral);
uint32_t sim_value_size(const sim_connection *connection);
bool sim_connection_has_room(const sim_connection *connection, unsigned role);
void sim_connection_send(sim_connection *connection, unsigned role, const arnet_ble_task *task);
/* Carries at once what one more event would, from this radio. */
void sim_flush_connections(sim_radio *radio);
/* Runs the events up to now. */
void sim_run_connections(arnet_sim *sim);
/* ARNET_NEVER if none of the radio's connections has anything to do. */
uint64_t sim_next_event(const sim_radio *radio);

#endif
