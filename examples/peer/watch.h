/* The cameras and objects whose smoothed poses are printed every frame. */
#ifndef PEER_WATCH_H
#define PEER_WATCH_H

#include <arnet/arnet.h>
#include <stdbool.h>
#include <stddef.h>

enum { MAX_WATCHED = 1024 };

/* In place of an id. */
#define WHOEVER_HOSTS UINT64_MAX

struct peer;

/* All zero is none. */
struct watch {
    uint64_t ids[MAX_WATCHED];
    size_t count;
    uint64_t next_frame;
};

uint64_t watch_resolve(const arnet_node *node, uint64_t id);
bool watch_can_see(const arnet_node *node, uint64_t id);

/* False if there are too many. */
bool watch_add(struct watch *watch, uint64_t id);

/* With an id of 0: all. */
void watch_remove(struct watch *watch, uint64_t id);

/* Prints one frame. */
void watch_print(struct peer *peer);

/* Prints one if it is due. Returns when the next is, on the node's clock. */
uint64_t watch_run(struct peer *peer);

#endif
