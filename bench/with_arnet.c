/* arnet as an app gets it: the public API, and every setting at its default. */
#include "library.h"

#include <arnet/arnet.h>

#include <err.h>
#include <stdio.h>

#define CODE "BENCH1"

enum { EVENT_BATCH = 256, MESSAGE_TYPE = 1 };

static int32_t check(const arnet_node *node, int32_t result) {
    if (result < 0)
        errx(1, "arnet: %s: %s", arnet_error_name(result), arnet_error_detail(node));
    return result;
}

static arnet_node *open_node(uint16_t *port) {
    arnet_node *node = NULL;
    check(NULL, arnet_create(NULL, &node));
    arnet_udp_options udp = {.size = sizeof udp, .bind = LOOPBACK};
    *port = (uint16_t)check(node, arnet_udp_open(node, &udp));
    return node;
}

static void exchange(arnet_node *node, uint32_t wait_ms) {
    check(node, arnet_flush(node));
    if (wait_ms)
        check(node, arnet_wait(node, (uint64_t)wait_ms * 1000));
    check(node, arnet_receive(node));
}

static void check_event(const arnet_event *event) {
    if (event->kind == ARNET_EVENT_REFUSED || event->kind == ARNET_EVENT_LEFT ||
        event->kind == ARNET_EVENT_PEER_LEFT)
        errx(1, "arnet: the session ended: %s", arnet_reason_name(event->code));
    if (event->kind == ARNET_EVENT_ERROR)
        errx(1, "arnet: %s", (const char *)event->data);
}

/* One event at a time, so that the messages behind the awaited one stay for pump. */
static void await_event(arnet_node *node, int32_t kind) {
    arnet_event event = {0};
    while (event.kind != kind) {
        if (check(node, arnet_poll(node, &event, 1, sizeof event)))
            check_event(&event);
        else
            exchange(node, 100);
    }
}

static void *host_session(uint16_t *port) {
    arnet_node *node = open_node(port);
    arnet_host_options host = {.size = sizeof host, .code = CODE};
    check(node, arnet_host(node, &host));
    return node;
}

static void await_guest(void *node) {
    await_event(node, ARNET_EVENT_PEER_JOINED);
}

static void *join_session(uint16_t port) {
    uint16_t own_port = 0;
    arnet_node *node = open_node(&own_port);
    char text[32];
    snprintf(text, sizeof text, LOOPBACK ":%d", port);
    check(node, arnet_udp_join(node, text, CODE));
    await_event(node, ARNET_EVENT_JOINED);
    return node;
}

static void send_message(void *node, const void *data, uint32_t size) {
    check(node,
          arnet_send(node, ARNET_TO_OTHERS, MESSAGE_TYPE, ARNET_RELIABLE_ORDERED, data, size));
}

static void pump(void *node, uint32_t wait_ms, message_handler handler, void *user) {
    arnet_event events[EVENT_BATCH];
    int32_t count = 0;
    exchange(node, wait_ms);
    while ((count = check(node, arnet_poll(node, events, EVENT_BATCH, sizeof *events)))) {
        for (const arnet_event *event = events; event < events + count; event++) {
            if (event->kind == ARNET_EVENT_MESSAGE)
                handler(user, event->data, event->data_size);
            else
                check_event(event);
        }
    }
}

static void close_node(void *node) {
    arnet_destroy(node);
}

const library arnet_library = {"arnet",      host_session, await_guest, join_session,
                               send_message, pump,         close_node};
