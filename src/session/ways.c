/* The ways to a host that has several transports. It tells its guests its addresses, and each keeps
 * those that it can use as standbys. So a guest that came by one radio finds the other by itself.
 */
#include "session/internal.h"

#define REVIEW_INTERVAL (2 * SECOND)

static void send_ways(connection *line) {
    session *self = line->session;
    writer out = writer_over(self->ways, self->ways_size);
    out.at = out.end;
    connection_send_control(line, CONTROL_WAYS, &out);
}

void ways_review(session *self) {
    if (self->now - self->ways_at < REVIEW_INTERVAL)
        return;
    self->ways_at = self->now;
    arnet_address own[MAX_OWN_ADDRESSES];
    uint32_t count = self->links.outlet->own_addresses(self->links.outlet, own);
    uint8_t content[sizeof self->ways];
    writer out = writer_over(content, sizeof content);
    for (uint32_t i = 0; i < count; i++) {
        write_varint(&out, own[i].kind);
        write_counted(&out, own[i].bytes, own[i].size);
    }
    if (writer_size(&out) == self->ways_size && memcmp(content, self->ways, self->ways_size) == 0)
        return;
    self->ways_size = writer_size(&out);
    memcpy(self->ways, content, self->ways_size);
    for (uint32_t i = 0; i < self->member_count; i++)
        if (self->members[i]->connection)
            send_ways(self->members[i]->connection);
}

void ways_tell_joiner(connection *line) {
    if (line->session->ways_size)
        send_ways(line);
}

static int32_t take_offers(connection *line) {
    reader kept = reader_over(line->session->ways, line->session->ways_size);
    outlet *exit = line->session->links.outlet;
    route routes[MAX_OWN_ADDRESSES] = {0};
    uint32_t count = 0;
    while (reader_left(&kept) && count < MAX_OWN_ADDRESSES) {
        arnet_address address = {.kind = read_varint32(&kept)};
        address.size = read_up_to(&kept, ARNET_MAX_ADDRESS);
        read_into(&kept, address.bytes, address.size);
        if (kept.failed)
            return ARNET_ERROR_MALFORMED;
        count += exit->route_to(exit, &address, &routes[count]);
    }
    link_withdraw_offers(&line->link, routes, count);
    for (uint32_t i = 0; i < count; i++)
        link_keep_route(&line->link, &routes[i], ROUTE_OFFERED);
    return ARNET_OK;
}

int32_t ways_receive(connection *line, reader *in) {
    session *self = line->session;
    if (reader_left(in) > sizeof self->ways)
        return ARNET_ERROR_MALFORMED;
    self->ways_size = reader_left(in);
    read_into(in, self->ways, self->ways_size);
    return take_offers(line);
}

void session_on_new_transport(session *self) {
    self->ways_at = 0;
    connection *line = self->host ? self->host->connection : NULL;
    if (!line)
        return;
    take_offers(line);
    connection_wake(line);
}

void ways_report_move(connection *line) {
    session *self = line->session;
    const route *now_on = &line->link.path.route;
    line->transport = now_on->transport;
    if (self->joined && line->peer && line->peer->announced)
        session_emit_text(self,
                          (arnet_event){.kind = ARNET_EVENT_TRANSPORT, .peer = line->peer->id},
                          link_carrier(&line->link, now_on).name);
}
