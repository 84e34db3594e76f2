#include "flow.h"

#include "clock.h"
#include "pair.h"
#include "payload.h"
#include "processes.h"

#include <err.h>
#include <math.h>
#include <string.h>

/* How long unreliable beats are waited for: arnet may hold one for a second, and the link more. */
#define STRAGGLING 1.25

/* How far a guest is ahead of what has arrived. It is more than any link here holds. */
enum { BACKLOG = 4 * MIB };

/* The ends share this, so their bookkeeping costs the link nothing. */
typedef struct running {
    flow *work;
    _Atomic double start;
    _Atomic uint32_t beats_sent;
    _Atomic uint32_t beats_arrived;
    uint32_t pieces_sent[MAX_FLOW_GUESTS];
    _Atomic uint32_t pieces_arrived[MAX_FLOW_GUESTS];
    uint32_t pieces_counted[MAX_FLOW_GUESTS];
    double last_piece_at;
} running;

static double beat_due(const running *run, uint32_t beat) {
    return run->start + beat * FRAME;
}

static bool is_over(const running *run) {
    if (run->work->seconds > 0)
        return now() >= run->start + run->work->seconds;
    return run->pieces_arrived[0] == run->work->pieces;
}

static void keep_backlog(end *self, running *run, uint32_t guest) {
    uint32_t size = run->work->piece_size;
    uint32_t *sent = &run->pieces_sent[guest];
    while (*sent < run->work->pieces && (*sent - run->pieces_arrived[guest]) * size < BACKLOG)
        self->net->send(self->endpoints[guest], LANE_BULK, payload_at(size, (*sent)++), size);
}

/* The beat goes first, since ENet sends in the order of the calls. */
static void play_frame(end *self, running *run, uint32_t frame) {
    if (frame == MAX_BEATS)
        errx(1, "the flow does not end");
    if (run->work->beats)
        self->net->send(self->endpoints[0], run->work->beat_lane,
                        payload_at(SMALL_MESSAGE, run->beats_sent++), SMALL_MESSAGE);
    for (uint32_t guest = 0; guest < self->guests; guest++)
        if (frame * FRAME >= guest * run->work->rival_after)
            keep_backlog(self, run, guest);
    end_pump_until(self, beat_due(run, frame + 1), NULL, NULL);
}

static void send_flow(end *self, void *state) {
    running *run = state;
    flow *work = run->work;
    run->start = fmax(now(), self->link_started + work->lead_in);
    end_pump_until(self, run->start, NULL, NULL);

    uint32_t frame = 0;
    while (!is_over(run))
        play_frame(self, run, frame++);
    work->beats_sent = run->beats_sent;

    /* Reliable beats go on, uncounted: else the last would be repaired on a silent link. */
    double patience = now() + STRAGGLING;
    while (run->beats_arrived < work->beats_sent) {
        if (work->beat_lane == LANE_RELIABLE)
            play_frame(self, run, frame++);
        else if (now() < patience)
            end_pump(self, FRAME, NULL, NULL);
        else
            break;
    }
    end_meet(self, NULL, NULL);
}

/* A reliable beat must be the next. An unreliable one may be any that has not come yet. */
static uint32_t identify_beat(const running *run, const uint8_t *data) {
    if (run->work->beat_lane == LANE_RELIABLE) {
        payload_check(SMALL_MESSAGE, run->beats_arrived, data, SMALL_MESSAGE);
        return run->beats_arrived;
    }
    for (uint32_t beat = run->beats_sent; beat-- > 0;)
        if (run->work->latencies[beat] == 0 &&
            memcmp(data, payload_at(SMALL_MESSAGE, beat), SMALL_MESSAGE) == 0)
            return beat;
    errx(1, "an unreliable message came twice, or is not what was sent");
}

static void take_message(void *user, uint32_t guest, const uint8_t *data, uint32_t size) {
    running *run = user;
    flow *work = run->work;
    double time = now();
    if (size == SMALL_MESSAGE) {
        uint32_t beat = identify_beat(run, data);
        work->latencies[beat] = time - beat_due(run, beat);
        run->beats_arrived++;
        return;
    }
    payload_check(work->piece_size, run->pieces_arrived[guest], data, size);
    if (time >= run->start + work->rival_after && !is_over(run)) {
        run->pieces_counted[guest]++;
        run->last_piece_at = time;
    }
    run->pieces_arrived[guest]++;
}

static void receive_flow(end *self, void *state) {
    end_meet(self, take_message, state);
}

typedef struct batch {
    const library *net;
    flow *flows;
} batch;

static void run_flow(size_t index, void *user) {
    const batch *all = user;
    flow *work = &all->flows[index];
    running run = {.work = work};
    uint32_t guests = work->rival_after > 0 ? 2 : 1;
    pair_run((pair){all->net, receive_flow, send_flow, {.guests = guests}, &work->link}, &run,
             sizeof run);

    double seconds =
        work->seconds > 0 ? work->seconds - work->rival_after : run.last_piece_at - run.start;
    for (uint32_t guest = 0; guest < guests; guest++)
        work->megabits_per_second[guest] =
            run.pieces_counted[guest] * (work->piece_size * 8 / 1e6) / seconds;
}

void flows_run(const library *net, flow *flows, size_t count) {
    batch all = {net, shared_begin(flows, count * sizeof *flows)};
    processes_run(net->name, count, run_flow, &all);
    shared_end(all.flows, flows, count * sizeof *flows);
}
