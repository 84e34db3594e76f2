#include "link/repeats.h"

#include <arnet/base.h>

enum { LARGEST_PARCEL = 144, RIDES = 2, RESCUES = 5 };

#define LONGEST_QUEUE (5 * MILLISECOND)
#define LOSSY_FOR (10 * SECOND)
/* Copies that leave together tend to be lost together. */
#define SPACING (2 * MILLISECOND)

static void drop_first(repeats *self) {
    self->first++;
    self->count--;
}

void repeats_offer(repeats *self, const send_lane *lane, const note *written, const recovery *sent,
                   uint64_t now) {
    if (written->kind != NOTE_PIECE || written->size > LARGEST_PARCEL ||
        written->size != send_lane_find(lane, written->id)->size)
        return;
    if (self->count == MOST_REPEATS)
        drop_first(self);
    self->lossy = sent->packets_lost && now - sent->last_loss_at < LOSSY_FOR;
    *repeats_at(self, self->count++) =
        (repeat){written->id, now, now, written->lane, self->lossy ? RIDES : 0};
}

static const parcel *awaited(const repeat *spare, const send_lane *lane) {
    const parcel *item = send_lane_find(lane, spare->id);
    return item && !item->abort_reason ? item : NULL;
}

static uint64_t overdue_at(const repeats *self, const rtt *times) {
    return self->count ? self->items[self->first % MOST_REPEATS].first_sent + rtt_overdue(times)
                       : ARNET_NEVER;
}

void repeats_review(repeats *self, send_lane *const lanes[LINK_LANES], const rtt *times,
                    uint64_t now) {
    while (self->count && !awaited(repeats_at(self, 0), lanes[repeats_at(self, 0)->lane]))
        drop_first(self);
    if (now < overdue_at(self, times))
        self->rescues = 0;
}

uint64_t repeats_rescue_at(const repeats *self, const rtt *times) {
    /* Behind a queue a late ack is no sign of loss, and more packets would make it later. */
    bool queued = times->latest > rtt_base(times) + LONGEST_QUEUE + 2 * times->jitter;
    if (self->rescues == RESCUES || queued)
        return ARNET_NEVER;
    return self->rescues ? self->rescued_at + (SPACING << (self->rescues - 1))
                         : overdue_at(self, times);
}

bool repeat_write(repeat *spare, const send_lane *lane, packet_draft *packet, bool rescuing,
                  note *written, uint64_t now) {
    if (!(rescuing || spare->rides_left) || now - spare->last_sent < SPACING)
        return false;
    const parcel *item = awaited(spare, lane);
    if (!item || !send_lane_write_whole(lane, packet, item))
        return false;
    *written = (note){item->id, 0, (uint16_t)item->size, NOTE_REPEAT, spare->lane};
    if (spare->rides_left)
        spare->rides_left--;
    spare->last_sent = now;
    return true;
}
