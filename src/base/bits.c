#include <arnet/bits.h>

#include <math.h>
#include <stdbool.h>
#include <string.h>

enum { VARINT_MORE = 0x80, VARINT_DIGIT = 0x7F, VARINT_MAX_SIZE = 10 };

static uint64_t low_bits(uint32_t bits) {
    return bits >= 64 ? UINT64_MAX : (UINT64_C(1) << bits) - 1;
}

static bool is_width(uint32_t bits) {
    return bits >= 1 && bits <= 64;
}

/* Spelled out, since C leaves the conversion of a large unsigned value to the compiler. */
static int64_t sign_extend(uint64_t code, uint32_t bits) {
    uint64_t magnitude = low_bits(bits - 1);
    return code > magnitude ? -(int64_t)(~code & magnitude) - 1 : (int64_t)code;
}

/* A result is a count of bytes in an int32_t, which bounds the buffer. */
static int32_t check_buffer(const void *data, uint32_t size) {
    if (!data && size > 0)
        return ARNET_ERROR_INVALID_ARGUMENT;
    return size > INT32_MAX ? ARNET_ERROR_TOO_LARGE : ARNET_OK;
}

static uint64_t bits_left(uint32_t size, uint32_t byte, uint32_t bit) {
    return (uint64_t)(size - byte) * 8 - bit;
}

/* A quantized value is a signed count of steps from the middle of its range, which makes the middle
 * exact and treats both sides alike. Doubles hold any such range without overflow. */
typedef struct grid {
    double middle;
    double step;
    int64_t reach; /* steps from the middle to either end */
} grid;

static bool is_grid(float min, float max, uint32_t bits) {
    return bits >= 2 && bits <= 32 && isfinite(min) && isfinite(max) && min < max;
}

static grid grid_over(float min, float max, uint32_t bits) {
    int64_t reach = (int64_t)low_bits(bits - 1);
    return (grid){((double)min + max) / 2, ((double)max - min) / 2 / (double)reach, reach};
}

/* Whether to go on with a write. If not, the writer has its error. */
static bool may_write(arnet_bit_writer *writer, bool valid, uint64_t bits) {
    if (!writer || writer->error)
        return false;
    if (!valid)
        writer->error = ARNET_ERROR_INVALID_ARGUMENT;
    else if (bits > bits_left(writer->capacity, writer->byte, writer->bit))
        writer->error = ARNET_ERROR_OUT_OF_BOUNDS;
    return !writer->error;
}

/* Clears the rest of the last byte too, whatever the buffer held. */
static void put(arnet_bit_writer *writer, uint64_t value, uint32_t bits) {
    uint8_t *place = writer->data + writer->byte;
    uint64_t earlier = writer->bit ? *place & low_bits(writer->bit) : 0;
    *place = (uint8_t)(earlier | value << writer->bit);
    for (uint32_t done = 8 - writer->bit; done < bits; done += 8)
        *++place = (uint8_t)(value >> done);
    writer->byte += (writer->bit + bits) / 8;
    writer->bit = (writer->bit + bits) % 8;
}

void arnet_bit_writer_init(arnet_bit_writer *writer, void *data, uint32_t capacity) {
    if (writer)
        *writer = (arnet_bit_writer){data, capacity, 0, 0, check_buffer(data, capacity)};
}

void arnet_write_bits(arnet_bit_writer *writer, uint64_t value, uint32_t bits) {
    if (may_write(writer, is_width(bits) && value <= low_bits(bits), bits))
        put(writer, value, bits);
}

void arnet_write_signed(arnet_bit_writer *writer, int64_t value, uint32_t bits) {
    uint64_t code = (uint64_t)value & low_bits(bits);
    if (may_write(writer, is_width(bits) && sign_extend(code, bits) == value, bits))
        put(writer, code, bits);
}

void arnet_write_varint(arnet_bit_writer *writer, uint64_t value) {
    uint8_t bytes[VARINT_MAX_SIZE];
    uint32_t size = 0;
    for (; value > VARINT_DIGIT; value >>= 7)
        bytes[size++] = (uint8_t)(value | VARINT_MORE);
    bytes[size++] = (uint8_t)value;
    arnet_write_bytes(writer, bytes, size);
}

void arnet_write_signed_varint(arnet_bit_writer *writer, int64_t value) {
    uint64_t doubled = (uint64_t)value << 1;
    arnet_write_varint(writer, value < 0 ? ~doubled : doubled);
}

void arnet_write_bytes(arnet_bit_writer *writer, const void *data, uint32_t size) {
    if (!may_write(writer, data || size == 0, (uint64_t)size * 8) || size == 0)
        return;
    if (writer->bit == 0) {
        memcpy(writer->data + writer->byte, data, size);
        writer->byte += size;
        return;
    }
    for (uint32_t i = 0; i < size; i++)
        put(writer, ((const uint8_t *)data)[i], 8);
}

void arnet_write_quantized(arnet_bit_writer *writer, float value, float min, float max,
                           uint32_t bits) {
    /* NaN fails both comparisons. */
    if (!may_write(writer, is_grid(min, max, bits) && value >= min && value <= max, bits))
        return;
    grid range = grid_over(min, max, bits);
    double steps = (value - range.middle) / range.step;
    int64_t nearest = (int64_t)(steps < 0 ? steps - 0.5 : steps + 0.5);
    put(writer, (uint64_t)nearest & low_bits(bits), bits);
}

int32_t arnet_bit_writer_result(const arnet_bit_writer *writer) {
    if (!writer)
        return ARNET_ERROR_INVALID_ARGUMENT;
    return writer->error ? writer->error : (int32_t)(writer->byte + (writer->bit > 0));
}

/* Whether to go on with a read. If not, the reader has its error. */
static bool may_read(arnet_bit_reader *reader, bool valid, uint64_t bits) {
    if (!reader || reader->error)
        return false;
    if (!valid)
        reader->error = ARNET_ERROR_INVALID_ARGUMENT;
    else if (bits > arnet_bit_reader_remaining(reader))
        reader->error = ARNET_ERROR_OUT_OF_BOUNDS;
    return !reader->error;
}

static uint64_t take(arnet_bit_reader *reader, uint32_t bits) {
    const uint8_t *place = reader->data + reader->byte;
    uint64_t value = (uint64_t)*place >> reader->bit;
    for (uint32_t done = 8 - reader->bit; done < bits; done += 8)
        value |= (uint64_t)(*++place) << done;
    reader->byte += (reader->bit + bits) / 8;
    reader->bit = (reader->bit + bits) % 8;
    return value & low_bits(bits);
}

void arnet_bit_reader_init(arnet_bit_reader *reader, const void *data, uint32_t size) {
    if (reader)
        *reader = (arnet_bit_reader){data, size, 0, 0, check_buffer(data, size)};
}

uint64_t arnet_read_bits(arnet_bit_reader *reader, uint32_t bits) {
    return may_read(reader, is_width(bits), bits) ? take(reader, bits) : 0;
}

int64_t arnet_read_signed(arnet_bit_reader *reader, uint32_t bits) {
    return may_read(reader, is_width(bits), bits) ? sign_extend(take(reader, bits), bits) : 0;
}

uint64_t arnet_read_varint(arnet_bit_reader *reader) {
    if (!reader)
        return 0;
    arnet_bit_reader ahead = *reader;
    uint64_t value = 0;
    for (uint32_t shift = 0; may_read(&ahead, true, 8); shift += 7) {
        uint64_t byte = take(&ahead, 8);
        bool padded = byte == 0 && shift > 0;
        bool overflows = shift == 63 && byte > 1;
        value |= (byte & VARINT_DIGIT) << shift;
        if (padded || overflows) {
            ahead.error = ARNET_ERROR_MALFORMED;
        } else if (!(byte & VARINT_MORE)) {
            *reader = ahead;
            return value;
        }
    }
    reader->error = ahead.error;
    return 0;
}

int64_t arnet_read_signed_varint(arnet_bit_reader *reader) {
    uint64_t code = arnet_read_varint(reader);
    int64_t half = (int64_t)(code >> 1);
    return code & 1 ? -half - 1 : half;
}

void arnet_read_bytes(arnet_bit_reader *reader, void *data, uint32_t size) {
    bool allowed = may_read(reader, data || size == 0, (uint64_t)size * 8);
    if (!data || size == 0)
        return;
    if (!allowed) {
        memset(data, 0, size);
    } else if (reader->bit == 0) {
        memcpy(data, reader->data + reader->byte, size);
        reader->byte += size;
    } else {
        for (uint32_t i = 0; i < size; i++)
            ((uint8_t *)data)[i] = (uint8_t)take(reader, 8);
    }
}

float arnet_read_quantized(arnet_bit_reader *reader, float min, float max, uint32_t bits) {
    if (!may_read(reader, is_grid(min, max, bits), bits))
        return 0;
    grid range = grid_over(min, max, bits);
    arnet_bit_reader ahead = *reader;
    int64_t steps = sign_extend(take(&ahead, bits), bits);
    if (steps < -range.reach) {
        reader->error = ARNET_ERROR_MALFORMED;
        return 0;
    }
    *reader = ahead;
    if (steps == range.reach || steps == -range.reach)
        return steps < 0 ? min : max;
    return (float)(range.middle + (double)steps * range.step);
}

uint64_t arnet_bit_reader_remaining(const arnet_bit_reader *reader) {
    return reader && !reader->error ? bits_left(reader->data_size, reader->byte, reader->bit) : 0;
}

int32_t arnet_bit_reader_result(const arnet_bit_reader *reader) {
    if (!reader)
        return ARNET_ERROR_INVALID_ARGUMENT;
    return reader->error ? reader->error : (int32_t)(reader->byte + (reader->bit > 0));
}
