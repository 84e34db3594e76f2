/* Stands between the UDP transport and the kernel, by defining the C library's functions: counts
 * the calls, and fails those that a test chooses. */
#ifndef TRANSPORT_KERNEL_H
#define TRANSPORT_KERNEL_H

#include <stdbool.h>
#include <stdint.h>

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
} kernel_state;

extern kernel_state kernel;

#endif
