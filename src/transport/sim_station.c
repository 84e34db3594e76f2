/* What a node sees of the simulator: a clock, a source of randomness and a transport. */
#include "transport/sim_network.h"

#include "base/options.h"

enum { MAX_DATAGRAM = 1500 - 28 }; /* as UDP over IPv4 */

static uint64_t station_clock(void *user) {
    const sim_station *station = user;
    return station->sim->now;
}

/* Byte by byte, so that a seed means the same on machines of either byte order. */
static void station_random(void *user, uint8_t *bytes, uint32_t size) {
    sim_station *station = user;
    uint64_t bits = 0;
    for (uint32_t i = 0; i < size; i++) {
        bits = i % 8 ? bits >> 8 : sim_random_next(&station->node_random);
        bytes[i] = (uint8_t)bits;
    }
}

static uint32_t station_max_datagram(void *context, const arnet_address *remote) {
    (void)context;
    return sim_is_address(remote) ? MAX_DATAGRAM : 0;
}

static uint32_t station_receive(void *context, uint64_t now, arnet_datagram *datagrams,
                                uint32_t capacity, uint32_t stride) {
    sim_station *station = context;
    uint32_t count = 0;
    (void)now;
    sim_end_loans(station);
    while (count < capacity && station->inbox.first) {
        const sim_packet *packet = sim_lend_arrival(station);
        const arnet_datagram datagram = {.time = packet->timer.time,
                                         .size = packet->size,
                                         .data = packet->data,
                                         .remote = &packet->source};
        strided_write(datagrams, count++, stride, &datagram, sizeof datagram);
    }
    return count;
}

static uint32_t station_send(void *context, uint64_t now, const arnet_datagram *datagrams,
                             uint32_t count, uint32_t stride) {
    (void)now;
    for (uint32_t i = 0; i < count; i++)
        sim_send(context, strided_at(datagrams, i, stride));
    return count;
}

static uint64_t station_deadline(void *context) {
    const sim_station *station = context;
    return station->inbox.first ? station->sim->now : ARNET_NEVER;
}

static uint32_t station_own_addresses(void *context, arnet_address *addresses, uint32_t capacity,
                                      uint32_t stride) {
    arnet_address own = sim_station_address(context);
    if (capacity)
        strided_write(addresses, 0, stride, &own, sizeof own);
    return capacity > 0;
}

/* The station outlives its node, since datagrams that are under way point to it. */
static void station_lose_node(void *context) {
    sim_station *station = context;
    while (station->inbox.first)
        sim_lend_arrival(station);
    sim_end_loans(station);
    station->node = NULL;
}

int32_t sim_station_create_node(sim_station *station, arnet_node_options *options) {
    const arnet_transport transport = {.size = sizeof transport,
                                       .context = station,
                                       .name = "sim",
                                       .max_datagram = station_max_datagram,
                                       .receive = station_receive,
                                       .send = station_send,
                                       .deadline = station_deadline,
                                       .destroy = station_lose_node,
                                       .own_addresses = station_own_addresses};
    options->size = sizeof *options;
    options->clock = station_clock;
    options->clock_user = station;
    if (!options->random) {
        options->random = station_random;
        options->random_user = station;
    }
    arnet_node *node = NULL;
    int32_t result = arnet_create(options, &node);
    if (result >= 0)
        result = arnet_add_transport(node, &transport);
    if (result < 0) {
        error_describe(&station->sim->detail, arnet_error_detail(node));
        arnet_destroy(node);
        return result;
    }
    station->node = node;
    return ARNET_OK;
}
