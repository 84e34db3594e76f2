#include "trial.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HOST, GUEST, RIVAL, ENDS };
enum { BULK = 1, TICK = 2, TICK_SIZE = 32, MOST_TICKS = 8192, LARGEST_BULK = 1 << 20 };
enum { FRAME = 16667, SHORTEST_STEP = 50, SECOND = 1000000 };

typedef struct tally {
    uint64_t bulk_bytes[2]; /* the guest's and its rival's */
    uint32_t ticks_sent, ticks_arrived;
    double waits[MOST_TICKS];
} tally;

typedef struct run {
    const trial *plan;
    arnet_sim *sim;
    arnet_node *nodes[ENDS];
    int32_t station;
    arnet_address address;
    uint64_t began, next_tick, next_frame[ENDS];
    tally start, steady, afterwards;
} run;

static int32_t check(int32_t result) {
    if (result < 0)
        errx(1, "%s", arnet_error_name(result));
    return result;
}

static tally *tally_at(run *self, uint64_t time) {
    if (time < self->began + self->plan->warm_up)
        return &self->start;
    return time < self->began + self->plan->duration ? &self->steady : &self->afterwards;
}

static void take_event(run *self, const arnet_event *event) {
    uint64_t now = arnet_sim_now(self->sim);
    if (event->kind == ARNET_EVENT_LEFT || event->kind == ARNET_EVENT_REFUSED)
        errx(1, "the session ended: %s", arnet_reason_name(event->code));
    if (event->kind == ARNET_EVENT_JOINED && !self->began)
        self->began = self->next_tick = now;
    if (event->kind == ARNET_EVENT_MESSAGE && event->type == BULK)
        tally_at(self, now)->bulk_bytes[event->peer != arnet_self_id(self->nodes[GUEST])] +=
            event->data_size;
    if (event->kind == ARNET_EVENT_MESSAGE && event->type == TICK) {
        uint64_t sent_at = 0;
        memcpy(&sent_at, event->data, sizeof sent_at);
        tally *count = tally_at(self, sent_at);
        const arnet_sim_link *link = &self->plan->link;
        count->waits[count->ticks_arrived++] =
            fmax(0, (double)(now - sent_at) - (double)(link->delay + link->jitter)) / 1000;
    }
}

static arnet_peer_info link_to_host(const arnet_node *guest) {
    arnet_peer_info info = {.size = sizeof info};
    check(arnet_get_peer(guest, arnet_host_id(guest), &info));
    return info;
}

static void keep_link_full(arnet_node *guest, uint64_t rate) {
    static const uint8_t zeroes[LARGEST_BULK];
    arnet_peer_info info = link_to_host(guest);
    /* Messages of about 20 ms, so that counting whole ones blurs little. */
    arnet_message bulk = {.size = sizeof bulk,
                          .to = ARNET_TO_HOST,
                          .type = BULK,
                          .channel = ARNET_CHANNEL_BULK,
                          .flags = ARNET_SEND_UNCOMPRESSED,
                          .data = zeroes,
                          .data_size =
                              (uint32_t)fmin(fmax((double)rate / 400, 4000), LARGEST_BULK)};
    uint64_t wanted = 4 * info.window + 16 * (uint64_t)bulk.data_size;
    for (uint64_t queued = info.queued_bytes; queued < wanted; queued += bulk.data_size) {
        int32_t result = arnet_send_message(guest, &bulk, NULL);
        if (result == ARNET_ERROR_QUEUE_FULL)
            return;
        check(result);
    }
}

static void send_tick(run *self) {
    uint64_t tick[TICK_SIZE / 8] = {arnet_sim_now(self->sim)};
    tally *count = tally_at(self, tick[0]);
    if (tick[0] < self->next_tick || count->ticks_sent == MOST_TICKS)
        return;
    self->next_tick += FRAME;
    count->ticks_sent++;
    check(arnet_send(self->nodes[GUEST], ARNET_TO_HOST, TICK, ARNET_UNRELIABLE_UNORDERED, tick,
                     sizeof tick));
}

static void run_frame(run *self, int end) {
    arnet_node *node = self->nodes[end];
    check(arnet_receive(node));
    for (arnet_event event; check(arnet_poll(node, &event, 1, sizeof event));)
        take_event(self, &event);
    if (end != HOST && arnet_state(node) == ARNET_STATE_IN_SESSION)
        keep_link_full(node, self->plan->link.rate);
    if (end == GUEST && self->began)
        send_tick(self);
    check(arnet_flush(node));
}

static uint64_t lesser(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static bool is_framed(const trial *plan, int end) {
    return end == HOST ? plan->framed_receiver : plan->framed_sender;
}

static void step(run *self) {
    /* Devices' frames drift apart, so every phase between them comes round. */
    static const uint64_t frames[ENDS] = {FRAME + 50, FRAME, FRAME + 80};
    const trial *plan = self->plan;
    uint64_t now = arnet_sim_now(self->sim);
    uint64_t next = ARNET_NEVER;
    for (int end = HOST; end < ENDS && self->nodes[end]; end++) {
        if (!is_framed(plan, end) || now >= self->next_frame[end]) {
            self->next_frame[end] = now + frames[end];
            run_frame(self, end);
        }
        next = lesser(next, self->next_frame[end]);
    }
    if (!plan->framed_sender || !plan->framed_receiver)
        next = lesser(next, arnet_sim_deadline(self->sim));
    if (!plan->framed_sender && self->began)
        next = lesser(next, self->next_tick);
    arnet_sim_advance(self->sim, next > now + SHORTEST_STEP ? next - now : SHORTEST_STEP);
}

static void run_until(run *self, uint64_t elapsed) {
    while (!self->began || arnet_sim_now(self->sim) < self->began + elapsed)
        step(self);
}

/* The link is the host's, so that all its guests share it. */
static void set_link(run *self, uint64_t delay) {
    arnet_sim_link link = self->plan->link;
    link.delay = delay;
    check(arnet_sim_set_link(self->sim, self->station, ARNET_SIM_BOTH, &link));
}

static void start_host(run *self) {
    const trial *plan = self->plan;
    arnet_sim_options options = {.size = sizeof options, .seed = plan->seed};
    check(arnet_sim_create(&options, &self->sim));
    self->station = check(arnet_sim_create_node(self->sim, NULL, &self->nodes[HOST]));
    set_link(self, plan->first_delay ? plan->first_delay : plan->link.delay);
    check(arnet_sim_get_address(self->sim, self->station, &self->address));
    check(arnet_host(self->nodes[HOST], NULL));
}

static void start_guest(run *self, int end) {
    arnet_join_options options = {.size = sizeof options,
                                  .addresses = &self->address,
                                  .address_count = 1,
                                  .code = arnet_code(self->nodes[HOST])};
    check(arnet_sim_create_node(self->sim, NULL, &self->nodes[end]));
    check(arnet_join(self->nodes[end], &options));
}

static int compare_waits(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static phase summarize(tally *count, uint64_t rate, uint64_t duration) {
    qsort(count->waits, count->ticks_arrived, sizeof *count->waits, compare_waits);
    double bytes = (double)(count->bulk_bytes[0] + count->bulk_bytes[1]);
    return (phase){.use = bytes * 8 * SECOND / (double)duration / (double)rate,
                   .share = (double)lesser(count->bulk_bytes[0], count->bulk_bytes[1]) / bytes,
                   .wait_p99 = count->waits[count->ticks_arrived * 99 / 100]};
}

outcome trial_run(const trial *plan) {
    run *self = calloc(1, sizeof *self);
    if (!self)
        err(1, "calloc");
    self->plan = plan;
    start_host(self);
    start_guest(self, GUEST);
    if (plan->rival_after) {
        run_until(self, plan->rival_after);
        start_guest(self, RIVAL);
    }
    if (plan->first_delay) {
        run_until(self, plan->warm_up - SECOND);
        set_link(self, plan->link.delay);
    }
    /* The last small messages need time to arrive. */
    run_until(self, plan->duration + plan->link.delay + plan->link.jitter + plan->link.queue);
    arnet_peer_info info = link_to_host(self->nodes[GUEST]);
    outcome result = {summarize(&self->start, plan->link.rate, plan->warm_up),
                      summarize(&self->steady, plan->link.rate, plan->duration - plan->warm_up),
                      (double)info.packets_lost / (double)info.packets_sent};
    arnet_sim_destroy(self->sim);
    free(self);
    return result;
}
