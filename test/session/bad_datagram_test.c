/* Datagrams that no honest peer sent change nothing, cost no memory, and earn no larger reply. */
#include "support/world.h"

enum { MAX_RECORDED = 256, LARGEST_DATAGRAM = 65535 };

typedef struct recorded {
    int32_t from, to;
    uint32_t size;
    uint8_t data[ARNET_MAX_DATAGRAM];
} recorded;

/* A session with a history, and a node in each state to aim at. */
typedef struct scene {
    world *world;
    player *host, *guest, *idle;
    player *unanswered; /* joining a host that never replies */
    player *absent_host;
    player *waiting; /* joining, with its handshake done */
    player *stranger;
    recorded history[MAX_RECORDED];
    uint32_t history_size;
    bool recording;
    uint64_t bytes_to_stranger;
} scene;

static scene the_scene;
static uint8_t datagram[LARGEST_DATAGRAM];

static int32_t watch(void *user, int32_t from, int32_t to, const uint8_t *data, uint32_t size) {
    scene *s = user;
    if (to == s->stranger->station || to == 0)
        s->bytes_to_stranger += size;
    if (s->recording && s->history_size < MAX_RECORDED) {
        recorded *r = &s->history[s->history_size++];
        *r = (recorded){.from = from, .to = to, .size = size};
        memcpy(r->data, data, size);
    }
    return 1;
}

static player *add_joiner(scene *s, const player *host, const char *code) {
    player *p = world_add(s->world, &(arnet_node_options){.timeout = 600 * SECONDS});
    assert_ok(player_join(p, host, code));
    return p;
}

static player *add_admitted(scene *s) {
    player *p = add_joiner(s, s->host, WORLD_CODE);
    uint32_t id = await_event(s->host, ARNET_EVENT_JOIN_REQUEST)->peer;
    assert_ok(arnet_admit(s->host->node, id, ARNET_RIGHTS_ALL));
    assert_int_equal(await_verdict(p), ARNET_REASON_NONE);
    return p;
}

/* Puts every kind of datagram on the wire: joins, refusals, messages, fields and farewells. */
static void make_history(scene *s) {
    s->guest = add_admitted(s);
    s->idle = add_admitted(s);
    assert_int_equal(await_verdict(add_joiner(s, s->host, "WRONG")), ARNET_REASON_WRONG_CODE);
    assert_ok(arnet_set_closed(s->host->node, 1));
    assert_int_equal(await_verdict(add_joiner(s, s->host, WORLD_CODE)), ARNET_REASON_CLOSED);
    assert_ok(arnet_set_closed(s->host->node, 0));
    for (int32_t mode = 0; mode < 4; mode++) {
        assert_ok(SEND(s->guest, .to = ARNET_TO_OTHERS, .mode = mode, .data_size = 1500));
        assert_ok(SEND(s->host, .to = ARNET_TO_OTHERS, .mode = mode, .data_size = 20));
        assert_ok(arnet_field_set_int(s->host->node, arnet_field(s->host->node, NULL, "n"), mode));
        world_run(s->world, 30 * MS);
    }
    assert_ok(arnet_leave(s->idle->node, 0));
    await_event(s->idle, ARNET_EVENT_LEFT);
    s->unanswered = add_joiner(s, s->absent_host, WORLD_CODE);
    s->waiting = add_joiner(s, s->host, WORLD_CODE);
    await_event(s->host, ARNET_EVENT_JOIN_REQUEST);
    world_run(s->world, 200 * MS);
}

static scene *set_scene(world *w) {
    scene *s = memset(&the_scene, 0, sizeof the_scene);
    s->world = w;
    s->stranger = world_add(w, NULL);
    s->absent_host = world_add_host(w, NULL);
    s->stranger->frozen = s->absent_host->frozen = true;
    s->host = world_add(w, &(arnet_node_options){.timeout = 600 * SECONDS});
    assert_ok(player_host(s->host, &(arnet_host_options){.flags = ARNET_HOST_APPROVE_JOINS}));
    w->tap = watch;
    w->tap_user = s;
    s->recording = true;
    make_history(s);
    s->recording = false;
    assert_in_range(s->history_size, 40, MAX_RECORDED - 1);
    world_run(w, 60 * SECONDS); /* so that what the failed joins held has been freed */
    return s;
}

static void inject(const player *from, const player *target, const uint8_t *data, uint32_t size) {
    arnet_address address = player_address(from);
    assert_ok(arnet_sim_inject(target->world->sim, &address, target->station, data, size));
}

/* Delivers `datagram` to a node in each state, from a stranger and from an address it knows. */
static void deliver_everywhere(scene *s, uint32_t size) {
    const struct {
        player *target;
        const player *known;
    } aims[] = {{s->host, s->guest},   {s->host, s->waiting}, {s->guest, s->host},
                {s->waiting, s->host}, {s->idle, s->host},    {s->unanswered, s->absent_host}};
    for (size_t i = 0; i < LENGTH(aims); i++) {
        s->bytes_to_stranger = 0;
        inject(s->stranger, aims[i].target, datagram, size);
        inject(aims[i].known, aims[i].target, datagram, size);
        player_frame(aims[i].target);
        assert_in_range(s->bytes_to_stranger, 0, size);
    }
    if (dice_one_in(&s->world->dice, 20))
        world_step(s->world);
}

typedef struct vital_signs {
    int32_t state, peers, fields;
    uint32_t self, host;
    uint64_t memory;
} vital_signs;

static vital_signs examine(const player *p) {
    return (vital_signs){
        arnet_state(p->node),   peer_count(p),          arnet_get_fields(p->node, NULL, NULL, 0),
        arnet_self_id(p->node), arnet_host_id(p->node), p->heap.bytes};
}

static void assert_still_works(scene *s) {
    assert_ok(SEND(s->guest, .to = ARNET_TO_HOST, .type = 1, .data_size = 3000));
    assert_message(await_event(s->host, ARNET_EVENT_MESSAGE), s->guest, 1, 3000);
    assert_ok(SEND(s->host, .to = s->guest->id, .type = 2, .data_size = 3000));
    assert_message(await_event(s->guest, ARNET_EVENT_MESSAGE), s->host, 2, 3000);
    s->absent_host->frozen = false;
    assert_int_equal(await_verdict(s->unanswered), ARNET_REASON_NONE);
    add_admitted(s);
}

static void expect_no_effect(world *w, void (*barrage)(scene *s)) {
    scene *s = set_scene(w);
    uint32_t waiting_id = last_event(s->host, ARNET_EVENT_JOIN_REQUEST)->peer;
    player *targets[] = {s->host, s->guest, s->idle, s->unanswered, s->waiting};
    vital_signs before[LENGTH(targets)];
    for (size_t i = 0; i < LENGTH(targets); i++) {
        before[i] = examine(targets[i]);
        targets[i]->heap.peak = 0;
    }
    world_forget_events(w);

    barrage(s);
    s->bytes_to_stranger = 0;
    world_run(w, 2 * SECONDS);
    assert_int_equal(s->bytes_to_stranger, 0);
    for (size_t i = 0; i < LENGTH(targets); i++) {
        vital_signs after = examine(targets[i]);
        assert_int_equal(seen(targets[i], ANY_EVENT), 0);
        assert_memory_equal(&after, &before[i], offsetof(vital_signs, host) + sizeof after.host);
        assert_in_range(targets[i]->heap.peak, 0, before[i].memory);
    }
    assert_still_works(s);
    assert_ok(arnet_admit(s->host->node, waiting_id, ARNET_RIGHTS_ALL));
    assert_int_equal(await_verdict(s->waiting), ARNET_REASON_NONE);
}

static uint32_t recall(const scene *s, uint32_t index) {
    memcpy(datagram, s->history[index].data, s->history[index].size);
    return s->history[index].size;
}

static void send_random(scene *s) {
    dice *d = &s->world->dice;
    for (uint32_t i = 0; i < 3000; i++) {
        uint32_t size = i % 2 ? i / 2 : dice_below(d, 200);
        dice_fill(d, datagram, size);
        datagram[0] = (uint8_t)(i / 2);
        if (dice_one_in(d, 3)) /* a true header gets further */
            memcpy(datagram, s->history[dice_below(d, s->history_size)].data, 5);
        deliver_everywhere(s, size);
    }
}

static void send_truncated(scene *s) {
    for (uint32_t i = 0; i < s->history_size; i++)
        for (uint32_t size = recall(s, i); size > 0;) {
            size -= size > 40 && size < s->history[i].size - 2 ? 1 + size / 16 : 1;
            deliver_everywhere(s, size);
        }
}

static void send_replays(scene *s) {
    for (uint32_t i = 0; i < 3 * s->history_size; i++)
        deliver_everywhere(s, recall(s, i % s->history_size));
    for (uint32_t i = 0; i < 3 * s->history_size; i++)
        deliver_everywhere(s, recall(s, dice_below(&s->world->dice, s->history_size)));
}

static void send_flipped(scene *s) {
    dice *d = &s->world->dice;
    for (uint32_t i = 0; i < 40 * s->history_size; i++) {
        uint32_t size = recall(s, i / 40);
        uint32_t place = i % 40 < 12 ? i % 40 % size : dice_below(d, size);
        datagram[place] ^= (uint8_t)(1U << dice_below(d, 8));
        deliver_everywhere(s, size);
    }
}

static void send_oversized(scene *s) {
    dice_fill(&s->world->dice, datagram, sizeof datagram);
    for (uint32_t i = 0; i < s->history_size; i++) {
        const uint32_t sizes[] = {recall(s, i) + 1, ARNET_MAX_DATAGRAM, ARNET_MAX_DATAGRAM + 1,
                                  9000, LARGEST_DATAGRAM};
        for (size_t j = 0; j < LENGTH(sizes); j++)
            deliver_everywhere(s, sizes[j]);
    }
}

static void random_datagrams_have_no_effect(void **state) {
    expect_no_effect(*state, send_random);
}

static void truncated_datagrams_have_no_effect(void **state) {
    expect_no_effect(*state, send_truncated);
}

static void replayed_datagrams_have_no_effect(void **state) {
    expect_no_effect(*state, send_replays);
}

static void datagrams_with_a_flipped_bit_have_no_effect(void **state) {
    expect_no_effect(*state, send_flipped);
}

static void oversized_datagrams_have_no_effect(void **state) {
    expect_no_effect(*state, send_oversized);
}

static scene *record_a_join(world *w) {
    scene *s = memset(&the_scene, 0, sizeof the_scene);
    s->world = w;
    s->stranger = world_add(w, NULL);
    s->stranger->frozen = s->recording = true;
    w->tap = watch;
    w->tap_user = s;
    s->host = world_add_host(w, NULL);
    s->guest = world_add_guest(s->host, NULL);
    assert_ok(SEND(s->guest, .to = ARNET_TO_HOST));
    world_run(w, 100 * MS);
    return s;
}

static void replay_to(const scene *s, const player *from, const player *target) {
    for (uint32_t i = 0; i < s->history_size; i++) {
        if (s->history[i].to == target->station) {
            inject(from, target, s->history[i].data, s->history[i].size);
            world_step(s->world);
        }
    }
}

static void a_fresh_replay_of_a_members_handshake_has_no_effect(void **state) {
    scene *s = record_a_join(*state);
    s->recording = false;
    uint64_t memory = s->host->heap.peak = s->host->heap.bytes;
    world_forget_events(s->world);
    for (int i = 0; i < 50; i++)
        replay_to(s, s->guest, s->host);
    assert_int_equal(s->host->heap.peak, memory);
    assert_int_equal(seen(s->host, ANY_EVENT) + seen(s->guest, ANY_EVENT), 0);
}

/* While its cookie is fresh the host cannot tell this from a retry, so it may hold one handshake.
 */
static void a_fresh_replay_of_a_whole_visit_admits_nobody(void **state) {
    scene *s = record_a_join(*state);
    assert_ok(arnet_leave(s->guest->node, 0));
    world_run(s->world, 1 * SECONDS);
    s->recording = false;
    uint64_t memory = s->host->heap.bytes;
    world_forget_events(s->world);
    for (int i = 0; i < 20; i++)
        replay_to(s, s->guest, s->host);
    world_run(s->world, 30 * SECONDS);
    assert_int_equal(seen(s->host, ANY_EVENT) + seen(s->guest, ANY_EVENT), 0);
    assert_in_range(s->host->heap.bytes, 0, memory);
}

static void a_replay_of_its_last_session_does_not_disturb_a_rejoin(void **state) {
    scene *s = record_a_join(*state);
    assert_ok(arnet_kick(s->host->node, s->guest->id, 0, NULL));
    await_event(s->guest, ARNET_EVENT_LEFT);
    s->recording = false;
    s->host->frozen = true;
    assert_ok(player_join(s->guest, s->host, WORLD_CODE));
    replay_to(s, s->host, s->guest);
    s->host->frozen = false;
    assert_int_equal(await_verdict(s->guest), ARNET_REASON_NONE);
    world_forget_events(s->world);
    replay_to(s, s->host, s->guest);
    replay_to(s, s->guest, s->host);
    assert_int_equal(seen(s->host, ANY_EVENT) + seen(s->guest, ANY_EVENT), 0);
}

static void a_copy_that_arrives_first_from_elsewhere_does_not_steal_the_path(void **state) {
    scene *s = record_a_join(*state);
    SET_LINK(s->guest, ARNET_SIM_BOTH, .delay = 20 * MS);
    world_forget_events(s->world);
    uint64_t copied = 0;
    for (uint32_t frame = 0; frame < 100; frame++) {
        assert_ok(SEND(s->guest, .to = ARNET_TO_HOST));
        assert_ok(SEND(s->host, .to = s->guest->id, .mode = ARNET_UNRELIABLE_UNORDERED,
                       .data_size = 500));
        s->history_size = 0;
        world_step(s->world);
        for (uint32_t i = 0; i < s->history_size; i++) {
            if (s->history[i].from == s->guest->station) {
                inject(s->stranger, s->host, s->history[i].data, s->history[i].size);
                copied += s->history[i].size;
            }
        }
        assert_in_range(s->bytes_to_stranger, 0, copied);
    }
    world_run(s->world, 200 * MS);
    assert_int_equal(seen(s->host, ANY_EVENT), 100);
    assert_int_equal(seen(s->guest, ANY_EVENT), 100);
}

typedef struct damage {
    player *host, *guest;
    uint32_t datagram, seen;
    uint32_t size; /* of the datagram, once it has been seen */
    int32_t to;
} damage;

static int32_t hold_back_one(void *user, int32_t from, int32_t to, const uint8_t *data,
                             uint32_t size) {
    (void)from;
    damage *d = user;
    if (d->seen++ != d->datagram)
        return 1;
    memcpy(datagram, data, size);
    d->size = size;
    d->to = to;
    return 0;
}

/* Line noise must not pass for a wrong code, another app or another version. */
static void a_join_survives_damage_to_any_byte_of_its_handshake(void **state) {
    for (uint32_t index = 0; index < 6; index++) {
        for (uint32_t byte = 0, size = 1; byte < size; byte += byte < 24 ? 1 : 5) {
            world *w = world_renew(state, byte);
            damage d = {world_add_host(w, NULL), world_add(w, NULL), .datagram = index};
            w->tap = hold_back_one;
            w->tap_user = &d;
            assert_ok(player_join(d.guest, d.host, WORLD_CODE));
            RUN_UNTIL(w, d.size > 0);
            size = d.size;
            datagram[byte] ^= (uint8_t)(1U << dice_below(&w->dice, 8));
            bool to_host = d.to == d.host->station;
            inject(to_host ? d.guest : d.host, to_host ? d.host : d.guest, datagram, size);
            int32_t verdict = await_verdict(d.guest);
            if (verdict != ARNET_REASON_NONE)
                FAIL("damage to byte %u of datagram %u gave %s", byte, index,
                     arnet_reason_name(verdict));
        }
    }
}

static void a_cookie_is_good_only_from_its_address_and_for_a_while(void **state) {
    world *w = *state;
    damage d = {world_add_host(w, NULL), world_add(w, NULL), .datagram = 2};
    player *stranger = world_add(w, NULL);
    w->tap = hold_back_one;
    w->tap_user = &d;
    assert_ok(player_join(d.guest, d.host, WORLD_CODE));
    RUN_UNTIL(w, d.size > 0);
    d.guest->frozen = true;
    d.host->datagrams_sent = d.host->heap.requests = 0;

    inject(stranger, d.host, datagram, d.size);
    world_run(w, 60 * SECONDS);
    inject(d.guest, d.host, datagram, d.size);
    world_step(w);
    assert_int_equal(d.host->datagrams_sent, 0);
    assert_int_equal(d.host->heap.requests, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(random_datagrams_have_no_effect),
        WORLD_TEST(truncated_datagrams_have_no_effect),
        WORLD_TEST(replayed_datagrams_have_no_effect),
        WORLD_TEST(datagrams_with_a_flipped_bit_have_no_effect),
        WORLD_TEST(oversized_datagrams_have_no_effect),
        WORLD_TEST(a_fresh_replay_of_a_members_handshake_has_no_effect),
        WORLD_TEST(a_fresh_replay_of_a_whole_visit_admits_nobody),
        WORLD_TEST(a_replay_of_its_last_session_does_not_disturb_a_rejoin),
        WORLD_TEST(a_copy_that_arrives_first_from_elsewhere_does_not_steal_the_path),
        WORLD_TEST(a_join_survives_damage_to_any_byte_of_its_handshake),
        WORLD_TEST(a_cookie_is_good_only_from_its_address_and_for_a_while),
    };
    return RUN_TESTS(tests);
}
