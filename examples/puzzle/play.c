/* Where actions come from: the keys, the robot and gravity. */
#include "app.h"
#include "terminal.h"

enum {
    MAX_ACTIONS_A_FRAME = 256,
    SLOWEST_FALL = 800 * MILLISECOND,
    FASTER_A_LAYER = 30 * MILLISECOND,
    MAX_LEVEL = 22
};

void app_leave(struct app *app) {
    if (app->stage >= LEAVING)
        return;
    /* A script wants every action delivered, and a person wants the terminal back. */
    if (arnet_leave(app->node, app->options.json ? ARNET_NEVER : 2 * SECOND) == ARNET_OK)
        app->stage = LEAVING;
    else if (app->stage == SCANNING)
        app_end(app, false, ARNET_REASON_LEFT);
}

static bool robot_has_work(const struct app *app) {
    return app->match.game.actions < app->options.actions;
}

static void run_robot(struct app *app, uint64_t now) {
    for (int i = 0; i < MAX_ACTIONS_A_FRAME && robot_has_work(app) && app->next_action <= now;
         i++) {
        match_play(&app->match, robot_choose(&app->robot, &app->match.game));
        app->next_action += SECOND / app->options.rate;
    }
}

static void run_gravity(struct app *app, uint64_t now) {
    if (now < app->next_action)
        return;
    match_play(&app->match, ACTION_DOWN);
    uint32_t level = app->match.game.layers < MAX_LEVEL ? app->match.game.layers : MAX_LEVEL;
    app->next_action = now + SLOWEST_FALL - level * FASTER_A_LAYER;
}

static void run_host(struct app *app) {
    uint64_t now = arnet_now(app->node);
    if (!app->has_begun) {
        app->has_begun = app->spectators >= app->options.wait_for;
        app->next_action = now + (robot_has_work(app) ? 0 : SLOWEST_FALL);
    } else if (robot_has_work(app)) {
        run_robot(app, now);
    } else if (!app->options.json) {
        run_gravity(app, now);
    }
}

static bool can_move(const struct app *app) {
    return app->stage == PLAYING && (app->match.hosting ? app->has_begun : app->match.has_game);
}

/* A script's keys wait for their turn, so that none is lost. A person can always quit. */
static bool takes_keys(const struct app *app) {
    if (app->options.json)
        return can_move(app) && !robot_has_work(app);
    return app->options.role != SCAN && !terminal_is_elsewhere();
}

void app_play(struct app *app) {
    if (app->match.hosting && app->stage == PLAYING)
        run_host(app);
    for (int i = 0; i < MAX_ACTIONS_A_FRAME && takes_keys(app); i++) {
        int key = keys_next(&app->keys);
        if (key == KEY_QUIT || (key == KEY_END_OF_INPUT && !app->options.json))
            app_leave(app);
        if (key >= ACTIONS)
            return;
        if (can_move(app))
            match_play(&app->match, (enum action)key);
    }
}
