#include "state/cameras.h"

#include "state/state.h"

enum { CAMERA_ROOM = 5 + 5 + 1 + SAMPLE_ROOM };

static uint32_t room(const thing *self) {
    (void)self;
    return CAMERA_ROOM;
}

static void describe(writer *out, const thing *self, bool saving) {
    const camera *each = (const camera *)self;
    (void)saving;
    write_varint(out, self->id);
    write_varint(out, (uint32_t)each->localization);
    write_byte(out, each->mover.history.count > 0);
    if (each->mover.history.count)
        sample_write(out, mover_newest(&each->mover));
}

static void announce(world_state *state, const thing *self) {
    const camera *each = (const camera *)self;
    if (each->localization != ARNET_LOCALIZATION_UNKNOWN)
        state_emit(state,
                   (arnet_event){.kind = ARNET_EVENT_LOCALIZATION,
                                 .code = each->localization,
                                 .peer = each->mover.owner},
                   NULL);
}

static void destroy(world_state *state, thing *self) {
    mover_release(state, (mover *)self);
    pool_give(state->pool, self, sizeof(camera));
}

/* We know our own better. */
static int32_t merge(world_state *state, reader *in) {
    reader ahead = *in;
    uint64_t id = read_varint(&ahead);
    thing *known = state_find(state, id, THING_CAMERA);
    if (known)
        state_renew(state, known);
    return id == state_self(state) ? ARNET_OK : camera_apply(state, in);
}

const thing_class camera_class = {CONTROL_CAMERA, room, describe, merge, announce, destroy};

/* A guest knows its own, and tells the host; the host tells everyone else. */
static void share(world_state *state, const camera *subject) {
    uint8_t content[CAMERA_ROOM];
    writer out = writer_over(content, sizeof content);
    describe(&out, &subject->mover.thing, false);
    const connection *line = roster_find(state->session, subject->mover.owner)->connection;
    state_tell(state, &subject->mover.thing, line ? line->partner : NULL, CONTROL_CAMERA, &out);
}

void camera_share_own(world_state *state) {
    const camera *own = state_find(state, state_self(state), THING_CAMERA);
    if (own)
        share(state, own);
}

camera *camera_of(world_state *state, uint32_t id) {
    camera *found = state_find(state, id, THING_CAMERA);
    if (found || !(found = mover_add(state, THING_CAMERA, id, sizeof *found)))
        return found;
    found->mover.owner = id;
    found->mover.own = id == state_self(state);
    found->interrupted = true;
    pose_sources_replay(state, &found->mover);
    if (state_is_host(state))
        share(state, found);
    return found;
}

int32_t localization_of(const world_state *state, uint32_t id) {
    const camera *found = state_find(state, id, THING_CAMERA);
    return found ? found->localization : ARNET_LOCALIZATION_UNKNOWN;
}

static bool knows_its_place(int32_t localization) {
    return localization == ARNET_LOCALIZATION_UNKNOWN ||
           localization == ARNET_LOCALIZATION_STABILIZING ||
           localization == ARNET_LOCALIZATION_STABLE;
}

int32_t camera_move(world_state *state, const arnet_pose *pose, uint64_t time, uint64_t now,
                    bool teleport) {
    camera *own = camera_of(state, state_self(state));
    if (!own)
        return state_no_memory(state);
    uint64_t present = own->mover.history.count ? mover_newest(&own->mover)->anchor : 0;
    arnet_pose local;
    uint64_t nearest = anchors_nearest(state, pose, &present, &local);
    if (!point_is_in_range(local.position))
        return state_fail(state, ARNET_ERROR_INVALID_ARGUMENT, RANGE_HINT);
    if (!knows_its_place(own->localization))
        return ARNET_OK;
    if (teleport || own->interrupted || nearest != present)
        mover_jump(state, &own->mover, nearest, &local, time);
    else
        mover_move(state, &own->mover, &local, time, now);
    own->interrupted = false;
    return ARNET_OK;
}

static bool change(world_state *state, camera *subject, int32_t localization) {
    if (subject->localization == localization)
        return false;
    subject->localization = localization;
    state_emit(state,
               (arnet_event){.kind = ARNET_EVENT_LOCALIZATION,
                             .code = localization,
                             .peer = subject->mover.owner},
               NULL);
    return true;
}

/* As a later host we would take such a camera for one that everyone has been told of. */
void cameras_evict_older(world_state *state, uint64_t births) {
    for (camera *each = first_of_kind(state, THING_CAMERA), *next = NULL; each; each = next) {
        next = next_of_kind(each);
        if (each->mover.own || each->mover.thing.birth > births)
            continue;
        change(state, each, ARNET_LOCALIZATION_UNKNOWN);
        state_destroy(state, &each->mover.thing);
    }
}

int32_t camera_set_localization(world_state *state, int32_t localization) {
    camera *own = camera_of(state, state_self(state));
    if (!own || !state_reserve_event(state, 0))
        return state_no_memory(state);
    if (!knows_its_place(localization)) {
        mover_settle(state, &own->mover);
        own->interrupted = true;
    }
    if (change(state, own, localization))
        share(state, own);
    return ARNET_OK;
}

static int32_t read_localization(reader *in) {
    return (int32_t)read_up_to(in, INT32_MAX);
}

int32_t camera_request(partner *from, reader *in) {
    world_state *state = state_of(from->line);
    uint32_t id = read_varint32(in);
    int32_t localization = read_localization(in);
    if (in->failed || id != partner_id(from))
        return ARNET_ERROR_MALFORMED;
    camera *subject = camera_of(state, id);
    if (subject && change(state, subject, localization))
        share(state, subject);
    return subject ? ARNET_OK : ARNET_ERROR_NO_MEMORY;
}

int32_t camera_apply(world_state *state, reader *in) {
    uint32_t id = read_varint32(in);
    int32_t localization = read_localization(in);
    bool has_pose = read_byte(in);
    pose_sample sample = has_pose ? sample_read(in) : (pose_sample){0};
    if (in->failed || state_is_host(state) || id == state_self(state) ||
        !roster_find(state->session, id))
        return ARNET_ERROR_MALFORMED;
    camera *subject = camera_of(state, id);
    if (!subject)
        return ARNET_ERROR_NO_MEMORY;
    if (has_pose)
        mover_take(state, &subject->mover, &sample, 0);
    change(state, subject, localization);
    return ARNET_OK;
}
