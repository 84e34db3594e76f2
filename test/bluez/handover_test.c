/* A change of host with nothing but Bluetooth, for which the successor has to advertise. */
#include "crew.h"

static void a_handover_loses_nothing_and_the_successor_admits_guests(void **state) {
    (void)state;
    require_rig();
    member *old = start_host("hci0"), *heir = join("hci1", old), *other = join("hci2", old);
    member *all[] = {old, heir, other};
    AWAIT(arnet_get_peers(heir->node, NULL, 0) == LENGTH(all));
    old->counts = heir->counts = other->counts = true;
    await_exchange(heir, other);

    uint32_t successor = arnet_self_id(heir->node);
    uint64_t start = clock_now();
    assert_ok(arnet_hand_over(old->node, successor));
    for (size_t i = 0; i < LENGTH(all); i++)
        assert_int_equal(await_event(all[i], ARNET_EVENT_HOST_CHANGED)->peer, successor);
    await_exchange(old, other);
    print_message("measured: messages flow through the successor %.1f s after the call\n",
                  (double)(clock_now() - start) / 1e6);
    for (size_t i = 0; i < LENGTH(all); i++) {
        await_all_counted(all[i], all[(i + 1) % LENGTH(all)]);
        assert_int_equal(count_logged(all[i], ARNET_EVENT_GAP), 0);
    }
    assert_int_equal(arnet_host_id(join("hci3", heir)->node), successor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CREW_TEST(a_handover_loses_nothing_and_the_successor_admits_guests)};
    return RUN_TESTS(tests);
}
