/* A game as bytes: its board, and then its status, which is all the rest. */
#ifndef PUZZLE_PACKING_H
#define PUZZLE_PACKING_H

#include "rules.h"

enum {
    BOARD_BYTES = DEPTH * WIDTH * HEIGHT / 2,
    STATUS_BYTES = 18,
    GAME_BYTES = BOARD_BYTES + STATUS_BYTES
};

void game_pack(const struct game *game, uint8_t bytes[GAME_BYTES]);

/* Takes anyone's bytes. Returns false, having changed nothing, unless the rules can safely go on
 * from them. */
bool game_unpack(struct game *game, const uint8_t *bytes, uint32_t size);

#endif
