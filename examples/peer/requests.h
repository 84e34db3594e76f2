/* What this peer has asked of the host and not heard back on. A line that depends on the answer
 * waits for it, so that `claim` and then `move` works from a pipe as it does by hand. */
#ifndef PEER_REQUESTS_H
#define PEER_REQUESTS_H

#include <arnet/arnet.h>
#include <jansson.h>
#include <stdbool.h>

struct requests {
    json_t *open;      /* has the ids as its keys */
    uint64_t patience; /* with no news of any for this long, they are forgotten */
    uint64_t heard_at;
};

void requests_add(struct requests *requests, uint64_t id, uint64_t now);
void requests_note(struct requests *requests, const arnet_event *event, uint64_t now);

/* No answer will come. */
void requests_forget(struct requests *requests);

/* With an id of 0: on anything. */
bool requests_wait_on(struct requests *requests, uint64_t id, uint64_t now);

#endif
