/* Four processes share a recording, a mesh and fields through a proxy that delays, loses, repeats
 * and damages their datagrams, and that keeps a copy of them all. */
#include "peers.h"

#include <arpa/inet.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { UU, UO, RU, RO, MESH, END }; /* message types */
static const char *const modes[] = {"uu", "uo", "ru", "ro"};

#define FIELD_TEXT "a secret of the host"
static const char *const names[] = {"the-host-itself", "the-sending-guest", "the-second-guest",
                                    "the-late-guest"};

static json_t *lines_of(const char *path) {
    size_t size;
    char *data = read_whole(path, &size), *rest = data;
    json_t *lines = json_array();
    for (char *line; (line = strtok_r(rest, "\n", &rest));)
        json_array_append_new(lines, json_string(line));
    free(data);
    return lines;
}

struct arrivals {
    size_t count;
    size_t overtaken; /* came after a later one */
};

/* Checks that each message of a mode is a line of the recording, whole, and came only once. */
static struct arrivals tally(const struct process *receiver, int sender, int mode,
                             const json_t *lines) {
    struct arrivals arrivals = {0};
    bool *seen = calloc(json_array_size(lines), sizeof *seen);
    size_t newest = 0;
    for (size_t i = 0; i < json_array_size(receiver->events); i++) {
        const json_t *event = json_array_get(receiver->events, i);
        if (strcmp(text_of(event, "event"), "message") != 0 || integer_of(event, "type") != mode)
            continue;
        assert_int_equal(integer_of(event, "from"), sender);
        assert_string_equal(text_of(event, "mode"), modes[mode]);
        char *line;
        size_t number = strtoul(text_of(event, "text"), &line, 10);
        assert_true(number < json_array_size(lines));
        assert_string_equal(line + 1, json_string_value(json_array_get(lines, number)));
        assert_false(seen[number]);
        seen[number] = true;
        arrivals.count++;
        arrivals.overtaken += number < newest;
        newest = number > newest ? number : newest;
    }
    free(seen);
    return arrivals;
}

static void check_promises(const struct process *receiver, int sender, const json_t *lines) {
    size_t all = json_array_size(lines);
    struct arrivals got[4];
    for (int mode = UU; mode <= RO; mode++) {
        got[mode] = tally(receiver, sender, mode, lines);
        print_message("peer %d, %s: %zu of %zu, %zu overtaken\n", receiver->id, modes[mode],
                      got[mode].count, all, got[mode].overtaken);
    }
    assert_int_equal(got[RO].count, all);
    assert_int_equal(got[RO].overtaken, 0);
    assert_int_equal(got[RU].count, all);
    assert_true(got[RU].overtaken > 0);                 /* it did not wait for earlier losses */
    assert_in_range(got[UO].count, all / 100, all - 1); /* jitter makes most of a burst stale */
    assert_int_equal(got[UO].overtaken, 0);
    assert_in_range(got[UU].count, all / 2, all - 1);
}

static json_t *ask_for_fields(struct process *peer) {
    tell(peer, "fields");
    return json_object_get(expect_next(peer, "fields"), "fields");
}

/* A secret is looked for by the eight bytes in its middle, which chance never produces. */
static uint64_t eight_bytes(const char *at) {
    uint64_t bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

static int compare(const void *a, const void *b) {
    uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

static size_t count_readable(const char *dump_path, const json_t *secrets) {
    size_t size, count = json_array_size(secrets), readable = 0;
    uint64_t *marks = calloc(count, sizeof *marks);
    for (size_t i = 0; i < count; i++) {
        const json_t *secret = json_array_get(secrets, i);
        assert_true(json_string_length(secret) >= 8);
        marks[i] = eight_bytes(json_string_value(secret) + json_string_length(secret) / 2 - 4);
    }
    qsort(marks, count, sizeof *marks, compare);

    char *dump = read_whole(dump_path, &size);
    bool *found = calloc(count, sizeof *found);
    for (size_t at = 0; at + 8 <= size; at++) {
        uint64_t bytes = eight_bytes(dump + at);
        size_t low = 0;
        for (size_t high = count; low < high;) { /* the first of equal marks */
            size_t middle = (low + high) / 2;
            if (marks[middle] < bytes)
                low = middle + 1;
            else
                high = middle;
        }
        for (; low < count && marks[low] == bytes && !found[low]; low++, readable++)
            found[low] = true;
    }
    free(found);
    free(dump);
    free(marks);
    return readable;
}

static void stop(struct process *proxy) {
    kill(proxy->pid, SIGTERM);
    expect_exit(proxy, 0);
}

/* The control: the same secrets through the same proxy, unencrypted. */
static const char *dump_in_plaintext(const json_t *secrets) {
    int port, descriptor = open_silent_socket(&port);
    const char *dump = scratch_path("plain.dump");
    struct process *proxy = BADLINK(port, "--dump", dump);
    struct sockaddr_in to = {.sin_family = AF_INET,
                             .sin_port = htons((uint16_t)proxy->port),
                             .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 60},
               sizeof(struct timeval));
    for (size_t i = 0; i < json_array_size(secrets); i++) {
        const json_t *secret = json_array_get(secrets, i);
        char echo[1500];
        sendto(descriptor, json_string_value(secret), json_string_length(secret), 0,
               (struct sockaddr *)&to, sizeof to);
        assert_int_equal(recv(descriptor, echo, sizeof echo, 0), json_string_length(secret));
    }
    close(descriptor);
    stop(proxy);
    return dump;
}

static void check_secrecy(const char *dump, json_t *lines, const char *mesh) {
    json_t *secrets = json_pack("[ss]", CODE, FIELD_TEXT), *mesh_lines = lines_of(mesh);
    json_array_extend(secrets, lines);
    for (size_t i = 0; i < COUNT(names); i++)
        json_array_append_new(secrets, json_string(names[i]));
    for (size_t i = 0; i < json_array_size(mesh_lines); i += 100)
        if (json_string_length(json_array_get(mesh_lines, i)) >= 8)
            json_array_append(secrets, json_array_get(mesh_lines, i));

    assert_int_equal(count_readable(dump, secrets), 0);
    assert_int_equal(count_readable(dump_in_plaintext(secrets), secrets), json_array_size(secrets));
    json_decref(mesh_lines);
    json_decref(secrets);
}

static void check_the_link_was_bad(const struct process *proxy, size_t least_bytes) {
    json_t *counters = json_loads(strchr(proxy->output.data, '\n'), 0, NULL);
    assert_true(integer_of(counters, "up_dropped") > 0 && integer_of(counters, "down_dropped") > 0);
    assert_true(integer_of(counters, "up_bytes") > (json_int_t)least_bytes);
    json_decref(counters);
}

static void write_fields(struct process *host) {
    tell(host, "set room/title text " FIELD_TEXT);
    tell(host, "set room/scale float 0.1\nset room/open bool true\nset room/map bytes 00ff10");
    tell(host, "set anchor/position vec3 1.5 -0.25 3\nset anchor/rotation quat 0 0.6 0 0.8");
    for (int i = 1; i <= 100; i++)
        tell(host, "set count int %d\nsleep 0.005", i);
    tell(host, "send others %d ro the fields are written", END);
}

/* At a set pace. A sender that went as fast as its own link allows could outrun the second guest's,
 * and the host rightly drops unreliable messages that have waited a second for that. */
static void play(struct process *sender, const json_t *lines) {
    for (size_t i = 0; i < json_array_size(lines); i++) {
        for (int mode = UU; mode <= RO; mode++)
            tell(sender, "send others %d %s %zu %s", mode, modes[mode], i,
                 json_string_value(json_array_get(lines, i)));
        if (i % 20 == 19)
            tell(sender, "sleep 0.05");
    }
}

static void share(const char *recording, const char *mesh) {
    size_t mesh_size;
    char *mesh_data = read_whole(mesh, &mesh_size);
    const char *mesh_sha256 = sha256_of(mesh_data, mesh_size), *dump = scratch_path("link.dump");
    free(mesh_data);
    json_t *lines = lines_of(recording);

    struct process *host = HOST("--name", names[0], "--timeout", "60");
    struct process *proxy = BADLINK(host->port, "--delay-ms", "25", "--jitter-ms", "10", "--loss",
                                    "10", "--duplicate", "2", "--corrupt", "1", "--dump", dump);
    struct process *second = JOIN(proxy->port, "--name", names[2], "--timeout", "60");
    struct process *sender = JOIN(proxy->port, "--name", names[1], "--timeout", "60");

    write_fields(host);
    tell(sender, "send others %d ro @%s", MESH, mesh);
    play(sender, lines);
    expect(sender, "message", "'type':%d", END);
    json_t *senders_fields = ask_for_fields(sender);
    tell(sender, "leave");
    expect_exit(sender, 0);

    struct process *receivers[] = {host, second};
    for (int i = 0; i < 2; i++) {
        expect(receivers[i], "message", "'type':%d,'from':%d,'size':%zu,'sha256':'%s'", MESH,
               sender->id, mesh_size, mesh_sha256);
        expect(receivers[i], "peer_left", "'peer':%d,'reason':'left'", sender->id);
        check_promises(receivers[i], sender->id, lines);
    }

    json_t *fields = ask_for_fields(host);
    assert_int_equal(json_object_size(fields), 7);
    assert_int_equal(integer_of(fields, "count"), 100);
    assert_string_equal(text_of(fields, "room/title"), FIELD_TEXT);
    struct process *late = JOIN(proxy->port, "--name", names[3], "--timeout", "60");
    assert_true(json_equal(ask_for_fields(late), fields));
    assert_true(json_equal(senders_fields, fields));
    second->cursor = 0;
    expect(second, "message", "'type':%d", END);
    assert_true(json_equal(ask_for_fields(second), fields));

    tell(host, "end");
    expect_exit(late, 0);
    expect_exit(second, 0);
    expect_exit(host, 0);
    stop(proxy);
    check_the_link_was_bad(proxy, 4 * 40 * json_array_size(lines));
    check_secrecy(dump, lines, mesh);
    json_decref(lines);
}

static void generated_data_arrives_as_promised(void **state) {
    (void)state;
    const char *recording = scratch_path("walk.tum"), *mesh = scratch_path("hills.obj");
    FILE *file = fopen(recording, "w");
    for (int i = 0; i < 1000; i++) {
        double t = i / 60.0;
        fprintf(file, "%.9f %.6f 1.5 %.6f 0 %.9f 0 %.9f\n", t, cos(t), sin(t), sin(t / 2),
                cos(t / 2));
    }
    assert_int_equal(fclose(file), 0);

    enum { SIDE = 70 };
    file = fopen(mesh, "w");
    for (int x = 0; x < SIDE; x++)
        for (int z = 0; z < SIDE; z++)
            fprintf(file, "v %.6f %.6f %.6f\n", x / 9.0, sin(x * z / 50.0), z / 9.0);
    for (int corner = 1; corner < SIDE * (SIDE - 1); corner++)
        if (corner % SIDE)
            fprintf(file, "f %d %d %d\n", corner, corner + 1, corner + SIDE);
    assert_int_equal(fclose(file), 0);
    share(recording, mesh);
}

static void a_real_recording_and_scan_arrive_as_promised(void **state) {
    (void)state;
    const char *data = getenv("ARNET_DATA");
    if (!data || !*data)
        skip();
    share(text("%s/poses/arkit_walk.tum", data), text("%s/meshes/living_room.obj", data));
}

int main(void) {
    const struct CMUnitTest tests[] = {E2E_TEST(generated_data_arrives_as_promised),
                                       E2E_TEST(a_real_recording_and_scan_arrive_as_promised)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
