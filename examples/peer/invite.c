#include "invite.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <sodium.h>
#include <string.h>

#define SCHEME "arnet://"

/* How likely another device is to reach this address; 0 if it is of no use in a link. */
static int reach(const struct ifaddrs *interface, int family) {
    const struct sockaddr *address = interface->ifa_addr;
    if (!address || !(interface->ifa_flags & IFF_RUNNING) || interface->ifa_flags & IFF_LOOPBACK ||
        (family != AF_UNSPEC && address->sa_family != family))
        return 0;
    int on_a_lan = interface->ifa_flags & IFF_POINTOPOINT ? 0 : 2;
    if (address->sa_family == AF_INET)
        return on_a_lan + 2;
    /* A link-local address needs a zone, which only the other device can name. */
    if (address->sa_family == AF_INET6 &&
        !IN6_IS_ADDR_LINKLOCAL(&((const struct sockaddr_in6 *)address)->sin6_addr))
        return on_a_lan + 1;
    return 0;
}

static const char *own_address(int family, char text[INET6_ADDRSTRLEN]) {
    const char *found = "127.0.0.1";
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0)
        return found;
    int best = 0;
    for (const struct ifaddrs *at = interfaces; at; at = at->ifa_next) {
        if (reach(at, family) <= best)
            continue;
        best = reach(at, family);
        const void *bytes = &((const struct sockaddr_in *)at->ifa_addr)->sin_addr;
        if (at->ifa_addr->sa_family == AF_INET6)
            bytes = &((const struct sockaddr_in6 *)at->ifa_addr)->sin6_addr;
        inet_ntop(at->ifa_addr->sa_family, bytes, text, INET6_ADDRSTRLEN);
        found = text;
    }
    freeifaddrs(interfaces);
    return found;
}

static bool is_wildcard(const char *bind, int family) {
    struct in6_addr address = IN6ADDR_ANY_INIT;
    return inet_pton(family, bind, &address) == 1 && IN6_IS_ADDR_UNSPECIFIED(&address);
}

static void percent_encode(struct buffer *out, const char *text, const char *also_plain) {
    for (; *text; text++) {
        unsigned char c = (unsigned char)*text;
        buffer_format(out, isalnum(c) || strchr(also_plain, c) ? "%c" : "%%%02X", c);
    }
}

void invite_format(struct buffer *link, const char *bind, int32_t port, const char *code) {
    char own[INET6_ADDRSTRLEN];
    const char *address = bind;
    if (!bind || is_wildcard(bind, AF_INET6))
        address = own_address(AF_UNSPEC, own);
    else if (is_wildcard(bind, AF_INET))
        address = own_address(AF_INET, own);

    bool bracketed = strchr(address, ':') != NULL;
    buffer_print(link, bracketed ? SCHEME "[" : SCHEME);
    percent_encode(link, address, "-._~:");
    buffer_format(link, "%s:%d%s", bracketed ? "]" : "", port, *code ? "?code=" : "");
    percent_encode(link, code, "-._~");
}

static bool percent_decode(struct span text, char *out, size_t capacity) {
    size_t size = 0;
    for (size_t at = 0; at < text.size; at++) {
        uint8_t c = (uint8_t)text.data[at];
        if (c == '%') {
            if (text.size - at < 3 ||
                sodium_hex2bin(&c, 1, text.data + at + 1, 2, NULL, NULL, NULL))
                return false;
            at += 2;
        }
        if (c == '\0' || size + 1 == capacity)
            return false;
        out[size++] = (char)c;
    }
    out[size] = '\0';
    return true;
}

static bool parse_link(struct span rest, struct invite *invite) {
    struct span query, path, address, parameter;
    span_split(&rest, '#', &query);
    span_split(&query, '?', &path);
    span_split(&path, '/', &address);
    while (query.size) { /* other parameters are for other versions */
        span_split(&query, '&', &parameter);
        if (span_skip(&parameter, "code=") &&
            !percent_decode(parameter, invite->code, sizeof invite->code))
            return false;
    }
    return path.size == 0 && percent_decode(address, invite->address, sizeof invite->address);
}

static bool has_host_and_port(const char *address) {
    const char *colon = strrchr(address, ':');
    int64_t port;
    return colon && colon != address && (*address == '[' || colon == strchr(address, ':')) &&
           parse_integer(span_of(colon + 1), 1, UINT16_MAX, &port);
}

/* A session's id is longer than any port, so a machine called "ble" can still be joined. */
static bool parse_ble(struct span rest, struct invite *invite) {
    if (span_is(rest, "ble"))
        return true;
    arnet_address session = {.kind = ARNET_ADDRESS_BLE, .size = ARNET_SESSION_ID_SIZE};
    if (!span_skip(&rest, "ble:") || rest.size != 2 * session.size ||
        sodium_hex2bin(session.bytes, session.size, rest.data, rest.size, NULL, NULL, NULL) != 0)
        return false;
    invite->session = session;
    return true;
}

bool invite_parse(const char *text, struct invite *invite) {
    struct span rest = span_trim(span_of(text));
    *invite = (struct invite){0};
    invite->ble = parse_ble(rest, invite);
    if (invite->ble)
        return true;
    bool parsed = span_skip(&rest, SCHEME)
                      ? parse_link(rest, invite)
                      : span_copy(rest, invite->address, sizeof invite->address);
    return parsed && has_host_and_port(invite->address);
}
