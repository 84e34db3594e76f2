/* The join handshake's four messages and its key schedule. It keeps no timers and no budget.
 *
 *     guest                                   host
 *     HELLO  terms, nonce               ->
 *                                       <-    COOKIE  (or REFUSAL); no state yet
 *     SHARE  the same, cookie, share    ->
 *                                       <-    REPLY   share, proof of the key
 *
 * The guest proves the key with its first sealed packet. */
#ifndef CRYPTO_HANDSHAKE_H
#define CRYPTO_HANDSHAKE_H

#include "crypto/cipher.h"
#include "crypto/cpace.h"

enum {
    PROTOCOL_VERSION = 1,
    HANDSHAKE_MARK = 0x80, /* in the first byte; a sealed packet has it clear */
    HANDSHAKE_MAX = 128,
    NONCE_SIZE = 16,
    COOKIE_SIZE = 16,
    APP_DIGEST_SIZE = 8
};

typedef enum handshake_kind {
    HANDSHAKE_HELLO = HANDSHAKE_MARK,
    HANDSHAKE_COOKIE,
    HANDSHAKE_SHARE,
    HANDSHAKE_REPLY,
    HANDSHAKE_REFUSAL
} handshake_kind;

/* A link has the features that both ends declare. */
enum { FEATURE_AES = 1 };

/* What each end declares. */
typedef struct handshake_terms {
    uint8_t app[APP_DIGEST_SIZE];
    uint8_t lowest_version, highest_version;
    uint32_t features;
} handshake_terms;

typedef struct handshake_message {
    handshake_kind kind;
    uint8_t nonce[NONCE_SIZE];       /* the guest's; echoed, so that only who sees it can answer */
    handshake_terms terms;           /* HELLO, SHARE, REPLY */
    uint8_t cookie[COOKIE_SIZE];     /* COOKIE, SHARE */
    uint32_t link_id;                /* SHARE, REPLY: what the sender's packets are to be sent to */
    uint8_t share[CPACE_POINT_SIZE]; /* SHARE, REPLY */
    uint8_t proof[TAG_SIZE];         /* REPLY */
    uint8_t reason;                  /* REFUSAL */
} handshake_message;

typedef struct link_keys {
    uint8_t send[KEY_SIZE], receive[KEY_SIZE];
    /* What each end signs to bind its identity to this link and no other. */
    uint8_t own_challenge[KEY_SIZE], peer_challenge[KEY_SIZE];
    bool aes;
} link_keys;

/* All but `aes`. */
void link_keys_derive(link_keys *keys, const uint8_t root[KEY_SIZE], bool is_host);

handshake_terms handshake_terms_for(const char *app_id);

/* ARNET_REASON_NONE if the two can meet, and otherwise why not. */
int32_t handshake_mismatch(const handshake_terms *ours, const handshake_terms *theirs);

uint32_t handshake_write(const handshake_message *message, uint8_t datagram[HANDSHAKE_MAX]);
bool handshake_read(handshake_message *message, const uint8_t *datagram, uint32_t size);

/* Guest: fills in the share of a SHARE that is otherwise complete. */
bool handshake_offer(handshake_message *share, const char *code, const random_source *random,
                     uint8_t scalar[CPACE_SCALAR_SIZE]);

/* Host: fills in the share and proof of a REPLY that is otherwise complete. */
bool handshake_answer(const handshake_message *share, handshake_message *reply, const char *code,
                      const random_source *random, link_keys *keys);

/* Guest: fails if the host does not have the same code. */
bool handshake_finish(const handshake_message *share, const handshake_message *reply,
                      const uint8_t scalar[CPACE_SCALAR_SIZE], link_keys *keys);

#endif
