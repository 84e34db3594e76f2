#include "crypto/handshake.h"

#include "base/wire.h"

#include <arnet/session.h>

#define CHANNEL "arnet join"

enum {
    /* Not for security: without it, a bit flipped on the way would read as a wrong code. */
    CHECKSUM_SIZE = 4,
    /* Keeps a HELLO as large as any answer to it, with room for later versions' to grow. */
    HELLO_PADDING = 13
};

handshake_terms handshake_terms_for(const char *app_id) {
    handshake_terms terms = {.lowest_version = PROTOCOL_VERSION,
                             .highest_version = PROTOCOL_VERSION,
                             .features = cipher_has_aes() ? FEATURE_AES : 0};
    crypto_digest(terms.app, sizeof terms.app, NULL, app_id, strlen(app_id));
    return terms;
}

int32_t handshake_mismatch(const handshake_terms *ours, const handshake_terms *theirs) {
    if (memcmp(ours->app, theirs->app, sizeof ours->app) != 0)
        return ARNET_REASON_OTHER_APP;
    if (theirs->lowest_version > ours->highest_version ||
        theirs->highest_version < ours->lowest_version)
        return ARNET_REASON_VERSION;
    return ARNET_REASON_NONE;
}

static bool has_share(handshake_kind kind) {
    return kind == HANDSHAKE_SHARE || kind == HANDSHAKE_REPLY;
}

static bool has_terms(handshake_kind kind) {
    return kind == HANDSHAKE_HELLO || has_share(kind);
}

static bool has_cookie(handshake_kind kind) {
    return kind == HANDSHAKE_COOKIE || kind == HANDSHAKE_SHARE;
}

/* All that comes before the share, which is also CPace's associated data. */
static void write_head(writer *out, const handshake_message *message) {
    write_byte(out, message->kind);
    write_bytes(out, message->nonce, NONCE_SIZE);
    if (has_terms(message->kind)) {
        write_bytes(out, message->terms.app, APP_DIGEST_SIZE);
        write_byte(out, message->terms.lowest_version);
        write_byte(out, message->terms.highest_version);
        write_fixed(out, message->terms.features, 4);
    }
    if (has_cookie(message->kind))
        write_bytes(out, message->cookie, COOKIE_SIZE);
    if (has_share(message->kind))
        write_fixed(out, message->link_id, 4);
}

uint32_t handshake_write(const handshake_message *message, uint8_t datagram[HANDSHAKE_MAX]) {
    static const uint8_t padding[HELLO_PADDING] = {0};
    writer out = writer_over(datagram, HANDSHAKE_MAX);
    write_head(&out, message);
    if (has_share(message->kind))
        write_bytes(&out, message->share, CPACE_POINT_SIZE);
    if (message->kind == HANDSHAKE_REPLY)
        write_bytes(&out, message->proof, TAG_SIZE);
    if (message->kind == HANDSHAKE_REFUSAL)
        write_byte(&out, message->reason);
    if (message->kind == HANDSHAKE_HELLO)
        write_bytes(&out, padding, sizeof padding);
    crypto_digest(out.at, CHECKSUM_SIZE, NULL, datagram, writer_size(&out));
    return writer_size(&out) + CHECKSUM_SIZE;
}

bool handshake_read(handshake_message *message, const uint8_t *datagram, uint32_t size) {
    if (size <= CHECKSUM_SIZE || size > ARNET_MIN_DATAGRAM || datagram[0] < HANDSHAKE_HELLO ||
        datagram[0] > HANDSHAKE_REFUSAL)
        return false;
    uint8_t checksum[CHECKSUM_SIZE];
    size -= CHECKSUM_SIZE;
    crypto_digest(checksum, CHECKSUM_SIZE, NULL, datagram, size);
    if (memcmp(checksum, datagram + size, CHECKSUM_SIZE) != 0)
        return false;

    reader in = reader_over(datagram, size);
    *message = (handshake_message){.kind = (handshake_kind)read_byte(&in)};
    read_into(&in, message->nonce, NONCE_SIZE);
    if (has_terms(message->kind)) {
        read_into(&in, message->terms.app, APP_DIGEST_SIZE);
        message->terms.lowest_version = read_byte(&in);
        message->terms.highest_version = read_byte(&in);
        message->terms.features = (uint32_t)read_fixed(&in, 4);
    }
    if (has_cookie(message->kind))
        read_into(&in, message->cookie, COOKIE_SIZE);
    if (has_share(message->kind)) {
        message->link_id = (uint32_t)read_fixed(&in, 4);
        read_into(&in, message->share, CPACE_POINT_SIZE);
    }
    if (message->kind == HANDSHAKE_REPLY)
        read_into(&in, message->proof, TAG_SIZE);
    if (message->kind == HANDSHAKE_REFUSAL)
        message->reason = read_byte(&in);
    if (message->kind == HANDSHAKE_HELLO)
        read_bytes(&in, HELLO_PADDING);
    /* A later version may add to the others, but here the key would not vouch for the addition. */
    return !in.failed && !(has_share(message->kind) && reader_left(&in));
}

/* CPace's session id. Both ends contribute: the guest its nonce, the host its cookie. */
typedef struct session_id {
    uint8_t bytes[NONCE_SIZE + COOKIE_SIZE];
} session_id;

static session_id session_id_of(const handshake_message *share) {
    session_id id;
    memcpy(id.bytes, share->nonce, NONCE_SIZE);
    memcpy(id.bytes + NONCE_SIZE, share->cookie, COOKIE_SIZE);
    return id;
}

static bool make_share(uint8_t *result, const handshake_message *share, const char *code,
                       const random_source *random, uint8_t scalar[CPACE_SCALAR_SIZE]) {
    session_id id = session_id_of(share);
    uint8_t generator[CPACE_POINT_SIZE];
    cpace_generator(generator, (cpace_string){code, strlen(code)},
                    (cpace_string){CHANNEL, strlen(CHANNEL)}, (cpace_string){id.bytes, sizeof id});
    cpace_scalar(scalar, random);
    bool ok = cpace_multiply(result, scalar, generator);
    crypto_wipe(generator, sizeof generator);
    return ok;
}

static cpace_message cpace_view(const handshake_message *message, uint8_t head[HANDSHAKE_MAX]) {
    writer out = writer_over(head, HANDSHAKE_MAX);
    write_head(&out, message);
    return (cpace_message){message->share, {head, writer_size(&out)}};
}

void link_keys_derive(link_keys *keys, const uint8_t root[KEY_SIZE], bool is_host) {
    crypto_derive(is_host ? keys->send : keys->receive, KEY_SIZE, root, "host to guest");
    crypto_derive(is_host ? keys->receive : keys->send, KEY_SIZE, root, "guest to host");
    crypto_derive(is_host ? keys->own_challenge : keys->peer_challenge, KEY_SIZE, root,
                  "host identity");
    crypto_derive(is_host ? keys->peer_challenge : keys->own_challenge, KEY_SIZE, root,
                  "guest identity");
}

static bool agree(const handshake_message *share, const handshake_message *reply, bool is_host,
                  const uint8_t *scalar, link_keys *keys, uint8_t proof[TAG_SIZE]) {
    uint8_t product[CPACE_POINT_SIZE];
    if (!cpace_multiply(product, scalar, is_host ? share->share : reply->share))
        return false;
    session_id id = session_id_of(share);
    uint8_t heads[2][HANDSHAKE_MAX];
    uint8_t root[CPACE_KEY_SIZE]; /* its first half keys the derivations */
    cpace_key(root, (cpace_string){id.bytes, sizeof id}, product, cpace_view(share, heads[0]),
              cpace_view(reply, heads[1]));
    crypto_derive(proof, TAG_SIZE, root, "host proof");
    link_keys_derive(keys, root, is_host);
    keys->aes = share->terms.features & reply->terms.features & FEATURE_AES;
    crypto_wipe(product, sizeof product);
    crypto_wipe(root, sizeof root);
    return true;
}

bool handshake_offer(handshake_message *share, const char *code, const random_source *random,
                     uint8_t scalar[CPACE_SCALAR_SIZE]) {
    return make_share(share->share, share, code, random, scalar);
}

bool handshake_answer(const handshake_message *share, handshake_message *reply, const char *code,
                      const random_source *random, link_keys *keys) {
    uint8_t scalar[CPACE_SCALAR_SIZE];
    bool ok = make_share(reply->share, share, code, random, scalar) &&
              agree(share, reply, true, scalar, keys, reply->proof);
    crypto_wipe(scalar, sizeof scalar);
    return ok;
}

bool handshake_finish(const handshake_message *share, const handshake_message *reply,
                      const uint8_t scalar[CPACE_SCALAR_SIZE], link_keys *keys) {
    uint8_t proof[TAG_SIZE];
    if (agree(share, reply, false, scalar, keys, proof) &&
        crypto_equal(proof, reply->proof, TAG_SIZE))
        return true;
    crypto_wipe(keys, sizeof *keys);
    return false;
}
