/* The simulator's insides: stations, and the datagrams on their way between them. */
#ifndef TRANSPORT_SIM_NETWORK_H
#define TRANSPORT_SIM_NETWORK_H

#include "base/heap.h"
#include "base/list.h"
#include "base/pool.h"
#include "transport/sim_link.h"

typedef struct sim_station sim_station;

typedef struct sim_packet {
    heap_item timer; /* when it leaves the link that it is on; at last, when it arrived */
    list_item waiting;
    sim_station *sender; /* NULL if it was injected */
    sim_station *receiver;
    uint32_t receiver_binding; /* as it was when this was sent */
    uint32_t size;
    bool is_on_downlink;
    arnet_address source;
    uint8_t data[];
} sim_packet;

struct sim_station {
    arnet_sim *sim;
    arnet_node *node; /* NULL once destroyed */
    int32_t id;
    uint32_t side;
    uint16_t network, port; /* with the id, its address */
    sim_link up, down;
    sim_random node_random;
    list inbox;
    uint64_t inbox_bytes;
    list lent; /* to the node, until its next receive */
    arnet_sim_stats stats;
    struct sim_radio *radio; /* NULL if it has none */
};

struct arnet_sim {
    arnet_allocator allocator;
    pool packets;
    uint64_t now;
    sim_random random;
    heap under_way;
    ring stations;    /* of sim_station *, by id from 1 */
    ring traces;      /* of sim_trace *, likewise */
    list connections; /* between radios */
    arnet_sim_tap tap;
    void *tap_user;
    error_detail detail;
};

/* sim_network.c */

/* NULL if there is none. */
sim_station *sim_find_station(const arnet_sim *sim, int32_t id);
arnet_address sim_station_address(const sim_station *station);
bool sim_is_address(const arnet_address *address);

void sim_send(sim_station *sender, const arnet_datagram *datagram);
/* Fails only for lack of memory. */
bool sim_inject(sim_station *receiver, const arnet_address *source, const uint8_t *data,
                uint32_t size);
/* Carries all that is due by `time`, and leaves the clock there. */
void sim_run_until(arnet_sim *sim, uint64_t time);

/* Returns the oldest datagram in the inbox, or NULL. It lasts until sim_end_loans(). */
const sim_packet *sim_lend_arrival(sim_station *station);
void sim_end_loans(sim_station *station);
void sim_drop_all_under_way(arnet_sim *sim);

/* sim_station.c */

/* Makes the station's node, with the simulator's clock, randomness and transport. */
int32_t sim_station_create_node(sim_station *station, arnet_node_options *options);

#endif
