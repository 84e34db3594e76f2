#include "base/text.h"
#include "state/state.h"

enum { ANCHOR_ROOM = 1 + ARNET_MAX_NAME + KEY_SIZE + 7 * 4 + 2 };

void anchors_reset(anchor_store *store) {
    *store = (anchor_store){.origin.pose = POSE_IDENTITY, .generation = 1};
}

anchor *anchor_find(const world_state *state, uint64_t id) {
    return id ? state_find(state, id, THING_ANCHOR) : (anchor *)&state->anchors.origin;
}

static void write_plan(writer *out, const anchor_plan *plan) {
    write_text(out, plan->name);
    write_bytes(out, plan->identity, KEY_SIZE);
    write_floats(out, plan->pose.position, 3);
    write_floats(out, plan->pose.rotation, 4);
    write_counted(out, plan->data.at, reader_left(&plan->data));
}

/* The rotation is checked and not normalized again, so that every peer has the same bits. */
static anchor_plan read_plan(reader *in) {
    anchor_plan plan = {0};
    read_text(in, plan.name, ARNET_MAX_NAME);
    plan.identity = read_bytes(in, KEY_SIZE);
    read_floats(in, plan.pose.position, 3);
    read_floats(in, plan.pose.rotation, 4);
    plan.data = read_counted(in, ARNET_MAX_ANCHOR_DATA);
    if (!*plan.name || !anchor_is_in_range(&plan.pose) ||
        fabsf(dot4(plan.pose.rotation, plan.pose.rotation) - 1) > 1e-4F)
        reader_fail(in);
    return plan;
}

static uint32_t room(const thing *self) {
    return ANCHOR_ROOM + ((const anchor *)self)->data->size;
}

static void describe(writer *out, const thing *self, bool saving) {
    const anchor *each = (const anchor *)self;
    anchor_plan plan = {.identity = each->identity,
                        .pose = each->pose,
                        .data = reader_over(each->data->data, each->data->size)};
    (void)saving;
    memcpy(plan.name, each->name, sizeof plan.name);
    write_plan(out, &plan);
}

static void announce(world_state *state, const thing *self) {
    state_emit_named(state, (arnet_event){.kind = ARNET_EVENT_ANCHOR, .id = self->id},
                     ((const anchor *)self)->name);
}

static void destroy(world_state *state, thing *self) {
    anchor *gone = (anchor *)self;
    anchor_sight(state, gone, NULL);
    buffer_drop(gone->data);
    pool_give(state->pool, gone, sizeof *gone);
}

static bool matches(const anchor *known, const anchor_plan *plan) {
    bool same = known->data->size == reader_left(&plan->data);
    for (unsigned i = 0; i < 4; i++)
        same = same && known->pose.rotation[i] == plan->pose.rotation[i] &&
               known->pose.position[i % 3] == plan->pose.position[i % 3];
    return same &&
           (!known->data->size || !memcmp(known->data->data, plan->data.at, known->data->size));
}

/* Makes or changes it, with an event if that is news. NULL if memory ran out. */
static anchor *store(world_state *state, anchor *known, const anchor_plan *plan) {
    if (known && matches(known, plan)) {
        memmove(known->identity, plan->identity, KEY_SIZE);
        return known;
    }
    buffer *data = buffer_copy(state->pool, plan->data.at, reader_left(&plan->data));
    bool ready = data && state_reserve_event(state, ARNET_MAX_NAME);
    if (ready && !known)
        known = state_add(state, THING_ANCHOR, id_of_name(THING_ANCHOR, plan->name), sizeof *known);
    if (!ready || !known) {
        buffer_drop(data);
        return NULL;
    }
    buffer_drop(known->data);
    known->data = data;
    known->pose = plan->pose;
    memcpy(known->name, plan->name, sizeof known->name);
    memmove(known->identity, plan->identity, KEY_SIZE);
    state->anchors.generation++;
    announce(state, &known->thing);
    return known;
}

static void share(world_state *state, const anchor *subject) {
    uint8_t content[ANCHOR_ROOM + ARNET_MAX_ANCHOR_DATA];
    writer out = writer_over(content, sizeof content);
    describe(&out, &subject->thing, false);
    state_tell(state, &subject->thing, NULL, CONTROL_ANCHOR, &out);
}

static anchor *named_by(const world_state *state, const anchor_plan *plan) {
    return state_find(state, id_of_name(THING_ANCHOR, plan->name), THING_ANCHOR);
}

static int32_t require_maker(const world_state *state, const anchor *known) {
    if (state_is_host(state) || peer_is(state->session->self, known->identity))
        return ARNET_OK;
    return state_fail(state, ARNET_ERROR_NOT_AUTHORITY,
                      "only its maker or the host changes an anchor: to say where this device sees "
                      "it, call arnet_anchor_seen()");
}

int32_t anchor_set(world_state *state, anchor_plan *plan) {
    anchor *known = named_by(state, plan);
    int32_t result = state_require(state, ARNET_RIGHT_SET_ANCHORS);
    if (result == ARNET_OK && known)
        result = require_maker(state, known);
    if (result != ARNET_OK)
        return result;
    if (!known && state->counts[THING_ANCHOR] >= ARNET_MAX_ANCHORS)
        return state_fail(state, ARNET_ERROR_LIMIT, "a session holds at most 1,024 anchors");
    plan->identity = known ? known->identity : state->session->self->identity;
    if (known && !state_is_host(state)) {
        uint8_t content[ANCHOR_ROOM + ARNET_MAX_ANCHOR_DATA];
        writer out = writer_over(content, sizeof content);
        write_plan(&out, plan);
        state_ask(state, CONTROL_ANCHOR, &out);
        return ARNET_OK;
    }
    known = store(state, known, plan);
    if (!known)
        return state_no_memory(state);
    share(state, known);
    return ARNET_OK;
}

void anchor_remove(world_state *state, anchor *gone) {
    /* The device still knows where the rest is, if this was all that it had seen. */
    anchor_store *anchors = &state->anchors;
    if (gone->seen.list && anchors->seen.first == anchors->seen.last)
        anchor_sight(state, &anchors->origin, anchor_locate(state, &anchors->origin));
    state_emit_named(state, (arnet_event){.kind = ARNET_EVENT_ANCHOR_REMOVED, .id = gone->thing.id},
                     gone->name);
    state_destroy(state, &gone->thing);
}

int32_t anchor_ask_removal(world_state *state, anchor *target) {
    int32_t result = require_maker(state, target);
    if (result == ARNET_OK)
        result = state_require(state, 0);
    if (result != ARNET_OK)
        return result;
    if (!state_reserve_event(state, ARNET_MAX_NAME))
        return state_no_memory(state);
    if (state_is_host(state))
        state_remove(state, &target->thing);
    else
        state_ask_removal(state, target->thing.id, 0);
    return ARNET_OK;
}

static int32_t judge(const world_state *state, const peer *asker, const anchor *known) {
    if (!(asker->rights & ARNET_RIGHT_SET_ANCHORS))
        return ARNET_ERROR_NOT_PERMITTED;
    if (known)
        return peer_is(asker, known->identity) ? ARNET_OK : ARNET_ERROR_CONFLICT;
    return state->counts[THING_ANCHOR] < ARNET_MAX_ANCHORS &&
                   quota_allows(state, asker, THING_ANCHOR, NULL, 0)
               ? ARNET_OK
               : ARNET_ERROR_LIMIT;
}

int32_t anchor_request(partner *from, reader *in) {
    world_state *state = state_of(from->line);
    anchor_plan plan = read_plan(in);
    if (in->failed)
        return ARNET_ERROR_MALFORMED;
    anchor *known = named_by(state, &plan);
    denial refusal = {CONTROL_ANCHOR, id_of_name(THING_ANCHOR, plan.name),
                      judge(state, from->line->peer, known), 0};
    if (refusal.error != ARNET_OK) {
        /* If we have one of that name, its record is on its way to take the place of the guest's.
         */
        (known ? partner_deny : partner_undo)(from, refusal);
        return ARNET_OK;
    }
    plan.identity = from->line->peer->identity;
    known = store(state, known, &plan);
    if (!known)
        return ARNET_ERROR_NO_MEMORY;
    quota_charge(state, &known->thing, from->line->peer, 0);
    share(state, known);
    return ARNET_OK;
}

int32_t anchor_apply(world_state *state, reader *in) {
    anchor_plan plan = read_plan(in);
    if (in->failed || state->counts[THING_ANCHOR] >= LIMIT_SLACK * ARNET_MAX_ANCHORS)
        return ARNET_ERROR_MALFORMED;
    return store(state, named_by(state, &plan), &plan) ? ARNET_OK : ARNET_ERROR_NO_MEMORY;
}

static int32_t merge(world_state *state, reader *in) {
    reader ahead = *in;
    anchor_plan plan = read_plan(&ahead);
    int32_t result = anchor_apply(state, in);
    if (result == ARNET_OK)
        state_renew(state, &named_by(state, &plan)->thing);
    return result;
}

const thing_class anchor_class = {CONTROL_ANCHOR, room, describe, merge, announce, destroy};
