/* An allocator that counts, and fails on request. All zero is a heap that never fails. */
#ifndef SUPPORT_TEST_HEAP_H
#define SUPPORT_TEST_HEAP_H

#include <arnet/base.h>

#include <stdbool.h>

typedef struct test_heap {
    uint64_t bytes; /* allocated now */
    uint64_t peak;
    uint64_t requests;
    uint64_t failures;
    uint64_t wrong_sizes; /* releases that named another size than was asked for */

    uint64_t fail_at;   /* the request that fails, counted from 1 */
    bool keeps_failing; /* and every one after it */
} test_heap;

arnet_allocator test_heap_allocator(test_heap *heap);

/* Every request fails from now until test_heap_recover(). */
void test_heap_exhaust(test_heap *heap);
void test_heap_recover(test_heap *heap);

/* Whether all has been given back, each block with its own size. */
bool test_heap_is_clean(const test_heap *heap);

#endif
