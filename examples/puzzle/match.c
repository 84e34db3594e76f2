#include "match.h"

#include <string.h>

static bool send_to(const struct match *match, uint32_t to, uint32_t type, const uint8_t *data,
                    uint32_t size) {
    return arnet_send(match->node, to, type, ARNET_RELIABLE_ORDERED, data, size) == ARNET_OK;
}

static void update_card(const struct match *match) {
    uint8_t bytes[GAME_BYTES];
    game_pack(&match->game, bytes);
    arnet_set_card(match->node, NULL, bytes, sizeof bytes);
}

int32_t match_host(struct match *match, arnet_node *node, uint32_t seed) {
    *match = (struct match){.node = node, .hosting = true, .has_game = true};
    game_start(&match->game, seed);
    update_card(match);
    /* Anyone may join, so a guest may do nothing but ask the host, and never becomes it. */
    arnet_host_options options = {.size = sizeof options,
                                  .flags = ARNET_HOST_OPEN | ARNET_HOST_NO_MIGRATION,
                                  .max_peers = MAX_SPECTATORS + 1,
                                  .withheld_rights = ~ARNET_RIGHT_SEND_TO_HOST};
    return arnet_host(node, &options);
}

bool match_play(struct match *match, enum action action) {
    uint8_t byte = (uint8_t)action;
    if (!match->hosting)
        return send_to(match, ARNET_TO_HOST, MESSAGE_MOVE, &byte, 1);
    /* A send that fails reaches nobody, and then the host must not take the action either. */
    struct game after = match->game;
    if (!game_apply(&after, action) || !send_to(match, ARNET_TO_OTHERS, MESSAGE_ACTION, &byte, 1))
        return false;
    match->game = after;
    update_card(match);
    return true;
}

static void welcome(const struct match *match, uint32_t spectator) {
    uint8_t bytes[GAME_BYTES];
    game_pack(&match->game, bytes);
    if (!send_to(match, spectator, MESSAGE_BOARD, bytes, BOARD_BYTES) ||
        !send_to(match, spectator, MESSAGE_STATUS, bytes + BOARD_BYTES, STATUS_BYTES))
        arnet_kick(match->node, spectator, 0, "the board could not be sent");
}

static bool is_message(const arnet_event *event, uint32_t type, uint32_t size) {
    return event->kind == ARNET_EVENT_MESSAGE && event->type == type && event->data_size == size;
}

static enum action action_in(const arnet_event *message) {
    return *(const uint8_t *)message->data;
}

static void follow_host(struct match *match, const arnet_event *event) {
    if (is_message(event, MESSAGE_BOARD, BOARD_BYTES)) {
        memcpy(match->arriving, event->data, BOARD_BYTES);
        match->has_board = true;
    } else if (is_message(event, MESSAGE_STATUS, STATUS_BYTES) && match->has_board) {
        memcpy(match->arriving + BOARD_BYTES, event->data, STATUS_BYTES);
        match->has_game |= game_unpack(&match->game, match->arriving, GAME_BYTES);
        match->has_board = false;
    } else if (is_message(event, MESSAGE_ACTION, 1) && match->has_game) {
        /* One that comes before the board is already part of it. */
        game_apply(&match->game, action_in(event));
    }
}

void match_handle(struct match *match, const arnet_event *event) {
    if (match->hosting) {
        if (event->kind == ARNET_EVENT_PEER_JOINED)
            welcome(match, event->peer);
        else if (is_message(event, MESSAGE_MOVE, 1))
            match_play(match, action_in(event));
    } else if (event->kind == ARNET_EVENT_PEER_JOINED && !match->host) {
        /* The roster starts with it. arnet_host_id() is 0 if the session is over by now. */
        match->host = event->peer;
    } else if (event->kind == ARNET_EVENT_HOST_CHANGED) {
        /* It was restarted, and its actions belong to a game that we have yet to get. */
        match->host = event->peer;
        match->has_game = match->has_board = false;
    } else if (event->peer == match->host) {
        follow_host(match, event);
    }
}
