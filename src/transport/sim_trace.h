/* A recorded link, as the bits that it could have carried by each moment. Times count from the
 * start of the recording, and run on through its repeats. */
#ifndef TRANSPORT_SIM_TRACE_H
#define TRANSPORT_SIM_TRACE_H

#include "base/error.h"
#include "base/ring.h"

typedef struct sim_trace_point {
    uint64_t time;
    uint64_t bits; /* up to and including `time` */
} sim_trace_point;

typedef struct sim_trace {
    ring points;  /* the first is all zero, and the last ends the recording */
    bool stepped; /* capacity comes at the points, not evenly between them */
} sim_trace;

/* Returns an ARNET_ERROR_*, and then leaves nothing to free. */
int32_t sim_trace_read(sim_trace *trace, const arnet_allocator *allocator, const char *text,
                       uint32_t size, error_detail *detail);

static inline sim_trace_point sim_trace_end(const sim_trace *trace) {
    return *(const sim_trace_point *)ring_at(&trace->points, trace->points.count - 1);
}

/* The capacity that had passed before `time`. */
uint64_t sim_trace_bits_before(const sim_trace *trace, uint64_t time);

/* The first moment by which there has been capacity for `bits`, which is above 0. */
uint64_t sim_trace_time_of(const sim_trace *trace, uint64_t bits);

#endif
