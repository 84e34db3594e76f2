/* The host's side of the roster: whom it lets in, what they may do, and their going. */
#include "base/text.h"
#include "session/internal.h"

enum { DEFAULT_MAX_PEERS = 16, CODE_LENGTH = 6, ROSTER_RECORD_MAX = 160 };

static void make_code(const session *self, char code[CODE_LENGTH + 1]) {
    static const char symbols[] = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"; /* none that look alike */
    uint64_t number = random_u64(&self->links.random);
    for (unsigned i = 0; i < CODE_LENGTH; i++, number /= sizeof symbols - 1)
        code[i] = symbols[number % (sizeof symbols - 1)];
    code[CODE_LENGTH] = '\0';
}

static void take_seat(session *self, peer *member) {
    while (self->seats[member->seat])
        member->seat++;
    self->seats[member->seat] = member;
    for (uint32_t i = 0; i < self->member_count; i++)
        if (self->members[i]->connection)
            self->members[i]->connection->relayed[member->seat] = 0;
    roster_add(self, member);
    member->announced = true;
}

int32_t session_host(session *self, const arnet_host_options *options, uint64_t now) {
    bool open = options->flags & ARNET_HOST_OPEN;
    const char *code = options->code && *options->code ? options->code : NULL;
    if (options->flags & ~(uint32_t)(ARNET_HOST_OPEN | ARNET_HOST_APPROVE_JOINS))
        return fail(self->detail, ARNET_ERROR_INVALID_ARGUMENT,
                    "flags has a bit that is no ARNET_HOST_*");
    if (open && code)
        return fail(self->detail, ARNET_ERROR_INVALID_ARGUMENT, "an open session has no code");
    if (options->max_peers > ARNET_MAX_PEERS)
        return fail(self->detail, ARNET_ERROR_INVALID_ARGUMENT, "max_peers is at most 256");
    char made[CODE_LENGTH + 1];
    if (!open && !code) {
        make_code(self, made);
        code = made;
    }
    peer *own = peer_new(self, 1);
    int32_t result = own ? session_begin(self, code) : fail_no_memory(self->detail);
    if (!own || result != ARNET_OK) {
        roster_clear(self);
        return result;
    }
    self->self = self->host = own;
    own->rights = ARNET_RIGHTS_ALL;
    memcpy(own->identity, self->identity.public_key, KEY_SIZE);
    memcpy(own->name, self->name, sizeof own->name);
    take_seat(self, own);
    gate_init(&self->gate, &self->links.random);
    crypto_derive(self->id, sizeof self->id, self->gate.secret, "session id");
    self->epoch = 1;
    self->now = now;
    clock_start_exact(&self->clock, now);
    self->next_peer_id = own->id + 1;
    self->max_peers = options->max_peers ? options->max_peers : DEFAULT_MAX_PEERS;
    self->starting_rights = ~options->withheld_rights;
    self->approves_joins = options->flags & ARNET_HOST_APPROVE_JOINS;
    self->closed = false;
    self->joined = true;
    self->phase = ARNET_STATE_IN_SESSION;
    self->state->announce(self->state);
    return ARNET_OK;
}

static void send_peer(connection *line, const peer *member) {
    uint8_t content[ROSTER_RECORD_MAX];
    writer out = writer_over(content, sizeof content);
    write_varint(&out, member->id);
    write_varint(&out, (uint32_t)~member->rights);
    write_bytes(&out, member->identity, KEY_SIZE);
    write_text(&out, member->name);
    write_varint(&out, member->round_trip);
    connection_send_control(line, CONTROL_PEER, &out);
}

static void send_snapshot(session *self, connection *line) {
    uint8_t content[ROSTER_RECORD_MAX];
    uint8_t signature[SIGNATURE_SIZE];
    writer out = writer_over(content, sizeof content);
    write_varint(&out, line->peer->id);
    write_varint(&out, self->self->id);
    write_varint(&out, self->epoch);
    write_varint(&out, self->next_peer_id);
    write_varint(&out, clock_read(&self->clock, self->now));
    connection_send_control(line, CONTROL_WELCOME, &out);
    for (uint32_t i = 0; i < self->member_count; i++)
        send_peer(line, self->members[i]);
    if (!self->state->attach(self->state, line))
        connection_fail(line, ARNET_REASON_NO_MEMORY);

    identity_sign(&self->identity, line->link.own_challenge, signature);
    out = writer_over(content, sizeof content);
    write_bytes(&out, signature, sizeof signature);
    connection_send_control(line, CONTROL_READY, &out);
}

static peer *member_with_identity(const session *self, const uint8_t *identity_key) {
    for (uint32_t i = 0; i < self->member_count; i++)
        if (peer_is(self->members[i], identity_key))
            return self->members[i];
    return NULL;
}

/* A peer that crashed and came back takes the place of its former self. */
static bool has_place_for(const session *self, const uint8_t *identity_key) {
    return self->member_count < self->max_peers || member_with_identity(self, identity_key);
}

static void admit(session *self, peer *guest, uint32_t rights) {
    peer *former = member_with_identity(self, guest->identity);
    if (former) {
        connection_fail(former->connection, ARNET_REASON_DUPLICATE);
        host_dismiss(self, former, &(farewell){.reason = ARNET_REASON_DUPLICATE});
    }
    guest->rights = rights;
    guest->connection->admit_by = ARNET_NEVER;
    guest->connection->link.on_probation = false;
    for (uint32_t i = 0; i < self->member_count; i++)
        send_peer(self->members[i]->connection, guest);
    take_seat(self, guest);
    send_snapshot(self, guest->connection);
    ways_tell_joiner(guest->connection);
    roster_announce(self, guest);
}

static int32_t reason_to_refuse(const session *self, const uint8_t *identity_key) {
    if (self->closed)
        return ARNET_REASON_CLOSED;
    if (member_with_identity(self, identity_key) == self->self)
        return ARNET_REASON_DUPLICATE;
    if (!has_place_for(self, identity_key) || self->next_peer_id > MAX_PEER_ID)
        return ARNET_REASON_FULL;
    return ARNET_REASON_NONE;
}

static void send_away(connection *line, const farewell *why) {
    connection_close(line, why, after(line->session->now, line->link.context->timeout));
    connection_retire(line);
}

void host_on_join(connection *line, reader *content) {
    session *self = line->session;
    char name[ARNET_MAX_NAME + 1];
    const uint8_t *identity_key = read_bytes(content, KEY_SIZE);
    const uint8_t *signature = read_bytes(content, SIGNATURE_SIZE);
    read_text(content, name, ARNET_MAX_NAME);
    reader data = read_counted(content, ARNET_MAX_JOIN_DATA);
    if (content->failed || line->peer ||
        !identity_verify(identity_key, line->link.peer_challenge, signature)) {
        connection_fail(line, ARNET_REASON_PROTOCOL);
        return;
    }
    int32_t refusal = reason_to_refuse(self, identity_key);
    if (refusal != ARNET_REASON_NONE || !connection_is_open(line)) {
        send_away(line, &(farewell){.reason = refusal});
        return;
    }
    peer *guest = peer_new(self, self->next_peer_id);
    if (!guest) {
        connection_fail(line, ARNET_REASON_NO_MEMORY);
        return;
    }
    self->next_peer_id++;
    memcpy(guest->identity, identity_key, KEY_SIZE);
    memcpy(guest->name, name, strlen(name) + 1);
    guest->standing = PEER_APPLYING;
    guest->connection = line;
    line->peer = guest;
    if (self->approves_joins)
        session_emit(self,
                     (arnet_event){.kind = ARNET_EVENT_JOIN_REQUEST,
                                   .peer = guest->id,
                                   .data_size = reader_left(&data)},
                     data.at);
    else
        admit(self, guest, self->starting_rights);
}

/* A departure travels in the log, and the peer's messages on other lanes may still be behind it. So
 * each guest is told how many to wait for. */
static void send_gone(connection *line, const peer *gone) {
    uint8_t content[ROSTER_RECORD_MAX];
    writer out = writer_over(content, sizeof content);
    write_varint(&out, gone->id);
    write_varint(&out, (uint32_t)gone->reason);
    write_varint(&out, gone->app_reason);
    write_varint(&out, line->relayed[gone->seat]);
    connection_send_control(line, CONTROL_GONE, &out);
}

void host_dismiss(session *self, peer *guest, const farewell *why) {
    guest->reason = why->reason;
    guest->app_reason = why->app_reason;
    send_away(guest->connection, why);
    if (guest->standing != PEER_MEMBER) {
        peer_free(self, guest);
        return;
    }
    self->seats[guest->seat] = NULL;
    roster_remove(self, guest);
    if (self->phase == ARNET_STATE_IN_SESSION)
        self->state->peer_left(self->state, guest->id);
    for (uint32_t i = 0; i < self->member_count; i++)
        if (self->members[i]->connection)
            send_gone(self->members[i]->connection, guest);
    if (self->phase == ARNET_STATE_LEAVING)
        peer_free(self, guest);
    else
        roster_announce_departure(self, guest);
}

static int32_t find_guest(const session *self, uint32_t id, standing wanted, peer **guest) {
    int32_t result = session_require_host(self);
    if (result != ARNET_OK)
        return result;
    *guest = map_get(&self->peers, id);
    if (*guest == self->self)
        return fail(self->detail, ARNET_ERROR_INVALID_ARGUMENT, "that peer is the host itself");
    if (*guest && (*guest)->standing == wanted)
        return ARNET_OK;
    return fail(self->detail, ARNET_ERROR_NOT_FOUND,
                wanted == PEER_MEMBER ? "no guest has that id"
                                      : "no joiner with that id is waiting");
}

int32_t session_admit(session *self, uint32_t id, uint32_t rights) {
    peer *guest = NULL;
    int32_t result = find_guest(self, id, PEER_APPLYING, &guest);
    if (result != ARNET_OK)
        return result;
    if (!has_place_for(self, guest->identity))
        return fail(self->detail, ARNET_ERROR_LIMIT,
                    "the session has filled since that joiner asked");
    admit(self, guest, rights);
    return ARNET_OK;
}

int32_t session_dismiss(session *self, uint32_t id, int32_t reason, uint32_t app_reason,
                        const char *text, uint64_t now) {
    peer *guest = NULL;
    farewell why = {.reason = reason, .app_reason = app_reason};
    int32_t result =
        find_guest(self, id, reason == ARNET_REASON_KICKED ? PEER_MEMBER : PEER_APPLYING, &guest);
    if (result != ARNET_OK)
        return result;
    result = text_copy(why.text, text, ARNET_MAX_REASON_TEXT);
    if (result != ARNET_OK)
        return fail(self->detail, result, "the text must be UTF-8 of at most 128 bytes");
    self->now = now;
    session_publish_writes(self);
    host_dismiss(self, guest, &why);
    return ARNET_OK;
}

int32_t session_set_rights(session *self, uint32_t id, uint32_t rights) {
    peer *guest = NULL;
    int32_t result = find_guest(self, id, PEER_MEMBER, &guest);
    if (result != ARNET_OK || guest->rights == rights)
        return result;
    if (!events_push(&self->events,
                     &(arnet_event){.kind = ARNET_EVENT_RIGHTS, .peer = id, .type = rights}, 0))
        return fail_no_memory(self->detail);
    guest->rights = rights;
    uint8_t content[ROSTER_RECORD_MAX];
    writer out = writer_over(content, sizeof content);
    write_varint(&out, id);
    write_varint(&out, (uint32_t)~rights);
    for (uint32_t i = 0; i < self->member_count; i++)
        connection_send_control(self->members[i]->connection, CONTROL_RIGHTS, &out);
    return ARNET_OK;
}
