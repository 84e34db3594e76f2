/* A whole session is played once for every allocation that a node makes in it, with that one
 * failing. The node may refuse a call or drop out for lack of memory, and must say so; every
 * promise that it did make must hold, and nothing may leak. */
#include "node/node.h"
#include "support/inventory.h"

enum { HOST, ALICE, BOB, PLAYERS, MAX_PROMISES = 128 };

typedef struct promise {
    const player *from;
    int32_t mode;
    uint32_t channel, size;
    bool accepted;
} promise;

typedef struct play {
    world *world;
    player *host, *alice, *bob;
    player *victim;
    promise promises[MAX_PROMISES]; /* by message type */
    uint32_t promise_count;
} play;

static uint8_t contents[40 * KIB];

static bool is_in(const player *p) {
    return p->node && arnet_state(p->node) == ARNET_STATE_IN_SESSION;
}

/* Whether the call worked. If it did not, a failed allocation must be the cause. */
static bool worked(const player *p, int32_t result) {
    if (result == ARNET_ERROR_NO_MEMORY)
        assert_true(p->heap.failures > 0);
    else if (result < 0)
        assert_result(result, is_in(p) ? ARNET_OK : ARNET_ERROR_NOT_IN_SESSION);
    return result >= 0;
}

/* Odd types compress well. */
static void write_contents(uint32_t type, uint32_t size) {
    dice_fill(&(dice){type}, contents, size);
    if (type % 2)
        memset(contents, 'z', size / 2);
}

static promise *make_promise(play *g, promise p) {
    assert_true(g->promise_count < MAX_PROMISES);
    write_contents(g->promise_count, p.size);
    g->promises[g->promise_count] = p;
    return &g->promises[g->promise_count++];
}

static void send_promised(play *g, player *p, promise wanted) {
    uint32_t type = g->promise_count;
    promise *m = make_promise(g, wanted);
    m->from = p;
    m->accepted = worked(p, SEND(p, .to = ARNET_TO_ALL, .type = type, .mode = m->mode,
                                 .channel = m->channel, .data = contents, .data_size = m->size));
}

static void send_everything(play *g, player *p) {
    const promise messages[] = {
        {.size = 10},
        {.size = 3000},
        {.size = 3000},
        {.size = 30 * KIB, .channel = 1},
        {.size = 30 * KIB, .channel = 1},
        {.size = 700, .channel = 1}, /* held behind those */
        {.size = 900, .channel = 2, .mode = ARNET_RELIABLE_UNORDERED},
        {.size = 20 * KIB, .channel = 2, .mode = ARNET_RELIABLE_UNORDERED},
        {.size = 10, .mode = ARNET_UNRELIABLE_ORDERED},
        {.size = 3000, .mode = ARNET_UNRELIABLE_UNORDERED},
    };
    for (size_t i = 0; i < LENGTH(messages); i++)
        send_promised(g, p, messages[i]);
    arnet_queue_options options = {.size = sizeof options, .to = ARNET_TO_ALL, .channel = 3};
    int32_t queue = arnet_queue_create(p->node, &options);
    for (int i = 0; i < 3 && worked(p, queue); i++) {
        uint32_t type = g->promise_count;
        promise *m = make_promise(g, (promise){.from = p, .size = 2000, .channel = 3});
        m->accepted = worked(p, arnet_queue_push(p->node, queue, type, contents, m->size));
    }
}

static void write_fields(play *g, int64_t round) {
    arnet_node *node = g->host->node;
    for (char name[] = "a"; name[0] < 'a' + 2 * round; name[0]++) {
        int32_t handle = arnet_field(node, "game", name);
        if (!worked(g->host, handle))
            continue;
        arnet_value before;
        arnet_value after;
        assert_ok(arnet_field_get(node, handle, &before));
        uint32_t size = (uint32_t)round * (name[0] == 'a' ? 3000 : 5);
        write_contents((uint32_t)round, size);
        bool written = worked(g->host, arnet_field_set_bytes(node, handle, contents, size));
        assert_ok(arnet_field_get(node, handle, &after));
        assert_int_equal(after.data_size, written ? size : before.data_size);
    }
}

static void ignore(arnet_node *node, const arnet_event *event, void *user) {
    (void)node, (void)event, (void)user;
}

static void join(play *g, player *guest) {
    SET_LINK(guest, ARNET_SIM_BOTH, .delay = 2 * MS, .jitter = 12 * MS, .loss = 0.03F);
    if (worked(guest, player_join(guest, g->host, WORLD_CODE)))
        RUN_UNTIL(g->world, arnet_state(guest->node) != ARNET_STATE_JOINING);
    world_run(g->world, 200 * MS);
}

/* Returns false if the session never started. */
static bool start(play *g) {
    for (uint32_t i = 0; i < PLAYERS; i++) {
        player *p = g->world->players[i];
        const arnet_node_options options = {.timeout = 2 * SECONDS, .grace = ARNET_NO_GRACE};
        if (!worked(p, player_create_node(p, &options)))
            return false;
        p->node->pool.most_spare = 0; /* so that no recycled block hides a place that allocates */
        worked(p, arnet_on_message(p->node, 0, ignore, NULL));
    }
    /* A change of host has a sweep of its own, in test/migration. */
    return worked(g->host,
                  player_host(g->host, &(arnet_host_options){.flags = ARNET_HOST_NO_MIGRATION}));
}

static void exchange_messages(play *g) {
    write_fields(g, 1);
    join(g, g->alice);
    write_fields(g, 2);
    join(g, g->bob);
    for (uint32_t i = 0; i < PLAYERS; i++)
        send_everything(g, g->world->players[i]);
    write_fields(g, 3);
    if (peer_count(g->host) == PLAYERS)
        worked(g->host, arnet_set_rights(g->host->node, g->bob->id, 0xFF));
    world_run(g->world, 600 * MS);

    g->victim->ignores_events = true; /* so that its queue of events has to grow */
    for (int i = 0; i < 66; i++)
        send_promised(g, g->bob, (promise){.size = 1100, .channel = 4});
    world_run(g->world, 400 * MS);
    g->victim->ignores_events = false;
}

/* Whether the call worked. It may also miss a thing that an earlier failure kept from being made,
 * and whenever it fails, the caller's world must be as it was. */
#define ATTEMPT(p, call) (before_call = take_inventory(p), changed_or_not(p, call))
static inventory before_call;

static bool changed_or_not(const player *p, int32_t result) {
    if (result < 0) {
        inventory after = take_inventory(p);
        assert_no_difference(inventory_difference(&before_call, &after, COMPARE_ALL));
        inventory_free(&after);
    }
    inventory_free(&before_call);
    return result != ARNET_ERROR_NOT_FOUND && worked(p, result);
}

/* Returns its object, or 0. */
static uint64_t make_things(const player *p, const char *name) {
    arnet_node *node = p->node;
    uint64_t wall = 0;
    uint64_t ball = 0;
    uint64_t line = 0;
    write_contents(1, 20 * KIB);
    ATTEMPT(p, arnet_anchor_set(node,
                                OPTIONS(anchor, .flags = ARNET_ANCHOR_SEEN, .name = name,
                                        .data = contents, .data_size = 50),
                                &wall));
    ATTEMPT(p, arnet_anchor_seen(node, 0, AT(1, 0, 0)));
    ATTEMPT(p, arnet_set_localization(node, ARNET_LOCALIZATION_STABILIZING));
    ATTEMPT(p, arnet_camera_move(node, AT(0, 1, 0), 0));
    ATTEMPT(p, arnet_spawn(node, OPTIONS(spawn, .key = name), NULL));
    ATTEMPT(p, arnet_spawn(node,
                           OPTIONS(spawn, .flags = ARNET_OBJECT_OWNER_WRITES, .anchor = wall,
                                   .smoothing = ARNET_SMOOTHING_LERP, .payload = contents,
                                   .payload_size = 50),
                           &ball));
    int32_t skin = arnet_object_field(node, ball, "skin");
    if (ATTEMPT(p, skin))
        ATTEMPT(p, arnet_field_set_bytes(node, skin, contents, 2000));
    ATTEMPT(p, arnet_set_pose_options(node, ball, OPTIONS(pose, .interval = 50 * MS)));
    ATTEMPT(p, arnet_set_smoothing(node, ball, ARNET_SMOOTHING_LERP));
    ATTEMPT(p, arnet_object_move(node, ball, AT(1, 2, 3)));
    ATTEMPT(p, arnet_stroke_begin(node, OPTIONS(stroke, .data = contents, .data_size = 50), &line));
    ATTEMPT(p, scribble(p, line, 3));
    ATTEMPT(p, scribble(p, line, 400));
    ATTEMPT(p, arnet_blob_put(node, name, contents, 20 * KIB, NULL));
    return ball;
}

static void change_things(const player *p, uint64_t own, const char *name, const char *other) {
    arnet_node *node = p->node;
    uint64_t line = 0;
    ATTEMPT(p, arnet_claim(node, arnet_object_id(name)));
    ATTEMPT(p, arnet_object_teleport(node, own, 0, AT(4, 5, 6)));
    ATTEMPT(p, arnet_camera_teleport(node, AT(4, 5, 6)));
    ATTEMPT(p, arnet_blob_fetch(node, arnet_blob_id(other)));
    ATTEMPT(p, arnet_anchor_set(
                   node, OPTIONS(anchor, .name = name, .data = contents, .data_size = 99), NULL));
    ATTEMPT(p, arnet_stroke_begin(node, NULL, &line));
    ATTEMPT(p, arnet_stroke_end(node, line));
    ATTEMPT(p, arnet_stroke_erase(node, line));
}

static void share_a_world(play *g) {
    uint64_t hosts = make_things(g->host, "host");
    join(g, g->alice);
    uint64_t alices = make_things(g->alice, "alice");
    join(g, g->bob);
    uint64_t bobs = make_things(g->bob, "bob");
    change_things(g->host, hosts, "host", "alice");
    change_things(g->alice, alices, "alice", "host");
    world_run(g->world, 400 * MS);

    ATTEMPT(g->alice, arnet_give(g->alice->node, alices, ARNET_TO_HOST));
    ATTEMPT(g->alice, arnet_anchor_remove(g->alice->node, arnet_anchor_id("alice")));
    ATTEMPT(g->alice, arnet_blob_remove(g->alice->node, arnet_blob_id("alice")));
    ATTEMPT(g->host, arnet_give(g->host->node, hosts, g->bob->id ? g->bob->id : ARNET_TO_HOST));
    ATTEMPT(g->host, arnet_despawn(g->host->node, bobs));
    ATTEMPT(g->host, arnet_despawn(g->host->node, arnet_object_id("bob")));
    world_run(g->world, 200 * MS);
}

static void check_messages(const play *g, const player *p) {
    uint32_t copies[MAX_PROMISES] = {0};
    for (size_t i = 0; i < seen(p, ARNET_EVENT_MESSAGE); i++) {
        const logged_event *event = nth_event(p, ARNET_EVENT_MESSAGE, i);
        assert_true(event->type < g->promise_count);
        const promise *m = &g->promises[event->type];
        assert_true(m->accepted && event->data_size == m->size && copies[event->type]++ == 0);
        write_contents(event->type, m->size);
        assert_true(memcmp(event->data, contents, m->size) == 0);
        for (uint32_t type = 0; type < event->type && m->mode == ARNET_RELIABLE_ORDERED; type++) {
            const promise *earlier = &g->promises[type];
            if (earlier->from == m->from && earlier->channel == m->channel &&
                earlier->mode == m->mode && earlier->accepted && !copies[type])
                FAIL("id %u got message %u without message %u", p->id, event->type, type);
        }
    }
    for (uint32_t type = 0; type < g->promise_count; type++) {
        const promise *m = &g->promises[type];
        if (m->accepted && m->mode <= ARNET_RELIABLE_UNORDERED && is_in(p) && is_in(m->from) &&
            !copies[type])
            FAIL("id %u never got message %u", p->id, type);
    }
}

/* The app's picture, built from its events, must be the host's truth. */
static void check_picture(const play *g, const player *p) {
    assert_int_equal(p->audit.peer_count + 1, peer_count(g->host));
    assert_int_equal(p->audit.incoming_count, 0);
    assert_int_equal(seen(p, ARNET_EVENT_JOINED), p != g->host);
    assert_int_equal(peer_count(p), peer_count(g->host));
    assert_no_difference(worlds_difference(g->host, p, COMPARE_ALL));
    assert_events_replay(p);
    int32_t fields[8];
    int32_t count = arnet_get_fields(g->host->node, NULL, fields, LENGTH(fields));
    for (int32_t f = 0; f < count; f++) {
        arnet_value truth;
        assert_ok(arnet_field_get(g->host->node, fields[f], &truth));
        uint32_t told = 0;
        for (size_t i = 0; i < seen(p, ARNET_EVENT_FIELD); i++) {
            const logged_event *change = nth_event(p, ARNET_EVENT_FIELD, i);
            if (strcmp(change->data + strlen("game/"),
                       arnet_field_name(g->host->node, fields[f])) == 0)
                told = change->new_value.data_size;
        }
        assert_int_equal(told, truth.data_size);
    }
}

/* Whoever is out was told why. A node with no memory may be unable to answer, so silence counts
 * too, if that node's own calls reported the lack. */
static void check_ending(const play *g, const player *p) {
    assert_true(g->victim->heap.failures > 0);
    if (seen(p, ANY_EVENT) == 0 && p == g->victim && p->datagrams_sent == 0)
        return; /* arnet_join() itself failed */
    const logged_event *ending = last_event(p, ANY_EVENT);
    assert_true(ending->kind == ARNET_EVENT_LEFT || ending->kind == ARNET_EVENT_REFUSED);
    bool silence = ending->code == ARNET_REASON_TIMEOUT || ending->code == ARNET_REASON_UNREACHABLE;
    if (p == g->victim || !(silence && g->victim->memory_errors > 0))
        assert_string_equal(arnet_reason_name(ending->code), "no_memory");
}

static void check_outcome(play *g) {
    test_heap_recover(&g->victim->heap);
    world_run(g->world, 2500 * MS);
    for (uint32_t i = 0; i < PLAYERS; i++) {
        const player *p = g->world->players[i];
        check_messages(g, p);
        if (is_in(p))
            check_picture(g, p);
        else
            check_ending(g, p);
    }
}

/* Lack of memory is allowed to end a session, never to end the node. */
static void check_usable(play *g) {
    if (!is_in(g->host))
        assert_ok(player_host(g->host, NULL));
    if (!is_in(g->alice)) {
        assert_ok(player_join(g->alice, g->host, WORLD_CODE));
        RUN_UNTIL(g->world, is_in(g->alice));
    }
    world_run(g->world, 100 * MS);
    world_forget_events(g->world);
    assert_ok(SEND(g->alice, .to = ARNET_TO_HOST, .type = 1, .data_size = 5000));
    assert_message(await_event(g->host, ARNET_EVENT_MESSAGE), g->alice, 1, 5000);
}

/* Leaving must work with no memory at all. */
static void check_leaving(play *g) {
    test_heap_exhaust(&g->victim->heap);
    assert_ok(arnet_leave(g->victim->node, 0));
    RUN_UNTIL(g->world, arnet_state(g->victim->node) == ARNET_STATE_IDLE);
    test_heap_recover(&g->victim->heap);
    await_event(g->victim, ARNET_EVENT_LEFT);
}

static uint64_t failing_request;

static int report_failing_request(void **state) {
    if (failing_request) {
        print_error("allocation %llu was the one that failed\n",
                    (unsigned long long)failing_request);
        world_print(*state);
    }
    return world_teardown(state);
}

static void sweep(void **state, void (*script)(play *g), uint32_t victim, bool keeps_failing) {
    bool reached = true;
    for (failing_request = 1; reached; failing_request++) {
        world *w = *state;
        play g = {.world = w};
        g.host = world_add_empty(w);
        g.alice = world_add_empty(w);
        g.bob = world_add_empty(w);
        g.victim = w->players[victim];
        g.victim->heap = (test_heap){.fail_at = failing_request, .keeps_failing = keeps_failing};
        bool started = start(&g);
        if (started)
            script(&g);
        reached = g.victim->heap.failures > 0;
        if (started) {
            check_outcome(&g);
            check_usable(&g);
            check_leaving(&g);
        }
        world_renew(state, 1);
    }
    assert_true(failing_request > 20);
    failing_request = 0;
}

static void fail_each_allocation(void **state, uint32_t victim, bool keeps_failing) {
    sweep(state, exchange_messages, victim, keeps_failing);
    sweep(state, share_a_world, victim, keeps_failing);
}

static void a_host_survives_any_one_failed_allocation(void **state) {
    fail_each_allocation(state, HOST, false);
}

static void a_guest_survives_any_one_failed_allocation(void **state) {
    fail_each_allocation(state, ALICE, false);
}

static void a_host_survives_running_out_of_memory_at_any_point(void **state) {
    fail_each_allocation(state, HOST, true);
}

static void a_guest_survives_running_out_of_memory_at_any_point(void **state) {
    fail_each_allocation(state, ALICE, true);
}

#define ALLOCATION_TEST(test)                                                                      \
    cmocka_unit_test_setup_teardown(test, world_setup, report_failing_request)

int main(void) {
    const struct CMUnitTest tests[] = {
        ALLOCATION_TEST(a_host_survives_any_one_failed_allocation),
        ALLOCATION_TEST(a_guest_survives_any_one_failed_allocation),
        ALLOCATION_TEST(a_host_survives_running_out_of_memory_at_any_point),
        ALLOCATION_TEST(a_guest_survives_running_out_of_memory_at_any_point),
    };
    return RUN_TESTS(tests);
}
