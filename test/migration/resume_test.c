/* Peers that go silent and come back. */
#include "party.h"
#include "support/radio.h"

static void a_silent_guest_is_away_and_comes_back_with_nothing_lost(void **state) {
    party group = party_of(*state, 3, NULL);
    party_furnish(&group);
    party_start_talking(&group);
    player *sleeper = group.all[2];
    world_run(group.world, SECONDS);
    sleeper->frozen = true;
    world_run(group.world, TIMEOUT - 100 * MS);
    assert_int_equal(seen(group.all[0], ARNET_EVENT_PEER_AWAY), 0);
    world_run(group.world, 45 * SECONDS);
    for (uint32_t i = 0; i < 2; i++) {
        assert_int_equal(last_event(group.all[i], ARNET_EVENT_PEER_AWAY)->peer, sleeper->id);
        assert_int_equal(peer_info(group.all[i], sleeper).presence, ARNET_PRESENCE_SILENT);
    }
    sleeper->frozen = false;
    world_run(group.world, SECONDS);
    party_stop_talking(&group);
    for (uint32_t i = 0; i < 3; i++) {
        assert_heard_everything(group.all[i], &group);
        assert_int_equal(seen(group.all[i], ARNET_EVENT_PEER_BACK), i < 2);
        assert_int_equal(seen(group.all[i], ARNET_EVENT_DESPAWNED), 0);
    }
    assert_int_equal(seen(sleeper, ARNET_EVENT_PEER_AWAY), 0);
    settle(group.all[0]);
}

static void a_guest_comes_out_of_a_tunnel_with_a_new_address(void **state) {
    party group = party_of(*state, 4, NULL);
    party_start_talking(&group);
    player *traveller = group.all[1];
    player_cut_off(traveller);
    world_run(group.world, 40 * SECONDS);
    assert_int_equal(last_event(traveller, ARNET_EVENT_PEER_AWAY)->peer, group.all[0]->id);
    assert_ok(arnet_sim_rebind(group.world->sim, traveller->station,
                               ARNET_SIM_NEW_MACHINE | ARNET_SIM_NEW_PORT));
    player_reconnect(traveller);
    world_run(group.world, 2 * SECONDS);
    assert_int_equal(last_event(traveller, ARNET_EVENT_PEER_BACK)->peer, group.all[0]->id);
    party_stop_talking(&group);
    for (uint32_t i = 0; i < group.count; i++) {
        assert_heard_everything(group.all[i], &group);
        assert_int_equal(seen(group.all[i], ARNET_EVENT_HOST_CHANGED), 0);
    }
}

static void a_guest_comes_back_on_a_radio_that_it_did_not_have(void **state) {
    party group = party_of(*state, 2, NULL);
    player *host = group.all[0];
    player *guest = group.all[1];
    SET_RADIO(host, .mtu = 185);
    world_run(group.world, 3 * SECONDS);
    player_cut_off(guest);
    assert_ok(SEND(host, .to = guest->id, .type = 1, .data_size = 3000));
    assert_ok(SEND(guest, .to = ARNET_TO_HOST, .type = 2, .data_size = 3000));
    world_run(group.world, 30 * SECONDS);
    SET_RADIO(guest, .mtu = 185);
    assert_message(await_event(guest, ARNET_EVENT_MESSAGE), host, 1, 3000);
    assert_message(await_event(host, ARNET_EVENT_MESSAGE), guest, 2, 3000);
    assert_true(link_is_on(host, guest, "ble"));
    assert_int_equal(seen(host, ARNET_EVENT_PEER_BACK), 1);
    assert_int_equal(seen(host, ARNET_EVENT_GAP) + seen(guest, ARNET_EVENT_GAP), 0);
}

static void past_the_grace_it_is_gone_and_learns_so_at_once(void **state) {
    party group = party_of(*state, 3, NULL);
    player *sleeper = group.all[1];
    uint64_t avatar = SPAWN(sleeper, .prefab = 1);
    settle(group.all[0]);
    sleeper->frozen = true;
    world_run(group.world, TIMEOUT + GRACE - 2 * SECONDS);
    assert_true(has_object(group.all[2], avatar));
    world_run(group.world, 3 * SECONDS);
    assert_int_equal(last_event(group.all[2], ARNET_EVENT_PEER_LEFT)->code, ARNET_REASON_TIMEOUT);
    assert_false(has_object(group.all[2], avatar));
    world_run(group.world, 2 * TIMEOUT);
    sleeper->frozen = false;
    RUN_UNTIL_WITHIN(group.world, seen(sleeper, ARNET_EVENT_LEFT), SECONDS);
    assert_int_equal(last_event(sleeper, ARNET_EVENT_LEFT)->code, ARNET_REASON_TIMEOUT);
}

static void a_guest_that_was_kicked_while_away_stays_out(void **state) {
    party group = party_of(*state, 3, NULL);
    player_cut_off(group.all[1]);
    assert_ok(arnet_kick(group.all[0]->node, group.all[1]->id, 0, NULL));
    world_run(group.world, 3 * TIMEOUT);
    player_reconnect(group.all[1]);
    await_event(group.all[1], ARNET_EVENT_LEFT);
    assert_int_equal(peer_count(group.all[0]), 2);
}

static void an_announced_suspension_shows_at_once(void **state) {
    party group = party_of(*state, 3, NULL);
    player *sleeper = group.all[1];
    assert_result(arnet_suspend(sleeper->node, 2), ARNET_ERROR_INVALID_ARGUMENT);
    assert_ok(arnet_suspend(sleeper->node, 0));
    world_run(group.world, 100 * MS);
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(last_event(group.all[i], ARNET_EVENT_PEER_AWAY)->peer, sleeper->id);
        assert_int_equal(peer_info(group.all[i], sleeper).presence, ARNET_PRESENCE_SUSPENDED);
    }
    player *late = world_add_guest(group.all[0], NULL);
    assert_int_equal(last_event(late, ARNET_EVENT_PEER_AWAY)->code, ARNET_PRESENCE_SUSPENDED);
    sleeper->frozen = true;
    world_run(group.world, 30 * SECONDS);
    sleeper->frozen = false;
    assert_ok(arnet_resume(sleeper->node));
    world_run(group.world, SECONDS);
    for (uint32_t i = 0; i < 3; i++)
        assert_int_equal(last_event(group.all[i], ARNET_EVENT_PEER_BACK)->peer, sleeper->id);
}

static void a_suspended_host_that_keeps_its_role_is_waited_for(void **state) {
    party group = party_of(*state, 4, NULL);
    player *host = group.all[0];
    party_start_talking(&group);
    assert_ok(arnet_suspend(host->node, ARNET_SUSPEND_KEEP_HOSTING));
    assert_int_equal(await_event(host, ARNET_EVENT_PEER_AWAY)->peer, host->id);
    host->frozen = true;
    world_run(group.world, GRACE - 2 * SECONDS);
    host->frozen = false;
    assert_ok(arnet_resume(host->node));
    world_run(group.world, SECONDS);
    party_stop_talking(&group);
    for (uint32_t i = 0; i < group.count; i++) {
        assert_heard_everything(group.all[i], &group);
        assert_int_equal(seen(group.all[i], ARNET_EVENT_PEER_BACK), 1);
        assert_int_equal(arnet_host_id(group.all[i]->node), host->id);
    }
}

static void a_suspended_host_is_replaced_once_the_grace_is_over(void **state) {
    party group = party_of(*state, 3, NULL);
    player *host = group.all[0];
    assert_ok(arnet_suspend(host->node, ARNET_SUSPEND_KEEP_HOSTING));
    await_event(host, ARNET_EVENT_PEER_AWAY);
    host->frozen = true;
    uint64_t since = world_now(group.world);
    await_successor(&group, host);
    assert_in_range(world_now(group.world) - since, GRACE - SECONDS, GRACE + SECONDS);
}

static void a_clock_that_jumps_times_nobody_out(void **state) {
    party group = party_of(*state, 4, NULL);
    party_start_talking(&group);
    world_run(group.world, SECONDS);
    arnet_sim_advance(group.world->sim, 3600 * SECONDS);
    for (uint32_t i = 0; i < group.count; i++)
        group.all[i]->next_frame = world_now(group.world);
    world_run(group.world, SECONDS);
    party_stop_talking(&group);
    for (uint32_t i = 0; i < group.count; i++) {
        assert_heard_everything(group.all[i], &group);
        assert_int_equal(seen(group.all[i], ANY_EVENT), seen(group.all[i], ARNET_EVENT_MESSAGE));
    }
}

static void a_join_outlasts_a_pause_of_the_app(void **state) {
    world *w = *state;
    player *host = world_add_host(w, NULL);
    player *guest = world_add(w, NULL);
    player_cut_off(guest);
    assert_ok(player_join(guest, host, WORLD_CODE));
    world_run(w, SECONDS);
    guest->frozen = true;
    world_run(w, 5 * TIMEOUT);
    guest->frozen = false;
    player_reconnect(guest);
    assert_int_equal(await_verdict(guest), ARNET_REASON_NONE);
}

static void a_server_that_sleeps_on_its_deadline_keeps_the_same_times(void **state) {
    party group = party_of(*state, 2, &(arnet_host_options){.flags = ARNET_HOST_NO_MIGRATION});
    player_cut_off(group.all[1]);
    uint64_t since = world_now(group.world);
    uint32_t wakes = world_run_on_deadlines(group.world, TIMEOUT + GRACE + SECONDS);
    assert_in_range(last_event(group.all[0], ARNET_EVENT_PEER_AWAY)->time - since,
                    TIMEOUT - SECONDS, TIMEOUT);
    assert_in_range(last_event(group.all[0], ARNET_EVENT_PEER_LEFT)->time - since,
                    TIMEOUT + GRACE - SECONDS, TIMEOUT + GRACE);
    assert_in_range(last_event(group.all[1], ARNET_EVENT_LEFT)->time - since,
                    TIMEOUT + GRACE - SECONDS, TIMEOUT + GRACE);
    assert_in_range(wakes, 1, 1500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_silent_guest_is_away_and_comes_back_with_nothing_lost),
        WORLD_TEST(a_guest_comes_out_of_a_tunnel_with_a_new_address),
        WORLD_TEST(a_guest_comes_back_on_a_radio_that_it_did_not_have),
        WORLD_TEST(past_the_grace_it_is_gone_and_learns_so_at_once),
        WORLD_TEST(a_guest_that_was_kicked_while_away_stays_out),
        WORLD_TEST(an_announced_suspension_shows_at_once),
        WORLD_TEST(a_suspended_host_that_keeps_its_role_is_waited_for),
        WORLD_TEST(a_suspended_host_is_replaced_once_the_grace_is_over),
        WORLD_TEST(a_clock_that_jumps_times_nobody_out),
        WORLD_TEST(a_join_outlasts_a_pause_of_the_app),
        WORLD_TEST(a_server_that_sleeps_on_its_deadline_keeps_the_same_times),
    };
    return RUN_TESTS(tests);
}
