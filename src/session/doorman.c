/* The host's side of the handshake. It ends in a connection that has yet to prove the key. */
#include "session/internal.h"

/* Members, joiners that wait for the app, and links that are closing. */
enum { MAX_CONNECTIONS = 4 * ARNET_MAX_PEERS };

static handshake_message answer_to(const handshake_message *request, handshake_kind kind) {
    handshake_message answer = {.kind = kind};
    memcpy(answer.nonce, request->nonce, NONCE_SIZE);
    return answer;
}

static void refuse(session *self, const route *to, const handshake_message *request,
                   int32_t reason) {
    handshake_message refusal = answer_to(request, HANDSHAKE_REFUSAL);
    refusal.reason = (uint8_t)reason;
    session_send_handshake(self, to, &refusal);
}

static void repeat_reply(session *self, const route *to, const handshake_message *share) {
    uint32_t cursor = 0;
    for (connection *line = NULL; (line = map_next(&self->connections, &cursor));)
        if (!line->link.confirmed && !line->retired && !line->peer &&
            route_equal(&line->link.path.route, to) &&
            memcmp(line->reply.nonce, share->nonce, NONCE_SIZE) == 0)
            session_send_handshake(self, to, &line->reply);
}

static void answer_share(session *self, const route *from, const handshake_message *share) {
    handshake_message reply = answer_to(share, HANDSHAKE_REPLY);
    reply.terms = self->terms;
    reply.link_id = connection_choose_id(self);
    link_keys keys;
    if (!handshake_answer(share, &reply, self->code, &self->links.random, &keys))
        return;
    connection *line = connection_new(self, reply.link_id);
    if (line)
        connection_connect(line, &keys, share->link_id, from);
    crypto_wipe(&keys, sizeof keys);
    if (!line)
        return; /* the guest starts over */
    line->reply = reply;
    line->link.on_probation = true;
    line->admit_by = after(self->now, self->links.timeout);
    session_send_handshake(self, from, &reply);
}

static void on_share(session *self, const route *from, const handshake_message *share) {
    if (!gate_check_cookie(&self->gate, from, share, self->now))
        return;
    if (gate_has_answered(&self->gate, share->nonce))
        repeat_reply(self, from, share);
    else if (self->connections.count < MAX_CONNECTIONS &&
             gate_spend_guess(&self->gate, from, share->nonce, self->now))
        answer_share(self, from, share);
    else
        refuse(self, from, share, ARNET_REASON_BUSY);
}

void doorman_on_handshake(session *self, const route *from, const handshake_message *message) {
    int32_t mismatch = handshake_mismatch(&self->terms, &message->terms);
    if (mismatch != ARNET_REASON_NONE) {
        refuse(self, from, message, mismatch);
    } else if (message->kind == HANDSHAKE_SHARE) {
        on_share(self, from, message);
    } else {
        handshake_message cookie = answer_to(message, HANDSHAKE_COOKIE);
        gate_make_cookie(&self->gate, from, message->nonce, self->now, cookie.cookie);
        session_send_handshake(self, from, &cookie);
    }
}
