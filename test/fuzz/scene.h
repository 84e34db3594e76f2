/* Where a duel starts: a host and a guest, one of whom is the forger, at some moment of their
 * session's life. A scene is a moment and any of the flags. */
#ifndef FUZZ_SCENE_H
#define FUZZ_SCENE_H

#include "fuzz/fuzzer.h"
#include "protocol/forger.h"

enum { SCENE_HOST_FORGES = 1, SCENE_WITNESS = 2, SCENE_FURNISHED = 4, SCENE_VARIANTS = 8 };

typedef enum moment {
    MOMENT_SETTLED,
    MOMENT_FROZEN,      /* the guest is, for a handover to the witness, or else to itself */
    MOMENT_HANDED_OVER, /* the host has just succeeded another, and the guest is in step */
    /* In the rest the two have keys, and the victim has had no record by them yet. */
    MOMENT_JOINING,
    MOMENT_ELECTED,   /* the guest catches up with the successor of a host that is gone */
    MOMENT_DEPOSED,   /* the same, but it is the guest that was replaced */
    MOMENT_RESTARTED, /* the guest comes with the code from another session */
    MOMENTS
} moment;

enum { SCENES = MOMENTS * SCENE_VARIANTS };

typedef struct duel {
    unsigned scene;
    player *host, *guest, *witness;
    player *forger, *victim;
    bool host_may_change;
} duel;

duel stage_duel(world *w, unsigned scene);

/* A host that forges has kept back its welcome, for an input to write. This sends the real one. */
void release_welcome(const duel *d);

#endif
