/* Invite links: arnet://ADDRESS:PORT?code=CODE, with no query for an open session. */
#ifndef PEER_INVITE_H
#define PEER_INVITE_H

#include "words.h"

#include <arnet/card.h>

struct invite {
    char address[320]; /* HOST:PORT */
    char code[256];
    bool ble;              /* in place of an address */
    arnet_address session; /* over Bluetooth; of no kind if any will do */
};

/* With a `bind` that is NULL or a wildcard, picks an address of this machine. */
void invite_format(struct buffer *link, const char *bind, int32_t port, const char *code);

/* Reads a link, a bare HOST:PORT, `ble` or `ble:SESSION`. */
bool invite_parse(const char *text, struct invite *invite);

#endif
