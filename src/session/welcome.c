/* The records that introduce a session, to a joiner or to a member that has to start afresh. */
#include "base/text.h"
#include "session/internal.h"

enum { RECORD_ROOM = 160 };

void welcome_send_peer(connection *line, const peer *member) {
    uint8_t content[RECORD_ROOM];
    writer out = writer_over(content, sizeof content);
    write_varint(&out, member->id);
    write_varint(&out, (uint32_t)~member->rights);
    write_bytes(&out, member->identity, KEY_SIZE);
    write_text(&out, member->name);
    write_varint(&out, member->round_trip);
    write_varint(&out, (uint32_t)presence_at_host(member));
    write_varint(&out, member->willing);
    connection_send_control(line, CONTROL_PEER, &out);
}

roster_entry roster_entry_read(reader *in) {
    roster_entry entry = {.id = read_up_to(in, MAX_PEER_ID)};
    entry.rights = ~read_varint32(in);
    entry.identity = read_bytes(in, KEY_SIZE);
    read_text(in, entry.name, ARNET_MAX_NAME);
    entry.round_trip = read_varint32(in);
    entry.presence = (int32_t)read_up_to(in, INT32_MAX);
    entry.willing = read_varint(in) & JOIN_WILLING;
    if (!entry.id)
        reader_fail(in);
    return entry;
}

/* All but its presence, which may be news. */
void roster_entry_apply(peer *member, const roster_entry *entry) {
    member->rights = entry->rights;
    member->round_trip = entry->round_trip;
    member->willing = entry->willing;
    memcpy(member->identity, entry->identity, KEY_SIZE);
    memcpy(member->name, entry->name, sizeof member->name);
}

void welcome_send(connection *line) {
    session *self = line->session;
    uint8_t content[RECORD_ROOM];
    writer out = writer_over(content, sizeof content);
    write_varint(&out, line->peer->id);
    write_varint(&out, self->self->id);
    write_varint(&out, self->epoch);
    write_varint(&out, self->next_peer_id);
    write_varint(&out, clock_read(&self->clock, self->now));
    write_varint(&out, (uint32_t)self->succession);
    write_bytes(&out, self->secret, KEY_SIZE);
    connection_send_control(line, CONTROL_WELCOME, &out);
    for (uint32_t i = 0; i < self->member_count; i++)
        welcome_send_peer(line, self->members[i]);
    rules_send(line);
    if (!self->state->attach(self->state, line))
        connection_fail(line, ARNET_REASON_NO_MEMORY);

    /* A link that a call gives keys to is bound to both identities by that. */
    out = writer_over(content, sizeof content);
    if (line->link.keyed) {
        identity_sign(&self->identity, line->link.own_challenge, content);
        out.at += SIGNATURE_SIZE;
    }
    connection_send_control(line, CONTROL_READY, &out);
}

welcome welcome_read(reader *in) {
    welcome news = {.guest = read_up_to(in, MAX_PEER_ID)};
    news.host = read_up_to(in, MAX_PEER_ID);
    news.epoch = read_varint(in);
    news.next_peer_id = read_up_to(in, MAX_PEER_ID + 1);
    news.time = read_varint(in);
    news.succession = (int32_t)read_up_to(in, INT32_MAX);
    news.secret = read_bytes(in, KEY_SIZE);
    if (news.time >> 56 || news.epoch >> 62 || !news.guest || !news.host || news.guest == news.host)
        reader_fail(in);
    return news;
}

void welcome_apply(session *self, const welcome *news) {
    self->epoch = news->epoch;
    self->highest_epoch = max64(self->highest_epoch, news->epoch);
    self->succession = news->succession;
    self->next_peer_id = news->next_peer_id;
    memcpy(self->secret, news->secret, KEY_SIZE);
}
