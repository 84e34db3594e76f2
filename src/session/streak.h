/* Apps send small messages in streaks: many in a frame, of one type and to the same peers. Each
 * after the first is addressed, permitted and within the limits already, and needs only copying
 * into the batches that the first one opened. */
#ifndef SESSION_STREAK_H
#define SESSION_STREAK_H

#include "link/link.h"
#include "session/record.h"

typedef struct streak {
    uint32_t room; /* in the fullest of its batches; 0 if there is no streak */
    uint32_t largest;
    uint32_t to, type, channel;
    int32_t mode;
    unsigned lane;
    uint32_t link_count;
    batch_tail tails[ARNET_MAX_PEERS];
} streak;

/* Call when anything else happens to any link: it may change a batch, the roster or a right. */
static inline void streak_end(streak *self) {
    self->room = 0;
}

static inline bool streak_admits(const streak *self, const arnet_message *message) {
    return message->data_size <= self->largest &&
           message->data_size + ALIKE_HEAD_MAX <= self->room && message->data &&
           message->to == self->to && message->type == self->type && message->mode == self->mode &&
           message->channel == self->channel;
}

static inline void streak_extend(streak *self, const void *data, uint32_t size) {
    uint32_t written = 0;
    for (uint32_t i = 0; i < self->link_count; i++) {
        written = record_write_alike(self->tails[i].at, data, size);
        batch_tail_commit(&self->tails[i], written);
    }
    self->room -= written;
}

#endif
