#include "link/mtu.h"
#include "support/testing.h"

#include <arnet/transport.h>

static void lose(mtu *path, uint32_t size, int count) {
    while (count--)
        mtu_on_lost(path, size, SECONDS);
}

static void losses_beside_equal_packets_that_pass_change_nothing(void **state) {
    (void)state;
    mtu path;
    mtu_init(&path, 1472);
    mtu_on_ack(&path, 1200);
    lose(&path, 1200, 50);
    assert_int_equal(path.size, 1200);
    assert_int_equal(mtu_next_probe(&path, false, SECONDS), 0);
}

static void the_size_falls_and_probes_find_what_passes(void **state) {
    (void)state;
    mtu path;
    mtu_init(&path, 1472);
    mtu_on_ack(&path, 40);
    lose(&path, 1200, 3);
    assert_int_equal(path.size, ARNET_MIN_DATAGRAM);
    for (uint32_t size = mtu_next_probe(&path, false, SECONDS); size;
         size = mtu_next_probe(&path, false, SECONDS))
        if (size <= 1000)
            mtu_on_ack(&path, size);
    assert_int_equal(path.size, 768);
    assert_int_equal(mtu_next_probe(&path, false, SECONDS + MS), 0);

    assert_int_equal(mtu_next_probe(&path, false, 2 * SECONDS), 1200);
    mtu_on_ack(&path, 1200);
    assert_int_equal(path.size, 1200);
}

static void only_a_fast_path_tries_more_than_the_usual_size(void **state) {
    (void)state;
    mtu path;
    mtu_init(&path, 1472);
    assert_int_equal(path.size, 1200);
    assert_int_equal(mtu_next_probe(&path, false, SECONDS), 0);
    assert_int_equal(mtu_next_probe(&path, true, SECONDS), 1431);
    assert_int_equal(mtu_next_probe(&path, true, SECONDS), 1352);
    assert_int_equal(mtu_next_probe(&path, true, SECONDS), 0);
    lose(&path, 1431, 5);
    assert_int_equal(path.size, 1200);
    mtu_on_ack(&path, 1352);
    assert_int_equal(path.size, 1352);
}

static void the_transports_limit_is_followed_both_ways(void **state) {
    (void)state;
    mtu path;
    mtu_init(&path, 500);
    assert_int_equal(path.size, 500);
    mtu_set_limit(&path, 300);
    mtu_on_ack(&path, 500);
    assert_int_equal(path.size, 300);
    mtu_set_limit(&path, 900);
    assert_int_equal(path.size, 900);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(losses_beside_equal_packets_that_pass_change_nothing),
        cmocka_unit_test(the_size_falls_and_probes_find_what_passes),
        cmocka_unit_test(only_a_fast_path_tries_more_than_the_usual_size),
        cmocka_unit_test(the_transports_limit_is_followed_both_ways),
    };
    return RUN_TESTS(tests);
}
