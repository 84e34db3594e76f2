#include "peer.h"
#include "values.h"

uint64_t watch_resolve(const arnet_node *node, uint64_t id) {
    return id == WHOEVER_HOSTS ? arnet_host_id(node) : id;
}

bool watch_can_see(const arnet_node *node, uint64_t id) {
    arnet_peer_info peer = {.size = sizeof peer};
    arnet_object_info object = {.size = sizeof object};
    return id == WHOEVER_HOSTS ||
           (id <= UINT32_MAX && arnet_get_peer(node, (uint32_t)id, &peer) >= 0) ||
           arnet_get_object(node, id, &object) >= 0;
}

bool watch_add(struct watch *watch, uint64_t id) {
    watch_remove(watch, id);
    if (watch->count == MAX_WATCHED)
        return false;
    watch->ids[watch->count++] = id;
    return true;
}

void watch_remove(struct watch *watch, uint64_t id) {
    size_t kept = 0;
    for (size_t i = 0; id && i < watch->count; i++)
        if (watch->ids[i] != id)
            watch->ids[kept++] = watch->ids[i];
    watch->count = kept;
}

static json_t *pose_event(const arnet_pose_sample *sample, uint64_t now) {
    return event_new("pose", "{sI so* so so so so}", "peer", (json_int_t)sample->owner, "object",
                     sample->flags & ARNET_SAMPLE_CAMERA ? NULL : id_json(sample->id), "now",
                     seconds_json(now), "at", seconds_json(sample->at), "position",
                     vector_json(sample->pose.position, 3), "rotation",
                     vector_json(sample->pose.rotation, 4));
}

void watch_print(struct peer *peer) {
    struct watch *watch = &peer->watch;
    size_t kept = 0;
    for (size_t i = 0; i < watch->count; i++) {
        arnet_pose_sample sample;
        uint64_t id = watch->ids[i];
        /* A reader that is far behind misses frames; holding them would only make it later. */
        if (!output_is_full(&peer->output) &&
            arnet_sample_pose(peer->node, watch_resolve(peer->node, id), &sample, sizeof sample) >=
                0)
            output_event(&peer->output, pose_event(&sample, arnet_session_time(peer->node)));
        if (watch_can_see(peer->node, id))
            watch->ids[kept++] = id;
    }
    watch->count = kept;
}

uint64_t watch_run(struct peer *peer) {
    struct watch *watch = &peer->watch;
    if (watch->count == 0 || peer->options->fps == 0 || peer->phase != IN_SESSION)
        return ARNET_NEVER;
    uint64_t now = arnet_now(peer->node), period = peer_frame_period(peer);
    if (now >= watch->next_frame) {
        watch_print(peer);
        watch->next_frame = (now - watch->next_frame < period ? watch->next_frame : now) + period;
    }
    return watch->next_frame;
}
