#include "link/pacing.h"

#include <arnet/base.h>

/* A sender that runs once a frame has to spend a frame's tokens at once. */
#define LONGEST_BURST LONGEST_FRAME
#define SHORTEST_BURST (2 * MILLISECOND)
#define PACING_TICK MILLISECOND

/* In packets. */
enum { FIRST_BURST = 10, LEAST_BURST = 4, LEAST_RESERVE = 4 };

/* Bytes a second: a little above the window's rate, so that the window is what limits. */
static uint64_t pacing_rate(const congestion *control, const rtt *times) {
    uint64_t per_round = control->window * (control->starting ? 8 : 5) / 4;
    /* The window that returns after a drain was sized for a trip with a queue in it. */
    uint64_t drained = control->drain.phase == DRAIN_REFILLING ? control->drain.delay : 0;
    return max64(1, per_round * SECOND / max64(times->longest_wait.mean + drained, 50));
}

void pacer_refill(pacer *pace, const congestion *control, const rtt *times, uint64_t now) {
    uint64_t rate = pacing_rate(control, times);
    uint64_t elapsed = min64(now - pace->refilled_at, SECOND);
    int64_t earned = (int64_t)(rate * elapsed / SECOND);
    if (!earned)
        return; /* let the fraction build up */
    /* A pause with tokens in hand was no wait for them, and earns no larger burst. */
    uint64_t span = pace->tokens > 0 ? control->flush_interval * 5 / 4 : elapsed;
    uint64_t burst = control->starting ? FIRST_BURST : LEAST_BURST;
    int64_t most = (int64_t)max64(burst * control->packet_size,
                                  rate * clamp64(span, SHORTEST_BURST, LONGEST_BURST) / SECOND);
    pace->tokens = pace->tokens + earned < most ? pace->tokens + earned : most;
    pace->refilled_at = now;
}

static uint64_t reserve_for(const congestion *control, allowance wanted) {
    return wanted == ALLOW_URGENT
               ? control->window / 4 + (uint64_t)LEAST_RESERVE * control->packet_size
               : 0;
}

/* What was sent under a window that has just shrunk must not hold up small messages. */
static uint64_t ceiling_for(const congestion *control, allowance wanted) {
    uint64_t before = wanted == ALLOW_URGENT ? control->last_round.window : 0;
    return max64(control->window, before) + reserve_for(control, wanted);
}

static bool allows(const pacer *pace, const congestion *control, uint64_t in_flight,
                   allowance wanted) {
    return in_flight < ceiling_for(control, wanted) &&
           pace->tokens + (int64_t)reserve_for(control, wanted) > 0;
}

allowance pacer_allowance(const pacer *pace, const congestion *control, uint64_t in_flight) {
    if (allows(pace, control, in_flight, ALLOW_ANYTHING))
        return ALLOW_ANYTHING;
    return allows(pace, control, in_flight, ALLOW_URGENT) ? ALLOW_URGENT : ALLOW_NOTHING;
}

uint64_t pacer_ready_at(const pacer *pace, const congestion *control, const rtt *times,
                        uint64_t in_flight, allowance wanted) {
    if (in_flight >= ceiling_for(control, wanted))
        return ARNET_NEVER;
    int64_t debt = 1 - pace->tokens - (int64_t)reserve_for(control, wanted);
    if (debt <= 0)
        return 0;
    return pace->refilled_at +
           max64(PACING_TICK, (uint64_t)debt * SECOND / pacing_rate(control, times) + 1);
}
