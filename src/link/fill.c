/* What goes into a packet, and in which order. */
#include "base/text.h"
#include "link/internal.h"

enum {
    /* A lane of records with no more than this to send may use the reserve above the window. */
    URGENT_BYTES = 4096,
    LIMIT_FRAME_MAX = 2 + 1 + VARINT_MAX,
    LATEST_ROOM = 32,
    /* A slot's bytes are made inside the flush. The rest wait for the next, however wide the path.
     */
    STREAMED_PER_FLUSH = 80 * 1024
};

/* A fence never holds back the first channel's bodies from a peer that may be withholding credit
 * until it has them. */
static uint64_t lanes_to_serve(const struct link *link) {
    uint64_t lanes = link->busy & ~link->barred;
    const send_lane *first = link->sending[0];
    if (!first || first->first_id >= link->fence)
        return lanes;
    bool lacks_credit = first->charged + first->waiting_bytes > first->credit;
    return lanes & (bit(0) | (lacks_credit ? bit(lane_of(0, LANE_BODIES)) : 0));
}

static bool has_note_room(const packet_plan *packet) {
    return packet->note_count < NOTES_PER_PACKET;
}

static void add_note(struct link *link, packet_plan *packet, note what) {
    recovery_note(&link->recovery, what);
    packet->note_count++;
    packet->needs_ack = true;
}

static bool write_limit(struct link *link, packet_plan *packet, frame_type type, unsigned lane,
                        uint64_t limit) {
    writer *out = &packet->draft.out;
    if (writer_room(out) < LIMIT_FRAME_MAX || !has_note_room(packet))
        return false;
    write_byte(out, type);
    write_varint(out, 1 + varint_size(limit));
    write_byte(out, lane);
    write_varint(out, limit);
    add_note(link, packet,
             (note){.id = limit,
                    .kind = type == FRAME_CREDIT ? NOTE_CREDIT : NOTE_WANT,
                    .lane = (uint8_t)lane});
    return true;
}

static void write_close(struct link *link, packet_plan *packet) {
    uint8_t content[2 * VARINT_MAX + 2 + ARNET_MAX_REASON_TEXT];
    writer out = writer_over(content, sizeof content);
    write_varint(&out, (uint32_t)link->farewell.reason);
    write_varint(&out, link->farewell.app_reason);
    write_text(&out, link->farewell.text);
    write_byte(&packet->draft.out, FRAME_CLOSE);
    write_counted(&packet->draft.out, content, writer_size(&out));
    add_note(link, packet, (note){.kind = NOTE_CLOSE});
    link->close_due = false;
}

static void write_move(struct link *link, packet_plan *packet) {
    writer *out = &packet->draft.out;
    if (writer_room(out) < 2 + VARINT_MAX + TOKEN_FRAME)
        return;
    write_byte(out, FRAME_MOVE);
    write_varint(out, varint_size(link->routes.moves));
    write_varint(out, link->routes.moves);
    add_note(link, packet, (note){.id = link->routes.moves, .kind = NOTE_MOVE});
    link->routes.move_due = false;
}

static void write_wants(struct link *link, packet_plan *packet) {
    for (uint64_t lanes = lanes_to_serve(link); lanes; lanes &= lanes - 1) {
        send_lane *lane = link->sending[lowest_bit(lanes)];
        /* Enough for two round trips, so that the answer is back before the credit runs out. */
        uint64_t ahead = min64(2 * link->path.congestion.window + LANE_WINDOW / 2, MAX_BODY);
        uint64_t wanted = send_lane_want(lane, ahead);
        if (wanted && write_limit(link, packet, FRAME_WANT, lane->number, wanted))
            lane->asked = wanted;
        else if (!wanted && !send_lane_is_ready(lane))
            link->busy &= ~bit(lane->number);
    }
}

void link_fill_control(struct link *link, packet_plan *packet) {
    if (link->close_due)
        write_close(link, packet);
    if (link->routes.move_due)
        write_move(link, packet);
    if (link->response_due) {
        write_token_frame(&packet->draft.out, FRAME_RESPONSE, link->response);
        link->response_due = false;
    }
    while (link->credit_due) {
        unsigned lane = lowest_bit(link->credit_due);
        if (!write_limit(link, packet, FRAME_CREDIT, lane, link->receiving[lane]->credit))
            break;
        link->credit_due &= ~bit(lane);
    }
    write_wants(link, packet);
}

static bool is_urgent(const struct link *link, const send_lane *lane) {
    uint32_t most = path_is_metered(&link->path) ? link->path.mtu.size : URGENT_BYTES;
    return kind_of_lane(lane->number) != LANE_BODIES && lane->unsent <= most &&
           lane->lost.count <= 4 && !lane->streaming;
}

allowance link_data_needs(const struct link *link) {
    if (link->latest_due & ~link->latest_bulky)
        return ALLOW_URGENT;
    allowance needed = link->latest_bulky ? ALLOW_ANYTHING : ALLOW_NOTHING;
    for (uint64_t lanes = lanes_to_serve(link); lanes && needed != ALLOW_URGENT;
         lanes &= lanes - 1) {
        const send_lane *lane = link->sending[lowest_bit(lanes)];
        if (send_lane_is_ready(lane))
            needed = is_urgent(link, lane) ? ALLOW_URGENT : ALLOW_ANYTHING;
    }
    return needed;
}

/* The highest priority goes first. Among equals a lane with little to send does, and the rest take
 * turns. */
static send_lane *choose_lane(const struct link *link, uint64_t lanes, allowance allowed) {
    send_lane *best = NULL;
    int64_t best_rank = INT64_MIN;
    for (; lanes; lanes &= lanes - 1) {
        send_lane *lane = link->sending[lowest_bit(lanes)];
        bool urgent = is_urgent(link, lane);
        if (!send_lane_is_ready(lane) || (allowed == ALLOW_URGENT && !urgent))
            continue;
        unsigned turns_away = (lane->number - link->last_served - 1) % LINK_LANES;
        int64_t rank =
            ((int64_t)link->context->priorities[lane_channel(lane->number)] * 2 + urgent) *
                LINK_LANES -
            turns_away;
        if (rank > best_rank) {
            best = lane;
            best_rank = rank;
        }
    }
    return best;
}

bool link_fill_slot(struct link *link, send_lane *lane) {
    bool more = false;
    buffer *bytes = link->context->hooks.fill_slot(link, lane->number, &more);
    if (!bytes || (more && !send_lane_reserve_parcel(lane))) {
        buffer_drop(bytes);
        link_fail(link, ARNET_REASON_NO_MEMORY);
        return false;
    }
    link->backlog += bytes->filled;
    link->streamed += bytes->filled;
    send_lane_fill_slot(lane, bytes, more);
    return true;
}

/* Returns whether anything was written. */
static bool fill_from_lane(struct link *link, packet_plan *packet, send_lane *lane, uint64_t now) {
    note written;
    if (send_lane_slot_is_due(lane) &&
        ((lane->streaming && link->streamed >= STREAMED_PER_FLUSH) || !link_fill_slot(link, lane)))
        return false;
    if (!send_lane_write(lane, &packet->draft, &written))
        return false;
    packet->needs_ack = true;
    if (kind_of_lane(lane->number) == LANE_UNRELIABLE) {
        path_on_timely(&link->path);
        return true;
    }
    add_note(link, packet, written);
    if (!path_is_metered(&link->path))
        repeats_offer(&link->repeats, lane, &written, &link->recovery, now);
    return true;
}

/* Returns whether anything was written. */
static bool pull_topic(struct link *link, packet_plan *packet, unsigned topic, uint32_t room) {
    uint8_t content[ARNET_MAX_DATAGRAM];
    writer pulled = writer_over(content, room - 3);
    uint64_t token = link->context->hooks.pull_latest(link, topic, &pulled);
    if (!writer_size(&pulled))
        return false;
    if (link->context->timely_topics & bit(topic))
        path_on_timely(&link->path);
    packet_draft *draft = &packet->draft;
    draft->last_whole = draft->out.at;
    write_byte(&draft->out, FRAME_LATEST + topic);
    write_counted(&draft->out, content, writer_size(&pulled));
    draft->last_whole_end = draft->out.at;
    link->latest_bytes[topic] += (uint64_t)(draft->out.at - draft->last_whole);
    add_note(link, packet, (note){.id = token, .kind = NOTE_LATEST, .lane = (uint8_t)topic});
    return true;
}

static void fill_latest(struct link *link, packet_plan *packet, unsigned topics) {
    const writer *out = &packet->draft.out;
    for (; topics; topics &= topics - 1) {
        unsigned topic = lowest_bit(topics);
        while (link_latest_is_due(link, topic) && writer_room(out) >= LATEST_ROOM &&
               has_note_room(packet) && pull_topic(link, packet, topic, writer_room(out)))
            link->latest_bulky |= (uint8_t)(link->latest_due & bit(topic));
        packet->has_more |= link_latest_is_due(link, topic);
    }
}

static void fill_lanes(struct link *link, packet_plan *packet, allowance allowed, uint64_t now) {
    uint64_t lanes = lanes_to_serve(link);
    send_lane *first = NULL;
    while (has_note_room(packet) && link_is_alive(link)) {
        send_lane *lane = choose_lane(link, lanes, allowed);
        if (!lane)
            break;
        bool is_bulk = allowed == ALLOW_ANYTHING && !is_urgent(link, lane);
        if (fill_from_lane(link, packet, lane, now)) {
            packet->has_bulk |= is_bulk;
            if (send_lane_is_idle(lane)) {
                link->busy &= ~bit(lane->number);
                lanes &= link->busy;
            }
            if (!first && !is_urgent(link, lane))
                first = lane;
        } else {
            packet->has_more |= send_lane_is_ready(lane);
            lanes &= ~bit(lane->number);
        }
    }
    /* The turn passes once a packet, so that a lane that needs a whole one gets it. */
    if (first)
        link->last_served = first->number;
}

/* Latest-wins data goes first while a packet holds it. More than that would starve the lanes, so it
 * then lets the urgent ones ahead, and takes turns with the rest. */
void link_fill_data(struct link *link, packet_plan *packet, allowance allowed, uint64_t now) {
    unsigned bulky = allowed == ALLOW_ANYTHING ? link->latest_bulky : 0;
    if (link->latest_due)
        fill_latest(link, packet, link->latest_due & ~(unsigned)link->latest_bulky);
    if (bulky) {
        packet->has_bulk = true;
        link->bulk_had_turn = !link->bulk_had_turn;
        fill_lanes(link, packet, link->bulk_had_turn ? ALLOW_URGENT : ALLOW_ANYTHING, now);
        fill_latest(link, packet, bulky);
    }
    fill_lanes(link, packet, allowed, now);
}

void link_fill_repeats(struct link *link, packet_plan *packet, bool rescuing, uint64_t now) {
    for (unsigned i = 0; i < link->repeats.count && has_note_room(packet); i++) {
        repeat *spare = repeats_at(&link->repeats, i);
        note written;
        if (repeat_write(spare, link->sending[spare->lane], &packet->draft, rescuing, &written,
                         now))
            add_note(link, packet, written);
    }
    if (rescuing)
        repeats_on_rescue(&link->repeats, now);
}
