/* Timers: intrusive items, earliest first, and in the order of adding among equals. */
#ifndef BASE_HEAP_H
#define BASE_HEAP_H

#include "base/ring.h"

typedef struct heap_item {
    uint64_t time, serial;
    uint32_t index;
} heap_item;

typedef struct heap {
    ring items; /* of heap_item * */
    uint64_t next_serial;
} heap;

static inline heap heap_of(const arnet_allocator *allocator) {
    return (heap){ring_of(allocator, sizeof(heap_item *)), 0};
}

static inline void heap_clear(heap *timers) {
    ring_clear(&timers->items);
}

static inline heap_item *heap_first(const heap *timers) {
    return timers->items.count ? *(heap_item **)ring_at(&timers->items, 0) : NULL;
}

bool heap_add(heap *timers, heap_item *item, uint64_t time);
void heap_move(heap *timers, heap_item *item, uint64_t time);
void heap_remove(heap *timers, heap_item *item);

#endif
