/* When a busy sender holds back for a moment, to see the path without a queue.
 *
 * Queueing delay is measured against the shortest round trip, and a sender that keeps a queue
 * standing, or arrives behind another's, would never see that. A shared queue empties only if its
 * senders hold back together, so one that sees the delay drop joins in. */
#ifndef LINK_DRAIN_H
#define LINK_DRAIN_H

#include "link/rtt.h"

/* Each lasts a round or more. */
typedef enum drain_phase {
    DRAIN_NONE,
    DRAIN_EMPTYING,
    DRAIN_MEASURING,
    DRAIN_REFILLING
} drain_phase;

typedef struct drain {
    drain_phase phase;
    uint64_t empty_at; /* when the path was last seen without a queue */
    uint64_t interval, measure_until;
    uint64_t least_rtt;           /* since it began */
    uint64_t suspect;             /* that of the drain before, if it was well above the base */
    uint64_t window, delay, base; /* as they were when it began */
} drain;

void drain_init(drain *self, uint64_t now);

/* By the queueing delay of this round and the one before. */
bool drain_is_due(const drain *self, const rtt *times, uint64_t delay, uint64_t delay_before,
                  uint64_t now);

void drain_start(drain *self, const rtt *times, uint64_t window, uint64_t delay, uint64_t now);

/* At the end of each round. Returns the phase of the next. */
drain_phase drain_advance(drain *self, const rtt *times, uint64_t now);

/* As one ends. A round trip more than `margin` above the base is no queue if two drains in a row
 * leave it alike, and the second took little off it. The first brings the second forward. */
bool drain_shows_longer_path(drain *self, const rtt *times, uint64_t margin);

#endif
