/* Each impairment does what it says. Bounds on shares are at least four standard deviations. */
#include "bare_sim.h"

#include <math.h>

enum { COUNT = 40000, SIZE = 32 };

/* What became of COUNT datagrams from A to B, sent a millisecond apart. */
typedef struct survey {
    uint8_t copies[COUNT];
    uint32_t arrived, lost, runs_of_loss, reordered;
    uint64_t least_delay, most_delay, total_delay;
    uint32_t by_millisecond[64];
} survey;

static const survey *run_survey(network *net) {
    static survey s;
    s = (survey){.least_delay = UINT64_MAX};
    for (uint32_t i = 0; i < COUNT; i++) {
        network_send(net, A, B, i, SIZE);
        arnet_sim_advance(net->sim, MS);
    }
    arnet_sim_advance(net->sim, SECONDS);
    uint32_t previous = 0;
    for (kept_datagram kept; network_receive(net, B, &kept); previous = number_of(&kept)) {
        uint64_t delay = kept.time - net->start - number_of(&kept) * MS;
        assert_in_range(delay / MS, 0, LENGTH(s.by_millisecond) - 1);
        s.copies[number_of(&kept)]++;
        s.arrived++;
        s.reordered += number_of(&kept) < previous;
        s.least_delay = delay < s.least_delay ? delay : s.least_delay;
        s.most_delay = delay > s.most_delay ? delay : s.most_delay;
        s.total_delay += delay;
        s.by_millisecond[delay / MS]++;
    }
    for (uint32_t i = 0; i < COUNT; i++) {
        s.lost += !s.copies[i];
        s.runs_of_loss += !s.copies[i] && (i == 0 || s.copies[i - 1]);
    }
    return &s;
}

static void a_link_starts_perfect(void **state) {
    const survey *s = run_survey(*state);
    assert_int_equal(s->arrived, COUNT);
    assert_int_equal(s->lost + s->reordered + s->most_delay, 0);
}

static void the_delays_of_uplink_and_downlink_add_up(void **state) {
    network *net = *state;
    assert_ok(LINK(net, A, UP, .delay = 7001));
    assert_ok(LINK(net, A, DOWN, .delay = 100));
    assert_ok(LINK(net, B, BOTH, .delay = 3000));
    network_send(net, A, B, 1, SIZE);
    network_send(net, B, A, 2, SIZE);
    arnet_sim_advance(net->sim, 10000);
    assert_arrival(net, A, 2, 3100);
    assert_int_equal(network_drain(net, B), 0);
    arnet_sim_advance(net->sim, 1);
    assert_arrival(net, B, 1, 10001);
}

static void jitter_is_uniform_and_reorders(void **state) {
    network *net = *state;
    assert_ok(LINK(net, A, UP, .delay = 20 * MS, .jitter = 10 * MS));
    const survey *s = run_survey(net);
    assert_int_equal(s->lost, 0);
    assert_in_range(s->least_delay, 20000, 20005);
    assert_in_range(s->most_delay, 29995, 30000);
    assert_in_range(s->total_delay / COUNT, 24940, 25060);
    for (int millisecond = 20; millisecond < 30; millisecond++)
        assert_in_range(s->by_millisecond[millisecond], 3750, 4250);
    assert_true(s->reordered > COUNT / 4);
}

static void losses_have_their_share_and_their_runs(void **state) {
    network *net = *state;
    static const struct {
        float loss, burst, run, margin;
    } cases[] = {{0.1F, 0, 1 / 0.9F, 0.006F}, {0.1F, 4, 4, 0.016F}, {0.1F, 1, 1, 0.006F},
                 {0.3F, 8, 8, 0.03F},         {0.8F, 2, 4, 0.01F},  {1, 4, COUNT, 0.001F}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        network_restart(net, i);
        assert_ok(LINK(net, B, DOWN, .loss = cases[i].loss, .burst = cases[i].burst));
        const survey *s = run_survey(net);
        assert_float_equal((float)s->lost / COUNT, cases[i].loss, cases[i].margin);
        assert_float_equal((float)s->lost / (float)s->runs_of_loss, cases[i].run,
                           cases[i].run * 0.11F);
        assert_int_equal(network_stats(net, A).dropped, s->lost);
    }
}

static void healing_a_link_ends_its_burst(void **state) {
    network *net = *state;
    assert_ok(LINK(net, A, UP, .loss = 1));
    network_send(net, A, B, 1, SIZE);
    assert_ok(LINK(net, A, UP, .burst = 1000));
    network_send(net, A, B, 2, SIZE);
    assert_arrival(net, B, 2, 0);
}

static void duplicates_have_their_share(void **state) {
    network *net = *state;
    assert_ok(LINK(net, A, UP, .duplicate = 0.05F));
    const survey *s = run_survey(net);
    assert_int_equal(s->lost, 0);
    assert_in_range(s->arrived - COUNT, 1820, 2180);
    assert_int_equal(network_stats(net, A).duplicated, s->arrived - COUNT);
}

static void corruption_flips_any_one_bit_of_one_copy(void **state) {
    network *net = *state;
    uint32_t flips[SIZE * 8] = {0};
    uint32_t corrupted = 0;
    assert_ok(LINK(net, A, UP, .corrupt = 0.25F, .duplicate = 1));
    for (uint32_t i = 0; i < COUNT / 2; i++)
        network_send(net, A, B, 0, SIZE);
    for (kept_datagram kept; network_receive(net, B, &kept);) {
        uint32_t flipped = 0;
        for (uint32_t bit = 0; bit < SIZE * 8; bit++) {
            uint32_t is_set = (uint32_t)kept.data[bit / 8] >> bit % 8 & 1;
            flips[bit] += is_set;
            flipped += is_set;
        }
        assert_in_range(flipped, 0, 1);
        corrupted += flipped;
    }
    assert_in_range(corrupted, 9650, 10350);
    for (uint32_t bit = 0; bit < SIZE * 8; bit++)
        assert_in_range(flips[bit], 10, 75);
}

static void datagrams_above_the_mtu_vanish(void **state) {
    network *net = *state;
    assert_ok(LINK(net, B, DOWN, .mtu = 1200));
    network_send(net, A, B, 1, 1201);
    network_send(net, A, B, 2, 1200);
    assert_arrival(net, B, 2, 0);
    assert_int_equal(network_drain(net, B), 0);
}

static void a_rate_spaces_datagrams_and_drops_what_would_wait_too_long(void **state) {
    network *net = *state;
    assert_ok(LINK(net, A, UP, .rate = MBIT, .delay = 5));
    for (uint32_t i = 0; i < 20; i++)
        network_send(net, A, B, i, 1250 - 28); /* 10 ms each */
    arnet_sim_advance(net->sim, SECONDS);
    for (uint32_t i = 0; i <= 10; i++)
        assert_arrival(net, B, i, (i + 1) * (10 * MS) + 5);
    assert_int_equal(network_drain(net, B), 0);
    assert_int_equal(network_stats(net, A).overflowed, 9);

    /* An idle link has saved nothing up. */
    network_send(net, A, B, 20, 1250 - 28);
    arnet_sim_advance(net->sim, SECONDS);
    assert_arrival(net, B, 20, SECONDS + 10 * MS + 5);
}

static void a_fast_rate_loses_no_fraction_of_a_microsecond(void **state) {
    network *net = *state;
    assert_ok(LINK(net, A, UP, .rate = 1000 * MBIT));
    for (uint32_t i = 0; i < 10000; i++)
        network_send(net, A, B, i, SIZE); /* 0.48 microseconds each */
    arnet_sim_advance(net->sim, SECONDS);
    for (uint32_t i = 0; i < 10000; i++)
        assert_arrival(net, B, i, ((i + 1) * 48 + 99) / 100);
}

static void senders_share_a_downlink_in_the_order_of_reaching_it(void **state) {
    network *net = *state;
    assert_ok(LINK(net, A, UP, .delay = 15 * MS));
    assert_ok(LINK(net, C, UP, .delay = 10 * MS));
    assert_ok(LINK(net, B, DOWN, .rate = MBIT));
    network_send(net, A, B, 1, 1250 - 28);
    network_send(net, C, B, 2, 1250 - 28);
    arnet_sim_advance(net->sim, SECONDS);
    assert_arrival(net, B, 2, 20 * MS);
    assert_arrival(net, B, 1, 30 * MS);
}

/* A digest of all that B gets over a bad network, with the clock moved in steps of `step`. */
static uint64_t history(network *net, uint64_t seed, uint64_t step, bool has_bystander) {
    network_restart(net, seed);
    for (int32_t station = A; station <= C; station++)
        assert_ok(LINK(net, station, BOTH, .delay = 5 * MS, .jitter = 9 * MS, .rate = 2 * MBIT,
                       .queue = 30 * MS, .loss = 0.1F, .burst = 3, .duplicate = 0.1F,
                       .corrupt = 0.1F));
    for (uint32_t i = 0; i < 1000; i++) {
        network_send(net, A, B, i, 4 + i);
        if (has_bystander)
            network_send(net, C, A, i, SIZE);
        for (uint64_t elapsed = 0; i % 25 == 24 && elapsed < 100 * MS; elapsed += step)
            arnet_sim_advance(net->sim, step);
    }
    uint64_t digest = 0;
    for (kept_datagram kept; network_receive(net, B, &kept);)
        for (uint32_t i = 0; i < kept.size; i++)
            digest = digest * 1000003 + kept.time + kept.data[i];
    return digest;
}

static void a_run_follows_from_its_seed_alone(void **state) {
    uint64_t reference = history(*state, 5, 100 * MS, false);
    assert_int_equal(history(*state, 5, 100 * MS, false), reference);
    assert_int_equal(history(*state, 5, 50, false), reference);
    assert_int_equal(history(*state, 5, 100 * MS, true), reference);
    assert_int_not_equal(history(*state, 6, 100 * MS, false), reference);
}

static void impossible_settings_are_refused(void **state) {
    network *net = *state;
    static const arnet_sim_link cases[] = {
        {.loss = 1.5F},        {.loss = NAN},           {.duplicate = -1},
        {.corrupt = INFINITY}, {.burst = NAN},          {.burst = -1},
        {.delay = UINT64_MAX}, {.jitter = UINT64_MAX},  {.queue = UINT64_MAX},
        {.rate = UINT64_MAX},  {.rate = 1, .trace = 1}, {.reserved = 1}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        arnet_sim_link link = cases[i];
        link.size = sizeof link;
        assert_result(arnet_sim_set_link(net->sim, A, ARNET_SIM_UP, &link),
                      ARNET_ERROR_INVALID_ARGUMENT);
    }
    assert_result(arnet_sim_set_link(net->sim, A, ARNET_SIM_UP, &cases[0]),
                  ARNET_ERROR_INVALID_ARGUMENT);
    assert_non_null(strstr(arnet_sim_error_detail(net->sim), "size"));
    assert_result(arnet_sim_set_link(net->sim, A, 0, NULL), ARNET_ERROR_INVALID_ARGUMENT);
    assert_result(LINK(net, A, UP, .trace = 1), ARNET_ERROR_NOT_FOUND);
    network_send(net, A, B, 1, SIZE);
    assert_arrival(net, B, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        NETWORK_TEST(a_link_starts_perfect),
        NETWORK_TEST(the_delays_of_uplink_and_downlink_add_up),
        NETWORK_TEST(jitter_is_uniform_and_reorders),
        NETWORK_TEST(losses_have_their_share_and_their_runs),
        NETWORK_TEST(healing_a_link_ends_its_burst),
        NETWORK_TEST(duplicates_have_their_share),
        NETWORK_TEST(corruption_flips_any_one_bit_of_one_copy),
        NETWORK_TEST(datagrams_above_the_mtu_vanish),
        NETWORK_TEST(a_rate_spaces_datagrams_and_drops_what_would_wait_too_long),
        NETWORK_TEST(a_fast_rate_loses_no_fraction_of_a_microsecond),
        NETWORK_TEST(senders_share_a_downlink_in_the_order_of_reaching_it),
        NETWORK_TEST(a_run_follows_from_its_seed_alone),
        NETWORK_TEST(impossible_settings_are_refused),
    };
    return RUN_TESTS(tests);
}
