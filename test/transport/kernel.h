/* Stands between the UDP transport and the kernel: counts the calls, and fails those that a test
 * chooses. On Linux it defines the C library's functions. Elsewhere the linker's --wrap gives it
 * those of sockets.h and udp_single.h. */
#ifndef TRANSPORT_KERNEL_H
#define TRANSPORT_KERNEL_H

#include "transport/sockets.h"

#include <arnet/transport.h>

#if defined(OS_LINUX) && !defined(__ANDROID__)
#define HAS_OFFLOAD 1
#endif

#define ALWAYS UINT32_MAX

typedef struct fault {
    int error;
    uint32_t times; /* that are still to come */
    uint32_t spare; /* calls, or messages of a send, that pass first */
    int socket;     /* 0 for any. Closing it ends the fault. */
} fault;

typedef struct kernel_state {
    fault read, write, open;
    bool lacks_ipv6;
    uint32_t reads, writes, opens;
    uint32_t messages; /* that writes have sent, a segmented run being one */
#ifdef OS_LINUX
    int64_t wall_clock_step; /* seconds added to the wall clock, and to stamps as they are read */
#endif
#ifdef OS_WINDOWS
    arnet_address source; /* that the latest send named, with port 0. Wine does not heed it. */
#endif
} kernel_state;

extern kernel_state kernel;

/* Changes when one is leaked. */
int kernel_count_descriptors(void);

#endif
