/* The size of a path's packets. It starts at what nearly every path carries. When large ones vanish
 * while small ones pass, it falls to a size that every path carries, and padded probes find the way
 * back up. A false alarm so costs one round trip of small packets. */
#ifndef LINK_MTU_H
#define LINK_MTU_H

#include <stdbool.h>
#include <stdint.h>

typedef struct mtu {
    uint32_t size;
    uint32_t ceiling;
    uint32_t passed;            /* the largest packet that the latest ack covered */
    uint32_t vanished, suspect; /* a run of losses of larger ones, and the largest of those */
    uint32_t probed;            /* the latest probe's size, while a series is going out */
    uint64_t probe_at, probe_interval;
} mtu;

void mtu_init(mtu *path, uint32_t transport_limit);

/* The transport's own limit, which may change at any time. */
void mtu_set_limit(mtu *path, uint32_t transport_limit);

void mtu_on_ack(mtu *path, uint32_t largest_size);
void mtu_on_lost(mtu *path, uint32_t size, uint64_t now);

/* The size of the next probe to send now, or 0. Ask only while there is data to gain from it. Only
 * a path with a wide window tries more than the usual size: elsewhere it gains little, and small
 * messages would wait longer behind it. */
uint32_t mtu_next_probe(mtu *path, bool is_wide, uint64_t now);

#endif
