/* What a guest may send, as checked by its own calls and again by the host. */
#include "support/world.h"

static void set_rights(trio t, const player *p, uint32_t rights) {
    assert_ok(arnet_set_rights(t.host->node, p->id, rights));
    world_run(t.world, 100 * MS);
    world_forget_events(t.world);
}

static void a_guest_starts_with_all_rights_but_the_withheld(void **state) {
    player *generous = world_add_host(*state, NULL);
    assert_int_equal(peer_info(generous, world_add_guest(generous, NULL)).rights, ARNET_RIGHTS_ALL);

    player *strict = world_add(*state, NULL);
    assert_ok(
        player_host(strict, &(arnet_host_options){.withheld_rights = ARNET_RIGHT_SEND_TO_GUESTS}));
    player *guest = world_add_guest(strict, NULL);
    assert_int_equal(peer_info(guest, guest).rights, ~ARNET_RIGHT_SEND_TO_GUESTS);
    assert_int_equal(peer_info(guest, strict).rights, ARNET_RIGHTS_ALL);
}

static void everyone_hears_of_new_rights_and_late_joiners_see_them(void **state) {
    trio t = world_trio(*state, NULL);
    assert_ok(arnet_set_rights(t.host->node, t.alice->id, ARNET_RIGHT_SEND_TO_HOST));
    for (uint32_t i = 0; i < 3; i++) {
        const logged_event *event = await_event(t.world->players[i], ARNET_EVENT_RIGHTS);
        assert_int_equal(event->peer, t.alice->id);
        assert_int_equal(event->type, ARNET_RIGHT_SEND_TO_HOST);
        assert_int_equal(peer_info(t.world->players[i], t.alice).rights, ARNET_RIGHT_SEND_TO_HOST);
    }
    assert_int_equal(peer_info(world_add_guest(t.host, NULL), t.alice).rights,
                     ARNET_RIGHT_SEND_TO_HOST);
}

static void a_send_needs_the_right_for_each_of_its_recipients(void **state) {
    trio t = world_trio(*state, NULL);
    const uint32_t both = ARNET_RIGHT_SEND_TO_HOST | ARNET_RIGHT_SEND_TO_GUESTS;
    const uint32_t list[] = {t.bob->id, t.host->id};
    const struct {
        uint32_t to, list_size, needs;
    } sends[] = {
        {ARNET_TO_HOST, 0, ARNET_RIGHT_SEND_TO_HOST},
        {t.host->id, 0, ARNET_RIGHT_SEND_TO_HOST},
        {t.bob->id, 0, ARNET_RIGHT_SEND_TO_GUESTS},
        {ARNET_TO_LIST, 1, ARNET_RIGHT_SEND_TO_GUESTS},
        {ARNET_TO_LIST, 2, both},
        {ARNET_TO_OTHERS, 0, both},
        {ARNET_TO_ALL, 0, both},
    };
    for (uint32_t rights = 0; rights <= both; rights++) {
        for (size_t i = 0; i < LENGTH(sends); i++) {
            set_rights(t, t.alice, rights);
            uint32_t reached = (rights & sends[i].needs) == sends[i].needs ? sends[i].needs : 0;
            assert_result(
                SEND(t.alice, .to = sends[i].to, .peers = list, .peer_count = sends[i].list_size),
                reached ? ARNET_OK : ARNET_ERROR_NOT_PERMITTED);
            world_run(t.world, 100 * MS);
            assert_int_equal(seen(t.host, ANY_EVENT), (reached & ARNET_RIGHT_SEND_TO_HOST) != 0);
            assert_int_equal(seen(t.bob, ANY_EVENT), (reached & ARNET_RIGHT_SEND_TO_GUESTS) != 0);
            assert_int_equal(seen(t.alice, ANY_EVENT), reached && sends[i].to == ARNET_TO_ALL);
        }
    }
}

static void a_spectator_still_receives(void **state) {
    trio t = world_trio(*state, NULL);
    set_rights(t, t.alice, ARNET_RIGHTS_NONE);
    assert_ok(SEND(t.bob, .to = ARNET_TO_OTHERS, .type = 1, .data_size = 1 * MIB));
    assert_message(await_event(t.alice, ARNET_EVENT_MESSAGE), t.bob, 1, 1 * MIB);
}

static void the_host_refuses_on_arrival_what_was_sent_before_the_news(void **state) {
    trio t = world_trio(*state, NULL);
    for (int32_t mode = 0; mode < 4; mode++)
        assert_ok(SEND(t.alice, .to = ARNET_TO_OTHERS, .mode = mode, .data_size = 10));
    assert_ok(SEND(t.alice, .to = ARNET_TO_OTHERS, .data_size = 200 * KIB));
    assert_ok(arnet_set_rights(t.host->node, t.alice->id, ARNET_RIGHT_SEND_TO_HOST));
    world_run(t.world, 2 * SECONDS);

    assert_int_equal(seen(t.bob, ANY_EVENT), 1);
    assert_int_equal(seen(t.host, ARNET_EVENT_MESSAGE), 0);
    assert_int_equal(peer_info(t.host, t.alice).rejected, 5);
    assert_int_equal(seen(t.host, ARNET_EVENT_ERROR), 1);
    const logged_event *error = last_event(t.host, ARNET_EVENT_ERROR);
    assert_int_equal(error->code, ARNET_ERROR_NOT_PERMITTED);
    assert_int_equal(error->peer, t.alice->id);
    assert_true(error->data_size > 0);

    set_rights(t, t.alice, ARNET_RIGHTS_ALL);
    assert_ok(SEND(t.alice, .to = ARNET_TO_OTHERS, .type = 2));
    assert_message(await_event(t.bob, ARNET_EVENT_MESSAGE), t.alice, 2, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_guest_starts_with_all_rights_but_the_withheld),
        WORLD_TEST(everyone_hears_of_new_rights_and_late_joiners_see_them),
        WORLD_TEST(a_send_needs_the_right_for_each_of_its_recipients),
        WORLD_TEST(a_spectator_still_receives),
        WORLD_TEST(the_host_refuses_on_arrival_what_was_sent_before_the_news),
    };
    return RUN_TESTS(tests);
}
