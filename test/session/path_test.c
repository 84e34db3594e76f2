/* A path that changes under the session: its datagram size, its addresses, its silence. */
#include "support/world.h"

static void a_message_completes_when_large_datagrams_vanish(void **state) {
    const uint32_t mtus[] = {1200, 1199, 576, 300, ARNET_MIN_DATAGRAM};
    for (size_t run = 0; run < 2 * LENGTH(mtus); run++) {
        world *w = world_renew(state, 1);
        player *host = world_add_host(w, NULL);
        player *guest = world_add(w, NULL);
        arnet_sim_link link = {.delay = 10 * MS, .rate = 2 * MBIT};
        bool from_the_start = run % 2;
        link.mtu = from_the_start ? mtus[run / 2] : 0;
        player_set_link(guest, ARNET_SIM_BOTH, link);
        assert_ok(player_join(guest, host, WORLD_CODE));
        assert_int_equal(await_verdict(guest), ARNET_REASON_NONE);

        assert_ok(SEND(guest, .to = ARNET_TO_HOST, .type = 1, .data_size = 100000));
        assert_ok(SEND(host, .to = guest->id, .type = 2, .data_size = 100000));
        world_run(w, 150 * MS);
        link.mtu = mtus[run / 2];
        player_set_link(guest, ARNET_SIM_BOTH, link);
        world_run(w, 8 * SECONDS);
        assert_message(last_event(host, ARNET_EVENT_MESSAGE), guest, 1, 100000);
        assert_message(last_event(guest, ARNET_EVENT_MESSAGE), host, 2, 100000);
        assert_in_range(peer_info(guest, host).max_datagram, ARNET_MIN_DATAGRAM, link.mtu);
    }
}

static void a_message_completes_when_a_probed_size_stops_passing(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_BOTH, .delay = 2 * MS, .rate = 200 * MBIT);
    assert_ok(SEND(t.alice, .to = ARNET_TO_HOST, .data_size = 4 * MIB));
    await_event(t.host, ARNET_EVENT_MESSAGE);
    assert_true(peer_info(t.alice, t.host).max_datagram > 1200);

    SET_LINK(t.alice, ARNET_SIM_BOTH, .delay = 2 * MS, .rate = 2 * MBIT);
    world_forget_events(t.world);
    assert_ok(SEND(t.alice, .to = ARNET_TO_HOST, .type = 1, .data_size = 100000));
    await_event(t.host, ARNET_EVENT_RECEIVE_PROGRESS);
    assert_true(peer_info(t.alice, t.host).max_datagram > 1200);
    SET_LINK(t.alice, ARNET_SIM_BOTH, .delay = 2 * MS, .rate = 2 * MBIT, .mtu = 1200);
    RUN_UNTIL_WITHIN(t.world, seen(t.host, ARNET_EVENT_MESSAGE), 8 * SECONDS);
    assert_message(last_event(t.host, ARNET_EVENT_MESSAGE), t.alice, 1, 100000);
    assert_in_range(peer_info(t.alice, t.host).max_datagram, ARNET_MIN_DATAGRAM, 1200);
}

static void unreliable_traffic_alone_discovers_a_small_path(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_UP, .delay = 10 * MS, .mtu = 576);
    for (int frame = 0; frame < 600; frame++) {
        if (frame == 500)
            world_forget_events(t.world);
        assert_ok(SEND(t.alice, .to = ARNET_TO_HOST, .mode = ARNET_UNRELIABLE_UNORDERED,
                       .data_size = 900));
        world_step(t.world);
    }
    assert_true(seen(t.host, ARNET_EVENT_MESSAGE) >= 90);
}

static void an_outage_does_not_shrink_datagrams_for_good(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_BOTH, .delay = 10 * MS, .rate = 2 * MBIT);
    assert_ok(SEND(t.alice, .to = ARNET_TO_HOST, .data_size = 2 * MIB));
    world_run(t.world, 500 * MS);
    player_cut_off(t.alice);
    world_run(t.world, 5 * SECONDS);
    player_reconnect(t.alice);
    assert_message(await_event(t.host, ARNET_EVENT_MESSAGE), t.alice, 0, 2 * MIB);
    assert_true(peer_info(t.alice, t.host).max_datagram >= 1200);
}

static void a_guest_keeps_its_session_when_its_port_and_address_change(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_BOTH, .delay = 25 * MS, .loss = 0.05F);
    const int32_t changes[] = {ARNET_SIM_NEW_PORT, ARNET_SIM_NEW_MACHINE};
    uint32_t sent = 0;
    for (size_t i = 0; i < LENGTH(changes); i++) {
        for (int frame = 0; frame < 300; frame++, sent++) {
            if (frame == 100)
                assert_ok(arnet_sim_rebind(t.world->sim, t.alice->station, changes[i]));
            assert_ok(SEND(t.alice, .to = ARNET_TO_HOST, .type = sent, .data_size = 200));
            assert_ok(SEND(t.host, .to = t.alice->id, .type = sent, .data_size = 200));
            world_step(t.world);
        }
        assert_true(seen(t.alice, ARNET_EVENT_MESSAGE) > sent - 50);
    }
    for (uint32_t i = 0; i < sent; i++) {
        assert_message(await_event(t.host, ARNET_EVENT_MESSAGE), t.alice, i, 200);
        assert_message(await_event(t.alice, ARNET_EVENT_MESSAGE), t.host, i, 200);
    }
    assert_int_equal(seen(t.bob, ANY_EVENT), 0);
}

static void a_guest_that_only_listens_is_found_at_its_new_address(void **state) {
    trio t = world_trio(*state, NULL);
    assert_ok(arnet_sim_rebind(t.world->sim, t.alice->station, ARNET_SIM_NEW_MACHINE));
    assert_ok(SEND(t.host, .to = t.alice->id));
    RUN_UNTIL_WITHIN(t.world, seen(t.alice, ARNET_EVENT_MESSAGE), 2 * SECONDS);
}

static void a_join_survives_a_change_of_address_at_any_step(void **state) {
    player *host = world_add_host(*state, NULL);
    for (uint64_t steps = 0; steps < 6; steps++) {
        player *guest = world_add(*state, NULL);
        assert_ok(player_join(guest, host, WORLD_CODE));
        world_run(*state, steps * WORLD_FRAME);
        assert_ok(arnet_sim_rebind(host->world->sim, guest->station, ARNET_SIM_NEW_PORT));
        assert_int_equal(await_verdict(guest), ARNET_REASON_NONE);
    }
    world_run(*state, 15 * SECONDS);
    assert_int_equal(peer_count(host), 7);
}

static void delivery_resumes_promptly_after_an_outage(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_BOTH, .delay = 20 * MS);
    player_cut_off(t.alice);
    assert_ok(SEND(t.alice, .to = ARNET_TO_HOST));
    world_run(t.world, 7 * SECONDS);
    player_reconnect(t.alice);
    RUN_UNTIL_WITHIN(t.world, seen(t.host, ARNET_EVENT_MESSAGE), 1500 * MS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_message_completes_when_large_datagrams_vanish),
        WORLD_TEST(a_message_completes_when_a_probed_size_stops_passing),
        WORLD_TEST(unreliable_traffic_alone_discovers_a_small_path),
        WORLD_TEST(an_outage_does_not_shrink_datagrams_for_good),
        WORLD_TEST(a_guest_keeps_its_session_when_its_port_and_address_change),
        WORLD_TEST(a_guest_that_only_listens_is_found_at_its_new_address),
        WORLD_TEST(a_join_survives_a_change_of_address_at_any_step),
        WORLD_TEST(delivery_resumes_promptly_after_an_outage),
    };
    return RUN_TESTS(tests);
}
