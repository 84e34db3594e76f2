#include "session/clock.h"

#include "base/numbers.h"

#include <stdlib.h>

enum {
    DRIFT = 10000, /* one part in this many */
    SLEW = 20,
    LEAST_EXCHANGES = 8,
    /* Older exchanges have drifted out of use, and a link that has not settled by now will not. */
    MOST_EXCHANGES = 100,
    STABLE_ERROR = 1500,
    LARGEST_SLEW = 50000 /* a stable clock that is further behind jumps */
};
#define LARGEST_OFFSET (INT64_C(1) << 56)

void clock_start(session_clock *self, uint64_t time, uint64_t asked, uint64_t now) {
    *self = (session_clock){
        .origin = now - time, .changed_at = now, .lower = {0, now}, .mean_trip = now - asked};
}

void clock_start_exact(session_clock *self, uint64_t now) {
    clock_start(self, 0, now, now);
    self->stable = true;
}

static int64_t offset_at(const session_clock *self, uint64_t local) {
    int64_t way = self->target - self->applied;
    int64_t step = (int64_t)min64(excess(local, self->changed_at) / SLEW, (uint64_t)llabs(way));
    return self->applied + (way < 0 ? -step : step);
}

uint64_t clock_read(const session_clock *self, uint64_t local) {
    uint64_t time = local - self->origin + (uint64_t)offset_at(self, local);
    return time > INT64_MAX ? 0 : time;
}

void clock_take_over(session_clock *self, uint64_t now) {
    clock_start(self, clock_read(self, now), now, now);
    self->stable = true;
}

static int64_t slack(const clock_bound *bound, uint64_t now) {
    return (int64_t)(excess(now, bound->at) / DRIFT);
}

static int64_t lowest(const session_clock *self, uint64_t now) {
    return self->lower.offset - slack(&self->lower, now);
}

static int64_t highest(const session_clock *self, uint64_t now) {
    return self->upper.offset + slack(&self->upper, now);
}

/* The least of n delays lies about 1/n of their spread above the true least. */
static uint64_t estimated_error(const session_clock *self, uint64_t now) {
    int64_t least_trip = self->upper.offset - self->lower.offset;
    uint64_t spread = excess(self->mean_trip, least_trip > 0 ? (uint64_t)least_trip : 0);
    return spread * 5 / 2 / self->exchanges +
           (uint64_t)(slack(&self->lower, now) + slack(&self->upper, now)) / 2;
}

void clock_observe(session_clock *self, const clock_exchange *exchange, uint64_t now) {
    int64_t upper = (int64_t)(exchange->heard - (exchange->asked - self->origin));
    int64_t lower = (int64_t)(exchange->answered - (exchange->arrived - self->origin));
    if (upper > LARGEST_OFFSET || lower < -LARGEST_OFFSET || upper + STABLE_ERROR < lower)
        return;
    /* Bounds that cross mean that a clock has jumped, and what came before says nothing. */
    if (!self->exchanges || upper + STABLE_ERROR < lowest(self, now) ||
        lower - STABLE_ERROR > highest(self, now)) {
        self->exchanges = 0;
        self->stable = false;
    }
    if (!self->exchanges || upper <= highest(self, now))
        self->upper = (clock_bound){upper, now};
    if (!self->exchanges || lower >= lowest(self, now))
        self->lower = (clock_bound){lower, now};
    self->exchanges += self->exchanges < MOST_EXCHANGES;
    int64_t change = (upper > lower ? upper - lower : 0) - (int64_t)self->mean_trip;
    self->mean_trip += (uint64_t)(change / self->exchanges);

    self->applied = offset_at(self, now);
    self->changed_at = now;
    self->target = (lowest(self, now) + highest(self, now)) / 2;
    /* It jumps only as far as is likely, since an overshoot cannot be taken back as quickly. */
    if (!self->stable || self->target - self->applied > LARGEST_SLEW) {
        int64_t safe = self->target - (int64_t)estimated_error(self, now);
        self->applied = safe > self->applied ? safe : self->applied;
    }
    self->stable |=
        self->exchanges == MOST_EXCHANGES ||
        (self->exchanges >= LEAST_EXCHANGES && estimated_error(self, now) <= STABLE_ERROR);
}

void clock_describe(const session_clock *self, uint64_t now, arnet_clock_info *info) {
    uint64_t unapplied = (uint64_t)llabs(self->target - offset_at(self, now));
    info->state = self->stable ? ARNET_CLOCK_STABLE : ARNET_CLOCK_SYNCING;
    info->time = clock_read(self, now);
    if (!self->exchanges) {
        info->error = info->worst_error = self->mean_trip;
        return;
    }
    info->worst_error = (uint64_t)llabs(highest(self, now) - lowest(self, now)) / 2 + unapplied;
    /* The first few exchanges show too little of the spread. */
    info->error = self->exchanges < LEAST_EXCHANGES
                      ? info->worst_error
                      : min64(estimated_error(self, now) + unapplied, info->worst_error);
}
