/* The routes that a link is not using, and when it moves to one.
 *
 * A link never moves on a guess. When its packets go unanswered it challenges its standbys, and
 * moves to the first that answers; if none does, it is the peer that has stalled. Either end may be
 * the first to notice, so the one that moves says so, and the other follows. Only the guest, which
 * knows the addresses, keeps standbys warm and moves back to a cheaper one. */
#include "link/internal.h"

/* Wi-Fi pauses for up to a few hundred milliseconds while it scans. */
#define LEAST_STALL (350 * MILLISECOND)
#define AMPLE_STALL (600 * MILLISECOND) /* unless an ack may simply take longer */
#define LEAST_CHALLENGE_INTERVAL (20 * MILLISECOND)
#define EAGER_INTERVAL (250 * MILLISECOND)
#define HOPEFUL_INTERVAL SECOND
#define WARM_INTERVAL (1900 * MILLISECOND)
#define SHORT_STAY (10 * SECOND) /* a route that fails again so soon must answer for longer */

enum { ANSWERS_TO_RETURN = 3, MOST_RELAPSES = 3, MOST_KEPT = 24, MOST_OVERHEARD = 4 };

static standby *standby_at(list_item *place) {
    return place ? OWNER(place, standby, place) : NULL;
}

static standby *find(const struct link *link, const route *to) {
    standby *each = standby_at(link->routes.standbys.first);
    while (each && !route_equal(&each->route, to))
        each = standby_at(each->place.next);
    return each;
}

static void drop(struct link *link, standby *gone) {
    list_remove(&gone->place);
    pool_give(link->context->pool, gone, sizeof *gone);
}

void link_drop_standbys(struct link *link) {
    while (link->routes.standbys.first)
        drop(link, standby_at(list_pop(&link->routes.standbys)));
}

/* Of the routes that were only overheard, the longest silent makes way, and an unproven one first.
 */
static bool make_place(struct link *link, route_source source) {
    bool overheard = source == ROUTE_OVERHEARD;
    unsigned count = 0;
    standby *weakest = NULL;
    for (standby *each = standby_at(link->routes.standbys.first); each;
         each = standby_at(each->place.next)) {
        if ((each->source == ROUTE_OVERHEARD) != overheard)
            continue;
        count++;
        if (!weakest || (weakest->proven && !each->proven))
            weakest = each;
    }
    if (overheard && count >= MOST_OVERHEARD)
        drop(link, weakest);
    return overheard || count < MOST_KEPT;
}

static standby *add(struct link *link, const route *to, route_source source) {
    standby *added =
        make_place(link, source) ? pool_take(link->context->pool, sizeof *added) : NULL;
    if (!added)
        return NULL;
    *added = (standby){.route = *to,
                       .cost = link_carrier(link, to).cost,
                       .source = source,
                       .challenge = (uint32_t)random_u64(&link->context->random)};
    list_append(&link->routes.standbys, &added->place);
    return added;
}

void link_keep_route(struct link *link, const route *to, route_source source) {
    standby *known = find(link, to);
    route_source *present = known ? &known->source : &link->routes.source;
    if (!known && !route_equal(to, &link->path.route))
        add(link, to, source);
    else if (source > *present)
        *present = source;
}

void link_withdraw_offers(struct link *link, const route *still, uint32_t count) {
    for (list_item *place = link->routes.standbys.first, *next = NULL; place; place = next) {
        next = place->next;
        standby *each = standby_at(place);
        bool stays = each->source != ROUTE_OFFERED;
        for (uint32_t i = 0; i < count; i++)
            stays |= route_equal(&each->route, &still[i]);
        if (!stays)
            drop(link, each);
    }
}

/* Moving */

static void start_afresh(struct link *link, route to, uint64_t now) {
    recovery_abandon(&link->recovery);
    path_init(&link->path, &to, link_carrier(link, &to), now);
    link->repeats = (repeats){0};
}

/* The route that is left becomes the standby, unless it is an address that the peer has lost. */
static void move_to(struct link *link, standby *next, uint64_t now) {
    route_book *routes = &link->routes;
    standby left = {.place = next->place,
                    .route = link->path.route,
                    .cost = link->path.cost,
                    .source = routes->source,
                    .challenge = (uint32_t)random_u64(&link->context->random),
                    .proven = true,
                    .asked_at = now};
    if (next->cost > left.cost)
        routes->relapses = routes->moved_at && now - routes->moved_at < SHORT_STAY
                               ? min32(routes->relapses + 1, MOST_RELAPSES)
                               : 0;
    bool same_transport = next->route.transport == left.route.transport;
    /* A new port alone is a NAT's doing, and the path is still the one that we measured. */
    if (same_transport && address_same_machine(&next->route.remote, &left.route.remote)) {
        recovery_abandon(&link->recovery);
        link->path.route = next->route;
    } else {
        start_afresh(link, next->route, now);
    }
    link->response_due = next->response_due;
    link->response = next->response;
    link->blocked = link->down = routes->move_due = false;
    routes->source = next->source;
    routes->moved_at = now;
    *next = left;
    if (same_transport && left.source == ROUTE_OVERHEARD)
        drop(link, next);
    for (standby *each = standby_at(routes->standbys.first); each;
         each = standby_at(each->place.next)) {
        each->peer_is_here = false;
        each->answers = 0;
    }
}

/* The ends number their moves odd and even, so that of two at once the same one wins at both. */
static void lead_to(struct link *link, standby *next, uint64_t now) {
    route_book *routes = &link->routes;
    move_to(link, next, now);
    routes->moves += routes->moves % 2 == routes->leads ? 2 : 1;
    routes->move_due = true;
}

static uint64_t stalls_at(const struct link *link) {
    const recovery *sent = &link->recovery;
    if (link->down)
        return 0;
    if (!sent->in_flight || link->state == LINK_LINGERING)
        return ARNET_NEVER;
    uint64_t ack_timeout = path_ack_timeout(&link->path, sent->in_flight);
    return sent->unanswered_since +
           max64(ack_timeout, clamp64(2 * ack_timeout, LEAST_STALL, AMPLE_STALL));
}

/* What arrives */

void link_hear_route(struct link *link, const route *from, const hearing *packet) {
    if (route_equal(from, &link->path.route)) {
        if (packet->is_newest)
            link->path.route.local = from->local;
        link->response = packet->challenges ? packet->challenge : link->response;
        link->response_due |= packet->challenges;
        return;
    }
    bool has_moved = packet->is_newest && !packet->is_probe;
    standby *heard = find(link, from);
    if (!heard && (has_moved || packet->challenges || packet->move))
        heard = add(link, from, ROUTE_OVERHEARD);
    if (!heard)
        return;
    list_append(&link->routes.standbys, &heard->place);
    heard->route.local = from->local;
    heard->earned = packet->size;
    /* From a proven route, data may only mean that the peer has yet to follow us. */
    heard->peer_is_here |= has_moved && !heard->proven;
    heard->response = packet->challenges ? packet->challenge : heard->response;
    heard->response_due |= packet->challenges;
}

void link_on_response(struct link *link, uint32_t token, uint64_t now) {
    standby *answering = standby_at(link->routes.standbys.first);
    while (answering && answering->challenge != token)
        answering = standby_at(answering->place.next);
    if (!answering)
        return;
    answering->proven = true;
    answering->answers++;
    answering->answered_at = now;
    if (answering->peer_is_here)
        move_to(link, answering, now);
}

void link_on_move(struct link *link, const route *from, uint64_t number, uint64_t now) {
    if (number <= link->routes.moves)
        return;
    link->routes.moves = number;
    link->routes.move_due = false;
    standby *next = find(link, from);
    if (next && next->proven)
        move_to(link, next, now);
    else if (next)
        next->peer_is_here = true;
}

void link_on_notice(struct link *link, uint32_t transport, const arnet_address *remote,
                    int32_t notice, uint64_t now) {
    for (standby *each = standby_at(link->routes.standbys.first); each;
         each = standby_at(each->place.next))
        if (notice == ARNET_NOTICE_UP && route_is_meant(&each->route, transport, remote))
            each->asked_at = 0;
    if (!route_is_meant(&link->path.route, transport, remote))
        return;
    /* A connection that breaks takes what it held with it, and the next may be quite different. */
    if (notice == ARNET_NOTICE_DOWN && path_is_metered(&link->path))
        start_afresh(link, link->path.route, now);
    if (notice != ARNET_NOTICE_WRITABLE)
        link->down = notice == ARNET_NOTICE_DOWN;
    link->blocked = link->down;
}

/* Challenges */

static uint64_t challenge_at(const struct link *link, const standby *each) {
    /* Anyone on the way can resend a packet from another address, and a member can forge its own.
     * So an address that we only overheard gets no more than it has sent, until it answers. */
    if (!each->proven && each->earned && (each->source == ROUTE_OVERHEARD || each->peer_is_here))
        return each->asked_at + LEAST_CHALLENGE_INTERVAL;
    if (!standby_is_trusted(each))
        return ARNET_NEVER;
    uint64_t stalled = max64(stalls_at(link), each->asked_at + EAGER_INTERVAL);
    if (each->source == ROUTE_OVERHEARD || !link_is_alive(link))
        return stalled;
    if (each->cost < link->path.cost)
        return min64(stalled, each->asked_at + (each->answers ? EAGER_INTERVAL : HOPEFUL_INTERVAL));
    /* Another address on the same transport needs no warming. */
    return each->route.transport == link->path.route.transport
               ? stalled
               : min64(stalled, each->asked_at + WARM_INTERVAL);
}

static bool is_worth_moving_to(const struct link *link, const standby *each, uint64_t now) {
    if (!each->answers || now - each->answered_at > EAGER_INTERVAL)
        return false;
    if (each->answered_at >= stalls_at(link))
        return true;
    return each->source != ROUTE_OVERHEARD && each->cost < link->path.cost &&
           each->answers >= (uint32_t)ANSWERS_TO_RETURN << link->routes.relapses;
}

static void choose_route(struct link *link, uint64_t now) {
    standby *best = NULL;
    for (standby *each = standby_at(link->routes.standbys.first); each;
         each = standby_at(each->place.next))
        if (is_worth_moving_to(link, each, now) && (!best || each->cost < best->cost))
            best = each;
    if (best)
        lead_to(link, best, now);
}

void link_tend_routes(struct link *link, uint64_t now) {
    choose_route(link, now);
    for (standby *each = standby_at(link->routes.standbys.first); each;
         each = standby_at(each->place.next)) {
        bool challenges = now >= challenge_at(link, each);
        if (challenges && now - each->answered_at > 3 * EAGER_INTERVAL)
            each->answers = 0;
        if (challenges)
            each->asked_at = now;
        if (challenges || each->response_due)
            link_send_probe(link, each, challenges, now);
        each->response_due = false;
        each->earned = 0;
    }
}

uint64_t link_routes_deadline(const struct link *link) {
    uint64_t deadline = ARNET_NEVER;
    for (const standby *each = standby_at(link->routes.standbys.first); each;
         each = standby_at(each->place.next))
        deadline = min64(deadline, challenge_at(link, each));
    return deadline;
}
