/* Three simulated stations, whose transports the test drives itself. */
#ifndef TRANSPORT_BARE_SIM_H
#define TRANSPORT_BARE_SIM_H

#include "bare.h"
#include "support/test_heap.h"

enum { A = 1, B = 2, C = 3 }; /* station ids */

typedef struct network {
    arnet_sim *sim;
    uint64_t start;
    test_heap heap;
    arnet_node *nodes[C + 1];
    arnet_address addresses[C + 1];
} network;

/* A test whose `*state` is a network, which must give back all its memory. */
#define NETWORK_TEST(test) cmocka_unit_test_setup_teardown(test, network_setup, network_teardown)
int network_setup(void **state);
int network_teardown(void **state);
void network_restart(network *net, uint64_t seed);

#define LINK(net, station, directions, ...)                                                        \
    arnet_sim_set_link((net)->sim, station, ARNET_SIM_##directions,                                \
                       &(arnet_sim_link){.size = sizeof(arnet_sim_link), __VA_ARGS__})

void network_send(network *net, int32_t from, int32_t to, uint32_t number, uint32_t size);
bool network_receive(network *net, int32_t station, kept_datagram *kept);
/* Takes all that waits, and returns how many. */
uint32_t network_drain(network *net, int32_t station);
/* The next datagram must have this number, and have arrived this long after the start. */
#define assert_arrival(net, station, number, elapsed)                                              \
    check_arrival(net, station, number, elapsed, __FILE__, __LINE__)
void check_arrival(network *net, int32_t station, uint32_t number, uint64_t elapsed,
                   const char *file, int line);
arnet_sim_stats network_stats(const network *net, int32_t station);

#endif
