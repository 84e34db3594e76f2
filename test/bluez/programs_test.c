/* The command and the puzzle, as real processes on the real stack. */
#include "crew.h"

#include <signal.h>

#define ON(adapter) "--ble", adapter, "--json", "--timeout", "90"
/* Without frames, a peer runs only when the driver's descriptors or its deadline wake it. */
#define JOIN_ON(adapter, code)                                                                     \
    SPAWN(AS_JSON, "arnet", "join", "ble", ON(adapter), "--fps", "0", "--code", code)

static void stop(struct process *process) {
    assert_ok(kill(process->pid, SIGTERM));
    expect_exit(process, 0);
}

static void the_command_hosts_scans_and_joins(void **state) {
    (void)state;
    require_rig();
    struct process *host = HOST(ON("hci0"), "--fps", "0", "--name", "Ann");
    struct process *scan =
        SPAWN(AS_JSON, "arnet", "scan", "--ble", "hci1", "--json", "--seconds", "90");
    expect(scan, "found", "'name':'Ann','peers':1,'open':false");
    stop(scan);

    struct process *guest = await_session(JOIN_ON("hci1", CODE), "joined");
    struct file file = make_noise("noise", 100 * KIB);
    tell(guest, "send host 7 ro @%s", file.path);
    expect(host, "message", "'from':%d,'sha256':'%s'", guest->id, file.sha256);
    tell(host, "set score int 3");
    expect(guest, "field", "'name':'score','value':3");
    assert_string_equal(text_of(json_array_get(list_of(host, "peers"), 1), "transport"), "ble");

    /* Its connection outlives it, and the next guest takes that over. */
    assert_ok(kill(guest->pid, SIGKILL));
    await_exit(guest);
    guest = await_session(JOIN_ON("hci1", CODE), "joined");
    tell(guest, "leave");
    expect(host, "peer_left", "'peer':%d,'reason':'left'", guest->id);
    expect_exit(guest, 0);
    STACK("await-apart", "hci1", HOST_ADDRESS);
}

static void the_command_names_a_missing_adapter(void **state) {
    (void)state;
    require_rig();
    struct process *host = START_HOST(ON("hci9"));
    expect_error(host, "no_radio", "no Bluetooth LE adapter hci9");
    expect_exit(host, 1);
}

static json_t *board_at(struct process *player, int actions) {
    return expect(player, "board", "'actions':%d", actions);
}

static void the_puzzles_boards_agree(void **state) {
    (void)state;
    require_rig();
    struct process *host = SPAWN(AS_JSON, "puzzle", "host", LOOPBACK, ON("hci0"), "--seed", "1",
                                 "--actions", "500", "--rate", "100", "--wait-for", "1");
    struct process *early = SPAWN(AS_JSON, "puzzle", "join", "ble", ON("hci1"));
    board_at(early, 0);
    struct process *late = SPAWN(AS_JSON, "puzzle", "join", "ble", ON("hci2"));
    json_t *last = board_at(host, 500);
    assert_true(strspn(text_of(last, "board"), "0") < 400);
    assert_true(json_equal(board_at(early, 500), last));
    assert_true(json_equal(board_at(late, 500), last));

    tell(late, "a");
    last = board_at(host, 501);
    assert_true(json_equal(board_at(early, 501), last));
    assert_true(json_equal(board_at(late, 501), last));
    stop(late);

    struct process *scan =
        SPAWN(AS_JSON, "puzzle", "scan", "--ble", "hci2", "--json", "--seconds", "90");
    expect(scan, "found", "'actions':501,'board':'%s'", text_of(last, "board"));
    stop(scan);
    stop(host);
    expect_exit(early, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {CREW_TEST(the_command_hosts_scans_and_joins),
                                       CREW_TEST(the_command_names_a_missing_adapter),
                                       CREW_TEST(the_puzzles_boards_agree)};
    return RUN_TESTS(tests);
}
