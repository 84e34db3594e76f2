/* Fields across a change of host. Their numbers are the host's, so they outlast a handover, and are
 * given anew by a snapshot. */
#include "state/state.h"

static void mark_written(world_state *state, field *each) {
    list_append(&state->fields.pending, &each->in_pending);
    state->fields.next_due = 0;
    state->replica.has_writes = true;
}

void fields_follow(world_state *state) {
    field_store *store = &state->fields;
    while (store->log.first)
        list_pop(&store->log);
    fields_forget_changes(store);
    store->sequence = 0;
}

/* To guests in step, all that has a number counts as published once. Our own writes may have come
 * after that. */
static bool take_charge_of(world_state *state, field *each) {
    field_store *store = &state->fields;
    bool is_news = !each->thing.id ||
                   (each->ahead && !value_equal(&each->current.value, &each->confirmed.value));
    each->ahead = false;
    value_drop(&each->confirmed);
    list_remove(&each->in_pending);
    each->born = each->changed = each->thing.id ? store->sequence : 0;
    if (each->thing.id)
        list_append(&store->log, &each->in_log);
    if (is_news)
        mark_written(state, each);
    state_renew(state, &each->thing); /* behind its object, as a snapshot needs it */
    if (each->thing.id)
        return true;
    each->thing.id = ++store->last_number;
    return map_put(&store->by_number, each->thing.id, each);
}

bool fields_take_charge(world_state *state) {
    state->fields.sequence = 1;
    bool ok = true;
    for (uint32_t left = state->counts[THING_FIELD]; left; left--) {
        field *each = first_of_kind(state, THING_FIELD);
        if (each->object && !state_find(state, each->object, THING_OBJECT))
            state_destroy(state, &each->thing);
        else
            ok &= take_charge_of(state, each);
    }
    return ok;
}

void fields_forget_numbers(world_state *state) {
    fields_follow(state);
    map_clear(&state->fields.by_number);
    state->fields.last_number = 0;
    for (field *each = first_of_kind(state, THING_FIELD); each; each = next_of_kind(each)) {
        list_remove(&each->in_pending);
        each->thing.id = each->born = each->changed = 0;
    }
}

/* What the snapshot gave no number has no value any more, unless it is ours to write. */
int32_t fields_conclude_merge(world_state *state) {
    for (field *each = first_of_kind(state, THING_FIELD), *next = NULL; each; each = next) {
        next = next_of_kind(each);
        if (each->ahead && !each->thing.id)
            value_drop(&each->confirmed);
        if (each->ahead) {
            mark_written(state, each);
        } else if (!each->thing.id) {
            if (field_store_value(state, each, &(arnet_value){0}) < 0)
                return ARNET_ERROR_NO_MEMORY;
        }
    }
    return ARNET_OK;
}
