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

/* What a route's transport says of it. */
typedef struct carrier {
    uint32_t max_datagram;
    uint32_t piece_size; /* 0 unless it paces itself */
    uint32_t cost;
    const char *name;
} carrier;

enum { MAX_OWN_ADDRESSES = 12 };

/* The way out, which the node provides. Packets are built and sealed in its memory. */
typedef struct outlet {
    /* Room for ARNET_MAX_DATAGRAM bytes; NULL while the transport refuses this route. */
    uint8_t *(*reserve)(struct outlet *self, const route *to);
    void (*commit)(struct outlet *self, const route *to, uint32_t size);
    carrier (*describe)(struct outlet *self, const route *to);
    /* By the first transport that serves the address. */
    bool (*route_to)(struct outlet *self, const arnet_address *remote, route *way);
    /* None if the node has fewer transports than `least`. */
    uint32_t (*own_addresses)(struct outlet *self, uint32_t least,
                              arnet_address addresses[MAX_OWN_ADDRESSES]);
} outlet;

#endif
