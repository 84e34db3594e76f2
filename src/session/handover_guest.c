/* A guest's part in a handover. handover.c has the steps. */
#include "session/internal.h"

static int32_t on_handover(session *self, reader *in) {
    reader ahead = *in;
    const peer *successor = read_varint(&ahead) ? heirs_read_one(self, in) : NULL;
    if (in->failed || self->handover.last_link)
        return ARNET_ERROR_MALFORMED;
    handover_forget(self);
    if (successor)
        self->handover =
            (handover){.successor = successor->id, .step = STEP_ASKED, .began_at = self->now};
    return ARNET_OK;
}

static int32_t on_freeze(session *self) {
    if (!self->handover.successor || self->handover.last_link)
        return ARNET_ERROR_MALFORMED;
    self->state->publish(self->state, PUBLISH_LAST);
    self->handover.last_link = guest_set_link_aside(self);
    if (!self->handover.last_link)
        return ARNET_ERROR_NO_MEMORY;
    self->host->connection->in_step = true;
    self->handover.step = STEP_FREEZING;
    return ARNET_OK;
}

static int32_t on_succession(session *self, connection *line, reader *in) {
    peer *successor = roster_find(self, read_varint32(in));
    uint64_t epoch = read_varint(in);
    if (in->failed || !successor || successor->id != self->handover.successor || epoch >> 62 ||
        self->handover.step != STEP_FROZEN)
        return ARNET_ERROR_MALFORMED;
    /* That was our own guess, which the successor would never correct. */
    if (self->host->presence == ARNET_PRESENCE_SILENT)
        presence_set(self, self->host, ARNET_PRESENCE_HERE);
    self->handover.last_link = NULL;
    transfers_leave_link(self, line, true);
    connection_close(line, &(farewell){.reason = ARNET_REASON_LEFT}, 0);
    connection_retire(line);
    catch_up_abandon(self);
    if (successor == self->self)
        succession_accede(self, ARNET_SUCCESSION_HANDOVER, epoch, *in);
    else
        succession_follow(self, self->host->connection, successor, epoch);
    return ARNET_OK;
}

int32_t handover_follow(connection *line, unsigned kind, reader *in) {
    session *self = line->session;
    if (!self->joined)
        return ARNET_ERROR_MALFORMED;
    if (self->phase != ARNET_STATE_IN_SESSION)
        return ARNET_OK;
    if (kind == CONTROL_HANDOVER)
        return on_handover(self, in);
    return kind == CONTROL_FREEZE ? on_freeze(self) : on_succession(self, line, in);
}

static bool is_prepared(session *self) {
    uint32_t successor = self->handover.successor;
    return (successor == self->self->id ? self->state->gather(self->state)
                                        : search_has_reached(self, successor)) &&
           handover_finds_calm(self->host->connection);
}

void handover_guest_review(session *self) {
    handover *plan = &self->handover;
    if (plan->step == STEP_ASKED && is_prepared(self)) {
        plan->step = STEP_PREPARED;
        connection_send_number(self->host->connection, CONTROL_PREPARED, plan->successor);
    }
    /* The record follows the rest of its own lane by itself. */
    if (plan->step == STEP_FREEZING && link_has_delivered(&plan->last_link->link, ~bit(LOG_LANE))) {
        plan->step = STEP_FROZEN;
        connection_send_number(plan->last_link, CONTROL_FROZEN, plan->successor);
    }
}
