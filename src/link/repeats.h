/* Spare copies of small reliable parcels, which hide a loss without waiting for news of it.
 *
 * On a path that has lately lost a packet, a parcel rides again in the next two packets that leave
 * anyway. That does not outlast a burst of losses. So once one's ack is overdue, a few packets
 * leave just to carry all of them. */
#ifndef LINK_REPEATS_H
#define LINK_REPEATS_H

#include "link/send_lane.h"

enum { MOST_REPEATS = 16 };

typedef struct repeat {
    uint64_t id, first_sent, last_sent;
    uint8_t lane, rides_left;
} repeat;

/* The latest few, oldest first. */
typedef struct repeats {
    repeat items[MOST_REPEATS];
    unsigned first, count;
    bool lossy;       /* the path was, when the latest was sent */
    unsigned rescues; /* since one has been overdue */
    uint64_t rescued_at;
} repeats;

static inline repeat *repeats_at(repeats *self, unsigned index) {
    return &self->items[(self->first + index) % MOST_REPEATS];
}

/* Takes note of what a lane has just written, if that is a whole small parcel. */
void repeats_offer(repeats *self, const send_lane *lane, const note *written, const recovery *sent,
                   uint64_t now);

/* Forgets those at the front that have arrived. */
void repeats_review(repeats *self, send_lane *const lanes[LINK_LANES], const rtt *times,
                    uint64_t now);

/* When a packet should leave for their sake. */
uint64_t repeats_rescue_at(const repeats *self, const rtt *times);

static inline void repeats_on_rescue(repeats *self, uint64_t now) {
    self->rescues++;
    self->rescued_at = now;
}

/* Writes the copy if it is due, or is part of a rescue, and fits. */
bool repeat_write(repeat *spare, const send_lane *lane, packet_draft *packet, bool rescuing,
                  note *written, uint64_t now);

#endif
