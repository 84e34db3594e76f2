/* Events as sentences. They are made from the JSON, so that people and scripts see the same. */
#ifndef PEER_HUMAN_H
#define PEER_HUMAN_H

#include "words.h"

#include <jansson.h>
#include <time.h>

struct human {
    bool terminal;
    bool colour;
    bool bar_shown;       /* the last line is a progress bar, which the next event replaces */
    time_t last_progress; /* off a terminal, progress takes at most a line a second */
    json_t *names;        /* by peer id */
};

void human_open(struct human *human, int descriptor);
void human_close(struct human *human);
void human_describe(struct human *human, json_t *event, struct buffer *out);

/* Appends text with everything that could drive a terminal or reorder a line spelt out. */
void append_escaped(struct buffer *out, struct span text);

#endif
