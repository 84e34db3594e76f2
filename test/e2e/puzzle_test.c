/* The puzzle as real processes: scripted on loopback, and on a terminal. */
#include "peers.h"

#include <signal.h>
#include <string.h>
#include <termios.h>

#define PUZZLE_HOST(...)                                                                           \
    with_port(SPAWN(AS_JSON, "puzzle", "host", "--json", LOOPBACK, __VA_ARGS__))
#define RETURNED_SCREEN "\033[?25h\033[?1049l"

static struct process *with_port(struct process *host) {
    host->port = (int)integer_of(expect_next(host, "hosting"), "port");
    return host;
}

static struct process *spectator_of(const struct process *host, unsigned flags) {
    return SPAWN(flags, "puzzle", "join", text("127.0.0.1:%d", host->port), LOOPBACK,
                 flags & AS_JSON ? "--json" : NULL);
}

static json_t *board_at(struct process *process, int actions) {
    return expect(process, "board", "'actions':%d", actions);
}

static void early_and_late_spectators_end_with_the_hosts_board(void **state) {
    (void)state;
    struct process *host =
        PUZZLE_HOST("--seed", "1", "--actions", "10000", "--rate", "10000", "--wait-for", "1");
    struct process *early = spectator_of(host, AS_JSON);
    board_at(early, 0);
    expect_next(early, "board");
    struct process *late = spectator_of(host, AS_JSON);
    json_t *last = board_at(host, 10000);
    assert_int_equal(strlen(text_of(last, "board")), 400);
    assert_true(strspn(text_of(last, "board"), "0") < 400);
    assert_true(json_equal(board_at(early, 10000), last));
    assert_true(json_equal(board_at(late, 10000), last));

    tell(host, "q");
    expect_exit(host, 0);
    expect(early, "left", "'reason':'host_left'");
    expect_exit(early, 0);
    expect_exit(late, 0);
}

static void a_spectators_keys_do_what_the_hosts_do(void **state) {
    (void)state;
    struct process *alone = PUZZLE_HOST("--seed", "5"), *host = PUZZLE_HOST("--seed", "5");
    struct process *guest = spectator_of(host, AS_JSON);
    tell(alone, "aaswe d ");
    tell(guest, "\033[D\033OD\033[1;5B\033[A\t x\033[5~\033[C "); /* before it has joined */
    json_t *expected = board_at(alone, 8);
    assert_true(json_equal(board_at(host, 8), expected));
    assert_true(json_equal(board_at(guest, 8), expected));

    kill(guest->pid, SIGTERM);
    expect_exit(guest, 0);
    expect(host, "spectators", "'count':0");
}

static void a_spectator_waits_for_its_host_and_joins_it_after_a_restart(void **state) {
    (void)state;
    struct process *host = PUZZLE_HOST("--seed", "1", "--actions", "5");
    struct process *guest = SPAWN(AS_JSON, "puzzle", "join", text("127.0.0.1:%d", host->port),
                                  LOOPBACK, "--json", "--timeout", "1");
    board_at(guest, 5);
    kill(host->pid, SIGKILL);
    await_exit(host);
    expect_next(guest, "host_away");
    host = PUZZLE_HOST("--seed", "2", "--actions", "3", "--port", text("%d", host->port));
    expect_next(guest, "joined");
    assert_true(json_equal(board_at(guest, 3), board_at(host, 3)));
}

static bool is_raw(const struct process *process) {
    struct termios mode;
    assert_int_equal(tcgetattr(process->output.descriptor, &mode), 0);
    return !(mode.c_lflag & (ICANON | ECHO)) && !(mode.c_iflag & IXON);
}

static void on_a_terminal_it_draws_takes_keys_and_quits(void **state) {
    (void)state;
    struct process *host = PUZZLE_HOST("--name", "Ann\033[2J");
    struct process *guest = spectator_of(host, ON_A_TERMINAL | WITH_A_KEYBOARD);
    expect_text(guest, "\033[38;5;");
    expect_text(guest, "Playing with Ann?[2J");
    expect_text(guest, "q quit");
    assert_true(is_raw(guest));
    tell_bytes(guest, " ", 1);
    expect_text(guest, text("score   %lld", integer_of(board_at(host, 1), "score")));
    tell_bytes(guest, "q", 1);
    expect_text(guest, RETURNED_SCREEN);
    assert_false(is_raw(guest));
    expect_exit(guest, 0);
}

static void signals_give_the_terminal_back(void **state) {
    (void)state;
    const int cases[][2] = {{SIGINT, 0}, {SIGTERM, 0}, {SIGHUP, 0}, {SIGUSR1, 128 + SIGUSR1}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct process *host = SPAWN(ON_A_TERMINAL | WITH_A_KEYBOARD, "puzzle", "host", LOOPBACK);
        expect_text(host, "Hosting on port");
        kill(host->pid, cases[i][0]);
        expect_text(host, RETURNED_SCREEN);
        assert_false(is_raw(host));
        expect_exit(host, cases[i][1]);
        host->status = 0; /* so that clean_up() does not take it for a crash */
    }
}

static void a_host_whose_output_is_closed_says_goodbye_and_fails(void **state) {
    (void)state;
    struct process *host = PUZZLE_HOST("--seed", "1"), *guest = spectator_of(host, AS_JSON);
    board_at(guest, 0);
    close_stream(&host->output);
    tell(guest, "a");
    expect(guest, "left", "'reason':'host_left'");
    expect_exit(host, 1);
}

static void what_stops_it_is_named(void **state) {
    (void)state;
    /* The status, what the message must hold, then the arguments. */
    const char *const cases[][6] = {{"2", "usage:"},
                                    {"2", "usage:", "join"},
                                    {"2", "--seed", "host", "--seed", "-1"},
                                    {"2", "--actions", "scan", "--actions", "1"},
                                    {"2", "no socket", "join", "ble", "--port", "7"},
                                    {"2", "16 hex digits", "join", "ble:12"},
                                    {"2", "HOST:PORT", "join", "nonsense"},
                                    {"2", "UTF-8", "host", "--json", "--name", "\xFF"},
                                    {"2", "needs a terminal", "host", LOOPBACK},
                                    {"1", "cannot use Bluetooth", "scan"},
                                    {"1", "cannot use Bluetooth", "join", "ble", "--json"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *const *c = cases[i];
        struct process *puzzle = SPAWN(0, "puzzle", c[2], c[3], c[4], c[5]);
        expect_exit(puzzle, *c[0] - '0');
        assert_non_null(strstr(puzzle->errors.data, c[1]));
    }
    struct process *stranger = spectator_of(HOST("--port", "0"), AS_JSON);
    expect(stranger, "refused", "'reason':'other_app'");
    expect_exit(stranger, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        E2E_TEST(early_and_late_spectators_end_with_the_hosts_board),
        E2E_TEST(a_spectators_keys_do_what_the_hosts_do),
        E2E_TEST(a_spectator_waits_for_its_host_and_joins_it_after_a_restart),
        E2E_TEST(on_a_terminal_it_draws_takes_keys_and_quits),
        E2E_TEST(signals_give_the_terminal_back),
        E2E_TEST(a_host_whose_output_is_closed_says_goodbye_and_fails),
        E2E_TEST(what_stops_it_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
