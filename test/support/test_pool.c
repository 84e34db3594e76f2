#include "support/test_pool.h"

int test_pool_setup(void **state) {
    test_pool *fixture = must_allocate(sizeof *fixture);
    fixture->allocator = test_heap_allocator(&fixture->heap);
    pool_init(&fixture->pool, &fixture->allocator, 32 * MIB);
    *state = fixture;
    return 0;
}

int test_pool_teardown(void **state) {
    test_pool *fixture = *state;
    pool_free(&fixture->pool);
    bool clean = !fixture->pool.in_use && test_heap_is_clean(&fixture->heap);
    free(fixture);
    return clean ? 0 : -1;
}
