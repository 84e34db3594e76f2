/* What the run shows: a screen for people, or `board` events for scripts. */
#include "app.h"
#include "picture.h"
#include "report.h"
#include "terminal.h"

#include <stdio.h>
#include <string.h>

void app_name_host(struct app *app, const char *name) {
    snprintf(app->host_name, sizeof app->host_name, "%s", *name ? name : "the host");
    for (char *at = app->host_name; *at; at++)
        if (*at < ' ' || *at > '~')
            *at = '?';
}

static void write_note(const struct app *app, char *note, size_t size) {
    const char *radio = app->radio_is_down ? " (Bluetooth has failed)" : "";
    memset(note, 0, size);
    if (app->stage >= LEAVING)
        snprintf(note, size, "Leaving...");
    else if (app->stage == SCANNING)
        snprintf(note, size, "Looking for a game nearby...%s", radio);
    else if (app->host_is_away)
        snprintf(note, size, "Waiting for %s to come back...%s", app->host_name, radio);
    else if (!app->match.has_game)
        snprintf(note, size, "Joining %s...%s", app->host_name, radio);
    else if (!app->match.hosting)
        snprintf(note, size, "Playing with %s%s", app->host_name, radio);
    else
        snprintf(note, size, "Hosting on port %d%s. Spectators: %u%s%s", app->port,
                 app->options.ble ? " and Bluetooth" : "", app->spectators,
                 app->has_begun ? "" : ", waiting for more", radio);
}

void app_show(struct app *app) {
    struct view *view = &app->view;
    if (app->options.role == SCAN || (app->options.json && !app->match.has_game) ||
        terminal_is_elsewhere())
        return;
    if (app->match.has_game) {
        view->game = app->match.game;
        view->has_game = true;
    }
    if (!app->options.json)
        write_note(app, view->note, sizeof view->note);
    if (!terminal_needs_drawing() && memcmp(view, &app->shown, sizeof *view) == 0)
        return;
    app->shown = *view;
    if (app->options.json)
        report_board(&view->game);
    else
        picture_fill_screen(view->has_game ? &view->game : NULL, view->note);
}
