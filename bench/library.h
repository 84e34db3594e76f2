/* What a scenario needs from a networking library. Each function ends the process if it fails. */
#ifndef BENCH_LIBRARY_H
#define BENCH_LIBRARY_H

#include <stdbool.h>
#include <stdint.h>

#define LOOPBACK "127.0.0.1"

enum { MAX_GUESTS = 255 };

typedef enum lane {
    LANE_RELIABLE,   /* and ordered */
    LANE_UNRELIABLE, /* and unordered */
    LANE_BULK        /* reliable and ordered, on a second channel */
} lane;

/* The same at both ends. */
typedef struct setup {
    uint32_t guests;
    bool plain;    /* no segmentation or receive offload */
    bool metered;  /* memory comes from heap.h */
    bool impaired; /* the link loses or delays, so timers matter */
} setup;

/* On a host, `guest` is the sender, counted from 0 in the order of joining. */
typedef void (*message_handler)(void *user, uint32_t guest, const uint8_t *data, uint32_t size);

typedef struct library {
    const char *name;
    /* Hosts on a free loopback port. Returns an endpoint, as connect does. */
    void *(*listen)(const setup *wanted, uint16_t *port);
    /* Only starts to. The endpoint's messages go to their handler with `guest`. */
    void *(*connect)(const setup *wanted, uint16_t port, uint32_t guest);
    /* How many ends have been connected to this one. */
    uint32_t (*connections)(const void *endpoint);
    /* Queues a message for the host, or for every guest. `data` stays valid until close. */
    void (*send)(void *endpoint, lane way, const void *data, uint32_t size);
    /* Transmits what is queued, then hands over what has arrived, sleeping up to `wait` for it. */
    void (*pump)(void *endpoint, uint32_t wait_us, message_handler handler, void *user);
    /* UDP payload so far, of an endpoint with one connection. */
    uint64_t (*bytes_sent)(const void *endpoint);
    void (*close)(void *endpoint);
} library;

extern const library arnet_library;
extern const library enet_library;

#endif
