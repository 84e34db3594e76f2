#include "kernel.h"

#include "transport/udp_address.h"
#include "transport/udp_single.h"

#ifdef OS_WINDOWS
#include <mswsock.h>
#else
#include <fcntl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>
#endif

kernel_state kernel;

static bool applies(const fault *f, int fd) {
    return f->times > 0 && (f->socket == 0 || f->socket == fd);
}

static bool strikes(fault *f, int fd) {
    if (!applies(f, fd))
        return false;
    if (f->spare > 0) {
        f->spare--;
        return false;
    }
    f->times -= f->times != ALWAYS;
    errno = f->error;
    return true;
}

static bool refuses_to_open(int family) {
    kernel.opens++;
    errno = EAFNOSUPPORT;
    return (kernel.lacks_ipv6 && family == AF_INET6) || strikes(&kernel.open, 0);
}

static void end_faults_of(int fd) {
    if (fd == kernel.read.socket)
        kernel.read = (fault){0};
    if (fd == kernel.write.socket)
        kernel.write = (fault){0};
}

#ifdef OS_LINUX

static void step_stamp(struct msghdr *message) {
    for (struct cmsghdr *c = CMSG_FIRSTHDR(message); c; c = CMSG_NXTHDR(message, c))
        if (c->cmsg_level == SOL_SOCKET && c->cmsg_type == SCM_TIMESTAMP)
            ((struct timeval *)CMSG_DATA(c))->tv_sec += kernel.wall_clock_step;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved */

int socket(int family, int type, int protocol) {
    return refuses_to_open(family) ? -1 : (int)syscall(SYS_socket, family, type, protocol);
}

int close(int fd) {
    end_faults_of(fd);
    return (int)syscall(SYS_close, fd);
}

int recvmmsg(int fd, struct mmsghdr *messages, unsigned count, int flags,
             struct timespec *timeout) {
    kernel.reads++;
    if (strikes(&kernel.read, fd))
        return -1;
    int read = (int)syscall(SYS_recvmmsg, fd, messages, count, flags, timeout);
    for (int i = 0; i < read; i++)
        step_stamp(&messages[i].msg_hdr);
    return read;
}

int clock_gettime(clockid_t clock, struct timespec *time) {
    int result = (int)syscall(SYS_clock_gettime, clock, time);
    if (result == 0 && clock == CLOCK_REALTIME)
        time->tv_sec += kernel.wall_clock_step;
    return result;
}

/* As the kernel's own, it stops short of a message that fails, and reports that on the next call.
 */
int sendmmsg(int fd, struct mmsghdr *messages, unsigned count, int flags) {
    kernel.writes++;
    if (applies(&kernel.write, fd) && kernel.write.spare > 0) {
        count = count < kernel.write.spare ? count : kernel.write.spare;
        kernel.write.spare -= count;
    } else if (strikes(&kernel.write, fd)) {
        return -1;
    }
    int sent = (int)syscall(SYS_sendmmsg, fd, messages, count, flags);
    kernel.messages += sent > 0 ? (uint32_t)sent : 0;
    return sent;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

#else

__typeof__(socket_open) __real_socket_open, __wrap_socket_open;
__typeof__(socket_close) __real_socket_close, __wrap_socket_close;
__typeof__(udp_single_read) __real_udp_single_read, __wrap_udp_single_read;
__typeof__(udp_single_write) __real_udp_single_write, __wrap_udp_single_write;

static int open_sockets;

socket_handle __wrap_socket_open(int family) {
    if (refuses_to_open(family)) {
#ifdef OS_WINDOWS
        WSASetLastError(errno == EMFILE ? WSAEMFILE : WSAEAFNOSUPPORT);
#endif
        return NO_SOCKET;
    }
    open_sockets++;
    return __real_socket_open(family);
}

void __wrap_socket_close(socket_handle socket) {
    open_sockets--;
    end_faults_of((int)socket);
    __real_socket_close(socket);
}

int __wrap_udp_single_read(const udp_calls *calls, socket_handle socket, uint16_t port,
                           uint8_t bytes[ARNET_MAX_DATAGRAM], udp_arrival *arrival) {
    kernel.reads++;
    if (strikes(&kernel.read, (int)socket))
        return errno;
    return __real_udp_single_read(calls, socket, port, bytes, arrival);
}

int __wrap_udp_single_write(socket_handle socket, const arnet_datagram *datagram,
                            udp_sockaddr *remote, socklen_t remote_size) {
    kernel.writes++;
    if (strikes(&kernel.write, (int)socket))
        return errno;
    kernel.messages++;
    return __real_udp_single_write(socket, datagram, remote, remote_size);
}

#endif

#ifdef OS_WINDOWS

__typeof__(WSASendMsg) __real_WSASendMsg, __wrap_WSASendMsg;

/* Reads the control message with the system's own macros. */
int WSAAPI __wrap_WSASendMsg(SOCKET socket, WSAMSG *message, DWORD flags, DWORD *sent,
                             WSAOVERLAPPED *overlapped, LPWSAOVERLAPPED_COMPLETION_ROUTINE done) {
    const WSACMSGHDR *header = WSA_CMSG_FIRSTHDR(message);
    kernel.source = (arnet_address){0};
    if (header && header->cmsg_level == IPPROTO_IP && header->cmsg_type == IP_PKTINFO &&
        header->cmsg_len == WSA_CMSG_LEN(sizeof(IN_PKTINFO)) &&
        message->Control.len == WSA_CMSG_SPACE(sizeof(IN_PKTINFO)))
        udp_address_from_ipv4(&kernel.source, ((IN_PKTINFO *)WSA_CMSG_DATA(header))->ipi_addr, 0);
    if (header && header->cmsg_level == IPPROTO_IPV6 && header->cmsg_type == IPV6_PKTINFO &&
        header->cmsg_len == WSA_CMSG_LEN(sizeof(IN6_PKTINFO)) &&
        message->Control.len == WSA_CMSG_SPACE(sizeof(IN6_PKTINFO)))
        udp_address_from_ipv6(&kernel.source, (IN6_ADDR *)WSA_CMSG_DATA(header), 0, 0);
    return __real_WSASendMsg(socket, message, flags, sent, overlapped, done);
}

int kernel_count_descriptors(void) {
    return open_sockets;
}

#else

int kernel_count_descriptors(void) {
    int count = 0;
    for (int fd = 0; fd < 256; fd++)
        count += fcntl(fd, F_GETFD) >= 0;
    return count;
}

#endif
