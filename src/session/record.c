#include "session/record.h"

/* The first byte of an envelope. */
enum {
    ADDRESS_MASK = 0x03,
    HAS_BODY = 0x04,
    STAMPED = 0x08,
    MESSAGE_BITS = 0x0f,
    IS_CONTROL = 0x80,
    REMEMBERED = 0x40 /* never on the wire: tells a batch's context from none */
};

void record_write_control_head(writer *out, control_kind kind, uint32_t size) {
    write_varint(out, (uint64_t)size << 1 | 1);
    write_byte(out, IS_CONTROL | kind);
}

static unsigned first_byte(const envelope *head) {
    return head->address | (head->has_body ? HAS_BODY : 0) | (head->stamp ? STAMPED : 0);
}

static void write_envelope(writer *out, const envelope *head) {
    write_byte(out, first_byte(head));
    if (head->address == ADDRESS_PEER)
        write_varint(out, head->peer);
    if (head->address == ADDRESS_LIST)
        write_varint(out, head->list_count);
    for (uint32_t i = 0; i < head->list_count; i++)
        write_varint(out, head->list[i]);
    write_varint(out, head->type);
    if (head->stamp)
        write_varint(out, head->stamp);
}

static uint8_t *put_whole_head(uint8_t *at, const envelope *head, uint32_t size) {
    writer out = writer_over(at, record_room(head, size) - size);
    if (head->control) {
        record_write_control_head(&out, (control_kind)head->control, size);
    } else {
        write_varint(&out, (uint64_t)size << 1 | 1);
        write_envelope(&out, head);
    }
    return out.at;
}

uint32_t record_write(batch *into, const envelope *head, const void *data, uint32_t size) {
    uint64_t key = (uint64_t)head->peer << 32 | head->type;
    uint8_t form = (uint8_t)(first_byte(head) | REMEMBERED);
    uint64_t last_stamp = into->context[1] >> 8;
    bool repeatable = !head->control && head->address != ADDRESS_LIST;
    bool repeats = repeatable && into->context[0] == key && (uint8_t)into->context[1] == form &&
                   head->stamp >= last_stamp;
    into->context[0] = key;
    into->context[1] = repeatable ? head->stamp << 8 | form : 0;

    uint8_t *start = into->bytes->data + into->bytes->filled;
    uint8_t *at =
        repeats ? put_varint(start, (uint64_t)size << 1) : put_whole_head(start, head, size);
    if (repeats && head->stamp)
        at = put_varint(at, head->stamp - last_stamp);
    if (size)
        memcpy(at, data, size);
    return (uint32_t)(at - start) + size;
}

void record_reader_start(record_reader *records, const uint8_t *data, uint32_t size) {
    records->at = (record_cursor){.rest = reader_over(data, size)};
    records->repeatable = false;
    records->head = (envelope){0};
}

static void read_envelope(record_reader *records) {
    reader *in = &records->at.rest;
    envelope *head = &records->head;
    unsigned first = read_byte(in);
    *head = (envelope){0};
    records->repeatable = false;
    if (first > IS_CONTROL) {
        head->control = first - IS_CONTROL;
        return;
    }
    head->address = (addressing)(first & ADDRESS_MASK);
    head->has_body = first & HAS_BODY;
    if (head->address == ADDRESS_PEER)
        head->peer = read_varint32(in);
    if (head->address == ADDRESS_LIST) {
        head->list = records->list;
        head->list_count = read_up_to(in, ARNET_MAX_PEERS);
        for (uint32_t i = 0; i < head->list_count; i++)
            head->list[i] = read_varint32(in);
    }
    head->type = read_varint32(in);
    if (first & STAMPED)
        head->stamp = read_varint(in);
    if (first > MESSAGE_BITS || (first & STAMPED && !head->stamp))
        reader_fail(in);
    records->repeatable = head->address != ADDRESS_LIST;
}

bool record_next(record_reader *records) {
    reader *in = &records->at.rest;
    if (!reader_left(in))
        return false;
    uint32_t lead = read_varint32(in);
    if (lead & 1) {
        read_envelope(records);
        records->at.stamp = records->head.stamp;
    } else if (!records->repeatable) {
        reader_fail(in);
    }
    return record_read_content(&records->at, lead);
}

void write_body_reference(writer *out, const body_reference *body) {
    write_varint(out, body->id);
    write_varint(out, body->size);
    write_varint(out, body->plain_size - body->size);
}

body_reference read_body_reference(reader *in) {
    body_reference body = {.id = read_varint(in)};
    body.size = read_up_to(in, ARNET_MAX_RELIABLE);
    body.plain_size = body.size + read_up_to(in, ARNET_MAX_RELIABLE - body.size);
    if (!body.size || body.id >> 56)
        reader_fail(in);
    return body;
}
