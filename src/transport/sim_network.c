/* A datagram waits in the heap twice, once for each link. It enters the downlink only when its time
 * comes, so that the traffic of many senders queues there in the order of arriving. */
#include "transport/sim_network.h"

#include "base/address.h"

#include <string.h>

enum { ADDRESS_SIZE = 6, BUFFER_OVERHEAD = 128 };

sim_station *sim_find_station(const arnet_sim *sim, int32_t id) {
    if (id < 1 || (uint32_t)id > sim->stations.count)
        return NULL;
    return *(sim_station **)ring_at(&sim->stations, (uint32_t)id - 1);
}

/* The low half of the machine is the station's id, so finding a receiver needs no table. */
arnet_address sim_station_address(const sim_station *station) {
    return (arnet_address){.kind = ARNET_ADDRESS_SIM,
                           .size = ADDRESS_SIZE,
                           .bytes = {(uint8_t)(station->network >> 8), (uint8_t)station->network,
                                     (uint8_t)(station->id >> 8), (uint8_t)station->id,
                                     (uint8_t)(station->port >> 8), (uint8_t)station->port}};
}

bool sim_is_address(const arnet_address *address) {
    return address->kind == ARNET_ADDRESS_SIM && address->size == ADDRESS_SIZE;
}

static sim_station *station_at(const arnet_sim *sim, const arnet_address *address) {
    sim_station *station = sim_find_station(sim, address->bytes[2] << 8 | address->bytes[3]);
    if (!station)
        return NULL;
    arnet_address current = sim_station_address(station);
    return address_equal(address, &current) ? station : NULL;
}

static uint32_t binding_of(const sim_station *station) {
    return (uint32_t)station->network << 16 | station->port;
}

/* With no slack after the data, so that a sanitizer sees a read past a datagram's end. */
static size_t packet_size(const sim_packet *packet) {
    return offsetof(sim_packet, data) + packet->size;
}

static sim_packet *make_packet(arnet_sim *sim, const sim_packet *header, const uint8_t *data) {
    sim_packet *packet = pool_take(&sim->packets, packet_size(header));
    if (!packet)
        return NULL;
    memcpy(packet, header, offsetof(sim_packet, data));
    if (header->size > 0)
        memcpy(packet->data, data, header->size);
    return packet;
}

static void free_packet(arnet_sim *sim, sim_packet *packet) {
    pool_give(&sim->packets, packet, packet_size(packet));
}

static void drop(arnet_sim *sim, sim_packet *packet, bool overflowed) {
    if (packet->sender) {
        packet->sender->stats.dropped++;
        packet->sender->stats.overflowed += overflowed;
    }
    free_packet(sim, packet);
}

static bool can_arrive(const sim_packet *packet) {
    const sim_station *receiver = packet->receiver;
    return receiver && receiver->node && binding_of(receiver) == packet->receiver_binding &&
           (!packet->sender || packet->sender->side == receiver->side);
}

static void schedule(arnet_sim *sim, sim_packet *packet, const sim_copy *copy) {
    if (copy->is_corrupt)
        packet->data[copy->flipped_bit / 8] ^= (uint8_t)(1 << copy->flipped_bit % 8);
    if (!heap_add(&sim->under_way, &packet->timer, copy->time))
        drop(sim, packet, false);
}

static void enter_link(arnet_sim *sim, sim_link *link, sim_packet *packet) {
    sim_fate fate = sim_link_cross(link, sim->now, packet->size);
    if (fate.count == 0 || !can_arrive(packet)) {
        drop(sim, packet, fate.overflowed);
        return;
    }
    sim_packet *twin = fate.count > 1 ? make_packet(sim, packet, packet->data) : NULL;
    schedule(sim, packet, &fate.copies[0]);
    if (twin) {
        twin->sender->stats.duplicated++;
        schedule(sim, twin, &fate.copies[1]);
    }
}

static void deliver(arnet_sim *sim, sim_packet *packet) {
    sim_station *receiver = packet->receiver;
    uint64_t buffered = receiver->inbox_bytes + packet->size + BUFFER_OVERHEAD;
    if (buffered > ARNET_SIM_BUFFER) {
        drop(sim, packet, true);
        return;
    }
    receiver->inbox_bytes = buffered;
    receiver->stats.delivered++;
    receiver->stats.bytes_delivered += packet->size;
    list_append(&receiver->inbox, &packet->waiting);
}

static void leave_link(arnet_sim *sim, sim_packet *packet) {
    if (!can_arrive(packet)) {
        drop(sim, packet, false);
    } else if (packet->is_on_downlink) {
        deliver(sim, packet);
    } else {
        packet->is_on_downlink = true;
        enter_link(sim, &packet->receiver->down, packet);
    }
}

/* Removes the datagram that is next to leave its link, if that is by `time`. */
static sim_packet *take_due(arnet_sim *sim, uint64_t time) {
    heap_item *timer = heap_first(&sim->under_way);
    if (!timer || timer->time > time)
        return NULL;
    heap_remove(&sim->under_way, timer);
    return OWNER(timer, sim_packet, timer);
}

void sim_run_until(arnet_sim *sim, uint64_t time) {
    for (sim_packet *packet = take_due(sim, time); packet; packet = take_due(sim, time)) {
        sim->now = packet->timer.time;
        leave_link(sim, packet);
    }
    sim->now = time;
}

void sim_drop_all_under_way(arnet_sim *sim) {
    while (heap_first(&sim->under_way))
        free_packet(sim, take_due(sim, ARNET_NEVER));
}

void sim_send(sim_station *sender, const arnet_datagram *datagram) {
    arnet_sim *sim = sender->sim;
    sim_station *receiver = station_at(sim, datagram->remote);
    const sim_packet header = {.sender = sender,
                               .receiver = receiver,
                               .receiver_binding = receiver ? binding_of(receiver) : 0,
                               .size = datagram->size,
                               .source = sim_station_address(sender)};
    sender->stats.sent++;
    sender->stats.bytes_sent += datagram->size;
    bool passes = !sim->tap || sim->tap(sim->tap_user, sender->id, receiver ? receiver->id : 0,
                                        datagram->data, datagram->size);
    sim_packet *packet = passes ? make_packet(sim, &header, datagram->data) : NULL;
    if (!packet) {
        sender->stats.dropped++;
        return;
    }
    enter_link(sim, &sender->up, packet);
    sim_run_until(sim, sim->now); /* a link with no delay takes no time */
}

bool sim_inject(sim_station *receiver, const arnet_address *source, const uint8_t *data,
                uint32_t size) {
    arnet_sim *sim = receiver->sim;
    const sim_packet header = {.timer.time = sim->now,
                               .receiver = receiver,
                               .receiver_binding = binding_of(receiver),
                               .size = size,
                               .is_on_downlink = true,
                               .source = *source};
    sim_packet *packet = make_packet(sim, &header, data);
    if (!packet)
        return false;
    leave_link(sim, packet);
    return true;
}

const sim_packet *sim_lend_arrival(sim_station *station) {
    list_item *item = list_pop(&station->inbox);
    if (!item)
        return NULL;
    list_append(&station->lent, item);
    const sim_packet *packet = OWNER(item, sim_packet, waiting);
    station->inbox_bytes -= packet->size + BUFFER_OVERHEAD;
    return packet;
}

void sim_end_loans(sim_station *station) {
    while (station->lent.first)
        free_packet(station->sim, OWNER(list_pop(&station->lent), sim_packet, waiting));
}
