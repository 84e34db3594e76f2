/* One direction of a station's link. It holds no datagrams: as each enters, it decides when and in
 * what shape that one comes out. */
#ifndef TRANSPORT_SIM_LINK_H
#define TRANSPORT_SIM_LINK_H

#include "transport/sim_random.h"
#include "transport/sim_trace.h"

#include <arnet/sim.h>

typedef struct sim_link {
    arnet_sim_link settings;
    sim_random random;

    /* Gilbert's model: the chance of a loss, after a datagram that passed and after one lost. */
    double loss_after[2];
    bool lost_last;

    /* At a rate: when the queue empties, and the fraction beyond, in 1/rate of a microsecond. */
    uint64_t busy_until, busy_fraction;

    /* With a trace: when its current lap began, and how much capacity since then is spoken for. */
    const sim_trace *trace;
    uint64_t lap_start, bits_used;
} sim_link;

typedef struct sim_copy {
    uint64_t time;
    bool is_corrupt;
    uint32_t flipped_bit;
} sim_copy;

typedef struct sim_fate {
    uint32_t count; /* of copies that come out */
    bool overflowed;
    sim_copy copies[2];
} sim_fate;

/* Returns NULL, or what is wrong with them. */
const char *sim_link_check(const arnet_sim_link *settings);

/* `trace` is the one that the settings name, or NULL. */
void sim_link_set(sim_link *link, const arnet_sim_link *settings, const sim_trace *trace,
                  uint64_t now);

/* Datagrams must enter in order of time. */
sim_fate sim_link_cross(sim_link *link, uint64_t now, uint32_t size);

#endif
