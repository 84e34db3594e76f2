/* Blobs across a change of host. A guest has only the bytes that it asked for. So a successor
 * fetches the rest before a handover, and after a crash gets them from whichever guest holds them.
 */
#include "state/state.h"

#define REVIEW_INTERVAL (50 * MILLISECOND)

bool blobs_gather(world_state *state) {
    bool has_all = true;
    for (blob *each = first_of_kind(state, THING_BLOB); each; each = next_of_kind(each)) {
        if (!each->bytes && !blob_ask_for_bytes(state, each))
            state->session->doomed = true;
        has_all &= blob_is_here(each);
    }
    return has_all;
}

static void write_version(writer *out, const blob *subject) {
    write_id(out, subject->thing.id);
    write_fixed(out, subject->label.version, 8);
}

/* A guest */

bool blobs_arrive(world_state *state) {
    buffer *record = buffer_new(state->pool, state->counts[THING_BLOB] * (ID_ROOM + 8));
    if (!record)
        return false;
    writer out = writer_over(record->data, record->size);
    bool ok = true;
    for (blob *each = first_of_kind(state, THING_BLOB); each; each = next_of_kind(each)) {
        if (blob_is_here(each)) {
            write_version(&out, each);
            continue;
        }
        buffer_drop(each->bytes);
        each->bytes = NULL;
        ok &= !each->wanted || blob_ask_for_bytes(state, each);
    }
    if (writer_size(&out))
        state_ask(state, CONTROL_HOLDS, &out);
    buffer_drop(record);
    return ok;
}

/* The successor */

bool blobs_take_charge(world_state *state) {
    const session *own = state->session;
    state->blobs.hopes_until = after(after(own->now, own->links.timeout), own->grace);
    for (blob *each = first_of_kind(state, THING_BLOB); each; each = next_of_kind(each)) {
        if (!each->label.size && !each->bytes && !(each->bytes = buffer_new(state->pool, 0)))
            return false;
        each->source = 0;
        state->blobs.recovering |= !blob_is_here(each);
    }
    return true;
}

int32_t holds_request(partner *from, reader *in) {
    const world_state *state = state_of(from->line);
    while (reader_left(in)) {
        const blob *held = state_find(state, read_id(in), THING_BLOB);
        uint64_t version = read_fixed(in, 8);
        if (held && !blob_is_here(held) && held->label.version == version &&
            !map_put_number(&from->blobs.holds, held->thing.id, 1))
            return ARNET_ERROR_NO_MEMORY;
    }
    return in->failed ? ARNET_ERROR_MALFORMED : ARNET_OK;
}

static void ask_holder(world_state *state, blob *missing, partner *holder) {
    buffer_drop(missing->bytes);
    missing->bytes = buffer_new(state->pool, missing->label.size);
    if (!missing->bytes) {
        state->session->doomed = true;
        return;
    }
    missing->source = holder->line->id;
    holder->blobs.supplied_at = state->session->now;
    uint8_t content[ID_ROOM + 8];
    writer out = writer_over(content, sizeof content);
    write_version(&out, missing);
    connection_send_control(holder->line, CONTROL_FETCH, &out);
}

/* Returns whether anyone holds it. A source that has stalled makes way for another, for good. */
static bool pursue_holders(world_state *state, blob *missing) {
    partner *source = NULL;
    partner *other = NULL;
    for (partner *each = partner_at(state->partners.first); each;
         each = partner_at(each->place.next)) {
        if (!map_get_number(&each->blobs.holds, missing->thing.id))
            continue;
        if (each->line->id == missing->source)
            source = each;
        else if (!other || other->line->peer->presence)
            other = each;
    }
    const session *own = state->session;
    bool has_stalled = source && own->now - source->blobs.supplied_at >= own->links.timeout;
    bool is_hopeless = has_stalled && own->now >= state->blobs.hopes_until;
    if (is_hopeless || (other && has_stalled && !other->line->peer->presence))
        map_remove(&source->blobs.holds, missing->thing.id);
    else if (source)
        return true;
    if (other)
        ask_holder(state, missing, other);
    return other != NULL;
}

/* The host that fell silent is not waited for. */
static bool awaits_a_survivor(const world_state *state) {
    for (partner *each = partner_at(state->partners.first); each;
         each = partner_at(each->place.next))
        if (each->line->awaited && partner_id(each) != state->session->former_host)
            return true;
    return false;
}

void blobs_review_recovery(world_state *state) {
    if (state->session->now < blobs_deadline(state))
        return;
    bool has_hope = state->session->now < state->blobs.hopes_until && awaits_a_survivor(state);
    state->blobs.review_at = state->session->now + REVIEW_INTERVAL;
    state->blobs.recovering = false;
    for (blob *each = first_of_kind(state, THING_BLOB), *next = NULL; each; each = next) {
        next = next_of_kind(each);
        if (blob_is_here(each))
            continue;
        each->is_lost = !pursue_holders(state, each) && !has_hope;
        state->blobs.recovering |= !each->is_lost;
        if (each->is_lost)
            state_remove(state, &each->thing);
    }
}

uint64_t blobs_deadline(const world_state *state) {
    return state->blobs.recovering ? state->blobs.review_at : ARNET_NEVER;
}
