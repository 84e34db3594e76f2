#include "transport/sim_link.h"

#include "base/numbers.h"

#define DEFAULT_QUEUE (100 * MILLISECOND)
#define MAX_DURATION (SECOND * 24 * 3600)
#define MAX_RATE UINT64_C(1000000000000)

enum { HEADER_BYTES = 28, MAX_BURST = 1000000 };

static bool is_share(float value) {
    return value >= 0 && value <= 1;
}

const char *sim_link_check(const arnet_sim_link *settings) {
    if (!is_share(settings->loss) || !is_share(settings->duplicate) || !is_share(settings->corrupt))
        return "`loss`, `duplicate` and `corrupt` are shares, from 0 to 1";
    if (!(settings->burst >= 0 && settings->burst <= MAX_BURST))
        return "`burst` is a number of datagrams, from 0 to a million";
    if (max64(max64(settings->delay, settings->jitter), settings->queue) > MAX_DURATION)
        return "`delay`, `jitter` and `queue` are microseconds, and at most a day";
    if (settings->rate > MAX_RATE)
        return "`rate` is bits a second, and at most 10^12";
    if (settings->rate && settings->trace)
        return "a link has a `rate` or a `trace`, not both";
    return settings->reserved ? "`reserved` must be 0" : NULL;
}

/* Runs end with chance 1/burst, and must begin often enough to make up the share. Where even that
 * would need a chance above 1, they are made longer. */
static void set_loss(sim_link *link, double loss, double burst) {
    link->loss_after[false] = link->loss_after[true] = loss;
    if (burst < 1 || loss == 0 || loss == 1)
        return;
    double odds = loss / (1 - loss);
    if (burst < odds)
        burst = odds;
    link->loss_after[false] = odds / burst;
    link->loss_after[true] = 1 - 1 / burst;
}

void sim_link_set(sim_link *link, const arnet_sim_link *settings, const sim_trace *trace,
                  uint64_t now) {
    if (settings->rate != link->settings.rate && link->busy_fraction > 0) {
        link->busy_until++;
        link->busy_fraction = 0;
    }
    if (trace != link->trace) {
        link->trace = trace;
        link->lap_start = now;
        link->bits_used = 0;
    }
    link->settings = *settings;
    if (!settings->queue)
        link->settings.queue = DEFAULT_QUEUE;
    set_loss(link, settings->loss, settings->burst);
}

/* These two return when the last bit has left, or ARNET_NEVER if the first would wait too long. */

static uint64_t queue_for_rate(sim_link *link, uint64_t now, uint64_t bits) {
    if (link->busy_until < now) {
        link->busy_until = now;
        link->busy_fraction = 0;
    }
    if (link->busy_until - now > link->settings.queue)
        return ARNET_NEVER;
    uint64_t work = link->busy_fraction + bits * SECOND;
    link->busy_until += work / link->settings.rate;
    link->busy_fraction = work % link->settings.rate;
    return link->busy_until + (link->busy_fraction > 0);
}

/* Keeps the count of bits small, however long the trace loops. The very end of a lap still belongs
 * to it, since its last opportunity lies there. */
static void forget_past_laps(sim_link *link, uint64_t now) {
    sim_trace_point lap = sim_trace_end(link->trace);
    uint64_t laps = excess(now - link->lap_start, 1) / lap.time;
    link->lap_start += laps * lap.time;
    link->bits_used = laps > link->bits_used / lap.bits ? 0 : link->bits_used - laps * lap.bits;
}

static uint64_t queue_for_trace(sim_link *link, uint64_t now, uint64_t bits) {
    forget_past_laps(link, now);
    uint64_t elapsed = now - link->lap_start;
    uint64_t ahead = max64(link->bits_used, sim_trace_bits_before(link->trace, elapsed));
    if (sim_trace_time_of(link->trace, ahead + 1) > elapsed + link->settings.queue)
        return ARNET_NEVER;
    link->bits_used = ahead + bits;
    return link->lap_start + max64(sim_trace_time_of(link->trace, link->bits_used), elapsed);
}

static sim_copy draw_copy(sim_link *link, uint64_t departure, uint32_t size) {
    sim_copy copy = {.time = departure + link->settings.delay};
    if (link->settings.jitter)
        copy.time += sim_random_below(&link->random, link->settings.jitter + 1);
    copy.is_corrupt = size > 0 && sim_random_chance(&link->random, link->settings.corrupt);
    if (copy.is_corrupt)
        copy.flipped_bit = (uint32_t)sim_random_below(&link->random, (uint64_t)size * 8);
    return copy;
}

sim_fate sim_link_cross(sim_link *link, uint64_t now, uint32_t size) {
    sim_fate fate = {0};
    if (link->settings.mtu && size > link->settings.mtu)
        return fate;

    uint64_t bits = ((uint64_t)size + HEADER_BYTES) * 8;
    uint64_t departure = now;
    if (link->trace)
        departure = queue_for_trace(link, now, bits);
    else if (link->settings.rate)
        departure = queue_for_rate(link, now, bits);
    fate.overflowed = departure == ARNET_NEVER;
    if (fate.overflowed)
        return fate;

    /* After the queue: on a radio, what is lost has used its share of the air. */
    link->lost_last = sim_random_chance(&link->random, link->loss_after[link->lost_last]);
    if (link->lost_last)
        return fate;
    fate.copies[fate.count++] = draw_copy(link, departure, size);
    if (sim_random_chance(&link->random, link->settings.duplicate))
        fate.copies[fate.count++] = draw_copy(link, departure, size);
    return fate;
}
