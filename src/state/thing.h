/* What everything in the shared world has in common: an id, and a place in the order of births. */
#ifndef STATE_THING_H
#define STATE_THING_H

#include "base/list.h"
#include "session/record.h"

typedef struct world_state world_state;
typedef struct partner partner;

typedef enum thing_kind {
    THING_OBJECT,
    THING_ANCHOR,
    THING_BLOB,
    THING_TOMB, /* what a despawned object with a key leaves, so that it is not made again */
    THING_STROKE,
    THING_CAMERA,
    THING_FIELD,
    THING_KINDS
} thing_kind;

/* The first member of each kind's struct. */
typedef struct thing {
    uint64_t id;
    uint64_t birth; /* counts this node's things; it is not shared */
    thing_kind kind;
    uint32_t payer, weight; /* on the host: see quotas.c */
    list_item in_order, in_kind;
} thing;

/* What the rest of the state needs to know of a kind. */
typedef struct thing_class {
    /* The record that describes one whole, for a snapshot or a save. */
    control_kind record;
    uint32_t (*room)(const thing *self);
    void (*write)(writer *out, const thing *self, bool saving);
    /* Takes that record when the thing may be here already: see merge.c. */
    int32_t (*merge)(world_state *state, reader *in);
    /* Raises the events that introduce it. */
    void (*announce)(world_state *state, const thing *self);
    /* Frees one that has been unlisted, with no event. */
    void (*destroy)(world_state *state, thing *self);
} thing_class;

/* An id is a creator's peer id and its counter, a peer's id alone for a camera, or a name's hash.
 */
static inline uint64_t id_from(uint32_t creator, uint32_t counter) {
    return (uint64_t)creator << 32 | counter;
}
static inline bool id_is_named(uint64_t id) {
    return id >> 52;
}
static inline uint32_t id_creator(uint64_t id) {
    return (uint32_t)(id >> 32);
}

/* Of an object, an anchor or a blob; 0 for NULL or "". */
uint64_t id_of_name(thing_kind kind, const char *name);

enum { ID_ROOM = 3 + 5 };

static inline void write_id(writer *out, uint64_t id) {
    write_varint(out, id >> 32);
    write_varint(out, (uint32_t)id);
}

static inline uint64_t read_id(reader *in) {
    uint32_t high = read_up_to(in, (1U << 21) - 1);
    return id_from(high, read_varint32(in));
}

/* A creator's, that is: neither a camera's nor a name's. */
static inline uint64_t read_made_id(reader *in) {
    uint64_t id = read_id(in);
    if (id_is_named(id) || !id_creator(id) || !(uint32_t)id)
        reader_fail(in);
    return id;
}

#endif
