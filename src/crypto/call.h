/* Calls: how members that have no link between them find the host, vote, and agree keys for a new
 * link, in one round trip and without the code.
 *
 * A call is sealed under the session's secret, which hides it from strangers, and carries a proof
 * under a key that only its two ends' identities give. So no member can make one for another. */
#ifndef CRYPTO_CALL_H
#define CRYPTO_CALL_H

#include "crypto/handshake.h"

#include <arnet/transport.h>

/* Both kinds have this size, so that an answer is never larger than its request. */
enum { CALL_SIZE = 169 };

typedef enum call_kind { CALL_REQUEST = HANDSHAKE_REFUSAL + 1, CALL_ANSWER } call_kind;

typedef enum call_word {
    /* In a request */
    CALL_ASK,    /* only whether the way is open */
    CALL_RETURN, /* give me a link, if you host */
    CALL_PLEDGE, /* the same; and if you stand, you have my vote */
    /* In an answer */
    CALL_WAITING,   /* I have lost the host too, and do not stand */
    CALL_STANDING,  /* I have lost the host, and take votes */
    CALL_FOLLOWING, /* I have a host: this one */
    CALL_HOSTING,   /* I host, but have no new link for you */
    CALL_WELCOME,   /* I host, and here is a link */
    CALL_FORGOTTEN, /* I host, and you are no longer a member */
    CALL_UNKNOWN    /* I host, and never heard of your joining */
} call_word;

enum {
    CALL_AES = 1,
    CALL_IN_STEP = 2, /* the caller came through a handover whole, and needs no snapshot */
    CALL_SURE = 4,    /* it hosts, and has a majority with it */
    CALL_BANNED = 8,  /* in FORGOTTEN */
    CALL_RANK = 16    /* in STANDING, times the place that it has in its own list of heirs */
};

typedef struct call {
    call_kind kind;
    uint8_t nonce[NONCE_SIZE];
    uint32_t from;
    uint64_t serial; /* rises with each request; an answer repeats it */
    uint64_t epoch;
    uint8_t word, flags;
    uint8_t identity[KEY_SIZE]; /* the caller's; in FOLLOWING, the host's */

    uint32_t host; /* FOLLOWING */
    arnet_address address;

    union {
        uint32_t roster_version; /* STANDING */
        uint32_t link_id;        /* all others */
    };
    /* To the caller's host. If in step, its own id for the link that waits; or else the host's id
     * for the link that it still has. */
    uint32_t held_link_id;
    uint8_t share[KEY_SIZE];

    uint8_t proof[TAG_SIZE];
} call;

static inline bool is_call(const uint8_t *datagram, uint32_t size) {
    return size == CALL_SIZE && (datagram[0] == CALL_REQUEST || datagram[0] == CALL_ANSWER);
}

/* The key of two members. It fails on a public key that is no point. */
bool call_pair_key(uint8_t pair_key[KEY_SIZE], const identity *self,
                   const uint8_t public_key[KEY_SIZE], const uint8_t secret[KEY_SIZE]);

void call_write(const call *message, const uint8_t secret[KEY_SIZE],
                const uint8_t pair_key[KEY_SIZE], uint8_t datagram[CALL_SIZE]);

/* Sets the kind and the nonce even if it fails. What it reads is unproven. */
bool call_read(call *message, const uint8_t secret[KEY_SIZE], const uint8_t datagram[CALL_SIZE]);
bool call_is_proven(const call *message, const uint8_t pair_key[KEY_SIZE]);

/* `scalar` is that of our own share. */
bool call_link_keys(const call *request, const call *welcome, const uint8_t pair_key[KEY_SIZE],
                    const uint8_t scalar[KEY_SIZE], bool is_host, link_keys *keys);

#endif
