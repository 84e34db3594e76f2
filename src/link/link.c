/* A link's life: its start, its timers and its end. */
#include "link/internal.h"

#define KEEPALIVE SECOND
#define TIDY_INTERVAL SECOND
#define LINGER (2 * SECOND)
#define UNRELIABLE_LIFETIME SECOND
/* The peer may be gone as soon as it has read our close, so the first tries come quickly. */
#define CLOSE_RETRY_LIMIT (50 * MILLISECOND)
enum { CLOSE_TRIES = 8 };

static void sink_batch(lane_sink *sink, unsigned lane, const uint8_t *data, uint32_t size) {
    struct link *link = OWNER(sink, struct link, sink);
    link->context->hooks.batch(link, lane, data, size);
}

static void sink_body(lane_sink *sink, unsigned lane, uint64_t id, buffer *bytes) {
    struct link *link = OWNER(sink, struct link, sink);
    link->context->hooks.body(link, lane, id, bytes);
}

static void sink_aborted(lane_sink *sink, unsigned lane, uint64_t id, uint8_t reason) {
    struct link *link = OWNER(sink, struct link, sink);
    link->context->hooks.aborted(link, lane, id, reason);
}

void link_init(struct link *link, link_context *context, uint64_t now) {
    *link = (struct link){.context = context,
                          .sink = {sink_batch, sink_body, sink_aborted},
                          .heard_at = now,
                          .tidied_at = now,
                          .patience = context->timeout,
                          .most_held = UINT64_MAX,
                          .close_by = ARNET_NEVER};
    path_init(&link->path, &(route){0}, (carrier){.max_datagram = ARNET_MAX_DATAGRAM}, now);
    recovery_init(&link->recovery, &context->pool->allocator, &link->path, link_settle);
    receipts_init(&link->receipts);
}

void link_connect(struct link *link, const link_keys *keys, uint32_t remote_id, const route *to,
                  uint64_t now) {
    uint64_t aes_below = keys->aes ? FIRST_PACKET_NUMBER + MOST_AES_PACKETS : 0;
    cipher_init(&link->sealing, keys->send, aes_below);
    cipher_init(&link->opening, keys->receive, aes_below);
    memcpy(link->own_challenge, keys->own_challenge, KEY_SIZE);
    memcpy(link->peer_challenge, keys->peer_challenge, KEY_SIZE);
    path_init(&link->path, to, link_carrier(link, to), now);
    link->remote_id = remote_id;
    link->asked_at = now;
    link->keyed = true;
    link->blocked = link->down = false;
}

void link_free(struct link *link) {
    link_drop_sending(link);
    link_drop_receiving(link);
    link_drop_standbys(link);
    recovery_free(&link->recovery);
    crypto_wipe(link, sizeof *link);
}

/* The lanes stay until the next transmit, since a hook that is reading from one may be the caller.
 */
static void link_end(struct link *link, link_state state) {
    if (link_is_alive(link))
        link->undelivered = !link_is_drained(link);
    link->state = link->confirmed ? state : LINK_CLOSED;
    link->close_due = state == LINK_CLOSING;
    link->deaf = true;
    link->close_by = ARNET_NEVER;
    link->recovery.timeouts = 0;
}

void link_close(struct link *link, const farewell *why, uint64_t deadline) {
    if (link->state == LINK_OPEN) {
        link->farewell = *why;
        link->state = link->confirmed ? LINK_DRAINING : LINK_CLOSED;
    }
    if (link->state == LINK_DRAINING)
        link->close_by = min64(link->close_by, deadline);
}

void link_fail(struct link *link, int32_t reason) {
    if (!link_is_alive(link))
        return;
    link->farewell = (farewell){.reason = reason};
    link_end(link, LINK_CLOSING);
}

void link_closed_by_peer(struct link *link, const farewell *why, uint64_t now) {
    /* If both ends close at once, ours is the reason unless the peer cut us short. */
    if (link->state == LINK_OPEN || (link->state == LINK_DRAINING && !link_is_drained(link)))
        link->farewell = *why;
    link_end(link, LINK_LINGERING);
    link->close_by = now + LINGER;
}

void link_detach(struct link *link) {
    link->deaf = true;
    for (unsigned lane = 0; lane < LINK_LANES; lane++)
        link_fill_slot_now(link, lane);
}

bool link_awaits_close(const struct link *link) {
    return link->state == LINK_CLOSING && link->recovery.timeouts < CLOSE_TRIES && !link->down;
}

uint64_t link_silence_deadline(const struct link *link) {
    return after(link->heard_at, link->patience);
}

bool link_is_stalled(const struct link *link, uint64_t duration, uint64_t now) {
    const recovery *sent = &link->recovery;
    if (!sent->in_flight)
        return (link->down || !link->confirmed) && now - link->heard_at >= duration;
    return excess(now, sent->unanswered_since) >=
           max64(duration, 2 * path_ack_timeout(&link->path, sent->in_flight));
}

void link_check_silence(struct link *link, uint64_t now) {
    if (now < link_silence_deadline(link))
        return;
    if (link->state == LINK_OPEN)
        link->farewell = (farewell){.reason = ARNET_REASON_TIMEOUT};
    link_end(link, LINK_CLOSED);
}

/* Several pings must fit in the timeout, since any of them may be lost. */
static uint64_t ping_interval(const struct link *link) {
    return min64(KEEPALIVE, link->context->timeout / 5);
}

uint64_t link_ping_deadline(const struct link *link) {
    return link_is_alive(link) ? link->asked_at + ping_interval(link) : ARNET_NEVER;
}

uint64_t link_timed_packet_at(const struct link *link) {
    return min64(min64(link->receipts.ack_due, link_ping_deadline(link)),
                 repeats_rescue_at(&link->repeats, &link->path.rtt));
}

static uint64_t probe_deadline(const struct link *link) {
    if (link->state == LINK_LINGERING)
        return ARNET_NEVER;
    return recovery_deadline(&link->recovery,
                             link_awaits_close(link) ? CLOSE_RETRY_LIMIT : ping_interval(link) / 2);
}

static void tidy(struct link *link) {
    recovery_trim(&link->recovery);
    for (unsigned lane = 0; lane < LINK_LANES; lane++) {
        if (link->sending[lane])
            send_lane_trim(link->sending[lane]);
        if (link->receiving[lane]) {
            link_withdraw(link, link->receiving[lane]);
            receive_lane_tidy(link->receiving[lane]);
            link_deposit(link, link->receiving[lane]);
        }
    }
}

static void expire_unreliable(struct link *link, uint64_t now) {
    for (uint64_t lanes = link->busy; lanes; lanes &= lanes - 1) {
        send_lane *lane = link->sending[lowest_bit(lanes)];
        if (kind_of_lane(lane->number) == LANE_UNRELIABLE)
            send_lane_expire(lane, UNRELIABLE_LIFETIME, now);
    }
}

void link_run_timers(struct link *link, uint64_t now) {
    expire_unreliable(link, now);
    if (link->state == LINK_DRAINING && (link_is_drained(link) || now >= link->close_by))
        link_end(link, LINK_CLOSING);
    if (!link_is_alive(link)) {
        link_drop_sending(link);
        link_drop_receiving(link);
    }
    if (now >= probe_deadline(link) && recovery_on_timer(&link->recovery, now)) {
        link->close_due = link->state == LINK_CLOSING;
        /* The second probe is small, and gets through if the first one's size is the trouble. */
        link->probes_due = link->recovery.timeouts > 1 ? 2 : 1;
    }
    if (link->state == LINK_CLOSING && link->close_by == ARNET_NEVER)
        link->close_by = after(now, link->context->timeout);
    if (!link_is_alive(link) && now >= link->close_by)
        link->state = LINK_CLOSED;
    if (now - link->tidied_at >= TIDY_INTERVAL) {
        link->tidied_at = now;
        tidy(link);
    }
}

uint64_t link_deadline(const struct link *link) {
    uint64_t deadline = min64(link_silence_deadline(link), link->close_by);
    if (!link->confirmed)
        return deadline;
    if (link->routes.standbys.first)
        deadline = min64(deadline, link_routes_deadline(link));
    /* A carrier that paces itself keeps its connection only while it is asked for room. */
    if (link->blocked)
        return path_is_metered(&link->path) ? min64(deadline, link->tidied_at + TIDY_INTERVAL)
                                            : deadline;
    if (link->close_due || (link->state == LINK_DRAINING && link_is_drained(link)))
        return 0;
    deadline = min64(deadline, min64(link_timed_packet_at(link), probe_deadline(link)));
    allowance needed = link_data_needs(link);
    if (needed != ALLOW_NOTHING)
        deadline = min64(deadline, path_ready_at(&link->path, link->recovery.in_flight, needed));
    return deadline;
}
