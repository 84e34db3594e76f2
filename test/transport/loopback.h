/* Nodes on real loopback sockets, with a clock that the test moves. */
#ifndef TRANSPORT_LOOPBACK_H
#define TRANSPORT_LOOPBACK_H

#include "bare.h"
#include "kernel.h"

/* Destroys the test's nodes after it, and checks that they left no memory or descriptor. */
#define LOOPBACK_TEST(test) cmocka_unit_test_setup_teardown(test, loopback_setup, loopback_teardown)
int loopback_setup(void **state);
int loopback_teardown(void **state);

typedef struct endpoint {
    arnet_node *node;
    int32_t port;
} endpoint;

extern uint64_t loopback_now;

arnet_node *loopback_node(void);
arnet_node *loopback_node_on_system_clock(void);
endpoint loopback_open(const char *bind, uint32_t flags);
void loopback_destroy(arnet_node *node);

/* `host` is numeric, and in brackets if it is IPv6. */
arnet_address address_at(const char *host, int32_t port);
int socket_of(arnet_node *node);

/* Ticks and receives until `count` datagrams have come, and fails if any more are there. */
void await_datagrams(arnet_node *node, kept_datagram *kept, uint32_t count);

#endif
