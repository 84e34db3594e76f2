#include "report.h"

#include "packing.h"

#include <sodium.h>
#include <stdio.h>

void report(const char *event, json_t *members) {
    json_t *line = json_pack("{ss}", "event", event);
    json_object_update_new(line, members);
    json_dumpf(line, stdout, JSON_COMPACT | JSON_ENSURE_ASCII);
    json_decref(line);
    putchar('\n');
    fflush(stdout);
}

void report_error(int32_t code, const char *message) {
    report("error",
           json_pack("{ss so?}", "code", arnet_error_name(code), "message", json_string(message)));
}

static json_t *hex_of(const uint8_t *bytes, size_t size) {
    char hex[2 * BOARD_BYTES + 1];
    return json_string(sodium_bin2hex(hex, sizeof hex, bytes, size));
}

static json_t *members_of(const struct game *game) {
    uint8_t bytes[GAME_BYTES];
    game_pack(game, bytes);
    return json_pack("{sI sI sI sb so so}", "actions", (json_int_t)game->actions, "score",
                     (json_int_t)game->score, "layers", (json_int_t)game->layers, "over",
                     game_is_over(game), "board", hex_of(bytes, BOARD_BYTES), "status",
                     hex_of(bytes + BOARD_BYTES, STATUS_BYTES));
}

void report_board(const struct game *game) {
    report("board", members_of(game));
}

void report_card(const arnet_card *card, const struct game *game) {
    json_t *members =
        json_pack("{so so? sI}", "session", hex_of(card->session, sizeof card->session), "name",
                  json_string(card->name), "peers", (json_int_t)card->peers);
    json_object_update_new(members, members_of(game));
    report("found", members);
}
