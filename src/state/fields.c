#include "state/state.h"

void fields_init(world_state *state) {
    field_store *store = &state->fields;
    store->by_name = store->by_handle = store->by_number = store->by_object = state->things;
    store->next_due = ARNET_NEVER;
    random_fill(&state->session->links.random, store->hash_key, sizeof store->hash_key);
}

static uint64_t hash_of(const field_store *store, uint64_t parent, const char *group,
                        const char *name) {
    char all[sizeof parent + 2 * (ARNET_MAX_NAME + 1)];
    writer out = writer_over(all, sizeof all);
    write_bytes(&out, &parent, sizeof parent);
    write_bytes(&out, group, strlen(group) + 1);
    write_bytes(&out, name, strlen(name));
    return crypto_table_hash(store->hash_key, all, writer_size(&out));
}

static bool join_object(world_state *state, field *fresh) {
    list *siblings = map_get(&state->fields.by_object, fresh->object);
    if (!siblings)
        siblings = pool_take_zeroed(state->pool, sizeof *siblings);
    if (!siblings || !map_put(&state->fields.by_object, fresh->object, siblings)) {
        pool_give(state->pool, siblings, sizeof *siblings);
        return false;
    }
    list_append(siblings, &fresh->in_object);
    return true;
}

static void leave_object(world_state *state, field *gone) {
    list *siblings = gone->in_object.list;
    list_remove(&gone->in_object);
    if (siblings && !siblings->first) {
        map_remove(&state->fields.by_object, gone->object);
        pool_give(state->pool, siblings, sizeof *siblings);
    }
}

static void discard(world_state *state, field *gone) {
    leave_object(state, gone);
    map_remove(&state->fields.by_handle, (uint64_t)gone->handle);
    pool_give(state->pool, gone, sizeof *gone);
}

static void forget(world_state *state, field *gone) {
    field_store *store = &state->fields;
    uint64_t hash = hash_of(store, gone->object, gone->group, gone->name);
    field *first = map_get(&store->by_name, hash);
    field **place = &first;
    while (*place && *place != gone)
        place = &(*place)->same_hash;
    *place = gone->same_hash;
    if (first)
        map_put(&store->by_name, hash, first);
    else
        map_remove(&store->by_name, hash);
    discard(state, gone);
}

field *fields_named(world_state *state, uint64_t parent, const char *group, const char *name) {
    field_store *store = &state->fields;
    uint64_t hash = hash_of(store, parent, group, name);
    field *first = map_get(&store->by_name, hash);
    for (field *each = first; each; each = each->same_hash)
        if (each->object == parent && strcmp(each->group, group) == 0 &&
            strcmp(each->name, name) == 0)
            return each;
    field *fresh =
        store->last_handle < INT32_MAX ? pool_take_zeroed(state->pool, sizeof *fresh) : NULL;
    if (!fresh)
        return NULL;
    fresh->handle = ++store->last_handle;
    fresh->same_hash = first;
    fresh->object = parent;
    memcpy(fresh->group, group, strlen(group) + 1);
    memcpy(fresh->name, name, strlen(name) + 1);
    if ((!parent || join_object(state, fresh)) &&
        map_put(&store->by_handle, (uint64_t)fresh->handle, fresh) &&
        map_put(&store->by_name, hash, fresh))
        return fresh;
    discard(state, fresh);
    return NULL;
}

void field_release(world_state *state, field *unused) {
    if (!unused->pinned && !field_has_value(unused))
        forget(state, unused);
}

bool value_hold(pool *blocks, held_value *place, const arnet_value *value) {
    buffer *data = NULL;
    if (value_has_data(value->kind) && !(data = buffer_copy(blocks, value->data, value->data_size)))
        return false;
    *place = (held_value){*value, data};
    place->value.data = data ? data->data : NULL;
    return true;
}

void value_drop(held_value *place) {
    buffer_drop(place->data);
    *place = (held_value){0};
}

static void destroy(world_state *state, thing *self) {
    field *gone = (field *)self;
    field_store *store = &state->fields;
    map_remove(&store->by_number, self->id);
    list_remove(&gone->in_log);
    list_remove(&gone->in_pending);
    fields_forget_changes(store);
    store->data_bytes -= gone->current.value.data_size;
    value_drop(&gone->current);
    value_drop(&gone->confirmed);
    gone->ahead = false;
    gone->born = gone->changed = self->id = 0;
    field_release(state, gone);
}

field *first_field_of(const world_state *state, uint64_t parent) {
    const list *siblings = map_get(&state->fields.by_object, parent);
    return siblings ? OWNER(siblings->first, field, in_object) : NULL;
}

void fields_forget_object(world_state *state, uint64_t parent) {
    for (field *each = first_field_of(state, parent), *next = NULL; each; each = next) {
        next = next_field_of(each);
        bool heard = each->pinned = each->on_change != NULL;
        if (field_has_value(each))
            state_destroy(state, &each->thing);
        else
            field_release(state, each);
        if (heard)
            list_append(&state->fields.departed, &each->in_log);
    }
}

void fields_forget_departed(world_state *state, uint64_t parent) {
    for (field *each = first_field_of(state, parent), *next = NULL; each; each = next) {
        next = next_field_of(each);
        if (each->in_log.list == &state->fields.departed) {
            list_remove(&each->in_log);
            each->pinned = false;
            field_release(state, each);
        }
    }
}

void fields_reset(world_state *state) {
    field_store *store = &state->fields;
    while (store->departed.first)
        fields_forget_departed(state, OWNER(store->departed.first, field, in_log)->object);
    map_clear(&store->by_number);
    fields_forget_changes(store);
    store->last_number = store->sequence = 0;
    store->next_due = ARNET_NEVER;
    state->replica.has_writes = false;
}

void fields_free(world_state *state) {
    field_store *store = &state->fields;
    uint32_t cursor = 0;
    for (field *each = NULL; (each = map_next(&store->by_handle, &cursor));) {
        leave_object(state, each);
        pool_give(state->pool, each, sizeof *each);
    }
    map_clear(&store->by_handle);
    map_clear(&store->by_name);
    map_clear(&store->by_object);
}

/* An event's data: these, and then all that they point to. */
typedef struct change_data {
    arnet_field_change change;
    arnet_value old_value, new_value;
} change_data;

static const char *append(char **end, const void *data, size_t size) {
    char *start = *end;
    if (size)
        memcpy(start, data, size);
    start[size] = '\0';
    *end += event_data_room(size);
    return start;
}

static arnet_value append_value(char **end, const arnet_value *value) {
    arnet_value copy = *value;
    const char *data = append(end, value->data, value->data_size);
    copy.data = value_has_data(value->kind) ? data : NULL;
    return copy;
}

static bool emit_change(world_state *state, const field *target, const arnet_value *old_value,
                        const arnet_value *new_value) {
    size_t group_size = strlen(target->group);
    size_t name_size = strlen(target->name);
    arnet_event event = {.kind = ARNET_EVENT_FIELD, .id = (uint64_t)target->handle};
    event.data_size = (uint32_t)sizeof(change_data) + event_data_room(group_size) +
                      event_data_room(name_size) + event_data_room(old_value->data_size) +
                      event_data_room(new_value->data_size);
    change_data *data = events_push(&state->session->events, &event, event.data_size);
    if (!data)
        return false;
    char *end = (char *)(data + 1);
    data->change = (arnet_field_change){
        .old_value = &data->old_value, .new_value = &data->new_value, .object = target->object};
    data->change.group = append(&end, target->group, group_size);
    data->change.name = append(&end, target->name, name_size);
    data->old_value = append_value(&end, old_value);
    data->new_value = append_value(&end, new_value);
    return true;
}

static void introduce(world_state *state, const field *each) {
    if (field_has_value(each) && !state->quiet && !state->session->doomed)
        state->session->doomed = !emit_change(state, each, &(arnet_value){0}, &each->current.value);
}

void fields_announce_object(world_state *state, uint64_t parent) {
    for (const field *each = first_field_of(state, parent); each; each = next_field_of(each))
        introduce(state, each);
}

static void announce(world_state *state, const thing *self) {
    if (!((const field *)self)->object)
        introduce(state, (const field *)self);
}

int32_t field_store_value(world_state *state, field *target, const arnet_value *value) {
    if (value_equal(&target->current.value, value))
        return 0;
    bool silent =
        state->quiet || (target->object && !state_find(state, target->object, THING_OBJECT));
    held_value fresh;
    if (!value_hold(state->pool, &fresh, value))
        return ARNET_ERROR_NO_MEMORY;
    if (!silent && !emit_change(state, target, &target->current.value, value)) {
        value_drop(&fresh);
        return ARNET_ERROR_NO_MEMORY;
    }
    if (!field_has_value(target))
        state_list(state, &target->thing, THING_FIELD);
    else if (value->kind == ARNET_KIND_NONE)
        state_unlist(state, &target->thing);
    state->fields.data_bytes += (uint64_t)value->data_size - target->current.value.data_size;
    value_drop(&target->current);
    target->current = fresh;
    return 1;
}

const thing_class field_class = {CONTROL_FIELD, field_room, field_describe,
                                 NULL,          announce,   destroy};
