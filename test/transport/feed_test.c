#include "chatter.h"

#include "support/dice.h"
#include "support/test_heap.h"

#define FRAME (10 * MS)

enum { FEED = 1, HOST = 0, GUEST = 1 };

static const arnet_address addresses[] = {{ARNET_ADDRESS_CUSTOM, 4, "host"},
                                          {ARNET_ADDRESS_CUSTOM, 5, "guest"}};

/* Two nodes with a feed each, and the test as their carrier. */
typedef struct rig {
    uint64_t now;
    test_heap heap;
    chatter ends[2];
    dice dice;
    uint32_t loss_odds;
    uint32_t carried, largest;
} rig;

static uint64_t read_clock(void *user) {
    return ((const rig *)user)->now;
}

static int setup(void **state) {
    rig *r = *state = must_allocate(sizeof *r);
    arnet_allocator allocator = test_heap_allocator(&r->heap);
    arnet_node_options options = {
        .size = sizeof options, .allocator = &allocator, .clock = read_clock, .clock_user = r};
    r->now = 1000 * SECONDS;
    return arnet_create(&options, &r->ends[HOST].node) ||
           arnet_create(&options, &r->ends[GUEST].node);
}

static int teardown(void **state) {
    rig *r = *state;
    arnet_destroy(r->ends[HOST].node);
    arnet_destroy(r->ends[GUEST].node);
    bool is_clean = test_heap_is_clean(&r->heap);
    free(r);
    return is_clean ? 0 : -1;
}

#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, setup, teardown)
#define OPEN(node, ...)                                                                            \
    arnet_feed_open(node, &(arnet_feed_options){.size = sizeof(arnet_feed_options), __VA_ARGS__})

static arnet_node *host_with_queue(void **state, uint32_t queue) {
    arnet_node *node = ((rig *)*state)->ends[HOST].node;
    assert_result(OPEN(node, .queue = queue), FEED);
    return node;
}

static arnet_datagram text_datagram(const char *text) {
    return (arnet_datagram){
        .size = (uint32_t)strlen(text), .data = (const uint8_t *)text, .remote = &addresses[GUEST]};
}

static int32_t put(arnet_node *node, const arnet_datagram *datagrams, uint32_t count) {
    return arnet_feed_put(node, FEED, datagrams, count, sizeof *datagrams);
}

static int32_t drain(arnet_node *node, arnet_datagram *datagrams, uint32_t capacity) {
    return arnet_feed_drain(node, FEED, datagrams, capacity, sizeof *datagrams);
}

/* The feed alone */

static void what_is_put_is_copied_with_its_addresses_and_time(void **state) {
    arnet_node *node = host_with_queue(state, 0);
    uint64_t now = arnet_now(node);
    char text[] = "one";
    arnet_datagram in[] = {text_datagram(text), text_datagram("two"), text_datagram("three")};
    in[1].time = now - 5;
    in[1].local = &addresses[HOST];
    in[2].time = now + 5;
    assert_int_equal(bare_deadline(node), ARNET_NEVER);
    assert_result(put(node, in, 3), 3);
    text[0] = '-';
    assert_true(bare_deadline(node) <= now);

    kept_datagram kept[4];
    assert_int_equal(bare_receive(node, kept, 4), 3);
    assert_memory_equal(kept[0].data, "one", 3);
    assert_int_equal(kept[2].size, 5);
    assert_same_address(&kept[0].remote, &addresses[GUEST]);
    assert_int_equal(kept[0].local.kind, ARNET_ADDRESS_NONE);
    assert_same_address(&kept[1].local, &addresses[HOST]);
    assert_true(kept[0].time == now && kept[1].time == now - 5 && kept[2].time == now);
    assert_int_equal(bare_deadline(node), ARNET_NEVER);
}

static void putting_stops_at_a_full_queue(void **state) {
    arnet_node *node = host_with_queue(state, 2);
    arnet_datagram in[] = {text_datagram("a"), text_datagram("b"), text_datagram("c")};
    kept_datagram kept[3];
    assert_result(put(node, in, 3), 2);
    assert_result(put(node, in + 2, 1), ARNET_ERROR_QUEUE_FULL);
    assert_result(put(node, NULL, 0), 0);
    assert_int_equal(bare_receive(node, kept, 1), 1);
    assert_result(put(node, in + 2, 1), 1);
    assert_int_equal(bare_receive(node, kept + 1, 2), 2);
    assert_true(kept[0].data[0] == 'a' && kept[1].data[0] == 'b' && kept[2].data[0] == 'c');
}

static void empty_and_oversized_datagrams_are_taken_and_dropped(void **state) {
    arnet_node *node = host_with_queue(state, 0);
    static const uint8_t bytes[1201];
    arnet_datagram in[] = {{.size = 0, .remote = &addresses[GUEST]},
                           {.size = 1201, .data = bytes, .remote = &addresses[GUEST]},
                           {.size = 1200, .data = bytes, .remote = &addresses[GUEST]}};
    kept_datagram kept[3];
    assert_result(put(node, in, 3), 3);
    assert_int_equal(bare_receive(node, kept, 3), 1);
    assert_int_equal(kept[0].size, 1200);
}

static void a_full_queue_refuses_until_it_is_drained(void **state) {
    arnet_node *node = host_with_queue(state, 2);
    arnet_datagram sent[] = {text_datagram("a"), text_datagram("b"), text_datagram("c")};
    arnet_datagram out[3];
    assert_int_equal(bare_send(node, sent, 3), 2);
    assert_int_equal(bare_notice(node), ARNET_NOTICE_NONE);
    assert_int_equal(bare_deadline(node), ARNET_NEVER);

    assert_result(drain(node, out, 1), 1);
    assert_true(bare_deadline(node) <= arnet_now(node));
    assert_int_equal(bare_notice(node), ARNET_NOTICE_WRITABLE);
    assert_int_equal(bare_notice(node), ARNET_NOTICE_NONE);
    assert_int_equal(bare_send(node, sent + 2, 1), 1);
    assert_result(drain(node, out, 3), 2);
    assert_true(out[0].data[0] == 'b' && out[1].data[0] == 'c');
    assert_int_equal(bare_notice(node), ARNET_NOTICE_NONE);
}

static void drained_datagrams_last_until_the_next_drain(void **state) {
    arnet_node *node = host_with_queue(state, 3);
    arnet_datagram out[3];
    int32_t count = 0;
    dice d = {1};
    for (uint32_t sent = 0, drained = 0; drained < 250;) {
        for (; sent < drained + (uint32_t)count + 3; sent++)
            bare_send_numbered(node, &addresses[GUEST], sent, 4);
        for (int32_t i = 0; i < count; i++, drained++)
            assert_memory_equal(out[i].data, &drained, sizeof drained);
        count = drain(node, out, dice_between(&d, 1, 3));
    }
}

static void assert_notice(arnet_node *node, int32_t notice, const arnet_address *about) {
    const arnet_transport *transport = arnet_get_transport(node, 0);
    arnet_address address;
    assert_int_equal(transport->next_notice(transport->context, &address), notice);
    assert_same_address(&address, about);
}

static void the_node_hears_the_last_report_about_each_address(void **state) {
    arnet_node *node = host_with_queue(state, 0);
    assert_ok(arnet_feed_report(node, FEED, &addresses[HOST], ARNET_NOTICE_UP));
    assert_ok(arnet_feed_report(node, FEED, NULL, ARNET_NOTICE_DOWN));
    assert_ok(arnet_feed_report(node, FEED, &addresses[GUEST], ARNET_NOTICE_DOWN));
    assert_ok(arnet_feed_report(node, FEED, &addresses[GUEST], ARNET_NOTICE_UP));
    assert_true(bare_deadline(node) <= arnet_now(node));
    assert_int_equal(bare_notice(node), ARNET_NOTICE_DOWN);
    assert_notice(node, ARNET_NOTICE_UP, &addresses[GUEST]);
    assert_int_equal(bare_notice(node), ARNET_NOTICE_NONE);

    arnet_address address = {ARNET_ADDRESS_CUSTOM, 1, {0}};
    for (int i = 0; i < ARNET_FEED_MAX_REPORTS; i++, address.bytes[0]++)
        assert_ok(arnet_feed_report(node, FEED, &address, ARNET_NOTICE_DOWN));
    assert_result(arnet_feed_report(node, FEED, &addresses[HOST], ARNET_NOTICE_DOWN),
                  ARNET_ERROR_QUEUE_FULL);
    assert_ok(arnet_feed_report(node, FEED, &address, ARNET_NOTICE_UP));
}

static void feeds_have_their_own_ids_and_kinds(void **state) {
    arnet_node *node = ((rig *)*state)->ends[HOST].node;
    arnet_udp_options udp = {.size = sizeof udp, .bind = "127.0.0.1"};
    assert_result(OPEN(node, .max_datagram = 300), FEED);
    assert_true(arnet_udp_open(node, &udp) > 0);
    assert_result(OPEN(node, .kind = ARNET_ADDRESS_CUSTOM + 1), 3);

    const arnet_address other = {ARNET_ADDRESS_CUSTOM + 1, 1, {1}};
    assert_int_equal(bare_max_datagram(node, &addresses[GUEST]), 300);
    assert_int_equal(bare_max_datagram(node, &other), 0);
    assert_ok(arnet_feed_report(node, 3, &other, ARNET_NOTICE_UP));
    assert_result(arnet_feed_report(node, FEED, &other, ARNET_NOTICE_UP), ARNET_ERROR_BAD_ADDRESS);
    const int32_t no_feeds[] = {0, -1, 2, 4, INT32_MAX};
    for (size_t i = 0; i < LENGTH(no_feeds); i++) {
        assert_result(arnet_feed_put(node, no_feeds[i], NULL, 0, 0), ARNET_ERROR_NOT_FOUND);
        assert_result(arnet_feed_drain(node, no_feeds[i], NULL, 0, 0), ARNET_ERROR_NOT_FOUND);
        assert_result(arnet_feed_report(node, no_feeds[i], NULL, 1), ARNET_ERROR_NOT_FOUND);
    }
    for (int32_t id = 4; id <= ARNET_MAX_TRANSPORTS; id++)
        assert_result(arnet_feed_open(node, NULL), id);
    assert_result(arnet_feed_open(node, NULL), ARNET_ERROR_LIMIT);
}

static void a_failed_call_changes_nothing(void **state) {
    arnet_node *node = ((rig *)*state)->ends[HOST].node;
    assert_result(OPEN(node, .max_datagram = 199), ARNET_ERROR_INVALID_ARGUMENT);
    assert_result(OPEN(node, .max_datagram = 1501), ARNET_ERROR_INVALID_ARGUMENT);
    assert_result(OPEN(node, .queue = ARNET_FEED_MAX_QUEUE + 1), ARNET_ERROR_INVALID_ARGUMENT);
    assert_result(OPEN(node, .name = "sixteen letters!"), ARNET_ERROR_INVALID_ARGUMENT);
    assert_result(arnet_feed_open(NULL, NULL), ARNET_ERROR_INVALID_ARGUMENT);
    assert_result(OPEN(node, .name = "fifteen letters"), FEED);

    const arnet_address too_long = {.kind = ARNET_ADDRESS_CUSTOM, .size = ARNET_MAX_ADDRESS + 1};
    arnet_datagram in[] = {text_datagram("good"), {.size = 1, .remote = &addresses[GUEST]}};
    assert_result(put(node, in, 2), ARNET_ERROR_INVALID_ARGUMENT);
    in[1] = (arnet_datagram){.remote = &too_long};
    assert_result(put(node, in, 2), ARNET_ERROR_BAD_ADDRESS);
    assert_result(put(node, NULL, 1), ARNET_ERROR_INVALID_ARGUMENT);
    assert_result(arnet_feed_drain(node, FEED, in, 1, 8), ARNET_ERROR_INVALID_ARGUMENT);
    assert_result(arnet_feed_report(node, FEED, NULL, ARNET_NOTICE_WRITABLE),
                  ARNET_ERROR_INVALID_ARGUMENT);
    assert_int_equal(bare_deadline(node), ARNET_NEVER);
}

static void any_allocation_may_fail(void **state) {
    rig *r = *state;
    int32_t result = ARNET_ERROR_NO_MEMORY;
    for (uint64_t spared = 0; result == ARNET_ERROR_NO_MEMORY; spared++) {
        r->heap.fail_at = r->heap.requests + spared + 1;
        result = arnet_feed_open(r->ends[HOST].node, NULL);
    }
    r->heap.fail_at = 0;
    assert_result(result, FEED);
    assert_true(r->heap.failures > 0);
}

/* Sessions */

static void run_frame(rig *r) {
    for (int from = HOST; from <= GUEST; from++) {
        arnet_datagram out[16];
        chatter_frame(&r->ends[from]);
        int32_t count = drain(r->ends[from].node, out, LENGTH(out));
        for (int32_t i = 0; i < count; i++) {
            assert_same_address(out[i].remote, &addresses[!from]);
            arnet_datagram in = {
                .size = out[i].size, .data = out[i].data, .remote = &addresses[from]};
            r->carried++;
            r->largest = in.size > r->largest ? in.size : r->largest;
            if (!r->loss_odds || !dice_one_in(&r->dice, r->loss_odds))
                assert_result(put(r->ends[!from].node, &in, 1), 1);
        }
    }
    r->now += FRAME;
}

#define RUN_UNTIL(r, condition)                                                                    \
    for (uint64_t give_up_at = (r)->now + 60 * SECONDS; !(condition); run_frame(r))                \
    assert_true((r)->now < give_up_at)

static void start_session(rig *r, uint32_t max_datagram, uint32_t queue) {
    static const uint8_t ticket[ARNET_MAX_JOIN_DATA];
    for (int end = HOST; end <= GUEST; end++)
        assert_result(
            OPEN(r->ends[end].node, .max_datagram = max_datagram, .queue = queue, .name = "pigeon"),
            FEED);
    arnet_host_options host = {.size = sizeof host, .code = "FEED"};
    arnet_join_options join = {.size = sizeof join,
                               .addresses = &addresses[HOST],
                               .address_count = 1,
                               .code = "FEED",
                               .data = ticket,
                               .data_size = sizeof ticket};
    assert_ok(arnet_host(r->ends[HOST].node, &host));
    assert_ok(arnet_join(r->ends[GUEST].node, &join));
    RUN_UNTIL(r, arnet_state(r->ends[GUEST].node) == ARNET_STATE_IN_SESSION);
}

static void converse(rig *r) {
    for (int end = HOST; end <= GUEST; end++)
        for (uint32_t size = 1; size < 100000; size *= 3)
            chatter_say(&r->ends[end], size);
    RUN_UNTIL(r, r->ends[HOST].received == r->ends[GUEST].sent &&
                     r->ends[GUEST].received == r->ends[HOST].sent);
    assert_int_equal(r->ends[HOST].departures + r->ends[GUEST].departures, 0);
}

static arnet_peer_info link_to_guest(const rig *r) {
    arnet_peer_info info = {.size = sizeof info};
    assert_ok(arnet_get_peer(r->ends[HOST].node, arnet_self_id(r->ends[GUEST].node), &info));
    return info;
}

static void a_session_runs_over_a_lossy_carrier(void **state) {
    rig *r = *state;
    r->loss_odds = 10;
    start_session(r, 0, 0);
    converse(r);
    arnet_peer_info info = link_to_guest(r);
    assert_string_equal(info.transport, "pigeon");
    assert_true(info.packets_lost > 0);
}

static void a_session_runs_on_the_smallest_datagrams(void **state) {
    rig *r = *state;
    start_session(r, ARNET_MIN_DATAGRAM, 0);
    converse(r);
    assert_in_range(r->largest, ARNET_MIN_DATAGRAM - 16, ARNET_MIN_DATAGRAM);
    assert_int_equal(link_to_guest(r).packets_lost, 0);
}

static void a_queue_of_one_holds_the_node_back_and_loses_nothing(void **state) {
    rig *r = *state;
    start_session(r, 0, 1);
    converse(r);
    assert_int_equal(link_to_guest(r).packets_lost, 0);
}

static void a_session_runs_on_the_smallest_datagrams_through_a_queue_of_one(void **state) {
    start_session(*state, ARNET_MIN_DATAGRAM, 1);
    converse(*state);
}

static void nothing_is_sent_to_an_address_while_it_is_down(void **state) {
    rig *r = *state;
    start_session(r, 0, 0);
    assert_ok(arnet_feed_report(r->ends[HOST].node, FEED, &addresses[GUEST], ARNET_NOTICE_DOWN));
    assert_ok(arnet_feed_report(r->ends[GUEST].node, FEED, NULL, ARNET_NOTICE_DOWN));
    chatter_say(&r->ends[HOST], 100);
    chatter_say(&r->ends[GUEST], 100);
    r->carried = 0;
    for (int frame = 0; frame < 200; frame++)
        run_frame(r);
    assert_int_equal(r->carried, 0);
    assert_ok(arnet_feed_report(r->ends[HOST].node, FEED, &addresses[GUEST], ARNET_NOTICE_UP));
    assert_ok(arnet_feed_report(r->ends[GUEST].node, FEED, NULL, ARNET_NOTICE_UP));
    converse(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(what_is_put_is_copied_with_its_addresses_and_time),
        RIG_TEST(putting_stops_at_a_full_queue),
        RIG_TEST(empty_and_oversized_datagrams_are_taken_and_dropped),
        RIG_TEST(a_full_queue_refuses_until_it_is_drained),
        RIG_TEST(drained_datagrams_last_until_the_next_drain),
        RIG_TEST(the_node_hears_the_last_report_about_each_address),
        RIG_TEST(feeds_have_their_own_ids_and_kinds),
        RIG_TEST(a_failed_call_changes_nothing),
        RIG_TEST(any_allocation_may_fail),
        RIG_TEST(a_session_runs_over_a_lossy_carrier),
        RIG_TEST(a_session_runs_on_the_smallest_datagrams),
        RIG_TEST(a_queue_of_one_holds_the_node_back_and_loses_nothing),
        RIG_TEST(a_session_runs_on_the_smallest_datagrams_through_a_queue_of_one),
        RIG_TEST(nothing_is_sent_to_an_address_while_it_is_down),
    };
    return RUN_TESTS(tests);
}
