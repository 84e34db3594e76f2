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

#define MAX_STAMP (UINT64_C(1) << 55)

void record_write_control_head(writer *out, control_kind kind, uint32_t size) {
    write_varint(out, (uint64_t)size << 1 | 1);
    write_byte(out, IS_CONTROL | kind);
}

static void write_message_head(writer *out, uint64_t context[2], const envelope *head,
                               uint32_t size) {
    unsigned first = head->address | (head->has_body ? HAS_BODY : 0) | (head->stamp ? STAMPED : 0);
    uint64_t key = (uint64_t)head->peer << 32 | head->type;
    uint64_t last_stamp = context[1] >> 8;
    bool repeats = context[0] == key && (context[1] & 0xff) == (first | REMEMBERED) &&
                   head->stamp >= last_stamp;
    context[0] = key;
    context[1] = head->address == ADDRESS_LIST ? 0 : head->stamp << 8 | first | REMEMBERED;

    write_varint(out, (uint64_t)size << 1 | !repeats);
    if (!repeats) {
        write_byte(out, first);
        if (head->address == ADDRESS_PEER)
            write_varint(out, head->peer);
        if (head->address == ADDRESS_LIST)
            write_varint(out, head->list_count);
        for (uint32_t i = 0; i < head->list_count; i++)
            write_varint(out, head->list[i]);
        write_varint(out, head->type);
    }
    if (head->stamp)
        write_varint(out, repeats ? head->stamp - last_stamp : head->stamp);
}

uint32_t record_write(batch *into, const envelope *head, const void *data, uint32_t size) {
    buffer *bytes = into->bytes;
    writer out = writer_over(bytes->data + bytes->filled, bytes->size - bytes->filled);
    if (head->control) {
        record_write_control_head(&out, (control_kind)head->control, size);
        into->context[1] = 0;
    } else {
        write_message_head(&out, into->context, head, size);
    }
    write_bytes(&out, data, size);
    return writer_size(&out);
}

void record_reader_start(record_reader *records, const uint8_t *data, uint32_t size) {
    records->in = reader_over(data, size);
    records->repeatable = false;
    records->head = (envelope){0};
}

static void read_envelope(record_reader *records) {
    reader *in = &records->in;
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
    reader *in = &records->in;
    if (!reader_left(in))
        return false;
    uint32_t lead = read_varint32(in);
    if (lead & 1)
        read_envelope(records);
    else if (!records->repeatable)
        reader_fail(in);
    else if (records->head.stamp)
        records->head.stamp += min64(read_varint(in), MAX_STAMP);
    const uint8_t *content = read_bytes(in, lead >> 1);
    if (in->failed || records->head.stamp >= MAX_STAMP) {
        reader_fail(in);
        return false;
    }
    records->content = reader_over(content, lead >> 1);
    return true;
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
