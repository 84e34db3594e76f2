/* A transport that you carry: put in the datagrams that arrive, and drain those that are to leave.
 * It never calls you, so a binding can use any carrier with no callback into managed code.
 *
 *     arnet_feed_put(node, feed, ...);      what has arrived
 *     arnet_receive(node);
 *     ...
 *     arnet_end_frame(node);
 *     arnet_feed_drain(node, feed, ...);    what is to leave
 *
 * The carrier may lose, repeat and reorder datagrams, but must keep their boundaries. Like all
 * calls on a node, these are for one thread at a time. */
#ifndef ARNET_FEED_H
#define ARNET_FEED_H

#include "transport.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    ARNET_FEED_MAX_QUEUE = 16384,
    ARNET_FEED_MAX_REPORTS = 256 /* addresses reported between two calls of arnet_receive() */
};

typedef struct arnet_feed_options {
    uint32_t size;
    /* The kind of address that it serves; their bytes are yours to choose.
     * Default ARNET_ADDRESS_CUSTOM. */
    uint32_t kind;
    /* The largest datagram that the carrier takes, from ARNET_MIN_DATAGRAM to ARNET_MAX_DATAGRAM.
     * Default 1200. Give both ends the same. */
    uint32_t max_datagram;
    /* How many datagrams may wait in each direction. Default 128. While the outgoing queue is full
     * the node holds its data back, and loses none. */
    uint32_t queue;
    /* The transport's name, at most 15 bytes. Default "feed". */
    const char *name;
} arnet_feed_options;

/* Adds a feed to the node, for as long as the node lives. Returns its id, above 0.
 * Errors: INVALID_ARGUMENT, LIMIT, NO_MEMORY. */
ARNET_API int32_t arnet_feed_open(arnet_node *node, const arnet_feed_options *options);

/* Queues datagrams for the next arnet_receive(). Returns how many it took, in order: fewer than
 * `count` when the queue fills. Each needs `remote`, `data` and `size`; `time` may be 0 for now,
 * and `local` may be NULL. One that is empty or larger than `max_datagram` is taken and dropped,
 * since anyone may have sent it.
 * Errors: INVALID_ARGUMENT, NOT_FOUND, BAD_ADDRESS (not of the feed's kind), QUEUE_FULL. */
ARNET_API int32_t arnet_feed_put(arnet_node *node, int32_t feed, const arnet_datagram *datagrams,
                                 uint32_t count, uint32_t stride);

/* Takes up to `capacity` outgoing datagrams, oldest first, and returns how many. What they point to
 * stays valid until the next drain of this feed. Take no more than the carrier has room for: what
 * you leave holds the node back.
 * Errors: INVALID_ARGUMENT, NOT_FOUND. */
ARNET_API int32_t arnet_feed_drain(arnet_node *node, int32_t feed, arnet_datagram *datagrams,
                                   uint32_t capacity, uint32_t stride);

/* Tells the node ARNET_NOTICE_UP or ARNET_NOTICE_DOWN about an address, or with NULL about all.
 * Addresses start up. Of several reports about one address, the node sees the last.
 * Errors: INVALID_ARGUMENT, NOT_FOUND, BAD_ADDRESS, QUEUE_FULL (call arnet_receive() first). */
ARNET_API int32_t arnet_feed_report(arnet_node *node, int32_t feed, const arnet_address *remote,
                                    int32_t notice);

#ifdef __cplusplus
}
#endif
#endif
