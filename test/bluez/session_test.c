/* Sessions over the real kernel and bluetoothd. */
#include "crew.h"

#include <sodium.h>

enum { LARGE = 100 * 1024, LARGE_TYPE = 100 };

static const char *transport_to(const member *self, const member *other) {
    static arnet_peer_info info;
    info.size = sizeof info;
    assert_ok(arnet_get_peer(self->node, arnet_self_id(other->node), &info));
    return info.transport;
}

static bool has_message(const member *self, const member *sender, int32_t mode) {
    for (const arnet_event *event = self->log; event < self->log + self->logged; event++)
        if (event->kind == ARNET_EVENT_MESSAGE && event->peer == arnet_self_id(sender->node) &&
            event->type == (uint32_t)mode) {
            assert_int_equal(event->code, mode);
            assert_string_equal(event->data, "hello");
            return true;
        }
    return false;
}

/* An unreliable message may be lost, so that kind is sent again each second. */
static void exchange(const member *sender, const member *recipient, int32_t mode) {
    uint64_t send_at = 0;
    for (uint64_t end = clock_now() + PATIENCE; !has_message(recipient, sender, mode); run_crew()) {
        assert_true(clock_now() < end);
        if (clock_now() < send_at)
            continue;
        assert_ok(arnet_send(sender->node, arnet_self_id(recipient->node), (uint32_t)mode, mode,
                             "hello", 5));
        send_at = mode >= ARNET_UNRELIABLE_ORDERED ? clock_now() + SECONDS : ARNET_NEVER;
    }
}

static void send_large(const member *sender, member *recipient, const char *way) {
    static uint8_t noise[LARGE];
    randombytes_buf(noise, sizeof noise);
    uint64_t start = clock_now();
    assert_ok(arnet_send(sender->node, arnet_self_id(recipient->node), LARGE_TYPE,
                         ARNET_RELIABLE_ORDERED, noise, sizeof noise));
    const arnet_event *message;
    do
        message = await_event(recipient, ARNET_EVENT_MESSAGE);
    while (message->type != LARGE_TYPE);
    assert_int_equal(message->data_size, sizeof noise);
    assert_memory_equal(message->data, noise, sizeof noise);
    print_message("measured: 100 KiB %s at %.0f kB/s\n", way,
                  LARGE * 1e3 / (double)(clock_now() - start));
}

static int64_t score_of(const member *self) {
    arnet_value value;
    assert_ok(arnet_field_get(self->node, arnet_field(self->node, "game", "score"), &value));
    return value.kind == ARNET_KIND_INT ? value.integer : -1;
}

static void set_score(const member *host, int64_t score) {
    assert_ok(arnet_field_set_int(host->node, arnet_field(host->node, "game", "score"), score));
}

static void bluetooth_and_udp_guests_share_a_session(void **state) {
    (void)state;
    require_rig();
    member *host = start_host("hci0");
    int32_t port = open_loopback(host);
    set_score(host, 1);
    member *first = join("hci1", host), *second = join("hci2", host), *wired = recruit();
    open_loopback(wired);
    assert_ok(arnet_udp_join(wired->node, text("127.0.0.1:%d", port), CODE));
    await_event(wired, ARNET_EVENT_JOINED);

    member *all[] = {host, first, second, wired};
    for (size_t i = 0; i < LENGTH(all); i++) {
        assert_int_equal(score_of(all[i]), 1);
        AWAIT(arnet_get_peers(all[i]->node, NULL, 0) == LENGTH(all));
    }
    assert_string_equal(transport_to(host, first), "ble");
    assert_string_equal(transport_to(host, second), "ble");
    assert_string_equal(transport_to(host, wired), "udp");

    for (size_t from = 0; from < LENGTH(all); from++)
        for (size_t to = 0; to < LENGTH(all); to++)
            for (int32_t mode = 0; from != to && mode <= ARNET_UNRELIABLE_UNORDERED; mode++)
                exchange(all[from], all[to], mode);

    send_large(host, first, "from the host to one of two guests");
    send_large(first, host, "from a guest to the host");
    send_large(second, first, "from guest to guest");
    send_large(wired, second, "from a UDP guest to a Bluetooth guest");

    set_score(host, 2);
    AWAIT(score_of(first) == 2 && score_of(second) == 2 && score_of(wired) == 2);

    uint32_t leaver = arnet_self_id(first->node);
    assert_ok(arnet_leave(first->node, PATIENCE));
    assert_int_equal(await_event(first, ARNET_EVENT_LEFT)->code, ARNET_REASON_LEFT);
    assert_int_equal(await_event(second, ARNET_EVENT_PEER_LEFT)->peer, leaver);
    STACK("await-apart", "hci1", HOST_ADDRESS);
    assert_ok(arnet_end_session(host->node, PATIENCE));
    assert_int_equal(await_event(second, ARNET_EVENT_LEFT)->code, ARNET_REASON_HOST_LEFT);
    for (size_t i = 0; i < LENGTH(all); i++)
        assert_int_equal(count_logged(all[i], ARNET_EVENT_ERROR), 0);
}

static void a_wrong_code_is_refused_and_the_right_one_then_works(void **state) {
    (void)state;
    require_rig();
    member *host = start_host("hci0"), *guest = recruit_on("hci1");
    const arnet_address *address = &find(guest, host)->address;
    start_join(guest, address, "WRONG1");
    assert_int_equal(await_event(guest, ARNET_EVENT_REFUSED)->code, ARNET_REASON_WRONG_CODE);
    assert_int_equal(count_logged(host, ARNET_EVENT_PEER_JOINED), 0);
    start_join(guest, address, CODE);
    await_event(guest, ARNET_EVENT_JOINED);
    send_large(host, guest, "from the host to its only guest");

    /* bluetoothd would keep the connection for ever. */
    dismiss(guest);
    STACK("await-apart", "hci1", HOST_ADDRESS);
}

/* BlueZ then has the new host on record as a device without the service. */
static void a_former_guest_can_host(void **state) {
    (void)state;
    require_rig();
    member *first = start_host("hci0"), *second = join("hci1", first);
    assert_ok(arnet_end_session(first->node, PATIENCE));
    await_event(first, ARNET_EVENT_LEFT);
    await_event(second, ARNET_EVENT_LEFT);
    STACK("await-apart", "hci1", HOST_ADDRESS);

    arnet_host_options options = {.size = sizeof options, .code = CODE};
    assert_ok(arnet_host(second->node, &options));
    start_join(first, &find(first, second)->address, CODE);
    await_event(first, ARNET_EVENT_JOINED);
}

static void a_guest_moves_to_bluetooth_when_its_udp_dies_and_back(void **state) {
    (void)state;
    require_rig();
    member *host = start_host("hci0"), *guest = recruit_on("hci1");
    int32_t port = open_loopback(host);
    open_loopback(guest);
    assert_ok(arnet_udp_join(guest->node, text("127.0.0.1:%d", port), CODE));
    uint32_t id = await_event(guest, ARNET_EVENT_JOINED)->peer;
    host->counts = guest->counts = true;

    for (int round = 0; round < 2; round++) {
        await_exchange(host, guest);
        STACK("loopback", "down");
        AWAIT(strcmp(transport_to(guest, host), "ble") == 0);
        assert_string_equal(await_event(guest, ARNET_EVENT_TRANSPORT)->data, "ble");
        assert_string_equal(await_event(host, ARNET_EVENT_TRANSPORT)->data, "ble");
        await_exchange(host, guest);

        STACK("loopback", "up");
        assert_string_equal(await_event(guest, ARNET_EVENT_TRANSPORT)->data, "udp");
        assert_string_equal(await_event(host, ARNET_EVENT_TRANSPORT)->data, "udp");
    }
    await_exchange(host, guest);
    await_all_counted(host, guest);
    assert_int_equal(arnet_self_id(guest->node), id);
    assert_int_equal(count_logged(host, ARNET_EVENT_PEER_JOINED), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CREW_TEST(bluetooth_and_udp_guests_share_a_session),
        CREW_TEST(a_wrong_code_is_refused_and_the_right_one_then_works),
        CREW_TEST(a_former_guest_can_host),
        CREW_TEST(a_guest_moves_to_bluetooth_when_its_udp_dies_and_back)};
    return RUN_TESTS(tests);
}
