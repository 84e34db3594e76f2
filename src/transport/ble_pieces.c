#include "transport/ble_pieces.h"

#include <arnet/transport.h>

#include <string.h>

/* A packet of a transfer has 34 bytes of its own, which is 5% of this. More would gain little, and
 * small messages would wait longer behind it. */
enum { ENOUGH_DATAGRAM = 680 };

uint32_t datagram_size_for(uint32_t piece_size) {
    return (ENOUGH_DATAGRAM + piece_size - 1) / piece_size * piece_size;
}

static buffer **slot(piece_rack *rack, unsigned number) {
    return &rack->slots[number % PIECE_NUMBERS];
}

static void empty(piece_rack *rack, unsigned number) {
    buffer_drop(*slot(rack, number));
    *slot(rack, number) = NULL;
}

void rack_clear(piece_rack *rack) {
    for (unsigned number = 0; number < PIECE_NUMBERS; number++)
        empty(rack, number);
}

/* What the newest number passes over is left from the lap before. */
static void advance(piece_rack *rack, unsigned number) {
    unsigned ahead = (number - rack->newest) % PIECE_NUMBERS;
    for (unsigned step = 0; ahead <= PIECE_NUMBERS / 2 && step < ahead; step++)
        empty(rack, ++rack->newest);
    empty(rack, number);
}

/* How many steps lead from a piece to the one that has `end`, through the middle pieces of one
 * datagram; -1 if the way is not whole. Just past the newest lies the lap before. */
static int steps_to(piece_rack *rack, unsigned number, unsigned end, int direction) {
    unsigned other_end = (PIECE_FIRST | PIECE_LAST) & ~end;
    int age = (int)((rack->newest - number) % PIECE_NUMBERS);
    int most = direction > 0 ? age : PIECE_NUMBERS - 1 - age;
    for (int steps = 0; steps <= most; steps++, number += (unsigned)direction) {
        const buffer *piece = *slot(rack, number);
        if (!piece || (steps && piece->data[0] & other_end))
            break;
        if (piece->data[0] & end)
            return steps;
    }
    return -1;
}

static buffer *join(piece_rack *rack, pool *blocks, unsigned first, unsigned count) {
    uint32_t size = 0;
    for (unsigned i = 0; i < count; i++)
        size += (*slot(rack, first + i))->size - 1;
    buffer *datagram = size <= ARNET_MAX_DATAGRAM ? buffer_new(blocks, size) : NULL;
    for (unsigned i = 0; i < count; i++) {
        const buffer *piece = *slot(rack, first + i);
        if (datagram) {
            memcpy(datagram->data + datagram->filled, piece->data + 1, piece->size - 1);
            datagram->filled += piece->size - 1;
        }
        empty(rack, first + i);
    }
    return datagram;
}

buffer *rack_add(piece_rack *rack, pool *blocks, const uint8_t *piece, uint32_t size) {
    if (size < 2 || size > LARGEST_VALUE)
        return NULL;
    unsigned number = piece[0] % PIECE_NUMBERS;
    advance(rack, number);
    *slot(rack, number) = buffer_copy(blocks, piece, size);
    int ahead = steps_to(rack, number, PIECE_LAST, 1);
    int behind = ahead < 0 ? -1 : steps_to(rack, number, PIECE_FIRST, -1);
    return behind < 0
               ? NULL
               : join(rack, blocks, number - (unsigned)behind, (unsigned)(behind + ahead + 1));
}
