/* What was sent and what became of it. A packet is never resent. It leaves notes of what it held,
 * and each note comes back to its owner as acknowledged or lost. */
#ifndef LINK_RECOVERY_H
#define LINK_RECOVERY_H

#include "base/ring.h"
#include "link/packet.h"
#include "link/path.h"

typedef enum note_kind {
    NOTE_PIECE,  /* bytes of a parcel */
    NOTE_REPEAT, /* a spare copy of a whole one, whose loss does not matter */
    NOTE_ABORT,
    NOTE_CREDIT,
    NOTE_WANT,
    NOTE_LATEST, /* its topic is in `lane` */
    NOTE_CLOSE,
    NOTE_MOVE
} note_kind;

typedef struct note {
    uint64_t id;
    uint32_t offset;
    uint16_t size;
    uint8_t kind, lane;
} note;

typedef enum fate {
    FATE_ACKED,
    FATE_LOST,
    FATE_FOUND /* acknowledged after it was reported lost */
} fate;

typedef struct recovery {
    path *path;
    void (*settle)(struct recovery *self, const note *what, fate outcome);

    ring packets; /* every number from next_number - count on */
    ring notes;
    uint32_t notes_dropped; /* the running index of the first note in the ring */
    uint64_t next_number;
    uint64_t unjudged; /* no packet below this number is in flight */
    uint64_t largest_acked;
    uint64_t first_on_path; /* acks of earlier packets say nothing of the present path */
    uint64_t in_flight;     /* bytes */

    uint64_t reordering;    /* how late a packet may be, beyond one sent after it */
    uint64_t loss_at;       /* when the next overtaken packet counts as lost */
    uint64_t awaited_since; /* when the latest packet that needs an ack left, plus its ack delay */
    uint64_t unanswered_since; /* the latest ack, or the first packet after a pause */
    uint32_t timeouts;         /* in a row */

    uint64_t packets_lost, last_loss_at;
} recovery;

enum { NOTES_PER_PACKET = 48 };

void recovery_init(recovery *sent, const arnet_allocator *allocator, path *way,
                   void (*settle)(recovery *, const note *, fate));
void recovery_free(recovery *sent);
void recovery_trim(recovery *sent);

/* Makes room for one more packet and its notes. */
bool recovery_reserve(recovery *sent);

static inline void recovery_note(recovery *sent, note what) {
    *(note *)ring_push_reserved(&sent->notes) = what;
}

typedef enum packet_need { NEEDS_NO_ACK, NEEDS_ACK, NEEDS_ACK_NOW } packet_need;

/* Files packet `next_number`, with the latest `note_count` notes. */
void recovery_on_sent(recovery *sent, uint32_t size, uint32_t note_count, packet_need need,
                      uint64_t now);

/* Reads an ack frame. Returns false if it is malformed or covers what was never sent. */
bool recovery_on_ack(recovery *sent, reader *in, uint64_t arrived, uint64_t now);

/* Probes back off, but to no more than `longest_wait` apart. */
uint64_t recovery_deadline(const recovery *sent, uint64_t longest_wait);

/* Call at the deadline. Returns true if acks have stopped and a probe should go out; the oldest
 * data in flight has then been reported lost, to ride in it. */
bool recovery_on_timer(recovery *sent, uint64_t now);

/* Reports all that is in flight as lost, without blaming the path: it is being left. */
void recovery_abandon(recovery *sent);

#endif
