/* SplitMix64. Each link and node draws from a stream of its own, so that a change to one part of a
 * test leaves the luck of the others as it was. */
#ifndef TRANSPORT_SIM_RANDOM_H
#define TRANSPORT_SIM_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct sim_random {
    uint64_t state;
} sim_random;

static inline uint64_t sim_random_next(sim_random *random) {
    uint64_t bits = random->state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

static inline sim_random sim_random_split(sim_random *parent) {
    return (sim_random){sim_random_next(parent)};
}

/* Bounds are far below 2^64, so the remainder's bias cannot be seen. */
static inline uint64_t sim_random_below(sim_random *random, uint64_t bound) {
    return sim_random_next(random) % bound;
}

static inline bool sim_random_chance(sim_random *random, double share) {
    return share > 0 && (double)(sim_random_next(random) >> 11) * 0x1p-53 < share;
}

#endif
