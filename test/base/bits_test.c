#include <arnet/bits.h>

#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { DIRT = 0xFF };

static arnet_bit_writer writer_on(uint8_t *buffer, uint32_t capacity) {
    arnet_bit_writer writer;
    memset(buffer, DIRT, capacity);
    arnet_bit_writer_init(&writer, buffer, capacity);
    return writer;
}

static arnet_bit_reader reader_on(const void *data, uint32_t size) {
    arnet_bit_reader reader;
    arnet_bit_reader_init(&reader, data, size);
    return reader;
}

/* SplitMix64. */
static uint64_t next_random(uint64_t *state) {
    uint64_t z = *state += 0x9E3779B97F4A7C15U;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
    z = (z ^ z >> 27) * 0x94D049BB133111EBU;
    return z ^ z >> 31;
}

static uint64_t seed_count(void) {
    const char *seeds = getenv("ARNET_SEEDS");
    return seeds ? strtoull(seeds, NULL, 10) : 200;
}

static uint64_t colour_at(uint32_t cell, uint32_t depth) {
    return (cell * 5 + depth * 3 + 1) % 14;
}

static void a_board_takes_200_bytes_with_the_front_block_in_the_low_nibble(void **state) {
    (void)state;
    enum { CELLS = 10 * 20, FRONT = 0, BACK = 1 };
    uint8_t packed[200];
    arnet_bit_writer writer = writer_on(packed, sizeof packed);
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        arnet_write_bits(&writer, colour_at(cell, FRONT), 4);
        arnet_write_bits(&writer, colour_at(cell, BACK), 4);
    }
    assert_int_equal(arnet_bit_writer_result(&writer), 200);
    assert_int_equal(packed[0], 0x41);

    arnet_bit_reader reader = reader_on(packed, sizeof packed);
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        assert_int_equal(packed[cell], colour_at(cell, FRONT) | colour_at(cell, BACK) << 4);
        assert_int_equal(arnet_read_bits(&reader, 4), colour_at(cell, FRONT));
        assert_int_equal(arnet_read_bits(&reader, 4), colour_at(cell, BACK));
    }
    assert_int_equal(arnet_bit_reader_result(&reader), 200);
    assert_int_equal(arnet_bit_reader_remaining(&reader), 0);
}

static void the_layout_is_fixed(void **state) {
    (void)state;
    const uint8_t expected[] = {0xAC, 0x02, 0x03, 0x7F, 0x81, 0x00, 0x34, 0xE2, 0x15, 0x04};
    uint8_t buffer[sizeof expected];
    arnet_bit_writer writer = writer_on(buffer, sizeof buffer);
    arnet_write_varint(&writer, 300);
    arnet_write_signed_varint(&writer, -2);
    arnet_write_quantized(&writer, 3, 1, 3, 8);
    arnet_write_quantized(&writer, 1, 1, 3, 8);
    arnet_write_quantized(&writer, 2, 1, 3, 8);
    arnet_write_bits(&writer, 0x234, 12);
    arnet_write_signed(&writer, -2, 5);
    arnet_write_bits(&writer, 2, 3);
    arnet_write_bytes(&writer, "A", 1);
    assert_int_equal(arnet_bit_writer_result(&writer), sizeof expected);
    assert_memory_equal(buffer, expected, sizeof expected);
}

static int32_t write_one_unsigned(uint64_t value, uint32_t bits) {
    uint8_t buffer[16];
    arnet_bit_writer writer = writer_on(buffer, sizeof buffer);
    arnet_write_bits(&writer, value, bits);
    arnet_bit_reader reader = reader_on(buffer, sizeof buffer);
    assert_true(writer.error || arnet_read_bits(&reader, bits) == value);
    return arnet_bit_writer_result(&writer);
}

static int32_t write_one_signed(int64_t value, uint32_t bits) {
    uint8_t buffer[16];
    arnet_bit_writer writer = writer_on(buffer, sizeof buffer);
    arnet_write_signed(&writer, value, bits);
    arnet_bit_reader reader = reader_on(buffer, sizeof buffer);
    assert_true(writer.error || arnet_read_signed(&reader, bits) == value);
    return arnet_bit_writer_result(&writer);
}

static void each_width_takes_its_extremes_and_nothing_beyond(void **state) {
    (void)state;
    for (uint32_t bits = 1; bits <= 64; bits++) {
        uint64_t largest = UINT64_MAX >> (64 - bits);
        int64_t highest = (int64_t)(largest >> 1);
        uint32_t size = (bits + 7) / 8;
        assert_int_equal(write_one_unsigned(0, bits), size);
        assert_int_equal(write_one_unsigned(largest, bits), size);
        assert_int_equal(write_one_signed(highest, bits), size);
        assert_int_equal(write_one_signed(-highest - 1, bits), size);
        if (bits == 64)
            break;
        assert_int_equal(write_one_unsigned(largest + 1, bits), ARNET_ERROR_INVALID_ARGUMENT);
        assert_int_equal(write_one_signed(highest + 1, bits), ARNET_ERROR_INVALID_ARGUMENT);
        assert_int_equal(write_one_signed(-highest - 2, bits), ARNET_ERROR_INVALID_ARGUMENT);
    }
}

static void a_width_outside_1_to_64_is_refused(void **state) {
    (void)state;
    const uint32_t widths[] = {0, 65, UINT32_MAX};
    const uint8_t data[16] = {1};
    for (size_t i = 0; i < sizeof widths / sizeof *widths; i++) {
        assert_int_equal(write_one_unsigned(0, widths[i]), ARNET_ERROR_INVALID_ARGUMENT);
        assert_int_equal(write_one_signed(0, widths[i]), ARNET_ERROR_INVALID_ARGUMENT);
        arnet_bit_reader reader = reader_on(data, sizeof data);
        assert_int_equal(arnet_read_bits(&reader, widths[i]), 0);
        assert_int_equal(reader.error, ARNET_ERROR_INVALID_ARGUMENT);
        reader = reader_on(data, sizeof data);
        assert_int_equal(arnet_read_signed(&reader, widths[i]), 0);
        assert_int_equal(reader.error, ARNET_ERROR_INVALID_ARGUMENT);
    }
}

static void varints_grow_a_byte_for_every_seven_bits(void **state) {
    (void)state;
    uint8_t buffer[20];
    for (uint32_t bits = 1; bits <= 64; bits++) {
        uint64_t least = UINT64_C(1) << (bits - 1);
        uint64_t most = least | (least - 1);
        int64_t highest = (int64_t)(least - 1);
        arnet_bit_writer writer = writer_on(buffer, sizeof buffer);
        arnet_write_varint(&writer, least);
        arnet_write_varint(&writer, most);
        assert_int_equal(arnet_bit_writer_result(&writer), 2 * ((bits + 6) / 7));
        arnet_bit_reader reader = reader_on(buffer, sizeof buffer);
        assert_int_equal(arnet_read_varint(&reader), least);
        assert_int_equal(arnet_read_varint(&reader), most);

        writer = writer_on(buffer, sizeof buffer);
        arnet_write_signed_varint(&writer, highest);
        arnet_write_signed_varint(&writer, -highest - 1);
        assert_int_equal(arnet_bit_writer_result(&writer), 2 * ((bits + 6) / 7));
        reader = reader_on(buffer, sizeof buffer);
        assert_int_equal(arnet_read_signed_varint(&reader), highest);
        assert_int_equal(arnet_read_signed_varint(&reader), -highest - 1);
    }
}

static void bad_varints_are_refused(void **state) {
    (void)state;
    static const struct {
        const char *bytes;
        uint32_t size;
        int32_t error;
    } cases[] = {
        {"", 0, ARNET_ERROR_OUT_OF_BOUNDS},
        {"\x81", 1, ARNET_ERROR_OUT_OF_BOUNDS},
        {"\x80\x00", 2, ARNET_ERROR_MALFORMED},
        {"\xFF\x80\x00", 3, ARNET_ERROR_MALFORMED},
        {"\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x00", 10, ARNET_ERROR_MALFORMED},
        {"\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x02", 10, ARNET_ERROR_MALFORMED},
        {"\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x81\x01", 11, ARNET_ERROR_MALFORMED},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        arnet_bit_reader reader = reader_on(cases[i].bytes, cases[i].size);
        assert_int_equal(arnet_read_varint(&reader), 0);
        assert_int_equal(arnet_bit_reader_result(&reader), cases[i].error);
        assert_int_equal(reader.byte, 0);
    }
}

static float quantize(float value, float min, float max, uint32_t bits) {
    uint8_t buffer[4];
    arnet_bit_writer writer = writer_on(buffer, sizeof buffer);
    arnet_write_quantized(&writer, value, min, max, bits);
    assert_int_equal(arnet_bit_writer_result(&writer), (bits + 7) / 8);
    arnet_bit_reader reader = reader_on(buffer, sizeof buffer);
    float result = arnet_read_quantized(&reader, min, max, bits);
    assert_int_equal(reader.error, ARNET_OK);
    return result;
}

static void quantizing_keeps_the_ends_and_the_middle(void **state) {
    (void)state;
    const float ranges[][2] = {{-1, 1},          {0, 0.1F},         {-FLT_MAX, FLT_MAX},
                               {-1e-30F, 1e30F}, {0, FLT_TRUE_MIN}, {1e7F, 1e7F + 1}};
    for (uint32_t bits = 2; bits <= 32; bits++) {
        for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
            float min = ranges[i][0];
            float max = ranges[i][1];
            float middle = (float)(((double)min + max) / 2);
            assert_true(quantize(min, min, max, bits) == min);
            assert_true(quantize(max, min, max, bits) == max);
            assert_true(quantize(middle, min, max, bits) == middle);
        }
    }
}

static void quantizing_is_within_half_a_step_even_handed_and_stable(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        uint64_t random = seed;
        for (uint32_t bits = 2; bits <= 32; bits++) {
            float value = (float)((double)next_random(&random) / 0x1p64 * 10);
            float result = quantize(value, -10, 10, bits);
            double half_step = 10 / (double)((UINT64_C(1) << bits) - 2);
            assert_true(fabs((double)result - value) <= half_step + (double)result * FLT_EPSILON);
            assert_true(quantize(-value, -10, 10, bits) == -result);
            assert_true(quantize(result, -10, 10, bits) == result);
        }
    }
}

static void quantizing_refuses_what_is_not_in_a_finite_range(void **state) {
    (void)state;
    static const struct {
        float value, min, max;
        uint32_t bits;
        bool bad_range;
    } cases[] = {
        {NAN, -1, 1, 8, false},
        {INFINITY, -1, 1, 8, false},
        {1 + FLT_EPSILON, -1, 1, 8, false},
        {-1 - FLT_EPSILON, -1, 1, 8, false},
        {0, NAN, 1, 8, true},
        {0, -1, NAN, 8, true},
        {0, -INFINITY, 1, 8, true},
        {0, -1, INFINITY, 8, true},
        {0, 0, 0, 8, true},
        {0, 1, -1, 8, true},
        {0, -1, 1, 1, true},
        {0, -1, 1, 33, true},
    };
    uint8_t buffer[8];
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        arnet_bit_writer writer = writer_on(buffer, sizeof buffer);
        arnet_write_quantized(&writer, cases[i].value, cases[i].min, cases[i].max, cases[i].bits);
        assert_int_equal(writer.error, ARNET_ERROR_INVALID_ARGUMENT);
        arnet_bit_reader reader = reader_on(buffer, sizeof buffer);
        arnet_read_quantized(&reader, cases[i].min, cases[i].max, cases[i].bits);
        assert_int_equal(reader.error, cases[i].bad_range ? ARNET_ERROR_INVALID_ARGUMENT : 0);
    }
}

static void no_quantized_code_reads_outside_its_range(void **state) {
    (void)state;
    for (uint32_t code = 0; code < 256; code++) {
        uint8_t byte = (uint8_t)code;
        arnet_bit_reader reader = reader_on(&byte, 1);
        float value = arnet_read_quantized(&reader, 2, 5, 8);
        assert_int_equal(reader.error, code == 0x80 ? ARNET_ERROR_MALFORMED : ARNET_OK);
        assert_true(reader.error ? value == 0 && reader.byte == 0 : value >= 2 && value <= 5);
    }
}

static void the_first_error_sticks(void **state) {
    (void)state;
    uint8_t buffer[2];
    arnet_bit_writer writer = writer_on(buffer, sizeof buffer);
    arnet_write_bits(&writer, 5, 3);
    arnet_write_varint(&writer, 128);
    arnet_write_bits(&writer, 1, 1);
    arnet_write_bits(&writer, 2, 1);
    assert_int_equal(arnet_bit_writer_result(&writer), ARNET_ERROR_OUT_OF_BOUNDS);
    assert_int_equal(buffer[0], 5);
    assert_int_equal(buffer[1], DIRT);

    uint8_t byte = DIRT;
    arnet_bit_reader reader = reader_on(buffer, sizeof buffer);
    assert_int_equal(arnet_read_bits(&reader, 17), 0);
    assert_int_equal(arnet_read_bits(&reader, 3), 0);
    assert_int_equal(arnet_read_signed(&reader, 0), 0);
    assert_int_equal(arnet_read_varint(&reader), 0);
    assert_true(arnet_read_quantized(&reader, 1, 2, 4) == 0);
    arnet_read_bytes(&reader, &byte, 1);
    assert_int_equal(byte, 0);
    assert_int_equal(arnet_bit_reader_remaining(&reader), 0);
    assert_int_equal(arnet_bit_reader_result(&reader), ARNET_ERROR_OUT_OF_BOUNDS);
}

static void missing_and_oversized_buffers_are_refused(void **state) {
    (void)state;
    uint8_t byte = 0;
    const struct {
        uint8_t *data;
        uint32_t size;
        int32_t result;
    } cases[] = {{NULL, 0, 0},
                 {NULL, 1, ARNET_ERROR_INVALID_ARGUMENT},
                 {&byte, INT32_MAX, 0},
                 {&byte, INT32_MAX + 1U, ARNET_ERROR_TOO_LARGE}};
    arnet_bit_writer writer;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        arnet_bit_writer_init(&writer, cases[i].data, cases[i].size);
        arnet_write_bytes(&writer, NULL, 0);
        assert_int_equal(arnet_bit_writer_result(&writer), cases[i].result);
        arnet_bit_reader reader = reader_on(cases[i].data, cases[i].size);
        arnet_read_bytes(&reader, NULL, 0);
        assert_int_equal(arnet_bit_reader_result(&reader), cases[i].result);
    }

    writer = writer_on(&byte, 1);
    arnet_write_bytes(&writer, NULL, 1);
    assert_int_equal(writer.error, ARNET_ERROR_INVALID_ARGUMENT);
    arnet_bit_reader reader = reader_on(&byte, 1);
    arnet_read_bytes(&reader, NULL, 1);
    assert_int_equal(reader.error, ARNET_ERROR_INVALID_ARGUMENT);

    /* In 32 bits, this many bytes would be no bits at all. */
    writer = writer_on(&byte, 1);
    arnet_write_bytes(&writer, "", 1U << 29);
    assert_int_equal(writer.error, ARNET_ERROR_OUT_OF_BOUNDS);
}

typedef enum { BITS, SIGNED, VARINT, SIGNED_VARINT, BYTES, QUANTIZED, KIND_COUNT } item_kind;

typedef struct item {
    item_kind kind;
    uint32_t bits;
    uint64_t value; /* of at most `bits` bits */
} item;

static item random_item(uint64_t *random) {
    item result = {(item_kind)(next_random(random) % KIND_COUNT), 0, 0};
    result.bits = 1 + (uint32_t)(next_random(random) % 64);
    result.value = next_random(random) >> (64 - result.bits);
    return result;
}

static int64_t signed_value(item given) {
    return given.value & 1 ? -(int64_t)(given.value >> 1) - 1 : (int64_t)(given.value >> 1);
}

/* Over 0 to 30 in 5 bits, the steps are the integers. */
static float float_value(item given) {
    return (float)(given.value % 31);
}

static void write_item(arnet_bit_writer *writer, item given) {
    if (given.kind == BITS)
        arnet_write_bits(writer, given.value, given.bits);
    else if (given.kind == SIGNED)
        arnet_write_signed(writer, signed_value(given), given.bits);
    else if (given.kind == VARINT)
        arnet_write_varint(writer, given.value);
    else if (given.kind == SIGNED_VARINT)
        arnet_write_signed_varint(writer, signed_value(given));
    else if (given.kind == BYTES)
        arnet_write_bytes(writer, &given.value, given.bits / 8);
    else
        arnet_write_quantized(writer, float_value(given), 0, 30, 5);
}

static bool reads_item(arnet_bit_reader *reader, item given) {
    uint8_t bytes[8];
    switch (given.kind) {
    case BITS:
        return arnet_read_bits(reader, given.bits) == given.value;
    case SIGNED:
        return arnet_read_signed(reader, given.bits) == signed_value(given);
    case VARINT:
        return arnet_read_varint(reader) == given.value;
    case SIGNED_VARINT:
        return arnet_read_signed_varint(reader) == signed_value(given);
    case BYTES:
        arnet_read_bytes(reader, bytes, given.bits / 8);
        return memcmp(bytes, &given.value, given.bits / 8) == 0;
    default:
        return arnet_read_quantized(reader, 0, 30, 5) == float_value(given);
    }
}

static void a_null_writer_or_reader_is_an_error(void **state) {
    (void)state;
    arnet_bit_writer_init(NULL, NULL, 0);
    arnet_bit_reader_init(NULL, NULL, 0);
    for (item_kind kind = BITS; kind < KIND_COUNT; kind++) {
        write_item(NULL, (item){kind, 8, 1});
        assert_true(reads_item(NULL, (item){kind, 8, 0}));
    }
    assert_int_equal(arnet_bit_writer_result(NULL), ARNET_ERROR_INVALID_ARGUMENT);
    assert_int_equal(arnet_bit_reader_result(NULL), ARNET_ERROR_INVALID_ARGUMENT);
    assert_int_equal(arnet_bit_reader_remaining(NULL), 0);
}

enum { ITEMS = 24, ROOM = ITEMS * 10 };

static int32_t write_items(uint64_t seed, uint8_t *buffer, uint32_t capacity) {
    arnet_bit_writer writer = writer_on(buffer, capacity);
    for (int i = 0; i < ITEMS; i++)
        write_item(&writer, random_item(&seed));
    return arnet_bit_writer_result(&writer);
}

static int32_t read_items(uint64_t seed, const uint8_t *data, uint32_t size) {
    arnet_bit_reader reader = reader_on(data, size);
    for (int i = 0; i < ITEMS; i++)
        assert_true(reads_item(&reader, random_item(&seed)) || reader.error);
    return arnet_bit_reader_result(&reader);
}

/* Each buffer is a heap block of just its size, so that ASan sees any step past the end. */
static void random_items_round_trip_and_fail_in_every_shorter_buffer(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        uint8_t whole[ROOM];
        int32_t needed = write_items(seed, whole, ROOM);
        assert_in_range(needed, 1, ROOM);
        for (uint32_t size = 1; size <= (uint32_t)needed; size++) {
            int32_t expected = size == (uint32_t)needed ? needed : ARNET_ERROR_OUT_OF_BOUNDS;
            uint8_t *buffer = malloc(size);
            assert_int_equal(write_items(seed, buffer, size), expected);
            memcpy(buffer, whole, size);
            assert_int_equal(read_items(seed, buffer, size), expected);
            free(buffer);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_board_takes_200_bytes_with_the_front_block_in_the_low_nibble),
        cmocka_unit_test(the_layout_is_fixed),
        cmocka_unit_test(each_width_takes_its_extremes_and_nothing_beyond),
        cmocka_unit_test(a_width_outside_1_to_64_is_refused),
        cmocka_unit_test(varints_grow_a_byte_for_every_seven_bits),
        cmocka_unit_test(bad_varints_are_refused),
        cmocka_unit_test(quantizing_keeps_the_ends_and_the_middle),
        cmocka_unit_test(quantizing_is_within_half_a_step_even_handed_and_stable),
        cmocka_unit_test(quantizing_refuses_what_is_not_in_a_finite_range),
        cmocka_unit_test(no_quantized_code_reads_outside_its_range),
        cmocka_unit_test(the_first_error_sticks),
        cmocka_unit_test(missing_and_oversized_buffers_are_refused),
        cmocka_unit_test(a_null_writer_or_reader_is_an_error),
        cmocka_unit_test(random_items_round_trip_and_fail_in_every_shorter_buffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
