/* Guests that have both UDP and Bluetooth. */
#include "support/places.h"
#include "support/radio.h"

static player *with_radio(player *p) {
    SET_RADIO(p, .mtu = 185);
    return p;
}

static void await_move(player *a, player *b, const char *transport) {
    player *ends[] = {a, b};
    for (int i = 0; i < 2; i++) {
        const logged_event *move = await_event(ends[i], ARNET_EVENT_TRANSPORT);
        assert_int_equal(move->peer, ends[!i]->id);
        assert_string_equal(move->data, transport);
    }
    assert_true(link_is_on(a, b, transport) && link_is_on(b, a, transport));
}

static void a_guest_that_came_by_bluetooth_finds_udp(void **state) {
    player *host = with_radio(world_add_host(*state, NULL));
    player *guest = world_add_outdoor_guest(host, (arnet_sim_radio){0});
    world_run(*state, 30 * SECONDS);
    assert_int_equal(seen(guest, ARNET_EVENT_TRANSPORT), 0);
    player_reconnect(guest);
    await_move(host, guest, SIM_UDP);
}

static void radios_that_come_after_the_join_are_used(void **state) {
    for (int host_is_first = 0; host_is_first < 2; host_is_first++) {
        trio t = world_trio(world_renew(state, 1), NULL);
        with_radio(host_is_first ? t.host : t.alice);
        world_run(t.world, 5 * SECONDS);
        with_radio(host_is_first ? t.alice : t.host);
        world_run(t.world, 5 * SECONDS);
        player_cut_off(t.alice);
        await_move(t.host, t.alice, "ble");
        assert_ok(SEND(t.bob, .to = t.alice->id, .type = 1, .data_size = 5000));
        assert_message(await_event(t.alice, ARNET_EVENT_MESSAGE), t.bob, 1, 5000);
        assert_int_equal(seen(t.bob, ARNET_EVENT_TRANSPORT), 0);
    }
}

static void a_fast_transfer_goes_on_slowly_and_then_fast_again(void **state) {
    world *w = *state;
    player *host = with_radio(world_add_host(w, NULL));
    player *guest = with_radio(world_add_guest(host, NULL));
    SET_LINK(guest, ARNET_SIM_BOTH, .delay = 10 * MS, .rate = 20000000);
    world_run(w, 3 * SECONDS);
    assert_ok(SEND(host, .to = guest->id, .type = 1, .data_size = 4000 * KIB, .channel = 1));
    world_run(w, 500 * MS);
    player_cut_off(guest);
    await_move(host, guest, "ble");

    assert_ok(SEND(host, .to = guest->id, .type = 2, .data_size = 100));
    RUN_UNTIL_WITHIN(w, seen(guest, ARNET_EVENT_MESSAGE), SECONDS);
    world_run(w, 5 * SECONDS);
    assert_message(last_event(guest, ARNET_EVENT_MESSAGE), host, 2, 100);

    player_reconnect(guest);
    RUN_UNTIL_WITHIN(w, seen(guest, ARNET_EVENT_MESSAGE) == 2, 10 * SECONDS);
    assert_message(last_event(guest, ARNET_EVENT_MESSAGE), host, 1, 4000 * KIB);
}

static void trouble_with_the_standby_goes_unnoticed(void **state) {
    world *w = *state;
    player *host = with_radio(world_add_host(w, NULL));
    player *guest = with_radio(world_add_guest(host, NULL));
    world_run(w, 3 * SECONDS);
    SET_RADIO(host, .flags = ARNET_SIM_RADIO_OFF);
    world_run(w, 60 * SECONDS);
    with_radio(host);
    world_run(w, 20 * SECONDS);
    assert_int_equal(seen(guest, ARNET_EVENT_TRANSPORT) + seen(guest, ARNET_EVENT_ERROR), 0);
    player_cut_off(guest);
    await_move(host, guest, "ble");
}

static void udp_that_keeps_failing_is_trusted_less(void **state) {
    world *w = *state;
    player *host = with_radio(world_add_host(w, NULL));
    player *guest = with_radio(world_add_guest(host, NULL));
    world_run(w, 3 * SECONDS);
    uint64_t waits[4];
    for (size_t i = 0; i < LENGTH(waits); i++) {
        player_cut_off(guest);
        await_move(host, guest, "ble");
        player_reconnect(guest);
        uint64_t start = world_now(w);
        await_move(host, guest, SIM_UDP);
        waits[i] = world_now(w) - start;
    }
    assert_true(waits[3] > 2 * waits[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_guest_that_came_by_bluetooth_finds_udp),
        WORLD_TEST(radios_that_come_after_the_join_are_used),
        WORLD_TEST(a_fast_transfer_goes_on_slowly_and_then_fast_again),
        WORLD_TEST(trouble_with_the_standby_goes_unnoticed),
        WORLD_TEST(udp_that_keeps_failing_is_trusted_less),
    };
    return RUN_TESTS(tests);
}
