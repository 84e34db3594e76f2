#include "crypto/crypto.h"

#include <sodium.h>
#include <string.h>

bool crypto_start(void) {
    return sodium_init() >= 0;
}

void crypto_system_random(void *unused, uint8_t *bytes, uint32_t size) {
    (void)unused;
    randombytes_buf(bytes, size);
}

void crypto_wipe(void *secret, size_t size) {
    sodium_memzero(secret, size);
}

bool crypto_equal(const void *a, const void *b, size_t size) {
    return sodium_memcmp(a, b, size) == 0;
}

void crypto_digest(uint8_t *digest, size_t digest_size, const uint8_t key[KEY_SIZE],
                   const void *data, size_t size) {
    uint8_t whole[32];
    crypto_generichash(whole, sizeof whole, data, size, key, key ? KEY_SIZE : 0);
    memcpy(digest, whole, digest_size);
    sodium_memzero(whole, sizeof whole);
}

void crypto_derive(uint8_t *result, size_t size, const uint8_t key[KEY_SIZE], const char *label) {
    crypto_digest(result, size, key, label, strlen(label));
}

uint64_t crypto_table_hash(const uint8_t key[16], const void *data, size_t size) {
    uint64_t hash = 0;
    crypto_shorthash((uint8_t *)&hash, data, size, key);
    return hash;
}

void identity_from_seed(identity *self, const uint8_t seed[KEY_SIZE]) {
    uint8_t secret[crypto_sign_SECRETKEYBYTES];
    memmove(self->seed, seed, KEY_SIZE);
    crypto_sign_seed_keypair(self->public_key, secret, self->seed);
    sodium_memzero(secret, sizeof secret);
}

void identity_sign(const identity *self, const uint8_t challenge[KEY_SIZE],
                   uint8_t signature[SIGNATURE_SIZE]) {
    uint8_t public_key[KEY_SIZE];
    uint8_t secret[crypto_sign_SECRETKEYBYTES];
    crypto_sign_seed_keypair(public_key, secret, self->seed);
    crypto_sign_detached(signature, NULL, challenge, KEY_SIZE, secret);
    sodium_memzero(secret, sizeof secret);
}

bool identity_verify(const uint8_t public_key[KEY_SIZE], const uint8_t challenge[KEY_SIZE],
                     const uint8_t signature[SIGNATURE_SIZE]) {
    return crypto_sign_verify_detached(signature, challenge, KEY_SIZE, public_key) == 0;
}

void crypto_share(uint8_t share[KEY_SIZE], const uint8_t scalar[KEY_SIZE]) {
    crypto_scalarmult_base(share, scalar);
}

bool crypto_agree(uint8_t secret[KEY_SIZE], const uint8_t scalar[KEY_SIZE],
                  const uint8_t share[KEY_SIZE]) {
    return crypto_scalarmult(secret, scalar, share) == 0;
}

bool identity_agree(const identity *self, const uint8_t public_key[KEY_SIZE],
                    uint8_t secret[KEY_SIZE]) {
    uint8_t signing[crypto_sign_SECRETKEYBYTES];
    uint8_t scalar[KEY_SIZE];
    uint8_t share[KEY_SIZE];
    memcpy(signing, self->seed, KEY_SIZE);
    memcpy(signing + KEY_SIZE, self->public_key, KEY_SIZE);
    crypto_sign_ed25519_sk_to_curve25519(scalar, signing);
    bool ok = crypto_sign_ed25519_pk_to_curve25519(share, public_key) == 0 &&
              crypto_agree(secret, scalar, share);
    sodium_memzero(signing, sizeof signing);
    sodium_memzero(scalar, sizeof scalar);
    return ok;
}
