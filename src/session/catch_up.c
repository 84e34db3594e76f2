/* Changing over to a host that we are not in step with. Its welcome and snapshot are kept until
 * they are whole, and then applied at once, as differences. So the app never sees a mixture of two
 * worlds, and a host that fails halfway has changed nothing. */
#include "session/internal.h"

#include <arnet/save.h>

/* Time for the largest record on the thinnest link. */
#define STALL (60 * SECOND)

void catch_up_begin(connection *line, bool by_code) {
    session *self = line->session;
    catch_up_abandon(self);
    search_end(self);
    self->catch_up.line = line;
    self->catch_up.by_code = by_code;
    self->catch_up.stalls_at = self->now + STALL;
}

static void drop_records(catch_up *progress) {
    for (; progress->records.count; ring_pop(&progress->records))
        buffer_drop(((kept_record *)ring_at(&progress->records, 0))->content);
    ring_clear(&progress->records);
    progress->line = NULL;
    progress->size = 0;
}

void catch_up_abandon(session *self) {
    connection_abandon(self->catch_up.line);
    drop_records(&self->catch_up);
}

/* The next record of a kind from *index on. */
static bool next_record(const session *self, unsigned kind, uint32_t *index, reader *content) {
    for (const ring *all = &self->catch_up.records; *index < all->count;) {
        const kept_record *record = ring_at(all, (*index)++);
        *content = reader_over(record->content->data, record->content->size);
        if (record->kind == kind)
            return true;
    }
    return false;
}

static bool next_entry(const session *self, uint32_t *index, roster_entry *entry) {
    reader in;
    if (!next_record(self, CONTROL_PEER, index, &in))
        return false;
    *entry = roster_entry_read(&in);
    entry->id = in.failed ? 0 : entry->id;
    return true;
}

/* The new roster, which is known to be sound before the old one is touched. */
typedef struct changeover {
    welcome news;
    uint32_t ids[ARNET_MAX_PEERS], count;
    bool is_restart;
    peer *leavers[ARNET_MAX_PEERS];
    uint32_t leaver_count;
} changeover;

static bool lists(const changeover *change, uint32_t id) {
    for (uint32_t i = 0; i < change->count; i++)
        if (change->ids[i] == id)
            return true;
    return false;
}

static bool is_at_the_other_end(const catch_up *progress, const roster_entry *host,
                                const uint8_t *signature) {
    if (progress->by_code)
        return signature &&
               identity_verify(host->identity, progress->line->link.peer_challenge, signature);
    return host->id == progress->host && crypto_equal(host->identity, progress->identity, KEY_SIZE);
}

static bool check(const session *self, changeover *change, reader *ready) {
    reader in;
    uint32_t index = 0;
    if (!next_record(self, CONTROL_WELCOME, &index, &in))
        return false;
    change->news = welcome_read(&in);
    if (in.failed)
        return false;
    change->is_restart = !crypto_equal(change->news.secret, self->secret, KEY_SIZE);
    const uint8_t *signature = read_bytes(ready, SIGNATURE_SIZE);
    roster_entry entry;
    for (index = 0; next_entry(self, &index, &entry); change->ids[change->count++] = entry.id) {
        if (!entry.id || entry.id >= change->news.next_peer_id || lists(change, entry.id) ||
            change->count == ARNET_MAX_PEERS)
            return false;
        if (entry.id == change->news.guest && !peer_is(self->self, entry.identity))
            return false;
        if (entry.id == change->news.host &&
            !is_at_the_other_end(&self->catch_up, &entry, signature))
            return false;
    }
    return lists(change, change->news.guest) && lists(change, change->news.host);
}

static void mark_survivors(session *self, const changeover *change) {
    self->visit++;
    roster_entry entry;
    for (uint32_t index = 0; !change->is_restart && next_entry(self, &index, &entry);) {
        peer *known = roster_find(self, entry.id);
        if (known && peer_is(known, entry.identity) &&
            (known == self->self) == (entry.id == change->news.guest))
            known->visit = self->visit;
    }
    if (self->catch_up.by_code)
        self->self->visit = 0; /* we are a new peer, even if the id happens to be our old one */
}

/* The app hears of a departure after that of the peer's objects, unless its id is needed first. */
static void remove_leavers(session *self, changeover *change) {
    for (uint32_t i = self->member_count; i--;) {
        peer *each = self->members[i];
        if (each->visit == self->visit)
            continue;
        roster_remove(self, each);
        self->state->peer_left(self->state, each->id);
        each->reason = change->is_restart ? ARNET_REASON_HOST_LEFT : ARNET_REASON_TIMEOUT;
        if (each == self->self) {
            self->self = NULL;
            peer_free(self, each);
        } else if (change->is_restart || lists(change, each->id)) {
            roster_announce_departure(self, each);
        } else {
            change->leavers[change->leaver_count++] = each;
        }
    }
}

static bool take_roster(session *self, const changeover *change, bool anew) {
    self->member_count = 0;
    roster_entry entry;
    for (uint32_t index = 0; next_entry(self, &index, &entry);) {
        peer *member = roster_find(self, entry.id);
        bool is_new = !member;
        if (is_new && !(member = peer_new(self, entry.id)))
            return false;
        if (!is_new)
            roster_set_rights(self, member, entry.rights);
        roster_entry_apply(member, &entry);
        roster_add(self, member);
        member->announced = true;
        if (entry.id == change->news.guest) {
            self->self = member;
            member->presence = self->suspension == SUSPENSION_TOLD ? ARNET_PRESENCE_SUSPENDED : 0;
            continue;
        }
        if (is_new)
            roster_announce(self, member);
        /* It may have been sending to us for a while, by a host that we no longer heard. */
        if (is_new && !anew)
            roster_report_gap(self, member);
        presence_set(self, member, entry.presence);
    }
    return true;
}

static int32_t take_rules(session *self) {
    int32_t result = ARNET_OK;
    reader in;
    ring_clear(&self->bans);
    for (uint32_t index = 0; result == ARNET_OK && next_record(self, CONTROL_RULES, &index, &in);)
        result = rules_receive(self, &in);
    for (uint32_t index = 0; result == ARNET_OK && next_record(self, CONTROL_BAN, &index, &in);)
        result = rules_receive_ban(self, &in);
    return result;
}

static bool leave_old_role(session *self, connection *line) {
    if (session_is_host(self)) {
        succession_step_down(self);
        self->host = NULL; /* so that the state takes the link as a guest's */
        return self->state->attach(self->state, line);
    }
    connection *old = self->host->connection;
    ways_remember(guest_line(self));
    succession_leave_old_host(self);
    self->state->relink(old, line);
    connection_abandon(old);
    return true;
}

/* Nothing stays half done: if this fails, the session ends. */
static int32_t change_over(session *self, connection *line, changeover *change) {
    uint32_t former = self->host->id;
    bool was_host = session_is_host(self);
    if (!leave_old_role(self, line))
        return ARNET_ERROR_NO_MEMORY;
    handover_forget(self);
    heirs_forget(self);
    roster_report_gaps(self);
    roster_settle(self);
    mark_survivors(self, change);
    bool anew = self->self->visit != self->visit;
    const peer *known_host = roster_find(self, former);
    bool is_new_epoch = change->news.epoch != self->epoch || change->news.host != former ||
                        known_host->visit != self->visit;
    self->host = NULL;
    remove_leavers(self, change);
    if (!take_roster(self, change, anew))
        return ARNET_ERROR_NO_MEMORY;

    self->host = line->peer = roster_find(self, change->news.host);
    self->host->connection = line;
    if (change->is_restart) {
        self->highest_epoch = 0;
        change->news.succession = ARNET_SUCCESSION_RESTART;
        clock_start(&self->clock, change->news.time, line->clock_at, line->welcomed_at);
    }
    line->clock_at = 0;
    welcome_apply(self, &change->news);
    peer *replaced = roster_find(self, former);
    if (replaced && replaced->presence && self->succession == ARNET_SUCCESSION_ELECTION)
        replaced->was_voted_out = true;
    if (is_new_epoch)
        succession_announce(self, former);
    if (was_host)
        session_emit(self, (arnet_event){.kind = ARNET_EVENT_DISCARDED, .peer = self->host->id},
                     NULL);
    int32_t result = take_rules(self);
    if (result == ARNET_OK)
        result = self->state->merge(self->state, &self->catch_up.records, anew);
    if (result != ARNET_OK)
        return result;
    while (change->leaver_count)
        roster_announce_departure(self, change->leavers[--change->leaver_count]);
    if (anew)
        session_emit(self,
                     (arnet_event){.kind = ARNET_EVENT_JOINED,
                                   .code = ARNET_JOINED_AGAIN,
                                   .peer = self->self->id},
                     NULL);
    guest_arrive(self);
    return ARNET_OK;
}

static int32_t keep(session *self, unsigned kind, const reader *content) {
    catch_up *progress = &self->catch_up;
    progress->size += reader_left(content) + sizeof(buffer) + sizeof(kept_record);
    progress->stalls_at = self->now + STALL;
    if (progress->size > ARNET_MAX_SAVE)
        return ARNET_ERROR_MALFORMED;
    buffer *copy = ring_reserve(&progress->records, 1)
                       ? buffer_copy(self->links.pool, content->at, reader_left(content))
                       : NULL;
    if (copy)
        *(kept_record *)ring_push_reserved(&progress->records) = (kept_record){kind, copy};
    if (kind == CONTROL_WELCOME)
        progress->line->welcomed_at = self->now;
    return copy ? ARNET_OK : ARNET_ERROR_NO_MEMORY;
}

void catch_up_on_control(connection *line, unsigned kind, reader *content) {
    session *self = line->session;
    changeover change = {0};
    int32_t result = kind != CONTROL_READY           ? keep(self, kind, content)
                     : check(self, &change, content) ? ARNET_OK
                                                     : ARNET_ERROR_MALFORMED;
    if (result != ARNET_OK)
        connection_fail(line, reason_for_error(result));
    if (result != ARNET_OK || kind != CONTROL_READY)
        return;
    result = change_over(self, line, &change);
    drop_records(&self->catch_up);
    if (result != ARNET_OK)
        session_end(self, &(farewell){.reason = reason_for_error(result)});
}
