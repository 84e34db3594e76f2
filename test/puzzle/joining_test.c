/* A spectator who joins at any action of a long game ends with the host's game. */
#include "seat.h"

/* Fed by one real link, on which the host welcomes a joiner before every action. */
typedef struct relay {
    struct game history[LONG_GAME + 1]; /* the host's */
    struct match first, latest;         /* the joiners at action 0, and at the latest */
    arnet_event host_arrives;
    uint32_t joined, actions;
} relay;

static void feed_joiners(player *p, const arnet_event *event) {
    relay *r = p->user;
    if (event->kind == ARNET_EVENT_PEER_JOINED) {
        r->host_arrives = (arnet_event){.kind = event->kind, .peer = event->peer, .data = ""};
        match_handle(&r->first, event);
    }
    if (event->kind != ARNET_EVENT_MESSAGE)
        return;
    if (event->type == MESSAGE_BOARD) {
        assert_int_equal(event->data_size, 200);
        r->latest = (struct match){0};
        match_handle(&r->latest, &r->host_arrives);
    }
    match_handle(&r->latest, event);
    if (r->joined == 0 || event->type == MESSAGE_ACTION)
        match_handle(&r->first, event);
    if (event->type == MESSAGE_BOARD)
        return;
    r->joined += event->type == MESSAGE_STATUS;
    r->actions += event->type == MESSAGE_ACTION;
    assert_true(r->first.has_game && r->latest.has_game);
    assert_true(games_equal(&r->first.game, &r->history[r->actions]));
    assert_true(games_equal(&r->latest.game, &r->history[r->actions]));
}

/* Each joiner has the whole state of the first, and takes the next action as it does. The first
 * ends with the host's game, so each of them would. */
static void every_one_of_the_joining_points_gives_the_hosts_game(void **state) {
    world *w = *state;
    static relay r;
    seat host, guest;
    seat_take(&host, w, 0);
    seat_host(&host, 1);
    r.history[0] = host.match.game;
    seat_take(&guest, w, 0);
    guest.player->user = &r;
    guest.player->on_event = feed_joiners;
    guest.player->keeps_no_log = true;
    seat_join(&guest, player_address(host.player));
    RUN_UNTIL(w, r.joined == 1);

    for (uint32_t action = 1; action <= LONG_GAME; action++) {
        seat_play_robot(&host, 1);
        r.history[action] = host.match.game;
        match_handle(&host.match,
                     &(arnet_event){.kind = ARNET_EVENT_PEER_JOINED, .peer = guest.player->id});
        if (action % 50 == 0)
            world_step(w);
    }
    RUN_UNTIL(w, r.joined == LONG_GAME + 1);
    assert_int_equal(r.actions, LONG_GAME);
    assert_true(games_equal(&r.first.game, &host.match.game));
}

typedef struct venue {
    uint32_t mtu; /* 0 for lossy UDP */
    uint32_t spectators, actions_a_frame;
} venue;

static void arrive(seat *spectator, const seat *host, uint32_t mtu) {
    seat_take(spectator, host->player->world, mtu);
    spectator->player->keeps_no_log = true;
    if (!mtu)
        SET_LINK(spectator->player, ARNET_SIM_BOTH, .delay = 20 * MS, .jitter = 30 * MS,
                 .loss = 0.1F, .burst = 2, .duplicate = 0.02F);
    seat_join(spectator, mtu ? session_address(host->player) : player_address(host->player));
}

/* The game goes on while they join: the first starts before any action, the last after all, and
 * each of the others at a seeded action of its own stretch. */
static void run_long_game(void **state, uint32_t seed, venue v) {
    world *w = world_renew(state, seed);
    seat host, spectators[MAX_SPECTATORS];
    seat_take(&host, w, v.mtu);
    seat_host(&host, seed);
    uint32_t stretch = LONG_GAME / (v.spectators - 2);
    for (uint32_t i = 0; i < v.spectators; i++) {
        uint32_t at = i == 0                  ? 0
                      : i == v.spectators - 1 ? LONG_GAME
                                              : (i - 1) * stretch + dice_below(&w->dice, stretch);
        while (host.match.game.actions < at) {
            seat_play_robot(&host, 1);
            if (dice_one_in(&w->dice, v.actions_a_frame))
                world_step(w);
        }
        arrive(&spectators[i], &host, v.mtu);
    }

    uint32_t midway = 0;
    for (const seat *s = spectators; s < spectators + v.spectators; s++) {
        RUN_UNTIL(w, s->match.game.actions == LONG_GAME);
        assert_true(games_equal(&s->match.game, &host.match.game));
        assert_string_equal(peer_info(host.player, s->player).transport, v.mtu ? "ble" : "sim");
        midway += s->first_seen > 0 && s->first_seen < LONG_GAME;
    }
    assert_true(midway >= v.spectators - 3);
}

static void spectators_join_at_seeded_actions_over_lossy_udp(void **state) {
    run_long_game(state, 1, (venue){0, MAX_SPECTATORS, 10});
}

static void spectators_join_at_seeded_actions_at_mtu_23(void **state) {
    run_long_game(state, 23, (venue){23, 10, 3});
}

static void spectators_join_at_seeded_actions_at_mtu_185(void **state) {
    run_long_game(state, 185, (venue){185, MAX_SPECTATORS, 8});
}

static void actions_that_come_before_the_board_are_not_taken_twice(void **state) {
    world *w = *state;
    seat host, guest;
    seat_take(&host, w, 0);
    seat_host(&host, 1);
    host.player->ignores_events = true;
    seat_take(&guest, w, 0);
    seat_join(&guest, player_address(host.player));
    await_event(guest.player, ARNET_EVENT_JOINED);
    seat_play_robot(&host, 30);
    RUN_UNTIL(w, seen(guest.player, ARNET_EVENT_MESSAGE) == 30);
    assert_false(guest.match.has_game);

    host.player->ignores_events = false;
    RUN_UNTIL(w, guest.match.has_game);
    assert_true(games_equal(&guest.match.game, &host.match.game));
}

static void a_spectator_that_polls_after_the_end_has_it_all(void **state) {
    world *w = *state;
    seat host, guest;
    seat_take(&host, w, 0);
    seat_host(&host, 1);
    seat_take(&guest, w, 0);
    guest.player->ignores_events = true;
    seat_join(&guest, player_address(host.player));
    await_event(host.player, ARNET_EVENT_PEER_JOINED);
    seat_play_robot(&host, 30);
    assert_ok(arnet_leave(host.player->node, 0));
    assert_false(match_play(&host.match, ACTION_DOWN));
    RUN_UNTIL(w, arnet_state(guest.player->node) == ARNET_STATE_IDLE);

    guest.player->ignores_events = false;
    await_event(guest.player, ARNET_EVENT_LEFT);
    assert_true(games_equal(&guest.match.game, &host.match.game));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(every_one_of_the_joining_points_gives_the_hosts_game),
        WORLD_TEST(spectators_join_at_seeded_actions_over_lossy_udp),
        WORLD_TEST(spectators_join_at_seeded_actions_at_mtu_23),
        WORLD_TEST(spectators_join_at_seeded_actions_at_mtu_185),
        WORLD_TEST(actions_that_come_before_the_board_are_not_taken_twice),
        WORLD_TEST(a_spectator_that_polls_after_the_end_has_it_all),
    };
    return RUN_TESTS(tests);
}
