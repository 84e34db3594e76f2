/* Records: the units inside a batch. Each is a message, or a control record of the session or its
 * state. A message that has the same envelope as the one before it leaves the envelope out. */
#ifndef SESSION_RECORD_H
#define SESSION_RECORD_H

#include "link/send_lane.h"

#include <arnet/message.h>
#include <arnet/session.h>

/* A reliable message up to this size is a record. A larger one is a record that names a body. */
enum { MAX_INLINE = 1024 };

/* Control records travel in the log, which is the default channel's ordered lane, and those that
 * move blobs on a channel that is not the app's. */
enum {
    LOG_LANE = ARNET_CHANNEL_DEFAULT * LANE_KINDS + LANE_ORDERED,
    BLOB_CHANNEL = ARNET_CHANNEL_COUNT,
    BLOB_LANE = BLOB_CHANNEL * LANE_KINDS + LANE_ORDERED
};

typedef enum control_kind {
    CONTROL_NONE, /* a message */
    CONTROL_JOIN,
    CONTROL_WELCOME,
    CONTROL_PEER,
    CONTROL_READY,
    CONTROL_GONE,
    CONTROL_RIGHTS,
    CONTROL_WAYS,
    CONTROL_RULES,
    CONTROL_BAN,
    CONTROL_HEIRS,
    CONTROL_GAP,
    CONTROL_HANDOVER,
    CONTROL_FREEZE,
    CONTROL_SUCCESSION,
    CONTROL_PRESENCE, /* a guest may send those from here on, and JOIN */
    CONTROL_OFFER,
    CONTROL_PREPARED,
    CONTROL_FROZEN,
    CONTROL_ARRIVED,
    CONTROL_FIRST_STATE = 32, /* from here on they are the state's */
    CONTROL_FIELDS = CONTROL_FIRST_STATE,
    CONTROL_FIELD,
    CONTROL_WRITES,
    CONTROL_PACKED,
    CONTROL_REMOVE,
    CONTROL_DENIED,
    CONTROL_OBJECT,
    CONTROL_OWNER,
    CONTROL_TOMB,
    CONTROL_STROKE,
    CONTROL_POINTS,
    CONTROL_ANCHOR,
    CONTROL_CAMERA,
    CONTROL_BLOB,
    CONTROL_PIECE,
    CONTROL_FETCH,
    CONTROL_HOLDS
} control_kind;

typedef enum addressing {
    ADDRESS_DIRECT,   /* between the two ends of this link */
    ADDRESS_EVERYONE, /* to the host: for all but the sender */
    ADDRESS_PEER,     /* to the host: for that peer. From the host: sent by that peer. */
    ADDRESS_LIST      /* to the host: for those peers */
} addressing;

typedef struct envelope {
    unsigned control;
    addressing address;
    bool has_body;
    uint32_t peer;
    uint32_t type;
    uint64_t stamp; /* unreliable-ordered only: grows with each that its sender sends */
    uint32_t *list;
    uint32_t list_count;
} envelope;

/* The most that a record with `size` bytes of content can take. */
static inline uint32_t record_room(const envelope *head, uint32_t size) {
    return size + varint_size((uint64_t)size * 2 + 1) + 1 + varint_size(head->type) +
           varint_size(head->peer) + (head->stamp ? varint_size(head->stamp) : 0) +
           5 * head->list_count + (head->list ? 1 : 0);
}

/* Writes at the end of the batch, which has record_room() to spare, and returns the size. */
uint32_t record_write(batch *into, const envelope *head, const void *data, uint32_t size);

/* The same, for less than a packet, with the envelope of the record before and no stamp. */
enum { ALIKE_HEAD_MAX = 2 };
static inline uint32_t record_write_alike(uint8_t *start, const void *data, uint32_t size) {
    uint8_t *content = put_varint(start, (uint64_t)size << 1);
    memcpy(content, data, size);
    return (uint32_t)(content - start) + size;
}

/* Starts a control record whose `size` bytes the caller writes next. */
enum { CONTROL_HEAD_MAX = 6 };
void record_write_control_head(writer *out, control_kind kind, uint32_t size);

/* A place in a batch. A run is a message and all that follow it without an envelope. */
typedef struct record_cursor {
    reader rest;
    const uint8_t *data; /* the content of the current record */
    uint32_t size;
    uint32_t count; /* of the records up to here */
    uint64_t stamp;
} record_cursor;

typedef struct record_reader {
    record_cursor at;
    bool repeatable;
    envelope head;
    uint32_t list[ARNET_MAX_PEERS];
} record_reader;

void record_reader_start(record_reader *records, const uint8_t *data, uint32_t size);

/* Returns false at the end, or with at.rest.failed set if the batch is malformed. */
bool record_next(record_reader *records);

#define MAX_STAMP (UINT64_C(1) << 55)

static inline bool record_read_content(record_cursor *at, uint32_t lead) {
    if (!(lead & 1) && at->stamp)
        at->stamp += min64(read_varint(&at->rest), MAX_STAMP);
    at->count++;
    at->size = lead >> 1;
    at->data = read_bytes(&at->rest, at->size);
    if (at->stamp >= MAX_STAMP)
        reader_fail(&at->rest);
    return !at->rest.failed;
}

/* Moves on within a run of messages of at most `largest` bytes. Returns false at its end. */
static inline bool record_next_alike(record_cursor *at, uint32_t largest) {
    return reader_left(&at->rest) && !(*at->rest.at & 1) &&
           record_read_content(at, read_up_to(&at->rest, 2 * largest));
}

/* The content of a record that has a body. */
typedef struct body_reference {
    uint64_t id;
    uint32_t size;
    uint32_t plain_size; /* larger than `size` if the body is compressed */
} body_reference;

enum { BODY_REFERENCE_MAX = VARINT_MAX + 4 + 4 };
void write_body_reference(writer *out, const body_reference *body);
body_reference read_body_reference(reader *in);

static inline bool mode_is_reliable(int32_t mode) {
    return mode <= ARNET_RELIABLE_UNORDERED;
}

static inline uint32_t largest_record(int32_t mode) {
    return mode_is_reliable(mode) ? MAX_INLINE : ARNET_MAX_UNRELIABLE;
}

static inline unsigned lane_for(unsigned channel, int32_t mode) {
    if (!mode_is_reliable(mode))
        return lane_of(channel, LANE_UNRELIABLE);
    return lane_of(channel, mode == ARNET_RELIABLE_ORDERED ? LANE_ORDERED : LANE_UNORDERED);
}

static inline int32_t mode_of(unsigned lane, const envelope *head) {
    if (kind_of_lane(lane) == LANE_UNRELIABLE)
        return head->stamp ? ARNET_UNRELIABLE_ORDERED : ARNET_UNRELIABLE_UNORDERED;
    return kind_of_lane(lane) == LANE_ORDERED ? ARNET_RELIABLE_ORDERED : ARNET_RELIABLE_UNORDERED;
}

#endif
