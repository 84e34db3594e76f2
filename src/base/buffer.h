/* Counted bytes with several holders: a broadcast is stored once, and a large message is relayed
 * from the buffer that it is still arriving into. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/pool.h"

typedef struct buffer {
    pool *pool;
    uint32_t holders;
    uint32_t size;
    uint32_t filled;            /* the bytes from the start that are there so far */
    _Alignas(8) uint8_t data[]; /* `size` bytes and a NUL */
} buffer;

static inline buffer *buffer_new(pool *blocks, uint32_t size) {
    buffer *bytes = pool_take(blocks, sizeof(buffer) + size + 1);
    if (bytes) {
        *bytes = (buffer){.pool = blocks, .holders = 1, .size = size};
        bytes->data[size] = 0;
    }
    return bytes;
}

buffer *buffer_copy(pool *blocks, const void *data, uint32_t size);

static inline buffer *buffer_hold(buffer *bytes) {
    bytes->holders++;
    return bytes;
}

/* NULL is ignored. */
static inline void buffer_drop(buffer *bytes) {
    if (bytes && !--bytes->holders)
        pool_give(bytes->pool, bytes, sizeof(buffer) + bytes->size + 1);
}

#endif
