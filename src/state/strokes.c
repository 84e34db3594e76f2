#include "state/state.h"

static void emit(world_state *state, const stroke *self, uint32_t first_new, int32_t happened) {
    happened |= self->end.index > first_new ? ARNET_STROKE_GREW : 0;
    if (happened)
        state_emit(state,
                   (arnet_event){.kind = ARNET_EVENT_STROKE,
                                 .code = happened,
                                 .peer = id_creator(self->thing.id),
                                 .done = first_new,
                                 .total = self->end.index,
                                 .id = self->thing.id},
                   NULL);
}

static void announce(world_state *state, const thing *self) {
    const stroke *each = (const stroke *)self;
    emit(state, each, 0, ARNET_STROKE_BEGAN | (each->ended ? ARNET_STROKE_ENDED : 0));
}

static void destroy(world_state *state, thing *self) {
    stroke *gone = (stroke *)self;
    stroke_stop_sharing(state, gone);
    state->strokes.point_count -= gone->end.index;
    buffer_drop(gone->code);
    pool_give(state->pool, gone, sizeof *gone + gone->data_size);
}

const thing_class stroke_class = {CONTROL_STROKE, stroke_room, stroke_describe,
                                  stroke_merge,   announce,    destroy};

stroke *stroke_create(world_state *state, const stroke_plan *plan) {
    reader data = plan->data;
    stroke *fresh = state_add(state, THING_STROKE, plan->id, sizeof *fresh + reader_left(&data));
    if (!fresh)
        return NULL;
    fresh->anchor = plan->anchor;
    fresh->color = plan->color;
    fresh->width = plan->width;
    fresh->data_size = reader_left(&data);
    read_into(&data, fresh->data, fresh->data_size);
    memcpy(fresh->identity, plan->identity, KEY_SIZE);
    return fresh;
}

bool stroke_add_point(world_state *state, stroke *self, const int32_t point[3]) {
    uint32_t used = (self->end.position + 7) / 8;
    if (!self->code || self->code->size - used < POINT_CODE_MAX + BIT_WRITER_SLACK) {
        buffer *larger = buffer_new(state->pool, used + used / 2 + 4 * POINT_CODE_MAX);
        if (!larger)
            return false;
        if (self->code)
            memcpy(larger->data, self->code->data, used);
        buffer_drop(self->code);
        self->code = larger;
    }
    point_append(&self->end, self->code->data, point);
    return true;
}

void stroke_grew(world_state *state, stroke *self, uint32_t first_new, int32_t happened) {
    self->ended = happened & ARNET_STROKE_ENDED;
    state->strokes.point_count += self->end.index - first_new;
    emit(state, self, first_new, happened);
}

void stroke_step(const stroke *self, point_cursor *at) {
    bit_reader in = {
        .data = self->code->data, .size = (self->end.position + 7) & ~7U, .position = at->position};
    point_read(at, &in);
    at->position = (uint32_t)in.position;
}

uint32_t stroke_read(stroke *self, uint32_t first, float *points, uint32_t capacity) {
    uint32_t count = (uint32_t)min64(excess(self->end.index, first), capacity);
    if (count && first < self->read.index)
        self->read = (point_cursor){0};
    while (count && self->read.index < first + count) {
        stroke_step(self, &self->read);
        for (unsigned axis = 0; self->read.index > first && axis < 3; axis++)
            *points++ = to_metres(self->read.last[axis]);
    }
    return count;
}

void stroke_remove(world_state *state, stroke *gone) {
    uint64_t id = gone->thing.id;
    state_emit(state, (arnet_event){.kind = ARNET_EVENT_ERASED, .peer = id_creator(id), .id = id},
               NULL);
    state_destroy(state, &gone->thing);
}

int32_t stroke_begin(world_state *state, stroke_plan *plan) {
    int32_t result = state_require(state, ARNET_RIGHT_DRAW);
    if (result != ARNET_OK)
        return result;
    if (state->counts[THING_STROKE] >= ARNET_MAX_STROKES || state->last_counter == UINT32_MAX)
        return state_fail(state, ARNET_ERROR_LIMIT, "a session holds at most 65,536 strokes");
    plan->id = state_next_id(state);
    plan->identity = state->session->self->identity;
    stroke *fresh = state_reserve_event(state, 0) ? stroke_create(state, plan) : NULL;
    if (!fresh)
        return state_no_memory(state);
    state->last_counter++;
    stroke_grew(state, fresh, 0, ARNET_STROKE_BEGAN);
    stroke_share_beginning(state, fresh, NULL);
    return ARNET_OK;
}

static int32_t add_points(world_state *state, stroke *self, const float *points, uint32_t count) {
    for (; count; count--, points += 3) {
        if (!point_is_in_range(points))
            return state_fail(state, ARNET_ERROR_INVALID_ARGUMENT, RANGE_HINT);
        int32_t point[3] = {to_millimetres(points[0]), to_millimetres(points[1]),
                            to_millimetres(points[2])};
        if (!stroke_add_point(state, self, point))
            return state_no_memory(state);
    }
    return ARNET_OK;
}

int32_t stroke_append(world_state *state, stroke *self, const float *points, uint32_t count,
                      bool ends) {
    if (id_creator(self->thing.id) != state_self(state))
        return state_fail(state, ARNET_ERROR_NOT_AUTHORITY, "only its author draws a stroke");
    if (self->ended)
        return state_fail(state, ARNET_ERROR_INVALID_ARGUMENT, "the stroke has ended");
    if (count > ARNET_MAX_STROKE_POINTS - self->end.index ||
        (count && state->strokes.point_count + count > ARNET_MAX_POINTS))
        return state_fail(state, ARNET_ERROR_LIMIT,
                          "a stroke has at most 16,384 points, and a session 4,194,304");
    point_cursor before = self->end;
    int32_t result = state_reserve_event(state, 0) ? add_points(state, self, points, count)
                                                   : state_no_memory(state);
    if (result != ARNET_OK) {
        self->end = before;
        return result;
    }
    stroke_grew(state, self, before.index, ends ? ARNET_STROKE_ENDED : 0);
    if (count || ends)
        stroke_share_growth(state, self, &before, NULL);
    return ARNET_OK;
}

int32_t stroke_erase(world_state *state, stroke *self) {
    if (!state_is_host(state) && !peer_is(state->session->self, self->identity))
        return state_fail(state, ARNET_ERROR_NOT_AUTHORITY,
                          "only its author or the host erases a stroke");
    int32_t result = state_require(state, 0);
    if (result != ARNET_OK)
        return result;
    if (!state_reserve_event(state, 0))
        return state_no_memory(state);
    if (!state_is_host(state))
        state_ask_removal(state, self->thing.id, 0);
    state_remove(state, &self->thing);
    return ARNET_OK;
}
