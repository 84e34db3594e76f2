/* A game as JSON for scripts, one object a line. */
#ifndef PUZZLE_REPORT_H
#define PUZZLE_REPORT_H

#include "rules.h"

#include <arnet/card.h>
#include <jansson.h>

/* Prints the event with these members, whose reference it takes. */
void report(const char *event, json_t *members);

void report_error(int32_t code, const char *message);
void report_board(const struct game *game);
void report_card(const arnet_card *card, const struct game *game);

#endif
