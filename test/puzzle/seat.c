#include "seat.h"

static void forward_event(player *p, const arnet_event *event) {
    seat *s = p->user;
    bool had_game = s->match.has_game;
    match_handle(&s->match, event);
    if (!had_game)
        s->first_seen = s->match.game.actions;
}

void seat_take(seat *s, world *w, uint32_t mtu) {
    player *p = world_add(w, &(arnet_node_options){.app_id = PUZZLE_APP_ID});
    *s = (seat){.player = p, .match.node = p->node};
    p->user = s;
    p->on_event = forward_event;
    if (!mtu)
        return;
    SET_RADIO(p, .mtu = mtu);
    player_cut_off(p);
}

void seat_host(seat *s, uint32_t seed) {
    assert_ok(match_host(&s->match, s->player->node, seed));
}

void seat_join(seat *s, arnet_address address) {
    assert_ok(player_join_at(s->player, address, NULL));
}

void seat_watch(seat *s, const seat *host) {
    seat_take(s, host->player->world, 0);
    seat_join(s, player_address(host->player));
    RUN_UNTIL(s->player->world, s->match.has_game);
}

void seat_play_robot(seat *host, uint32_t actions) {
    for (uint32_t i = 0; i < actions; i++)
        assert_true(match_play(&host->match, robot_choose(&host->robot, &host->match.game)));
}

bool games_equal(const struct game *a, const struct game *b) {
    return memcmp(a, b, sizeof *a) == 0;
}
