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

/* An honest peer cuts only large parcels, and those make slow seeds. This is one of 6 bytes, out of
 * order, and then a request for credit and an abort. */
static void seed_small_pieces(uint8_t scene, uint8_t lane) {
    const uint8_t low = FIRST_PARCEL_ID % 256, high = FIRST_PARCEL_ID / 256;
    begin_seed();
    NOTE(NULL, 0, scene);
    for (uint8_t offset = 6; offset > 0;) {
        offset -= 2;
        NOTE("\1\0", 2, FORGE_PACKET, FORM_PIECE | lane, low, high, 6, offset, 2, 0);
    }
    NOTE(NULL, 0, FORGE_PACKET, FRAME_WANT, 4, lane, 0x80, 0x80, 0x20);
    NOTE(NULL, 0, FORGE_PACKET, FRAME_ABORT, 5, lane, low + 1, high, 1, 6);
}

void make_seeds(void) {
    rehearse_duels(&packets);
    for (uint8_t i = 0; i < (uint8_t)(2 * LANE_KINDS); i++)
        seed_small_pieces(i / LANE_KINDS, LANE_KINDS + i % LANE_KINDS);
}
