/* The game. It has no clock and no chance but its own, so equal games that take the same actions
 * stay equal on every machine. */
#ifndef PUZZLE_RULES_H
#define PUZZLE_RULES_H

#include <stdbool.h>
#include <stdint.h>

enum { DEPTH = 2, WIDTH = 10, HEIGHT = 20, SHAPES = 7, MAX_BLOCKS = 4 };

/* These numbers travel. Gravity is the host's DOWN. */
enum action {
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_CROSS, /* between front and back */
    ACTION_TURN,
    ACTION_DOWN,
    ACTION_DROP,
    ACTION_RESTART, /* once the game is over */
    ACTIONS
};

struct piece {
    int shape, turns;
    int x, y, z; /* of its pivot, from the left, the floor and the front */
};

struct game {
    uint8_t cells[HEIGHT][WIDTH][DEPTH]; /* 0, or 1 more than the shape that landed there */
    struct piece piece;                  /* falling, and not among the cells */
    uint32_t random;                     /* decides every later shape */
    uint32_t score, layers;
    uint32_t actions; /* taken so far, through restarts */
};

/* Where a piece is, within its own z. */
struct blocks {
    int count;
    struct block {
        int x, y;
    } at[MAX_BLOCKS];
};

struct blocks piece_blocks(struct piece piece);
bool piece_is_on_board(struct piece piece);

void game_start(struct game *game, uint32_t seed);

/* Returns false, having changed nothing, if the rules forbid it or it is no action. */
bool game_apply(struct game *game, enum action action);

/* The newest piece had no room. */
bool game_is_over(const struct game *game);
int game_next_shape(const struct game *game);

/* The piece, where a drop would leave it. */
struct piece game_landing(const struct game *game);

#endif
