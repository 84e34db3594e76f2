/* What a host can do about a member that misbehaves. Limits, bans and the code pass to its
 * successors; a saved session has none of them. */
#ifndef ARNET_GUARD_H
#define ARNET_GUARD_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ARNET_UNLIMITED 0xFFFFFFFFU

enum { ARNET_MAX_BANS = 1024 };

/* What each guest may use. To allow none of a thing, withhold the right to make it. */
typedef struct arnet_limits {
    uint32_t size;
    /* Of what it has made and is still there. More is answered by ARNET_EVENT_DENIED with
     * ARNET_ERROR_LIMIT. Each default is half of what a whole session holds. */
    uint32_t objects;
    uint32_t strokes;
    uint32_t points;
    uint32_t fields;
    uint32_t field_bytes;
    uint32_t anchors;
    uint32_t blobs;
    uint32_t blob_bytes;
    /* A second, of messages, writes and requests. Above either, reliable ones wait at their sender,
     * and unreliable ones and poses are dropped. What compression saves counts as bytes, and as a
     * message for each KiB. Defaults: 250,000, and unlimited. */
    uint32_t message_rate;
    uint32_t byte_rate;
    /* While the host holds this much of the guest's unfinished messages, it may begin no further
     * large one. Default 32 MiB. */
    uint32_t buffered_bytes;
} arnet_limits;

/* Host only: replaces all the limits. What is already above one stays.
 * Errors: INVALID_ARGUMENT, NOT_IN_SESSION, NOT_AUTHORITY. */
ARNET_API int32_t arnet_set_limits(arnet_node *node, const arnet_limits *limits);

/* The limits in force, on any member. Set limits->size first.
 * Errors: INVALID_ARGUMENT, NOT_IN_SESSION. */
ARNET_API int32_t arnet_get_limits(const arnet_node *node, arnet_limits *limits);

/* Host only: while `banned` is not 0, this identity (ARNET_KEY_SIZE bytes, from arnet_get_peer())
 * is refused with ARNET_REASON_BANNED, and a guest that has it is removed. A new identity costs
 * nothing, so to keep someone out, change the code afterwards.
 * Errors: INVALID_ARGUMENT, NOT_IN_SESSION, NOT_AUTHORITY, LIMIT, NO_MEMORY. */
ARNET_API int32_t arnet_ban(arnet_node *node, const uint8_t *identity, int32_t banned);

/* Host only: from now on joiners need this code, or with NULL or "" a new random one. Members stay
 * and get ARNET_EVENT_CODE, so remove someone first. An open session stops being open.
 * Errors: INVALID_ARGUMENT, TOO_LARGE, NOT_IN_SESSION, NOT_AUTHORITY, NO_MEMORY. */
ARNET_API int32_t arnet_set_code(arnet_node *node, const char *code);

#ifdef __cplusplus
}
#endif
#endif
