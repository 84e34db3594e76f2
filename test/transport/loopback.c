#include "loopback.h"

#include "support/test_heap.h"

#ifdef OS_WINDOWS
#define poll WSAPoll
#else
#include <poll.h>
#endif

enum { MAX_NODES = 32, PATIENCE_MS = 10000 };

uint64_t loopback_now;
static arnet_node *nodes[MAX_NODES];
static uint32_t node_count;
static test_heap heap;
static int descriptors_before;

int loopback_setup(void **state) {
    (void)state;
    kernel = (kernel_state){0};
    heap = (test_heap){0};
    loopback_now = 1000 * SECONDS;
    descriptors_before = kernel_count_descriptors();
    return 0;
}

int loopback_teardown(void **state) {
    (void)state;
    while (node_count > 0)
        arnet_destroy(nodes[--node_count]);
    return test_heap_is_clean(&heap) && kernel_count_descriptors() == descriptors_before ? 0 : -1;
}

static uint64_t read_clock(void *user) {
    (void)user;
    return loopback_now;
}

static arnet_node *add_node(uint64_t (*clock)(void *user)) {
    arnet_allocator allocator = test_heap_allocator(&heap);
    arnet_node_options options = {.size = sizeof options, .allocator = &allocator, .clock = clock};
    assert_true(node_count < MAX_NODES);
    assert_ok(arnet_create(&options, &nodes[node_count]));
    return nodes[node_count++];
}

arnet_node *loopback_node(void) {
    return add_node(read_clock);
}

arnet_node *loopback_node_on_system_clock(void) {
    return add_node(NULL);
}

endpoint loopback_open(const char *bind, uint32_t flags) {
    arnet_node *node = loopback_node();
    arnet_udp_options options = {.size = sizeof options, .bind = bind, .flags = flags};
    int32_t port = arnet_udp_open(node, &options);
    if (port <= 0)
        FAIL("%s", arnet_error_detail(node));
    return (endpoint){node, port};
}

void loopback_destroy(arnet_node *node) {
    for (uint32_t i = 0; i < node_count; i++)
        if (nodes[i] == node)
            nodes[i] = NULL;
    arnet_destroy(node);
}

arnet_address address_at(const char *host, int32_t port) {
    char text[ARNET_UDP_ADDRESS_TEXT];
    arnet_address address;
    snprintf(text, sizeof text, "%s:%d", host, port);
    assert_result(arnet_udp_resolve(text, &address, 1, sizeof address), 1);
    return address;
}

int socket_of(arnet_node *node) {
    return (int)bare_descriptor(node).handle;
}

void await_datagrams(arnet_node *node, kept_datagram *kept, uint32_t count) {
    for (uint32_t total = 0; total < count;) {
        struct pollfd watched = {.fd = (socket_handle)socket_of(node), .events = POLLIN};
        if (bare_deadline(node) > arnet_now(node) && poll(&watched, 1, PATIENCE_MS) != 1)
            FAIL("%u of %u datagrams came", total, count);
        bare_tick(node);
        total += bare_receive(node, kept + total, count - total);
    }
    kept_datagram extra;
    assert_int_equal(bare_receive(node, &extra, 1), 0);
}
