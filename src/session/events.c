#include "session/events.h"

#include "base/numbers.h"
#include "session/record.h"

#include <string.h>

typedef struct entry {
    arnet_event event;
    buffer *holder;
    bool compressed;
} entry;

enum { CHUNK_SIZE = 16 * 1024 - 64, SMALL_QUEUE = 64 };

static const _Alignas(8) char no_data[8] = "";

void events_init(event_queue *events, pool *blocks) {
    *events = (event_queue){.pool = blocks, .entries = ring_of(&blocks->allocator, sizeof(entry))};
}

void events_free(event_queue *events) {
    events->lent = events->entries.count;
    events_release(events);
    ring_clear(&events->entries);
    buffer_drop(events->chunk);
}

void events_trim(event_queue *events) {
    uint32_t needed = max32(max32(events->most, events->entries.count), SMALL_QUEUE);
    if (events->entries.capacity / 4 > needed)
        ring_resize(&events->entries, needed);
    events->most = 0;
}

static bool reserve_data(event_queue *events, uint32_t size) {
    buffer *chunk = events->chunk;
    if (chunk && chunk->holders == 1)
        chunk->filled = 0;
    if (chunk && chunk->size - chunk->filled >= event_data_room(size))
        return true;
    buffer *fresh = buffer_new(events->pool, max32(CHUNK_SIZE, event_data_room(size)));
    if (!fresh)
        return false;
    buffer_drop(chunk);
    events->chunk = fresh;
    return true;
}

bool events_reserve(event_queue *events, uint32_t size) {
    return ring_reserve(&events->entries, 2) && reserve_data(events, size);
}

static uint64_t weight(const arnet_event *event) {
    return sizeof(entry) + event->data_size;
}

static uint64_t *account_of(event_queue *events, const arnet_event *event) {
    bool unreliable = event->kind == ARNET_EVENT_MESSAGE && !mode_is_reliable(event->code);
    return unreliable ? &events->unpolled_unreliable : &events->unpolled[event->channel];
}

static entry *add(event_queue *events, const arnet_event *event, buffer *holder, const void *data) {
    entry *added = ring_push_reserved(&events->entries);
    *added = (entry){*event, holder ? buffer_hold(holder) : NULL, false};
    added->event.data = data;
    *account_of(events, event) += weight(event);
    return added;
}

static void *add_to_chunk(event_queue *events, const arnet_event *event) {
    uint8_t *data = events->chunk->data + events->chunk->filled;
    events->chunk->filled += event_data_room(event->data_size);
    data[event->data_size] = 0;
    add(events, event, events->chunk, data);
    return data;
}

void *events_push(event_queue *events, const arnet_event *event) {
    return events_reserve(events, event->data_size) ? add_to_chunk(events, event) : NULL;
}

bool events_push_buffer(event_queue *events, const arnet_event *event, buffer *bytes) {
    if (!ring_reserve(&events->entries, 2))
        return false;
    add(events, event, bytes, bytes->data)->compressed = bytes->size < event->data_size;
    return true;
}

void events_push_last(event_queue *events, arnet_event event, const char *text) {
    uint32_t size = (uint32_t)strlen(text);
    if (size && reserve_data(events, size)) {
        event.data_size = size;
        memcpy(add_to_chunk(events, &event), text, size + 1);
    } else {
        add(events, &event, NULL, no_data);
    }
}

void events_release(event_queue *events) {
    events->most = max32(events->most, events->entries.count);
    for (; events->lent; events->lent--) {
        buffer_drop(((entry *)ring_at(&events->entries, 0))->holder);
        ring_pop(&events->entries);
    }
}

static arnet_event undecodable(const arnet_event *message) {
    static const _Alignas(8) char sentence[] =
        "a compressed message did not decompress to its stated size";
    return (arnet_event){.kind = ARNET_EVENT_ERROR,
                         .code = ARNET_ERROR_MALFORMED,
                         .peer = message->peer,
                         .data = sentence,
                         .data_size = sizeof sentence - 1};
}

int32_t events_take(event_queue *events, compressor *zstd, arnet_event *event) {
    if (!events_waiting(events))
        return 0;
    entry *next = ring_at(&events->entries, events->lent);
    int32_t result = ARNET_OK;
    if (next->compressed) {
        buffer *plain = NULL;
        result = decompress(zstd, next->holder, next->event.data_size, &plain);
        if (result == ARNET_ERROR_NO_MEMORY)
            return result;
        buffer_drop(next->holder);
        next->holder = plain;
        next->event.data = plain ? plain->data : NULL;
    }
    *account_of(events, &next->event) -= weight(&next->event);
    events->lent++;
    *event = result == ARNET_OK ? next->event : undecodable(&next->event);
    return 1;
}
