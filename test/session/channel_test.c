/* What waits for what: channels, priorities, losses and other senders. */
#include "support/world.h"

/* Sends a message in a packet of its own, which is lost. Over 128 bytes, it rides in no other. */
static void lose_message(player *sender, player *lossy, int32_t direction, arnet_message message) {
    message.data_size = 500;
    SET_LINK(lossy, direction, .loss = 1);
    assert_ok(player_send(sender, message));
    world_run(sender->world, 3 * WORLD_FRAME);
    SET_LINK(lossy, direction, .delay = 100 * MS);
}

/* Loses `first` on one link of its way, sends `second`, and says whether that came first. */
static bool overtakes(void **state, uint32_t from, uint32_t to, bool on_last_link,
                      arnet_message first, arnet_message second) {
    trio t = world_trio(world_renew(state, 1), NULL);
    player *sender = t.world->players[from];
    player *recipient = t.world->players[to];
    SET_LINK(t.alice, ARNET_SIM_BOTH, .delay = 100 * MS);
    SET_LINK(t.bob, ARNET_SIM_BOTH, .delay = 100 * MS);
    for (int i = 0; i < 20; i++) { /* teaches the links their round trip, so no resend is early */
        assert_ok(SEND(t.alice, .to = ARNET_TO_OTHERS));
        assert_ok(SEND(t.bob, .to = ARNET_TO_OTHERS));
        world_run(t.world, 300 * MS);
    }
    world_run(t.world, 1 * SECONDS);
    world_forget_events(t.world);

    first.to = second.to = recipient->id;
    second.type = 1;
    if (on_last_link) {
        SET_LINK(sender, ARNET_SIM_UP, .delay = 0);
        lose_message(sender, recipient, ARNET_SIM_DOWN, first);
    } else {
        lose_message(sender, sender, ARNET_SIM_UP, first);
    }
    assert_ok(player_send(sender, second));
    world_run(t.world, 3 * SECONDS);
    assert_int_equal(seen(recipient, ARNET_EVENT_MESSAGE), 2);
    return nth_event(recipient, ARNET_EVENT_MESSAGE, 0)->type == 1;
}

static void expect_overtaking(void **state, arnet_message first, arnet_message second,
                              bool expected) {
    assert_int_equal(overtakes(state, 1, 0, false, first, second), expected);
    assert_int_equal(overtakes(state, 0, 2, true, first, second), expected);
    assert_int_equal(overtakes(state, 1, 2, false, first, second), expected);
    assert_int_equal(overtakes(state, 1, 2, true, first, second), expected);
}

static void reliable_ordered_waits_for_a_loss_on_its_channel(void **state) {
    expect_overtaking(state, (arnet_message){.channel = 3}, (arnet_message){.channel = 3}, false);
}

static void reliable_ordered_does_not_wait_for_another_channel(void **state) {
    expect_overtaking(state, (arnet_message){.channel = 3}, (arnet_message){.channel = 4}, true);
    expect_overtaking(state, (arnet_message){.channel = 0}, (arnet_message){.channel = 4}, true);
}

static void the_other_modes_do_not_wait_for_an_earlier_loss(void **state) {
    const arnet_message unordered = {.mode = ARNET_RELIABLE_UNORDERED};
    expect_overtaking(state, unordered, unordered, true);
    for (int32_t mode = ARNET_RELIABLE_UNORDERED; mode <= ARNET_UNRELIABLE_UNORDERED; mode++)
        expect_overtaking(state, (arnet_message){0}, (arnet_message){.mode = mode}, true);
}

/* Sends type 1 on a slow link, then `later_type` on a fast one; returns how many Bob gets. */
static size_t arrivals_after_reordering(void **state, int32_t mode, uint32_t later_type,
                                        uint32_t later_channel) {
    trio t = world_trio(world_renew(state, 1), NULL);
    SET_LINK(t.alice, ARNET_SIM_UP, .delay = 100 * MS);
    assert_ok(SEND(t.alice, .to = t.bob->id, .mode = mode, .type = 1, .data_size = 1));
    world_step(t.world);
    SET_LINK(t.alice, ARNET_SIM_UP, .delay = 0);
    assert_ok(SEND(t.alice, .to = t.bob->id, .mode = mode, .type = later_type,
                   .channel = later_channel, .data_size = 2));
    world_run(t.world, 1 * SECONDS);
    assert_message(nth_event(t.bob, ARNET_EVENT_MESSAGE, 0), t.alice, later_type, 2);
    return seen(t.bob, ARNET_EVENT_MESSAGE);
}

static void unreliable_ordered_drops_only_the_stale_of_the_same_type(void **state) {
    assert_int_equal(arrivals_after_reordering(state, ARNET_UNRELIABLE_ORDERED, 1, 0), 1);
    assert_int_equal(arrivals_after_reordering(state, ARNET_UNRELIABLE_ORDERED, 1, 4), 1);
    assert_int_equal(arrivals_after_reordering(state, ARNET_UNRELIABLE_ORDERED, 2, 0), 2);
    assert_int_equal(arrivals_after_reordering(state, ARNET_UNRELIABLE_UNORDERED, 1, 0), 2);
}

static void unreliable_ordered_is_not_reordered_by_priority(void **state) {
    trio t = world_trio(*state, NULL);
    for (uint32_t from = 0; from < 2; from++) {
        player *sender = t.world->players[from];
        arnet_message message = {.to = t.bob->id, .mode = ARNET_UNRELIABLE_ORDERED};
        for (message.data_size = 1; message.data_size <= 6; message.data_size++) {
            message.channel = message.data_size % 3;
            assert_ok(player_send(sender, message));
        }
        world_run(t.world, 1 * SECONDS);
        assert_int_equal(last_event(t.bob, ARNET_EVENT_MESSAGE)->data_size, 6);
        for (size_t i = 1; i < seen(t.bob, ARNET_EVENT_MESSAGE); i++)
            assert_true(nth_event(t.bob, ARNET_EVENT_MESSAGE, i)->data_size >
                        nth_event(t.bob, ARNET_EVENT_MESSAGE, i - 1)->data_size);
        world_forget_events(t.world);
    }
}

static void one_senders_unreliable_order_is_not_anothers(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_UP, .delay = 100 * MS);
    for (int i = 0; i < 50; i++) {
        assert_ok(SEND(t.alice, .to = t.bob->id, .mode = ARNET_UNRELIABLE_ORDERED));
        for (int j = 0; j < 3; j++)
            assert_ok(SEND(t.host, .to = t.bob->id, .mode = ARNET_UNRELIABLE_ORDERED));
        world_step(t.world);
    }
    world_run(t.world, 1 * SECONDS);
    assert_int_equal(seen(t.bob, ARNET_EVENT_MESSAGE), 200);
}

static void unreliable_messages_wait_a_second_at_most(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_UP, .rate = MBIT / 4);
    for (int32_t mode = ARNET_UNRELIABLE_ORDERED; mode <= ARNET_UNRELIABLE_UNORDERED; mode++) {
        uint64_t start = world_now(t.world);
        for (int i = 0; i < 200; i++)
            assert_ok(SEND(t.alice, .to = ARNET_TO_HOST, .mode = mode, .data_size = 1000));
        world_run(t.world, 8 * SECONDS);
        assert_in_range(seen(t.host, ARNET_EVENT_MESSAGE), 10, 40);
        assert_in_range(last_event(t.host, ARNET_EVENT_MESSAGE)->time - start, 0, 1200 * MS);
        assert_int_equal(peer_info(t.alice, t.host).queued_bytes, 0);
        world_forget_events(t.world);
    }
}

/* Loads channels 2 and 3 alike; returns channel 2's part of the first 100 that Bob gets. */
static uint32_t share_of_channel_2(trio t, player *sender) {
    SET_LINK(t.bob, ARNET_SIM_DOWN, .rate = 1 * MBIT);
    for (uint32_t i = 0; i < 400; i++)
        assert_ok(SEND(sender, .to = t.bob->id, .channel = 2 + i / 200, .data_size = 1000));
    RUN_UNTIL(t.world, seen(t.bob, ARNET_EVENT_MESSAGE) == 400);
    uint32_t share = 0;
    for (size_t i = 0; i < 100; i++)
        share += nth_event(t.bob, ARNET_EVENT_MESSAGE, i)->channel == 2;
    world_forget_events(t.world);
    return share;
}

static void a_higher_priority_goes_first_and_equals_take_turns(void **state) {
    trio t = world_trio(*state, NULL);
    assert_in_range(share_of_channel_2(t, t.host), 40, 60);
    assert_ok(arnet_set_channel_priority(t.host->node, 3, INT32_MAX));
    assert_in_range(share_of_channel_2(t, t.host), 0, 5);
    assert_ok(arnet_set_channel_priority(t.host->node, 3, INT32_MIN));
    assert_in_range(share_of_channel_2(t, t.host), 95, 100);
    assert_result(arnet_set_channel_priority(t.host->node, ARNET_CHANNEL_COUNT, 0),
                  ARNET_ERROR_INVALID_ARGUMENT);
}

static void the_hosts_priorities_govern_what_it_relays(void **state) {
    trio t = world_trio(*state, NULL);
    assert_ok(arnet_set_channel_priority(t.host->node, 3, 1));
    assert_in_range(share_of_channel_2(t, t.alice), 0, 25);
}

static void a_priority_set_while_idle_holds_for_later_links(void **state) {
    trio t = {.world = *state, .host = world_add(*state, NULL)};
    assert_ok(arnet_set_channel_priority(t.host->node, 3, 1));
    assert_ok(player_host(t.host, NULL));
    t.bob = world_add_guest(t.host, NULL);
    assert_in_range(share_of_channel_2(t, t.host), 0, 5);
}

/* The links would queue for two seconds if they were filled, and the transfer takes eight. */
static void bulk_never_stands_ahead_of_small_messages(void **state) {
    for (int relayed_link = 0; relayed_link < 2; relayed_link++) {
        trio t = world_trio(world_renew(state, 1), NULL);
        SET_LINK(relayed_link ? t.bob : t.alice, ARNET_SIM_BOTH, .rate = 2 * MBIT, .delay = 10 * MS,
                 .queue = 2 * SECONDS);
        world_run(t.world, 25 * SECONDS); /* until the links believe the new delay */
        assert_ok(
            SEND(t.alice, .to = t.bob->id, .channel = ARNET_CHANNEL_BULK, .data_size = 2 * MIB));
        for (uint32_t i = 0; i < 60; i++) {
            uint64_t start = world_now(t.world);
            assert_ok(
                SEND(t.alice, .to = t.bob->id, .type = i, .mode = (int32_t)i % 4, .data_size = 50));
            const logged_event *event = await_event(t.bob, ARNET_EVENT_MESSAGE);
            assert_message(event, t.alice, i, 50);
            assert_in_range(event->time - start, 0, 150 * MS);
            RUN_UNTIL(t.world, world_now(t.world) >= start + 100 * MS);
        }
        assert_true(last_event(t.bob, ARNET_EVENT_RECEIVE_PROGRESS)->done > 1200 * KIB);
    }
}

static void a_stalled_transfer_does_not_hold_up_other_senders_on_its_channel(void **state) {
    for (uint32_t channel = 0; channel < 2; channel++) {
        trio t = world_trio(world_renew(state, 1), NULL);
        player *carol = world_add_guest(t.host, NULL);
        SET_LINK(t.alice, ARNET_SIM_UP, .rate = 4 * MBIT);
        assert_ok(SEND(t.alice, .to = t.bob->id, .channel = channel, .type = 1, .data_size = MIB));
        world_run(t.world, 500 * MS);
        t.alice->frozen = true;

        assert_ok(SEND(carol, .to = t.bob->id, .channel = channel, .type = 2, .data_size = MIB));
        RUN_UNTIL_WITHIN(t.world, seen(t.bob, ARNET_EVENT_MESSAGE) == 1, 2 * SECONDS);
        assert_ok(SEND(t.host, .to = t.bob->id, .channel = channel, .type = 3));
        RUN_UNTIL_WITHIN(t.world, seen(t.bob, ARNET_EVENT_MESSAGE) == 2, 100 * MS);
        t.alice->frozen = false;
        assert_message(await_event(t.bob, ARNET_EVENT_MESSAGE), carol, 2, MIB);
        assert_message(await_event(t.bob, ARNET_EVENT_MESSAGE), t.host, 3, 0);
        assert_message(await_event(t.bob, ARNET_EVENT_MESSAGE), t.alice, 1, MIB);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(reliable_ordered_waits_for_a_loss_on_its_channel),
        WORLD_TEST(reliable_ordered_does_not_wait_for_another_channel),
        WORLD_TEST(the_other_modes_do_not_wait_for_an_earlier_loss),
        WORLD_TEST(unreliable_ordered_drops_only_the_stale_of_the_same_type),
        WORLD_TEST(unreliable_ordered_is_not_reordered_by_priority),
        WORLD_TEST(one_senders_unreliable_order_is_not_anothers),
        WORLD_TEST(unreliable_messages_wait_a_second_at_most),
        WORLD_TEST(a_higher_priority_goes_first_and_equals_take_turns),
        WORLD_TEST(the_hosts_priorities_govern_what_it_relays),
        WORLD_TEST(a_priority_set_while_idle_holds_for_later_links),
        WORLD_TEST(bulk_never_stands_ahead_of_small_messages),
        WORLD_TEST(a_stalled_transfer_does_not_hold_up_other_senders_on_its_channel),
    };
    return RUN_TESTS(tests);
}
