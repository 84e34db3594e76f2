#include "link/rtt.h"

#define FIRST_GUESS (100 * MILLISECOND)
/* A path that has become longer is believed after one to two of these. */
#define BASE_PERIOD (10 * SECOND)

static uint64_t blend(uint64_t mean, uint64_t sample, uint64_t weight) {
    return (mean * (weight - 1) + sample) / weight;
}

void rtt_init(rtt *times) {
    *times = (rtt){.ack_time = FIRST_GUESS, .ack_time_deviation = FIRST_GUESS / 2};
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
    /* One stall of the link must not pass for lasting jitter. */
    uint64_t step = min64(distance(path, times->latest), 4 * times->jitter + 10 * MILLISECOND);
    times->jitter = blend(times->jitter, step, 16);
    times->smoothed = blend(times->smoothed, path, 8);
    times->latest = path;
    times->ack_time_deviation =
        blend(times->ack_time_deviation, distance(ack_time, times->ack_time), 4);
    times->ack_time = blend(times->ack_time, ack_time, 8);
    times->latest_ack_time = ack_time;
}
