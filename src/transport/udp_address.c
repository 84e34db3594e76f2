#include "transport/udp_address.h"

#include "base/address.h"
#include "base/options.h"

#include <arnet/udp.h>

#include <arpa/inet.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    IPV4_BYTES = 4,
    IPV6_BYTES = 16,
    PORT_BYTES = 2,
    SCOPE_BYTES = 4,
    IPV4_SIZE = IPV4_BYTES + PORT_BYTES,
    IPV6_SIZE = IPV6_BYTES + PORT_BYTES + SCOPE_BYTES,
    MAPPED_PREFIX = IPV6_BYTES - IPV4_BYTES,
    MAX_HOST = 254 /* the longest DNS name, with its final dot */
};

static const uint8_t mapped_prefix[MAPPED_PREFIX] = {[10] = 0xFF, [11] = 0xFF};

bool udp_address_is_ip(const arnet_address *address) {
    return (address->kind == ARNET_ADDRESS_IPV4 && address->size == IPV4_SIZE) ||
           (address->kind == ARNET_ADDRESS_IPV6 && address->size == IPV6_SIZE);
}

uint16_t udp_address_port(const arnet_address *address) {
    const uint8_t *port = address->bytes + address_machine_size(address);
    return (uint16_t)(port[0] << 8 | port[1]);
}

static void set_ipv4(arnet_address *address, const void *ip, in_port_t port) {
    *address = (arnet_address){.kind = ARNET_ADDRESS_IPV4, .size = IPV4_SIZE};
    memcpy(address->bytes, ip, IPV4_BYTES);
    memcpy(address->bytes + IPV4_BYTES, &port, PORT_BYTES);
}

static void set_ipv6(arnet_address *address, const struct sockaddr_in6 *v6) {
    uint32_t scope = IN6_IS_ADDR_LINKLOCAL(&v6->sin6_addr) ? htonl(v6->sin6_scope_id) : 0;
    *address = (arnet_address){.kind = ARNET_ADDRESS_IPV6, .size = IPV6_SIZE};
    memcpy(address->bytes, &v6->sin6_addr, IPV6_BYTES);
    memcpy(address->bytes + IPV6_BYTES, &v6->sin6_port, PORT_BYTES);
    memcpy(address->bytes + IPV6_BYTES + PORT_BYTES, &scope, SCOPE_BYTES);
}

void udp_address_from_system(arnet_address *address, const udp_sockaddr *system) {
    if (system->any.sa_family == AF_INET)
        set_ipv4(address, &system->v4.sin_addr, system->v4.sin_port);
    else if (IN6_IS_ADDR_V4MAPPED(&system->v6.sin6_addr))
        set_ipv4(address, system->v6.sin6_addr.s6_addr + MAPPED_PREFIX, system->v6.sin6_port);
    else
        set_ipv6(address, &system->v6);
}

socklen_t udp_address_to_system(udp_sockaddr *system, int family, const arnet_address *address) {
    bool is_ipv4 = address->kind == ARNET_ADDRESS_IPV4;
    if (!udp_address_is_ip(address) || (family == AF_INET && !is_ipv4))
        return 0;
    in_port_t port = htons(udp_address_port(address));
    if (family == AF_INET) {
        system->v4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = port};
        memcpy(&system->v4.sin_addr, address->bytes, IPV4_BYTES);
        return sizeof system->v4;
    }
    system->v6 = (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_port = port};
    uint8_t *ip = system->v6.sin6_addr.s6_addr;
    if (is_ipv4) {
        memcpy(ip, mapped_prefix, MAPPED_PREFIX);
        memcpy(ip + MAPPED_PREFIX, address->bytes, IPV4_BYTES);
    } else {
        uint32_t scope = 0;
        memcpy(ip, address->bytes, IPV6_BYTES);
        memcpy(&scope, address->bytes + IPV6_BYTES + PORT_BYTES, SCOPE_BYTES);
        system->v6.sin6_scope_id = ntohl(scope);
    }
    return sizeof system->v6;
}

static void from_lookup(arnet_address *address, const struct addrinfo *found, uint16_t port) {
    udp_sockaddr system = {.v6 = {0}};
    memcpy(&system, found->ai_addr, found->ai_addrlen);
    if (found->ai_family == AF_INET)
        system.v4.sin_port = htons(port);
    else
        system.v6.sin6_port = htons(port);
    udp_address_from_system(address, &system);
}

static bool copy_host(char host[MAX_HOST + 1], const char *text, size_t length) {
    if (length == 0 || length > MAX_HOST)
        return false;
    memcpy(host, text, length);
    host[length] = '\0';
    return true;
}

bool udp_address_parse(arnet_address *address, const char *text, uint16_t port) {
    /* Not getaddrinfo(), which also takes "10.1", and reads "010.0.0.1" as octal. */
    struct in_addr ip;
    if (inet_pton(AF_INET, text, &ip) == 1) {
        set_ipv4(address, &ip, htons(port));
        return true;
    }
    char host[MAX_HOST + 1];
    size_t length = strlen(text);
    size_t brackets = text[0] == '[' && text[length - 1] == ']' ? 1 : 0;
    struct addrinfo *found = NULL;
    const struct addrinfo hints = {
        .ai_flags = AI_NUMERICHOST, .ai_family = AF_INET6, .ai_socktype = SOCK_DGRAM};
    if (!copy_host(host, text + brackets, length - 2 * brackets) ||
        getaddrinfo(host, NULL, &hints, &found) != 0)
        return false;
    from_lookup(address, found, port);
    freeaddrinfo(found);
    return true;
}

static bool consists_of(const char *text, const char *characters) {
    return text[strspn(text, characters)] == '\0';
}

static bool split_port(const char *text, char host[MAX_HOST + 1], uint16_t *port) {
    const char *colon = strrchr(text, ':');
    if (!colon || !consists_of(colon + 1, "0123456789"))
        return false;
    unsigned long number = strtoul(colon + 1, NULL, 10);
    *port = (uint16_t)number;
    /* Without brackets, the last group of an IPv6 address would pass for a port. */
    bool is_ambiguous = text[0] != '[' && strchr(text, ':') != colon;
    return number >= 1 && number <= UINT16_MAX && !is_ambiguous &&
           copy_host(host, text, (size_t)(colon - text));
}

static bool is_listed(const arnet_address *address, const arnet_address *list, uint32_t count,
                      uint32_t stride) {
    for (uint32_t i = 0; i < count; i++)
        if (address_equal(address, strided_at(list, i, stride)))
            return true;
    return false;
}

static int32_t look_up(const char *host, uint16_t port, arnet_address *addresses, uint32_t capacity,
                       uint32_t stride) {
    const struct addrinfo hints = {.ai_family = AF_UNSPEC, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *all = NULL;
    int error = getaddrinfo(host, NULL, &hints, &all);
    if (error)
        return error == EAI_MEMORY ? ARNET_ERROR_NO_MEMORY : ARNET_ERROR_BAD_ADDRESS;
    uint32_t count = 0;
    for (const struct addrinfo *found = all; found && count < capacity; found = found->ai_next) {
        arnet_address address;
        from_lookup(&address, found, port);
        if (!is_listed(&address, addresses, count, stride))
            strided_write(addresses, count++, stride, &address, sizeof address);
    }
    freeaddrinfo(all);
    return (int32_t)count;
}

int32_t arnet_udp_resolve(const char *text, arnet_address *addresses, uint32_t capacity,
                          uint32_t stride) {
    if (!text || !addresses || capacity == 0 || stride < sizeof *addresses)
        return ARNET_ERROR_INVALID_ARGUMENT;
    char host[MAX_HOST + 1];
    uint16_t port = 0;
    arnet_address address;
    if (!split_port(text, host, &port))
        return ARNET_ERROR_BAD_ADDRESS;
    if (udp_address_parse(&address, host, port)) {
        strided_write(addresses, 0, stride, &address, sizeof address);
        return 1;
    }
    /* A mistyped number must not wait for a name server. */
    if (consists_of(host, "0123456789.") || strpbrk(host, "[]/ \t\r\n"))
        return ARNET_ERROR_BAD_ADDRESS;
    return look_up(host, port, addresses, capacity, stride);
}

int32_t arnet_udp_format(const arnet_address *address, char *text, uint32_t capacity) {
    if (!address || !text)
        return ARNET_ERROR_INVALID_ARGUMENT;
    bool is_ipv4 = address->kind == ARNET_ADDRESS_IPV4;
    udp_sockaddr system;
    socklen_t size = udp_address_to_system(&system, is_ipv4 ? AF_INET : AF_INET6, address);
    char host[ARNET_UDP_ADDRESS_TEXT - sizeof "[]:65535"];
    if (size == 0 || getnameinfo(&system.any, size, host, sizeof host, NULL, 0, NI_NUMERICHOST))
        return ARNET_ERROR_BAD_ADDRESS;
    char whole[ARNET_UDP_ADDRESS_TEXT];
    int length = snprintf(whole, sizeof whole, is_ipv4 ? "%s:%u" : "[%s]:%u", host,
                          (unsigned)udp_address_port(address));
    if ((uint32_t)length >= capacity)
        return ARNET_ERROR_OUT_OF_BOUNDS;
    memcpy(text, whole, (size_t)length + 1);
    return length;
}
