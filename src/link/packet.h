/* The layout of a sealed packet and of the frames inside it. docs/protocol.md tells it in full. */
#ifndef LINK_PACKET_H
#define LINK_PACKET_H

#include "base/numbers.h"
#include "base/wire.h"
#include "crypto/handshake.h"

enum {
    PACKET_LONG_NUMBER = 1, /* the number takes 4 bytes, not 2 */
    PACKET_ACK_NOW = 2,     /* the sender is waiting for the acknowledgement */
    PACKET_SHORT_HEADER = 1 + 4 + 2,
    PACKET_LONG_HEADER = 1 + 4 + 4,
    PACKET_OVERHEAD = PACKET_SHORT_HEADER + TAG_SIZE,
    TOKEN_FRAME = 6,
    /* The size of a path challenge, which must not be larger than the packet that prompts it. */
    PACKET_MIN = PACKET_OVERHEAD + TOKEN_FRAME
};

/* Counters start just short of where their truncated forms wrap, so that every session crosses a
 * wrap in its first moments instead of a rare one after hours. */
#define FIRST_PACKET_NUMBER ((UINT64_C(1) << 32) - 200)
#define FIRST_PARCEL_ID ((UINT64_C(1) << 16) - 100)

/* Each channel has four lanes. */
typedef enum lane_kind {
    LANE_ORDERED,    /* reliable batches of records, handed over in order */
    LANE_UNORDERED,  /* the same, handed over as they complete */
    LANE_UNRELIABLE, /* batches that are sent once */
    LANE_BODIES,     /* the bytes of large messages, reliable, handed over as they grow */
    LANE_KINDS
} lane_kind;

enum { LINK_CHANNELS = 16, LINK_LANES = LINK_CHANNELS * LANE_KINDS };

static inline unsigned lane_of(unsigned channel, lane_kind kind) {
    return channel * LANE_KINDS + kind;
}
static inline unsigned lane_channel(unsigned lane) {
    return lane / LANE_KINDS;
}
static inline lane_kind kind_of_lane(unsigned lane) {
    return (lane_kind)(lane % LANE_KINDS);
}

/* What a lane carries is cut into parcels, each with the next id of its lane. Ids travel as 16
 * bits. That is unambiguous because a sender stays within PARCEL_WINDOW of its oldest unfinished
 * parcel and begins at most PARCELS_PER_PACKET in a packet: an id in a packet that is still within
 * the replay window is at most PARCEL_WINDOW + PARCELS_PER_PACKET * REPLAY_WINDOW behind. */
enum { PARCEL_WINDOW = 16384, PARCELS_PER_PACKET = 4, REPLAY_WINDOW = 4096 };
_Static_assert(2 * PARCEL_WINDOW + PARCELS_PER_PACKET * REPLAY_WINDOW < 1 << 16, "ids would clash");

#define MAX_BODY (64 * MIB)
#define MAX_BATCH (32 * MIB) /* a write of every field */
#define MAX_UNRELIABLE_BATCH (12 * KIB)

/* The credit that a lane starts with, and that its receiver keeps open unasked. It is small
 * because the memory budget does not count it. */
#define LANE_WINDOW (256 * KIB)

/* A frame's first byte is a form, plus a lane or the type of a control frame. */
enum {
    FORM_CONTROL = 0x00,
    FORM_WHOLE = 0x40, /* id, size, bytes */
    FORM_LAST = 0x80,  /* id, bytes to the end of the packet */
    FORM_PIECE = 0xc0, /* id, the parcel's size, offset, size, bytes */
    FORM_MASK = 0xc0,
    WHOLE_HEADER_MAX = 1 + 2 + 2
};

typedef enum frame_type {
    FRAME_PADDING, /* to the end of the packet */
    FRAME_PING,
    FRAME_ACK,
    /* From here on a frame has a length, so that an unknown one can be skipped. */
    FRAME_CREDIT,
    FRAME_WANT,
    FRAME_ABORT,
    FRAME_CHALLENGE,
    FRAME_RESPONSE,
    FRAME_CLOSE,
    FRAME_MOVE,
    FRAME_LATEST = 0x10,     /* plus its topic */
    FRAME_LAST_LATEST = 0x18 /* the same, with no length: it runs to the end of the packet */
} frame_type;

enum { LINK_TOPICS = 8 };

enum {
    ACK_NUMBER_BITS = 24,
    ACK_DELAY_UNIT = 16 /* microseconds */
};

/* How long a receiver may sit on an acknowledgement that nothing hurries. */
#define MAX_ACK_DELAY (10 * MILLISECOND)

/* A CHALLENGE or a RESPONSE. */
static inline void write_token_frame(writer *out, frame_type type, uint32_t token) {
    write_byte(out, type);
    write_varint(out, sizeof token);
    write_fixed(out, token, sizeof token);
}

/* The receiver's id for the link, or 0 if this is no sealed packet. */
static inline uint32_t packet_link_id(const uint8_t *packet, uint32_t size) {
    reader in = reader_over(packet, size);
    return size < PACKET_MIN || read_byte(&in) & HANDSHAKE_MARK ? 0 : (uint32_t)read_fixed(&in, 4);
}

#endif
