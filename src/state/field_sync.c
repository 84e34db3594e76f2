/* How fields reach the guests. The host keeps them in the order of their latest change, so that
 * what a guest lacks is always a tail of one list, however far behind it is. */
#include "base/text.h"
#include "state/state.h"

void fields_forget_changes(field_store *store) {
    buffer_drop(store->shared_changes);
    store->shared_changes = NULL;
}

uint64_t field_due_at(const field *each) {
    return each->born ? after(each->published_at, each->interval) : 0;
}

void field_set_interval(world_state *state, field *target, uint64_t interval) {
    target->interval = interval;
    if (target->in_pending.list)
        state->fields.next_due = min64(state->fields.next_due, field_due_at(target));
}

static bool exceeds_limits(const world_state *state, const field *target, const arnet_value *value,
                           uint64_t slack) {
    uint64_t bytes = state->fields.data_bytes - target->current.value.data_size + value->data_size;
    return bytes > slack * ARNET_MAX_FIELD_TOTAL ||
           (!field_has_value(target) && state->counts[THING_FIELD] >= slack * ARNET_MAX_FIELDS);
}

int32_t field_write(world_state *state, field *target, const arnet_value *value) {
    field_store *store = &state->fields;
    bool hosting = state_is_host(state);
    if (field_has_value(target) && target->current.value.kind != value->kind)
        return ARNET_ERROR_WRONG_KIND;
    if (exceeds_limits(state, target, value, 1))
        return ARNET_ERROR_LIMIT;
    bool numbering = hosting && !target->thing.id;
    if (numbering && !map_put(&store->by_number, store->last_number + 1, target))
        return ARNET_ERROR_NO_MEMORY;
    held_value before = target->current;
    if (before.data)
        buffer_hold(before.data);
    int32_t result = field_store_value(state, target, value);
    if (result > 0 && !hosting && !target->ahead) {
        target->ahead = true;
        target->confirmed = before;
    } else {
        value_drop(&before);
    }
    if (numbering && result <= 0)
        map_remove(&store->by_number, store->last_number + 1);
    if (result <= 0)
        return result;
    if (numbering) {
        target->thing.id = ++store->last_number;
        target->born = 0; /* whatever we sent of it as a guest */
    }
    list_append(&store->pending, &target->in_pending);
    store->next_due = min64(store->next_due, field_due_at(target));
    state->replica.has_writes = true;
    fields_forget_changes(store);
    return ARNET_OK;
}

static void add_to_log(world_state *state, field *each) {
    list_remove(&each->in_pending);
    list_append(&state->fields.log, &each->in_log);
    each->changed = ++state->fields.sequence;
    each->born = each->born ? each->born : each->changed;
    each->published_at = state->session->now;
}

static void queue_slots(world_state *state) {
    for (partner *each = partner_at(state->partners.first); each;
         each = partner_at(each->place.next))
        connection_queue_slot(each->line, LOG_LANE);
}

void field_publish(world_state *state, field *target) {
    if (!target->in_pending.list)
        return;
    add_to_log(state, target);
    queue_slots(state);
}

/* A slot that waited for its turn would find them gone. */
void fields_send_last_values(world_state *state, uint64_t parent) {
    session_publish_writes(state->session);
    uint64_t latest = 0;
    for (const field *each = first_field_of(state, parent); each; each = next_field_of(each))
        latest = max64(latest, each->changed);
    for (partner *each = partner_at(state->partners.first); each;
         each = partner_at(each->place.next))
        if (!each->in_snapshot && each->snapshot.sequence < latest)
            link_fill_slot_now(&each->line->link, LOG_LANE);
}

static void log_writes(world_state *state, bool all) {
    field_store *store = &state->fields;
    uint64_t before = store->sequence;
    store->next_due = ARNET_NEVER;
    for (list_item *place = store->pending.first, *next = NULL; place; place = next) {
        next = place->next;
        field *each = OWNER(place, field, in_pending);
        if (all || field_due_at(each) <= state->session->now)
            add_to_log(state, each);
        else
            store->next_due = min64(store->next_due, field_due_at(each));
    }
    if (store->sequence != before)
        queue_slots(state);
}

/* A guest's writes wait for room on its link, so that a slow one skips values too. */
uint64_t fields_deadline(const world_state *state) {
    uint64_t due = state->fields.next_due;
    const partner *host = state_is_host(state) ? NULL : partner_at(state->partners.first);
    bool held_back = due != ARNET_NEVER && host && !link_lane_has_room(&host->line->link, LOG_LANE);
    return held_back ? ARNET_NEVER : due;
}

void fields_publish(world_state *state, bool all) {
    fields_forget_changes(&state->fields);
    if (!all && state->session->now < fields_deadline(state))
        return;
    if (state_is_host(state))
        log_writes(state, all);
    else
        fields_send_writes(state, all);
    state->replica.has_writes = state->fields.pending.first != NULL;
}

/* Writing */

uint32_t field_room(const thing *self) {
    const field *each = (const field *)self;
    return VARINT_MAX + ID_ROOM + (uint32_t)(strlen(each->group) + strlen(each->name)) + 3 +
           value_room(&each->current.value);
}

void field_describe(writer *out, const thing *self, bool saving) {
    const field *each = (const field *)self;
    write_varint(out, saving ? 1 : self->id << 1 | 1);
    write_id(out, each->object);
    write_text(out, each->group);
    write_text(out, each->name);
    write_byte(out, (unsigned)each->current.value.kind);
    value_write(out, &each->current.value);
}

static buffer *encode_changes(world_state *state, uint64_t since) {
    uint32_t room = VARINT_MAX;
    const list_item *first = NULL;
    for (list_item *place = state->fields.log.last; place; place = place->previous) {
        const field *each = OWNER(place, field, in_log);
        if (each->changed <= since)
            break;
        room += field_room(&each->thing);
        first = place;
    }
    writer out;
    buffer *bytes = record_open(state->pool, room, &out);
    if (!bytes)
        return NULL;
    write_varint(&out, state->fields.sequence);
    for (const list_item *place = first; place; place = place->next) {
        const field *each = OWNER(place, field, in_log);
        if (each->born > since) {
            field_describe(&out, &each->thing, false);
        } else {
            write_varint(&out, each->thing.id << 1);
            value_write(&out, &each->current.value);
        }
    }
    return record_seal(bytes, CONTROL_FIELDS, &out);
}

buffer *fields_changes(world_state *state, uint64_t *sequence) {
    field_store *store = &state->fields;
    if (!store->shared_changes || store->shared_since != *sequence) {
        fields_forget_changes(store);
        store->shared_changes = encode_changes(state, *sequence);
        store->shared_since = *sequence;
    }
    if (!store->shared_changes)
        return NULL;
    *sequence = store->sequence;
    return buffer_hold(store->shared_changes);
}

/* Reading */

static int32_t take_value(world_state *state, field *target, const arnet_value *value) {
    if (exceeds_limits(state, target, value, LIMIT_SLACK))
        return ARNET_ERROR_MALFORMED;
    if (!target->ahead)
        return field_store_value(state, target, value) < 0 ? ARNET_ERROR_NO_MEMORY : ARNET_OK;
    value_drop(&target->confirmed);
    return value_hold(state->pool, &target->confirmed, value) ? ARNET_OK : ARNET_ERROR_NO_MEMORY;
}

static int32_t apply_new(world_state *state, uint64_t number, reader *in) {
    field_store *store = &state->fields;
    char group[ARNET_MAX_NAME + 1];
    char name[ARNET_MAX_NAME + 1];
    uint64_t owner = read_id(in);
    read_text(in, group, ARNET_MAX_NAME);
    read_text(in, name, ARNET_MAX_NAME);
    arnet_value value = value_read(in, read_byte(in));
    if (state_is_host(state)) /* a save has no numbers */
        number = ++store->last_number;
    if (in->failed || !*name || (owner && *group) || !number || number >> 56 ||
        map_get(&store->by_number, number))
        return ARNET_ERROR_MALFORMED;
    field *target = fields_named(state, owner, group, name);
    if (!target)
        return ARNET_ERROR_NO_MEMORY;
    int32_t result = target->thing.id ? ARNET_ERROR_MALFORMED : take_value(state, target, &value);
    if (result != ARNET_OK) {
        field_release(state, target);
        return result;
    }
    target->thing.id = number;
    store->last_number = max64(store->last_number, number);
    if (state_is_host(state))
        add_to_log(state, target);
    return map_put(&store->by_number, number, target) ? ARNET_OK : ARNET_ERROR_NO_MEMORY;
}

int32_t field_apply(world_state *state, reader *in) {
    uint64_t lead = read_varint(in);
    if (lead & 1)
        return apply_new(state, lead >> 1, in);
    field *target = map_get(&state->fields.by_number, lead >> 1);
    if (!target)
        return ARNET_ERROR_MALFORMED;
    arnet_value value =
        value_read(in, (target->ahead ? &target->confirmed : &target->current)->value.kind);
    return in->failed ? ARNET_ERROR_MALFORMED : take_value(state, target, &value);
}

int32_t fields_apply_changes(world_state *state, reader *in) {
    uint64_t sequence = read_varint(in);
    int32_t result =
        in->failed || sequence < state->fields.sequence ? ARNET_ERROR_MALFORMED : ARNET_OK;
    state->fields.sequence = sequence;
    while (result == ARNET_OK && reader_left(in))
        result = field_apply(state, in);
    return result;
}
