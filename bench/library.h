/* What a scenario needs from a networking library. Each function ends the process if it fails. */
#ifndef BENCH_LIBRARY_H
#define BENCH_LIBRARY_H

#include <stdint.h>

#define LOOPBACK "127.0.0.1"

typedef void (*message_handler)(void *user, const uint8_t *data, uint32_t size);

typedef struct library {
    const char *name;
    /* Hosts on a free loopback port. Returns an endpoint, as connect does. */
    void *(*listen)(uint16_t *port);
    /* Both return once the other end is there. */
    void (*accept)(void *endpoint);
    void *(*connect)(uint16_t port);
    /* Queues a reliable-ordered message. `data` stays valid until close. */
    void (*send)(void *endpoint, const void *data, uint32_t size);
    /* Transmits what is queued, then hands over what has arrived, sleeping for it if need be. */
    void (*pump)(void *endpoint, uint32_t wait_ms, message_handler handler, void *user);
    void (*close)(void *endpoint);
} library;

extern const library arnet_library;
extern const library enet_library;

#endif
