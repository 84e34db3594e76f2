/* Time, in seconds. */
#ifndef BENCH_CLOCK_H
#define BENCH_CLOCK_H

#include <time.h>

#define FRAME (1.0 / 60)
#define MILLISECOND 1e-3

static inline double seconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* The same in every process. */
static inline double now(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

/* User and system time of this process. */
static inline double cpu_time(void) {
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

#endif
