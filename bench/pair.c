#include "pair.h"

#include "clock.h"
#include "processes.h"

#include <err.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum { HOST, GUESTS, ENDS };
enum { NAP_US = 500 };

/* Memory that both ends share. */
typedef struct board {
    pair session;
    void *state;
    uint16_t port;
    double link_started;
    atomic_uint arrivals;
    pthread_barrier_t barrier;
} board;

static void refuse_message(void *user, uint32_t guest, const uint8_t *data, uint32_t size) {
    (void)user;
    (void)guest;
    (void)data;
    errx(1, "a message of %u bytes came when none was due", size);
}

void end_pump(end *self, double wait, message_handler handler, void *user) {
    uint32_t wait_us = wait > 0 ? (uint32_t)ceil(wait * 1e6) : 0;
    bool alone = self->endpoint_count == 1;
    for (uint32_t i = 0; i < self->endpoint_count; i++)
        self->net->pump(self->endpoints[i], alone ? wait_us : 0, handler ? handler : refuse_message,
                        user);
    if (!alone && wait_us) /* neither library sleeps on several endpoints at once */
        usleep(wait_us < NAP_US ? wait_us : NAP_US);
}

void end_pump_until(end *self, double time, message_handler handler, void *user) {
    do
        end_pump(self, time - now(), handler, user);
    while (now() < time);
}

void end_meet(end *self, message_handler handler, void *user) {
    self->meetings++;
    self->board->arrivals++;
    while (self->board->arrivals < self->meetings * ENDS)
        end_pump(self, MILLISECOND, handler, user);
    pthread_barrier_wait(&self->board->barrier);
}

/* Adds an endpoint to this end, and waits until it has its connections. */
static void bring_up(end *self, void *endpoint, uint32_t connections) {
    self->endpoints[self->endpoint_count++] = endpoint;
    while (self->net->connections(endpoint) < connections)
        end_pump(self, MILLISECOND, NULL, NULL);
}

static void play(end *self, role part) {
    self->link_started = self->board->link_started;
    end_meet(self, NULL, NULL);
    part(self, self->board->state);
    for (uint32_t i = 0; i < self->endpoint_count; i++)
        self->net->close(self->endpoints[i]);
}

static void run_host(end *self, const pair *session) {
    board *shared = self->board;
    void *endpoint = self->net->listen(&session->setup, &shared->port);
    pid_t proxy = session->link ? proxy_start(session->link, &shared->port) : 0;
    shared->link_started = now();
    pthread_barrier_wait(&shared->barrier);
    bring_up(self, endpoint, self->guests);
    play(self, session->host);
    if (proxy)
        proxy_stop(proxy);
}

/* One joins after the other, so that the host numbers them as we do. */
static void run_guests(end *self, const pair *session) {
    pthread_barrier_wait(&self->board->barrier);
    for (uint32_t guest = 0; guest < self->guests; guest++) {
        double start = now();
        bring_up(self, self->net->connect(&session->setup, self->board->port, guest), 1);
        self->join_seconds = now() - start;
    }
    play(self, session->guests);
}

static void run_end(size_t which, void *user) {
    board *shared = user;
    const pair *session = &shared->session;
    end self = {.net = session->net,
                .is_host = which == HOST,
                .guests = session->setup.guests,
                .board = shared};
    (self.is_host ? run_host : run_guests)(&self, session);
}

void pair_run(pair session, void *state, size_t state_size) {
    session.setup.impaired = session.link != NULL;
    board local = {.session = session, .state = shared_begin(state, state_size)};
    board *shared = shared_begin(&local, sizeof local);
    pthread_barrierattr_t across_processes;
    pthread_barrierattr_init(&across_processes);
    pthread_barrierattr_setpshared(&across_processes, PTHREAD_PROCESS_SHARED);
    pthread_barrier_init(&shared->barrier, &across_processes, ENDS);

    processes_run(session.net->name, ENDS, run_end, shared);
    shared_end(shared, &local, sizeof local);
    shared_end(local.state, state, state_size);
}
