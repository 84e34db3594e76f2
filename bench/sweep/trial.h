/* One simulated link, kept full by a transfer, with a small message 60 times a second beside it. */
#ifndef BENCH_SWEEP_TRIAL_H
#define BENCH_SWEEP_TRIAL_H

#include <arnet/arnet.h>

#include <stdbool.h>

typedef struct trial {
    arnet_sim_link link;                 /* the same in both directions */
    bool framed_sender, framed_receiver; /* it runs once a frame, and not whenever it has work */
    uint64_t first_delay; /* if set, the link's delay until the warm-up's last second */
    uint64_t warm_up, duration;
    uint64_t rival_after; /* if set, a second sender joins this much later, on the same link */
    uint64_t seed;
} trial;

typedef struct phase {
    double use;      /* the transfer's payload over the link's rate */
    double share;    /* of that payload, the smaller sender's */
    double wait_p99; /* of the small messages, in ms beyond the link's own delay and jitter */
} phase;

typedef struct outcome {
    phase start, steady; /* during the warm-up, and after it */
    double lost;         /* the sender's share of packets */
} outcome;

/* Ends the program if the session does not last. */
outcome trial_run(const trial *plan);

#endif
