/* Seals or opens the packets of one direction of a link.
 *
 * ChaCha20-Poly1305 runs everywhere. AES-256-GCM costs less where the processor has it, but wears
 * out its key, so a link uses it for its first packets and ChaCha20 for any after those. */
#ifndef CRYPTO_CIPHER_H
#define CRYPTO_CIPHER_H

#include "crypto/crypto.h"

/* At most 100 GB; libsodium advises no more than 350 under one key. */
#define MOST_AES_PACKETS (UINT64_C(1) << 26)

enum { AES_STATE_SIZE = 512, AES_STATE_ALIGNMENT = 16 };

/* It must not be moved or copied. */
typedef struct cipher {
    uint8_t chacha_key[KEY_SIZE];
    uint64_t aes_below; /* the first packet number that ChaCha20 seals */
    uint8_t aes_state[AES_STATE_SIZE + AES_STATE_ALIGNMENT];
} cipher;

/* After crypto_start(). */
bool cipher_has_aes(void);

/* Unless cipher_has_aes(), `aes_below` must be 0. */
void cipher_init(cipher *self, const uint8_t key[KEY_SIZE], uint64_t aes_below);

/* In place: encrypts what follows the header and appends the tag. A key must never seal two packets
 * under one number. */
void cipher_seal(const cipher *self, uint64_t number, uint8_t *packet, size_t header_size,
                 size_t size);

/* `size` counts the header and the tag. */
bool cipher_open(const cipher *self, uint64_t number, const uint8_t *packet, size_t header_size,
                 size_t size, uint8_t *plain);

#endif
