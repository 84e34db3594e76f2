/* Poses on their way out. Nothing is queued: a link has a set of streams whose newest sample the
 * other end may lack, and goes round it as packets have room. So a thin link sends each thing less
 * often, and never anything stale. */
#include "state/state.h"

/* What one frame held, to be receipted or sent again. */
typedef struct flight_entry {
    uint32_t stream, serial;
} flight_entry;

enum { LEAST_ENTRY = 2, MOST_ENTRIES = ARNET_MAX_DATAGRAM / LEAST_ENTRY, GAP_MAX = 5 };

void pose_link_init(pose_link *self, const world_state *state) {
    const arnet_allocator *allocator = &state->pool->allocator;
    for (unsigned i = 0; i < POSE_TOPICS; i++)
        self->channels[i] = (pose_channel){.dirty.words = ring_of(allocator, sizeof(uint64_t)),
                                           .overdue.words = ring_of(allocator, sizeof(uint64_t)),
                                           .receipts = ring_of(allocator, sizeof(pose_receipts)),
                                           .flights = ring_of(allocator, sizeof(buffer *)),
                                           .sources = ring_of(allocator, sizeof(void *))};
    self->sources_by_id = map_of(allocator, state->things.seed);
}

static buffer **flight_at(const pose_channel *channel, uint64_t index) {
    return ring_at(&channel->flights, index);
}

void pose_link_free(pose_link *self, pool *blocks) {
    pose_sources_free(self, blocks);
    for (unsigned i = 0; i < POSE_TOPICS; i++) {
        pose_channel *channel = &self->channels[i];
        for (uint32_t flight = 0; flight < channel->flights.count; flight++)
            buffer_drop(*flight_at(channel, flight));
        ring_clear(&channel->flights);
        ring_clear(&channel->dirty.words);
        ring_clear(&channel->overdue.words);
        ring_clear(&channel->receipts);
    }
}

static uint64_t *word_of(const stream_set *set, uint32_t index) {
    return ring_at(&set->words, index / 64);
}

static void add_to_set(stream_set *set, uint32_t first, uint64_t streams) {
    uint64_t *word = word_of(set, first);
    set->count += count_bits(streams & ~*word);
    *word |= streams;
}

static void remove_from_set(stream_set *set, uint32_t index) {
    *word_of(set, index) &= ~bit(index % 64);
    set->count--;
}

/* UINT32_MAX if there is none from there on. */
static uint32_t next_in_set(const stream_set *set, uint32_t from) {
    for (; from / 64 < set->words.count; from = (from | 63) + 1) {
        uint64_t ahead = *word_of(set, from) >> from % 64;
        if (ahead)
            return from + lowest_bit(ahead);
    }
    return UINT32_MAX;
}

/* Such a guest acknowledges poses without reading them. */
static bool is_frozen(const partner *other) {
    return other->line->peer && other->line->peer->step >= STEP_FREEZING;
}

/* A joiner's poses wait for its snapshot, which they would only slow down. */
void pose_link_review(partner *other) {
    for (unsigned i = 0; i < POSE_TOPICS; i++)
        link_set_latest(&other->line->link, TOPIC_CAMERAS + i,
                        other->poses.channels[i].dirty.count && !other->in_snapshot &&
                            !connection_is_catching_up(other->line) && !is_frozen(other) &&
                            link_is_alive(&other->line->link));
}

void pose_link_mark(partner *other, unsigned table) {
    const stream_table *all = &state_of(other->line)->movers.tables[table];
    pose_channel *channel = &other->poses.channels[table];
    if (!ring_extend(&channel->dirty.words, all->fresh.count) ||
        !ring_extend(&channel->overdue.words, all->fresh.count) ||
        !ring_extend(&channel->receipts, all->streams.count)) {
        connection_fail(other->line, ARNET_REASON_NO_MEMORY);
        return;
    }
    for (uint32_t word = 0; word < all->fresh.count; word++)
        add_to_set(&channel->dirty, word * 64, *(const uint64_t *)ring_at(&all->fresh, word));
    pose_link_review(other);
    connection_wake(other->line);
}

bool pose_link_may_lack(const partner *other, const mover *subject) {
    const ring *acked = &other->poses.channels[table_of(subject)].receipts;
    const pose_receipts *known =
        subject->stream < acked->count ? ring_at(acked, subject->stream) : NULL;
    return subject->owner != partner_id(other) && known && known->newest != subject->history.newest;
}

/* Returns false if the stream has nothing for this recipient. */
static bool write_pose(bit_writer *out, stream *each, pose_receipts known, bool relays,
                       uint32_t recipient) {
    pose_memo *memo = &each->memos[known.newest % MEMOS];
    if (!each->mover || each->owner == recipient)
        return false;
    if (pose_memo_replay(memo, out, known))
        return true;
    const mover *subject = each->mover;
    if (!subject->history.count || !(relays || subject->own))
        return false;
    bit_writer start = *out;
    pose_encode(out, &subject->history, 0, pose_receipts_from(known, subject->first_serial),
                &(pose_label){subject->thing.id, subject->tenure});
    pose_memo_keep(memo, &start, out, known);
    return true;
}

/* Streams go in rising order, each as its gap from the one before. Returns how many fit. */
static uint32_t write_entries(partner *other, unsigned table, writer *out, flight_entry *entries) {
    const world_state *state = state_of(other->line);
    const stream_table *all = &state->movers.tables[table];
    pose_channel *channel = &other->poses.channels[table];
    uint32_t recipient = partner_id(other);
    bool relays = state_is_host(state);
    bool overdue = channel->overdue.count > 0;
    const stream_set *wanted = overdue ? &channel->overdue : &channel->dirty;

    uint8_t bytes[ARNET_MAX_DATAGRAM + GAP_MAX + POSE_CODE_MAX + BIT_WRITER_SLACK];
    bit_writer bits = {.at = bytes};
    const uint8_t *limit = bytes + writer_room(out);
    uint32_t count = 0;
    uint32_t previous = UINT32_MAX;
    uint32_t index = next_in_set(wanted, overdue ? 0 : channel->turn);
    if (index == UINT32_MAX)
        index = next_in_set(wanted, 0);
    for (; index != UINT32_MAX; index = next_in_set(wanted, index + 1)) {
        stream *each = stream_at(all, index);
        const pose_receipts *known = ring_at(&channel->receipts, index);
        bit_writer before = bits;
        put_gamma(&bits, index - previous);
        if (!write_pose(&bits, each, *known, relays, recipient)) {
            bits = before;
        } else if (bit_writer_end(&bits) > limit) {
            bits = before;
            break;
        } else {
            entries[count++] = (flight_entry){index, each->newest};
            previous = index;
        }
        remove_from_set(&channel->dirty, index);
        if (overdue)
            remove_from_set(&channel->overdue, index);
    }
    if (!overdue)
        channel->turn = index == UINT32_MAX ? 0 : index;
    write_bytes(out, bytes, (size_t)(bit_writer_finish(&bits) - bytes));
    return count;
}

uint64_t poses_pull(connection *line, unsigned topic, writer *out) {
    partner *other = line->partner;
    pose_channel *channel = &other->poses.channels[topic - TOPIC_CAMERAS];
    flight_entry entries[MOST_ENTRIES];
    uint32_t count = write_entries(other, topic - TOPIC_CAMERAS, out, entries);
    pose_link_review(other);
    if (!count)
        return 0;
    buffer *flight = buffer_copy(line->session->links.pool, entries, count * sizeof *entries);
    if (!flight || !ring_reserve(&channel->flights, 1)) {
        buffer_drop(flight);
        out->at = out->start;
        line->session->doomed = true;
        return 0;
    }
    *(buffer **)ring_push_reserved(&channel->flights) = flight;
    other->poses.poses_sent += count;
    return channel->first_flight + channel->flights.count - 1;
}

/* A lost sample is sent again only if no newer one has taken its place. On a link that is behind,
 * its stream has lost a turn, and does not wait a whole round for the next. */
static void settle_entry(const stream_table *all, pose_channel *channel, flight_entry entry,
                         fate outcome, bool behind) {
    if (outcome == FATE_ACKED) {
        pose_receipts_add(ring_at(&channel->receipts, entry.stream), entry.serial);
        return;
    }
    const stream *sent = stream_at(all, entry.stream);
    uint64_t member = bit(entry.stream % 64);
    if (sent->mover && sent->newest == entry.serial)
        add_to_set(&channel->dirty, entry.stream, member);
    if (behind)
        add_to_set(&channel->overdue, entry.stream,
                   *word_of(&channel->dirty, entry.stream) & member);
}

void poses_settled(connection *line, unsigned topic, uint64_t token, fate outcome) {
    if (outcome == FATE_FOUND)
        return;
    const stream_table *all = &state_of(line)->movers.tables[topic - TOPIC_CAMERAS];
    pose_channel *channel = &line->partner->poses.channels[topic - TOPIC_CAMERAS];
    buffer **flight = flight_at(channel, token - channel->first_flight);
    bool behind = channel->dirty.count > 0;
    outcome = is_frozen(line->partner) ? FATE_LOST : outcome;
    const flight_entry *entries = (const void *)(*flight)->data;
    for (uint32_t i = 0; i < (*flight)->size / sizeof *entries; i++)
        settle_entry(all, channel, entries[i], outcome, behind);
    buffer_drop(*flight);
    *flight = NULL;
    for (; channel->flights.count && !*flight_at(channel, 0); channel->first_flight++)
        ring_pop(&channel->flights);
    if (outcome == FATE_LOST)
        pose_link_review(line->partner);
}
