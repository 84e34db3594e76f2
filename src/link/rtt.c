#include "link/rtt.h"

#define FIRST_GUESS (100 * MILLISECOND)
/* A path that has become longer is believed after one to two of these. */
#define BASE_PERIOD (10 * SECOND)

enum { JITTER_MEMORY = 16 };

static uint64_t blend(uint64_t mean, uint64_t sample, uint64_t weight) {
    return (mean * (weight - 1) + sample) / weight;
}

static estimate first_estimate(uint64_t sample) {
    return (estimate){sample, sample / 2};
}

static void refine(estimate *value, uint64_t sample) {
    value->deviation = blend(value->deviation, distance(sample, value->mean), 4);
    value->mean = blend(value->mean, sample, 8);
}

void rtt_init(rtt *times) {
    *times =
        (rtt){.ack_time = first_estimate(FIRST_GUESS), .longest_wait = first_estimate(FIRST_GUESS)};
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

void rtt_sample(rtt *times, uint64_t path, uint64_t ack_time, uint64_t longest_wait, uint64_t now) {
    if (!times->measured)
        *times = (rtt){.measured = true,
                       .latest = path,
                       .smoothed = path,
                       .least = {path, path},
                       .least_since = now,
                       .ack_time = first_estimate(ack_time),
                       .longest_wait = first_estimate(longest_wait)};
    if (now - times->least_since >= BASE_PERIOD) {
        times->least[1] = times->least[0];
        times->least[0] = path;
        times->least_since = now;
    }
    times->least[0] = min64(times->least[0], path);
    measure_jitter(times, path);
    times->smoothed = blend(times->smoothed, path, 8);
    times->latest = path;
    refine(&times->ack_time, ack_time);
    refine(&times->longest_wait, longest_wait);
    times->latest_ack_time = ack_time;
}
