/* The frames inside a packet, sealed with the link's real keys, to a host and to a guest. */
#include "fuzz/duel.h"

enum { FORGE_PACKET, FORGE_HONESTLY, FORMS };

static void forge(const duel *d, unsigned form, reader *step) {
    if (form == FORGE_HONESTLY) /* for acks that fit whatever has happened */
        player_frame(d->forger);
    else
        forge_frames(d->forger, d->victim, step->at,
                     min32(reader_left(step), ARNET_MAX_DATAGRAM - PACKET_OVERHEAD));
}

static void note_frames(reader frames) {
    NOTE(frames.at, reader_left(&frames), FORGE_PACKET);
}

static const forgery packets = {.forms = FORMS, .forge = forge, .note = note_frames};

void fuzz(world *w, reader script) {
    fight_duel(w, script, &packets);
}

void make_seeds(void) {
    rehearse_duels(&packets);
}
