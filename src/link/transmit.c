/* When packets leave, and their sealing. */
#include "link/internal.h"

enum {
    /* A run of equal packets costs the system far less, which is worth this much padding. */
    PAD_WITHIN = 96,
    WIDE_WINDOW = 32 * 1024
};

static uint32_t header_size(const struct link *link) {
    const recovery *sent = &link->recovery;
    return sent->next_number - sent->largest_acked < bit(15) ? PACKET_SHORT_HEADER
                                                             : PACKET_LONG_HEADER;
}

/* Returns the datagram's memory, or NULL if nothing can be sent now. */
static uint8_t *open_packet(struct link *link, const route *to, uint32_t size,
                            packet_plan *packet) {
    uint8_t *datagram = link->context->outlet->reserve(link->context->outlet, to);
    if (!datagram) {
        link->blocked |= to == &link->path.route;
        return NULL;
    }
    if (!recovery_reserve(&link->recovery)) {
        link_fail(link, ARNET_REASON_NO_MEMORY);
        link->state = LINK_CLOSED;
        return NULL;
    }
    uint32_t header = header_size(link);
    uint32_t capacity = size - header - TAG_SIZE;
    *packet = (packet_plan){.draft = {.out = writer_over(datagram + header, capacity),
                                      .capacity = capacity,
                                      .cuts_freely = path_is_metered(&link->path)}};
    return datagram;
}

/* The last frame's length is that of the packet, so it need not say it. */
static void shorten_last_frame(struct link *link, packet_draft *draft, uint32_t least_size) {
    if (draft->last_whole_end != draft->out.at)
        return;
    unsigned lane = *draft->last_whole & ~(unsigned)FORM_MASK;
    bool is_latest = (*draft->last_whole & FORM_MASK) == FORM_CONTROL;
    uint8_t *length =
        draft->last_whole + (is_latest || kind_of_lane(lane) == LANE_UNRELIABLE ? 1 : 3);
    uint32_t saved = *length < 0x80 ? 1 : 2;
    if (writer_size(&draft->out) - saved < least_size)
        return;
    if (is_latest) {
        unsigned topic = *draft->last_whole - FRAME_LATEST;
        *draft->last_whole = (uint8_t)(FRAME_LAST_LATEST + topic);
        link->latest_bytes[topic] -= saved;
    } else {
        *draft->last_whole = (uint8_t)(FORM_LAST | lane);
    }
    draft->out.at -= saved;
    memmove(length, length + saved, (size_t)(draft->out.at - length));
}

static void seal_packet(struct link *link, const route *to, uint8_t *datagram, packet_plan *packet,
                        bool pad_fully, packet_need need, uint64_t now) {
    writer *out = &packet->draft.out;
    uint32_t least = pad_fully ? packet->draft.capacity : PACKET_MIN - PACKET_OVERHEAD;
    shorten_last_frame(link, &packet->draft, least);
    uint32_t padding = (uint32_t)excess(least, writer_size(out));
    memset(out->at, FRAME_PADDING, padding);

    uint32_t header = (uint32_t)(out->start - datagram);
    uint32_t size = header + writer_size(out) + padding;
    writer head = writer_over(datagram, header);
    write_byte(&head, (header == PACKET_LONG_HEADER ? PACKET_LONG_NUMBER : 0) |
                          (need == NEEDS_ACK_NOW ? PACKET_ACK_NOW : 0));
    write_fixed(&head, link->remote_id, 4);
    write_fixed(&head, link->recovery.next_number, writer_room(&head));
    cipher_seal(&link->sealing, link->recovery.next_number, datagram, header, size);
    size += TAG_SIZE;

    recovery_on_sent(&link->recovery, size, packet->note_count, need, now);
    link->context->outlet->commit(link->context->outlet, to, size);
    link->bytes_sent += size;
    if (need != NEEDS_NO_ACK)
        link->asked_at = now;
}

static void add_ping(packet_plan *packet) {
    write_byte(&packet->draft.out, FRAME_PING);
    packet->needs_ack = true;
}

/* A challenge is padded, so that the peer may send its own with the response. */
void link_send_probe(struct link *link, const standby *to, bool challenges, uint64_t now) {
    uint32_t size = header_size(link) + 2 * TOKEN_FRAME + TAG_SIZE;
    bool may_fill = standby_is_trusted(to) || to->earned >= size;
    packet_plan packet;
    uint8_t *datagram = open_packet(link, &to->route, size, &packet);
    if (!datagram)
        return;
    if (challenges)
        write_token_frame(&packet.draft.out, FRAME_CHALLENGE, to->challenge);
    if (to->response_due && (may_fill || !challenges))
        write_token_frame(&packet.draft.out, FRAME_RESPONSE, to->response);
    seal_packet(link, &to->route, datagram, &packet, challenges && standby_is_trusted(to),
                NEEDS_NO_ACK, now);
}

/* A ping alone, padded to `size` unless that is 0. */
static void send_ping(struct link *link, uint32_t size, uint64_t now) {
    packet_plan packet;
    uint8_t *datagram =
        open_packet(link, &link->path.route, max32(size, ARNET_MIN_DATAGRAM), &packet);
    if (!datagram)
        return;
    add_ping(&packet);
    seal_packet(link, &link->path.route, datagram, &packet, size > 0, NEEDS_ACK_NOW, now);
}

static bool is_allowed(allowance needed, allowance allowed) {
    return needed != ALLOW_NOTHING && allowed >= needed;
}

/* Returns whether a packet left. */
static bool send_packet(struct link *link, bool is_probe, uint64_t now) {
    path *way = &link->path;
    allowance allowed = is_probe ? ALLOW_ANYTHING : path_allowance(way, link->recovery.in_flight);
    packet_plan packet;
    uint8_t *datagram = open_packet(link, &way->route, way->mtu.size, &packet);
    if (!datagram)
        return false;
    writer *out = &packet.draft.out;

    /* A slow carrier would take many events over a full packet, and the peer's move would wait. */
    bool only_moves = link->routes.move_due && path_is_metered(way);
    link_fill_control(link, &packet);
    bool has_data =
        !only_moves && link_is_alive(link) && is_allowed(link_data_needs(link), allowed);
    bool ping_due = is_probe || now >= link_ping_deadline(link);
    bool rescuing =
        link_is_alive(link) && now >= repeats_rescue_at(&link->repeats, &link->path.rtt);
    bool leaves_anyway = writer_size(out) || has_data || ping_due || rescuing;
    if (link->receipts.ack_due != ARNET_NEVER && writer_room(out) >= ACK_ROOM &&
        (leaves_anyway || now >= link->receipts.ack_due))
        receipts_write_ack(&link->receipts, out, now);
    if (has_data)
        link_fill_data(link, &packet, allowed, now);
    if (has_data && !writer_size(out))
        link_fill_control(link, &packet); /* a slot, once filled, may turn out to need credit */
    if (ping_due && !packet.needs_ack && writer_room(out))
        add_ping(&packet);
    if ((rescuing || (packet.needs_ack && link->repeats.lossy)) && link_is_alive(link))
        link_fill_repeats(link, &packet, rescuing, now);
    if (!writer_size(out))
        return false;

    /* Only an ack makes room in the send queue, however wide the window is. */
    bool crowded =
        link->backlog >= link->context->crowded_backlog && link_data_needs(link) == ALLOW_NOTHING;
    bool waiting = is_probe || rescuing || crowded || link->state != LINK_OPEN ||
                   path_is_metered(way) || congestion_wants_ack(&way->congestion, writer_size(out));
    packet_need need = waiting ? NEEDS_ACK_NOW : NEEDS_ACK;
    bool evens_out = packet.has_more && !path_is_metered(way) &&
                     writer_room(out) <= min32(PAD_WITHIN, way->mtu.size / 12);
    if (packet.needs_ack && path_is_metered(way))
        meter_on_send(&way->meter, link->recovery.in_flight);
    if (packet.has_bulk && path_is_metered(way))
        meter_on_bulk(&way->meter, PACKET_OVERHEAD + writer_size(out), now);
    seal_packet(link, &way->route, datagram, &packet, evens_out,
                packet.needs_ack ? need : NEEDS_NO_ACK, now);
    return true;
}

/* Opening a packet costs far more than asking. */
static bool may_have_packet(const struct link *link, uint64_t now) {
    return link->state != LINK_CLOSED &&
           (link->busy || link->latest_due || link->credit_due || link->close_due ||
            link->response_due || link->routes.move_due || now >= link_timed_packet_at(link));
}

static void probe_for_size(struct link *link, uint64_t now) {
    if (link->backlog < link->path.mtu.size && link_data_needs(link) == ALLOW_NOTHING)
        return;
    bool is_wide = link->path.congestion.window >= WIDE_WINDOW;
    for (uint32_t size = 0; (size = mtu_next_probe(&link->path.mtu, is_wide, now));)
        send_ping(link, size, now);
}

void link_transmit(struct link *link, uint64_t now) {
    link_run_timers(link, now);
    if (!link->confirmed || link->state == LINK_CLOSED)
        return;
    if (link->routes.standbys.first)
        link_tend_routes(link, now);
    path *way = &link->path;
    link->blocked &= !path_is_metered(way); /* asking costs nothing there */
    if (link->blocked || link->state == LINK_CLOSED)
        return;

    path_begin_flush(way, link_carrier(link, &way->route), now);
    link->streamed = 0;
    link_review_credit(link);
    repeats_review(&link->repeats, link->sending, &way->rtt, now);

    if (link->probes_due && send_packet(link, true, now) && link->probes_due > 1)
        send_ping(link, 0, now);
    link->probes_due = 0;
    while (may_have_packet(link, now) && send_packet(link, false, now)) {
    }
    if (!link_is_alive(link) || link->blocked)
        return;
    probe_for_size(link, now);
    allowance needed = link_data_needs(link);
    if (needed != ALLOW_NOTHING)
        path_on_held_back(way, needed);
}
