/* A host and one guest, with nothing between them but the simulated radio. */
#include "../must.h"
#include "../results.h"
#include "report.h"
#include "rows.h"
#include "stage.h"

#include <stdio.h>

enum { INTERVAL = 30 * MS, VALUES_PER_EVENT = 4, TRANSFER_SECONDS = 30, SEEDS = 5, JOINS = 100 };

static arnet_sim_radio radio_of(uint32_t mtu) {
    return (arnet_sim_radio){.size = sizeof(arnet_sim_radio),
                             .interval = INTERVAL,
                             .values_per_event = VALUES_PER_EVENT,
                             .mtu = mtu};
}

/* Bytes a second, if every value were full and held nothing but the app's bytes. */
static double capacity_of(const arnet_sim_radio *radio) {
    return fmin(radio->mtu - 3, 512) * radio->values_per_event * SECOND / (double)radio->interval;
}

static void note_arrival(stage *on, actor *who, const arnet_event *event) {
    (void)who;
    if (event->kind == ARNET_EVENT_MESSAGE)
        *(uint64_t *)on->user = stage_now(on);
}

/* From the send, which follows the join at once, to the event. */
static double goodput_share(const arnet_sim_radio *radio, int sender, uint64_t seed) {
    uint64_t arrived = 0;
    stage on = {
        .seed = seed, .radio = radio, .outdoors = true, .user = &arrived, .on_event = note_arrival};
    stage_open(&on);
    stage_gather(&on, 1, link_of(0, 0, 0));
    uint32_t size = (uint32_t)(capacity_of(radio) * TRANSFER_SECONDS);
    uint8_t *noise = must(malloc(size));
    for (uint32_t i = 0; i < size; i++)
        noise[i] = (uint8_t)uniform(&on.luck, 0, 256);
    uint64_t start = stage_now(&on);
    arnet_message message = {.size = sizeof message,
                             .to = ARNET_TO_OTHERS,
                             .channel = ARNET_CHANNEL_BULK,
                             .data = noise,
                             .data_size = size};
    CHECK(arnet_send_message(on.actors[sender].node, &message, NULL));
    free(noise);
    while (!arrived && stage_now(&on) - start < UINT64_C(10) * TRANSFER_SECONDS * SECOND)
        stage_run_frame(&on, stage_next(&on));
    stage_close(&on);
    return arrived ? 100.0 * TRANSFER_SECONDS * SECOND / (double)(arrived - start) : NAN;
}

static double least_goodput(const arnet_sim_radio *radio) {
    double least = INFINITY;
    for (int run = 0; run < 2 * SEEDS; run++) {
        double share = goodput_share(radio, run % 2, (uint64_t)run + 1);
        least = share >= least ? least : share;
    }
    return least;
}

static double join_ms(uint64_t seed) {
    arnet_sim_radio radio = radio_of(23);
    stage on = {.seed = seed, .radio = &radio, .outdoors = true};
    stage_open(&on);
    stage_gather(&on, 1, link_of(0, 0, 0));
    arnet_sim_stats stats = {.size = sizeof stats};
    CHECK(arnet_sim_get_stats(on.sim, on.actors[1].station, &stats));
    double taken = (double)(on.actors[1].joined_at - stats.subscribed_at) / MS;
    stage_close(&on);
    return taken;
}

void measure_bluetooth(const settings *options) {
    (void)options;
    static const uint32_t mtus[] = {23, 185, 517};
    static const struct {
        const char *name;
        uint32_t queue, flags;
    } others[] = {{"a queue of 4", 4, 0},
                  {"no ready signal, notifying all", 4096, ARNET_SIM_RADIO_NOTIFIES_ALL}};
    report_heading("Goodput as a share of the values' capacity: the least of %d runs each way",
                   SEEDS);
    for (size_t i = 0; i < LENGTH(mtus); i++) {
        char label[64];
        arnet_sim_radio radio = radio_of(mtus[i]);
        snprintf(label, sizeof label, "MTU %u", mtus[i]);
        report_at_least(label, least_goodput(&radio), "%", mtus[i] == 23 ? 88 : 92);
        for (size_t other = 0; other < LENGTH(others); other++) {
            radio.queue = others[other].queue;
            radio.flags = others[other].flags;
            snprintf(label, sizeof label, "  %s", others[other].name);
            report(label, least_goodput(&radio), "%");
        }
    }
    series joins = {0};
    for (uint64_t seed = 1; seed <= JOINS; seed++)
        series_add(&joins, join_ms(seed));
    report_heading("From subscribing to JOINED, at MTU 23: %d seeds", JOINS);
    report("median", series_quantile(&joins, 0.5), "ms");
    report_at_most("longest", series_quantile(&joins, 1), "ms", 1000);
    series_clear(&joins);
}
