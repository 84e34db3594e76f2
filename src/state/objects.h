/* Spawned objects. objects.c has their lives, and ownership.c their changes of hands. */
#ifndef STATE_OBJECTS_H
#define STATE_OBJECTS_H

#include "state/movers.h"

#include <arnet/node.h>
#include <arnet/object.h>

typedef struct object {
    mover mover;
    uint32_t flags, prefab;
    uint32_t told_owner; /* in its latest event */
    int32_t smoothing;   /* as chosen at its spawn */
    float scale[3];
    buffer *payload;
    char key[ARNET_MAX_NAME + 1];
} object;

enum {
    OBJECT_FLAGS = ARNET_OBJECT_FOR_HOST | ARNET_OBJECT_OUTLIVES_OWNER | ARNET_OBJECT_OWNER_WRITES |
                   ARNET_OBJECT_LOCKED,
    /* Never saved or shown: it came from a save, so it is not the loading host's own. */
    OBJECT_LOADED = 1 << 13
};

/* An object as its record has it. The payload is not its own. */
typedef struct object_plan {
    uint64_t id;
    char key[ARNET_MAX_NAME + 1];
    uint32_t flags, prefab, owner, tenure;
    int32_t smoothing;
    float scale[3];
    reader payload;
    pose_sample sample;
} object_plan;

extern const thing_class object_class, tomb_class;

static inline bool object_is_held(const object *self, uint32_t holder, uint32_t tenure) {
    return self->mover.owner == holder && self->mover.tenure == tenure;
}

/* objects.c */

/* Fills in the plan's id, owner and tenure. */
int32_t object_spawn(world_state *state, object_plan *plan, const arnet_pose *pose);
int32_t object_despawn(world_state *state, object *target);
void object_remove(world_state *state, object *gone);
void object_emit(world_state *state, object *subject, int32_t kind);
int32_t object_request(partner *from, reader *in);
/* A record of ours from before we became the host. False if it is only a request. */
bool object_tell_own_spawn(world_state *state, reader content);
int32_t object_apply(world_state *state, reader *in);
int32_t tomb_apply(world_state *state, reader *in);

/* ownership.c */
int32_t object_claim(world_state *state, object *target);
int32_t object_give(world_state *state, object *target, uint32_t id);
void objects_owner_joined(world_state *state, uint32_t id);
void objects_owner_left(world_state *state, uint32_t id);
/* A guest that leaves gives the host what outlives it, with the last pose of each. */
void objects_hand_back(world_state *state);
/* What the former host held as the host is the new one's, in the same tenure. */
void objects_follow_role(world_state *state, uint32_t former);
void objects_tell_last_poses(world_state *state, bool of_guests_too);
int32_t owner_request(partner *from, reader *in);
int32_t owner_apply(world_state *state, reader *in);

#endif
