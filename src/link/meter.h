/* How much goes onto a slow carrier that repairs its own losses, such as Bluetooth. It stands in
 * for congestion control there: nobody competes, and the only queue is the stack's, which cannot be
 * looked into or jumped.
 *
 * A transfer alone keeps that queue full. The carrier's own signal paces it, and a window that
 * follows the delivered rate stands in where a stack has no such signal. But while poses flow, a
 * full queue would make each of them miss a connection event. So packets are then small, and bulk
 * is paced below the rate at which acks start to come an event late. */
#ifndef LINK_METER_H
#define LINK_METER_H

#include "link/pacing.h"

/* The least time to an ack, in this period and in the one before. */
typedef struct least_trip {
    uint64_t now, before;
} least_trip;

typedef struct meter {
    uint32_t piece_size; /* 0 on a path that has no meter */
    uint32_t largest_packet;
    uint64_t timely_until; /* poses or unreliable messages have flowed lately */

    uint64_t round_start, delivered; /* a round ends when a packet sent in it is acknowledged */
    uint64_t rate;                   /* bytes a second, in the latest rounds */
    least_trip least, least_of_full;
    uint64_t period_start;
    bool was_clear; /* in this period, a packet has left with no queue ahead of it */

    uint64_t pace; /* of bulk beside timely data, in bytes a second */
    uint64_t too_fast, slowed_at;
    uint64_t bulk_at;
    bool held_back; /* by the pace, in this round */
} meter;

void meter_init(meter *self, uint64_t now);
/* Both may change at any time. */
void meter_set_sizes(meter *self, uint32_t piece_size, uint32_t largest_packet);

void meter_on_timely(meter *self, uint64_t now);
void meter_on_bulk(meter *self, uint32_t size, uint64_t now);
void meter_on_send(meter *self, uint64_t in_flight);
/* It acknowledges `bytes` in all; `size` and `sent_at` are its newest packet's. */
void meter_on_ack(meter *self, uint64_t bytes, uint32_t size, uint64_t sent_at, uint64_t arrived);

uint32_t meter_packet_size(const meter *self, uint64_t now);
uint64_t meter_window(const meter *self, uint64_t now);
/* As pacer_ready_at(). */
uint64_t meter_ready_at(const meter *self, uint64_t in_flight, allowance wanted, uint64_t now);
/* How much longer than usual an ack may take before anything is thought lost. */
uint64_t meter_patience(const meter *self, uint64_t in_flight);

#endif
