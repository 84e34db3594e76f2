#include "session/gate.h"

#include "base/numbers.h"
#include "base/wire.h"

#define COOKIE_PERIOD (10 * SECOND) /* a cookie is good in its own period and the next */

#define GUESS_INTERVAL SECOND
#define MACHINE_GUESS_INTERVAL (4 * SECOND)
enum { GUESS_BURST = 64, MACHINE_GUESS_BURST = 16 };

void gate_init(gate *door, const random_source *random) {
    *door = (gate){0};
    random_fill(random, door->secret, sizeof door->secret);
}

void gate_make_cookie(const gate *door, const route *from, const uint8_t nonce[NONCE_SIZE],
                      uint64_t now, uint8_t cookie[COOKIE_SIZE]) {
    uint8_t input[3 * VARINT_MAX + NONCE_SIZE + ARNET_MAX_ADDRESS];
    writer out = writer_over(input, sizeof input);
    write_varint(&out, now / COOKIE_PERIOD);
    write_bytes(&out, nonce, NONCE_SIZE);
    write_varint(&out, from->transport);
    write_varint(&out, from->remote.kind);
    write_bytes(&out, from->remote.bytes, from->remote.size);
    crypto_digest(cookie, COOKIE_SIZE, door->secret, input, writer_size(&out));
}

bool gate_check_cookie(const gate *door, const route *from, const handshake_message *share,
                       uint64_t now) {
    for (uint64_t age = 0; age <= COOKIE_PERIOD; age += COOKIE_PERIOD) {
        uint8_t cookie[COOKIE_SIZE];
        gate_make_cookie(door, from, share->nonce, excess(now, age), cookie);
        if (crypto_equal(cookie, share->cookie, COOKIE_SIZE))
            return true;
    }
    return false;
}

static uint64_t fingerprint(const gate *door, const void *data, size_t size) {
    uint64_t result = 0;
    crypto_digest((uint8_t *)&result, sizeof result, door->secret, data, size);
    return result;
}

bool gate_has_answered(const gate *door, const uint8_t nonce[NONCE_SIZE]) {
    uint32_t wanted = (uint32_t)fingerprint(door, nonce, NONCE_SIZE);
    for (uint32_t i = 0; i < min32(door->nonce_count, GATE_NONCES); i++)
        if (door->nonces[i] == wanted)
            return true;
    return false;
}

static uint64_t machine_of(const gate *door, const route *from) {
    return fingerprint(door, from->remote.bytes, address_machine_size(&from->remote));
}

/* The machine's own entry, or else the one with the least to remember. */
static machine_budget *find_budget(gate *door, uint64_t machine) {
    machine_budget *least = &door->machines[0];
    for (machine_budget *entry = least; entry < door->machines + GATE_MACHINES; entry++) {
        if (entry->machine == machine)
            return entry;
        if (entry->full_at < least->full_at)
            least = entry;
    }
    return least;
}

bool gate_spend_guess(gate *door, const route *from, const uint8_t nonce[NONCE_SIZE],
                      uint64_t now) {
    uint64_t machine = machine_of(door, from);
    machine_budget *entry = find_budget(door, machine);
    uint64_t own =
        max64(entry->machine == machine ? entry->full_at : 0, now) + MACHINE_GUESS_INTERVAL;
    uint64_t overall = max64(door->full_at, now) + GUESS_INTERVAL;
    if (own - now > MACHINE_GUESS_BURST * MACHINE_GUESS_INTERVAL ||
        overall - now > GUESS_BURST * GUESS_INTERVAL)
        return false;
    *entry = (machine_budget){machine, own};
    door->full_at = overall;
    door->nonces[door->nonce_count++ % GATE_NONCES] =
        (uint32_t)fingerprint(door, nonce, NONCE_SIZE);
    return true;
}

void gate_refund_guess(gate *door, const route *from) {
    uint64_t machine = machine_of(door, from);
    machine_budget *entry = find_budget(door, machine);
    if (entry->machine == machine)
        entry->full_at = excess(entry->full_at, MACHINE_GUESS_INTERVAL);
    door->full_at = excess(door->full_at, GUESS_INTERVAL);
}
