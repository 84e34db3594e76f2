/* Who may come in: room, a closed door, the app's approval, and the brake on guessing. */
#include "support/world.h"

static player *add_approving_host(world *w) {
    player *host = world_add(w, NULL);
    assert_ok(player_host(host, &(arnet_host_options){.flags = ARNET_HOST_APPROVE_JOINS}));
    return host;
}

static player *add_joiner(player *host, const char *code) {
    player *joiner = world_add(host->world, NULL);
    assert_ok(player_join(joiner, host, code));
    return joiner;
}

static void sixteen_peers_fit_by_default(void **state) {
    player *host = world_add_host(*state, NULL);
    player *last = NULL;
    for (int i = 1; i < 16; i++)
        last = world_add_guest(host, NULL);
    player *extra = add_joiner(host, WORLD_CODE);
    assert_int_equal(await_verdict(extra), ARNET_REASON_FULL);
    assert_int_equal(peer_count(host), 16);

    assert_ok(arnet_leave(last->node, 0));
    await_event(host, ARNET_EVENT_PEER_LEFT);
    assert_ok(player_join(extra, host, WORLD_CODE));
    assert_int_equal(await_verdict(extra), ARNET_REASON_NONE);
}

static void a_crowd_of_256_joins_at_once_and_everyone_hears_everyone(void **state) {
    world *w = *state;
    player *host = world_add(w, NULL);
    assert_ok(player_host(host, &(arnet_host_options){.max_peers = ARNET_MAX_PEERS}));
    for (int i = 1; i < ARNET_MAX_PEERS; i++)
        add_joiner(host, WORLD_CODE);
    for (int i = 1; i < ARNET_MAX_PEERS; i++)
        assert_int_equal(await_verdict(w->players[i]), ARNET_REASON_NONE);
    assert_int_equal(await_verdict(add_joiner(host, WORLD_CODE)), ARNET_REASON_FULL);

    for (int i = 0; i < ARNET_MAX_PEERS; i++)
        assert_ok(SEND(w->players[i], .to = ARNET_TO_ALL, .data_size = 8));
    for (int i = 0; i < ARNET_MAX_PEERS; i++) {
        RUN_UNTIL(w, seen(w->players[i], ARNET_EVENT_MESSAGE) == ARNET_MAX_PEERS);
        assert_int_equal(peer_count(w->players[i]), ARNET_MAX_PEERS);
    }

    uint32_t everyone[ARNET_MAX_PEERS];
    arnet_get_peers(host->node, everyone, ARNET_MAX_PEERS);
    assert_ok(SEND(w->players[1], .to = ARNET_TO_LIST, .peers = everyone,
                   .peer_count = ARNET_MAX_PEERS, .type = 9));
    for (int i = 0; i < ARNET_MAX_PEERS; i++)
        RUN_UNTIL(w, last_event(w->players[i], ARNET_EVENT_MESSAGE)->type == 9);
}

static void of_those_who_race_for_the_last_place_one_gets_it(void **state) {
    player *host = world_add(*state, NULL);
    assert_ok(player_host(host, &(arnet_host_options){.max_peers = 2}));
    player *racers[4];
    for (size_t i = 0; i < LENGTH(racers); i++)
        racers[i] = add_joiner(host, WORLD_CODE);
    size_t refused = 0;
    for (size_t i = 0; i < LENGTH(racers); i++)
        refused += await_verdict(racers[i]) == ARNET_REASON_FULL;
    assert_int_equal(refused, LENGTH(racers) - 1);
    assert_int_equal(peer_count(host), 2);
}

static void a_closed_session_keeps_its_guests_and_takes_no_more(void **state) {
    trio t = world_trio(*state, NULL);
    assert_ok(arnet_set_closed(t.host->node, 1));
    assert_int_equal(await_verdict(add_joiner(t.host, WORLD_CODE)), ARNET_REASON_CLOSED);
    assert_int_equal(seen(t.host, ANY_EVENT) + seen(t.alice, ANY_EVENT), 0);
    assert_ok(arnet_set_closed(t.host->node, 0));
    world_add_guest(t.host, NULL);
}

static void the_next_session_starts_unclosed(void **state) {
    player *host = world_add_host(*state, NULL);
    assert_ok(arnet_set_closed(host->node, 1));
    assert_ok(arnet_leave(host->node, 0));
    await_event(host, ARNET_EVENT_LEFT);
    assert_ok(player_host(host, NULL));
    world_add_guest(host, NULL);
}

static void the_host_sees_data_name_and_identity_before_it_admits(void **state) {
    player *host = add_approving_host(*state);
    player *joiner = world_add(*state, &(arnet_node_options){.name = "Zoë"});
    uint8_t ticket[ARNET_MAX_JOIN_DATA];
    dice_fill(&host->world->dice, ticket, sizeof ticket);
    arnet_address address = player_address(host);
    assert_ok(arnet_join(joiner->node, &(arnet_join_options){.size = sizeof(arnet_join_options),
                                                             .addresses = &address,
                                                             .address_count = 1,
                                                             .code = WORLD_CODE,
                                                             .data = ticket,
                                                             .data_size = sizeof ticket}));

    const logged_event *request = await_event(host, ARNET_EVENT_JOIN_REQUEST);
    assert_int_equal(request->data_size, sizeof ticket);
    assert_memory_equal(request->data, ticket, sizeof ticket);
    uint8_t identity[ARNET_KEY_SIZE];
    assert_ok(arnet_get_identity(joiner->node, identity, NULL));
    arnet_peer_info info = {.size = sizeof info};
    assert_ok(arnet_get_peer(host->node, request->peer, &info));
    assert_string_equal(info.name, "Zoë");
    assert_memory_equal(info.identity, identity, sizeof identity);

    assert_ok(arnet_admit(host->node, request->peer, ARNET_RIGHT_SEND_TO_HOST));
    assert_int_equal(await_event(joiner, ARNET_EVENT_JOINED)->peer, request->peer);
    assert_int_equal(await_event(host, ARNET_EVENT_PEER_JOINED)->peer, request->peer);
    assert_int_equal(peer_info(joiner, joiner).rights, ARNET_RIGHT_SEND_TO_HOST);
    assert_result(arnet_admit(host->node, request->peer, 0), ARNET_ERROR_NOT_FOUND);
    assert_result(arnet_refuse(host->node, request->peer, 0, NULL), ARNET_ERROR_NOT_FOUND);
}

static void a_waiting_joiner_is_no_member(void **state) {
    player *host = add_approving_host(*state);
    player *joiner = add_joiner(host, WORLD_CODE);
    uint32_t id = await_event(host, ARNET_EVENT_JOIN_REQUEST)->peer;
    assert_ok(arnet_field_set_int(host->node, arnet_field(host->node, NULL, "secret"), 1));
    assert_ok(SEND(host, .to = ARNET_TO_OTHERS));
    assert_ok(SEND(host, .to = ARNET_TO_LIST, .peers = &id, .peer_count = 1));
    assert_result(SEND(host, .to = id), ARNET_ERROR_NOT_FOUND);
    assert_result(SEND(joiner, .to = ARNET_TO_HOST), ARNET_ERROR_NOT_IN_SESSION);
    world_run(*state, 8 * SECONDS);
    assert_int_equal(peer_count(host), 1);
    assert_int_equal(seen(joiner, ANY_EVENT), 0);

    assert_ok(arnet_admit(host->node, id, ARNET_RIGHTS_ALL));
    assert_int_equal(await_verdict(joiner), ARNET_REASON_NONE);
    world_run(*state, 1 * SECONDS);
    assert_int_equal(seen(joiner, ARNET_EVENT_MESSAGE), 0);
}

static void a_refusal_carries_the_apps_number_and_text(void **state) {
    player *host = add_approving_host(*state);
    player *joiner = add_joiner(host, WORLD_CODE);
    SET_LINK(joiner, ARNET_SIM_BOTH, .loss = 0.2F);
    uint32_t id = await_event(host, ARNET_EVENT_JOIN_REQUEST)->peer;
    char overlong[ARNET_MAX_REASON_TEXT + 2] = {0};
    memset(overlong, 'x', ARNET_MAX_REASON_TEXT + 1);
    assert_result(arnet_refuse(host->node, id, 1, overlong), ARNET_ERROR_TOO_LARGE);
    assert_result(arnet_refuse(host->node, id, 1, "\xC3("), ARNET_ERROR_INVALID_ARGUMENT);

    assert_ok(arnet_refuse(host->node, id, UINT32_MAX, "Teams are full"));
    assert_result(arnet_admit(host->node, id, 0), ARNET_ERROR_NOT_FOUND);
    const logged_event *refusal = await_event(joiner, ARNET_EVENT_REFUSED);
    assert_int_equal(refusal->code, ARNET_REASON_DENIED);
    assert_int_equal(refusal->type, UINT32_MAX);
    assert_string_equal(refusal->data, "Teams are full");
    assert_int_equal(seen(host, ANY_EVENT), 1);
}

static void a_wrong_code_raises_no_request(void **state) {
    player *host = add_approving_host(*state);
    assert_int_equal(await_verdict(add_joiner(host, "WRONG")), ARNET_REASON_WRONG_CODE);
    assert_int_equal(seen(host, ANY_EVENT), 0);
}

static void an_unanswered_request_expires(void **state) {
    player *host = add_approving_host(*state);
    player *joiner = add_joiner(host, WORLD_CODE);
    uint32_t id = await_event(host, ARNET_EVENT_JOIN_REQUEST)->peer;
    world_run(*state, 11 * SECONDS);
    assert_int_equal(last_event(joiner, ARNET_EVENT_REFUSED)->code, ARNET_REASON_TIMEOUT);
    assert_result(arnet_admit(host->node, id, 0), ARNET_ERROR_NOT_FOUND);
}

static void a_joiner_that_gave_up_cannot_be_admitted(void **state) {
    player *host = add_approving_host(*state);
    player *joiner = add_joiner(host, WORLD_CODE);
    uint32_t id = await_event(host, ARNET_EVENT_JOIN_REQUEST)->peer;
    assert_ok(arnet_leave(joiner->node, 0));
    await_event(joiner, ARNET_EVENT_LEFT);
    world_run(*state, 100 * MS);
    assert_result(arnet_admit(host->node, id, 0), ARNET_ERROR_NOT_FOUND);
}

static void approval_cannot_overfill_a_session(void **state) {
    player *host = world_add(*state, NULL);
    assert_ok(player_host(
        host, &(arnet_host_options){.flags = ARNET_HOST_APPROVE_JOINS, .max_peers = 2}));
    player *first = add_joiner(host, WORLD_CODE);
    player *second = add_joiner(host, WORLD_CODE);
    world_run(*state, 1 * SECONDS);
    assert_ok(arnet_admit(host->node, await_event(host, ARNET_EVENT_JOIN_REQUEST)->peer, 0));
    uint32_t waiting = await_event(host, ARNET_EVENT_JOIN_REQUEST)->peer;
    assert_result(arnet_admit(host->node, waiting, 0), ARNET_ERROR_LIMIT);
    assert_int_equal(await_verdict(first), ARNET_REASON_NONE);

    assert_ok(arnet_kick(host->node, first->id, 0, NULL));
    assert_ok(arnet_admit(host->node, waiting, 0));
    assert_int_equal(await_verdict(second), ARNET_REASON_NONE);
}

static void a_waiting_joiner_hears_that_the_host_left(void **state) {
    player *host = add_approving_host(*state);
    player *joiner = add_joiner(host, WORLD_CODE);
    await_event(host, ARNET_EVENT_JOIN_REQUEST);
    assert_ok(arnet_leave(host->node, 0));
    assert_int_equal(await_verdict(joiner), ARNET_REASON_HOST_LEFT);
}

static void expect_host_calls_to_fail(const player *p, uint32_t peer, int32_t error) {
    assert_result(arnet_admit(p->node, peer, 0), error);
    assert_result(arnet_refuse(p->node, peer, 0, NULL), error);
    assert_result(arnet_kick(p->node, peer, 0, NULL), error);
    assert_result(arnet_set_rights(p->node, peer, 0), error);
}

static void only_the_host_decides_who_is_in(void **state) {
    trio t = world_trio(*state, NULL);
    player *idle = world_add(t.world, NULL);
    expect_host_calls_to_fail(idle, t.bob->id, ARNET_ERROR_NOT_IN_SESSION);
    expect_host_calls_to_fail(t.alice, t.bob->id, ARNET_ERROR_NOT_AUTHORITY);
    expect_host_calls_to_fail(t.host, 9999, ARNET_ERROR_NOT_FOUND);
    expect_host_calls_to_fail(t.host, 0, ARNET_ERROR_NOT_FOUND);
    assert_result(arnet_set_closed(idle->node, 1), ARNET_ERROR_NOT_IN_SESSION);
    assert_result(arnet_set_closed(t.alice->node, 1), ARNET_ERROR_NOT_AUTHORITY);
    assert_true(arnet_kick(t.host->node, t.host->id, 0, NULL) < 0);
    world_run(t.world, 1 * SECONDS);
    assert_int_equal(seen(t.bob, ANY_EVENT), 0);
}

typedef struct guessing {
    const player *host;
    int32_t disguise; /* an ARNET_SIM_NEW_* before each guess */
    uint32_t answered, slowed;
} guessing;

static void guess_again(player *p) {
    guessing *g = p->user;
    if (arnet_state(p->node) != ARNET_STATE_IDLE)
        return;
    if (seen(p, ARNET_EVENT_REFUSED)) {
        int32_t reason = last_event(p, ARNET_EVENT_REFUSED)->code;
        assert_true(reason == ARNET_REASON_WRONG_CODE || reason == ARNET_REASON_BUSY);
        g->answered += reason == ARNET_REASON_WRONG_CODE;
        g->slowed += reason == ARNET_REASON_BUSY;
    }
    assert_ok(arnet_sim_rebind(p->world->sim, p->station, g->disguise));
    assert_ok(player_join(p, g->host, "GUESS1"));
}

static player *add_guesser(world *w, guessing *g) {
    player *guesser = world_add(w, &(arnet_node_options){.timeout = 1 * SECONDS});
    guesser->on_frame = guess_again;
    guesser->user = g;
    return guesser;
}

/* Unbraked, one guesser would get more than 500 answers in these 30 s. */
static void one_guesser_is_slowed_while_others_join(void **state) {
    trio t = world_trio(*state, NULL);
    guessing g = {.host = t.host, .disguise = ARNET_SIM_NEW_PORT};
    add_guesser(t.world, &g);
    world_run(t.world, 30 * SECONDS);
    assert_in_range(g.answered, 3, 50);
    assert_true(g.slowed > 0);
    world_add_guest(t.host, NULL);
}

static void a_flood_of_guesses_from_many_addresses_is_slowed_while_members_go_on(void **state) {
    trio t = world_trio(*state, NULL);
    guessing g = {.host = t.host, .disguise = ARNET_SIM_NEW_MACHINE};
    player *guessers[4];
    for (size_t i = 0; i < LENGTH(guessers); i++)
        guessers[i] = add_guesser(t.world, &g);
    for (uint32_t i = 0; i < 300; i++) {
        assert_ok(SEND(t.alice, .to = t.bob->id, .type = i));
        world_run(t.world, 100 * MS);
        assert_int_equal(seen(t.bob, ANY_EVENT), i + 1);
    }
    assert_in_range(g.answered, 3, 400);
    assert_true(g.slowed > 0);
    assert_int_equal(seen(t.host, ANY_EVENT), 0);

    for (size_t i = 0; i < LENGTH(guessers); i++)
        player_destroy_node(guessers[i]);
    world_run(t.world, 30 * SECONDS);
    world_add_guest(t.host, NULL);
}

static void right_codes_do_not_spend_the_guessing_budget(void **state) {
    player *host = world_add_host(*state, NULL);
    player *guest = world_add(*state, NULL);
    for (int i = 0; i < 100; i++) {
        assert_ok(player_join(guest, host, WORLD_CODE));
        RUN_UNTIL_WITHIN(*state, arnet_state(guest->node) == ARNET_STATE_IN_SESSION, 100 * MS);
        assert_ok(arnet_leave(guest->node, 0));
        await_event(guest, ARNET_EVENT_LEFT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(sixteen_peers_fit_by_default),
        WORLD_TEST(a_crowd_of_256_joins_at_once_and_everyone_hears_everyone),
        WORLD_TEST(of_those_who_race_for_the_last_place_one_gets_it),
        WORLD_TEST(a_closed_session_keeps_its_guests_and_takes_no_more),
        WORLD_TEST(the_next_session_starts_unclosed),
        WORLD_TEST(the_host_sees_data_name_and_identity_before_it_admits),
        WORLD_TEST(a_waiting_joiner_is_no_member),
        WORLD_TEST(a_refusal_carries_the_apps_number_and_text),
        WORLD_TEST(a_wrong_code_raises_no_request),
        WORLD_TEST(an_unanswered_request_expires),
        WORLD_TEST(a_joiner_that_gave_up_cannot_be_admitted),
        WORLD_TEST(approval_cannot_overfill_a_session),
        WORLD_TEST(a_waiting_joiner_hears_that_the_host_left),
        WORLD_TEST(only_the_host_decides_who_is_in),
        WORLD_TEST(one_guesser_is_slowed_while_others_join),
        WORLD_TEST(a_flood_of_guesses_from_many_addresses_is_slowed_while_members_go_on),
        WORLD_TEST(right_codes_do_not_spend_the_guessing_budget),
    };
    return RUN_TESTS(tests);
}
