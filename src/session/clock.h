/* The session's time as an offset from the node's clock.
 *
 * A packet never arrives before it left, so each one that carries a time bounds the offset: from
 * above on its way to the host, and from below on its way back. The estimate is midway between the
 * tightest two, which need not come from one exchange: a packet that met no queue is far more
 * common than a round trip that met none. Bounds loosen with age as fast as two crystals can drift.
 */
#ifndef SESSION_CLOCK_H
#define SESSION_CLOCK_H

#include <arnet/clock.h>

#include <stdbool.h>

typedef struct clock_bound {
    int64_t offset;
    uint64_t at;
} clock_bound;

/* Offsets count from `origin`, which keeps them small. */
typedef struct session_clock {
    uint64_t origin;
    int64_t applied,
        target; /* the offset was the first at `changed_at`, and heads for the second */
    uint64_t changed_at;
    clock_bound lower, upper;
    uint64_t mean_trip;
    uint32_t exchanges;
    bool stable;
} session_clock;

/* The host's, which is the session's time by definition. */
void clock_start_exact(session_clock *self, uint64_t now);
/* A guest's: the session's time was `time` at some moment between `asked` and now. */
void clock_start(session_clock *self, uint64_t time, uint64_t asked, uint64_t now);

/* A guest's becomes the host's, and runs on from where it is. */
void clock_take_over(session_clock *self, uint64_t now);

/* `local` may be a little in the past. */
uint64_t clock_read(const session_clock *self, uint64_t local);

/* A probe and its answer: the outer two times are ours, and the inner two the host's. */
typedef struct clock_exchange {
    uint64_t asked, heard, answered, arrived;
} clock_exchange;

void clock_observe(session_clock *self, const clock_exchange *exchange, uint64_t now);

void clock_describe(const session_clock *self, uint64_t now, arnet_clock_info *info);

#endif
