/* What each command does, and how its line is read. */
#include "peers.h"

#include <arnet/arnet.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void data_arrives_byte_for_byte(void **state) {
    (void)state;
    struct process *host = HOST(NULL);
    tell(host, "send all 0 ro   indented, # and trailing ");
    expect(host, "message", "'from':%d,'type':0,'mode':'ro','text':'  indented, # and trailing '",
           host->id);
    tell(host, "send all 4294967295 uu");
    expect(host, "message", "'type':4294967295,'mode':'uu','size':0,'text':'','sha256':'%s'",
           sha256_of("", 0));
    tell(host, "send all 0x10 uo hex:610062");
    expect(host, "message", "'type':16,'mode':'uo','size':3,'text':'a\\u0000b'");
    tell(host, "send all 010 ru hex:FF 00");
    assert_null(json_object_get(expect(host, "message", "'type':10,'hex':'ff00'"), "text"));
    tell(host, "send all 1 ro %s", repeated('x', 4096));
    assert_int_equal(strlen(text_of(expect(host, "message", "'size':4096"), "text")), 4096);
    tell(host, "send all 1 ro %s", repeated('x', 4097));
    json_t *large = expect(host, "message", "'sha256':'%s'", sha256_of(repeated('x', 4097), 4097));
    assert_true(!json_object_get(large, "text") && !json_object_get(large, "hex"));
}

static void a_script_reads_the_same_however_it_was_saved(void **state) {
    (void)state;
    struct process *host = HOST(NULL);
    static const char script[] = "\xef\xbb\xbf"
                                 "send all 1 ro one\r\n\r\n   \r\n# a comment\r\n"
                                 "  SEND\tAll  2\tRO\ttwo\r\n"
                                 "send all 3 ro three";
    tell_bytes(host, script, strlen(script));
    end_input(host);
    expect(host, "message", "'type':1,'text':'one'");
    expect(host, "message", "'type':2,'text':'two'");
    expect(host, "message", "'type':3,'text':'three'");
    assert_int_equal(count_events(host, "error"), 0);
}

static void a_script_that_cannot_be_read_is_told_why(void **state) {
    (void)state;
    const struct {
        const char *bytes;
        size_t size;
        const char *cause;
    } cases[] = {{"send all 1 ro x\rleave\r", 22, "CR alone"},
                 {"\xff\xfeh\0e\0l\0p\0\n\0", 12, "UTF-16"},
                 {"frame\u00a01\n", 9, "no-break space"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct process *host = HOST(NULL);
        tell_bytes(host, cases[i].bytes, cases[i].size);
        end_input(host);
        assert_non_null(strstr(text_of(expect_next(host, "error"), "message"), cases[i].cause));
    }
}

static void a_bad_line_is_one_error_and_the_peer_goes_on(void **state) {
    (void)state;
    const char *pipe = scratch_path("pipe"), *huge = make_file("huge", "", 0).path;
    assert_int_equal(mkfifo(pipe, 0600), 0);
    assert_int_equal(truncate(huge, ARNET_MAX_RELIABLE + 1), 0);
    const char *const cases[][2] = {
        {"bad_command", "dance"},
        {"bad_command", "\xff\xfe"},
        {"bad_command", "send"},
        {"bad_command", "send everyone 1 ro x"},
        {"bad_command", "send 2,,3 1 ro x"},
        {"bad_command", "send 4294967295 1 ro x"},
        {"bad_command", "send all -1 ro x"},
        {"bad_command", "send all 4294967296 ro x"},
        {"bad_command", "send all 1 fast x"},
        {"bad_command", "send all 1 ro hex:abc"},
        {"bad_command", "send all 1 ro hex:zz"},
        {"bad_command", "send all 1 ro @"},
        {"not_found", "send 99 1 ro x"},
        {"too_large", text("send all 1 uu %s", repeated('x', ARNET_MAX_UNRELIABLE + 1))},
        {"too_large", text("send all 1 ro %s", repeated('x', 17 << 20))},
        {"too_large", text("send all 1 ro @%s", huge)},
        {"bad_file", text("send all 1 ro @%s", scratch_path("missing"))},
        {"bad_file", text("send all 1 ro @%s", scratch_path(""))},
        {"bad_file", text("send all 1 ro @%s", pipe)},
        {"bad_command", "set a int 1.5"},
        {"bad_command", "set a int 9223372036854775808"},
        {"bad_command", "set a float nan"},
        {"bad_command", "set a float 1,5"},
        {"bad_command", "set a bool maybe"},
        {"bad_command", "set a vec3 1 2"},
        {"bad_command", "set a vec3 1 2 3 4"},
        {"bad_command", "set a vec3 1 2 1e39"},
        {"bad_command", "set group/ int 1"},
        {"invalid_argument", "set a quat 0 0 0 0"},
        {"invalid_argument", "set a text \xff"},
        {"too_large", text("set a text %s", repeated('x', ARNET_MAX_FIELD_SIZE + 1))},
        {"too_large", text("set %s int 1", repeated('x', ARNET_MAX_NAME + 1))},
        {"bad_command", "throttle 0"},
        {"bad_command", "frame -1"},
        {"bad_command", "sleep -1"},
        {"bad_command", "channel 12"},
        {"bad_command", "leave now"},
        {"not_found", "kick 99"},
        {"not_found", "cancel"},
    };
    struct process *host = HOST(NULL);
    for (size_t i = 0; i < COUNT(cases); i++) {
        tell(host, "%s", cases[i][1]);
        json_t *error = expect(host, "error", "'line':%zu", i + 1);
        if (strcmp(text_of(error, "code"), cases[i][0]) != 0 || !*text_of(error, "message"))
            fail_msg("%.60s: %s, %s", cases[i][1], text_of(error, "code"),
                     text_of(error, "message"));
    }
    tell(host, "leave");
    expect_exit(host, 0);
    assert_int_equal(json_array_size(host->events), COUNT(cases) + 2); /* hosting and left */
}

static void fields_keep_their_exact_values(void **state) {
    (void)state;
    struct process *host = HOST(NULL), *guest = JOIN(host->port, NULL);
    const char *const cases[][4] = {
        {"big", "int", "9223372036854775807", "9223372036854775807"},
        {"game/low", "int", "-9223372036854775808", "-9223372036854775808"},
        {"game/a/b", "float", "0.1", "0.1"},
        {"sum", "float", "0.30000000000000004", "0.30000000000000004"},
        {"on", "bool", "TRUE", "true"},
        {"title", "text", "two  wörds", "\"two  w\\u00F6rds\""},
        {"empty", "text", "", "\"\""},
        {"blob", "bytes", "00FF", "\"00ff\""},
        {"at", "vec3", "0.1 -2 1.5e3", "[0.1,-2.0,1500.0]"},
        {"far", "vec3", "3.4028235e38 0 0", "[3.4028235e38,0.0,0.0]"},
        {"turn", "quat", "0 0.6 0 0.8", "[0.0,0.6,0.0,0.8]"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        tell(host, "set %s %s %s", cases[i][0], cases[i][1], cases[i][2]);
        expect_text(guest, text("\"name\":\"%s\",\"kind\":\"%s\",\"value\":%s,", cases[i][0],
                                cases[i][1], cases[i][3]));
    }
    tell(host, "set on int 1\nset on bool 0");
    expect(host, "error", "'code':'wrong_kind'");
    expect(guest, "field", "'name':'on','value':false,'old':true");
    tell(guest, "set big int 1\nfields");
    expect(guest, "error", "'code':'not_authority'");
    json_t *fields = json_object_get(expect_next(guest, "fields"), "fields");
    assert_int_equal(json_object_size(fields), COUNT(cases));
    assert_true(integer_of(fields, "big") == INT64_MAX);
}

static void an_interval_holds_writes_back_but_not_the_last(void **state) {
    (void)state;
    struct process *host = HOST(NULL), *guest = JOIN(host->port, NULL);
    tell(host, "interval n 3600\nset n int 0");
    expect(guest, "field", "'value':0");
    for (int i = 1; i <= 20; i++)
        tell(host, "set n int %d\nsleep 0.002", i);
    tell(host, "leave");
    expect(guest, "field", "'value':20");
    assert_int_equal(count_events(guest, "field"), 2);
}

static void each_message_reaches_its_recipients_alone(void **state) {
    (void)state;
    struct process *host = HOST(NULL);
    struct process *peers[] = {host, JOIN(host->port, NULL), JOIN(host->port, NULL)};
    const struct {
        const char *to;
        unsigned reaches; /* a bit for each peer */
    } cases[] = {{"others", 5},
                 {"host", 1},
                 {"none", 0},
                 {text("%d", peers[2]->id), 4},
                 {text("%d,%d,99", peers[1]->id, peers[2]->id), 6},
                 {"all", 7}};
    expect(peers[1], "peer_joined", "'peer':%d", peers[2]->id);
    for (size_t i = 0; i < COUNT(cases); i++)
        tell(peers[1], "send %s %zu ro", cases[i].to, i);
    for (unsigned peer = 0; peer < 3; peer++)
        for (size_t i = 0; i < COUNT(cases); i++)
            if (cases[i].reaches >> peer & 1)
                assert_int_equal(integer_of(expect_next(peers[peer], "message"), "type"), i);
}

static void a_file_is_a_transfer_on_the_bulk_channel(void **state) {
    (void)state;
    struct process *host = HOST(NULL), *guest = JOIN(host->port, NULL);
    struct file file = make_noise("with space", 1 << 20), empty = make_file("empty", "", 0);
    tell(guest, "send host 1 ro @%s\nsend host 2 ro @%s", file.path, empty.path);
    expect(guest, "sent", "'id':%lld",
           integer_of(expect(guest, "sending", "'size':1048576"), "id"));
    expect(host, "message", "'channel':1,'size':1048576,'sha256':'%s'", file.sha256);
    expect(host, "message", "'channel':1,'size':0");

    tell(guest, "channel 5\npriority 5 2\nsend host 3 ro @%s\ncancel\nsend host 4 ro",
         make_noise("more than one flush takes", 16 << 20).path);
    assert_int_equal(integer_of(expect(host, "message", "'channel':5"), "type"), 4);
    tell(guest, "channel auto\nsend host 5 ro");
    expect(host, "message", "'type':5,'channel':0");
    assert_int_equal(count_events(guest, "error"), 0);
}

static void expect_depth(struct process *peer, const char *commands, int depth) {
    tell(peer, "%s\nstats", commands);
    assert_int_equal(integer_of(expect_next(peer, "stats"), "queue_depth"), depth);
}

static void frames_release_the_queue(void **state) {
    (void)state;
    struct process *host = HOST("--fps", "0"), *guest = JOIN(host->port, NULL);
    expect_next(host, "peer_joined");
    for (int i = 0; i < 12; i++)
        tell(host, "queue 9 %d", i);
    expect_depth(host, "sleep 0.1", 12);
    expect_depth(host, "frame 6", 10);
    expect_depth(host, "throttle 1\nframe", 9);
    expect_depth(host, "throttle 5 2\nframe 10", 5);
    expect_depth(host, "use-queue 1\nflush", 5);
    expect_depth(host, "use-queue 0\nflush", 0);
    tell(host, "throttle auto\nqueue 9 12");
    for (int i = 0; i <= 12; i++)
        expect(guest, "message", "'type':9,'mode':'ro','text':'%d'", i);
    assert_int_equal(count_events(host, "message"), 0);

    tell(guest, "queue 8 first\nqueue 8 second"); /* its frames run by themselves */
    expect(host, "message", "'text':'first'");
    expect(host, "message", "'text':'second'");
}

static void a_full_queue_waits_unless_nothing_would_drain_it(void **state) {
    (void)state;
    struct process *host = HOST("--fps", "0"), *guest = JOIN(host->port, NULL);
    const char *third = make_file("third", "", 0).path;
    assert_int_equal(truncate(third, 6 << 20), 0); /* a queue holds 16 MiB */
    for (int i = 0; i < 3; i++) {
        tell(host, "queue %d @%s", i, third);
        tell(guest, "queue %d @%s", i, third);
    }
    expect(host, "error", "'code':'queue_full','line':3");
    host->cursor = 0;
    for (int i = 0; i < 3; i++)
        expect(host, "message", "'type':%d", i);
    assert_int_equal(count_events(guest, "error"), 0);
}

static void the_roster_and_the_counters_describe_the_session(void **state) {
    (void)state;
    struct process *host = HOST("--name", "hosté"), *guest = JOIN(host->port, "--name", "guest");
    expect(host, "peer_joined", "'peer':%d,'name':'guest'", guest->id);
    tell(guest, "peers\nstats");
    json_t *roster = json_object_get(expect_next(guest, "peers"), "peers");
    assert_int_equal(json_array_size(roster), 2);
    json_t *first = json_array_get(roster, 0);
    assert_int_equal(integer_of(first, "peer"), host->id);
    assert_string_equal(text_of(first, "name"), "hosté");
    assert_string_equal(text_of(first, "transport"), "udp");
    assert_true(json_real_value(json_object_get(first, "rtt_ms")) > 0);
    json_t *links = json_object_get(expect_next(guest, "stats"), "links");
    assert_int_equal(json_array_size(links), 1);
    assert_true(integer_of(json_array_get(links, 0), "bytes_received") > 0);
}

static void the_host_decides_who_joins_and_sends(void **state) {
    (void)state;
    struct process *host = HOST("--approve", "--rights", "host");
    struct process *stranger = START_JOIN(host->port, "--code", CODE);
    tell(host, "refuse %lld no ticket", integer_of(expect_next(host, "join_request"), "peer"));
    expect(stranger, "refused", "'reason':'denied','text':'no ticket'");
    expect_exit(stranger, 3);

    struct process *guest =
        START_JOIN(host->port, "--code", CODE, "--name", "g", "--data", "ticket");
    json_int_t id = integer_of(expect(host, "join_request", "'name':'g','text':'ticket'"), "peer");
    tell(host, "admit %lld", id);
    tell(guest, "send host 1 ro\nclose");
    expect(guest, "error", "'code':'not_authority'");
    expect(host, "message", "'from':%lld", id);
    tell(host, "rights %lld none", id);
    expect(guest, "rights", "'peer':%lld,'rights':'none'", id);
    tell(guest, "send host 1 ro");
    expect(guest, "error", "'code':'not_permitted'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        E2E_TEST(data_arrives_byte_for_byte),
        E2E_TEST(a_script_reads_the_same_however_it_was_saved),
        E2E_TEST(a_script_that_cannot_be_read_is_told_why),
        E2E_TEST(a_bad_line_is_one_error_and_the_peer_goes_on),
        E2E_TEST(fields_keep_their_exact_values),
        E2E_TEST(an_interval_holds_writes_back_but_not_the_last),
        E2E_TEST(each_message_reaches_its_recipients_alone),
        E2E_TEST(a_file_is_a_transfer_on_the_bulk_channel),
        E2E_TEST(frames_release_the_queue),
        E2E_TEST(a_full_queue_waits_unless_nothing_would_drain_it),
        E2E_TEST(the_roster_and_the_counters_describe_the_session),
        E2E_TEST(the_host_decides_who_joins_and_sends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
