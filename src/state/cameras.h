/* Each peer's camera and localization state. A peer that uses neither has none. */
#ifndef STATE_CAMERAS_H
#define STATE_CAMERAS_H

#include "state/movers.h"

typedef struct camera {
    mover mover;
    int32_t localization;
    bool interrupted; /* our own: its next pose does not go on from the last */
} camera;

extern const thing_class camera_class;

/* A member's, made if need be. NULL if memory ran out. */
camera *camera_of(world_state *state, uint32_t id);

/* The pose has been accepted, and is in the device's frame. */
int32_t camera_move(world_state *state, const arnet_pose *pose, uint64_t time, uint64_t now,
                    bool teleport);
int32_t camera_set_localization(world_state *state, int32_t localization);
/* After a merge: those of other peers that the snapshot did not name. */
void cameras_evict_older(world_state *state, uint64_t births);
void camera_share_own(world_state *state);
int32_t localization_of(const world_state *state, uint32_t id);

int32_t camera_request(partner *from, reader *in);
int32_t camera_apply(world_state *state, reader *in);

#endif
