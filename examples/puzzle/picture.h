/* A game as text for people, on standard output: the front and the back of the board side by side.
 */
#ifndef PUZZLE_PICTURE_H
#define PUZZLE_PICTURE_H

#include "rules.h"

/* 22 lines. With NULL, an empty board. */
void picture_print(const struct game *game);

/* Fills the terminal's screen, 80 by 24, with that, a note and the keys. */
void picture_fill_screen(const struct game *game, const char *note);

#endif
