/* A peer that has the keys and ignores the rules, made by reaching inside a real node. */
#ifndef PROTOCOL_FORGER_H
#define PROTOCOL_FORGER_H

#include "node/node.h"
#include "session/internal.h"
#include "support/world.h"

static inline session *session_of(const player *p) {
    return &p->node->session;
}

/* The connection at `from` that leads to `to`, one of whom is the host. */
connection *forger_line(const player *from, const player *to);

/* Whether that connection has its keys, and is still open. */
bool forger_still_talks(const player *from, const player *to);

/* Makes itself the host, as if it had won an election. */
void forge_election(const player *p, uint64_t epoch);

/* Queues bytes as they are on a lane of records. */
void forge_batch(const player *from, const player *to, unsigned lane, const void *data,
                 uint32_t size);

/* Queues a well-formed record that the API would not write. */
void forge_record(const player *from, const player *to, unsigned lane, envelope head,
                  const void *data, uint32_t size);

/* Seals these frames in the link's next packet, and delivers it at once. */
void forge_frames(const player *from, const player *to, const void *frames, uint32_t size);

/* The same for one frame of a latest-wins topic. */
void forge_latest(const player *from, const player *to, unsigned topic, const void *content,
                  uint32_t size);

#endif
