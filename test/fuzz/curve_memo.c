/* Every input starts with the same keys and joins, whose curve arithmetic would be most of its
 * cost. This remembers libsodium's answers; a new question still goes to libsodium. */
#include "base/wire.h"
#include "support/testing.h"

#include <sodium.h>

typedef struct memo {
    uint8_t question[1 + 128];
    uint8_t answer[64];
    bool known;
    int result;
} memo;

typedef struct part {
    const void *data;
    size_t size;
} part;

enum { FROM_HASH, MULTIPLY, KEY_PAIR, SIGN, VERIFY, SHARE, AGREE, CONVERT };

static memo *recall(uint8_t function, const part parts[3]) {
    static const uint8_t key[crypto_shorthash_KEYBYTES];
    static memo memos[1 << 14];
    uint8_t question[sizeof memos->question] = {function};
    writer out = writer_over(question + 1, sizeof question - 1);
    for (int i = 0; i < 3; i++) {
        assert_true(parts[i].size <= writer_room(&out));
        write_bytes(&out, parts[i].data, parts[i].size);
    }
    uint64_t hash = 0;
    crypto_shorthash((uint8_t *)&hash, question, sizeof question, key);
    memo *found = &memos[hash % LENGTH(memos)];
    found->known &= sodium_memcmp(found->question, question, sizeof question) == 0;
    memcpy(found->question, question, sizeof question);
    return found;
}

static int answer(memo *found, uint8_t *place, size_t size) {
    found->known = true;
    if (size)
        memcpy(place, found->answer, size);
    return found->result;
}

#define WRAPPED(name) __typeof__(name) __real_##name, __wrap_##name
WRAPPED(crypto_core_ristretto255_from_hash);
WRAPPED(crypto_scalarmult_ristretto255);
WRAPPED(crypto_sign_seed_keypair);
WRAPPED(crypto_sign_detached);
WRAPPED(crypto_sign_verify_detached);
WRAPPED(crypto_scalarmult_base);
WRAPPED(crypto_scalarmult);
WRAPPED(crypto_sign_ed25519_pk_to_curve25519);

int __wrap_crypto_core_ristretto255_from_hash(uint8_t *point, const uint8_t *hash) {
    memo *m = recall(FROM_HASH, (part[3]){{hash, 64}});
    if (!m->known)
        m->result = __real_crypto_core_ristretto255_from_hash(m->answer, hash);
    return answer(m, point, 32);
}

int __wrap_crypto_scalarmult_ristretto255(uint8_t *product, const uint8_t *scalar,
                                          const uint8_t *point) {
    memo *m = recall(MULTIPLY, (part[3]){{scalar, 32}, {point, 32}});
    if (!m->known)
        m->result = __real_crypto_scalarmult_ristretto255(m->answer, scalar, point);
    return answer(m, product, 32);
}

int __wrap_crypto_sign_seed_keypair(uint8_t *public_key, uint8_t *secret, const uint8_t *seed) {
    memo *m = recall(KEY_PAIR, (part[3]){{seed, 32}});
    if (!m->known)
        m->result = __real_crypto_sign_seed_keypair(public_key, m->answer, seed);
    crypto_sign_ed25519_sk_to_pk(public_key, m->answer);
    return answer(m, secret, 64);
}

int __wrap_crypto_sign_detached(uint8_t *signature, unsigned long long *signature_size,
                                const uint8_t *message, unsigned long long size,
                                const uint8_t *secret) {
    assert_null(signature_size);
    memo *m = recall(SIGN, (part[3]){{secret, 64}, {&size, 1}, {message, size}});
    if (!m->known)
        m->result = __real_crypto_sign_detached(m->answer, NULL, message, size, secret);
    return answer(m, signature, 64);
}

int __wrap_crypto_sign_verify_detached(const uint8_t *signature, const uint8_t *message,
                                       unsigned long long size, const uint8_t *public_key) {
    assert_int_equal(size, 32);
    memo *m = recall(VERIFY, (part[3]){{signature, 64}, {public_key, 32}, {message, size}});
    if (!m->known)
        m->result = __real_crypto_sign_verify_detached(signature, message, size, public_key);
    return answer(m, NULL, 0);
}

int __wrap_crypto_scalarmult_base(uint8_t *share, const uint8_t *scalar) {
    memo *m = recall(SHARE, (part[3]){{scalar, 32}});
    if (!m->known)
        m->result = __real_crypto_scalarmult_base(m->answer, scalar);
    return answer(m, share, 32);
}

int __wrap_crypto_scalarmult(uint8_t *product, const uint8_t *scalar, const uint8_t *point) {
    memo *m = recall(AGREE, (part[3]){{scalar, 32}, {point, 32}});
    if (!m->known)
        m->result = __real_crypto_scalarmult(m->answer, scalar, point);
    return answer(m, product, 32);
}

int __wrap_crypto_sign_ed25519_pk_to_curve25519(uint8_t *share, const uint8_t *public_key) {
    memo *m = recall(CONVERT, (part[3]){{public_key, 32}});
    if (!m->known)
        m->result = __real_crypto_sign_ed25519_pk_to_curve25519(m->answer, public_key);
    return answer(m, share, 32);
}
