#include "support/dice.h"

#include <string.h>

/* SplitMix64, whose neighbouring seeds give unrelated streams. */
#define STEP UINT64_C(0x9E3779B97F4A7C15)

static inline uint64_t mix(uint64_t mixed) {
    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94D049BB133111EB);
    return mixed ^ (mixed >> 31);
}

uint64_t dice_roll(dice *d) {
    return mix(d->state += STEP);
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

/* Tests make gigabytes of noise. It is made in blocks with no sanitizer, and memcpy() checks each.
 */
__attribute__((no_sanitize("address", "undefined"))) void dice_fill(dice *d, void *bytes,
                                                                    size_t size) {
    uint64_t block[256];
    for (size_t at = 0; at < size; at += sizeof block) {
        const size_t part = size - at < sizeof block ? size - at : sizeof block;
        uint64_t state = d->state + at / sizeof *block * STEP;
        for (size_t i = 0; i * sizeof *block < part; i++)
            block[i] = mix(state += STEP);
        memcpy((uint8_t *)bytes + at, block, part);
    }
    d->state += (size / sizeof *block + 1) * STEP;
}
