/* The host's defences before it spends anything on a stranger: a cookie that proves the address,
 * and a budget of guesses at the code. */
#ifndef SESSION_GATE_H
#define SESSION_GATE_H

#include "crypto/handshake.h"
#include "link/route.h"

enum { GATE_MACHINES = 96, GATE_NONCES = 512 };

/* A budget is kept as the time at which it will be full again. */
typedef struct machine_budget {
    uint64_t machine, full_at;
} machine_budget;

typedef struct gate {
    uint8_t secret[KEY_SIZE];
    uint64_t full_at;
    machine_budget machines[GATE_MACHINES];
    uint32_t nonces[GATE_NONCES]; /* of the latest handshakes answered */
    uint32_t nonce_count;
} gate;

void gate_init(gate *door, const random_source *random);

void gate_make_cookie(const gate *door, const route *from, const uint8_t nonce[NONCE_SIZE],
                      uint64_t now, uint8_t cookie[COOKIE_SIZE]);
bool gate_check_cookie(const gate *door, const route *from, const handshake_message *share,
                       uint64_t now);

/* Whether this handshake was answered before: a replay must not spend its sender's guesses. */
bool gate_has_answered(const gate *door, const uint8_t nonce[NONCE_SIZE]);

/* A guess counts when the host answers, since the answer alone tells a guesser whether it was
 * right. Returns false, having spent nothing, if either budget is out. */
bool gate_spend_guess(gate *door, const route *from, const uint8_t nonce[NONCE_SIZE], uint64_t now);
void gate_refund_guess(gate *door, const route *from);

#endif
