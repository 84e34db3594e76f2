#include "rules.h"

#include <string.h>

static const struct shape {
    int poses; /* that differ, as it turns */
    struct blocks around_pivot;
} shapes[SHAPES] = {{2, {2, {{0, 0}, {1, 0}}}},                   /* pair */
                    {2, {3, {{-1, 0}, {0, 0}, {1, 0}}}},          /* bar */
                    {4, {3, {{0, 1}, {0, 0}, {1, 0}}}},           /* corner */
                    {1, {4, {{0, 0}, {1, 0}, {0, 1}, {1, 1}}}},   /* square */
                    {4, {4, {{-1, 0}, {0, 0}, {1, 0}, {0, 1}}}},  /* peak */
                    {4, {4, {{-1, 0}, {0, 0}, {1, 0}, {1, 1}}}},  /* hook */
                    {2, {4, {{-1, 0}, {0, 0}, {0, 1}, {1, 1}}}}}; /* step */

struct blocks piece_blocks(struct piece piece) {
    const struct shape *shape = &shapes[piece.shape];
    struct blocks blocks = shape->around_pivot;
    for (struct block *at = blocks.at; at < blocks.at + blocks.count; at++) {
        for (int turn = 0; turn < piece.turns % shape->poses; turn++)
            *at = (struct block){at->y, -at->x};
        *at = (struct block){piece.x + at->x, piece.y + at->y};
    }
    return blocks;
}

bool piece_is_on_board(struct piece piece) {
    struct blocks blocks = piece_blocks(piece);
    for (const struct block *at = blocks.at; at < blocks.at + blocks.count; at++)
        if (at->x < 0 || at->x >= WIDTH || at->y < 0 || at->y >= HEIGHT)
            return false;
    return true;
}

static bool fits(const struct game *game, struct piece piece) {
    if (!piece_is_on_board(piece))
        return false;
    struct blocks blocks = piece_blocks(piece);
    for (const struct block *at = blocks.at; at < blocks.at + blocks.count; at++)
        if (game->cells[at->y][at->x][piece.z])
            return false;
    return true;
}

bool game_is_over(const struct game *game) {
    return !fits(game, game->piece);
}

int game_next_shape(const struct game *game) {
    return (int)((game->random >> 16) % SHAPES); /* the low bits of this generator are poor */
}

static void roll(struct game *game) {
    game->random = game->random * 1664525U + 1013904223U;
}

/* It enters on the side where the last one landed. */
static void bring_piece(struct game *game) {
    game->piece = (struct piece){
        .shape = game_next_shape(game), .x = WIDTH / 2 - 1, .y = HEIGHT - 2, .z = game->piece.z};
    roll(game);
}

void game_start(struct game *game, uint32_t seed) {
    *game = (struct game){.random = seed};
    roll(game);
    bring_piece(game);
}

struct piece game_landing(const struct game *game) {
    struct piece landing = game->piece, lower = landing;
    for (lower.y--; fits(game, lower); lower.y--)
        landing = lower;
    return landing;
}

static uint32_t clear_full_layers(struct game *game) {
    uint32_t kept = 0;
    for (int y = 0; y < HEIGHT; y++)
        if (memchr(game->cells[y], 0, sizeof game->cells[y]))
            memmove(game->cells[kept++], game->cells[y], sizeof game->cells[y]);
    memset(game->cells + kept, 0, (HEIGHT - kept) * sizeof *game->cells);
    return HEIGHT - kept;
}

static void land(struct game *game) {
    struct blocks blocks = piece_blocks(game_landing(game));
    for (const struct block *at = blocks.at; at < blocks.at + blocks.count; at++)
        game->cells[at->y][at->x][game->piece.z] = (uint8_t)(game->piece.shape + 1);
    uint32_t cleared = clear_full_layers(game);
    game->layers += cleared;
    game->score += (uint32_t)blocks.count + 100 * cleared * cleared;
    bring_piece(game);
}

static bool move(struct game *game, int right, int up, int across, int turns) {
    struct piece moved = game->piece;
    moved.x += right;
    moved.y += up;
    moved.z = (moved.z + across) % DEPTH;
    moved.turns = (moved.turns + turns) % 4;
    if (!fits(game, moved))
        return false;
    game->piece = moved;
    return true;
}

static bool steer(struct game *game, enum action action) {
    switch (action) {
    case ACTION_LEFT:
        return move(game, -1, 0, 0, 0);
    case ACTION_RIGHT:
        return move(game, 1, 0, 0, 0);
    case ACTION_CROSS:
        return move(game, 0, 0, 1, 0);
    case ACTION_TURN: /* a piece steps away from what blocks its turn */
        return move(game, 0, 0, 0, 1) || move(game, 1, 0, 0, 1) || move(game, -1, 0, 0, 1);
    case ACTION_DOWN:
        if (!move(game, 0, -1, 0, 0))
            land(game);
        return true;
    case ACTION_DROP:
        land(game);
        return true;
    default:
        return false;
    }
}

bool game_apply(struct game *game, enum action action) {
    uint32_t actions = game->actions;
    if (game_is_over(game) ? action != ACTION_RESTART : !steer(game, action))
        return false;
    if (action == ACTION_RESTART)
        game_start(game, game->random);
    game->actions = actions + 1;
    return true;
}
