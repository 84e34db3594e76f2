#include "packing.h"

#include <arnet/bits.h>

enum { CELL_BITS = 4, SHAPE_BITS = 4, TURN_BITS = 2, X_BITS = 4, Y_BITS = 5, Z_BITS = 1 };

void game_pack(const struct game *game, uint8_t bytes[GAME_BYTES]) {
    arnet_bit_writer writer;
    arnet_bit_writer_init(&writer, bytes, GAME_BYTES);
    const uint8_t *cells = (const uint8_t *)game->cells;
    for (uint32_t i = 0; i < sizeof game->cells; i++)
        arnet_write_bits(&writer, cells[i], CELL_BITS);
    arnet_write_bits(&writer, (uint64_t)game->piece.shape, SHAPE_BITS);
    arnet_write_bits(&writer, (uint64_t)game->piece.turns, TURN_BITS);
    arnet_write_bits(&writer, (uint64_t)game->piece.x, X_BITS);
    arnet_write_bits(&writer, (uint64_t)game->piece.y, Y_BITS);
    arnet_write_bits(&writer, (uint64_t)game->piece.z, Z_BITS);
    arnet_write_bits(&writer, game->random, 32);
    arnet_write_bits(&writer, game->score, 32);
    arnet_write_bits(&writer, game->layers, 32);
    arnet_write_bits(&writer, game->actions, 32);
}

bool game_unpack(struct game *game, const uint8_t *bytes, uint32_t size) {
    if (size != GAME_BYTES)
        return false;
    arnet_bit_reader reader;
    arnet_bit_reader_init(&reader, bytes, size);
    struct game read;
    uint8_t *cells = (uint8_t *)read.cells;
    for (uint32_t i = 0; i < sizeof read.cells; i++) {
        cells[i] = (uint8_t)arnet_read_bits(&reader, CELL_BITS);
        if (cells[i] > SHAPES)
            return false;
    }
    read.piece.shape = (int)arnet_read_bits(&reader, SHAPE_BITS);
    read.piece.turns = (int)arnet_read_bits(&reader, TURN_BITS);
    read.piece.x = (int)arnet_read_bits(&reader, X_BITS);
    read.piece.y = (int)arnet_read_bits(&reader, Y_BITS);
    read.piece.z = (int)arnet_read_bits(&reader, Z_BITS);
    read.random = (uint32_t)arnet_read_bits(&reader, 32);
    read.score = (uint32_t)arnet_read_bits(&reader, 32);
    read.layers = (uint32_t)arnet_read_bits(&reader, 32);
    read.actions = (uint32_t)arnet_read_bits(&reader, 32);
    if (read.piece.shape >= SHAPES || !piece_is_on_board(read.piece))
        return false;
    *game = read;
    return true;
}
