/* Our own large messages, while they have progress to report and can be cancelled. */
#include "session/internal.h"

void transfer_free(session *self, transfer *item) {
    list_remove(&item->place);
    map_remove(&self->transfers_by_id, item->progress.id);
    legs_free(&item->legs, self->links.pool);
    pool_give(self->links.pool, item, sizeof *item);
}

/* Bytes on the wire that the slowest recipient has yet to acknowledge. */
static uint32_t remaining(const session *self, const transfer *item) {
    unsigned lane = lane_of(item->progress.channel, LANE_BODIES);
    /* A host stops waiting for a guest that has gone. Any other link that ends, ends the session.
     */
    bool may_skip = item->from_host && self->phase == ARNET_STATE_IN_SESSION;
    uint32_t most = 0;
    for (uint32_t i = 0; i < item->legs.count; i++) {
        const connection *line = map_get(&self->connections, item->legs.items[i].connection_id);
        if (may_skip &&
            (!line || (line->retired && !line->handed_over) || !link_is_alive(&line->link)))
            continue;
        bool known = line && line->link.sending[lane];
        most = max32(
            most, known ? link_body_remaining(&line->link, lane, item->legs.items[i].body_id) : 1);
    }
    return most;
}

static void report(session *self, transfer *item, uint32_t left) {
    uint32_t done = plain_share(item->size - left, item->size, item->progress.total);
    if (!left ||
        (done > item->progress.done && events_waiting(&self->events) <= MAX_WAITING_FOR_PROGRESS)) {
        item->progress.done = done;
        session_emit(self, item->progress, NULL);
    }
    if (!left)
        transfer_free(self, item);
}

void transfers_report(session *self) {
    if (!self->transfers.first || self->now < self->progress_at)
        return;
    self->progress_at = self->now + PROGRESS_INTERVAL;
    for (list_item *place = self->transfers.first, *next = NULL; place; place = next) {
        next = place->next;
        transfer *item = OWNER(place, transfer, place);
        report(self, item, remaining(self, item));
    }
}

void transfers_end(session *self, bool delivered) {
    while (self->transfers.first) {
        transfer *item = OWNER(list_pop(&self->transfers), transfer, place);
        if (delivered || !remaining(self, item))
            report(self, item, 0);
        else
            transfer_free(self, item);
    }
}

void transfers_leave_link(session *self, const connection *line, bool delivered) {
    for (list_item *place = self->transfers.first, *next = NULL; place; place = next) {
        next = place->next;
        transfer *item = OWNER(place, transfer, place);
        if (item->from_host || item->legs.items[0].connection_id != line->id)
            continue;
        if (delivered || !remaining(self, item)) {
            report(self, item, 0);
            continue;
        }
        arnet_event lost = item->progress;
        lost.kind = ARNET_EVENT_CANCELLED;
        lost.peer = self->self->id;
        session_emit(self, lost, NULL);
        transfer_free(self, item);
    }
}

int32_t session_cancel(session *self, uint64_t transfer_id) {
    transfer *item = map_get(&self->transfers_by_id, transfer_id);
    if (!item)
        return fail(self->detail, ARNET_ERROR_NOT_FOUND, "no transfer with that id is under way");
    legs_abort(self, &item->legs, item->progress.channel, ABORT_CANCELLED);
    transfer_free(self, item);
    return ARNET_OK;
}
