/* What a change of host does to the state, on the successor and on those who follow it. */
#include "state/cameras.h"
#include "state/state.h"

static void clear_streams(world_state *state, partner *other) {
    stroke_link_free(other);
    pose_link_free(&other->poses, state->pool);
    other->poses = (pose_link){0};
    pose_link_init(&other->poses, state);
}

/* Uploads start again. Whatever else was under way is made up for by state_arrive(). */
void state_relink(connection *from, connection *to) {
    partner *host = from->partner;
    clear_streams(state_of(from), host);
    from->partner = NULL;
    to->partner = host;
    host->line = to;
    blob_link_restart(host);
}

/* Our copy may be from the middle of anything. */
static void drop_orphans(world_state *state) {
    for (const object *each = first_of_kind(state, THING_OBJECT); each;) {
        uint32_t owner = each->mover.owner;
        bool is_orphan = !roster_find(state->session, owner);
        if (is_orphan)
            objects_owner_left(state, owner);
        each = is_orphan ? first_of_kind(state, THING_OBJECT) : next_of_kind(each);
    }
}

void state_host_changed(connection *own, uint32_t former) {
    world_state *state = state_of(own);
    if (!state_is_host(state)) {
        state->blobs.recovering = false;
        fields_follow(state);
        objects_follow_role(state, former);
        return;
    }
    clear_streams(state, own->partner);
    list_remove(&own->partner->place);
    state->partner_count--;
    if (!fields_take_charge(state) || !blobs_take_charge(state))
        state->session->doomed = true;
    objects_follow_role(state, former);
    drop_orphans(state);
    quotas_recount(state);
    movers_resend(state);
}

static void pass_on(world_state *state, unsigned kind, const reader *content) {
    writer out = writer_over((void *)content->at, reader_left(content));
    out.at = out.end;
    for (partner *each = partner_at(state->partners.first); each;
         each = partner_at(each->place.next))
        connection_send_control(each->line, (control_kind)kind, &out);
}

/* What we did at once as a guest needs only telling. Returns false for what we had to ask. */
bool state_tell_own_deed(world_state *state, unsigned kind, reader content) {
    switch (kind) {
    case CONTROL_OBJECT:
        return object_tell_own_spawn(state, content);
    case CONTROL_REMOVE: {
        reader ahead = content;
        if (map_get(&state->things, read_id(&ahead)))
            return false;
        break;
    }
    case CONTROL_OWNER:
    case CONTROL_ANCHOR:
        return false;
    case CONTROL_STROKE:
    case CONTROL_POINTS:
    case CONTROL_CAMERA:
        break;
    default:
        return true; /* fields and blobs were seen to as we took charge */
    }
    pass_on(state, kind, &content);
    return true;
}

void state_arrive(connection *line) {
    world_state *state = state_of(line);
    if (state_is_host(state) && line->peer != state->session->self) {
        pose_link_review(line->partner);
        return;
    }
    movers_resend(state);
    camera_share_own(state);
    if (!state_is_host(state) && !blobs_arrive(state))
        state->session->doomed = true;
}
