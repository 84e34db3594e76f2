#include "transport/udp_socket.h"

#include "base/address.h"
#include "base/options.h"
#include "transport/udp_address.h"

#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum {
    /* What a gigabit link brings in two frames. The system may grant less. */
    BUFFER_SIZE = 4 * 1024 * 1024,
    REOPEN_INTERVAL = 250000
};

static bool is_wildcard(const arnet_address *bound) {
    return memcmp(bound->bytes, &in6addr_any, address_machine_size(bound)) == 0;
}

static bool is_dual_stack(const arnet_address *bound) {
    return bound->kind == ARNET_ADDRESS_IPV6 && is_wildcard(bound);
}

static bool bind_to(int fd, int family, arnet_address *address) {
    const int off = 0;
    const int buffer_size = BUFFER_SIZE;
    udp_sockaddr name;
    socklen_t size = udp_address_to_system(&name, family, address);
    (void)setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &buffer_size, sizeof buffer_size);
    (void)setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &buffer_size, sizeof buffer_size);
    if (is_dual_stack(address) && setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &off, sizeof off) != 0)
        return false;
    if (bind(fd, &name.any, size) != 0 || getsockname(fd, &name.any, &size) != 0)
        return false;
    udp_address_from_system(address, &name);
    return true;
}

int udp_socket_open(udp_socket *socket, udp_system *system) {
    int family = socket->address.kind == ARNET_ADDRESS_IPV4 ? AF_INET : AF_INET6;
    int fd = udp_system_socket(system, family, is_wildcard(&socket->address));
    if (fd < 0)
        return -fd;
    if (!bind_to(fd, family, &socket->address)) {
        int error = errno;
        close(fd);
        return error;
    }
    socket->fd = fd;
    return 0;
}

bool udp_socket_reopen(udp_socket *socket, udp_system *system, uint64_t now) {
    if (socket->fd >= 0 || now < socket->reopen_at)
        return false;
    socket->reopen_at = now + REOPEN_INTERVAL;
    udp_socket_open(socket, system);
    return true;
}

bool udp_socket_close_if_dead(udp_socket *socket, int error) {
    switch (error) {
    case EBADF:
    case ENOTSOCK:
        socket->fd = -1; /* closed behind our back: the number may be someone else's by now */
        return true;
    case ENOTCONN: /* this and the next: iOS has reclaimed it */
    case EPIPE:
    case ECONNABORTED: /* Android has destroyed it */
    case ESHUTDOWN:
        udp_socket_close(socket);
        return true;
    default:
        return false;
    }
}

void udp_socket_close(udp_socket *socket) {
    if (socket->fd >= 0)
        close(socket->fd);
    socket->fd = -1;
}

bool udp_socket_is_writable(const udp_socket *socket) {
    struct pollfd watched = {.fd = socket->fd, .events = POLLOUT};
    return poll(&watched, 1, 0) > 0;
}

bool udp_socket_reaches(const udp_socket *socket, const arnet_address *remote) {
    return udp_address_is_ip(remote) &&
           (remote->kind == socket->address.kind || is_dual_stack(&socket->address));
}

/* A link-local IPv6 address is of no use to another device without a scope of its own. */
static bool outward_address(const struct ifaddrs *interface, int family, uint16_t port,
                            arnet_address *address) {
    if (!interface->ifa_addr || interface->ifa_addr->sa_family != family ||
        (interface->ifa_flags & (IFF_UP | IFF_LOOPBACK)) != IFF_UP)
        return false;
    udp_sockaddr system = {0};
    memcpy(&system, interface->ifa_addr, family == AF_INET ? sizeof system.v4 : sizeof system.v6);
    *(family == AF_INET ? &system.v4.sin_port : &system.v6.sin6_port) = htons(port);
    udp_address_from_system(address, &system);
    return family == AF_INET || !IN6_IS_ADDR_LINKLOCAL(&system.v6.sin6_addr);
}

uint32_t udp_socket_addresses(const udp_socket *socket, arnet_address *addresses, uint32_t capacity,
                              uint32_t stride) {
    if (capacity && !is_wildcard(&socket->address)) {
        strided_write(addresses, 0, stride, &socket->address, sizeof socket->address);
        return 1;
    }
    struct ifaddrs *all = NULL;
    if (getifaddrs(&all) != 0)
        return 0;
    static const int families[] = {AF_INET, AF_INET6};
    uint32_t count = 0;
    for (unsigned i = 0; i < 2; i++) {
        for (const struct ifaddrs *each = all; each && count < capacity; each = each->ifa_next) {
            arnet_address own;
            if (outward_address(each, families[i], udp_address_port(&socket->address), &own) &&
                udp_socket_reaches(socket, &own))
                strided_write(addresses, count++, stride, &own, sizeof own);
        }
    }
    freeifaddrs(all);
    return count;
}
