/* Whole sessions in the simulator repeat, byte for byte and to the microsecond. */
#include "bare_sim.h"
#include "chatter.h"

typedef struct recorder {
    const arnet_sim *sim;
    uint64_t digest;
} recorder;

static int32_t record(void *user, int32_t from, int32_t to, const uint8_t *data, uint32_t size) {
    recorder *r = user;
    r->digest += arnet_sim_now(r->sim) + (uint64_t)(from * 4 + to);
    for (uint32_t i = 0; i < size; i++)
        r->digest = r->digest * 1000003 + data[i];
    return 1;
}

/* Runs every node, then jumps to the next moment at which anything happens. */
static void step(network *net, chatter *players) {
    for (int32_t station = A; station <= C; station++)
        chatter_frame(&players[station]);
    assert_true(arnet_sim_deadline(net->sim) < net->start + 60 * SECONDS);
    arnet_sim_advance(net->sim, arnet_sim_deadline(net->sim) - arnet_sim_now(net->sim));
}

static uint64_t play(network *net, uint64_t seed) {
    network_restart(net, seed);
    recorder r = {.sim = net->sim};
    chatter players[C + 1] = {0};
    arnet_sim_set_tap(net->sim, record, &r);
    int32_t trace = arnet_sim_add_trace(net->sim, "0 4\n0.5 1\n", 10);
    for (int32_t station = A; station <= C; station++) {
        players[station].node = net->nodes[station];
        assert_ok(LINK(net, station, BOTH, .delay = 10 * MS, .jitter = 5 * MS, .trace = trace,
                       .loss = 0.03F, .burst = 2, .duplicate = 0.02F, .corrupt = 0.01F));
    }
    chatter_host(&players[A]);
    chatter_join(&players[B], &net->addresses[A], 1);
    chatter_join(&players[C], &net->addresses[A], 1);
    while (players[B].joins < 3 || players[C].joins < 3)
        step(net, players);

    for (int i = 0; i < 20; i++)
        chatter_say(&players[B], 10000);
    while (players[C].received < 10)
        step(net, players);
    assert_ok(arnet_sim_rebind(net->sim, C, ARNET_SIM_NEW_MACHINE));
    while (players[C].received < 20)
        step(net, players);
    return r.digest; /* the simulator ends with the session and the tap still in place */
}

static void a_session_follows_from_its_seed_alone(void **state) {
    uint64_t reference = play(*state, 1);
    assert_int_equal(play(*state, 1), reference);
    assert_int_not_equal(play(*state, 2), reference);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        NETWORK_TEST(a_session_follows_from_its_seed_alone),
    };
    return RUN_TESTS(tests);
}
