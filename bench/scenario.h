/* A scenario: work that either library can do, and the figures that come of it. */
#ifndef BENCH_SCENARIO_H
#define BENCH_SCENARIO_H

#include "library.h"
#include "results.h"

/* One library's turn in one round. */
typedef struct trial {
    const library *net;
    size_t column; /* ARNET or ENET */
    uint32_t round;
    uint32_t rounds;
    bool quick;
    const void *work;
    results *results;
} trial;

/* The headline comes first, with the suffix "". */
static inline void record(const trial *turn, const char *suffix, const char *unit, double figure) {
    series_add(&results_row(turn->results, suffix, unit)->rounds[turn->column], figure);
}

typedef struct scenario {
    const char *name;
    const char *summary;
    uint32_t rounds;
    void (*measure)(const trial *turn);
    const void *work;
    bool pooled;     /* its rounds differ by design, so it reports their mean and not the median */
    bool no_library; /* its figures stand in arnet's column, and ENet has no turn */
    bool needs_data; /* from ARNET_DATA */
} scenario;

extern const scenario small_scenario, burst_scenario, single_scenario, bulk_scenario,
    plain_scenario;
extern const scenario fanout_scenario, scale_scenario;
extern const scenario lossy_scenario, lossy_bursts_scenario, mixed_scenario, goodput_scenario,
    share_scenario;
extern const scenario traces_scenario;
extern const scenario overhead_scenario, idle_scenario, join_scenario;
extern const scenario memory_scenario, allocations_scenario;
extern const scenario limits_scenario;

#endif
