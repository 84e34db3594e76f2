/* Packet and channel numbers are cut to 16 bits on the wire. A flush for each message takes them
 * all the way round, on the sender's link and on the host's link to the other guest. */
#include "support/world.h"

enum { LONG_RUN = 70000, HALF_WAY_ROUND = 40000 };

typedef struct tally {
    int32_t mode;
    uint32_t count, latest;
    bool arrived[LONG_RUN];
} tally;

static void count_message(player *p, const arnet_event *event) {
    tally *t = p->user;
    uint32_t number = 0;
    assert_int_equal(event->kind, ARNET_EVENT_MESSAGE);
    assert_int_equal(event->code, t->mode);
    memcpy(&number, event->data, sizeof number);
    assert_in_range(number, 0, LONG_RUN - 1);
    assert_false(t->arrived[number]);
    if (t->mode == ARNET_RELIABLE_ORDERED)
        assert_int_equal(number, t->count);
    if (t->mode == ARNET_UNRELIABLE_ORDERED && t->count > 0)
        assert_true(number > t->latest);
    t->arrived[number] = true;
    t->latest = number;
    t->count++;
}

/* Returns how many of `count` reached Bob. */
static uint32_t stream(trio t, int32_t mode, uint32_t count) {
    static tally arrivals;
    memset(&arrivals, 0, sizeof arrivals);
    arrivals.mode = mode;
    t.bob->user = &arrivals;
    t.bob->on_event = count_message;
    t.bob->keeps_no_log = true;
    for (uint32_t number = 0; number < count; number++) {
        assert_ok(arnet_send(t.alice->node, t.bob->id, 0, mode, &number, sizeof number));
        world_step(t.world);
    }
    world_run(t.world, 3 * SECONDS);
    t.bob->on_event = NULL;
    t.bob->keeps_no_log = false;
    return arrivals.count;
}

static void assert_went_round(trio t) {
    assert_true(peer_info(t.alice, t.host).packets_sent > 1 << 16);
    assert_true(peer_info(t.host, t.bob).packets_sent > 1 << 16);
}

static void reliable_messages_resume_after_a_long_unreliable_run(void **state) {
    trio t = world_trio(*state, NULL);
    assert_int_equal(stream(t, ARNET_RELIABLE_ORDERED, 1), 1);
    assert_int_equal(stream(t, ARNET_UNRELIABLE_UNORDERED, HALF_WAY_ROUND), HALF_WAY_ROUND);
    assert_int_equal(stream(t, ARNET_RELIABLE_ORDERED, 1), 1);
}

static void a_rare_type_is_not_stale_after_a_long_run_of_another(void **state) {
    trio t = world_trio(*state, NULL);
    for (int i = 0; i < 2; i++) {
        if (i > 0)
            assert_int_equal(stream(t, ARNET_UNRELIABLE_ORDERED, HALF_WAY_ROUND), HALF_WAY_ROUND);
        assert_ok(SEND(t.alice, .to = t.bob->id, .type = 9, .mode = ARNET_UNRELIABLE_ORDERED));
        assert_message(await_event(t.bob, ARNET_EVENT_MESSAGE), t.alice, 9, 0);
    }
}

static void every_mode_holds_all_the_way_round(void **state) {
    const uint32_t at_least[] = {LONG_RUN, LONG_RUN, LONG_RUN / 2, LONG_RUN * 85 / 100};
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_BOTH, .delay = 5 * MS, .jitter = 15 * MS, .loss = 0.05F);
    SET_LINK(t.bob, ARNET_SIM_BOTH, .delay = 5 * MS, .jitter = 15 * MS, .loss = 0.05F);
    for (int32_t mode = 0; mode < 4; mode++)
        assert_in_range(stream(t, mode, LONG_RUN), at_least[mode], LONG_RUN);
    assert_went_round(t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(reliable_messages_resume_after_a_long_unreliable_run),
        WORLD_TEST(a_rare_type_is_not_stale_after_a_long_run_of_another),
        WORLD_TEST(every_mode_holds_all_the_way_round),
    };
    return RUN_TESTS(tests);
}
