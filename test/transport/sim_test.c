/* Stations, addresses, the tap, and the lives of simulator and nodes. */
#include "bare_sim.h"

static void nodes_run_on_the_virtual_clock(void **state) {
    network *net = *state;
    assert_true(net->start > UINT32_MAX);
    arnet_sim_advance(net->sim, 123);
    assert_int_equal(arnet_now(net->nodes[A]), net->start + 123);
    arnet_sim_advance(net->sim, ARNET_NEVER);
    assert_in_range(arnet_sim_now(net->sim), net->start + 123, ARNET_NEVER / 2);
}

static void identities_follow_from_the_seed(void **state) {
    network *net = *state;
    uint8_t first[ARNET_KEY_SIZE];
    uint8_t other[ARNET_KEY_SIZE];
    assert_ok(arnet_get_identity(net->nodes[A], first, NULL));
    assert_ok(arnet_get_identity(net->nodes[B], other, NULL));
    assert_memory_not_equal(first, other, sizeof first);
    network_restart(net, 1);
    assert_ok(arnet_get_identity(net->nodes[A], other, NULL));
    assert_memory_equal(first, other, sizeof first);
    network_restart(net, 2);
    assert_ok(arnet_get_identity(net->nodes[A], other, NULL));
    assert_memory_not_equal(first, other, sizeof first);
}

static void the_deadline_leads_from_one_moment_to_the_next(void **state) {
    network *net = *state;
    assert_int_equal(arnet_sim_deadline(net->sim), ARNET_NEVER);
    assert_ok(LINK(net, A, UP, .delay = 300));
    assert_ok(LINK(net, B, DOWN, .delay = 50));
    network_send(net, A, B, 1, 10);
    assert_int_equal(arnet_sim_deadline(net->sim), net->start + 300);
    arnet_sim_advance(net->sim, 300);
    assert_int_equal(arnet_sim_deadline(net->sim), net->start + 350);
    arnet_sim_advance(net->sim, 1000);
    assert_int_equal(arnet_sim_deadline(net->sim), arnet_sim_now(net->sim));
    assert_arrival(net, B, 1, 350);
    assert_int_equal(arnet_sim_deadline(net->sim), ARNET_NEVER);
}

static void a_partition_stops_what_is_sent_or_arrives_while_it_lasts(void **state) {
    network *net = *state;
    assert_ok(LINK(net, B, DOWN, .delay = 10));
    network_send(net, A, B, 1, 10);
    assert_ok(arnet_sim_set_side(net->sim, A, 1));
    assert_ok(arnet_sim_set_side(net->sim, C, 1));
    arnet_sim_advance(net->sim, 10);
    network_send(net, A, B, 2, 10);
    network_send(net, A, C, 3, 10);
    assert_ok(arnet_sim_set_side(net->sim, B, 1));
    network_send(net, A, B, 4, 10);
    arnet_sim_advance(net->sim, 10);
    assert_arrival(net, C, 3, 10);
    assert_arrival(net, B, 4, 20);
    assert_int_equal(network_stats(net, A).dropped, 2);
}

static void rebinding_changes_the_source_and_ends_the_old_address(void **state) {
    network *net = *state;
    assert_ok(LINK(net, A, DOWN, .delay = 10));
    for (int32_t change = 1; change <= 3; change++) {
        arnet_address old = net->addresses[A];
        network_send(net, B, A, 1, 10);
        assert_ok(arnet_sim_rebind(net->sim, A, change));
        network_send(net, B, A, 2, 10);
        assert_ok(arnet_sim_get_address(net->sim, A, &net->addresses[A]));
        assert_int_equal(memcmp(old.bytes, net->addresses[A].bytes, 4) != 0,
                         (change & ARNET_SIM_NEW_MACHINE) != 0);
        assert_int_equal(memcmp(old.bytes + 4, net->addresses[A].bytes + 4, 2) != 0,
                         (change & ARNET_SIM_NEW_PORT) != 0);

        kept_datagram kept;
        network_send(net, A, B, 3, 10);
        assert_true(network_receive(net, B, &kept));
        assert_same_address(&kept.remote, &net->addresses[A]);
        network_send(net, B, A, 4, 10);
        arnet_sim_advance(net->sim, 10);
        assert_arrival(net, A, 4, (uint64_t)change * 10);
    }
    assert_result(arnet_sim_rebind(net->sim, A, 0), ARNET_ERROR_INVALID_ARGUMENT);
}

typedef struct wiretap {
    network *net;
    int32_t from, to;
} wiretap;

/* Drops datagrams of an odd size, and copies all to C. */
static int32_t divert(void *user, int32_t from, int32_t to, const uint8_t *data, uint32_t size) {
    wiretap *tap = user;
    tap->from = from;
    tap->to = to;
    assert_ok(arnet_sim_inject(tap->net->sim, &tap->net->addresses[from], C, data, size));
    return size % 2 == 0;
}

static void the_tap_sees_drops_and_injects(void **state) {
    network *net = *state;
    wiretap tap = {.net = net};
    arnet_sim_set_tap(net->sim, divert, &tap);
    network_send(net, A, B, 1, 11);
    network_send(net, A, B, 2, 10);
    assert_true(tap.from == A && tap.to == B);
    assert_arrival(net, B, 2, 0);

    const arnet_address nobody = {ARNET_ADDRESS_SIM, 6, {10, 0, 0, 99, 0, 1}};
    bare_send_numbered(net->nodes[B], &nobody, 3, 10);
    assert_true(tap.from == B && tap.to == 0);
    arnet_sim_set_tap(net->sim, NULL, NULL);
    network_send(net, A, B, 4, 11);
    assert_arrival(net, B, 4, 0);
    assert_int_equal(network_drain(net, C), 3);
}

static void injection_passes_every_obstacle(void **state) {
    network *net = *state;
    static const uint8_t bytes[65536] = {9};
    const arnet_address stranger = {ARNET_ADDRESS_CUSTOM, 3, {1, 2, 3}};
    kept_datagram kept;
    assert_ok(LINK(net, B, DOWN, .loss = 1));
    assert_ok(arnet_sim_set_side(net->sim, B, 1));
    assert_ok(arnet_sim_inject(net->sim, &stranger, B, bytes, 4));
    assert_ok(arnet_sim_inject(net->sim, &stranger, B, NULL, 0));
    assert_arrival(net, B, 9, 0);
    assert_true(network_receive(net, B, &kept));
    assert_same_address(&kept.remote, &stranger);

    assert_ok(arnet_sim_inject(net->sim, &stranger, B, bytes, 65535));
    assert_int_equal(network_stats(net, B).bytes_delivered, 4 + 65535);
    assert_result(arnet_sim_inject(net->sim, &stranger, B, bytes, 65536), ARNET_ERROR_TOO_LARGE);
    assert_result(arnet_sim_inject(net->sim, NULL, B, bytes, 1), ARNET_ERROR_INVALID_ARGUMENT);
    assert_result(arnet_sim_inject(net->sim, &stranger, B, NULL, 1), ARNET_ERROR_INVALID_ARGUMENT);
}

static void a_node_that_does_not_receive_has_a_bounded_buffer(void **state) {
    network *net = *state;
    const uint32_t fitting = ARNET_SIM_BUFFER / (1200 + 128);
    for (int round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < 3 * fitting; i++)
            network_send(net, A, B, i, 1200);
        assert_int_equal(network_drain(net, B), fitting);
    }
    assert_true(net->heap.peak < ARNET_SIM_BUFFER * 5 / 4);
    arnet_sim_stats stats = network_stats(net, A);
    assert_int_equal(stats.sent, 6 * fitting);
    assert_int_equal(stats.bytes_sent, 6 * fitting * 1200);
    assert_int_equal(stats.overflowed, 4 * fitting);
    assert_int_equal(network_stats(net, B).delivered, 2 * fitting);
}

static void steady_traffic_allocates_nothing(void **state) {
    network *net = *state;
    uint64_t requests_when_warm = 0;
    assert_ok(LINK(net, A, UP, .delay = 10 * MS));
    for (uint32_t i = 0; i < 2000; i++) {
        if (i == 100)
            requests_when_warm = net->heap.requests;
        network_send(net, A, B, i, 1200);
        arnet_sim_advance(net->sim, MS);
        network_drain(net, B);
    }
    assert_int_equal(net->heap.requests, requests_when_warm);
}

static void a_node_may_end_with_datagrams_anywhere(void **state) {
    network *net = *state;
    kept_datagram lent;
    network_send(net, A, B, 1, 10);
    network_send(net, A, B, 2, 10);
    assert_true(network_receive(net, B, &lent));
    assert_ok(LINK(net, B, BOTH, .delay = 10));
    network_send(net, A, B, 3, 10);
    network_send(net, B, A, 4, 10);
    arnet_destroy(net->nodes[B]);

    network_send(net, A, B, 5, 10);
    assert_ok(arnet_sim_inject(net->sim, &net->addresses[A], B, lent.data, 10));
    arnet_sim_advance(net->sim, 10);
    assert_arrival(net, A, 4, 10);
    assert_int_equal(network_stats(net, A).dropped, 2);
    assert_int_equal(arnet_sim_deadline(net->sim), ARNET_NEVER);

    arnet_node *successor = NULL;
    assert_result(arnet_sim_create_node(net->sim, NULL, &successor), C + 1);
    assert_ok(LINK(net, A, UP, .delay = 10));
    network_send(net, A, C, 6, 10); /* still under way when the simulator ends */
}

/* Returns the first error. */
static int32_t use_everything(arnet_sim *sim, const arnet_allocator *allocator) {
    arnet_node_options options = {.size = sizeof options, .allocator = allocator};
    arnet_node *node = NULL;
    arnet_address self;
    int32_t station = arnet_sim_create_node(sim, &options, &node);
    int32_t trace =
        station < 0 ? station : arnet_sim_add_trace(sim, "1\n2\n3\n4\n5\n6\n7\n8\n", 16);
    if (trace < 0)
        return trace;
    arnet_sim_link link = {.size = sizeof link, .trace = trace, .duplicate = 1};
    assert_ok(arnet_sim_set_link(sim, station, ARNET_SIM_BOTH, &link));
    assert_ok(arnet_sim_get_address(sim, station, &self));
    for (uint32_t i = 0; i < 10; i++)
        bare_send_numbered(node, &self, i, 100);
    arnet_sim_advance(sim, SECONDS);

    arnet_sim_stats stats = {.size = sizeof stats};
    assert_ok(arnet_sim_get_stats(sim, station, &stats));
    assert_int_equal(stats.sent + stats.duplicated, stats.delivered + stats.dropped);
    return arnet_sim_inject(sim, &self, station, self.bytes, 1);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    test_heap heap = {.failures = 1};
    for (uint64_t request = 1; heap.failures > 0; request++) {
        heap = (test_heap){.fail_at = request};
        arnet_allocator allocator = test_heap_allocator(&heap);
        arnet_sim_options options = {.size = sizeof options, .allocator = &allocator};
        arnet_sim *sim = NULL;
        int32_t result = arnet_sim_create(&options, &sim);
        if (result == ARNET_OK)
            result = use_everything(sim, &allocator);
        assert_true(result == ARNET_OK || (result == ARNET_ERROR_NO_MEMORY && heap.failures > 0));
        arnet_sim_destroy(sim);
        assert_true(test_heap_is_clean(&heap));
    }
    assert_true(heap.requests > 40);
}

static uint64_t stopped_clock(void *user) {
    (void)user;
    return 1;
}

static void mistakes_are_named(void **state) {
    network *net = *state;
    arnet_address address;
    arnet_sim_stats stats = {.size = sizeof stats};
    const int32_t strangers[] = {0, -1, C + 1, INT32_MIN};
    for (size_t i = 0; i < LENGTH(strangers); i++) {
        int32_t id = strangers[i];
        assert_result(arnet_sim_get_address(net->sim, id, &address), ARNET_ERROR_NOT_FOUND);
        assert_result(arnet_sim_get_stats(net->sim, id, &stats), ARNET_ERROR_NOT_FOUND);
        assert_result(LINK(net, id, UP, .delay = 1), ARNET_ERROR_NOT_FOUND);
        assert_result(arnet_sim_set_side(net->sim, id, 1), ARNET_ERROR_NOT_FOUND);
        assert_result(arnet_sim_rebind(net->sim, id, 1), ARNET_ERROR_NOT_FOUND);
        assert_result(arnet_sim_inject(net->sim, &address, id, NULL, 0), ARNET_ERROR_NOT_FOUND);
    }
    stats.size = 0;
    assert_result(arnet_sim_get_stats(net->sim, A, &stats), ARNET_ERROR_INVALID_ARGUMENT);

    arnet_node *node = NULL;
    arnet_node_options options = {.size = sizeof options, .clock = stopped_clock};
    assert_result(arnet_sim_create_node(net->sim, &options, &node), ARNET_ERROR_INVALID_ARGUMENT);
    assert_non_null(strstr(arnet_sim_error_detail(net->sim), "clock"));
    assert_result(arnet_sim_create_node(NULL, NULL, &node), ARNET_ERROR_INVALID_ARGUMENT);
    assert_result(arnet_sim_create(NULL, NULL), ARNET_ERROR_INVALID_ARGUMENT);
    assert_result(arnet_sim_create_node(net->sim, NULL, &node), C + 1);
}

static void each_of_many_stations_gets_its_own(void **state) {
    network *net = *state;
    enum { STATIONS = 300 };
    for (uint32_t i = 0; i < STATIONS; i++) {
        arnet_node *node = NULL;
        arnet_address address;
        kept_datagram kept[2];
        int32_t station = arnet_sim_create_node(net->sim, NULL, &node);
        assert_ok(arnet_sim_get_address(net->sim, station, &address));
        bare_send_numbered(net->nodes[A], &address, i, 10);
        assert_int_equal(bare_receive(node, kept, 2), 1);
        assert_int_equal(number_of(&kept[0]), i);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        NETWORK_TEST(nodes_run_on_the_virtual_clock),
        NETWORK_TEST(identities_follow_from_the_seed),
        NETWORK_TEST(the_deadline_leads_from_one_moment_to_the_next),
        NETWORK_TEST(a_partition_stops_what_is_sent_or_arrives_while_it_lasts),
        NETWORK_TEST(rebinding_changes_the_source_and_ends_the_old_address),
        NETWORK_TEST(the_tap_sees_drops_and_injects),
        NETWORK_TEST(injection_passes_every_obstacle),
        NETWORK_TEST(a_node_that_does_not_receive_has_a_bounded_buffer),
        NETWORK_TEST(steady_traffic_allocates_nothing),
        NETWORK_TEST(a_node_may_end_with_datagrams_anywhere),
        NETWORK_TEST(any_allocation_may_fail),
        NETWORK_TEST(mistakes_are_named),
        NETWORK_TEST(each_of_many_stations_gets_its_own),
    };
    return RUN_TESTS(tests);
}
