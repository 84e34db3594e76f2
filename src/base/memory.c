#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static void *system_allocate(void *user, uint64_t size) {
    (void)user;
    return size > SIZE_MAX ? NULL : malloc((size_t)size);
}

static void system_release(void *user, void *memory, uint64_t size) {
    (void)user;
    (void)size;
    free(memory);
}

bool memory_choose(arnet_allocator *allocator, const arnet_allocator *given) {
    if (given && (given->allocate || given->release))
        *allocator = *given;
    else
        *allocator = (arnet_allocator){system_allocate, system_release, NULL};
    return allocator->allocate && allocator->release;
}

void *memory_allocate(const arnet_allocator *allocator, size_t size) {
    return allocator->allocate(allocator->user, size);
}

void *memory_allocate_zeroed(const arnet_allocator *allocator, size_t size) {
    void *memory = memory_allocate(allocator, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void memory_release(const arnet_allocator *allocator, void *memory, size_t size) {
    if (memory)
        allocator->release(allocator->user, memory, size);
}
