/* A fixture for tests of internal modules: `*state` is a pool, which must be empty at the end. */
#ifndef SUPPORT_TEST_POOL_H
#define SUPPORT_TEST_POOL_H

#include "base/pool.h"
#include "support/test_heap.h"
#include "support/testing.h"

typedef struct test_pool {
    pool pool;
    test_heap heap;
    arnet_allocator allocator;
} test_pool;

#define POOL_TEST(test) cmocka_unit_test_setup_teardown(test, test_pool_setup, test_pool_teardown)
int test_pool_setup(void **state);
int test_pool_teardown(void **state);

#endif
