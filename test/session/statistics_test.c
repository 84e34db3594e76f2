/* arnet_get_peer()'s figures, against what the simulator really did. */
#include "support/world.h"

static void stream(player *from, uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++) {
        assert_ok(SEND(from, .to = ARNET_TO_OTHERS, .mode = ARNET_UNRELIABLE_UNORDERED,
                       .data_size = 100));
        world_run(from->world, from->frame_interval);
    }
}

static void you_have_no_link_to_yourself(void **state) {
    trio t = world_trio(*state, NULL);
    arnet_peer_info self = peer_info(t.alice, t.alice);
    assert_string_equal(self.name, "alice");
    static const uint8_t zeroes[sizeof self];
    size_t link = offsetof(arnet_peer_info, transport);
    assert_memory_equal((uint8_t *)&self + link, zeroes, sizeof self - link);
}

static void an_unknown_peer_or_unset_size_is_an_error(void **state) {
    trio t = world_trio(*state, NULL);
    arnet_peer_info info = {0};
    assert_result(arnet_get_peer(t.host->node, t.bob->id, &info), ARNET_ERROR_INVALID_ARGUMENT);
    assert_result(arnet_get_peer(t.host->node, t.bob->id, NULL), ARNET_ERROR_INVALID_ARGUMENT);
    info.size = sizeof info;
    assert_result(arnet_get_peer(t.host->node, 0, &info), ARNET_ERROR_NOT_FOUND);
    assert_result(arnet_get_peer(t.alice->node, 9999, &info), ARNET_ERROR_NOT_FOUND);
}

static void the_round_trip_leaves_out_the_frames(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_BOTH, .delay = 10 * MS);
    SET_LINK(t.bob, ARNET_SIM_BOTH, .delay = 35 * MS);
    t.host->frame_interval = 33 * MS;
    t.alice->frame_interval = t.bob->frame_interval = 50 * MS;
    for (int i = 0; i < 200; i++) {
        stream(t.alice, 1);
        stream(t.bob, 1);
    }
    assert_in_range(peer_info(t.alice, t.host).round_trip, 18 * MS, 23 * MS);
    assert_in_range(peer_info(t.host, t.alice).round_trip, 18 * MS, 23 * MS);
    assert_in_range(peer_info(t.host, t.bob).round_trip, 67 * MS, 74 * MS);
    assert_in_range(peer_info(t.alice, t.bob).round_trip, 80 * MS, 100 * MS);
}

static void bytes_and_packets_are_those_on_the_wire(void **state) {
    trio t = world_trio(*state, NULL);
    arnet_peer_info sender = peer_info(t.alice, t.host);
    arnet_peer_info receiver = peer_info(t.host, t.alice);
    t.alice->bytes_sent = t.alice->datagrams_sent = 0;
    assert_ok(SEND(t.alice, .to = ARNET_TO_HOST, .data_size = 300 * KIB));
    await_event(t.host, ARNET_EVENT_MESSAGE);
    world_run(t.world, 100 * MS);
    t.alice->frozen = true;
    world_run(t.world, 20 * MS);

    arnet_peer_info sent = peer_info(t.alice, t.host);
    arnet_peer_info received = peer_info(t.host, t.alice);
    assert_int_equal(sent.bytes_sent - sender.bytes_sent, t.alice->bytes_sent);
    assert_int_equal(sent.packets_sent - sender.packets_sent, t.alice->datagrams_sent);
    assert_int_equal(received.bytes_received - receiver.bytes_received, t.alice->bytes_sent);
    assert_int_equal(received.packets_received - receiver.packets_received,
                     t.alice->datagrams_sent);
    assert_int_equal(sent.packets_lost, 0);
    assert_string_equal(sent.transport, "sim");
    assert_in_range(sent.max_datagram, 1200, ARNET_MAX_DATAGRAM);
    assert_true(sent.window >= sent.max_datagram);
    assert_int_equal(peer_info(t.alice, t.bob).bytes_sent, sent.bytes_sent);
}

static void loss_follows_the_link_up_and_down(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_UP, .delay = 10 * MS, .loss = 0.1F);
    stream(t.alice, 200);
    float sum = 0;
    for (int i = 0; i < 20; i++) {
        stream(t.alice, 100);
        sum += peer_info(t.alice, t.host).loss;
    }
    assert_float_equal(sum / 20, 0.1F, 0.04F);
    arnet_peer_info info = peer_info(t.alice, t.host);
    assert_in_range(info.packets_lost, info.packets_sent / 14, info.packets_sent / 7);

    SET_LINK(t.alice, ARNET_SIM_UP, .delay = 10 * MS);
    stream(t.alice, 1000);
    assert_true(peer_info(t.alice, t.host).loss < 0.01F);
}

static void reliable_bytes_are_queued_until_acknowledged(void **state) {
    trio t = world_trio(*state, NULL);
    assert_int_equal(peer_info(t.host, t.bob).queued_bytes, 0);
    player_cut_off(t.bob);
    for (int i = 0; i < 100; i++)
        assert_ok(SEND(t.host, .to = ARNET_TO_OTHERS, .data_size = 1000));
    world_run(t.world, 1 * SECONDS);
    assert_in_range(peer_info(t.host, t.bob).queued_bytes, 100000, 103000);
    assert_int_equal(peer_info(t.host, t.alice).queued_bytes, 0);
    player_reconnect(t.bob);
    RUN_UNTIL_WITHIN(t.world, peer_info(t.host, t.bob).queued_bytes == 0, 5 * SECONDS);
    assert_int_equal(seen(t.bob, ARNET_EVENT_MESSAGE), 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(you_have_no_link_to_yourself),
        WORLD_TEST(an_unknown_peer_or_unset_size_is_an_error),
        WORLD_TEST(the_round_trip_leaves_out_the_frames),
        WORLD_TEST(bytes_and_packets_are_those_on_the_wire),
        WORLD_TEST(loss_follows_the_link_up_and_down),
        WORLD_TEST(reliable_bytes_are_queued_until_acknowledged),
    };
    return RUN_TESTS(tests);
}
