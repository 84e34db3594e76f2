#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stdint.h>

typedef struct random_source {
    void (*fill)(void *user, uint8_t *bytes, uint32_t size);
    void *user;
} random_source;

static inline void random_fill(const random_source *random, void *bytes, uint32_t size) {
    random->fill(random->user, bytes, size);
}

static inline uint64_t random_u64(const random_source *random) {
    uint64_t value = 0;
    random_fill(random, &value, sizeof value);
    return value;
}

#endif
