/* A seeded generator: the same seed rolls the same numbers on every machine. */
#ifndef SUPPORT_DICE_H
#define SUPPORT_DICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Any state will do as a seed: `dice d = {42};` */
typedef struct dice {
    uint64_t state;
} dice;

uint64_t dice_roll(dice *d);
uint32_t dice_below(dice *d, uint64_t bound);
/* Both ends are included. */
uint32_t dice_between(dice *d, uint64_t low, uint64_t high);
/* From 0 to `most`. */
float dice_share(dice *d, float most);
bool dice_one_in(dice *d, uint32_t odds);
void dice_fill(dice *d, void *bytes, size_t size);

#endif
