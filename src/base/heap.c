#include "base/heap.h"

static heap_item *item_at(const heap *timers, uint32_t index) {
    return *(heap_item **)ring_at(&timers->items, index);
}

static void place(heap *timers, heap_item *item, uint32_t index) {
    *(heap_item **)ring_at(&timers->items, index) = item;
    item->index = index;
}

static bool earlier(const heap_item *a, const heap_item *b) {
    return a->time != b->time ? a->time < b->time : a->serial < b->serial;
}

/* Puts the item where it belongs, starting from the vacant `index`. */
static void settle(heap *timers, heap_item *item, uint32_t index) {
    for (; index && earlier(item, item_at(timers, (index - 1) / 2)); index = (index - 1) / 2)
        place(timers, item_at(timers, (index - 1) / 2), index);
    for (uint32_t child = 2 * index + 1; child < timers->items.count; child = 2 * index + 1) {
        if (child + 1 < timers->items.count &&
            earlier(item_at(timers, child + 1), item_at(timers, child)))
            child++;
        if (!earlier(item_at(timers, child), item))
            break;
        place(timers, item_at(timers, child), index);
        index = child;
    }
    place(timers, item, index);
}

bool heap_add(heap *timers, heap_item *item, uint64_t time) {
    if (!ring_push(&timers->items))
        return false;
    *item = (heap_item){.time = time, .serial = timers->next_serial++};
    settle(timers, item, timers->items.count - 1);
    return true;
}

void heap_move(heap *timers, heap_item *item, uint64_t time) {
    item->time = time;
    settle(timers, item, item->index);
}

void heap_remove(heap *timers, heap_item *item) {
    heap_item *last = item_at(timers, --timers->items.count);
    if (last != item)
        settle(timers, last, item->index);
}
