#include "heap.h"

#include <malloc.h>

/* ENet's hooks have no argument that could carry these, and its free has no size. */
static size_t bytes_held;
static size_t allocations;

void *heap_allocate(size_t size) {
    void *memory = malloc(size);
    bytes_held += malloc_usable_size(memory);
    allocations++;
    return memory;
}

void heap_release(void *memory) {
    bytes_held -= malloc_usable_size(memory);
    free(memory);
}

double heap_bytes_held(void) {
    return (double)bytes_held;
}

double heap_allocations(void) {
    return (double)allocations;
}
