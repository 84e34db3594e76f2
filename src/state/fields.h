/* The networked fields of a session and of its objects: their names, values and events. */
#ifndef STATE_FIELDS_H
#define STATE_FIELDS_H

#include "base/map.h"
#include "state/thing.h"
#include "state/value.h"

#include <arnet/event.h>
#include <arnet/node.h>

typedef struct held_value {
    arnet_value value;
    buffer *data;
} held_value;

/* It is a thing while it has a value, with its number on the wire as its id. */
typedef struct field {
    thing thing;
    int32_t handle;
    bool pinned; /* the app asked for it by name, so the handle outlasts the session */
    struct field *same_hash;
    uint64_t object; /* or 0 */
    list_item in_object;
    char group[ARNET_MAX_NAME + 1], name[ARNET_MAX_NAME + 1];
    arnet_handler on_change;
    void *user;

    held_value current;
    /* A guest that has written it sees its own value, and keeps the host's to go back to. */
    bool ahead;
    held_value confirmed;

    uint64_t born, changed; /* sequence numbers of its first and latest publication */
    uint64_t interval, published_at;
    list_item in_log, in_pending;
} field;

typedef struct field_store {
    uint8_t hash_key[16];
    map by_name, by_handle, by_number;
    map by_object; /* of lists; a field can get here before its object does */
    int32_t last_handle;

    uint64_t data_bytes;
    uint64_t last_number, sequence;
    list departed; /* through `in_log`: of objects that have gone, with a handler that events may
                      need */
    list log;      /* by latest change */
    list pending;  /* written and not yet published, by latest write */
    uint64_t next_due;

    /* The latest answer to "changes since", which most guests ask in the same flush. */
    buffer *shared_changes;
    uint64_t shared_since;
} field_store;

extern const thing_class field_class;

/* fields.c */
void fields_init(world_state *state);
void fields_free(world_state *state);
void fields_reset(world_state *state);

/* Makes the field if it is new. NULL if memory ran out. */
field *fields_named(world_state *state, uint64_t parent, const char *group, const char *name);
/* Undoes that, unless it has a value or the app has a use for it. */
void field_release(world_state *state, field *unused);

static inline bool field_has_value(const field *each) {
    return each->current.value.kind != ARNET_KIND_NONE;
}

field *first_field_of(const world_state *state, uint64_t parent);
static inline field *next_field_of(const field *previous) {
    return previous->in_object.next ? OWNER(previous->in_object.next, field, in_object) : NULL;
}
void fields_announce_object(world_state *state, uint64_t parent);
void fields_forget_object(world_state *state, uint64_t parent);
/* The app has taken the object's last event. */
void fields_forget_departed(world_state *state, uint64_t parent);

bool value_hold(pool *blocks, held_value *place, const arnet_value *value);
void value_drop(held_value *place);

/* Stores a valid value or none, with an event. Returns 1 if it was a change, 0 if not, or
 * NO_MEMORY. */
int32_t field_store_value(world_state *state, field *target, const arnet_value *value);

/* field_sync.c: from the host to the guests */

/* A write by whoever may. Returns ARNET_OK, WRONG_KIND, LIMIT or NO_MEMORY. */
int32_t field_write(world_state *state, field *target, const arnet_value *value);
void field_set_interval(world_state *state, field *target, uint64_t interval);
void fields_publish(world_state *state, bool all);
void field_publish(world_state *state, field *target);
void fields_send_last_values(world_state *state, uint64_t parent);
uint64_t field_due_at(const field *each);
uint64_t fields_deadline(const world_state *state);
void fields_forget_changes(field_store *store);
/* A FIELDS record with all that changed after *sequence, which it advances. */
buffer *fields_changes(world_state *state, uint64_t *sequence);
uint32_t field_room(const thing *self);
void field_describe(writer *out, const thing *self, bool saving);
int32_t fields_apply_changes(world_state *state, reader *in);
int32_t field_apply(world_state *state, reader *in);

/* field_succession.c */
/* We are a guest of a new host. */
void fields_follow(world_state *state);
/* We are the new host. False if memory ran out. */
bool fields_take_charge(world_state *state);
/* Before and after a snapshot is merged. */
void fields_forget_numbers(world_state *state);
int32_t fields_conclude_merge(world_state *state);

/* field_writes.c: from an owner to the host */
void fields_send_writes(world_state *state, bool all);
int32_t fields_request(partner *from, reader *in);
/* Back to the host's values: all of an object's, or with the tag of one that was `denied`, that
 * one, unless a newer write of it has yet to be sent. */
int32_t fields_revert(world_state *state, uint64_t parent, uint64_t denied);

#endif
