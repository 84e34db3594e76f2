/* A simulated network in virtual time, for testing multiplayer without phones.
 *
 * Its nodes are real nodes: only their clock, randomness and transport are the simulator's, so a
 * run repeats exactly from its seed. Each sits on a station, with one link up to the network and
 * one down from it. A datagram crosses its sender's uplink and then its receiver's downlink. */
#ifndef ARNET_SIM_H
#define ARNET_SIM_H

#include "transport.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct arnet_sim arnet_sim;

typedef struct arnet_sim_options {
    uint32_t size;
    uint32_t flags; /* none yet */
    uint64_t seed;
    const arnet_allocator *allocator; /* for the network; each node has its own */
} arnet_sim_options;

/* One direction of a station's link. All zero is perfect, and that is how a link starts. */
typedef struct arnet_sim_link {
    uint32_t size;
    uint32_t mtu;    /* larger datagrams vanish */
    uint64_t delay;  /* one way */
    uint64_t jitter; /* a further delay, uniform from 0 to this; it reorders */
    uint64_t rate;   /* bits a second; each datagram is charged 28 bytes of header */
    uint64_t queue;  /* what would wait longer for the rate or trace is dropped; default 100 ms */
    float loss;      /* the share that is lost, 0 to 1 */
    float burst;     /* the mean length of a run of losses; default: losses are independent */
    float duplicate; /* the share that arrives twice */
    float corrupt;   /* the share that has a bit flipped */
    int32_t trace;   /* from arnet_sim_add_trace(), in place of a rate */
    uint32_t reserved;
} arnet_sim_link;

enum { ARNET_SIM_UP = 1, ARNET_SIM_DOWN = 2, ARNET_SIM_BOTH = 3 };

ARNET_API int32_t arnet_sim_create(const arnet_sim_options *options, arnet_sim **sim);

/* Destroys the nodes that are still on it too. NULL is ignored. */
ARNET_API void arnet_sim_destroy(arnet_sim *sim);

/* arnet_create() on a new station. Returns the station's id, above 0. arnet_destroy() may end the
 * node at any time. */
ARNET_API int32_t arnet_sim_create_node(arnet_sim *sim, const arnet_node_options *options,
                                        arnet_node **node);

/* The station's address, for arnet_join(). */
ARNET_API int32_t arnet_sim_get_address(const arnet_sim *sim, int32_t station,
                                        arnet_address *address);

/* Changes one or both directions, at any time. */
ARNET_API int32_t arnet_sim_set_link(arnet_sim *sim, int32_t station, int32_t directions,
                                     const arnet_sim_link *link);

/* Reads a recorded link and returns its id, above 0. It loops when it ends. */
ARNET_API int32_t arnet_sim_add_trace(arnet_sim *sim, const char *text, uint32_t size);

/* Stations reach each other only while they are on the same side. All start on side 0. */
ARNET_API int32_t arnet_sim_set_side(arnet_sim *sim, int32_t station, uint32_t side);

enum { ARNET_SIM_NEW_PORT = 1, ARNET_SIM_NEW_MACHINE = 2 };

/* Changes a station's address without telling its node, as a NAT or a change of network does. */
ARNET_API int32_t arnet_sim_rebind(arnet_sim *sim, int32_t station, int32_t change);

/* The virtual clock. */
ARNET_API uint64_t arnet_sim_now(const arnet_sim *sim);

/* Moves the clock on and carries datagrams; running the nodes' frames is up to you. */
ARNET_API void arnet_sim_advance(arnet_sim *sim, uint64_t duration);

/* When a datagram next arrives or a node's deadline comes, for a test that jumps from one moment to
 * the next; never before now. ARNET_NEVER if nothing will happen. */
ARNET_API uint64_t arnet_sim_deadline(const arnet_sim *sim);

/* Sees every datagram as it is sent, before its links do; `to` is 0 if no station has the address.
 * Returning 0 drops it. */
typedef int32_t (*arnet_sim_tap)(void *user, int32_t from, int32_t to, const uint8_t *data,
                                 uint32_t size);
ARNET_API void arnet_sim_set_tap(arnet_sim *sim, arnet_sim_tap tap, void *user);

/* Hands a station up to 65,535 bytes at once, as if they came from `from`. */
ARNET_API int32_t arnet_sim_inject(arnet_sim *sim, const arnet_address *from, int32_t station,
                                   const uint8_t *data, uint32_t size);

#ifdef __cplusplus
}
#endif
#endif
