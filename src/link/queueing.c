/* What the owner queues on a link, and what becomes of it. */
#include "link/internal.h"

/* Leaves a full batch room to share its packet with a short ack. */
enum { BATCH_MARGIN = PACKET_OVERHEAD + WHOLE_HEADER_MAX + 12 };

static send_lane *sending(struct link *link, unsigned lane) {
    if (!link->sending[lane])
        link->sending[lane] = send_lane_new(link->context->pool, lane);
    return link->sending[lane];
}

/* Call after changing a lane, with the backlog that it had before. */
static void changed(struct link *link, const send_lane *lane, uint64_t old_backlog) {
    if (!send_lane_is_idle(lane))
        link->busy |= bit(lane->number);
    if (kind_of_lane(lane->number) != LANE_UNRELIABLE)
        link->backlog += lane->backlog - old_backlog;
}

batch *link_reserve_new_batch(struct link *link, unsigned lane, uint32_t room) {
    send_lane *queue = sending(link, lane);
    return queue ? send_lane_reserve_batch(queue, room, link->path.mtu.size - BATCH_MARGIN) : NULL;
}

bool link_reserve_body(struct link *link, unsigned lane) {
    send_lane *queue = sending(link, lane);
    return queue && send_lane_reserve_parcel(queue);
}

uint64_t link_commit_body(struct link *link, unsigned lane, uint32_t size) {
    return send_lane_commit_body(link->sending[lane], size);
}

bool link_queue_slot(struct link *link, unsigned lane) {
    send_lane *queue = sending(link, lane);
    if (queue && !queue->slot && send_lane_reserve_parcel(queue)) {
        send_lane_commit_slot(queue);
        link->busy |= bit(lane);
    }
    return queue && queue->slot;
}

void link_fill_slot_now(struct link *link, unsigned lane) {
    while (link_is_alive(link) && link->sending[lane] && link->sending[lane]->slot &&
           link_fill_slot(link, link->sending[lane])) {
    }
}

void link_supply_body(struct link *link, unsigned lane, uint64_t id, buffer *bytes) {
    send_lane *queue = link->sending[lane];
    if (!queue)
        return;
    uint64_t backlog = queue->backlog;
    send_lane_supply(queue, id, bytes);
    changed(link, queue, backlog);
}

void link_abort_body(struct link *link, unsigned lane, uint64_t id, uint8_t reason) {
    send_lane *queue = link->sending[lane];
    if (!queue)
        return;
    uint64_t backlog = queue->backlog;
    send_lane_abort(queue, id, reason);
    changed(link, queue, backlog);
}

uint32_t link_body_remaining(const struct link *link, unsigned lane, uint64_t id) {
    const parcel *item = link->sending[lane] ? send_lane_find(link->sending[lane], id) : NULL;
    return item ? item->size - item->acked : 0;
}

static uint64_t unsent_in(const struct link *link, unsigned lane) {
    return link->sending[lane] ? link->sending[lane]->unsent : 0;
}

/* A little more than fits, so that congestion control sees a sender with more to give. */
static uint64_t room_of(const struct link *link) {
    const congestion *control = &link->path.congestion;
    if (path_is_metered(&link->path)) /* whatever is queued there soon holds up the rest */
        return min64(control->window, link->path.meter.rate / 32) +
               2 * (uint64_t)control->packet_size;
    return excess(control->window, link->recovery.in_flight) + control->packet_size;
}

bool link_has_room(const struct link *link, unsigned channel) {
    uint64_t unsent = 0;
    for (unsigned kind = 0; kind < LANE_KINDS; kind++)
        unsent += unsent_in(link, lane_of(channel, (lane_kind)kind));
    return unsent < room_of(link);
}

bool link_lane_has_room(const struct link *link, unsigned lane) {
    return unsent_in(link, lane) < room_of(link);
}

bool link_has_delivered(const struct link *link, uint64_t lanes) {
    for (unsigned lane = 0; lane < LINK_LANES; lane++)
        if (lanes & bit(lane) && link->sending[lane] && link->sending[lane]->parcels.count)
            return false;
    return true;
}

void link_fence(struct link *link) {
    const send_lane *first = link->sending[0];
    link->fence = first ? first->first_id + first->parcels.count : 0;
}

void link_loop_back(struct link *link) {
    link->state = LINK_DRAINING; /* so that the hooks queue nothing more */
    for (unsigned number = 0; number < LINK_LANES; number++) {
        const send_lane *lane = link->sending[number];
        for (uint32_t i = 0; lane && i < lane->parcels.count; i++) {
            const parcel *item = send_lane_find(lane, lane->first_id + i);
            if (item && item->abort_reason)
                link->sink.aborted(&link->sink, number, item->id, item->abort_reason);
            else if (item && item->size && kind_of_lane(number) == LANE_BODIES)
                link->sink.body(&link->sink, number, item->id, item->batch.bytes);
            else if (item && item->size)
                link->sink.batch(&link->sink, number, item->batch.bytes->data, item->size);
        }
    }
}

void link_drop_sending(struct link *link) {
    for (unsigned lane = 0; lane < LINK_LANES; lane++) {
        if (link->sending[lane])
            send_lane_free(link->sending[lane]);
        link->sending[lane] = NULL;
    }
    link->busy = link->backlog = 0;
    link->repeats = (repeats){0};
    link->latest_due = link->latest_bulky = 0;
}

static void settle_parcel(struct link *link, const note *what, fate outcome) {
    send_lane *lane = link->sending[what->lane];
    uint64_t backlog = lane->backlog;
    if (!send_lane_settle(lane, what, outcome))
        link_fail(link, ARNET_REASON_NO_MEMORY);
    link->drained += backlog - lane->backlog;
    changed(link, lane, backlog);
}

void link_settle(recovery *sent, const note *what, fate outcome) {
    struct link *link = OWNER(sent, struct link, recovery);
    if (what->kind == NOTE_CLOSE && link->state == LINK_CLOSING) {
        if (outcome == FATE_LOST)
            link->close_due = true;
        else
            link->state = LINK_CLOSED;
    }
    if (what->kind == NOTE_MOVE)
        link->routes.move_due |= outcome == FATE_LOST && what->id == link->routes.moves;
    if (!link_is_alive(link) || what->kind == NOTE_MOVE)
        return;
    switch (what->kind) {
    case NOTE_CREDIT:
        if (outcome == FATE_LOST && what->id == link->receiving[what->lane]->credit)
            link->credit_due |= bit(what->lane);
        break;
    case NOTE_WANT:
        if (outcome == FATE_LOST && what->id == link->sending[what->lane]->asked) {
            link->sending[what->lane]->asked = 0;
            link->busy |= bit(what->lane);
        }
        break;
    case NOTE_LATEST:
        link->context->hooks.latest_settled(link, what->lane, what->id, outcome);
        break;
    default:
        settle_parcel(link, what, outcome);
    }
}
