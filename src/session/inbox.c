/* The last step of a message: into an event, in the right order. Nearly all pass straight through.
 * One is held while its sender is still unknown to the app, or, if it is reliable-ordered, while an
 * earlier one of the same sender and channel is still arriving. */
#include "session/internal.h"

/* Types of one sender whose newest stamp is remembered. */
enum { MAX_STAMPED_TYPES = 4096 };

void letter_drop_bytes(letter *item) {
    if (item->payer)
        item->payer->buffered -= item->bytes->size;
    buffer_drop(item->bytes);
    item->bytes = NULL;
    item->payer = NULL;
}

void letter_free(session *self, letter *item) {
    legs_free(&item->onward, self->links.pool);
    letter_drop_bytes(item);
    pool_give(self->links.pool, item, sizeof *item);
}

static uint64_t weight(const letter *item) {
    return sizeof *item + (item->described ? 0 : item->size);
}

static void hold(letter *item) {
    list_append(&item->sender->held[item->event.channel], &item->place);
    item->sender->held_bytes[item->event.channel] += weight(item);
}

static letter *take_first(peer *sender, unsigned channel) {
    letter *item = OWNER(list_pop(&sender->held[channel]), letter, place);
    sender->held_bytes[channel] -= weight(item);
    return item;
}

/* Forgetting a type must never let an old message through, so it raises a floor under all types. */
static bool is_newest(peer *sender, uint32_t type, uint64_t stamp) {
    uint64_t known = map_get_number(&sender->stamps, type);
    if (stamp <= max64(known, sender->stamp_floor))
        return false;
    sender->newest_stamp = max64(sender->newest_stamp, stamp);
    if ((!known && sender->stamps.count == MAX_STAMPED_TYPES) ||
        !map_put_number(&sender->stamps, type, stamp)) {
        map_clear(&sender->stamps);
        sender->stamp_floor = sender->newest_stamp;
    }
    return true;
}

static bool is_broken(const peer *sender, const arnet_event *message) {
    return message->code == ARNET_RELIABLE_ORDERED &&
           sender->broken_channels & 1U << message->channel;
}

static bool is_wanted(session *self, peer *sender, const arnet_event *message, uint64_t stamp) {
    if (mode_is_reliable(message->code))
        return !is_broken(sender, message);
    return self->events.unpolled_unreliable <= UNPOLLED_LIMIT &&
           (!stamp || is_newest(sender, message->type, stamp));
}

static void deliver_small(session *self, peer *sender, const arnet_event *message,
                          const record_cursor *record) {
    bool reliable = mode_is_reliable(message->code);
    sender->settled += reliable;
    if (!is_wanted(self, sender, message, record->stamp) || self->doomed)
        return;
    void *place = events_push(&self->events, message, record->size);
    if (place)
        memcpy(place, record->data, record->size);
    else
        self->doomed = reliable;
}

static arnet_event transfer_event(const letter *item, int32_t kind) {
    return (arnet_event){.kind = kind,
                         .peer = item->sender->id,
                         .type = item->event.type,
                         .channel = item->event.channel,
                         .id = item->event.id};
}

static void deliver_large(session *self, letter *item) {
    peer *sender = item->sender;
    sender->settled++;
    if (item->abort_reason == ABORT_BROKEN && item->event.code == ARNET_RELIABLE_ORDERED)
        sender->broken_channels |= 1U << item->event.channel;
    if (item->abort_reason || is_broken(sender, &item->event)) {
        if (item->event.id)
            session_emit(self, transfer_event(item, ARNET_EVENT_CANCELLED), NULL);
        return;
    }
    self->doomed = self->doomed || !events_push_buffer(&self->events, &item->event, item->bytes);
}

static void deliver(session *self, letter *item) {
    item->event.peer = item->sender->id; /* the host's was unknown if this overtook its WELCOME */
    if (item->described)
        deliver_large(self, item);
    else
        deliver_small(
            self, item->sender, &item->event,
            &(record_cursor){.data = item->bytes->data, .size = item->size, .stamp = item->stamp});
    letter_free(self, item);
}

static bool must_wait(const peer *sender, const arnet_event *message) {
    return !sender->announced ||
           (message->code == ARNET_RELIABLE_ORDERED && sender->held[message->channel].first);
}

/* Tells the app of a departure once the peer's last message is through. That frees the peer. */
void inbox_see_off(session *self, peer *sender) {
    if (sender->standing == PEER_DEPARTED && sender->settled == sender->owed && !sender->expected)
        roster_announce_departure(self, sender);
}

static void hold_small(session *self, peer *sender, const arnet_event *message,
                       const record_cursor *record) {
    bool reliable = mode_is_reliable(message->code);
    if (!reliable && (sender->held_bytes[message->channel] > UNRELIABLE_BACKLOG ||
                      self->links.pool->in_use > self->memory_budget))
        return;
    letter *item = pool_take(self->links.pool, sizeof *item);
    buffer *bytes = item ? buffer_copy(self->links.pool, record->data, record->size) : NULL;
    if (!bytes) {
        pool_give(self->links.pool, item, sizeof *item);
        self->doomed |= reliable;
        return;
    }
    *item = (letter){.sender = sender,
                     .event = *message,
                     .stamp = record->stamp,
                     .bytes = bytes,
                     .size = bytes->size,
                     .ended = true};
    hold(item);
}

/* Takes a whole run, and returns its end. */
record_cursor inbox_post(session *self, peer *sender, const arnet_event *message,
                         record_cursor record) {
    uint32_t largest = largest_record(message->code);
    if (must_wait(sender, message)) {
        do
            hold_small(self, sender, message, &record);
        while (record_next_alike(&record, largest));
    } else if (mode_is_reliable(message->code) && !is_broken(sender, message) && !self->doomed) {
        uint32_t count = events_push_run(&self->events, message, &record);
        sender->settled += count;
        self->doomed = !count;
    } else {
        do
            deliver_small(self, sender, message, &record);
        while (record_next_alike(&record, largest));
    }
    inbox_see_off(self, sender);
    return record;
}

/* A large message has been described: it takes its place in the order now. */
void inbox_expect(letter *item) {
    item->sender->expected++;
    if (item->event.code == ARNET_RELIABLE_ORDERED)
        hold(item);
}

void inbox_report_progress(session *self, letter *item) {
    if (!item->event.id || !item->bytes || !item->sender->announced ||
        self->now - item->reported_at < PROGRESS_INTERVAL ||
        events_waiting(&self->events) > MAX_WAITING_FOR_PROGRESS)
        return;
    item->reported_at = self->now;
    arnet_event progress = transfer_event(item, ARNET_EVENT_RECEIVE_PROGRESS);
    progress.total = item->event.data_size;
    progress.done = plain_share(item->bytes->filled, item->size, progress.total);
    session_emit(self, progress, NULL);
}

/* Its body is complete or aborted. */
void inbox_conclude(session *self, letter *item) {
    peer *sender = item->sender;
    unsigned channel = item->event.channel;
    const list *held = &sender->held[channel];
    item->ended = true;
    sender->expected--;
    if (!item->place.list && sender->announced)
        deliver(self, item);
    else if (!item->place.list)
        hold(item);
    while (sender->announced && held->first && OWNER(held->first, letter, place)->ended)
        deliver(self, take_first(sender, channel));
    inbox_see_off(self, sender);
}

/* The app has been told of this peer: let through what waited only for that. */
void inbox_open(session *self, peer *sender) {
    sender->announced = true;
    for (unsigned channel = 0; channel < ARNET_CHANNEL_COUNT; channel++) {
        const list_item *last = sender->held[channel].last;
        bool blocked = false;
        for (bool more = last != NULL; more;) {
            letter *item = take_first(sender, channel);
            more = &item->place != last;
            blocked |= !item->ended;
            if (blocked && item->event.code == ARNET_RELIABLE_ORDERED)
                hold(item);
            else
                deliver(self, item);
        }
    }
}

void inbox_discard(session *self, peer *sender) {
    for (unsigned channel = 0; channel < ARNET_CHANNEL_COUNT; channel++)
        while (sender->held[channel].first)
            letter_free(self, take_first(sender, channel));
    map_clear(&sender->stamps);
}
