/* fanout and scale: what it costs a host to send every frame's messages to all its guests. */
#include "clock.h"
#include "frames.h"
#include "payload.h"
#include "scenario.h"

/* The joins' last traffic, and the first growth of windows and pools, are not counted. */
enum { WARM_UP_FRAMES = 10 };

typedef struct broadcast {
    frames shape;
    double host_cpu;
} broadcast;

static void play_broadcast(end *self, void *state) {
    broadcast *work = state;
    frames warm_up = work->shape;
    warm_up.count = WARM_UP_FRAMES;
    frames_play(self, warm_up);
    double start = cpu_time();
    frames_play(self, work->shape);
    if (self->is_host)
        work->host_cpu = cpu_time() - start;
}

/* Nanoseconds of the host's CPU for each message that a guest gets. */
static double host_cost(const trial *turn, uint32_t guests, uint32_t per_frame) {
    broadcast work = {.shape = {turn->quick ? 6 : 60, SMALL_MESSAGE, .from_host = per_frame}};
    pair_run((pair){turn->net, play_broadcast, play_broadcast, .setup = {.guests = guests}}, &work,
             sizeof work);
    return work.host_cpu * 1e9 / (work.shape.count * per_frame * guests);
}

static void measure_fanout(const trial *turn) {
    record(turn, "", "host ns/message", host_cost(turn, 32, 100));
}

static void measure_scale(const trial *turn) {
    enum { FEW_GUESTS = 7, PER_FRAME = 32 };
    double base = host_cost(turn, FEW_GUESTS, PER_FRAME);
    double crowded = host_cost(turn, MAX_GUESTS, PER_FRAME);
    double queued = host_cost(turn, FEW_GUESTS, 10 * PER_FRAME);
    record(turn, "", "256 peers over 8", crowded / base);
    record(turn, "-queue", "tenfold over one", queued / base);
    record(turn, "-8", "host ns/message", base);
    record(turn, "-256", "host ns/message", crowded);
    record(turn, "-8-tenfold", "host ns/message", queued);
}

const scenario fanout_scenario = {"fanout", "a host sends 100 small messages a frame to 32 guests",
                                  .rounds = 7, .measure = measure_fanout};
const scenario scale_scenario = {"scale", "how that cost grows with peers, and with the queue",
                                 .rounds = 3, .measure = measure_scale};
