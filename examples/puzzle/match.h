/* One game, shared through a session. The host decides every action, and spectators repeat them. */
#ifndef PUZZLE_MATCH_H
#define PUZZLE_MATCH_H

#include "packing.h"

#include <arnet/arnet.h>

#define PUZZLE_APP_ID "arnet-puzzle"

enum { MAX_SPECTATORS = 15 };

/* All are reliable and ordered, on one channel. */
enum {
    MESSAGE_BOARD = 1,  /* to a joiner: BOARD_BYTES */
    MESSAGE_STATUS = 2, /* straight after: STATUS_BYTES */
    MESSAGE_ACTION = 3, /* to every spectator: one byte, an action that the host took */
    MESSAGE_MOVE = 4    /* to the host: one byte, an action that a spectator wants */
};

/* A spectator starts it with its node and the rest zero, and then joins. */
struct match {
    arnet_node *node;
    struct game game;
    bool hosting, has_game;
    uint32_t host;

    uint8_t arriving[GAME_BYTES]; /* a board counts only once its status has come too */
    bool has_board;
};

/* Starts an open session with a new game. Errors: as arnet_host(). */
int32_t match_host(struct match *match, arnet_node *node, uint32_t seed);

/* The host takes the action, and a spectator asks it to. Returns whether that was done. */
bool match_play(struct match *match, enum action action);

/* Give it every event of the node. */
void match_handle(struct match *match, const arnet_event *event);

#endif
