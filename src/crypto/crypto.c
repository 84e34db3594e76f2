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

uint64_t crypto_table_hash(const uint8_t key[16], const void *data, size_t size) {
    uint64_t hash = 0;
    crypto_shorthash((uint8_t *)&hash, data, size, key);
    return hash;
}

typedef struct nonce {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} nonce;

static nonce nonce_of(uint64_t number) {
    nonce result = {{0}};
    for (unsigned i = 0; i < 8; i++)
        result.bytes[4 + i] = (uint8_t)(number >> 8 * i);
    return result;
}

void crypto_seal(const uint8_t key[KEY_SIZE], uint64_t number, uint8_t *packet, size_t header_size,
                 size_t size) {
    nonce once = nonce_of(number);
    crypto_aead_chacha20poly1305_ietf_encrypt(packet + header_size, NULL, packet + header_size,
                                              size - header_size, packet, header_size, NULL,
                                              once.bytes, key);
}

bool crypto_open(const uint8_t key[KEY_SIZE], uint64_t number, const uint8_t *packet,
                 size_t header_size, size_t size, uint8_t *plain) {
    nonce once = nonce_of(number);
    return crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, packet + header_size,
                                                     size - header_size, packet, header_size,
                                                     once.bytes, key) == 0;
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
