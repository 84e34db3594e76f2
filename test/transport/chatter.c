#include "chatter.h"

#include "support/dice.h"

#define CODE "K7QX2M"

void chatter_host(chatter *c) {
    arnet_host_options options = {.size = sizeof options, .code = CODE};
    assert_ok(arnet_host(c->node, &options));
}

void chatter_join(chatter *c, const arnet_address *addresses, uint32_t count) {
    arnet_join_options options = {
        .size = sizeof options, .addresses = addresses, .address_count = count, .code = CODE};
    assert_ok(arnet_join(c->node, &options));
}

/* The caller frees it. */
static uint8_t *payload(uint32_t number, uint32_t size) {
    dice d = {number};
    uint8_t *bytes = must_allocate(size);
    dice_fill(&d, bytes, size);
    return bytes;
}

void chatter_say(chatter *c, uint32_t size) {
    uint8_t *bytes = payload(c->sent, size);
    assert_ok(arnet_send(c->node, ARNET_TO_OTHERS, c->sent++, ARNET_RELIABLE_ORDERED, bytes, size));
    free(bytes);
}

static void take(chatter *c, const arnet_event *event) {
    if (event->kind == ARNET_EVENT_MESSAGE) {
        assert_int_equal(event->type, c->received++);
        uint8_t *expected = payload(event->type, event->data_size);
        assert_memory_equal(event->data, expected, event->data_size);
        free(expected);
    }
    if (event->kind == ARNET_EVENT_REFUSED)
        FAIL("the join failed: %s", arnet_reason_name(event->code));
    c->joins += event->kind == ARNET_EVENT_JOINED || event->kind == ARNET_EVENT_PEER_JOINED;
    c->departures += event->kind == ARNET_EVENT_LEFT || event->kind == ARNET_EVENT_PEER_LEFT;
}

void chatter_frame(chatter *c) {
    assert_ok(arnet_receive(c->node));
    for (arnet_event event; arnet_poll(c->node, &event, 1, sizeof event) == 1;)
        take(c, &event);
    assert_ok(arnet_end_frame(c->node));
}
