/* CPace over ristretto255 with SHA-512 (draft-irtf-cfrg-cpace), in its initiator-responder form:
 * a key from a short password, where each run gives an active attacker one guess and a recording
 * gives none. */
#ifndef CRYPTO_CPACE_H
#define CRYPTO_CPACE_H

#include "base/random.h"

#include <stdbool.h>
#include <stddef.h>

enum { CPACE_POINT_SIZE = 32, CPACE_SCALAR_SIZE = 32, CPACE_KEY_SIZE = 64 };

typedef struct cpace_string {
    const void *data;
    size_t size;
} cpace_string;

/* What one party sent: its share, and the associated data that the key must vouch for. */
typedef struct cpace_message {
    const uint8_t *share;
    cpace_string associated;
} cpace_message;

void cpace_generator(uint8_t generator[CPACE_POINT_SIZE], cpace_string password,
                     cpace_string channel, cpace_string session);

void cpace_scalar(uint8_t scalar[CPACE_SCALAR_SIZE], const random_source *random);

/* Fails for a point that is not canonical, and for a result that is the neutral element. */
bool cpace_multiply(uint8_t result[CPACE_POINT_SIZE], const uint8_t scalar[CPACE_SCALAR_SIZE],
                    const uint8_t point[CPACE_POINT_SIZE]);

/* The draft's ISK, from the product of one's own scalar and the other's share. */
void cpace_key(uint8_t key[CPACE_KEY_SIZE], cpace_string session,
               const uint8_t product[CPACE_POINT_SIZE], cpace_message initiator,
               cpace_message responder);

#endif
