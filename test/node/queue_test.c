/* Command queues: their rate, their bounds, and what becomes of commands that cannot go. */
#include "support/world.h"

#define QUEUE(p, ...) create_queue(p, (arnet_queue_options){__VA_ARGS__})

static int32_t create_queue(const player *p, arnet_queue_options options) {
    options.size = sizeof options;
    return arnet_queue_create(p->node, &options);
}

static int32_t push(const player *p, int32_t queue, uint32_t type, uint32_t size) {
    void *noise = must_allocate(size);
    dice_fill(&(dice){type}, noise, size);
    int32_t result = arnet_queue_push(p->node, queue, type, noise, size);
    free(noise);
    return result;
}

static void push_many(const player *p, int32_t queue, uint32_t count, uint32_t size) {
    for (uint32_t type = 0; type < count; type++)
        assert_ok(push(p, queue, type, size));
}

static void await_many(player *p, const player *from, uint32_t count, uint32_t size) {
    for (uint32_t type = 0; type < count; type++)
        assert_message(await_event(p, ARNET_EVENT_MESSAGE), from, type, size);
}

/* Ends this many frames, and returns how many commands they released. */
static int32_t released_in(const player *p, int32_t queue, int frames) {
    int32_t before = arnet_queue_depth(p->node, queue);
    for (int i = 0; i < frames; i++)
        assert_ok(arnet_end_frame(p->node));
    return before - arnet_queue_depth(p->node, queue);
}

static void by_default_the_others_get_one_command_in_three_frames(void **state) {
    trio t = world_trio(*state, NULL);
    int32_t queue = arnet_queue_create(t.alice->node, NULL);
    assert_true(queue > 0);
    push_many(t.alice, queue, 10, 5);
    assert_result(arnet_queue_depth(t.alice->node, queue), 10);
    await_many(t.bob, t.alice, 10, 5);
    await_many(t.host, t.alice, 10, 5);
    for (size_t i = 1; i < 10; i++) {
        const logged_event *command = nth_event(t.bob, ARNET_EVENT_MESSAGE, i);
        assert_int_equal(command->time - nth_event(t.bob, ARNET_EVENT_MESSAGE, i - 1)->time,
                         3 * WORLD_FRAME);
        assert_int_equal(command->code, ARNET_RELIABLE_ORDERED);
        assert_int_equal(command->channel, ARNET_CHANNEL_DEFAULT);
    }
    assert_int_equal(seen(t.alice, ANY_EVENT), 0);
}

static void only_the_end_of_a_frame_counts_and_idle_frames_earn_no_burst(void **state) {
    player *host = world_add_host(*state, NULL);
    int32_t queue = QUEUE(host, .commands = 4, .frames = 5);
    assert_int_equal(released_in(host, queue, 100), 0);
    push_many(host, queue, 18, 0);
    for (int i = 0; i < 20; i++)
        assert_ok(arnet_flush(host->node));
    assert_result(arnet_queue_depth(host->node, queue), 18);
    for (int round = 0; round < 5; round++)
        assert_int_equal(released_in(host, queue, 5), round < 4 ? 4 : 2);
}

static void a_new_rate_starts_counting_afresh(void **state) {
    player *host = world_add_host(*state, NULL);
    int32_t queue = QUEUE(host, .frames = 1000);
    push_many(host, queue, 100, 0);
    released_in(host, queue, 7);
    assert_ok(arnet_queue_set_rate(host->node, queue, 10, 4));
    assert_int_equal(released_in(host, queue, 3), 0);
    assert_int_equal(released_in(host, queue, 1), 10);
    assert_ok(arnet_queue_set_rate(host->node, queue, 0, 0));
    assert_int_equal(released_in(host, queue, 9), 3);
}

static void queues_have_their_own_rate_recipient_and_channel(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_BOTH, .jitter = 30 * MS, .loss = 0.2F);
    int32_t fast = QUEUE(t.alice, .to = t.bob->id, .channel = 4, .commands = 10, .frames = 1);
    int32_t slow = QUEUE(t.alice, .to = ARNET_TO_HOST, .frames = 10);
    push_many(t.alice, fast, 200, 100);
    push_many(t.alice, slow, 20, 20000);
    assert_int_equal(released_in(t.alice, slow, 20), 2);
    assert_result(arnet_queue_depth(t.alice->node, fast), 0);
    await_many(t.bob, t.alice, 200, 100);
    await_many(t.host, t.alice, 20, 20000);
    assert_int_equal(last_event(t.bob, ANY_EVENT)->channel, 4);
}

static void a_queue_is_bounded_in_commands_and_bytes(void **state) {
    player *host = world_add_host(*state, NULL);
    int32_t few = QUEUE(host, .max_commands = 3);
    push_many(host, few, 3, 0);
    assert_result(push(host, few, 0, 0), ARNET_ERROR_QUEUE_FULL);
    released_in(host, few, 3);
    assert_ok(push(host, few, 0, 0));

    int32_t small = QUEUE(host, .max_bytes = 1000);
    assert_result(push(host, small, 0, 1001), ARNET_ERROR_TOO_LARGE);
    push_many(host, small, 2, 500);
    assert_result(push(host, small, 0, 1), ARNET_ERROR_QUEUE_FULL);
    assert_result(arnet_queue_depth(host->node, small), 2);
}

static void the_default_bounds_are_65536_commands_and_16_mib(void **state) {
    player *host = world_add_host(*state, NULL);
    int32_t queue = arnet_queue_create(host->node, NULL);
    push_many(host, queue, 65536, 0);
    assert_result(push(host, queue, 0, 0), ARNET_ERROR_QUEUE_FULL);
    assert_ok(arnet_queue_flush(host->node, queue));
    push_many(host, queue, 16, 1 * MIB);
    assert_result(push(host, queue, 0, 1), ARNET_ERROR_QUEUE_FULL);
}

static void flushing_releases_what_the_send_queue_takes(void **state) {
    trio t = world_trio(*state, &(arnet_node_options){.send_limit = 50 * KIB});
    int32_t queue = QUEUE(t.alice, .frames = 1000000);
    push_many(t.alice, queue, 80, 1000);
    assert_result(arnet_queue_flush(t.alice->node, queue), ARNET_ERROR_QUEUE_FULL);
    assert_in_range(arnet_queue_depth(t.alice->node, queue), 28, 35);
    world_run(t.world, 1 * SECONDS);
    assert_ok(arnet_queue_flush(t.alice->node, queue));
    assert_result(arnet_queue_depth(t.alice->node, queue), 0);
    await_many(t.bob, t.alice, 80, 1000);
}

static void commands_wait_while_the_send_queue_is_full(void **state) {
    trio t = world_trio(*state, &(arnet_node_options){.send_limit = 50 * KIB});
    int32_t queue = QUEUE(t.alice, .commands = 10, .frames = 1);
    player_cut_off(t.alice);
    push_many(t.alice, queue, 200, 1000);
    world_run(t.world, 1 * SECONDS);
    assert_in_range(arnet_queue_depth(t.alice->node, queue), 148, 155);
    player_reconnect(t.alice);
    await_many(t.bob, t.alice, 200, 1000);
    assert_int_equal(seen(t.alice, ANY_EVENT), 0);
}

static void commands_wait_while_the_right_to_send_is_withheld(void **state) {
    trio t = world_trio(*state, NULL);
    int32_t queue = QUEUE(t.alice, .frames = 20);
    released_in(t.alice, queue, 1);
    push_many(t.alice, queue, 5, 0);
    t.alice->frozen = true;
    assert_ok(arnet_set_rights(t.host->node, t.alice->id, ARNET_RIGHTS_NONE));
    world_run(t.world, 100 * MS);
    t.alice->frozen = false;
    world_run(t.world, 2 * SECONDS);
    assert_result(arnet_queue_depth(t.alice->node, queue), 5);
    assert_result(push(t.alice, queue, 0, 0), ARNET_ERROR_NOT_PERMITTED);
    assert_result(arnet_queue_flush(t.alice->node, queue), ARNET_ERROR_NOT_PERMITTED);
    assert_ok(arnet_set_rights(t.host->node, t.alice->id, ARNET_RIGHTS_ALL));
    await_many(t.bob, t.alice, 5, 0);
}

static void an_automatic_queue_follows_the_link(void **state) {
    for (uint32_t from = 0; from < 2; from++) {
        trio t = world_trio(world_renew(state, 1), NULL);
        player *sender = t.world->players[from];
        SET_LINK(sender, ARNET_SIM_UP, .rate = 2 * MBIT, .delay = 10 * MS);
        int32_t queue = QUEUE(sender, .to = t.bob->id, .commands = ARNET_QUEUE_AUTOMATIC);
        push_many(sender, queue, 2000, 500);
        assert_ok(arnet_flush(sender->node));
        assert_in_range(arnet_queue_depth(sender->node, queue), 1700, 1999);
        world_run(t.world, 2 * SECONDS); /* in which the link carries nearly half */
        assert_in_range(seen(t.bob, ARNET_EVENT_MESSAGE), 750, 1000);
        assert_in_range(arnet_queue_depth(sender->node, queue), 850, 1250);
        await_many(t.bob, sender, 2000, 500);
    }
}

/* Long enough for the base round trip to be forgotten many times. */
static void an_automatic_queue_builds_no_lag_in_time(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_UP, .rate = 4 * MBIT, .delay = 10 * MS, .queue = 2 * SECONDS);
    t.alice->frame_interval = t.host->frame_interval = 16667;
    t.host->keeps_no_log = true;
    int32_t queue = QUEUE(t.alice, .to = ARNET_TO_HOST, .commands = ARNET_QUEUE_AUTOMATIC);
    for (int second = 0; second < 90; second++) {
        push_many(t.alice, queue, 1600 - (uint32_t)arnet_queue_depth(t.alice->node, queue), 500);
        world_run(t.world, 1 * SECONDS);
        if (second >= 5)
            assert_in_range(peer_info(t.alice, t.host).round_trip, 10 * MS, 70 * MS);
    }
}

static void commands_for_a_peer_that_left_are_dropped_with_an_error(void **state) {
    trio t = world_trio(*state, NULL);
    int32_t queue = QUEUE(t.alice, .to = t.bob->id, .frames = 10);
    push_many(t.alice, queue, 50, 0);
    player_destroy_node(t.bob);
    world_run(t.world, 1 * SECONDS);
    assert_result(arnet_queue_depth(t.alice->node, queue), 0);
    assert_int_equal(seen(t.alice, ARNET_EVENT_ERROR), 1);
    assert_int_equal(last_event(t.alice, ARNET_EVENT_ERROR)->code, ARNET_ERROR_NOT_FOUND);
    assert_int_equal(last_event(t.alice, ARNET_EVENT_ERROR)->peer, t.bob->id);
    assert_result(push(t.alice, queue, 0, 0), ARNET_ERROR_NOT_FOUND);
}

static void leaving_delivers_the_commands_even_past_the_send_limit(void **state) {
    for (uint32_t from = 0; from < 2; from++) {
        trio t = world_trio(world_renew(state, 1), &(arnet_node_options){.send_limit = 50 * KIB});
        player *sender = t.world->players[from];
        push_many(sender, QUEUE(sender, .frames = 1000), 200, 1000);
        assert_ok(arnet_leave(sender->node, 0));
        await_many(t.bob, sender, 200, 1000);
        assert_int_equal(await_event(sender, ARNET_EVENT_LEFT)->code, ARNET_REASON_LEFT);
    }
}

static void a_queue_outlasts_its_session_but_its_commands_do_not(void **state) {
    trio t = world_trio(*state, NULL);
    int32_t queue = QUEUE(t.alice, .frames = 50);
    push_many(t.alice, queue, 100, 7);
    assert_ok(arnet_kick(t.host->node, t.alice->id, 0, NULL));
    await_event(t.alice, ARNET_EVENT_LEFT);
    assert_result(arnet_queue_depth(t.alice->node, queue), 0);
    assert_result(push(t.alice, queue, 0, 0), ARNET_ERROR_NOT_IN_SESSION);

    assert_ok(player_join(t.alice, t.host, WORLD_CODE));
    assert_int_equal(await_verdict(t.alice), ARNET_REASON_NONE);
    push_many(t.alice, queue, 2, 1);
    await_many(t.bob, t.alice, 2, 1);
}

static void a_destroyed_queue_takes_its_commands_and_its_id_with_it(void **state) {
    trio t = world_trio(*state, NULL);
    arnet_node *node = t.alice->node;
    int32_t queue = arnet_queue_create(node, NULL);
    push_many(t.alice, queue, 10, 100);
    assert_ok(arnet_queue_destroy(node, queue));
    assert_int_not_equal(arnet_queue_create(node, NULL), queue);
    world_run(t.world, 1 * SECONDS);
    assert_int_equal(seen(t.bob, ANY_EVENT), 0);

    const int32_t unknown[] = {queue, 0, -1, INT32_MAX};
    for (size_t i = 0; i < LENGTH(unknown); i++) {
        assert_result(arnet_queue_destroy(node, unknown[i]), ARNET_ERROR_NOT_FOUND);
        assert_result(push(t.alice, unknown[i], 0, 0), ARNET_ERROR_NOT_FOUND);
        assert_result(arnet_queue_set_rate(node, unknown[i], 1, 1), ARNET_ERROR_NOT_FOUND);
        assert_result(arnet_queue_flush(node, unknown[i]), ARNET_ERROR_NOT_FOUND);
        assert_result(arnet_queue_depth(node, unknown[i]), ARNET_ERROR_NOT_FOUND);
    }
}

static void bad_options_and_commands_are_refused(void **state) {
    player *host = world_add_host(*state, NULL);
    assert_result(QUEUE(host, .to = ARNET_TO_LIST), ARNET_ERROR_INVALID_ARGUMENT);
    assert_result(QUEUE(host, .channel = ARNET_CHANNEL_COUNT), ARNET_ERROR_INVALID_ARGUMENT);
    int32_t roomy = QUEUE(host, .max_bytes = UINT64_MAX);
    assert_result(arnet_queue_push(host->node, roomy, 0, NULL, 1), ARNET_ERROR_INVALID_ARGUMENT);
    assert_result(arnet_queue_push(host->node, roomy, 0, "", ARNET_MAX_RELIABLE + 1),
                  ARNET_ERROR_TOO_LARGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(by_default_the_others_get_one_command_in_three_frames),
        WORLD_TEST(only_the_end_of_a_frame_counts_and_idle_frames_earn_no_burst),
        WORLD_TEST(a_new_rate_starts_counting_afresh),
        WORLD_TEST(queues_have_their_own_rate_recipient_and_channel),
        WORLD_TEST(a_queue_is_bounded_in_commands_and_bytes),
        WORLD_TEST(the_default_bounds_are_65536_commands_and_16_mib),
        WORLD_TEST(flushing_releases_what_the_send_queue_takes),
        WORLD_TEST(commands_wait_while_the_send_queue_is_full),
        WORLD_TEST(commands_wait_while_the_right_to_send_is_withheld),
        WORLD_TEST(an_automatic_queue_follows_the_link),
        WORLD_TEST(an_automatic_queue_builds_no_lag_in_time),
        WORLD_TEST(commands_for_a_peer_that_left_are_dropped_with_an_error),
        WORLD_TEST(leaving_delivers_the_commands_even_past_the_send_limit),
        WORLD_TEST(a_queue_outlasts_its_session_but_its_commands_do_not),
        WORLD_TEST(a_destroyed_queue_takes_its_commands_and_its_id_with_it),
        WORLD_TEST(bad_options_and_commands_are_refused),
    };
    return RUN_TESTS(tests);
}
