/* Getting out: leaving, kicks, silence, and what still arrives. */
#include "support/world.h"

static void send_hundred(player *p, uint32_t to) {
    for (uint32_t i = 0; i < 100; i++)
        assert_ok(SEND(p, .to = to, .type = i, .data_size = i * 7));
}

static void assert_hundred(const player *p, const player *from) {
    assert_int_equal(seen(p, ARNET_EVENT_MESSAGE), 100);
    for (uint64_t i = 0; i < 100; i++)
        assert_message(nth_event(p, ARNET_EVENT_MESSAGE, i), from, i, i * 7);
}

static trio lossy_trio(world *w) {
    trio t = world_trio(w, NULL);
    SET_LINK(t.alice, ARNET_SIM_BOTH, .delay = 20 * MS, .jitter = 10 * MS, .loss = 0.2F);
    SET_LINK(t.bob, ARNET_SIM_BOTH, .delay = 20 * MS, .jitter = 10 * MS, .loss = 0.2F);
    return t;
}

static void everyone_hears_that_a_guest_left(void **state) {
    trio t = world_trio(*state, NULL);
    assert_ok(arnet_leave(t.alice->node, 0));
    world_run(t.world, 100 * MS);
    assert_int_equal(last_event(t.alice, ARNET_EVENT_LEFT)->code, ARNET_REASON_LEFT);
    assert_int_equal(seen(t.alice, ANY_EVENT), 1);
    assert_int_equal(arnet_state(t.alice->node), ARNET_STATE_IDLE);
    assert_int_equal(arnet_self_id(t.alice->node) + arnet_host_id(t.alice->node), 0);
    assert_int_equal(peer_count(t.alice), 0);

    const player *others[] = {t.host, t.bob};
    for (size_t i = 0; i < LENGTH(others); i++) {
        const logged_event *left = last_event(others[i], ARNET_EVENT_PEER_LEFT);
        assert_int_equal(left->peer, t.alice->id);
        assert_int_equal(left->code, ARNET_REASON_LEFT);
        assert_string_equal(left->data, "alice");
        assert_int_equal(peer_count(others[i]), 2);
    }
}

static void a_host_ends_the_session(void **state) {
    trio t = world_trio(*state, NULL);
    assert_ok(arnet_end_session(t.host->node, 0));
    world_run(t.world, 100 * MS);
    assert_int_equal(last_event(t.host, ARNET_EVENT_LEFT)->code, ARNET_REASON_LEFT);
    assert_int_equal(last_event(t.alice, ARNET_EVENT_LEFT)->code, ARNET_REASON_HOST_LEFT);
    assert_int_equal(last_event(t.bob, ARNET_EVENT_LEFT)->code, ARNET_REASON_HOST_LEFT);
    for (uint32_t i = 0; i < 3; i++)
        assert_int_equal(seen(t.world->players[i], ANY_EVENT), 1);
}

static void a_guest_that_leaves_delivers_what_is_queued(void **state) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        trio t = lossy_trio(world_renew(state, seed));
        send_hundred(t.alice, ARNET_TO_OTHERS);
        assert_ok(arnet_leave(t.alice->node, 0));
        assert_int_equal(arnet_state(t.alice->node), ARNET_STATE_LEAVING);
        assert_result(SEND(t.alice, .to = ARNET_TO_HOST), ARNET_ERROR_NOT_IN_SESSION);
        assert_int_equal(await_event(t.bob, ARNET_EVENT_PEER_LEFT)->code, ARNET_REASON_LEFT);
        assert_hundred(t.bob, t.alice);
        assert_hundred(t.host, t.alice);
        assert_int_equal(await_event(t.alice, ARNET_EVENT_LEFT)->code, ARNET_REASON_LEFT);
    }
}

static void a_host_that_ends_the_session_delivers_what_is_queued(void **state) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        trio t = lossy_trio(world_renew(state, seed));
        send_hundred(t.host, ARNET_TO_OTHERS);
        assert_ok(arnet_end_session(t.host->node, 0));
        assert_int_equal(await_event(t.alice, ARNET_EVENT_LEFT)->code, ARNET_REASON_HOST_LEFT);
        assert_hundred(t.alice, t.host);
        assert_int_equal(await_event(t.bob, ARNET_EVENT_LEFT)->code, ARNET_REASON_HOST_LEFT);
        assert_hundred(t.bob, t.host);
        assert_int_equal(await_event(t.host, ARNET_EVENT_LEFT)->code, ARNET_REASON_LEFT);
    }
}

static void a_kicked_guest_gets_what_was_queued_and_then_the_reason(void **state) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        trio t = lossy_trio(world_renew(state, seed));
        send_hundred(t.host, t.alice->id);
        assert_ok(arnet_kick(t.host->node, t.alice->id, 77, "Play nicely"));
        const logged_event *left = await_event(t.alice, ARNET_EVENT_LEFT);
        assert_int_equal(left->code, ARNET_REASON_KICKED);
        assert_int_equal(left->type, 77);
        assert_string_equal(left->data, "Play nicely");
        assert_hundred(t.alice, t.host);
    }
}

static void a_kick_takes_effect_at_once(void **state) {
    trio t = world_trio(*state, NULL);
    assert_ok(SEND(t.alice, .to = ARNET_TO_OTHERS));
    assert_ok(arnet_flush(t.alice->node));
    assert_ok(arnet_kick(t.host->node, t.alice->id, 77, NULL));
    assert_int_equal(peer_count(t.host), 2);
    assert_result(arnet_kick(t.host->node, t.alice->id, 0, NULL), ARNET_ERROR_NOT_FOUND);
    assert_result(SEND(t.host, .to = t.alice->id), ARNET_ERROR_NOT_FOUND);
    world_run(t.world, 1 * SECONDS);

    const player *others[] = {t.host, t.bob};
    for (size_t i = 0; i < LENGTH(others); i++) {
        const logged_event *left = last_event(others[i], ARNET_EVENT_PEER_LEFT);
        assert_int_equal(left->code, ARNET_REASON_KICKED);
        assert_int_equal(left->type, 77);
        assert_int_equal(seen(others[i], ANY_EVENT), 1);
    }
    assert_string_equal(last_event(t.alice, ARNET_EVENT_LEFT)->data, "");
}

static void a_kicks_text_is_bounded_utf8(void **state) {
    trio t = world_trio(*state, NULL);
    char text[ARNET_MAX_REASON_TEXT + 2] = {0};
    memset(text, 'x', ARNET_MAX_REASON_TEXT + 1);
    assert_result(arnet_kick(t.host->node, t.bob->id, 0, text), ARNET_ERROR_TOO_LARGE);
    assert_result(arnet_kick(t.host->node, t.bob->id, 0, "\xFF"), ARNET_ERROR_INVALID_ARGUMENT);
    SET_LINK(t.bob, ARNET_SIM_BOTH, .mtu = ARNET_MIN_DATAGRAM);
    text[ARNET_MAX_REASON_TEXT] = 0;
    assert_ok(arnet_kick(t.host->node, t.bob->id, UINT32_MAX, text));
    assert_string_equal(await_event(t.bob, ARNET_EVENT_LEFT)->data, text);
}

static void what_waited_for_a_kicked_and_silent_guest_is_freed(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t before = t.host->heap.bytes;
    t.bob->frozen = true;
    assert_ok(SEND(t.host, .to = t.bob->id, .data_size = 4 * MIB));
    assert_ok(arnet_kick(t.host->node, t.bob->id, 0, NULL));
    world_run(t.world, 11 * SECONDS);
    assert_in_range(t.host->heap.bytes, 0, before + 1 * MIB);
}

static void leaving_on_a_dead_link_ends_at_the_deadline(void **state) {
    trio t = world_trio(*state, NULL);
    player *leavers[] = {t.alice, t.host};
    for (size_t i = 0; i < LENGTH(leavers); i++) {
        player_cut_off(leavers[i]);
        assert_ok(SEND(leavers[i], .to = ARNET_TO_OTHERS));
        uint64_t start = world_now(t.world);
        assert_ok(arnet_leave(leavers[i]->node, 2 * SECONDS));
        const logged_event *left = await_event(leavers[i], ARNET_EVENT_LEFT);
        assert_int_equal(left->code, ARNET_REASON_UNDELIVERED);
        assert_in_range(left->time - start, 2 * SECONDS, 2 * SECONDS + 2 * WORLD_FRAME);
    }
}

static void patience_defaults_to_ten_seconds(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_UP, .rate = MBIT / 4);
    assert_ok(SEND(t.alice, .to = t.bob->id, .data_size = 1 * MIB));
    uint64_t start = world_now(t.world);
    assert_ok(arnet_leave(t.alice->node, 0));
    const logged_event *left = await_event(t.alice, ARNET_EVENT_LEFT);
    assert_int_equal(left->code, ARNET_REASON_UNDELIVERED);
    assert_in_range(left->time - start, 10 * SECONDS, 10 * SECONDS + 2 * WORLD_FRAME);
    await_event(t.bob, ARNET_EVENT_PEER_LEFT);
    assert_int_equal(seen(t.bob, ARNET_EVENT_CANCELLED), 1);
}

static void endless_patience_waits_for_a_long_transfer(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_UP, .rate = MBIT / 2);
    assert_ok(SEND(t.alice, .to = t.bob->id, .data_size = 1 * MIB));
    assert_ok(arnet_leave(t.alice->node, ARNET_NEVER));
    assert_int_equal(await_event(t.alice, ARNET_EVENT_LEFT)->code, ARNET_REASON_LEFT);
    assert_message(await_event(t.bob, ARNET_EVENT_MESSAGE), t.alice, 0, 1 * MIB);
}

static void leaving_again_shortens_the_wait_but_never_lengthens_it(void **state) {
    trio t = world_trio(*state, NULL);
    player_cut_off(t.alice);
    assert_ok(SEND(t.alice, .to = ARNET_TO_HOST));
    assert_ok(arnet_leave(t.alice->node, 8 * SECONDS));
    assert_ok(arnet_leave(t.alice->node, 1 * SECONDS));
    assert_ok(arnet_leave(t.alice->node, 5 * SECONDS));
    RUN_UNTIL_WITHIN(t.world, seen(t.alice, ARNET_EVENT_LEFT), 1100 * MS);
}

static void everyone_can_leave_in_the_same_frame(void **state) {
    trio t = world_trio(*state, NULL);
    for (uint32_t i = 0; i < 3; i++) {
        send_hundred(t.world->players[i], ARNET_TO_OTHERS);
        assert_ok(arnet_leave(t.world->players[i]->node, 0));
    }
    world_run(t.world, 1 * SECONDS);
    for (uint32_t i = 0; i < 3; i++)
        assert_int_equal(seen(t.world->players[i], ARNET_EVENT_LEFT), 1);
}

static void silence_ends_in_a_timeout_at_both_ends(void **state) {
    trio t = world_trio(*state, &(arnet_node_options){.timeout = SECONDS, .grace = 2 * SECONDS});
    assert_ok(SEND(t.alice, .to = ARNET_TO_ALL));
    world_run(t.world, 50 * MS);
    player_cut_off(t.alice);
    world_run(t.world, 2900 * MS);
    assert_int_equal(peer_count(t.host) + peer_count(t.alice), 6);
    world_run(t.world, 200 * MS);
    assert_int_equal(last_event(t.alice, ARNET_EVENT_LEFT)->code, ARNET_REASON_TIMEOUT);
    assert_int_equal(last_event(t.host, ARNET_EVENT_PEER_LEFT)->code, ARNET_REASON_TIMEOUT);
    assert_int_equal(last_event(t.bob, ARNET_EVENT_PEER_LEFT)->code, ARNET_REASON_TIMEOUT);
}

static void a_link_that_works_one_way_only_ends_at_both_ends(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_UP, .loss = 1);
    SET_LINK(t.bob, ARNET_SIM_DOWN, .loss = 1);
    world_run(t.world, 141 * SECONDS);
    assert_int_equal(peer_count(t.host), 1);
    assert_int_equal(seen(t.alice, ARNET_EVENT_LEFT) + seen(t.bob, ARNET_EVENT_LEFT), 2);
}

static void an_idle_session_lasts_and_costs_little(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.bob, ARNET_SIM_BOTH, .loss = 0.2F);
    uint64_t before = t.alice->bytes_sent;
    world_run(t.world, 300 * SECONDS);
    assert_int_equal(seen(t.host, ANY_EVENT), 0);
    assert_in_range((t.alice->bytes_sent - before) / 300, 1, 99);
}

static void peers_with_different_timeouts_stay_together(void **state) {
    const arnet_node_options hasty = {.timeout = 100 * MS};
    player *hasty_host = world_add_host(*state, &hasty);
    player *usual_host = world_add_host(*state, NULL);
    world_add_guest(hasty_host, NULL);
    world_add_guest(usual_host, &hasty);
    world_run(*state, 20 * SECONDS);
    assert_int_equal(peer_count(hasty_host), 2);
    assert_int_equal(peer_count(usual_host), 2);
}

static void a_pause_shorter_than_the_timeout_loses_nothing(void **state) {
    trio t = world_trio(*state, NULL);
    t.host->frozen = true;
    send_hundred(t.alice, t.bob->id);
    world_run(t.world, 8 * SECONDS);
    t.host->frozen = false;
    world_run(t.world, 2 * SECONDS);
    assert_hundred(t.bob, t.alice);
}

static void destroying_a_node_tells_its_peers(void **state) {
    trio t = world_trio(*state, NULL);
    player_destroy_node(t.alice);
    world_run(t.world, 100 * MS);
    assert_int_equal(last_event(t.bob, ARNET_EVENT_PEER_LEFT)->code, ARNET_REASON_LEFT);
    player_destroy_node(t.host);
    world_run(t.world, 100 * MS);
    assert_int_equal(last_event(t.bob, ARNET_EVENT_PEER_LEFT)->peer, t.host->id);
}

static void nodes_can_swap_roles_for_the_next_session(void **state) {
    trio t = world_trio(*state, NULL);
    assert_ok(arnet_end_session(t.host->node, 0));
    await_event(t.alice, ARNET_EVENT_LEFT);
    await_event(t.host, ARNET_EVENT_LEFT);
    assert_ok(player_host(t.alice, NULL));
    assert_ok(player_join(t.host, t.alice, WORLD_CODE));
    assert_int_equal(await_verdict(t.host), ARNET_REASON_NONE);
    send_hundred(t.host, ARNET_TO_HOST);
    world_run(t.world, 1 * SECONDS);
    assert_hundred(t.alice, t.host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(everyone_hears_that_a_guest_left),
        WORLD_TEST(a_host_ends_the_session),
        WORLD_TEST(a_guest_that_leaves_delivers_what_is_queued),
        WORLD_TEST(a_host_that_ends_the_session_delivers_what_is_queued),
        WORLD_TEST(a_kicked_guest_gets_what_was_queued_and_then_the_reason),
        WORLD_TEST(a_kick_takes_effect_at_once),
        WORLD_TEST(a_kicks_text_is_bounded_utf8),
        WORLD_TEST(what_waited_for_a_kicked_and_silent_guest_is_freed),
        WORLD_TEST(leaving_on_a_dead_link_ends_at_the_deadline),
        WORLD_TEST(patience_defaults_to_ten_seconds),
        WORLD_TEST(endless_patience_waits_for_a_long_transfer),
        WORLD_TEST(leaving_again_shortens_the_wait_but_never_lengthens_it),
        WORLD_TEST(everyone_can_leave_in_the_same_frame),
        WORLD_TEST(silence_ends_in_a_timeout_at_both_ends),
        WORLD_TEST(a_link_that_works_one_way_only_ends_at_both_ends),
        WORLD_TEST(an_idle_session_lasts_and_costs_little),
        WORLD_TEST(peers_with_different_timeouts_stay_together),
        WORLD_TEST(a_pause_shorter_than_the_timeout_loses_nothing),
        WORLD_TEST(destroying_a_node_tells_its_peers),
        WORLD_TEST(nodes_can_swap_roles_for_the_next_session),
    };
    return RUN_TESTS(tests);
}
