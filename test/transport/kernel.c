#include "kernel.h"

#include <errno.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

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

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved */

int socket(int family, int type, int protocol) {
    kernel.opens++;
    if (kernel.lacks_ipv6 && family == AF_INET6) {
        errno = EAFNOSUPPORT;
        return -1;
    }
    return strikes(&kernel.open, 0) ? -1 : (int)syscall(SYS_socket, family, type, protocol);
}

int close(int fd) {
    if (fd == kernel.read.socket)
        kernel.read = (fault){0};
    if (fd == kernel.write.socket)
        kernel.write = (fault){0};
    return (int)syscall(SYS_close, fd);
}

int recvmmsg(int fd, struct mmsghdr *messages, unsigned count, int flags,
             struct timespec *timeout) {
    kernel.reads++;
    if (strikes(&kernel.read, fd))
        return -1;
    return (int)syscall(SYS_recvmmsg, fd, messages, count, flags, timeout);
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
