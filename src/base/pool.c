#include "base/pool.h"

#include "base/numbers.h"

#include <string.h>

/* Recycling would otherwise hide a use after free, or an overrun into a block's slack. */
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define POOL_SANITIZED
#endif
#endif
#if defined(POOL_SANITIZED) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#define FORBID(block, size) ASAN_POISON_MEMORY_REGION(block, size)
#define ALLOW(block, size) ASAN_UNPOISON_MEMORY_REGION(block, size)
#else
#define FORBID(block, size) ((void)0)
#define ALLOW(block, size) ((void)0)
#endif

#define ALWAYS_SPARE (256 * KIB)

static size_t class_size(unsigned index) {
    return (size_t)(4 + index % 4) << (4 + index / 4);
}

static unsigned class_of(size_t size) {
    if (size <= 64)
        return 0;
    unsigned doubling = highest_bit(size - 1);
    return (doubling - 6) * 4 + (unsigned)((size - 1) >> (doubling - 2)) - 3;
}

static void *take_spare(pool *blocks, unsigned index) {
    pool_class *spares = &blocks->classes[index];
    void *block = spares->spare;
    ALLOW(block, class_size(index));
    memcpy(&spares->spare, block, sizeof(void *));
    spares->unused = min32(spares->unused, --spares->count);
    blocks->spare_bytes -= class_size(index);
    return block;
}

void *pool_take(pool *blocks, size_t size) {
    unsigned index = class_of(size);
    size_t rounded = index < POOL_CLASSES ? class_size(index) : size;
    uint8_t *block = index < POOL_CLASSES && blocks->classes[index].spare
                         ? take_spare(blocks, index)
                         : memory_allocate(blocks->source, rounded);
    if (!block)
        return NULL;
    FORBID(block + size, rounded - size);
    blocks->in_use += rounded;
    return block;
}

void *pool_take_zeroed(pool *blocks, size_t size) {
    return memory_allocate_zeroed(&blocks->allocator, size);
}

void pool_give(pool *blocks, void *block, size_t size) {
    if (!block)
        return;
    unsigned index = class_of(size);
    size_t rounded = index < POOL_CLASSES ? class_size(index) : size;
    blocks->in_use -= rounded;
    ALLOW(block, rounded);
    if (index >= POOL_CLASSES || blocks->spare_bytes + rounded > blocks->most_spare) {
        memory_release(blocks->source, block, rounded);
        return;
    }
    pool_class *spares = &blocks->classes[index];
    memcpy(block, &spares->spare, sizeof(void *));
    FORBID((uint8_t *)block + sizeof(void *), rounded - sizeof(void *));
    spares->spare = block;
    spares->count++;
    blocks->spare_bytes += rounded;
}

static void *allocate_from_pool(void *user, uint64_t size) {
    return pool_take(user, (size_t)size);
}

static void release_to_pool(void *user, void *memory, uint64_t size) {
    pool_give(user, memory, (size_t)size);
}

void pool_init(pool *blocks, const arnet_allocator *source, uint64_t most_spare) {
    *blocks = (pool){.allocator = {allocate_from_pool, release_to_pool, blocks},
                     .source = source,
                     .most_spare = most_spare};
}

void pool_free(pool *blocks) {
    for (unsigned i = 0; i < POOL_CLASSES; i++)
        while (blocks->classes[i].spare)
            memory_release(blocks->source, take_spare(blocks, i), class_size(i));
}

void pool_trim(pool *blocks) {
    for (unsigned i = POOL_CLASSES; i--;) {
        pool_class *spares = &blocks->classes[i];
        for (uint32_t n = spares->unused; n && blocks->spare_bytes > ALWAYS_SPARE; n--)
            memory_release(blocks->source, take_spare(blocks, i), class_size(i));
        spares->unused = spares->count;
    }
}
