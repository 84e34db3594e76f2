/* What the exchanges about every kind of thing share: who is told, denials, and removals. */
#include "state/state.h"

int32_t state_require_rights(const world_state *state, uint32_t rights) {
    int32_t result = session_require_member(state->session);
    if (result == ARNET_OK && rights & ~state->session->self->rights)
        return state_fail(state, ARNET_ERROR_NOT_PERMITTED,
                          "the host has not given the ARNET_RIGHT_* to do this");
    return result;
}

int32_t state_require(const world_state *state, uint32_t rights) {
    int32_t result = state_require_rights(state, rights);
    if (result != ARNET_OK || !state->partners.first)
        return result;
    for (partner *each = partner_at(state->partners.first); each;
         each = partner_at(each->place.next))
        if (link_lane_backlog(&each->line->link, LOG_LANE) < state->session->send_limit)
            return ARNET_OK;
    return state_fail(state, ARNET_ERROR_QUEUE_FULL, "the default channel's send queue is full");
}

void state_tell(world_state *state, const thing *subject, const partner *except, control_kind kind,
                const writer *content) {
    for (partner *each = partner_at(state->partners.first); each;
         each = partner_at(each->place.next))
        if (each != except && !snapshot_will_bring(&each->snapshot, subject))
            connection_send_control(each->line, kind, content);
}

void state_ask(world_state *state, control_kind kind, const writer *content) {
    connection_send_control(state->session->host->connection, kind, content);
}

bool partner_take_id(partner *other, uint64_t id) {
    if (id_creator(id) != partner_id(other) || (uint32_t)id <= other->last_counter ||
        map_get(&state_of(other->line)->things, id))
        return false;
    other->counter_is_known = true;
    other->last_counter = (uint32_t)id;
    return true;
}

/* Denials */

/* What we asked as a guest, just before we became the host, is ours to judge. */
static bool is_ourselves(const partner *other) {
    return other->line->peer == other->line->session->self;
}

void partner_deny(partner *other, denial what) {
    if (is_ourselves(other)) {
        state_emit(state_of(other->line),
                   (arnet_event){.kind = ARNET_EVENT_DENIED, .code = what.error, .id = what.id},
                   NULL);
        return;
    }
    uint8_t content[2 + ID_ROOM + VARINT_MAX];
    writer out = writer_over(content, sizeof content);
    write_byte(&out, what.request);
    write_id(&out, what.id);
    write_varint(&out, (uint32_t)-what.error);
    write_varint(&out, what.detail);
    connection_send_control(other->line, CONTROL_DENIED, &out);
    other->line->rejected += what.error == ARNET_ERROR_NOT_PERMITTED;
}

static writer removal(uint8_t content[ID_ROOM + 5], uint64_t id) {
    writer out = writer_over(content, ID_ROOM + 5);
    write_id(&out, id);
    return out;
}

void partner_undo(partner *other, denial what) {
    uint8_t content[ID_ROOM + 5];
    writer out = removal(content, what.id);
    partner_deny(other, what);
    connection_send_control(other->line, CONTROL_REMOVE, &out);
    if (is_ourselves(other))
        state_evict(state_of(other->line), what.id);
}

int32_t denial_apply(world_state *state, reader *in) {
    unsigned request = read_byte(in);
    uint64_t id = read_id(in);
    int32_t error = -(int32_t)read_up_to(in, INT32_MAX);
    uint64_t detail = read_varint(in);
    if (in->failed || !error)
        return ARNET_ERROR_MALFORMED;
    if (request == CONTROL_BLOB && !blob_upload_denied(state, id, detail))
        return ARNET_OK;
    state_emit(state, (arnet_event){.kind = ARNET_EVENT_DENIED, .code = error, .id = id}, NULL);
    return request == CONTROL_WRITES ? fields_revert(state, id, detail) : ARNET_OK;
}

/* Removals */

static void remove_here(world_state *state, thing *gone) {
    if (gone->kind == THING_OBJECT)
        object_remove(state, (object *)gone);
    else if (gone->kind == THING_STROKE)
        stroke_remove(state, (stroke *)gone);
    else if (gone->kind == THING_ANCHOR)
        anchor_remove(state, (anchor *)gone);
    else if (gone->kind == THING_BLOB)
        blob_remove(state, (blob *)gone);
}

void state_remove(world_state *state, thing *gone) {
    uint8_t content[ID_ROOM + 5];
    writer out = removal(content, gone->id);
    if (gone->kind == THING_BLOB)
        write_varint(&out, ((const blob *)gone)->is_lost);
    if (state_is_host(state)) {
        if (gone->kind == THING_OBJECT)
            fields_send_last_values(state, gone->id);
        state_tell(state, gone, NULL, CONTROL_REMOVE, &out);
    }
    remove_here(state, gone);
}

void state_ask_removal(world_state *state, uint64_t id, uint32_t tenure) {
    uint8_t content[ID_ROOM + 5];
    writer out = removal(content, id);
    write_varint(&out, tenure);
    state_ask(state, CONTROL_REMOVE, &out);
}

static int32_t judge_removal(const partner *from, const thing *target, uint32_t tenure) {
    const uint8_t *maker = NULL;
    switch (target->kind) {
    case THING_OBJECT:
        return object_is_held((const object *)target, partner_id(from), tenure)
                   ? ARNET_OK
                   : ARNET_ERROR_CONFLICT;
    case THING_STROKE:
        maker = ((const stroke *)target)->identity;
        break;
    case THING_ANCHOR:
        maker = ((const anchor *)target)->identity;
        break;
    case THING_BLOB:
        maker = ((const blob *)target)->label.identity;
        break;
    default:
        return ARNET_ERROR_NOT_FOUND;
    }
    return peer_is(from->line->peer, maker) ? ARNET_OK : ARNET_ERROR_NOT_AUTHORITY;
}

int32_t removal_request(partner *from, reader *in) {
    world_state *state = state_of(from->line);
    uint64_t id = read_id(in);
    uint32_t tenure = read_varint32(in);
    if (in->failed)
        return ARNET_ERROR_MALFORMED;
    thing *target = map_get(&state->things, id);
    int32_t verdict = target ? judge_removal(from, target, tenure) : ARNET_ERROR_NOT_FOUND;
    /* Only a despawn names a tenure. Whoever removes anything else is content if it has gone. */
    if (verdict == ARNET_OK)
        state_remove(state, target);
    else if (target || tenure)
        partner_deny(from, (denial){CONTROL_REMOVE, id, verdict, 0});
    return ARNET_OK;
}

int32_t removal_apply(world_state *state, reader *in) {
    thing *target = map_get(&state->things, read_id(in));
    if (in->failed)
        return ARNET_ERROR_MALFORMED;
    if (target && target->kind == THING_BLOB)
        ((blob *)target)->is_lost = read_varint(in);
    if (target)
        remove_here(state, target);
    return ARNET_OK;
}
