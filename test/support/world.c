/* The world's life, its clock and its frames. */
#include "support/world.h"

#include <inttypes.h>

static int32_t count_datagram(void *user, int32_t from, int32_t to, const uint8_t *data,
                              uint32_t size) {
    world *w = user;
    for (uint32_t i = 0; i < w->player_count; i++) {
        if (w->players[i]->station == from) {
            w->players[i]->datagrams_sent++;
            w->players[i]->bytes_sent += size;
            break;
        }
    }
    return w->tap ? w->tap(w->tap_user, from, to, data, size) : 1;
}

static world *world_create(uint64_t seed) {
    world *w = must_allocate(sizeof *w);
    w->seed = w->dice.state = seed;
    arnet_sim_options options = {.size = sizeof options, .seed = seed};
    assert_ok(arnet_sim_create(&options, &w->sim));
    arnet_sim_set_tap(w->sim, count_datagram, w);
    return w;
}

/* Returns whether every node gave its memory back. */
static bool world_destroy(world *w) {
    bool clean = true;
    w->tap = NULL; /* its user may have lived on the test's stack */
    for (uint32_t i = 0; i < w->player_count; i++)
        if (w->players[i]->own_clock)
            player_destroy_node(w->players[i]);
    arnet_sim_destroy(w->sim);
    for (uint32_t i = 0; i < w->player_count; i++) {
        player *p = w->players[i];
        if (!test_heap_is_clean(&p->heap)) {
            print_error("player %u leaked %" PRIu64 " bytes, and gave %" PRIu64 " wrong sizes\n", i,
                        p->heap.bytes, p->heap.wrong_sizes);
            clean = false;
        }
        event_log_clear(&p->log);
        event_audit_clear(&p->audit);
        free(p->own_clock);
        free(p);
    }
    free(w);
    return clean;
}

int world_setup(void **state) {
    *state = world_create(1);
    return 0;
}

int world_teardown(void **state) {
    return world_destroy(*state) ? 0 : -1;
}

world *world_renew(void **state, uint64_t seed) {
    bool clean = world_destroy(*state);
    *state = world_create(seed);
    assert_true(clean);
    return *state;
}

uint64_t world_now(const world *w) {
    return arnet_sim_now(w->sim);
}

void world_print(const world *w) {
    print_error("at %" PRIu64 " ms:\n", world_now(w) / MS);
    for (uint32_t i = 0; i < w->player_count && i < 8; i++) {
        const player *p = w->players[i];
        print_error("  player %u: id %u, state %d, %zu events, %" PRIu64 " datagrams sent\n", i,
                    p->id, p->node ? arnet_state(p->node) : -1, seen(p, ANY_EVENT),
                    p->datagrams_sent);
        event_log_print_tail(&p->log, 5);
    }
}

static int32_t check_frame_call(player *p, int32_t result) {
    if (result == ARNET_ERROR_NO_MEMORY && p->heap.failures > 0)
        p->memory_errors++;
    else if (result < 0)
        FAIL("a call of the frame gave %s", arnet_error_name(result));
    return result;
}

static void take_event(player *p, const arnet_event *event) {
    if (event->kind == ARNET_EVENT_JOINED)
        p->id = event->peer;
    const char *broken = event_audit_check(&p->audit, event, p->id);
    if (broken) {
        world_print(p->world);
        FAIL("id %u got an event (kind %d, code %d, peer %u, type %u) against the promise: %s",
             p->id, event->kind, event->code, event->peer, event->type, broken);
    }
    if (!p->keeps_no_log)
        event_log_add(&p->log, event, world_now(p->world));
    if (p->on_event)
        p->on_event(p, event);
}

static void poll_events(player *p) {
    arnet_event events[32];
    int32_t count = 0;
    do {
        count = check_frame_call(p, arnet_poll(p->node, events, LENGTH(events), sizeof events[0]));
        for (int32_t i = 0; i < count; i++)
            take_event(p, &events[i]);
    } while (count > 0);
}

void player_frame(player *p) {
    check_frame_call(p, arnet_receive(p->node));
    if (arnet_self_id(p->node))
        p->id = arnet_self_id(p->node);
    if (p->dispatches)
        check_frame_call(p, arnet_dispatch(p->node));
    else if (!p->ignores_events)
        poll_events(p);
    if (p->node && p->on_frame)
        p->on_frame(p);
    if (p->node)
        check_frame_call(p, arnet_end_frame(p->node));
}

static bool is_running(const player *p) {
    return p->node && !p->frozen;
}

void world_step(world *w) {
    uint64_t now = world_now(w);
    uint64_t next = now + WORLD_FRAME;
    for (uint32_t i = 0; i < w->player_count; i++)
        if (is_running(w->players[i]) && w->players[i]->next_frame < next)
            next = w->players[i]->next_frame;
    arnet_sim_advance(w->sim, next > now ? next - now : 0);
    now = world_now(w);
    for (uint32_t i = 0; i < w->player_count; i++) {
        player *p = w->players[i];
        if (is_running(p) && p->next_frame <= now) {
            p->next_frame = now + p->frame_interval;
            player_frame(p);
        }
    }
}

void world_run(world *w, uint64_t duration) {
    for (uint64_t end = world_now(w) + duration; world_now(w) < end;)
        world_step(w);
}

void world_step_before(world *w, uint64_t deadline, const char *goal, const char *file, int line) {
    if (world_now(w) >= deadline) {
        world_print(w);
        fail_at(file, line, "gave up waiting until %s", goal);
    }
    world_step(w);
}

void world_forget_events(world *w) {
    for (uint32_t i = 0; i < w->player_count; i++)
        event_log_clear(&w->players[i]->log);
}

uint32_t world_run_on_deadlines(world *w, uint64_t duration) {
    uint32_t wakes = 0;
    uint64_t end = world_now(w) + duration;
    while (arnet_sim_deadline(w->sim) < end) {
        arnet_sim_advance(w->sim, arnet_sim_deadline(w->sim) - world_now(w));
        for (uint32_t i = 0; i < w->player_count; i++) {
            if (arnet_deadline(w->players[i]->node) <= world_now(w)) {
                player_frame(w->players[i]);
                if (++wakes > 100000)
                    FAIL("player %u is spinning", i);
            }
        }
    }
    arnet_sim_advance(w->sim, end - world_now(w));
    return wakes;
}
