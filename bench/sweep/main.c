/* arnet-sweep: the congestion controller on simulated links, in virtual time. It prints a row a
 * link, and fails if one is out of bounds. See docs/congestion.md. */
#include "trial.h"

#include <math.h>
#include <stdio.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))

typedef struct link_shape {
    double megabits, round_trip_ms;
    double loss, burst;
    double first_trip_ms; /* if set, the path starts with this round trip */
    double queue_ms;      /* 0 for a deep one */
    bool shared;          /* with a second sender, which joins late */
} link_shape;

/* On the wire, with the headers of IP and UDP. */
#define TICK_BITS_PER_SECOND (60 * (32 + 27 + 28) * 8.0)
#define PACKET_BITS (1228 * 8.0)

static uint64_t microseconds(double milliseconds) {
    return (uint64_t)(milliseconds * 1000);
}

static double packet_ms(const link_shape *shape) {
    return PACKET_BITS / shape->megabits / 1000;
}

enum { FRAMED_RECEIVER = 1, FRAMED_SENDER = 2, FRAMINGS = 4 };

/* Slower links run for long enough that the base round trip is forgotten twice. After a change of
 * path, that would hide a slow recovery. */
static double steady_ms(const link_shape *shape) {
    if (shape->megabits > 100)
        return fmax(2000, 25 * shape->round_trip_ms);
    return shape->megabits > 50 || shape->first_trip_ms > 0 ? 10000 : 40000;
}

static trial plan_for(const link_shape *shape, bool jitters, unsigned framing) {
    double trip = shape->round_trip_ms;
    double warm_up = shape->shared ? 15000 : 2000 + 40 * (trip + packet_ms(shape));
    double deep = fmax(200, fmax(2 * trip, 20 * packet_ms(shape)));
    return (trial){.link = {.size = sizeof(arnet_sim_link),
                            .rate = (uint64_t)(shape->megabits * 1e6),
                            .delay = microseconds(trip / 2),
                            .jitter = jitters ? microseconds(fmax(5, trip / 10)) : 0,
                            .loss = (float)shape->loss,
                            .burst = (float)shape->burst,
                            .queue = microseconds(shape->queue_ms > 0 ? shape->queue_ms : deep)},
                   .framed_sender = framing & FRAMED_SENDER,
                   .framed_receiver = framing & FRAMED_RECEIVER,
                   .first_delay = microseconds(shape->first_trip_ms / 2),
                   .warm_up = microseconds(warm_up),
                   .duration = microseconds(warm_up + steady_ms(shape)),
                   .rival_after = shape->shared ? microseconds(3000) : 0,
                   .seed = 1};
}

static bool holds(const link_shape *shape, unsigned framing, const outcome *result) {
    /* Two frames' waits blur the delay that shares converge by. */
    double least_share = framing == (FRAMED_SENDER | FRAMED_RECEIVER) ? 1.0 / 4 : 1.0 / 3;
    double available = (1 - TICK_BITS_PER_SECOND / (shape->megabits * 1e6)) * (1 - shape->loss);
    double most_wait = 70 + shape->round_trip_ms / 3 + (shape->shared ? 14 : 6) * packet_ms(shape);
    if (shape->first_trip_ms > 0)
        most_wait += shape->round_trip_ms / 2; /* the new path has its start in the steady phase */
    return result->steady.use >= 0.7 * available && result->steady.wait_p99 <= most_wait &&
           result->lost <= shape->loss + (shape->queue_ms > 0 ? 0.1 : 0.01) &&
           (!shape->shared || result->steady.share >= least_share);
}

/* Returns how many of its trials are out of bounds. */
static int sweep_row(const link_shape *shape, bool jitters) {
    int failed = 0;
    arnet_sim_link link = plan_for(shape, jitters, 0).link;
    printf("%7.1f%5.0f%7.0f%5.0f%6.0f%6.0f%6.0f", shape->megabits, shape->round_trip_ms,
           (double)link.jitter / 1000, 100 * shape->loss, shape->burst, (double)link.queue / 1000,
           shape->first_trip_ms);
    for (unsigned framing = 0; framing < FRAMINGS; framing++) {
        trial plan = plan_for(shape, jitters, framing);
        outcome result = trial_run(&plan);
        bool ok = holds(shape, framing, &result);
        printf(" |%4.0f%5.0f%5.0f%c", 100 * result.steady.use, result.steady.wait_p99,
               shape->shared ? 100 * result.steady.share : result.start.wait_p99, ok ? ' ' : '!');
        failed += !ok;
    }
    putchar('\n');
    fflush(stdout);
    return failed;
}

static int sweep_link(link_shape shape) {
    int failed = sweep_row(&shape, false);
    return failed + sweep_row(&shape, true);
}

static void print_heading(const char *title, const char *third_column) {
    printf("\n%-28s%14s |%-15s |%-15s |%-15s |%s\n Mbit/s   ms jitter loss burst queue first",
           title, "once a frame:", " neither", " the receiver", " the sender", " both");
    for (unsigned framing = 0; framing < FRAMINGS; framing++)
        printf(" | use wait%6s", third_column);
    putchar('\n');
}

int main(void) {
    static const double rates[] = {0.1, 1, 10, 100, 1000};
    static const double trips[] = {1, 20, 100, 300};
    static const link_shape others[] = {{10, 600, .loss = 0},
                                        {1, 50, .loss = 0.05},
                                        {20, 50, .loss = 0.02},
                                        {20, 50, .loss = 0.1},
                                        {20, 50, .loss = 0.05, .burst = 4},
                                        {10, 20, .queue_ms = 20},
                                        {50, 100, .queue_ms = 20},
                                        {10, 35, .first_trip_ms = 20},
                                        {10, 50, .first_trip_ms = 20},
                                        {10, 150, .first_trip_ms = 20}};
    static const double shared_rates[] = {2, 10, 50};
    int failed = 0;
    print_heading("One sender", "start");
    for (size_t i = 0; i < LENGTH(rates) * LENGTH(trips); i++)
        failed += sweep_link((link_shape){.megabits = rates[i / LENGTH(trips)],
                                          .round_trip_ms = trips[i % LENGTH(trips)]});
    for (size_t i = 0; i < LENGTH(others); i++)
        failed += sweep_link(others[i]);
    print_heading("Two senders", "share");
    for (size_t i = 0; i < LENGTH(shared_rates) * 3; i++)
        failed += sweep_link((link_shape){shared_rates[i / 3], trips[i % 3], .shared = true});
    print_heading("Past the limits, not judged", "start");
    sweep_link((link_shape){10, 20, .loss = 0.1, .burst = 4});
    sweep_link((link_shape){10, 20, .loss = 0.2});
    if (failed)
        fprintf(stderr, "\narnet-sweep: %d trials, marked !, are out of bounds\n", failed);
    return failed > 0;
}
