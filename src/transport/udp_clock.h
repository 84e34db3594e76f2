/* Puts the kernel's arrival stamps, which are wall-clock times, on the node's clock.
 *
 * An error towards the past would shorten round trips and mislead congestion control for long,
 * while one towards now only looks like a moment's queueing. So every doubt is settled for now. */
#ifndef TRANSPORT_UDP_CLOCK_H
#define TRANSPORT_UDP_CLOCK_H

#include <stdint.h>

typedef struct udp_clock {
    int64_t offset;        /* the wall clock less the node's */
    int64_t latest_sample; /* of that difference */
    uint64_t earliest;     /* nothing that is still unread arrived before this */
} udp_clock;

static inline void udp_clock_start(udp_clock *clock, uint64_t now, uint64_t wall) {
    int64_t sample = (int64_t)(wall - now);
    *clock = (udp_clock){.offset = sample, .latest_sample = sample, .earliest = now};
}

/* `wall` was read after `now`, so a sample is too large by however long the thread was held up in
 * between. The smaller of two is free of that, and follows a step of the wall clock a tick late. */
static inline void udp_clock_compare(udp_clock *clock, uint64_t now, uint64_t wall) {
    int64_t sample = (int64_t)(wall - now);
    clock->offset = sample < clock->latest_sample ? sample : clock->latest_sample;
    clock->latest_sample = sample;
}

static inline void udp_clock_found_empty(udp_clock *clock, uint64_t time) {
    if (time > clock->earliest)
        clock->earliest = time;
}

/* `stamp` is 0 if the datagram had none. Results never decrease, and never pass `now`. */
static inline uint64_t udp_clock_arrival(udp_clock *clock, uint64_t now, uint64_t stamp) {
    int64_t age = stamp ? (int64_t)(now + (uint64_t)clock->offset - stamp) : 0;
    if (age <= 0 || clock->earliest > now)
        clock->earliest = now;
    else if ((uint64_t)age < now - clock->earliest)
        clock->earliest = now - (uint64_t)age;
    return clock->earliest;
}

#endif
