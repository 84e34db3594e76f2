#include "support/property.h"

#include <inttypes.h>

enum { DEFAULT_SEEDS = 200 };

/* The sanitizers' own hook, absent from a build without them. */
void __sanitizer_set_death_callback(void (*callback)(void)) __attribute__((weak));

static bool seed_is_running;
static uint64_t running_seed;

static void print_running_seed(void) {
    if (seed_is_running)
        (void)fprintf(stderr, "replay this failure with ARNET_SEED=%" PRIu64 "\n", running_seed);
    seed_is_running = false;
}

int property_teardown(void **state) {
    print_running_seed();
    return world_teardown(state);
}

static bool read_setting(const char *name, uint64_t *number) {
    const char *text = getenv(name);
    if (!text || !*text)
        return false;
    *number = strtoull(text, NULL, 10);
    if (text[strspn(text, "0123456789")] || *number == 0)
        FAIL("%s must be a whole number above 0", name);
    return true;
}

uint64_t for_each_seed(void **state, void (*scenario)(world *w, void *user), void *user) {
    uint64_t first = 1;
    uint64_t count = DEFAULT_SEEDS;
    if (read_setting("ARNET_SEED", &first))
        count = 1;
    else
        read_setting("ARNET_SEEDS", &count);
    if (__sanitizer_set_death_callback)
        __sanitizer_set_death_callback(print_running_seed);

    world_renew(state, first);
    for (uint64_t i = 0; i < count; i++) {
        running_seed = first + i;
        seed_is_running = true;
        scenario(*state, user);
        world_renew(state, running_seed + 1); /* a leak counts against the seed that caused it */
        seed_is_running = false;
    }
    return count;
}

static float roll_direction(player *p, int32_t direction, float badness) {
    dice *d = &p->world->dice;
    arnet_sim_link link = {.delay = dice_below(d, (uint64_t)(80000 * badness))};
    if (dice_one_in(d, 2))
        link.jitter = dice_below(d, (uint64_t)(40000 * badness));
    if (!dice_one_in(d, 4))
        link.loss = dice_share(d, 0.2F * badness);
    if (dice_one_in(d, 3))
        link.burst = 1.5F + dice_share(d, 2.5F);
    if (dice_one_in(d, 3))
        link.duplicate = dice_share(d, 0.1F * badness);
    if (dice_one_in(d, 3))
        link.corrupt = dice_share(d, 0.03F * badness);
    if (dice_one_in(d, 3))
        link.rate = (uint64_t)((float)dice_between(d, MBIT / 2, 10 * MBIT) / badness);
    if (dice_share(d, 1) < 0.2F * badness)
        link.mtu = dice_between(d, 300, 1500);
    player_set_link(p, direction, link);
    return (1 - link.loss) * (1 - link.corrupt);
}

survival roll_network(player *p, bool is_host) {
    static const uint32_t frame_rates[] = {15, 30, 30, 60, 60, 90, 120};
    p->frame_interval = SECONDS / frame_rates[dice_below(&p->world->dice, LENGTH(frame_rates))];
    float badness = is_host ? 0.15F : 1;
    survival chances;
    chances.up = roll_direction(p, ARNET_SIM_UP, badness);
    chances.down = roll_direction(p, ARNET_SIM_DOWN, badness);
    return chances;
}

void storm_step(storm *s, const player *host) {
    world *w = host->world;
    if (world_now(w) >= s->until)
        storm_end(s);
    player *victim = w->players[dice_below(&w->dice, w->player_count)];
    if (!dice_one_in(&w->dice, 150) || victim == host ||
        arnet_state(victim->node) != ARNET_STATE_IN_SESSION)
        return;
    if (dice_one_in(&w->dice, 2)) {
        int32_t change = dice_one_in(&w->dice, 2) ? ARNET_SIM_NEW_PORT : ARNET_SIM_NEW_MACHINE;
        assert_ok(arnet_sim_rebind(w->sim, victim->station, change));
    } else if (!s->cut_off) {
        *s = (storm){victim, world_now(w) + dice_below(&w->dice, 1500 * MS)};
        player_cut_off(victim);
    }
}

void storm_end(storm *s) {
    if (s->cut_off)
        player_reconnect(s->cut_off);
    s->cut_off = NULL;
}
