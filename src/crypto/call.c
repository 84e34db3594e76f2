#include "crypto/call.h"

#include "base/wire.h"

enum { HEAD_SIZE = 1 + NONCE_SIZE, PROVEN_SIZE = CALL_SIZE - 2 * TAG_SIZE };

bool call_pair_key(uint8_t pair_key[KEY_SIZE], const identity *self,
                   const uint8_t public_key[KEY_SIZE], const uint8_t secret[KEY_SIZE]) {
    uint8_t agreed[KEY_SIZE];
    if (!identity_agree(self, public_key, agreed))
        return false;
    crypto_digest(pair_key, KEY_SIZE, secret, agreed, sizeof agreed);
    crypto_wipe(agreed, sizeof agreed);
    return true;
}

static void write_proven(const call *message, uint8_t bytes[PROVEN_SIZE]) {
    memset(bytes, 0, PROVEN_SIZE);
    writer out = writer_over(bytes, PROVEN_SIZE);
    write_byte(&out, message->kind);
    write_bytes(&out, message->nonce, NONCE_SIZE);
    write_fixed(&out, message->from, 4);
    write_fixed(&out, message->serial, 8);
    write_fixed(&out, message->epoch, 8);
    write_byte(&out, message->word);
    write_byte(&out, message->flags);
    write_bytes(&out, message->identity, KEY_SIZE);
    if (message->word == CALL_FOLLOWING) {
        write_fixed(&out, message->host, 4);
        write_fixed(&out, message->address.kind, 4);
        write_counted(&out, message->address.bytes, message->address.size);
    } else {
        write_fixed(&out, message->link_id, 4);
        write_fixed(&out, message->held_link_id, 4);
        write_bytes(&out, message->share, KEY_SIZE);
    }
}

/* Members seal without a common counter, so each datagram has a key of its own. */
static void start_cipher(cipher *seal, const uint8_t secret[KEY_SIZE], const uint8_t *head) {
    uint8_t key[KEY_SIZE];
    crypto_digest(key, sizeof key, secret, head, HEAD_SIZE);
    cipher_init(seal, key, 0);
    crypto_wipe(key, sizeof key);
}

void call_write(const call *message, const uint8_t secret[KEY_SIZE],
                const uint8_t pair_key[KEY_SIZE], uint8_t datagram[CALL_SIZE]) {
    cipher seal;
    write_proven(message, datagram);
    crypto_digest(datagram + PROVEN_SIZE, TAG_SIZE, pair_key, datagram, PROVEN_SIZE);
    start_cipher(&seal, secret, datagram);
    cipher_seal(&seal, 0, datagram, HEAD_SIZE, CALL_SIZE - TAG_SIZE);
    crypto_wipe(&seal, sizeof seal);
}

bool call_read(call *message, const uint8_t secret[KEY_SIZE], const uint8_t datagram[CALL_SIZE]) {
    *message = (call){.kind = (call_kind)datagram[0]};
    memcpy(message->nonce, datagram + 1, NONCE_SIZE);
    cipher seal;
    uint8_t plain[CALL_SIZE - HEAD_SIZE - TAG_SIZE];
    start_cipher(&seal, secret, datagram);
    bool opened = cipher_open(&seal, 0, datagram, HEAD_SIZE, CALL_SIZE, plain);
    crypto_wipe(&seal, sizeof seal);
    if (!opened)
        return false;

    reader in = reader_over(plain, sizeof plain - TAG_SIZE);
    memcpy(message->proof, in.end, TAG_SIZE);
    message->from = (uint32_t)read_fixed(&in, 4);
    message->serial = read_fixed(&in, 8);
    message->epoch = read_fixed(&in, 8);
    message->word = read_byte(&in);
    message->flags = read_byte(&in);
    read_into(&in, message->identity, KEY_SIZE);
    if (message->word == CALL_FOLLOWING) {
        message->host = (uint32_t)read_fixed(&in, 4);
        message->address.kind = (uint32_t)read_fixed(&in, 4);
        message->address.size = read_up_to(&in, ARNET_MAX_ADDRESS);
        read_into(&in, message->address.bytes, message->address.size);
    } else {
        message->link_id = (uint32_t)read_fixed(&in, 4);
        message->held_link_id = (uint32_t)read_fixed(&in, 4);
        read_into(&in, message->share, KEY_SIZE);
    }
    return !in.failed;
}

bool call_is_proven(const call *message, const uint8_t pair_key[KEY_SIZE]) {
    uint8_t bytes[PROVEN_SIZE];
    uint8_t proof[TAG_SIZE];
    write_proven(message, bytes);
    crypto_digest(proof, sizeof proof, pair_key, bytes, sizeof bytes);
    return crypto_equal(proof, message->proof, sizeof proof);
}

bool call_link_keys(const call *request, const call *welcome, const uint8_t pair_key[KEY_SIZE],
                    const uint8_t scalar[KEY_SIZE], bool is_host, link_keys *keys) {
    uint8_t input[3][KEY_SIZE];
    if (!crypto_agree(input[0], scalar, is_host ? request->share : welcome->share))
        return false;
    memcpy(input[1], request->share, KEY_SIZE);
    memcpy(input[2], welcome->share, KEY_SIZE);
    uint8_t root[KEY_SIZE];
    crypto_digest(root, sizeof root, pair_key, input, sizeof input);
    link_keys_derive(keys, root, is_host);
    keys->aes = request->flags & welcome->flags & CALL_AES;
    crypto_wipe(input, sizeof input);
    crypto_wipe(root, sizeof root);
    return true;
}
