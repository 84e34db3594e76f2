#include "support/testing.h"
#include "transport/udp_clock.h"

#define OFFSET (1700000000 * SECONDS)
#define HOUR (3600 * SECONDS)

static udp_clock empty_at(uint64_t now) {
    udp_clock clock;
    udp_clock_start(&clock, now, now + OFFSET);
    return clock;
}

static void a_stamp_keeps_its_age(void **state) {
    (void)state;
    udp_clock clock = empty_at(1000);
    udp_clock_compare(&clock, 9000, 9000 + OFFSET);
    assert_int_equal(udp_clock_arrival(&clock, 9000, 1234 + OFFSET), 1234);
    assert_int_equal(udp_clock_arrival(&clock, 9500, 5678 + OFFSET), 5678);
    assert_int_equal(udp_clock_arrival(&clock, 9500, 5000 + OFFSET), 5678);
    assert_int_equal(udp_clock_arrival(&clock, 9500, 9900 + OFFSET), 9500);
}

static void no_stamp_means_now(void **state) {
    (void)state;
    udp_clock clock = empty_at(1000);
    assert_int_equal(udp_clock_arrival(&clock, 2000, 0), 2000);
}

static void a_delay_between_reading_the_clocks_does_not_age_datagrams(void **state) {
    (void)state;
    udp_clock clock = empty_at(1000);
    udp_clock_compare(&clock, 9000, 9000 + OFFSET + 4 * MS);
    assert_int_equal(udp_clock_arrival(&clock, 9000, 8000 + OFFSET), 8000);
}

static void a_step_of_the_wall_clock_never_makes_an_arrival_earlier(void **state) {
    (void)state;
    const uint64_t offsets[] = {OFFSET + HOUR, OFFSET - HOUR};
    for (size_t i = 0; i < LENGTH(offsets); i++) {
        udp_clock clock = empty_at(1000);
        udp_clock_compare(&clock, 9000, 9000 + offsets[i]);
        assert_in_range(udp_clock_arrival(&clock, 9000, 2000 + OFFSET), 2000, 9000);
        assert_in_range(udp_clock_arrival(&clock, 9000, 8000 + offsets[i]), 8000, 9000);

        udp_clock_compare(&clock, 20000, 20000 + offsets[i]);
        assert_int_equal(udp_clock_arrival(&clock, 20000, 15000 + offsets[i]), 15000);
    }
}

static void nothing_arrives_before_the_socket_was_last_empty(void **state) {
    (void)state;
    udp_clock clock = empty_at(1000);
    udp_clock_found_empty(&clock, 5000);
    assert_int_equal(udp_clock_arrival(&clock, 9000, OFFSET - HOUR), 5000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stamp_keeps_its_age),
        cmocka_unit_test(no_stamp_means_now),
        cmocka_unit_test(a_delay_between_reading_the_clocks_does_not_age_datagrams),
        cmocka_unit_test(a_step_of_the_wall_clock_never_makes_an_arrival_earlier),
        cmocka_unit_test(nothing_arrives_before_the_socket_was_last_empty),
    };
    return RUN_TESTS(tests);
}
