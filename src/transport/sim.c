/* The simulator's entry points. */
#include <arnet/sim.h>

#include "base/numbers.h"
#include "base/options.h"
#include "transport/sim_radio.h"

enum { SPARE_PACKET_BYTES = 32 * 1024 * 1024 };

/* Seven weeks of uptime, and a time cut to 32 bits wraps two seconds into every test. */
#define FIRST_TIME ((UINT64_C(1) << 42) - 2 * SECOND)
/* Leaves room for any delay to be added. */
#define LAST_TIME (UINT64_C(1) << 62)

enum { FIRST_NETWORK = 10 << 8, FIRST_PORT = 7777, MAX_INJECTED = 65535 };

static int32_t invalid(arnet_sim *sim, const char *sentence) {
    return fail(&sim->detail, ARNET_ERROR_INVALID_ARGUMENT, sentence);
}

static int32_t no_such_station(arnet_sim *sim) {
    return fail(&sim->detail, ARNET_ERROR_NOT_FOUND, "no station has that id");
}

static sim_trace *find_trace(const arnet_sim *sim, int32_t id) {
    if (id < 1 || (uint32_t)id > sim->traces.count)
        return NULL;
    return *(sim_trace **)ring_at(&sim->traces, (uint32_t)id - 1);
}

int32_t arnet_sim_create(const arnet_sim_options *options, arnet_sim **sim) {
    arnet_sim_options chosen;
    arnet_allocator allocator;
    if (!sim || !options_read(&chosen, sizeof chosen, options) || chosen.flags || chosen.reserved ||
        !memory_choose(&allocator, chosen.allocator))
        return ARNET_ERROR_INVALID_ARGUMENT;
    arnet_sim *made = memory_allocate(&allocator, sizeof *made);
    if (!made)
        return ARNET_ERROR_NO_MEMORY;
    *made = (arnet_sim){.allocator = allocator,
                        .now = FIRST_TIME,
                        .random = {chosen.seed},
                        .under_way = heap_of(&made->allocator),
                        .stations = ring_of(&made->allocator, sizeof(sim_station *)),
                        .traces = ring_of(&made->allocator, sizeof(sim_trace *))};
    pool_init(&made->packets, &made->allocator, SPARE_PACKET_BYTES);
    *sim = made;
    return ARNET_OK;
}

void arnet_sim_destroy(arnet_sim *sim) {
    if (!sim)
        return;
    /* Nodes say farewell as they go: to stations that must still be there, and to no tap. */
    sim->tap = NULL;
    for (int32_t id = 1; sim_find_station(sim, id); id++)
        arnet_destroy(sim_find_station(sim, id)->node);
    sim_drop_all_under_way(sim);

    arnet_allocator allocator = sim->allocator;
    for (int32_t id = 1; sim_find_station(sim, id); id++)
        memory_release(&allocator, sim_find_station(sim, id), sizeof(sim_station));
    for (int32_t id = 1; find_trace(sim, id); id++) {
        ring_clear(&find_trace(sim, id)->points);
        memory_release(&allocator, find_trace(sim, id), sizeof(sim_trace));
    }
    ring_clear(&sim->stations);
    ring_clear(&sim->traces);
    heap_clear(&sim->under_way);
    pool_free(&sim->packets);
    memory_release(&allocator, sim, sizeof *sim);
}

const char *arnet_sim_error_detail(const arnet_sim *sim) {
    return sim ? sim->detail.text : "no memory, an unknown option, or half an allocator";
}

int32_t arnet_sim_create_node(arnet_sim *sim, const arnet_node_options *options,
                              arnet_node **node) {
    arnet_node_options chosen;
    if (!sim)
        return ARNET_ERROR_INVALID_ARGUMENT;
    if (!node)
        return invalid(sim, "there is no place to store the node");
    if (!options_read(&chosen, sizeof chosen, options))
        return invalid(sim, OPTIONS_SIZE_HINT);
    if (chosen.clock)
        return invalid(sim, "a simulated node runs on the simulator's clock; leave `clock` NULL");
    if (sim->stations.count == ARNET_SIM_MAX_STATIONS)
        return fail(&sim->detail, ARNET_ERROR_LIMIT, "a simulator has at most 65535 stations");
    sim_station *station =
        ring_reserve(&sim->stations, 1) ? memory_allocate(&sim->allocator, sizeof *station) : NULL;
    if (!station)
        return fail_no_memory(&sim->detail);

    sim_random random = sim->random; /* a failure must not change what follows */
    *station = (sim_station){.sim = sim,
                             .id = (int32_t)sim->stations.count + 1,
                             .network = FIRST_NETWORK,
                             .port = FIRST_PORT};
    station->up.random = sim_random_split(&random);
    station->down.random = sim_random_split(&random);
    station->node_random = sim_random_split(&random);
    int32_t result = sim_station_create_node(station, &chosen);
    if (result < 0) {
        memory_release(&sim->allocator, station, sizeof *station);
        return result;
    }
    sim->random = random;
    *(sim_station **)ring_push_reserved(&sim->stations) = station;
    *node = station->node;
    return station->id;
}

int32_t arnet_sim_get_address(const arnet_sim *sim, int32_t station, arnet_address *address) {
    if (!sim || !address)
        return ARNET_ERROR_INVALID_ARGUMENT;
    const sim_station *found = sim_find_station(sim, station);
    if (!found)
        return ARNET_ERROR_NOT_FOUND;
    *address = sim_station_address(found);
    return ARNET_OK;
}

int32_t arnet_sim_set_link(arnet_sim *sim, int32_t station, int32_t directions,
                           const arnet_sim_link *link) {
    arnet_sim_link settings;
    if (!sim)
        return ARNET_ERROR_INVALID_ARGUMENT;
    sim_station *found = sim_find_station(sim, station);
    if (!found)
        return no_such_station(sim);
    if (directions < ARNET_SIM_UP || directions > ARNET_SIM_BOTH)
        return invalid(sim, "the directions are ARNET_SIM_UP, ARNET_SIM_DOWN or ARNET_SIM_BOTH");
    const char *mistake = options_read(&settings, sizeof settings, link) ? sim_link_check(&settings)
                                                                         : OPTIONS_SIZE_HINT;
    if (mistake)
        return invalid(sim, mistake);
    const sim_trace *trace = find_trace(sim, settings.trace);
    if (settings.trace && !trace)
        return fail(&sim->detail, ARNET_ERROR_NOT_FOUND, "no trace has that id");
    if (directions & ARNET_SIM_UP)
        sim_link_set(&found->up, &settings, trace, sim->now);
    if (directions & ARNET_SIM_DOWN)
        sim_link_set(&found->down, &settings, trace, sim->now);
    return ARNET_OK;
}

int32_t arnet_sim_add_trace(arnet_sim *sim, const char *text, uint32_t size) {
    if (!sim)
        return ARNET_ERROR_INVALID_ARGUMENT;
    if (!text)
        return invalid(sim, "the trace's text is NULL");
    if (size > ARNET_SIM_MAX_TRACE)
        return fail(&sim->detail, ARNET_ERROR_TOO_LARGE, "a trace is at most 64 MiB of text");
    sim_trace *trace =
        ring_reserve(&sim->traces, 1) ? memory_allocate(&sim->allocator, sizeof *trace) : NULL;
    if (!trace)
        return fail_no_memory(&sim->detail);
    int32_t result = sim_trace_read(trace, &sim->allocator, text, size, &sim->detail);
    if (result < 0) {
        memory_release(&sim->allocator, trace, sizeof *trace);
        return result;
    }
    *(sim_trace **)ring_push_reserved(&sim->traces) = trace;
    return (int32_t)sim->traces.count;
}

int32_t arnet_sim_set_side(arnet_sim *sim, int32_t station, uint32_t side) {
    if (!sim)
        return ARNET_ERROR_INVALID_ARGUMENT;
    sim_station *found = sim_find_station(sim, station);
    if (!found)
        return no_such_station(sim);
    found->side = side;
    return ARNET_OK;
}

int32_t arnet_sim_rebind(arnet_sim *sim, int32_t station, int32_t change) {
    if (!sim)
        return ARNET_ERROR_INVALID_ARGUMENT;
    sim_station *found = sim_find_station(sim, station);
    if (!found)
        return no_such_station(sim);
    if (change < ARNET_SIM_NEW_PORT || change > (ARNET_SIM_NEW_PORT | ARNET_SIM_NEW_MACHINE))
        return invalid(sim, "the change is ARNET_SIM_NEW_PORT, ARNET_SIM_NEW_MACHINE or both");
    if (change & ARNET_SIM_NEW_PORT)
        found->port++;
    if (change & ARNET_SIM_NEW_MACHINE)
        found->network++;
    return ARNET_OK;
}

int32_t arnet_sim_set_radio(arnet_sim *sim, int32_t station, const arnet_sim_radio *radio) {
    arnet_sim_radio settings;
    if (!sim)
        return ARNET_ERROR_INVALID_ARGUMENT;
    sim_station *found = sim_find_station(sim, station);
    if (!found || !found->node)
        return no_such_station(sim);
    const char *mistake = options_read(&settings, sizeof settings, radio)
                              ? sim_radio_check(&settings)
                              : OPTIONS_SIZE_HINT;
    return mistake ? invalid(sim, mistake) : sim_radio_set(found, &settings);
}

int32_t arnet_sim_disconnect(arnet_sim *sim, int32_t station) {
    if (!sim)
        return ARNET_ERROR_INVALID_ARGUMENT;
    const sim_station *found = sim_find_station(sim, station);
    if (!found || !found->radio)
        return fail(&sim->detail, ARNET_ERROR_NOT_FOUND, "no station with a radio has that id");
    sim_run_connections(sim);
    sim_break_connections(found->radio, true, true);
    return ARNET_OK;
}

uint64_t arnet_sim_now(const arnet_sim *sim) {
    return sim ? sim->now : 0;
}

void arnet_sim_advance(arnet_sim *sim, uint64_t duration) {
    if (sim)
        sim_run_until(sim, min64(after(sim->now, duration), LAST_TIME));
}

uint64_t arnet_sim_deadline(const arnet_sim *sim) {
    if (!sim)
        return ARNET_NEVER;
    const heap_item *next = heap_first(&sim->under_way);
    uint64_t deadline = next ? next->time : ARNET_NEVER;
    for (int32_t id = 1; deadline > sim->now && sim_find_station(sim, id); id++) {
        const arnet_node *node = sim_find_station(sim, id)->node;
        if (node)
            deadline = min64(deadline, arnet_deadline(node));
    }
    return max64(deadline, sim->now);
}

void arnet_sim_set_tap(arnet_sim *sim, arnet_sim_tap tap, void *user) {
    if (!sim)
        return;
    sim->tap = tap;
    sim->tap_user = user;
}

int32_t arnet_sim_inject(arnet_sim *sim, const arnet_address *from, int32_t station,
                         const uint8_t *data, uint32_t size) {
    if (!sim)
        return ARNET_ERROR_INVALID_ARGUMENT;
    sim_station *found = sim_find_station(sim, station);
    if (!found)
        return no_such_station(sim);
    if (!from || from->size > ARNET_MAX_ADDRESS || (!data && size > 0))
        return invalid(sim, "an injected datagram needs its bytes and a valid source address");
    if (size > MAX_INJECTED)
        return fail(&sim->detail, ARNET_ERROR_TOO_LARGE, "a datagram is at most 65535 bytes");
    return sim_inject(found, from, data, size) ? ARNET_OK : fail_no_memory(&sim->detail);
}

int32_t arnet_sim_get_stats(const arnet_sim *sim, int32_t station, arnet_sim_stats *stats) {
    if (!sim || !stats || stats->size < offsetof(arnet_sim_stats, bytes_sent))
        return ARNET_ERROR_INVALID_ARGUMENT;
    const sim_station *found = sim_find_station(sim, station);
    if (!found)
        return ARNET_ERROR_NOT_FOUND;
    arnet_sim_stats ours = found->stats;
    ours.size = stats->size;
    strided_write(stats, 0, ours.size, &ours, sizeof ours);
    return ARNET_OK;
}
