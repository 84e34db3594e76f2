/* All that the session knows of the replicated state.
 *
 * The host numbers its changes. It does not queue each for each guest, but keeps a slot in that
 * guest's log, and asks for "everything since" when the slot's turn comes. So a slow guest skips
 * values instead of falling behind, and a late joiner's snapshot is just everything since 0. */
#ifndef SESSION_REPLICA_H
#define SESSION_REPLICA_H

#include "base/buffer.h"
#include "base/wire.h"

typedef struct replica {
    /* A session begins: forget the last. */
    void (*reset)(struct replica *self);

    /* Host: numbers the writes that are due, or all of them. Returns whether there were any. */
    bool (*publish)(struct replica *self, uint64_t now, bool all);
    uint64_t (*deadline)(const struct replica *self);
    /* Host: records with what has changed since *sequence, which it moves up. */
    buffer *(*changes)(struct replica *self, uint64_t *sequence);

    /* Guest: applies a record, with events unless it is part of the snapshot. Returns ARNET_OK,
     * MALFORMED or NO_MEMORY. */
    int32_t (*apply)(struct replica *self, unsigned kind, reader *content, bool in_snapshot);
    /* Guest: the snapshot is complete; raise its events. */
    bool (*announce)(struct replica *self);
} replica;

#endif
