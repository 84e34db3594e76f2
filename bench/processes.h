/* Child processes, and the memory that they share with their parent. */
#ifndef BENCH_PROCESSES_H
#define BENCH_PROCESSES_H

#include <stddef.h>
#include <sys/types.h>

/* fork(), for a child that ends when this process does. */
pid_t process_start(void);

/* Runs `count` jobs at once, each in a process of its own, and ends this one if any fails. */
void processes_run(const char *name, size_t count, void (*job)(size_t index, void *user),
                   void *user);

/* A copy that children can write to. shared_end() copies it back, and frees it. */
void *shared_begin(const void *original, size_t size);
void shared_end(void *copy, void *original, size_t size);

#endif
