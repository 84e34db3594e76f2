/* Datagrams as characteristic values: the header of a piece, and the joining of pieces.
 *
 * Joining has no timer and never waits for a gap. A datagram is whole when a first piece, a last
 * one and all the numbers between are there, in whatever order they came. Should a stray piece get
 * into one, it fails to authenticate and is a lost datagram like any other. */
#ifndef TRANSPORT_BLE_PIECES_H
#define TRANSPORT_BLE_PIECES_H

#include "base/buffer.h"

enum {
    PIECE_FIRST = 0x80,
    PIECE_LAST = 0x40,
    PIECE_NUMBERS = 64, /* the header's other six bits count the pieces of a connection */
    LARGEST_VALUE = 512
};

typedef struct piece_rack {
    buffer *slots[PIECE_NUMBERS]; /* by number; each with its header */
    unsigned newest;
} piece_rack;

/* Takes a header and what follows it. Returns the datagram that this completes, or NULL. */
buffer *rack_add(piece_rack *rack, pool *blocks, const uint8_t *piece, uint32_t size);
void rack_clear(piece_rack *rack);

/* The size of datagram that wastes little on a connection with such pieces: whole ones. */
uint32_t datagram_size_for(uint32_t piece_size);

#endif
