#include "payload.h"

#include <sodium.h>

#include <err.h>
#include <string.h>

static uint8_t bytes[64 * MIB];

void payload_prepare(void) {
    static const uint8_t seed[randombytes_SEEDBYTES] = {0};
    if (sodium_init() < 0)
        errx(1, "libsodium cannot start");
    randombytes_buf_deterministic(bytes, sizeof bytes, seed);
}

const uint8_t *payload_at(uint32_t size, uint32_t index) {
    return bytes + (size_t)index * size % sizeof bytes;
}

void payload_check(uint32_t size, uint32_t index, const uint8_t *data, uint32_t data_size) {
    if (data_size != size || memcmp(data, payload_at(size, index), size) != 0)
        errx(1, "message %u is not what was sent", index);
}
