#include "processes.h"

#include <err.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WATCHDOG_SECONDS = 120 };

pid_t process_start(void) {
    fflush(NULL);
    pid_t child = fork();
    if (child < 0)
        err(1, "fork");
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        alarm(WATCHDOG_SECONDS);
    }
    return child;
}

void processes_run(const char *name, size_t count, void (*job)(size_t index, void *user),
                   void *user) {
    for (size_t i = 0; i < count; i++) {
        if (process_start() == 0) {
            job(i, user);
            exit(0);
        }
    }
    for (size_t i = 0; i < count; i++) {
        int status = 0;
        if (wait(&status) < 0)
            err(1, "wait");
        if (status != 0)
            errx(1, "a process that runs %s: %s", name,
                 WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "failed");
    }
}

void *shared_begin(const void *original, size_t size) {
    void *copy = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (copy == MAP_FAILED)
        err(1, "mmap");
    return memcpy(copy, original, size);
}

void shared_end(void *copy, void *original, size_t size) {
    memcpy(original, copy, size);
    munmap(copy, size);
}
