/* What the files of the session share. */
#ifndef SESSION_INTERNAL_H
#define SESSION_INTERNAL_H

#include "session/peers.h"

/* Unpolled bytes on a channel, or held bytes of one sender, past which senders wait. */
#define UNPOLLED_LIMIT (4 * MIB)

/* One link's copy of a large message. */
typedef struct leg {
    uint32_t connection_id;
    uint64_t body_id;
} leg;

typedef struct leg_list {
    leg *items;
    uint32_t count, capacity;
} leg_list;

typedef enum abort_reason {
    ABORT_NONE,
    ABORT_CANCELLED, /* the sender's choice: what follows is still wanted */
    ABORT_BROKEN     /* the sender is gone: what follows in its order would leave a gap */
} abort_reason;

/* A message that cannot be dealt with at once: it is large, or must wait for one that is. */
typedef struct letter {
    list_item place;
    peer *sender;      /* NULL unless it is for our app */
    arnet_event event; /* all but the data */
    uint64_t stamp;
    buffer *bytes;
    uint32_t size;  /* on the wire */
    bool described; /* its record has come; its body may be first */
    bool ended;     /* its body is complete or aborted */
    uint8_t abort_reason;
    uint64_t reported_at;
    leg_list onward;
} letter;

/* Whom a message is for. */
typedef struct audience {
    bool self;
    uint32_t count;
    peer *others[ARNET_MAX_PEERS];
} audience;

/* session.c */
int32_t session_begin(session *self, const char *code);
void session_end(session *self, const farewell *why);

/* hooks.c */
link_hooks session_link_hooks(void);

/* connection.c */
connection *connection_new(session *self, uint32_t id, const link_keys *keys, uint32_t remote_id,
                           const route *to);
uint32_t connection_choose_id(const session *self);
void connection_free(connection *line);
void connection_close(connection *line, const farewell *why, uint64_t deadline);
void connection_retire(connection *line);

/* doorman.c, joiner.c: the two sides of the handshake */
void doorman_on_handshake(session *self, const route *from, const handshake_message *message);
void joiner_on_handshake(session *self, const handshake_message *message);
void joiner_on_notice(session *self, uint32_t transport, const arnet_address *remote);
void joiner_flush(session *self);
void joiner_check_time(session *self);
uint64_t joiner_deadline(const struct joiner *attempt);
void joiner_free(session *self);
/* Returns false if the transport has no room. */
bool session_send_handshake(session *self, const route *to, const handshake_message *message);

/* roster.c */
peer *peer_new(session *self, uint32_t id);
void peer_free(session *self, peer *gone);
void roster_add(session *self, peer *member);
void roster_remove(session *self, peer *member);
void roster_announce(session *self, peer *member);
void roster_announce_departure(session *self, peer *member);
void roster_clear(session *self);
void audience_of_everyone(const session *self, const peer *sender, audience *to);
void audience_of_list(session *self, const uint32_t *ids, uint32_t count, audience *to);
uint32_t rights_needed(const session *self, const audience *to);

/* host.c, guest.c: the control records, from either side */
void host_on_join(connection *line, reader *content);
void host_dismiss(session *self, peer *guest, const farewell *why);
void guest_send_join(connection *line, const uint8_t *data, uint32_t size);
void guest_on_control(connection *line, unsigned kind, reader *content);

/* ways.c */
void ways_review(session *self);
void ways_tell_joiner(connection *line);
int32_t ways_receive(connection *line, reader *in);
void ways_report_move(connection *line);

/* round_trips.c */
void round_trips_update(connection *line);
uint64_t round_trips_pull(connection *line, writer *out);
void round_trips_settled(connection *line, uint64_t token, fate outcome);
void round_trips_receive(const connection *line, reader *in);

/* clock_sync.c */
uint64_t clock_sync_deadline(const connection *line);
void clock_sync_review(connection *line);
void clock_sync_pull(connection *line, writer *out);
void clock_sync_receive(connection *line, reader *in, uint64_t arrived);

/* budget.c */
bool budget_may_grant(struct link *link, unsigned lane, uint64_t cost);
bool budget_is_overloaded(struct link *link);
bool budget_may_send(session *self, uint32_t size, connection *const *lines, uint32_t line_count);
void budget_review(session *self);

/* Call after queueing. */
static inline void budget_check_backlog(connection *line) {
    if (line->link.backlog > line->session->backlog_limit && session_is_host(line->session))
        link_fail(&line->link, ARNET_REASON_TOO_SLOW);
    connection_wake(line);
}

/* router.c */
void router_on_batch(struct link *link, unsigned lane, const uint8_t *data, uint32_t size);

/* legs.c */
bool legs_init(leg_list *legs, pool *blocks, uint32_t capacity);
void legs_free(leg_list *legs, pool *blocks);
batch *leg_reserve(connection *line, unsigned lane, const envelope *head);
void leg_commit(leg_list *legs, connection *line, unsigned lane, batch *into, const envelope *head,
                body_reference body);
void legs_supply(session *self, const leg_list *legs, unsigned channel, buffer *bytes);
void legs_abort(session *self, const leg_list *legs, unsigned channel, uint8_t reason);

/* arrivals.c */
letter *arrivals_expect(connection *line, unsigned channel, const body_reference *body);
void arrivals_describe(connection *line, letter *item, uint64_t body_id);
void arrivals_on_body(struct link *link, unsigned lane, uint64_t id, buffer *bytes);
void arrivals_on_abort(struct link *link, unsigned lane, uint64_t id, uint8_t reason);
void arrivals_break_off(connection *line);

/* inbox.c */
void letter_free(session *self, letter *item);
record_cursor inbox_post(session *self, peer *sender, const arnet_event *message,
                         record_cursor record);
void inbox_expect(letter *item);
void inbox_report_progress(session *self, letter *item);
void inbox_conclude(session *self, letter *item);
void inbox_open(session *self, peer *sender);
void inbox_see_off(session *self, peer *sender);
void inbox_discard(session *self, peer *sender);

/* transfers.c */
typedef struct transfer {
    list_item place;
    arnet_event progress;
    uint32_t size; /* on the wire */
    leg_list legs;
} transfer;

void transfer_free(session *self, transfer *item);
void transfers_report(session *self);
void transfers_end(session *self, bool delivered);

/* The same share of `plain_size` as `done` is of `size`. */
static inline uint32_t plain_share(uint32_t done, uint32_t size, uint32_t plain_size) {
    return (uint32_t)((uint64_t)done * plain_size / size);
}

/* Unreliable bytes that may wait on one lane; what comes after is dropped. */
#define UNRELIABLE_BACKLOG MIB

#endif
