/* How much may be in flight, and how fast it may leave.
 *
 * Wi-Fi loses packets without being congested, and phone links have deep queues, so the window
 * follows queueing delay. Once a round trip it moves towards the size that would leave the target
 * delay standing at the bottleneck. Only heavy loss, as from a shallow queue, shrinks it too. */
#ifndef LINK_CONGESTION_H
#define LINK_CONGESTION_H

#include "link/rtt.h"

typedef struct congestion {
    uint64_t window;
    uint32_t packet_size;
    bool starting; /* doubling each round trip, until the first sign of a queue */
    bool limited;  /* in this round the sender had more than it was allowed to send */
    bool was_limited;

    /* A round ends when a packet sent after its start is acknowledged. */
    uint64_t round_start, round_least_rtt, round_acked;
    uint32_t round_samples, delayed_samples, clear_rounds;
    uint32_t wary_rounds;     /* left to grow slowly in, after heavy loss */
    uint32_t delivered, lost; /* packets since loss was last judged */

    uint64_t queue_empty_at;                /* when the path was last seen without a queue */
    uint64_t calm_window;                   /* the latest that left no more than the target delay */
    uint64_t drained_window, drained_delay; /* as they were when a drain began */
    uint32_t drain_rounds;                  /* left of it */

    int64_t tokens; /* bytes that pacing allows now; negative while in debt */
    uint64_t refilled_at;
} congestion;

void congestion_init(congestion *control, uint32_t packet_size, uint64_t now);

static inline void congestion_on_acked(congestion *control, uint32_t size) {
    control->round_acked += size;
    control->delivered++;
}

static inline void congestion_on_lost(congestion *control) {
    control->lost++;
}

/* A packet that was counted as lost arrived after all. */
static inline void congestion_on_found(congestion *control) {
    control->lost -= control->lost > 0;
}

/* After an ack that gave a sample: of `acked` bytes, the newest of them sent at `sent_at`. */
void congestion_on_sample(congestion *control, rtt *times, uint64_t acked, uint64_t sent_at,
                          uint64_t now);

/* Earns the pacing tokens for the time that has passed. */
void congestion_refill(congestion *control, const rtt *times, uint64_t now);

static inline void congestion_on_sent(congestion *control, uint32_t size) {
    control->tokens -= size;
}

typedef enum allowance {
    ALLOW_NOTHING,
    ALLOW_URGENT, /* a reserve above the window, so that a transfer cannot delay a small message */
    ALLOW_ANYTHING
} allowance;

allowance congestion_allowance(const congestion *control, uint64_t in_flight);

/* When pacing will allow at least `wanted`; ARNET_NEVER if the window does not. */
uint64_t congestion_ready_at(const congestion *control, const rtt *times, uint64_t in_flight,
                             allowance wanted);

#endif
