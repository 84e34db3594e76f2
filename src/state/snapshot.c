/* The whole world as compressed chunks of records, for a late joiner or a save. A chunk is made
 * only when the link can take it, so a large world costs no frame more than a small one. */
#include "state/state.h"

enum {
    CHUNK_SIZE = 16 * 1024,
    LARGEST_CHUNK = 512 * 1024 /* the longest stroke's record, and a chunk before it */
};

buffer *record_open(pool *blocks, uint32_t room, writer *content) {
    buffer *bytes = buffer_new(blocks, CONTROL_HEAD_MAX + room);
    if (bytes)
        *content = writer_over(bytes->data + CONTROL_HEAD_MAX, room);
    return bytes;
}

/* Puts the head where room was left for it, and closes the gap. Returns the record's size. */
static uint32_t add_head(control_kind kind, const writer *content) {
    writer head = writer_over(content->start - CONTROL_HEAD_MAX, CONTROL_HEAD_MAX);
    record_write_control_head(&head, kind, writer_size(content));
    memmove(head.at, content->start, writer_size(content));
    return writer_size(&head) + writer_size(content);
}

buffer *record_seal(buffer *bytes, control_kind kind, const writer *content) {
    bytes->filled = add_head(kind, content);
    return bytes;
}

bool write_packed(writer *out, compressor *zstd, const uint8_t *data, uint32_t size) {
    buffer *packed = NULL;
    if (size > KIB / 4 && !compress(zstd, data, size, &packed))
        return false;
    write_varint(out, size);
    write_bytes(out, packed ? packed->data : data, packed ? packed->size : size);
    buffer_drop(packed);
    return true;
}

int32_t read_packed(reader *in, compressor *zstd, uint32_t most, buffer **plain) {
    uint32_t size = read_up_to(in, most);
    uint32_t left = reader_left(in);
    if (in->failed || left > size)
        return ARNET_ERROR_MALFORMED;
    if (left < size)
        return decompress(zstd, in->at, left, size, plain);
    *plain = buffer_copy(zstd->pool, in->at, size);
    return *plain ? ARNET_OK : ARNET_ERROR_NO_MEMORY;
}

static bool add_thing(buffer **chunk, const thing *each, bool saving) {
    const thing_class *class = class_of(each->kind);
    uint32_t room = class->room(each);
    buffer *bytes = *chunk;
    if (bytes->size - bytes->filled < CONTROL_HEAD_MAX + room) {
        buffer *larger = buffer_new(bytes->pool, CHUNK_SIZE + CONTROL_HEAD_MAX + room);
        if (!larger)
            return false;
        memcpy(larger->data, bytes->data, bytes->filled);
        larger->filled = bytes->filled;
        buffer_drop(bytes);
        *chunk = bytes = larger;
    }
    writer content = writer_over(bytes->data + bytes->filled + CONTROL_HEAD_MAX, room);
    class->write(&content, each, saving);
    bytes->filled += add_head(class->record, &content);
    return true;
}

snapshot snapshot_begin(const world_state *state, bool saving) {
    list_item *first = state->order.first;
    return (snapshot){first ? OWNER(first, thing, in_order) : NULL, state->births,
                      state->fields.sequence, saving};
}

static bool belongs(const world_state *state, const snapshot *progress, const thing *each) {
    if (each->kind != THING_FIELD)
        return !progress->saving || each->kind != THING_CAMERA;
    const field *value = (const field *)each;
    if (progress->saving) /* a guest can have a field before its object */
        return !value->object || state_find(state, value->object, THING_OBJECT);
    return value->born && value->born <= progress->sequence;
}

buffer *snapshot_chunk(world_state *state, snapshot *progress) {
    buffer *chunk = buffer_new(state->pool, CHUNK_SIZE);
    bool ok = chunk != NULL;
    for (; ok && progress->next && chunk->filled < CHUNK_SIZE; snapshot_skip(progress))
        ok = !belongs(state, progress, progress->next) ||
             add_thing(&chunk, progress->next, progress->saving);
    writer content;
    buffer *record = ok ? record_open(state->pool, 5 + chunk->filled, &content) : NULL;
    if (record && !write_packed(&content, &state->session->zstd, chunk->data, chunk->filled)) {
        buffer_drop(record);
        record = NULL;
    }
    buffer_drop(chunk);
    return record ? record_seal(record, CONTROL_PACKED, &content) : NULL;
}

static const thing_class *class_described_by(unsigned record) {
    for (unsigned kind = 0; kind < THING_KINDS; kind++)
        if (class_of((thing_kind)kind)->record == record)
            return class_of((thing_kind)kind);
    return NULL;
}

static int32_t read_records(world_state *state, const buffer *chunk, thing_reader take) {
    record_reader records;
    record_reader_start(&records, chunk->data, chunk->size);
    int32_t result = ARNET_OK;
    while (result == ARNET_OK && record_next(&records)) {
        const thing_class *class = class_described_by(records.head.control);
        reader content = reader_over(records.at.data, records.at.size);
        result = class ? take(state, class, &content) : ARNET_OK;
    }
    return records.at.rest.failed ? ARNET_ERROR_MALFORMED : result;
}

int32_t snapshot_read_chunk(world_state *state, reader *in, thing_reader take,
                            uint32_t *plain_size) {
    buffer *chunk = NULL;
    int32_t result = read_packed(in, &state->session->zstd, LARGEST_CHUNK, &chunk);
    if (result != ARNET_OK)
        return result;
    *plain_size = chunk->size;
    result = read_records(state, chunk, take);
    buffer_drop(chunk);
    return result;
}

/* Each record must bring one new thing. */
static int32_t apply_new(world_state *state, const thing_class *class, reader *in) {
    uint64_t births = state->births;
    int32_t result = state_apply(state, class->record, in);
    return result == ARNET_OK && state->births == births ? ARNET_ERROR_MALFORMED : result;
}

int32_t snapshot_apply_chunk(world_state *state, reader *in, uint32_t *plain_size) {
    return snapshot_read_chunk(state, in, apply_new, plain_size);
}
