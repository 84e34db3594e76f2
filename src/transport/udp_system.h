/* What the UDP transport needs beyond POSIX: socket options, and moving many datagrams a call.
 * A port to another system is one more implementation of this header. Failures are -errno. */
#ifndef TRANSPORT_UDP_SYSTEM_H
#define TRANSPORT_UDP_SYSTEM_H

#include <arnet/transport.h>

#include <stdbool.h>

enum { UDP_MAX_ARRIVALS = 32 };

/* What one sender delivered in one piece: `size` bytes, which are datagrams of `segment` bytes and
 * perhaps a shorter last one. */
typedef struct udp_arrival {
    const uint8_t *data;
    uint32_t size; /* 0 if it was cut short */
    uint32_t segment;
    uint64_t stamp; /* on the wall clock; 0 if unknown */
    arnet_address remote;
    arnet_address local; /* ARNET_ADDRESS_NONE if unknown */
} udp_arrival;

/* Buffers, and what is known about offload. It serves one socket at a time. */
typedef struct udp_system udp_system;

udp_system *udp_system_create(const arnet_allocator *allocator, bool offload);
void udp_system_destroy(udp_system *system, const arnet_allocator *allocator);

/* An unbound socket that does not block, is closed by exec, never fragments, and reports when each
 * datagram arrived. If it will have `any_address`, it also reports at which. */
int udp_system_socket(udp_system *system, int family, bool any_address);

/* Returns how many arrivals it filled; their bytes last until the next read. `exhausted` is set if
 * no more were waiting. `port` is the socket's. */
int udp_system_read(udp_system *system, int socket, uint16_t port,
                    udp_arrival arrivals[UDP_MAX_ARRIVALS], bool *exhausted);

/* Sends the first datagram and as many more as suits it, and returns how many. A failure concerns
 * the first alone. */
int udp_system_write(udp_system *system, int socket, const arnet_datagram *datagrams,
                     uint32_t count, uint32_t stride);

#endif
