/* Another program on the bus cannot pass for bluetoothd, even as root. */
#include "crew.h"

#include <systemd/sd-bus.h>

#define BUS "org.freedesktop.DBus"
#define BUS_PATH "/org/freedesktop/DBus"
#define CHARACTERISTIC "org.bluez.GattCharacteristic1"
#define GUEST_PATH "/org/bluez/hci0/dev_00_AA_01_01_00_01"

/* The bus numbers its connections, and nothing else connects while a test runs. */
static const char *name_after(sd_bus *bus) {
    const char *own = "";
    assert_true(sd_bus_get_unique_name(bus, &own) >= 0);
    return text(":1.%lu", strtoul(own + strlen(":1."), NULL, 10) + 1);
}

static void forge_signal(sd_bus *bus, const char *to, const char *path, const char *interface,
                         const char *name, const char *types, ...) {
    sd_bus_message *signal = NULL;
    va_list arguments;
    va_start(arguments, types);
    assert_true(sd_bus_message_new_signal(bus, &signal, path, interface, name) >= 0 &&
                sd_bus_message_appendv(signal, types, arguments) >= 0 &&
                sd_bus_send_to(bus, signal, to, NULL) >= 0);
    va_end(arguments);
    sd_bus_message_unref(signal);
}

static int keep_reply(sd_bus_message *reply, void *kept, sd_bus_error *unused) {
    (void)unused;
    *(sd_bus_message **)kept = sd_bus_message_ref(reply);
    return 1;
}

static void assert_denied(sd_bus *bus, const char *to, const char *path, const char *interface,
                          const char *method, const char *types, ...) {
    sd_bus_message *reply = NULL;
    va_list arguments;
    va_start(arguments, types);
    assert_true(sd_bus_call_method_asyncv(bus, NULL, to, path, interface, method, keep_reply,
                                          &reply, types, arguments) >= 0);
    va_end(arguments);
    AWAIT(sd_bus_process(bus, NULL) < 0 || reply);
    assert_true(sd_bus_message_is_method_error(reply, SD_BUS_ERROR_ACCESS_DENIED) > 0);
    /* It is the driver that refuses, and not the bus. */
    assert_string_equal(sd_bus_message_get_sender(reply), to);
    sd_bus_message_unref(reply);
}

static void its_signals_and_calls_change_nothing(void **state) {
    (void)state;
    require_rig();
    sd_bus *bus = NULL;
    assert_true(sd_bus_open_system(&bus) >= 0);
    const char *to = name_after(bus);
    member *host = start_host("hci0"), *guest = join("hci1", host);

    forge_signal(bus, to, BUS_PATH, BUS, "NameOwnerChanged", "sss", "org.bluez", "", "");
    forge_signal(bus, to, "/org/bluez/hci0", BUS ".Properties", "PropertiesChanged", "sa{sv}as",
                 "org.bluez.Adapter1", 1, "Powered", "b", false, 0);
    forge_signal(bus, to, "/", BUS ".ObjectManager", "InterfacesRemoved", "oas", "/org/bluez/hci0",
                 1, "org.bluez.Adapter1");
    assert_denied(bus, to, "/arnet/gatt/service/down", CHARACTERISTIC, "AcquireNotify", "a{sv}", 1,
                  "device", "o", GUEST_PATH);
    assert_denied(bus, to, "/arnet/gatt/service/up", CHARACTERISTIC, "WriteValue", "aya{sv}", 1, 0,
                  1, "device", "o", GUEST_PATH);
    assert_denied(bus, to, "/arnet/advertisement", "org.bluez.LEAdvertisement1", "Release", "");
    sd_bus_close_unref(bus);

    host->counts = guest->counts = true;
    await_exchange(host, guest);
    assert_int_equal(count_logged(host, ARNET_EVENT_RADIO), 1);
    assert_int_equal(count_logged(host, ARNET_EVENT_ERROR), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {CREW_TEST(its_signals_and_calls_change_nothing)};
    return RUN_TESTS(tests);
}
