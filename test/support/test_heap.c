#include "support/test_heap.h"

#include <stddef.h>
#include <stdlib.h>

/* The size is kept in front of the block, where it keeps malloc's alignment. */
typedef union header {
    uint64_t size;
    max_align_t alignment;
} header;

static bool must_fail(const test_heap *heap) {
    if (heap->fail_at == 0)
        return false;
    return heap->keeps_failing ? heap->requests >= heap->fail_at : heap->requests == heap->fail_at;
}

static void *allocate(void *user, uint64_t size) {
    test_heap *heap = user;
    heap->requests++;
    header *block = must_fail(heap) ? NULL : malloc(sizeof *block + size);
    if (!block) {
        heap->failures++;
        return NULL;
    }
    block->size = size;
    heap->bytes += size;
    if (heap->bytes > heap->peak)
        heap->peak = heap->bytes;
    return block + 1;
}

static void release(void *user, void *memory, uint64_t size) {
    test_heap *heap = user;
    header *block = (header *)memory - 1;
    heap->wrong_sizes += block->size != size;
    heap->bytes -= block->size;
    free(block);
}

arnet_allocator test_heap_allocator(test_heap *heap) {
    return (arnet_allocator){allocate, release, heap};
}

void test_heap_exhaust(test_heap *heap) {
    heap->fail_at = heap->requests + 1;
    heap->keeps_failing = true;
}

void test_heap_recover(test_heap *heap) {
    heap->fail_at = 0;
}

bool test_heap_is_clean(const test_heap *heap) {
    return heap->bytes == 0 && heap->wrong_sizes == 0;
}
