/* Automatic play. It clears some layers and then loses on purpose, so that a long run meets every
 * rule. The same game always gets the same play. */
#ifndef PUZZLE_ROBOT_H
#define PUZZLE_ROBOT_H

#include "rules.h"

/* Start it as all zero. */
struct robot {
    enum action plan[4 + DEPTH + WIDTH + HEIGHT]; /* for one piece */
    int planned, done;
    uint32_t expected; /* the game's count of actions, unless someone else has moved */
};

/* Always an action that the rules allow. */
enum action robot_choose(struct robot *robot, const struct game *game);

#endif
