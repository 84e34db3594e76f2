#ifndef LINK_PATH_H
#define LINK_PATH_H

#include "link/congestion.h"
#include "link/mtu.h"
#include "link/route.h"

/* A route, and all that has been learnt by sending along it. */
typedef struct path {
    route route;
    rtt rtt;
    congestion congestion;
    mtu mtu;
} path;

static inline void path_init(path *way, const route *to, uint32_t transport_limit, uint64_t now) {
    way->route = *to;
    rtt_init(&way->rtt);
    mtu_init(&way->mtu, transport_limit);
    congestion_init(&way->congestion, way->mtu.size, now);
}

#endif
