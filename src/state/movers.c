#include "state/state.h"

void movers_init(world_state *state) {
    mover_store *store = &state->movers;
    for (unsigned i = 0; i < POSE_TOPICS; i++)
        store->tables[i] =
            (stream_table){.streams = ring_of(&state->pool->allocator, sizeof(stream)),
                           .fresh = ring_of(&state->pool->allocator, sizeof(uint64_t))};
    store->next_settle = ARNET_NEVER;
    store->rules = pose_rules_of(0, 0, 0);
}

void movers_reset(world_state *state) {
    pose_rules rules = state->movers.rules;
    for (unsigned i = 0; i < POSE_TOPICS; i++) {
        ring_clear(&state->movers.tables[i].streams);
        ring_clear(&state->movers.tables[i].fresh);
    }
    movers_init(state);
    state->movers.rules = rules;
}

void *mover_add(world_state *state, thing_kind kind, uint64_t id, size_t size) {
    stream_table *table = &state->movers.tables[kind != THING_CAMERA];
    if (!table->first_free) {
        if (!ring_reserve(&table->streams, 1) ||
            !ring_extend(&table->fresh, table->streams.count / 64 + 1))
            return NULL;
        *(stream *)ring_push_reserved(&table->streams) = (stream){0};
        table->first_free = table->streams.count;
    }
    mover *fresh = state_add(state, kind, id, size);
    if (!fresh)
        return NULL;
    fresh->stream = table->first_free - 1;
    stream *taken = stream_at(table, fresh->stream);
    table->first_free = taken->next_free;
    taken->mover = fresh;
    fresh->history.newest = taken->newest;
    fresh->first_serial = taken->newest + 1;
    return fresh;
}

void mover_release(world_state *state, mover *gone) {
    stream_table *table = &state->movers.tables[table_of(gone)];
    *stream_at(table, gone->stream) =
        (stream){.newest = gone->history.newest, .next_free = table->first_free};
    table->first_free = gone->stream + 1;
    list_remove(&gone->moving);
    pose_sources_forget(state, gone->thing.id);
}

static void renew_stream(world_state *state, mover *self) {
    *stream_at(&state->movers.tables[table_of(self)], self->stream) =
        (stream){.mover = self, .newest = self->history.newest, .owner = self->owner};
}

static void mark_fresh(world_state *state, mover *self) {
    stream_table *table = &state->movers.tables[table_of(self)];
    renew_stream(state, self);
    *(uint64_t *)ring_at(&table->fresh, self->stream / 64) |= bit(self->stream % 64);
    table->any_fresh = true;
}

pose_sample mover_last_word(const mover *self) {
    if (self->own)
        return pose_gate_resting_sample(&self->gate, &self->history);
    pose_sample sample = *mover_newest(self);
    sample.time = min64(sample.time + !sample.resting, MAX_SAMPLE_TIME - 1);
    sample.resting = true;
    return sample;
}

void mover_hand_over(world_state *state, mover *self, uint32_t owner, uint32_t tenure,
                     const pose_sample *sample) {
    const pose_sample *newest = mover_newest(self);
    self->first_serial = self->history.newest + 1;
    /* What we showed of our own, or had from beyond that moment, is no path to go on from. */
    if (!self->history.count || self->own || !sample_is_later_or_same(sample, newest)) {
        history_restart(&self->history, *sample);
        self->smoother.started = false;
    } else if (newest->time < sample->time) {
        history_add(&self->history, sample);
    }
    self->owner = owner;
    self->tenure = tenure;
    self->own = owner == state_self(state);
    renew_stream(state, self);
    list_remove(&self->moving);
    pose_gate_start(&self->gate, &self->history);
    pose_sources_replay(state, self);
}

void mover_move(world_state *state, mover *self, const arnet_pose *pose, uint64_t time,
                uint64_t now) {
    mover_store *store = &state->movers;
    if (pose_gate_move(&self->gate, self->has_rules ? &self->rules : &store->rules, &self->history,
                       pose, time, now))
        mark_fresh(state, self);
    if (self->gate.settle_at != ARNET_NEVER && !self->moving.list)
        list_append(&store->moving, &self->moving);
    store->next_settle = min64(store->next_settle, self->gate.settle_at);
}

void mover_jump(world_state *state, mover *self, uint64_t anchor_id, const arnet_pose *pose,
                uint64_t time) {
    pose_gate_jump(&self->gate, &self->history, anchor_id, pose, time);
    list_remove(&self->moving);
    mark_fresh(state, self);
}

void mover_settle(world_state *state, mover *self) {
    if (self->moving.list && pose_gate_settle(&self->gate, &self->history))
        mark_fresh(state, self);
    list_remove(&self->moving);
}

void mover_take(world_state *state, mover *self, const pose_sample *sample, uint64_t arrived) {
    peer *owner = roster_find(state->session, self->owner);
    /* A resting sample is late by design: it takes a while to know that a thing has stopped. */
    if (owner && arrived && !sample->resting)
        transit_observe(&owner->transit, sample->time * MILLISECOND, arrived);
    if (!state_is_host(state)) {
        if (!history_insert(&self->history, sample))
            return;
    } else if (!self->history.count || sample->time > mover_newest(self)->time) {
        history_add(&self->history, sample);
        mark_fresh(state, self);
    }
    smoother_observe(&self->smoother, &self->history);
}

void mover_sample(const world_state *state, mover *self, uint64_t time, arnet_pose_sample *sample) {
    smoother *view = &self->smoother;
    *sample = (arnet_pose_sample){.id = self->thing.id,
                                  .owner = self->owner,
                                  .flags = table_of(self) ? 0 : ARNET_SAMPLE_CAMERA};
    if (!self->own) {
        const peer *owner = roster_find(state->session, self->owner);
        sample->flags |=
            smoother_advance(view, &self->history, owner ? &owner->transit : &(transit){0}, time);
        sample->anchor = view->anchor;
        sample->at = view->shown_at;
        sample->local = view->shown;
        return;
    }
    const pose_sample *newest = mover_newest(self);
    sample->flags |= ARNET_SAMPLE_OWN | (self->moving.list ? 0 : ARNET_SAMPLE_RESTING) |
                     (view->started && view->leg != newest->leg ? ARNET_SAMPLE_TELEPORTED : 0);
    view->started = true;
    view->leg = newest->leg;
    sample->anchor = newest->anchor;
    sample->at = self->moving.list ? self->gate.given_at : time;
    sample->local = self->gate.given;
}

static void settle_due(world_state *state, uint64_t time) {
    mover_store *store = &state->movers;
    store->next_settle = ARNET_NEVER;
    for (list_item *place = store->moving.first, *next = NULL; place; place = next) {
        next = place->next;
        mover *each = OWNER(place, mover, moving);
        if (each->gate.settle_at <= time)
            mover_settle(state, each);
        else
            store->next_settle = min64(store->next_settle, each->gate.settle_at);
    }
}

void movers_resend(world_state *state) {
    for (unsigned i = 0; i < POSE_TOPICS; i++) {
        const stream_table *table = &state->movers.tables[i];
        for (uint32_t index = 0; index < table->streams.count; index++) {
            mover *each = stream_at(table, index)->mover;
            if (each && (each->own || state_is_host(state)))
                mark_fresh(state, each);
        }
    }
}

void movers_publish(world_state *state, bool all) {
    uint64_t time = all ? ARNET_NEVER : clock_read(&state->session->clock, state->session->now);
    if (time >= state->movers.next_settle)
        settle_due(state, time);
    for (unsigned i = 0; i < POSE_TOPICS; i++) {
        stream_table *table = &state->movers.tables[i];
        if (!table->any_fresh)
            continue;
        for (partner *each = partner_at(state->partners.first); each;
             each = partner_at(each->place.next))
            pose_link_mark(each, i);
        for (uint32_t word = 0; word < table->fresh.count; word++)
            *(uint64_t *)ring_at(&table->fresh, word) = 0;
        table->any_fresh = false;
    }
}

uint64_t movers_deadline(const world_state *state) {
    const mover_store *store = &state->movers;
    const session *own = state->session;
    if (store->tables[0].any_fresh || store->tables[1].any_fresh)
        return 0;
    if (store->next_settle == ARNET_NEVER)
        return ARNET_NEVER;
    return own->now + excess(store->next_settle, clock_read(&own->clock, own->now));
}
