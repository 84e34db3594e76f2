/* The frame's calls: polling and deadlines. */
#include "support/world.h"

static void polling_takes_the_oldest_and_keeps_data_until_the_next_poll(void **state) {
    trio t = world_trio(*state, NULL);
    t.bob->ignores_events = true;
    const char *words[] = {"one", "two", "three"};
    for (size_t i = 0; i < LENGTH(words); i++)
        assert_ok(arnet_send(t.alice->node, t.bob->id, 0, 0, words[i], (uint32_t)strlen(words[i])));
    world_run(t.world, 100 * MS);

    arnet_event events[2];
    assert_result(arnet_poll(t.bob->node, NULL, 2, sizeof events[0]), ARNET_ERROR_INVALID_ARGUMENT);
    assert_result(arnet_poll(t.bob->node, events, 0, sizeof events[0]), 0);
    assert_result(arnet_poll(t.bob->node, events, 2, sizeof events[0]), 2);
    for (int i = 0; i < 500; i++)
        assert_ok(SEND(i % 2 ? t.alice : t.bob, .to = t.bob->id, .data_size = 1000));
    assert_ok(arnet_kick(t.host->node, t.bob->id, 0, NULL));
    RUN_UNTIL(t.world, arnet_state(t.bob->node) == ARNET_STATE_IDLE);
    assert_string_equal(events[0].data, "one");
    assert_string_equal(events[1].data, "two");
    assert_result(arnet_poll(t.bob->node, events, 1, sizeof events[0]), 1);
    assert_string_equal(events[0].data, "three");
}

static bool is_due(const player *p) {
    return arnet_deadline(p->node) <= arnet_now(p->node);
}

static void the_deadline_is_now_while_events_or_sends_wait(void **state) {
    assert_int_equal(arnet_deadline(world_add(*state, NULL)->node), ARNET_NEVER);
    trio t = world_trio(world_renew(state, 1), NULL);
    assert_false(is_due(t.alice));
    assert_int_not_equal(arnet_deadline(t.alice->node), ARNET_NEVER);
    for (int32_t mode = 0; mode < 4; mode++) {
        assert_ok(SEND(t.alice, .to = ARNET_TO_HOST, .mode = mode));
        assert_true(is_due(t.alice));
        assert_ok(arnet_flush(t.alice->node));
        assert_false(is_due(t.alice));
    }
    assert_ok(arnet_receive(t.host->node));
    assert_ok(arnet_flush(t.host->node));
    assert_true(is_due(t.host));
    assert_result(arnet_dispatch(t.host->node), 4);
    assert_false(is_due(t.host));
}

static void deadlines_alone_drive_a_whole_session(void **state) {
    world *w = *state;
    player *host = world_add_host(w, NULL);
    player *guest = world_add(w, NULL);
    SET_LINK(guest, ARNET_SIM_BOTH, .delay = 20 * MS, .loss = 0.1F, .rate = 8 * MBIT);
    assert_ok(player_join(guest, host, WORLD_CODE));
    world_run_on_deadlines(w, 3 * SECONDS);
    assert_int_equal(seen(guest, ARNET_EVENT_JOINED), 1);

    int32_t field = arnet_field(host->node, NULL, "n");
    assert_ok(arnet_field_set_interval(host->node, field, 150 * MS));
    for (int64_t value = 1; value <= 2; value++) {
        assert_ok(arnet_field_set_int(host->node, field, value));
        world_run_on_deadlines(w, 10 * MS);
    }
    world_run_on_deadlines(w, 500 * MS);
    assert_int_equal(last_event(guest, ARNET_EVENT_FIELD)->new_value.integer, 2);

    assert_ok(SEND(guest, .to = ARNET_TO_HOST, .data_size = 1 * MIB));
    world_run_on_deadlines(w, 10 * SECONDS);
    assert_message(last_event(host, ARNET_EVENT_MESSAGE), guest, 0, 1 * MIB);
    assert_int_equal(last_event(guest, ARNET_EVENT_SEND_PROGRESS)->done, 1 * MIB);
    assert_in_range(world_run_on_deadlines(w, 60 * SECONDS), 10, 60 * 12);

    player_cut_off(guest);
    world_run_on_deadlines(w, 81 * SECONDS);
    assert_int_equal(last_event(guest, ARNET_EVENT_LEFT)->code, ARNET_REASON_TIMEOUT);
    assert_int_equal(last_event(host, ARNET_EVENT_PEER_LEFT)->code, ARNET_REASON_TIMEOUT);
    assert_int_equal(arnet_deadline(guest->node), ARNET_NEVER);
}

static void a_sender_that_cannot_send_sleeps(void **state) {
    trio t = world_trio(*state, NULL);
    player_cut_off(t.alice);
    int32_t queue = arnet_queue_create(t.alice->node,
                                       &(arnet_queue_options){.size = sizeof(arnet_queue_options),
                                                              .commands = ARNET_QUEUE_AUTOMATIC});
    static const uint8_t command[1000];
    for (int i = 0; i < 1000; i++) {
        assert_ok(arnet_queue_push(t.alice->node, queue, 0, command, sizeof command));
        assert_ok(SEND(t.alice, .to = ARNET_TO_HOST, .mode = i % 4, .data_size = 500));
    }
    assert_in_range(world_run_on_deadlines(t.world, 5 * SECONDS), 1, 500);
    assert_ok(arnet_leave(t.alice->node, 2 * SECONDS));
    assert_in_range(world_run_on_deadlines(t.world, 2001 * MS), 1, 500);
    assert_int_equal(seen(t.alice, ARNET_EVENT_LEFT), 1);
}

static void a_server_that_polls_late_lets_its_senders_go_on(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_BOTH, .delay = 2 * MS);
    for (int i = 0; i < 80; i++)
        assert_ok(SEND(t.alice, .to = ARNET_TO_HOST, .data_size = 100 * KIB));
    t.host->ignores_events = true;
    world_run(t.world, 3 * SECONDS);
    assert_true(peer_info(t.alice, t.host).queued_bytes > 0);
    t.host->ignores_events = false;
    while (arnet_dispatch(t.host->node) > 0) {
    }
    assert_true(arnet_deadline(t.host->node) <= world_now(t.world) + 10 * MS);
    world_run_on_deadlines(t.world, 3 * SECONDS);
    assert_int_equal(peer_info(t.alice, t.host).queued_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(polling_takes_the_oldest_and_keeps_data_until_the_next_poll),
        WORLD_TEST(the_deadline_is_now_while_events_or_sends_wait),
        WORLD_TEST(deadlines_alone_drive_a_whole_session),
        WORLD_TEST(a_sender_that_cannot_send_sleeps),
        WORLD_TEST(a_server_that_polls_late_lets_its_senders_go_on),
    };
    return RUN_TESTS(tests);
}
