/* How a peer waits, how it ends, and that nothing is lost on the way. */
#include "peers.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void expect_refusal(struct process *guest, const char *reason) {
    expect(guest, "refused", "'reason':'%s'", reason);
    expect_exit(guest, 3);
}

static void every_refusal_exits_3(void **state) {
    (void)state;
    struct process *host = HOST("--max-peers", "2");
    expect_refusal(START_JOIN(host->port, "--code", "WRONG"), "wrong_code");
    expect_refusal(START_JOIN(host->port, NULL), "wrong_code");
    expect_refusal(START_JOIN(host->port, "--code", CODE, "--app", "other"), "other_app");
    tell(host, "close");
    await_commands(host);
    expect_refusal(START_JOIN(host->port, "--code", CODE), "closed");
    tell(host, "open");
    await_commands(host);
    JOIN(host->port, NULL);
    expect_refusal(START_JOIN(host->port, "--code", CODE), "full");

    int port, silent = open_silent_socket(&port);
    expect_refusal(START_JOIN(port, "--timeout", "0.2", "--seconds", "0"), "unreachable");
    expect_refusal(START_JOIN(port, "--timeout", "0.2", "--grace", "3600"), "unreachable");
    close(silent);
}

static void the_status_tells_how_a_session_ended(void **state) {
    (void)state;
    struct process *host = HOST(NULL), *kicked = JOIN(host->port, NULL);
    struct process *last = JOIN(host->port, NULL), *brief = JOIN(host->port, "--seconds", "0.1");
    expect(brief, "left", "'reason':'left'");
    expect_exit(brief, 0);
    tell(host, "kick %d no cheating", kicked->id);
    expect(kicked, "left", "'reason':'kicked','text':'no cheating'");
    expect_exit(kicked, 1);
    expect(last, "peer_left", "'peer':%d,'reason':'kicked'", kicked->id);

    struct process *other = JOIN(host->port, "--never-host");
    tell(other, "end");
    expect_error(other, "not_authority", "");
    tell(host, "leave");
    expect(other, "host_changed", "'host':%d", last->id);
    expect(other, "peer_left", "'peer':%d,'reason':'left'", host->id);
    expect(host, "left", "'reason':'left'");
    expect_exit(host, 0);
    JOIN(await_session(last, "hosting")->port, NULL);
    tell(last, "end");
    expect(other, "left", "'reason':'host_left'");
    expect_exit(other, 0);
    expect_exit(last, 0);
}

static void silence_ends_a_peer_after_timeout_and_grace(void **state) {
    (void)state;
    struct process *host = HOST("--no-migration", "--timeout", "0.1", "--grace", "3600");
    struct process *patient = JOIN(host->port, "--timeout", "2", "--grace", "3600");
    struct process *hasty = JOIN(host->port, "--timeout", "2", "--grace", "0");
    kill(host->pid, SIGSTOP);
    expect(hasty, "left", "'reason':'timeout'");
    expect_exit(hasty, 1);
    kill(host->pid, SIGCONT);
    tell(patient, "send host 1 ro still here");
    expect(host, "message", "'text':'still here'");
}

static void leaving_over_a_dead_link_fails(void **state) {
    (void)state;
    struct process *host = HOST(NULL), *guest = JOIN(host->port, "--timeout", "2");
    kill(host->pid, SIGKILL);
    await_exit(host);
    tell(guest, "send host 1 ro into the void\nleave");
    expect_exit(guest, 1);
}

static void input_is_held_until_joined(void **state) {
    (void)state;
    struct process *host = HOST("--approve"), *guest = START_JOIN(host->port, "--code", CODE);
    tell(guest, "send host 1 ro early\nleave\nsend host 2 ro too late");
    end_input(guest);
    tell(host, "admit %lld", integer_of(expect_next(host, "join_request"), "peer"));
    expect(host, "message", "'text':'early'");
    expect(host, "peer_left", "'reason':'left'");
    expect_exit(guest, 0);
    assert_int_equal(count_events(host, "message"), 1);
}

static void input_waits_for_a_full_send_queue(void **state) {
    (void)state;
    enum { FILES = 35, FILE_SIZE = 2 << 20, ROOM = 33 }; /* the queue is full from 65 MiB */
    struct process *host = HOST("--timeout", "60"), *guest = JOIN(host->port, "--timeout", "60");
    struct file file = make_noise("noise", FILE_SIZE);
    kill(host->pid, SIGSTOP);
    for (int i = 0; i < FILES; i++)
        tell(guest, "send host %d ro @%s", i, file.path);
    tell(guest, "stats\nleave");
    expect(guest, "sending", "'type':%d", ROOM - 1);
    kill(host->pid, SIGCONT);
    json_t *link = json_array_get(json_object_get(expect_next(guest, "stats"), "links"), 0);
    assert_true(integer_of(link, "queued_bytes") < (ROOM + 1) * FILE_SIZE);
    for (int i = 0; i < FILES; i++)
        expect(host, "message", "'type':%d,'sha256':'%s'", i, file.sha256);
    expect_exit(guest, 0);
    assert_int_equal(count_events(guest, "error"), 0);
}

static void unreliable_lines_wait_for_a_slow_link(void **state) {
    (void)state;
    enum { LINES = 500 }; /* two seconds' worth, where the node keeps one */
    struct process *host = HOST(NULL);
    struct process *proxy =
        BADLINK(host->port, "--rate-kbit", "2000", "--delay-ms", "10", "--queue-ms", "5000");
    struct process *guest = JOIN(proxy->port, NULL);
    const char *filler = repeated('x', 1000);
    for (int i = 0; i < LINES; i++)
        tell(guest, "send host 1 uu %s", filler);
    tell(guest, "leave");
    expect_next(host, "peer_left");
    assert_int_equal(count_events(host, "message"), LINES);
}

/* A number from /proc/PID/status. */
static long process_status(const struct process *process, const char *key) {
    FILE *file = fopen(text("/proc/%d/status", process->pid), "r");
    assert_non_null(file);
    long value = -1;
    for (char line[256]; fgets(line, sizeof line, file);)
        if (strncmp(line, key, strlen(key)) == 0)
            value = strtol(line + strlen(key), NULL, 10);
    fclose(file);
    assert_true(value >= 0);
    return value;
}

static bool is_asleep(const struct process *process) {
    char line[256] = "";
    FILE *file = fopen(text("/proc/%d/stat", process->pid), "r");
    assert_true(file && fgets(line, sizeof line, file));
    fclose(file);
    return strstr(line, ") S ") != NULL;
}

static void after_its_input_a_peer_stays_and_sleeps(void **state) {
    (void)state;
    struct process *host = HOST("--fps", "1000");
    tell(host, "queue 1 a frame runs for this\nsleep 0.05");
    await_commands(host);
    end_input(host);
    for (int tries = 0; !is_asleep(host); tries++, usleep(10000))
        assert_true(tries < 6000);
    long sleeps = process_status(host, "voluntary_ctxt_switches:");
    usleep(300000);
    assert_in_range(process_status(host, "voluntary_ctxt_switches:") - sleeps, 0, 5);
    for (int tries = 0; !is_asleep(host); tries++, usleep(10000))
        assert_true(tries < 6000);
    JOIN(host->port, NULL);
}

static void a_signal_delivers_what_is_queued(void **state) {
    (void)state;
    struct process *host = HOST(NULL);
    struct process *proxy = BADLINK(host->port, "--rate-kbit", "8000", "--loss", "5");
    struct file file = make_noise("noise", 300000);
    const int signals[] = {SIGINT, SIGTERM};
    for (size_t i = 0; i < COUNT(signals); i++) {
        struct process *guest = JOIN(proxy->port, "--fps", "0");
        tell(guest, "send host 1 ro @%s\nqueue 2 last words\nsleep 3600", file.path);
        kill(guest->pid, signals[i]);
        expect_exit(guest, 0);
        size_t start = host->cursor;
        expect(host, "message", "'from':%d,'text':'last words'", guest->id);
        host->cursor = start;
        expect(host, "message", "'from':%d,'sha256':'%s'", guest->id, file.sha256);
        expect(host, "peer_left", "'peer':%d,'reason':'left'", guest->id);
    }
}

static void a_second_signal_ends_at_once(void **state) {
    (void)state;
    struct process *host = HOST(NULL), *guest = JOIN(host->port, "--timeout", "3600");
    kill(host->pid, SIGKILL);
    await_exit(host);
    tell(guest, "send host 1 ro never acknowledged");
    kill(guest->pid, SIGTERM);
    expect_next(guest, "leaving");
    kill(guest->pid, SIGINT);
    expect(guest, "left", "'reason':'undelivered'");
    expect_exit(guest, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        E2E_TEST(every_refusal_exits_3),
        E2E_TEST(the_status_tells_how_a_session_ended),
        E2E_TEST(silence_ends_a_peer_after_timeout_and_grace),
        E2E_TEST(leaving_over_a_dead_link_fails),
        E2E_TEST(input_is_held_until_joined),
        E2E_TEST(input_waits_for_a_full_send_queue),
        E2E_TEST(unreliable_lines_wait_for_a_slow_link),
        E2E_TEST(after_its_input_a_peer_stays_and_sleeps),
        E2E_TEST(a_signal_delivers_what_is_queued),
        E2E_TEST(a_second_signal_ends_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
