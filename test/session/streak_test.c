/* Like messages in a row take a short cut. Whatever happens between two of them still counts. */
#include "support/world.h"

#include <arnet/field.h>

enum { TYPE = 7, SIZE = 20 };

static int32_t send_like(player *sender, uint32_t to) {
    return SEND(sender, .to = to, .type = TYPE, .data_size = SIZE);
}

static void start_streak(player *sender, uint32_t to) {
    assert_ok(send_like(sender, to));
    assert_ok(send_like(sender, to));
}

static void every_size_arrives_intact_in_every_mode(void **state) {
    enum { LARGEST = 1100, PER_FRAME = 25 };
    trio t = world_trio(*state, NULL);
    for (int32_t mode = 0; mode <= ARNET_UNRELIABLE_UNORDERED; mode++) {
        for (uint32_t size = 0; size < LARGEST; size++) {
            assert_ok(
                SEND(t.host, .to = ARNET_TO_OTHERS, .type = TYPE, .mode = mode, .data_size = 1));
            assert_ok(
                SEND(t.host, .to = ARNET_TO_OTHERS, .type = TYPE, .mode = mode, .data_size = size));
            if (size % PER_FRAME == 0)
                world_run(t.world, 100 * MS);
        }
        world_run(t.world, SECONDS);
        assert_int_equal(seen(t.bob, ARNET_EVENT_MESSAGE), 2 * LARGEST);
        uint64_t total = 0;
        for (size_t i = 0; i < 2 * (size_t)LARGEST; i++) {
            const logged_event *event = nth_event(t.bob, ARNET_EVENT_MESSAGE, i);
            assert_message(event, t.host, TYPE, event->data_size);
            total += event->data_size;
        }
        assert_int_equal(total, LARGEST + LARGEST * (LARGEST - 1) / 2);
        world_forget_events(t.world);
    }
}

static void a_field_written_in_between_arrives_before_the_next(void **state) {
    trio t = world_trio(*state, NULL);
    start_streak(t.host, ARNET_TO_OTHERS);
    assert_ok(arnet_field_set_int(t.host->node, arnet_field(t.host->node, "game", "score"), 1));
    assert_ok(send_like(t.host, ARNET_TO_OTHERS));
    world_run(t.world, SECONDS);
    assert_int_equal(seen(t.bob, ARNET_EVENT_FIELD), 1);
    assert_int_equal(last_event(t.bob, ANY_EVENT)->kind, ARNET_EVENT_MESSAGE);
}

static void a_record_of_the_roster_in_between_is_not_taken_for_one_of_them(void **state) {
    trio t = world_trio(*state, NULL);
    start_streak(t.host, ARNET_TO_OTHERS);
    assert_ok(arnet_set_rights(t.host->node, t.alice->id, ARNET_RIGHT_SEND_TO_HOST));
    assert_ok(send_like(t.host, ARNET_TO_OTHERS));
    world_run(t.world, SECONDS);
    assert_int_equal(seen(t.bob, ARNET_EVENT_MESSAGE), 3);
    assert_message(last_event(t.bob, ANY_EVENT), t.host, TYPE, SIZE);
}

static void a_guest_kicked_in_between_gets_no_more(void **state) {
    trio t = world_trio(*state, NULL);
    start_streak(t.host, t.alice->id);
    assert_ok(arnet_kick(t.host->node, t.alice->id, 0, NULL));
    assert_int_equal(send_like(t.host, t.alice->id), ARNET_ERROR_NOT_FOUND);
}

static void a_guest_admitted_in_between_gets_the_next(void **state) {
    player *host = world_add(*state, NULL);
    assert_ok(player_host(host, &(arnet_host_options){.flags = ARNET_HOST_APPROVE_JOINS}));
    player *guests[2];
    for (size_t i = 0; i < LENGTH(guests); i++) {
        guests[i] = world_add(*state, NULL);
        assert_ok(player_join(guests[i], host, WORLD_CODE));
        uint32_t id = await_event(host, ARNET_EVENT_JOIN_REQUEST)->peer;
        start_streak(host, ARNET_TO_OTHERS);
        assert_ok(arnet_admit(host->node, id, 0));
        assert_ok(send_like(host, ARNET_TO_OTHERS));
    }
    world_run(*state, SECONDS);
    assert_int_equal(seen(guests[0], ARNET_EVENT_MESSAGE), 4);
    assert_int_equal(seen(guests[1], ARNET_EVENT_MESSAGE), 1);
}

static void leaving_ends_it(void **state) {
    trio t = world_trio(*state, NULL);
    start_streak(t.alice, ARNET_TO_HOST);
    assert_ok(arnet_leave(t.alice->node, 0));
    assert_int_equal(send_like(t.alice, ARNET_TO_HOST), ARNET_ERROR_NOT_IN_SESSION);
}

static void it_stops_at_the_send_limit_like_any_other(void **state) {
    enum { LIMIT = 10000 };
    trio t = world_trio(*state, &(arnet_node_options){.send_limit = LIMIT});
    while (send_like(t.alice, ARNET_TO_HOST) == ARNET_OK)
        assert_in_range(peer_info(t.alice, t.host).queued_bytes, 1, LIMIT + SIZE + 3);
    assert_in_range(peer_info(t.alice, t.host).queued_bytes, LIMIT, LIMIT + SIZE + 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(every_size_arrives_intact_in_every_mode),
        WORLD_TEST(a_field_written_in_between_arrives_before_the_next),
        WORLD_TEST(a_record_of_the_roster_in_between_is_not_taken_for_one_of_them),
        WORLD_TEST(a_guest_kicked_in_between_gets_no_more),
        WORLD_TEST(a_guest_admitted_in_between_gets_the_next),
        WORLD_TEST(leaving_ends_it),
        WORLD_TEST(it_stops_at_the_send_limit_like_any_other),
    };
    return RUN_TESTS(tests);
}
