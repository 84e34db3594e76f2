/* Whole sessions over the simulator's Bluetooth. */
#include "support/radio.h"

static const arnet_sim_radio stacks[] = {
    {.mtu = 23},
    {.mtu = 185, .queue = 1},
    {.mtu = 517, .interval = 15 * MS, .values_per_event = 6},
    {.mtu = 185, .shared_queue = 4},
    {.mtu = 23, .flags = ARNET_SIM_RADIO_NOTIFIES_ALL, .queue = 4096, .reorder = 0.3F},
    {.mtu = 517, .flags = ARNET_SIM_RADIO_NOTIFIES_ALL, .loss = 0.03F, .missed_events = 0.2F},
};

static void all_four_modes_and_a_large_message_cross_every_kind_of_stack(void **state) {
    for (size_t i = 0; i < LENGTH(stacks); i++) {
        world *w = world_renew(state, i);
        player *host = world_add_outdoor_host(w, stacks[i]);
        player *alice = world_add_outdoor_guest(host, stacks[i]);
        player *bob = world_add_outdoor_guest(host, stacks[i]);
        assert_true(link_is_on(alice, host, "ble") && link_is_on(host, bob, "ble"));
        world_run(w, 5 * SECONDS);
        for (int32_t mode = ARNET_RELIABLE_ORDERED; mode <= ARNET_UNRELIABLE_UNORDERED; mode++) {
            bool may_be_lost = mode > ARNET_RELIABLE_UNORDERED && stacks[i].loss > 0;
            size_t before = seen(bob, ARNET_EVENT_MESSAGE);
            do {
                assert_ok(SEND(alice, .to = bob->id, .type = 7, .mode = mode, .data_size = 300));
                world_run(w, 3 * SECONDS);
            } while (may_be_lost && seen(bob, ARNET_EVENT_MESSAGE) == before);
            const logged_event *message = await_event(bob, ARNET_EVENT_MESSAGE);
            assert_message(message, alice, 7, 300);
            assert_int_equal(message->code, mode);
        }
        assert_ok(SEND(alice, .to = bob->id, .type = 8, .data_size = 20 * KIB));
        assert_message(await_event(bob, ARNET_EVENT_MESSAGE), alice, 8, 20 * KIB);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(all_four_modes_and_a_large_message_cross_every_kind_of_stack),
    };
    return RUN_TESTS(tests);
}
