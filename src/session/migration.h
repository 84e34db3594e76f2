/* What a session keeps for changing its host.
 *
 * The host names a few guests as *heirs* (heirs.c). Whoever has lost its host calls them
 * (search.c), and they answer (calls.c) with a vote's receipt, the way to the host, or a new link.
 * A node comes to host in succession.c. After a handover (handover.c) its guests are *in step* and
 * go on where they were; any other takes a snapshot on the new link and then changes over
 * (catch_up.c). */
#ifndef SESSION_MIGRATION_H
#define SESSION_MIGRATION_H

#include "crypto/crypto.h"
#include "session/replica.h"

enum { MAX_HEIRS = 4 };

/* Three calls at the slowest pace. */
#define PLEDGE_LIFETIME (1600 * MILLISECOND)

/* One that has waited longer to be read tells of the past. If it still matters, it is repeated. */
#define CALL_LIFETIME SECOND

/* In a CLOSE, and never shown to the app: the link ends, but not the membership. */
enum { REASON_REPLACED = 100 };

/* An epoch is three numbers: elections, handovers since, and its host's id. So no two hosts share
 * one, and no number of handovers on the small side of a partition outranks an election. */
enum { EPOCH_HANDOVER_SHIFT = 20, EPOCH_ELECTION_SHIFT = 36 };

static inline uint64_t epoch_after(uint64_t epoch, unsigned shift, uint32_t host) {
    return ((epoch >> shift) + 1) << shift | host;
}

/* How far a handover has got with one guest, as both it and the host count. */
typedef enum handover_step {
    STEP_NONE,
    STEP_ASKED,    /* it knows the successor, and is trying the way there */
    STEP_PREPARED, /* it can reach the successor; or is it, and has the blobs */
    STEP_FREEZING, /* what it sends from now on waits for the successor */
    STEP_FROZEN    /* all that it sent before has arrived */
} handover_step;

typedef struct handover {
    uint32_t successor; /* 0 if there is none under way */
    handover_step step;
    uint64_t began_at;
    uint64_t deadline;     /* on the host: of this step */
    connection *last_link; /* on a frozen guest: the one that the old host is still emptying */
} handover;

/* A guest's view of a host that has stopped answering. */
typedef struct vacancy {
    uint64_t lost_at; /* when it closed our link, and the silence need not be waited out */
    bool is_final;    /* it said that it has gone for good */
    bool app_was_asked;
} vacancy;

/* A link to a new host, and its snapshot so far. Until that is whole, nothing else changes. */
typedef struct catch_up {
    connection *line;
    ring records; /* of kept_record */
    uint64_t size;
    uint64_t stalls_at;
    bool by_code; /* we are joining again; otherwise a call has proved these: */
    uint32_t host;
    uint8_t identity[KEY_SIZE];
} catch_up;

typedef enum suspension {
    SUSPENSION_NONE,
    SUSPENSION_HANDING_OVER,
    SUSPENSION_TELLING,
    SUSPENSION_TOLD
} suspension;

#endif
