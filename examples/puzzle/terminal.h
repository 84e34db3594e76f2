/* The terminal: raw keys and a screen of its own. It is given back at exit, before any signal that
 * can be caught ends the program, and for as long as it is suspended or in the background. */
#ifndef PUZZLE_TERMINAL_H
#define PUZZLE_TERMINAL_H

#include <stdbool.h>

/* Leaves alone the signals that have a handler by now. */
void terminal_open(void);
/* Harmless if it is not open. */
void terminal_close(void);

/* True in the background, where it must be left alone. Otherwise it is taken, if it was not yet. */
bool terminal_is_elsewhere(void);

/* Whether what was drawn has been lost since the last call. */
bool terminal_needs_drawing(void);

#endif
