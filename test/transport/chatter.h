/* A node in a session that sends numbered reliable messages, and checks those that it gets. */
#ifndef TRANSPORT_CHATTER_H
#define TRANSPORT_CHATTER_H

#include "bare.h"

typedef struct chatter {
    arnet_node *node;
    uint32_t sent, received;
    uint32_t joins, departures; /* its own and others' */
} chatter;

void chatter_host(chatter *c);
void chatter_join(chatter *c, const arnet_address *addresses, uint32_t count);
/* To all the others. */
void chatter_say(chatter *c, uint32_t size);
/* Receives, takes the events and flushes. Messages must be whole, and in order from 0. */
void chatter_frame(chatter *c);

#endif
