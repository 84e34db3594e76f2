#include "crypto/cipher.h"

#include <sodium.h>

typedef crypto_aead_aes256gcm_state aes_state;
_Static_assert(sizeof(aes_state) <= AES_STATE_SIZE && _Alignof(aes_state) <= AES_STATE_ALIGNMENT,
               "libsodium's state has outgrown its place");

typedef struct nonce {
    uint8_t bytes[12];
} nonce;

static nonce nonce_of(uint64_t number) {
    nonce result = {{0}};
    for (unsigned i = 0; i < 8; i++)
        result.bytes[4 + i] = (uint8_t)(number >> 8 * i);
    return result;
}

/* An app's allocator may align less strictly than the state needs. */
static aes_state *aes_of(const cipher *self) {
    return (aes_state *)(self->aes_state + -(uintptr_t)self->aes_state % AES_STATE_ALIGNMENT);
}

bool cipher_has_aes(void) {
    return crypto_aead_aes256gcm_is_available();
}

void cipher_init(cipher *self, const uint8_t key[KEY_SIZE], uint64_t aes_below) {
    self->aes_below = aes_below;
    crypto_derive(self->chacha_key, KEY_SIZE, key, "chacha20-poly1305");
    if (!aes_below)
        return;
    uint8_t aes_key[KEY_SIZE];
    crypto_derive(aes_key, KEY_SIZE, key, "aes-256-gcm");
    crypto_aead_aes256gcm_beforenm(aes_of(self), aes_key);
    sodium_memzero(aes_key, sizeof aes_key);
}

void cipher_seal(const cipher *self, uint64_t number, uint8_t *packet, size_t header_size,
                 size_t size) {
    nonce once = nonce_of(number);
    uint8_t *text = packet + header_size;
    if (number < self->aes_below)
        crypto_aead_aes256gcm_encrypt_afternm(text, NULL, text, size - header_size, packet,
                                              header_size, NULL, once.bytes, aes_of(self));
    else
        crypto_aead_chacha20poly1305_ietf_encrypt(text, NULL, text, size - header_size, packet,
                                                  header_size, NULL, once.bytes, self->chacha_key);
}

bool cipher_open(const cipher *self, uint64_t number, const uint8_t *packet, size_t header_size,
                 size_t size, uint8_t *plain) {
    nonce once = nonce_of(number);
    const uint8_t *text = packet + header_size;
    if (number < self->aes_below)
        return crypto_aead_aes256gcm_decrypt_afternm(plain, NULL, NULL, text, size - header_size,
                                                     packet, header_size, once.bytes,
                                                     aes_of(self)) == 0;
    return crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, text, size - header_size,
                                                     packet, header_size, once.bytes,
                                                     self->chacha_key) == 0;
}
