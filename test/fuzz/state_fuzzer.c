/* Records of every kind and latest-wins data of every topic, over a sound link, to a host and to a
 * guest. */
#include "fuzz/duel.h"
#include "fuzz/records.h"

enum { FORGE_LATEST = RECORD_FORMS, FORMS, LATEST_HEAD_MAX = 3 };

static void forge(const duel *d, unsigned form, reader *step) {
    if (form == FORGE_LATEST) {
        unsigned topic = read_byte(step) % LINK_TOPICS;
        forge_latest(
            d->forger, d->victim, topic, step->at,
            min32(reader_left(step), ARNET_MAX_DATAGRAM - PACKET_OVERHEAD - LATEST_HEAD_MAX));
        return;
    }
    unsigned lane = read_byte(step) % LINK_LANES;
    uint8_t bytes[MAX_RECORD];
    writer out = writer_over(bytes, sizeof bytes);
    write_record(&out, (record_form)form, step);
    if (writer_size(&out) && kind_of_lane(lane) != LANE_BODIES)
        forge_batch(d->forger, d->victim, lane, bytes, writer_size(&out));
}

static reader take_content(reader *frames, bool is_last) {
    if (!is_last)
        return read_counted(frames, ARNET_MAX_DATAGRAM);
    reader content = *frames;
    frames->at = frames->end;
    return content;
}

static void skip_ack(reader *frames) {
    read_bytes(frames, ACK_NUMBER_BITS / 8);
    read_varint(frames);
    read_varint(frames);
    reader map = take_content(frames, false);
    if (reader_left(&map))
        read_varint(frames);
}

static void note_parcel(reader *frames, unsigned form, unsigned lane) {
    if (kind_of_lane(lane) != LANE_UNRELIABLE)
        read_bytes(frames, 2);
    reader parcel = take_content(frames, form != FORM_WHOLE);
    if (form != FORM_PIECE && kind_of_lane(lane) != LANE_BODIES)
        note_records(lane, parcel.at, reader_left(&parcel));
}

static void note_frames(reader frames) {
    for (unsigned first = 0; (first = read_byte(&frames)) != FRAME_PADDING;) {
        if (first & FORM_MASK) {
            note_parcel(&frames, first & FORM_MASK, first % LINK_LANES);
        } else if (first == FRAME_ACK) {
            skip_ack(&frames);
        } else if (first != FRAME_PING) {
            reader content = take_content(&frames, first >= FRAME_LAST_LATEST);
            if (first >= FRAME_LATEST)
                NOTE(content.at, reader_left(&content), FORGE_LATEST,
                     (uint8_t)(first % LINK_TOPICS));
        }
    }
}

static const forgery records = {
    .forms = FORMS, .forger_runs = true, .forge = forge, .note = note_frames};

void fuzz(world *w, reader script) {
    fight_duel(w, script, &records);
}

void make_seeds(void) {
    rehearse_duels(&records);
}
