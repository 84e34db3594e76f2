/* Standard output. Events wait here for their reader, so that a slow one never stalls the link. */
#ifndef PEER_OUTPUT_H
#define PEER_OUTPUT_H

#include "human.h"

struct output {
    bool json;
    int error; /* the errno that ended the output, or 0 */
    struct buffer text;
    size_t written; /* of `text` */
    struct human human;
};

void output_open(struct output *output, bool json);
void output_close(struct output *output);

/* Starts an event, whose members are given as to json_pack(). */
json_t *event_new(const char *name, const char *format, ...);

/* Takes the reference. */
void output_event(struct output *output, json_t *event);

/* Writes as much as the reader takes without waiting. */
void output_write(struct output *output);

bool output_is_pending(const struct output *output);

/* So much waits that nothing more should be produced. */
bool output_is_full(const struct output *output);

/* Prints "arnet: ..." on standard error, escaped. */
void complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
