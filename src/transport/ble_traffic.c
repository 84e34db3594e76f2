/* What flows between the pipes and the node: values out in turns, datagrams in, and notices. */
#include "base/address.h"
#include "base/options.h"
#include "transport/ble_state.h"

enum { MOST_ARRIVALS = 1024, MOST_NOTICES = 256 };

typedef struct arrival {
    buffer *bytes;
    uint64_t time;
    arnet_address from;
} arrival;

typedef struct notice {
    int32_t kind;
    arnet_address about;
} notice;

void traffic_init(ble *self) {
    self->arrivals = ring_of(&self->pool.allocator, sizeof(arrival *));
    self->notices = ring_of(&self->pool.allocator, sizeof(notice));
}

static void end_loans(ble *self) {
    for (; self->arrivals_lent; self->arrivals_lent--) {
        arrival *oldest = *(arrival **)ring_at(&self->arrivals, 0);
        buffer_drop(oldest->bytes);
        pool_give(&self->pool, oldest, sizeof *oldest);
        ring_pop(&self->arrivals);
    }
}

void traffic_free(ble *self) {
    self->arrivals_lent = self->arrivals.count;
    end_loans(self);
    ring_clear(&self->arrivals);
    ring_clear(&self->notices);
}

/* The node asks again by itself, so a notice that is dropped only costs time. */
static void notify(ble *self, int32_t kind, const arnet_address *about) {
    notice *added = self->notices.count < MOST_NOTICES ? ring_push(&self->notices) : NULL;
    if (added)
        *added = (notice){kind, *about};
}

ble_pipe *traffic_open_pipe(ble *self, const device_id *device, int32_t sends_by) {
    ble_pipe *pipe = pool_take_zeroed(&self->pool, sizeof *pipe);
    if (!pipe)
        return NULL;
    pipe->device = *device;
    pipe->sends_by = sends_by;
    pipe->value_size = ARNET_BLE_MIN_VALUE;
    pipe->heard_at = self->now;
    pipe->outgoing = ring_of(&self->pool.allocator, sizeof(buffer *));
    list_append(&self->pipes, &pipe->turn);
    return pipe;
}

void traffic_name_pipe(ble *self, ble_pipe *pipe, arnet_address address) {
    pipe->address = address;
    notify(self, ARNET_NOTICE_UP, &address);
}

void traffic_close_pipe(ble *self, ble_pipe *pipe) {
    if (!pipe)
        return;
    if (pipe->address.kind != ARNET_ADDRESS_NONE)
        notify(self, ARNET_NOTICE_DOWN, &pipe->address);
    if (self->offered == pipe)
        self->offered = NULL;
    list_remove(&pipe->turn);
    pipe_clear(pipe);
    pool_give(&self->pool, pipe, sizeof *pipe);
}

ble_pipe *traffic_pipe_to(const ble *self, const arnet_address *address) {
    ble_pipe *pipe = pipe_at(self->pipes.first);
    while (pipe && !address_equal(&pipe->address, address))
        pipe = pipe_at(pipe->turn.next);
    return pipe;
}

ble_pipe *traffic_pipe_of(const ble *self, const device_id *device, int32_t sends_by) {
    ble_pipe *pipe = pipe_at(self->pipes.first);
    while (pipe && !(pipe->sends_by == sends_by && device_equal(&pipe->device, device)))
        pipe = pipe_at(pipe->turn.next);
    return pipe;
}

static ble_pipe *first_where(const ble *self, bool (*holds)(const ble_pipe *pipe)) {
    ble_pipe *pipe = pipe_at(self->pipes.first);
    while (pipe && !holds(pipe))
        pipe = pipe_at(pipe->turn.next);
    return pipe;
}

bool traffic_next_value(ble *self, arnet_ble_task *task) {
    ble_pipe *pipe = self->offered = first_where(self, pipe_has_value);
    if (!pipe)
        return false;
    pipe_next_value(pipe);
    list_append(&self->pipes, &pipe->turn);
    *task = (arnet_ble_task){
        .kind = pipe->sends_by, .data = pipe->latest, .data_size = pipe->latest_size};
    memcpy(task->device, &pipe->device, sizeof task->device);
    return true;
}

void traffic_on_busy(ble *self, const device_id *device, bool busy) {
    if (busy && self->offered) {
        self->offered->value_waits = true;
        list_prepend(&self->pipes, &self->offered->turn); /* it has not had its turn */
        self->offered = NULL;
    }
    bool everyone = device_equal(device, &(device_id){0});
    for (ble_pipe *pipe = pipe_at(self->pipes.first); pipe; pipe = pipe_at(pipe->turn.next))
        if (everyone || device_equal(device, &pipe->device))
            pipe->busy = busy;
}

void traffic_on_piece(ble *self, ble_pipe *pipe, const uint8_t *piece, uint32_t size,
                      uint64_t time) {
    pipe->heard_at = self->now;
    buffer *datagram = rack_add(&pipe->rack, &self->pool, piece, size);
    bool fits =
        datagram && self->arrivals.count < MOST_ARRIVALS && ring_reserve(&self->arrivals, 1);
    arrival *added = fits ? pool_take(&self->pool, sizeof *added) : NULL;
    if (!added) {
        buffer_drop(datagram);
        return;
    }
    *added = (arrival){datagram, time ? min64(time, self->now) : self->now, pipe->address};
    *(arrival **)ring_push_reserved(&self->arrivals) = added;
}

uint32_t traffic_lend_arrivals(ble *self, arnet_datagram *datagrams, uint32_t capacity,
                               uint32_t stride) {
    end_loans(self);
    self->arrivals_lent = min32(capacity, self->arrivals.count);
    for (uint32_t i = 0; i < self->arrivals_lent; i++) {
        const arrival *each = *(arrival **)ring_at(&self->arrivals, i);
        arnet_datagram datagram = {.time = each->time,
                                   .size = each->bytes->size,
                                   .data = each->bytes->data,
                                   .remote = &each->from};
        strided_write(datagrams, i, stride, &datagram, sizeof datagram);
    }
    return self->arrivals_lent;
}

static bool owes_writable(const ble_pipe *pipe) {
    return pipe->refused && pipe_has_room(pipe);
}

int32_t traffic_next_notice(ble *self, arnet_address *remote) {
    if (self->notices.count) {
        notice oldest = *(notice *)ring_at(&self->notices, 0);
        ring_pop(&self->notices);
        *remote = oldest.about;
        return oldest.kind;
    }
    ble_pipe *pipe = first_where(self, owes_writable);
    if (!pipe)
        return ARNET_NOTICE_NONE;
    pipe->refused = false;
    *remote = pipe->address;
    return ARNET_NOTICE_WRITABLE;
}

bool traffic_has_work(const ble *self) {
    return self->arrivals.count > self->arrivals_lent || self->notices.count ||
           first_where(self, owes_writable) || first_where(self, pipe_has_value);
}
