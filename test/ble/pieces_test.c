/* Joining pieces into datagrams. */
#include "support/dice.h"
#include "support/test_pool.h"
#include "transport/ble_pieces.h"

#include <arnet/transport.h>

enum { WHOLE = PIECE_FIRST | PIECE_LAST };

typedef struct joiner {
    piece_rack rack;
    pool *blocks;
} joiner;

static joiner joiner_in(void **state) {
    return (joiner){.blocks = &((test_pool *)*state)->pool};
}

/* Returns the datagram that the piece completes, or "". */
static const char *add(joiner *self, unsigned header, const char *content) {
    static char joined[ARNET_MAX_DATAGRAM + 1];
    uint8_t piece[LARGEST_VALUE + 2] = {(uint8_t)header};
    memcpy(piece + 1, content, strlen(content) + 1);
    buffer *datagram = rack_add(&self->rack, self->blocks, piece, 1 + (uint32_t)strlen(content));
    memset(joined, 0, sizeof joined);
    if (datagram)
        memcpy(joined, datagram->data, datagram->size);
    buffer_drop(datagram);
    return joined;
}

static void pieces_join_in_any_order_at_any_number(void **state) {
    static const unsigned orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                         {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    static const char *const contents[] = {"ab", "c", "def"};
    static const unsigned marks[] = {PIECE_FIRST, 0, PIECE_LAST};
    joiner j = joiner_in(state);
    for (unsigned order = 0; order < LENGTH(orders); order++)
        for (unsigned first = 0; first < 3 * PIECE_NUMBERS; first += 3)
            for (unsigned i = 0; i < 3; i++) {
                unsigned n = orders[order][i];
                assert_string_equal(add(&j, marks[n] | (first + n) % PIECE_NUMBERS, contents[n]),
                                    i == 2 ? "abcdef" : "");
            }
}

static void a_gap_costs_only_its_own_datagram(void **state) {
    joiner j = joiner_in(state);
    assert_string_equal(add(&j, PIECE_FIRST | 0, "a"), "");
    assert_string_equal(add(&j, PIECE_LAST | 2, "c"), "");
    assert_string_equal(add(&j, WHOLE | 3, "next"), "next");
    assert_string_equal(add(&j, 1, "b"), "abc");
}

static void a_piece_of_the_lap_before_fills_no_gap(void **state) {
    joiner j = joiner_in(state);
    assert_string_equal(add(&j, 1, "stale"), "");
    for (unsigned number = 3; number < PIECE_NUMBERS; number++)
        assert_string_equal(add(&j, WHOLE | number, "x"), "x");
    assert_string_equal(add(&j, PIECE_FIRST | 0, "a"), "");
    assert_string_equal(add(&j, PIECE_LAST | 2, "c"), "");
    assert_string_equal(add(&j, 1, "b"), "abc");
}

static void one_lost_piece_costs_one_datagram_however_they_fall_on_the_laps(void **state) {
    for (unsigned pieces = 1; pieces <= 48; pieces++)
        for (unsigned lost = 0; lost < pieces; lost++) {
            joiner j = joiner_in(state);
            for (unsigned n = 0; n < 40 * pieces; n++) {
                bool is_last = n % pieces == pieces - 1;
                unsigned marks = (n % pieces ? 0 : PIECE_FIRST) | (is_last ? PIECE_LAST : 0);
                if (n != lost)
                    assert_int_equal(strlen(add(&j, marks | n % PIECE_NUMBERS, "x")),
                                     is_last && n >= pieces ? pieces : 0);
            }
            rack_clear(&j.rack);
        }
}

static void a_datagram_past_the_limit_is_dropped(void **state) {
    char third[ARNET_MAX_DATAGRAM / 3 + 1] = "";
    memset(third, 'x', sizeof third - 1);
    joiner j = joiner_in(state);
    for (unsigned number = 0; number < 6; number++) {
        const char *joined = add(
            &j, number | (number % 3 ? 0 : PIECE_FIRST) | (number == 2 ? PIECE_LAST : 0), third);
        assert_int_equal(strlen(joined), number == 2 ? ARNET_MAX_DATAGRAM : 0);
    }
    assert_string_equal(add(&j, PIECE_LAST | 6, "x"), "");
    assert_string_equal(add(&j, WHOLE | 7, "next"), "next");
}

static void any_bytes_make_a_datagram_within_the_limit_or_none(void **state) {
    joiner j = joiner_in(state);
    dice d = {1};
    unsigned joined = 0;
    for (int i = 0; i < 100000; i++) {
        uint8_t piece[LARGEST_VALUE + 8];
        uint32_t size = (uint32_t)dice_below(&d, dice_one_in(&d, 4) ? sizeof piece : 4);
        dice_fill(&d, piece, size);
        buffer *datagram = rack_add(&j.rack, j.blocks, piece, size);
        if (datagram)
            assert_in_range(datagram->size, 1, ARNET_MAX_DATAGRAM);
        joined += datagram != NULL;
        buffer_drop(datagram);
    }
    assert_true(joined > 1000);
    rack_clear(&j.rack);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOL_TEST(pieces_join_in_any_order_at_any_number),
        POOL_TEST(a_gap_costs_only_its_own_datagram),
        POOL_TEST(a_piece_of_the_lap_before_fills_no_gap),
        POOL_TEST(a_datagram_past_the_limit_is_dropped),
        POOL_TEST(any_bytes_make_a_datagram_within_the_limit_or_none),
        POOL_TEST(one_lost_piece_costs_one_datagram_however_they_fall_on_the_laps),
    };
    return RUN_TESTS(tests);
}
