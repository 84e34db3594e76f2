#include "link/congestion.h"

#include <arnet/base.h>

#define TARGET_DELAY (12 * MILLISECOND)
#define MAX_WINDOW (48 * MIB)
/* A sender that runs once a frame has to spend a frame's tokens at once. */
#define LONGEST_BURST (35 * MILLISECOND)
#define SHORTEST_BURST (2 * MILLISECOND)
#define PACING_TICK MILLISECOND
/* Shorter than the period of the base round trip, or our own queue would become part of the base.
 */
#define DRAIN_INTERVAL (8 * SECOND)

enum { /* in packets */ FIRST_WINDOW = 16,
       LEAST_WINDOW = 2,
       LEAST_WINDOW_UNDER_LOSS = 10,
       LEAST_BURST = 4 };
enum {
    HEAVY_LOSS_PERCENT = 15,
    LOSS_MEMORY = 400,
    SAMPLES_PER_ROUND = 3,
    WARY_ROUNDS = 32,
    DRAIN_ROUNDS = 2
};

static uint64_t packets(const congestion *control, uint64_t count) {
    return count * control->packet_size;
}

static uint64_t ack_time(const rtt *times) {
    return max64(times->ack_time, 50);
}

static void start_round(congestion *control, uint64_t now) {
    control->round_start = now;
    control->round_least_rtt = UINT64_MAX;
    control->round_acked = 0;
    control->round_samples = 0;
    control->was_limited = control->limited;
    control->limited = false;
}

void congestion_init(congestion *control, uint32_t packet_size, uint64_t now) {
    *control = (congestion){
        .packet_size = packet_size, .starting = true, .queue_empty_at = now, .refilled_at = now};
    control->window = packets(control, FIRST_WINDOW);
    control->tokens = (int64_t)control->window;
    start_round(control, now);
}

/* The last term is one packet's time at our rate. It keeps a thin link busy, and it lets the
 * smaller of two senders tolerate the longer queue, which is what makes them converge. */
static uint64_t target_delay(const congestion *control, const rtt *times) {
    return TARGET_DELAY + times->jitter + ack_time(times) * control->packet_size / control->window;
}

/* The window that would turn a queue of `delay` into one of `target`, at the same rate. */
static uint64_t window_for(uint64_t window, const rtt *times, uint64_t delay, uint64_t target) {
    uint64_t cycle = max64(ack_time(times), delay + 1);
    return window * (cycle - delay + target) / cycle;
}

static void set_window(congestion *control, uint64_t window) {
    control->window = clamp64(window, packets(control, LEAST_WINDOW), MAX_WINDOW);
}

/* Whether loss is above the threshold by more than chance would explain (two deviations). */
static bool loss_is_heavy(const congestion *control) {
    uint64_t total = (uint64_t)control->delivered + control->lost;
    uint64_t surplus = excess((uint64_t)control->lost * 100, total * HEAVY_LOSS_PERCENT);
    return total >= 20 &&
           surplus * surplus > 4 * total * HEAVY_LOSS_PERCENT * (100 - HEAVY_LOSS_PERCENT);
}

static bool back_off_from_loss(congestion *control) {
    uint64_t total = (uint64_t)control->delivered + control->lost;
    bool heavy = loss_is_heavy(control);
    if (heavy) {
        uint64_t carried = control->window * control->delivered / total;
        uint64_t least = min64(control->window, packets(control, LEAST_WINDOW_UNDER_LOSS));
        set_window(control, max64(least, max64(carried * 7 / 8, control->window / 2)));
        control->starting = false;
        control->wary_rounds = WARY_ROUNDS;
    }
    if (heavy || total >= LOSS_MEMORY)
        control->delivered = control->lost = 0;
    return heavy;
}

static void follow_delay(congestion *control, const rtt *times, uint64_t delay) {
    uint64_t target = target_delay(control, times);
    uint64_t window = control->window;
    bool limited = control->limited || control->was_limited;
    /* A sender that leaves its window unused has learnt nothing about a larger one, and did not
     * cause the queue. */
    if (!limited && (delay <= target || control->round_acked < window / 2))
        return;
    /* Half the way only: this round's delay shows the window of the round before. */
    uint64_t next = (window + window_for(window, times, delay, target)) / 2;
    /* On a long path that is slow to find new room, so speed up while no queue appears. */
    control->clear_rounds = delay < target / 2 ? control->clear_rounds + 1 : 0;
    if (control->clear_rounds >= 2)
        next = max64(next, window + (window >> (7 - min32(control->clear_rounds, 5))));
    uint64_t growth = control->wary_rounds ? window / 64 + control->packet_size / 2 : window / 4;
    control->wary_rounds -= control->wary_rounds > 0;
    set_window(control, clamp64(next, window / 2, window + growth));
}

static bool has_collapsed(const congestion *control) {
    return control->window < control->calm_window / 4;
}

/* Sends less than the path carries for a moment, to see it without our queue. */
static void start_drain(congestion *control, const rtt *times, uint64_t delay) {
    control->drain_rounds = DRAIN_ROUNDS;
    control->drained_window = control->window;
    control->drained_delay = delay;
    set_window(control, window_for(control->window, times, delay, 0) * 3 / 4);
}

static void end_drain(congestion *control, rtt *times, uint64_t delay) {
    control->window = control->drained_window;
    /* A delay that neither a collapse nor a drain has shrunk is no queue of ours. */
    if (has_collapsed(control) && delay > control->drained_delay * 3 / 4) {
        rtt_rebase(times, control->round_least_rtt);
        control->window = control->calm_window;
    }
    control->calm_window = control->window;
}

static void end_round(congestion *control, rtt *times, uint64_t now) {
    uint64_t delay = excess(control->round_least_rtt, rtt_base(times));
    if (delay < MILLISECOND + times->jitter / 2 || !control->limited || control->drain_rounds)
        control->queue_empty_at = now;
    if (delay <= TARGET_DELAY + times->jitter && !control->drain_rounds)
        control->calm_window = control->window;

    if (control->drain_rounds) {
        if (!--control->drain_rounds)
            end_drain(control, times, delay);
    } else if (back_off_from_loss(control) || control->starting) {
        /* one change a round */
    } else if (now - control->queue_empty_at >= DRAIN_INTERVAL || has_collapsed(control)) {
        start_drain(control, times, delay);
    } else {
        follow_delay(control, times, delay);
    }
    start_round(control, now);
}

static void grow_from_start(congestion *control, const rtt *times, uint64_t acked) {
    uint64_t delay = excess(times->latest, rtt_base(times));
    bool delayed = delay > target_delay(control, times) + times->jitter;
    control->delayed_samples = delayed ? control->delayed_samples + 1 : 0;
    if (!control->limited && !control->was_limited)
        return;
    if (control->delayed_samples >= SAMPLES_PER_ROUND) {
        /* The window has doubled since the packets that met this queue were sent. */
        control->starting = false;
        set_window(control, control->window * 5 / 8);
    } else if (!delayed) {
        set_window(control, control->window + acked);
    }
}

void congestion_on_sample(congestion *control, rtt *times, uint64_t acked, uint64_t sent_at,
                          uint64_t now) {
    control->round_least_rtt = min64(control->round_least_rtt, times->latest);
    control->round_samples++;
    if (control->starting)
        grow_from_start(control, times, acked);
    if (sent_at >= control->round_start && control->round_samples >= SAMPLES_PER_ROUND)
        end_round(control, times, now);
}

/* Bytes a second: a little above the window's rate, so that the window is what limits. */
static uint64_t pacing_rate(const congestion *control, const rtt *times) {
    return max64(1, control->window * (control->starting ? 8 : 5) / 4 * SECOND / ack_time(times));
}

void congestion_refill(congestion *control, const rtt *times, uint64_t now) {
    uint64_t rate = pacing_rate(control, times);
    uint64_t elapsed = min64(now - control->refilled_at, SECOND);
    int64_t earned = (int64_t)(rate * elapsed / SECOND);
    if (!earned)
        return; /* let the fraction build up */
    int64_t most = (int64_t)max64(packets(control, control->starting ? FIRST_WINDOW : LEAST_BURST),
                                  rate * clamp64(elapsed, SHORTEST_BURST, LONGEST_BURST) / SECOND);
    control->tokens = control->tokens + earned < most ? control->tokens + earned : most;
    control->refilled_at = now;
}

static uint64_t reserve_for(const congestion *control, allowance wanted) {
    return wanted == ALLOW_URGENT ? control->window / 4 + packets(control, 4) : 0;
}

static bool allows(const congestion *control, uint64_t in_flight, allowance wanted) {
    uint64_t reserve = reserve_for(control, wanted);
    return in_flight < control->window + reserve && control->tokens + (int64_t)reserve > 0;
}

allowance congestion_allowance(const congestion *control, uint64_t in_flight) {
    if (allows(control, in_flight, ALLOW_ANYTHING))
        return ALLOW_ANYTHING;
    return allows(control, in_flight, ALLOW_URGENT) ? ALLOW_URGENT : ALLOW_NOTHING;
}

uint64_t congestion_ready_at(const congestion *control, const rtt *times, uint64_t in_flight,
                             allowance wanted) {
    uint64_t reserve = reserve_for(control, wanted);
    if (in_flight >= control->window + reserve)
        return ARNET_NEVER;
    int64_t debt = 1 - control->tokens - (int64_t)reserve;
    if (debt <= 0)
        return 0;
    return control->refilled_at +
           max64(PACING_TICK, (uint64_t)debt * SECOND / pacing_rate(control, times) + 1);
}
