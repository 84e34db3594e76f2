/* Command queues: reliable-ordered messages, released a few at a time.
 *
 * A queue spreads a burst of work, such as the steps of a drawing, over the receivers' frames.
 * Commands arrive as ordinary messages. arnet_end_frame() counts the frames. */
#ifndef ARNET_QUEUE_H
#define ARNET_QUEUE_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In place of a number of commands: release at every flush, as many as the link has room for. */
#define ARNET_QUEUE_AUTOMATIC 0xFFFFFFFFU

typedef struct arnet_queue_options {
    uint32_t size;
    uint32_t to;           /* a peer's id or ARNET_TO_*, but no list; default ARNET_TO_OTHERS */
    uint32_t channel;      /* default ARNET_CHANNEL_DEFAULT */
    uint32_t commands;     /* release this many; default 1 */
    uint32_t frames;       /* once in this many frames; default 3 */
    uint32_t max_commands; /* that may wait; default 65,536 */
    uint64_t max_bytes;    /* that may wait; default 16 MiB */
} arnet_queue_options;

/* Returns the id, above 0, of a new queue. It outlasts a session, but its commands do not.
 * Errors: INVALID_ARGUMENT, NO_MEMORY. */
ARNET_API int32_t arnet_queue_create(arnet_node *node, const arnet_queue_options *options);

/* Each of the rest fails with NOT_FOUND if there is no such queue. */

/* Drops the queue and what waits in it. */
ARNET_API int32_t arnet_queue_destroy(arnet_node *node, int32_t queue);

/* Adds a command. While the send queue is full, or the host withholds the right to send, commands
 * wait. If their one recipient leaves they are dropped, with an ARNET_EVENT_ERROR.
 * Errors: INVALID_ARGUMENT, NOT_IN_SESSION, NOT_FOUND, NOT_PERMITTED, TOO_LARGE, QUEUE_FULL,
 * NO_MEMORY. */
ARNET_API int32_t arnet_queue_push(arnet_node *node, int32_t queue, uint32_t type, const void *data,
                                   uint32_t size);

/* Changes the rate, with 0 for a default, and starts counting frames afresh. */
ARNET_API int32_t arnet_queue_set_rate(arnet_node *node, int32_t queue, uint32_t commands,
                                       uint32_t frames);

/* Releases everything now. If a send is refused, that error is returned and the rest still wait. */
ARNET_API int32_t arnet_queue_flush(arnet_node *node, int32_t queue);

/* Returns how many commands wait. */
ARNET_API int32_t arnet_queue_depth(const arnet_node *node, int32_t queue);

#ifdef __cplusplus
}
#endif
#endif
