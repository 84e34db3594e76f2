/* Whole sessions over the simulator's Bluetooth. */
#include "support/inventory.h"
#include "support/radio.h"

static const arnet_sim_radio stacks[] = {
    {.mtu = 23},
    {.mtu = 185, .queue = 1},
    {.mtu = 517, .interval = 15 * MS, .values_per_event = 6},
    {.mtu = 185, .shared_queue = 4},
    {.mtu = 23, .flags = ARNET_SIM_RADIO_NOTIFIES_ALL, .queue = 4096, .reorder = 0.3F},
    {.mtu = 517, .flags = ARNET_SIM_RADIO_NOTIFIES_ALL, .loss = 0.03F, .missed_events = 0.2F},
};

static void all_four_modes_and_a_large_message_cross_every_kind_of_stack(void **state) {
    for (size_t i = 0; i < LENGTH(stacks); i++) {
        world *w = world_renew(state, i);
        player *host = world_add_outdoor_host(w, stacks[i]);
        player *alice = world_add_outdoor_guest(host, stacks[i]);
        player *bob = world_add_outdoor_guest(host, stacks[i]);
        assert_true(link_is_on(alice, host, "ble") && link_is_on(host, bob, "ble"));
        world_run(w, 5 * SECONDS);
        for (int32_t mode = ARNET_RELIABLE_ORDERED; mode <= ARNET_UNRELIABLE_UNORDERED; mode++) {
            bool may_be_lost = mode > ARNET_RELIABLE_UNORDERED && stacks[i].loss > 0;
            size_t before = seen(bob, ARNET_EVENT_MESSAGE);
            do {
                assert_ok(SEND(alice, .to = bob->id, .type = 7, .mode = mode, .data_size = 300));
                world_run(w, 3 * SECONDS);
            } while (may_be_lost && seen(bob, ARNET_EVENT_MESSAGE) == before);
            const logged_event *message = await_event(bob, ARNET_EVENT_MESSAGE);
            assert_message(message, alice, 7, 300);
            assert_int_equal(message->code, mode);
        }
        assert_ok(SEND(alice, .to = bob->id, .type = 8, .data_size = 20 * KIB));
        assert_message(await_event(bob, ARNET_EVENT_MESSAGE), alice, 8, 20 * KIB);
    }
}

static void a_wrong_code_is_refused(void **state) {
    player *host = world_add_outdoor_host(*state, stacks[0]);
    player *guest = world_add_outdoors(*state, stacks[0]);
    assert_ok(player_join_at(guest, session_address(host), "WRONG1"));
    assert_int_equal(await_verdict(guest), ARNET_REASON_WRONG_CODE);
    assert_ok(player_join_at(guest, session_address(host), WORLD_CODE));
    assert_int_equal(await_verdict(guest), ARNET_REASON_NONE);
}

static bool shows_at(const player *p, uint64_t id, const arnet_pose *pose) {
    if (!is_shown(p, id))
        return false;
    arnet_pose_sample sample = shown(p, id);
    return is_same_place(&sample.local, pose);
}

static void bluetooth_and_udp_guests_share_one_world(void **state) {
    for (size_t i = 0; i < LENGTH(stacks); i++) {
        world *w = world_renew(state, i);
        player *host = world_add_host(w, NULL), *wired = world_add_guest(host, NULL);
        player_set_radio(host, stacks[i]);
        assert_ok(arnet_field_set_int(host->node, arnet_field(host->node, "game", "score"), 7));
        draw(wired, 100);
        player *alice = world_add_outdoor_guest(host, stacks[i]);
        assert_true(link_is_on(host, alice, "ble") && link_is_on(host, wired, SIM_UDP));
        arnet_value score;
        assert_ok(arnet_field_get(alice->node, arnet_field(alice->node, "game", "score"), &score));
        assert_int_equal(score.integer, 7);

        int32_t queue = arnet_queue_create(alice->node, NULL);
        for (uint32_t type = 0; type < 10; type++)
            assert_ok(arnet_queue_push(alice->node, queue, type, NULL, 0));
        for (uint32_t type = 0; type < 10; type++)
            assert_message(await_event(wired, ARNET_EVENT_MESSAGE), alice, type, 0);

        uint64_t ball = SPAWN(alice, .pose = AT(1, 0, 0)), map = put_noise(wired, "map", 3000);
        draw(alice, 100);
        RUN_UNTIL(w, has_object(wired, ball));
        RUN_UNTIL(w, has_blob(alice, map));
        assert_ok(arnet_blob_fetch(alice->node, map));
        assert_ok(arnet_object_move(alice->node, ball, AT(2, 0, 0)));
        assert_ok(arnet_camera_move(wired->node, AT(0, 3, 0), 0));
        RUN_UNTIL(w, shows_at(wired, ball, AT(2, 0, 0)) && shows_at(alice, wired->id, AT(0, 3, 0)));
        RUN_UNTIL(w,
                  holds_noise(alice, map, 3000) && !worlds_difference(alice, wired, COMPARE_ALL));
    }
}

enum { MOVERS = 30 };

static void move_everything(player *p) {
    const uint64_t *objects = p->user;
    for (int i = 0; i < MOVERS; i++) {
        arnet_pose pose = roll_place(&p->world->dice, 1);
        assert_ok(arnet_object_move(p->node, objects[i], &pose));
    }
}

/* At 20 poses a second they would need several times what MTU 23 carries. */
static void more_poses_than_the_link_carries_come_less_often_and_no_later(void **state) {
    world *w = *state;
    player *host = world_add_outdoor_host(w, stacks[0]);
    player *guest = world_add_outdoor_guest(host, stacks[0]);
    uint64_t objects[MOVERS];
    for (int i = 0; i < MOVERS; i++) {
        objects[i] = SPAWN(host, .prefab = 1);
        RUN_UNTIL(w, has_object(guest, objects[i]));
        assert_ok(arnet_set_smoothing(guest->node, objects[i], ARNET_SMOOTHING_LERP));
    }
    host->user = objects;
    host->on_frame = move_everything;
    host->keeps_no_log = guest->keeps_no_log = true;
    for (int second = 0; second < 30; second++) {
        world_run(w, SECONDS);
        for (int i = 0; i < MOVERS; i++)
            assert_between(arnet_session_time(host->node) - shown(guest, objects[i]).at, 0,
                           SECONDS);
    }
    guest->keeps_no_log = false;
    assert_ok(SEND(host, .to = guest->id, .type = 1, .data_size = 50));
    RUN_UNTIL_WITHIN(w, seen(guest, ARNET_EVENT_MESSAGE), SECONDS);
}

static void move_camera(player *p) {
    arnet_pose pose = roll_place(&p->world->dice, 1);
    assert_ok(arnet_camera_move(p->node, &pose, 0));
}

static uint64_t time_a_message(player *from, player *to) {
    uint64_t start = world_now(from->world);
    assert_ok(SEND(from, .to = to->id, .type = 1, .data_size = 20));
    assert_message(await_event(to, ARNET_EVENT_MESSAGE), from, 1, 20);
    return world_now(from->world) - start;
}

static void lag_does_not_build_up_in_a_stack_that_takes_everything(void **state) {
    for (int has_poses = 0; has_poses < 2; has_poses++) {
        world *w = world_renew(state, 1);
        const arnet_sim_radio radio = {.mtu = 23, .queue = 4096};
        player *host = world_add_outdoor_host(w, radio), *guest = NULL;
        for (int i = 0; i < 3; i++) {
            guest = world_add_outdoor_guest(host, radio);
            guest->on_frame = has_poses ? move_camera : NULL;
        }
        host->on_frame = guest->on_frame;
        if (!has_poses) {
            assert_ok(SEND(host, .to = guest->id, .channel = ARNET_CHANNEL_BULK, .data_size = MIB));
            assert_ok(SEND(guest, .to = host->id, .channel = ARNET_CHANNEL_BULK, .data_size = MIB));
        }
        for (int i = 0; i < 8; i++) {
            world_run(w, 15 * SECONDS);
            /* The stack would hold 30 s. Beside bulk, the worst is 400 to 600 ms, by the seed. */
            assert_between(time_a_message(host, guest), 0, (has_poses ? 500 : 650) * MS);
        }
    }
}

static void a_transfer_follows_a_change_of_the_interval(void **state) {
    world *w = *state;
    player *host = world_add_outdoor_host(w, (arnet_sim_radio){.queue = 4096});
    player *guest = world_add_outdoor_guest(host, (arnet_sim_radio){.interval = 15 * MS});
    assert_ok(SEND(host, .to = guest->id, .data_size = 4000 * KIB));
    world_run(w, 5 * SECONDS);
    SET_RADIO(guest, .interval = 100 * MS, .values_per_event = 10);
    world_run(w, 40 * SECONDS);
    uint64_t before = last_event(guest, ARNET_EVENT_RECEIVE_PROGRESS)->done;
    world_run(w, 10 * SECONDS);
    assert_between(last_event(guest, ARNET_EVENT_RECEIVE_PROGRESS)->done - before, 0.85 * 182000,
                   182000);
}

/* A value waits for the next event, so trips are far from even, and worst when frames keep step. */
static void the_session_clock_is_true_to_a_part_of_the_interval(void **state) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        world *w = world_renew(state, seed);
        arnet_sim_radio radio = {.mtu = seed % 2 ? 23 : 185};
        player *host = world_add_outdoor_host(w, radio);
        world_run(w, seed * WORLD_FRAME);
        player *guest = world_add_outdoor_guest(host, radio);
        world_run(w, 20 * SECONDS);
        int64_t error = (int64_t)(arnet_session_time(guest->node) - arnet_session_time(host->node));
        assert_between(error, -10.0 * MS, 10 * MS);
    }
}

static void deadlines_alone_drive_a_session_and_an_idle_one_sleeps(void **state) {
    world *w = *state;
    player *host = world_add_outdoor_host(w, stacks[1]), *guest = world_add_outdoors(w, stacks[1]);
    assert_ok(player_join_at(guest, session_address(host), WORLD_CODE));
    world_run_on_deadlines(w, 3 * SECONDS);
    assert_ok(SEND(guest, .to = ARNET_TO_HOST, .type = 1, .data_size = 20 * KIB));
    world_run_on_deadlines(w, 10 * SECONDS);
    assert_message(last_event(host, ARNET_EVENT_MESSAGE), guest, 1, 20 * KIB);
    world_run_on_deadlines(w, 10 * SECONDS);
    assert_between(world_run_on_deadlines(w, 10 * SECONDS), 1, 120);

    SET_RADIO(host, .flags = ARNET_SIM_RADIO_OFF);
    assert_between(world_run_on_deadlines(w, 90 * SECONDS), 1, 3000);
    assert_int_equal(last_event(guest, ARNET_EVENT_LEFT)->code, ARNET_REASON_TIMEOUT);
    /* The host calls on for ten minutes, in case its guest has taken over. */
    assert_between(world_run_on_deadlines(w, 600 * SECONDS), 1, 3000);
    assert_between(world_run_on_deadlines(w, 30 * SECONDS), 0, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(all_four_modes_and_a_large_message_cross_every_kind_of_stack),
        WORLD_TEST(a_wrong_code_is_refused),
        WORLD_TEST(bluetooth_and_udp_guests_share_one_world),
        WORLD_TEST(more_poses_than_the_link_carries_come_less_often_and_no_later),
        WORLD_TEST(the_session_clock_is_true_to_a_part_of_the_interval),
        WORLD_TEST(deadlines_alone_drive_a_session_and_an_idle_one_sleeps),
        WORLD_TEST(lag_does_not_build_up_in_a_stack_that_takes_everything),
        WORLD_TEST(a_transfer_follows_a_change_of_the_interval),
    };
    return RUN_TESTS(tests);
}
