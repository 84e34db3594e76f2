#include "driver.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    MAX_SOCKETS_A_RUN = 16,
    /* About a dozen values. The default holds hundreds, which would go stale there. */
    SEND_BUFFER = 8192
};

static bool watch(bluez *driver, value_socket *self, int operation, uint32_t events) {
    struct epoll_event event = {.events = events, .data.ptr = self};
    return epoll_ctl(driver->epoll, operation, self->descriptor, &event) == 0;
}

bool socket_open(bluez *driver, value_socket *self, int descriptor) {
    const int buffer = SEND_BUFFER;
    self->descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (self->descriptor < 0)
        return false;
    self->is_open =
        setsockopt(self->descriptor, SOL_SOCKET, SO_SNDBUF, &buffer, sizeof buffer) == 0 &&
        watch(driver, self, EPOLL_CTL_ADD, EPOLLRDHUP);
    if (!self->is_open)
        close(self->descriptor);
    return self->is_open;
}

void socket_close(bluez *driver, value_socket *self) {
    if (!self->is_open)
        return;
    /* A child process may hold a copy, which would keep it both watched and connected. */
    watch(driver, self, EPOLL_CTL_DEL, 0);
    shutdown(self->descriptor, SHUT_RDWR);
    close(self->descriptor);
    self->is_open = false;
}

void socket_send(bluez *driver, value_socket *self, const arnet_ble_task *task) {
    /* Any other failure is a lost value, or is followed by a hang-up. */
    if (self->is_open &&
        send(self->descriptor, task->data, task->data_size, MSG_DONTWAIT | MSG_NOSIGNAL) < 0 &&
        errno == EAGAIN && watch(driver, self, EPOLL_CTL_MOD, EPOLLRDHUP | EPOLLOUT))
        tell(driver, &self->device, (arnet_ble_report){.kind = ARNET_BLE_BUSY});
}

bool socket_has_hung_up(const value_socket *self) {
    struct pollfd watched = {.fd = self->descriptor};
    return poll(&watched, 1, 0) > 0;
}

void sockets_process(bluez *driver) {
    struct epoll_event events[MAX_SOCKETS_A_RUN];
    int count = epoll_wait(driver->epoll, events, MAX_SOCKETS_A_RUN, 0);
    for (int i = 0; i < count; i++) {
        value_socket *self = events[i].data.ptr;
        if (!self->is_open)
            continue; /* along with one before it */
        if (events[i].events & (EPOLLHUP | EPOLLRDHUP | EPOLLERR)) {
            socket_close(driver, self);
            self->on_hang_up(driver, self);
        } else if (events[i].events & EPOLLOUT) {
            watch(driver, self, EPOLL_CTL_MOD, EPOLLRDHUP);
            tell(driver, &self->device, (arnet_ble_report){.kind = ARNET_BLE_READY});
        }
    }
}
