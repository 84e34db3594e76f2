/* All of a node's changing memory comes from its pool, which recycles blocks by size so that a
 * steady session never calls the app's allocator, and counts them for the memory budget. */
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include "base/memory.h"

enum { POOL_CLASSES = 62 }; /* 64 B to 2.5 MiB, four to each doubling */

typedef struct pool_class {
    void *spare; /* a list, linked through the blocks */
    uint32_t count;
    uint32_t unused; /* the least that `count` has been since the last trim */
} pool_class;

typedef struct pool {
    arnet_allocator allocator; /* the pool itself, for containers */
    const arnet_allocator *source;
    uint64_t in_use, spare_bytes, most_spare;
    pool_class classes[POOL_CLASSES];
} pool;

void pool_init(pool *blocks, const arnet_allocator *source, uint64_t most_spare);
void pool_free(pool *blocks);

void *pool_take(pool *blocks, size_t size);
void *pool_take_zeroed(pool *blocks, size_t size);
void pool_give(pool *blocks, void *block, size_t size);

/* Returns to the app's allocator the blocks that nothing has needed since the last trim. */
void pool_trim(pool *blocks);

#endif
