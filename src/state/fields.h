/* The networked fields of one node: their names, values and events. field_sync.c moves them. */
#ifndef STATE_FIELDS_H
#define STATE_FIELDS_H

#include "base/list.h"
#include "base/map.h"
#include "session/events.h"
#include "session/replica.h"
#include "state/value.h"

#include <arnet/node.h>

typedef struct field {
    int32_t handle;
    bool pinned; /* the app asked for it by name, so the handle outlasts the session */
    struct field *same_hash;
    char group[ARNET_MAX_NAME + 1], name[ARNET_MAX_NAME + 1];

    arnet_value value;
    buffer *data;

    uint32_t number;        /* its id on the wire, in this session */
    uint64_t born, changed; /* sequence numbers of its first and latest publication */
    uint64_t interval, published_at;
    list_item in_log, in_pending;
} field;

typedef struct field_store {
    replica replica;
    pool *pool;
    event_queue *events;
    uint8_t hash_key[16];
    map by_name, by_handle;
    int32_t last_handle;

    ring valued;   /* of field *: those with a value, in the order in which they got it */
    map by_number; /* on a guest */
    uint64_t data_bytes;
    uint64_t sequence;
    list log;     /* by latest change */
    list pending; /* written and not yet published, by latest write */
    uint64_t next_due;

    /* The latest answer to "changes since", which most guests ask in the same flush. */
    buffer *shared_changes;
    uint64_t shared_since;
} field_store;

void fields_init(field_store *store, pool *blocks, event_queue *events, const uint8_t hash_key[16]);
void fields_free(field_store *store);
void fields_reset(field_store *store);

/* Makes the field if it is new. NULL if memory ran out. */
field *fields_named(field_store *store, const char *group, const char *name);

static inline field *fields_find(const field_store *store, int32_t handle) {
    return map_get(&store->by_handle, (uint64_t)handle);
}

static inline field *fields_at(const field_store *store, uint32_t index) {
    return *(field **)ring_at(&store->valued, index);
}

/* Stores a valid value, with an event if `announce` is set. Returns 1 if it was a change, 0 if not,
 * or WRONG_KIND, LIMIT or NO_MEMORY. */
int32_t fields_store(field_store *store, field *target, const arnet_value *value, bool announce);

bool fields_announce(field_store *store, const field *target, const arnet_value *old_value,
                     const arnet_value *new_value);

/* field_sync.c */
replica fields_replica(void);
/* The host's own write: fields_store(), and then to the guests. */
int32_t fields_write(field_store *store, field *target, const arnet_value *value);
void fields_set_interval(field_store *store, field *target, uint64_t interval);

#endif
