/* One run of the program. */
#ifndef PUZZLE_APP_H
#define PUZZLE_APP_H

#include "keys.h"
#include "match.h"
#include "options.h"
#include "robot.h"

enum stage { SCANNING, JOINING, PLAYING, LEAVING, ENDED };

/* What is shown. It is drawn again when it changes. */
struct view {
    struct game game;
    uint32_t has_game;
    char note[160];
};

struct app {
    struct options options;
    arnet_node *node;
    struct match match;
    struct robot robot;
    struct keys keys;
    enum stage stage;
    int32_t reason; /* for leaving or being refused, once ENDED */
    bool refused;

    int32_t port;
    uint32_t spectators;
    bool has_begun; /* enough spectators have come */
    bool radio_is_down, host_is_away;
    char host_name[ARNET_MAX_NAME + 1]; /* safe to print */
    struct view view, shown;

    /* Moments on the node's clock. */
    uint64_t leave_at, give_up_at, next_action;
};

/* events.c */
void app_take_events(struct app *app);
void app_end(struct app *app, bool refused, int32_t reason);

/* nearby.c: a scan has found this session. */
void app_consider(struct app *app, const arnet_card *card);

/* play.c: keys, the robot and gravity. */
void app_play(struct app *app);
void app_leave(struct app *app);

/* view.c */
void app_show(struct app *app);
/* Takes a stranger's name, of which only printable ASCII stays. */
void app_name_host(struct app *app, const char *name);

#endif
