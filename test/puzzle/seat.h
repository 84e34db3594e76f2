/* Players of the simulated world that run the puzzle's own code. */
#ifndef TEST_PUZZLE_SEAT_H
#define TEST_PUZZLE_SEAT_H

#include "../../examples/puzzle/match.h"
#include "../../examples/puzzle/robot.h"
#include "support/radio.h"

enum { LONG_GAME = 10000 };

typedef struct seat {
    player *player;
    struct match match;
    struct robot robot;
    uint32_t first_seen; /* the count of actions in the game that it was given */
} seat;

/* A node that is in no session yet. With an MTU it has a radio, and no other way to anyone. */
void seat_take(seat *s, world *w, uint32_t mtu);
void seat_host(seat *s, uint32_t seed);
/* Only starts the join. */
void seat_join(seat *s, arnet_address address);
/* Both at once, over the simulated UDP; runs until it has the game. */
void seat_watch(seat *s, const seat *host);

void seat_play_robot(seat *host, uint32_t actions);

bool games_equal(const struct game *a, const struct game *b);

#endif
