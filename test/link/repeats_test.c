/* Small reliable messages at 60 Hz: how long losses delay them, and what the spare copies cost. */
#include "support/world.h"

enum { FRAME = 16667, SIZE = 32, MESSAGES = 3000, ONE_PACKET = SIZE + 29 };

typedef struct tally {
    uint32_t sent, arrived;
    uint64_t next_at;
    uint64_t delays[MESSAGES];
} tally;

static void send_beat(player *guest) {
    tally *beats = guest->user;
    uint64_t stamp[SIZE / 8] = {world_now(guest->world)};
    if (stamp[0] < beats->next_at)
        return;
    beats->next_at += FRAME;
    beats->sent++;
    assert_ok(arnet_send(guest->node, ARNET_TO_HOST, 1, ARNET_RELIABLE_ORDERED, stamp, SIZE));
}

static void take_beat(player *host, const arnet_event *event) {
    tally *beats = host->user;
    uint64_t sent_at = 0;
    if (event->kind != ARNET_EVENT_MESSAGE || beats->arrived == MESSAGES)
        return;
    memcpy(&sent_at, event->data, sizeof sent_at);
    beats->delays[beats->arrived++] = world_now(host->world) - sent_at;
}

typedef struct outcome {
    uint64_t p99;
    uint64_t bytes_each;
} outcome;

static int compare(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static outcome run_beats(world *w, arnet_sim_link link, uint64_t frame) {
    static tally beats;
    player *host = world_add_host(w, NULL);
    player *guest = world_add(w, NULL);
    player_set_link(guest, ARNET_SIM_BOTH, link);
    assert_ok(player_join(guest, host, WORLD_CODE));
    assert_int_equal(await_verdict(guest), ARNET_REASON_NONE);
    beats = (tally){.next_at = world_now(w)};
    guest->frame_interval = frame;
    host->frame_interval = frame + frame / 300; /* so that the two drift through every phase */
    host->user = guest->user = &beats;
    host->keeps_no_log = true;
    host->on_event = take_beat;
    guest->on_frame = send_beat;
    uint64_t before = guest->bytes_sent;
    RUN_UNTIL(w, beats.arrived == MESSAGES);
    qsort(beats.delays, MESSAGES, sizeof *beats.delays, compare);
    return (outcome){beats.delays[MESSAGES * 99 / 100], (guest->bytes_sent - before) / beats.sent};
}

static void a_single_loss_costs_one_frame(void **state) {
    outcome result = run_beats(*state, (arnet_sim_link){.delay = 25 * MS, .loss = 0.05F}, MS);
    assert_in_range(result.p99, 25 * MS, 25 * MS + FRAME + 3 * MS);
}

/* News of the loss, and then the repair, would take three trips after the burst has ended. */
static void a_burst_of_losses_is_repaired_before_news_of_it(void **state) {
    outcome result =
        run_beats(*state, (arnet_sim_link){.delay = 25 * MS, .loss = 0.05F, .burst = 4}, MS);
    assert_in_range(result.p99, 25 * MS, 125 * MS);
}

static void a_path_without_loss_carries_almost_no_copies(void **state) {
    const arnet_sim_link links[] = {{.delay = MS},
                                    {.delay = 25 * MS},
                                    {.delay = 25 * MS, .jitter = 10 * MS},
                                    {.delay = 150 * MS},
                                    {.delay = 25 * MS, .rate = 60000, .queue = SECONDS}};
    const uint64_t frames[] = {MS, FRAME};
    for (size_t i = 0; i < LENGTH(links) * LENGTH(frames); i++) {
        outcome result = run_beats(world_renew(state, i), links[i / 2], frames[i % 2]);
        assert_in_range(result.bytes_each, ONE_PACKET, ONE_PACKET * 11 / 10);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_single_loss_costs_one_frame),
        WORLD_TEST(a_burst_of_losses_is_repaired_before_news_of_it),
        WORLD_TEST(a_path_without_loss_carries_almost_no_copies),
    };
    return RUN_TESTS(tests);
}
