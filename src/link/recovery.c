#include "link/recovery.h"

typedef enum packet_state {
    PACKET_SETTLED, /* acknowledged, or never in need of it */
    PACKET_IN_FLIGHT,
    PACKET_LOST /* kept a while, to learn whether it was only late */
} packet_state;

typedef struct sent_packet {
    uint64_t sent_at;
    uint32_t first_note;
    uint16_t size;
    uint8_t note_count;
    uint8_t state : 2;
    uint8_t notes_lost : 1;
    uint8_t blamed : 1; /* counted against the path */
} sent_packet;

/* Twice what the largest window holds; more means a peer that talks but never acknowledges. */
enum { MAX_REMEMBERED = 1 << 19 };

static uint64_t oldest_number(const recovery *sent) {
    return sent->next_number - sent->packets.count;
}

static sent_packet *packet_at(const recovery *sent, uint64_t number) {
    return ring_at(&sent->packets, number - oldest_number(sent));
}

void recovery_init(recovery *sent, const arnet_allocator *allocator, path *way,
                   void (*settle)(recovery *, const note *, fate)) {
    *sent = (recovery){.path = way,
                       .settle = settle,
                       .packets = ring_of(allocator, sizeof(sent_packet)),
                       .notes = ring_of(allocator, sizeof(note)),
                       .next_number = FIRST_PACKET_NUMBER,
                       .unjudged = FIRST_PACKET_NUMBER,
                       .largest_acked = FIRST_PACKET_NUMBER - 1,
                       .loss_at = ARNET_NEVER};
}

void recovery_free(recovery *sent) {
    ring_clear(&sent->packets);
    ring_clear(&sent->notes);
}

void recovery_trim(recovery *sent) {
    ring_trim(&sent->packets);
    ring_trim(&sent->notes);
}

bool recovery_reserve(recovery *sent) {
    return sent->packets.count < MAX_REMEMBERED && ring_reserve(&sent->packets, 1) &&
           ring_reserve(&sent->notes, NOTES_PER_PACKET);
}

static void settle_notes(recovery *sent, sent_packet *packet, fate outcome) {
    for (uint32_t i = 0; i < packet->note_count; i++)
        sent->settle(sent, ring_at(&sent->notes, packet->first_note - sent->notes_dropped + i),
                     outcome);
}

static void lose_notes(recovery *sent, sent_packet *packet) {
    if (!packet->notes_lost)
        settle_notes(sent, packet, FATE_LOST);
    packet->notes_lost = true;
}

static void forget_settled(recovery *sent, uint64_t now) {
    uint64_t memory = 3 * sent->path->rtt.ack_time.mean + 50 * MILLISECOND;
    while (sent->packets.count) {
        const sent_packet *packet = ring_at(&sent->packets, 0);
        if (packet->state == PACKET_IN_FLIGHT ||
            (packet->state == PACKET_LOST && now - packet->sent_at < memory))
            break;
        for (uint32_t i = 0; i < packet->note_count; i++)
            ring_pop(&sent->notes);
        sent->notes_dropped += packet->note_count;
        ring_pop(&sent->packets);
    }
    sent->unjudged = max64(sent->unjudged, oldest_number(sent));
}

void recovery_on_sent(recovery *sent, uint32_t size, uint32_t note_count, packet_need need,
                      uint64_t now) {
    *(sent_packet *)ring_push_reserved(&sent->packets) =
        (sent_packet){.sent_at = now,
                      .first_note = sent->notes_dropped + sent->notes.count - note_count,
                      .size = (uint16_t)size,
                      .note_count = (uint8_t)note_count,
                      .state = need == NEEDS_NO_ACK ? PACKET_SETTLED : PACKET_IN_FLIGHT};
    sent->next_number++;
    if (need == NEEDS_NO_ACK) {
        forget_settled(sent, now);
        return;
    }
    if (!sent->in_flight)
        sent->unanswered_since = now;
    sent->in_flight += size;
    sent->awaited_since = need == NEEDS_ACK_NOW ? now : now + MAX_ACK_DELAY;
    sent->path->pacer.tokens -= size;
    congestion_on_sent(&sent->path->congestion, size, sent->in_flight, need == NEEDS_ACK_NOW);
}

static void lose(recovery *sent, sent_packet *packet) {
    packet->state = PACKET_LOST;
    sent->in_flight -= packet->size;
    lose_notes(sent, packet);
}

static void blame_path(recovery *sent, sent_packet *packet, uint64_t now) {
    bool metered = path_is_metered(sent->path);
    if (packet->size > sent->path->mtu.size && !metered)
        return; /* a size probe, or from before the size fell */
    packet->blamed = true;
    sent->packets_lost++;
    sent->last_loss_at = now;
    congestion_on_lost(&sent->path->congestion);
    if (!metered)
        mtu_on_lost(&sent->path->mtu, packet->size, now);
}

static uint64_t usual_ack_time(const recovery *sent) {
    return max64(sent->path->rtt.ack_time.mean, sent->path->rtt.latest_ack_time);
}

/* A packet is lost once a later one has been acknowledged and its own ack is overdue. Time decides,
 * not a count of packets, because jitter reorders whole bursts. */
static void detect_losses(recovery *sent, uint64_t now) {
    uint64_t usual = usual_ack_time(sent);
    uint64_t patience = usual + max64(max64(usual / 8, MILLISECOND), sent->reordering);
    sent->loss_at = ARNET_NEVER;
    for (; sent->unjudged < sent->largest_acked; sent->unjudged++) {
        sent_packet *packet = packet_at(sent, sent->unjudged);
        if (packet->state != PACKET_IN_FLIGHT)
            continue;
        if (now < packet->sent_at + patience) {
            sent->loss_at = packet->sent_at + patience;
            break;
        }
        lose(sent, packet);
        blame_path(sent, packet, now);
        /* Each true loss wears down the allowance, so that one late packet is not paid for ever. */
        sent->reordering -= sent->reordering / 128;
    }
    forget_settled(sent, now);
}

/* What one ack frame newly covered. */
typedef struct harvest {
    uint64_t bytes;
    uint32_t largest_size;
    uint64_t longest_wait;
} harvest;

static void excuse_path(recovery *sent, const sent_packet *packet, uint64_t now) {
    uint64_t lateness = excess(now - packet->sent_at, sent->path->rtt.ack_time.mean);
    sent->reordering =
        max64(sent->reordering, min64(lateness + lateness / 4, 2 * usual_ack_time(sent)));
    sent->packets_lost--;
    congestion_on_found(&sent->path->congestion);
}

static void acknowledge(recovery *sent, uint64_t low, uint64_t high, harvest *news, uint64_t now) {
    for (uint64_t number = max64(low, oldest_number(sent)); number <= high; number++) {
        sent_packet *packet = packet_at(sent, number);
        if (packet->state == PACKET_SETTLED)
            continue;
        if (packet->state == PACKET_IN_FLIGHT) {
            sent->in_flight -= packet->size;
            news->longest_wait = max64(news->longest_wait, now - packet->sent_at);
        }
        if (packet->blamed)
            excuse_path(sent, packet, now);
        packet->state = PACKET_SETTLED;
        news->bytes += packet->size;
        news->largest_size = max32(news->largest_size, packet->size);
        congestion_on_acked(&sent->path->congestion);
        settle_notes(sent, packet, packet->notes_lost ? FATE_FOUND : FATE_ACKED);
    }
}

bool recovery_on_ack(recovery *sent, reader *in, uint64_t arrived, uint64_t now) {
    uint64_t largest = widen(read_fixed(in, ACK_NUMBER_BITS / 8), ACK_NUMBER_BITS,
                             sent->next_number - bit(ACK_NUMBER_BITS - 1));
    uint64_t held = min64(read_varint(in), UINT32_MAX) * ACK_DELAY_UNIT;
    uint64_t low = largest - read_up_to(in, REPLAY_WINDOW);
    reader map = read_counted(in, REPLAY_WINDOW / 8);
    uint64_t run_below = reader_left(&map) ? read_up_to(in, REPLAY_WINDOW) : 0;
    if (in->failed || largest >= sent->next_number)
        return false;

    sent_packet newest =
        largest >= oldest_number(sent) ? *packet_at(sent, largest) : (sent_packet){0};
    bool gives_sample = newest.state == PACKET_IN_FLIGHT;
    harvest news = {0};
    acknowledge(sent, low, largest, &news, now);
    for (; reader_left(&map); low -= 8)
        for (unsigned byte = read_byte(&map); byte; byte &= byte - 1)
            acknowledge(sent, low - 1 - lowest_bit(byte), low - 1 - lowest_bit(byte), &news, now);
    acknowledge(sent, low - run_below, low - 1, &news, now);
    if (!news.bytes)
        return true;

    path *way = sent->path;
    sent->largest_acked = max64(sent->largest_acked, largest);
    if (largest >= sent->first_on_path) {
        sent->timeouts = 0;
        sent->unanswered_since = now;
    }
    mtu_on_ack(&way->mtu, news.largest_size);
    if (gives_sample)
        rtt_sample(&way->rtt, excess(excess(arrived, newest.sent_at), held), now - newest.sent_at,
                   news.longest_wait, now);
    detect_losses(sent, now);
    if (gives_sample && path_is_metered(way))
        meter_on_ack(&way->meter, news.bytes, newest.size, newest.sent_at, arrived);
    else if (gives_sample)
        congestion_on_sample(&way->congestion, &way->rtt, news.bytes, newest.sent_at, now);
    return true;
}

uint64_t recovery_deadline(const recovery *sent, uint64_t longest_wait) {
    if (sent->loss_at != ARNET_NEVER || !sent->in_flight)
        return sent->loss_at;
    uint64_t wait = path_ack_timeout(sent->path, sent->in_flight);
    return sent->awaited_since +
           min64(wait << min32(sent->timeouts, 16), max64(wait, longest_wait));
}

bool recovery_on_timer(recovery *sent, uint64_t now) {
    if (sent->loss_at != ARNET_NEVER) {
        detect_losses(sent, now);
        return false;
    }
    sent->timeouts++;
    sent->awaited_since = now;
    for (uint64_t number = sent->unjudged; number < sent->next_number; number++) {
        sent_packet *packet = packet_at(sent, number);
        if (packet->state == PACKET_IN_FLIGHT && packet->note_count && !packet->notes_lost) {
            lose_notes(sent, packet);
            break;
        }
    }
    return true;
}

void recovery_abandon(recovery *sent) {
    for (; sent->unjudged < sent->next_number; sent->unjudged++) {
        sent_packet *packet = packet_at(sent, sent->unjudged);
        if (packet->state == PACKET_IN_FLIGHT)
            lose(sent, packet);
    }
    sent->first_on_path = sent->next_number;
    sent->loss_at = ARNET_NEVER;
    sent->timeouts = 0;
}
