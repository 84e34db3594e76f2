/* However the windows of ids and the memory budget fill, healthy peers get everything in the end.
 */
#include "support/world.h"

#define SMALL_BUDGET (&(arnet_node_options){.memory_budget = 2 * MIB})

static void count_message(player *p, const arnet_event *event) {
    *(uint32_t *)p->user += event->kind == ARNET_EVENT_MESSAGE;
}

static void count_into(player *p, uint32_t *count) {
    p->keeps_no_log = true;
    p->on_event = count_message;
    p->user = count;
}

static uint32_t counted(const player *p) {
    return *(const uint32_t *)p->user;
}

static int32_t send_plain(player *from, uint32_t to, uint64_t size) {
    static const uint8_t zeroes[2 * MIB];
    return SEND(from, .to = to, .data = zeroes, .data_size = (uint32_t)size,
                .flags = ARNET_SEND_UNCOMPRESSED);
}

static void send_many(player *from, uint32_t to, uint64_t size, uint32_t count) {
    while (count--)
        assert_ok(send_plain(from, to, size));
}

static void add_guests(player *host, player **guests, size_t count, uint64_t rate) {
    for (size_t i = 0; i < count; i++) {
        guests[i] = world_add_guest(host, NULL);
        SET_LINK(guests[i], ARNET_SIM_BOTH, .delay = 5 * MS, .rate = rate);
    }
}

static void two_senders_share_a_lane_with_more_bodies_than_its_window(void **state) {
    trio t = world_trio(*state, NULL);
    uint32_t count = 0;
    count_into(t.bob, &count);
    SET_LINK(t.alice, ARNET_SIM_BOTH, .delay = 5 * MS, .rate = 100 * MBIT);
    send_many(t.alice, t.bob->id, 1100, 25000);
    world_run(t.world, 300 * MS);
    send_many(t.host, t.bob->id, 2000, 1);
    RUN_UNTIL(t.world, counted(t.bob) == 25001);
}

static void a_cancel_does_not_wait_behind_what_waits_for_it(void **state) {
    trio t = world_trio(*state, SMALL_BUDGET);
    SET_LINK(t.alice, ARNET_SIM_BOTH, .delay = 5 * MS, .rate = 4 * MBIT);
    send_many(t.alice, ARNET_TO_HOST, 100000, 1);
    assert_ok(arnet_cancel(t.alice->node, t.alice->last_transfer));
    send_many(t.alice, ARNET_TO_HOST, 10, 1);
    send_many(t.alice, ARNET_TO_HOST, 200000, 5);
    RUN_UNTIL_WITHIN(t.world, seen(t.host, ARNET_EVENT_MESSAGE) == 1, 100 * MS);
    RUN_UNTIL(t.world, seen(t.host, ARNET_EVENT_MESSAGE) == 6);
}

static void fields_larger_than_the_credit_ask_for_more_at_once(void **state) {
    trio t = world_trio(*state, NULL);
    static const uint8_t value[60000];
    for (char name[] = "a"; name[0] < 'g'; name[0]++)
        assert_ok(arnet_field_set_bytes(t.host->node, arnet_field(t.host->node, "", name), value,
                                        sizeof value));
    RUN_UNTIL_WITHIN(t.world, seen(t.alice, ARNET_EVENT_FIELD) == 6, 300 * MS);
}

static void a_command_queue_above_the_budget_still_drains(void **state) {
    trio t = world_trio(*state, SMALL_BUDGET);
    static const uint8_t command[1000];
    int32_t queue = arnet_queue_create(t.alice->node, NULL);
    assert_ok(arnet_queue_set_rate(t.alice->node, queue, ARNET_QUEUE_AUTOMATIC, 0));
    for (int i = 0; i < 3000; i++)
        assert_ok(arnet_queue_push(t.alice->node, queue, 1, command, sizeof command));
    RUN_UNTIL(t.world, seen(t.bob, ARNET_EVENT_MESSAGE) == 3000);
}

static void held_messages_do_not_starve_the_bodies_that_they_wait_for(void **state) {
    player *host = world_add_host(*state, SMALL_BUDGET);
    player *guests[4];
    uint32_t count = 0;
    add_guests(host, guests, LENGTH(guests), 20 * MBIT);
    count_into(host, &count);
    for (size_t i = 0; i < LENGTH(guests); i++) {
        send_many(guests[i], ARNET_TO_HOST, 1500 * KIB, 1);
        send_many(guests[i], ARNET_TO_HOST, 16, 5000);
    }
    RUN_UNTIL(host->world, counted(host) == 4 * 5001);
}

static void write_a_field(player *host) {
    assert_ok(arnet_field_set_int(host->node, arnet_field(host->node, "", "time"),
                                  (int64_t)world_now(host->world)));
}

static void a_burst_of_events_gives_its_memory_back_though_events_never_stop(void **state) {
    trio t = world_trio(*state, SMALL_BUDGET);
    uint32_t count = 0;
    count_into(t.host, &count);
    t.host->on_frame = write_a_field;
    send_many(t.alice, ARNET_TO_HOST, 1, 200000);
    RUN_UNTIL(t.world, counted(t.host) == 200000);
    RUN_UNTIL(t.world, t.host->heap.bytes < MIB);
}

static void guests_that_all_share_at_once_wait_and_none_is_dropped(void **state) {
    player *host = world_add_host(*state, SMALL_BUDGET);
    player *guests[8];
    add_guests(host, guests, LENGTH(guests), MBIT);
    for (size_t i = 0; i < LENGTH(guests); i++)
        send_many(guests[i], ARNET_TO_OTHERS, 320 * KIB, 1);
    for (size_t i = 0; i < LENGTH(guests); i++)
        RUN_UNTIL(host->world, seen(guests[i], ARNET_EVENT_MESSAGE) == 7);
    assert_int_equal(peer_count(host), 9);
}

static void a_host_that_sends_each_guest_much_waits_and_drops_none(void **state) {
    player *host = world_add_host(*state, SMALL_BUDGET);
    player *guests[8];
    add_guests(host, guests, LENGTH(guests), MBIT);
    for (size_t i = 0; i < LENGTH(guests); i++)
        RUN_UNTIL(host->world, send_plain(host, guests[i]->id, 512 * KIB) == ARNET_OK);
    for (size_t i = 0; i < LENGTH(guests); i++)
        await_event(guests[i], ARNET_EVENT_MESSAGE);
    assert_int_equal(peer_count(host), 9);
    assert_in_range(host->heap.peak, 0, 4 * MIB);
}

static void many_stalled_guests_with_a_small_share_each_are_still_dropped(void **state) {
    player *host = world_add_host(*state, SMALL_BUDGET);
    player *healthy = world_add_guest(host, NULL);
    player *stalled[6];
    add_guests(host, stalled, LENGTH(stalled), 0);
    for (int frame = 0; frame < 200; frame++) {
        for (size_t i = 0; i < LENGTH(stalled); i++) {
            stalled[i]->ignores_events = true;
            send_plain(host, stalled[i]->id, 60000);
        }
        world_run(host->world, 20 * MS);
    }
    send_many(healthy, ARNET_TO_HOST, 1000, 1000);
    RUN_UNTIL(host->world, seen(host, ARNET_EVENT_MESSAGE) == 1000);
    assert_int_equal(last_event(host, ARNET_EVENT_PEER_LEFT)->code, ARNET_REASON_TOO_SLOW);
    assert_int_equal(arnet_state(healthy->node), ARNET_STATE_IN_SESSION);
}

static void a_message_above_the_backlog_limit_is_refused_and_drops_nobody(void **state) {
    trio t = world_trio(*state, &(arnet_node_options){.backlog_limit = MIB});
    assert_result(send_plain(t.host, ARNET_TO_OTHERS, 2 * MIB), ARNET_ERROR_TOO_LARGE);
    world_run(t.world, SECONDS);
    assert_int_equal(peer_count(t.host), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(two_senders_share_a_lane_with_more_bodies_than_its_window),
        WORLD_TEST(a_cancel_does_not_wait_behind_what_waits_for_it),
        WORLD_TEST(fields_larger_than_the_credit_ask_for_more_at_once),
        WORLD_TEST(a_command_queue_above_the_budget_still_drains),
        WORLD_TEST(held_messages_do_not_starve_the_bodies_that_they_wait_for),
        WORLD_TEST(a_burst_of_events_gives_its_memory_back_though_events_never_stop),
        WORLD_TEST(guests_that_all_share_at_once_wait_and_none_is_dropped),
        WORLD_TEST(a_host_that_sends_each_guest_much_waits_and_drops_none),
        WORLD_TEST(many_stalled_guests_with_a_small_share_each_are_still_dropped),
        WORLD_TEST(a_message_above_the_backlog_limit_is_refused_and_drops_nobody),
    };
    return RUN_TESTS(tests);
}
