#include "state/fields.h"

#include "crypto/crypto.h"

void fields_init(field_store *store, pool *blocks, event_queue *events,
                 const uint8_t hash_key[16]) {
    *store = (field_store){.replica = fields_replica(),
                           .pool = blocks,
                           .events = events,
                           .by_name = map_of(&blocks->allocator, 0),
                           .by_handle = map_of(&blocks->allocator, 0),
                           .by_number = map_of(&blocks->allocator, 0),
                           .valued = ring_of(&blocks->allocator, sizeof(field *)),
                           .next_due = ARNET_NEVER};
    memcpy(store->hash_key, hash_key, sizeof store->hash_key);
}

static uint64_t hash_of(const field_store *store, const char *group, const char *name) {
    char both[2 * (ARNET_MAX_NAME + 1)];
    writer out = writer_over(both, sizeof both);
    write_bytes(&out, group, strlen(group) + 1);
    write_bytes(&out, name, strlen(name));
    return crypto_table_hash(store->hash_key, both, writer_size(&out));
}

static void forget(field_store *store, field *gone) {
    uint64_t hash = hash_of(store, gone->group, gone->name);
    field *first = map_get(&store->by_name, hash);
    field **place = &first;
    while (*place && *place != gone)
        place = &(*place)->same_hash;
    *place = gone->same_hash;
    if (first)
        map_put(&store->by_name, hash, first);
    else
        map_remove(&store->by_name, hash);
    map_remove(&store->by_handle, (uint64_t)gone->handle);
    pool_give(store->pool, gone, sizeof *gone);
}

field *fields_named(field_store *store, const char *group, const char *name) {
    uint64_t hash = hash_of(store, group, name);
    field *first = map_get(&store->by_name, hash);
    for (field *each = first; each; each = each->same_hash)
        if (strcmp(each->group, group) == 0 && strcmp(each->name, name) == 0)
            return each;
    field *fresh =
        store->last_handle < INT32_MAX ? pool_take_zeroed(store->pool, sizeof *fresh) : NULL;
    if (!fresh)
        return NULL;
    fresh->handle = ++store->last_handle;
    fresh->same_hash = first;
    memcpy(fresh->group, group, strlen(group) + 1);
    memcpy(fresh->name, name, strlen(name) + 1);
    if (map_put(&store->by_handle, (uint64_t)fresh->handle, fresh) &&
        map_put(&store->by_name, hash, fresh))
        return fresh;
    map_remove(&store->by_handle, (uint64_t)fresh->handle);
    pool_give(store->pool, fresh, sizeof *fresh);
    return NULL;
}

void fields_reset(field_store *store) {
    for (uint32_t i = 0; i < store->valued.count; i++) {
        field *each = fields_at(store, i);
        list_remove(&each->in_log);
        list_remove(&each->in_pending);
        buffer_drop(each->data);
        each->data = NULL;
        each->value = (arnet_value){0};
        each->born = each->changed = 0;
        if (!each->pinned)
            forget(store, each);
    }
    ring_clear(&store->valued);
    map_clear(&store->by_number);
    buffer_drop(store->shared_changes);
    store->shared_changes = NULL;
    store->data_bytes = store->sequence = 0;
    store->next_due = ARNET_NEVER;
}

void fields_free(field_store *store) {
    fields_reset(store);
    uint32_t cursor = 0;
    for (field *each = NULL; (each = map_next(&store->by_handle, &cursor));)
        pool_give(store->pool, each, sizeof *each);
    map_clear(&store->by_handle);
    map_clear(&store->by_name);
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

bool fields_announce(field_store *store, const field *target, const arnet_value *old_value,
                     const arnet_value *new_value) {
    size_t group_size = strlen(target->group);
    size_t name_size = strlen(target->name);
    arnet_event event = {.kind = ARNET_EVENT_FIELD, .id = (uint64_t)target->handle};
    event.data_size = (uint32_t)sizeof(change_data) + event_data_room(group_size) +
                      event_data_room(name_size) + event_data_room(old_value->data_size) +
                      event_data_room(new_value->data_size);
    change_data *data = events_push(store->events, &event, event.data_size);
    if (!data)
        return false;
    char *end = (char *)(data + 1);
    data->change =
        (arnet_field_change){.old_value = &data->old_value, .new_value = &data->new_value};
    data->change.group = append(&end, target->group, group_size);
    data->change.name = append(&end, target->name, name_size);
    data->old_value = append_value(&end, old_value);
    data->new_value = append_value(&end, new_value);
    return true;
}

int32_t fields_store(field_store *store, field *target, const arnet_value *value, bool announce) {
    bool is_new = target->value.kind == ARNET_KIND_NONE;
    if (!is_new && target->value.kind != value->kind)
        return ARNET_ERROR_WRONG_KIND;
    if (value_equal(&target->value, value))
        return 0;
    if (is_new && store->valued.count == ARNET_MAX_FIELDS)
        return ARNET_ERROR_LIMIT;
    buffer *data = value_has_data(value->kind)
                       ? buffer_copy(store->pool, value->data, value->data_size)
                       : NULL;
    if ((value_has_data(value->kind) && !data) || (is_new && !ring_reserve(&store->valued, 1)) ||
        (announce && !fields_announce(store, target, &target->value, value))) {
        buffer_drop(data);
        return ARNET_ERROR_NO_MEMORY;
    }
    if (is_new) {
        target->number = store->valued.count;
        *(field **)ring_push_reserved(&store->valued) = target;
    }
    store->data_bytes = store->data_bytes - target->value.data_size + value->data_size;
    buffer_drop(target->data);
    target->data = data;
    target->value = *value;
    target->value.data = data ? data->data : NULL;
    return 1;
}
