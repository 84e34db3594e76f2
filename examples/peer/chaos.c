/* A seed from start to end: its choices, its clock and its report. */
#include "chaos.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STORM = 10 * SECOND, MINUTE = 60 * SECOND };

/* clang-format off */
const char *const chaos_total_names[TOTAL_KINDS] = {
    "joins", "leaves", "kicks",
    "stalls", "suspends", "resumes",
    "crashes", "destroys", "restarts",
    "partitions", "rebinds", "failovers",
    "handovers", "elections", "take_overs",
    "deposed", "rejoins", "splits",
    "messages", "gaps", "calm_seeds"};
/* clang-format on */

uint64_t chaos_hash(uint64_t sum, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += sizeof sum) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, size - at < sizeof word ? size - at : sizeof word);
        sum = chaos_mix(sum, word);
    }
    return sum;
}

void chaos_tell(const struct phone *phone, const char *format, ...) {
    const struct chaos *run = phone->chaos;
    if (!run->verbose)
        return;
    char deed[300];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(deed, sizeof deed, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%8.3f %s%-3" PRIu32 "%s\n", (double)(run->now - run->began_at) / SECOND,
            phone->name, phone->stay ? stay_at(run, phone->stay)->id : 0, deed);
}

void chaos_violation(const struct phone *phone, const char *invariant, const char *format, ...) {
    struct chaos_report *report = phone->chaos->report;
    if (report->invariant)
        return;
    report->invariant = invariant;
    report->broken_at = phone->chaos->now - phone->chaos->began_at;
    size_t used = (size_t)snprintf(report->message, sizeof report->message, "%s ", phone->name);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report->message + used, sizeof report->message - used, format, arguments);
    va_end(arguments);
    chaos_tell(phone, "%s", report->message + used);
}

static uint64_t next_moment(struct chaos *run, uint64_t end) {
    uint64_t next = run->is_stormy && run->next_fault < end ? run->next_fault : end;
    EACH_PHONE(each, run) {
        if (each->node && each->next_frame < next)
            next = each->next_frame;
    }
    return next > run->now ? next : run->now;
}

bool chaos_pass_time(struct chaos *run, uint64_t duration) {
    for (uint64_t end = run->now + duration; run->now < end && !run->report->invariant;) {
        arnet_sim_advance(run->sim, next_moment(run, end) - run->now);
        run->now = arnet_sim_now(run->sim);
        if (run->now >= run->partition_ends)
            chaos_end_partition(run);
        if (run->is_stormy && run->now >= run->next_fault)
            chaos_strike(run);
        EACH_PHONE(each, run) {
            if (each->node && run->now >= each->next_frame)
                phone_run_frame(each);
        }
    }
    return !run->report->invariant;
}

static struct phone *phone_on(struct chaos *run, int32_t station) {
    EACH_PHONE(each, run) {
        if (each->station == station)
            return each;
    }
    return NULL;
}

static int32_t note_contact(void *user, int32_t from, int32_t to, const uint8_t *data,
                            uint32_t size) {
    (void)data;
    (void)size;
    struct chaos *run = user;
    const struct phone *sender = phone_on(run, from);
    struct phone *receiver = phone_on(run, to);
    if (sender && receiver && sender->side == receiver->side)
        receiver->reached_by[sender->index] = run->now;
    return 1;
}

static void choose_storm(struct chaos *run) {
    run->phone_count = 2 + roll(run, MAX_PHONES - 1);
    run->is_calm = one_in(run, 4);
    run->has_radios = one_in(run, 6);
    run->migrates = !one_in(run, 10);
    run->takes_over = !one_in(run, 4) && !run->is_calm;
    run->timeout = (run->is_calm ? 2 * SECOND : 600 * MILLISECOND) + roll(run, SECOND);
    run->grace = one_in(run, 3) ? SECOND + roll(run, 4 * SECOND) : 4 * STORM;
    run->play_interval = 60 * MILLISECOND + roll(run, 200 * MILLISECOND);
    run->fault_interval = 200 * MILLISECOND + roll(run, 800 * MILLISECOND);
}

static void choose_long_day(struct chaos *run) {
    run->phone_count = 6;
    run->residents = 3;
    run->migrates = run->takes_over = true;
    run->timeout = 10 * SECOND;
    run->grace = MINUTE;
    run->play_interval = 5 * SECOND;
    run->fault_interval = 20 * SECOND;
}

static void make_phones(struct chaos *run) {
    bool is_limited = !run->residents && one_in(run, 5);
    EACH_PHONE(each, run) {
        each->chaos = run;
        each->index = (uint32_t)(each - run->phones);
        each->name[0] = (char)('A' + each->index);
        for (size_t i = 0; i < sizeof each->secret; i++)
            each->secret[i] = (uint8_t)roll(run, 256);
        each->never_succeeds = is_limited && one_in(run, 2);
        each->sleeps = run->residents || !one_in(run, 4);
        each->frame = run->residents ? 100 * MILLISECOND : 16000 + roll(run, 34000);
    }
}

static void gather(struct chaos *run) {
    phone_host(run->phones, ++run->lineages);
    chaos_tell(run->phones, "%s seed: timeout %.2f s, grace %.2f s%s%s",
               run->is_calm ? "calm" : "rough", (double)run->timeout / SECOND,
               (double)run->grace / SECOND, run->has_radios ? ", radios" : "",
               run->migrates ? "" : ", no migration");
    EACH_PHONE(each, run) {
        if (each->index && (each->index == 1 || !one_in(run, 4)))
            phone_join(each, run->phones);
    }
}

static bool weather_storm(struct chaos *run, uint64_t duration) {
    run->is_stormy = true;
    run->next_fault = run->now + roll(run, SECOND);
    if (chaos_pass_time(run, duration)) {
        chaos_end_storm(run);
        chaos_heal(run);
    }
    return !run->report->invariant;
}

/* Makes one rest compare with another. The residents are left alone. A node keeps up to 256 KiB of
 * spare blocks, so a burst gives each more than that, and it gets time to return the excess. */
static bool come_to_rest(struct chaos *run) {
    EACH_PHONE(each, run) {
        if (each->index < run->residents || !each->stay)
            continue;
        each->is_leaving = true;
        each->quit_at = run->now;
        arnet_leave(each->node, 0);
        chaos_heal(run);
    }
    EACH_PHONE(each, run) {
        if (phone_is_member(each))
            ledger_send_burst(each);
    }
    return chaos_pass_time(run, MINUTE);
}

static uint64_t resting_memory(const struct chaos *run) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < run->residents; i++)
        sum += run->phones[i].memory;
    return sum;
}

static void weather_hours(struct chaos *run, uint32_t hours) {
    enum { STORMS_AN_HOUR = 4, LONG_STORM = 14 * MINUTE };
    struct chaos_report *report = run->report;
    uint64_t mean = 0;
    for (uint32_t storm = 1; storm <= hours * STORMS_AN_HOUR; storm++) {
        if (!weather_storm(run, LONG_STORM) || !come_to_rest(run))
            return;
        mean += resting_memory(run) / STORMS_AN_HOUR;
        if (storm % STORMS_AN_HOUR)
            continue;
        chaos_tell(run->phones, "hour %" PRIu32 ": %" PRIu64 " bytes", storm / STORMS_AN_HOUR,
                   mean);
        *(storm == STORMS_AN_HOUR ? &report->first_hour : &report->last_hour) = mean;
        mean = 0;
    }
    if (report->last_hour > report->first_hour + report->first_hour / 10)
        chaos_violation(run->phones, "memory", "and the other residents have grown by over 10%%");
}

void chaos_run(uint64_t seed, uint32_t hours, bool verbose, struct chaos_report *report) {
    struct chaos *run = memset(must_allocate(sizeof *run), 0, sizeof *run);
    run->report = report;
    run->verbose = verbose;
    run->dice = chaos_mix(seed, 0);
    run->partition_ends = ARNET_NEVER;
    report->invariant = NULL;
    report->first_hour = report->last_hour = 0;
    arnet_sim_options options = {.size = sizeof options, .seed = seed};
    if (arnet_sim_create(&options, &run->sim) < 0)
        abort();
    arnet_sim_set_tap(run->sim, note_contact, run);
    run->began_at = run->now = arnet_sim_now(run->sim);

    (hours ? choose_long_day : choose_storm)(run);
    report->totals[TOTAL_CALM_SEEDS] += run->is_calm;
    make_phones(run);
    gather(run);
    if (hours)
        weather_hours(run, hours);
    else
        weather_storm(run, STORM);

    EACH_PHONE(each, run) {
        phone_quit(each);
    }
    arnet_sim_destroy(run->sim);
    buffer_free(&run->stays);
    buffer_free(&run->messages);
    buffer_free(&run->reigns);
    free(run);
}
