/* malloc and free, counted, for the libraries' allocator hooks. */
#ifndef BENCH_HEAP_H
#define BENCH_HEAP_H

#include <stddef.h>

void *heap_allocate(size_t size);
void heap_release(void *memory);

/* Both are of this process. */
double heap_bytes_held(void);
double heap_allocations(void);

#endif
