/* Guests send to a host over an impaired link: a transfer, a small message every frame (a beat), or
 * both. */
#ifndef BENCH_FLOW_H
#define BENCH_FLOW_H

#include "library.h"
#include "proxy.h"

#include <stddef.h>

enum { MAX_BEATS = 100 * 60, MAX_FLOW_GUESTS = 2 };

#define ENDLESS UINT32_MAX

typedef struct flow {
    impairment link;
    double lead_in; /* the flow starts no sooner than this long after the link */
    double seconds; /* 0: until the transfer is over */
    bool beats;
    lane beat_lane;
    uint32_t piece_size; /* the transfer is made of messages of this size */
    uint32_t pieces;
    /* If not 0, a second guest starts the same transfer this much later, and what arrived before
     * then is not counted. */
    double rival_after;

    /* What came of it. */
    uint32_t beats_sent;
    double latencies[MAX_BEATS]; /* from when each beat was due; 0 if it never came */
    double megabits_per_second[MAX_FLOW_GUESTS];
} flow;

/* Runs the flows at the same time, each with a session, a link and processes of its own. */
void flows_run(const library *net, flow *flows, size_t count);

#endif
