/* A transfer beside small messages, on simulated links in virtual time. */
#include "base/numbers.h"
#include "link/pacing.h"
#include "support/world.h"

enum { BULK = 1, TICK = 2, BULK_SIZE = 8000 };

typedef struct outcome {
    uint64_t bulk_bytes, ticks, tick_delay;
    uint64_t next_tick, longest_delay;
    uint64_t bytes_from[4]; /* by peer id */
} outcome;

static void count(player *host, const arnet_event *event) {
    outcome *result = host->user;
    uint64_t sent_at = 0;
    if (event->kind == ARNET_EVENT_MESSAGE && event->type == BULK) {
        result->bulk_bytes += event->data_size;
        result->bytes_from[event->peer] += event->data_size;
    }
    if (event->kind == ARNET_EVENT_MESSAGE && event->type == TICK) {
        memcpy(&sent_at, event->data, sizeof sent_at);
        result->ticks++;
        result->tick_delay += world_now(host->world) - sent_at;
        result->longest_delay = max64(result->longest_delay, world_now(host->world) - sent_at);
    }
}

static void keep_sending(player *guest) {
    outcome *result = guest->user;
    arnet_peer_info info = {.size = sizeof info};
    assert_ok(arnet_get_peer(guest->node, arnet_host_id(guest->node), &info));
    for (uint64_t queued = info.queued_bytes; queued < 3 * info.window + 64 * KIB;
         queued += BULK_SIZE) {
        int32_t sent = SEND(guest, .to = ARNET_TO_HOST, .type = BULK, .channel = ARNET_CHANNEL_BULK,
                            .flags = ARNET_SEND_UNCOMPRESSED, .data_size = BULK_SIZE);
        if (sent == ARNET_ERROR_QUEUE_FULL)
            break;
        assert_ok(sent);
    }
    uint64_t now = world_now(guest->world);
    if (now >= result->next_tick) {
        result->next_tick = now + 30 * MS;
        assert_ok(arnet_send(guest->node, ARNET_TO_HOST, TICK, ARNET_UNRELIABLE_UNORDERED, &now,
                             sizeof now));
    }
}

typedef struct scenario {
    arnet_sim_link link;
    uint64_t frame, duration;
    uint64_t host_frame;   /* if it is not the guest's */
    uint64_t send_limit;   /* the guest's, if set */
    unsigned least_use;    /* percent of the link's rate */
    uint64_t most_wait;    /* the small messages' mean delay, beyond the link's own */
    uint64_t longest_wait; /* if set, of any one of them */
    unsigned most_loss;    /* percent */
    uint64_t delay_before; /* if set, the link has this delay for five seconds first */
    float loss_before;     /* or this loss */
} scenario;

static void check(world *w, scenario test) {
    outcome result = {0};
    player *host = world_add_host(w, NULL);
    arnet_node_options options = {.size = sizeof options, .send_limit = test.send_limit};
    player *guest = world_add(w, &options);
    arnet_sim_link before = test.link;
    before.delay = test.delay_before ? test.delay_before : before.delay;
    before.loss = test.loss_before > 0 ? test.loss_before : before.loss;
    player_set_link(guest, ARNET_SIM_BOTH, before);
    assert_ok(player_join(guest, host, WORLD_CODE));
    assert_int_equal(await_verdict(guest), ARNET_REASON_NONE);
    guest->frame_interval = test.frame;
    host->frame_interval = test.host_frame ? test.host_frame : test.frame;
    host->user = guest->user = &result;
    host->keeps_no_log = true;
    host->on_event = count;
    guest->on_frame = keep_sending;
    if (test.delay_before || test.loss_before > 0) {
        world_run(w, 5 * SECONDS);
        player_set_link(guest, ARNET_SIM_BOTH, test.link);
        result = (outcome){0};
    }
    world_run(w, test.duration);
    host->on_event = NULL;
    guest->on_frame = NULL;

    uint64_t use = result.bulk_bytes * 8 * 100 * SECONDS / test.duration / test.link.rate;
    arnet_peer_info info = peer_info(guest, host);
    assert_in_range(use, test.least_use, 100);
    assert_in_range(result.tick_delay / result.ticks, test.link.delay,
                    test.link.delay + test.link.jitter + test.most_wait);
    if (test.longest_wait)
        assert_in_range(result.longest_delay, test.link.delay, test.link.delay + test.longest_wait);
    assert_in_range(info.packets_lost * 100 / info.packets_sent, 0, test.most_loss);
}

/* Long enough for the base round trip to be forgotten twice. */
static void a_deep_queue_is_not_filled_even_in_time(void **state) {
    check(*state, (scenario){.link = {.rate = 4 * MBIT, .delay = 10 * MS, .queue = 500 * MS},
                             .frame = 2 * MS,
                             .duration = 45 * SECONDS,
                             .least_use = 85,
                             .most_wait = 25 * MS,
                             .most_loss = 0});
}

static void random_loss_is_not_taken_for_congestion(void **state) {
    check(*state, (scenario){.link = {.rate = 10 * MBIT, .delay = 25 * MS, .loss = 0.05F},
                             .frame = 2 * MS,
                             .duration = 8 * SECONDS,
                             .least_use = 80,
                             .most_wait = 25 * MS,
                             .most_loss = 7});
}

static void jitter_is_not_taken_for_a_queue(void **state) {
    check(*state,
          (scenario){
              .link = {.rate = 10 * MBIT, .delay = 30 * MS, .jitter = 40 * MS, .queue = 300 * MS},
              .frame = 2 * MS,
              .duration = 8 * SECONDS,
              .least_use = 70,
              .most_wait = 25 * MS,
              .most_loss = 1});
}

static void peers_that_run_once_a_frame_fill_the_link(void **state) {
    check(*state, (scenario){.link = {.rate = 10 * MBIT, .delay = 10 * MS, .queue = 200 * MS},
                             .frame = 16667,
                             .duration = 8 * SECONDS,
                             .least_use = 80,
                             .most_wait = 35 * MS,
                             .most_loss = 0});
}

static void a_shallow_queue_is_not_overrun(void **state) {
    check(*state, (scenario){.link = {.rate = 10 * MBIT, .delay = 10 * MS, .queue = 5 * MS},
                             .frame = MS,
                             .duration = 8 * SECONDS,
                             .least_use = 70,
                             .most_wait = 10 * MS,
                             .most_loss = 15});
}

static void a_thin_link_is_kept_busy(void **state) {
    check(*state, (scenario){.link = {.rate = 300000, .delay = 50 * MS, .queue = 2 * SECONDS},
                             .frame = 5 * MS,
                             .duration = 30 * SECONDS,
                             .least_use = 75,
                             .most_wait = 150 * MS,
                             .most_loss = 0});
}

static void a_path_that_becomes_longer_is_soon_believed(void **state) {
    check(*state, (scenario){.link = {.rate = 10 * MBIT, .delay = 40 * MS},
                             .delay_before = 5 * MS,
                             .frame = 2 * MS,
                             .duration = 8 * SECONDS,
                             .least_use = 60,
                             .most_wait = 25 * MS});
}

static void the_start_of_a_transfer_does_not_delay_small_messages(void **state) {
    check(*state, (scenario){.link = {.rate = 10 * MBIT, .delay = 10 * MS, .queue = 200 * MS},
                             .frame = MS / 4,
                             .duration = 3500 * MS,
                             .least_use = 85,
                             .most_wait = 15 * MS,
                             .longest_wait = 20 * MS});
}

static void loss_does_not_starve_a_thin_link(void **state) {
    check(*state,
          (scenario){.link = {.rate = MBIT, .delay = 25 * MS, .queue = 500 * MS, .loss = 0.08F},
                     .frame = 2 * MS,
                     .duration = 20 * SECONDS,
                     .least_use = 75,
                     .most_wait = 40 * MS,
                     .most_loss = 10});
}

static void a_path_that_becomes_a_little_longer_is_soon_believed(void **state) {
    check(*state, (scenario){.link = {.rate = 10 * MBIT, .delay = 25 * MS},
                             .delay_before = 10 * MS,
                             .frame = 2 * MS,
                             .duration = 8 * SECONDS,
                             .least_use = 80,
                             .most_wait = 25 * MS});
}

static void a_receiver_that_runs_once_a_frame_does_not_slow_its_sender(void **state) {
    check(*state, (scenario){.link = {.rate = 50 * MBIT, .delay = MS / 2, .queue = 200 * MS},
                             .frame = MS / 2,
                             .host_frame = 16667,
                             .duration = 3 * SECONDS,
                             .least_use = 85,
                             .most_wait = 20 * MS});
}

static void bursts_of_loss_are_not_taken_for_an_overflow(void **state) {
    check(*state,
          (scenario){.link = {.rate = 10 * MBIT, .delay = 25 * MS, .loss = 0.05F, .burst = 4},
                     .frame = 2 * MS,
                     .duration = 20 * SECONDS,
                     .least_use = 80,
                     .most_wait = 25 * MS,
                     .most_loss = 7});
}

static void a_spell_of_heavy_loss_does_not_pin_the_window_afterwards(void **state) {
    check(*state, (scenario){.link = {.rate = 10 * MBIT, .delay = 25 * MS, .loss = 0.08F},
                             .loss_before = 0.35F,
                             .frame = 2 * MS,
                             .duration = 6 * SECONDS,
                             .least_use = 60,
                             .most_wait = 25 * MS,
                             .most_loss = 15});
}

static void a_small_send_limit_does_not_wait_for_delayed_acks(void **state) {
    check(*state, (scenario){.link = {.rate = 50 * MBIT, .delay = MS / 2},
                             .send_limit = 16 * KIB,
                             .frame = MS / 4,
                             .duration = 2 * SECONDS,
                             .least_use = 50,
                             .most_wait = 5 * MS});
}

/* It meets the first one's queue from its first packet, and so takes that for part of the path. */
static void a_late_sender_and_the_first_each_get_a_third(void **state) {
    const uint64_t delays[] = {MS, 10 * MS, 25 * MS};
    for (size_t i = 0; i < LENGTH(delays); i++) {
        world *w = world_renew(state, i);
        outcome result = {0};
        player *host = world_add_host(w, NULL);
        SET_LINK(host, ARNET_SIM_BOTH, .rate = 10 * MBIT, .delay = delays[i], .queue = 200 * MS);
        host->user = &result;
        host->on_event = count;
        host->keeps_no_log = true;
        host->frame_interval = MS;
        for (int senders = 0; senders < 2; senders++) {
            player *guest = world_add_guest(host, NULL);
            guest->user = &result;
            guest->on_frame = keep_sending;
            guest->frame_interval = MS;
            result = (outcome){0};
            world_run(w, senders ? 12 * SECONDS : 3 * SECONDS);
        }
        assert_in_range(result.bytes_from[2] * 100 / max64(result.bulk_bytes, 1), 34, 66);
    }
}

static void a_window_that_has_just_shrunk_holds_up_no_small_message(void **state) {
    (void)state;
    const pacer pace = {.tokens = 1};
    congestion control;
    congestion_init(&control, 1200, 0);
    control.last_round.window = 200 * KIB;
    control.window = 25 * KIB;
    assert_int_equal(pacer_allowance(&pace, &control, 200 * KIB), ALLOW_URGENT);
    control.last_round.window = control.window;
    assert_int_equal(pacer_allowance(&pace, &control, 200 * KIB), ALLOW_NOTHING);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_deep_queue_is_not_filled_even_in_time),
        WORLD_TEST(random_loss_is_not_taken_for_congestion),
        WORLD_TEST(jitter_is_not_taken_for_a_queue),
        WORLD_TEST(peers_that_run_once_a_frame_fill_the_link),
        WORLD_TEST(a_shallow_queue_is_not_overrun),
        WORLD_TEST(a_thin_link_is_kept_busy),
        WORLD_TEST(a_path_that_becomes_longer_is_soon_believed),
        WORLD_TEST(the_start_of_a_transfer_does_not_delay_small_messages),
        WORLD_TEST(loss_does_not_starve_a_thin_link),
        WORLD_TEST(a_path_that_becomes_a_little_longer_is_soon_believed),
        WORLD_TEST(a_receiver_that_runs_once_a_frame_does_not_slow_its_sender),
        WORLD_TEST(bursts_of_loss_are_not_taken_for_an_overflow),
        WORLD_TEST(a_spell_of_heavy_loss_does_not_pin_the_window_afterwards),
        WORLD_TEST(a_small_send_limit_does_not_wait_for_delayed_acks),
        WORLD_TEST(a_late_sender_and_the_first_each_get_a_third),
        cmocka_unit_test(a_window_that_has_just_shrunk_holds_up_no_small_message),
    };
    return RUN_TESTS(tests);
}
