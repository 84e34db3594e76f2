/* What arnet_bluez_open() says when it cannot, and how it waits until it can. */
#include "crew.h"

#include <unistd.h>

enum { NOBODY = 65534 };

static void assert_says(const char *sentence, const char *words) {
    if (!strstr(sentence, words))
        FAIL("\"%s\" lacks \"%s\"", sentence, words);
}

/* Returns a node that has then opened it all the same. */
static member *assert_refused(const char *adapter, int32_t error, const char *words) {
    member *self = recruit();
    assert_result(open_adapter(self, adapter, 0), error);
    assert_says(arnet_error_detail(self->node), words);
    assert_result(arnet_ble_status(self->node), ARNET_ERROR_NO_TRANSPORT);

    assert_ok(open_adapter(self, adapter, ARNET_BLUEZ_WAIT_FOR_RADIO));
    assert_result(arnet_ble_status(self->node), error);
    const arnet_event *event = await_event(self, ARNET_EVENT_RADIO);
    assert_result(event->code, error);
    assert_says(event->data, words);
    return self;
}

static void await_radio(const member *self) {
    AWAIT(arnet_ble_status(self->node) == ARNET_OK);
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    require_rig();
    member *self = recruit();
    const int32_t invalid = ARNET_ERROR_INVALID_ARGUMENT;
    assert_result(arnet_bluez_open(NULL, NULL), invalid);
    assert_result(arnet_bluez_open(self->node, &(arnet_bluez_options){0}), invalid);
    assert_result(open_adapter(self, "hci0", 2), invalid);
    assert_result(open_adapter(self, "hci0/dev_00", 0), invalid);
    assert_result(open_adapter(self, repeated('h', 100), 0), invalid);
    assert_ok(arnet_bluez_open(self->node, NULL));
    assert_ok(arnet_ble_status(self->node));
    assert_result(open_adapter(self, "hci1", 0), ARNET_ERROR_LIMIT);
}

static void a_lack_of_memory_leaves_nothing_behind(void **state) {
    (void)state;
    require_rig();
    member *self = recruit();
    int32_t result = ARNET_ERROR_NO_MEMORY;
    for (uint64_t granted = 0; result == ARNET_ERROR_NO_MEMORY; granted++) {
        self->heap.fail_at = self->heap.requests + granted + 1;
        result = open_adapter(self, "hci0", 0);
    }
    test_heap_recover(&self->heap);
    assert_ok(result);
    assert_true(self->heap.failures > 0);
}

static void no_such_adapter(void **state) {
    (void)state;
    require_rig();
    assert_refused("hci9", ARNET_ERROR_NO_RADIO, "no Bluetooth LE adapter hci9");
}

static void no_bus_until_there_is_one(void **state) {
    (void)state;
    require_rig();
    setenv("DBUS_SYSTEM_BUS_ADDRESS", text("unix:path=%s", scratch_path("no-bus")), 1);
    member *self = assert_refused(NULL, ARNET_ERROR_NO_RADIO, "D-Bus");
    unsetenv("DBUS_SYSTEM_BUS_ADDRESS");
    await_radio(self);
}

static void no_bluetoothd_until_it_starts(void **state) {
    (void)state;
    require_rig();
    STACK("stop-daemon", "TERM");
    member *self = assert_refused(NULL, ARNET_ERROR_NO_RADIO, "bluetoothd is not running");
    STACK("start-daemon");
    await_radio(self);
}

static void an_adapter_that_is_off_until_it_is_on(void **state) {
    (void)state;
    require_rig();
    STACK("power", "hci0", "false");
    member *host = assert_refused("hci0", ARNET_ERROR_RADIO_OFF, "bluetoothctl power on");
    arnet_host_options options = {.size = sizeof options, .code = CODE};
    assert_ok(arnet_host(host->node, &options));
    member *on_another = recruit_on(NULL);
    STACK("power", "hci0", "true");
    assert_int_equal(find(on_another, host)->peers, 1);
}

static void no_permission_until_it_is_given(void **state) {
    (void)state;
    require_rig();
    STACK("deny", "nobody");
    assert_ok(seteuid(NOBODY));
    member *self = assert_refused("hci0", ARNET_ERROR_RADIO_DENIED, "no permission");
    assert_ok(seteuid(0));
    STACK("allow");
    await_radio(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {CREW_TEST(bad_arguments_are_refused),
                                       CREW_TEST(a_lack_of_memory_leaves_nothing_behind),
                                       CREW_TEST(no_such_adapter),
                                       CREW_TEST(no_bus_until_there_is_one),
                                       CREW_TEST(no_bluetoothd_until_it_starts),
                                       CREW_TEST(an_adapter_that_is_off_until_it_is_on),
                                       CREW_TEST(no_permission_until_it_is_given)};
    return RUN_TESTS(tests);
}
