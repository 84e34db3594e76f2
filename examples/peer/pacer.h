/* The node drops an unreliable message that has waited a second for the link, and a piped script
 * can be far more than a second ahead. The pacer says when such a line had better wait. */
#ifndef PEER_PACER_H
#define PEER_PACER_H

#include <arnet/arnet.h>
#include <stdbool.h>

/* All zero is the start. */
struct pacer {
    double backlog; /* bytes that an unreliable message would compete with */
    uint64_t updated_at;
};

/* Notes a message that the node has taken. */
void pacer_count(struct pacer *pacer, const arnet_message *message);

bool pacer_has_room(struct pacer *pacer, const arnet_node *node, uint32_t to);

#endif
