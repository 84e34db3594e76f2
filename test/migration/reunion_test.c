/* The parts of a divided session meet again. `arnet sim --chaos` found each of these. */
#include "party.h"

static void add_guests(player *host, uint32_t count) {
    while (count--)
        world_add_guest(host, NULL);
}

static void take_over_apart(player *guest) {
    set_side(guest, 1);
    await_event(guest, ARNET_EVENT_HOST_MISSING);
    assert_ok(arnet_take_over(guest->node));
}

static void of_two_hosts_with_a_majority_the_later_stays(void **state) {
    party group = party_of(*state, 3, NULL);
    player *former = group.all[0];
    set_side(group.all[1], 1);
    set_side(group.all[2], 1);
    await_host(group.all[2], group.all[1]);
    add_guests(former, 2);
    world_run(group.world, SECONDS);
    set_side(group.all[1], 0);
    set_side(group.all[2], 0);
    RUN_UNTIL_WITHIN(group.world, agreed_host(&group) == group.all[1], 2 * SECONDS);
    RUN_UNTIL(group.world, peer_count(former) == 5);
    assert_int_equal(seen(former, ARNET_EVENT_DISCARDED), 1);
    assert_int_equal(seen(group.all[1], ARNET_EVENT_DISCARDED), 0);
}

static void joiners_do_not_undo_a_take_over_while_the_host_was_stalled(void **state) {
    party group = party_of(*state, 2, NULL);
    player *former = group.all[0];
    player *successor = group.all[1];
    former->frozen = true;
    await_event(successor, ARNET_EVENT_HOST_MISSING);
    set_side(former, 1);
    assert_ok(arnet_take_over(successor->node));
    add_guests(successor, 1);
    set_side(successor, 2);
    set_side(group.world->players[2], 2);
    set_side(former, 0);
    former->frozen = false;
    add_guests(former, 2);
    world_run(group.world, TIMEOUT + SECONDS);
    set_side(successor, 0);
    set_side(group.world->players[2], 0);
    RUN_UNTIL_WITHIN(group.world, agreed_host(&group) == successor, 2 * SECONDS);
}

static void a_host_finds_its_successor_at_a_new_address(void **state) {
    party group = party_of(*state, 2, NULL);
    player *successor = group.all[1];
    take_over_apart(successor);
    assert_ok(arnet_sim_rebind(group.world->sim, successor->station, ARNET_SIM_NEW_PORT));
    set_side(successor, 0);
    RUN_UNTIL_WITHIN(group.world, agreed_host(&group) == successor, 2 * SECONDS);
}

static void a_host_finds_its_successor_under_a_new_id(void **state) {
    party group = party_of(*state, 2, NULL);
    player *successor = group.all[1];
    set_side(group.all[0], 2);
    take_over_apart(successor);
    set_side(successor, 0);
    player *deputy = world_add_guest(successor, NULL);
    assert_ok(arnet_leave(successor->node, 0));
    await_event(successor, ARNET_EVENT_LEFT);
    await_host(deputy, deputy);
    assert_ok(player_join(successor, deputy, WORLD_CODE));
    assert_int_equal(await_verdict(successor), ARNET_REASON_NONE);
    assert_ok(arnet_hand_over(deputy->node, successor->id));
    await_host(successor, successor);
    set_side(group.all[0], 0);
    RUN_UNTIL_WITHIN(group.world, agreed_host(&group) == successor, 2 * SECONDS);
}

/* The candidate stalls at each moment of an election, and wakes when the host is back. */
static void a_vote_that_waited_to_be_read_elects_nobody(void **state) {
    for (uint64_t delay = 0;; delay += 50 * MS) {
        party group = party_of(world_renew(state, 1), 3, NULL);
        player *host = group.all[0];
        player *candidate = group.all[1];
        SET_LINK(group.all[2], ARNET_SIM_UP, .delay = 100 * MS);
        host->frozen = true;
        await_event(candidate, ARNET_EVENT_PEER_AWAY);
        world_run(group.world, delay);
        if (seen(candidate, ARNET_EVENT_HOST_CHANGED)) {
            assert_true(delay > 0);
            return;
        }
        candidate->frozen = true;
        world_run(group.world, SECONDS);
        host->frozen = false;
        world_run(group.world, 3 * SECONDS);
        candidate->frozen = false;
        world_run(group.world, SECONDS);
        assert_int_equal(seen(candidate, ARNET_EVENT_HOST_CHANGED), 0);
    }
}

static void a_message_that_waited_at_another_host_never_follows_a_later_one(void **state) {
    for (uint32_t first_back = 3; first_back <= 4; first_back++) {
        party group = party_of(world_renew(state, 1), 5, NULL);
        player *keeper = group.all[1];
        player *speaker = group.all[3];
        player *listener = group.all[4];
        set_side(listener, 1);
        world_run(group.world, TIMEOUT + SECONDS);
        assert_ok(arnet_hand_over(group.all[0]->node, keeper->id));
        await_host(speaker, keeper);
        assert_ok(SEND(speaker, .to = listener->id, .type = 1));
        world_run(group.world, SECONDS);

        for (uint32_t i = 0; i < group.count; i++)
            set_side(group.all[i], group.all[i] != keeper);
        add_guests(keeper, 4); /* which gives it a majority */
        await_host(listener, group.all[0]);
        await_host(speaker, group.all[0]);
        assert_ok(SEND(speaker, .to = listener->id, .type = 2));
        assert_int_equal(await_event(listener, ARNET_EVENT_MESSAGE)->type, 2);

        player_crash(group.all[0]);
        player_crash(group.all[2]);
        set_side(group.all[first_back], 0);
        await_host(group.all[first_back], keeper);
        set_side(listener, 0);
        await_host(listener, keeper);
        world_run(group.world, SECONDS);
        assert_int_equal(seen(listener, ARNET_EVENT_MESSAGE), 1);
    }
}

/* Two successors of one host skip the same ids, and so give out the same. */
static void a_guest_that_joins_again_is_told_so_even_if_its_id_is_the_same(void **state) {
    party group = party_of(*state, 5, NULL);
    player *rival = group.all[4];
    for (uint32_t i = 1; i <= 3; i++)
        set_side(group.all[i], 1);
    await_event(rival, ARNET_EVENT_PEER_AWAY);
    world_run(group.world, SECONDS);
    player_crash(group.all[0]);
    await_event(rival, ARNET_EVENT_HOST_MISSING);
    assert_ok(arnet_take_over(rival->node));
    player *latest = world_add_guest(rival, NULL);
    uint32_t id = latest->id;
    player_crash(rival);
    await_event(latest, ARNET_EVENT_HOST_MISSING);
    assert_ok(arnet_take_over(latest->node));

    world_forget_events(group.world);
    set_side(latest, 1);
    await_host(latest, group.all[1]);
    assert_int_equal(arnet_self_id(latest->node), id);
    assert_int_equal(last_event(latest, ARNET_EVENT_JOINED)->code, ARNET_JOINED_AGAIN);
}

static void of_two_last_poses_of_one_moment_the_successors_holds(void **state) {
    party group = party_of(*state, 3, NULL);
    player *host = group.all[0];
    player *successor = group.all[1];
    uint64_t door = SPAWN(host, .key = "door");
    settle(host);
    assert_ok(arnet_object_move(host->node, door, AT(1, 0, 0)));
    /* Too soon for a sample, so this goes out as the door comes to rest. */
    assert_ok(arnet_object_move(host->node, door, AT(2, 0, 0)));
    world_run(group.world, 2 * WORLD_FRAME);
    SET_LINK(successor, ARNET_SIM_DOWN, .loss = 1);
    world_run(group.world, SECONDS);
    assert_place(object_at(group.all[2], door).pose, AT(2, 0, 0));
    player_crash(host);
    SET_LINK(successor, ARNET_SIM_DOWN, .loss = 0);
    await_successor(&group, host);
    world_run(group.world, SECONDS);
    assert_place(object_at(successor, door).pose, AT(1, 0, 0));
    assert_place(object_at(group.all[2], door).pose, AT(1, 0, 0));
}

static void an_owner_in_both_worlds_goes_on_from_the_later_pose(void **state) {
    party group = party_of(*state, 2, NULL);
    player *former = group.all[0];
    player *successor = group.all[1];
    uint64_t ball = SPAWN(successor, .prefab = 1);
    settle(former);
    take_over_apart(successor);
    assert_ok(arnet_claim(former->node, ball));
    assert_ok(arnet_object_move(successor->node, ball, AT(1, 0, 0)));
    assert_ok(arnet_give(successor->node, ball, former->id));
    set_side(successor, 0);
    await_host(former, successor);
    world_run(group.world, SECONDS);
    assert_place(object_at(successor, ball).pose, AT(1, 0, 0));
    assert_place(object_at(former, ball).pose, AT(1, 0, 0));
}

static void what_a_discarded_world_knew_of_a_camera_goes_with_it(void **state) {
    party group = party_of(*state, 5, NULL);
    player *former = group.all[0];
    player *absent = group.all[4];
    for (uint32_t i = 1; i <= 3; i++)
        set_side(group.all[i], 1);
    assert_ok(arnet_set_localization(absent->node, ARNET_LOCALIZATION_STABLE));
    await_event(former, ARNET_EVENT_LOCALIZATION);
    await_host(group.all[2], group.all[1]);
    set_side(former, 1);
    await_host(former, group.all[1]);
    assert_ok(arnet_hand_over(group.all[1]->node, former->id));
    await_host(group.all[2], former);
    set_side(absent, 1);
    RUN_UNTIL(group.world,
              peer_info(group.all[2], absent).localization == ARNET_LOCALIZATION_STABLE);
}

/* The host learns of it from the closing of the old link, by which time joiners have come. */
static void a_take_over_stands_however_the_host_hears_of_it(void **state) {
    for (uint64_t delay = 0; delay <= 200 * MS; delay += 100 * MS) {
        party group = party_of(world_renew(state, 1), 2, NULL);
        player *successor = group.all[1];
        set_side(successor, 1);
        add_guests(group.all[0], 2);
        await_event(successor, ARNET_EVENT_HOST_MISSING);
        assert_ok(arnet_take_over(successor->node));
        world_run(group.world, delay);
        set_side(successor, 0);
        group.all[0]->frozen = true;
        add_guests(successor, 1);
        group.all[0]->frozen = false;
        RUN_UNTIL_WITHIN(group.world, agreed_host(&group), 2 * TIMEOUT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(of_two_hosts_with_a_majority_the_later_stays),
        WORLD_TEST(joiners_do_not_undo_a_take_over_while_the_host_was_stalled),
        WORLD_TEST(a_host_finds_its_successor_at_a_new_address),
        WORLD_TEST(a_host_finds_its_successor_under_a_new_id),
        WORLD_TEST(a_vote_that_waited_to_be_read_elects_nobody),
        WORLD_TEST(a_message_that_waited_at_another_host_never_follows_a_later_one),
        WORLD_TEST(a_guest_that_joins_again_is_told_so_even_if_its_id_is_the_same),
        WORLD_TEST(of_two_last_poses_of_one_moment_the_successors_holds),
        WORLD_TEST(an_owner_in_both_worlds_goes_on_from_the_later_pose),
        WORLD_TEST(what_a_discarded_world_knew_of_a_camera_goes_with_it),
        WORLD_TEST(a_take_over_stands_however_the_host_hears_of_it),
    };
    return RUN_TESTS(tests);
}
