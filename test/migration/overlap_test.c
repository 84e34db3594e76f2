/* One change meets the recovery from another. `arnet sim --chaos` found each of these. */
#include "party.h"

enum { SIDE_CHANNEL = 2 };

static party distant_party(void **state) {
    party group = party_of(world_renew(state, 1), 3, NULL);
    for (uint32_t i = 0; i < group.count; i++)
        SET_LINK(group.all[i], ARNET_SIM_BOTH, .delay = 5 * MS);
    return group;
}

static void hand_over(const player *host, const player *successor) {
    assert_ok(arnet_hand_over(host->node, successor->id));
}

static void cut_off_until_away(player *guest) {
    player_cut_off(guest);
    world_run(guest->world, TIMEOUT + SECONDS);
}

static void assert_gap_precedes_message(player *listener, const player *speaker) {
    await_event(listener, ARNET_EVENT_MESSAGE);
    const logged_event *event = NULL;
    for (size_t i = 0; !event || event->peer != speaker->id ||
                       (event->kind != ARNET_EVENT_GAP && event->kind != ARNET_EVENT_MESSAGE);)
        event = nth_event(listener, ANY_EVENT, i++);
    assert_int_equal(event->kind, ARNET_EVENT_GAP);
}

static void a_guest_may_join_at_any_moment_of_a_handover(void **state) {
    for (uint64_t delay = 0; delay <= 120 * MS; delay += 20 * MS) {
        party group = distant_party(state);
        hand_over(group.all[0], group.all[1]);
        world_run(group.world, delay);
        assert_ok(player_join(world_add(group.world, NULL), group.all[0], WORLD_CODE));
        await_successor(&group, group.all[0]);
        world_run(group.world, SECONDS);
        assert_int_equal(seen(group.all[1], ARNET_EVENT_GAP), 0);
    }
}

static void the_successor_may_leave_at_any_moment_of_it(void **state) {
    for (uint64_t delay = 0; delay <= 160 * MS; delay += 20 * MS) {
        party group = distant_party(state);
        hand_over(group.all[0], group.all[1]);
        world_run(group.world, delay);
        assert_ok(arnet_leave(group.all[1]->node, 0));
        assert_int_equal(await_event(group.all[1], ARNET_EVENT_LEFT)->code, ARNET_REASON_LEFT);
        world_run(group.world, SECONDS);
        assert_non_null(agreed_host(&group));
        assert_int_equal(peer_count(group.all[2]), 2);
        assert_int_equal(seen(group.all[2], ARNET_EVENT_GAP), 0);
    }
}

static void there_is_a_gap_with_a_peer_that_joined_unheard_of(void **state) {
    party group = party_of(*state, 3, NULL);
    player *absent = group.all[2];
    cut_off_until_away(absent);
    player *newcomer = world_add_guest(group.all[0], NULL);
    assert_ok(SEND(newcomer, .to = absent->id, .type = 1));
    hand_over(group.all[0], group.all[1]);
    await_host(newcomer, group.all[1]);
    player_crash(group.all[0]);
    assert_ok(SEND(newcomer, .to = absent->id, .type = 2));
    player_reconnect(absent);
    assert_gap_precedes_message(absent, newcomer);
}

static void a_gap_precedes_what_waited_behind_a_broken_message(void **state) {
    party group = party_of(*state, 3, NULL);
    player *host = group.all[0];
    player *speaker = group.all[2];
    host->frozen = true;
    assert_ok(SEND(speaker, .to = host->id, .channel = SIDE_CHANNEL, .data_size = 1000000));
    assert_ok(SEND(speaker, .to = host->id, .channel = SIDE_CHANNEL));
    await_successor(&group, host);
    world_run(group.world, SECONDS);
    host->frozen = false;
    assert_gap_precedes_message(host, speaker);
}

static void no_channel_overtakes_the_news_of_a_gap(void **state) {
    party group = party_of(*state, 4, NULL);
    player *successor = group.all[1];
    player *listener = group.all[2];
    player *speaker = group.all[3];
    assert_ok(arnet_set_channel_priority(successor->node, SIDE_CHANNEL, 1));
    cut_off_until_away(speaker);
    hand_over(group.all[0], successor);
    await_host(listener, successor);
    player_cut_off(listener);
    player_reconnect(speaker);
    await_host(speaker, successor);
    assert_ok(SEND(speaker, .to = listener->id, .channel = SIDE_CHANNEL));
    world_run(group.world, SECONDS);
    player_reconnect(listener);
    assert_gap_precedes_message(listener, speaker);
}

static void an_object_of_a_discarded_world_goes_with_its_last_owner(void **state) {
    party group = party_of(*state, 2, NULL);
    player *rival = group.all[1];
    assert_ok(arnet_sim_set_side(group.world->sim, group.all[0]->station, 1));
    await_event(rival, ARNET_EVENT_HOST_MISSING);
    assert_ok(arnet_take_over(rival->node));
    player *owner = world_add_guest(rival, NULL);
    SPAWN(owner, .prefab = 1);
    await_event(rival, ARNET_EVENT_SPAWNED);
    player_crash(owner);

    rival->frozen = true;
    assert_ok(arnet_sim_set_side(group.world->sim, rival->station, 2));
    assert_ok(arnet_sim_set_side(group.world->sim, group.all[0]->station, 0));
    world_add_guest(group.all[0], NULL); /* which gives the first host a majority */
    world_run(group.world, TIMEOUT);
    assert_ok(arnet_sim_set_side(group.world->sim, rival->station, 0));
    rival->frozen = false;
    assert_int_equal(await_event(rival, ARNET_EVENT_DESPAWNED)->peer, owner->id);
}

static void guests_with_different_lists_of_heirs_agree(void **state) {
    party group = party_of(*state, 3, NULL);
    cut_off_until_away(group.all[1]); /* so that it is no longer first, and does not know */
    player_crash(group.all[0]);
    player_reconnect(group.all[1]);
    await_successor(&group, group.all[0]);
    assert_int_equal(seen(group.all[1], ARNET_EVENT_LEFT) + seen(group.all[2], ARNET_EVENT_LEFT),
                     0);
}

static void the_first_heir_gives_way_if_its_roster_is_out_of_date(void **state) {
    for (uint32_t joiners = 0; joiners <= 1; joiners++) {
        party group = party_of(world_renew(state, 1), 4, NULL);
        player_cut_off(group.all[1]);
        player_destroy_node(group.all[3]);
        if (joiners)
            group.all[group.count++] = world_add_guest(group.all[0], NULL);
        world_run(group.world, SECONDS);
        player_crash(group.all[0]);
        player_reconnect(group.all[1]);
        assert_ptr_equal(await_successor(&group, group.all[0]), group.all[2]);
        assert_int_equal(peer_count(group.all[1]), 3 + joiners);
    }
}

static void a_guest_finds_a_former_host_that_hosts_again(void **state) {
    party group = party_of(*state, 3, NULL);
    player *absent = group.all[2];
    hand_over(group.all[0], group.all[1]);
    await_host(absent, group.all[1]);
    cut_off_until_away(absent);
    hand_over(group.all[1], group.all[0]);
    await_host(group.all[0], group.all[0]);
    player_crash(group.all[1]);
    player_reconnect(absent);
    await_host(absent, group.all[0]);
}

/* The guest is cut off at each moment of the handover, and the old host's last word finds it later.
 */
static void a_host_that_seemed_away_is_back_with_its_last_word(void **state) {
    for (uint64_t delay = 0; delay <= 160 * MS; delay += WORLD_FRAME) {
        party group = distant_party(state);
        player *absent = group.all[2];
        hand_over(group.all[0], group.all[1]);
        world_run(group.world, delay);
        cut_off_until_away(absent);
        group.all[1]->frozen = true; /* or it would answer the guest's call first */
        player_reconnect(absent);
        world_run(group.world, 3 * SECONDS);
        group.all[1]->frozen = false;
        world_run(group.world, 3 * SECONDS);
        assert_int_equal(peer_info(absent, group.all[0]).presence, ARNET_PRESENCE_HERE);
    }
}

static void bytes_count_as_queued_at_any_moment_of_a_handover(void **state) {
    for (uint64_t delay = 0; delay <= 100 * MS; delay += WORLD_FRAME) {
        party group = distant_party(state);
        player *speaker = group.all[2];
        SET_LINK(speaker, ARNET_SIM_UP, .rate = 1000000);
        hand_over(group.all[0], group.all[1]);
        world_run(group.world, delay);
        assert_ok(SEND(speaker, .to = group.all[1]->id, .data_size = 200000));
        RUN_UNTIL(group.world, !peer_info(speaker, group.all[0]).queued_bytes);
        world_run(group.world, 100 * MS);
        assert_int_equal(seen(group.all[1], ARNET_EVENT_MESSAGE), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_guest_may_join_at_any_moment_of_a_handover),
        WORLD_TEST(the_successor_may_leave_at_any_moment_of_it),
        WORLD_TEST(there_is_a_gap_with_a_peer_that_joined_unheard_of),
        WORLD_TEST(a_gap_precedes_what_waited_behind_a_broken_message),
        WORLD_TEST(no_channel_overtakes_the_news_of_a_gap),
        WORLD_TEST(an_object_of_a_discarded_world_goes_with_its_last_owner),
        WORLD_TEST(guests_with_different_lists_of_heirs_agree),
        WORLD_TEST(the_first_heir_gives_way_if_its_roster_is_out_of_date),
        WORLD_TEST(a_guest_finds_a_former_host_that_hosts_again),
        WORLD_TEST(a_host_that_seemed_away_is_back_with_its_last_word),
        WORLD_TEST(bytes_count_as_queued_at_any_moment_of_a_handover),
    };
    return RUN_TESTS(tests);
}
