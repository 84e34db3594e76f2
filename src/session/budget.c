/* Who waits, and who is dropped, when memory is short. Senders wait for memory and for the app.
 * They never wait for another guest: one that falls too far behind is dropped. */
#include "session/internal.h"

/* How long senders wait for the budget before a backlog is blamed. */
#define PATIENCE SECOND

static bool is_within_budget(const session *self, uint64_t more) {
    return self->links.pool->in_use + more <= self->memory_budget;
}

static bool can_afford(const session *self, unsigned lane, uint64_t cost) {
    const link_context *links = &self->links;
    if (is_within_budget(self, cost ? links->promised + cost : 0))
        return true;
    /* One large message at a time always fits, or one above the budget would wait for ever. */
    bool alone = !links->promised && !links->arriving;
    if (session_is_host(self))
        return alone && is_within_budget(self, 0);
    /* A guest must keep taking even when its own sends fill the budget, since the host may be
     * waiting for that to make room for them. */
    bool small = !cost && kind_of_lane(lane) != LANE_BODIES;
    return (alone || small) && links->pool->in_use / 2 <= self->memory_budget + ARNET_MAX_RELIABLE;
}

bool budget_may_grant(struct link *link, unsigned lane, uint64_t cost) {
    const connection *line = connection_of(link);
    session *self = line->session;
    unsigned channel = lane_channel(lane);
    if (!line->peer || line->peer->standing == PEER_APPLYING || channel >= ARNET_CHANNEL_COUNT ||
        self->events.unpolled[channel] > UNPOLLED_LIMIT)
        return false;
    /* Small messages must not pile up behind a large one that is still arriving. */
    if (session_is_host(self) && kind_of_lane(lane) == LANE_ORDERED &&
        line->peer->held_bytes[channel] > UNPOLLED_LIMIT)
        return false;
    /* More than the usual window of small messages is only for speed, and each may have to be
     * copied for every guest. */
    if (session_is_host(self) && cost && kind_of_lane(lane) != LANE_BODIES)
        return is_within_budget(self, (self->links.promised + cost) * self->member_count);
    bool affordable = can_afford(self, lane, cost);
    self->short_of_budget |= !affordable;
    return affordable;
}

/* Drops the guest furthest behind, if it has at least `least_backlog` and a fair part of the
 * budget. Returns whether memory is about to be freed. */
bool budget_make_room(session *self, uint64_t least_backlog) {
    connection *furthest = NULL;
    least_backlog = max64(least_backlog, self->memory_budget / 4);
    for (uint32_t i = 0; session_is_host(self) && i < self->member_count; i++) {
        connection *line = self->members[i]->connection;
        if (line && line->link.backlog >= least_backlog) {
            furthest = line;
            least_backlog = line->link.backlog;
        }
    }
    if (furthest)
        connection_fail(furthest, ARNET_REASON_TOO_SLOW);
    return furthest != NULL;
}

/* Call before each flush, for what the last one found. */
void budget_review(session *self) {
    if (!self->short_of_budget ||
        (self->now - self->short_since >= PATIENCE && budget_make_room(self, 0)))
        self->short_since = self->now;
    self->short_of_budget = false;
}

void budget_check_backlog(connection *line) {
    if (line->link.backlog > line->session->backlog_limit && session_is_host(line->session))
        link_fail(&line->link, ARNET_REASON_TOO_SLOW);
    connection_wake(line);
}
