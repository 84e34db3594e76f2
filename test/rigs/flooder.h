/* Strangers who flood a test's own host on 127.0.0.1, from many ports of several 127.x addresses:
 * junk, HELLOs, and for each cookie that comes back a SHARE with a wrong code. */
#ifndef RIGS_FLOODER_H
#define RIGS_FLOODER_H

#include "crypto/handshake.h"
#include "support/dice.h"

#include <arnet/base.h>

enum { FLOOD_SOCKETS = 64, MAX_FLOOD_MACHINES = 8 };

typedef struct flooder {
    int sockets[FLOOD_SOCKETS];
    uint32_t machines;
    uint32_t link_id;
    handshake_message guess;
    dice dice;
    uint64_t datagrams, guesses;
    uint64_t answered[MAX_FLOOD_MACHINES]; /* guesses that the host let be tested */
} flooder;

/* Half of the junk names the link of `member`, a guest, as an eavesdropper's could. */
void flooder_open(flooder *f, int32_t host_port, uint32_t machines, const arnet_node *member);
void flooder_close(flooder *f);

/* Each socket takes its answers, and sends about four datagrams. */
void flooder_round(flooder *f);

#endif
