/* A recording of a link's capacity. */
#ifndef BENCH_RECORDING_H
#define BENCH_RECORDING_H

#include <stdio.h>

/* Reads a Mahimahi trace (a millisecond a line) or, from a ".txt", lines of seconds and Mbit/s.
 * Returns a temporary Mahimahi trace: `lead_in` seconds of a steady link, and then `seconds` of the
 * recording, which loops, from the share `from` of its length. Ends the program at a bad file. */
FILE *recording_excerpt(const char *path, double lead_in, double from, double seconds);

#endif
