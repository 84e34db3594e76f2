#include "link/drain.h"

/* For a new path, and one whose base has just proved wrong. */
#define SHORTEST_INTERVAL (500 * MILLISECOND)
/* Shorter than the period of the base round trip, or our own queue would become part of it. */
#define LONGEST_INTERVAL (8 * SECOND)
#define JOINING_INTERVAL (3 * SECOND)
/* Long enough on a short path for other senders to notice and join. */
#define SHORTEST_DRAIN (80 * MILLISECOND)

void drain_init(drain *self, uint64_t now) {
    *self = (drain){.empty_at = now, .interval = SHORTEST_INTERVAL};
}

bool drain_is_due(const drain *self, const rtt *times, uint64_t delay, uint64_t delay_before,
                  uint64_t now) {
    bool another_drains = delay + times->jitter < delay_before / 2;
    return now - self->empty_at >=
           (another_drains ? min64(self->interval, JOINING_INTERVAL) : self->interval);
}

void drain_start(drain *self, const rtt *times, uint64_t window, uint64_t delay, uint64_t now) {
    self->phase = DRAIN_EMPTYING;
    self->measure_until = now + SHORTEST_DRAIN;
    self->window = window;
    self->delay = delay;
    self->least_rtt = UINT64_MAX;
    self->base = rtt_base(times);
}

drain_phase drain_advance(drain *self, const rtt *times, uint64_t now) {
    self->empty_at = now;
    if (self->phase == DRAIN_EMPTYING) {
        self->phase = DRAIN_MEASURING;
    } else if (self->phase == DRAIN_REFILLING) {
        self->phase = DRAIN_NONE;
    } else if (now >= self->measure_until) {
        bool was_wrong = excess(self->base, rtt_base(times)) > self->delay / 8 + times->jitter;
        self->interval =
            was_wrong ? SHORTEST_INTERVAL : min64(4 * self->interval, LONGEST_INTERVAL);
        self->phase = DRAIN_REFILLING;
    }
    return self->phase;
}

bool drain_shows_longer_path(drain *self, const rtt *times, uint64_t margin) {
    uint64_t left = excess(self->least_rtt, rtt_base(times));
    bool unexplained = left > margin + times->jitter;
    uint64_t tolerance = left / 16 + times->jitter / 2;
    bool confirmed = unexplained && distance(self->least_rtt, self->suspect) <= tolerance &&
                     self->delay <= left + left / 4 + times->jitter;
    if (unexplained && !self->suspect)
        self->interval = SHORTEST_INTERVAL;
    self->suspect = unexplained && !confirmed ? self->least_rtt : 0;
    return confirmed;
}
