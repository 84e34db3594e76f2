#include "transport/feed_queue.h"

#include "base/memory.h"
#include "base/options.h"

#include <stdalign.h>
#include <string.h>

typedef struct slot {
    uint64_t time;
    uint32_t size;
    arnet_address remote;
    arnet_address local;
    uint8_t data[];
} slot;

/* A full queue can be lent out and fill again before the loan ends. */
static uint32_t slot_count(const feed_queue *queue) {
    return 2 * queue->limit;
}

static slot *slot_at(const feed_queue *queue, uint32_t position) {
    size_t index = (queue->head + position) % slot_count(queue);
    return (slot *)(queue->slots + index * queue->slot_size);
}

bool feed_queue_init(feed_queue *queue, const arnet_allocator *allocator, uint32_t limit,
                     uint32_t max_datagram) {
    size_t padded = (max_datagram + alignof(slot) - 1) / alignof(slot) * alignof(slot);
    *queue = (feed_queue){.slot_size = sizeof(slot) + padded, .limit = limit};
    queue->slots = memory_allocate(allocator, slot_count(queue) * queue->slot_size);
    return queue->slots != NULL;
}

void feed_queue_free(feed_queue *queue, const arnet_allocator *allocator) {
    memory_release(allocator, queue->slots, slot_count(queue) * queue->slot_size);
}

void feed_queue_push(feed_queue *queue, const arnet_datagram *datagram, uint64_t time) {
    slot *place = slot_at(queue, queue->count++);
    place->time = time;
    place->size = datagram->size;
    place->remote = *datagram->remote;
    place->local = datagram->local ? *datagram->local : (arnet_address){.kind = ARNET_ADDRESS_NONE};
    memcpy(place->data, datagram->data, datagram->size);
}

uint32_t feed_queue_take(feed_queue *queue, arnet_datagram *datagrams, uint32_t capacity,
                         uint32_t stride) {
    uint32_t count = capacity < queue->count ? capacity : queue->count;
    for (uint32_t i = 0; i < count; i++) {
        const slot *place = slot_at(queue, i);
        arnet_datagram datagram = {.time = place->time,
                                   .size = place->size,
                                   .data = place->data,
                                   .remote = &place->remote};
        if (place->local.kind != ARNET_ADDRESS_NONE)
            datagram.local = &place->local;
        strided_write(datagrams, i, stride, &datagram, sizeof datagram);
    }
    queue->head = (queue->head + count) % slot_count(queue);
    queue->count -= count;
    return count;
}
