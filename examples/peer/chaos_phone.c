/* One phone's app: its launches, its stays in a session, and its frame. */
#include "chaos.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MEMORY_BOUND = 4 * 1024 * 1024 };

static void *count_allocation(void *user, uint64_t size) {
    struct phone *phone = user;
    struct chaos_report *report = phone->chaos->report;
    phone->memory += size;
    if (phone->memory > report->peak_memory)
        report->peak_memory = phone->memory;
    if (phone->memory > MEMORY_BOUND)
        chaos_violation(phone, "memory", "holds %" PRIu64 " bytes", phone->memory);
    return must_allocate(size);
}

static void count_release(void *user, void *memory, uint64_t size) {
    ((struct phone *)user)->memory -= size;
    free(memory);
}

static void expect_success(const struct phone *phone, int32_t result, const char *call) {
    if (result < 0)
        chaos_violation(phone, "calls", "gets %s from %s()", arnet_error_name(result), call);
}

void phone_set_side(struct phone *phone, uint32_t side, bool radio_too) {
    struct chaos *run = phone->chaos;
    phone->side = side;
    arnet_sim_set_side(run->sim, phone->station, side);
    arnet_sim_radio radio = {.size = sizeof radio,
                             .flags = side && radio_too ? ARNET_SIM_RADIO_AWAY : 0};
    if (run->has_radios && phone->node)
        arnet_sim_set_radio(run->sim, phone->station, &radio);
}

void phone_launch(struct phone *phone) {
    struct chaos *run = phone->chaos;
    if (phone->node)
        return;
    arnet_allocator allocator = {count_allocation, count_release, phone};
    arnet_node_options options = {.size = sizeof options,
                                  .flags = phone->never_succeeds ? ARNET_NODE_NEVER_SUCCEEDS : 0,
                                  .timeout = run->timeout,
                                  .grace = run->grace,
                                  .name = phone->name,
                                  .identity_secret = phone->secret,
                                  .allocator = &allocator};
    phone->station = arnet_sim_create_node(run->sim, &options, &phone->node);
    expect_success(phone, phone->station, "arnet_sim_create_node");
    phone_set_side(phone, 0, false);
    arnet_sim_link link = {.size = sizeof link, .delay = roll(run, 15 * MILLISECOND)};
    arnet_sim_set_link(run->sim, phone->station, ARNET_SIM_BOTH, &link);
    phone->next_frame = run->now;
    phone->stalled_until = 0;
    phone->has_moved = false;
}

void phone_quit(struct phone *phone) {
    arnet_destroy(phone->node);
    phone->node = NULL;
    phone->is_restarting = false;
    phone_end_stay(phone, false);
    if (phone->memory)
        chaos_violation(phone, "memory", "leaks %" PRIu64 " bytes", phone->memory);
}

void phone_begin_stay(struct phone *phone, uint32_t lineage) {
    struct chaos *run = phone->chaos;
    struct stay stay = {.phone = phone->index,
                        .id = arnet_self_id(phone->node),
                        .lineage = lineage,
                        .first_message = ledger_size(run) + 1};
    buffer_append(&run->stays, &stay, sizeof stay);
    phone->stay = (uint32_t)(run->stays.size / sizeof stay);
    phone->host = arnet_host_id(phone->node);
}

void phone_end_stay(struct phone *phone, bool cleanly) {
    if (phone->stay) {
        stay_at(phone->chaos, phone->stay)->has_ended = true;
        stay_at(phone->chaos, phone->stay)->left_cleanly = cleanly;
    }
    if (phone->chaos->handing_over == phone)
        phone->chaos->handing_over = NULL;
    phone->stay = phone->known_count = phone->told.count = 0;
    phone->epoch = phone->suspends_for = phone->stroke = 0;
    phone->is_suspended = phone->is_leaving = phone->misses_host = false;
    memset(phone->awaits_blob, 0, sizeof phone->awaits_blob);
}

void phone_host(struct phone *phone, uint32_t lineage) {
    char code[16];
    snprintf(code, sizeof code, "CODE%" PRIu32, lineage);
    arnet_host_options options = {.size = sizeof options,
                                  .flags = phone->chaos->migrates ? 0 : ARNET_HOST_NO_MIGRATION,
                                  .max_peers = MAX_PHONES,
                                  .code = code};
    phone_launch(phone);
    expect_success(phone, arnet_host(phone->node, &options), "arnet_host");
    phone_begin_stay(phone, lineage);
    memset(phone->chaos->written, 0, sizeof phone->chaos->written);
    chaos_tell(phone, "hosts");
}

void phone_join(struct phone *phone, const struct phone *host) {
    arnet_address address;
    arnet_sim_get_address(phone->chaos->sim, host->station, &address);
    arnet_join_options options = {.size = sizeof options,
                                  .addresses = &address,
                                  .address_count = 1,
                                  .code = arnet_code(host->node)};
    phone_launch(phone);
    if (host->side < MAX_PHONES)
        phone_set_side(phone, host->side, false);
    expect_success(phone, arnet_join(phone->node, &options), "arnet_join");
    phone_begin_stay(phone, stay_at(phone->chaos, host->stay)->lineage);
    chaos_tell(phone, "asks to join %s", host->name);
}

void phone_take_events(struct phone *phone) {
    arnet_event events[32];
    int32_t count;
    while ((count = arnet_poll(phone->node, events, COUNT(events), sizeof *events)) > 0)
        for (int32_t i = 0; i < count && !phone->chaos->report->invariant; i++)
            phone_on_event(phone, &events[i]);
    expect_success(phone, count, "arnet_poll");
}

static void consider_taking_over(struct phone *phone) {
    phone->misses_host = false;
    phone->is_taking_over = true;
    if (arnet_take_over(phone->node) == ARNET_OK)
        chaos_tell(phone, "takes over");
    phone_take_events(phone);
    phone->is_taking_over = false;
}

void phone_run_frame(struct phone *phone) {
    struct chaos *run = phone->chaos;
    if (phone_is_stalled(phone)) {
        phone->next_frame = phone->stalled_until;
        return;
    }
    phone->next_frame = run->now + phone->frame;
    if (phone->is_suspended) {
        chaos_tell(phone, "resumes");
        arnet_resume(phone->node);
        phone->is_suspended = false;
    }
    bool plays = run->is_stormy && run->now >= phone->next_play;
    if (!plays && (phone->sleeps || !run->is_stormy) && arnet_deadline(phone->node) > run->now)
        return;
    expect_success(phone, arnet_receive(phone->node), "arnet_receive");
    phone_take_events(phone);
    if (phone->misses_host && run->takes_over)
        consider_taking_over(phone);
    if (plays) {
        phone->next_play = run->now + roll(run, 2 * run->play_interval);
        if (phone_is_member(phone) && !phone->is_leaving)
            phone_play(phone);
    }
    expect_success(phone, arnet_end_frame(phone->node), "arnet_end_frame");
    phone_take_events(phone);
}
