/* Two measures of a round trip. The path's own leaves out the time that packets wait for either
 * end's next frame, and shows queueing. The time to ack includes it, and sets the timers. */
#ifndef LINK_RTT_H
#define LINK_RTT_H

#include "base/numbers.h"

#include <stdbool.h>

typedef struct rtt {
    bool measured;
    uint32_t steps; /* in `jitter`, while they are few */
    uint64_t latest, smoothed;
    uint64_t jitter, latest_step;
    bool rising;
    uint64_t least[2], least_since; /* of this period and the one before */
    uint64_t latest_ack_time, ack_time, ack_time_deviation;
} rtt;

void rtt_init(rtt *times);
void rtt_sample(rtt *times, uint64_t path, uint64_t ack_time, uint64_t now);

/* The path with empty queues. */
static inline uint64_t rtt_base(const rtt *times) {
    return min64(times->least[0], times->least[1]);
}

/* The path has become longer: forget that it was ever shorter than this. */
static inline void rtt_rebase(rtt *times, uint64_t base) {
    times->least[0] = times->least[1] = base;
}

/* How long an ack that was asked for at once can take. */
static inline uint64_t rtt_ack_timeout(const rtt *times) {
    return times->ack_time + max64(4 * times->ack_time_deviation, 2 * MILLISECOND);
}

#endif
