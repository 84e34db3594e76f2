#include "support/dice.h"

#include <string.h>

/* SplitMix64, whose neighbouring seeds give unrelated streams. */
uint64_t dice_roll(dice *d) {
    uint64_t mixed = d->state += UINT64_C(0x9E3779B97F4A7C15);
    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94D049BB133111EB);
    return mixed ^ (mixed >> 31);
}

uint32_t dice_below(dice *d, uint64_t bound) {
    return (uint32_t)(dice_roll(d) % bound);
}

uint32_t dice_between(dice *d, uint64_t low, uint64_t high) {
    return (uint32_t)low + dice_below(d, high - low + 1);
}

float dice_share(dice *d, float most) {
    return most * (float)dice_below(d, 10001) / 10000;
}

bool dice_one_in(dice *d, uint32_t odds) {
    return dice_below(d, odds) == 0;
}

void dice_fill(dice *d, void *bytes, size_t size) {
    uint8_t *next = bytes;
    uint64_t word = dice_roll(d);
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(next, &word, sizeof word);
        word = dice_roll(d);
    }
    if (size)
        memcpy(next, &word, size);
}
