/* The keys on standard input. */
#ifndef PUZZLE_KEYS_H
#define PUZZLE_KEYS_H

#include "rules.h"

#define KEYS_HELP "a d move   w turn   s down   e front/back   space drop   q quit   (or arrows)"

/* Any other key is an action. */
enum { KEY_QUIT = ACTIONS, KEY_NONE, KEY_END_OF_INPUT };

/* Start it as all zero. An arrow is several bytes, which need not come together. */
struct keys {
    enum { OUTSIDE_SEQUENCE, AFTER_ESCAPE, IN_SEQUENCE } state;
};

/* Never waits. Skips keys that mean nothing. */
int keys_next(struct keys *keys);

#endif
