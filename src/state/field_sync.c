/* How fields travel. The host keeps them in the order of their latest change, so that what a guest
 * lacks is always a tail of one list, whether that is one write or everything. */
#include "base/text.h"
#include "session/record.h"
#include "state/fields.h"

static field_store *store_of(replica *self) {
    return OWNER(self, field_store, replica);
}

static void forget_shared_changes(field_store *store) {
    buffer_drop(store->shared_changes);
    store->shared_changes = NULL;
}

static uint64_t due_at(const field *each) {
    return each->born ? after(each->published_at, each->interval) : 0;
}

void fields_set_interval(field_store *store, field *target, uint64_t interval) {
    target->interval = interval;
    if (target->in_pending.list)
        store->next_due = min64(store->next_due, due_at(target));
}

int32_t fields_write(field_store *store, field *target, const arnet_value *value) {
    if (store->data_bytes - target->value.data_size + value->data_size > ARNET_MAX_FIELD_TOTAL)
        return ARNET_ERROR_LIMIT;
    int32_t result = fields_store(store, target, value, true);
    if (result <= 0)
        return result;
    list_append(&store->pending, &target->in_pending);
    store->next_due = min64(store->next_due, due_at(target));
    forget_shared_changes(store);
    return ARNET_OK;
}

static bool publish(replica *self, uint64_t now, bool all) {
    field_store *store = store_of(self);
    uint64_t before = store->sequence;
    forget_shared_changes(store);
    if (!all && now < store->next_due)
        return false;
    store->next_due = ARNET_NEVER;
    for (list_item *place = store->pending.first, *next = NULL; place; place = next) {
        next = place->next;
        field *each = OWNER(place, field, in_pending);
        if (!all && now < due_at(each)) {
            store->next_due = min64(store->next_due, due_at(each));
            continue;
        }
        list_remove(place);
        list_append(&store->log, &each->in_log);
        each->changed = ++store->sequence;
        each->born = each->born ? each->born : each->changed;
        each->published_at = now;
    }
    return store->sequence != before;
}

static uint64_t deadline(const replica *self) {
    return OWNER(self, field_store, replica)->next_due;
}

static void write_field(writer *out, const field *each, uint64_t since) {
    bool introduce = each->born > since;
    write_varint(out, each->number << 1 | introduce);
    if (introduce) {
        write_text(out, each->group);
        write_text(out, each->name);
        write_byte(out, (unsigned)each->value.kind);
    }
    value_write(out, &each->value);
}

static buffer *encode_changes(field_store *store, uint64_t since) {
    uint32_t room = VARINT_MAX;
    const list_item *first = NULL;
    for (list_item *place = store->log.last; place; place = place->previous) {
        const field *each = OWNER(place, field, in_log);
        if (each->changed <= since)
            break;
        room +=
            3 + value_room(&each->value) + (each->born > since ? 2 * (1 + ARNET_MAX_NAME) + 1 : 0);
        first = place;
    }
    buffer *bytes = buffer_new(store->pool, CONTROL_HEAD_MAX + room);
    if (!bytes)
        return NULL;
    writer content = writer_over(bytes->data + CONTROL_HEAD_MAX, room);
    write_varint(&content, store->sequence);
    for (const list_item *place = first; place; place = place->next)
        write_field(&content, OWNER(place, field, in_log), since);

    writer head = writer_over(bytes->data, CONTROL_HEAD_MAX);
    record_write_control_head(&head, CONTROL_FIELDS, writer_size(&content));
    memmove(head.at, content.start, writer_size(&content));
    bytes->filled = writer_size(&head) + writer_size(&content);
    return bytes;
}

static buffer *changes(replica *self, uint64_t *sequence) {
    field_store *store = store_of(self);
    if (!store->shared_changes || store->shared_since != *sequence) {
        forget_shared_changes(store);
        store->shared_changes = encode_changes(store, *sequence);
        store->shared_since = *sequence;
    }
    if (!store->shared_changes)
        return NULL;
    *sequence = store->sequence;
    return buffer_hold(store->shared_changes);
}

static int32_t apply_field(field_store *store, reader *in, bool in_snapshot) {
    uint32_t lead = read_up_to(in, 2 * ARNET_MAX_FIELDS - 1);
    field *target = map_get(&store->by_number, lead >> 1);
    int32_t kind = target ? target->value.kind : ARNET_KIND_NONE;
    char group[ARNET_MAX_NAME + 1] = "";
    char name[ARNET_MAX_NAME + 1] = "";
    if (lead & 1) {
        read_text(in, group, ARNET_MAX_NAME);
        read_text(in, name, ARNET_MAX_NAME);
        kind = read_byte(in);
    }
    arnet_value value = value_read(in, kind);
    if (in->failed || (lead & 1 && (target || !*name)))
        return ARNET_ERROR_MALFORMED;
    if (!target) {
        target = fields_named(store, group, name);
        if (target && target->value.kind != ARNET_KIND_NONE)
            return ARNET_ERROR_MALFORMED;
        if (!target || !map_put(&store->by_number, lead >> 1, target))
            return ARNET_ERROR_NO_MEMORY;
    }
    int32_t result = fields_store(store, target, &value, !in_snapshot);
    if (result < 0)
        return result;
    target->number = lead >> 1;
    list_append(&store->log, &target->in_log);
    return ARNET_OK;
}

static int32_t apply(replica *self, unsigned kind, reader *in, bool in_snapshot) {
    field_store *store = store_of(self);
    if (kind != CONTROL_FIELDS)
        return ARNET_OK; /* from a later version */
    uint64_t sequence = read_varint(in);
    int32_t result = in->failed || sequence < store->sequence ? ARNET_ERROR_MALFORMED : ARNET_OK;
    store->sequence = sequence;
    while (result == ARNET_OK && reader_left(in))
        result = apply_field(store, in, in_snapshot);
    /* Twice the host's limit, since news of one field's growth can precede another's shrinking. */
    return store->data_bytes / 2 > ARNET_MAX_FIELD_TOTAL ? ARNET_ERROR_MALFORMED : result;
}

static bool announce(replica *self) {
    field_store *store = store_of(self);
    for (list_item *place = store->log.first; place; place = place->next) {
        const field *each = OWNER(place, field, in_log);
        if (!fields_announce(store, each, &(arnet_value){0}, &each->value))
            return false;
    }
    return true;
}

static void reset(replica *self) {
    fields_reset(store_of(self));
}

replica fields_replica(void) {
    return (replica){.reset = reset,
                     .publish = publish,
                     .deadline = deadline,
                     .changes = changes,
                     .apply = apply,
                     .announce = announce};
}
