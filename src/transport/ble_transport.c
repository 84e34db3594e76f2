/* Bluetooth as the node sees it. */
#include "base/options.h"
#include "transport/ble_state.h"

enum { SPARE_BYTES = 256 * 1024 };

static void run_driver(ble *self) {
    if (self->driver.run)
        self->driver.run(self->driver.context, self->node);
}

static bool serves(const arnet_address *remote) {
    return names_session(remote) ||
           (remote->kind == ARNET_ADDRESS_BLE && remote->size == ARNET_BLE_DEVICE_SIZE);
}

static uint32_t ble_piece_size(void *context, const arnet_address *remote) {
    const ble_pipe *pipe = traffic_pipe_to(context, remote);
    return pipe ? pipe_piece_size(pipe) : ARNET_BLE_MIN_VALUE - 1;
}

static uint32_t ble_max_datagram(void *context, const arnet_address *remote) {
    return serves(remote) ? datagram_size_for(ble_piece_size(context, remote)) : 0;
}

static int32_t ble_has_room(void *context, const arnet_address *remote) {
    ble *self = context;
    if (names_session(remote))
        wishes_renew(self, remote->bytes);
    ble_pipe *pipe = traffic_pipe_to(self, remote);
    if (!pipe)
        return 0;
    pipe->refused = !pipe_has_room(pipe);
    return !pipe->refused;
}

static uint32_t ble_send(void *context, uint64_t now, const arnet_datagram *datagrams,
                         uint32_t count, uint32_t stride) {
    ble *self = context;
    self->now = max64(self->now, now);
    for (uint32_t i = 0; i < count; i++) {
        const arnet_datagram *datagram = strided_at(datagrams, i, stride);
        ble_pipe *pipe = traffic_pipe_to(self, datagram->remote);
        if (pipe)
            pipe_send(pipe, &self->pool, datagram->data, datagram->size);
        if (pipe && pipe->sends_by == ARNET_BLE_WRITE)
            central_on_sent(self, pipe);
    }
    run_driver(self);
    return count;
}

static uint32_t ble_receive(void *context, uint64_t now, arnet_datagram *datagrams,
                            uint32_t capacity, uint32_t stride) {
    (void)now;
    return traffic_lend_arrivals(context, datagrams, capacity, stride);
}

static void ble_tick(void *context, uint64_t now) {
    ble *self = context;
    self->now = max64(self->now, now);
    peripheral_tick(self);
    run_driver(self);
    wishes_tick(self);
}

static uint64_t ble_deadline(void *context) {
    const ble *self = context;
    uint64_t deadline = traffic_has_work(self) ? 0 : wishes_deadline(self);
    if (self->status == ARNET_OK)
        deadline = min64(deadline, min64(central_deadline(self), peripheral_deadline(self)));
    if (self->driver.deadline)
        deadline = min64(deadline, self->driver.deadline(self->driver.context));
    return deadline;
}

static uint32_t ble_descriptors(void *context, arnet_descriptor *descriptors, uint32_t capacity,
                                uint32_t stride) {
    const arnet_ble_driver *driver = &((const ble *)context)->driver;
    return driver->descriptors ? driver->descriptors(driver->context, descriptors, capacity, stride)
                               : 0;
}

static int32_t ble_next_notice(void *context, arnet_address *remote) {
    return traffic_next_notice(context, remote);
}

static uint32_t ble_own_addresses(void *context, arnet_address *addresses, uint32_t capacity,
                                  uint32_t stride) {
    const ble *self = context;
    arnet_address own;
    if (!capacity || self->status != ARNET_OK || !peripheral_own_address(self, &own))
        return 0;
    strided_write(addresses, 0, stride, &own, sizeof own);
    return 1;
}

static void release(ble *self) {
    const arnet_allocator *allocator = arnet_get_allocator(self->node);
    central_free(self);
    peripheral_reset(self);
    wishes_free(self);
    traffic_free(self);
    pool_free(&self->pool);
    memory_release(allocator, self, sizeof *self);
}

static void ble_destroy(void *context) {
    ble *self = context;
    if (self->driver.destroy)
        self->driver.destroy(self->driver.context);
    release(self);
}

ble *ble_of(const arnet_node *node) {
    const arnet_transport *transport = NULL;
    for (uint32_t i = 0; (transport = arnet_get_transport(node, i)); i++)
        if (transport->send == ble_send)
            return transport->context;
    return NULL;
}

/* A UUID of version 8, which is for layouts of one's own: "arnet", and the app's tag. */
static void name_service(const arnet_node *node, uint8_t uuid[UUID_SIZE]) {
    static const uint8_t prefix[] = {'a', 'r', 'n', 'e', 't', 0x00, 0x80, 0x00};
    memcpy(uuid, prefix, sizeof prefix);
    arnet_get_app_tag(node, uuid + sizeof prefix);
    uuid[sizeof prefix] = (uint8_t)(0x80 | (uuid[sizeof prefix] & 0x3f));
}

int32_t ble_add_to_node(arnet_node *node, const arnet_ble_driver *driver) {
    ble *self = memory_allocate_zeroed(arnet_get_allocator(node), sizeof *self);
    if (!self)
        return arnet_set_error(node, ARNET_ERROR_NO_MEMORY, "no memory for Bluetooth");
    self->node = node;
    self->driver = *driver;
    self->status = ARNET_ERROR_RADIO_OFF;
    error_describe(&self->status_detail, "the driver has yet to say whether Bluetooth works");
    name_service(node, self->service);
    pool_init(&self->pool, arnet_get_allocator(node), SPARE_BYTES);
    traffic_init(self);
    wishes_init(self);
    const arnet_transport transport = {.size = sizeof transport,
                                       .context = self,
                                       .name = "ble",
                                       .max_datagram = ble_max_datagram,
                                       .receive = ble_receive,
                                       .send = ble_send,
                                       .tick = ble_tick,
                                       .deadline = ble_deadline,
                                       .descriptors = ble_descriptors,
                                       .next_notice = ble_next_notice,
                                       .destroy = ble_destroy,
                                       .own_addresses = ble_own_addresses,
                                       .piece_size = ble_piece_size,
                                       .has_room = ble_has_room,
                                       .cost = ARNET_COST_BLE};
    int32_t result = arnet_add_transport(node, &transport);
    if (result < 0)
        release(self);
    return result;
}
