/* All that a node holds of the shared world, in a form that can be kept and compared. */
#ifndef SUPPORT_INVENTORY_H
#define SUPPORT_INVENTORY_H

#include "support/things.h"

typedef struct item {
    const char *kind;
    uint64_t id;
    uint64_t content;  /* a fingerprint of what a save keeps */
    uint64_t fields;   /* the same, of an object's fields */
    uint32_t amount;   /* a stroke's points, or a blob's bytes */
    uint64_t standing; /* what a save does not keep: an owner, an open end, a blob's version */
    arnet_pose pose;
} item;

typedef struct inventory {
    item *items; /* by kind and id */
    size_t count;
} inventory;

inventory take_inventory(const player *p);
void inventory_free(inventory *list);

typedef enum comparison { COMPARE_ALL, COMPARE_WHAT_IS_SAVED } comparison;

/* Names the first difference, or returns NULL. The text is valid until the next call. */
const char *inventory_difference(const inventory *a, const inventory *b, comparison how);
const char *worlds_difference(const player *a, const player *b, comparison how);
#define assert_no_difference(difference) check_no_difference(difference, __FILE__, __LINE__)
void check_no_difference(const char *difference, const char *file, int line);

/* Fails unless a host's world can be saved, and loads as the same in a new player. */
void assert_survives_a_save(const player *host);

/* Fails unless the events that the player has polled add up to what it holds. */
void assert_events_replay(const player *p);

/* Runs for a second, and then until everyone in the host's session holds the host's world and has
 * had the events for it. */
#define settle(host) settle_at(host, __FILE__, __LINE__)
void settle_at(const player *host, const char *file, int line);

#endif
