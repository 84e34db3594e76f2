/* Handlers: which one an event goes to, and what it may do there. */
#include "support/world.h"

typedef struct counter {
    uint32_t calls;
    arnet_event latest;
} counter;

static void count(arnet_node *node, const arnet_event *event, void *user) {
    (void)node;
    counter *c = user;
    c->calls++;
    c->latest = *event;
}

static void post(player *host, uint32_t type) {
    assert_ok(SEND(host, .to = ARNET_TO_ALL, .type = type));
}

static void a_message_goes_to_the_most_specific_handler(void **state) {
    player *host = world_add_host(*state, NULL);
    arnet_node *node = host->node;
    counter typed = {0};
    counter other = {0};
    counter any = {0};
    assert_ok(arnet_on_event(node, count, &any));
    assert_ok(arnet_on_other_messages(node, count, &other));
    assert_ok(arnet_on_message(node, 0, count, &typed));
    post(host, 0);
    post(host, 1);
    assert_result(arnet_dispatch(node), 2);
    assert_true(typed.calls == 1 && typed.latest.type == 0);
    assert_true(other.calls == 1 && other.latest.type == 1);

    assert_ok(arnet_on_message(node, 0, NULL, NULL));
    post(host, 0);
    assert_result(arnet_dispatch(node), 1);
    assert_ok(arnet_on_other_messages(node, NULL, NULL));
    post(host, 0);
    assert_result(arnet_dispatch(node), 1);
    assert_ok(arnet_on_event(node, NULL, NULL));
    post(host, 0);
    assert_result(arnet_dispatch(node), 1);
    assert_result(arnet_dispatch(node), 0);
    assert_true(typed.calls == 1 && other.calls == 2 && any.calls == 1);
}

static void many_handlers_can_be_set_replaced_and_removed(void **state) {
    player *host = world_add_host(*state, NULL);
    static counter counters[1000];
    counter replaced = {0};
    for (uint32_t i = 0; i < LENGTH(counters); i++)
        assert_ok(arnet_on_message(host->node, ~(i << 20), count, &replaced));
    for (uint32_t i = 0; i < LENGTH(counters); i++) {
        assert_ok(arnet_on_message(host->node, ~(i << 20), i % 3 ? count : NULL, &counters[i]));
        post(host, ~(i << 20));
    }
    assert_result(arnet_dispatch(host->node), LENGTH(counters));
    for (uint32_t i = 0; i < LENGTH(counters); i++)
        assert_int_equal(counters[i].calls, i % 3 != 0);
    assert_int_equal(replaced.calls, 0);
}

static void a_types_handler_gets_the_message_but_not_its_progress(void **state) {
    trio t = world_trio(*state, NULL);
    counter typed = {0};
    counter any = {0};
    t.bob->dispatches = true;
    assert_ok(arnet_on_message(t.bob->node, 5, count, &typed));
    assert_ok(arnet_on_event(t.bob->node, count, &any));
    SET_LINK(t.alice, ARNET_SIM_UP, .rate = 2 * MBIT);
    assert_ok(SEND(t.alice, .to = t.bob->id, .type = 5, .data_size = 100 * KIB));
    RUN_UNTIL(t.world, typed.calls > 0);
    assert_int_equal(typed.latest.kind, ARNET_EVENT_MESSAGE);
    assert_int_equal(any.latest.kind, ARNET_EVENT_RECEIVE_PROGRESS);
}

static void a_fields_hook_takes_its_changes_in_every_session(void **state) {
    player *guest = world_add(*state, NULL);
    counter hooked = {0};
    counter any = {0};
    int32_t field = arnet_field(guest->node, NULL, "hooked");
    guest->dispatches = true;
    assert_result(arnet_on_field(guest->node, field + 1, count, NULL), ARNET_ERROR_NOT_FOUND);
    assert_ok(arnet_on_field(guest->node, field, count, &hooked));
    assert_ok(arnet_on_event(guest->node, count, &any));
    for (uint32_t session = 1; session <= 3; session++) {
        if (session == 3)
            assert_ok(arnet_on_field(guest->node, field, NULL, NULL));
        player *host = world_add_host(*state, NULL);
        assert_ok(arnet_field_set_int(host->node, arnet_field(host->node, NULL, "plain"), 1));
        assert_ok(arnet_field_set_int(host->node, arnet_field(host->node, NULL, "hooked"), 1));
        assert_ok(player_join(guest, host, WORLD_CODE));
        world_run(*state, 200 * MS);
        assert_ok(arnet_end_session(host->node, 0));
        world_run(*state, 200 * MS);
    }
    assert_int_equal(hooked.calls, 2);
    assert_int_equal(hooked.latest.id, field);
    assert_int_equal(any.calls, 3 * 4 + 1); /* PEER_JOINED, FIELD, JOINED and LEFT each time */
}

static void echo(arnet_node *node, const arnet_event *event, void *user) {
    count(node, event, user);
    for (int i = 0; i < 100; i++)
        assert_ok(arnet_send(node, ARNET_TO_ALL, 0, 0, event->data, event->data_size));
    assert_string_equal(event->data, "again");
}

static void events_that_handlers_cause_wait_for_the_next_dispatch(void **state) {
    arnet_node *node = world_add_host(*state, NULL)->node;
    counter echoes = {0};
    assert_ok(arnet_on_message(node, 0, echo, &echoes));
    assert_ok(arnet_send(node, ARNET_TO_ALL, 0, 0, "again", 5));
    assert_int_equal(echoes.calls, 0);
    assert_result(arnet_dispatch(node), 1);
    assert_result(arnet_dispatch(node), 100);
    assert_int_equal(echoes.calls, 101);
}

static void run_once(arnet_node *node, const arnet_event *event, void *user) {
    count(node, event, user);
    for (uint32_t type = 1; type < 100; type++)
        assert_ok(arnet_on_message(node, type, count, user));
    assert_ok(arnet_on_message(node, 0, NULL, NULL));
}

static void a_handler_may_change_the_handlers(void **state) {
    player *host = world_add_host(*state, NULL);
    counter c = {0};
    assert_ok(arnet_on_message(host->node, 0, run_once, &c));
    post(host, 0);
    post(host, 0);
    post(host, 99);
    assert_result(arnet_dispatch(host->node), 3);
    assert_true(c.calls == 2 && c.latest.type == 99);
}

static void rewrite(arnet_node *node, const arnet_event *event, void *user) {
    const arnet_field_change *change = event->data;
    count(node, event, user);
    assert_ok(arnet_field_set_text(node, (int32_t)event->id, "corrected"));
    for (char name[] = "A"; name[0] <= 'z'; name[0]++)
        assert_true(arnet_field(node, NULL, name) > 0);
    assert_string_equal(change->name, "text");
    assert_string_equal(change->new_value->data,
                        ((counter *)user)->calls == 1 ? "typo" : "corrected");
}

static void a_hook_may_write_its_own_field(void **state) {
    arnet_node *node = world_add_host(*state, NULL)->node;
    counter c = {0};
    int32_t field = arnet_field(node, NULL, "text");
    assert_ok(arnet_on_field(node, field, rewrite, &c));
    assert_ok(arnet_field_set_text(node, field, "typo"));
    assert_result(arnet_dispatch(node), 1);
    assert_result(arnet_dispatch(node), 1);
    assert_result(arnet_dispatch(node), 0);
}

static void a_hook_makes_a_handle_from_an_event_outlast_its_session(void **state) {
    trio t = world_trio(*state, NULL);
    assert_ok(arnet_field_set_int(t.host->node, arnet_field(t.host->node, NULL, "found"), 1));
    int32_t field = (int32_t)await_event(t.bob, ARNET_EVENT_FIELD)->id;
    assert_ok(arnet_on_field(t.bob->node, field, count, &(counter){0}));
    assert_ok(arnet_end_session(t.host->node, 0));
    await_event(t.bob, ARNET_EVENT_LEFT);
    assert_ok(player_host(t.bob, NULL));
    assert_int_equal(arnet_field(t.bob->node, NULL, "found"), field);
    assert_string_equal(arnet_field_name(t.bob->node, field), "found");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_message_goes_to_the_most_specific_handler),
        WORLD_TEST(many_handlers_can_be_set_replaced_and_removed),
        WORLD_TEST(a_types_handler_gets_the_message_but_not_its_progress),
        WORLD_TEST(a_fields_hook_takes_its_changes_in_every_session),
        WORLD_TEST(events_that_handlers_cause_wait_for_the_next_dispatch),
        WORLD_TEST(a_handler_may_change_the_handlers),
        WORLD_TEST(a_hook_may_write_its_own_field),
        WORLD_TEST(a_hook_makes_a_handle_from_an_event_outlast_its_session),
    };
    return RUN_TESTS(tests);
}
