/* A live session in which one end of a link, the forger, sends whatever an input says, while the
 * other end and perhaps a witness go on playing. An input's first step is its scene. */
#ifndef FUZZ_DUEL_H
#define FUZZ_DUEL_H

#include "fuzz/scene.h"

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
