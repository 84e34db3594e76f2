/* Poses on their way in. They can overtake the record of a spawn or a change of owner, and the
 * sender codes against all that was acknowledged. So each stream is decoded whether or not its
 * thing is known, and what has waited is handed over when the record comes. */
#include "state/cameras.h"
#include "state/state.h"

/* How far a guest's poses may be ahead of its spawns: in ids, and in streams that wait. */
enum { MOST_UNSEEN_IDS = 4 * ARNET_MAX_OBJECTS, MOST_WAITING = 1024 };

typedef struct source {
    pose_label label;
    mover *target; /* once it is known: a source goes when its mover does */
    unsigned table;
    uint32_t stream;
    uint64_t labelled_by; /* a packet's number: those before it are of the stream's last user */
    pose_decoder decoder;
} source;

static source **source_at(const pose_channel *channel, uint32_t index) {
    return ring_at(&channel->sources, index);
}

static void drop(pose_link *link, pool *blocks, source *gone) {
    if (!gone)
        return;
    link->waiting -= !gone->target;
    map_remove(&link->sources_by_id, gone->label.id);
    *source_at(&link->channels[gone->table], gone->stream) = NULL;
    pool_give(blocks, gone, sizeof *gone);
}

void pose_sources_free(pose_link *self, pool *blocks) {
    for (unsigned i = 0; i < POSE_TOPICS; i++) {
        pose_channel *channel = &self->channels[i];
        for (uint32_t index = 0; index < channel->sources.count; index++)
            drop(self, blocks, *source_at(channel, index));
        ring_clear(&channel->sources);
    }
    map_clear(&self->sources_by_id);
}

void pose_sources_forget(world_state *state, uint64_t id) {
    for (partner *each = partner_at(state->partners.first); each;
         each = partner_at(each->place.next))
        drop(&each->poses, state->pool, map_get(&each->poses.sources_by_id, id));
}

static bool feeds(const partner *from, const source *stream_in, const mover *target) {
    return target->tenure == stream_in->label.tenure && !target->own &&
           (target->owner == partner_id(from) || !session_is_host(from->line->session));
}

static void meet_target(pose_link *link, source *stream_in, mover *target) {
    link->waiting -= target && !stream_in->target;
    stream_in->target = target;
}

void pose_sources_replay(world_state *state, mover *target) {
    for (partner *each = partner_at(state->partners.first); each;
         each = partner_at(each->place.next)) {
        source *waiting = map_get(&each->poses.sources_by_id, target->thing.id);
        if (waiting)
            meet_target(&each->poses, waiting, target);
        if (!waiting || !feeds(each, waiting, target))
            continue;
        for (const pose_sample *sample = NULL;
             (sample = pose_decoder_after(&waiting->decoder, sample));)
            mover_take(state, target, sample, 0);
    }
}

/* The host keeps no stream that can never be of use: a guest's own camera, what it holds, and what
 * it may be about to spawn. */
static bool is_worth_keeping(const partner *from, unsigned table, const pose_label *label) {
    const world_state *state = state_of(from->line);
    if (!state_is_host(state))
        return true;
    if (!table)
        return label->id == partner_id(from);
    const object *known = state_find(state, label->id, THING_OBJECT);
    if (known)
        return object_is_held(known, partner_id(from), label->tenure);
    return id_creator(label->id) == partner_id(from) &&
           (!from->counter_is_known ||
            (uint32_t)label->id - from->last_counter - 1 < MOST_UNSEEN_IDS);
}

/* Makes a stream that of the key's label, unless a later packet has said otherwise. */
static bool relabel(partner *from, unsigned table, uint32_t index, const pose_label *label,
                    uint64_t packet) {
    pose_link *link = &from->poses;
    pose_channel *channel = &link->channels[table];
    pool *blocks = from->line->session->links.pool;
    source *user = index < channel->sources.count ? *source_at(channel, index) : NULL;
    if (user && user->labelled_by > packet)
        return true;
    drop(link, blocks, user);
    if (!is_worth_keeping(from, table, label))
        return true;
    drop(link, blocks, map_get(&link->sources_by_id, label->id));
    source *fresh = pool_take_zeroed(blocks, sizeof *fresh);
    if (!fresh || !ring_extend(&channel->sources, index + 1) ||
        !map_put(&link->sources_by_id, label->id, fresh)) {
        pool_give(blocks, fresh, sizeof *fresh);
        return false;
    }
    link->waiting++;
    fresh->label = *label;
    fresh->table = table;
    fresh->stream = index;
    fresh->labelled_by = packet;
    *source_at(channel, index) = fresh;
    return true;
}

/* Its packet then goes unacknowledged, so the key comes again, and by then its spawn may have. */
static bool must_wait(const partner *from, unsigned table, const pose_label *label) {
    const world_state *state = state_of(from->line);
    return table && from->poses.waiting >= MOST_WAITING && state_is_host(state) &&
           !state_find(state, label->id, THING_OBJECT) && is_worth_keeping(from, table, label);
}

static source *source_of(const pose_channel *channel, uint32_t index, const pose_entry *entry,
                         uint64_t packet) {
    source *found = index < channel->sources.count ? *source_at(channel, index) : NULL;
    if (!found || entry->distance)
        return found && found->labelled_by < packet ? found : NULL;
    return found->label.id == entry->label.id && found->label.tenure == entry->label.tenure ? found
                                                                                            : NULL;
}

static bool deliver(partner *from, source *stream_in, const pose_sample *sample, uint64_t arrived) {
    world_state *state = state_of(from->line);
    uint64_t id = stream_in->label.id;
    if (!stream_in->target)
        meet_target(&from->poses, stream_in,
                    state_find(state, id, stream_in->table ? THING_OBJECT : THING_CAMERA));
    mover *target = stream_in->target;
    if (!target && !stream_in->table && state_is_host(state))
        return camera_of(state, (uint32_t)id) != NULL; /* which replays the sample */
    if (target && feeds(from, stream_in, target))
        mover_take(state, target, sample, arrived);
    return true;
}

bool poses_receive(connection *line, latest_frame *frame) {
    partner *from = line->partner;
    unsigned table = frame->topic - TOPIC_CAMERAS;
    const pose_channel *channel = &from->poses.channels[table];
    uint64_t arrived = clock_read(&line->session->clock, frame->arrived);
    bit_reader bits = bit_reader_over(&frame->content);
    bool whole = true;
    bool has_memory = true;
    for (uint64_t index = UINT64_MAX; has_memory && bits.size - bits.position >= 8;) {
        pose_entry entry;
        pose_sample sample;
        index += take_gamma(&bits);
        pose_read(&bits, &entry);
        bits.failed |= index >= MAX_STREAMS;
        if (bits.failed)
            break;
        source *stream_in = source_of(channel, (uint32_t)index, &entry, frame->packet);
        if (!stream_in && !entry.distance) {
            if (must_wait(from, table, &entry.label)) {
                whole = false;
                continue;
            }
            has_memory = relabel(from, table, (uint32_t)index, &entry.label, frame->packet);
            stream_in = source_of(channel, (uint32_t)index, &entry, frame->packet);
        }
        if (!stream_in)
            continue;
        pose_verdict verdict = pose_decode(&stream_in->decoder, &entry, frame->packet, &sample);
        bits.failed |= verdict == POSE_MALFORMED;
        whole &= verdict == POSE_DECODED;
        if (verdict == POSE_DECODED)
            has_memory = deliver(from, stream_in, &sample, arrived);
    }
    if (bits.failed)
        reader_fail(&frame->content);
    if (!has_memory)
        connection_fail(line, ARNET_REASON_NO_MEMORY);
    return whole;
}
