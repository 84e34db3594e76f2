/* Strokes: their growth and pacing, who erases them, and authors who leave. */
#include "support/inventory.h"

static uint32_t points_at(const player *p, uint64_t stroke) {
    return has_stroke(p, stroke) ? stroke_at(p, stroke).point_count : 0;
}

static void everyone_gets_a_stroke_as_it_was_begun(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t wall = SET_ANCHOR(t.alice, .name = "wall");
    uint64_t line = BEGIN_STROKE(t.alice, .anchor = wall, .color = 0xFF8000C0, .width = 0.0123F,
                                 .data = "in\0k", .data_size = 4);
    for (uint32_t i = 0; i < 3; i++) {
        player *p = t.world->players[i];
        const logged_event *event = await_event(p, ARNET_EVENT_STROKE);
        assert_true(event->id == line && event->peer == t.alice->id && event->total == 0);
        assert_int_equal(event->code, ARNET_STROKE_BEGAN);
        arnet_stroke_info info = stroke_at(p, line);
        assert_true(info.author == t.alice->id && is_identity_of(t.alice, info.identity));
        assert_true(info.anchor == wall && info.color == 0xFF8000C0 && info.width == 0.0123F);
        assert_true(!info.ended && info.data_size == 4);
        assert_memory_equal(info.data, "in\0k", 4);
    }
    assert_ok(arnet_stroke_end(t.alice->node, line));
    assert_int_equal(await_event(t.bob, ARNET_EVENT_STROKE)->code, ARNET_STROKE_ENDED);
    assert_int_equal(stroke_at(t.bob, line).ended, 1);
}

static void others_see_a_stroke_grow_thirty_times_a_second(void **state) {
    trio t = world_trio(*state, NULL);
    for (uint32_t i = 0; i < 3; i++)
        t.world->players[i]->frame_interval = 2 * MS;
    for (uint32_t i = 0; i < 2; i++) {
        player *author = t.world->players[i];
        world_forget_events(t.world);
        uint64_t line = must_begin_stroke(author, NULL);
        for (uint32_t count = 1; count <= 1000; count++) {
            assert_ok(scribble(author, line, 1));
            world_run(t.world, 2 * MS);
            assert_in_range(count - points_at(t.bob, line), 0, 80 * MS / (2 * MS));
        }
        assert_in_range(seen(t.bob, ARNET_EVENT_STROKE), 54, 70);
        settle(t.host);
    }
}

static void points_are_rounded_to_a_millimetre_for_their_author_too(void **state) {
    const float far = ARNET_MAX_DISTANCE;
    const float given[] = {0.0004F, -0.0004F, 0.0006F, 1.2344F, -1.2346F, 0, far, -far, far,
                           -far,    far,      -far,    far,     -far,     0, far, -far, 0};
    const float rounded[] = {0,    0,   0.001F, 1.234F, -1.235F, 0, far, -far, far,
                             -far, far, -far,   far,    -far,    0, far, -far, 0};
    trio t = world_trio(*state, NULL);
    uint64_t line = must_begin_stroke(t.alice, NULL);
    assert_ok(arnet_stroke_append(t.alice->node, line, given, LENGTH(given) / 3));
    settle(t.host);
    world_add_guest(t.host, NULL);
    for (uint32_t i = 0; i < 4; i++) {
        float points[LENGTH(given)];
        assert_int_equal(arnet_get_stroke_points(t.world->players[i]->node, line, 0, points, 6), 6);
        for (size_t k = 0; k < LENGTH(points); k++)
            assert_between(points[k], rounded[k] - 1e-6, rounded[k] + 1e-6);
    }
}

static void any_run_of_points_can_be_read(void **state) {
    enum { COUNT = 700 };
    static float all[3 * COUNT];
    player *host = world_add_host(*state, NULL);
    uint64_t line = draw(host, COUNT);
    assert_int_equal(arnet_get_stroke_points(host->node, line, 0, all, COUNT), COUNT);
    for (uint32_t first = 0; first <= COUNT; first++) {
        float run[3 * 5];
        uint32_t count = COUNT - first < 5 ? COUNT - first : 5;
        assert_int_equal(arnet_get_stroke_points(host->node, line, first, run, 5), count);
        assert_memory_equal(run, all + 3 * first, 3 * sizeof(float) * count);
    }
    assert_int_equal(arnet_get_stroke_points(host->node, line, UINT32_MAX, all, COUNT), 0);
    assert_result(arnet_get_stroke_points(host->node, line, 0, NULL, 1),
                  ARNET_ERROR_INVALID_ARGUMENT);
    assert_result(arnet_get_stroke_points(host->node, line + 1, 0, all, 1), ARNET_ERROR_NOT_FOUND);
}

static void strokes_are_listed_in_the_order_in_which_they_came(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t drawn[9];
    for (size_t i = 0; i < LENGTH(drawn); i++) {
        drawn[i] = draw(t.world->players[2 - i % 3], 2);
        world_run(t.world, 200 * MS);
    }
    assert_ok(arnet_stroke_erase(t.host->node, drawn[0]));
    settle(t.host);
    world_add_guest(t.host, NULL);
    for (uint32_t i = 0; i < 4; i++) {
        uint64_t listed[8];
        assert_int_equal(arnet_get_strokes(t.world->players[i]->node, listed, 8), 8);
        assert_memory_equal(listed, drawn + 1, sizeof listed);
    }
}

static void bad_options_begin_nothing(void **state) {
    static const char data[ARNET_MAX_STROKE_DATA + 1];
    player *host = world_add_host(*state, NULL);
    const struct {
        const arnet_stroke_options *options;
        int32_t error;
    } cases[] = {
        {OPTIONS(stroke, .flags = 1), ARNET_ERROR_INVALID_ARGUMENT},
        {OPTIONS(stroke, .width = -1), ARNET_ERROR_INVALID_ARGUMENT},
        {OPTIONS(stroke, .width = NAN), ARNET_ERROR_INVALID_ARGUMENT},
        {OPTIONS(stroke, .width = INFINITY), ARNET_ERROR_INVALID_ARGUMENT},
        {OPTIONS(stroke, .data_size = 1), ARNET_ERROR_INVALID_ARGUMENT},
        {OPTIONS(stroke, .anchor = arnet_anchor_id("nowhere")), ARNET_ERROR_NOT_FOUND},
        {OPTIONS(stroke, .data = data, .data_size = sizeof data), ARNET_ERROR_TOO_LARGE},
    };
    uint64_t line = 0;
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_result(arnet_stroke_begin(host->node, cases[i].options, &line), cases[i].error);
    assert_int_equal(arnet_get_strokes(host->node, NULL, 0), 0);
    line = BEGIN_STROKE(host, .data = data, .data_size = ARNET_MAX_STROKE_DATA);
    assert_int_equal(stroke_at(world_add_guest(host, NULL), line).data_size, ARNET_MAX_STROKE_DATA);
}

static void a_refused_append_adds_none_of_its_points(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t line = draw(t.alice, 3);
    settle(t.host);
    const float bad[] = {NAN, INFINITY, ARNET_MAX_DISTANCE + 1, -ARNET_MAX_DISTANCE - 1, 1e30F};
    for (size_t i = 0; i < LENGTH(bad); i++)
        assert_result(arnet_stroke_append(t.alice->node, line, (float[]){1, 2, 3, 4, 5, bad[i]}, 2),
                      ARNET_ERROR_INVALID_ARGUMENT);
    assert_result(arnet_stroke_append(t.alice->node, line, NULL, 1), ARNET_ERROR_INVALID_ARGUMENT);
    assert_result(scribble(t.alice, line, ARNET_MAX_STROKE_POINTS - 2), ARNET_ERROR_LIMIT);
    assert_result(scribble(t.bob, line, 1), ARNET_ERROR_NOT_AUTHORITY);
    assert_result(scribble(t.host, line, 1), ARNET_ERROR_NOT_AUTHORITY);
    assert_result(arnet_stroke_end(t.bob->node, line), ARNET_ERROR_NOT_AUTHORITY);
    assert_int_equal(points_at(t.alice, line), 3);

    assert_ok(scribble(t.alice, line, ARNET_MAX_STROKE_POINTS - 3));
    uint64_t ended = draw(t.alice, 1);
    assert_ok(arnet_stroke_end(t.alice->node, ended));
    assert_result(scribble(t.alice, ended, 1), ARNET_ERROR_INVALID_ARGUMENT);
    settle(t.host);
    assert_int_equal(points_at(t.bob, line), ARNET_MAX_STROKE_POINTS);
}

static void a_session_holds_a_limited_number_of_strokes_and_points(void **state) {
    static const float points[3 * ARNET_MAX_STROKE_POINTS];
    player *host = world_add_host(*state, NULL);
    uint64_t line = 0;
    for (int i = 0; i < ARNET_MAX_STROKES; i++) {
        line = must_begin_stroke(host, NULL);
        if (i < ARNET_MAX_POINTS / ARNET_MAX_STROKE_POINTS)
            assert_ok(arnet_stroke_append(host->node, line, points, ARNET_MAX_STROKE_POINTS));
    }
    assert_result(scribble(host, line, 1), ARNET_ERROR_LIMIT);
    assert_result(arnet_stroke_begin(host->node, NULL, &line), ARNET_ERROR_LIMIT);
    arnet_get_strokes(host->node, &line, 1);
    assert_ok(arnet_stroke_erase(host->node, line));
    draw(host, ARNET_MAX_STROKE_POINTS);
}

static void drawing_needs_the_right(void **state) {
    trio t = world_trio(*state, NULL);
    withhold(t.host, t.alice, ARNET_RIGHT_DRAW);
    uint64_t line = draw(t.alice, 2000);
    assert_denied(t.alice, line, ARNET_ERROR_NOT_PERMITTED);
    settle(t.host);
    assert_true(last_event(t.alice, ARNET_EVENT_ERASED)->position >
                nth_event(t.alice, ARNET_EVENT_DENIED, 0)->position);
    assert_int_equal(seen(t.host, ARNET_EVENT_STROKE) + seen(t.bob, ARNET_EVENT_STROKE), 0);
    assert_result(arnet_stroke_begin(t.alice->node, NULL, &line), ARNET_ERROR_NOT_PERMITTED);
}

/* Four full strokes take some six seconds on this link. */
static void check_that_messages_pass_a_huge_append(player *author, player *thin, player *reader) {
    SET_LINK(thin, ARNET_SIM_BOTH, .delay = 10 * MS, .rate = 400000);
    uint64_t last = 0;
    for (int i = 0; i < 4; i++)
        last = draw(author, ARNET_MAX_STROKE_POINTS);
    for (uint32_t type = 0; type < 8; type++) {
        world_run(author->world, 200 * MS);
        uint64_t sent = world_now(author->world);
        assert_ok(SEND(author, .to = reader->id, .type = type, .data_size = 20));
        assert_in_range(await_event(reader, ARNET_EVENT_MESSAGE)->time - sent, 0, 500 * MS);
    }
    assert_in_range(points_at(reader, last), 0, ARNET_MAX_STROKE_POINTS - 1);
    RUN_UNTIL_WITHIN(author->world, points_at(reader, last) == ARNET_MAX_STROKE_POINTS,
                     10 * SECONDS);
}

static void a_huge_append_does_not_hold_up_its_authors_messages(void **state) {
    trio t = world_trio(*state, &(arnet_node_options){.send_limit = 16 * KIB});
    check_that_messages_pass_a_huge_append(t.alice, t.alice, t.bob);
    settle(t.host);
}

static void a_huge_append_does_not_hold_up_messages_to_a_guest_on_a_thin_link(void **state) {
    trio t = world_trio(*state, NULL);
    check_that_messages_pass_a_huge_append(t.host, t.bob, t.bob);
    settle(t.host);
}

static void only_the_author_or_the_host_erases(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t open = draw(t.alice, 5);
    uint64_t ended = draw(t.alice, 5);
    uint64_t censored = draw(t.alice, 5);
    assert_ok(arnet_stroke_end(t.alice->node, ended));
    settle(t.host);
    assert_result(arnet_stroke_erase(t.bob->node, open), ARNET_ERROR_NOT_AUTHORITY);
    assert_ok(arnet_stroke_erase(t.alice->node, open));
    assert_ok(arnet_stroke_erase(t.alice->node, ended));
    assert_ok(arnet_stroke_erase(t.host->node, censored));
    settle(t.host);
    assert_int_equal(seen(t.bob, ARNET_EVENT_ERASED), 3);
    assert_result(arnet_stroke_erase(t.alice->node, open), ARNET_ERROR_NOT_FOUND);
    assert_result(scribble(t.alice, censored, 1), ARNET_ERROR_NOT_FOUND);
    assert_result(arnet_stroke_end(t.alice->node, censored), ARNET_ERROR_NOT_FOUND);
}

static void an_author_erases_its_stroke_after_a_restart(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t line = draw(t.alice, 5);
    settle(t.host);
    player *again = restarted(t.alice);
    assert_ok(player_join(again, t.host, WORLD_CODE));
    assert_int_equal(await_verdict(again), ARNET_REASON_NONE);
    assert_int_not_equal(again->id, t.alice->id);
    assert_int_equal(stroke_at(again, line).ended, 1);
    player *namesake = world_add_guest(t.host, &(arnet_node_options){.name = "alice"});
    assert_result(arnet_stroke_erase(namesake->node, line), ARNET_ERROR_NOT_AUTHORITY);
    assert_ok(arnet_stroke_erase(again->node, line));
    assert_int_equal(await_event(t.bob, ARNET_EVENT_ERASED)->peer, t.alice->id);
    settle(t.host);
}

static void points_that_cross_an_erasure_do_not_bring_the_stroke_back(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_BOTH, .delay = 100 * MS, .jitter = 50 * MS, .loss = 0.1F,
             .duplicate = 0.2F);
    SET_LINK(t.bob, ARNET_SIM_BOTH, .jitter = 50 * MS, .rate = MBIT, .loss = 0.1F);
    for (uint32_t round = 0; round < 6; round++) {
        uint64_t line = draw(t.alice, round % 2 ? 5000 : 1);
        RUN_UNTIL(t.world, has_stroke(t.host, line));
        assert_ok(arnet_stroke_erase((round < 4 ? t.host : t.alice)->node, line));
        while (scribble(t.alice, line, 3) == ARNET_OK)
            world_step(t.world);
        assert_ok(arnet_stroke_erase(t.alice->node, draw(t.alice, 100))); /* before any has left */
    }
    settle(t.host);
    player *late = world_add_guest(t.host, NULL);
    settle(t.host);
    assert_int_equal(arnet_get_strokes(t.bob->node, NULL, 0), 0);
    assert_int_equal(seen(late, ARNET_EVENT_STROKE), 0);
    assert_int_equal(seen(t.host, ARNET_EVENT_ERROR) + seen(t.host, ARNET_EVENT_PEER_LEFT), 0);
}

static void erased_strokes_free_their_memory(void **state) {
    enum { STROKES = 100, POINTS = 1500 };
    trio t = world_trio(*state, NULL);
    uint64_t empty[3] = {0};
    for (int round = 0; round < 6; round++) {
        uint64_t lines[STROKES];
        uint64_t full[3];
        for (int i = 0; i < STROKES; i++)
            lines[i] = draw(t.alice, POINTS);
        settle(t.host);
        for (int i = 0; i < 3; i++)
            full[i] = t.world->players[i]->heap.bytes;
        for (int i = 0; i < STROKES; i++)
            assert_ok(arnet_stroke_erase(t.alice->node, lines[i]));
        world_run(t.world, 6 * SECONDS); /* freed blocks are kept for reuse at first */
        for (int i = 0; i < 3; i++) {
            uint64_t bytes = t.world->players[i]->heap.bytes;
            assert_true(bytes + STROKES * POINTS * 3 <
                        full[i]); /* noise takes over 3 bytes a point */
            if (round == 1)       /* by now the buffers have their size */
                empty[i] = bytes;
            if (round > 1)
                assert_in_range(bytes, 0, empty[i] + 32 * KIB);
        }
    }
}

static void a_stroke_ends_when_its_author_vanishes(void **state) {
    trio t = world_trio(*state, &(arnet_node_options){.timeout = SECONDS});
    uint64_t line = draw(t.alice, 40);
    settle(t.host);
    player_crash(t.alice);
    await_event(t.bob, ARNET_EVENT_PEER_LEFT);
    settle(t.host);
    assert_int_equal(last_event(t.bob, ARNET_EVENT_STROKE)->code, ARNET_STROKE_ENDED);
    assert_int_equal(points_at(t.bob, line), 40);
}

static void leaving_delivers_every_point_first(void **state) {
    for (uint32_t leaver = 0; leaver < 2; leaver++) {
        trio t = world_trio(world_renew(state, 1), NULL);
        player *author = t.world->players[leaver];
        SET_LINK(author, ARNET_SIM_BOTH, .delay = 20 * MS, .rate = MBIT, .loss = 0.05F);
        uint64_t large = draw(author, ARNET_MAX_STROKE_POINTS);
        uint64_t small = draw(author, 1);
        assert_ok(arnet_leave(author->node, 0));
        assert_int_equal(await_event(author, ARNET_EVENT_LEFT)->code, ARNET_REASON_LEFT);
        world_run(t.world, SECONDS);
        assert_int_equal(points_at(t.bob, large), ARNET_MAX_STROKE_POINTS);
        assert_int_equal(points_at(t.bob, small), 1);
        assert_no_difference(worlds_difference(author, t.bob, COMPARE_WHAT_IS_SAVED));
    }
}

static void a_joiner_follows_a_stroke_that_is_being_drawn(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t lines[] = {draw(t.host, 100), draw(t.alice, 100)};
    player *late = world_add(t.world, NULL);
    SET_LINK(late, ARNET_SIM_BOTH, .delay = 40 * MS, .loss = 0.1F);
    assert_ok(player_join(late, t.host, WORLD_CODE));
    for (uint32_t frame = 0; frame < 200; frame++) {
        assert_ok(scribble(t.world->players[frame % 2], lines[frame % 2], 1 + frame % 3));
        world_step(t.world);
    }
    assert_int_equal(arnet_state(late->node), ARNET_STATE_IN_SESSION);
    settle(t.host);
    assert_true(seen(late, ARNET_EVENT_STROKE) > 10);
}

static void a_stroke_grows_during_a_large_message(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.alice, ARNET_SIM_BOTH, .delay = 20 * MS, .rate = 2 * MBIT);
    assert_ok(SEND(t.alice, .to = ARNET_TO_HOST, .type = 1, .data_size = 900 * KIB));
    world_run(t.world, 200 * MS);
    const uint64_t start = world_now(t.world);
    uint64_t line = draw(t.alice, 10);
    RUN_UNTIL(t.world, has_stroke(t.host, line));
    const uint64_t begun = world_now(t.world) - start;
    RUN_UNTIL(t.world, stroke_at(t.host, line).point_count == 10);
    assert_between(world_now(t.world) - start, 0, begun + 500 * MS);
}

static void anothers_large_message_does_not_freeze_a_stroke(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LINK(t.bob, ARNET_SIM_BOTH, .delay = 20 * MS, .rate = 2 * MBIT);
    assert_ok(SEND(t.alice, .to = t.bob->id, .type = 1, .data_size = 900 * KIB));
    world_run(t.world, 300 * MS);
    uint64_t line = draw(t.host, 10);
    RUN_UNTIL_WITHIN(t.world, has_stroke(t.bob, line), 500 * MS);
    const uint64_t begun = world_now(t.world);
    RUN_UNTIL(t.world, stroke_at(t.bob, line).point_count == 10);
    assert_between(world_now(t.world) - begun, 0, 500 * MS);
}

static void the_hosts_stroke_ends_when_it_leaves(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t line = draw(t.host, 10);
    assert_ok(arnet_leave(t.host->node, 0));
    await_event(t.bob, ARNET_EVENT_PEER_LEFT);
    assert_true(stroke_at(t.alice, line).ended && stroke_at(t.bob, line).ended);

    line = draw(t.alice, 10);
    assert_ok(arnet_end_session(t.alice->node, 0));
    await_event(t.bob, ARNET_EVENT_LEFT);
    assert_true(stroke_at(t.bob, line).ended);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(everyone_gets_a_stroke_as_it_was_begun),
        WORLD_TEST(others_see_a_stroke_grow_thirty_times_a_second),
        WORLD_TEST(points_are_rounded_to_a_millimetre_for_their_author_too),
        WORLD_TEST(any_run_of_points_can_be_read),
        WORLD_TEST(strokes_are_listed_in_the_order_in_which_they_came),
        WORLD_TEST(bad_options_begin_nothing),
        WORLD_TEST(a_refused_append_adds_none_of_its_points),
        WORLD_TEST(a_session_holds_a_limited_number_of_strokes_and_points),
        WORLD_TEST(drawing_needs_the_right),
        WORLD_TEST(a_huge_append_does_not_hold_up_its_authors_messages),
        WORLD_TEST(a_huge_append_does_not_hold_up_messages_to_a_guest_on_a_thin_link),
        WORLD_TEST(only_the_author_or_the_host_erases),
        WORLD_TEST(an_author_erases_its_stroke_after_a_restart),
        WORLD_TEST(points_that_cross_an_erasure_do_not_bring_the_stroke_back),
        WORLD_TEST(erased_strokes_free_their_memory),
        WORLD_TEST(a_stroke_ends_when_its_author_vanishes),
        WORLD_TEST(leaving_delivers_every_point_first),
        WORLD_TEST(a_joiner_follows_a_stroke_that_is_being_drawn),
        WORLD_TEST(a_stroke_grows_during_a_large_message),
        WORLD_TEST(anothers_large_message_does_not_freeze_a_stroke),
        WORLD_TEST(the_hosts_stroke_ends_when_it_leaves),
    };
    return RUN_TESTS(tests);
}
