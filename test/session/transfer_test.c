/* Large reliable messages: their progress, and cancelling them. */
#include "support/world.h"

static uint64_t start_transfer(player *p, uint32_t to, uint32_t size) {
    assert_ok(SEND(p, .to = to, .type = 5, .channel = ARNET_CHANNEL_BULK, .data_size = size));
    assert_int_not_equal(p->last_transfer, 0);
    return p->last_transfer;
}

static bool is_acknowledged(const player *sender) {
    if (!seen(sender, ARNET_EVENT_SEND_PROGRESS))
        return false;
    const logged_event *latest = last_event(sender, ARNET_EVENT_SEND_PROGRESS);
    return latest->done == latest->total;
}

static void assert_steady_progress(const player *p, int32_t kind, uint64_t id, uint64_t size) {
    assert_true(seen(p, kind) >= 5);
    for (size_t i = 0; i < seen(p, kind); i++) {
        const logged_event *event = nth_event(p, kind, i);
        assert_int_equal(event->id, id);
        assert_int_equal(event->type, 5);
        assert_int_equal(event->channel, ARNET_CHANNEL_BULK);
        assert_int_equal(event->total, size);
        if (i > 0)
            assert_true(event->done >= nth_event(p, kind, i - 1)->done);
        if (i >= 20 && event->done < event->total)
            assert_true(event->time - nth_event(p, kind, i - 20)->time >= 1 * SECONDS);
    }
    assert_true(last_event(p, kind)->done > size / 2);
}

static void only_a_large_reliable_message_to_another_peer_is_a_transfer(void **state) {
    trio t = world_trio(*state, NULL);
    const uint32_t large = ARNET_TRANSFER_THRESHOLD + 1;
    const arnet_message plain[] = {
        {.to = t.bob->id, .data_size = ARNET_TRANSFER_THRESHOLD},
        {.to = t.bob->id, .data_size = ARNET_MAX_UNRELIABLE, .mode = ARNET_UNRELIABLE_ORDERED},
        {.to = t.alice->id, .data_size = large},
        {.to = ARNET_TO_LIST, .data_size = large},
    };
    for (size_t i = 0; i < LENGTH(plain); i++) {
        t.alice->last_transfer = 99;
        assert_ok(player_send(t.alice, plain[i]));
        assert_int_equal(t.alice->last_transfer, 0);
    }
    world_run(t.world, 1 * SECONDS);
    assert_int_equal(seen(t.alice, ARNET_EVENT_SEND_PROGRESS), 0);
    assert_int_equal(seen(t.bob, ANY_EVENT), 2);

    uint64_t first = start_transfer(t.alice, t.bob->id, large);
    RUN_UNTIL(t.world, is_acknowledged(t.alice));
    assert_int_not_equal(start_transfer(t.alice, t.bob->id, large), first);
}

static void both_ends_see_progress_at_most_twenty_times_a_second(void **state) {
    for (uint32_t from = 0; from < 2; from++) {
        trio t = world_trio(world_renew(state, 1), NULL);
        player *sender = t.world->players[from];
        SET_LINK(sender, ARNET_SIM_UP, .rate = 4 * MBIT, .delay = 10 * MS);
        uint64_t id = start_transfer(sender, t.bob->id, 1 * MIB);
        const logged_event *message = await_event(t.bob, ARNET_EVENT_MESSAGE);
        world_run(t.world, 1 * SECONDS);

        assert_message(message, sender, 5, 1 * MIB);
        assert_steady_progress(sender, ARNET_EVENT_SEND_PROGRESS, id, 1 * MIB);
        assert_true(is_acknowledged(sender));
        assert_steady_progress(t.bob, ARNET_EVENT_RECEIVE_PROGRESS, message->id, 1 * MIB);
        assert_ptr_equal(last_event(t.bob, ANY_EVENT), message);
        assert_int_equal(seen(t.world->players[1 - from], ANY_EVENT), 0);
    }
}

static void progress_counts_the_apps_bytes_when_they_are_compressed(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_UP, .rate = 4 * MBIT);
    static uint8_t half_empty[1 * MIB];
    for (size_t i = 0; i < sizeof half_empty; i += 1024)
        dice_fill(&t.world->dice, half_empty + i, 512);
    assert_ok(SEND(t.alice, .to = t.bob->id, .type = 5, .channel = ARNET_CHANNEL_BULK,
                   .data = half_empty, .data_size = sizeof half_empty));
    uint64_t id = await_event(t.bob, ARNET_EVENT_MESSAGE)->id;
    RUN_UNTIL(t.world, is_acknowledged(t.alice));
    assert_steady_progress(t.alice, ARNET_EVENT_SEND_PROGRESS, t.alice->last_transfer, 1 * MIB);
    assert_steady_progress(t.bob, ARNET_EVENT_RECEIVE_PROGRESS, id, 1 * MIB);
}

static void the_hosts_progress_is_that_of_the_slowest_who_is_still_there(void **state) {
    trio t = world_trio(*state, NULL);
    player_cut_off(t.bob);
    start_transfer(t.host, ARNET_TO_OTHERS, 200 * KIB);
    await_event(t.alice, ARNET_EVENT_MESSAGE);
    world_run(t.world, 1 * SECONDS);
    for (size_t i = 0; i < seen(t.host, ARNET_EVENT_SEND_PROGRESS); i++)
        assert_int_equal(nth_event(t.host, ARNET_EVENT_SEND_PROGRESS, i)->done, 0);
    await_event(t.host, ARNET_EVENT_PEER_LEFT);
    RUN_UNTIL_WITHIN(t.world, is_acknowledged(t.host), 100 * MS);
}

static void a_transfer_whose_only_recipient_goes_still_finishes(void **state) {
    for (uint32_t from = 0; from < 2; from++) {
        trio t = world_trio(world_renew(state, 1), NULL);
        player *sender = t.world->players[from];
        SET_LINK(sender, ARNET_SIM_UP, .rate = 4 * MBIT);
        start_transfer(sender, t.bob->id, 1 * MIB);
        await_event(t.bob, ARNET_EVENT_RECEIVE_PROGRESS);
        player_destroy_node(t.bob);
        RUN_UNTIL(t.world, is_acknowledged(sender));
    }
}

static void the_host_relays_a_transfer_as_it_comes(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_UP, .rate = 8 * MBIT);
    start_transfer(t.alice, t.bob->id, 4 * MIB);
    RUN_UNTIL(t.world, is_acknowledged(t.alice));
    RUN_UNTIL_WITHIN(t.world, seen(t.bob, ARNET_EVENT_MESSAGE), 200 * MS);
}

static void cancelling_stops_the_bytes_and_tells_the_recipients(void **state) {
    for (uint32_t from = 0; from < 2; from++) {
        trio t = world_trio(world_renew(state, 1), NULL);
        player *sender = t.world->players[from];
        SET_LINK(sender, ARNET_SIM_UP, .rate = 4 * MBIT);
        uint64_t id = start_transfer(sender, ARNET_TO_OTHERS, 4 * MIB);
        assert_ok(SEND(sender, .to = ARNET_TO_OTHERS, .type = 6, .channel = ARNET_CHANNEL_BULK));
        world_run(t.world, 500 * MS);
        sender->bytes_sent = 0;
        assert_ok(arnet_cancel(sender->node, id));
        assert_result(arnet_cancel(sender->node, id), ARNET_ERROR_NOT_FOUND);
        world_run(t.world, 2 * SECONDS);

        assert_in_range(sender->bytes_sent, 0, 100 * KIB);
        assert_false(is_acknowledged(sender));
        const player *recipients[] = {t.world->players[1 - from], t.bob};
        for (size_t i = 0; i < LENGTH(recipients); i++) {
            const logged_event *cancelled = last_event(recipients[i], ARNET_EVENT_CANCELLED);
            assert_int_equal(cancelled->peer, sender->id);
            assert_int_equal(cancelled->type, 5);
            assert_int_equal(cancelled->id,
                             last_event(recipients[i], ARNET_EVENT_RECEIVE_PROGRESS)->id);
            assert_message(nth_event(recipients[i], ARNET_EVENT_MESSAGE, 0), sender, 6, 0);
            assert_in_range(recipients[i]->heap.bytes, 0, 2 * MIB);
        }
    }
}

/* Returns whether it was too late for Bob. */
static bool cancel_after(trio t, player *sender, int32_t mode, uint64_t wait) {
    arnet_message message = {.to = ARNET_TO_OTHERS, .channel = 2, .mode = mode};
    const uint32_t sizes[] = {20 * KIB, 60 * KIB, 20 * KIB, 10};
    uint64_t second = 0;
    for (message.type = 0; message.type < LENGTH(sizes); message.type++) {
        message.data_size = sizes[message.type];
        assert_ok(player_send(sender, message));
        second = message.type == 1 ? sender->last_transfer : second;
    }
    world_run(t.world, wait);
    int32_t result = arnet_cancel(sender->node, second);
    assert_true(result == ARNET_OK || result == ARNET_ERROR_NOT_FOUND);
    world_run(t.world, 4 * SECONDS);

    bool too_late = false;
    const player *recipients[] = {sender == t.host ? t.alice : t.host, t.bob};
    for (size_t r = 0; r < LENGTH(recipients); r++) {
        uint32_t types = 0;
        for (size_t i = 0; i < seen(recipients[r], ARNET_EVENT_MESSAGE); i++) {
            const logged_event *event = nth_event(recipients[r], ARNET_EVENT_MESSAGE, i);
            assert_message(event, sender, event->type, sizes[event->type % LENGTH(sizes)]);
            assert_true(mode != ARNET_RELIABLE_ORDERED || 1U << event->type > types);
            types += 1U << event->type;
        }
        too_late = types == 0xF;
        assert_true(too_late || (types == 0xD && result == ARNET_OK));
        assert_int_equal(recipients[r]->audit.incoming_count, 0);
        assert_in_range(seen(recipients[r], ARNET_EVENT_CANCELLED), 0, !too_late);
    }
    world_forget_events(t.world);
    return too_late;
}

static void a_cancel_at_any_moment_gives_all_or_nothing(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_BOTH, .rate = 8 * MBIT, .delay = 10 * MS, .loss = 0.05F);
    SET_LINK(t.bob, ARNET_SIM_BOTH, .rate = 3 * MBIT, .jitter = 20 * MS, .loss = 0.05F);
    for (uint32_t from = 0; from < 2; from++) {
        for (int32_t mode = 0; mode <= ARNET_RELIABLE_UNORDERED; mode++) {
            player *sender = t.world->players[from];
            assert_false(cancel_after(t, sender, mode, 0));
            for (uint64_t wait = 10 * MS; wait < 500 * MS; wait += 20 * MS)
                cancel_after(t, sender, mode, wait);
            assert_true(cancel_after(t, sender, mode, 3 * SECONDS));
        }
    }
}

static void only_your_own_running_transfer_can_be_cancelled(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t id = start_transfer(t.alice, t.bob->id, 1 * MIB);
    assert_result(arnet_cancel(t.alice->node, 0), ARNET_ERROR_NOT_FOUND);
    assert_result(arnet_cancel(t.alice->node, id + 1), ARNET_ERROR_NOT_FOUND);
    uint64_t incoming = await_event(t.bob, ARNET_EVENT_RECEIVE_PROGRESS)->id;
    assert_result(arnet_cancel(t.bob->node, incoming), ARNET_ERROR_NOT_FOUND);
    assert_result(arnet_cancel(t.host->node, incoming), ARNET_ERROR_NOT_FOUND);
    RUN_UNTIL(t.world, is_acknowledged(t.alice));
    assert_result(arnet_cancel(t.alice->node, id), ARNET_ERROR_NOT_FOUND);
    assert_message(await_event(t.bob, ARNET_EVENT_MESSAGE), t.alice, 5, 1 * MIB);
}

static void cancelling_makes_room_in_the_send_queue(void **state) {
    trio t = world_trio(*state, &(arnet_node_options){.send_limit = 1 * MIB});
    SET_LINK(t.alice, ARNET_SIM_UP, .rate = 1 * MBIT);
    for (int i = 0; i < 5; i++) {
        uint64_t id = start_transfer(t.alice, ARNET_TO_HOST, 800 * KIB);
        world_run(t.world, 100 * MS);
        assert_ok(arnet_cancel(t.alice->node, id));
        world_run(t.world, 500 * MS);
    }
}

static void a_transfer_is_cancelled_when_its_sender_vanishes(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_UP, .rate = 4 * MBIT);
    start_transfer(t.alice, ARNET_TO_OTHERS, 1 * MIB);
    await_event(t.bob, ARNET_EVENT_RECEIVE_PROGRESS);
    player_crash(t.alice);
    await_event(t.bob, ARNET_EVENT_PEER_LEFT);
    assert_int_equal(seen(t.bob, ARNET_EVENT_CANCELLED), 1);
    assert_int_equal(seen(t.host, ARNET_EVENT_CANCELLED), 1);
}

static void a_peer_that_joins_in_mid_transfer_gets_none_of_it(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_UP, .rate = 4 * MBIT);
    start_transfer(t.alice, ARNET_TO_OTHERS, 1 * MIB);
    assert_ok(SEND(t.alice, .to = ARNET_TO_HOST, .channel = ARNET_CHANNEL_BULK));
    await_event(t.bob, ARNET_EVENT_RECEIVE_PROGRESS);
    player *carol = world_add_guest(t.host, NULL);
    assert_message(await_event(t.bob, ARNET_EVENT_MESSAGE), t.alice, 5, 1 * MIB);
    assert_ok(SEND(t.alice, .to = ARNET_TO_OTHERS, .type = 6, .channel = ARNET_CHANNEL_BULK));
    assert_message(await_event(carol, ARNET_EVENT_MESSAGE), t.alice, 6, 0);
    assert_int_equal(seen(carol, ARNET_EVENT_RECEIVE_PROGRESS), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(only_a_large_reliable_message_to_another_peer_is_a_transfer),
        WORLD_TEST(both_ends_see_progress_at_most_twenty_times_a_second),
        WORLD_TEST(progress_counts_the_apps_bytes_when_they_are_compressed),
        WORLD_TEST(the_hosts_progress_is_that_of_the_slowest_who_is_still_there),
        WORLD_TEST(a_transfer_whose_only_recipient_goes_still_finishes),
        WORLD_TEST(the_host_relays_a_transfer_as_it_comes),
        WORLD_TEST(cancelling_stops_the_bytes_and_tells_the_recipients),
        WORLD_TEST(a_cancel_at_any_moment_gives_all_or_nothing),
        WORLD_TEST(only_your_own_running_transfer_can_be_cancelled),
        WORLD_TEST(cancelling_makes_room_in_the_send_queue),
        WORLD_TEST(a_transfer_is_cancelled_when_its_sender_vanishes),
        WORLD_TEST(a_peer_that_joins_in_mid_transfer_gets_none_of_it),
    };
    return RUN_TESTS(tests);
}
