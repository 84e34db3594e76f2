/* Who waits, and who is dropped, when memory is short. Senders wait for the app, and for memory
 * that is on its way to being freed. They do not wait long for a guest that has stopped taking. */
#include "session/internal.h"

/* How long senders wait for the budget before the backlogs are judged. */
#define PATIENCE (2 * SECOND)
/* A shortage is over once nobody has had to wait for this long. */
#define RELIEF (250 * MILLISECOND)
/* A backlog that needs longer than this to drain is not worth waiting for. */
#define LONGEST_DRAIN (60 * SECOND)

/* A guest that keeps up this well gets its small messages even when the budget is spent. */
#define SHORT_BACKLOG (64 * KIB)

/* A guest may be this far ahead of its rates before it gets no more credit, and this far before the
 * messages that it has credit for are refused too. */
#define FREE_LEAD SECOND
#define REFUSAL_LEAD (2 * SECOND)
/* What waits behind a gap is counted only when it is delivered, all at once. */
#define LARGEST_BURST (512 * KIB)

static bool is_within_budget(const session *self, uint64_t more) {
    return self->links.pool->in_use + more <= self->memory_budget;
}

static uint64_t total_backlog(const session *self) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < self->member_count; i++)
        if (self->members[i]->connection)
            total += self->members[i]->connection->link.backlog;
    return total;
}

/* Fields, command queues and held messages use the budget too, and waiting does not free those. */
static bool waiting_helps(const session *self) {
    return total_backlog(self) >= self->memory_budget / 4;
}

static void note_shortage(session *self) {
    if (self->now - self->short_at > RELIEF)
        self->short_since = ARNET_NEVER;
    self->short_at = self->now;
}

static bool can_afford(const session *self, unsigned lane, uint64_t cost) {
    const link_context *links = &self->links;
    if (is_within_budget(self, cost ? links->promised + cost : 0))
        return true;
    /* A guest keeps taking even when its own sends fill the budget, since the host may be waiting
     * for that to make room for them. */
    if (session_is_host(self) && !is_within_budget(self, 0) && waiting_helps(self))
        return false;
    /* Small messages go on, and so does one large one at a time, even one above the budget. */
    bool small = !cost && kind_of_lane(lane) != LANE_BODIES;
    bool alone = !links->promised && !links->arriving;
    return (small || alone) && links->pool->in_use <= links->memory_ceiling;
}

/* A rate is kept as the time, in nanoseconds, up to which what was sent has used it. */
static void spend(const session *self, uint64_t *paid_to, uint32_t amount, uint32_t rate) {
    if (rate != ARNET_UNLIMITED)
        *paid_to = max64(*paid_to, self->now * 1000) + amount * (1000 * SECOND) / rate;
}

static bool is_metered(const connection *line) {
    return line->peer && line->peer->connection == line && session_is_host(line->session);
}

/* How far ahead of its rates a guest is. */
static uint64_t lead_of(const connection *line) {
    if (!is_metered(line))
        return 0;
    uint64_t paid_to = max64(line->peer->records_paid_to, line->peer->bytes_paid_to);
    return excess(paid_to / 1000, line->session->now);
}

void budget_charge(connection *line, uint32_t records, uint32_t bytes) {
    const session *self = line->session;
    if (!is_metered(line))
        return;
    spend(self, &line->peer->records_paid_to, records, self->rules.limits.message_rate);
    spend(self, &line->peer->bytes_paid_to, bytes, self->rules.limits.byte_rate);
}

/* Credit does not hold this back, so it goes on the account that leads to refusal. */
void budget_charge_inflation(connection *line, uint32_t bytes) {
    const session *self = line->session;
    if (!is_metered(line))
        return;
    spend(self, &line->peer->records_paid_to, bytes / KIB, self->rules.limits.message_rate);
    spend(self, &line->peer->records_paid_to, bytes, self->rules.limits.byte_rate);
}

void budget_limit_bursts(connection *line) {
    if (line)
        line->link.most_held = line->session->rules.limits.message_rate == ARNET_UNLIMITED
                                   ? UINT64_MAX
                                   : LARGEST_BURST;
}

bool budget_is_in_debt(const connection *line) {
    return lead_of(line) > FREE_LEAD;
}

/* The limit is on what is held and not on what is added, so that any one message can pass. */
static bool hoards(const connection *line) {
    uint64_t held = line->peer->buffered;
    for (unsigned lane = 0; lane < LINK_LANES; lane++)
        held += line->link.receiving[lane] && kind_of_lane(lane) == LANE_BODIES
                    ? line->link.receiving[lane]->promised
                    : 0;
    return held >= line->session->rules.limits.buffered_bytes;
}

bool budget_may_grant(struct link *link, unsigned lane, uint64_t cost) {
    const connection *line = connection_of(link);
    session *self = line->session;
    unsigned channel = lane_channel(lane);
    if (line == self->catch_up.line)
        return lane == LOG_LANE;
    if (!line->peer || line->peer->standing == PEER_APPLYING || budget_is_in_debt(line) ||
        (kind_of_lane(lane) == LANE_BODIES && is_metered(line) && hoards(line)))
        return false;
    if (lane == BLOB_LANE)
        return !cost; /* a blob's memory is taken when it is announced */
    if (channel >= ARNET_CHANNEL_COUNT || self->events.unpolled[channel] > UNPOLLED_LIMIT)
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
    if (!affordable)
        note_shortage(self);
    return affordable;
}

static bool is_far_over_budget(const session *self) {
    return self->links.pool->in_use > self->memory_budget + self->memory_budget / 2;
}

/* Standing credit is not counted, and relaying multiplies it by the number of guests. */
bool budget_is_overloaded(struct link *link) {
    const connection *line = connection_of(link);
    session *self = line->session;
    if (is_metered(line) && line->peer->records_paid_to / 1000 > self->now + REFUSAL_LEAD)
        return true;
    if (!is_far_over_budget(self) || !session_is_host(self) || !waiting_helps(self))
        return false;
    note_shortage(self);
    return true;
}

bool budget_may_send(session *self, uint32_t size, connection *const *lines, uint32_t line_count) {
    if (is_within_budget(self, 0) || !waiting_helps(self))
        return true;
    note_shortage(self);
    connection *best = lines[0];
    connection *worst = lines[0];
    for (uint32_t i = 1; i < line_count; i++) {
        best = lines[i]->link.backlog < best->link.backlog ? lines[i] : best;
        worst = lines[i]->link.backlog > worst->link.backlog ? lines[i] : worst;
    }
    /* No need to wait and see if one recipient alone holds the budget while another is ready. */
    if (worst->link.backlog >= self->memory_budget / 2 &&
        best->link.backlog < worst->link.backlog / 4) {
        connection_fail(worst, ARNET_REASON_TOO_SLOW);
        return true;
    }
    return size <= MAX_INLINE && best->link.backlog <= SHORT_BACKLOG && !is_far_over_budget(self);
}

/* Of those that have stopped, or are hopelessly slow while another is well ahead. When all are
 * equally behind, dropping one would free little of what they share. */
static connection *furthest_behind(const session *self) {
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < self->member_count; i++)
        if (self->members[i]->connection)
            least = min64(least, self->members[i]->connection->link.backlog);
    connection *furthest = NULL;
    uint64_t total = total_backlog(self);
    for (uint32_t i = 0; i < self->member_count; i++) {
        connection *line = self->members[i]->connection;
        if (!line || line->link.backlog * self->member_count < total ||
            (furthest && line->link.backlog <= furthest->link.backlog))
            continue;
        uint64_t drained = line->link.drained - line->drained_before;
        bool slow = drained * LONGEST_DRAIN < line->link.backlog * (self->now - self->short_since);
        if (!drained || (slow && least < line->link.backlog / 4))
            furthest = line;
    }
    return furthest;
}

void budget_review(session *self) {
    bool started = self->short_since != ARNET_NEVER;
    if (!session_is_host(self) || self->now - self->short_at > RELIEF ||
        (started && self->now - self->short_since < PATIENCE))
        return;
    connection *furthest = started && waiting_helps(self) ? furthest_behind(self) : NULL;
    if (furthest)
        connection_fail(furthest, ARNET_REASON_TOO_SLOW);
    self->short_since = self->now;
    for (uint32_t i = 0; i < self->member_count; i++) {
        connection *line = self->members[i]->connection;
        if (line)
            line->drained_before = line->link.drained;
    }
}
