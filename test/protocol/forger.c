#include "protocol/forger.h"

/* Also while one of the two is still joining, catching up, or frozen for a handover. */
static connection *find_line(const player *from, const player *to) {
    const session *own = session_of(from);
    if (own->catch_up.line)
        return own->catch_up.line;
    if (!session_is_host(own))
        return own->host ? guest_line(own) : NULL;
    const peer *other = map_get(&own->peers, to->id);
    return other ? other->connection : NULL;
}

connection *forger_line(const player *from, const player *to) {
    connection *line = find_line(from, to);
    if (!line)
        FAIL("peer %u has no link to peer %u", from->id, to->id);
    return line;
}

bool forger_still_talks(const player *from, const player *to) {
    const connection *line = find_line(from, to);
    return connection_is_open(line) && line->link.keyed;
}

void forge_election(const player *p, uint64_t epoch) {
    succession_accede(session_of(p), ARNET_SUCCESSION_ELECTION, epoch, reader_over("", 0));
}

static batch *reserve(connection *line, unsigned lane, uint32_t room) {
    batch *into = link_reserve_batch(&line->link, lane, room);
    if (!into)
        FAIL("no memory for a batch");
    connection_wake(line);
    return into;
}

void forge_batch(const player *from, const player *to, unsigned lane, const void *data,
                 uint32_t size) {
    connection *line = forger_line(from, to);
    batch *into = reserve(line, lane, size);
    memcpy(into->bytes->data + into->bytes->filled, data, size);
    into->context[1] = 0;
    link_commit_batch(&line->link, lane, size);
}

void forge_record(const player *from, const player *to, unsigned lane, envelope head,
                  const void *data, uint32_t size) {
    connection *line = forger_line(from, to);
    link_commit_batch(
        &line->link, lane,
        record_write(reserve(line, lane, record_room(&head, size)), &head, data, size));
}

void forge_frames(const player *from, const player *to, const void *frames, uint32_t size) {
    struct link *link = &forger_line(from, to)->link;
    uint8_t packet[ARNET_MAX_DATAGRAM] = {0};
    writer out = writer_over(packet, sizeof packet - TAG_SIZE);
    write_byte(&out, 0);
    write_fixed(&out, link->remote_id, 4);
    write_fixed(&out, link->recovery.next_number, 2);
    write_bytes(&out, frames, size);
    uint32_t length = max32(writer_size(&out), PACKET_MIN - TAG_SIZE);
    cipher_seal(&link->sealing, link->recovery.next_number, packet, PACKET_SHORT_HEADER, length);
    assert_true(recovery_reserve(&link->recovery));
    recovery_on_sent(&link->recovery, length + TAG_SIZE, 0, NEEDS_NO_ACK, world_now(from->world));
    arnet_address source = player_address(from);
    assert_ok(arnet_sim_inject(from->world->sim, &source, to->station, packet, length + TAG_SIZE));
}

void forge_latest(const player *from, const player *to, unsigned topic, const void *content,
                  uint32_t size) {
    uint8_t frame[ARNET_MAX_DATAGRAM];
    writer out = writer_over(frame, sizeof frame);
    write_byte(&out, FRAME_LATEST + topic);
    write_counted(&out, content, size);
    forge_frames(from, to, frame, writer_size(&out));
}
