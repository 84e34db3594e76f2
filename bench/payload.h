/* What every scenario sends: slices of one run of random bytes. Being random, they do not
 * compress, and they show any loss, repeat or swap. */
#ifndef BENCH_PAYLOAD_H
#define BENCH_PAYLOAD_H

#include <stdint.h>

enum { SMALL_MESSAGE = 32, KIB = 1024, MIB = 1024 * KIB };

/* Once, before any process is started. */
void payload_prepare(void);

/* Message `index` of a stream of messages of `size` bytes, a power of two. */
const uint8_t *payload_at(uint32_t size, uint32_t index);

/* Ends the process unless `data` is that message. */
void payload_check(uint32_t size, uint32_t index, const uint8_t *data, uint32_t data_size);

#endif
