/* Invite links, and addresses as text. What is accepted must survive being written and read. */
#include "fuzz/fuzzer.h"

#define must_allocate command_allocate /* as mk/fuzz.mk renames it */
#include "../../examples/peer/invite.h"

#include <arnet/udp.h>
#include <netdb.h>

/* No name ever reaches a name server. */
int __wrap_getaddrinfo(const char *name, const char *service, const struct addrinfo *hints,
                       struct addrinfo **found) {
    (void)service, (void)hints, (void)found;
    assert_in_range(strlen(name), 1, 254);
    return EAI_NONAME;
}

static void read_address(const char *text) {
    arnet_address address, again;
    char written[ARNET_UDP_ADDRESS_TEXT];
    int32_t result = arnet_udp_resolve(text, &address, 1, sizeof address);
    if (result == ARNET_ERROR_BAD_ADDRESS)
        return;
    assert_result(result, 1);
    assert_true(arnet_udp_format(&address, written, sizeof written) > 0);
    assert_result(arnet_udp_resolve(written, &again, 1, sizeof again), 1);
    assert_memory_equal(&address, &again, sizeof address);
}

static void read_link(const char *text) {
    struct invite invite, again;
    if (!invite_parse(text, &invite) || invite.ble)
        return;
    read_address(invite.address);
    struct buffer link = {0};
    invite_format(&link, "fe80::1%2", 7777, invite.code);
    assert_true(invite_parse(link.data, &again));
    assert_string_equal(again.address, "[fe80::1%2]:7777");
    assert_string_equal(again.code, invite.code);
    buffer_free(&link);
}

void fuzz(world *w, reader script) {
    (void)w;
    char *text = strndup((const char *)script.at, reader_left(&script));
    read_address(text);
    read_link(text);
    free(text);
}

static void add_seed(const char *text) {
    begin_seed();
    note_step(NULL, 0, text, strlen(text));
}

void make_seeds(void) {
    static const char *const places[] = {"192.0.2.7", "2001:db8::1", "fe80::1%lo",
                                         "::ffff:192.0.2.7", "host.example"};
    for (size_t i = 0; i < LENGTH(places); i++) {
        struct buffer link = {0};
        invite_format(&link, places[i], 7777, i % 2 ? "GRÜßE&=" : WORLD_CODE);
        add_seed(link.data);
        buffer_free(&link);
    }
    add_seed("[fe80::1%3]:65535");
    add_seed("ble:0123456789abcdef");
}
