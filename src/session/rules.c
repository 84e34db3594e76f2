/* What the host decides for the whole session: its code, who may come in, and each guest's limits.
 */
#include "base/text.h"
#include "session/internal.h"

#include <arnet/anchor.h>
#include <arnet/blob.h>
#include <arnet/field.h>
#include <arnet/object.h>
#include <arnet/stroke.h>

enum { DEFAULT_MAX_PEERS = 16, CODE_LENGTH = 6 };
enum { RULE_APPROVES_JOINS = 1, RULE_CLOSED = 2, RULE_MIGRATES = 4 };

static const arnet_limits default_limits = {.objects = ARNET_MAX_OBJECTS / 2,
                                            .strokes = ARNET_MAX_STROKES / 2,
                                            .points = ARNET_MAX_POINTS / 2,
                                            .fields = ARNET_MAX_FIELDS / 2,
                                            .field_bytes = ARNET_MAX_FIELD_TOTAL / 2,
                                            .anchors = ARNET_MAX_ANCHORS / 2,
                                            .blobs = ARNET_MAX_BLOBS / 2,
                                            .blob_bytes = ARNET_MAX_BLOB_TOTAL / 2,
                                            .message_rate = 250000,
                                            .byte_rate = ARNET_UNLIMITED,
                                            .buffered_bytes = 32 * MIB};

/* The limits as numbers, in the order of their members, after `size`. */
typedef struct limit_list {
    uint32_t size;
    uint32_t each[sizeof(arnet_limits) / sizeof(uint32_t) - 1];
} limit_list;

enum { LIMIT_COUNT = sizeof(limit_list) / sizeof(uint32_t) - 1 };

static limit_list list_of(const arnet_limits *limits) {
    limit_list all;
    memcpy(&all, limits, sizeof all);
    return all;
}

static void take_limits(session *self, limit_list given) {
    limit_list usual = list_of(&default_limits);
    for (unsigned i = 0; i < LIMIT_COUNT; i++)
        given.each[i] = given.each[i] ? given.each[i] : usual.each[i];
    memcpy(&self->rules.limits, &given, sizeof given);
}

void rules_start(session *self, const arnet_host_options *options) {
    self->rules =
        (session_rules){.max_peers = options->max_peers ? options->max_peers : DEFAULT_MAX_PEERS,
                        .starting_rights = ~options->withheld_rights,
                        .approves_joins = options->flags & ARNET_HOST_APPROVE_JOINS,
                        .migrates = !(options->flags & ARNET_HOST_NO_MIGRATION),
                        .limits = default_limits};
}

void rules_make_code(const session *self, char code[ARNET_MAX_CODE + 1]) {
    static const char symbols[] = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"; /* none that look alike */
    uint64_t number = random_u64(&self->links.random);
    for (unsigned i = 0; i < CODE_LENGTH; i++, number /= sizeof symbols - 1)
        code[i] = symbols[number % (sizeof symbols - 1)];
    code[CODE_LENGTH] = '\0';
}

static void take_code(session *self, const char *code) {
    if (strcmp(self->code, code) == 0)
        return;
    memcpy(self->code, code, strlen(code) + 1);
    if (self->joined)
        session_emit_text(self, (arnet_event){.kind = ARNET_EVENT_CODE}, code);
}

/* With NULL, to every guest. */
static void send_rules(session *self, connection *line) {
    const session_rules *rules = &self->rules;
    uint8_t content[1 + ARNET_MAX_CODE + 5 * (3 + LIMIT_COUNT)];
    writer out = writer_over(content, sizeof content);
    write_varint(&out, (rules->approves_joins ? RULE_APPROVES_JOINS : 0U) |
                           (rules->closed ? RULE_CLOSED : 0U) |
                           (rules->migrates ? RULE_MIGRATES : 0U));
    write_varint(&out, rules->max_peers);
    write_varint(&out, (uint32_t)~rules->starting_rights);
    write_text(&out, self->code);
    limit_list given = list_of(&rules->limits);
    limit_list usual = list_of(&default_limits);
    for (unsigned i = 0; i < LIMIT_COUNT; i++)
        write_varint(&out, given.each[i] == usual.each[i] ? 0 : given.each[i]);
    if (line)
        connection_send_control(line, CONTROL_RULES, &out);
    else
        roster_tell(self, CONTROL_RULES, &out);
    crypto_wipe(content, sizeof content);
}

int32_t rules_receive(session *self, reader *in) {
    char code[ARNET_MAX_CODE + 1];
    uint64_t flags = read_varint(in);
    session_rules rules = {.approves_joins = flags & RULE_APPROVES_JOINS,
                           .closed = flags & RULE_CLOSED,
                           .migrates = flags & RULE_MIGRATES};
    rules.max_peers = read_up_to(in, ARNET_MAX_PEERS);
    rules.starting_rights = ~read_varint32(in);
    read_text(in, code, ARNET_MAX_CODE);
    limit_list limits = {0};
    for (unsigned i = 0; i < LIMIT_COUNT; i++)
        limits.each[i] = read_varint32(in);
    if (in->failed)
        return ARNET_ERROR_MALFORMED;
    self->rules = rules;
    take_limits(self, limits);
    take_code(self, code);
    crypto_wipe(code, sizeof code);
    return ARNET_OK;
}

int32_t session_set_closed(session *self, bool closed) {
    int32_t result = session_require_host(self);
    if (result == ARNET_OK && self->rules.closed != closed) {
        self->rules.closed = closed;
        send_rules(self, NULL);
    }
    return result;
}

int32_t session_set_limits(session *self, const arnet_limits *limits) {
    int32_t result = session_require_host(self);
    if (result != ARNET_OK)
        return result;
    take_limits(self, list_of(limits));
    for (uint32_t i = 0; i < self->member_count; i++) {
        self->members[i]->records_paid_to = self->members[i]->bytes_paid_to = 0;
        budget_limit_bursts(self->members[i]->connection);
    }
    send_rules(self, NULL);
    return ARNET_OK;
}

/* Whoever has shown the old code and is not in yet must not get in with it. */
static void refuse_applicants(session *self) {
    uint32_t cursor = 0;
    for (connection *line = NULL; (line = map_next(&self->connections, &cursor));)
        if (line->link.on_probation && !line->retired)
            connection_fail(line, ARNET_REASON_WRONG_CODE);
}

int32_t session_set_code(session *self, const char *code) {
    char normal[ARNET_MAX_CODE + 1] = "";
    int32_t result = session_require_host(self);
    if (result == ARNET_OK)
        result = code_normalize(self, normal, code);
    if (result != ARNET_OK)
        return result;
    if (!events_reserve(&self->events, ARNET_MAX_CODE))
        return fail_no_memory(self->detail);
    if (!*normal)
        rules_make_code(self, normal);
    take_code(self, normal);
    crypto_wipe(normal, sizeof normal);
    refuse_applicants(self);
    send_rules(self, NULL);
    return ARNET_OK;
}

/* Bans */

static uint8_t *find_ban(const session *self, const uint8_t identity_key[KEY_SIZE]) {
    for (uint32_t i = 0; i < self->bans.count; i++)
        if (memcmp(ring_at(&self->bans, i), identity_key, KEY_SIZE) == 0)
            return ring_at(&self->bans, i);
    return NULL;
}

bool rules_ban(const session *self, const uint8_t identity_key[KEY_SIZE]) {
    return find_ban(self, identity_key) != NULL;
}

static int32_t store_ban(session *self, const uint8_t identity_key[KEY_SIZE], bool banned) {
    uint8_t *place = find_ban(self, identity_key);
    if (place && !banned) {
        memmove(place, ring_at(&self->bans, 0), KEY_SIZE);
        ring_pop(&self->bans);
    }
    if (place || !banned)
        return ARNET_OK;
    if (self->bans.count == ARNET_MAX_BANS)
        return ARNET_ERROR_LIMIT;
    place = ring_push(&self->bans);
    if (place)
        memcpy(place, identity_key, KEY_SIZE);
    return place ? ARNET_OK : ARNET_ERROR_NO_MEMORY;
}

/* Only a successor has a use for them. */
static void send_ban(connection *line, const uint8_t identity_key[KEY_SIZE], bool banned) {
    uint8_t content[KEY_SIZE + 1];
    writer out = writer_over(content, sizeof content);
    write_bytes(&out, identity_key, KEY_SIZE);
    write_byte(&out, banned);
    if (line && line->session->rules.migrates)
        connection_send_control(line, CONTROL_BAN, &out);
}

void rules_send(connection *line) {
    session *self = line->session;
    send_rules(self, line);
    for (uint32_t i = 0; i < self->bans.count; i++)
        send_ban(line, ring_at(&self->bans, i), true);
}

int32_t rules_receive_ban(session *self, reader *in) {
    const uint8_t *identity_key = read_bytes(in, KEY_SIZE);
    bool banned = read_byte(in);
    return in->failed ? ARNET_ERROR_MALFORMED : store_ban(self, identity_key, banned);
}

static peer *guest_or_applicant(const session *self, const uint8_t identity_key[KEY_SIZE]) {
    uint32_t cursor = 0;
    peer *each = NULL;
    while ((each = map_next(&self->peers, &cursor)) &&
           !(each->connection && peer_is(each, identity_key))) {
    }
    return each;
}

int32_t session_ban(session *self, const uint8_t identity_key[KEY_SIZE], bool banned,
                    uint64_t now) {
    int32_t result = session_require_host(self);
    if (result != ARNET_OK)
        return result;
    if (peer_is(self->self, identity_key))
        return fail(self->detail, ARNET_ERROR_INVALID_ARGUMENT, "that identity is the host's own");
    result = store_ban(self, identity_key, banned);
    if (result == ARNET_ERROR_LIMIT)
        return fail(self->detail, result, "a session bans at most 1,024 identities");
    if (result != ARNET_OK)
        return fail_no_memory(self->detail);
    self->now = now;
    session_publish_writes(self);
    if (banned)
        search_distrust(self, identity_key);
    for (peer *guest = NULL; banned && (guest = guest_or_applicant(self, identity_key));)
        host_dismiss(self, guest, &(farewell){.reason = ARNET_REASON_BANNED});
    for (uint32_t i = 0; i < self->member_count; i++)
        send_ban(self->members[i]->connection, identity_key, banned);
    return ARNET_OK;
}
