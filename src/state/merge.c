/* A snapshot over a world that is already here. Each thing that it names is changed only where it
 * differs, and moves to the end of the order; what is left at the front has gone. */
#include "state/cameras.h"
#include "state/state.h"

void state_renew(world_state *state, thing *kept) {
    kept->birth = ++state->births;
    list_append(&state->order, &kept->in_order);
    list_append(&state->of_kind[kept->kind], &kept->in_kind);
}

void state_evict(world_state *state, uint64_t id) {
    thing *gone = map_get(&state->things, id);
    if (gone)
        state_remove(state, gone);
    gone = map_get(&state->things, id); /* its tomb */
    if (gone)
        state_destroy(state, gone);
}

static int32_t merge_thing(world_state *state, const thing_class *class, reader *in) {
    return class->merge ? class->merge(state, in) : ARNET_OK;
}

static int32_t merge_field(world_state *state, const thing_class *class, reader *in) {
    return class == &field_class ? field_apply(state, in) : ARNET_OK;
}

static int32_t read_all(world_state *state, const ring *records, thing_reader take) {
    int32_t result = ARNET_OK;
    for (uint32_t i = 0; i < records->count && result == ARNET_OK; i++) {
        const kept_record *record = ring_at(records, i);
        reader in = reader_over(record->content->data, record->content->size);
        uint32_t plain_size = 0;
        if (record->kind == CONTROL_PACKED)
            result = snapshot_read_chunk(state, &in, take, &plain_size);
        else if (record->kind == CONTROL_FIELDS && take == merge_field)
            result = fields_apply_changes(state, &in);
    }
    return result;
}

static void evict_older(world_state *state, thing_kind kind, uint64_t births) {
    for (thing *each = first_of_kind(state, kind), *next = NULL; each; each = next) {
        next = next_of_kind(each);
        if (each->birth <= births)
            state_evict(state, each->id);
    }
}

/* Fields come last, since an object that has to be made again takes its old ones with it. */
int32_t state_merge(world_state *state, const ring *records, bool anew) {
    uint64_t births = state->births;
    state->merges_anew = anew;
    state->blobs.recovering = false;
    fields_forget_numbers(state);
    int32_t result = read_all(state, records, merge_thing);
    if (result != ARNET_OK)
        return result;
    for (unsigned kind = 0; kind < THING_KINDS; kind++)
        if (kind != THING_CAMERA && kind != THING_FIELD)
            evict_older(state, (thing_kind)kind, births);
    cameras_evict_older(state, births);
    result = read_all(state, records, merge_field);
    return result == ARNET_OK ? fields_conclude_merge(state) : result;
}
