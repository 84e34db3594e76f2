/* The sending half of a lane: a numbered queue of parcels.
 *
 * Small records are appended to an open batch, so that acks and losses cost work per packet and not
 * per message. Every byte is in one place at a time (unsent, in flight, lost or acknowledged),
 * which is why a parcel needs counters and no set of ranges. */
#ifndef LINK_SEND_LANE_H
#define LINK_SEND_LANE_H

#include "base/buffer.h"
#include "base/list.h"
#include "link/recovery.h"

/* A run of records. `context` is zero in a new batch and otherwise the writer's own, to leave out
 * of a record what it shares with the one before. */
typedef struct batch {
    buffer *bytes;
    uint64_t context[2];
} batch;

typedef struct parcel {
    list_item turn;
    batch batch; /* no bytes yet in a slot, or in a body that has not started to arrive */
    uint64_t id;
    uint64_t queued_at; /* unreliable only; set by the first transmit that sees it */
    uint32_t size;
    uint32_t available, sent, acked;
    bool begun; /* it has taken its credit, and can no longer change */
    uint8_t abort_reason;
} parcel;

typedef struct send_lane {
    pool *pool;
    unsigned number;
    ring parcels; /* of parcel *, from first_id on; NULL once finished */
    uint64_t first_id;
    list waiting; /* not begun */
    list flowing; /* begun, with something to send */
    ring lost;    /* of note */
    parcel *open; /* the batch that records are appended to */
    parcel *spare;
    parcel *slot;   /* a place in the order whose bytes are asked for when its turn comes */
    bool streaming; /* the slot has been filled once already */

    uint64_t charged, credit, asked; /* running totals of bytes */
    uint64_t waiting_bytes;          /* the credit that `waiting` needs */
    uint64_t unsent, backlog;        /* of the available bytes: never sent; not yet finished */
} send_lane;

send_lane *send_lane_new(pool *blocks, unsigned number);
void send_lane_free(send_lane *lane);
void send_lane_trim(send_lane *lane);

/* Queueing takes two steps, so that a message to many can fail before it has reached any. */

/* Returns a new batch with `room` to spare, at most `usual_size` long unless one record needs more.
 */
batch *send_lane_reserve_batch(send_lane *lane, uint32_t room, uint32_t usual_size);
/* Makes the reserved batch the open one. */
void send_lane_open_batch(send_lane *lane);

/* These two are all that most messages need. */
static inline batch *send_lane_batch_with_room(const send_lane *lane, uint32_t room) {
    parcel *open = lane->open;
    return open && open->batch.bytes->size - open->size >= room ? &open->batch : NULL;
}

/* `size` more bytes were written at the end of the open batch. */
static inline void send_lane_grow(send_lane *lane, parcel *open, buffer *bytes, uint32_t size) {
    bytes->filled = open->available = open->size += size;
    lane->waiting_bytes += size;
    lane->unsent += size;
    lane->backlog += size;
}

bool send_lane_reserve_parcel(send_lane *lane);
uint64_t send_lane_commit_body(send_lane *lane, uint32_t size);
void send_lane_commit_slot(send_lane *lane);

/* Gives a body its buffer, or notes that more of that is filled. */
void send_lane_supply(send_lane *lane, uint64_t id, buffer *bytes);
void send_lane_abort(send_lane *lane, uint64_t id, uint8_t reason);

/* Whether the slot's turn has come, and how to fill it; the lane takes over the caller's hold. With
 * `more`, a new slot stands right behind it, for which a parcel has been reserved. */
bool send_lane_slot_is_due(const send_lane *lane);
void send_lane_fill_slot(send_lane *lane, buffer *bytes, bool more);

/* NULL once the parcel is finished. */
parcel *send_lane_find(const send_lane *lane, uint64_t id);

bool send_lane_is_ready(const send_lane *lane);

/* It has nothing to send, and no credit to ask for. */
static inline bool send_lane_is_idle(const send_lane *lane) {
    return !lane->lost.count && !lane->flowing.first && !lane->waiting.first;
}

/* The credit to ask for, to have `ahead` bytes in hand; 0 if there is no need to ask. */
uint64_t send_lane_want(const send_lane *lane, uint64_t ahead);

/* Drops the unreliable parcels that have waited `lifetime`. */
void send_lane_expire(send_lane *lane, uint64_t lifetime, uint64_t now);

/* A packet that is being filled. */
typedef struct packet_draft {
    writer out;
    uint32_t capacity;                    /* of an empty one */
    uint8_t *last_whole, *last_whole_end; /* the latest FORM_WHOLE or LATEST frame */
    bool cuts_freely;                     /* its carrier loses nothing, and has no room to waste */
    uint8_t begun[LINK_LANES];
} packet_draft;

/* Writes one frame, lost bytes first, and describes it. Returns false if none fits. */
bool send_lane_write(send_lane *lane, packet_draft *packet, note *written);

/* Writes a whole parcel if it fits, and leaves the accounts alone: it may be a spare copy. */
bool send_lane_write_whole(const send_lane *lane, packet_draft *packet, const parcel *item);

/* Returns false if memory ran out. */
bool send_lane_settle(send_lane *lane, const note *what, fate outcome);

#endif
