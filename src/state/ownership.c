/* Who owns each object. A request names the tenure that its sender saw, and the host grants it only
 * while that tenure lasts: a compare-and-swap, so of simultaneous claims exactly one wins. */
#include "state/state.h"

enum { OWNER_ROOM = ID_ROOM + 2 * 5 + SAMPLE_ROOM };

typedef struct conveyance {
    uint64_t id;
    uint32_t owner;
    uint32_t tenure; /* in a request the one that is to end; from the host, the new one */
    pose_sample sample;
} conveyance;

static writer write_conveyance(uint8_t content[OWNER_ROOM], const conveyance *change) {
    writer out = writer_over(content, OWNER_ROOM);
    write_id(&out, change->id);
    write_varint(&out, change->owner);
    write_varint(&out, change->tenure);
    sample_write(&out, &change->sample);
    return out;
}

static conveyance read_conveyance(reader *in) {
    conveyance change = {.id = read_id(in)};
    change.owner = read_up_to(in, MAX_PEER_ID);
    change.tenure = read_varint32(in);
    change.sample = sample_read(in);
    change.sample.resting = true;
    if (!change.owner)
        reader_fail(in);
    return change;
}

static void grant(world_state *state, object *target, uint32_t owner, pose_sample sample) {
    /* The new owner's poses must come after it, whatever the last owner's clock said. */
    uint64_t now = state_milliseconds(state);
    sample.time = sample.time > now + SECOND / MILLISECOND ? now : sample.time;
    conveyance change = {target->mover.thing.id, owner, target->mover.tenure + 1, sample};
    uint8_t content[OWNER_ROOM];
    writer out = write_conveyance(content, &change);
    session_publish_writes(state->session);
    state_tell(state, &target->mover.thing, NULL, CONTROL_OWNER, &out);
    pose_sources_forget(state, change.id);
    mover_hand_over(state, &target->mover, owner, change.tenure, &sample);
    object_emit(state, target, ARNET_EVENT_OWNER);
}

static void ask(world_state *state, const object *target, uint32_t owner) {
    const mover *self = &target->mover;
    uint8_t content[OWNER_ROOM];
    writer out = write_conveyance(
        content, &(conveyance){self->thing.id, owner, self->tenure, mover_last_word(self)});
    session_publish_writes(state->session);
    state_ask(state, CONTROL_OWNER, &out);
}

static int32_t pass(world_state *state, object *target, uint32_t owner, uint32_t rights) {
    if (target->mover.owner == owner)
        return ARNET_OK;
    int32_t result = state_require(state, rights);
    if (result != ARNET_OK)
        return result;
    if (!state_reserve_event(state, 0))
        return state_no_memory(state);
    if (state_is_host(state))
        grant(state, target, owner, mover_last_word(&target->mover));
    else
        ask(state, target, owner);
    return ARNET_OK;
}

int32_t object_claim(world_state *state, object *target) {
    if (target->flags & ARNET_OBJECT_LOCKED && !target->mover.own && !state_is_host(state))
        return state_fail(state, ARNET_ERROR_NOT_PERMITTED,
                          "the object is locked: only its owner or the host can give it");
    return pass(state, target, state_self(state), ARNET_RIGHT_CLAIM);
}

int32_t object_give(world_state *state, object *target, uint32_t id) {
    if (!target->mover.own && !state_is_host(state))
        return state_fail(state, ARNET_ERROR_NOT_AUTHORITY,
                          "only its owner or the host gives an object away");
    const peer *taker =
        id == ARNET_TO_HOST ? state->session->host : roster_find(state->session, id);
    if (!taker)
        return state_fail(state, ARNET_ERROR_NOT_FOUND, "no peer in the session has that id");
    return pass(state, target, taker->id, 0);
}

void objects_owner_joined(world_state *state, uint32_t id) {
    for (object *each = first_of_kind(state, THING_OBJECT); each; each = next_of_kind(each))
        if (each->mover.owner == id)
            object_emit(state, each, ARNET_EVENT_OWNER);
}

void objects_owner_left(world_state *state, uint32_t id) {
    for (object *each = first_of_kind(state, THING_OBJECT), *next = NULL; each; each = next) {
        next = next_of_kind(each);
        if (each->mover.owner != id)
            continue;
        if (each->flags & ARNET_OBJECT_OUTLIVES_OWNER)
            grant(state, each, state_self(state), mover_last_word(&each->mover));
        else
            state_remove(state, &each->mover.thing);
    }
}

void objects_hand_back(world_state *state) {
    for (const object *each = first_of_kind(state, THING_OBJECT); each; each = next_of_kind(each))
        if (each->mover.own && each->flags & ARNET_OBJECT_OUTLIVES_OWNER)
            ask(state, each, state->session->host->id);
}

void objects_follow_role(world_state *state, uint32_t former) {
    const uint32_t of_the_role =
        ARNET_OBJECT_FOR_HOST | ARNET_OBJECT_OUTLIVES_OWNER | OBJECT_LOADED;
    for (object *each = first_of_kind(state, THING_OBJECT); each; each = next_of_kind(each)) {
        mover *self = &each->mover;
        if (self->owner != former || !(each->flags & of_the_role))
            continue;
        pose_sample last = mover_last_word(self);
        mover_hand_over(state, self, state->session->host->id, self->tenure, &last);
        object_emit(state, each, ARNET_EVENT_OWNER);
    }
}

/* A closing link waits for its records, but not for poses. */
void objects_tell_last_poses(world_state *state, bool of_guests_too) {
    for (const mover *each = first_of_kind(state, THING_OBJECT); each; each = next_of_kind(each)) {
        if (!each->own && !of_guests_too)
            continue;
        uint8_t content[OWNER_ROOM];
        writer out = write_conveyance(content, &(conveyance){each->thing.id, each->owner,
                                                             each->tenure, mover_last_word(each)});
        for (partner *to = partner_at(state->partners.first); to; to = partner_at(to->place.next))
            if (pose_link_may_lack(to, each) && !snapshot_will_bring(&to->snapshot, &each->thing))
                connection_send_control(to->line, CONTROL_OWNER, &out);
    }
}

static int32_t judge(const partner *from, const object *target, const conveyance *change) {
    const peer *asker = from->line->peer;
    if (!target || !roster_find(from->line->session, change->owner))
        return ARNET_ERROR_NOT_FOUND;
    if (change->owner != asker->id)
        return object_is_held(target, asker->id, change->tenure) ? ARNET_OK : ARNET_ERROR_CONFLICT;
    if (!(asker->rights & ARNET_RIGHT_CLAIM) || target->flags & ARNET_OBJECT_LOCKED)
        return ARNET_ERROR_NOT_PERMITTED;
    return target->mover.tenure == change->tenure ? ARNET_OK : ARNET_ERROR_CONFLICT;
}

int32_t owner_request(partner *from, reader *in) {
    world_state *state = state_of(from->line);
    conveyance change = read_conveyance(in);
    if (in->failed)
        return ARNET_ERROR_MALFORMED;
    object *target = state_find(state, change.id, THING_OBJECT);
    if (target && target->mover.owner == change.owner)
        return ARNET_OK; /* it asked twice */
    int32_t verdict = judge(from, target, &change);
    if (verdict != ARNET_OK) {
        partner_deny(from, (denial){CONTROL_OWNER, change.id, verdict, 0});
        return ARNET_OK;
    }
    /* A giver's last pose comes with the request, since its stream ends here. */
    bool newer = target->mover.owner == partner_id(from) &&
                 change.sample.time > mover_newest(&target->mover)->time;
    grant(state, target, change.owner, newer ? change.sample : mover_last_word(&target->mover));
    return ARNET_OK;
}

int32_t owner_apply(world_state *state, reader *in) {
    conveyance change = read_conveyance(in);
    object *target = state_find(state, change.id, THING_OBJECT);
    if (in->failed || !target)
        return ARNET_ERROR_MALFORMED;
    if (change.tenure == target->mover.tenure) { /* only a last pose */
        if (!target->mover.own)
            mover_take(state, &target->mover, &change.sample, 0);
        return ARNET_OK;
    }
    mover_hand_over(state, &target->mover, change.owner, change.tenure, &change.sample);
    object_emit(state, target, ARNET_EVENT_OWNER);
    return fields_revert(state, change.id, 0);
}
