/* A guest streams reliable-ordered messages to a host, which checks every byte. */
#ifndef BENCH_STREAM_H
#define BENCH_STREAM_H

#include "library.h"

#include <stdbool.h>

typedef struct stream_shape {
    uint32_t message_size;
    uint32_t per_flush;
    uint32_t flushes;
    /* How many flushes the guest may be ahead of the host; even. Without a bound, one library or
     * the other would queue the whole stream, and no flush would be the size that it claims. */
    uint32_t window;
} stream_shape;

/* Each runs one round of a stream_shape. */
double stream_messages_per_cpu_second(const library *net, const void *shape, bool quick);
double stream_megabytes_per_second(const library *net, const void *shape, bool quick);

#endif
