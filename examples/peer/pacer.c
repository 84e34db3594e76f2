#include "pacer.h"

#include "words.h"

#include <math.h>

enum { LEAD = 50 * MILLISECOND, MESSAGE_OVERHEAD = 8 };

void pacer_count(struct pacer *pacer, const arnet_message *message) {
    /* A file yields to everything else, so nothing waits for it. */
    if (message->channel != ARNET_CHANNEL_BULK || message->data_size <= ARNET_MAX_UNRELIABLE)
        pacer->backlog += message->data_size + MESSAGE_OVERHEAD;
}

/* Bytes a microsecond. */
static double rate_of(const arnet_peer_info *link) {
    return (double)link->window / (double)(link->round_trip + 1);
}

/* The slowest of several recipients must not hold up the rest. */
static arnet_peer_info fastest_link(const arnet_node *node, uint32_t to) {
    uint32_t peers[ARNET_MAX_PEERS] = {to};
    int32_t count = to < ARNET_TO_LIST ? 1 : arnet_get_peers(node, peers, COUNT(peers));
    arnet_peer_info fastest = {0};
    for (int32_t i = 0; i < count; i++) {
        arnet_peer_info link = {.size = sizeof link};
        if (arnet_get_peer(node, peers[i], &link) >= 0 && link.presence == ARNET_PRESENCE_HERE &&
            rate_of(&link) > rate_of(&fastest))
            fastest = link;
    }
    return fastest;
}

bool pacer_has_room(struct pacer *pacer, const arnet_node *node, uint32_t to) {
    arnet_peer_info link = fastest_link(node, to);
    if (link.window == 0)
        return true; /* it goes to no other peer that is here */

    /* The link's own count is exact but includes files. Beside one, assume that half the link's
     * rate is ours, which leaves a margin for headers and losses. */
    uint64_t now = arnet_now(node);
    double drained = (double)(now - pacer->updated_at) * rate_of(&link) / 2;
    pacer->backlog = fmin(fmax(pacer->backlog - drained, 0), (double)link.queued_bytes);
    pacer->updated_at = now;
    return pacer->backlog <= (double)link.window + LEAD * rate_of(&link);
}
