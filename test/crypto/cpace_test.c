#include "crypto/cpace.h"
#include "support/testing.h"

#include <jansson.h>
#include <sodium.h>

typedef struct hex_value {
    uint8_t bytes[64];
    size_t size;
} hex_value;

static hex_value value_of(const json_t *object, const char *key) {
    hex_value value = {{0}, 0};
    const char *hex = json_string_value(json_object_get(object, key));
    if (!hex ||
        sodium_hex2bin(value.bytes, sizeof value.bytes, hex, strlen(hex), NULL, &value.size, NULL))
        FAIL("the vectors have no %s", key);
    return value;
}

static cpace_string string_of(const hex_value *value) {
    return (cpace_string){value->bytes, value->size};
}

static void assert_matches(const uint8_t *bytes, size_t size, const json_t *object,
                           const char *key) {
    hex_value expected = value_of(object, key);
    assert_int_equal(size, expected.size);
    assert_memory_equal(bytes, expected.bytes, size);
}

static json_t *load_vectors(void) {
    const char *data = getenv("ARNET_DATA");
    if (!data || !*data) {
        print_message("skipped: ARNET_DATA does not name the folder with the CPace vectors\n");
        skip();
    }
    char path[4096];
    snprintf(path, sizeof path, "%s/vectors/cpace_ristretto255_sha512.json", data);
    json_error_t error;
    json_t *vectors = json_load_file(path, 0, &error);
    if (!vectors)
        FAIL("%s", error.text);
    return vectors;
}

static void the_published_exchange_is_reproduced(void **state) {
    (void)state;
    json_t *vectors = load_vectors();
    const json_t *run = json_object_get(vectors, "G_Coffee25519");
    hex_value password = value_of(run, "PRS"), channel = value_of(run, "CI"),
              session = value_of(run, "sid");
    hex_value ya = value_of(run, "ya"), yb = value_of(run, "yb");
    hex_value ada = value_of(run, "ADa"), adb = value_of(run, "ADb");

    uint8_t generator[32], share_a[32], share_b[32], product[32], key[64];
    cpace_generator(generator, string_of(&password), string_of(&channel), string_of(&session));
    assert_matches(generator, 32, run, "g");
    assert_true(cpace_multiply(share_a, ya.bytes, generator));
    assert_matches(share_a, 32, run, "Ya");
    assert_true(cpace_multiply(share_b, yb.bytes, generator));
    assert_matches(share_b, 32, run, "Yb");
    assert_true(cpace_multiply(product, ya.bytes, share_b));
    assert_matches(product, 32, run, "K");
    assert_true(cpace_multiply(product, yb.bytes, share_a));
    assert_matches(product, 32, run, "K");
    cpace_key(key, string_of(&session), product, (cpace_message){share_a, string_of(&ada)},
              (cpace_message){share_b, string_of(&adb)});
    assert_matches(key, 64, run, "ISK_IR");
    json_decref(vectors);
}

static void the_published_points_are_told_apart(void **state) {
    (void)state;
    json_t *vectors = load_vectors();
    const json_t *points = json_object_get(vectors, "G_Coffee25519_points");
    const json_t *valid = json_object_get(points, "Valid");
    hex_value scalar = value_of(valid, "s"), point = value_of(valid, "X");
    hex_value first = value_of(points, "Invalid Y1"), second = value_of(points, "Invalid Y2");
    uint8_t product[32];
    assert_true(cpace_multiply(product, scalar.bytes, point.bytes));
    assert_matches(product, 32, valid, "G.scalar_mult_vfy(s,X)");
    assert_false(cpace_multiply(product, scalar.bytes, first.bytes));
    assert_false(cpace_multiply(product, scalar.bytes, second.bytes));
    json_decref(vectors);
}

static void a_second_encoding_and_the_neutral_element_are_refused(void **state) {
    (void)state;
    const uint8_t scalar[32] = {7};
    const uint8_t zero[32] = {0};
    uint8_t point[32], product[32];
    cpace_generator(point, (cpace_string){"code", 4}, (cpace_string){"", 0}, (cpace_string){"", 0});
    assert_true(cpace_multiply(product, scalar, point));
    assert_false(cpace_multiply(product, zero, point));
    assert_false(cpace_multiply(product, scalar, zero));
    point[31] |= 0x80;
    assert_false(cpace_multiply(product, scalar, point));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_published_exchange_is_reproduced),
        cmocka_unit_test(the_published_points_are_told_apart),
        cmocka_unit_test(a_second_encoding_and_the_neutral_element_are_refused),
    };
    return sodium_init() < 0 || RUN_TESTS(tests);
}
