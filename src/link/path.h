#ifndef LINK_PATH_H
#define LINK_PATH_H

#include "link/meter.h"
#include "link/mtu.h"
#include "link/route.h"

/* A route, and all that has been learnt by sending along it. On a carrier that paces itself, the
 * meter sets the window and the packets' size, and the pacer is idle. */
typedef struct path {
    route route;
    uint32_t cost;
    rtt rtt;
    congestion congestion;
    pacer pacer;
    mtu mtu;
    meter meter;
    uint64_t flushed_at;
} path;

void path_init(path *way, const route *to, carrier traits, uint64_t now);

static inline bool path_is_metered(const path *way) {
    return way->meter.piece_size;
}

/* Before the packets of a flush. */
void path_begin_flush(path *way, carrier traits, uint64_t now);
/* After it, if data was left that needs `wanted`. */
void path_on_held_back(path *way, allowance wanted);
/* Data that is worth little once it is late has gone into a packet. */
void path_on_timely(path *way);

static inline allowance path_allowance(const path *way, uint64_t in_flight) {
    if (!path_is_metered(way))
        return pacer_allowance(&way->pacer, &way->congestion, in_flight);
    allowance allowed = ALLOW_ANYTHING;
    while (allowed != ALLOW_NOTHING &&
           meter_ready_at(&way->meter, in_flight, allowed, way->flushed_at) > way->flushed_at)
        allowed--;
    return allowed;
}

/* When at least `wanted` will be allowed; ARNET_NEVER if that takes an ack. */
uint64_t path_ready_at(const path *way, uint64_t in_flight, allowance wanted);

/* How long an ack that was asked for at once can take. */
static inline uint64_t path_ack_timeout(const path *way, uint64_t in_flight) {
    return rtt_ack_timeout(&way->rtt) +
           (path_is_metered(way) ? meter_patience(&way->meter, in_flight) : 0);
}

#endif
