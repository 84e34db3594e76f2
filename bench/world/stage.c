#include "stage.h"

#include <err.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* No two displays run at quite the same rate, so every phase between them comes round. */
enum { PERIOD = 16667, PERIOD_SPREAD = 20 };
enum { EVENT_BATCH = 64, JOIN_PATIENCE = 60 * SECOND };

int32_t check_result(int32_t result, const char *call) {
    if (result < 0)
        errx(1, "%s: %s", call, arnet_error_name(result));
    return result;
}

arnet_sim_link link_of(uint64_t delay, uint64_t jitter, float loss) {
    return (arnet_sim_link){
        .size = sizeof(arnet_sim_link), .delay = delay, .jitter = jitter, .loss = loss};
}

uint64_t stage_now(const stage *self) {
    return arnet_now(self->actors[HOST].node);
}

/* On UDP, `station` is the port. */
static actor *add_actor(stage *self) {
    if (self->count == MAX_ACTORS)
        errx(1, "too many peers");
    actor *who = &self->actors[self->count];
    *who = (actor){.index = self->count++};
    if (self->on_udp) {
        arnet_udp_options options = {.size = sizeof options, .bind = "127.0.0.1"};
        CHECK(arnet_create(NULL, &who->node));
        who->station = CHECK(arnet_udp_open(who->node, &options));
    } else {
        who->station =
            CHECK(TIMED(self->calls, arnet_sim_create_node, self->sim, NULL, &who->node));
    }
    if (self->radio)
        CHECK(arnet_sim_set_radio(self->sim, who->station, self->radio));
    if (self->outdoors)
        CHECK(arnet_sim_set_side(self->sim, who->station, (uint32_t)who->station));
    who->period = (uint64_t)uniform(&self->luck, PERIOD - PERIOD_SPREAD, PERIOD + PERIOD_SPREAD);
    who->next_frame = stage_now(self) + (uint64_t)uniform(&self->luck, 0, PERIOD);
    return who;
}

static arnet_address bluetooth_address(const arnet_node *host) {
    uint8_t bytes[ARNET_MAX_CARD];
    arnet_card card = {.size = sizeof card};
    CHECK(arnet_read_card(bytes, (uint32_t)CHECK(arnet_write_card(host, bytes)), &card));
    arnet_address address = {.kind = ARNET_ADDRESS_BLE, .size = sizeof card.session};
    memcpy(address.bytes, card.session, sizeof card.session);
    return address;
}

void stage_open(stage *self) {
    arnet_sim_options options = {.size = sizeof options, .seed = self->seed};
    self->luck = chance_from(self->seed);
    if (!self->on_udp)
        CHECK(arnet_sim_create(&options, &self->sim));
    actor *host = add_actor(self);
    if (self->on_udp) {
        char text[ARNET_UDP_ADDRESS_TEXT];
        snprintf(text, sizeof text, "127.0.0.1:%d", host->station);
        CHECK(arnet_udp_resolve(text, &self->address, 1, sizeof self->address));
    } else {
        CHECK(arnet_sim_get_address(self->sim, host->station, &self->address));
    }
    CHECK(TIMED(self->calls, arnet_host, host->node, NULL));
    if (self->outdoors)
        self->address = bluetooth_address(host->node);
    host->id = arnet_self_id(host->node);
    host->joined_at = stage_now(self);
    self->epoch = host->joined_at - arnet_session_time(host->node);
}

void stage_remove_last(stage *self) {
    call_start(self->calls);
    arnet_destroy(self->actors[--self->count].node);
    call_end(self->calls, "arnet_destroy", ARNET_OK);
}

void stage_close(stage *self) {
    while (self->count)
        stage_remove_last(self);
    arnet_sim_destroy(self->sim);
}

actor *stage_add_guest(stage *self, arnet_sim_link link) {
    actor *guest = add_actor(self);
    arnet_join_options options = {.size = sizeof options,
                                  .addresses = &self->address,
                                  .address_count = 1,
                                  .code = arnet_code(self->actors[HOST].node)};
    if (!self->on_udp)
        CHECK(arnet_sim_set_link(self->sim, guest->station, ARNET_SIM_BOTH, &link));
    CHECK(TIMED(self->calls, arnet_join, guest->node, &options));
    return guest;
}

void stage_gather(stage *self, int guests, arnet_sim_link link) {
    uint64_t deadline = stage_now(self) + JOIN_PATIENCE;
    for (int i = 0; i < guests; i++)
        stage_add_guest(self, link);
    for (const actor *who = self->actors; who < self->actors + self->count; who++)
        while (!who->id) {
            if (stage_now(self) > deadline)
                errx(1, "a join did not finish");
            stage_run_frame(self, stage_next(self));
        }
}

static void advance_to(stage *self, uint64_t time) {
    uint64_t present = stage_now(self);
    if (time > present && self->on_udp)
        usleep((useconds_t)(time - present));
    else if (time > present)
        arnet_sim_advance(self->sim, time - present);
}

static actor *soonest(stage *self) {
    actor *first = self->actors;
    for (actor *who = first; who < self->actors + self->count; who++)
        if (who->next_frame < first->next_frame)
            first = who;
    return first;
}

actor *stage_next(stage *self) {
    actor *who = soonest(self);
    advance_to(self, who->next_frame);
    for (uint64_t present = stage_now(self); who->next_frame <= present;)
        who->next_frame += who->period; /* in real time, a frame that was missed is dropped */
    return who;
}

static void take_event(stage *self, actor *who, const arnet_event *event) {
    if (event->kind == ARNET_EVENT_LEFT || event->kind == ARNET_EVENT_REFUSED)
        errx(1, "a peer is out of the session: %s", arnet_reason_name(event->code));
    if (event->kind == ARNET_EVENT_ERROR)
        errx(1, "%s", (const char *)event->data);
    if (event->kind == ARNET_EVENT_JOINED) {
        who->id = event->peer;
        who->joined_at = stage_now(self);
    }
    if (self->on_event)
        self->on_event(self, who, event);
}

void stage_run_frame(stage *self, actor *who) {
    arnet_event events[EVENT_BATCH];
    CHECK(TIMED(self->calls, arnet_receive, who->node));
    for (int32_t count; (count = CHECK(TIMED(self->calls, arnet_poll, who->node, events,
                                             EVENT_BATCH, sizeof *events)));)
        for (int32_t i = 0; i < count; i++)
            take_event(self, who, &events[i]);
    if (who->id && self->on_frame)
        self->on_frame(self, who);
    CHECK(TIMED(self->calls, arnet_end_frame, who->node));
}

void stage_run(stage *self, uint64_t duration) {
    uint64_t end = stage_now(self) + duration;
    while (soonest(self)->next_frame <= end)
        stage_run_frame(self, stage_next(self));
    advance_to(self, end);
}

arnet_peer_info stage_link_to(const stage *self, const actor *guest) {
    arnet_peer_info info = {.size = sizeof info};
    CHECK(arnet_get_peer(self->actors[HOST].node, guest->id, &info));
    return info;
}
