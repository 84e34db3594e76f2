#include "base/buffer.h"

#include <string.h>

buffer *buffer_copy(pool *blocks, const void *data, uint32_t size) {
    buffer *bytes = buffer_new(blocks, size);
    if (bytes && size) {
        memcpy(bytes->data, data, size);
        bytes->filled = size;
    }
    return bytes;
}
