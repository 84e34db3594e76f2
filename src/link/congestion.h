/* How much may be in flight.
 *
 * Wi-Fi loses packets without being congested, and phone links have deep queues, so the window
 * follows queueing delay. Once a round trip it moves towards the size that would leave the target
 * delay standing at the bottleneck. Loss lowers that target, in case the queue is shallower than
 * it. Only loss that shows the queue overflowing shrinks the window directly. */
#ifndef LINK_CONGESTION_H
#define LINK_CONGESTION_H

#include "link/drain.h"

/* A round ends when a packet sent after its start is acknowledged. */
typedef struct ack_round {
    uint64_t start;
    uint64_t window, delay; /* at its end */
    uint64_t most_in_flight;
    uint64_t least_rtt, rtt_sum; /* of the `samples` of its second half */
    uint32_t samples;
    bool past_half;
    bool held_back;  /* the sender had more than it was allowed to send */
    bool backed_off; /* it ended in heavy loss */
} ack_round;

/* Samples in a row that show a queue. */
typedef struct delayed_run {
    uint64_t start, acked; /* the bytes after the first */
    uint32_t samples;
} delayed_run;

/* Packets since loss was last judged. */
typedef struct loss_tally {
    uint32_t delivered, lost;
} loss_tally;

typedef struct congestion {
    uint64_t window;
    uint32_t packet_size;
    ack_round round, last_round; /* the acks of one are for the packets of the one before */
    uint64_t flush_interval;     /* a moving average */
    uint64_t unasked;            /* bytes in flight that no ack was asked for at once */

    bool starting;          /* doubling each round, until the first sign of a queue */
    uint32_t restarts_left; /* none once a whole round has shown the path's limit */
    delayed_run delayed;
    uint32_t clear_rounds; /* in a row */

    float loss; /* a moving average over packets */
    loss_tally tally;
    uint64_t brim;       /* what the path and its queue held at the latest heavy loss */
    uint64_t wary_until; /* of passing it */

    uint64_t recent_peak; /* of the window, since the last drain */
    drain drain;
} congestion;

#define LONGEST_FRAME (35 * MILLISECOND)
#define LOSS_WEIGHT (1.0F / 128)

void congestion_init(congestion *control, uint32_t packet_size, uint64_t now);

static inline void congestion_on_sent(congestion *control, uint32_t size, uint64_t in_flight,
                                      bool asked_for_ack) {
    control->unasked = asked_for_ack ? 0 : min64(control->unasked + size, in_flight);
    control->round.most_in_flight = max64(control->round.most_in_flight, in_flight);
}

/* A long pause tells how often the app flushes only if something was waiting for it to end. */
static inline void congestion_on_flush(congestion *control, uint64_t pause, bool was_waiting) {
    if (was_waiting || pause < control->flush_interval)
        control->flush_interval = (7 * control->flush_interval + min64(pause, LONGEST_FRAME)) / 8;
}

static inline void congestion_on_held_back(congestion *control) {
    control->round.held_back = true;
}

static inline void congestion_on_acked(congestion *control) {
    control->tally.delivered++;
    control->loss -= control->loss * LOSS_WEIGHT;
}

static inline void congestion_on_lost(congestion *control) {
    control->tally.lost++;
    control->loss += (1 - control->loss) * LOSS_WEIGHT;
}

/* A packet that was counted as lost arrived after all. */
static inline void congestion_on_found(congestion *control) {
    control->tally.lost -= control->tally.lost > 0;
    control->loss = control->loss > LOSS_WEIGHT ? control->loss - LOSS_WEIGHT : 0;
}

/* After an ack that gave a sample: of `acked` bytes, the newest of them sent at `sent_at`. */
void congestion_on_sample(congestion *control, rtt *times, uint64_t acked, uint64_t sent_at,
                          uint64_t now);

/* Whether the next packet, of `size` bytes, should ask for an ack at once. */
bool congestion_wants_ack(const congestion *control, uint32_t size);

#endif
