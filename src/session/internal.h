/* What the files of the session share. */
#ifndef SESSION_INTERNAL_H
#define SESSION_INTERNAL_H

#include "session/record.h"
#include "session/session.h"

#define PROGRESS_INTERVAL (50 * MILLISECOND)
/* Unpolled bytes on a channel, or held bytes of one sender, past which senders wait. */
#define UNPOLLED_LIMIT (4 * MIB)

/* An app that lets this many events wait has no use for reports of progress. */
enum { MAX_WAITING_FOR_PROGRESS = 4096 };

/* Keeps an object's id, which is a peer's id and a counter, exact in a double. */
enum { MAX_PEER_ID = (1 << 21) - 1 };

typedef enum standing {
    PEER_EXPECTED, /* on a guest: its messages overtook the news of its joining */
    PEER_APPLYING, /* on the host: waiting for the app's word */
    PEER_MEMBER,
    PEER_DEPARTED /* its last messages are still on their way */
} standing;

struct peer {
    uint32_t id, rights;
    standing standing;
    bool announced; /* the app knows of it, so its messages may be delivered */
    uint8_t identity[KEY_SIZE];
    char name[ARNET_MAX_NAME + 1];
    connection *connection; /* the host has one to each guest, a guest one to the host */
    uint32_t seat;          /* on the host: an index below ARNET_MAX_PEERS */
    uint64_t visit;
    uint64_t round_trip, round_trip_at; /* to the host, as last told to the guests */

    /* Its messages on their way to our app. */
    list held[ARNET_CHANNEL_COUNT];
    uint64_t held_bytes[ARNET_CHANNEL_COUNT];
    uint32_t expected; /* large ones that are still arriving */
    uint32_t broken_channels;
    map stamps; /* by type: the newest unreliable-ordered one delivered */
    uint64_t newest_stamp, stamp_floor;
    uint32_t settled, owed; /* reliable ones: dealt with; relayed to us in all, once it is gone */
    int32_t reason;
    uint32_t app_reason;
};

struct connection {
    struct link link;
    session *session;
    uint32_t id;
    peer *peer;   /* NULL before it has asked to join, and once retired */
    bool retired; /* no longer part of a session; it only finishes closing */
    heap_item timer;
    list_item turn;
    map arriving; /* letters, by lane and body id */

    /* On the host */
    handshake_message reply; /* to repeat, until the guest has shown that it got it */
    uint64_t admit_by;
    uint64_t sequence;                    /* of the state that it has been sent */
    uint32_t relayed[ARNET_MAX_PEERS];    /* by seat: the reliable messages passed on from there */
    uint64_t stale[ARNET_MAX_PEERS / 64]; /* by seat: round trips that it has to be told */
    uint64_t rejected;
    uint64_t drained_before; /* its link's count when the present shortage of memory began */
};

static inline connection *connection_of(struct link *link) {
    return OWNER(link, connection, link);
}
static inline bool connection_is_open(const connection *line) {
    return line && line->link.state == LINK_OPEN;
}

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
void session_publish(session *self, bool all);

/* connection.c */
connection *connection_new(session *self, uint32_t id, const link_keys *keys, uint32_t remote_id,
                           const route *to);
uint32_t connection_choose_id(const session *self);
void connection_free(connection *line);
/* Call after doing anything to its link. */
static inline void connection_wake(connection *line) {
    streak_end(&line->session->streak);
    if (line->turn.list != &line->session->awake)
        list_append(&line->session->awake, &line->turn);
}
void connection_fail(connection *line, int32_t reason);
void connection_close(connection *line, const farewell *why, uint64_t deadline);
void connection_retire(connection *line);
void connection_send_control(connection *line, control_kind kind, const writer *content);
void connection_queue_slot(connection *line);

/* doorman.c, joiner.c: the two sides of the handshake */
void doorman_on_handshake(session *self, const route *from, const handshake_message *message);
void joiner_on_handshake(session *self, const handshake_message *message);
void joiner_flush(session *self);
void joiner_check_time(session *self);
uint64_t joiner_deadline(const struct joiner *attempt);
void joiner_free(session *self);
void session_send_handshake(session *self, const route *to, const handshake_message *message);

/* roster.c */
peer *peer_new(session *self, uint32_t id);
void peer_free(session *self, peer *gone);
peer *roster_find(const session *self, uint32_t id);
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

/* round_trips.c */
void round_trips_update(connection *line);
uint64_t round_trips_pull(struct link *link, writer *out);
void round_trips_settled(struct link *link, uint64_t token, fate outcome);
void round_trips_receive(struct link *link, reader *in);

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
