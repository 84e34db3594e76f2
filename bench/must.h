#ifndef BENCH_MUST_H
#define BENCH_MUST_H

#include <err.h>

/* Passes on the result of an allocation, or ends the process. */
static inline void *must(void *allocated) {
    if (!allocated)
        errx(1, "out of memory");
    return allocated;
}

#endif
