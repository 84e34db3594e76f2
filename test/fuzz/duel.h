/* A live session in which one end of a link, the forger, sends whatever an input says, while the
 * other end and perhaps a witness go on playing. An input's first step is its scene. */
#ifndef FUZZ_DUEL_H
#define FUZZ_DUEL_H

#include "fuzz/fuzzer.h"
#include "protocol/forger.h"

enum {
    SCENE_HOST_FORGES = 1,
    SCENE_JOINING = 2, /* the two have keys, and the victim has had no record yet */
    SCENE_WITNESS = 4,
    SCENE_FURNISHED = 8,
    SCENES = 16
};

typedef struct duel {
    unsigned scene;
    player *host, *forger, *victim, *witness;
    bool host_may_have_left;
} duel;

typedef struct forgery {
    uint8_t forms;    /* a step starts with one, or with a number of the duel's own */
    bool forger_runs; /* its own frames, which send what it has queued */
    void (*forge)(const duel *d, unsigned form, reader *step);
    /* Notes the frames of a real packet as steps that would forge the same. */
    void (*note)(reader frames);
} forgery;

void fight_duel(world *w, reader script, const forgery *means);

/* Makes seeds of what an honest peer sends in the forger's place, in every scene. */
void rehearse_duels(const forgery *means);

#endif
