/* Bit packing: payloads that spend only the bits that each value needs. It takes no node.
 *
 *     uint8_t payload[4];
 *     arnet_bit_writer writer;
 *     arnet_bit_writer_init(&writer, payload, sizeof payload);
 *     arnet_write_bits(&writer, colour, 4);
 *     arnet_write_quantized(&writer, x, -10, 10, 16);
 *     int32_t size = arnet_bit_writer_result(&writer);      3, or the first error
 *
 * Values follow each other with no gaps, least significant bit first, and fill each byte from its
 * low bit: of two 4-bit values, the first is the low nibble. That is so on every platform.
 *
 * The first error sticks. That call and all later ones move nothing, and reads give zero, so one
 * check at the end is enough. A NULL writer or reader acts as one with INVALID_ARGUMENT. */
#ifndef ARNET_BITS_H
#define ARNET_BITS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Both live wherever you put them and own nothing. Only these functions may change the members. */
typedef struct arnet_bit_writer {
    uint8_t *data;
    uint32_t capacity;
    uint32_t byte; /* where the next value starts */
    uint32_t bit;  /* 0 to 7 */
    int32_t error;
} arnet_bit_writer;

typedef struct arnet_bit_reader {
    const uint8_t *data;
    uint32_t data_size;
    uint32_t byte;
    uint32_t bit;
    int32_t error;
} arnet_bit_reader;

/* Starts at the front of a buffer, which is not copied and need not be cleared.
 * Errors: INVALID_ARGUMENT (NULL with a capacity), TOO_LARGE (2 GiB or more). */
ARNET_API void arnet_bit_writer_init(arnet_bit_writer *writer, void *data, uint32_t capacity);

/* Every write can fail with OUT_OF_BOUNDS, when the buffer is full, or with INVALID_ARGUMENT, when
 * `bits` is out of range or the value does not fit. Nothing is cut off or clamped. */

/* 0 to 2^bits - 1, in 1 to 64 bits. */
ARNET_API void arnet_write_bits(arnet_bit_writer *writer, uint64_t value, uint32_t bits);

/* -2^(bits-1) to 2^(bits-1) - 1, in 1 to 64 bits of two's complement. */
ARNET_API void arnet_write_signed(arnet_bit_writer *writer, int64_t value, uint32_t bits);

/* LEB128: 8 bits for a value under 128, and 8 more for each further 7, up to 80. */
ARNET_API void arnet_write_varint(arnet_bit_writer *writer, uint64_t value);

/* A varint that counts 0, -1, 1, -2 and so on, so that -64 to 63 take 8 bits. */
ARNET_API void arnet_write_signed_varint(arnet_bit_writer *writer, int64_t value);

/* Bytes from outside the buffer, at any bit position and without their count. */
ARNET_API void arnet_write_bytes(arnet_bit_writer *writer, const void *data, uint32_t size);

/* A value from `min` to `max`, in 2 to 32 bits, rounded to the nearest step of
 * (max - min) / (2^bits - 2). Both ends and the middle come back exactly, so over -1 to 1 a zero
 * stays zero. All three numbers must be finite, and `min` below `max`. */
ARNET_API void arnet_write_quantized(arnet_bit_writer *writer, float value, float min, float max,
                                     uint32_t bits);

/* Returns the first error, or else how many bytes are written so far. Spare bits in the last are
 * zero. */
ARNET_API int32_t arnet_bit_writer_result(const arnet_bit_writer *writer);

/* Starts at the front of bytes that are not copied and need not be trusted.
 * Errors: as arnet_bit_writer_init(). */
ARNET_API void arnet_bit_reader_init(arnet_bit_reader *reader, const void *data, uint32_t size);

/* Each read mirrors a write, and can fail with OUT_OF_BOUNDS or INVALID_ARGUMENT. It fails with
 * MALFORMED on what no write produces: a varint that is longer than it need be or passes 64 bits,
 * or the one quantized code that lies outside the range. */
ARNET_API uint64_t arnet_read_bits(arnet_bit_reader *reader, uint32_t bits);
ARNET_API int64_t arnet_read_signed(arnet_bit_reader *reader, uint32_t bits);
ARNET_API uint64_t arnet_read_varint(arnet_bit_reader *reader);
ARNET_API int64_t arnet_read_signed_varint(arnet_bit_reader *reader);
/* `data` must have room for `size` bytes, even if the read fails: it is then filled with zeroes. */
ARNET_API void arnet_read_bytes(arnet_bit_reader *reader, void *data, uint32_t size);
ARNET_API float arnet_read_quantized(arnet_bit_reader *reader, float min, float max, uint32_t bits);

/* How many bits are unread; 0 after an error. Check a count that you read against this before you
 * allocate or loop for it. */
ARNET_API uint64_t arnet_bit_reader_remaining(const arnet_bit_reader *reader);

/* Returns the first error, or else how many bytes are read so far, a started one included. */
ARNET_API int32_t arnet_bit_reader_result(const arnet_bit_reader *reader);

#ifdef __cplusplus
}
#endif
#endif
