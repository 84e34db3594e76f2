#include "robot.h"

#include <limits.h>
#include <stdlib.h>

enum { LAYERS_BEFORE_LOSING = 12, COST_OF_A_HOLE = 12 };

/* Plans the action `times` over, playing it on the trial. False if the rules stop that. */
static bool rehearse(struct robot *robot, struct game *trial, enum action action, int times) {
    for (int i = 0; i < times; i++) {
        if (!game_apply(trial, action))
            return false;
        robot->plan[robot->planned++] = action;
    }
    return true;
}

/* Low is good, and so is covering no empty cell. */
static int cost_of_landing(struct game trial) {
    struct piece landing = game_landing(&trial);
    struct blocks blocks = piece_blocks(landing);
    int cost = 0;
    for (const struct block *at = blocks.at; at < blocks.at + blocks.count; at++)
        trial.cells[at->y][at->x][landing.z] = 1;
    for (const struct block *at = blocks.at; at < blocks.at + blocks.count; at++)
        cost += at->y + (at->y > 0 && !trial.cells[at->y - 1][at->x][landing.z]) * COST_OF_A_HOLE;
    return cost;
}

/* Steps down for a while as a person would, and sometimes all the way. */
static void plan_descent(struct robot *robot, struct game *trial) {
    int room = trial->piece.y - game_landing(trial).y;
    int steps = (int)(trial->random >> 8 & 7);
    rehearse(robot, trial, ACTION_DOWN, steps < room ? steps : room);
    rehearse(robot, trial, steps < room ? ACTION_DROP : ACTION_DOWN, 1);
}

static struct robot best_plan(const struct game *game) {
    struct robot best = {0};
    struct game best_trial = *game;
    int lowest = INT_MAX, sign = game->layers < LAYERS_BEFORE_LOSING ? 1 : -1;
    for (int choice = 0; choice < DEPTH * 4 * WIDTH; choice++) {
        struct robot robot = {0};
        struct game trial = *game;
        if (!rehearse(&robot, &trial, ACTION_CROSS, choice % DEPTH) ||
            !rehearse(&robot, &trial, ACTION_TURN, choice / DEPTH / WIDTH))
            continue;
        int right = choice / DEPTH % WIDTH - trial.piece.x;
        if (!rehearse(&robot, &trial, right > 0 ? ACTION_RIGHT : ACTION_LEFT, abs(right)))
            continue;
        int cost = sign * cost_of_landing(trial);
        if (cost < lowest) {
            lowest = cost;
            best = robot;
            best_trial = trial;
        }
    }
    plan_descent(&best, &best_trial);
    return best;
}

enum action robot_choose(struct robot *robot, const struct game *game) {
    if (game_is_over(game))
        return ACTION_RESTART;
    if (robot->done == robot->planned || robot->expected != game->actions)
        *robot = best_plan(game);
    robot->expected = game->actions + 1;
    return robot->plan[robot->done++];
}
