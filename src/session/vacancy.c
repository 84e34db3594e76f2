/* When a member stops counting on its host: a guest that no longer hears it, and a host that no
 * longer hears most of its guests, and so may have been replaced. */
#include "session/internal.h"

/* A host that closes a link to replace it answers the next call, and no election need beat it. */
#define REPLACEMENT_PATIENCE SECOND
#define COUNT_INTERVAL (250 * MILLISECOND)
/* How long a host that has lost everyone keeps calling them. */
#define DESERTION (600 * SECOND)

static uint64_t silent_at(const session *self) {
    return min64(self->vacancy.lost_at,
                 after(guest_line(self)->link.heard_at, self->links.timeout));
}

/* From then on we vote. A host that has said that it is suspended is waited for. */
static uint64_t opens_at(const session *self) {
    bool is_expected =
        self->host->presence == ARNET_PRESENCE_SUSPENDED && self->vacancy.lost_at == ARNET_NEVER;
    return after(silent_at(self), is_expected ? excess(self->grace, self->links.timeout) : 0);
}

/* However short the grace, an election gets its time. */
static uint64_t gives_up_at(const session *self) {
    return max64(after(silent_at(self), self->grace),
                 after(opens_at(self), self->heir_count ? self->links.timeout : 0));
}

bool vacancy_is_open(const session *self) {
    return !session_is_host(self) && self->now >= opens_at(self);
}

/* Not one that the host would have dropped by now. Nor a host that was voted out before, or a
 * session that has lost one host could not survive the next. */
bool vacancy_waits_for(const session *self, const peer *member) {
    return !member->presence || member == self->host ||
           (!member->was_voted_out && self->now < after(member->away_at, self->grace));
}

/* One of two cannot be a majority. */
bool vacancy_needs_app(const session *self) {
    for (uint32_t i = 0; i < self->member_count; i++) {
        const peer *each = self->members[i];
        if (each != self->self && each != self->host && vacancy_waits_for(self, each))
            return false;
    }
    return peer_may_succeed(self, self->self);
}

bool vacancy_on_link_ended(session *self, connection *line, int32_t reason) {
    bool is_final = reason == ARNET_REASON_LEFT;
    if (is_final ? !self->heir_count : reason != REASON_REPLACED)
        return false;
    if (line == self->host->connection && !guest_set_link_aside(self))
        return true;
    self->handover.last_link = NULL;
    self->host->connection->in_step = false;
    self->host->connection->link.heard_at = self->now;
    handover_forget(self);
    transfers_leave_link(self, line, false);
    connection_retire(line);
    self->vacancy.is_final = is_final;
    self->vacancy.lost_at = self->now + (is_final ? 0 : REPLACEMENT_PATIENCE);
    return true;
}

void vacancy_on_packet(session *self) {
    if (!connection_is_fresh(guest_line(self)) || !link_is_alive(&guest_line(self)->link))
        return;
    self->vacancy.app_was_asked = false;
    if (self->host->presence == ARNET_PRESENCE_SILENT)
        presence_set(self, self->host, ARNET_PRESENCE_HERE);
}

void vacancy_on_timeout(session *self, const peer *guest) {
    if (self->in_doubt && peer_may_succeed(self, guest))
        self->deserted_until = self->now + DESERTION;
}

bool host_is_sure(session *self) {
    uint32_t with_us = 1;
    self->may_have_rival = false;
    for (uint32_t i = 0; i < self->member_count; i++) {
        const peer *each = self->members[i];
        with_us += connection_is_fresh(each->connection);
        self->may_have_rival |=
            each->presence == ARNET_PRESENCE_SILENT && peer_may_succeed(self, each);
    }
    self->counted_at = self->now;
    self->in_doubt = (self->rules.migrates && 2 * with_us <= self->member_count) ||
                     (self->member_count == 1 && self->now < self->deserted_until);
    return !self->in_doubt;
}

void vacancy_review(session *self) {
    if (self->catch_up.line && self->now >= self->catch_up.stalls_at)
        catch_up_abandon(self);
    if (session_is_host(self)) {
        if (self->in_doubt || self->now - self->counted_at >= COUNT_INTERVAL)
            host_is_sure(self);
        return;
    }
    if (self->now < silent_at(self) || self->catch_up.line)
        return;
    if (self->now >= gives_up_at(self)) {
        session_end(self, &(farewell){.reason = self->vacancy.is_final ? ARNET_REASON_HOST_LEFT
                                                                       : ARNET_REASON_TIMEOUT});
        return;
    }
    if (!self->host->presence)
        presence_set(self, self->host, ARNET_PRESENCE_SILENT);
    if (vacancy_is_open(self) && !self->vacancy.app_was_asked && !self->vacancy.is_final &&
        vacancy_needs_app(self)) {
        self->vacancy.app_was_asked = true;
        session_emit(self, (arnet_event){.kind = ARNET_EVENT_HOST_MISSING, .peer = self->host->id},
                     NULL);
    }
}

uint64_t vacancy_deadline(const session *self) {
    if (session_is_host(self) || self->catch_up.line)
        return self->catch_up.line ? self->catch_up.stalls_at : ARNET_NEVER;
    if (self->ran_at < silent_at(self))
        return silent_at(self);
    return self->ran_at < opens_at(self) ? opens_at(self) : gives_up_at(self);
}
