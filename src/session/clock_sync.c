/* A guest asks the host for the time: often until its clock is stable, and then in place of the
 * link's keepalive. Both halves are written as their packet is filled, so neither waits in a queue
 * of ours after it is stamped. */
#include "session/internal.h"

#define SYNCING_INTERVAL (40 * MILLISECOND)
#define STABLE_INTERVAL (900 * MILLISECOND)
#define LONGEST_DITHER (32 * MILLISECOND)

static bool asks(const connection *line) {
    const session *self = line->session;
    return self->self && line == self->host->connection && connection_is_open(line) &&
           line->link.keyed;
}

/* On a slow carrier, probes that crowd the link would only measure their own queue. */
static uint64_t probe_interval(const connection *line) {
    const session_clock *clock = &line->session->clock;
    if (clock->stable)
        return STABLE_INTERVAL;
    return path_is_metered(&line->link.path)
               ? clamp64(2 * clock->mean_trip, SYNCING_INTERVAL, STABLE_INTERVAL)
               : SYNCING_INTERVAL;
}

/* A probe arrives at a connection event, so an answer sent at once would always wait a whole
 * interval for the next, and the clock would be off by half of one. */
static uint64_t answer_at(const connection *line) {
    return line->clock_at +
           (path_is_metered(&line->link.path) ? line->clock_probe % LONGEST_DITHER : 0);
}

uint64_t clock_sync_deadline(const connection *line) {
    if (line->owes_time)
        return answer_at(line);
    return asks(line) && !line->session->clock.stable &&
                   !link_latest_is_due(&line->link, TOPIC_CLOCK)
               ? line->clock_at + probe_interval(line)
               : ARNET_NEVER;
}

void clock_sync_review(connection *line) {
    uint64_t now = line->session->now;
    bool answers = line->owes_time && now >= answer_at(line);
    line->owes_time &= !answers;
    if ((answers && link_is_alive(&line->link)) ||
        (now - line->clock_at >= probe_interval(line) && asks(line)))
        link_set_latest(&line->link, TOPIC_CLOCK, true);
}

void clock_sync_pull(connection *line, writer *out) {
    const session *self = line->session;
    link_set_latest(&line->link, TOPIC_CLOCK, false);
    if (line->retired)
        return;
    if (session_is_host(self)) {
        write_fixed(out, line->clock_probe, 4);
        write_varint(out, clock_read(&self->clock, line->clock_at));
        write_varint(out, excess(self->now, line->clock_at));
    } else {
        write_fixed(out, self->now, 4);
        line->clock_at = self->now;
    }
}

void clock_sync_receive(connection *line, reader *in, uint64_t arrived) {
    session *self = line->session;
    uint32_t probe = (uint32_t)read_fixed(in, 4);
    if (session_is_host(self)) {
        line->clock_probe = probe;
        line->clock_at = arrived;
        line->owes_time = line->peer != NULL;
        return;
    }
    clock_exchange exchange = {.asked = self->now - (uint32_t)((uint32_t)self->now - probe),
                               .heard = read_varint(in),
                               .arrived = arrived};
    exchange.answered = exchange.heard + read_varint(in);
    if (!in->failed && asks(line))
        clock_observe(&self->clock, &exchange, self->now);
}
