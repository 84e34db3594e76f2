#ifndef LINK_PATH_H
#define LINK_PATH_H

#include "link/mtu.h"
#include "link/pacing.h"
#include "link/route.h"

/* A route, and all that has been learnt by sending along it. */
typedef struct path {
    route route;
    rtt rtt;
    congestion congestion;
    pacer pacer;
    mtu mtu;
} path;

static inline void path_init(path *way, const route *to, uint32_t transport_limit, uint64_t now) {
    way->route = *to;
    rtt_init(&way->rtt);
    mtu_init(&way->mtu, transport_limit);
    congestion_init(&way->congestion, way->mtu.size, now);
    way->pacer = (pacer){.tokens = (int64_t)way->congestion.window, .refilled_at = now};
}

#endif
