/* A fixed ring of datagrams, which are copied in and lent out. */
#ifndef TRANSPORT_FEED_QUEUE_H
#define TRANSPORT_FEED_QUEUE_H

#include <arnet/transport.h>

#include <stdbool.h>
#include <stddef.h>

typedef struct feed_queue {
    uint8_t *slots;
    size_t slot_size;
    uint32_t limit;
    uint32_t head;
    uint32_t count;
} feed_queue;

bool feed_queue_init(feed_queue *queue, const arnet_allocator *allocator, uint32_t limit,
                     uint32_t max_datagram);
void feed_queue_free(feed_queue *queue, const arnet_allocator *allocator);

static inline bool feed_queue_is_full(const feed_queue *queue) {
    return queue->count == queue->limit;
}

/* The queue must have room, and the datagram must be no larger than `max_datagram`. */
void feed_queue_push(feed_queue *queue, const arnet_datagram *datagram, uint64_t time);

/* What it fills stays valid until the next take, whatever is pushed meanwhile. */
uint32_t feed_queue_take(feed_queue *queue, arnet_datagram *datagrams, uint32_t capacity,
                         uint32_t stride);

#endif
