/* When someone cannot keep up: senders wait, memory stays bounded, and nothing goes missing. */
#include "support/world.h"

/* One sender's numbered reliable messages, offered as fast as they are taken. */
typedef struct flood {
    player *sender;
    arnet_message next;
    uint32_t per_frame, limit, refusals;
} flood;

static void pour(player *p) {
    flood *f = p->user;
    for (uint32_t i = 0; i < f->per_frame && f->next.type < f->limit; i++, f->next.type++) {
        int32_t result = player_send(p, f->next);
        if (result == ARNET_ERROR_QUEUE_FULL) {
            f->refusals++;
            return;
        }
        assert_ok(result);
    }
}

static void start_flood(flood *f) {
    f->sender->on_frame = pour;
    f->sender->user = f;
}

static void await_flood(player *recipient, const flood *f) {
    for (uint32_t i = 0; i < f->limit; i++)
        assert_message(await_event(recipient, ARNET_EVENT_MESSAGE), f->sender, i,
                       f->next.data_size);
}

static uint32_t mixed_size(uint32_t number) {
    return number % 7 == 0 ? 20000 : number * 37 % 1500;
}

static void a_full_send_queue_refuses_and_leaves_no_holes(void **state) {
    for (uint32_t from = 0; from < 2; from++) {
        trio t = world_trio(world_renew(state, 1), &(arnet_node_options){.send_limit = 256 * KIB});
        player *sender = t.world->players[from];
        uint64_t memory_before = sender->heap.bytes;
        player_cut_off(sender);
        uint32_t accepted = 0;
        uint64_t bytes = 0;
        for (uint32_t i = 0; i < 300; i++) {
            int32_t result = SEND(sender, .to = t.bob->id, .type = i, .data_size = mixed_size(i));
            if (result == ARNET_OK && accepted == i)
                bytes += mixed_size(accepted++);
            else
                assert_result(result, ARNET_ERROR_QUEUE_FULL);
            world_step(t.world);
        }
        assert_in_range(bytes, 250 * KIB, 256 * KIB + mixed_size(accepted - 1));
        assert_in_range(sender->heap.peak - memory_before, 0, 2 * 256 * KIB);
        assert_ok(SEND(sender, .to = ARNET_TO_HOST, .channel = 2, .data_size = 20000));

        player_reconnect(sender);
        for (uint32_t i = 0; i < accepted; i++)
            assert_message(await_event(t.bob, ARNET_EVENT_MESSAGE), sender, i, mixed_size(i));
        world_run(t.world, 100 * MS);
        assert_ok(SEND(sender, .to = t.bob->id, .type = 999, .data_size = 20000));
        assert_message(await_event(t.bob, ARNET_EVENT_MESSAGE), sender, 999, 20000);
    }
}

static void a_batch_stops_where_the_queue_is_full(void **state) {
    trio t = world_trio(*state, &(arnet_node_options){.send_limit = 100 * KIB});
    static uint8_t noise[30 * KIB];
    dice_fill(&t.world->dice, noise, sizeof noise);
    arnet_message batch[6];
    for (uint32_t i = 0; i < LENGTH(batch); i++)
        batch[i] = (arnet_message){.size = sizeof batch[i],
                                   .to = ARNET_TO_ALL,
                                   .data = noise,
                                   .data_size = i < 4 ? sizeof noise : 1};
    assert_result(arnet_send_batch(t.alice->node, batch, LENGTH(batch), sizeof batch[0]), 4);
    world_run(t.world, 1 * SECONDS);
    assert_int_equal(seen(t.bob, ARNET_EVENT_MESSAGE), 4);
    assert_int_equal(seen(t.alice, ARNET_EVENT_MESSAGE), 4);
}

/* QUEUE_FULL invites another try, so it must not be the answer when no try could succeed. */
static void a_message_past_the_send_limit_is_not_refused_for_ever_as_queue_full(void **state) {
    trio t = world_trio(*state, &(arnet_node_options){.send_limit = 100 * KIB});
    int32_t result = SEND(t.alice, .to = ARNET_TO_HOST, .data_size = 200 * KIB);
    if (result != ARNET_ERROR_TOO_LARGE) {
        assert_ok(result);
        assert_message(await_event(t.host, ARNET_EVENT_MESSAGE), t.alice, 0, 200 * KIB);
    }
}

static void an_app_that_does_not_poll_holds_its_sender_back(void **state) {
    const uint32_t sizes[] = {1000, 100 * KIB};
    for (uint32_t run = 0; run < 4; run++) {
        trio t = world_trio(world_renew(state, 1), &(arnet_node_options){.send_limit = 1 * MIB});
        player *recipient = t.world->players[run % 2];
        uint32_t size = sizes[run / 2];
        flood f = {.sender = t.world->players[1 - run % 2],
                   .next = {.to = recipient->id, .data_size = size},
                   .per_frame = 200,
                   .limit = (uint32_t)(20 * MIB / size)};
        recipient->ignores_events = true;
        start_flood(&f);
        world_run(t.world, 12 * SECONDS);
        assert_in_range((uint64_t)f.next.type * size, 1 * MIB, 12 * MIB);
        assert_in_range(recipient->heap.peak, 0, 16 * MIB);
        assert_int_equal(peer_count(t.host), 3);
        recipient->ignores_events = false;
        await_flood(recipient, &f);
    }
}

static void compression_does_not_smuggle_memory_past_an_app_that_does_not_poll(void **state) {
    trio t = world_trio(*state, NULL);
    static const uint8_t zeroes[1 * MIB];
    t.host->ignores_events = true;
    for (int i = 0; i < 64; i++)
        assert_ok(SEND(t.alice, .to = ARNET_TO_HOST, .data = zeroes, .data_size = sizeof zeroes));
    world_run(t.world, 2 * SECONDS);
    assert_in_range(t.host->heap.peak, 0, 16 * MIB);
    t.host->ignores_events = false;
    RUN_UNTIL(t.world, seen(t.host, ARNET_EVENT_MESSAGE) == 64);
    assert_in_range(t.host->heap.peak, 0, 24 * MIB);
}

static void unreliable_messages_for_an_app_that_does_not_poll_are_dropped(void **state) {
    trio t = world_trio(*state, NULL);
    t.host->ignores_events = true;
    for (int frame = 0; frame < 400; frame++) {
        for (int i = 0; i < 8; i++)
            assert_ok(SEND(t.alice, .to = ARNET_TO_HOST, .mode = ARNET_UNRELIABLE_UNORDERED,
                           .data_size = ARNET_MAX_UNRELIABLE));
        world_step(t.world);
    }
    assert_true(peer_info(t.host, t.alice).bytes_received > 20 * MIB);
    assert_in_range(t.host->heap.peak, 0, 16 * MIB);
    t.host->ignores_events = false;
    world_run(t.world, 2 * SECONDS);
    world_forget_events(t.world);
    assert_ok(SEND(t.alice, .to = ARNET_TO_HOST, .mode = ARNET_UNRELIABLE_UNORDERED, .type = 1));
    assert_message(await_event(t.host, ARNET_EVENT_MESSAGE), t.alice, 1, 0);
}

static void messages_to_yourself_are_bounded_too(void **state) {
    player *host = world_add_host(*state, &(arnet_node_options){.send_limit = 1 * MIB});
    flood f = {.sender = host,
               .next = {.to = ARNET_TO_ALL, .data_size = 1000},
               .per_frame = 1000,
               .limit = 20000};
    host->ignores_events = true;
    start_flood(&f);
    world_run(*state, 1 * SECONDS);
    assert_true(f.refusals > 0);
    assert_in_range(host->heap.peak, 0, 16 * MIB);
    host->ignores_events = false;
    await_flood(host, &f);
}

/* Bob's link carries a tenth of what the sender offers to everyone: 1 MB a second. */
static flood start_flood_past_slow_bob(trio t, player *sender, uint32_t frames) {
    SET_LINK(t.bob, ARNET_SIM_DOWN, .rate = 800000);
    return (flood){.sender = sender,
                   .next = {.to = ARNET_TO_OTHERS, .data_size = 1000},
                   .per_frame = 10,
                   .limit = 10 * frames};
}

static void a_slow_guest_delays_nobody_and_loses_nothing(void **state) {
    for (uint32_t from = 0; from < 2; from++) {
        trio t = world_trio(world_renew(state, 1), &(arnet_node_options){.send_limit = 256 * KIB});
        flood f = start_flood_past_slow_bob(t, t.world->players[from], 200);
        start_flood(&f);
        world_run(t.world, 2100 * MS);
        assert_int_equal(f.refusals, 0);
        assert_int_equal(seen(t.world->players[1 - from], ARNET_EVENT_MESSAGE), f.limit);
        await_flood(t.bob, &f);
    }
}

static void a_guest_past_the_backlog_limit_is_dropped_as_too_slow(void **state) {
    for (uint32_t from = 0; from < 2; from++) {
        trio t = world_trio(world_renew(state, 1), &(arnet_node_options){.backlog_limit = 1 * MIB});
        flood f = start_flood_past_slow_bob(t, t.world->players[from], 400);
        start_flood(&f);
        const logged_event *left = await_event(t.alice, ARNET_EVENT_PEER_LEFT);
        assert_int_equal(left->peer, t.bob->id);
        assert_int_equal(left->code, ARNET_REASON_TOO_SLOW);
        assert_in_range(f.next.type, 1000, 1400);
        assert_int_equal(await_event(t.bob, ARNET_EVENT_LEFT)->code, ARNET_REASON_TOO_SLOW);
        await_flood(t.world->players[1 - from], &f);
        assert_in_range(t.host->heap.peak, 0, 3 * MIB);
    }
}

static void the_host_stores_a_large_broadcast_once(void **state) {
    const uint32_t sizes[] = {4 * KIB, 1 * MIB};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        trio t = world_trio(world_renew(state, 1), NULL);
        for (int guests = 0; guests < 8; guests++)
            world_add_guest(t.host, NULL)->frozen = true;
        flood f = {.sender = t.alice,
                   .next = {.to = ARNET_TO_OTHERS, .data_size = sizes[i]},
                   .per_frame = 50,
                   .limit = (uint32_t)(4 * MIB / sizes[i])};
        start_flood(&f);
        await_flood(t.bob, &f);
        assert_int_equal(peer_count(t.host), 11);
        assert_in_range(t.host->heap.peak, 0, 12 * MIB);
    }
}

static void a_spent_budget_drops_the_guest_furthest_behind(void **state) {
    player *host = world_add_host(*state, &(arnet_node_options){.memory_budget = 4 * MIB});
    player *sender = world_add_guest(host, NULL);
    player *healthy = world_add_guest(host, NULL);
    player *stuck = world_add_guest(host, NULL);
    SET_LINK(stuck, ARNET_SIM_DOWN, .rate = MBIT / 10);
    flood f = {.sender = sender,
               .next = {.to = ARNET_TO_OTHERS, .data_size = 1000},
               .per_frame = 50,
               .limit = 20000};
    start_flood(&f);
    await_flood(healthy, &f);
    assert_int_equal(seen(host, ARNET_EVENT_PEER_LEFT), 1);
    assert_int_equal(last_event(host, ARNET_EVENT_PEER_LEFT)->peer, stuck->id);
    assert_int_equal(last_event(host, ARNET_EVENT_PEER_LEFT)->code, ARNET_REASON_TOO_SLOW);
    assert_in_range(host->heap.peak, 0, 6 * MIB);
}

static void large_messages_wait_at_their_senders_for_the_budget(void **state) {
    player *host = world_add_host(*state, &(arnet_node_options){.memory_budget = 4 * MIB});
    player *senders[6];
    for (size_t i = 0; i < LENGTH(senders); i++) {
        senders[i] = world_add_guest(host, NULL);
        SET_LINK(senders[i], ARNET_SIM_UP, .rate = 20 * MBIT);
    }
    for (size_t i = 0; i < LENGTH(senders); i++)
        assert_ok(SEND(senders[i], .to = ARNET_TO_HOST, .data_size = 1500 * KIB));
    RUN_UNTIL(*state, seen(host, ARNET_EVENT_MESSAGE) == LENGTH(senders));
    assert_int_equal(seen(host, ARNET_EVENT_PEER_LEFT), 0);
    assert_in_range(host->heap.peak, 0, 6 * MIB);
}

static void a_guests_budget_does_not_jam_transfers_from_several_senders(void **state) {
    player *host = world_add_host(*state, NULL);
    player *recipient = world_add_guest(host, &(arnet_node_options){.memory_budget = 4 * MIB});
    player *senders[6];
    for (size_t i = 0; i < LENGTH(senders); i++) {
        senders[i] = world_add_guest(host, NULL);
        SET_LINK(senders[i], ARNET_SIM_UP, .rate = 8 * MBIT);
    }
    for (size_t i = 0; i < LENGTH(senders); i++)
        assert_ok(SEND(senders[i], .to = recipient->id, .data_size = 1500 * KIB));
    RUN_UNTIL(*state, seen(recipient, ARNET_EVENT_MESSAGE) == LENGTH(senders));
    assert_in_range(recipient->heap.peak, 0, 6 * MIB);
}

static void a_message_larger_than_the_budget_does_not_hang(void **state) {
    player *host = world_add_host(*state, &(arnet_node_options){.memory_budget = 1 * MIB});
    player *guest = world_add_guest(host, NULL);
    assert_ok(SEND(guest, .to = ARNET_TO_HOST, .data_size = 3 * MIB));
    RUN_UNTIL(*state, seen(host, ARNET_EVENT_MESSAGE) || seen(guest, ARNET_EVENT_LEFT));
}

static void unreliable_sends_into_a_dead_link_are_bounded(void **state) {
    trio t = world_trio(*state, NULL);
    player_cut_off(t.alice);
    const arnet_message message = {
        .to = ARNET_TO_HOST, .mode = ARNET_UNRELIABLE_UNORDERED, .data_size = 1000};
    int32_t result = ARNET_OK;
    for (int i = 0; i < 4000 && result == ARNET_OK; i++)
        result = player_send(t.alice, message);
    assert_result(result, ARNET_ERROR_QUEUE_FULL);
    world_run(t.world, 1100 * MS);
    assert_ok(player_send(t.alice, message));
}

static void a_guest_that_does_not_poll_is_dropped_and_holds_no_other_guest_back(void **state) {
    trio t = world_trio(*state, &(arnet_node_options){.backlog_limit = 4 * MIB});
    flood f = {.sender = t.alice,
               .next = {.to = ARNET_TO_OTHERS, .data_size = 50 * KIB},
               .per_frame = 1,
               .limit = 400};
    t.bob->ignores_events = true;
    start_flood(&f);
    await_flood(t.host, &f);
    assert_int_equal(f.refusals, 0);
    assert_int_equal(last_event(t.host, ARNET_EVENT_PEER_LEFT)->code, ARNET_REASON_TOO_SLOW);
    assert_in_range(t.bob->heap.peak, 0, 10 * MIB);
}

static void the_budget_bounds_a_nodes_own_sends_over_all_channels(void **state) {
    for (uint32_t from = 0; from < 2; from++) {
        trio t = world_trio(world_renew(state, 1), &(arnet_node_options){.memory_budget = 2 * MIB});
        player *sender = t.world->players[from];
        uint32_t accepted = 0;
        for (uint32_t i = 0; i < 100; i++) {
            int32_t result = SEND(sender, .to = ARNET_TO_OTHERS, .channel = i % ARNET_CHANNEL_COUNT,
                                  .data_size = 100 * KIB);
            assert_true(result == ARNET_OK || result == ARNET_ERROR_QUEUE_FULL);
            accepted += result == ARNET_OK;
        }
        assert_in_range(accepted, 10, 21);
        RUN_UNTIL(t.world, seen(t.bob, ARNET_EVENT_MESSAGE) == accepted);
        assert_int_equal(peer_count(t.host), 3);
    }
}

static void the_hosts_own_sends_drop_the_guest_that_holds_the_budget(void **state) {
    trio t = world_trio(*state, &(arnet_node_options){.memory_budget = 2 * MIB});
    flood f = start_flood_past_slow_bob(t, t.host, 500);
    start_flood(&f);
    await_flood(t.alice, &f);
    assert_int_equal(last_event(t.alice, ARNET_EVENT_PEER_LEFT)->code, ARNET_REASON_TOO_SLOW);
    assert_in_range(t.host->heap.peak, 0, 3 * MIB);
}

/* Each small message is copied for each guest, so what comes in is multiplied. */
static void relaying_to_many_guests_stays_near_the_budget(void **state) {
    player *host = world_add_host(*state, &(arnet_node_options){.memory_budget = 8 * MIB});
    flood f = {.sender = world_add_guest(host, NULL),
               .next = {.to = ARNET_TO_OTHERS, .data_size = 1000},
               .per_frame = 8000,
               .limit = 8000};
    for (int i = 0; i < 7; i++)
        world_add_guest(host, NULL)->keeps_no_log = true;
    player *last = world_add_guest(host, NULL);
    start_flood(&f);
    await_flood(last, &f);
    assert_int_equal(peer_count(host), 10);
    assert_in_range(host->heap.peak, 0, 16 * MIB);
}

/* Guests may be dropped for this, but it must not take memory by the square of their number. */
static void a_burst_from_every_guest_at_once_stays_near_the_budget(void **state) {
    world *w = *state;
    player *host = world_add_host(w, &(arnet_node_options){.memory_budget = 8 * MIB});
    for (int i = 1; i < 16; i++)
        world_add_guest(host, NULL)->keeps_no_log = true;
    for (int i = 1; i < 16; i++) {
        SET_LINK(w->players[i], ARNET_SIM_DOWN, .rate = 20 * MBIT);
        for (int message = 0; message < 250; message++)
            assert_ok(SEND(w->players[i], .to = ARNET_TO_OTHERS, .data_size = 1000));
    }
    world_run(w, 1 * SECONDS);
    assert_true(seen(host, ARNET_EVENT_MESSAGE) > 250);
    assert_in_range(host->heap.peak, 0, 24 * MIB);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_full_send_queue_refuses_and_leaves_no_holes),
        WORLD_TEST(a_batch_stops_where_the_queue_is_full),
        WORLD_TEST(a_message_past_the_send_limit_is_not_refused_for_ever_as_queue_full),
        WORLD_TEST(an_app_that_does_not_poll_holds_its_sender_back),
        WORLD_TEST(compression_does_not_smuggle_memory_past_an_app_that_does_not_poll),
        WORLD_TEST(unreliable_messages_for_an_app_that_does_not_poll_are_dropped),
        WORLD_TEST(messages_to_yourself_are_bounded_too),
        WORLD_TEST(a_slow_guest_delays_nobody_and_loses_nothing),
        WORLD_TEST(a_guest_past_the_backlog_limit_is_dropped_as_too_slow),
        WORLD_TEST(the_host_stores_a_large_broadcast_once),
        WORLD_TEST(a_spent_budget_drops_the_guest_furthest_behind),
        WORLD_TEST(large_messages_wait_at_their_senders_for_the_budget),
        WORLD_TEST(a_guests_budget_does_not_jam_transfers_from_several_senders),
        WORLD_TEST(a_message_larger_than_the_budget_does_not_hang),
        WORLD_TEST(unreliable_sends_into_a_dead_link_are_bounded),
        WORLD_TEST(a_guest_that_does_not_poll_is_dropped_and_holds_no_other_guest_back),
        WORLD_TEST(the_budget_bounds_a_nodes_own_sends_over_all_channels),
        WORLD_TEST(the_hosts_own_sends_drop_the_guest_that_holds_the_budget),
        WORLD_TEST(relaying_to_many_guests_stays_near_the_budget),
        WORLD_TEST(a_burst_from_every_guest_at_once_stays_near_the_budget),
    };
    return RUN_TESTS(tests);
}
