/* A guest has UDP and Bluetooth. At a random moment UDP dies, in one direction or both, and later
 * it returns. Each end sends numbered reliable messages all the while, at a rate of its own. */
#include "../results.h"
#include "report.h"
#include "rows.h"
#include "stage.h"

#include <string.h>

enum { TRIALS = 1000, PATIENCE = 20 * SECOND, LARGEST_MESSAGE = 200 };

typedef struct trial {
    double chances[2]; /* of a message, in each frame of each end */
    uint32_t sent[2], received[2];
    uint32_t faults; /* messages out of turn */
    bool dead[2];    /* UDP from that end */
    uint64_t first_unanswered, on_bluetooth[2], back_on_udp[2];
    uint32_t moves;
} trial;

static int32_t drop_if_dead(void *user, int32_t from, int32_t to, const uint8_t *data,
                            uint32_t size) {
    (void)to, (void)data, (void)size;
    stage *on = user;
    trial *self = on->user;
    bool dead = self->dead[from != on->actors[HOST].station];
    if ((self->dead[0] || self->dead[1]) && dead && !self->first_unanswered)
        self->first_unanswered = stage_now(on);
    return !dead;
}

static void take_event(stage *on, actor *who, const arnet_event *event) {
    trial *self = on->user;
    if (event->kind == ARNET_EVENT_MESSAGE)
        self->faults += event->type != self->received[who->index]++;
    if (event->kind == ARNET_EVENT_TRANSPORT) {
        bool on_bluetooth = strcmp(event->data, "ble") == 0;
        (on_bluetooth ? self->on_bluetooth : self->back_on_udp)[who->index] = stage_now(on);
        self->moves++;
    }
}

static void send_some(stage *on, actor *who) {
    static const uint8_t content[LARGEST_MESSAGE] = {0};
    trial *self = on->user;
    if (on->actors[1].id && uniform(&on->luck, 0, 1) < self->chances[who->index]) {
        arnet_message message = {.size = sizeof message,
                                 .to = ARNET_TO_OTHERS,
                                 .type = self->sent[who->index]++,
                                 .data = content,
                                 .data_size = (uint32_t)uniform(&on->luck, 0, LARGEST_MESSAGE)};
        CHECK(arnet_send_message(who->node, &message, NULL));
    }
}

/* Returns when the later end did it, or NAN. */
static double await_both(stage *on, const uint64_t times[2]) {
    for (uint64_t start = stage_now(on); !times[0] || !times[1];) {
        if (stage_now(on) - start > PATIENCE)
            return NAN;
        stage_run_frame(on, stage_next(on));
    }
    return fmax((double)times[0], (double)times[1]);
}

typedef struct outcome {
    series away_ms, back_ms;
    uint32_t wrong_messages, wrong_moves;
} outcome;

static void run_trial(uint64_t seed, outcome *all) {
    static const uint32_t mtus[] = {23, 185, 517};
    trial self = {0};
    arnet_sim_radio radio = {.size = sizeof radio, .mtu = mtus[seed % 3]};
    stage on = {.seed = seed,
                .radio = &radio,
                .user = &self,
                .on_event = take_event,
                .on_frame = send_some};
    stage_open(&on);
    arnet_sim_set_tap(on.sim, drop_if_dead, &on);
    for (int end = 0; end < 2; end++) /* a third of the ends are silent */
        self.chances[end] = fmax(0, uniform(&on.luck, -0.5, 1)) * (radio.mtu == 23 ? 0.2 : 1);
    stage_gather(&on, 1, link_of((uint64_t)uniform(&on.luck, 1, 30) * MS, 10 * MS, 0.02F));
    stage_run(&on, (uint64_t)(uniform(&on.luck, 3, 8) * SECOND));

    int directions = (int)uniform(&on.luck, 0, 4);
    self.dead[0] = directions != 0;
    self.dead[1] = directions != 1;
    double moved = await_both(&on, self.on_bluetooth);
    series_add(&all->away_ms,
               isnan(moved) ? INFINITY : (moved - (double)self.first_unanswered) / MS);
    stage_run(&on, (uint64_t)(uniform(&on.luck, 0, 3) * SECOND));

    self.dead[0] = self.dead[1] = false;
    double returned = (double)stage_now(&on);
    moved = await_both(&on, self.back_on_udp);
    series_add(&all->back_ms, isnan(moved) ? INFINITY : (moved - returned) / MS);
    self.chances[0] = self.chances[1] = 0;
    stage_run(&on, (uint64_t)2 * SECOND);
    all->wrong_messages +=
        self.faults + (self.sent[0] != self.received[1]) + (self.sent[1] != self.received[0]);
    all->wrong_moves += self.moves != 4;
    arnet_sim_set_tap(on.sim, NULL, NULL);
    stage_close(&on);
}

void measure_failover(const settings *options) {
    (void)options;
    outcome all = {0};
    for (uint64_t seed = 1; seed <= TRIALS; seed++)
        run_trial(seed, &all);
    report_heading("From the first packet that UDP lost until both ends have moved: %d trials",
                   TRIALS);
    report("median", series_quantile(&all.away_ms, 0.5), "ms");
    report_at_most("longest", series_quantile(&all.away_ms, 1), "ms", 1000);
    report_heading("From its return until both are back");
    report("median", series_quantile(&all.back_ms, 0.5), "ms");
    report_at_most("longest", series_quantile(&all.back_ms, 1), "ms", (double)PATIENCE / MS);
    report_heading("Faults");
    report_at_most("messages lost, repeated or out of turn", all.wrong_messages, "", 0);
    report("trials with more moves than those", all.wrong_moves, "");
    series_clear(&all.away_ms);
    series_clear(&all.back_ms);
}
