/* A guest's writes to the fields of objects that it owns. Each names the tenure that it was made
 * in, so one that crosses a change of owner is dropped alone, and the guest goes back to the host's
 * value when it hears of the change. */
#include "base/text.h"
#include "state/state.h"

static void write_one(writer *out, const world_state *state, const field *each) {
    const object *owned = state_find(state, each->object, THING_OBJECT);
    write_varint(out, each->thing.id);
    if (!each->thing.id) { /* the host has yet to number it */
        write_id(out, each->object);
        write_text(out, each->name);
    }
    write_varint(out, owned->mover.tenure);
    write_byte(out, (unsigned)each->current.value.kind);
    value_write(out, &each->current.value);
}

void fields_send_writes(world_state *state, bool all) {
    field_store *store = &state->fields;
    uint64_t now = state->session->now;
    uint32_t room = 0;
    for (list_item *place = store->pending.first; place; place = place->next)
        room += 5 + field_room(&OWNER(place, field, in_pending)->thing);
    buffer *bytes = buffer_new(state->pool, room);
    if (!bytes) {
        state->session->doomed = true;
        return;
    }
    writer out = writer_over(bytes->data, room);
    store->next_due = ARNET_NEVER;
    for (list_item *place = store->pending.first, *next = NULL; place; place = next) {
        next = place->next;
        field *each = OWNER(place, field, in_pending);
        if (!all && now < field_due_at(each)) {
            store->next_due = min64(store->next_due, field_due_at(each));
            continue;
        }
        write_one(&out, state, each);
        list_remove(place);
        each->born = 1;
        each->published_at = now;
    }
    if (writer_size(&out))
        state_ask(state, CONTROL_WRITES, &out);
    buffer_drop(bytes);
}

/* Names a field in a denial, since it may have no number. */
static uint64_t tag_of(const field *each) {
    return id_of_name(THING_OBJECT, each->name);
}

static int32_t consider_one(partner *from, reader *in) {
    world_state *state = state_of(from->line);
    char name[ARNET_MAX_NAME + 1] = "";
    uint64_t number = read_varint(in);
    field *target = map_get(&state->fields.by_number, number);
    uint64_t id = target ? target->object : 0;
    if (!number) {
        id = read_id(in);
        read_text(in, name, ARNET_MAX_NAME);
    }
    uint32_t tenure = read_varint32(in);
    arnet_value value = value_read(in, read_byte(in));
    if (in->failed || (!number && !*name))
        return ARNET_ERROR_MALFORMED;
    const object *owned = state_find(state, id, THING_OBJECT);
    if (owned ? !(owned->flags & ARNET_OBJECT_OWNER_WRITES) : target || (!number && !id)) {
        connection_reject(from->line, ARNET_ERROR_NOT_AUTHORITY,
                          "a guest sent a write that only the host may make");
        return ARNET_OK;
    }
    if (!owned || !object_is_held(owned, partner_id(from), tenure))
        return ARNET_OK;
    if (!target && !(target = fields_named(state, id, "", name)))
        return ARNET_ERROR_NO_MEMORY;
    peer *writer_of = from->line->peer;
    int32_t result = quota_allows(state, writer_of, THING_FIELD, &target->thing, value.data_size)
                         ? field_write(state, target, &value)
                         : ARNET_ERROR_LIMIT;
    if (result == ARNET_OK && field_has_value(target))
        quota_charge(state, &target->thing, writer_of, value.data_size);
    field_publish(state, target); /* the guest's next message must not overtake it */
    if (result != ARNET_OK && result != ARNET_ERROR_NO_MEMORY)
        partner_deny(from, (denial){CONTROL_WRITES, id, result, tag_of(target)});
    field_release(state, target);
    return result == ARNET_ERROR_NO_MEMORY ? result : ARNET_OK;
}

int32_t fields_request(partner *from, reader *in) {
    int32_t result = ARNET_OK;
    uint32_t count = 0;
    while (result == ARNET_OK && reader_left(in))
        result = ++count > ARNET_MAX_FIELDS ? ARNET_ERROR_MALFORMED : consider_one(from, in);
    budget_charge(from->line, count, 0);
    return result;
}

int32_t fields_revert(world_state *state, uint64_t parent, uint64_t denied) {
    for (field *each = first_field_of(state, parent); each; each = next_field_of(each)) {
        if (!each->ahead || (denied && (each->in_pending.list || tag_of(each) != denied)))
            continue;
        list_remove(&each->in_pending);
        if (field_store_value(state, each, &each->confirmed.value) < 0)
            return ARNET_ERROR_NO_MEMORY;
        value_drop(&each->confirmed);
        each->ahead = false;
    }
    return ARNET_OK;
}
