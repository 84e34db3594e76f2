#ifndef LINK_ROUTE_H
#define LINK_ROUTE_H

#include "base/address.h"

/* Where datagrams go: one of the node's transports, and an address at each end. */
typedef struct route {
    uint32_t transport;
    arnet_address remote;
    arnet_address local; /* ARNET_ADDRESS_NONE if any will do */
} route;

static inline bool route_equal(const route *a, const route *b) {
    return a->transport == b->transport && address_equal(&a->remote, &b->remote);
}

/* Whether a transport's notice about `remote`, or about everyone, concerns this route. */
static inline bool route_is_meant(const route *way, uint32_t transport,
                                  const arnet_address *remote) {
    return way->transport == transport &&
           (remote->kind == ARNET_ADDRESS_NONE || address_equal(remote, &way->remote));
}

/* The way out, which the node provides. Packets are built and sealed in its memory. */
typedef struct outlet {
    /* Room for ARNET_MAX_DATAGRAM bytes; NULL while the transport refuses this route. */
    uint8_t *(*reserve)(struct outlet *self, const route *to);
    void (*commit)(struct outlet *self, const route *to, uint32_t size);
    uint32_t (*max_datagram)(struct outlet *self, const route *to);
} outlet;

#endif
