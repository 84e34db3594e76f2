/* The guest's side of the roster: it asks to join, and then follows the host's log. A record may be
 * longer than what is read here, so that later versions can add to it. */
#include "base/text.h"
#include "session/internal.h"

void guest_send_join(connection *line) {
    const session *self = line->session;
    const buffer *data = self->join_data;
    uint8_t signature[SIGNATURE_SIZE];
    uint8_t content[KEY_SIZE + SIGNATURE_SIZE + 1 + ARNET_MAX_NAME + 2 + ARNET_MAX_JOIN_DATA + 1];
    writer out = writer_over(content, sizeof content);
    identity_sign(&self->identity, line->link.own_challenge, signature);
    write_bytes(&out, self->identity.public_key, KEY_SIZE);
    write_bytes(&out, signature, sizeof signature);
    write_text(&out, self->name);
    write_counted(&out, data ? data->data : NULL, data ? data->size : 0);
    write_varint(&out, (self->willing ? JOIN_WILLING : 0U) | (self->joined ? JOIN_CATCHES_UP : 0U));
    connection_send_control(line, CONTROL_JOIN, &out);
    line->clock_at = self->now; /* the welcome answers this as it would a probe */
}

connection *guest_set_link_aside(session *self) {
    connection *old = self->host->connection;
    connection *line = connection_new(self, connection_choose_id(self));
    if (!line) {
        self->doomed = true;
        return NULL;
    }
    ways_remember(old);
    line->link.patience = ARNET_NEVER;
    line->link.heard_at = old->link.heard_at;
    line->peer = self->host;
    self->host->connection = line;
    self->state->relink(old, line);
    connection_wake(line);
    return old;
}

void guest_arrive(session *self) {
    connection *line = self->host->connection;
    self->vacancy = (vacancy){.lost_at = ARNET_NEVER};
    for (uint32_t i = 0; i < self->member_count; i++)
        self->members[i]->pledged_until = 0;
    self->ways_size = 0;
    self->ways_at = self->offered = 0;
    line->link.patience = ARNET_NEVER;
    self->state->arrive(line);
    presence_tell_host(self);
    connection_send_number(line, CONTROL_ARRIVED, 0);
}

static int32_t on_welcome(session *self, reader *in) {
    welcome news = welcome_read(in);
    if (in->failed || self->host->id || map_get(&self->peers, news.guest) ||
        map_get(&self->peers, news.host))
        return ARNET_ERROR_MALFORMED;
    if (!map_put(&self->peers, news.host, self->host))
        return ARNET_ERROR_NO_MEMORY;
    self->host->id = news.host;
    welcome_apply(self, &news);
    connection *line = self->host->connection;
    clock_start(&self->clock, news.time, line->clock_at, self->now);
    line->clock_at = 0; /* the first probe is due at once */
    self->self = peer_new(self, news.guest);
    return self->self ? ARNET_OK : ARNET_ERROR_NO_MEMORY;
}

static int32_t on_peer(session *self, reader *in) {
    roster_entry entry = roster_entry_read(in);
    uint32_t id = entry.id;
    peer *member = map_get(&self->peers, id);
    if (in->failed || self->member_count == ARNET_MAX_PEERS ||
        (member && member->standing != PEER_EXPECTED))
        return ARNET_ERROR_MALFORMED;
    if (!member)
        member = peer_new(self, id);
    if (!member)
        return ARNET_ERROR_NO_MEMORY;
    roster_entry_apply(member, &entry);
    member->presence = member == self->self ? ARNET_PRESENCE_HERE : entry.presence;
    roster_add(self, member);
    self->next_peer_id = max32(self->next_peer_id, id + 1);
    if (self->joined) {
        roster_announce(self, member);
        self->state->peer_joined(self->state, id);
        inbox_open(self, member);
    }
    return ARNET_OK;
}

static int32_t on_ready(session *self, connection *line, reader *in) {
    const uint8_t *signature = read_bytes(in, SIGNATURE_SIZE);
    if (!signature || self->joined || self->self->standing != PEER_MEMBER ||
        self->host->standing != PEER_MEMBER ||
        !identity_verify(self->host->identity, line->link.peer_challenge, signature))
        return ARNET_ERROR_MALFORMED;
    for (uint32_t i = 0; i < self->member_count; i++)
        if (self->members[i] != self->self)
            roster_announce(self, self->members[i]);
    self->state->announce(self->state);
    session_emit(self, (arnet_event){.kind = ARNET_EVENT_JOINED, .peer = self->self->id}, NULL);
    if (self->doomed)
        return ARNET_ERROR_NO_MEMORY;
    self->joined = true;
    self->phase = ARNET_STATE_IN_SESSION;
    line->link.patience = ARNET_NEVER; /* vacancy.c judges its silence from now on */
    for (uint32_t i = 0; i < self->member_count; i++)
        inbox_open(self, self->members[i]);
    return ARNET_OK;
}

static int32_t on_gone(session *self, reader *in) {
    peer *member = roster_find(self, read_varint32(in));
    if (!member || !self->joined || member == self->self || member == self->host)
        return ARNET_ERROR_MALFORMED;
    member->reason = (int32_t)read_up_to(in, INT32_MAX);
    member->app_reason = read_varint32(in);
    member->owed = read_varint32(in);
    if (in->failed)
        return ARNET_ERROR_MALFORMED;
    roster_remove(self, member);
    self->state->peer_left(self->state, member->id);
    inbox_see_off(self, member);
    return ARNET_OK;
}

static int32_t on_rights(session *self, reader *in) {
    peer *member = roster_find(self, read_varint32(in));
    uint32_t rights = ~read_varint32(in);
    if (in->failed || !member || !self->joined)
        return ARNET_ERROR_MALFORMED;
    roster_set_rights(self, member, rights);
    return ARNET_OK;
}

static int32_t on_gap(session *self, reader *in) {
    const peer *other = roster_find(self, read_varint32(in));
    if (!other || !self->joined)
        return ARNET_ERROR_MALFORMED;
    roster_report_gap(self, other);
    return ARNET_OK;
}

static int32_t follow(session *self, connection *line, unsigned kind, reader *in) {
    if (kind == CONTROL_WELCOME)
        return on_welcome(self, in);
    if (!self->self)
        return ARNET_ERROR_MALFORMED;
    switch (kind) {
    case CONTROL_PEER:
        return on_peer(self, in);
    case CONTROL_READY:
        return on_ready(self, line, in);
    case CONTROL_GONE:
        return on_gone(self, in);
    case CONTROL_RIGHTS:
        return on_rights(self, in);
    case CONTROL_WAYS:
        return ways_receive(line, in);
    case CONTROL_RULES:
        return rules_receive(self, in);
    case CONTROL_BAN:
        return rules_receive_ban(self, in);
    case CONTROL_HEIRS:
        return heirs_receive(self, in);
    case CONTROL_PRESENCE:
        return presence_receive(line, in);
    case CONTROL_GAP:
        return on_gap(self, in);
    case CONTROL_HANDOVER:
    case CONTROL_FREEZE:
    case CONTROL_SUCCESSION:
        return handover_follow(line, kind, in);
    default:
        return kind < CONTROL_FIRST_STATE ? ARNET_OK
                                          : self->state->receive(line, LOG_LANE, kind, in);
    }
}

void guest_on_control(connection *line, unsigned kind, reader *content) {
    session *self = line->session;
    if (!self->joined && self->phase == ARNET_STATE_LEAVING)
        return; /* the app has changed its mind */
    int32_t result = follow(self, line, kind, content);
    if (result != ARNET_OK)
        connection_fail(line, reason_for_error(result));
}
