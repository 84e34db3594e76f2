#include "bare_sim.h"

#include <inttypes.h>

static void start(network *net, uint64_t seed) {
    *net = (network){0};
    arnet_allocator allocator = test_heap_allocator(&net->heap);
    arnet_sim_options options = {.size = sizeof options, .seed = seed, .allocator = &allocator};
    assert_ok(arnet_sim_create(&options, &net->sim));
    net->start = arnet_sim_now(net->sim);
    for (int32_t station = A; station <= C; station++) {
        assert_result(arnet_sim_create_node(net->sim, NULL, &net->nodes[station]), station);
        assert_ok(arnet_sim_get_address(net->sim, station, &net->addresses[station]));
    }
}

static bool stop(network *net) {
    arnet_sim_destroy(net->sim);
    return test_heap_is_clean(&net->heap);
}

int network_setup(void **state) {
    *state = must_allocate(sizeof(network));
    start(*state, 1);
    return 0;
}

int network_teardown(void **state) {
    bool is_clean = stop(*state);
    free(*state);
    return is_clean ? 0 : -1;
}

void network_restart(network *net, uint64_t seed) {
    assert_true(stop(net));
    start(net, seed);
}

void network_send(network *net, int32_t from, int32_t to, uint32_t number, uint32_t size) {
    bare_send_numbered(net->nodes[from], &net->addresses[to], number, size);
}

bool network_receive(network *net, int32_t station, kept_datagram *kept) {
    return bare_receive(net->nodes[station], kept, 1) == 1;
}

uint32_t network_drain(network *net, int32_t station) {
    uint32_t count = 0;
    for (kept_datagram kept; network_receive(net, station, &kept);)
        count++;
    return count;
}

void check_arrival(network *net, int32_t station, uint32_t number, uint64_t elapsed,
                   const char *file, int line) {
    kept_datagram kept;
    if (!network_receive(net, station, &kept))
        fail_at(file, line, "datagram %u did not come", number);
    if (number_of(&kept) != number || kept.time - net->start != elapsed)
        fail_at(file, line, "datagram %u came at %" PRIu64 ", not %u at %" PRIu64, number_of(&kept),
                kept.time - net->start, number, elapsed);
}

arnet_sim_stats network_stats(const network *net, int32_t station) {
    arnet_sim_stats stats = {.size = sizeof stats};
    assert_ok(arnet_sim_get_stats(net->sim, station, &stats));
    return stats;
}
