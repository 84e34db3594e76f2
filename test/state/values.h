/* Field values for tests: comparing them, reading them, and making them up. */
#ifndef STATE_VALUES_H
#define STATE_VALUES_H

#include "support/world.h"

/* The player's handle for the field `name` in the group "game". */
int32_t field_of(const player *p, const char *name);
arnet_value value_of(const player *p, const char *name);
void set_int(const player *host, const char *name, int64_t value);
/* Sets bytes of noise that follow from `seed`. */
int32_t set_noise(const player *host, const char *name, uint64_t seed, uint32_t size);

bool values_are_equal(const arnet_value *a, const arnet_value *b);
/* Whether the guest has just the host's fields, with the host's values. */
bool has_converged(const player *guest, const player *host);

#endif
