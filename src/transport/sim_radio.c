#include "transport/sim_radio.h"

#include "base/numbers.h"

#include <string.h>

#define ADVERTISING_INTERVAL (100 * MILLISECOND)
enum { LEAST_MTU = 23, LARGEST_MTU = 517, MOST_QUEUED = 4096, MOST_REPORTS = 65536 };

static bool is_share(float value) {
    return value >= 0 && value <= 1;
}

const char *sim_radio_check(arnet_sim_radio *settings) {
    settings->interval = settings->interval ? settings->interval : 30 * MILLISECOND;
    settings->values_per_event = settings->values_per_event ? settings->values_per_event : 4;
    settings->mtu = settings->mtu ? settings->mtu : 185;
    settings->queue = settings->queue ? settings->queue : 8;
    if (settings->flags &
        ~(uint32_t)(ARNET_SIM_RADIO_OFF | ARNET_SIM_RADIO_AWAY | ARNET_SIM_RADIO_NOTIFIES_ALL))
        return "flags has a bit that is no ARNET_SIM_RADIO_*";
    if (settings->interval < 7500 || settings->interval > 4 * SECOND)
        return "a connection's interval is from 7.5 ms to 4 s";
    if (settings->mtu < LEAST_MTU || settings->mtu > LARGEST_MTU)
        return "a radio's MTU is from 23 to 517";
    if (settings->queue > MOST_QUEUED)
        return "a radio's queue is at most 4096 values";
    if (!is_share(settings->missed_events) || !is_share(settings->loss) ||
        !is_share(settings->reorder) || !is_share(settings->failed_connects))
        return "a share is from 0 to 1";
    return NULL;
}

void sim_radio_device(const sim_radio *radio, uint8_t device[ARNET_BLE_DEVICE_SIZE]) {
    memset(device, 0, ARNET_BLE_DEVICE_SIZE);
    device[0] = (uint8_t)(radio->station->id >> 8);
    device[1] = (uint8_t)radio->station->id;
}

static sim_radio *radio_of(const arnet_sim *sim, const uint8_t *device) {
    const sim_station *station = sim_find_station(sim, device[0] << 8 | device[1]);
    return station ? station->radio : NULL;
}

bool sim_radios_meet(const sim_radio *a, const sim_radio *b) {
    return !((a->settings.flags | b->settings.flags) &
             (ARNET_SIM_RADIO_OFF | ARNET_SIM_RADIO_AWAY));
}

void sim_radio_report(sim_radio *radio, const sim_radio *other, arnet_ble_report report,
                      buffer *data) {
    /* A node that has stopped running loses values, as a slow reader does. */
    bool is_value = report.kind == ARNET_BLE_WRITTEN || report.kind == ARNET_BLE_NOTIFIED;
    sim_report *added =
        is_value && radio->reports.count >= MOST_REPORTS ? NULL : ring_push(&radio->reports);
    if (!added) {
        buffer_drop(data);
        return;
    }
    report.size = sizeof report;
    if (other)
        sim_radio_device(other, report.device);
    if (data) {
        report.data = data->data;
        report.data_size = data->filled;
    }
    *added = (sim_report){report, data};
}

static void hand_over_reports(sim_radio *radio, arnet_node *node) {
    for (; radio->reports.count; ring_pop(&radio->reports)) {
        sim_report *oldest = ring_at(&radio->reports, 0);
        if (node)
            arnet_ble_tell(node, &oldest->report);
        buffer_drop(oldest->data);
    }
}

static void look_around(sim_radio *radio) {
    const arnet_sim *sim = radio->station->sim;
    radio->look_at = sim->now + ADVERTISING_INTERVAL;
    for (int32_t id = 1; sim_find_station(sim, id); id++) {
        const sim_radio *other = sim_find_station(sim, id)->radio;
        if (other && other != radio && other->advertises && sim_radios_meet(radio, other) &&
            memcmp(other->service, radio->service, SERVICE_SIZE) == 0)
            sim_radio_report(radio, other, (arnet_ble_report){.kind = ARNET_BLE_SEEN}, NULL);
    }
}

static bool is_for(const sim_connection *each, const sim_radio *radio, unsigned role,
                   const sim_radio *other) {
    bool everyone = role == PERIPHERAL && radio->notifies_all;
    return each->ends[role] == radio && each->subscribed &&
           (everyone || each->ends[!role] == other);
}

static void send_value(sim_radio *radio, sim_radio *other, const arnet_ble_task *task) {
    unsigned role = task->kind == ARNET_BLE_WRITE ? CENTRAL : PERIPHERAL;
    sim_connection *first = connection_at(radio->station->sim->connections.first);
    bool all_full = radio->settings.shared_queue && radio->queued >= radio->settings.shared_queue;
    bool full = all_full;
    for (sim_connection *each = first; each; each = connection_at(each->place.next)) {
        if (is_for(each, radio, role, other) && !sim_connection_has_room(each, role)) {
            full = each->refused[role] = true;
            all_full |= role == PERIPHERAL && radio->notifies_all;
        }
    }
    radio->refused |= all_full;
    radio->station->stats.values_sent += !full;
    if (full)
        sim_radio_report(radio, all_full ? NULL : other, (arnet_ble_report){.kind = ARNET_BLE_BUSY},
                         NULL);
    for (sim_connection *each = first; each && !full; each = connection_at(each->place.next))
        if (is_for(each, radio, role, other))
            sim_connection_send(each, role, task);
}

static void do_task(sim_radio *radio, const arnet_ble_task *task) {
    const arnet_sim *sim = radio->station->sim;
    sim_radio *other = radio_of(sim, task->device);
    sim_connection *connection = sim_find_connection(radio, other);
    switch (task->kind) {
    case ARNET_BLE_ADVERTISE:
    case ARNET_BLE_SCAN:
        memcpy(radio->service, task->data, SERVICE_SIZE);
        radio->advertises |= task->kind == ARNET_BLE_ADVERTISE;
        radio->scans |= task->kind == ARNET_BLE_SCAN;
        radio->look_at = sim->now + ADVERTISING_INTERVAL;
        break;
    case ARNET_BLE_STOP_ADVERTISING:
        radio->advertises = false;
        sim_break_connections(radio, false, true);
        break;
    case ARNET_BLE_STOP_SCANNING:
        radio->scans = false;
        break;
    case ARNET_BLE_CONNECT:
        if (other) /* one whose node is gone never answers */
            sim_connect(radio, other);
        break;
    case ARNET_BLE_DISCONNECT:
        if (connection)
            sim_break_connection(connection, true);
        break;
    case ARNET_BLE_READ:
    case ARNET_BLE_SUBSCRIBE:
        if (connection)
            connection->task = task->kind;
        if (task->kind == ARNET_BLE_SUBSCRIBE)
            radio->station->stats.subscribed_at = sim->now;
        break;
    default:
        send_value(radio, other, task);
    }
}

static void radio_run(void *context, arnet_node *node) {
    sim_radio *radio = context;
    arnet_sim *sim = radio->station->sim;
    sim_run_connections(sim);
    if (radio->scans && sim->now >= radio->look_at)
        look_around(radio);
    for (arnet_ble_task task = {.size = sizeof task};; do_task(radio, &task)) {
        hand_over_reports(radio, node);
        if (arnet_ble_next_task(node, &task) <= 0)
            return;
    }
}

static uint64_t radio_deadline(void *context) {
    const sim_radio *radio = context;
    if (radio->reports.count)
        return 0;
    return min64(sim_next_event(radio), radio->scans ? radio->look_at : ARNET_NEVER);
}

/* The stack sends what it still holds before it lets go, as far as one event takes it. */
static void radio_destroy(void *context) {
    sim_radio *radio = context;
    arnet_sim *sim = radio->station->sim;
    sim_flush_connections(radio);
    sim_break_connections(radio, true, true);
    hand_over_reports(radio, NULL);
    ring_clear(&radio->reports);
    radio->station->radio = NULL;
    memory_release(&sim->allocator, radio, sizeof *radio);
}

static int32_t add_radio(sim_station *station, bool notifies_all) {
    arnet_sim *sim = station->sim;
    sim_radio *radio = memory_allocate(&sim->allocator, sizeof *radio);
    if (!radio)
        return fail_no_memory(&sim->detail);
    *radio = (sim_radio){.station = station,
                         .settings.flags = ARNET_SIM_RADIO_OFF,
                         .notifies_all = notifies_all,
                         .reports = ring_of(&sim->allocator, sizeof(sim_report))};
    const arnet_ble_driver driver = {.size = sizeof driver,
                                     .flags = notifies_all ? ARNET_BLE_NOTIFIES_ALL : 0,
                                     .context = radio,
                                     .run = radio_run,
                                     .deadline = radio_deadline,
                                     .destroy = radio_destroy};
    int32_t result = arnet_ble_open(station->node, &driver);
    if (result < 0) {
        memory_release(&sim->allocator, radio, sizeof *radio);
        return fail(&sim->detail, result, arnet_error_detail(station->node));
    }
    radio->random = sim_random_split(&sim->random);
    station->radio = radio;
    return ARNET_OK;
}

static void announce_mtu(sim_radio *radio) {
    for (sim_connection *each = connection_at(radio->station->sim->connections.first); each;
         each = connection_at(each->place.next)) {
        bool is_ours = each->ends[CENTRAL] == radio || each->ends[PERIPHERAL] == radio;
        arnet_ble_report report = {.kind = ARNET_BLE_MTU, .value_size = sim_value_size(each)};
        for (unsigned role = CENTRAL; is_ours && role <= PERIPHERAL; role++)
            sim_radio_report(each->ends[role], each->ends[!role], report, NULL);
    }
}

int32_t sim_radio_set(sim_station *station, const arnet_sim_radio *settings) {
    int32_t result = station->radio
                         ? ARNET_OK
                         : add_radio(station, settings->flags & ARNET_SIM_RADIO_NOTIFIES_ALL);
    if (result < 0)
        return result;
    sim_radio *radio = station->radio;
    sim_run_connections(station->sim);
    radio->settings = *settings;
    bool off = settings->flags & ARNET_SIM_RADIO_OFF;
    if (off) {
        radio->advertises = radio->scans = false;
        sim_break_connections(radio, true, true);
    }
    announce_mtu(radio);
    sim_radio_report(
        radio, NULL,
        (arnet_ble_report){.kind = ARNET_BLE_RADIO, .code = off ? ARNET_ERROR_RADIO_OFF : ARNET_OK},
        NULL);
    return ARNET_OK;
}
