#include "picture.h"

#include "keys.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Of a terminal's 256. */
static const int colours[SHAPES] = {210, 114, 179, 75, 80, 176, 250};

enum look { EMPTY, LANDED, FALLING, SHADOW };
static const char *const glyphs[] = {" .", "[]", "##", "::"};

struct canvas {
    struct spot {
        enum look look;
        int shape;
    } board[DEPTH][HEIGHT][WIDTH], next[HEIGHT][WIDTH];
    bool terminal, colour;
};

static void paint(struct spot plane[HEIGHT][WIDTH], struct piece piece, enum look look) {
    struct blocks blocks = piece_blocks(piece);
    for (const struct block *at = blocks.at; at < blocks.at + blocks.count; at++)
        plane[at->y][at->x] = (struct spot){look, piece.shape};
}

static void paint_game(struct canvas *canvas, const struct game *game) {
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            for (int z = 0; z < DEPTH; z++)
                if (game->cells[y][x][z])
                    canvas->board[z][y][x] = (struct spot){LANDED, game->cells[y][x][z] - 1};
    paint(canvas->board[game->piece.z], game_landing(game), SHADOW);
    paint(canvas->board[game->piece.z], game->piece, FALLING);
    paint(canvas->next, (struct piece){.shape = game_next_shape(game), .x = 1}, FALLING);
}

static void print_spot(const struct canvas *canvas, struct spot spot) {
    if (!canvas->colour)
        fputs(glyphs[spot.look], stdout);
    else if (spot.look == EMPTY)
        printf("\033[2m%s\033[0m", glyphs[EMPTY]);
    else
        printf("\033[38;5;%d%sm%s\033[0m", colours[spot.shape], spot.look == SHADOW ? "" : ";7",
               glyphs[spot.look]);
}

static void print_margin(const struct canvas *canvas, const struct game *game, int row) {
    if (row == 0)
        printf("   score   %u", game->score);
    if (row == 1)
        printf("   layers  %u", game->layers);
    if (row == 3 || row == 4) {
        fputs(row == 3 ? "   next    " : "           ", stdout);
        for (const struct spot *at = canvas->next[4 - row]; at < canvas->next[4 - row] + 3; at++)
            if (at->look == EMPTY)
                fputs("  ", stdout);
            else
                print_spot(canvas, *at);
    }
    if (row == 6)
        fputs(game_is_over(game) ? "   GAME OVER: r starts again" : "   Fill a row in both halves.",
              stdout);
}

static void end_line(const struct canvas *canvas) {
    puts(canvas->terminal ? "\033[K" : "");
}

void picture_print(const struct game *game) {
    const char *no_colour = getenv("NO_COLOR");
    struct canvas canvas = {.terminal = isatty(STDOUT_FILENO)};
    canvas.colour = canvas.terminal && !(no_colour && *no_colour);
    if (game)
        paint_game(&canvas, game);

    fputs(" +------ front -------+ +------- back -------+", stdout);
    end_line(&canvas);
    for (int row = 0; row < HEIGHT; row++) {
        for (int z = 0; z < DEPTH; z++) {
            fputs(" |", stdout);
            for (int x = 0; x < WIDTH; x++)
                print_spot(&canvas, canvas.board[z][HEIGHT - 1 - row][x]);
            putchar('|');
        }
        if (game)
            print_margin(&canvas, game, row);
        end_line(&canvas);
    }
    fputs(" +--------------------+ +--------------------+", stdout);
    end_line(&canvas);
}

void picture_fill_screen(const struct game *game, const char *note) {
    fputs("\033[H", stdout);
    picture_print(game);
    printf(" %s\033[K\n " KEYS_HELP "\033[J", note);
    fflush(stdout);
}
