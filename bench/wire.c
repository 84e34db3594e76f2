/* overhead, idle and join: what the protocol itself costs, in bytes and round trips. */
#include "clock.h"
#include "frames.h"
#include "payload.h"
#include "scenario.h"

#include <math.h>

/* Long enough for the last acknowledgement of what went before. */
#define SETTLE 0.1

enum { FURTHER_MESSAGES = 16, JOIN_DELAY_MS = 100 };

static double bytes_sent(const end *self) {
    return (double)self->net->bytes_sent(self->endpoints[0]);
}

static void run_pair(const trial *turn, role both, const impairment *link, void *state,
                     size_t size) {
    pair_run((pair){turn->net, both, both, {.guests = 1}, link}, state, size);
}

static void check_message(void *user, uint32_t guest, const uint8_t *data, uint32_t size) {
    (void)guest;
    uint32_t *arrived = user;
    payload_check(SMALL_MESSAGE, (*arrived)++, data, size);
}

/* Bytes beyond the payload, in one flush of `count` messages by the guest of a quiet session. */
static double flush_overhead(end *self, uint32_t count) {
    end_pump_until(self, now() + SETTLE, NULL, NULL);
    end_meet(self, NULL, NULL);
    double before = bytes_sent(self);
    for (uint32_t i = 0; !self->is_host && i < count; i++)
        self->net->send(self->endpoints[0], LANE_RELIABLE, payload_at(SMALL_MESSAGE, i),
                        SMALL_MESSAGE);
    uint32_t arrived = 0;
    end_pump(self, 0, check_message, &arrived);
    double overhead = bytes_sent(self) - before - count * SMALL_MESSAGE;
    while (self->is_host && arrived < count)
        end_pump(self, FRAME, check_message, &arrived);
    end_meet(self, NULL, NULL);
    return overhead;
}

typedef struct overheads {
    double first;
    double further;
} overheads;

static void play_overhead(end *self, void *state) {
    /* Counters on the wire are at their shortest when a session is new. */
    frames_play(self, (frames){.count = 10, SMALL_MESSAGE, .from_host = 100, .from_guest = 100});
    double one = flush_overhead(self, 1);
    double many = flush_overhead(self, 1 + FURTHER_MESSAGES);
    if (!self->is_host)
        *(overheads *)state = (overheads){one, (many - one) / FURTHER_MESSAGES};
}

static void measure_overhead(const trial *turn) {
    overheads bytes = {0};
    run_pair(turn, play_overhead, NULL, &bytes, sizeof bytes);
    record(turn, "", "B", bytes.first);
    record(turn, "-further", "B", bytes.further);
}

typedef struct silence {
    double seconds;
    double up;
    double down;
} silence;

static void play_idle(end *self, void *state) {
    silence *work = state;
    end_pump_until(self, now() + work->seconds / 10, NULL, NULL);
    double before = bytes_sent(self);
    /* By frames: a longer sleep would keep ENet from its pings. */
    for (double stop = now() + work->seconds; now() < stop;)
        end_pump(self, FRAME, NULL, NULL);
    *(self->is_host ? &work->down : &work->up) = (bytes_sent(self) - before) / work->seconds;
    end_meet(self, NULL, NULL);
}

static void measure_idle(const trial *turn) {
    silence work = {.seconds = turn->quick ? 1.5 : 10};
    run_pair(turn, play_idle, NULL, &work, sizeof work);
    record(turn, "", "B/s, busier way", fmax(work.up, work.down));
    record(turn, "-up", "B/s", work.up);
    record(turn, "-down", "B/s", work.down);
}

static void play_join(end *self, void *state) {
    if (!self->is_host)
        *(double *)state = self->join_seconds;
    end_meet(self, NULL, NULL);
}

static void measure_join(const trial *turn) {
    double seconds = 0;
    run_pair(turn, play_join, &(impairment){.delay_ms = JOIN_DELAY_MS}, &seconds, sizeof seconds);
    record(turn, "", "round trips", seconds / (2 * JOIN_DELAY_MS * MILLISECOND));
}

const scenario overhead_scenario = {"overhead",
                                    "bytes around one small message, and each further one",
                                    .rounds = 5, .measure = measure_overhead};
const scenario idle_scenario = {"idle", "UDP payload of a session with nothing to say", .rounds = 1,
                                .measure = measure_idle};
const scenario join_scenario = {"join", "round trips until a guest is in", .rounds = 3,
                                .measure = measure_join};
