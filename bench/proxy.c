#include "proxy.h"

#include "processes.h"

#include <jansson.h>

#include <err.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static char *format(const char *pattern, ...) {
    char *text = NULL;
    va_list values;
    va_start(values, pattern);
    if (vasprintf(&text, pattern, values) < 0)
        errx(1, "out of memory");
    va_end(values);
    return text;
}

static _Noreturn void become_badlink(const impairment *link, uint16_t host_port) {
    const struct {
        char *name;
        uint32_t value;
    } settings[] = {
        {"--to", host_port},      {"--delay-ms", link->delay_ms},   {"--loss", link->loss_percent},
        {"--burst", link->burst}, {"--rate-kbit", link->rate_kbit}, {"--queue-ms", link->queue_ms},
        {"--seed", link->seed},   {"--shared", link->shared}};
    char *self = realpath("/proc/self/exe", NULL);
    if (!self)
        err(1, "/proc/self/exe");
    char *words[32] = {format("%s/badlink", dirname(self)), "--listen", "0", "--seconds", "3600"};
    size_t count = 5;
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        if (settings[i].value) {
            words[count++] = settings[i].name;
            words[count++] = format("%u", settings[i].value);
        }
    }
    if (link->trace) {
        words[count++] = "--trace";
        words[count] = format("/proc/self/fd/%d", fileno(link->trace));
    }
    execv(words[0], words);
    err(1, "%s", words[0]);
}

pid_t proxy_start(const impairment *link, uint16_t *port) {
    int output[2];
    if (pipe(output))
        err(1, "pipe");
    pid_t proxy = process_start();
    if (proxy == 0) {
        dup2(output[1], STDOUT_FILENO);
        become_badlink(link, *port);
    }
    close(output[1]);
    json_t *greeting = json_loadfd(output[0], JSON_DISABLE_EOF_CHECK, NULL);
    *port = (uint16_t)json_integer_value(json_object_get(greeting, "port"));
    if (!*port)
        errx(1, "badlink did not start");
    json_decref(greeting);
    return proxy;
}

void proxy_stop(pid_t proxy) {
    kill(proxy, SIGKILL);
    waitpid(proxy, NULL, 0);
}
