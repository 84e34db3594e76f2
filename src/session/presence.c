/* Who is away. A link outlasts its peer's silence by the grace period, with its keys and all that
 * is queued, so coming back takes no protocol at all: the next packet does it. */
#include "session/internal.h"

#define HANDOVER_PATIENCE (3 * SECOND) /* a phone gives an app a few seconds in the background */
#define TELLING_PATIENCE (1500 * MILLISECOND)

void presence_set(session *self, peer *member, int32_t presence) {
    bool is_news = !member->presence != !presence;
    member->presence = presence;
    member->away_at = is_news ? self->now : member->away_at;
    member->was_voted_out &= presence != ARNET_PRESENCE_HERE;
    self->heirs_are_stale = true;
    if (is_news)
        session_emit(self,
                     (arnet_event){.kind = presence ? ARNET_EVENT_PEER_AWAY : ARNET_EVENT_PEER_BACK,
                                   .code = presence,
                                   .peer = member->id},
                     NULL);
}

/* Our own pauses */

static uint64_t longest_turn(const session *self) {
    return self->links.timeout / 4;
}

/* A node that sleeps on its deadline wakes this often, so any longer gap is a pause. */
uint64_t presence_next_turn(const session *self) {
    bool has_company = self->joiner || self->connections.count;
    return self->phase != ARNET_STATE_IDLE && has_company ? after(self->ran_at, longest_turn(self))
                                                          : ARNET_NEVER;
}

/* While we were not run, or the clock jumped, nobody had a chance to be heard. */
void presence_forgive_pause(session *self) {
    uint64_t pause = excess(self->now - self->ran_at, longest_turn(self));
    self->ran_at = self->now;
    if (!pause)
        return;
    uint32_t cursor = 0;
    for (connection *line = NULL; (line = map_next(&self->connections, &cursor));) {
        line->link.heard_at = min64(line->link.heard_at + pause, self->now);
        line->admit_by = after(line->admit_by, pause);
    }
    if (self->joiner)
        joiner_forgive(self->joiner, pause);
    self->vacancy.lost_at = after(self->vacancy.lost_at, pause);
    self->catch_up.stalls_at += pause;
    for (uint32_t i = 0; i < self->member_count; i++)
        self->members[i]->away_at += pause;
}

/* The host's view */

void presence_publish(session *self, peer *member) {
    uint8_t content[2 * VARINT_MAX];
    writer out = writer_over(content, sizeof content);
    write_varint(&out, member->id);
    write_varint(&out, (uint32_t)presence_at_host(member));
    for (uint32_t i = 0; i < self->member_count; i++)
        if (self->members[i] != member)
            connection_send_control(self->members[i]->connection, CONTROL_PRESENCE, &out);
    if (member != self->self)
        presence_set(self, member, presence_at_host(member));
}

static bool is_watched(const connection *line) {
    return line->peer && line->peer->standing == PEER_MEMBER && connection_is_open(line) &&
           session_is_host(line->session);
}

void presence_review(connection *line) {
    if (!is_watched(line))
        return;
    session *self = line->session;
    peer *guest = line->peer;
    guest->silent =
        self->now - line->link.heard_at >= self->links.timeout || (guest->silent && line->awaited);
    if (guest->presence != presence_at_host(guest))
        presence_publish(self, guest);
}

uint64_t presence_link_deadline(const connection *line) {
    return is_watched(line) && !line->peer->silent
               ? after(line->link.heard_at, line->session->links.timeout)
               : ARNET_NEVER;
}

int32_t presence_receive(connection *line, reader *in) {
    session *self = line->session;
    peer *member = roster_find(self, read_varint32(in));
    int32_t presence = (int32_t)read_up_to(in, INT32_MAX);
    if (in->failed || !member || !self->joined || member == self->self ||
        (session_is_host(self) && member != line->peer))
        return ARNET_ERROR_MALFORMED;
    if (session_is_host(self))
        member->suspended = presence == ARNET_PRESENCE_SUSPENDED;
    else
        presence_set(self, member, presence);
    return ARNET_OK;
}

/* Our own suspension */

void presence_tell_host(session *self) {
    uint8_t content[2 * VARINT_MAX];
    writer out = writer_over(content, sizeof content);
    write_varint(&out, self->self->id);
    write_varint(&out, self->suspension ? ARNET_PRESENCE_SUSPENDED : ARNET_PRESENCE_HERE);
    connection_send_control(self->host->connection, CONTROL_PRESENCE, &out);
}

static void tell(session *self) {
    self->self->suspended = self->suspension;
    if (session_is_host(self))
        presence_publish(self, self->self);
    else
        presence_tell_host(self);
}

static bool has_told_everyone(const session *self) {
    uint32_t cursor = 0;
    for (const connection *line = NULL; (line = map_next(&self->connections, &cursor));)
        if (link_is_alive(&line->link) && (connection_is_fresh(line) || line->in_step) &&
            (line->link.backlog || line->last_word))
            return false;
    return true;
}

void suspension_review(session *self) {
    if (self->suspension == SUSPENSION_HANDING_OVER &&
        !(session_is_host(self) &&
          (self->handover.successor || handover_begin_in_haste(self, self->suspend_by)))) {
        self->suspension = SUSPENSION_TELLING;
        self->suspend_by = self->now + TELLING_PATIENCE;
        self->state->publish(self->state, PUBLISH_LAST);
        tell(self);
    }
    if (self->suspension == SUSPENSION_TELLING &&
        (self->now >= self->suspend_by || has_told_everyone(self))) {
        self->suspension = SUSPENSION_TOLD;
        presence_set(self, self->self, ARNET_PRESENCE_SUSPENDED);
    }
}

uint64_t suspension_deadline(const session *self) {
    return self->suspension == SUSPENSION_TELLING ? self->suspend_by : ARNET_NEVER;
}

int32_t session_suspend(session *self, bool keeps_hosting, uint64_t now) {
    int32_t result = session_require_member(self);
    if (result != ARNET_OK || self->suspension)
        return result;
    self->now = now;
    self->suspension = SUSPENSION_HANDING_OVER;
    self->suspend_by = keeps_hosting ? 0 : now + HANDOVER_PATIENCE;
    suspension_review(self);
    return ARNET_OK;
}

int32_t session_resume(session *self) {
    int32_t result = session_require_member(self);
    if (result != ARNET_OK || !self->suspension)
        return result;
    self->suspension = SUSPENSION_NONE;
    tell(self);
    presence_set(self, self->self, ARNET_PRESENCE_HERE);
    return ARNET_OK;
}
