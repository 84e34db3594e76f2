#include "link/receipts.h"

#include <arnet/base.h>

enum {
    ACK_AFTER_PACKETS = 16,
    ACK_AFTER_BYTES = 2000,
    MAX_RANGES = 255,
    RANGE_MAX_SIZE = 4 /* two varints below REPLAY_WINDOW */
};

static uint64_t word_index(uint64_t number) {
    return number % REPLAY_WINDOW / 64;
}

static uint64_t oldest_known(const receipts *window) {
    return window->next - REPLAY_WINDOW;
}

void receipts_init(receipts *window) {
    *window = (receipts){.next = FIRST_PACKET_NUMBER, .ack_due = ARNET_NEVER};
    for (unsigned i = 0; i < ACK_REPEATS; i++)
        window->news[i] = UINT64_MAX;
}

bool receipts_is_new(const receipts *window, uint64_t number) {
    return number >= window->next || (number >= oldest_known(window) &&
                                      !(window->seen[word_index(number)] & bit(number % 64)));
}

bool receipts_mark(receipts *window, uint64_t number) {
    bool out_of_sequence = number != window->next;
    for (uint64_t n = max64(window->next, excess(number, REPLAY_WINDOW)); n < number; n++)
        window->seen[word_index(n)] &= ~bit(n % 64);
    window->seen[word_index(number)] |= bit(number % 64);
    window->next = max64(window->next, number + 1);
    return out_of_sequence;
}

void receipts_owe_ack(receipts *window, uint64_t number, uint32_t size, uint64_t arrived,
                      bool at_once) {
    if (number > window->newest) {
        window->newest = number;
        window->newest_arrived = arrived;
    }
    uint64_t *news = &window->news[window->acks_sent % ACK_REPEATS];
    *news = min64(*news, number);
    window->unacked_bytes += size;
    if (++window->unacked_packets >= ACK_AFTER_PACKETS || window->unacked_bytes >= ACK_AFTER_BYTES)
        at_once = true;
    window->ack_due = min64(window->ack_due, at_once ? arrived : arrived + MAX_ACK_DELAY);
}

/* How many numbers in a row, down from just below `top`, were seen (or with `seen` false, not). */
static uint64_t run_below(const receipts *window, uint64_t top, bool seen) {
    uint64_t most = excess(top, oldest_known(window));
    uint64_t length = 0;
    while (length < most) {
        uint64_t number = top - 1 - length;
        uint64_t word = window->seen[word_index(number)];
        uint64_t others = (seen ? ~word : word) << (63 - number % 64);
        length += others ? 63 - highest_bit(others) : number % 64 + 1;
        if (others)
            break;
    }
    return min64(length, most);
}

void receipts_write_ack(receipts *window, writer *out, uint64_t now) {
    uint64_t floor = UINT64_MAX;
    for (unsigned i = 0; i < ACK_REPEATS; i++)
        floor = min64(floor, window->news[i]);
    floor = max64(floor, oldest_known(window));

    uint64_t length = max64(1, run_below(window, window->newest + 1, true));
    write_byte(out, FRAME_ACK);
    write_fixed(out, window->newest, ACK_NUMBER_BITS / 8);
    write_varint(out, excess(now, window->newest_arrived) / ACK_DELAY_UNIT);
    write_varint(out, length - 1);
    uint8_t *range_count = out->at;
    write_byte(out, 0);
    uint64_t top = window->newest + 1 - length;
    while (*range_count < MAX_RANGES && writer_room(out) >= RANGE_MAX_SIZE) {
        uint64_t gap = run_below(window, top, false);
        if (top - gap <= floor)
            break;
        length = run_below(window, top - gap, true);
        write_varint(out, gap - 1);
        write_varint(out, length - 1);
        top -= gap + length;
        ++*range_count;
    }

    window->news[++window->acks_sent % ACK_REPEATS] = UINT64_MAX;
    window->unacked_packets = window->unacked_bytes = 0;
    window->ack_due = ARNET_NEVER;
}
