/* Sleeping, for real, on a node whose one transport is a pipe. Each wait that must end has no
 * timeout: a fault shows as a hang, never as a slow machine's false alarm. */
#include "support/testing.h"

#include <arnet/transport.h>

#include <pthread.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

#define SLEEPER_TEST(test) cmocka_unit_test_setup_teardown(test, open_sleeper, close_sleeper)

typedef struct piped {
    arnet_node *node;
    int pipe[2];
    uint64_t deadline;
    uint64_t received;
    bool flooding;
} piped;

static uint32_t piped_max_datagram(void *context, const arnet_address *remote) {
    (void)context, (void)remote;
    return ARNET_MAX_DATAGRAM;
}

static uint32_t piped_receive(void *context, uint64_t now, arnet_datagram *datagrams,
                              uint32_t capacity, uint32_t stride) {
    static const arnet_address stranger = {.kind = ARNET_ADDRESS_CUSTOM, .size = 1};
    static const uint8_t noise[40];
    (void)capacity, (void)stride;
    piped *p = context;
    if (!p->flooding)
        return 0;
    p->flooding = ++p->received < 1000000;
    *datagrams =
        (arnet_datagram){.time = now, .size = sizeof noise, .data = noise, .remote = &stranger};
    return 1;
}

static uint32_t piped_send(void *context, uint64_t now, const arnet_datagram *datagrams,
                           uint32_t count, uint32_t stride) {
    (void)context, (void)now, (void)datagrams, (void)stride;
    return count;
}

static uint64_t piped_deadline(void *context) {
    return ((piped *)context)->deadline;
}

static uint32_t piped_descriptors(void *context, arnet_descriptor *descriptors, uint32_t capacity,
                                  uint32_t stride) {
    (void)stride;
    if (capacity > 0)
        *descriptors = (arnet_descriptor){((piped *)context)->pipe[0], ARNET_WATCH_READ, 0};
    return 1;
}

static piped sleeper;

static arnet_transport piped_transport(void) {
    return (arnet_transport){.size = sizeof(arnet_transport),
                             .context = &sleeper,
                             .name = "pipe",
                             .max_datagram = piped_max_datagram,
                             .receive = piped_receive,
                             .send = piped_send,
                             .deadline = piped_deadline,
                             .descriptors = piped_descriptors};
}

static int open_sleeper(void **state) {
    (void)state;
    sleeper = (piped){.deadline = ARNET_NEVER};
    arnet_transport transport = piped_transport();
    return pipe(sleeper.pipe) || arnet_create(NULL, &sleeper.node) ||
           arnet_add_transport(sleeper.node, &transport);
}

static int close_sleeper(void **state) {
    (void)state;
    arnet_destroy(sleeper.node);
    return close(sleeper.pipe[0]) || close(sleeper.pipe[1]);
}

static void assert_sleeps_to_its_timeout(void) {
    uint64_t start = arnet_now(sleeper.node);
    assert_ok(arnet_wait(sleeper.node, 20 * MS));
    assert_true(arnet_now(sleeper.node) - start >= 19 * MS);
}

static void a_wake_ends_the_next_wait_and_only_that(void **state) {
    (void)state;
    for (int i = 0; i < 100000; i++)
        arnet_wake(sleeper.node);
    assert_ok(arnet_wait(sleeper.node, ARNET_NEVER));
    assert_sleeps_to_its_timeout();
}

static void a_wait_ends_at_the_deadline_or_on_a_descriptor(void **state) {
    (void)state;
    assert_sleeps_to_its_timeout();
    sleeper.deadline = arnet_now(sleeper.node) + 5 * MS;
    assert_ok(arnet_wait(sleeper.node, ARNET_NEVER));
    assert_true(arnet_now(sleeper.node) >= sleeper.deadline);
    sleeper.deadline = ARNET_NEVER;
    assert_int_equal(write(sleeper.pipe[1], "x", 1), 1);
    assert_ok(arnet_wait(sleeper.node, ARNET_NEVER));
}

static volatile sig_atomic_t signalled;

static void note_signal(int number) {
    signalled = number;
}

static void a_caught_signal_ends_a_wait(void **state) {
    (void)state;
    assert_int_equal(sigaction(SIGALRM, &(struct sigaction){.sa_handler = note_signal}, NULL), 0);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 5000}, {0, 5000}}, NULL);
    int32_t result = arnet_wait(sleeper.node, ARNET_NEVER);
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    assert_ok(result);
    assert_int_equal(signalled, SIGALRM);
}

static void the_descriptors_are_those_of_all_transports(void **state) {
    (void)state;
    arnet_transport second = piped_transport();
    assert_ok(arnet_add_transport(sleeper.node, &second));
    struct {
        arnet_descriptor descriptor;
        uint64_t more;
    } entries[2] = {0};
    assert_result(arnet_get_descriptors(sleeper.node, NULL, 0, sizeof entries[0]), 2);
    for (uint32_t capacity = 1; capacity <= 2; capacity++) {
        assert_result(arnet_get_descriptors(sleeper.node, &entries[0].descriptor, capacity,
                                            sizeof entries[0]),
                      2);
        assert_int_equal(entries[0].descriptor.handle, sleeper.pipe[0]);
        assert_int_equal(entries[1].descriptor.watch, capacity == 2 ? ARNET_WATCH_READ : 0);
    }
}

static void an_endless_flood_does_not_keep_receive_from_returning(void **state) {
    (void)state;
    sleeper.flooding = true;
    assert_ok(arnet_receive(sleeper.node));
    assert_in_range(sleeper.received, 1, 100000);
}

static void *wake_after_a_moment(void *node) {
    usleep(5000);
    arnet_wake(node);
    return NULL;
}

static void another_thread_can_end_a_wait(void **state) {
    (void)state;
    pthread_t waker;
    assert_int_equal(pthread_create(&waker, NULL, wake_after_a_moment, sleeper.node), 0);
    assert_ok(arnet_wait(sleeper.node, ARNET_NEVER));
    assert_int_equal(pthread_join(waker, NULL), 0);
    assert_sleeps_to_its_timeout();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SLEEPER_TEST(a_wake_ends_the_next_wait_and_only_that),
        SLEEPER_TEST(a_wait_ends_at_the_deadline_or_on_a_descriptor),
        SLEEPER_TEST(a_caught_signal_ends_a_wait),
        SLEEPER_TEST(the_descriptors_are_those_of_all_transports),
        SLEEPER_TEST(an_endless_flood_does_not_keep_receive_from_returning),
        SLEEPER_TEST(another_thread_can_end_a_wait),
    };
    return RUN_TESTS(tests);
}
