/* Two measures of a round trip. The path's own leaves out the time that packets wait for either
 * end's next frame, and shows queueing. The time to ack includes it, and sets the timers. */
#ifndef LINK_RTT_H
#define LINK_RTT_H

#include "link/packet.h"

typedef struct estimate {
    uint64_t mean, deviation;
} estimate;

typedef struct rtt {
    bool measured;
    uint32_t steps; /* in `jitter`, while they are few */
    uint64_t latest, smoothed;
    uint64_t jitter, latest_step;
    bool rising;
    uint64_t least[2], least_since; /* of this period and the one before */
    uint64_t latest_ack_time;
    estimate ack_time;     /* of the newest packet that an ack covers */
    estimate longest_wait; /* of the oldest */
} rtt;

void rtt_init(rtt *times);
void rtt_sample(rtt *times, uint64_t path, uint64_t ack_time, uint64_t longest_wait, uint64_t now);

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
    return times->ack_time.mean + max64(4 * times->ack_time.deviation, 2 * MILLISECOND);
}

/* How long any packet's ack takes, if nothing is lost and nobody stalls. */
static inline uint64_t rtt_overdue(const rtt *times) {
    return max64(times->longest_wait.mean, times->smoothed + MAX_ACK_DELAY) +
           max64(4 * times->longest_wait.deviation, 4 * MILLISECOND);
}

#endif
