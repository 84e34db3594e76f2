/* A fresh session over loopback: the host in one process, and its guests in another. */
#ifndef BENCH_PAIR_H
#define BENCH_PAIR_H

#include "library.h"
#include "proxy.h"

#include <stddef.h>

/* One of the two processes. */
typedef struct end {
    const library *net;
    bool is_host;
    uint32_t guests;
    uint32_t endpoint_count;
    void *endpoints[MAX_GUESTS];
    double link_started;
    double join_seconds; /* of the last guest */
    struct board *board;
    uint32_t meetings;
} end;

/* What an end does once everyone is connected. It finishes with end_meet(), so that neither end
 * closes while the other needs it. */
typedef void (*role)(end *self, void *state);

typedef struct pair {
    const library *net;
    role host;
    role guests;
    setup setup;
    const impairment *link; /* or NULL, for bare loopback */
} pair;

/* Both roles share `state`. Ends the program if either fails or hangs. */
void pair_run(pair session, void *state, size_t state_size);

/* Pumps each endpoint once, and sleeps for at most `wait` seconds. Here and below, a NULL handler
 * means that no message may come. */
void end_pump(end *self, double wait, message_handler handler, void *user);
void end_pump_until(end *self, double time, message_handler handler, void *user);

/* Pumps until the other end is here too. Nothing sent afterwards reaches this handler. */
void end_meet(end *self, message_handler handler, void *user);

#endif
