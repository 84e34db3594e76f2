/* Answering the calls of members that look for a host. Nothing is kept for a caller but its vote,
 * or the keys of the link that waits for it. */
#include "session/internal.h"

/* Each of these costs curve work, which any member, or one that was, could ask for without end. */
#define STRANGER_INTERVAL (50 * MILLISECOND)
#define RELINK_INTERVAL (250 * MILLISECOND)

bool calls_send(session *self, const route *to, const uint8_t datagram[CALL_SIZE]) {
    outlet *exit = self->links.outlet;
    uint8_t *place = exit->reserve(exit, to);
    if (place) {
        memcpy(place, datagram, CALL_SIZE);
        exit->commit(exit, to, CALL_SIZE);
    }
    return place != NULL;
}

call calls_begin(const session *self, call_kind kind) {
    call message = {.kind = kind,
                    .from = self->self->id,
                    .epoch = self->epoch,
                    .flags = self->terms.features & FEATURE_AES ? CALL_AES : 0};
    random_fill(&self->links.random, message.nonce, NONCE_SIZE);
    return message;
}

/* `member` is NULL for one that the roster does not have. */
static bool find_key(session *self, peer *member, const call *request, uint8_t key[KEY_SIZE]) {
    if (!member) {
        uint64_t paid_to = max64(self->strangers_paid_to, self->now) + STRANGER_INTERVAL;
        if (paid_to > self->now + SECOND)
            return false;
        self->strangers_paid_to = paid_to;
        return call_pair_key(key, &self->identity, request->identity, self->secret);
    }
    if (!member->has_pair_key)
        member->has_pair_key =
            call_pair_key(member->pair_key, &self->identity, member->identity, self->secret);
    memcpy(key, member->pair_key, KEY_SIZE);
    return member->has_pair_key;
}

/* As the host */

/* A sender that has left us may have met this guest under another host, and then what waits here is
 * older than what the guest has had. */
static bool may_be_overtaken(const session *self, const connection *line) {
    for (uint32_t i = 0; i < self->member_count; i++) {
        const peer *sender = self->members[i];
        if (sender != self->self && line->relayed[sender->seat] &&
            !connection_is_fresh(sender->connection))
            return true;
    }
    return line->outdated;
}

static bool give_keys(session *self, peer *guest, const route *from, const call *request,
                      call *answer) {
    if (guest->linked_at && self->now - guest->linked_at < RELINK_INTERVAL)
        return false;
    guest->linked_at = self->now;
    bool is_in_step = request->flags & CALL_IN_STEP && request->epoch == self->epoch;
    const connection *waiting = guest->connection;
    if (waiting->link.confirmed ||
        (waiting->in_step ? !is_in_step : may_be_overtaken(self, waiting)))
        host_renew_link(self, guest);
    connection *line = guest->connection;
    uint8_t scalar[KEY_SIZE];
    link_keys keys;
    random_fill(&self->links.random, scalar, sizeof scalar);
    crypto_share(answer->share, scalar);
    bool agreed = !self->doomed && connection_is_open(line) &&
                  call_link_keys(request, answer, guest->pair_key, scalar, true, &keys);
    if (agreed) {
        connection_connect(line, &keys, line->in_step ? request->held_link_id : request->link_id,
                           from);
        memcpy(line->caller_share, request->share, KEY_SIZE);
        memcpy(line->own_share, answer->share, KEY_SIZE);
    }
    crypto_wipe(scalar, sizeof scalar);
    crypto_wipe(&keys, sizeof keys);
    return agreed;
}

static bool is_repeat(const connection *line, const call *request) {
    return line->link.keyed && memcmp(line->caller_share, request->share, KEY_SIZE) == 0;
}

static bool still_has_link(const connection *line, const call *request) {
    return line->link.keyed && !(request->flags & CALL_IN_STEP) &&
           request->held_link_id == line->id;
}

static call_word answer_as_host(session *self, peer *guest, const route *from, const call *request,
                                call *answer) {
    answer->flags |= host_is_sure(self) ? CALL_SURE : 0;
    if (request->word == CALL_ASK ||
        !call_outranks(answer, request->epoch, request->flags & CALL_SURE))
        return CALL_HOSTING;
    if (rules_ban(self, request->identity)) {
        answer->flags |= CALL_BANNED;
        return CALL_FORGOTTEN;
    }
    if (!guest)
        return self->first_skipped && request->from - self->first_skipped < SKIPPED_IDS
                   ? CALL_UNKNOWN
                   : CALL_FORGOTTEN;
    if (!connection_is_open(guest->connection) || still_has_link(guest->connection, request) ||
        !(is_repeat(guest->connection, request) || give_keys(self, guest, from, request, answer)))
        return CALL_HOSTING;
    const connection *line = guest->connection;
    answer->flags |= line->in_step ? CALL_IN_STEP : 0;
    answer->link_id = line->id;
    memcpy(answer->share, line->own_share, KEY_SIZE);
    return CALL_WELCOME;
}

/* As a guest */

/* An answer has room for one of the host's addresses. The caller will ask again. */
static call_word refer_to_host(session *self, call *answer) {
    ways_remember(guest_line(self));
    const buffer *ways = self->host->ways;
    uint32_t count = 0;
    for (reader in = reader_over(ways ? ways->data : answer->share, ways ? ways->size : 0);
         reader_left(&in);) {
        arnet_address address = ways_read(&in);
        if (random_u64(&self->links.random) % ++count == 0)
            answer->address = address;
    }
    answer->host = self->host->id;
    memcpy(answer->identity, self->host->identity, KEY_SIZE);
    return CALL_FOLLOWING;
}

static void take_vote(session *self, peer *voter, const call *request) {
    bool counts = request->word == CALL_PLEDGE && search_stands(self);
    voter->pledged_until = counts ? self->now + PLEDGE_LIFETIME : 0;
    voter->pledged_epoch = request->epoch;
    if (counts)
        succession_count_votes(self);
}

static void answer_request(session *self, peer *member, const route *from, const call *request,
                           const uint8_t key[KEY_SIZE]) {
    if (member) {
        member->last_call_serial = request->serial;
        if (request->word != CALL_ASK && peer_may_succeed(self, member))
            search_on_request(self, member, from);
        take_vote(self, member, request);
    }
    if (self->doomed)
        return;
    call answer = calls_begin(self, CALL_ANSWER);
    answer.serial = request->serial;
    if (session_is_host(self))
        answer.word = (uint8_t)answer_as_host(self, member, from, request, &answer);
    else if (connection_is_fresh(guest_line(self)) && guest_line(self)->link.keyed)
        answer.word = (uint8_t)refer_to_host(self, &answer);
    else
        answer.word = search_stands(self) ? CALL_STANDING : CALL_WAITING;
    if (answer.word == CALL_STANDING) {
        answer.roster_version = roster_version(self);
        answer.flags |= (uint8_t)(CALL_RANK * heirs_rank(self, self->self->id));
    }
    uint8_t datagram[CALL_SIZE];
    call_write(&answer, self->secret, key, datagram);
    calls_send(self, from, datagram);
}

/* An answer ties an identity to an address, so a guest gives none that it need not. */
static bool keeps_silent(const session *self, const call *request) {
    return !session_is_host(self) &&
           (!self->rules.migrates || !(self->self->rights & ARNET_RIGHT_HOST) ||
            rules_ban(self, request->identity));
}

static void on_request(session *self, const route *from, const call *request) {
    peer *member = roster_find(self, request->from);
    if (member && !peer_is(member, request->identity))
        member = NULL;
    uint8_t key[KEY_SIZE];
    if (keeps_silent(self, request) || member == self->self ||
        (member && request->serial <= member->last_call_serial))
        return;
    if (find_key(self, member, request, key) && call_is_proven(request, key))
        answer_request(self, member, from, request, key);
    crypto_wipe(key, sizeof key);
}

/* It may be from a guest of the session that we hosted before a restart. */
static void refuse_other_session(session *self, const route *to, const call *request) {
    handshake_message refusal = {.kind = HANDSHAKE_REFUSAL, .reason = ARNET_REASON_HOST_LEFT};
    memcpy(refusal.nonce, request->nonce, NONCE_SIZE);
    session_send_handshake(self, to, &refusal);
}

void calls_on_datagram(session *self, const route *from, const uint8_t datagram[CALL_SIZE]) {
    if (self->phase != ARNET_STATE_IN_SESSION)
        return;
    call message;
    bool is_ours = call_read(&message, self->secret, datagram);
    if (message.kind == CALL_ANSWER && is_ours && self->search)
        search_on_answer(self, from, &message);
    else if (message.kind == CALL_REQUEST && is_ours)
        on_request(self, from, &message);
    else if (message.kind == CALL_REQUEST && session_is_host(self))
        refuse_other_session(self, from, &message);
}
