/* What a link knows of the ways to its peer. routes.c says how it chooses among them. */
#ifndef LINK_ROUTES_H
#define LINK_ROUTES_H

#include "base/list.h"
#include "link/route.h"

typedef enum route_source {
    ROUTE_OVERHEARD, /* the peer's packets came from there */
    ROUTE_OFFERED,   /* by the host */
    ROUTE_GIVEN      /* by our app */
} route_source;

typedef struct standby {
    list_item place;
    route route;
    uint32_t cost;
    route_source source;
    bool proven;       /* it has answered a challenge, at some time */
    bool peer_is_here; /* the peer sends its data from there: follow once it is proven */
    bool response_due;
    uint32_t challenge, response;
    uint32_t earned;  /* the size of the packet that came from there since our last flush */
    uint32_t answers; /* with no long gap */
    uint64_t asked_at, answered_at;
} standby;

static inline bool standby_is_trusted(const standby *other) {
    return other->proven || other->source != ROUTE_OVERHEARD;
}

typedef struct route_book {
    list standbys;       /* the longest silent first */
    route_source source; /* of the route in use */
    bool leads;          /* this is the end that joined */
    bool move_due;
    uint32_t relapses;
    uint64_t moves, moved_at; /* the latest move's number and time */
} route_book;

#endif
