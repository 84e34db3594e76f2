#include "link/congestion.h"

#define LEAST_TARGET (2 * MILLISECOND)
#define SHORTEST_FRAME (4 * MILLISECOND) /* flushes that are closer are paced by acks */
#define HALVING_LOSS 0.02F               /* the share of loss that halves the target */
#define LONGEST_CLAIMING_TRIP (120 * MILLISECOND)
#define WARY_TIME (8 * SECOND)
#define MAX_WINDOW (48 * MIB)

/* In packets. */
enum { FIRST_WINDOW = 10, LEAST_WINDOW = 2, LEAST_WINDOW_UNDER_LOSS = 10 };

enum {
    HEAVY_LOSS_PERCENT = 15,
    SPILL_PERCENT = 3, /* for a while after heavy loss, with more in flight than the path held */
    LOSSY_PATH_PERCENT = 5, /* with less in flight than that, it ends the while */
    LOSS_MEMORY = 400,      /* packets */
    SAMPLES_PER_ROUND = 3,
    RESTARTS = 3
};

static uint64_t packets(const congestion *control, uint64_t count) {
    return count * control->packet_size;
}

static void set_window(congestion *control, uint64_t window) {
    control->window = clamp64(window, packets(control, LEAST_WINDOW), MAX_WINDOW);
}

static void start_round(congestion *control, uint64_t now) {
    control->last_round = control->round;
    control->round = (ack_round){.start = now, .least_rtt = UINT64_MAX};
}

void congestion_init(congestion *control, uint32_t packet_size, uint64_t now) {
    *control =
        (congestion){.packet_size = packet_size, .starting = true, .restarts_left = RESTARTS};
    control->recent_peak = control->round.window = control->window = packets(control, FIRST_WINDOW);
    drain_init(&control->drain, now);
    start_round(control, now);
}

static bool is_held_back(const congestion *control) {
    return control->round.held_back || control->last_round.held_back;
}

/* A sender that leaves its window unused has learnt nothing about a larger one, and did not cause
 * the queue. */
static bool uses_window(const congestion *control) {
    uint64_t most = max64(control->round.most_in_flight, control->last_round.most_in_flight);
    return is_held_back(control) || most >= control->window / 2;
}

static uint64_t packet_time(const congestion *control, const rtt *times) {
    return times->ack_time.mean * control->packet_size / control->window;
}

/* The slower of two senders has to tolerate the longer queue, or their shares would never converge.
 * So each wants a queue of about the square root of its window in packets, and at least one. */
static uint64_t standing_delay(const congestion *control, const rtt *times) {
    uint64_t one = packet_time(control, times);
    uint64_t trip = min64(times->ack_time.mean, LONGEST_CLAIMING_TRIP);
    uint64_t claim = LEAST_TARGET + square_root(one * trip) * 5 / 4;
    return max64(one, (uint64_t)((float)claim / (1 + control->loss / HALVING_LOSS)));
}

/* A sender that flushes once a frame sends bursts, in which a packet waits about half a frame even
 * if the link then falls idle. */
static uint64_t burst_wait(const congestion *control) {
    return excess(control->flush_interval, SHORTEST_FRAME) * 2 / 3;
}

static uint64_t target_delay(const congestion *control, const rtt *times) {
    return standing_delay(control, times) + max64(times->jitter, burst_wait(control) * 3 / 2);
}

/* The head of a burst misses the queue that the burst makes, which other senders meet. So the mean
 * counts, or the larger sender would see the shorter queue and grow further. */
static uint64_t delay_in_bursts(const congestion *control) {
    const ack_round *round = &control->round;
    return min64(round->rtt_sum / round->samples - round->least_rtt, burst_wait(control));
}

/* Jitter alone keeps the least of a few samples above the base; the fewer, the further. Our own
 * bursts look like jitter, and do not. */
static uint64_t queueing_delay(const congestion *control, const rtt *times) {
    const ack_round *round = &control->round;
    uint64_t noise = 4 * excess(times->jitter, burst_wait(control)) / (round->samples + 3);
    return excess(round->least_rtt + delay_in_bursts(control), rtt_base(times) + noise);
}

/* How long a packet would hold its place in the window, if there were no queue. */
static uint64_t unqueued_trip(const rtt *times) {
    return rtt_base(times) + excess(times->longest_wait.mean, times->smoothed) + 1;
}

/* The window that would turn a queue of `delay` into one of `target`, at the same rate. */
static uint64_t window_for(uint64_t window, const rtt *times, uint64_t delay, uint64_t target) {
    return window * (unqueued_trip(times) + target) / (unqueued_trip(times) + delay);
}

/* Heavy loss */

static uint64_t tally_total(const loss_tally *tally) {
    return (uint64_t)tally->delivered + tally->lost;
}

/* Whether loss is above `percent` by more than chance would explain (two deviations). */
static bool loss_exceeds(const loss_tally *tally, uint64_t percent) {
    uint64_t total = tally_total(tally);
    uint64_t surplus = excess((uint64_t)tally->lost * 100, total * percent);
    return total >= 20 && surplus * surplus > 4 * total * percent * (100 - percent);
}

/* Whether the tally shows more in flight than the path and its queue hold. */
static bool judge_overflow(congestion *control, uint64_t now) {
    const loss_tally *tally = &control->tally;
    if (loss_exceeds(tally, HEAVY_LOSS_PERCENT)) {
        uint64_t sent = min64(control->window, control->last_round.window);
        control->brim = sent * tally->delivered / tally_total(tally);
        /* Only a window below the brim can show that the path is merely lossy. */
        bool can_tell = control->brim > packets(control, LEAST_WINDOW_UNDER_LOSS);
        control->wary_until = can_tell ? now + WARY_TIME : 0;
        return true;
    }
    if (control->window > control->brim)
        return now < control->wary_until && loss_exceeds(tally, SPILL_PERCENT);
    if (loss_exceeds(tally, LOSSY_PATH_PERCENT))
        control->wary_until = 0;
    return false;
}

static bool back_off_from_loss(congestion *control, uint64_t now) {
    /* The losses of the round after a back-off are still those of the larger window. */
    bool stale = control->last_round.backed_off;
    bool overflowed = !stale && judge_overflow(control, now);
    if (overflowed) {
        uint64_t least = min64(control->window, packets(control, LEAST_WINDOW_UNDER_LOSS));
        set_window(control, max64(least, max64(control->brim * 7 / 8, control->window / 2)));
        control->starting = false;
        control->restarts_left = 0;
        control->round.backed_off = true;
    }
    if (overflowed || stale || tally_total(&control->tally) >= LOSS_MEMORY)
        control->tally = (loss_tally){0};
    return overflowed;
}

/* Following the delay */

/* Steps are smallest near the size that last overflowed the queue. */
static uint64_t largest_step(const congestion *control) {
    uint64_t window = control->window;
    return min64(window * clamp64(control->clear_rounds, 4, 8) / 16,
                 distance(window, control->brim) / 2 + window / 256);
}

/* Jitter that was put down to our bursts may be the path's, and then lifts the least sample too.
 * Allowing for that slows the sharing of a link, so it is kept to paths that need the speed. */
static uint64_t benefit_of_doubt(const congestion *control, const rtt *times) {
    return rtt_base(times) > LONGEST_CLAIMING_TRIP ? min64(times->jitter, burst_wait(control)) / 2
                                                   : 0;
}

static void follow_delay(congestion *control, const rtt *times, uint64_t delay) {
    uint64_t target = target_delay(control, times);
    uint64_t window = control->window;
    /* Half the way, from the window that caused this delay. */
    uint64_t next = (window + window_for(control->last_round.window, times, delay, target)) / 2;
    /* On a long path that is slow to find new room, so speed up while no queue appears. */
    bool clear = delay < max64(target / 4, target / 16 + delay_in_bursts(control) +
                                               benefit_of_doubt(control, times));
    control->clear_rounds = clear ? min32(control->clear_rounds + 1, 16) : 0;
    if (control->clear_rounds > 1)
        next = max64(next, window + window * (control->clear_rounds - 1) / 16);
    set_window(control, clamp64(next, window / 2, window + largest_step(control)));
    /* If the queue that ended the start has not shown again, it was jitter. */
    control->starting = control->restarts_left && control->clear_rounds > 1;
    control->restarts_left -= control->starting;
}

/* Draining */

/* The delay that caused it may be a longer path, which shrinking further would not cure. */
static bool has_collapsed(const congestion *control) {
    return control->window < control->recent_peak * 5 / 8;
}

/* It takes four times our part of the queue out of flight, since others have theirs in it too. */
static void start_drain(congestion *control, const rtt *times, uint64_t delay, uint64_t now) {
    uint64_t window = control->window;
    uint64_t queued = window - window_for(window, times, delay, 0);
    drain_start(&control->drain, times, window, delay, now);
    set_window(control, clamp64(excess(window, 4 * queued), window / 8, window * 3 / 4));
}

static void end_drain(congestion *control, rtt *times) {
    control->recent_peak = control->window = control->drain.window;
    if (drain_shows_longer_path(&control->drain, times,
                                LEAST_TARGET + packet_time(control, times))) {
        rtt_rebase(times, control->drain.least_rtt);
        control->starting = true;
    }
}

/* Rounds */

static void steer(congestion *control, const rtt *times, uint64_t delay, uint64_t now) {
    uint64_t before = control->last_round.delay;
    control->recent_peak = max64(control->recent_peak, control->window);
    if (drain_is_due(&control->drain, times, delay, before, now) || has_collapsed(control))
        start_drain(control, times, max64(delay, before), now);
    else
        follow_delay(control, times, delay);
}

static void end_round(congestion *control, rtt *times, uint64_t now) {
    uint64_t delay = queueing_delay(control, times);
    control->round.window = control->window;
    control->round.delay = delay;
    if (delay > target_delay(control, times))
        control->restarts_left = 0;
    if (delay < (MILLISECOND + times->jitter) / 2 || !uses_window(control))
        control->drain.empty_at = now;

    if (control->drain.phase != DRAIN_NONE) {
        if (drain_advance(&control->drain, times, now) == DRAIN_REFILLING)
            end_drain(control, times);
    } else if (!back_off_from_loss(control, now) && !control->starting && uses_window(control)) {
        steer(control, times, delay, now);
    }
    start_round(control, now);
}

/* The window has nearly doubled since the packets that met the queue were sent. But while the queue
 * stood, acks came at the bottleneck's rate, which may show that more fits. */
static void end_start(congestion *control, const rtt *times, uint64_t delay, uint64_t target,
                      uint64_t now) {
    const delayed_run *run = &control->delayed;
    uint64_t by_window = window_for(control->window * 5 / 8, times, delay, target);
    uint64_t by_rate = run->acked * (unqueued_trip(times) + target) / (now - run->start + 1);
    set_window(control, min64(control->window, max64(by_window, by_rate)));
    control->last_round.window = control->window;
    control->starting = false;
    control->clear_rounds = control->delayed.samples = 0;
}

static void grow_from_start(congestion *control, const rtt *times, uint64_t acked, uint64_t now) {
    uint64_t delay = excess(times->latest, rtt_base(times));
    uint64_t target = target_delay(control, times);
    delayed_run *run = &control->delayed;
    if (!uses_window(control)) {
        run->samples = 0;
    } else if (delay <= target / 2 + 2 * times->jitter) {
        /* What is sent now meets its queue a round trip later, so a mere hint of one slows us. */
        bool clear = delay < target / 8 + 2 * times->jitter;
        set_window(control, control->window + (clear ? acked : acked / 4));
        run->samples = 0;
    } else if (!run->samples) {
        *run = (delayed_run){.start = now, .samples = 1};
    } else {
        run->acked += acked;
        /* The more jitter, the more samples it takes to be sure. */
        if (++run->samples >= SAMPLES_PER_ROUND + times->jitter / (2 * MILLISECOND))
            end_start(control, times, delay, target, now);
    }
}

void congestion_on_sample(congestion *control, rtt *times, uint64_t acked, uint64_t sent_at,
                          uint64_t now) {
    ack_round *round = &control->round;
    /* Pacing spreads a change of the window over a round, so only its end shows the effect. */
    if (!round->past_half && now - round->start >= times->ack_time.mean / 2) {
        round->past_half = true;
        round->least_rtt = UINT64_MAX;
        round->rtt_sum = round->samples = 0;
    }
    round->least_rtt = min64(round->least_rtt, times->latest);
    round->rtt_sum += times->latest;
    round->samples++;
    control->drain.least_rtt = min64(control->drain.least_rtt, times->latest);
    if (control->starting)
        grow_from_start(control, times, acked, now);
    if (sent_at >= round->start && round->samples >= SAMPLES_PER_ROUND)
        end_round(control, times, now);
}

/* A sender that is waiting for room needs acks often, or it would send in bursts. Any other only
 * needs one before its window is full. */
bool congestion_wants_ack(const congestion *control, uint32_t size) {
    return control->unasked + size >= control->window / (is_held_back(control) ? 8 : 2);
}
