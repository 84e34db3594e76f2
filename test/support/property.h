/* Seeded property tests: one scenario, run on many random networks.
 *
 *     ARNET_SEEDS=5000   how many networks each property is tried on (default 200)
 *     ARNET_SEED=1234    only that one, as a failure asks for */
#ifndef SUPPORT_PROPERTY_H
#define SUPPORT_PROPERTY_H

#include "support/world.h"

/* A test that calls for_each_seed(). If it fails, or a sanitizer stops it, its seed is printed. */
#define PROPERTY_TEST(test) cmocka_unit_test_setup_teardown(test, world_setup, property_teardown)
int property_teardown(void **state);

/* Runs the scenario in a new world for each seed, and returns how many there were. */
uint64_t for_each_seed(void **state, void (*scenario)(world *w, void *user), void *user);

/* Options for a node on a random network, where ten seconds of silence need not mean death. */
#define PATIENT_NODE (&(arnet_node_options){.timeout = 60 * SECONDS})

/* Rolls the player's frame rate, and each direction of its link. A guest gets a bad link; a host
 * gets a milder one, since all traffic crosses it too. Returns the share of small datagrams that
 * should survive the way up, and that for the way down. */
typedef struct survival {
    float up, down;
} survival;
survival roll_network(player *p, bool is_host);

/* Short partitions and changes of address. All zero is calm. */
typedef struct storm {
    player *cut_off;
    uint64_t until;
} storm;

/* Call once a step: now and then something happens to one of the guests in the session. */
void storm_step(storm *s, const player *host);
void storm_end(storm *s);

#endif
