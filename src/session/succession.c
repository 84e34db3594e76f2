/* The role of host changes hands, here. */
#include "session/internal.h"

void succession_announce(session *self, uint32_t former) {
    session_emit(self,
                 (arnet_event){.kind = ARNET_EVENT_HOST_CHANGED,
                               .code = self->succession,
                               .peer = self->host->id,
                               .type = former,
                               .id = self->epoch},
                 NULL);
}

/* `own` is our link as a guest: the one that we leave, or the one that we will have. */
static void install(session *self, connection *own, peer *successor, int32_t how, uint64_t epoch) {
    peer *former = self->host;
    former->connection = NULL;
    own->peer = successor;
    self->host = successor;
    self->succession = how;
    self->epoch = epoch;
    self->highest_epoch = max64(self->highest_epoch, epoch);
    handover_forget(self);
    succession_announce(self, former->id);
    roster_set_rights(self, successor, ARNET_RIGHTS_ALL);
    self->state->host_changed(own, former->id);
}

void succession_follow(session *self, connection *line, peer *successor, uint64_t epoch) {
    roster_settle(self);
    install(self, line, successor, ARNET_SUCCESSION_HANDOVER, epoch);
    successor->connection = line;
    line->in_step = true;
    line->link.heard_at = self->now;
    guest_arrive(self);
    search_hurry(self);
}

void succession_step_down(session *self) {
    uint32_t cursor = 0;
    for (connection *line = NULL; (line = map_next(&self->connections, &cursor));)
        if (line != self->catch_up.line)
            connection_abandon(line);
    memset((void *)self->seats, 0, sizeof self->seats);
    crypto_wipe(&self->gate, sizeof self->gate);
    self->in_doubt = self->may_have_rival = false;
}

void succession_leave_old_host(session *self) {
    connection *last = self->handover.last_link;
    self->handover.last_link = NULL;
    if (last)
        transfers_leave_link(self, last, false);
    connection_abandon(last);
    transfers_leave_link(self, self->host->connection, false);
    arrivals_break_off(self->host->connection, ABORT_BROKEN);
}

static void take_up_duties(session *self) {
    gate_init(&self->gate, &self->links.random);
    clock_take_over(&self->clock, self->now);
    heirs_forget(self);
    self->ways_at = self->ways_size = 0;
    self->deserted_until = 0;
    self->vacancy = (vacancy){.lost_at = ARNET_NEVER};
    for (uint32_t i = 0; i < self->member_count; i++) {
        peer *each = self->members[i];
        host_take_seat(self, each);
        each->suspended = each == self->self ? self->suspension != SUSPENSION_NONE
                                             : each->presence == ARNET_PRESENCE_SUSPENDED;
        each->silent = each->presence && each != self->self;
        each->admitted_at = each->linked_at = 0;
        each->heard_at = self->now;
    }
}

/* What we sent while the old host was finishing goes out now, as any guest's would. */
static void await_those_in_step(session *self, connection *own, reader in_step) {
    while (reader_left(&in_step)) {
        peer *guest = roster_find(self, read_varint32(&in_step));
        if (!guest || guest == self->self || guest->connection)
            continue;
        host_await(self, guest, true);
        if (guest->connection)
            guest->connection->fresh_until = after(self->now, self->links.timeout);
    }
    session_publish_writes(self);
    link_loop_back(&own->link);
    self->state->arrive(own);
}

static void await_the_rest(session *self) {
    for (uint32_t i = 0; i < self->member_count && !self->doomed; i++) {
        peer *guest = self->members[i];
        if (guest == self->self || guest->connection)
            continue;
        if (self->succession == ARNET_SUCCESSION_HANDOVER)
            host_renew_link(self, guest);
        else
            host_await(self, guest, false);
        if (guest->connection && guest->silent)
            guest->connection->link.heard_at = excess(self->now, self->links.timeout);
        if (guest->connection && self->now < guest->pledged_until)
            guest->connection->fresh_until = after(self->now, self->links.timeout);
    }
}

void succession_accede(session *self, int32_t how, uint64_t epoch, reader in_step) {
    peer *former = self->host;
    connection *own = former->connection;
    bool is_handover = how == ARNET_SUCCESSION_HANDOVER;
    bool former_has_left = self->vacancy.is_final;
    search_end(self);
    catch_up_abandon(self);
    if (is_handover) {
        self->state->publish(self->state, PUBLISH_LAST);
    } else {
        ways_remember(guest_line(self));
        succession_leave_old_host(self);
        if (!former->presence)
            presence_set(self, former, ARNET_PRESENCE_SILENT);
        former->was_voted_out = true;
        roster_report_gaps(self);
        self->first_skipped = self->next_peer_id;
        self->next_peer_id = min32(self->next_peer_id + SKIPPED_IDS, MAX_PEER_ID + 1);
    }
    self->former_host = is_handover ? 0 : former->id;
    roster_settle(self);
    install(self, own, self->self, how, epoch);
    take_up_duties(self);
    if (is_handover)
        await_those_in_step(self, own, in_step);
    connection_abandon(own);
    await_the_rest(self);
    if (self->doomed)
        return;
    if (former_has_left)
        host_dismiss(self, former, &(farewell){.reason = ARNET_REASON_LEFT});
    if (self->self->suspended)
        presence_publish(self, self->self);
    heirs_review(self);
}

static bool is_handing_over_a_link(const session *self) {
    uint32_t cursor = 0;
    for (const connection *line = NULL; (line = map_next(&self->connections, &cursor));)
        if (line->handed_over && link_is_alive(&line->link))
            return true;
    return false;
}

int32_t session_beacon(const session *self) {
    if (!self->joined)
        return ARNET_BEACON_NONE;
    bool is_sought =
        self->phase == ARNET_STATE_IN_SESSION &&
        (session_is_host(self) || self->handover.successor == self->self->id ||
         (self->search && heirs_rank(self, self->self->id) < MAX_HEIRS && vacancy_is_open(self)) ||
         is_handing_over_a_link(self));
    return is_sought ? ARNET_BEACON_ON : ARNET_BEACON_OFF;
}
