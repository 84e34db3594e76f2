#include "transport/sim_trace.h"

typedef struct span {
    sim_trace_point from, to;
} span;

static sim_trace_point point_at(const sim_trace *trace, uint32_t index) {
    return *(const sim_trace_point *)ring_at(&trace->points, index);
}

/* The span that ends at the first point to have reached `goal` in both time and bits. */
static span find_span(const sim_trace *trace, sim_trace_point goal) {
    uint32_t low = 1;
    uint32_t high = trace->points.count - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        sim_trace_point point = point_at(trace, middle);
        if (point.time >= goal.time && point.bits >= goal.bits)
            high = middle;
        else
            low = middle + 1;
    }
    return (span){point_at(trace, low - 1), point_at(trace, low)};
}

/* In floating point, since the product can pass 64 bits. */
static double scale(uint64_t value, uint64_t numerator, uint64_t denominator) {
    return (double)value * (double)numerator / (double)denominator;
}

uint64_t sim_trace_bits_before(const sim_trace *trace, uint64_t time) {
    if (time == 0)
        return 0;
    sim_trace_point end = sim_trace_end(trace);
    uint64_t laps = (time - 1) / end.time;
    time -= laps * end.time;
    span around = find_span(trace, (sim_trace_point){.time = time});
    uint64_t bits = laps * end.bits + around.from.bits;
    if (trace->stepped)
        return bits;
    return bits + (uint64_t)scale(around.to.bits - around.from.bits, time - around.from.time,
                                  around.to.time - around.from.time);
}

uint64_t sim_trace_time_of(const sim_trace *trace, uint64_t bits) {
    sim_trace_point end = sim_trace_end(trace);
    uint64_t laps = (bits - 1) / end.bits;
    bits -= laps * end.bits;
    span around = find_span(trace, (sim_trace_point){.bits = bits});
    if (trace->stepped)
        return laps * end.time + around.to.time;
    double exact = scale(around.to.time - around.from.time, bits - around.from.bits,
                         around.to.bits - around.from.bits);
    uint64_t whole = (uint64_t)exact;
    return laps * end.time + around.from.time + whole + ((double)whole < exact);
}
