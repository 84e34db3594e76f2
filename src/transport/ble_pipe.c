#include "transport/ble_pipe.h"

#include "base/numbers.h"
#include "base/wire.h"

enum {
    /* What a driver that takes its tasks after the flush can get in one frame. */
    FRAME_OF_DATA = 4096,
    MOST_OUTGOING = 16 * 1024
};

bool greeting_read(greeting *hello, const uint8_t *value, uint32_t size) {
    reader in = reader_over(value + 1, size - 1);
    *hello = (greeting){.kind = read_byte(&in)};
    read_into(&in, hello->token, sizeof hello->token);
    if (hello->kind == GREETING_OPEN)
        read_into(&in, hello->session, sizeof hello->session);
    else
        hello->tag = read_byte(&in);
    return !in.failed && hello->tag <= LARGEST_TAG;
}

static void write_greeting(writer *out, const greeting *hello) {
    write_byte(out, GREETING_MARK);
    write_byte(out, hello->kind);
    write_bytes(out, hello->token, sizeof hello->token);
    if (hello->kind == GREETING_OPEN)
        write_bytes(out, hello->session, sizeof hello->session);
    else
        write_byte(out, hello->tag);
}

static bool sends_tag(const ble_pipe *pipe) {
    return pipe->tag && pipe->sends_by == ARNET_BLE_NOTIFY;
}

uint32_t pipe_piece_size(const ble_pipe *pipe) {
    return pipe->value_size - 1 - sends_tag(pipe);
}

/* Behind a full stack one datagram waits, so that the stack's signal always finds work, and no
 * more, so that the next is made from what is newest then. */
bool pipe_has_room(const ble_pipe *pipe) {
    bool flowing = !pipe->busy && !pipe->paused && !pipe->value_waits;
    return flowing ? pipe->outgoing_bytes < FRAME_OF_DATA
                   : !pipe->outgoing.count && !pipe->value_waits;
}

void pipe_send(ble_pipe *pipe, pool *blocks, const uint8_t *datagram, uint32_t size) {
    if (pipe->outgoing_bytes >= MOST_OUTGOING || !ring_reserve(&pipe->outgoing, 1))
        return;
    buffer *copy = buffer_copy(blocks, datagram, size);
    if (!copy)
        return;
    *(buffer **)ring_push_reserved(&pipe->outgoing) = copy;
    pipe->outgoing_bytes += size;
}

static void drop_oldest(ble_pipe *pipe) {
    buffer *oldest = *(buffer **)ring_at(&pipe->outgoing, 0);
    pipe->outgoing_bytes -= oldest->size;
    pipe->cut = 0;
    buffer_drop(oldest);
    ring_pop(&pipe->outgoing);
}

/* Each piece is cut when its turn comes, to the size that the connection has then. */
static void write_piece(ble_pipe *pipe, writer *out) {
    const buffer *datagram = *(buffer **)ring_at(&pipe->outgoing, 0);
    uint32_t size = min32(datagram->size - pipe->cut, pipe_piece_size(pipe));
    bool last = pipe->cut + size == datagram->size;
    if (sends_tag(pipe))
        write_byte(out, pipe->tag);
    write_byte(out, (pipe->cut ? 0 : PIECE_FIRST) | (last ? PIECE_LAST : 0) |
                        pipe->next_number++ % PIECE_NUMBERS);
    write_bytes(out, datagram->data + pipe->cut, size);
    pipe->cut += size;
    if (last)
        drop_oldest(pipe);
}

bool pipe_has_value(const ble_pipe *pipe) {
    return !pipe->busy && !pipe->paused &&
           (pipe->value_waits || pipe->greeting.kind || pipe->outgoing.count);
}

void pipe_next_value(ble_pipe *pipe) {
    if (pipe->value_waits) {
        pipe->value_waits = false;
        return;
    }
    writer out = writer_over(pipe->latest, sizeof pipe->latest);
    if (pipe->greeting.kind)
        write_greeting(&out, &pipe->greeting);
    else
        write_piece(pipe, &out);
    pipe->greeting.kind = 0;
    pipe->latest_size = writer_size(&out);
}

void pipe_set_value_size(ble_pipe *pipe, uint32_t reported) {
    if (reported)
        pipe->value_size = (uint32_t)clamp64(reported, ARNET_BLE_MIN_VALUE, ARNET_BLE_MAX_VALUE);
    pipe->value_waits &= pipe->latest_size <= pipe->value_size;
}

void pipe_clear(ble_pipe *pipe) {
    while (pipe->outgoing.count)
        drop_oldest(pipe);
    ring_clear(&pipe->outgoing);
    rack_clear(&pipe->rack);
}
