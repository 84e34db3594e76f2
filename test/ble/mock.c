#include "mock.h"

#define OPERATION_TIME (30 * MS)

int32_t mock_tell(const player *p, arnet_ble_report report) {
    report.size = sizeof report;
    return arnet_ble_tell(p->node, &report);
}

player *with_bare_driver(player *p, uint32_t flags) {
    arnet_ble_driver driver = {.size = sizeof driver, .flags = flags};
    assert_ok(arnet_ble_open(p->node, &driver));
    assert_ok(TELL(p, .kind = ARNET_BLE_RADIO, .code = ARNET_OK));
    return p;
}

arnet_ble_task next_task(const player *p) {
    arnet_ble_task task = {.size = sizeof task};
    assert_in_range(arnet_ble_next_task(p->node, &task), 0, 1);
    return task;
}

/* A report about the other end. */
static void tell(const mock *m, const player *p, arnet_ble_report report) {
    report.device[0] = p == m->host ? GUEST_DEVICE : m->host_device;
    assert_ok(mock_tell(p, report));
}

void mock_set_mtu(mock *m, uint32_t mtu) {
    m->mtu = mtu;
    tell(m, m->host, (arnet_ble_report){.kind = ARNET_BLE_MTU, .value_size = mtu - 3});
    tell(m, m->guest, (arnet_ble_report){.kind = ARNET_BLE_MTU, .value_size = mtu - 3});
}

static void end_connection(mock *m) {
    if (m->subscribed)
        tell(m, m->host, (arnet_ble_report){.kind = ARNET_BLE_CENTRAL_GONE});
    m->connected = m->subscribed = m->up.refusing = m->down.refusing = false;
    m->up.count = m->down.count = 0;
    m->operation = 0;
}

void mock_break(mock *m) {
    end_connection(m);
    tell(m, m->guest, (arnet_ble_report){.kind = ARNET_BLE_DISCONNECTED});
}

static void take_value(mock *m, const player *p, mock_queue *queue, const arnet_ble_task *task) {
    assert_true(m->subscribed);
    assert_false(queue->refusing);
    assert_in_range(task->data_size, 1, m->mtu - 3 < 512 ? m->mtu - 3 : 512);
    if (queue->count == m->room) {
        queue->refusing = true;
        queue->refusals++;
        tell(m, p, (arnet_ble_report){.kind = ARNET_BLE_BUSY});
        return;
    }
    mock_value *value = &queue->values[queue->count++];
    value->size = task->data_size;
    memcpy(value->bytes, task->data, task->data_size);
    queue->largest = value->size > queue->largest ? value->size : queue->largest;
}

static void carry(mock *m, const player *from, mock_queue *queue) {
    bool up = from == m->guest;
    for (uint32_t i = 0; i < queue->count; i++)
        tell(m, up ? m->host : m->guest,
             (arnet_ble_report){.kind = up ? ARNET_BLE_WRITTEN : ARNET_BLE_NOTIFIED,
                                .value_size = up ? m->mtu - 3 : 0,
                                .data = queue->values[i].bytes,
                                .data_size = queue->values[i].size});
    queue->count = 0;
    if (queue->refusing)
        tell(m, from, (arnet_ble_report){.kind = ARNET_BLE_READY});
    queue->refusing = false;
}

static void host_frame(player *p) {
    mock *m = p->user;
    carry(m, p, &m->down);
    for (arnet_ble_task task; (task = next_task(p)).kind;) {
        if (task.kind == ARNET_BLE_NOTIFY) {
            take_value(m, p, &m->down, &task);
            continue;
        }
        assert_int_equal(task.kind,
                         m->advertising ? ARNET_BLE_STOP_ADVERTISING : ARNET_BLE_ADVERTISE);
        m->advertising = !m->advertising;
        if (!m->advertising && m->connected)
            mock_break(m);
    }
}

/* A torn read is what a stack gives that fetches the value afresh for each piece. */
static uint32_t read_card(mock *m, uint8_t card[ARNET_MAX_CARD]) {
    static const uint8_t device[ARNET_BLE_DEVICE_SIZE] = {GUEST_DEVICE};
    int32_t size = arnet_ble_answer_read(m->host->node, device, 0, card, ARNET_MAX_CARD);
    m->reads++;
    if (size > 0 && m->torn_reads) {
        m->torn_reads--;
        uint8_t data[ARNET_MAX_CARD_DATA];
        uint8_t later[ARNET_MAX_CARD];
        arnet_card first = {.size = sizeof first};
        assert_ok(arnet_read_card(card, (uint32_t)size, &first));
        memset(data, first.data[0] + 1, sizeof data);
        assert_ok(arnet_set_card(m->host->node, NULL, data, first.data_size));
        assert_int_equal(arnet_write_card(m->host->node, later), size);
        memcpy(card + size / 2, later + size / 2, (size_t)(size - size / 2));
    }
    return size > 0 ? (uint32_t)size : 0;
}

static void finish_operation(mock *m) {
    uint8_t card[ARNET_MAX_CARD];
    arnet_ble_report done = {.kind = ARNET_BLE_DONE, .code = m->operation, .data = card};
    m->operation = 0;
    if (done.code == ARNET_BLE_CONNECT && (m->failing_connects || !m->advertising)) {
        m->failing_connects -= m->failing_connects > 0;
        mock_break(m);
        return;
    }
    m->connected = true;
    m->subscribed |= done.code == ARNET_BLE_SUBSCRIBE;
    done.value_size = m->mtu - 3;
    done.data_size = done.code == ARNET_BLE_READ ? read_card(m, card) : 0;
    tell(m, m->guest, done);
}

static void start_operation(mock *m, const arnet_ble_task *task) {
    uint64_t now = world_now(m->guest->world);
    assert_int_equal(m->operation, 0);
    assert_true(task->kind == ARNET_BLE_CONNECT ? !m->has_handle : m->connected);
    m->has_handle = true;
    if (task->kind == ARNET_BLE_CONNECT)
        m->connect_times[m->connects++ % MOCK_CONNECTS] = now;
    if (task->kind == ARNET_BLE_WRITE) {
        take_value(m, m->guest, &m->up, task);
    } else {
        bool hangs = m->hanging_task == (uint32_t)task->kind || task->device[0] != m->host_device;
        m->hanging_task = hangs ? 0 : m->hanging_task;
        m->operation = task->kind;
        m->operation_ends = hangs ? ARNET_NEVER : now + OPERATION_TIME;
    }
    if (m->operations_to_cut && --m->operations_to_cut == 0)
        mock_break(m);
}

static void guest_frame(player *p) {
    mock *m = p->user;
    carry(m, p, &m->up);
    if (m->scanning && m->advertising)
        tell(m, p, (arnet_ble_report){.kind = ARNET_BLE_SEEN});
    if (m->operation && world_now(p->world) >= m->operation_ends)
        finish_operation(m);
    for (arnet_ble_task task; (task = next_task(p)).kind;) {
        if (task.kind == ARNET_BLE_SCAN || task.kind == ARNET_BLE_STOP_SCANNING) {
            assert_int_equal(m->scanning, task.kind == ARNET_BLE_STOP_SCANNING);
            m->scanning = !m->scanning;
        } else if (task.kind == ARNET_BLE_DISCONNECT) {
            assert_true(m->has_handle);
            m->has_handle = false;
            m->disconnects++;
            end_connection(m);
        } else {
            start_operation(m, &task);
        }
    }
}

static player *add_end(world *w, mock *m, void (*frame)(player *p)) {
    player *p = with_bare_driver(world_add(w, NULL), 0);
    player_cut_off(p);
    p->user = m;
    p->on_frame = frame;
    return p;
}

mock *mock_new(world *w, uint32_t mtu) {
    mock *m = must_allocate(sizeof *m);
    m->mtu = mtu;
    m->host_device = HOST_DEVICE;
    m->room = MOCK_QUEUE;
    m->host = add_end(w, m, host_frame);
    m->guest = add_end(w, m, guest_frame);
    assert_ok(player_host(m->host, NULL));
    return m;
}

mock *mock_joined(world *w, uint32_t mtu) {
    mock *m = mock_new(w, mtu);
    assert_ok(player_join_at(m->guest, session_address(m->host), WORLD_CODE));
    assert_string_equal(arnet_reason_name(await_verdict(m->guest)), "none");
    return m;
}
