/* Getting in: codes, open sessions, addresses, and what a joiner is told when it cannot. */
#include "support/world.h"

static int32_t verdict_for(player *host, const char *code) {
    player *joiner = world_add(host->world, NULL);
    assert_ok(player_join(joiner, host, code));
    return await_verdict(joiner);
}

static player *add_host_with(world *w, arnet_host_options options) {
    player *host = world_add(w, NULL);
    assert_ok(player_host(host, &options));
    return host;
}

static int32_t join_with(player *p, arnet_join_options options) {
    options.size = sizeof options;
    return arnet_join(p->node, &options);
}

static void an_idle_node_has_no_session(void **state) {
    player *p = world_add(*state, NULL);
    assert_int_equal(arnet_state(p->node), ARNET_STATE_IDLE);
    assert_int_equal(arnet_self_id(p->node), 0);
    assert_int_equal(arnet_host_id(p->node), 0);
    assert_string_equal(arnet_code(p->node), "");
    assert_int_equal(peer_count(p), 0);
    assert_result(arnet_leave(p->node, 0), ARNET_ERROR_NOT_IN_SESSION);
}

static void hosting_starts_at_once_with_no_event(void **state) {
    player *host = world_add_host(*state, NULL);
    assert_int_equal(arnet_state(host->node), ARNET_STATE_IN_SESSION);
    assert_int_not_equal(host->id, 0);
    assert_int_equal(arnet_host_id(host->node), host->id);
    assert_int_equal(peer_count(host), 1);
    world_run(*state, 30 * SECONDS);
    assert_int_equal(seen(host, ANY_EVENT), 0);
    assert_int_equal(host->datagrams_sent, 0);
}

static void the_default_code_is_six_random_characters(void **state) {
    player *first = world_add(*state, NULL);
    player *second = world_add(*state, NULL);
    assert_ok(arnet_host(first->node, NULL));
    assert_ok(arnet_host(second->node, NULL));
    assert_int_equal(strlen(arnet_code(first->node)), 6);
    assert_string_not_equal(arnet_code(first->node), arnet_code(second->node));
    assert_int_equal(verdict_for(first, arnet_code(first->node)), ARNET_REASON_NONE);
    assert_int_equal(verdict_for(first, arnet_code(second->node)), ARNET_REASON_WRONG_CODE);
}

static void a_guest_joins_with_the_code(void **state) {
    player *host = world_add_host(*state, NULL);
    player *guest = world_add(*state, NULL);
    assert_ok(player_join(guest, host, WORLD_CODE));
    assert_int_equal(arnet_state(guest->node), ARNET_STATE_JOINING);
    assert_int_equal(arnet_self_id(guest->node), 0);

    uint32_t id = await_event(guest, ARNET_EVENT_JOINED)->peer;
    assert_int_equal(arnet_state(guest->node), ARNET_STATE_IN_SESSION);
    assert_int_equal(arnet_self_id(guest->node), id);
    assert_int_equal(arnet_host_id(guest->node), host->id);
    assert_string_equal(arnet_code(guest->node), WORLD_CODE);
    assert_int_equal(await_event(host, ARNET_EVENT_PEER_JOINED)->peer, id);
}

static void codes_ignore_case_spaces_and_hyphens(void **state) {
    player *host = add_host_with(*state, (arnet_host_options){.code = "red-Fox 42"});
    assert_string_equal(arnet_code(host->node), "REDFOX42");
    const char *spellings[] = {"REDFOX42", "redfox42", " r-e-d f o x--4 2 "};
    for (size_t i = 0; i < LENGTH(spellings); i++)
        assert_int_equal(verdict_for(host, spellings[i]), ARNET_REASON_NONE);
}

static void a_code_that_is_nearly_right_is_wrong(void **state) {
    player *host = add_host_with(*state, (arnet_host_options){.code = "CAFÉ42"});
    const char *guesses[] = {"CAFÉ43", "CAFÉ4", "CAFÉ422", "CAFé42", "CAFÉ_42"};
    for (size_t i = 0; i < LENGTH(guesses); i++)
        assert_int_equal(verdict_for(host, guesses[i]), ARNET_REASON_WRONG_CODE);
    assert_int_equal(seen(host, ANY_EVENT), 0);
    assert_int_equal(verdict_for(host, "cafÉ42"), ARNET_REASON_NONE);
}

static void every_byte_of_the_longest_code_counts(void **state) {
    char code[ARNET_MAX_CODE + 2] = {0};
    memset(code, 'A', ARNET_MAX_CODE + 1);
    player *host = world_add(*state, NULL);
    assert_result(player_host(host, &(arnet_host_options){.code = code}), ARNET_ERROR_TOO_LARGE);
    assert_result(player_join(world_add(*state, NULL), host, code), ARNET_ERROR_TOO_LARGE);

    code[ARNET_MAX_CODE] = 0;
    assert_ok(player_host(host, &(arnet_host_options){.code = code}));
    assert_int_equal(verdict_for(host, code), ARNET_REASON_NONE);
    code[ARNET_MAX_CODE - 1] = 'B';
    assert_int_equal(verdict_for(host, code), ARNET_REASON_WRONG_CODE);
}

static void an_open_session_needs_no_code(void **state) {
    player *host = add_host_with(*state, (arnet_host_options){.flags = ARNET_HOST_OPEN});
    assert_string_equal(arnet_code(host->node), "");
    assert_int_equal(verdict_for(host, NULL), ARNET_REASON_NONE);
    assert_int_equal(verdict_for(host, ""), ARNET_REASON_NONE);
}

static void a_joiner_with_a_code_never_enters_an_open_session(void **state) {
    player *host = add_host_with(*state, (arnet_host_options){.flags = ARNET_HOST_OPEN});
    assert_int_equal(verdict_for(host, WORLD_CODE), ARNET_REASON_WRONG_CODE);
    assert_int_equal(seen(host, ANY_EVENT), 0);
}

static void a_joiner_without_a_code_never_enters_a_coded_session(void **state) {
    player *host = world_add_host(*state, NULL);
    assert_int_equal(verdict_for(host, NULL), ARNET_REASON_WRONG_CODE);
    assert_int_equal(seen(host, ANY_EVENT), 0);
}

static void a_code_of_only_separators_does_not_open_the_session(void **state) {
    player *host = world_add(*state, NULL);
    assert_result(player_host(host, &(arnet_host_options){.code = " - "}),
                  ARNET_ERROR_INVALID_ARGUMENT);
}

static void nodes_meet_only_with_equal_app_ids(void **state) {
    player *host = world_add_host(*state, &(arnet_node_options){.app_id = "org.example.paint"});
    const char *others[] = {NULL, "org.example.Paint", "org.example.paint2"};
    for (size_t i = 0; i < LENGTH(others); i++) {
        player *joiner = world_add(*state, &(arnet_node_options){.app_id = others[i]});
        assert_ok(player_join(joiner, host, WORLD_CODE));
        assert_int_equal(await_verdict(joiner), ARNET_REASON_OTHER_APP);
    }
    assert_int_equal(seen(host, ANY_EVENT), 0);
    world_add_guest(host, &(arnet_node_options){.app_id = "org.example.paint"});
}

static void silence_is_unreachable_at_the_timeout(void **state) {
    player *nobody = world_add(*state, NULL);
    player *hasty = world_add(*state, &(arnet_node_options){.timeout = 500 * MS});
    player *usual = world_add(*state, NULL);
    nobody->frozen = true;
    uint64_t start = world_now(*state);
    assert_ok(player_join(hasty, nobody, WORLD_CODE));
    assert_ok(player_join(usual, nobody, WORLD_CODE));
    assert_int_equal(await_verdict(hasty), ARNET_REASON_UNREACHABLE);
    assert_in_range(world_now(*state) - start, 500 * MS, 550 * MS);
    assert_int_equal(await_verdict(usual), ARNET_REASON_UNREACHABLE);
    assert_in_range(world_now(*state) - start, 10 * SECONDS, 10050 * MS);
}

static void only_a_host_takes_joiners(void **state) {
    trio t = world_trio(*state, NULL);
    player *idle = world_add(t.world, NULL);
    assert_int_equal(verdict_for(idle, WORLD_CODE), ARNET_REASON_UNREACHABLE);
    assert_int_equal(verdict_for(t.alice, WORLD_CODE), ARNET_REASON_UNREACHABLE);
    assert_int_equal(seen(idle, ANY_EVENT) + seen(t.alice, ANY_EVENT), 0);
}

static void a_host_that_answers_and_falls_silent_is_a_timeout(void **state) {
    player *host = world_add_host(*state, NULL);
    player *joiner = world_add(*state, NULL);
    assert_ok(player_join(joiner, host, WORLD_CODE));
    RUN_UNTIL(*state, host->datagrams_sent == 2);
    host->frozen = true;
    assert_int_equal(await_verdict(joiner), ARNET_REASON_TIMEOUT);
}

static void a_join_waits_for_a_host_that_starts_late(void **state) {
    player *host = world_add(*state, NULL);
    player *guest = world_add(*state, NULL);
    assert_ok(player_join(guest, host, WORLD_CODE));
    world_run(*state, 5 * SECONDS);
    assert_ok(player_host(host, NULL));
    assert_int_equal(await_verdict(guest), ARNET_REASON_NONE);
}

static void joining_takes_three_round_trips(void **state) {
    player *host = world_add_host(*state, NULL);
    player *guest = world_add(*state, NULL);
    host->frame_interval = guest->frame_interval = 1 * MS;
    SET_LINK(guest, ARNET_SIM_BOTH, .delay = 50 * MS);
    assert_ok(arnet_field_set_int(host->node, arnet_field(host->node, "game", "level"), 3));
    uint64_t start = world_now(*state);
    assert_ok(player_join(guest, host, WORLD_CODE));
    assert_in_range(await_event(guest, ARNET_EVENT_JOINED)->time - start, 100 * MS, 315 * MS);
}

static void all_addresses_are_tried_together(void **state) {
    world *w = *state;
    player *host = world_add_host(w, NULL);
    player *guest = world_add(w, NULL);
    arnet_address addresses[ARNET_MAX_JOIN_ADDRESSES] = {{.kind = ARNET_ADDRESS_CUSTOM, .size = 1}};
    for (size_t i = 1; i < LENGTH(addresses); i++)
        addresses[i] = player_address(i + 1 < LENGTH(addresses) ? world_add(w, NULL) : host);
    assert_ok(join_with(guest, (arnet_join_options){.addresses = addresses,
                                                    .address_count = LENGTH(addresses),
                                                    .code = WORLD_CODE}));
    RUN_UNTIL_WITHIN(w, seen(guest, ARNET_EVENT_JOINED), 10 * WORLD_FRAME);
}

static void a_host_reached_in_two_ways_gains_one_guest(void **state) {
    player *host = world_add_host(*state, NULL);
    player *guest = world_add(*state, NULL);
    arnet_address twice[] = {player_address(host), player_address(host)};
    assert_ok(join_with(
        guest, (arnet_join_options){.addresses = twice, .address_count = 2, .code = WORLD_CODE}));
    world_run(*state, 30 * SECONDS);
    assert_int_equal(seen(host, ANY_EVENT), 1);
    assert_int_equal(peer_count(guest), 2);
}

static void a_refused_node_can_try_again(void **state) {
    player *host = world_add_host(*state, NULL);
    player *guest = world_add(*state, NULL);
    assert_ok(player_join(guest, host, "WRONG"));
    assert_int_equal(await_verdict(guest), ARNET_REASON_WRONG_CODE);
    assert_string_equal(arnet_code(guest->node), "");
    assert_ok(player_join(guest, host, WORLD_CODE));
    assert_int_equal(await_verdict(guest), ARNET_REASON_NONE);
    world_run(*state, 30 * SECONDS);
    assert_int_equal(peer_count(guest), 2);
}

static void a_join_abandoned_at_any_step_ends_in_left_and_leaves_no_ghost(void **state) {
    player *host = world_add_host(*state, NULL);
    player *guest = world_add(*state, NULL);
    for (size_t steps = 0; steps < 10; steps++) {
        assert_ok(player_join(guest, host, WORLD_CODE));
        world_run(*state, steps * WORLD_FRAME);
        assert_ok(arnet_leave(guest->node, 0));
        assert_int_equal(await_event(guest, ARNET_EVENT_LEFT)->code, ARNET_REASON_LEFT);
        world_run(*state, 1 * SECONDS);
        assert_int_equal(arnet_state(guest->node), ARNET_STATE_IDLE);
        assert_int_equal(peer_count(host), 1);
    }
    assert_int_equal(seen(guest, ARNET_EVENT_REFUSED), 0);
}

static void only_an_idle_node_hosts_or_joins(void **state) {
    trio t = world_trio(*state, NULL);
    player *joining = world_add(t.world, NULL);
    assert_ok(player_join(joining, t.host, WORLD_CODE));
    assert_ok(SEND(t.bob, .to = ARNET_TO_HOST));
    assert_ok(arnet_leave(t.bob->node, 0));
    player *busy[] = {t.host, t.alice, t.bob, joining};
    for (size_t i = 0; i < LENGTH(busy); i++) {
        assert_result(arnet_host(busy[i]->node, NULL), ARNET_ERROR_IN_SESSION);
        assert_result(player_join(busy[i], t.host, "OTHER"), ARNET_ERROR_IN_SESSION);
    }
    assert_int_equal(await_verdict(joining), ARNET_REASON_NONE);
}

static void bad_host_options_are_refused(void **state) {
    player *p = world_add(*state, NULL);
    const arnet_host_options invalid[] = {
        {.flags = 1U << 20},
        {.flags = ARNET_HOST_OPEN, .code = WORLD_CODE},
        {.max_peers = ARNET_MAX_PEERS + 1},
    };
    for (size_t i = 0; i < LENGTH(invalid); i++)
        assert_result(player_host(p, &invalid[i]), ARNET_ERROR_INVALID_ARGUMENT);
    assert_int_equal(arnet_state(p->node), ARNET_STATE_IDLE);
}

static void bad_join_options_are_refused(void **state) {
    player *p = world_add(*state, NULL);
    arnet_address many[ARNET_MAX_JOIN_ADDRESSES + 1];
    for (size_t i = 0; i < LENGTH(many); i++)
        many[i] = player_address(p);
    arnet_address overlong = {.kind = ARNET_ADDRESS_SIM, .size = ARNET_MAX_ADDRESS + 1};
    arnet_address unserved = {.kind = ARNET_ADDRESS_IPV4, .size = 6};
    static const uint8_t data[ARNET_MAX_JOIN_DATA + 1];
    const struct {
        arnet_join_options options;
        int32_t error;
    } cases[] = {
        {{.addresses = many}, ARNET_ERROR_INVALID_ARGUMENT},
        {{.address_count = 1}, ARNET_ERROR_INVALID_ARGUMENT},
        {{.addresses = many, .address_count = LENGTH(many)}, ARNET_ERROR_INVALID_ARGUMENT},
        {{.addresses = &overlong, .address_count = 1}, ARNET_ERROR_INVALID_ARGUMENT},
        {{.addresses = many, .address_count = 1, .data_size = 1}, ARNET_ERROR_INVALID_ARGUMENT},
        {{.addresses = many, .address_count = 1, .data = data, .data_size = sizeof data},
         ARNET_ERROR_TOO_LARGE},
        {{.addresses = &unserved, .address_count = 1}, ARNET_ERROR_NO_TRANSPORT},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_result(join_with(p, cases[i].options), cases[i].error);
    assert_result(arnet_join(p->node, NULL), ARNET_ERROR_INVALID_ARGUMENT);
    assert_int_equal(arnet_state(p->node), ARNET_STATE_IDLE);
}

static void a_node_without_a_transport_neither_hosts_nor_joins(void **state) {
    arnet_address address = player_address(world_add_host(*state, NULL));
    arnet_join_options options = {
        .size = sizeof options, .addresses = &address, .address_count = 1};
    arnet_node *node = NULL;
    assert_ok(arnet_create(NULL, &node));
    assert_result(arnet_host(node, NULL), ARNET_ERROR_NO_TRANSPORT);
    assert_result(arnet_join(node, &options), ARNET_ERROR_NO_TRANSPORT);
    arnet_destroy(node);
}

static void a_join_can_have_a_timeout_of_its_own(void **state) {
    player *late_host = world_add(*state, NULL);
    player *hasty = world_add(*state, NULL);
    player *patient = world_add(*state, NULL);
    arnet_address address = player_address(late_host);
    arnet_join_options options = {
        .addresses = &address, .address_count = 1, .code = WORLD_CODE, .timeout = 300 * MS};
    uint64_t start = world_now(*state);
    assert_ok(join_with(hasty, options));
    options.timeout = ARNET_NEVER;
    assert_ok(join_with(patient, options));
    assert_in_range(await_event(hasty, ARNET_EVENT_REFUSED)->time - start, 300 * MS, 320 * MS);

    world_run(*state, 60 * SECONDS);
    assert_ok(player_host(late_host, NULL));
    assert_int_equal(await_verdict(patient), ARNET_REASON_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(an_idle_node_has_no_session),
        WORLD_TEST(hosting_starts_at_once_with_no_event),
        WORLD_TEST(the_default_code_is_six_random_characters),
        WORLD_TEST(a_guest_joins_with_the_code),
        WORLD_TEST(codes_ignore_case_spaces_and_hyphens),
        WORLD_TEST(a_code_that_is_nearly_right_is_wrong),
        WORLD_TEST(every_byte_of_the_longest_code_counts),
        WORLD_TEST(an_open_session_needs_no_code),
        WORLD_TEST(a_joiner_with_a_code_never_enters_an_open_session),
        WORLD_TEST(a_joiner_without_a_code_never_enters_a_coded_session),
        WORLD_TEST(a_code_of_only_separators_does_not_open_the_session),
        WORLD_TEST(nodes_meet_only_with_equal_app_ids),
        WORLD_TEST(silence_is_unreachable_at_the_timeout),
        WORLD_TEST(only_a_host_takes_joiners),
        WORLD_TEST(a_host_that_answers_and_falls_silent_is_a_timeout),
        WORLD_TEST(a_join_waits_for_a_host_that_starts_late),
        WORLD_TEST(joining_takes_three_round_trips),
        WORLD_TEST(all_addresses_are_tried_together),
        WORLD_TEST(a_host_reached_in_two_ways_gains_one_guest),
        WORLD_TEST(a_refused_node_can_try_again),
        WORLD_TEST(a_join_abandoned_at_any_step_ends_in_left_and_leaves_no_ghost),
        WORLD_TEST(only_an_idle_node_hosts_or_joins),
        WORLD_TEST(bad_host_options_are_refused),
        WORLD_TEST(bad_join_options_are_refused),
        WORLD_TEST(a_node_without_a_transport_neither_hosts_nor_joins),
        WORLD_TEST(a_join_can_have_a_timeout_of_its_own),
    };
    return RUN_TESTS(tests);
}
