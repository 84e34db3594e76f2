/* One Bluetooth connection's datagrams, in either role. */
#ifndef TRANSPORT_BLE_PIPE_H
#define TRANSPORT_BLE_PIPE_H

#include "base/list.h"
#include "base/ring.h"
#include "transport/ble_pieces.h"

#include <arnet/ble_driver.h>

typedef struct device_id {
    uint8_t bytes[ARNET_BLE_DEVICE_SIZE];
} device_id;

/* A connection starts with the central's OPEN and the peripheral's ACCEPT. Each looks like a whole
 * datagram in piece 0, but is shorter than any. */
enum { GREETING_MARK = PIECE_FIRST | PIECE_LAST, GREETING_OPEN = 1, GREETING_ACCEPT = 2 };
enum { TOKEN_SIZE = 4, LARGEST_TAG = 127 };

typedef struct greeting {
    uint8_t kind;
    uint8_t token[TOKEN_SIZE];              /* the central's choice */
    uint8_t session[ARNET_SESSION_ID_SIZE]; /* OPEN */
    uint8_t tag;                            /* ACCEPT */
} greeting;

static inline bool is_greeting(const uint8_t *value, uint32_t size) {
    return size && size <= ARNET_BLE_MIN_VALUE && value[0] == GREETING_MARK;
}
bool greeting_read(greeting *hello, const uint8_t *value, uint32_t size);

typedef struct ble_pipe {
    list_item turn;
    device_id device;
    arnet_address address;
    int32_t sends_by; /* ARNET_BLE_WRITE or ARNET_BLE_NOTIFY */
    uint8_t tag;      /* unless 0, the byte that starts each of its notifications */
    uint32_t value_size;
    uint64_t heard_at;

    bool busy;    /* the stack takes no more until it says so */
    bool paused;  /* another operation is under way */
    bool refused; /* the node waits for ARNET_NOTICE_WRITABLE */

    greeting greeting; /* due, unless its kind is 0 */
    ring outgoing;     /* of buffer * */
    uint32_t outgoing_bytes, cut;
    unsigned next_number;
    /* The latest value stays here, since the stack may refuse it. */
    bool value_waits;
    uint32_t latest_size;
    uint8_t latest[ARNET_BLE_MAX_VALUE];

    piece_rack rack;
} ble_pipe;

uint32_t pipe_piece_size(const ble_pipe *pipe);
bool pipe_has_room(const ble_pipe *pipe);
/* Drops the datagram if there is no memory, or far too much waits. */
void pipe_send(ble_pipe *pipe, pool *blocks, const uint8_t *datagram, uint32_t size);

bool pipe_has_value(const ble_pipe *pipe);
/* Leaves the next value in `latest`. */
void pipe_next_value(ble_pipe *pipe);

void pipe_set_value_size(ble_pipe *pipe, uint32_t reported);
void pipe_clear(ble_pipe *pipe);

#endif
