/* memory and allocations: what each library asks of its allocator hook. */
#include "clock.h"
#include "frames.h"
#include "heap.h"
#include "payload.h"
#include "scenario.h"

enum { FURTHER_GUESTS = 32, PER_FRAME = 16 };

static void run_metered(const trial *turn, role both, uint32_t guests, void *state, size_t size) {
    pair_run((pair){turn->net, both, both, .setup = {.guests = guests, .metered = true}}, state,
             size);
}

typedef struct holdings {
    uint32_t rest_frames;
    double fresh;
    double rested;
} holdings;

static double held_after_rest(end *self, uint32_t rest_frames) {
    frames_play(self, (frames){.count = rest_frames});
    return heap_bytes_held();
}

static void play_memory(end *self, void *state) {
    holdings *work = state;
    double fresh = held_after_rest(self, work->rest_frames / 5);
    frames_play(self, (frames){.count = 10, SMALL_MESSAGE, .from_host = 100, .from_guest = 100});
    frames_play(self, (frames){.count = 1, 256 * KIB, .from_host = 1, .from_guest = 1});
    double rested = held_after_rest(self, work->rest_frames);
    if (self->is_host) {
        work->fresh = fresh;
        work->rested = rested;
    }
}

/* A peer's part is the difference between two hosts, which leaves out what any host holds. */
static void measure_memory(const trial *turn) {
    holdings one = {.rest_frames = turn->quick ? 15 : 300};
    holdings many = one;
    run_metered(turn, play_memory, 1, &one, sizeof one);
    run_metered(turn, play_memory, 1 + FURTHER_GUESTS, &many, sizeof many);
    record(turn, "", "B/peer", (many.fresh - one.fresh) / FURTHER_GUESTS);
    record(turn, "-after-busy", "B/peer", (many.rested - one.rested) / FURTHER_GUESTS);
    record(turn, "-host", "B, with one guest", one.fresh);
}

typedef struct steady {
    frames shape;
    double by_host;
    double by_guest;
} steady;

static void play_steady(end *self, void *state) {
    steady *work = state;
    frames_play(self, work->shape); /* pools grow to the session's needs */
    double before = heap_allocations();
    frames_play(self, work->shape);
    *(self->is_host ? &work->by_host : &work->by_guest) = heap_allocations() - before;
}

static void measure_allocations(const trial *turn) {
    steady work = {.shape = {turn->quick ? 10 : 60, SMALL_MESSAGE, PER_FRAME, PER_FRAME}};
    run_metered(turn, play_steady, 1, &work, sizeof work);
    double messages = 2.0 * PER_FRAME * work.shape.count;
    record(turn, "", "per message", (work.by_host + work.by_guest) / messages);
}

const scenario memory_scenario = {"memory", "bytes that a host holds for an idle peer", .rounds = 1,
                                  .measure = measure_memory};
const scenario allocations_scenario = {"allocations", "calls of the allocator in a steady session",
                                       .rounds = 3, .measure = measure_allocations};
