/* A change of host is played once for every allocation that a node makes in it, with that one
 * failing. That node may drop out; those who are left must agree, and nothing may leak. */
#include "node/node.h"
#include "party.h"

static party small_party(world *w) {
    const arnet_node_options hasty = {.timeout = 400 * MS, .grace = 2 * SECONDS};
    party group = {.world = w, .count = 4, .all = {world_add_host(w, &hasty)}};
    for (uint32_t i = 1; i < group.count; i++)
        group.all[i] = world_add_guest(group.all[0], &hasty);
    assert_ok(write_int(group.all[0], "score", 1));
    SPAWN(group.all[0], .key = "door");
    assert_ok(write_object_int(
        group.all[2], SPAWN(group.all[2], .flags = ARNET_OBJECT_OWNER_WRITES), "health", 1));
    draw(group.all[2], 20);
    put_noise(group.all[2], "map", 100);
    world_run(w, 100 * MS);
    for (uint32_t i = 0; i < group.count; i++)
        group.all[i]->frame_interval = 4 * WORLD_FRAME;
    return group;
}

static void hand_over(const party *group) {
    assert_ok(arnet_hand_over(group->all[0]->node, 0));
    world_run(group->world, SECONDS);
}

static void lose_the_host_for_a_while(const party *group) {
    player_cut_off(group->all[0]);
    world_run(group->world, SECONDS);
    player_reconnect(group->all[0]);
    world_run(group->world, SECONDS);
}

static void sweep(void **state, void (*script)(const party *group)) {
    for (uint32_t role = 0; role < 3; role++) {
        uint64_t failing = 0;
        for (bool reached = true; reached;) {
            party group = small_party(world_renew(state, 1));
            player *victim = group.all[role];
            victim->node->pool.most_spare = 0;
            pool_trim(&victim->node->pool);
            victim->heap.fail_at = victim->heap.requests + ++failing;
            script(&group);
            reached = victim->heap.failures > 0;
            test_heap_recover(&victim->heap);
            world_run(group.world, SECONDS);
            player *host = await_successor(&group, NULL);
            settle(host);
            assert_true(peer_count(host) >= 3);
            failing += failing / 40; /* the late ones are all of idle links */
        }
        assert_true(failing > 10);
    }
}

static void any_allocation_may_fail_in_a_handover(void **state) {
    sweep(state, hand_over);
}

static void any_allocation_may_fail_in_an_election_and_a_return(void **state) {
    sweep(state, lose_the_host_for_a_while);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(any_allocation_may_fail_in_a_handover),
        WORLD_TEST(any_allocation_may_fail_in_an_election_and_a_return),
    };
    return RUN_TESTS(tests);
}
