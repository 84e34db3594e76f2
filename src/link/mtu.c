#include "link/mtu.h"

#include "base/numbers.h"

#include <arnet/transport.h>

#define FIRST_PROBE_INTERVAL (100 * MILLISECOND)
#define LAST_PROBE_INTERVAL (30 * SECOND)

enum {
    USUAL_SIZE = 1200,
    /* It fits IPv6 over PPPoE, and its frames are whole 128-byte strides of the cipher. */
    LARGEST_SIZE = 1431,
    VANISHED_BEFORE_FALLING = 3
};

void mtu_init(mtu *path, uint32_t transport_limit) {
    *path = (mtu){0};
    mtu_set_limit(path, transport_limit);
}

void mtu_set_limit(mtu *path, uint32_t transport_limit) {
    uint32_t ceiling = min32(max32(transport_limit, ARNET_MIN_DATAGRAM), LARGEST_SIZE);
    if (path->size == path->ceiling)
        path->size = max32(path->size, USUAL_SIZE);
    path->size = min32(path->size, ceiling);
    path->ceiling = ceiling;
}

void mtu_on_ack(mtu *path, uint32_t largest_size) {
    path->passed = largest_size;
    path->size = min32(max32(path->size, largest_size), path->ceiling);
    if (largest_size >= path->suspect)
        path->vanished = path->suspect = 0;
}

void mtu_on_lost(mtu *path, uint32_t size, uint64_t now) {
    if (size <= max32(path->passed, ARNET_MIN_DATAGRAM) || size > path->size)
        return;
    path->suspect = max32(path->suspect, size);
    if (++path->vanished >= VANISHED_BEFORE_FALLING)
        *path = (mtu){.size = ARNET_MIN_DATAGRAM, .ceiling = path->ceiling, .probe_at = now};
}

uint32_t mtu_next_probe(mtu *path, bool is_wide, uint64_t now) {
    uint32_t largest = is_wide ? path->ceiling : min32(path->ceiling, USUAL_SIZE);
    /* 1352 fits tunnels and mobile networks that carry 1400 bytes. 548 is the payload of the
     * smallest packet that IPv4 hosts must take. */
    static const uint16_t steps[] = {1352, USUAL_SIZE, 1024, 768, 548, 296};
    if (path->size >= largest || now < path->probe_at) {
        path->probed = 0;
        return 0;
    }
    uint32_t next = path->probed ? 0 : largest;
    for (unsigned i = 0; !next && i < sizeof steps / sizeof *steps; i++)
        if (steps[i] < path->probed && steps[i] > path->size)
            next = steps[i];
    if (!next) {
        path->probe_interval =
            clamp64(2 * path->probe_interval, FIRST_PROBE_INTERVAL, LAST_PROBE_INTERVAL);
        path->probe_at = now + path->probe_interval;
    }
    path->probed = next;
    return next;
}
