/* The peers that a node knows of. */
#include "session/internal.h"

/* With an id of 0 it cannot be looked up yet. */
peer *peer_new(session *self, uint32_t id) {
    pool *blocks = self->links.pool;
    peer *fresh = pool_take_zeroed(blocks, sizeof *fresh);
    if (!fresh || (id && !map_put(&self->peers, id, fresh))) {
        pool_give(blocks, fresh, sizeof *fresh);
        return NULL;
    }
    fresh->id = id;
    fresh->stamps = map_of(&blocks->allocator, self->peers.seed);
    return fresh;
}

static void release(session *self, peer *gone) {
    inbox_discard(self, gone);
    buffer_drop(gone->ways);
    buffer_drop(gone->offer);
    crypto_wipe(gone->pair_key, sizeof gone->pair_key);
    pool_give(self->links.pool, gone, sizeof *gone);
}

void peer_free(session *self, peer *gone) {
    map_remove(&self->peers, gone->id);
    release(self, gone);
}

peer *roster_find(const session *self, uint32_t id) {
    peer *found = map_get(&self->peers, id);
    return found && found->standing == PEER_MEMBER ? found : NULL;
}

peer *roster_find_identity(const session *self, const uint8_t identity_key[KEY_SIZE]) {
    for (uint32_t i = 0; i < self->member_count; i++)
        if (peer_is(self->members[i], identity_key))
            return self->members[i];
    return NULL;
}

void roster_add(session *self, peer *member) {
    member->standing = PEER_MEMBER;
    self->members[self->member_count++] = member;
    self->heirs_are_stale = true;
}

void roster_remove(session *self, peer *member) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->member_count; i++)
        if (self->members[i] != member)
            self->members[kept++] = self->members[i];
    self->member_count = kept;
    member->standing = PEER_DEPARTED;
    self->heirs_are_stale = true;
}

/* It rises with each arrival and each departure. */
uint32_t roster_version(const session *self) {
    return 2 * self->next_peer_id - self->member_count;
}

void roster_announce(session *self, peer *member) {
    session_emit_text(self, (arnet_event){.kind = ARNET_EVENT_PEER_JOINED, .peer = member->id},
                      member->name);
    int32_t presence = member->presence;
    member->presence = ARNET_PRESENCE_HERE;
    presence_set(self, member, presence);
}

void roster_announce_departure(session *self, peer *member) {
    session_emit_text(self,
                      (arnet_event){.kind = ARNET_EVENT_PEER_LEFT,
                                    .code = member->reason,
                                    .peer = member->id,
                                    .type = member->app_reason},
                      member->name);
    peer_free(self, member);
}

void roster_clear(session *self) {
    if (self->host && !self->host->id)
        release(self, self->host);
    uint32_t cursor = 0;
    for (peer *each = NULL; (each = map_next(&self->peers, &cursor));)
        release(self, each);
    map_clear(&self->peers);
    memset((void *)self->seats, 0, sizeof self->seats);
    self->member_count = 0;
    self->self = self->host = NULL;
    self->ways_at = self->offered = self->ways_size = 0;
}

void roster_tell(session *self, control_kind kind, const writer *content) {
    for (uint32_t i = 0; i < self->member_count; i++)
        connection_send_control(self->members[i]->connection, kind, content);
}

static peer *first_outsider(const session *self) {
    uint32_t cursor = 0;
    peer *each = NULL;
    while ((each = map_next(&self->peers, &cursor)) && each->standing == PEER_MEMBER) {
    }
    return each;
}

void roster_settle(session *self) {
    for (peer *outsider = NULL; (outsider = first_outsider(self));)
        (outsider->standing == PEER_DEPARTED ? roster_announce_departure : peer_free)(self,
                                                                                      outsider);
    for (uint32_t i = 0; i < self->member_count; i++) {
        peer *member = self->members[i];
        member->settled = member->broken_channels = 0;
        member->passed_over = false;
    }
}

void roster_set_rights(session *self, peer *member, uint32_t rights) {
    if (member->rights != rights)
        session_emit(self,
                     (arnet_event){.kind = ARNET_EVENT_RIGHTS, .peer = member->id, .type = rights},
                     NULL);
    member->rights = rights;
}

void roster_report_gap(session *self, const peer *other) {
    if (other != self->self)
        session_emit(self, (arnet_event){.kind = ARNET_EVENT_GAP, .peer = other->id}, NULL);
}

void roster_report_gaps(session *self) {
    for (uint32_t i = 0; i < self->member_count; i++)
        roster_report_gap(self, self->members[i]);
}

static void include(const session *self, peer *member, audience *to) {
    if (member == self->self)
        to->self = true;
    else
        to->others[to->count++] = member;
}

void audience_of_everyone(const session *self, const peer *sender, audience *to) {
    to->self = false;
    to->count = 0;
    for (uint32_t i = 0; i < self->member_count; i++)
        if (self->members[i] != sender)
            include(self, self->members[i], to);
}

void audience_of_list(session *self, const uint32_t *ids, uint32_t count, audience *to) {
    to->self = false;
    to->count = 0;
    self->visit++;
    for (uint32_t i = 0; i < count; i++) {
        peer *member = roster_find(self, ids[i]);
        if (member && member->visit != self->visit) {
            member->visit = self->visit;
            include(self, member, to);
        }
    }
}

/* What a guest needs to reach these, as either it or the host sees them. */
uint32_t rights_needed(const session *self, const audience *to) {
    uint32_t rights = to->self && session_is_host(self) ? ARNET_RIGHT_SEND_TO_HOST : 0;
    for (uint32_t i = 0; i < to->count; i++)
        rights |=
            to->others[i] == self->host ? ARNET_RIGHT_SEND_TO_HOST : ARNET_RIGHT_SEND_TO_GUESTS;
    return rights;
}

uint32_t peer_id(const peer *member) {
    return member ? member->id : 0;
}

static uint64_t queued_on(const struct link *link) {
    uint64_t bytes = link->backlog;
    for (unsigned channel = 0; channel < LINK_CHANNELS; channel++)
        bytes += link_lane_backlog(link, lane_of(channel, LANE_UNRELIABLE));
    return bytes;
}

static void describe_link(const connection *line, arnet_peer_info *info) {
    const struct link *link = &line->link;
    info->round_trip = link->path.rtt.smoothed;
    info->bytes_sent = link->bytes_sent;
    info->bytes_received = link->bytes_received;
    info->packets_sent = link->recovery.next_number - FIRST_PACKET_NUMBER;
    info->packets_received = link->packets_received;
    info->packets_lost = link->recovery.packets_lost;
    info->queued_bytes = queued_on(link);
    info->window = link->path.congestion.window;
    info->rejected = line->rejected;
    info->loss = link->path.congestion.loss;
    info->max_datagram = link->path.mtu.size;
}

bool session_describe(const session *self, uint32_t id, arnet_peer_info *info,
                      uint32_t *transport) {
    const peer *found = self->joined ? map_get(&self->peers, id) : NULL;
    if (!found || (found->standing != PEER_MEMBER && found->standing != PEER_APPLYING))
        return false;
    info->rights = found->rights;
    info->presence = found->presence;
    memcpy(info->identity, found->identity, KEY_SIZE);
    memcpy(info->name, found->name, sizeof found->name);
    const connection *line = session_is_host(self) ? found->connection : self->host->connection;
    if (line && found != self->self) {
        describe_link(line, info);
        if (self->handover.last_link)
            info->queued_bytes += queued_on(&self->handover.last_link->link);
        if (found != line->peer)
            info->round_trip += found->round_trip;
        if (line->link.keyed)
            *transport = line->link.path.route.transport;
    }
    return true;
}
