/* What a flood costs a host's members, on loopback and in real time. The host echoes a guest's
 * reliable messages; it, the guest and the flood are a process each. */
#include "rigs/flooder.h"
#include "support/testing.h"

#include <arnet/arnet.h>
#include <inttypes.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { TRIPS = 1000, LIFE_SECONDS = 120 };
#define PAUSE (5 * MS)

static arnet_node *open_node(int32_t *port) {
    arnet_node *node = NULL;
    assert_ok(arnet_create(NULL, &node));
    arnet_udp_options udp = {.size = sizeof udp, .bind = "127.0.0.1"};
    assert_true((*port = arnet_udp_open(node, &udp)) > 0);
    return node;
}

/* The child ends with this process. */
static pid_t fork_helper(void) {
    pid_t child = fork();
    assert_true(child >= 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    alarm(LIFE_SECONDS);
    return child;
}

static void await(arnet_node *node, int32_t kind) {
    for (arnet_event event = {0}; event.kind != kind;) {
        if (arnet_poll(node, &event, 1, sizeof event) > 0)
            continue;
        arnet_flush(node);
        arnet_wait(node, ARNET_NEVER);
        arnet_receive(node);
    }
}

static void ping(arnet_node *node) {
    assert_ok(arnet_send(node, ARNET_TO_OTHERS, 0, ARNET_RELIABLE_ORDERED, "ping", 4));
}

static long resident_kib(pid_t process) {
    char text[128];
    snprintf(text, sizeof text, "/proc/%d/statm", process);
    FILE *file = fopen(text, "r");
    assert_true(file && fgets(text, sizeof text, file));
    fclose(file);
    return strtol(strchr(text, ' '), NULL, 10) * getpagesize() / 1024;
}

static int by_length(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void measure(const char *name, arnet_node *guest, pid_t host, const volatile flooder *f) {
    uint64_t trips[TRIPS];
    const uint64_t start = arnet_now(guest), before = f->datagrams;
    for (size_t i = 0; i < TRIPS; i++) {
        uint64_t sent = arnet_now(guest);
        ping(guest);
        await(guest, ARNET_EVENT_MESSAGE);
        trips[i] = arnet_now(guest) - sent;
        arnet_flush(guest);
        usleep(PAUSE);
    }
    qsort(trips, TRIPS, sizeof *trips, by_length);
    printf("%-8s%8" PRIu64 " datagrams/s, round trip %" PRIu64 " us, 99th percentile %" PRIu64
           " us, host resident in %ld KiB\n",
           name, (f->datagrams - before) * SECONDS / (arnet_now(guest) - start), trips[TRIPS / 2],
           trips[TRIPS * 99 / 100], resident_kib(host));
}

int main(void) {
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    int32_t port = 0, unused = 0;
    arnet_node *host = open_node(&port);
    assert_ok(arnet_host(host, NULL));
    const pid_t server = fork_helper();
    if (server == 0)
        for (;; ping(host))
            await(host, ARNET_EVENT_MESSAGE);

    char address[ARNET_UDP_ADDRESS_TEXT];
    snprintf(address, sizeof address, "127.0.0.1:%d", port);
    arnet_node *guest = open_node(&unused);
    assert_ok(arnet_udp_join(guest, address, arnet_code(host)));
    await(guest, ARNET_EVENT_JOINED);

    flooder *f = mmap(NULL, sizeof *f, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert_true(f != MAP_FAILED);
    flooder_open(f, port, MAX_FLOOD_MACHINES, guest);
    measure("calm", guest, server, f);
    if (fork_helper() == 0)
        for (;;)
            flooder_round(f);
    measure("flood", guest, server, f);
    measure("later", guest, server, f);
    return 0;
}
