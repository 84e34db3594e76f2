/* A session outlives trouble with the stack, while both ends send numbers that must all arrive. */
#include "crew.h"

#include <sys/socket.h>
#include <unistd.h>

static member *host, *guest;

static void start_counting(void) {
    require_rig();
    host = start_host("hci0");
    guest = join("hci1", host);
    host->counts = guest->counts = true;
    await_exchange(host, guest);
}

/* A stack that starts may pass through other states on its way. */
static void await_radio(member *self, int32_t status) {
    while (await_event(self, ARNET_EVENT_RADIO)->code != status)
        continue;
}

static void assert_nothing_lost(void) {
    await_all_counted(host, guest);
    assert_int_equal(count_logged(host, ARNET_EVENT_PEER_JOINED), 1);
    assert_int_equal(count_logged(host, ARNET_EVENT_PEER_LEFT), 0);
}

static void await_recovery(const char *from_what) {
    uint64_t start = clock_now();
    await_exchange(host, guest);
    print_message("measured: messages flow %.1f s after %s\n", (double)(clock_now() - start) / 1e6,
                  from_what);
}

static void switch_off_and_on(member *self, const char *adapter) {
    STACK("power", adapter, "false");
    assert_result(await_event(self, ARNET_EVENT_RADIO)->code, ARNET_ERROR_RADIO_OFF);
    STACK("power", adapter, "true");
    assert_ok(await_event(self, ARNET_EVENT_RADIO)->code);
    await_recovery(text("the %s's adapter is back", self == host ? "host" : "guest"));
}

static void either_adapter_goes_off_and_on(void **state) {
    (void)state;
    start_counting();
    switch_off_and_on(guest, "hci1");
    switch_off_and_on(host, "hci0");
    assert_nothing_lost();
}

static void await_restart(const char *of_what) {
    member *both[] = {host, guest};
    for (size_t i = 0; i < LENGTH(both); i++) {
        await_radio(both[i], ARNET_ERROR_NO_RADIO);
        await_radio(both[i], ARNET_OK);
    }
    await_recovery(text("%s is back", of_what));
}

static void bluetoothd_restarts_and_crashes(void **state) {
    (void)state;
    start_counting();
    STACK("stop-daemon", "TERM");
    STACK("start-daemon");
    await_restart("a stopped bluetoothd");
    STACK("stop-daemon", "KILL");
    STACK("start-daemon");
    await_restart("a killed bluetoothd");
    assert_nothing_lost();
}

static void the_bus_restarts(void **state) {
    (void)state;
    start_counting();
    STACK("restart-bus");
    await_restart("the bus");
    assert_nothing_lost();
}

/* Its name goes before its sockets do, as can happen when a program is killed. With freed memory
 * overwritten, bluetoothd crashes if it uses any. */
static void bluetoothd_outlives_a_guest_that_drops_off_the_bus(void **state) {
    (void)state;
    require_rig();
    STACK("stop-daemon", "TERM");
    STACK("start-daemon", "GLIBC_TUNABLES=glibc.malloc.perturb=165:glibc.malloc.tcache_count=0");
    start_counting();
    arnet_descriptor epoll_and_bus[2];
    assert_int_equal(arnet_get_descriptors(guest->node, epoll_and_bus, 2, sizeof *epoll_and_bus),
                     2);
    assert_ok(shutdown((int)epoll_and_bus[1].handle, SHUT_RDWR));
    sleep(2);

    await_radio(guest, ARNET_ERROR_NO_RADIO);
    await_radio(guest, ARNET_OK);
    assert_int_equal(count_logged(host, ARNET_EVENT_RADIO), 1);
    await_exchange(host, guest);
    assert_nothing_lost();
    STACK("stop-daemon", "KILL");
    STACK("start-daemon");
}

/* Its device stays connected, and only the service vanishes. */
static void a_guest_lets_go_of_a_host_that_is_gone_and_finds_the_next(void **state) {
    (void)state;
    start_counting();
    await_all_counted(host, guest);
    assert_ok(arnet_end_session(host->node, PATIENCE)); /* or the guest would succeed it */
    dismiss(host);
    STACK("await-apart", "hci1", HOST_ADDRESS);
    AWAIT(arnet_state(guest->node) == ARNET_STATE_IDLE || arnet_leave(guest->node, 1) != ARNET_OK);

    host = start_host("hci0");
    start_join(guest, &find(guest, host)->address, CODE);
    AWAIT(count_logged(guest, ARNET_EVENT_JOINED) == 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CREW_TEST(either_adapter_goes_off_and_on), CREW_TEST(bluetoothd_restarts_and_crashes),
        CREW_TEST(the_bus_restarts), CREW_TEST(bluetoothd_outlives_a_guest_that_drops_off_the_bus),
        CREW_TEST(a_guest_lets_go_of_a_host_that_is_gone_and_finds_the_next)};
    return RUN_TESTS(tests);
}
