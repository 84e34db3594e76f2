/* Sending: who gets a message, how large it may be, and when a send is refused. */
#include "support/world.h"

enum { HOST = 1, ALICE = 2, BOB = 4, MODES = 4 };

/* Sends the message in every mode, and checks that just these players get one copy of each. */
static void expect_recipients(player *sender, arnet_message message, uint32_t recipients) {
    world *w = sender->world;
    message.data_size = 33;
    for (message.mode = 0; message.mode < MODES; message.mode++) {
        world_forget_events(w);
        message.type = dice_below(&w->dice, UINT32_MAX);
        message.channel = dice_below(&w->dice, ARNET_CHANNEL_COUNT);
        assert_ok(player_send(sender, message));
        world_run(w, 100 * MS);
        for (uint32_t i = 0; i < w->player_count; i++) {
            assert_int_equal(seen(w->players[i], ANY_EVENT), recipients >> i & 1);
            if (!(recipients >> i & 1))
                continue;
            const logged_event *event = last_event(w->players[i], ARNET_EVENT_MESSAGE);
            assert_message(event, sender, message.type, 33);
            assert_int_equal(event->code, message.mode);
            assert_int_equal(event->channel, message.channel);
            assert_int_equal(event->id, 0);
        }
    }
}

static void all_others_and_host_mean_the_same_for_every_sender(void **state) {
    trio t = world_trio(*state, NULL);
    for (uint32_t i = 0; i < 3; i++) {
        player *sender = t.world->players[i];
        expect_recipients(sender, (arnet_message){.to = ARNET_TO_ALL}, HOST | ALICE | BOB);
        expect_recipients(sender, (arnet_message){.to = ARNET_TO_OTHERS}, 7U & ~(1U << i));
        expect_recipients(sender, (arnet_message){.to = ARNET_TO_HOST}, HOST);
    }
}

static void an_id_is_that_peer_alone_even_yourself(void **state) {
    trio t = world_trio(*state, NULL);
    for (uint32_t from = 0; from < 3; from++)
        for (uint32_t to = 0; to < 3; to++)
            expect_recipients(t.world->players[from],
                              (arnet_message){.to = t.world->players[to]->id}, 1U << to);
}

static void a_list_is_any_set_of_peers_even_none(void **state) {
    trio t = world_trio(*state, NULL);
    world_add_guest(t.host, NULL);
    world_run(t.world, 100 * MS);
    for (uint32_t set = 0; set < 16; set++) {
        uint32_t ids[4];
        arnet_message message = {.to = ARNET_TO_LIST, .peers = set ? ids : NULL};
        for (uint32_t i = 4; i-- > 0;)
            if (set >> i & 1)
                ids[message.peer_count++] = t.world->players[i]->id;
        expect_recipients(t.host, message, set);
        expect_recipients(t.alice, message, set);
    }
}

static void a_list_skips_repeats_and_strangers(void **state) {
    trio t = world_trio(*state, NULL);
    const uint32_t ids[] = {t.bob->id, 9999, t.host->id, 0, t.bob->id, ARNET_TO_ALL, t.host->id};
    arnet_message message = {.to = ARNET_TO_LIST, .peers = ids, .peer_count = LENGTH(ids)};
    expect_recipients(t.host, message, HOST | BOB);
    expect_recipients(t.alice, message, HOST | BOB);
}

static void a_message_for_a_peer_that_just_left_harms_nobody(void **state) {
    trio t = world_trio(*state, NULL);
    player_destroy_node(t.bob);
    assert_ok(SEND(t.alice, .to = t.bob->id, .type = 1, .data_size = 500 * KIB));
    assert_ok(SEND(t.alice, .to = ARNET_TO_HOST, .type = 2));
    assert_message(await_event(t.host, ARNET_EVENT_MESSAGE), t.alice, 2, 0);
    assert_result(SEND(t.alice, .to = t.bob->id), ARNET_ERROR_NOT_FOUND);
}

static void a_lone_host_can_send_to_others(void **state) {
    player *host = world_add_host(*state, NULL);
    expect_recipients(host, (arnet_message){.to = ARNET_TO_OTHERS}, 0);
    expect_recipients(host, (arnet_message){.to = ARNET_TO_ALL}, HOST);
}

static void no_type_is_reserved(void **state) {
    trio t = world_trio(*state, NULL);
    const uint32_t types[] = {0, 0, 1, 127, 128, 255, 256, 65535, 65536, 1U << 31, UINT32_MAX, 0};
    for (int32_t mode = 0; mode < MODES; mode++) {
        for (size_t i = 0; i < LENGTH(types); i++)
            assert_ok(arnet_send(t.alice->node, t.bob->id, types[i], mode, "hi", 2));
        for (size_t i = 0; i < LENGTH(types); i++) {
            const logged_event *event = await_event(t.bob, ARNET_EVENT_MESSAGE);
            assert_int_equal(event->type, types[i]);
            assert_int_equal(event->channel, ARNET_CHANNEL_DEFAULT);
            assert_string_equal(event->data, "hi");
        }
    }
}

static void every_size_around_a_packet_arrives_whole(void **state) {
    trio t = world_trio(*state, NULL);
    for (int32_t mode = 0; mode < MODES; mode++) {
        for (uint32_t size = 0; size < 2500; size += size < 1500 ? 1 : 3) {
            assert_ok(
                SEND(t.alice, .to = t.bob->id, .mode = mode, .type = size, .data_size = size));
            assert_message(await_event(t.bob, ARNET_EVENT_MESSAGE), t.alice, size, size);
        }
        world_forget_events(t.world);
    }
}

static void sizes_around_each_power_of_two_arrive_whole(void **state) {
    trio t = world_trio(*state, NULL);
    for (uint32_t power = 4 * KIB; power <= 2 * MIB; power *= 2) {
        for (uint32_t size = power - 1; size <= power + 1; size++) {
            assert_ok(SEND(t.alice, .to = ARNET_TO_ALL, .type = size, .data_size = size));
            for (uint32_t i = 0; i < 3; i++)
                assert_message(await_event(t.world->players[i], ARNET_EVENT_MESSAGE), t.alice, size,
                               size);
            world_forget_events(t.world);
        }
    }
}

static void expect_limit(player *from, player *to, int32_t mode, uint32_t limit) {
    for (uint32_t size = limit - 1; size <= limit; size++) {
        assert_ok(SEND(from, .to = to->id, .mode = mode, .type = 1, .data_size = size));
        assert_message(await_event(to, ARNET_EVENT_MESSAGE), from, 1, size);
        world_run(from->world, 100 * MS);
        world_forget_events(from->world);
    }
    assert_result(SEND(from, .to = to->id, .mode = mode, .data_size = limit + 1),
                  ARNET_ERROR_TOO_LARGE);
    assert_ok(SEND(from, .to = to->id, .mode = mode, .type = 2, .data_size = 1));
    assert_message(await_event(to, ARNET_EVENT_MESSAGE), from, 2, 1);
}

static void unreliable_messages_go_up_to_8_kib_and_no_further(void **state) {
    trio t = world_trio(*state, NULL);
    expect_limit(t.alice, t.bob, ARNET_UNRELIABLE_ORDERED, ARNET_MAX_UNRELIABLE);
    expect_limit(t.alice, t.bob, ARNET_UNRELIABLE_UNORDERED, ARNET_MAX_UNRELIABLE);
}

static void reliable_messages_go_up_to_64_mib_and_no_further(void **state) {
    trio t = world_trio(*state, NULL);
    expect_limit(t.alice, t.bob, ARNET_RELIABLE_ORDERED, ARNET_MAX_RELIABLE);
    expect_limit(t.host, t.alice, ARNET_RELIABLE_UNORDERED, ARNET_MAX_RELIABLE);
}

static void a_refused_send_reaches_nobody(void **state) {
    trio t = world_trio(*state, NULL);
    static const uint32_t crowd[ARNET_MAX_PEERS + 1];
    const struct {
        arnet_message message;
        int32_t error;
    } cases[] = {
        {{.to = ARNET_TO_ALL, .mode = -1}, ARNET_ERROR_INVALID_ARGUMENT},
        {{.to = ARNET_TO_ALL, .mode = MODES}, ARNET_ERROR_INVALID_ARGUMENT},
        {{.to = ARNET_TO_ALL, .channel = ARNET_CHANNEL_COUNT}, ARNET_ERROR_INVALID_ARGUMENT},
        {{.to = ARNET_TO_ALL, .flags = 1U << 20}, ARNET_ERROR_INVALID_ARGUMENT},
        {{.to = ARNET_TO_LIST, .peer_count = 1}, ARNET_ERROR_INVALID_ARGUMENT},
        {{.to = ARNET_TO_LIST, .peers = crowd, .peer_count = LENGTH(crowd)},
         ARNET_ERROR_INVALID_ARGUMENT},
        {{.to = ARNET_TO_ALL, .data = "", .data_size = UINT32_MAX}, ARNET_ERROR_TOO_LARGE},
        {{.to = 9999}, ARNET_ERROR_NOT_FOUND},
    };
    for (uint32_t sender = 0; sender < 2; sender++) {
        player *p = t.world->players[sender];
        for (size_t i = 0; i < LENGTH(cases); i++)
            assert_result(player_send(p, cases[i].message), cases[i].error);
        assert_true(SEND(p, .to = 0) < 0);
        assert_result(arnet_send(p->node, ARNET_TO_ALL, 0, 0, NULL, 1),
                      ARNET_ERROR_INVALID_ARGUMENT);
        assert_result(arnet_send(p->node, ARNET_TO_LIST, 0, 0, NULL, 0),
                      ARNET_ERROR_INVALID_ARGUMENT);
        assert_result(arnet_send_message(p->node, NULL, NULL), ARNET_ERROR_INVALID_ARGUMENT);
    }
    assert_result(SEND(world_add(t.world, NULL), .to = ARNET_TO_ALL), ARNET_ERROR_NOT_IN_SESSION);
    world_run(t.world, 1 * SECONDS);
    assert_int_equal(seen(t.host, ANY_EVENT) + seen(t.alice, ANY_EVENT) + seen(t.bob, ANY_EVENT),
                     0);
}

static void a_batch_stops_at_its_first_refusal(void **state) {
    trio t = world_trio(*state, NULL);
    arnet_message batch[4];
    for (uint32_t i = 0; i < LENGTH(batch); i++)
        batch[i] = (arnet_message){.size = sizeof batch[i], .to = t.bob->id, .type = i};
    batch[2].to = 9999;
    assert_result(arnet_send_batch(t.alice->node, batch, 4, sizeof batch[0]), 2);
    assert_result(arnet_send_batch(t.alice->node, batch + 2, 2, sizeof batch[0]),
                  ARNET_ERROR_NOT_FOUND);
    assert_result(arnet_send_batch(t.alice->node, batch, 0, sizeof batch[0]), 0);
    world_run(t.world, 1 * SECONDS);
    assert_int_equal(seen(t.bob, ANY_EVENT), 2);
    assert_message(last_event(t.bob, ARNET_EVENT_MESSAGE), t.alice, 1, 0);
}

static void a_frames_messages_wait_for_the_flush_and_share_a_packet(void **state) {
    trio t = world_trio(*state, NULL);
    t.alice->datagrams_sent = 0;
    for (uint32_t i = 0; i < 40; i++)
        assert_ok(SEND(t.alice, .to = ARNET_TO_HOST, .mode = (int32_t)i % MODES, .channel = i % 3,
                       .type = i, .data_size = 12));
    assert_int_equal(t.alice->datagrams_sent, 0);
    assert_ok(arnet_flush(t.alice->node));
    assert_int_equal(t.alice->datagrams_sent, 1);
    player_frame(t.host);
    assert_int_equal(seen(t.host, ARNET_EVENT_MESSAGE), 40);
}

static void a_running_session_allocates_nothing_per_message(void **state) {
    trio t = world_trio(*state, NULL);
    for (int frame = 0; frame < 1200; frame++) {
        if (frame == 200)
            t.host->heap.requests = t.alice->heap.requests = t.bob->heap.requests = 0;
        for (int32_t mode = 0; mode < MODES; mode++)
            assert_ok(SEND(t.alice, .to = ARNET_TO_ALL, .mode = mode, .data_size = 40));
        world_step(t.world);
    }
    assert_true(seen(t.bob, ARNET_EVENT_MESSAGE) > 4700);
    for (uint32_t i = 0; i < 3; i++)
        assert_in_range(t.world->players[i]->heap.requests, 0, 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(all_others_and_host_mean_the_same_for_every_sender),
        WORLD_TEST(an_id_is_that_peer_alone_even_yourself),
        WORLD_TEST(a_list_is_any_set_of_peers_even_none),
        WORLD_TEST(a_list_skips_repeats_and_strangers),
        WORLD_TEST(a_message_for_a_peer_that_just_left_harms_nobody),
        WORLD_TEST(a_lone_host_can_send_to_others),
        WORLD_TEST(no_type_is_reserved),
        WORLD_TEST(every_size_around_a_packet_arrives_whole),
        WORLD_TEST(sizes_around_each_power_of_two_arrive_whole),
        WORLD_TEST(unreliable_messages_go_up_to_8_kib_and_no_further),
        WORLD_TEST(reliable_messages_go_up_to_64_mib_and_no_further),
        WORLD_TEST(a_refused_send_reaches_nobody),
        WORLD_TEST(a_batch_stops_at_its_first_refusal),
        WORLD_TEST(a_frames_messages_wait_for_the_flush_and_share_a_packet),
        WORLD_TEST(a_running_session_allocates_nothing_per_message),
    };
    return RUN_TESTS(tests);
}
