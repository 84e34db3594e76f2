#include "stream.h"

#include "pair.h"

#include <sodium.h>

#include <err.h>
#include <stdlib.h>
#include <string.h>

enum { WAIT_MS = 20, QUICK_DIVISOR = 16 };

typedef struct stream {
    stream_shape shape;
    uint32_t messages;
    /* The host sends a one-byte receipt for this many messages: half a window. */
    uint32_t per_receipt;
    /* All the messages, end to end. Being random, they show any loss, repeat or swap. */
    uint8_t *bytes;
} stream;

typedef struct progress {
    const stream *work;
    uint32_t delivered;
} progress;

static const uint8_t *message_at(const stream *work, uint32_t index) {
    return work->bytes + (size_t)index * work->shape.message_size;
}

static void take_receipt(void *user, const uint8_t *data, uint32_t size) {
    (void)data;
    (void)size;
    progress *guest = user;
    guest->delivered += guest->work->per_receipt;
}

static void send_stream(const library *net, void *endpoint, const void *given) {
    const stream *work = given;
    progress guest = {work, 0};
    uint32_t sent = 0;
    while (guest.delivered < work->messages) {
        bool may_send = sent < work->messages && sent - guest.delivered < 2 * work->per_receipt;
        for (uint32_t i = 0; may_send && i < work->shape.per_flush; i++)
            net->send(endpoint, message_at(work, sent++), work->shape.message_size);
        net->pump(endpoint, may_send ? 0 : WAIT_MS, take_receipt, &guest);
    }
}

static void check_message(void *user, const uint8_t *data, uint32_t size) {
    progress *host = user;
    if (host->delivered == host->work->messages || size != host->work->shape.message_size ||
        memcmp(data, message_at(host->work, host->delivered), size) != 0)
        errx(1, "message %u is not what was sent", host->delivered);
    host->delivered++;
}

static void receive_stream(const library *net, void *endpoint, const void *given) {
    const stream *work = given;
    progress host = {work, 0};
    uint32_t confirmed = 0;
    while (host.delivered < work->messages) {
        net->pump(endpoint, WAIT_MS, check_message, &host);
        for (; host.delivered - confirmed >= work->per_receipt; confirmed += work->per_receipt)
            net->send(endpoint, "", 1);
    }
}

static pair_cost run_stream(const library *net, const stream_shape *shape, bool quick,
                            uint32_t *messages) {
    static const uint8_t seed[randombytes_SEEDBYTES] = {0};
    stream work = {.shape = *shape, .per_receipt = shape->window / 2 * shape->per_flush};
    work.messages = shape->flushes / (quick ? QUICK_DIVISOR : 1) * shape->per_flush;
    work.messages -= work.messages % work.per_receipt;

    size_t size = (size_t)work.messages * shape->message_size;
    work.bytes = malloc(size);
    if (!work.bytes)
        err(1, "malloc");
    randombytes_buf_deterministic(work.bytes, size, seed);
    pair_cost cost = pair_run(net, receive_stream, send_stream, &work);
    free(work.bytes);
    *messages = work.messages;
    return cost;
}

double stream_messages_per_cpu_second(const library *net, const void *shape, bool quick) {
    uint32_t messages = 0;
    pair_cost cost = run_stream(net, shape, quick, &messages);
    return messages / cost.cpu_seconds;
}

double stream_megabytes_per_second(const library *net, const void *shape, bool quick) {
    uint32_t messages = 0;
    pair_cost cost = run_stream(net, shape, quick, &messages);
    return (double)messages * ((const stream_shape *)shape)->message_size / 1e6 / cost.seconds;
}
