/* An impaired link: the badlink program, between a host's port and its guests. */
#ifndef BENCH_PROXY_H
#define BENCH_PROXY_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

/* Each way. Zero leaves a setting out; `badlink --help` explains them. */
typedef struct impairment {
    uint32_t delay_ms;
    uint32_t loss_percent;
    uint32_t burst;
    uint32_t rate_kbit;
    uint32_t queue_ms;
    uint32_t seed;
    bool shared;
    FILE *trace;
} impairment;

/* Replaces the host's `port` with the one that guests should use. The link's time starts now. */
pid_t proxy_start(const impairment *link, uint16_t *port);
void proxy_stop(pid_t proxy);

#endif
