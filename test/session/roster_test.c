/* Who is in the session: names, ids, identities, and each peer's place among its own messages. */
#include "support/world.h"

static void assert_roster(const player *p, const uint32_t *expected, uint32_t count) {
    uint32_t ids[ARNET_MAX_PEERS];
    assert_int_equal(arnet_get_peers(p->node, ids, LENGTH(ids)), count);
    assert_memory_equal(ids, expected, count * sizeof ids[0]);
}

static player *add_twin(const player *original) {
    uint8_t secret[ARNET_KEY_SIZE];
    assert_ok(arnet_get_identity(original->node, NULL, secret));
    return world_add(original->world, &(arnet_node_options){.identity_secret = secret});
}

static void a_joiner_meets_everyone_just_before_it_is_in(void **state) {
    trio t = world_trio(*state, NULL);
    char longest[ARNET_MAX_NAME + 1] = "Ünï 名前 🙂";
    memset(longest + strlen(longest), '.', ARNET_MAX_NAME - strlen(longest));
    player *carol = world_add_guest(t.host, &(arnet_node_options){.name = longest});

    const char *names[] = {"host", "alice", "bob"};
    assert_int_equal(last_event(carol, ARNET_EVENT_JOINED)->position, 3);
    for (size_t i = 0; i < LENGTH(names); i++) {
        player *earlier = t.world->players[i];
        assert_int_equal(nth_event(carol, ARNET_EVENT_PEER_JOINED, i)->peer, earlier->id);
        assert_string_equal(nth_event(carol, ARNET_EVENT_PEER_JOINED, i)->data, names[i]);
        assert_string_equal(await_event(earlier, ARNET_EVENT_PEER_JOINED)->data, longest);
        assert_string_equal(peer_info(earlier, carol).name, longest);
    }
}

static void every_roster_is_in_the_order_of_joining(void **state) {
    trio t = world_trio(*state, NULL);
    player *carol = world_add_guest(t.host, NULL);
    assert_ok(arnet_leave(t.alice->node, 0));
    await_event(t.host, ARNET_EVENT_PEER_LEFT);
    player *dave = world_add_guest(t.host, NULL);
    world_run(t.world, 100 * MS);
    const uint32_t expected[] = {t.host->id, t.bob->id, carol->id, dave->id};
    assert_roster(t.host, expected, 4);
    assert_roster(t.bob, expected, 4);
    assert_roster(dave, expected, 4);

    uint32_t two[2];
    assert_int_equal(arnet_get_peers(dave->node, two, 2), 4);
    assert_memory_equal(two, expected, sizeof two);
}

static void the_order_of_joining_is_the_order_of_admission(void **state) {
    player *host = world_add(*state, NULL);
    assert_ok(player_host(host, &(arnet_host_options){.flags = ARNET_HOST_APPROVE_JOINS}));
    player *early = world_add(*state, NULL);
    player *late = world_add(*state, NULL);
    assert_ok(player_join(early, host, WORLD_CODE));
    uint32_t asked_first = await_event(host, ARNET_EVENT_JOIN_REQUEST)->peer;
    assert_ok(player_join(late, host, WORLD_CODE));
    uint32_t asked_second = await_event(host, ARNET_EVENT_JOIN_REQUEST)->peer;
    assert_ok(arnet_admit(host->node, asked_second, ARNET_RIGHTS_ALL));
    assert_ok(arnet_admit(host->node, asked_first, ARNET_RIGHTS_ALL));
    world_run(*state, 200 * MS);

    const uint32_t expected[] = {host->id, asked_second, asked_first};
    assert_roster(host, expected, 3);
    assert_roster(early, expected, 3);
    assert_roster(late, expected, 3);
    assert_ok(SEND(late, .to = early->id));
    assert_message(await_event(early, ARNET_EVENT_MESSAGE), late, 0, 0);
}

static void a_node_that_rejoins_is_a_new_peer_with_nothing_left_over(void **state) {
    trio t = world_trio(*state, NULL);
    uint32_t old_id = t.alice->id;
    player_cut_off(t.alice);
    assert_ok(SEND(t.alice, .to = ARNET_TO_OTHERS, .type = 1, .data_size = 100 * KIB));
    assert_ok(SEND(t.bob, .to = old_id, .type = 1));
    await_event(t.alice, ARNET_EVENT_LEFT);
    player_reconnect(t.alice);

    assert_ok(player_join(t.alice, t.host, WORLD_CODE));
    assert_int_equal(await_verdict(t.alice), ARNET_REASON_NONE);
    assert_not_in_set(t.alice->id, ((LargestIntegralType[]){old_id, t.host->id, t.bob->id}), 3);
    assert_ok(SEND(t.alice, .to = ARNET_TO_ALL, .type = 2));
    world_run(t.world, 1 * SECONDS);
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(seen(t.world->players[i], ARNET_EVENT_MESSAGE), 1);
        assert_message(last_event(t.world->players[i], ARNET_EVENT_MESSAGE), t.alice, 2, 0);
    }
}

static void everyone_sees_everyones_public_key(void **state) {
    trio t = world_trio(*state, NULL);
    for (uint32_t owner = 0; owner < 3; owner++) {
        uint8_t key[ARNET_KEY_SIZE];
        assert_ok(arnet_get_identity(t.world->players[owner]->node, key, NULL));
        for (uint32_t viewer = 0; viewer < 3; viewer++) {
            arnet_peer_info info = peer_info(t.world->players[viewer], t.world->players[owner]);
            assert_memory_equal(info.identity, key, sizeof key);
        }
    }
}

static void a_stored_secret_gives_the_same_identity(void **state) {
    player *original = world_add(*state, NULL);
    uint8_t keys[3][ARNET_KEY_SIZE];
    assert_ok(arnet_get_identity(original->node, keys[0], NULL));
    assert_ok(arnet_get_identity(add_twin(original)->node, keys[1], NULL));
    assert_ok(arnet_get_identity(world_add(*state, NULL)->node, keys[2], NULL));
    assert_memory_equal(keys[0], keys[1], ARNET_KEY_SIZE);
    assert_memory_not_equal(keys[0], keys[2], ARNET_KEY_SIZE);
}

static void a_restarted_app_replaces_its_ghost_even_in_a_full_session(void **state) {
    player *host = world_add(*state, NULL);
    assert_ok(player_host(host, &(arnet_host_options){.max_peers = 3}));
    player *witness = world_add_guest(host, NULL);
    player *ghost = world_add_guest(host, NULL);
    player *restarted = add_twin(ghost);
    player_crash(ghost);
    assert_ok(player_join(restarted, host, WORLD_CODE));
    assert_int_equal(await_verdict(restarted), ARNET_REASON_NONE);
    assert_int_equal(seen(restarted, ARNET_EVENT_PEER_JOINED), 2);
    world_run(*state, 30 * SECONDS);

    const uint32_t expected[] = {host->id, witness->id, restarted->id};
    assert_roster(host, expected, 3);
    assert_roster(witness, expected, 3);
    assert_roster(restarted, expected, 3);
    assert_int_equal(seen(witness, ARNET_EVENT_PEER_LEFT), 1);
    const logged_event *left = last_event(witness, ARNET_EVENT_PEER_LEFT);
    assert_int_equal(left->peer, ghost->id);
    assert_int_equal(left->code, ARNET_REASON_DUPLICATE);
    assert_true(left->position < last_event(witness, ARNET_EVENT_PEER_JOINED)->position);
}

static void a_live_peer_is_told_that_its_identity_joined_again(void **state) {
    trio t = world_trio(*state, NULL);
    player *twin = add_twin(t.alice);
    assert_ok(player_join(twin, t.host, WORLD_CODE));
    assert_int_equal(await_verdict(twin), ARNET_REASON_NONE);
    assert_int_equal(await_event(t.alice, ARNET_EVENT_LEFT)->code, ARNET_REASON_DUPLICATE);
}

static void a_twin_without_the_code_displaces_nobody(void **state) {
    trio t = world_trio(*state, NULL);
    player *twin = add_twin(t.alice);
    assert_ok(player_join(twin, t.host, "WRONG"));
    assert_int_equal(await_verdict(twin), ARNET_REASON_WRONG_CODE);
    world_run(t.world, 1 * SECONDS);
    assert_int_equal(seen(t.alice, ANY_EVENT), 0);
}

static void the_hosts_own_identity_is_refused(void **state) {
    player *host = world_add_host(*state, NULL);
    player *twin = add_twin(host);
    assert_ok(player_join(twin, host, WORLD_CODE));
    assert_int_equal(await_verdict(twin), ARNET_REASON_DUPLICATE);
    assert_int_equal(seen(host, ANY_EVENT), 0);
}

/* The order itself is checked by the world's audit; this gives it every chance to break. */
static void a_short_visits_messages_fall_between_its_arrival_and_departure(void **state) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        trio t = world_trio(world_renew(state, seed), NULL);
        SET_LINK(t.bob, ARNET_SIM_BOTH, .delay = 20 * MS, .jitter = 80 * MS, .loss = 0.2F);
        assert_ok(SEND(t.host, .to = t.bob->id, .data_size = 50 * KIB));
        player *visitor = world_add_guest(t.host, NULL);
        for (uint32_t channel = 0; channel < ARNET_CHANNEL_COUNT; channel++)
            for (int32_t mode = 0; mode < 4; mode++)
                assert_ok(SEND(visitor, .to = t.bob->id, .channel = channel, .mode = mode,
                               .data_size = channel == 1 && mode < 2 ? 20 * KIB : 600));
        assert_ok(arnet_leave(visitor->node, 0));
        await_event(t.bob, ARNET_EVENT_PEER_LEFT);

        size_t reliable = 0;
        for (size_t i = 0; i < seen(t.bob, ARNET_EVENT_MESSAGE); i++) {
            const logged_event *message = nth_event(t.bob, ARNET_EVENT_MESSAGE, i);
            reliable += message->peer == visitor->id && message->code <= ARNET_RELIABLE_UNORDERED;
        }
        assert_int_equal(reliable, 2 * ARNET_CHANNEL_COUNT);
        world_run(t.world, 2 * SECONDS);
    }
}

static void chatter_reaches_a_joiner_only_once_it_is_in_and_then_without_a_gap(void **state) {
    for (uint64_t seed = 1; seed <= 10; seed++) {
        trio t = world_trio(world_renew(state, seed), NULL);
        static const uint8_t scenery[30 * KIB];
        assert_ok(arnet_field_set_bytes(t.host->node, arnet_field(t.host->node, NULL, "scenery"),
                                        scenery, sizeof scenery));
        player *joiner = world_add(t.world, NULL);
        SET_LINK(joiner, ARNET_SIM_BOTH, .delay = 20 * MS, .jitter = 40 * MS, .loss = 0.2F);
        assert_ok(player_join(joiner, t.host, WORLD_CODE));
        uint32_t sent = 0;
        for (; seen(joiner, ARNET_EVENT_MESSAGE) < 50; sent++) {
            assert_true(sent < 5000);
            assert_ok(SEND(t.alice, .to = ARNET_TO_OTHERS, .type = sent, .channel = 5));
            world_step(t.world);
        }
        const logged_event *first = nth_event(joiner, ARNET_EVENT_MESSAGE, 0);
        assert_true(first->position > last_event(joiner, ARNET_EVENT_JOINED)->position);
        for (size_t i = 0; i < 50; i++)
            assert_message(nth_event(joiner, ARNET_EVENT_MESSAGE, i), t.alice, first->type + i, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_joiner_meets_everyone_just_before_it_is_in),
        WORLD_TEST(every_roster_is_in_the_order_of_joining),
        WORLD_TEST(the_order_of_joining_is_the_order_of_admission),
        WORLD_TEST(a_node_that_rejoins_is_a_new_peer_with_nothing_left_over),
        WORLD_TEST(everyone_sees_everyones_public_key),
        WORLD_TEST(a_stored_secret_gives_the_same_identity),
        WORLD_TEST(a_restarted_app_replaces_its_ghost_even_in_a_full_session),
        WORLD_TEST(a_live_peer_is_told_that_its_identity_joined_again),
        WORLD_TEST(a_twin_without_the_code_displaces_nobody),
        WORLD_TEST(the_hosts_own_identity_is_refused),
        WORLD_TEST(a_short_visits_messages_fall_between_its_arrival_and_departure),
        WORLD_TEST(chatter_reaches_a_joiner_only_once_it_is_in_and_then_without_a_gap),
    };
    return RUN_TESTS(tests);
}
