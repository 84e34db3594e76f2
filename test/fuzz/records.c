#include "fuzz/records.h"

#include "session/record.h"

#include <zstd.h>

static void write_control(writer *out, unsigned kind, const uint8_t *content, uint32_t size) {
    record_write_control_head(out, (control_kind)kind, size);
    write_bytes(out, content, size);
}

void write_record(writer *out, record_form form, reader *step) {
    if (form == RECORD_RAW) {
        write_bytes(out, step->at, reader_left(step));
        return;
    }
    unsigned kind = read_byte(step) % 128;
    if (form == RECORD_PLAIN) {
        write_control(out, kind, step->at, reader_left(step));
        return;
    }
    uint8_t chunk[MAX_RECORD], packed[MAX_RECORD];
    writer records = writer_over(chunk, sizeof chunk);
    writer content = writer_over(packed, sizeof packed);
    write_control(&records, kind, step->at, reader_left(step));
    write_counted(&content, chunk, writer_size(&records));
    write_control(out, CONTROL_PACKED, packed, writer_size(&content));
}

static void note_chunk(unsigned lane, reader packed) {
    uint32_t size = read_varint32(&packed);
    uint8_t *chunk = must_allocate(size);
    if (reader_left(&packed) == size)
        read_into(&packed, chunk, size);
    else
        assert_int_equal(ZSTD_decompress(chunk, size, packed.at, reader_left(&packed)), size);
    record_reader records;
    for (record_reader_start(&records, chunk, size); record_next(&records);)
        NOTE(records.at.data, records.at.size, RECORD_IN_CHUNK, (uint8_t)lane,
             (uint8_t)records.head.control);
    free(chunk);
}

void note_records(unsigned lane, const uint8_t *batch, uint32_t size) {
    record_reader records;
    record_reader_start(&records, batch, size);
    for (const uint8_t *start = batch; record_next(&records); start = records.at.rest.at) {
        if (records.head.control == CONTROL_PACKED)
            note_chunk(lane, reader_over(records.at.data, records.at.size));
        else if (records.head.control)
            NOTE(records.at.data, records.at.size, RECORD_PLAIN, (uint8_t)lane,
                 (uint8_t)records.head.control);
        else if (*start & 1) /* it has an envelope, and so can stand alone */
            NOTE(start, (size_t)(records.at.rest.at - start), RECORD_RAW, (uint8_t)lane);
    }
}
