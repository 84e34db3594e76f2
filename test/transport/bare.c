#include "bare.h"

#include "base/address.h"

static const arnet_transport *transport_of(arnet_node *node) {
    const arnet_transport *transport = arnet_get_transport(node, 0);
    if (!transport)
        FAIL("the node has no transport");
    return transport;
}

bool bare_same_address(const arnet_address *a, const arnet_address *b) {
    return address_equal(a, b);
}

uint32_t bare_max_datagram(arnet_node *node, const arnet_address *remote) {
    const arnet_transport *t = transport_of(node);
    return t->max_datagram(t->context, remote);
}

uint32_t bare_send(arnet_node *node, const arnet_datagram *datagrams, uint32_t count) {
    const arnet_transport *t = transport_of(node);
    return t->send(t->context, arnet_now(node), datagrams, count, sizeof *datagrams);
}

void bare_send_numbered(arnet_node *node, const arnet_address *to, uint32_t number, uint32_t size) {
    uint8_t data[ARNET_MAX_DATAGRAM] = {0};
    memcpy(data, &number, sizeof number);
    arnet_datagram datagram = {.size = size, .data = data, .remote = to};
    assert_int_equal(bare_send(node, &datagram, 1), 1);
}

uint32_t number_of(const kept_datagram *datagram) {
    uint32_t number = 0;
    memcpy(&number, datagram->data, sizeof number);
    return number;
}

void bare_tick(arnet_node *node) {
    const arnet_transport *t = transport_of(node);
    if (t->tick)
        t->tick(t->context, arnet_now(node));
}

static void keep(kept_datagram *kept, const arnet_datagram *datagram) {
    assert_in_range(datagram->size, 0, sizeof kept->data);
    *kept = (kept_datagram){
        .time = datagram->time, .size = datagram->size, .remote = *datagram->remote};
    if (datagram->local)
        kept->local = *datagram->local;
    memcpy(kept->data, datagram->data, datagram->size);
}

uint32_t bare_receive(arnet_node *node, kept_datagram *kept, uint32_t capacity) {
    enum { BATCH = 7 }; /* odd, to end in the middle of what the transport has read */
    const arnet_transport *t = transport_of(node);
    uint32_t total = 0;
    while (total < capacity) {
        arnet_datagram batch[BATCH];
        uint32_t room = capacity - total < BATCH ? capacity - total : BATCH;
        uint32_t count = t->receive(t->context, arnet_now(node), batch, room, sizeof *batch);
        if (count == 0)
            break;
        for (uint32_t i = 0; i < count; i++)
            keep(&kept[total++], &batch[i]);
    }
    return total;
}

int32_t bare_notice(arnet_node *node) {
    const arnet_transport *t = transport_of(node);
    arnet_address about = {.kind = ARNET_ADDRESS_CUSTOM};
    int32_t notice = t->next_notice(t->context, &about);
    if (notice != ARNET_NOTICE_NONE)
        assert_int_equal(about.kind, ARNET_ADDRESS_NONE);
    return notice;
}

uint64_t bare_deadline(arnet_node *node) {
    const arnet_transport *t = transport_of(node);
    return t->deadline(t->context);
}

arnet_descriptor bare_descriptor(arnet_node *node) {
    const arnet_transport *t = transport_of(node);
    arnet_descriptor descriptor = {.handle = -1};
    t->descriptors(t->context, &descriptor, 1, sizeof descriptor);
    return descriptor;
}
