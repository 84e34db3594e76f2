/* The session clock, between devices whose own clocks have nothing in common. */
#include "support/own_clock.h"
#include "support/property.h"
#include "support/things.h"

#define HOUR (3600 * SECONDS)

static arnet_clock_info clock_at(const player *p) {
    arnet_clock_info info = {.size = sizeof info};
    assert_ok(arnet_get_clock(p->node, &info));
    assert_int_equal(info.time, arnet_session_time(p->node));
    return info;
}

static uint64_t error_of(const player *guest, const player *host) {
    return (uint64_t)llabs((int64_t)(arnet_session_time(guest->node) - clock_at(host).time));
}

typedef struct reading {
    uint64_t session, own;
} reading;

/* Fails if the clock has stepped back since the last frame, or run more than 5% slow. */
static void check_forward(player *p) {
    reading *last = p->user;
    if (arnet_state(p->node) != ARNET_STATE_IN_SESSION)
        return;
    reading now = {arnet_session_time(p->node), arnet_now(p->node)};
    if (last->own)
        assert_between((int64_t)(now.session - last->session),
                       floor((double)(now.own - last->own) * 0.95) - 1, INFINITY);
    *last = now;
}

static player *add_stranger(player *host, uint64_t start, int32_t drift, arnet_sim_link link,
                            reading *last) {
    player *guest = world_add_with_own_clock(host->world, start, drift);
    player_set_link(guest, ARNET_SIM_BOTH, link);
    *last = (reading){0};
    guest->user = last;
    guest->on_frame = check_forward;
    assert_ok(player_join(guest, host, WORLD_CODE));
    assert_int_equal(await_verdict(guest), ARNET_REASON_NONE);
    return guest;
}

static void the_hosts_clock_counts_from_the_start_of_its_session(void **state) {
    player *host = world_add(*state, NULL);
    arnet_clock_info info = {.size = sizeof info};
    for (int session = 0; session < 2; session++) {
        assert_int_equal(arnet_session_time(host->node), 0);
        assert_result(arnet_get_clock(host->node, &info), ARNET_ERROR_NOT_IN_SESSION);
        assert_ok(player_host(host, NULL));
        uint64_t began = world_now(*state);
        world_run(*state, SECONDS);
        info = clock_at(host);
        assert_int_equal(info.time, world_now(*state) - began);
        assert_true(info.state == ARNET_CLOCK_STABLE && info.error == 0 && info.worst_error == 0);
        assert_result(arnet_get_clock(host->node, NULL), ARNET_ERROR_INVALID_ARGUMENT);
        assert_ok(arnet_end_session(host->node, 0));
        await_event(host, ARNET_EVENT_LEFT);
    }
}

static void a_guests_clock_is_usable_at_once_and_then_becomes_stable(void **state) {
    const uint64_t starts[] = {1, HOUR, 10000 * HOUR};
    player *host = world_add_host(*state, NULL);
    world_run(*state, 3 * SECONDS);
    reading readings[LENGTH(starts)];
    for (size_t i = 0; i < LENGTH(starts); i++) {
        player *guest =
            add_stranger(host, starts[i], 0, (arnet_sim_link){.delay = 40 * MS}, &readings[i]);
        assert_int_equal(clock_at(guest).state, ARNET_CLOCK_SYNCING);
        assert_in_range(error_of(guest, host), 0, 100 * MS);
        RUN_UNTIL_WITHIN(host->world, clock_at(guest).state == ARNET_CLOCK_STABLE, 5 * SECONDS);
        assert_in_range(error_of(guest, host), 0, MS);
        assert_in_range(clock_at(guest).error, 0, 3 * MS);
        assert_in_range(clock_at(guest).worst_error, 40 * MS, 45 * MS);
    }
}

static void the_worst_error_covers_a_path_that_is_faster_one_way(void **state) {
    for (int32_t slow = ARNET_SIM_UP; slow <= ARNET_SIM_DOWN; slow++) {
        player *host = world_add_host(world_renew(state, 1), NULL);
        player *guest = world_add(host->world, NULL);
        SET_LINK(guest, slow, .delay = 100 * MS);
        assert_ok(player_join(guest, host, WORLD_CODE));
        world_run(host->world, 6 * SECONDS);
        assert_in_range(clock_at(guest).worst_error, error_of(guest, host), 55 * MS);
    }
}

static void a_clock_that_is_ahead_slows_down_until_it_is_right(void **state) {
    player *host = world_add_host(*state, NULL);
    reading last = {0};
    player *guest = world_add_with_own_clock(*state, HOUR, 0);
    SET_LINK(guest, ARNET_SIM_UP, .delay = 200 * MS);
    guest->user = &last;
    guest->on_frame = check_forward;
    assert_ok(player_join(guest, host, WORLD_CODE));
    world_run(*state, 5 * SECONDS);
    assert_true(arnet_session_time(guest->node) > arnet_session_time(host->node) + 80 * MS);
    SET_LINK(guest, ARNET_SIM_UP, .delay = 0);
    RUN_UNTIL_WITHIN(host->world, error_of(guest, host) < MS, 10 * SECONDS);
}

static void a_drifting_clock_stays_close_for_minutes(void **state) {
    const arnet_sim_link link = {.delay = 30 * MS, .jitter = 40 * MS, .loss = 0.05F};
    player *host = world_add_host(*state, NULL);
    reading readings[2];
    player *guests[] = {add_stranger(host, HOUR, 100, link, &readings[0]),
                        add_stranger(host, 2 * HOUR, -100, link, &readings[1])};
    world_run(*state, 5 * SECONDS);
    for (int second = 0; second < 300; second++) { /* by the end, the drift adds up to 30 ms */
        world_run(*state, SECONDS);
        for (size_t i = 0; i < LENGTH(guests); i++) {
            assert_in_range(error_of(guests[i], host), 0, 5 * MS);
            assert_int_equal(clock_at(guests[i]).state, ARNET_CLOCK_STABLE);
        }
    }
}

static void a_pause_at_either_end_does_not_disturb_the_clock(void **state) {
    player *host = world_add_host(*state, NULL);
    reading last;
    player *guest = add_stranger(host, HOUR, 100, (arnet_sim_link){.delay = 20 * MS}, &last);
    world_run(*state, 5 * SECONDS);
    for (uint32_t i = 0; i < 2; i++) {
        host->world->players[i]->frozen = true;
        world_run(*state, 3 * SECONDS);
        host->world->players[i]->frozen = false;
        for (int frame = 0; frame < 200; frame++) {
            world_step(*state);
            assert_in_range(error_of(guest, host), 0, 3 * MS);
        }
    }
}

typedef struct tally {
    uint64_t off_target, beyond_estimate, estimates;
} tally;

static void sync_for_five_seconds(world *w, void *user) {
    tally *so_far = user;
    player *host = world_add_host(w, NULL);
    host->frame_interval = SECONDS / 60;
    reading last;
    player *guest = add_stranger(host, 1 + dice_roll(&w->dice) % (100 * HOUR),
                                 dice_one_in(&w->dice, 2) ? 100 : -100,
                                 (arnet_sim_link){.delay = 30 * MS, .jitter = 40 * MS}, &last);
    guest->frame_interval = SECONDS / 60;
    world_run(w, 5 * SECONDS);
    const arnet_clock_info info = clock_at(guest);
    const uint64_t error = error_of(guest, host);
    assert_in_range(info.worst_error, error, 45 * MS);
    so_far->off_target += error > 3 * MS;
    so_far->beyond_estimate += error > info.error;
    so_far->estimates += info.error;
    RUN_UNTIL_WITHIN(w, clock_at(guest).state == ARNET_CLOCK_STABLE, 2 * SECONDS);
}

static void the_clock_is_within_three_milliseconds_after_five_seconds_of_jitter(void **state) {
    tally all = {0};
    uint64_t seeds = for_each_seed(state, sync_for_five_seconds, &all);
    assert_in_range(all.off_target, 0, seeds / 100);
    assert_in_range(all.beyond_estimate, 0, seeds / 10);
    assert_in_range(all.estimates, 1, seeds * 10 * MS);
}

static void the_clocks_worst_error_holds_from_the_join(void **state) {
    world *w = *state;
    player *host = world_add_host(w, NULL);
    player *guest = world_add(w, NULL);
    SET_LINK(guest, ARNET_SIM_BOTH, .delay = 100 * MS);
    assert_ok(player_join(guest, host, WORLD_CODE));
    assert_int_equal(await_verdict(guest), ARNET_REASON_NONE);
    arnet_clock_info info = {.size = sizeof info};
    assert_ok(arnet_get_clock(guest->node, &info));
    assert_between(arnet_session_time(host->node) - info.time, 0, info.worst_error);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(the_hosts_clock_counts_from_the_start_of_its_session),
        WORLD_TEST(a_guests_clock_is_usable_at_once_and_then_becomes_stable),
        WORLD_TEST(the_worst_error_covers_a_path_that_is_faster_one_way),
        WORLD_TEST(a_clock_that_is_ahead_slows_down_until_it_is_right),
        WORLD_TEST(a_drifting_clock_stays_close_for_minutes),
        WORLD_TEST(a_pause_at_either_end_does_not_disturb_the_clock),
        PROPERTY_TEST(the_clock_is_within_three_milliseconds_after_five_seconds_of_jitter),
        WORLD_TEST(the_clocks_worst_error_holds_from_the_join),
    };
    return RUN_TESTS(tests);
}
