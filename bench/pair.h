/* One round: a fresh host and guest, each in its own process, connected over loopback. */
#ifndef BENCH_PAIR_H
#define BENCH_PAIR_H

#include "library.h"

/* What one end does once it is connected. */
typedef void (*role)(const library *net, void *endpoint, const void *work);

/* Of the roles alone: connecting and closing are left out. */
typedef struct pair_cost {
    double cpu_seconds; /* user and system time of both ends */
    double seconds;     /* on the clock, at the guest */
} pair_cost;

/* Ends the program if either end fails or hangs. */
pair_cost pair_run(const library *net, role host, role guest, const void *work);

#endif
