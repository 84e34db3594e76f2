/* The records of strokes. */
#include "state/state.h"

enum { HEAD_ROOM = 2 * ID_ROOM + 4 + 4 + 1 + KEY_SIZE + 2 };

/* Writing */

void stroke_write_growth(writer *out, const stroke *self, const point_cursor *from,
                         const point_cursor *to, bool ends) {
    write_varint(out, (to->index - from->index) << 1 | ends);
    unsigned offset = from->position % 8;
    uint32_t at = from->position;
    if (!offset && to->position - at >= 8) {
        write_bytes(out, self->code->data + at / 8, (to->position - at) / 8);
        at = to->position & ~7U;
    }
    for (; at < to->position; at += 8) {
        const uint8_t *code = self->code->data + at / 8;
        unsigned width = min32(to->position - at, 8);
        unsigned bits = code[0] | (offset + width > 8 ? (unsigned)code[1] << 8 : 0);
        write_byte(out, bits >> offset & ((1U << width) - 1));
    }
}

/* The roster has the identity of an author who is in the session. */
static void write_head(writer *out, const stroke *self, bool with_identity) {
    write_id(out, self->thing.id);
    write_id(out, self->anchor);
    write_fixed(out, self->color, 4);
    write_floats(out, &self->width, 1);
    write_counted(out, self->identity, with_identity ? KEY_SIZE : 0);
    write_counted(out, self->data, self->data_size);
}

uint32_t stroke_room(const thing *self) {
    const stroke *each = (const stroke *)self;
    return HEAD_ROOM + each->data_size + 3 + each->end.position / 8 + 1;
}

void stroke_describe(writer *out, const thing *self, bool saving) {
    const stroke *each = (const stroke *)self;
    write_head(out, each, true);
    stroke_write_growth(out, each, &(point_cursor){0}, &each->end, saving || each->ended);
}

void stroke_share_beginning(world_state *state, const stroke *fresh, const partner *except) {
    uint8_t content[HEAD_ROOM + ARNET_MAX_STROKE_DATA + 1];
    writer out = writer_over(content, sizeof content);
    write_head(&out, fresh, false);
    write_varint(&out, 0);
    state_tell(state, &fresh->thing, except, CONTROL_STROKE, &out);
}

/* Reading */

static stroke_plan read_head(reader *in) {
    stroke_plan plan = {.id = read_made_id(in)};
    plan.anchor = read_id(in);
    plan.color = (uint32_t)read_fixed(in, 4);
    read_floats(in, &plan.width, 1);
    reader author = read_counted(in, KEY_SIZE);
    plan.identity = reader_left(&author) == KEY_SIZE ? author.at : NULL;
    plan.data = read_counted(in, ARNET_MAX_STROKE_DATA);
    if (plan.width < 0)
        reader_fail(in);
    return plan;
}

static int32_t add_points(world_state *state, stroke *self, const reader *in, uint32_t count) {
    bit_reader bits = bit_reader_over(in);
    point_cursor before = self->end;
    point_cursor at = before;
    bool has_memory = true;
    for (uint32_t i = 0; i < count && has_memory && !bits.failed; i++) {
        point_read(&at, &bits);
        has_memory = stroke_add_point(state, self, at.last);
    }
    if (has_memory && !bits.failed)
        return ARNET_OK;
    self->end = before;
    return has_memory ? ARNET_ERROR_MALFORMED : ARNET_ERROR_NO_MEMORY;
}

/* A joiner gets many at once, and reads none until its app does. */
static int32_t adopt_code(world_state *state, stroke *self, const reader *in, uint32_t count) {
    if (reader_left(in) > count * POINT_CODE_MAX)
        return ARNET_ERROR_MALFORMED;
    self->code = buffer_copy(state->pool, in->at, reader_left(in));
    if (!self->code)
        return ARNET_ERROR_NO_MEMORY;
    self->end = (point_cursor){.index = count, .position = reader_left(in) * 8};
    return ARNET_OK;
}

/* Returns ARNET_ERROR_LIMIT if the session would have more than `most` points. */
static int32_t read_growth(world_state *state, stroke *self, reader *in, uint64_t most,
                           int32_t happened) {
    uint32_t first_new = self->end.index;
    uint32_t lead = read_up_to(in, 2 * (ARNET_MAX_STROKE_POINTS - first_new) + 1);
    uint32_t count = lead >> 1;
    if (in->failed || self->ended || count > reader_left(in) * 8 / 3)
        return ARNET_ERROR_MALFORMED;
    if (count && state->strokes.point_count + count > most)
        return ARNET_ERROR_LIMIT;
    bool whole = happened & ARNET_STROKE_BEGAN && lead & 1 && !state_is_host(state);
    int32_t result = (whole ? adopt_code : add_points)(state, self, in, count);
    if (result == ARNET_OK)
        stroke_grew(state, self, first_new, happened | (lead & 1 ? ARNET_STROKE_ENDED : 0));
    return result;
}

static int32_t apply_growth(world_state *state, stroke *self, reader *in, int32_t happened) {
    int32_t result = read_growth(state, self, in, LIMIT_SLACK * ARNET_MAX_POINTS, happened);
    return result == ARNET_ERROR_LIMIT ? ARNET_ERROR_MALFORMED : result;
}

int32_t stroke_apply(world_state *state, reader *in) {
    stroke_plan plan = read_head(in);
    const peer *author = roster_find(state->session, id_creator(plan.id));
    if (!plan.identity && author)
        plan.identity = author->identity;
    if (in->failed || !plan.identity || map_get(&state->things, plan.id) ||
        state->counts[THING_STROKE] >= LIMIT_SLACK * ARNET_MAX_STROKES)
        return ARNET_ERROR_MALFORMED;
    stroke *fresh = stroke_create(state, &plan);
    if (!fresh)
        return ARNET_ERROR_NO_MEMORY;
    int32_t result = apply_growth(state, fresh, in, ARNET_STROKE_BEGAN);
    fresh->ended |= state_is_host(state); /* nobody goes on with one from a save */
    if (result != ARNET_OK)
        state_destroy(state, &fresh->thing);
    return result;
}

/* Merging */

static bool has_head(const stroke *known, const stroke_plan *plan) {
    return known->anchor == plan->anchor && known->color == plan->color &&
           known->width == plan->width && plan->identity &&
           memcmp(known->identity, plan->identity, KEY_SIZE) == 0 &&
           known->data_size == reader_left(&plan->data) &&
           memcmp(known->data, plan->data.at, known->data_size) == 0;
}

/* Reads as far as the shorter of the two goes. */
static bool agrees(const stroke *known, bit_reader *bits, uint32_t count, point_cursor *ours) {
    for (point_cursor theirs = {0}; ours->index < min32(count, known->end.index);) {
        point_read(&theirs, bits);
        stroke_step(known, ours);
        if (memcmp(theirs.last, ours->last, sizeof ours->last) != 0)
            return false;
    }
    return true;
}

static int32_t extend(world_state *state, stroke *known, bit_reader *bits, uint32_t count,
                      bool ends) {
    uint32_t first_new = known->end.index;
    bool has_memory = true;
    for (point_cursor at = known->end; at.index < count && has_memory && !bits->failed;) {
        point_read(&at, bits);
        has_memory = stroke_add_point(state, known, at.last);
    }
    stroke_grew(state, known, first_new, ends ? ARNET_STROKE_ENDED : 0);
    return !has_memory ? ARNET_ERROR_NO_MEMORY : bits->failed ? ARNET_ERROR_MALFORMED : ARNET_OK;
}

static int32_t make_again(world_state *state, uint64_t id, reader *in) {
    state_evict(state, id);
    int32_t result = stroke_apply(state, in);
    stroke *fresh = state_find(state, id, THING_STROKE);
    if (result != ARNET_OK || fresh->ended || id_creator(id) != state_self(state))
        return result;
    return stroke_append(state, fresh, NULL, 0, true); /* we had erased it, and draw no more */
}

/* We go on with our own from where the host has it. Another's cannot shrink, so if we have more of
 * it than the host, it is erased and drawn again. */
int32_t stroke_merge(world_state *state, reader *in) {
    reader ahead = *in;
    stroke_plan plan = read_head(&ahead);
    uint32_t lead = read_up_to(&ahead, 2 * ARNET_MAX_STROKE_POINTS + 1);
    if (ahead.failed)
        return ARNET_ERROR_MALFORMED;
    uint32_t count = lead >> 1;
    bool ends = lead & 1;
    stroke *known = state_find(state, plan.id, THING_STROKE);
    bit_reader bits = bit_reader_over(&ahead);
    point_cursor shared = {0};
    if (!known || !has_head(known, &plan) || !agrees(known, &bits, count, &shared))
        return make_again(state, plan.id, in);
    state_renew(state, &known->thing);
    if (count == known->end.index && ends == known->ended)
        return ARNET_OK;
    if (id_creator(plan.id) == state_self(state) && !ends && count <= known->end.index) {
        stroke_share_growth(state, known, &shared, NULL);
        return ARNET_OK;
    }
    return known->ended || count < known->end.index ? make_again(state, plan.id, in)
                                                    : extend(state, known, &bits, count, ends);
}

/* Points for a stroke that is not here crossed its erasure. */
int32_t points_apply(world_state *state, reader *in) {
    stroke *target = state_find(state, read_id(in), THING_STROKE);
    if (in->failed || (target && id_creator(target->thing.id) == state_self(state)))
        return ARNET_ERROR_MALFORMED;
    return target ? apply_growth(state, target, in, 0) : ARNET_OK;
}

int32_t stroke_request(partner *from, reader *in) {
    world_state *state = state_of(from->line);
    stroke_plan plan = read_head(in);
    if (read_varint(in) || in->failed || !partner_take_id(from, plan.id))
        return ARNET_ERROR_MALFORMED;
    bool permitted = from->line->peer->rights & ARNET_RIGHT_DRAW;
    if (!permitted || state->counts[THING_STROKE] >= ARNET_MAX_STROKES ||
        !quota_allows(state, from->line->peer, THING_STROKE, NULL, 0)) {
        partner_undo(from, (denial){CONTROL_STROKE, plan.id,
                                    permitted ? ARNET_ERROR_LIMIT : ARNET_ERROR_NOT_PERMITTED, 0});
        return ARNET_OK;
    }
    plan.identity = from->line->peer->identity;
    stroke *fresh = stroke_create(state, &plan);
    if (!fresh)
        return ARNET_ERROR_NO_MEMORY;
    quota_charge(state, &fresh->thing, from->line->peer, 0);
    stroke_grew(state, fresh, 0, ARNET_STROKE_BEGAN);
    stroke_share_beginning(state, fresh, from);
    return ARNET_OK;
}

int32_t points_request(partner *from, reader *in) {
    world_state *state = state_of(from->line);
    uint64_t id = read_id(in);
    if (in->failed || id_creator(id) != partner_id(from) || reader_left(in) > GROWTH_ROOM)
        return ARNET_ERROR_MALFORMED;
    stroke *target = state_find(state, id, THING_STROKE);
    if (!target)
        return ARNET_OK;
    point_cursor before = target->end;
    uint64_t most =
        state->strokes.point_count + quota_weight_left(state, from->line->peer, THING_STROKE);
    int32_t result = read_growth(state, target, in, min64(most, ARNET_MAX_POINTS), 0);
    if (result == ARNET_OK) {
        quota_charge(state, &target->thing, from->line->peer, target->end.index);
        stroke_share_growth(state, target, &before, from);
    }
    if (result != ARNET_ERROR_LIMIT)
        return result;
    partner_deny(from, (denial){CONTROL_POINTS, id, result, 0});
    state_remove(state, &target->thing);
    return ARNET_OK;
}
