/* A sender's recovery and a receiver's receipts, joined by hand. */
#include "link/receipts.h"
#include "link/recovery.h"
#include "support/dice.h"
#include "support/test_pool.h"

enum { PACKETS = 3000 };

typedef struct pair {
    recovery sent;
    path path;
    receipts window;
    uint64_t now;
    uint8_t fates[PACKETS]; /* a bit for each that was reported */
} pair;

static void settle(recovery *sent, const note *what, fate outcome) {
    pair *ends = (pair *)sent;
    assert_false(ends->fates[what->id] & 1 << outcome);
    ends->fates[what->id] |= (uint8_t)(1 << outcome);
}

static void start(pair *ends, pool *blocks) {
    *ends = (pair){.now = SECOND};
    path_init(&ends->path, &(route){0}, (carrier){.max_datagram = 1200}, ends->now);
    recovery_init(&ends->sent, &blocks->allocator, &ends->path, settle);
    receipts_init(&ends->window);
}

static uint64_t send_one(pair *ends) {
    uint64_t index = ends->sent.next_number - FIRST_PACKET_NUMBER;
    assert_true(recovery_reserve(&ends->sent));
    recovery_note(&ends->sent, (note){.id = index});
    recovery_on_sent(&ends->sent, 100, 1, NEEDS_ACK_NOW, ends->now);
    return index;
}

static void arrive(pair *ends, uint64_t index) {
    uint64_t number = FIRST_PACKET_NUMBER + index;
    assert_int_equal(receipts_widen(&ends->window, number & 0xffff, 16), number);
    assert_true(receipts_is_new(&ends->window, number));
    receipts_mark(&ends->window, number);
    receipts_owe_ack(&ends->window, number, ends->now, false);
    assert_false(receipts_is_new(&ends->window, number));
}

static void acknowledge(pair *ends, uint64_t way_back, uint64_t unread_for) {
    uint8_t frame[1200];
    writer out = writer_over(frame, sizeof frame);
    receipts_write_ack(&ends->window, &out, ends->now);
    reader in = reader_over(frame + 1, writer_size(&out) - 1);
    ends->now += way_back + unread_for;
    assert_true(recovery_on_ack(&ends->sent, &in, ends->now - unread_for, ends->now));
    assert_int_equal(reader_left(&in), 0);
}

static void exactly_what_arrived_is_acknowledged(void **state) {
    pair ends;
    start(&ends, *state);
    dice d = {1};
    bool arrived[PACKETS];
    for (uint64_t i = 0; i < PACKETS; i++) {
        send_one(&ends);
        ends.now += MS;
        arrived[i] = i == PACKETS - 1 || !dice_one_in(&d, 4);
        if (arrived[i])
            arrive(&ends, i);
        if (arrived[i] && dice_one_in(&d, 40))
            acknowledge(&ends, MS, 0);
    }
    acknowledge(&ends, SECOND, 0);
    for (int timers = 0; ends.sent.in_flight && timers < PACKETS; timers++)
        assert_false(recovery_on_timer(&ends.sent, recovery_deadline(&ends.sent, SECOND)));
    for (uint64_t i = 0; i < PACKETS; i++)
        assert_int_equal(ends.fates[i], 1 << (arrived[i] ? FATE_ACKED : FATE_LOST));
    recovery_free(&ends.sent);
}

/* As jitter leaves them on a fast path. */
static void one_ack_reports_thousands_of_holes(void **state) {
    pair ends;
    start(&ends, *state);
    for (uint64_t i = 0; i < PACKETS; i++)
        if (send_one(&ends) % 2)
            arrive(&ends, i);
    acknowledge(&ends, MS, 0);
    for (uint64_t i = 0; i < PACKETS; i++)
        assert_int_equal(ends.fates[i], i % 2 ? 1 << FATE_ACKED : 0);
    recovery_free(&ends.sent);
}

static void an_ack_makes_up_for_many_lost_ones_before_a_hole(void **state) {
    enum { HOLE = 100, SENT = 103 };
    pair ends;
    start(&ends, *state);
    uint8_t lost[64];
    for (uint64_t i = 0; i < SENT; i++) {
        if (send_one(&ends) == HOLE)
            continue;
        arrive(&ends, i);
        writer out = writer_over(lost, sizeof lost);
        receipts_write_ack(&ends.window, &out, ends.now);
    }
    acknowledge(&ends, MS, 0);
    for (uint64_t i = 0; i < SENT; i++)
        assert_int_equal(ends.fates[i], i == HOLE ? 0 : 1 << FATE_ACKED);
    recovery_free(&ends.sent);
}

static void the_paths_round_trip_leaves_out_both_ends_frames(void **state) {
    pair ends;
    start(&ends, *state);
    send_one(&ends);
    ends.now += 10 * MS;
    arrive(&ends, 0);
    ends.now += 16 * MS;
    acknowledge(&ends, 10 * MS, 12 * MS);
    assert_int_equal(ends.path.rtt.smoothed, 20 * MS);
    assert_int_equal(ends.path.rtt.ack_time.mean, 48 * MS);
    recovery_free(&ends.sent);
}

static void a_late_packet_is_found_and_teaches_patience(void **state) {
    pair ends;
    start(&ends, *state);
    for (int round = 0; round < 2; round++) {
        uint64_t late = send_one(&ends);
        arrive(&ends, send_one(&ends));
        acknowledge(&ends, 40 * MS, 0);
        ends.now += 10 * MS;
        if (ends.now >= recovery_deadline(&ends.sent, SECOND))
            recovery_on_timer(&ends.sent, ends.now);
        arrive(&ends, late);
        acknowledge(&ends, 0, 0);
        assert_int_equal(ends.fates[late],
                         round ? 1 << FATE_ACKED : 1 << FATE_LOST | 1 << FATE_FOUND);
    }
    assert_int_equal(ends.sent.packets_lost, 0);
    recovery_free(&ends.sent);
}

static void silence_brings_probes_that_back_off_to_a_limit(void **state) {
    pair ends;
    start(&ends, *state);
    arrive(&ends, send_one(&ends));
    acknowledge(&ends, 10 * MS, 0);
    send_one(&ends);
    const uint64_t waits[] = {25 * MS, 50 * MS, 100 * MS, 200 * MS, 200 * MS};
    for (size_t i = 0; i < LENGTH(waits); i++) {
        assert_int_equal(recovery_deadline(&ends.sent, 200 * MS), ends.now + waits[i]);
        ends.now += waits[i];
        assert_true(recovery_on_timer(&ends.sent, ends.now));
    }
    assert_int_equal(ends.fates[1], 1 << FATE_LOST);
    recovery_free(&ends.sent);
}

static void an_ack_for_what_was_never_sent_is_refused(void **state) {
    pair ends;
    start(&ends, *state);
    send_one(&ends);
    arrive(&ends, 1);
    uint8_t frame[64];
    writer out = writer_over(frame, sizeof frame);
    receipts_write_ack(&ends.window, &out, ends.now);
    reader in = reader_over(frame + 1, writer_size(&out) - 1);
    assert_false(recovery_on_ack(&ends.sent, &in, ends.now, ends.now));
    assert_int_equal(ends.fates[0], 0);
    recovery_free(&ends.sent);
}

static void the_replay_window_slides(void **state) {
    (void)state;
    receipts window;
    receipts_init(&window);
    uint64_t first = FIRST_PACKET_NUMBER;
    receipts_mark(&window, first);
    receipts_mark(&window, first + REPLAY_WINDOW + 1);
    assert_false(receipts_is_new(&window, first));
    assert_false(receipts_is_new(&window, first + 1)); /* unseen, but too old to tell */
    assert_true(receipts_is_new(&window, first + 2));
    assert_true(receipts_is_new(&window, first + REPLAY_WINDOW)); /* shares the first one's bit */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOL_TEST(exactly_what_arrived_is_acknowledged),
        POOL_TEST(one_ack_reports_thousands_of_holes),
        POOL_TEST(an_ack_makes_up_for_many_lost_ones_before_a_hole),
        POOL_TEST(the_paths_round_trip_leaves_out_both_ends_frames),
        POOL_TEST(a_late_packet_is_found_and_teaches_patience),
        POOL_TEST(silence_brings_probes_that_back_off_to_a_limit),
        POOL_TEST(an_ack_for_what_was_never_sent_is_refused),
        cmocka_unit_test(the_replay_window_slides),
    };
    return RUN_TESTS(tests);
}
