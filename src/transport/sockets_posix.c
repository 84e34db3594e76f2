/* sockets.h for Linux, Android, macOS and iOS. */
#include "transport/sockets.h"
#ifndef OS_WINDOWS

#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <poll.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

_Static_assert(IF_NAMESIZE <= INTERFACE_NAME_SIZE, "an interface's name has outgrown its place");

bool sockets_start(void) {
    return true;
}

void sockets_stop(void) {
}

int sockets_error(void) {
    return errno == ESHUTDOWN ? EPIPE : errno; /* Windows has no ESHUTDOWN */
}

socket_handle socket_open(int family) {
#ifdef OS_LINUX
    return socket(family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, IPPROTO_UDP);
#else
    int fd = socket(family, SOCK_DGRAM, IPPROTO_UDP);
    if (fd >= 0) { /* neither can fail on a new descriptor */
        fcntl(fd, F_SETFD, FD_CLOEXEC);
        fcntl(fd, F_SETFL, O_NONBLOCK);
    }
    return fd;
#endif
}

void socket_close(socket_handle socket) {
    close(socket);
}

bool socket_is_writable(socket_handle socket) {
    struct pollfd watched = {.fd = socket, .events = POLLOUT};
    return poll(&watched, 1, 0) > 0;
}

uint64_t sockets_stamp_clock(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_REALTIME, &time);
    return (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_nsec / 1000;
}

static void offer(const struct sockaddr *address, unsigned flags, int family,
                  interface_visitor *visit, void *context) {
    if (!address || address->sa_family != family || (flags & (IFF_UP | IFF_LOOPBACK)) != IFF_UP)
        return;
    udp_sockaddr copy = {.v6 = {0}};
    memcpy(&copy, address, family == AF_INET ? sizeof copy.v4 : sizeof copy.v6);
    visit(context, copy);
}

void interfaces_visit(int family, interface_visitor *visit, void *context) {
    struct ifaddrs *all = NULL;
    if (getifaddrs(&all) != 0)
        return;
    for (const struct ifaddrs *each = all; each; each = each->ifa_next)
        offer(each->ifa_addr, each->ifa_flags, family, visit, context);
    freeifaddrs(all);
}

uint32_t interface_index(const char *name) {
    return if_nametoindex(name);
}

bool interface_name(uint32_t index, char name[INTERFACE_NAME_SIZE]) {
    return if_indextoname(index, name) != NULL;
}

#endif
