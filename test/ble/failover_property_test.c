/* Both ends send numbered reliable messages while their carriers fail at random moments. */
#include "support/property.h"
#include "support/radio.h"

typedef struct speaker {
    float chance; /* of a message in each frame */
    uint32_t sent, heard;
    bool is_muted; /* its UDP datagrams vanish */
} speaker;

typedef struct duet {
    player *host, *guest;
    speaker ends[2];
    uint64_t first_lost;
} duet;

static void speak(player *p) {
    speaker *self = p->user;
    if (dice_share(&p->world->dice, 1) < self->chance)
        assert_ok(SEND(p, .to = ARNET_TO_OTHERS, .type = self->sent++,
                       .data_size = (uint32_t)dice_below(&p->world->dice, 200)));
}

static void listen_to(player *p, const arnet_event *event) {
    if (event->kind == ARNET_EVENT_MESSAGE)
        assert_int_equal(event->type, ((speaker *)p->user)->heard++);
}

static int32_t drop_if_muted(void *user, int32_t from, int32_t to, const uint8_t *data,
                             uint32_t size) {
    (void)to, (void)data, (void)size;
    duet *d = user;
    bool is_muted = d->ends[from != d->host->station].is_muted;
    if (is_muted && !d->first_lost)
        d->first_lost = world_now(d->host->world);
    return !is_muted;
}

static void begin(duet *d, world *w, arnet_sim_radio radio) {
    static const uint32_t mtus[] = {23, 185, 517};
    radio.mtu = mtus[dice_below(&w->dice, LENGTH(mtus))];
    *d = (duet){.host = world_add_host(w, PATIENT_NODE)};
    player_set_radio(d->host, radio);
    d->guest = world_add_guest(d->host, PATIENT_NODE);
    player_set_radio(d->guest, radio);
    SET_LINK(d->guest, ARNET_SIM_BOTH, .delay = dice_between(&w->dice, MS, 100 * MS),
             .jitter = 10 * MS, .loss = 0.02F);
    for (int i = 0; i < 2; i++) {
        player *p = i ? d->guest : d->host;
        d->ends[i].chance = dice_one_in(&w->dice, 3) ? 0 : dice_share(&w->dice, 0.1F);
        p->user = &d->ends[i];
        p->on_frame = speak;
        p->on_event = listen_to;
    }
    w->tap = drop_if_muted;
    w->tap_user = d;
}

static bool is_on(const duet *d, const char *transport) {
    return link_is_on(d->host, d->guest, transport) && link_is_on(d->guest, d->host, transport);
}

static void end(duet *d, world *w) {
    d->ends[0].is_muted = d->ends[1].is_muted = false;
    RUN_UNTIL(w, is_on(d, SIM_UDP));
    d->host->on_frame = d->guest->on_frame = NULL;
    RUN_UNTIL(w, d->ends[0].heard == d->ends[1].sent && d->ends[1].heard == d->ends[0].sent);
    assert_int_equal(seen(d->host, ARNET_EVENT_PEER_JOINED), 1);
    d->host->on_event = d->guest->on_event = NULL;
    w->tap = NULL;
}

static void udp_dies(world *w, void *user) {
    duet *d = user;
    begin(d, w, (arnet_sim_radio){0});
    world_run(w, dice_between(&w->dice, 3 * SECONDS, 6 * SECONDS));
    RUN_UNTIL(w, is_on(d, SIM_UDP));
    uint64_t ways = dice_between(&w->dice, 1, 3);
    d->ends[0].is_muted = ways & 1;
    d->ends[1].is_muted = ways & 2;
    RUN_UNTIL(w, d->first_lost);
    RUN_UNTIL_WITHIN(w, is_on(d, "ble"), d->first_lost + SECONDS - world_now(w));
    world_run(w, dice_below(&w->dice, 2 * SECONDS));
    end(d, w);
}

static void bluetooth_takes_over_within_a_second_and_nothing_is_lost(void **state) {
    static duet d;
    for_each_seed(state, udp_dies, &d);
}

static void both_come_and_go(world *w, void *user) {
    duet *d = user;
    begin(d, w,
          (arnet_sim_radio){.flags = dice_one_in(&w->dice, 2) ? ARNET_SIM_RADIO_NOTIFIES_ALL : 0,
                            .missed_events = dice_share(&w->dice, 0.3F),
                            .loss = dice_share(&w->dice, 0.02F),
                            .reorder = dice_share(&w->dice, 0.3F),
                            .failed_connects = dice_share(&w->dice, 0.5F)});
    for (int i = 0; i < 12; i++) {
        world_run(w, dice_below(&w->dice, 2 * SECONDS));
        uint64_t what = dice_below(&w->dice, 3);
        if (what < 2)
            d->ends[what].is_muted = !d->ends[what].is_muted;
        else
            assert_ok(arnet_sim_disconnect(w->sim, d->guest->station));
    }
    end(d, w);
}

static void nothing_is_lost_when_both_carriers_come_and_go(void **state) {
    static duet d;
    for_each_seed(state, both_come_and_go, &d);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROPERTY_TEST(bluetooth_takes_over_within_a_second_and_nothing_is_lost),
        PROPERTY_TEST(nothing_is_lost_when_both_carriers_come_and_go),
    };
    return RUN_TESTS(tests);
}
