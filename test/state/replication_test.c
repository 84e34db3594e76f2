/* Fields between nodes: the order of changes, coalescing, and late joiners. */
#include "state/values.h"

static void assert_change(const logged_event *event, const char *path, int64_t from, int64_t to) {
    assert_string_equal(event->data, path);
    assert_int_equal(event->old_value.kind, from ? ARNET_KIND_INT : ARNET_KIND_NONE);
    assert_true(!from || event->old_value.integer == from);
    assert_int_equal(event->new_value.integer, to);
}

static void everyone_gets_the_old_and_the_new_value(void **state) {
    trio t = world_trio(*state, NULL);
    field_of(t.bob, "so that handles differ");
    for (int64_t value = 1; value <= 3; value++) {
        set_int(t.host, "score", value);
        for (uint32_t i = 0; i < 3; i++) {
            const logged_event *event = await_event(t.world->players[i], ARNET_EVENT_FIELD);
            assert_change(event, "game/score", value - 1, value);
            assert_int_equal(event->id, field_of(t.world->players[i], "score"));
        }
    }
}

static void unpolled_changes_keep_their_own_texts(void **state) {
    trio t = world_trio(*state, NULL);
    t.host->ignores_events = t.alice->ignores_events = true;
    const char *texts[] = {"one", "a much longer second text", "", "four"};
    for (size_t i = 0; i < LENGTH(texts); i++) {
        assert_ok(arnet_field_set_text(t.host->node, field_of(t.host, "t"), texts[i]));
        world_run(t.world, 100 * MS);
    }
    for (uint32_t p = 0; p < 2; p++) {
        t.world->players[p]->ignores_events = false;
        for (size_t i = 0; i < LENGTH(texts); i++) {
            const logged_event *event = await_event(t.world->players[p], ARNET_EVENT_FIELD);
            assert_string_equal(event->new_value.data, texts[i]);
            if (i > 0)
                assert_string_equal(event->old_value.data, texts[i - 1]);
        }
    }
}

static void writing_the_same_value_does_nothing(void **state) {
    trio t = world_trio(*state, NULL);
    for (int frame = 0; frame < 100; frame++) {
        if (frame == 10)
            t.host->bytes_sent = 0;
        assert_ok(set_noise(t.host, "blob", 1, 500));
        world_step(t.world);
    }
    assert_int_equal(seen(t.host, ANY_EVENT), 1);
    assert_int_equal(seen(t.bob, ANY_EVENT), 1);
    assert_in_range(t.host->bytes_sent, 0, 400);
}

/* Appends the field's name, and the value that reading it gives. */
static void note_change(arnet_node *node, const arnet_event *event, void *log) {
    const arnet_field_change *change = event->data;
    arnet_value read;
    assert_ok(arnet_field_get(node, (int32_t)event->id, &read));
    assert_true(values_are_equal(&read, change->new_value));
    snprintf(strchr(log, 0), 4, "%c%c ", change->name[0], (char)('0' + read.integer));
}

static void hooks_run_in_the_order_of_the_writes_and_read_the_new_value(void **state) {
    trio t = world_trio(*state, NULL);
    char logs[3][32] = {""};
    for (uint32_t i = 0; i < 3; i++) {
        player *p = t.world->players[i];
        p->dispatches = true;
        assert_ok(arnet_on_field(p->node, field_of(p, "a"), note_change, logs[i]));
        assert_ok(arnet_on_field(p->node, field_of(p, "b"), note_change, logs[i]));
    }
    set_int(t.host, "a", 1);
    set_int(t.host, "b", 1);
    world_run(t.world, 100 * MS);
    set_int(t.host, "b", 2);
    set_int(t.host, "a", 3);
    world_run(t.world, 100 * MS);
    for (uint32_t i = 0; i < 3; i++)
        assert_string_equal(logs[i], "a1 b1 b2 a3 ");
}

static void a_skipped_write_takes_the_place_of_the_last(void **state) {
    trio t = world_trio(*state, NULL);
    set_int(t.host, "a", 1);
    set_int(t.host, "b", 2);
    set_int(t.host, "a", 3);
    world_run(t.world, 100 * MS);
    assert_string_equal(last_event(t.bob, ARNET_EVENT_FIELD)->data, "game/a");
    assert_int_equal(last_event(t.bob, ARNET_EVENT_FIELD)->new_value.integer, 3);
}

static void check_twins(player *p, const arnet_event *event) {
    (void)event;
    assert_int_equal(value_of(p, "first").integer, value_of(p, "last").integer);
}

static void a_frames_writes_arrive_together_however_many_packets_they_take(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.bob, ARNET_SIM_BOTH, .delay = 20 * MS, .jitter = 20 * MS, .loss = 0.2F);
    t.bob->on_event = check_twins;
    for (uint32_t round = 1; round <= 30; round++) {
        set_int(t.host, "first", round);
        assert_ok(set_noise(t.host, "between", round, round * 1000));
        set_int(t.host, "last", round);
        for (int frame = 0; frame < 20; frame++) {
            world_step(t.world);
            check_twins(t.bob, NULL);
        }
    }
    RUN_UNTIL(t.world, has_converged(t.bob, t.host));
}

static void an_interval_coalesces_writes_and_the_last_arrives(void **state) {
    trio t = world_trio(*state, NULL);
    assert_ok(arnet_field_set_interval(t.host->node, field_of(t.host, "slow"), 100 * MS));
    for (int64_t frame = 1; frame <= 205; frame++) {
        set_int(t.host, "slow", frame);
        set_int(t.host, "fast", frame);
        world_step(t.world);
    }
    world_run(t.world, 110 * MS);
    assert_true(has_converged(t.bob, t.host));
    assert_int_equal(seen(t.host, ARNET_EVENT_FIELD), 2 * 205);
    assert_in_range(seen(t.bob, ARNET_EVENT_FIELD) - 205, 19, 22);
}

static void hold_back_second_write(trio t) {
    assert_ok(arnet_field_set_interval(t.host->node, field_of(t.host, "x"), 5 * SECONDS));
    set_int(t.host, "x", 1);
    world_run(t.world, 100 * MS);
    set_int(t.host, "x", 2);
    world_run(t.world, 100 * MS);
    assert_int_equal(value_of(t.bob, "x").integer, 1);
}

static void a_message_on_the_default_channel_does_not_overtake_a_field(void **state) {
    trio t = world_trio(*state, NULL);
    hold_back_second_write(t);
    assert_ok(SEND(t.host, .to = t.bob->id, .channel = 2));
    assert_ok(SEND(t.host, .to = t.bob->id, .mode = ARNET_UNRELIABLE_ORDERED));
    world_run(t.world, 100 * MS);
    assert_int_equal(value_of(t.bob, "x").integer, 1);

    assert_ok(SEND(t.host, .to = t.bob->id));
    world_run(t.world, 100 * MS);
    assert_int_equal(value_of(t.bob, "x").integer, 2);
    assert_int_equal(last_event(t.bob, ANY_EVENT)->kind, ARNET_EVENT_MESSAGE);
}

static void leaving_sends_a_value_that_its_interval_held_back(void **state) {
    trio t = world_trio(*state, NULL);
    hold_back_second_write(t);
    assert_ok(arnet_end_session(t.host->node, 1 * SECONDS));
    await_event(t.bob, ARNET_EVENT_LEFT);
    assert_int_equal(value_of(t.bob, "x").integer, 2);
}

static void a_joiner_is_told_of_a_held_back_value_once(void **state) {
    trio t = world_trio(*state, NULL);
    hold_back_second_write(t);
    player *late = world_add_guest(t.host, NULL);
    world_run(t.world, 6 * SECONDS);
    assert_int_equal(seen(late, ARNET_EVENT_FIELD), 1);
    assert_change(last_event(late, ARNET_EVENT_FIELD), "game/x", 0, 2);
    assert_true(has_converged(t.bob, t.host));
}

static void a_value_that_returns_within_its_interval_is_no_change(void **state) {
    trio t = world_trio(*state, NULL);
    hold_back_second_write(t);
    player *late = world_add_guest(t.host, NULL);
    set_int(t.host, "x", 1);
    world_run(t.world, 6 * SECONDS);
    assert_int_equal(seen(t.bob, ARNET_EVENT_FIELD), 1);
    assert_true(has_converged(late, t.host));
}

static void a_joiner_has_every_field_before_it_is_told_that_it_is_in(void **state) {
    player *host = world_add_host(*state, NULL);
    set_int(host, "small", 1);
    assert_ok(set_noise(host, "large", 1, ARNET_MAX_FIELD_SIZE));
    player *late = world_add(*state, NULL);
    SET_LINK(late, ARNET_SIM_BOTH, .delay = 20 * MS, .loss = 0.2F);
    assert_ok(player_join(late, host, WORLD_CODE));
    RUN_UNTIL(*state, seen(late, ANY_EVENT) > 0);
    assert_int_equal(seen(late, ARNET_EVENT_FIELD), 2);
    assert_int_equal(last_event(late, ANY_EVENT)->kind, ARNET_EVENT_JOINED);
    assert_true(has_converged(late, host));
}

static void a_snapshot_may_take_longer_than_the_timeout(void **state) {
    player *host = world_add_host(*state, NULL);
    for (char name[] = "a"; name[0] < 'i'; name[0]++)
        assert_ok(set_noise(host, name, (uint64_t)name[0], ARNET_MAX_FIELD_SIZE));
    player *late = world_add(*state, NULL);
    SET_LINK(late, ARNET_SIM_DOWN, .rate = MBIT / 4);
    assert_ok(player_join(late, host, WORLD_CODE));
    assert_int_equal(await_verdict(late), ARNET_REASON_NONE);
    assert_true(has_converged(late, host));
}

static void a_slow_link_skips_values_and_does_not_fall_behind(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.bob, ARNET_SIM_DOWN, .rate = 1 * MBIT);
    t.host->keeps_no_log = t.alice->keeps_no_log = true;
    for (uint32_t frame = 0; frame < 1000; frame++) {
        assert_ok(set_noise(t.host, "picture", frame, 10000));
        world_step(t.world);
    }
    RUN_UNTIL_WITHIN(t.world, has_converged(t.alice, t.host), 100 * MS);
    RUN_UNTIL_WITHIN(t.world, has_converged(t.bob, t.host), 3 * SECONDS);
    assert_in_range(seen(t.bob, ARNET_EVENT_FIELD), 50, 200);
    assert_in_range(t.host->heap.peak, 0, 2 * MIB);
}

static void changes_for_a_guest_that_does_not_poll_stay_bounded(void **state) {
    trio t = world_trio(*state, NULL);
    player_destroy_node(t.alice);
    t.host->keeps_no_log = t.bob->keeps_no_log = t.bob->ignores_events = true;
    for (uint32_t frame = 0; frame < 600; frame++) {
        assert_ok(set_noise(t.host, "picture", frame, ARNET_MAX_FIELD_SIZE));
        world_step(t.world);
    }
    assert_in_range(t.bob->heap.peak, 0, 20 * MIB);
    t.bob->ignores_events = false;
    RUN_UNTIL(t.world, has_converged(t.bob, t.host));
}

static void a_shorter_interval_applies_to_a_value_that_already_waits(void **state) {
    trio t = world_trio(*state, NULL);
    hold_back_second_write(t);
    assert_ok(arnet_field_set_interval(t.host->node, field_of(t.host, "x"), 0));
    RUN_UNTIL_WITHIN(t.world, has_converged(t.bob, t.host), 50 * MS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(everyone_gets_the_old_and_the_new_value),
        WORLD_TEST(unpolled_changes_keep_their_own_texts),
        WORLD_TEST(writing_the_same_value_does_nothing),
        WORLD_TEST(hooks_run_in_the_order_of_the_writes_and_read_the_new_value),
        WORLD_TEST(a_skipped_write_takes_the_place_of_the_last),
        WORLD_TEST(a_frames_writes_arrive_together_however_many_packets_they_take),
        WORLD_TEST(an_interval_coalesces_writes_and_the_last_arrives),
        WORLD_TEST(a_message_on_the_default_channel_does_not_overtake_a_field),
        WORLD_TEST(leaving_sends_a_value_that_its_interval_held_back),
        WORLD_TEST(a_joiner_is_told_of_a_held_back_value_once),
        WORLD_TEST(a_value_that_returns_within_its_interval_is_no_change),
        WORLD_TEST(a_joiner_has_every_field_before_it_is_told_that_it_is_in),
        WORLD_TEST(a_snapshot_may_take_longer_than_the_timeout),
        WORLD_TEST(a_slow_link_skips_values_and_does_not_fall_behind),
        WORLD_TEST(changes_for_a_guest_that_does_not_poll_stay_bounded),
        WORLD_TEST(a_shorter_interval_applies_to_a_value_that_already_waits),
    };
    return RUN_TESTS(tests);
}
