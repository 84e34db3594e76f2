#include "node/system.h"

#include "node/ports.h"

#include <errno.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <time.h>
#include <unistd.h>

uint64_t system_clock(void *unused) {
    (void)unused;
    struct timespec now = {0};
    clock_gettime(CLOCK_BOOTTIME, &now); /* CLOCK_MONOTONIC stops while a phone sleeps */
    return (uint64_t)now.tv_sec * SECOND + (uint64_t)now.tv_nsec / 1000;
}

void sleeper_init(sleeper *self) {
    atomic_init(&self->descriptor, -1);
    atomic_init(&self->woken, false);
}

void sleeper_free(sleeper *self) {
    if (self->descriptor >= 0)
        close(self->descriptor);
}

/* The flag is set before the descriptor is read, and the sleeper does the reverse, so one of the
 * two always sees the other. */
void sleeper_wake(sleeper *self) {
    int saved = errno; /* this may be a signal handler */
    self->woken = true;
    int descriptor = self->descriptor;
    if (descriptor >= 0)
        eventfd_write(descriptor, 1);
    errno = saved;
}

bool sleeper_sleep(sleeper *self, const arnet_descriptor *descriptors, uint32_t count,
                   uint64_t duration) {
    if (self->descriptor < 0)
        self->descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (self->descriptor < 0)
        return false;
    if (atomic_exchange(&self->woken, false))
        duration = 0;
    struct pollfd watched[1 + MAX_DESCRIPTORS];
    watched[0] = (struct pollfd){.fd = self->descriptor, .events = POLLIN};
    for (uint32_t i = 0; i < count; i++)
        watched[1 + i] = (struct pollfd){
            .fd = (int)descriptors[i].handle,
            .events = (short)((descriptors[i].watch & ARNET_WATCH_READ ? POLLIN : 0) |
                              (descriptors[i].watch & ARNET_WATCH_WRITE ? POLLOUT : 0))};
    struct timespec span = {(time_t)min64(duration / SECOND, INT32_MAX),
                            (long)(duration % SECOND * 1000)};
    if (ppoll(watched, 1 + count, &span, NULL) < 0)
        return errno == EINTR;
    if (watched[0].revents) {
        eventfd_t wakes = 0;
        self->woken = false;
        eventfd_read(self->descriptor, &wakes);
    }
    return true;
}
