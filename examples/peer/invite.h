/* Invite links: arnet://ADDRESS:PORT?code=CODE, with no query for an open session. */
#ifndef PEER_INVITE_H
#define PEER_INVITE_H

#include "words.h"

struct invite {
    char address[320]; /* HOST:PORT */
    char code[256];
};

/* With a `bind` that is NULL or a wildcard, picks an address of this machine. */
void invite_format(struct buffer *link, const char *bind, int32_t port, const char *code);

/* Reads a link, or a bare HOST:PORT. */
bool invite_parse(const char *text, struct invite *invite);

#endif
