/* arnet as an app gets it: the public API, and every setting at its default but the
 * limit on a guest's message rate, which would be all that `small` measured. */
#include "heap.h"
#include "library.h"
#include "must.h"

#include <arnet/arnet.h>

#include <stdio.h>
#include <stdlib.h>

#define CODE "BENCH1"

enum { EVENT_BATCH = 256, MESSAGE_TYPE = 1 };

typedef struct endpoint {
    arnet_node *node;
    bool is_host;
    uint32_t guest;
    uint32_t recipient;
    uint32_t connections;
    uint32_t peers[MAX_GUESTS];
} endpoint;

static int32_t check(const arnet_node *node, int32_t result) {
    if (result < 0)
        errx(1, "arnet: %s: %s", arnet_error_name(result), arnet_error_detail(node));
    return result;
}

static void *allocate(void *user, uint64_t size) {
    (void)user;
    return heap_allocate(size);
}

static void release(void *user, void *memory, uint64_t size) {
    (void)user;
    (void)size;
    heap_release(memory);
}

static endpoint *open_endpoint(const setup *wanted, uint16_t *port) {
    static const arnet_allocator metered = {allocate, release, NULL};
    endpoint *self = must(calloc(1, sizeof *self));
    arnet_node_options node = {.size = sizeof node, .allocator = wanted->metered ? &metered : NULL};
    check(NULL, arnet_create(&node, &self->node));
    arnet_udp_options udp = {
        .size = sizeof udp, .bind = LOOPBACK, .flags = wanted->plain ? ARNET_UDP_NO_OFFLOAD : 0};
    *port = (uint16_t)check(self->node, arnet_udp_open(self->node, &udp));
    self->recipient = ARNET_TO_OTHERS;
    return self;
}

static void *host_session(const setup *wanted, uint16_t *port) {
    endpoint *self = open_endpoint(wanted, port);
    self->is_host = true;
    arnet_host_options host = {.size = sizeof host, .code = CODE, .max_peers = wanted->guests + 1};
    check(self->node, arnet_host(self->node, &host));
    arnet_limits limits = {.size = sizeof limits, .message_rate = ARNET_UNLIMITED};
    check(self->node, arnet_set_limits(self->node, &limits));
    return self;
}

static void *join_session(const setup *wanted, uint16_t port, uint32_t guest) {
    uint16_t own_port = 0;
    endpoint *self = open_endpoint(wanted, &own_port);
    self->guest = guest;
    if (wanted->guests > 1)
        self->recipient = ARNET_TO_HOST; /* ENet relays nothing either */
    char text[32];
    snprintf(text, sizeof text, LOOPBACK ":%d", port);
    check(self->node, arnet_udp_join(self->node, text, CODE));
    return self;
}

static uint32_t connections(const void *given) {
    const endpoint *self = given;
    return self->connections;
}

static void send_message(void *given, lane way, const void *data, uint32_t size) {
    endpoint *self = given;
    int32_t mode = way == LANE_UNRELIABLE ? ARNET_UNRELIABLE_UNORDERED : ARNET_RELIABLE_ORDERED;
    if (way != LANE_BULK) {
        check(self->node, arnet_send(self->node, self->recipient, MESSAGE_TYPE, mode, data, size));
        return;
    }
    arnet_message message = {.size = sizeof message,
                             .to = self->recipient,
                             .type = MESSAGE_TYPE,
                             .mode = mode,
                             .channel = ARNET_CHANNEL_BULK,
                             .data = data,
                             .data_size = size};
    check(self->node, arnet_send_message(self->node, &message, NULL));
}

static uint32_t guest_of(const endpoint *self, uint32_t peer) {
    uint32_t guest = self->guest;
    while (self->is_host && self->peers[guest] != peer)
        guest++;
    return guest;
}

static void follow_session(endpoint *self, const arnet_event *event) {
    if (event->kind == ARNET_EVENT_PEER_JOINED && self->is_host)
        self->peers[self->connections++] = event->peer;
    if (event->kind == ARNET_EVENT_JOINED)
        self->peers[self->connections++] = arnet_host_id(self->node);
    if (event->kind == ARNET_EVENT_REFUSED || event->kind == ARNET_EVENT_LEFT ||
        event->kind == ARNET_EVENT_PEER_LEFT)
        errx(1, "arnet: the session ended: %s", arnet_reason_name(event->code));
    if (event->kind == ARNET_EVENT_ERROR)
        errx(1, "arnet: %s", (const char *)event->data);
}

static void pump(void *given, uint32_t wait_us, message_handler handler, void *user) {
    endpoint *self = given;
    arnet_node *node = self->node;
    check(node, arnet_flush(node));
    if (wait_us)
        check(node, arnet_wait(node, wait_us));
    check(node, arnet_receive(node));

    arnet_event events[EVENT_BATCH];
    int32_t count = 0;
    while ((count = check(node, arnet_poll(node, events, EVENT_BATCH, sizeof *events)))) {
        for (const arnet_event *event = events; event < events + count; event++) {
            if (event->kind == ARNET_EVENT_MESSAGE)
                handler(user, guest_of(self, event->peer), event->data, event->data_size);
            else
                follow_session(self, event);
        }
    }
}

static uint64_t bytes_sent(const void *given) {
    const endpoint *self = given;
    arnet_peer_info info = {.size = sizeof info};
    check(self->node, arnet_get_peer(self->node, self->peers[0], &info));
    return info.bytes_sent;
}

static void close_endpoint(void *given) {
    endpoint *self = given;
    arnet_destroy(self->node);
    free(self);
}

const library arnet_library = {"arnet",      host_session, join_session, connections,
                               send_message, pump,         bytes_sent,   close_endpoint};
