#include "party.h"

enum { LARGE_EVERY = 50, LARGE_SIZE = 5000 };

static uint32_t spoken[2 * ARNET_MAX_PEERS]; /* by station */

party party_of(world *w, uint32_t count, const arnet_host_options *options) {
    party group = {.world = w, .count = count};
    group.all[0] = world_add(w, NULL);
    assert_ok(player_host(group.all[0], options));
    for (uint32_t i = 1; i < count; i++)
        group.all[i] = world_add_guest(group.all[0], NULL);
    world_run(w, 500 * MS);
    world_forget_events(w);
    return group;
}

int32_t write_int(const player *p, const char *name, int64_t value) {
    return arnet_field_set_int(p->node, arnet_field(p->node, NULL, name), value);
}

int64_t int_at(const player *p, const char *name) {
    arnet_value value;
    assert_ok(arnet_field_get(p->node, arnet_field(p->node, NULL, name), &value));
    return value.kind == ARNET_KIND_INT ? value.integer : -1;
}

void party_furnish(const party *group) {
    assert_ok(write_int(group->all[0], "score", 7));
    SPAWN(group->all[0], .key = "door");
    for (uint32_t i = 1; i < group->count; i++) {
        player *p = group->all[i];
        char name[] = {(char)('a' + i), '\0'};
        uint64_t avatar = SPAWN(p, .prefab = i, .flags = ARNET_OBJECT_OWNER_WRITES);
        assert_ok(write_object_int(p, avatar, "health", 100));
        draw(p, 300);
        SET_ANCHOR(p, .name = name);
        put_noise(p, name, 40000 + i);
    }
    settle(group->all[0]);
}

static bool is_running(const player *p) {
    return p->node && !p->frozen && arnet_state(p->node) == ARNET_STATE_IN_SESSION;
}

void set_side(const player *p, uint32_t side) {
    assert_ok(arnet_sim_set_side(p->world->sim, p->station, side));
}

void await_host(const player *p, const player *host) {
    RUN_UNTIL(p->world, arnet_host_id(p->node) == host->id);
}

player *agreed_host(const party *group) {
    player *host = NULL;
    for (uint32_t i = 0; i < group->count; i++)
        if (is_running(group->all[i]) && arnet_host_id(group->all[i]->node) == group->all[i]->id)
            host = group->all[i];
    for (uint32_t i = 0; host && i < group->count; i++)
        if (is_running(group->all[i]) && arnet_host_id(group->all[i]->node) != host->id)
            return NULL;
    return host;
}

player *await_successor(const party *group, const player *former) {
    RUN_UNTIL(group->world, agreed_host(group) && agreed_host(group) != former);
    return agreed_host(group);
}

static void talk(player *p) {
    if (arnet_state(p->node) != ARNET_STATE_IN_SESSION)
        return;
    uint32_t number = spoken[p->station]++;
    uint32_t size = number % LARGE_EVERY ? 20 : LARGE_SIZE;
    assert_ok(SEND(p, .to = ARNET_TO_OTHERS, .type = number, .data_size = size));
    assert_ok(SEND(p, .to = ARNET_TO_OTHERS, .type = number, .data_size = size, .channel = 3,
                   .mode = ARNET_RELIABLE_UNORDERED));
}

void party_start_talking(const party *group) {
    memset(spoken, 0, sizeof spoken);
    for (uint32_t i = 0; i < group->count; i++)
        group->all[i]->on_frame = talk;
}

void party_stop_talking(const party *group) {
    for (uint32_t i = 0; i < group->count; i++)
        group->all[i]->on_frame = NULL;
    world_run(group->world, 5 * SECONDS);
}

static uint32_t count_unordered(const player *listener, const player *speaker) {
    bool *heard = must_allocate(spoken[speaker->station] + 1);
    uint32_t count = 0;
    for (size_t i = 0; i < seen(listener, ARNET_EVENT_MESSAGE); i++) {
        const logged_event *event = nth_event(listener, ARNET_EVENT_MESSAGE, i);
        if (event->peer != speaker->id || event->code != ARNET_RELIABLE_UNORDERED)
            continue;
        assert_false(heard[event->type]);
        heard[event->type] = true;
        count++;
    }
    free(heard);
    return count;
}

static bool is_ordered_from(const logged_event *event, const player *speaker) {
    return event->kind == ARNET_EVENT_MESSAGE && event->peer == speaker->id &&
           event->code == ARNET_RELIABLE_ORDERED;
}

uint32_t assert_holes_are_marked(const player *listener, const player *speaker) {
    uint32_t next = 0;
    uint32_t holes = 0;
    bool is_marked = false;
    for (size_t i = 0; i < seen(listener, ANY_EVENT); i++) {
        const logged_event *event = nth_event(listener, ANY_EVENT, i);
        is_marked |= event->kind == ARNET_EVENT_GAP && event->peer == speaker->id;
        if (!is_ordered_from(event, speaker))
            continue;
        if (event->type < next || (event->type > next && !is_marked))
            FAIL("id %u got %u from id %u in place of %u", listener->id, event->type, speaker->id,
                 next);
        holes += event->type > next;
        is_marked &= event->type == next;
        next = event->type + 1;
    }
    count_unordered(listener, speaker);
    return holes + (next < spoken[speaker->station]);
}

void assert_heard_everything(const player *listener, const party *group) {
    for (uint32_t i = 0; i < group->count; i++) {
        const player *speaker = group->all[i];
        if (speaker == listener || !speaker->node)
            continue;
        assert_true(spoken[speaker->station] > 0);
        assert_int_equal(assert_holes_are_marked(listener, speaker), 0);
        assert_int_equal(count_unordered(listener, speaker), spoken[speaker->station]);
    }
    assert_int_equal(seen(listener, ARNET_EVENT_GAP), 0);
}

uint64_t longest_pause(const player *listener, const player *speaker) {
    uint64_t longest = 0;
    uint64_t last = 0;
    for (size_t i = 0; i < seen(listener, ARNET_EVENT_MESSAGE); i++) {
        const logged_event *event = nth_event(listener, ARNET_EVENT_MESSAGE, i);
        if (!is_ordered_from(event, speaker))
            continue;
        longest = last && event->time - last > longest ? event->time - last : longest;
        last = event->time;
    }
    return longest;
}
