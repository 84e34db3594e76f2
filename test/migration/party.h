/* A session of several, with a world worth keeping and everyone talking. */
#ifndef MIGRATION_PARTY_H
#define MIGRATION_PARTY_H

#include "support/inventory.h"

#define TIMEOUT (10 * SECONDS)
#define GRACE (60 * SECONDS)

enum { PARTY_MAX = 8 };

/* all[0] hosts at first, and the others are its heirs in this order. */
typedef struct party {
    world *world;
    player *all[PARTY_MAX];
    uint32_t count;
} party;

party party_of(world *w, uint32_t count, const arnet_host_options *options);

/* Something of every kind, by everyone. The host's object is the role's. */
void party_furnish(const party *group);

int32_t write_int(const player *p, const char *name, int64_t value);
/* -1 if it has no value. */
int64_t int_at(const player *p, const char *name);

void set_side(const player *p, uint32_t side);
void await_host(const player *p, const player *host);

/* The player that everyone who is running, and in the session, takes for the host; or NULL. */
player *agreed_host(const party *group);
/* Runs until they agree on another than this one, and returns it. */
player *await_successor(const party *group, const player *former);

/* From now on each sends a numbered message of each reliable mode to the others, every frame. */
void party_start_talking(const party *group);
void party_stop_talking(const party *group);
/* Every message of everyone who is still running came once, and the ordered ones in order. */
void assert_heard_everything(const player *listener, const party *group);
/* No repeat, no step back, and a gap event ahead of each hole. Returns how many holes there are. */
uint32_t assert_holes_are_marked(const player *listener, const player *speaker);
/* The longest time between two of the speaker's ordered messages. */
uint64_t longest_pause(const player *listener, const player *speaker);

#endif
