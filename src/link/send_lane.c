#include "link/send_lane.h"

enum { LEAST_PIECE = 16, ABORT_FRAME_MAX = 2 + 1 + 2 + 1 + 4 };

static bool is_reliable(const send_lane *lane) {
    return kind_of_lane(lane->number) != LANE_UNRELIABLE;
}

static parcel *first_of(const list *turns) {
    return turns->first ? OWNER(turns->first, parcel, turn) : NULL;
}

static void discard(send_lane *lane, parcel *item) {
    if (item)
        buffer_drop(item->batch.bytes);
    pool_give(lane->pool, item, sizeof *item);
}

send_lane *send_lane_new(pool *blocks, unsigned number) {
    send_lane *lane = pool_take(blocks, sizeof *lane);
    if (!lane)
        return NULL;
    *lane = (send_lane){.pool = blocks,
                        .number = number,
                        .parcels = ring_of(&blocks->allocator, sizeof(parcel *)),
                        .first_id = FIRST_PARCEL_ID,
                        .lost = ring_of(&blocks->allocator, sizeof(note))};
    lane->credit = is_reliable(lane) ? LANE_WINDOW : UINT64_MAX;
    return lane;
}

void send_lane_free(send_lane *lane) {
    for (uint32_t i = 0; i < lane->parcels.count; i++)
        discard(lane, send_lane_find(lane, lane->first_id + i));
    discard(lane, lane->spare);
    ring_clear(&lane->parcels);
    ring_clear(&lane->lost);
    pool_give(lane->pool, lane, sizeof *lane);
}

void send_lane_trim(send_lane *lane) {
    ring_trim(&lane->parcels);
    ring_trim(&lane->lost);
}

parcel *send_lane_find(const send_lane *lane, uint64_t id) {
    uint64_t index = id - lane->first_id;
    return index < lane->parcels.count ? *(parcel **)ring_at(&lane->parcels, index) : NULL;
}

/* Queueing */

bool send_lane_reserve_parcel(send_lane *lane) {
    if (!lane->spare)
        lane->spare = pool_take_zeroed(lane->pool, sizeof(parcel));
    if (!lane->spare)
        return false;
    buffer_drop(lane->spare->batch.bytes); /* from a reservation that was never used */
    lane->spare->batch.bytes = NULL;
    return ring_reserve(&lane->parcels, 1);
}

static parcel *enrol_spare(send_lane *lane) {
    parcel *item = lane->spare;
    lane->spare = NULL;
    item->id = lane->first_id + lane->parcels.count;
    *(parcel **)ring_push_reserved(&lane->parcels) = item;
    return item;
}

static void make_available(send_lane *lane, parcel *item, uint32_t size) {
    item->available += size;
    lane->unsent += size;
    lane->backlog += size;
}

batch *send_lane_reserve_batch(send_lane *lane, uint32_t room, uint32_t usual_size) {
    lane->open = NULL;
    if (!send_lane_reserve_parcel(lane))
        return NULL;
    lane->spare->batch.bytes = buffer_new(lane->pool, max32(room, usual_size));
    return lane->spare->batch.bytes ? &lane->spare->batch : NULL;
}

void send_lane_open_batch(send_lane *lane) {
    lane->open = enrol_spare(lane);
    list_append(&lane->waiting, &lane->open->turn);
}

uint64_t send_lane_commit_body(send_lane *lane, uint32_t size) {
    parcel *item = enrol_spare(lane);
    item->size = size;
    return item->id;
}

void send_lane_commit_slot(send_lane *lane) {
    lane->open = NULL;
    lane->slot = enrol_spare(lane);
    list_append(&lane->waiting, &lane->slot->turn);
}

bool send_lane_slot_is_due(const send_lane *lane) {
    return lane->slot && lane->slot == first_of(&lane->waiting) && !lane->flowing.first;
}

/* Nothing behind a slot has begun, so the peer knows none of the ids that this changes. */
static parcel *insert_behind(send_lane *lane, parcel *previous) {
    parcel *added = enrol_spare(lane);
    for (; added->id > previous->id + 1; added->id--) {
        parcel *moved = send_lane_find(lane, added->id - 1);
        *(parcel **)ring_at(&lane->parcels, ++moved->id - lane->first_id) = moved;
    }
    *(parcel **)ring_at(&lane->parcels, added->id - lane->first_id) = added;
    list_insert(&lane->waiting, &previous->turn, &added->turn);
    return added;
}

void send_lane_fill_slot(send_lane *lane, buffer *bytes, bool more) {
    lane->slot->batch.bytes = bytes;
    lane->slot->size = bytes->filled;
    lane->waiting_bytes += bytes->filled;
    make_available(lane, lane->slot, bytes->filled);
    lane->slot = more ? insert_behind(lane, lane->slot) : NULL;
    lane->streaming = more;
}

static bool is_in_window(const send_lane *lane, const parcel *item) {
    return item->id - lane->first_id < PARCEL_WINDOW;
}

/* A body lines up once it has bytes, so that a stalled sender holds up nobody else's. It goes in by
 * id, since later ones may be held at the receiver, in its memory, until this one is through. */
static void line_up(send_lane *lane, parcel *item) {
    if (!item || item->begun || item->turn.list || !(item->batch.bytes || item->abort_reason) ||
        !is_in_window(lane, item))
        return;
    parcel *neighbour = send_lane_find(lane, item->id - 1);
    list_item *before = lane->waiting.last;
    if (neighbour && neighbour->turn.list == &lane->waiting)
        before = &neighbour->turn;
    else if (before && item->id < first_of(&lane->waiting)->id)
        before = NULL;
    while (before && OWNER(before, parcel, turn)->id > item->id)
        before = before->previous;
    list_insert(&lane->waiting, before, &item->turn);
}

void send_lane_supply(send_lane *lane, uint64_t id, buffer *bytes) {
    parcel *item = send_lane_find(lane, id);
    if (!item || item->abort_reason || bytes->filled == item->available)
        return;
    make_available(lane, item, bytes->filled - item->available);
    if (!item->batch.bytes) {
        item->batch.bytes = buffer_hold(bytes);
        lane->waiting_bytes += item->size;
        line_up(lane, item);
    } else if (item->begun && !item->turn.list) {
        list_append(&lane->flowing, &item->turn);
    }
}

/* Takes a parcel's bytes out of the lane's accounts. */
static void write_off(send_lane *lane, parcel *item) {
    if (!item->begun && item->batch.bytes)
        lane->waiting_bytes -= item->size;
    lane->unsent -= item->available - item->sent;
    lane->backlog -= item->available - item->acked;
    item->available = item->sent = item->acked = 0;
    buffer_drop(item->batch.bytes);
    item->batch.bytes = NULL;
}

static void finish(send_lane *lane, parcel *item) {
    if (item == lane->open)
        lane->open = NULL;
    write_off(lane, item);
    list_remove(&item->turn);
    *(parcel **)ring_at(&lane->parcels, item->id - lane->first_id) = NULL;
    discard(lane, item);
    while (lane->parcels.count && !send_lane_find(lane, lane->first_id)) {
        ring_pop(&lane->parcels);
        lane->first_id++;
        line_up(lane, send_lane_find(lane, lane->first_id + PARCEL_WINDOW - 1));
    }
}

void send_lane_abort(send_lane *lane, uint64_t id, uint8_t reason) {
    parcel *item = send_lane_find(lane, id);
    if (!item || item->abort_reason)
        return;
    write_off(lane, item);
    item->abort_reason = reason;
    if (item->begun) {
        list_prepend(&lane->flowing, &item->turn);
    } else {
        item->size = 0; /* it needs no credit now */
        line_up(lane, item);
    }
}

void send_lane_expire(send_lane *lane, uint64_t lifetime, uint64_t now) {
    for (list_item *turn = lane->waiting.last; turn; turn = turn->previous) {
        parcel *item = OWNER(turn, parcel, turn);
        if (item->queued_at)
            break;
        item->queued_at = now;
    }
    /* Records added from now on must not inherit an old batch's age. */
    if (lane->open && now - lane->open->queued_at >= lifetime / 8)
        lane->open = NULL;
    while (lane->waiting.first && now - first_of(&lane->waiting)->queued_at >= lifetime)
        finish(lane, OWNER(list_pop(&lane->waiting), parcel, turn));
}

/* Sending */

static bool may_begin(const send_lane *lane, const parcel *item) {
    return item && is_in_window(lane, item) && item->size <= lane->credit - lane->charged;
}

bool send_lane_is_ready(const send_lane *lane) {
    return lane->lost.count || lane->flowing.first || may_begin(lane, first_of(&lane->waiting));
}

uint64_t send_lane_want(const send_lane *lane, uint64_t ahead) {
    const parcel *next = first_of(&lane->waiting);
    if (!next)
        return 0;
    uint64_t expected = max64(lane->credit, lane->asked);
    uint64_t needed = lane->charged + next->size;
    uint64_t wanted = max64(needed, lane->charged + min64(lane->waiting_bytes, ahead));
    return needed > expected || excess(wanted, expected) > max64(ahead / 16, LANE_WINDOW / 8)
               ? wanted
               : 0;
}

static uint32_t id_size(const send_lane *lane) {
    return is_reliable(lane) ? 2 : 0;
}

bool send_lane_write_whole(const send_lane *lane, packet_draft *packet, const parcel *item) {
    writer *out = &packet->out;
    if (1 + id_size(lane) + varint_size(item->size) + item->size > writer_room(out))
        return false;
    packet->last_whole = out->at;
    write_byte(out, FORM_WHOLE | lane->number);
    write_fixed(out, item->id, id_size(lane));
    write_counted(out, item->batch.bytes->data, item->size);
    packet->last_whole_end = out->at;
    return true;
}

/* Where messages are independent, a cut would expose them to the loss of either packet. */
static bool is_worth_keeping_whole(const send_lane *lane, const packet_draft *packet,
                                   const parcel *item) {
    lane_kind kind = kind_of_lane(lane->number);
    return (kind == LANE_UNORDERED || kind == LANE_UNRELIABLE) && !packet->cuts_freely &&
           item->size + WHOLE_HEADER_MAX <= packet->capacity;
}

/* Writes what fits of `size` bytes from `offset`, and returns how many that is. */
static uint32_t write_span(const send_lane *lane, packet_draft *packet, const parcel *item,
                           uint32_t offset, uint32_t size) {
    if (size == item->size && send_lane_write_whole(lane, packet, item))
        return size;
    if (size == item->size && is_worth_keeping_whole(lane, packet, item))
        return 0;
    writer *out = &packet->out;
    uint32_t header = 1 + (is_reliable(lane) ? 2 : varint_size(item->id)) +
                      varint_size(item->size) + varint_size(offset) + 2;
    if (writer_room(out) < header + min32(size, LEAST_PIECE))
        return 0;
    size = min32(size, writer_room(out) - header);
    write_byte(out, FORM_PIECE | lane->number);
    if (is_reliable(lane))
        write_fixed(out, item->id, 2);
    else
        write_varint(out, item->id);
    write_varint(out, item->size);
    write_varint(out, offset);
    write_fixed(out, size, 2);
    write_bytes(out, item->batch.bytes->data + offset, size);
    return size;
}

static note piece_note(const send_lane *lane, const parcel *item, uint32_t offset, uint32_t size) {
    return (note){item->id, offset, (uint16_t)size, NOTE_PIECE, (uint8_t)lane->number};
}

static bool write_lost(send_lane *lane, packet_draft *packet, const parcel *item, note *written) {
    note *span = ring_at(&lane->lost, 0);
    uint32_t size = write_span(lane, packet, item, span->offset, span->size);
    *written = piece_note(lane, item, span->offset, size);
    span->offset += size;
    span->size = (uint16_t)(span->size - size);
    if (!span->size)
        ring_pop(&lane->lost);
    return size > 0;
}

static bool write_abort(const send_lane *lane, writer *out, const parcel *item, note *written) {
    if (writer_room(out) < ABORT_FRAME_MAX)
        return false;
    write_byte(out, FRAME_ABORT);
    write_varint(out, 1 + 2 + 1 + varint_size(item->size));
    write_byte(out, lane->number);
    write_fixed(out, item->id, 2);
    write_byte(out, item->abort_reason);
    write_varint(out, item->size); /* the credit it took, in case no piece arrived */
    *written = (note){.id = item->id, .kind = NOTE_ABORT, .lane = (uint8_t)lane->number};
    return true;
}

static bool write_fresh(send_lane *lane, packet_draft *packet, parcel *item, note *written) {
    if (item->abort_reason)
        return write_abort(lane, &packet->out, item, written);
    uint32_t size = write_span(lane, packet, item, item->sent, item->available - item->sent);
    *written = piece_note(lane, item, item->sent, size);
    item->sent += size;
    lane->unsent -= size;
    return size > 0;
}

static void begin(send_lane *lane, parcel *item) {
    item->begun = true;
    lane->charged += item->size;
    lane->waiting_bytes -= item->size;
    list_append(&lane->flowing, &item->turn);
    if (item == lane->open)
        lane->open = NULL;
}

bool send_lane_write(send_lane *lane, packet_draft *packet, note *written) {
    for (; lane->lost.count; ring_pop(&lane->lost)) {
        const parcel *item = send_lane_find(lane, ((note *)ring_at(&lane->lost, 0))->id);
        if (item && !item->abort_reason)
            return write_lost(lane, packet, item, written);
    }
    parcel *item = first_of(&lane->flowing);
    if (!item) {
        item = first_of(&lane->waiting);
        if (!may_begin(lane, item) || item == lane->slot ||
            packet->begun[lane->number] == PARCELS_PER_PACKET)
            return false;
    }
    if (!write_fresh(lane, packet, item, written))
        return false;
    if (!item->begun) {
        begin(lane, item);
        packet->begun[lane->number]++;
    }
    if (item->sent == item->available)
        list_remove(&item->turn);
    if (item->sent == item->size && !is_reliable(lane))
        finish(lane, item);
    return true;
}

bool send_lane_settle(send_lane *lane, const note *what, fate outcome) {
    parcel *item = send_lane_find(lane, what->id);
    if (!item || (item->abort_reason && what->kind != NOTE_ABORT))
        return true;
    if (outcome == FATE_LOST && what->kind == NOTE_PIECE) {
        note *span = ring_push(&lane->lost);
        if (span)
            *span = *what;
        return span != NULL;
    }
    if (outcome == FATE_LOST) {
        if (what->kind == NOTE_ABORT)
            list_prepend(&lane->flowing, &item->turn);
        return true;
    }
    /* A found piece is already on its way again, and will be counted then. */
    if (outcome == FATE_ACKED && what->kind == NOTE_PIECE) {
        item->acked += what->size;
        lane->backlog -= what->size;
    }
    if (what->kind == NOTE_ABORT || what->size == item->size || item->acked == item->size)
        finish(lane, item);
    return true;
}
