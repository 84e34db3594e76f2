#include "pair.h"

#include <err.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { HOST, GUEST, ENDS };
enum { WATCHDOG_SECONDS = 120, IDLE_MS = 1 };

/* Memory that all three processes share. */
typedef struct board {
    _Atomic uint16_t port;
    atomic_int finished;
    atomic_int silent;
    pair_cost costs[ENDS];
} board;

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void refuse_message(void *user, const uint8_t *data, uint32_t size) {
    (void)user;
    (void)data;
    errx(1, "a message of %u bytes came after the last", size);
}

static void *connect_end(const library *net, int end, board *shared) {
    if (end == GUEST) {
        while (!shared->port)
            usleep(IDLE_MS * 1000);
        return net->connect(shared->port);
    }
    uint16_t port = 0;
    void *endpoint = net->listen(&port);
    shared->port = port;
    net->accept(endpoint);
    return endpoint;
}

/* Serves the other end until it is done too, and closes only when it no longer listens. */
static void close_end(const library *net, void *endpoint, board *shared) {
    shared->finished++;
    while (shared->finished < ENDS)
        net->pump(endpoint, IDLE_MS, refuse_message, NULL);
    shared->silent++;
    while (shared->silent < ENDS)
        usleep(IDLE_MS * 1000);
    net->close(endpoint);
}

static pid_t start_end(const library *net, int end, role play, const void *work, board *shared) {
    fflush(stdout);
    pid_t child = fork();
    if (child < 0)
        err(1, "fork");
    if (child > 0)
        return child;

    alarm(WATCHDOG_SECONDS);
    void *endpoint = connect_end(net, end, shared);
    double cpu_start = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    double start = seconds_on(CLOCK_MONOTONIC);
    play(net, endpoint, work);
    shared->costs[end].seconds = seconds_on(CLOCK_MONOTONIC) - start;
    shared->costs[end].cpu_seconds = seconds_on(CLOCK_PROCESS_CPUTIME_ID) - cpu_start;
    close_end(net, endpoint, shared);
    exit(0);
}

static void await_ends(const library *net, const pid_t children[ENDS]) {
    for (int running = ENDS; running > 0; running--) {
        int status = 0;
        pid_t ended = wait(&status);
        if (ended < 0)
            err(1, "wait");
        if (status == 0)
            continue;
        bool host = ended == children[HOST];
        if (running == ENDS)
            kill(children[host ? GUEST : HOST], SIGKILL);
        errx(1, "the %s %s: %s", net->name, host ? "host" : "guest",
             WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "failed");
    }
}

pair_cost pair_run(const library *net, role host, role guest, const void *work) {
    board *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        err(1, "mmap");
    pid_t children[ENDS];
    children[HOST] = start_end(net, HOST, host, work, shared);
    children[GUEST] = start_end(net, GUEST, guest, work, shared);
    await_ends(net, children);
    pair_cost cost = {shared->costs[HOST].cpu_seconds + shared->costs[GUEST].cpu_seconds,
                      shared->costs[GUEST].seconds};
    munmap(shared, sizeof *shared);
    return cost;
}
