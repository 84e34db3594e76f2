/* The little that a node needs from the operating system: a clock, and a sleep that another thread
 * can end. */
#ifndef NODE_SYSTEM_H
#define NODE_SYSTEM_H

#include <arnet/node.h>

#include <stdatomic.h>
#include <stdbool.h>

uint64_t system_clock(void *unused);

/* Its descriptor is made by the first sleep, so that a node that never sleeps uses none. */
typedef struct sleeper {
    atomic_int descriptor;
    atomic_bool woken;
} sleeper;

void sleeper_init(sleeper *self);
void sleeper_free(sleeper *self);
void sleeper_wake(sleeper *self);
bool sleeper_sleep(sleeper *self, const arnet_descriptor *descriptors, uint32_t count,
                   uint64_t duration);

#endif
