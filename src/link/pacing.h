/* When the window's bytes may leave: spread over a round trip, and small messages ahead of it. */
#ifndef LINK_PACING_H
#define LINK_PACING_H

#include "link/congestion.h"

typedef struct pacer {
    int64_t tokens; /* bytes that may leave now; negative while in debt */
    uint64_t refilled_at;
} pacer;

typedef enum allowance {
    ALLOW_NOTHING,
    ALLOW_URGENT, /* a reserve above the window, so that a transfer cannot delay a small message */
    ALLOW_ANYTHING
} allowance;

/* Earns the tokens for the time that has passed. */
void pacer_refill(pacer *pace, const congestion *control, const rtt *times, uint64_t now);

allowance pacer_allowance(const pacer *pace, const congestion *control, uint64_t in_flight);

/* When at least `wanted` will be allowed; ARNET_NEVER if that takes an ack. */
uint64_t pacer_ready_at(const pacer *pace, const congestion *control, const rtt *times,
                        uint64_t in_flight, allowance wanted);

#endif
