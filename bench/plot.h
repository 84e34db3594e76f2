#ifndef BENCH_PLOT_H
#define BENCH_PLOT_H

#include "results.h"

/* Writes an SVG with a panel for each scenario that kept latencies. */
void plot_latencies(const char *path, results *scenarios, size_t count);

#endif
