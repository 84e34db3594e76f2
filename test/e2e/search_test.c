/* Which session `arnet join ble` picks. This runs the command's search on simulated radios. */
#include "../../examples/peer/search.h"
#include "support/radio.h"

#define TIMEOUT (10 * SECONDS)

#define ADD_HOST(w, ...) add_host(w, (arnet_host_options){__VA_ARGS__})
static player *add_host(world *w, arnet_host_options options) {
    player *host = world_add_outdoors(w, (arnet_sim_radio){0});
    assert_ok(player_host(host, &options));
    return host;
}

static void note(player *p, const arnet_event *event) {
    search_note(p->user, event);
}

static void go_on(player *p) {
    assert_ok(search_continue(p->user));
}

static player *add_seeker(world *w, struct search *search, const char *code) {
    player *p = world_add_outdoors(w, (arnet_sim_radio){0});
    arnet_join_options join = {.size = sizeof join, .code = code, .timeout = TIMEOUT};
    assert_ok(search_start(search, p->node, &join));
    p->user = search;
    p->on_event = note;
    p->on_frame = go_on;
    return p;
}

static const char *outcome(world *w, const struct search *search) {
    RUN_UNTIL(w, !search->node || world_now(w) >= search_fails_at(search));
    return search->node ? arnet_reason_name(search->refusal.reason) : "joined";
}

static void it_tries_only_a_session_that_fits_and_then_stops_scanning(void **state) {
    const char *const codes[] = {WORLD_CODE, ""};
    for (uint32_t open = 0; open < LENGTH(codes); open++) {
        world *w = world_renew(state, open);
        struct search search;
        uint32_t kind = open ? ARNET_HOST_OPEN : 0;
        ADD_HOST(w, .flags = kind ^ ARNET_HOST_OPEN);
        ADD_HOST(w, .flags = kind, .max_peers = 1);
        assert_ok(arnet_set_closed(ADD_HOST(w, .flags = kind)->node, 1));
        player *guest = add_seeker(w, &search, codes[open]);
        RUN_UNTIL(w, seen(guest, ARNET_EVENT_FOUND) == 3);
        player *host = ADD_HOST(w, .flags = kind);
        assert_string_equal(outcome(w, &search), "joined");
        assert_int_equal(peer_count(host), 2);
        assert_int_equal(seen(guest, ARNET_EVENT_REFUSED), 0);

        ADD_HOST(w, .flags = kind);
        world_run(w, 5 * SECONDS);
        assert_int_equal(seen(guest, ARNET_EVENT_FOUND), 4);
    }
}

static void it_goes_on_after_refusals(void **state) {
    world *w = *state;
    struct search search;
    ADD_HOST(w, .code = "ONE");
    ADD_HOST(w, .code = "TWO");
    player *guest = add_seeker(w, &search, "THREE");
    RUN_UNTIL(w, seen(guest, ARNET_EVENT_REFUSED) == 2);
    ADD_HOST(w, .code = "THREE");
    assert_string_equal(outcome(w, &search), "joined");
}

static void it_gives_up_at_the_third_refusal(void **state) {
    world *w = *state;
    struct search search;
    for (int i = 0; i < 5; i++)
        ADD_HOST(w, .code = "THEIRS");
    player *guest = add_seeker(w, &search, "MINE");
    assert_string_equal(outcome(w, &search), "wrong_code");
    assert_int_equal(seen(guest, ARNET_EVENT_REFUSED), 3);
    assert_int_equal(world_now(w), last_event(guest, ARNET_EVENT_REFUSED)->time);
}

static const char *outcome_at_the_timeout(world *w, struct search *search) {
    uint64_t start = world_now(w);
    player *guest = add_seeker(w, search, WORLD_CODE);
    const char *reason = outcome(w, search);
    assert_in_range(world_now(w) - start, TIMEOUT, TIMEOUT + WORLD_FRAME);
    player_destroy_node(guest);
    return reason;
}

static void refuse_everyone(player *host, const arnet_event *event) {
    if (event->kind == ARNET_EVENT_JOIN_REQUEST)
        assert_ok(arnet_refuse(host->node, event->peer, 7, "not today"));
}

static void a_failure_names_the_most_telling_cause(void **state) {
    world *w = *state;
    struct search search;
    assert_string_equal(outcome_at_the_timeout(w, &search), "unreachable");
    ADD_HOST(w, .flags = ARNET_HOST_OPEN);
    assert_string_equal(outcome_at_the_timeout(w, &search), "wrong_code");
    player *small = ADD_HOST(w, .max_peers = 1);
    assert_string_equal(outcome_at_the_timeout(w, &search), "full");
    assert_ok(arnet_set_closed(small->node, 1));
    assert_string_equal(outcome_at_the_timeout(w, &search), "closed");
    ADD_HOST(w, .flags = ARNET_HOST_APPROVE_JOINS)->on_event = refuse_everyone;
    assert_string_equal(outcome_at_the_timeout(w, &search), "denied");
    assert_int_equal(search.refusal.number, 7);
    assert_string_equal(search.refusal.text, "not today");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(it_tries_only_a_session_that_fits_and_then_stops_scanning),
        WORLD_TEST(it_goes_on_after_refusals),
        WORLD_TEST(it_gives_up_at_the_third_refusal),
        WORLD_TEST(a_failure_names_the_most_telling_cause),
    };
    return RUN_TESTS(tests);
}
