/* small, burst, single, bulk and plain: a guest streams reliable-ordered messages to a host, as
 * fast as the two can go. */
#include "clock.h"
#include "pair.h"
#include "payload.h"
#include "scenario.h"

#include <err.h>

#define WAIT (20 * MILLISECOND)

enum { QUICK_DIVISOR = 16, ROUNDS = 7 };

typedef struct stream_shape {
    uint32_t message_size;
    uint32_t per_flush;
    uint32_t flushes;
    /* How many flushes the guest may be ahead of the host; even. Without a bound, one library or
     * the other would queue the whole stream, and no flush would be the size that it claims. */
    uint32_t window;
} stream_shape;

static const stream_shape small = {SMALL_MESSAGE, .per_flush = 64, .flushes = 8192, .window = 32};
static const stream_shape burst = {SMALL_MESSAGE, .per_flush = 512, .flushes = 1024, .window = 8};
static const stream_shape single = {SMALL_MESSAGE, .per_flush = 1, .flushes = 32768, .window = 128};
static const stream_shape bulk = {MIB, .per_flush = 1, .flushes = 64, .window = 2};

typedef struct stream {
    stream_shape shape;
    uint32_t messages;
    /* The host sends a one-byte receipt for this many messages: half a window. */
    uint32_t per_receipt;
    double host_cpu;
    double guest_cpu;
    double seconds;
} stream;

typedef struct progress {
    const stream *work;
    uint32_t delivered;
} progress;

static void take_receipt(void *user, uint32_t from, const uint8_t *data, uint32_t size) {
    (void)from;
    progress *guest = user;
    payload_check(1, guest->delivered, data, size);
    guest->delivered += guest->work->per_receipt;
}

static void send_stream(end *self, void *state) {
    stream *work = state;
    progress guest = {work, 0};
    uint32_t size = work->shape.message_size;
    uint32_t sent = 0;
    double cpu_start = cpu_time();
    double start = now();
    while (guest.delivered < work->messages) {
        bool may_send = sent < work->messages && sent - guest.delivered < 2 * work->per_receipt;
        for (uint32_t i = 0; may_send && i < work->shape.per_flush; i++)
            self->net->send(self->endpoints[0], LANE_RELIABLE, payload_at(size, sent++), size);
        end_pump(self, may_send ? 0 : WAIT, take_receipt, &guest);
    }
    work->seconds = now() - start;
    work->guest_cpu = cpu_time() - cpu_start;
    end_meet(self, NULL, NULL);
}

static void check_message(void *user, uint32_t from, const uint8_t *data, uint32_t size) {
    (void)from;
    progress *host = user;
    if (host->delivered == host->work->messages)
        errx(1, "a message came after the last");
    payload_check(host->work->shape.message_size, host->delivered++, data, size);
}

static void receive_stream(end *self, void *state) {
    stream *work = state;
    progress host = {work, 0};
    uint32_t confirmed = 0;
    double cpu_start = cpu_time();
    while (host.delivered < work->messages) {
        end_pump(self, WAIT, check_message, &host);
        for (; host.delivered - confirmed >= work->per_receipt; confirmed += work->per_receipt)
            self->net->send(self->endpoints[0], LANE_RELIABLE, payload_at(1, confirmed), 1);
    }
    work->host_cpu = cpu_time() - cpu_start;
    end_meet(self, NULL, NULL);
}

static void run_stream(const trial *turn, const char *suffix, const stream_shape *shape,
                       bool plain) {
    stream work = {.shape = *shape, .per_receipt = shape->window / 2 * shape->per_flush};
    work.messages = shape->flushes / (turn->quick ? QUICK_DIVISOR : 1) * shape->per_flush;
    work.messages -= work.messages % work.per_receipt;
    pair_run((pair){turn->net, receive_stream, send_stream, .setup = {.guests = 1, .plain = plain}},
             &work, sizeof work);
    if (shape == &bulk)
        record(turn, suffix, "MB/s", work.messages * (shape->message_size / 1e6) / work.seconds);
    else
        record(turn, suffix, "messages/cpu-s", work.messages / (work.host_cpu + work.guest_cpu));
}

static void measure_stream(const trial *turn) {
    run_stream(turn, "", turn->work, false);
}

static void measure_plain(const trial *turn) {
    run_stream(turn, "", &small, true);
    run_stream(turn, "-burst", &burst, true);
    run_stream(turn, "-single", &single, true);
    run_stream(turn, "-bulk", &bulk, true);
}

const scenario small_scenario = {"small", "32 B reliable-ordered messages, 64 a flush", ROUNDS,
                                 .measure = measure_stream, .work = &small};
const scenario burst_scenario = {"burst", "the same, 512 a flush", ROUNDS,
                                 .measure = measure_stream, .work = &burst};
const scenario single_scenario = {"single", "the same, one a flush", ROUNDS,
                                  .measure = measure_stream, .work = &single};
const scenario bulk_scenario = {"bulk", "64 MiB, incompressible, in 1 MiB reliable messages",
                                ROUNDS, .measure = measure_stream, .work = &bulk};
const scenario plain_scenario = {"plain", "small, burst, single and bulk without UDP offload",
                                 ROUNDS, .measure = measure_plain};
