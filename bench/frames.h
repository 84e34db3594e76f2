/* A session at 60 frames a second, with reliable-ordered messages in every frame. */
#ifndef BENCH_FRAMES_H
#define BENCH_FRAMES_H

#include "pair.h"

typedef struct frames {
    uint32_t count;
    uint32_t message_size;
    uint32_t from_host;  /* messages a frame, each to every guest */
    uint32_t from_guest; /* messages a frame from each, to the host */
} frames;

/* Both ends call this. It returns once all has arrived, and they have met. */
void frames_play(end *self, frames shape);

#endif
