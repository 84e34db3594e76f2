/* A large message on its way out, whether ours or relayed. Each recipient's link gets a small
 * record in the message's own lane, which holds its place in the order, and a body that shares one
 * buffer with all the others. */
#include "session/internal.h"

static unsigned bodies_of(unsigned channel) {
    return lane_of(channel, LANE_BODIES);
}

bool legs_init(leg_list *legs, pool *blocks, uint32_t capacity) {
    *legs = (leg_list){.items = pool_take(blocks, capacity * sizeof(leg)), .capacity = capacity};
    return legs->items != NULL;
}

void legs_free(leg_list *legs, pool *blocks) {
    pool_give(blocks, legs->items, legs->capacity * sizeof(leg));
    *legs = (leg_list){0};
}

static batch *reserve_record(connection *line, unsigned lane, const envelope *head) {
    return link_reserve_batch(&line->link, lane, record_room(head, BODY_REFERENCE_MAX));
}

/* Returns the batch for leg_commit(), or NULL if memory ran out. */
batch *leg_reserve(connection *line, unsigned lane, const envelope *head) {
    return link_reserve_body(&line->link, bodies_of(lane_channel(lane)))
               ? reserve_record(line, lane, head)
               : NULL;
}

void leg_commit(leg_list *legs, connection *line, unsigned lane, batch *into, const envelope *head,
                body_reference body) {
    uint8_t content[BODY_REFERENCE_MAX];
    writer out = writer_over(content, sizeof content);
    body.id = link_commit_body(&line->link, bodies_of(lane_channel(lane)), body.size);
    write_body_reference(&out, &body);
    link_commit_batch(&line->link, lane, record_write(into, head, content, writer_size(&out)));
    legs->items[legs->count++] = (leg){line->id, body.id};
    connection_wake(line);
}

void legs_supply(session *self, const leg_list *legs, unsigned channel, buffer *bytes) {
    for (uint32_t i = 0; i < legs->count; i++) {
        connection *line = map_get(&self->connections, legs->items[i].connection_id);
        if (line) {
            link_supply_body(&line->link, bodies_of(channel), legs->items[i].body_id, bytes);
            budget_check_backlog(line);
        }
    }
}

void legs_abort(session *self, const leg_list *legs, unsigned channel, uint8_t reason) {
    for (uint32_t i = 0; i < legs->count; i++) {
        connection *line = map_get(&self->connections, legs->items[i].connection_id);
        if (line) {
            link_abort_body(&line->link, bodies_of(channel), legs->items[i].body_id, reason);
            connection_wake(line);
        }
    }
}
