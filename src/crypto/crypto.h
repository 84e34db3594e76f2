/* The few primitives that the rest of the library needs. libsodium stays behind this folder. */
#ifndef CRYPTO_CRYPTO_H
#define CRYPTO_CRYPTO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { KEY_SIZE = 32, TAG_SIZE = 16, SIGNATURE_SIZE = 64 };

bool crypto_start(void);
void crypto_system_random(void *unused, uint8_t *bytes, uint32_t size);
void crypto_wipe(void *secret, size_t size);

/* In constant time. */
bool crypto_equal(const void *a, const void *b, size_t size);

/* BLAKE2b of up to 32 bytes, keyed unless `key` is NULL. */
void crypto_digest(uint8_t *digest, size_t digest_size, const uint8_t key[KEY_SIZE],
                   const void *data, size_t size);

/* A key for one purpose, from a key for several. */
void crypto_derive(uint8_t *result, size_t size, const uint8_t key[KEY_SIZE], const char *label);

/* SipHash, for tables whose keys a peer chooses. */
uint64_t crypto_table_hash(const uint8_t key[16], const void *data, size_t size);

/* An Ed25519 key pair. */
typedef struct identity {
    uint8_t seed[KEY_SIZE];
    uint8_t public_key[KEY_SIZE];
} identity;

void identity_from_seed(identity *self, const uint8_t seed[KEY_SIZE]);
void identity_sign(const identity *self, const uint8_t challenge[KEY_SIZE],
                   uint8_t signature[SIGNATURE_SIZE]);
bool identity_verify(const uint8_t public_key[KEY_SIZE], const uint8_t challenge[KEY_SIZE],
                     const uint8_t signature[SIGNATURE_SIZE]);

/* X25519. Both agreements fail on a point that would make the secret public. */
void crypto_share(uint8_t share[KEY_SIZE], const uint8_t scalar[KEY_SIZE]);
bool crypto_agree(uint8_t secret[KEY_SIZE], const uint8_t scalar[KEY_SIZE],
                  const uint8_t share[KEY_SIZE]);
bool identity_agree(const identity *self, const uint8_t public_key[KEY_SIZE],
                    uint8_t secret[KEY_SIZE]);

#endif
