#include "link/meter.h"

#include <arnet/base.h>

#define USUAL_INTERVAL (30 * MILLISECOND) /* until we know better, a piece crosses in each */
#define TIMELY_FOR SECOND
#define LEAST_PERIOD (10 * SECOND)
/* That bulk alone may keep, where nothing else bounds it. */
#define STANDING_QUEUE (100 * MILLISECOND)
/* Acks wait in the other direction's queue, so two windows that followed any trip would drive each
 * other up. */
#define LONGEST_TRIP (150 * MILLISECOND)
#define FRAMES (35 * MILLISECOND) /* what the two ends' frames add to an ack */
#define LEAST_PATIENCE (400 * MILLISECOND)
#define LONGEST_DRAIN (2 * SECOND)

enum { LEAST_PACKET = 176 }; /* it holds any control frame */

void meter_init(meter *self, uint64_t now) {
    *self = (meter){.round_start = now,
                    .least = {SECOND, SECOND},
                    .least_of_full = {SECOND, SECOND},
                    .period_start = now};
}

static uint64_t slowest_carrier(const meter *self) {
    return self->piece_size * SECOND / USUAL_INTERVAL;
}

void meter_set_sizes(meter *self, uint32_t piece_size, uint32_t largest_packet) {
    bool changed = piece_size != self->piece_size;
    self->piece_size = piece_size;
    self->largest_packet = largest_packet;
    if (changed) {
        self->pace = slowest_carrier(self);
        self->too_fast = 0;
    }
}

static bool is_timely(const meter *self, uint64_t now) {
    return now < self->timely_until;
}

static uint64_t least_of(least_trip trip) {
    return min64(trip.now, trip.before);
}

/* A packet waits up to an interval for its event, and its ack comes in the next. So the least trip
 * is about one interval, and one of more than two has missed an event. */
static uint64_t wait_for_event(const meter *self) {
    return max64(least_of(self->least), USUAL_INTERVAL);
}

static uint64_t longest_unqueued_trip(const meter *self) {
    return min64(least_of(self->least) + wait_for_event(self), LONGEST_TRIP);
}

/* A packet of many pieces takes several events even when it is alone. */
static bool was_queued(const meter *self, uint64_t trip) {
    bool is_cut_up = self->piece_size < LEAST_PACKET;
    return trip > least_of(is_cut_up ? self->least_of_full : self->least) + wait_for_event(self);
}

void meter_on_send(meter *self, uint64_t in_flight) {
    self->was_clear |= in_flight <= LEAST_PACKET;
}

void meter_on_timely(meter *self, uint64_t now) {
    self->timely_until = now + TIMELY_FOR;
}

/* A flush that comes late may make up for it, by no more than a frame. */
void meter_on_bulk(meter *self, uint32_t size, uint64_t now) {
    if (is_timely(self, now))
        self->bulk_at = max64(self->bulk_at, now - FRAMES / 2) + size * SECOND / self->pace;
}

/* Even when poses alone fill the link, the rest keeps a share. */
static void slow_down(meter *self, uint64_t now) {
    self->too_fast = self->pace;
    self->pace = max64(self->pace * 2 / 3, max64(self->rate / 4, slowest_carrier(self) / 4));
    self->slowed_at = now;
    self->held_back = false;
}

/* Each overshoot delays a pose, so the steps are small near the pace that last did. */
static void speed_up(meter *self) {
    bool is_near = self->pace > self->too_fast * 5 / 8 && self->pace < self->too_fast * 9 / 8;
    self->pace += self->pace / (is_near ? 128 : 32) + 1;
}

static void end_round(meter *self, uint64_t now) {
    uint64_t rate = self->delivered * SECOND / max64(now - self->round_start, MILLISECOND);
    self->rate = (self->rate + rate) / 2;
    if (self->held_back)
        speed_up(self);
    self->held_back = false;
    self->delivered = 0;
    self->round_start = now;
}

/* A period in which the queue never emptied would pass that queue off as the carrier's delay. The
 * window would widen to match, and so on without end. */
static void note_trip(meter *self, uint64_t trip, uint32_t size, uint64_t now) {
    if (self->was_clear && excess(now, self->period_start) >= LEAST_PERIOD) {
        self->least = (least_trip){SECOND, self->least.now};
        self->least_of_full = (least_trip){SECOND, self->least_of_full.now};
        self->period_start = now;
        self->was_clear = false;
    }
    self->least.now = min64(self->least.now, trip);
    if (size >= LEAST_PACKET * 3 / 4)
        self->least_of_full.now = min64(self->least_of_full.now, trip);
}

void meter_on_ack(meter *self, uint64_t bytes, uint32_t size, uint64_t sent_at, uint64_t arrived) {
    uint64_t trip = excess(arrived, sent_at);
    note_trip(self, trip, size, arrived);
    self->delivered += bytes;
    bool bulk_flows = sent_at < self->bulk_at + FRAMES;
    if (was_queued(self, trip) && bulk_flows && sent_at >= self->slowed_at)
        slow_down(self, arrived);
    if (sent_at >= self->round_start && arrived > self->round_start)
        end_round(self, arrived);
}

uint32_t meter_packet_size(const meter *self, uint64_t now) {
    uint32_t small = (LEAST_PACKET + self->piece_size - 1) / self->piece_size * self->piece_size;
    return is_timely(self, now) ? min32(small, self->largest_packet) : self->largest_packet;
}

uint64_t meter_window(const meter *self, uint64_t now) {
    uint64_t trip = longest_unqueued_trip(self) + (is_timely(self, now) ? 0 : STANDING_QUEUE);
    return self->rate * trip / SECOND + 2 * (uint64_t)meter_packet_size(self, now);
}

uint64_t meter_ready_at(const meter *self, uint64_t in_flight, allowance wanted, uint64_t now) {
    bool timely = is_timely(self, now);
    uint64_t reserve = wanted == ALLOW_URGENT && !timely ? self->largest_packet : 0;
    if (in_flight >= meter_window(self, now) + reserve)
        return timely ? self->timely_until : ARNET_NEVER;
    return wanted == ALLOW_ANYTHING && timely ? min64(self->bulk_at, self->timely_until) : 0;
}

uint64_t meter_patience(const meter *self, uint64_t in_flight) {
    return LEAST_PATIENCE +
           min64(in_flight * SECOND / max64(self->rate, slowest_carrier(self)), LONGEST_DRAIN);
}
