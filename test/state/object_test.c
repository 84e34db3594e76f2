/* Objects: spawning, keys, despawning, late joiners, and their order with messages. */
#include "state/values.h"
#include "support/inventory.h"

static void everyone_gets_an_object_as_it_was_spawned(void **state) {
    trio t = world_trio(*state, NULL);
    const arnet_pose pose = place_turned(1, -2, 3.5F, 70);
    uint64_t table = SET_ANCHOR(t.alice, .name = "table");
    uint64_t ball = SPAWN(t.alice, .flags = ARNET_OBJECT_LOCKED, .prefab = UINT32_MAX,
                          .smoothing = ARNET_SMOOTHING_LERP, .anchor = table, .scale = {2, 0.5F, 3},
                          .pose = &pose, .payload = "r\0d", .payload_size = 3);
    assert_true(has_object(t.alice, ball));
    assert_in_range(ball, 1, (UINT64_C(1) << 53) - 1);
    settle(t.host);
    for (uint32_t i = 0; i < 3; i++) {
        const player *p = t.world->players[i];
        assert_int_equal(seen(p, ARNET_EVENT_SPAWNED), 1);
        const logged_event *event = last_event(p, ARNET_EVENT_SPAWNED);
        assert_true(event->id == ball && event->type == UINT32_MAX && event->peer == t.alice->id);
        assert_int_equal(event->data_size, 3);
        assert_memory_equal(event->data, "r\0d", 3);

        arnet_object_info info = object_at(p, ball);
        assert_int_equal(info.flags, ARNET_OBJECT_LOCKED);
        assert_int_equal(info.smoothing, ARNET_SMOOTHING_LERP);
        assert_int_equal(info.anchor, table);
        assert_true(info.scale[0] == 2 && info.scale[1] == 0.5F && info.scale[2] == 3);
        assert_int_equal(info.payload_size, 3);
        assert_memory_equal(info.payload, "r\0d", 3);
        assert_string_equal(info.key, "");
        assert_place(info.pose, &pose);
    }
}

static void an_object_needs_no_options(void **state) {
    trio t = world_trio(*state, NULL);
    assert_ok(arnet_spawn(t.host->node, NULL, NULL));
    arnet_object_info info = object_at(t.bob, await_event(t.bob, ARNET_EVENT_SPAWNED)->id);
    assert_true(info.flags == 0 && info.prefab == 0 && info.anchor == 0 && info.payload_size == 0);
    assert_int_equal(info.owner, t.host->id);
    assert_int_equal(info.smoothing, ARNET_SMOOTHING_INTERPOLATE);
    assert_true(info.scale[0] == 1 && info.scale[1] == 1 && info.scale[2] == 1);
    assert_place(info.pose, AT(0, 0, 0));
}

static void a_guest_spawns_for_the_host(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t crate = SPAWN(t.alice, .flags = ARNET_OBJECT_FOR_HOST, .pose = AT(1, 2, 3));
    assert_int_equal(object_at(t.alice, crate).owner, t.host->id);
    assert_result(arnet_object_move(t.alice->node, crate, AT(0, 0, 0)), ARNET_ERROR_NOT_AUTHORITY);
    assert_ok(arnet_leave(t.alice->node, 0));
    settle(t.host);
    assert_int_equal(last_event(t.bob, ARNET_EVENT_SPAWNED)->peer, t.host->id);
    assert_place(object_at(t.bob, crate).pose, AT(1, 2, 3));
}

static void bad_options_spawn_nothing(void **state) {
    static const char payload[ARNET_MAX_PAYLOAD + 1];
    player *host = world_add(*state, NULL);
    assert_result(arnet_spawn(host->node, NULL, NULL), ARNET_ERROR_NOT_IN_SESSION);
    assert_ok(player_host(host, NULL));
    const struct {
        const arnet_spawn_options *options;
        int32_t error;
    } cases[] = {
        {OPTIONS(spawn, .flags = 1U << 20), ARNET_ERROR_INVALID_ARGUMENT},
        {OPTIONS(spawn, .smoothing = 3), ARNET_ERROR_INVALID_ARGUMENT},
        {OPTIONS(spawn, .smoothing = -1), ARNET_ERROR_INVALID_ARGUMENT},
        {OPTIONS(spawn, .scale = {1, NAN, 1}), ARNET_ERROR_INVALID_ARGUMENT},
        {OPTIONS(spawn, .scale = {1, 1, INFINITY}), ARNET_ERROR_INVALID_ARGUMENT},
        {OPTIONS(spawn, .pose = AT(0, ARNET_MAX_DISTANCE + 1, 0)), ARNET_ERROR_INVALID_ARGUMENT},
        {OPTIONS(spawn, .payload_size = 1), ARNET_ERROR_INVALID_ARGUMENT},
        {OPTIONS(spawn, .key = "\xff"), ARNET_ERROR_INVALID_ARGUMENT},
        {OPTIONS(spawn, .anchor = arnet_anchor_id("nowhere")), ARNET_ERROR_NOT_FOUND},
        {OPTIONS(spawn, .payload = payload, .payload_size = sizeof payload), ARNET_ERROR_TOO_LARGE},
        {OPTIONS(spawn, .key = name_of_length(ARNET_MAX_NAME + 1)), ARNET_ERROR_TOO_LARGE},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_result(arnet_spawn(host->node, cases[i].options, NULL), cases[i].error);
    for (size_t i = 0; i < BAD_PLACES; i++)
        assert_result(arnet_spawn(host->node, OPTIONS(spawn, .pose = &bad_places[i]), NULL),
                      ARNET_ERROR_INVALID_ARGUMENT);
    world_step(*state);
    assert_int_equal(seen(host, ANY_EVENT), 0);

    uint64_t largest = SPAWN(host, .payload = payload, .payload_size = ARNET_MAX_PAYLOAD,
                             .key = name_of_length(ARNET_MAX_NAME));
    assert_string_equal(object_at(world_add_guest(host, NULL), largest).key,
                        name_of_length(ARNET_MAX_NAME));
}

static void each_way_to_spawn_needs_its_right(void **state) {
    trio t = world_trio(*state, NULL);
    withhold(t.host, t.alice, ARNET_RIGHT_SPAWN);
    withhold(t.host, t.bob, ARNET_RIGHT_SPAWN_FOR_HOST);
    settle(t.host);
    assert_result(arnet_spawn(t.alice->node, NULL, NULL), ARNET_ERROR_NOT_PERMITTED);
    assert_result(arnet_spawn(t.bob->node, OPTIONS(spawn, .flags = ARNET_OBJECT_FOR_HOST), NULL),
                  ARNET_ERROR_NOT_PERMITTED);
    assert_result(arnet_spawn(t.bob->node, OPTIONS(spawn, .key = "door"), NULL),
                  ARNET_ERROR_NOT_PERMITTED);
    SPAWN(t.bob, .prefab = 1);
    settle(t.host);
    assert_int_equal(arnet_get_objects(t.alice->node, NULL, 0), 1);
}

static void a_spawn_that_the_host_refuses_is_taken_back(void **state) {
    trio t = world_trio(*state, NULL);
    withhold(t.host, t.alice, ARNET_RIGHT_SPAWN);
    uint64_t ball = SPAWN(t.alice, .flags = ARNET_OBJECT_OWNER_WRITES);
    assert_ok(arnet_object_move(t.alice->node, ball, AT(1, 0, 0)));
    assert_ok(write_object_int(t.alice, ball, "spin", 1));
    assert_denied(t.alice, ball, ARNET_ERROR_NOT_PERMITTED);
    settle(t.host);
    assert_true(last_event(t.alice, ARNET_EVENT_DESPAWNED)->position >
                nth_event(t.alice, ARNET_EVENT_DENIED, 0)->position);
    assert_false(has_object(t.alice, ball));
    assert_int_equal(seen(t.host, ARNET_EVENT_SPAWNED) + seen(t.bob, ARNET_EVENT_SPAWNED), 0);
}

static void a_full_session_takes_no_more_objects(void **state) {
    player *host = world_add_host(*state, NULL);
    player *guest = world_add_guest(host, NULL);
    host->keeps_no_log = true;
    uint64_t last = 0;
    for (int i = 0; i < ARNET_MAX_OBJECTS; i++)
        last = must_spawn(host, NULL);
    assert_result(arnet_spawn(host->node, NULL, NULL), ARNET_ERROR_LIMIT);
    uint64_t one_too_many = must_spawn(guest, NULL);
    assert_denied(guest, one_too_many, ARNET_ERROR_LIMIT);
    assert_ok(arnet_despawn(host->node, last));
    must_spawn(host, NULL);
    settle(host);
    assert_int_equal(arnet_get_objects(guest->node, NULL, 0), ARNET_MAX_OBJECTS);
}

static void an_object_with_a_key_is_made_once_for_the_host(void **state) {
    trio t = world_trio(*state, NULL);
    const uint64_t door = arnet_object_id("door");
    assert_true(door != 0 && door != arnet_object_id("Door"));
    assert_true(arnet_object_id(NULL) == 0 && arnet_object_id("") == 0);
    assert_int_equal(SPAWN(t.alice, .key = "door", .prefab = 1), door);
    assert_int_equal(SPAWN(t.bob, .key = "door", .prefab = 2), door);
    settle(t.host);
    assert_int_equal(SPAWN(t.host, .key = "door", .prefab = 3), door);
    assert_int_equal(SPAWN(t.bob, .key = "door", .prefab = 4), door);
    settle(t.host);
    for (uint32_t i = 0; i < 3; i++) {
        const player *p = t.world->players[i];
        assert_int_equal(seen(p, ANY_EVENT), 1);
        assert_int_equal(object_at(p, door).prefab, 1);
        assert_int_equal(object_at(p, door).owner, t.host->id);
        assert_string_equal(object_at(p, door).key, "door");
    }
}

static void an_object_with_a_key_outlives_its_owners(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t door = SPAWN(t.alice, .key = "door");
    settle(t.host);
    assert_ok(arnet_claim(t.alice->node, door));
    await_event(t.alice, ARNET_EVENT_OWNER);
    assert_ok(arnet_leave(t.alice->node, 0));
    settle(t.host);
    assert_int_equal(object_at(t.bob, door).owner, t.host->id);
}

static void a_despawned_key_stays_despawned(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t coin = SPAWN(t.host, .key = "coin");
    assert_ok(arnet_despawn(t.host->node, coin));
    player *late = world_add_guest(t.host, NULL);
    for (uint32_t i = 0; i < 4; i++)
        assert_int_equal(SPAWN(t.world->players[i], .key = "coin"), coin);
    settle(t.host);
    assert_false(has_object(t.host, coin));
    assert_int_equal(seen(late, ARNET_EVENT_SPAWNED), 0);
}

static void only_the_owner_or_the_host_despawns(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t first = SPAWN(t.alice, .prefab = 1);
    uint64_t second = SPAWN(t.alice, .prefab = 2);
    settle(t.host);
    assert_result(arnet_despawn(t.bob->node, first), ARNET_ERROR_NOT_AUTHORITY);
    assert_ok(arnet_despawn(t.alice->node, first));
    assert_true(has_object(t.alice, first));
    assert_ok(arnet_despawn(t.host->node, second));
    assert_false(has_object(t.host, second));
    settle(t.host);
    assert_int_equal(seen(t.bob, ARNET_EVENT_DESPAWNED), 2);

    arnet_node *node = t.alice->node;
    assert_result(arnet_despawn(node, first), ARNET_ERROR_NOT_FOUND);
    assert_result(arnet_claim(node, first), ARNET_ERROR_NOT_FOUND);
    assert_result(arnet_give(node, first, ARNET_TO_HOST), ARNET_ERROR_NOT_FOUND);
    assert_result(arnet_object_move(node, first, AT(0, 0, 0)), ARNET_ERROR_NOT_FOUND);
    assert_result(arnet_object_field(node, first, "spin"), ARNET_ERROR_NOT_FOUND);
    assert_false(is_shown(t.alice, first));
    uint64_t third = SPAWN(t.alice, .prefab = 1);
    assert_true(third != first && third != second);
}

static void a_list_fills_no_more_than_its_capacity(void **state) {
    player *host = world_add_host(*state, NULL);
    int32_t (*const lists[])(const arnet_node *, uint64_t *, uint32_t) = {
        arnet_get_objects, arnet_get_strokes, arnet_get_anchors, arnet_get_blobs};
    for (size_t length = 1; length <= 3; length++) {
        SPAWN(host, .prefab = 1);
        draw(host, 1);
        SET_ANCHOR(host, .name = name_of_length(length));
        put_noise(host, name_of_length(length), 1);
    }
    for (size_t i = 0; i < LENGTH(lists); i++) {
        uint64_t ids[3] = {0};
        assert_int_equal(lists[i](host->node, ids, 2), 3);
        assert_true(ids[0] != 0 && ids[1] != 0 && ids[0] != ids[1] && ids[2] == 0);
    }
}

static void a_late_joiner_has_everything_before_it_is_told_that_it_joined(void **state) {
    trio t = world_trio(*state, NULL);
    SPAWN(t.host, .key = "door");
    uint64_t ball = SPAWN(t.alice, .flags = ARNET_OBJECT_OWNER_WRITES);
    uint64_t gift = SPAWN(t.bob, .prefab = 3);
    assert_ok(arnet_despawn(t.bob->node, SPAWN(t.bob, .prefab = 4)));
    assert_ok(arnet_give(t.bob->node, gift, t.alice->id));
    assert_ok(arnet_object_move(t.alice->node, ball, AT(4, 5, 6)));
    assert_ok(write_object_int(t.alice, ball, "spin", 2));
    draw(t.bob, 30);
    SET_ANCHOR(t.alice, .name = "table");
    put_noise(t.bob, "map", 100);
    settle(t.host);

    player *late = world_add_guest(t.host, NULL);
    assert_int_equal(last_event(late, ANY_EVENT)->kind, ARNET_EVENT_JOINED);
    assert_int_equal(seen(late, ARNET_EVENT_SPAWNED), 3);
    assert_no_difference(worlds_difference(t.host, late, COMPARE_ALL));
    assert_events_replay(late);
    assert_place(shown(late, ball).local, AT(4, 5, 6));
}

static void churn(player *host) {
    uint64_t *ring = host->user;
    uint64_t *slot = &ring[dice_below(&host->world->dice, 20)];
    if (*slot)
        assert_ok(arnet_despawn(host->node, *slot));
    *slot = SPAWN(host, .prefab = 1);
    assert_ok(write_object_int(host, *slot, "born", (int64_t)world_now(host->world)));
    set_int(host, "tick", (int64_t)world_now(host->world));
}

static void a_guest_that_joins_amid_changes_gets_each_once(void **state) {
    for (uint64_t seed = 1; seed <= 10; seed++) {
        world *w = world_renew(state, seed);
        uint64_t ring[20] = {0};
        player *host = world_add_host(w, NULL);
        host->user = ring;
        host->on_frame = churn;
        player *guest = world_add(w, NULL);
        SET_LINK(guest, ARNET_SIM_BOTH, .delay = 30 * MS, .jitter = 20 * MS, .loss = 0.2F);
        assert_ok(player_join(guest, host, WORLD_CODE));
        assert_int_equal(await_verdict(guest), ARNET_REASON_NONE);
        world_run(w, 200 * MS);
        host->on_frame = NULL;
        settle(host);
        assert_int_equal(seen(guest, ARNET_EVENT_SPAWNED) - seen(guest, ARNET_EVENT_DESPAWNED),
                         arnet_get_objects(host->node, NULL, 0));
    }
}

/* A message's type is the number of changes that its sender asked for before it. */
static void check_that_nothing_was_overtaken(player *p, const arnet_event *event) {
    size_t changes =
        seen(p, ARNET_EVENT_SPAWNED) + seen(p, ARNET_EVENT_OWNER) + seen(p, ARNET_EVENT_DESPAWNED);
    if (event->kind == ARNET_EVENT_MESSAGE)
        assert_in_range(event->type, 0, changes);
}

static void a_message_never_overtakes_its_senders_changes(void **state) {
    enum { ROUNDS = 12 };
    for (uint32_t sender = 0; sender < 2; sender++) {
        trio t = world_trio(world_renew(state, 1), NULL);
        player *p = t.world->players[sender];
        t.bob->on_event = check_that_nothing_was_overtaken;
        SET_LINK(t.host, ARNET_SIM_BOTH, .delay = 10 * MS, .jitter = 30 * MS, .loss = 0.1F);
        for (uint32_t round = 0; round < ROUNDS; round++) {
            const uint32_t size =
                round % 3 < 2 ? 10 : 20 * KIB; /* a transfer travels another way */
            uint64_t spark = SPAWN(p, .prefab = round);
            assert_ok(SEND(p, .to = ARNET_TO_OTHERS, .type = 4 * round + 1, .data_size = size));
            assert_ok(arnet_give(p->node, SPAWN(p, .prefab = round), t.bob->id));
            assert_ok(SEND(p, .to = ARNET_TO_OTHERS, .type = 4 * round + 3, .data_size = size));
            assert_ok(arnet_despawn(p->node, spark));
            assert_ok(SEND(p, .to = ARNET_TO_OTHERS, .type = 4 * round + 4, .data_size = size));
            world_step(t.world);
        }
        RUN_UNTIL(t.world, seen(t.bob, ARNET_EVENT_MESSAGE) == 3 * ROUNDS);
    }
}

static void a_spawn_finds_the_hosts_fields_as_new_as_when_it_was_made(void **state) {
    trio t = world_trio(*state, NULL);
    assert_ok(arnet_field_set_interval(t.host->node, field_of(t.host, "level"), 10 * SECONDS));
    for (uint32_t level = 1; level <= 3; level++) {
        set_int(t.host, "level", level);
        SPAWN(t.host, .prefab = level);
        await_event(t.bob, ARNET_EVENT_SPAWNED);
        assert_int_equal(value_of(t.bob, "level").integer, level);
    }
}

typedef struct hostage {
    const player *from, *to;
    uint8_t bytes[ARNET_MAX_DATAGRAM];
    uint32_t size;
} hostage;

static int32_t seize(void *user, int32_t from, int32_t to, const uint8_t *data, uint32_t size) {
    hostage *h = user;
    if (from != h->from->station || to != h->to->station)
        return 1;
    assert_int_equal(h->size, 0);
    memcpy(h->bytes, data, size);
    h->size = size;
    return 0;
}

/* Flushes, and keeps the one datagram that this sends from reaching its recipient. */
static void hold_back(hostage *h) {
    world *w = h->from->world;
    h->size = 0;
    w->tap = seize;
    w->tap_user = h;
    assert_ok(arnet_flush(h->from->node));
    w->tap = NULL;
    assert_true(h->size > 0);
}

static void hand_over(const hostage *h) {
    const arnet_address from = player_address(h->from);
    const uint64_t before = peer_info(h->to, h->from).packets_received;
    assert_ok(arnet_sim_inject(h->to->world->sim, &from, h->to->station, h->bytes, h->size));
    assert_ok(arnet_receive(h->to->node));
    assert_true(peer_info(h->to, h->from).packets_received > before);
    world_run(h->to->world, 500 * MS);
}

static void a_pose_before_its_spawn_or_after_its_despawn_is_harmless(void **state) {
    for (int from_guest = 0; from_guest < 2; from_guest++) {
        trio t = world_trio(world_renew(state, 1), NULL);
        player *owner = from_guest ? t.alice : t.host, *watcher = from_guest ? t.host : t.alice;
        hostage held = {.from = owner, .to = watcher};
        uint64_t spark = SPAWN(owner, .prefab = 1);
        hold_back(&held);
        assert_ok(arnet_object_move(owner->node, spark, AT(1, 0, 0)));
        assert_ok(arnet_flush(owner->node));
        assert_int_equal(peer_info(owner, watcher).poses_sent, 1);
        world_step(t.world);
        assert_int_equal(seen(watcher, ANY_EVENT), 0);
        assert_false(has_object(watcher, spark) || is_shown(watcher, spark));
        hand_over(&held);
        assert_place(object_at(watcher, spark).pose, AT(1, 0, 0));

        const uint64_t sent = peer_info(owner, watcher).poses_sent;
        assert_ok(arnet_object_move(owner->node, spark, AT(2, 0, 0)));
        hold_back(&held);
        assert_int_equal(peer_info(owner, watcher).poses_sent, sent + 1);
        assert_ok(arnet_despawn(owner->node, spark));
        uint64_t next = SPAWN(owner, .prefab = 2, .pose = AT(3, 0, 0));
        RUN_UNTIL(t.world, has_object(watcher, next));
        hand_over(&held);
        for (uint32_t i = 0; i < 3; i++) {
            const player *p = t.world->players[i];
            assert_int_equal(seen(p, ANY_EVENT), 3); /* two spawns and the despawn */
            assert_false(has_object(p, spark) || is_shown(p, spark));
            assert_place(shown(p, next).local, AT(3, 0, 0));
        }
    }
}

/* Each object stays in the plane x = its prefab, so a pose that strays to another shows. */
static void check_planes(player *p) {
    arnet_pose_sample samples[100];
    int32_t count = arnet_sample_poses(p->node, samples, LENGTH(samples), sizeof *samples);
    assert_int_equal(count, p->audit.things.existing[AUDITED_OBJECT]);
    for (int32_t i = 0; i < count; i++) {
        uint32_t prefab = object_at(p, samples[i].id).prefab;
        assert_between(samples[i].local.position[0], prefab - 0.001, prefab + 0.001);
    }
}

static void updates_that_cross_a_spawn_or_a_despawn_touch_nothing(void **state) {
    trio t = world_trio(*state, NULL);
    for (uint32_t i = 1; i < 3; i++)
        SET_LINK(t.world->players[i], ARNET_SIM_BOTH, .jitter = 150 * MS, .loss = 0.15F,
                 .duplicate = 0.2F);
    t.host->on_frame = t.bob->on_frame = check_planes;
    for (uint32_t prefab = 1; prefab <= 60; prefab++) {
        const float x = (float)prefab;
        uint64_t spark = SPAWN(t.alice, .flags = ARNET_OBJECT_OWNER_WRITES, .prefab = prefab,
                               .pose = AT(x, 0, 0));
        for (int frame = 1; frame <= 15 && has_object(t.alice, spark); frame++) {
            assert_ok(arnet_object_move(t.alice->node, spark, AT(x, (float)frame / 10, 0)));
            assert_ok(write_object_int(t.alice, spark, "age", frame));
            world_step(t.world);
        }
        player *ender = prefab % 2 && has_object(t.host, spark) ? t.host : t.alice;
        assert_ok(arnet_despawn(ender->node, spark));
    }
    RUN_UNTIL(t.world, seen(t.bob, ARNET_EVENT_DESPAWNED) == 60);
    settle(t.host);
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(arnet_get_objects(t.world->players[i]->node, NULL, 0), 0);
        assert_int_equal(seen(t.world->players[i], ARNET_EVENT_ERROR), 0);
        assert_int_equal(peer_count(t.world->players[i]), 3);
    }
}

static void the_world_stays_readable_until_the_next_session(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t ball = SPAWN(t.bob, .prefab = 1);
    uint64_t line = draw(t.host, 5);
    assert_ok(arnet_stroke_end(t.host->node, line));
    uint64_t table = SET_ANCHOR(t.host, .name = "table");
    uint64_t map = put_noise(t.host, "map", 10);
    settle(t.host);
    assert_ok(arnet_leave(t.alice->node, 0));
    arnet_node *node = t.alice->node;
    await_event(t.alice, ARNET_EVENT_LEFT);
    assert_no_difference(worlds_difference(t.host, t.alice, COMPARE_ALL));

    const int32_t results[] = {
        arnet_despawn(node, ball),
        arnet_claim(node, ball),
        arnet_give(node, ball, ARNET_TO_HOST),
        arnet_object_move(node, ball, AT(0, 0, 0)),
        arnet_camera_move(node, AT(0, 0, 0), 0),
        arnet_stroke_begin(node, NULL, &line),
        scribble(t.alice, line, 1),
        arnet_stroke_end(node, line),
        arnet_stroke_erase(node, line),
        arnet_anchor_set(node, OPTIONS(anchor, .name = "wall"), NULL),
        arnet_anchor_seen(node, table, AT(0, 0, 0)),
        arnet_anchor_remove(node, table),
        arnet_set_localization(node, ARNET_LOCALIZATION_STABLE),
        arnet_blob_put(node, "other", "x", 1, NULL),
        arnet_blob_fetch(node, map),
        arnet_blob_remove(node, map),
    };
    for (size_t i = 0; i < LENGTH(results); i++)
        assert_result(results[i], ARNET_ERROR_NOT_IN_SESSION);

    assert_ok(player_host(t.alice, NULL));
    assert_no_difference(worlds_difference(t.alice, world_add(t.world, NULL), COMPARE_ALL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(everyone_gets_an_object_as_it_was_spawned),
        WORLD_TEST(an_object_needs_no_options),
        WORLD_TEST(a_guest_spawns_for_the_host),
        WORLD_TEST(bad_options_spawn_nothing),
        WORLD_TEST(each_way_to_spawn_needs_its_right),
        WORLD_TEST(a_spawn_that_the_host_refuses_is_taken_back),
        WORLD_TEST(a_full_session_takes_no_more_objects),
        WORLD_TEST(an_object_with_a_key_is_made_once_for_the_host),
        WORLD_TEST(an_object_with_a_key_outlives_its_owners),
        WORLD_TEST(a_despawned_key_stays_despawned),
        WORLD_TEST(only_the_owner_or_the_host_despawns),
        WORLD_TEST(a_list_fills_no_more_than_its_capacity),
        WORLD_TEST(a_late_joiner_has_everything_before_it_is_told_that_it_joined),
        WORLD_TEST(a_guest_that_joins_amid_changes_gets_each_once),
        WORLD_TEST(a_message_never_overtakes_its_senders_changes),
        WORLD_TEST(a_spawn_finds_the_hosts_fields_as_new_as_when_it_was_made),
        WORLD_TEST(a_pose_before_its_spawn_or_after_its_despawn_is_harmless),
        WORLD_TEST(updates_that_cross_a_spawn_or_a_despawn_touch_nothing),
        WORLD_TEST(the_world_stays_readable_until_the_next_session),
    };
    return RUN_TESTS(tests);
}
