#include "link/rtt.h"

#define FIRST_GUESS (100 * MILLISECOND)
/* A path that has become longer is believed after one to two of these. */
#define BASE_PERIOD (10 * SECOND)

enum { JITTER_MEMORY = 16 };

static uint64_t blend(uint64_t mean, uint64_t sample, uint64_t weight) {
    return (mean * (weight - 1) + sample) / weight;
}

void rtt_init(rtt *times) {
    *times = (rtt){.ack_time = FIRST_GUESS, .ack_time_deviation = FIRST_GUESS / 2};
}

/* A queue that grows or drains moves the samples one way, so only a step there and back counts. On
 * independent samples the result is about their mean step. */
static void measure_jitter(rtt *times, uint64_t path) {
    bool rising = path > times->latest;
    uint64_t step = distance(path, times->latest);
    uint64_t swing = rising == times->rising ? 0 : 2 * min64(step, times->latest_step);
    times->steps += times->steps < JITTER_MEMORY;
    /* One stall of the link must not pass for lasting jitter. */
    times->jitter =
        blend(times->jitter, min64(swing, 4 * times->jitter + 10 * MILLISECOND), times->steps);
    times->rising = rising;
    times->latest_step = step;
}

void rtt_sample(rtt *times, uint64_t path, uint64_t ack_time, uint64_t now) {
    if (!times->measured)
        *times = (rtt){.measured = true,
                       .latest = path,
                       .smoothed = path,
                       .least = {path, path},
                       .least_since = now,
                       .ack_time = ack_time,
                       .ack_time_deviation = ack_time / 2};
    if (now - times->least_since >= BASE_PERIOD) {
        times->least[1] = times->least[0];
        times->least[0] = path;
        times->least_since = now;
    }
    times->least[0] = min64(times->least[0], path);
    measure_jitter(times, path);
    times->smoothed = blend(times->smoothed, path, 8);
    times->latest = path;
    times->ack_time_deviation =
        blend(times->ack_time_deviation, distance(ack_time, times->ack_time), 4);
    times->ack_time = blend(times->ack_time, ack_time, 8);
    times->latest_ack_time = ack_time;
}
