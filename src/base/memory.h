/* The app's allocator, or the C library's. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <arnet/base.h>

#include <stdbool.h>
#include <stddef.h>

/* `given` may be NULL or all zero. Fails if it has only one of its two functions. */
bool memory_choose(arnet_allocator *allocator, const arnet_allocator *given);

void *memory_allocate(const arnet_allocator *allocator, size_t size);
void *memory_allocate_zeroed(const arnet_allocator *allocator, size_t size);
void memory_release(const arnet_allocator *allocator, void *memory, size_t size);

#endif
