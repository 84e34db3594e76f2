/* Drives a node's first transport in the node's place, to see datagrams with no protocol on top. */
#ifndef TRANSPORT_BARE_H
#define TRANSPORT_BARE_H

#include "support/testing.h"

#include <arnet/arnet.h>

#define assert_same_address(a, b) assert_true(bare_same_address(a, b))

/* A datagram that outlives the transport's loan. */
typedef struct kept_datagram {
    uint64_t time;
    uint32_t size;
    arnet_address remote, local;
    uint8_t data[ARNET_MAX_DATAGRAM];
} kept_datagram;

bool bare_same_address(const arnet_address *a, const arnet_address *b);

uint32_t bare_max_datagram(arnet_node *node, const arnet_address *remote);
uint32_t bare_send(arnet_node *node, const arnet_datagram *datagrams, uint32_t count);
/* One datagram, which must be taken. Its first four bytes, as far as it has them, are `number`. */
void bare_send_numbered(arnet_node *node, const arnet_address *to, uint32_t number, uint32_t size);
uint32_t number_of(const kept_datagram *datagram);

void bare_tick(arnet_node *node);
/* Receives until the transport gives 0 or `capacity` is reached. */
uint32_t bare_receive(arnet_node *node, kept_datagram *kept, uint32_t capacity);
/* The next notice, which must be about everyone. */
int32_t bare_notice(arnet_node *node);
uint64_t bare_deadline(arnet_node *node);
/* The handle is -1 if there is none. */
arnet_descriptor bare_descriptor(arnet_node *node);

#endif
