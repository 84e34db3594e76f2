/* lossy, lossy-bursts, mixed, goodput and share: flows over links that do not change. */
#include "flow.h"
#include "payload.h"
#include "scenario.h"

#include <math.h>
#include <stdlib.h>

/* A p99 needs thousands of messages, and one session sends 60 a second. */
enum { LOSSY_SESSIONS = 8 };
/* Not any will do: ENet cannot connect if a link opens with a long burst, as seed 24 does. */
enum { FIRST_SEED = 101 };

static const impairment random_loss = {.delay_ms = 25, .loss_percent = 5};
static const impairment bursts_of_loss = {.delay_ms = 25, .loss_percent = 5, .burst = 4};
static const impairment deep_queue = {.delay_ms = 10, .rate_kbit = 10000, .queue_ms = 200};
static const impairment long_and_lossy = {
    .delay_ms = 25, .loss_percent = 2, .rate_kbit = 20000, .queue_ms = 100};

/* Both libraries get the same seeds in a round, and no two links of a scenario do. */
static void run_on_link(const trial *turn, flow *flows, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        flows[i].link.seed = FIRST_SEED + turn->round * count + i;
    flows_run(turn->net, flows, count);
}

/* Returns how many beats arrived. */
static size_t record_latencies(const trial *turn, const flow *flows, size_t count) {
    series round = {0};
    for (const flow *done = flows; done < flows + count; done++)
        for (uint32_t beat = 0; beat < done->beats_sent; beat++)
            if (done->latencies[beat] > 0)
                series_add(&round, done->latencies[beat] * 1e3);
    record(turn, "", "p99 ms", series_quantile(&round, 0.99));
    record(turn, "-p50", "p50 ms", series_quantile(&round, 0.5));
    for (size_t i = 0; i < round.count; i++)
        series_add(&turn->results->latencies_ms[turn->column], round.values[i]);
    free(round.values);
    return round.count;
}

static double percent_of_link(const flow *done) {
    double megabits = done->megabits_per_second[0] + done->megabits_per_second[1];
    return 100 * megabits * 1e3 / done->link.rate_kbit;
}

static void measure_lossy(const trial *turn) {
    const impairment *link = turn->work;
    flow flows[LOSSY_SESSIONS];
    for (size_t i = 0; i < LOSSY_SESSIONS; i++)
        flows[i] = (flow){*link, .seconds = turn->quick ? 0.5 : 10, .beats = true,
                          .beat_lane = LANE_RELIABLE};
    run_on_link(turn, flows, LOSSY_SESSIONS);
    record_latencies(turn, flows, LOSSY_SESSIONS);
}

static void measure_mixed(const trial *turn) {
    flow mixed = {deep_queue, .beats = true, .beat_lane = LANE_UNRELIABLE,
                  .piece_size = turn->quick ? 512 * KIB : 4 * MIB, .pieces = 1};
    run_on_link(turn, &mixed, 1);
    size_t arrived = record_latencies(turn, &mixed, 1);
    record(turn, "-arrived", "% of messages", 100 * (double)arrived / mixed.beats_sent);
    record(turn, "-transfer", "% of link", percent_of_link(&mixed));
}

static void measure_goodput(const trial *turn) {
    flow transfer = {long_and_lossy, .piece_size = MIB, .pieces = turn->quick ? 1 : 16};
    run_on_link(turn, &transfer, 1);
    record(turn, "", "Mbit/s", transfer.megabits_per_second[0]);
}

static void measure_share(const trial *turn) {
    double seconds = turn->quick ? 1.5 : 9;
    flow rivals = {deep_queue, .seconds = seconds, .piece_size = 16 * KIB, .pieces = ENDLESS,
                   .rival_after = seconds / 3};
    rivals.link.shared = true;
    run_on_link(turn, &rivals, 1);
    double first = rivals.megabits_per_second[0];
    double second = rivals.megabits_per_second[1];
    record(turn, "", "% to the smaller", 100 * fmin(first, second) / (first + second));
    record(turn, "-late", "% to the later", 100 * second / (first + second));
    record(turn, "-total", "% of link", percent_of_link(&rivals));
}

const scenario lossy_scenario = {"lossy", "60 Hz reliable-ordered, 25 ms each way, 5% loss",
                                 .rounds = 3, .measure = measure_lossy, .work = &random_loss};
const scenario lossy_bursts_scenario = {"lossy-bursts", "the same, with losses in bursts of 4",
                                        .rounds = 3, .measure = measure_lossy,
                                        .work = &bursts_of_loss};
const scenario mixed_scenario = {
    "mixed", "4 MiB beside 60 Hz unreliable; 10 Mbit/s, 10 ms each way, a 200 ms queue",
    .rounds = 5, .measure = measure_mixed};
const scenario goodput_scenario = {"goodput", "16 MiB; 20 Mbit/s, 25 ms each way, 2% loss",
                                   .rounds = 3, .measure = measure_goodput};
const scenario share_scenario = {"share", "two transfers through one bottleneck, the second late",
                                 .rounds = 3, .measure = measure_share};
