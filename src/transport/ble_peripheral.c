/* The host's side: it advertises while the node hosts or may be about to, hands out the card, and
 * accepts guests. */
#include "transport/ble_state.h"

#include <arnet/session.h>

#define LINGER (2 * SECOND)      /* for the last words of a session to get out */
#define GONE_AFTER (30 * SECOND) /* of silence, a guest gives its place to a new one */

/* A central that is reading the card, and the card as it was when it began. */
typedef struct card_reader {
    list_item place;
    device_id device;
    uint32_t size;
    uint8_t card[ARNET_MAX_CARD];
} card_reader;

static bool is_sought(const ble *self) {
    uint8_t session[ARNET_SESSION_ID_SIZE];
    return arnet_get_beacon(self->node, session) == ARNET_BEACON_ON;
}

bool peripheral_own_address(const ble *self, arnet_address *address) {
    uint8_t session[ARNET_SESSION_ID_SIZE];
    if (arnet_get_beacon(self->node, session) <= ARNET_BEACON_NONE)
        return false;
    *address = ble_address(session, sizeof session);
    return true;
}

static void forget_reader(ble *self, card_reader *gone) {
    list_remove(&gone->place);
    pool_give(&self->pool, gone, sizeof *gone);
    self->reader_count--;
}

static card_reader *find_reader(const ble *self, const device_id *device) {
    for (list_item *place = self->readers.first; place; place = place->next)
        if (device_equal(&OWNER(place, card_reader, place)->device, device))
            return OWNER(place, card_reader, place);
    return NULL;
}

static void keep_reader(ble *self, const card_reader *reading) {
    card_reader *kept = find_reader(self, &reading->device);
    if (kept || self->reader_count == ARNET_BLE_MAX_GUESTS)
        forget_reader(self, kept ? kept : OWNER(self->readers.first, card_reader, place));
    kept = pool_take(&self->pool, sizeof *kept);
    if (!kept)
        return; /* the card's checksum will show a mixture */
    *kept = *reading;
    list_append(&self->readers, &kept->place);
    self->reader_count++;
}

int32_t peripheral_read(ble *self, const device_id *device, uint32_t offset, uint8_t *bytes,
                        uint32_t capacity) {
    card_reader fresh = {.device = *device};
    const card_reader *reading = offset ? find_reader(self, device) : NULL;
    if (!reading) {
        int32_t size = arnet_write_card(self->node, fresh.card);
        if (size < 0)
            return size;
        fresh.size = (uint32_t)size;
        keep_reader(self, &fresh);
        reading = &fresh;
    }
    if (offset > reading->size)
        return arnet_set_error(self->node, ARNET_ERROR_OUT_OF_BOUNDS,
                               "the offset is past the end of the card");
    uint32_t size = min32(capacity, reading->size - offset);
    memcpy(bytes, reading->card + offset, size);
    return (int32_t)size;
}

void peripheral_on_gone(ble *self, const device_id *device) {
    traffic_close_pipe(self, traffic_pipe_of(self, device, ARNET_BLE_NOTIFY));
    card_reader *reading = find_reader(self, device);
    if (reading)
        forget_reader(self, reading);
}

static ble_pipe *guest_from(list_item *turn) {
    while (turn && pipe_at(turn)->sends_by != ARNET_BLE_NOTIFY)
        turn = turn->next;
    return pipe_at(turn);
}

void peripheral_reset(ble *self) {
    for (ble_pipe *guest = NULL; (guest = guest_from(self->pipes.first));)
        traffic_close_pipe(self, guest);
    while (self->readers.first)
        forget_reader(self, OWNER(list_pop(&self->readers), card_reader, place));
    self->advertising = (activity){0};
}

static bool make_place(ble *self) {
    uint32_t count = 0;
    ble_pipe *quietest = guest_from(self->pipes.first);
    for (ble_pipe *guest = quietest; guest; guest = guest_from(guest->turn.next), count++)
        quietest = guest->heard_at < quietest->heard_at ? guest : quietest;
    if (count < ARNET_BLE_MAX_GUESTS)
        return true;
    if (self->now - quietest->heard_at < GONE_AFTER)
        return false;
    traffic_close_pipe(self, quietest);
    return true;
}

static uint8_t next_tag(ble *self) {
    for (;;) {
        self->last_tag = (uint8_t)(self->last_tag % LARGEST_TAG + 1);
        const ble_pipe *guest = guest_from(self->pipes.first);
        while (guest && guest->tag != self->last_tag)
            guest = guest_from(guest->turn.next);
        if (!guest)
            return self->last_tag;
    }
}

/* The token tells a repeated OPEN from that of a new connection whose end we missed. */
static void on_open(ble *self, const device_id *device, ble_pipe *guest, const greeting *hello) {
    arnet_address own;
    if (!is_sought(self) || !peripheral_own_address(self, &own) ||
        !session_equal(own.bytes, hello->session))
        return;
    if (!guest || memcmp(guest->greeting.token, hello->token, TOKEN_SIZE) != 0) {
        traffic_close_pipe(self, guest);
        guest = make_place(self) ? traffic_open_pipe(self, device, ARNET_BLE_NOTIFY) : NULL;
        if (!guest)
            return;
        guest->tag = self->driver.flags & ARNET_BLE_NOTIFIES_ALL ? next_tag(self) : 0;
        traffic_name_pipe(self, guest, ble_address(device->bytes, sizeof device->bytes));
    }
    guest->greeting = (greeting){.kind = GREETING_ACCEPT, .tag = guest->tag};
    memcpy(guest->greeting.token, hello->token, TOKEN_SIZE);
}

void peripheral_on_written(ble *self, const device_id *device, const arnet_ble_report *report) {
    ble_pipe *guest = traffic_pipe_of(self, device, ARNET_BLE_NOTIFY);
    greeting hello;
    if (!is_greeting(report->data, report->data_size)) {
        if (guest)
            traffic_on_piece(self, guest, report->data, report->data_size, report->time);
    } else if (greeting_read(&hello, report->data, report->data_size) &&
               hello.kind == GREETING_OPEN && self->advertising.since) {
        on_open(self, device, guest, &hello);
    }
}

void peripheral_tick(ble *self) {
    bool leaving = arnet_state(self->node) == ARNET_STATE_LEAVING;
    if (is_sought(self) || (leaving && self->serve_until == ARNET_NEVER))
        self->serve_until = ARNET_NEVER;
    else
        self->serve_until = min64(self->serve_until, self->now + LINGER);
}

uint64_t peripheral_deadline(const ble *self) {
    if (is_sought(self))
        return self->advertising.on ? ARNET_NEVER : self->advertising.retry_at;
    if (!self->advertising.since)
        return ARNET_NEVER;
    bool has_just_ended =
        self->serve_until == ARNET_NEVER && arnet_state(self->node) != ARNET_STATE_LEAVING;
    return has_just_ended ? 0 : self->serve_until;
}

bool peripheral_next_task(ble *self, arnet_ble_task *task) {
    peripheral_tick(self);
    if (self->now < peripheral_deadline(self))
        return false;
    if (is_sought(self)) {
        self->advertising.on = true;
        self->advertising.since = max64(self->now, 1);
        *task = (arnet_ble_task){.kind = ARNET_BLE_ADVERTISE};
    } else {
        peripheral_reset(self);
        *task = (arnet_ble_task){.kind = ARNET_BLE_STOP_ADVERTISING};
    }
    return true;
}
