/* A connection's events. They are run when a node next looks, which gives the same result as
 * running them on time, since only nodes change what they find. */
#include "transport/sim_radio.h"

#include "base/numbers.h"

#define SUPERVISION_TIMEOUT (2 * SECOND)

/* Connecting, the MTU's exchange and finding the service; a request and its response. */
enum { EVENTS_TO_CONNECT = 8, EVENTS_PER_REQUEST = 2 };

static arnet_sim *sim_of(const sim_radio *radio) {
    return radio->station->sim;
}

static uint32_t mtu_of(const sim_connection *connection) {
    return min32(connection->ends[CENTRAL]->settings.mtu,
                 connection->ends[PERIPHERAL]->settings.mtu);
}

uint32_t sim_value_size(const sim_connection *connection) {
    return min32(mtu_of(connection) - ATT_HEADER, LONGEST_VALUE);
}

static void report(sim_connection *connection, unsigned role, int32_t kind, int32_t code,
                   buffer *data) {
    sim_radio_report(connection->ends[role], connection->ends[!role],
                     (arnet_ble_report){.kind = kind,
                                        .code = code,
                                        .value_size = sim_value_size(connection),
                                        .time = connection->event_at},
                     data);
}

void sim_connect(sim_radio *central, sim_radio *peripheral) {
    arnet_sim *sim = sim_of(central);
    sim_connection *made = pool_take_zeroed(&sim->packets, sizeof *made);
    if (!made)
        return;
    *made = (sim_connection){
        .ends = {central, peripheral},
        .event_at = sim->now + 1 + sim_random_below(&central->random, central->settings.interval),
        .crossed_at = sim->now,
        .task = ARNET_BLE_CONNECT};
    made->queues[0] = made->queues[1] = ring_of(&sim->packets.allocator, sizeof(buffer *));
    list_append(&sim->connections, &made->place);
}

sim_connection *sim_find_connection(const sim_radio *central, const sim_radio *peripheral) {
    sim_connection *each = central ? connection_at(sim_of(central)->connections.first) : NULL;
    while (each && (each->ends[CENTRAL] != central || each->ends[PERIPHERAL] != peripheral))
        each = connection_at(each->place.next);
    return each;
}

static buffer *take_value(sim_connection *connection, unsigned role) {
    buffer *value = *(buffer **)ring_at(&connection->queues[role], 0);
    ring_pop(&connection->queues[role]);
    connection->ends[role]->queued--;
    return value;
}

static void announce_room(sim_connection *connection, unsigned role) {
    sim_radio *sender = connection->ends[role];
    if (connection->refused[role])
        report(connection, role, ARNET_BLE_READY, 0, NULL);
    if (sender->refused)
        sim_radio_report(sender, NULL, (arnet_ble_report){.kind = ARNET_BLE_READY}, NULL);
    connection->refused[role] = sender->refused = false;
}

void sim_break_connection(sim_connection *connection, bool asked) {
    if (!asked)
        report(connection, CENTRAL, ARNET_BLE_DISCONNECTED, 0, NULL);
    if (connection->established)
        report(connection, PERIPHERAL, ARNET_BLE_CENTRAL_GONE, 0, NULL);
    for (unsigned role = CENTRAL; role <= PERIPHERAL; role++) {
        while (connection->queues[role].count)
            buffer_drop(take_value(connection, role));
        ring_clear(&connection->queues[role]);
        announce_room(connection, role);
    }
    buffer_drop(connection->card);
    list_remove(&connection->place);
    pool_give(&sim_of(connection->ends[CENTRAL])->packets, connection, sizeof *connection);
}

void sim_break_connections(sim_radio *radio, bool as_central, bool as_peripheral) {
    for (list_item *place = sim_of(radio)->connections.first, *next = NULL; place; place = next) {
        next = place->next;
        sim_connection *each = connection_at(place);
        if ((as_central && each->ends[CENTRAL] == radio) ||
            (as_peripheral && each->ends[PERIPHERAL] == radio))
            sim_break_connection(each, false);
    }
}

bool sim_connection_has_room(const sim_connection *connection, unsigned role) {
    return connection->queues[role].count < connection->ends[role]->settings.queue;
}

/* As real stacks do, it cuts a value that is too long without a word. */
void sim_connection_send(sim_connection *connection, unsigned role, const arnet_ble_task *task) {
    buffer *value = ring_reserve(&connection->queues[role], 1)
                        ? buffer_copy(&sim_of(connection->ends[role])->packets, task->data,
                                      min32(task->data_size, sim_value_size(connection)))
                        : NULL;
    if (!value)
        return;
    *(buffer **)ring_push_reserved(&connection->queues[role]) = value;
    connection->ends[role]->queued++;
}

static void carry_values(sim_connection *connection, unsigned role) {
    sim_radio *receiver = connection->ends[!role];
    int32_t kind = role == CENTRAL ? ARNET_BLE_WRITTEN : ARNET_BLE_NOTIFIED;
    uint32_t count =
        min32(connection->queues[role].count, connection->ends[CENTRAL]->settings.values_per_event);
    buffer *late = NULL;
    for (uint32_t i = 0; i < count; i++) {
        buffer *value = take_value(connection, role);
        if (sim_random_chance(&receiver->random, receiver->settings.loss))
            buffer_drop(value);
        else if (!late && sim_random_chance(&receiver->random, receiver->settings.reorder))
            late = value;
        else
            report(connection, !role, kind, 0, value);
    }
    if (late)
        report(connection, !role, kind, 0, late);
    if (count)
        announce_room(connection, role);
}

void sim_flush_connections(sim_radio *radio) {
    for (sim_connection *each = connection_at(sim_of(radio)->connections.first); each;
         each = connection_at(each->place.next))
        for (unsigned role = CENTRAL; role <= PERIPHERAL; role++)
            if (each->ends[role] == radio && sim_radios_meet(radio, each->ends[!role]))
                carry_values(each, role);
}

/* Returns 1 once the card is whole, 0 before, and below 0 if the read fails. */
static int read_on(sim_connection *connection) {
    if (!connection->card)
        connection->card = buffer_new(&sim_of(connection->ends[CENTRAL])->packets, ARNET_MAX_CARD);
    buffer *card = connection->card;
    if (!card)
        return -1;
    uint8_t device[ARNET_BLE_DEVICE_SIZE];
    sim_radio_device(connection->ends[CENTRAL], device);
    uint32_t most = min32(mtu_of(connection) - 1, card->size - card->filled);
    int32_t size = arnet_ble_answer_read(connection->ends[PERIPHERAL]->station->node, device,
                                         card->filled, card->data + card->filled, most);
    if (size < 0)
        return -1;
    card->filled += (uint32_t)size;
    return (uint32_t)size < mtu_of(connection) - 1;
}

/* Returns false if the task fails. */
static bool advance_task(sim_connection *connection) {
    sim_radio *central = connection->ends[CENTRAL];
    bool connecting = connection->task == ARNET_BLE_CONNECT;
    if (++connection->task_events < (connecting ? EVENTS_TO_CONNECT : EVENTS_PER_REQUEST))
        return true;
    connection->task_events = 0;
    if (connecting && (!connection->ends[PERIPHERAL]->advertises ||
                       sim_random_chance(&central->random, central->settings.failed_connects)))
        return false;
    int progress = connection->task == ARNET_BLE_READ ? read_on(connection) : 1;
    if (progress <= 0)
        return progress == 0;
    connection->established = true;
    connection->subscribed |= connection->task == ARNET_BLE_SUBSCRIBE;
    report(connection, CENTRAL, ARNET_BLE_DONE, connection->task, connection->card);
    connection->card = NULL;
    connection->task = 0;
    return true;
}

/* Returns false if the connection breaks. */
static bool run_event(sim_connection *connection) {
    sim_radio *central = connection->ends[CENTRAL];
    sim_radio *peripheral = connection->ends[PERIPHERAL];
    if (!sim_radios_meet(central, peripheral))
        return connection->event_at - connection->crossed_at < SUPERVISION_TIMEOUT;
    connection->crossed_at = connection->event_at;
    if (sim_random_chance(&central->random, central->settings.missed_events) ||
        sim_random_chance(&peripheral->random, peripheral->settings.missed_events))
        return true;
    carry_values(connection, CENTRAL);
    carry_values(connection, PERIPHERAL);
    return !connection->task || advance_task(connection);
}

static sim_connection *next_due(const arnet_sim *sim) {
    sim_connection *first = NULL;
    for (sim_connection *each = connection_at(sim->connections.first); each;
         each = connection_at(each->place.next))
        if (each->event_at <= sim->now && (!first || each->event_at < first->event_at))
            first = each;
    return first;
}

static bool is_idle(const sim_connection *connection) {
    return !connection->task && !connection->queues[CENTRAL].count &&
           !connection->queues[PERIPHERAL].count &&
           sim_radios_meet(connection->ends[CENTRAL], connection->ends[PERIPHERAL]);
}

void sim_run_connections(arnet_sim *sim) {
    for (sim_connection *due = NULL; (due = next_due(sim));) {
        uint64_t interval = due->ends[CENTRAL]->settings.interval;
        if (is_idle(due))
            due->event_at += (sim->now - due->event_at) / interval * interval;
        if (run_event(due))
            due->event_at += interval;
        else
            sim_break_connection(due, false);
    }
}

uint64_t sim_next_event(const sim_radio *radio) {
    uint64_t time = ARNET_NEVER;
    for (const sim_connection *each = connection_at(sim_of(radio)->connections.first); each;
         each = connection_at(each->place.next))
        if ((each->ends[CENTRAL] == radio || each->ends[PERIPHERAL] == radio) && !is_idle(each))
            time = min64(time, each->event_at);
    return time;
}
