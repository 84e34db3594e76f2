/* Poses on their way: their precision, when they are sent, and that the last one arrives. */
#include "state/journey.h"
#include "support/inventory.h"

static uint64_t poses_sent(const player *from, const player *to) {
    return peer_info(from, to).poses_sent;
}

static bool has_arrived(const player *p, uint64_t object, const arnet_pose *pose) {
    const arnet_pose newest = object_at(p, object).pose;
    return is_same_place(&newest, pose);
}

static arnet_pose with_rotation_times(arnet_pose pose, float factor) {
    for (int i = 0; i < 4; i++)
        pose.rotation[i] *= factor;
    return pose;
}

static void random_poses_of_either_sign_arrive_true_out_to_ten_kilometres(void **state) {
    enum { OBJECTS = 1000, ROUNDS = 200 };
    static uint64_t ids[OBJECTS];
    static arnet_pose poses[OBJECTS];
    world *w = *state;
    player *host = world_add_host(w, NULL);
    player *guest = world_add_guest(host, NULL);
    for (int i = 0; i < OBJECTS; i++)
        ids[i] = must_spawn(host, NULL);
    settle(host);
    for (int round = 0; round < ROUNDS; round++) {
        const float reach = (float)(ARNET_MAX_DISTANCE >> round % 14);
        for (int i = 0; i < OBJECTS; i++) {
            poses[i] = i % 2 ? with_rotation_times(poses[i - 1], -1) : roll_place(&w->dice, reach);
            assert_ok(arnet_object_move(host->node, ids[i], &poses[i]));
        }
        for (int i = 0; i < OBJECTS; i++)
            RUN_UNTIL_WITHIN(w, has_arrived(guest, ids[i], &poses[i]), SECONDS);
    }
}

static void axis_turns_and_the_farthest_corners_reach_another_guest(void **state) {
    const float far = ARNET_MAX_DISTANCE;
    trio t = world_trio(*state, NULL);
    uint64_t ball = SPAWN(t.alice, .prefab = 1);
    for (int i = 0; i < 3 * 8; i++) {
        arnet_pose pose = *AT(i & 1 ? far : -far, i & 2 ? far : -far, i & 4 ? far : -far);
        pose.rotation[i / 8] = (float)sin(i * M_PI / 4);
        pose.rotation[3] = (float)cos(i * M_PI / 4);
        assert_ok(arnet_object_move(t.alice->node, ball, &pose));
        assert_ok(arnet_camera_move(t.alice->node, &pose, 0));
        world_run(t.world, SECONDS);
        assert_place(shown(t.bob, ball).local, &pose);
        assert_place(shown(t.bob, t.alice->id).local, &pose);
    }
}

static void a_quaternion_of_any_length_is_taken_for_its_rotation(void **state) {
    const float lengths[] = {2, 0.5F, 1e-5F, -1e30F};
    trio t = world_trio(*state, NULL);
    uint64_t ball = SPAWN(t.alice, .prefab = 1);
    for (size_t i = 0; i < LENGTH(lengths); i++) {
        const arnet_pose unit = roll_place(&t.world->dice, 1);
        const arnet_pose scaled = with_rotation_times(unit, lengths[i]);
        assert_ok(arnet_object_move(t.alice->node, ball, &scaled));
        world_run(t.world, SECONDS);
        assert_place(shown(t.alice, ball).pose, &unit);
        assert_place(shown(t.bob, ball).pose, &unit);
    }
}

static void a_quaternion_that_keeps_changing_sign_does_not_turn(void **state) {
    for (int32_t i = 0; i < 2 * (ARNET_SMOOTHING_HISTORICAL_LERP + 1); i++) {
        const bool wobbles = i % 2;
        trio t = world_trio(world_renew(state, (uint64_t)i), NULL);
        assert_ok(arnet_set_pose_options(t.alice->node, 0, OPTIONS(pose, .interval = WORLD_FRAME)));
        arnet_pose pose = wobbles ? place_turned(0, 0, 0, 180) : roll_place(&t.world->dice, 0);
        uint64_t ball = SPAWN(t.alice, .smoothing = i / 2, .pose = &pose);
        await_event(t.bob, ARNET_EVENT_SPAWNED);
        for (int frame = 0; frame < 200; frame++) {
            if (wobbles) /* half a turn is where w changes sign by itself */
                pose = place_turned(0, 0, 0, frame % 16 < 8 ? 179.9 : 180.1);
            pose.position[0] = (float)frame / 100;
            const arnet_pose given = with_rotation_times(pose, frame % 2 ? 1 : -1);
            assert_ok(arnet_object_move(t.alice->node, ball, &given));
            world_step(t.world);
            const arnet_pose drawn = shown(t.bob, ball).local;
            assert_between(degrees_apart(&drawn, &pose), 0, wobbles ? 1 : 0.15);
        }
        assert_true(poses_sent(t.alice, t.host) >= 190);
    }
}

static void a_bad_pose_is_refused_and_everyone_keeps_the_last_good_one(void **state) {
    trio t = world_trio(*state, NULL);
    arnet_node *node = t.alice->node;
    uint64_t ball = SPAWN(t.alice, .prefab = 1);
    assert_ok(arnet_object_move(node, ball, AT(1, 2, 3)));
    assert_ok(arnet_camera_move(node, AT(1, 2, 3), 0));
    const arnet_pose *bad[BAD_PLACES + 2] = {NULL, AT(0, 0, -ARNET_MAX_DISTANCE - 0.01F)};
    for (size_t i = 0; i < BAD_PLACES; i++)
        bad[2 + i] = &bad_places[i];
    for (size_t i = 0; i < LENGTH(bad); i++) {
        assert_result(arnet_object_move(node, ball, bad[i]), ARNET_ERROR_INVALID_ARGUMENT);
        assert_result(arnet_object_teleport(node, ball, 0, bad[i]), ARNET_ERROR_INVALID_ARGUMENT);
        assert_result(arnet_camera_move(node, bad[i], 0), ARNET_ERROR_INVALID_ARGUMENT);
        assert_result(arnet_camera_teleport(node, bad[i]), ARNET_ERROR_INVALID_ARGUMENT);
    }
    settle(t.host);
    player *late = world_add_guest(t.host, NULL);
    settle(t.host);
    for (uint32_t i = 0; i < 4; i++) {
        assert_place(shown(t.world->players[i], ball).local, AT(1, 2, 3));
        assert_place(shown(t.world->players[i], t.alice->id).local, AT(1, 2, 3));
    }
    assert_ok(arnet_object_move(node, ball, AT(4, 5, 6)));
    settle(t.host);
    assert_place(shown(late, ball).local, AT(4, 5, 6));
}

static arnet_pose between_two_steps(uint64_t time) {
    (void)time;
    return place_turned(0.0125F, 1.0005F, -0.0005F, 33.333);
}

static void nothing_is_sent_or_changes_at_rest(void **state) {
    trio t = world_trio(*state, NULL);
    world_run(t.world, 10 * SECONDS);
    t.host->bytes_sent = t.alice->bytes_sent = 0;
    world_run(t.world, 60 * SECONDS);
    const uint64_t idle = t.host->bytes_sent + t.alice->bytes_sent;

    journey ball = {SPAWN(t.alice, .prefab = 1), waving};
    set_off(t.alice, &ball);
    world_run(t.world, SECONDS);
    ball.way = between_two_steps;
    world_run(t.world, SECONDS);
    const uint64_t sent = poses_sent(t.alice, t.host) + poses_sent(t.host, t.bob);
    const arnet_pose rest = shown(t.bob, ball.id).local;
    t.host->bytes_sent = t.alice->bytes_sent = 0;
    for (int frame = 0; frame < 6000; frame++) {
        world_step(t.world);
        const arnet_pose_sample sample = shown(t.bob, ball.id);
        assert_int_equal(sample.flags, ARNET_SAMPLE_RESTING);
        assert_memory_equal(&sample.local, &rest, sizeof rest);
    }
    assert_int_equal(poses_sent(t.alice, t.host) + poses_sent(t.host, t.bob), sent);
    assert_in_range(t.host->bytes_sent + t.alice->bytes_sent, 0, idle + idle / 10);

    t.alice->on_frame = NULL;
    assert_ok(arnet_object_move(t.alice->node, ball.id, AT(0.1F, 1, 0)));
    world_run(t.world, 300 * MS);
    assert_place(shown(t.bob, ball.id).local, AT(0.1F, 1, 0));
}

static void the_resting_pose_arrives_through_loss_and_an_outage(void **state) {
    for (uint64_t seed = 1; seed <= 16; seed++) {
        trio t = world_trio(world_renew(state, seed), NULL);
        journey thing = {seed % 2 ? t.alice->id : SPAWN(t.alice, .prefab = 1), waving};
        for (uint32_t i = 1; i < 3; i++)
            SET_LINK(t.world->players[i], ARNET_SIM_BOTH, .delay = 20 * MS, .jitter = 60 * MS,
                     .loss = 0.3F, .burst = 3);
        set_off(t.alice, &thing);
        world_run(t.world, SECONDS);
        player *absent = seed & 2 ? t.alice : t.bob;
        player_cut_off(absent);
        world_run(t.world, dice_below(&t.world->dice, 300 * MS));
        t.alice->on_frame = NULL;
        const arnet_pose rest = shown(t.alice, thing.id).local;
        world_run(t.world, seed & 4 ? SECONDS : 0);
        player_reconnect(absent);
        world_run(t.world, 6 * SECONDS);
        assert_place(shown(t.bob, thing.id).local, &rest);
        assert_true(shown(t.bob, thing.id).flags & ARNET_SAMPLE_RESTING);
    }
}

static void a_server_that_sleeps_until_its_deadline_sends_the_resting_pose(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t ball = SPAWN(t.host, .prefab = 1);
    world_run(t.world, 10 * SECONDS);
    t.host->frozen = true;
    assert_ok(arnet_object_move(t.host->node, ball, AT(1, 0, 0)));
    for (int frame = 0; frame < 20; frame++) {
        if (frame == 1) /* too soon after the first to be sent at once */
            assert_ok(arnet_object_move(t.host->node, ball, AT(2, 0, 0)));
        if (arnet_deadline(t.host->node) <= world_now(t.world))
            player_frame(t.host);
        world_step(t.world);
    }
    assert_place(object_at(t.bob, ball).pose, AT(2, 0, 0));
}

static void leaving_delivers_the_last_pose_first(void **state) {
    for (uint32_t leaver = 0; leaver < 2; leaver++) {
        trio t = world_trio(world_renew(state, 1), NULL);
        player *owner = t.world->players[leaver];
        journey tower = {SPAWN(owner, .flags = ARNET_OBJECT_OUTLIVES_OWNER), straight_ahead};
        SET_LINK(owner, ARNET_SIM_BOTH, .delay = 20 * MS, .loss = 0.2F);
        set_off(owner, &tower);
        world_run(t.world, SECONDS);
        owner->on_frame = NULL;
        assert_ok(arnet_object_move(owner->node, tower.id, AT(7, 0, 0)));
        assert_ok(arnet_leave(owner->node, 0));
        await_event(owner, ARNET_EVENT_LEFT);
        world_run(t.world, SECONDS);
        assert_place(object_at(t.bob, tower.id).pose, AT(7, 0, 0));
    }
}

/* Of Alice's poses that reach Bob's link, in the three seconds after the first. */
static uint64_t count_poses(trio t, journey *j) {
    set_off(t.alice, j);
    world_run(t.world, SECONDS);
    const uint64_t before = poses_sent(t.host, t.bob);
    world_run(t.world, 3 * SECONDS);
    const uint64_t count = poses_sent(t.host, t.bob) - before;
    t.alice->on_frame = NULL;
    world_run(t.world, SECONDS);
    return count;
}

static void each_thing_is_sent_at_its_own_interval_or_else_the_nodes(void **state) {
    trio t = world_trio(*state, NULL);
    t.alice->frame_interval = t.host->frame_interval = SECONDS / 60;
    arnet_node *node = t.alice->node;
    journey camera = {t.alice->id, straight_ahead};
    journey plain = {SPAWN(t.alice, .prefab = 1), straight_ahead};
    journey slow = {SPAWN(t.alice, .prefab = 2), straight_ahead};
    assert_ok(arnet_set_pose_options(node, slow.id, OPTIONS(pose, .interval = 200 * MS)));
    assert_in_range(count_poses(t, &camera), 88, 92);
    assert_in_range(count_poses(t, &plain), 88, 92);
    assert_in_range(count_poses(t, &slow), 14, 16);

    assert_ok(arnet_set_pose_options(node, 0, OPTIONS(pose, .interval = 100 * MS)));
    assert_in_range(count_poses(t, &plain), 29, 31);
    assert_in_range(count_poses(t, &slow), 14, 16);
    assert_ok(arnet_set_pose_options(node, camera.id, OPTIONS(pose, .interval = MS)));
    assert_in_range(count_poses(t, &camera), 178, 182);
}

static void the_nodes_options_are_set_before_a_session_and_last(void **state) {
    trio t = {*state, world_add_host(*state, NULL), world_add(*state, NULL), NULL};
    assert_ok(arnet_set_pose_options(t.alice->node, 0, OPTIONS(pose, .interval = 100 * MS)));
    t.bob = world_add_guest(t.host, NULL);
    for (int session = 0; session < 2; session++) {
        assert_ok(player_join(t.alice, t.host, WORLD_CODE));
        assert_int_equal(await_verdict(t.alice), ARNET_REASON_NONE);
        assert_in_range(count_poses(t, &(journey){t.alice->id, straight_ahead}), 29, 31);
        assert_ok(arnet_leave(t.alice->node, 0));
        await_event(t.alice, ARNET_EVENT_LEFT);
    }
}

static void bad_options_are_refused(void **state) {
    trio t = world_trio(*state, NULL);
    const arnet_pose_options *bad[] = {
        OPTIONS(pose, .flags = 1),        OPTIONS(pose, .interval = MS - 1),
        OPTIONS(pose, .distance = -1),    OPTIONS(pose, .interval = 10 * SECONDS + 1),
        OPTIONS(pose, .distance = NAN),   OPTIONS(pose, .angle = -1),
        OPTIONS(pose, .angle = INFINITY),
    };
    arnet_node *node = t.alice->node;
    for (size_t i = 0; i < LENGTH(bad); i++)
        assert_result(arnet_set_pose_options(node, 0, bad[i]), ARNET_ERROR_INVALID_ARGUMENT);
    assert_result(arnet_set_pose_options(node, arnet_object_id("door"), NULL),
                  ARNET_ERROR_NOT_FOUND);
    assert_ok(arnet_set_pose_options(node, 0, OPTIONS(pose, .interval = 10 * SECONDS)));
}

static void a_change_below_the_thresholds_waits_until_the_thing_has_stopped(void **state) {
    const struct {
        arnet_pose small, large;
    } cases[] = {{*AT(0.4F, 0, 0), *AT(0.6F, 0, 0)},
                 {place_turned(0, 0, 0, 18), place_turned(0, 0, 0, 22)}};
    trio t = world_trio(*state, NULL);
    assert_ok(
        arnet_set_pose_options(t.host->node, 0, OPTIONS(pose, .distance = 0.5F, .angle = 20)));
    for (size_t i = 0; i < 2 * LENGTH(cases); i++) {
        const bool is_large = i % 2;
        arnet_pose pose = is_large ? cases[i / 2].large : cases[i / 2].small;
        uint64_t ball = SPAWN(t.host, .prefab = 1);
        world_run(t.world, 50 * MS);
        for (int frame = 0; frame < 15; frame++) {
            pose.position[1] += 0.002F;
            assert_ok(arnet_object_move(t.host->node, ball, &pose));
            world_step(t.world);
        }
        assert_int_equal(has_arrived(t.bob, ball, AT(0, 0, 0)), !is_large);
        world_run(t.world, 200 * MS);
        assert_place(object_at(t.bob, ball).pose, &pose);
    }
}

static arnet_pose trembling(uint64_t time) {
    dice d = {time};
    return place_turned(1.0003F + dice_share(&d, 0.0004F), 0, 0, dice_share(&d, 0.05F));
}

static void the_noise_of_a_phone_on_a_table_is_not_sent(void **state) {
    trio t = world_trio(*state, NULL);
    assert_int_equal(count_poses(t, &(journey){t.alice->id, trembling}), 0);
    assert_place(shown(t.bob, t.alice->id).local, AT(1.0005F, 0, 0));
}

static void a_camera_is_stamped_with_the_moment_of_its_capture(void **state) {
    trio t = world_trio(*state, NULL);
    for (int frame = 0; frame < 200; frame++) {
        const arnet_pose pose = straight_ahead(arnet_session_time(t.alice->node) - 40 * MS);
        assert_ok(arnet_camera_move(t.alice->node, &pose, arnet_now(t.alice->node) - 40 * MS));
        world_step(t.world);
    }
    const arnet_pose_sample sample = shown(t.bob, t.alice->id);
    assert_between(sample.local.position[0] - straight_ahead(sample.at).position[0], -0.002, 0.002);
}

static void a_wild_moment_of_capture_does_not_hold_up_later_poses(void **state) {
    trio t = world_trio(*state, NULL);
    const uint64_t moments[] = {1, world_now(t.world) + 3600 * SECONDS, UINT64_MAX};
    for (size_t i = 0; i < LENGTH(moments); i++) {
        arnet_camera_move(t.alice->node, AT(9, 9, 9), moments[i]); /* it may be refused */
        world_run(t.world, 100 * MS);
        assert_ok(arnet_camera_move(t.alice->node, AT((float)i, 0, 0), 0));
        world_run(t.world, 500 * MS);
        assert_place(shown(t.bob, t.alice->id).local, AT((float)i, 0, 0));
    }
}

enum { CROWD = 400 };

/* Each object's x tells the time, and the rest of its pose is noise that no coding shrinks. */
static void move_crowd(player *p) {
    const uint64_t *ids = p->user;
    const arnet_pose now = straight_ahead(arnet_session_time(p->node));
    assert_ok(arnet_camera_move(p->node, &now, 0));
    for (int i = 0; i < CROWD; i++) {
        arnet_pose pose = roll_place(&p->world->dice, 5);
        pose.position[0] = now.position[0];
        assert_ok(arnet_object_move(p->node, ids[i], &pose));
    }
}

/* The crowd would take seven times this link. */
static void check_turns(trio t, player *mover, player *thin) {
    uint64_t ids[CROWD];
    for (int i = 0; i < CROWD; i++)
        ids[i] = must_spawn(mover, NULL);
    settle(t.host);
    SET_LINK(thin, ARNET_SIM_BOTH, .delay = 10 * MS, .rate = 200000);
    mover->user = ids;
    mover->on_frame = move_crowd;
    mover->frame_interval = SECONDS / 30;
    world_run(t.world, 2 * SECONDS);
    for (uint32_t round = 0; round < 10; round++) {
        const uint64_t sent = world_now(t.world);
        assert_ok(SEND(mover, .to = t.bob->id, .type = round, .data_size = 20));
        assert_in_range(await_event(t.bob, ARNET_EVENT_MESSAGE)->time - sent, 0, 300 * MS);
        const float now = straight_ahead(arnet_session_time(t.host->node)).position[0];
        for (int i = 0; i < CROWD; i++)
            assert_between(now - object_at(t.bob, ids[i]).pose.position[0], 0, 1);
        assert_between(now - shown(t.bob, mover->id).local.position[0], 0, 0.3);
    }
    mover->on_frame = NULL;
    settle(t.host);
}

static void on_a_thin_link_down_objects_take_turns_behind_cameras_and_messages(void **state) {
    trio t = world_trio(*state, NULL);
    check_turns(t, t.host, t.bob);
}

static void on_a_thin_link_up_objects_take_turns_behind_cameras_and_messages(void **state) {
    trio t = world_trio(*state, NULL);
    check_turns(t, t.alice, t.alice);
}

static void poses_pass_a_transfer_that_fills_the_link(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.bob, ARNET_SIM_BOTH, .delay = 10 * MS, .rate = MBIT);
    journey ball = {SPAWN(t.host, .prefab = 1), straight_ahead};
    set_off(t.host, &ball);
    await_event(t.bob, ARNET_EVENT_SPAWNED);
    assert_ok(SEND(t.host, .to = t.bob->id, .data_size = 400 * KIB));
    while (!seen(t.bob, ARNET_EVENT_MESSAGE)) {
        world_step(t.world);
        const float sent = object_at(t.host, ball.id).pose.position[0];
        assert_between(sent - object_at(t.bob, ball.id).pose.position[0], 0, 0.2);
    }
}

static void a_stream_outlasts_its_counters_and_allocates_nothing_per_pose(void **state) {
    world *w = *state;
    player *host = world_add_host(w, NULL);
    player *guest = world_add_guest(host, NULL);
    SET_LINK(guest, ARNET_SIM_BOTH, .delay = 10 * MS, .jitter = 5 * MS, .loss = 0.05F);
    host->frame_interval = MS;
    assert_ok(
        arnet_set_pose_options(host->node, 0, OPTIONS(pose, .interval = MS, .distance = 1e-4F)));
    set_off(host, &(journey){host->id, straight_ahead});
    world_run(w, 5 * SECONDS);
    const uint64_t requests = host->heap.requests + guest->heap.requests;
    while (poses_sent(host, guest) < 70000) {
        world_run(w, 100 * MS);
        const arnet_pose_sample sample = shown(guest, host->id);
        assert_between(lag_of(guest, host->id), 0, 60 * MS);
        assert_between(sample.local.position[0] - straight_ahead(sample.at).position[0], -0.003,
                       0.003);
    }
    assert_in_range(host->heap.requests + guest->heap.requests - requests, 0, 70000 / 1000);
}

static void poses_far_ahead_of_their_spawns_all_arrive(void **state) {
    enum { COUNT = 4000 };
    static uint64_t ids[COUNT];
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_BOTH, .delay = 20 * MS, .rate = 2 * MBIT);
    for (int i = 0; i < COUNT; i++)
        ids[i] = SPAWN(t.alice, .prefab = 1);
    for (int i = 0; i < COUNT; i++)
        assert_ok(arnet_object_teleport(t.alice->node, ids[i], 0, AT((float)i, 1, 0)));
    world_run(t.world, 5 * SECONDS);
    for (int i = 0; i < COUNT; i++)
        assert_place(object_at(t.bob, ids[i]).pose, AT((float)i, 1, 0));
}

/* The share of an object's turns that take nearly twice the mean, or longer. */
static double share_of_long_waits(world *w) {
    enum { COUNT = 600, WARM_UP = 300, FRAMES = 900 };
    uint64_t ids[COUNT];
    float known[COUNT] = {0};
    int changed_in[COUNT] = {0};
    int waits[FRAMES] = {0};
    player *host = world_add_host(w, NULL);
    for (int i = 0; i < COUNT; i++)
        ids[i] = SPAWN(host, .prefab = 1);
    player *guest = world_add_guest(host, NULL);
    SET_LINK(guest, ARNET_SIM_DOWN, .delay = 10 * MS, .rate = 100000, .loss = 0.1F);
    int turns = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < COUNT; i++) {
            assert_ok(arnet_object_move(host->node, ids[i], AT((float)frame / 50, (float)i, 0)));
            float x = object_at(guest, ids[i]).pose.position[0];
            if (x == known[i])
                continue;
            waits[frame - changed_in[i]] += changed_in[i] > WARM_UP;
            turns += frame >= WARM_UP;
            known[i] = x;
            changed_in[i] = frame;
        }
        world_run(w, 33 * MS);
    }
    assert_true(turns > 10 * COUNT);
    int long_waits = 0;
    for (int wait = 7 * (FRAMES - WARM_UP) * COUNT / turns / 4; wait < FRAMES; wait++)
        long_waits += waits[wait];
    return (double)long_waits / turns;
}

/* If an object waited a whole round after each loss, that share would be the loss, 10%. */
static void a_thin_link_makes_up_for_a_lost_turn(void **state) {
    enum { SEEDS = 6 };
    double sum = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        sum += share_of_long_waits(world_renew(state, seed));
    assert_between(sum / SEEDS, 0, 0.07);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(random_poses_of_either_sign_arrive_true_out_to_ten_kilometres),
        WORLD_TEST(axis_turns_and_the_farthest_corners_reach_another_guest),
        WORLD_TEST(a_quaternion_of_any_length_is_taken_for_its_rotation),
        WORLD_TEST(a_quaternion_that_keeps_changing_sign_does_not_turn),
        WORLD_TEST(a_bad_pose_is_refused_and_everyone_keeps_the_last_good_one),
        WORLD_TEST(nothing_is_sent_or_changes_at_rest),
        WORLD_TEST(the_resting_pose_arrives_through_loss_and_an_outage),
        WORLD_TEST(a_server_that_sleeps_until_its_deadline_sends_the_resting_pose),
        WORLD_TEST(leaving_delivers_the_last_pose_first),
        WORLD_TEST(each_thing_is_sent_at_its_own_interval_or_else_the_nodes),
        WORLD_TEST(the_nodes_options_are_set_before_a_session_and_last),
        WORLD_TEST(bad_options_are_refused),
        WORLD_TEST(a_change_below_the_thresholds_waits_until_the_thing_has_stopped),
        WORLD_TEST(the_noise_of_a_phone_on_a_table_is_not_sent),
        WORLD_TEST(a_camera_is_stamped_with_the_moment_of_its_capture),
        WORLD_TEST(a_wild_moment_of_capture_does_not_hold_up_later_poses),
        WORLD_TEST(on_a_thin_link_down_objects_take_turns_behind_cameras_and_messages),
        WORLD_TEST(on_a_thin_link_up_objects_take_turns_behind_cameras_and_messages),
        WORLD_TEST(poses_pass_a_transfer_that_fills_the_link),
        WORLD_TEST(a_stream_outlasts_its_counters_and_allocates_nothing_per_pose),
        WORLD_TEST(poses_far_ahead_of_their_spawns_all_arrive),
        WORLD_TEST(a_thin_link_makes_up_for_a_lost_turn),
    };
    return RUN_TESTS(tests);
}
