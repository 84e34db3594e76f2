/* Strokes and drawing files, and what is kept: blobs and saved sessions. */
#include "peers.h"

#include <arnet/arnet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static json_t *point_of(const json_t *strokes, size_t stroke, size_t point) {
    return json_array_get(json_object_get(json_array_get(strokes, stroke), "points"), point);
}

static void a_stroke_is_the_same_everywhere_until_it_is_erased(void **state) {
    (void)state;
    struct process *host = HOST(NULL), *author = JOIN(host->port, NULL);
    tell(author, "pen ff8000 0.01\nstroke 0 0 0 0.1234 -0.0004 9999");
    json_int_t id = integer_of(expect(author, "stroke", "'count':2"), "id");
    expect(host, "stroke", "'id':%lld,'author':%d,'count':2", id, author->id);
    struct process *late = JOIN(host->port, NULL);
    json_t *strokes = list_of(late, "strokes");
    assert_true(json_equal(strokes, list_of(author, "strokes")));
    assert_near(point_of(strokes, 0, 1), 0, (double[]){0.123, 0, 9999}, 3);
    assert_string_equal(text_of(json_array_get(strokes, 0), "color"), "ff8000ff");

    tell(late, "erase %lld", id);
    expect_error(late, "not_authority", "");
    tell(author, "erase last");
    assert_int_equal(json_array_size(list_of(author, "strokes")), 0);
    expect(late, "erased", "'id':%lld", id);
}

static void a_pixel_is_a_millimetre_with_y_up(void **state) {
    (void)state;
    struct process *host = HOST(NULL);
    tell(host, "draw %s",
         make_text("two drawings",
                   "\xef\xbb\xbf{\"drawing\":[[[1,20.4],[3,40],[0,9000]],[[],[]]]}\r\n\r\n"
                   "{\"key_id\":99999999999999999999,\n\"drawing\":[[[5],[-6]]]}"));
    expect(host, "drawn", "'strokes':2,'points':3");
    json_t *strokes = list_of(host, "strokes");
    assert_near(point_of(strokes, 0, 1), 0, (double[]){0.020, -0.040, 0}, 3);
    assert_near(point_of(strokes, 1, 0), 0, (double[]){0.005, 0.006, 0}, 3);
}

static const char *write_drawings(const char *name, int strokes, int points) {
    FILE *file = fopen(scratch_path(name), "w");
    for (int i = 0; i < strokes; i++) {
        fputs("{\"drawing\":[[", file);
        for (int axis = 0; axis < 2; axis++)
            for (int j = 0; j < points; j++)
                fprintf(file, "%s%d", j ? "," : axis ? "],[" : "[", (i + j * j * (axis + 2)) % 500);
        fputs("]]]}\n", file);
    }
    assert_int_equal(fclose(file), 0);
    return scratch_path(name);
}

static void a_bad_file_names_its_line_and_draws_nothing(void **state) {
    (void)state;
    const char *const cases[][2] = {{"{\"drawing\":[[[1],[2]", "not JSON"},
                                    {"{\"word\":\"cat\"}", "\"drawing\""},
                                    {"{\"drawing\":[[[1,2],[3]]]}", "stroke 1 must be"},
                                    {"{\"drawing\":[[1,2]]}", "stroke 1 must be"},
                                    {"{\"drawing\":[[[1,\"2\"],[3,4]]]}", "point 2 of stroke 1"},
                                    {"{\"drawing\":[[[1e30],[0]]]}", "point 1 of stroke 1"}};
    struct process *host = HOST(NULL);
    for (size_t i = 0; i < COUNT(cases); i++) {
        tell(host, "draw %s",
             make_text("bad", text("{\"drawing\":[[[0],[0]]]}\n\n%s", cases[i][0])));
        expect_error(host, "bad_file", "line 3: ");
        assert_non_null(
            strstr(text_of(json_array_get(host->events, i + 1), "message"), cases[i][1]));
    }
    tell(host, "draw %s\ndraw %s\ndraw %s", make_text("empty", "\n"),
         write_drawings("long", 1, ARNET_MAX_STROKE_POINTS + 1),
         make_text("wide", text("{\"word\":\"%s\"}", repeated('x', 4 << 20))));
    expect_error(host, "bad_file", "no strokes");
    expect_error(host, "too_large", "16384");
    expect_error(host, "too_large", "4 MiB");
    assert_int_equal(json_array_size(list_of(host, "strokes")), 0);
}

static void leaving_delivers_a_large_drawing(void **state) {
    (void)state;
    struct process *host = HOST(NULL), *other = JOIN(host->port, NULL);
    struct process *author =
        JOIN(BADLINK(host->port, "--delay-ms", "10", "--loss", "5")->port, NULL);
    tell(author, "draw %s\nstroke 0 0 0 1 1 1 2 2 2\nleave", write_drawings("many", 1000, 50));
    expect_exit(author, 0);
    expect_next(host, "peer_left");
    tell(host, "end");
    expect_exit(other, 0);
    for (int i = 0; i < 1000; i++)
        expect(other, "stroke", "'count':50");
    other->cursor = 0;
    expect(other, "stroke", "'count':3");
}

static void real_drawings_are_read(void **state) {
    (void)state;
    const char *const names[] = {"bicycle", "cat", "circle", "house", "star", "tree"};
    struct process *host = HOST(NULL);
    json_int_t points = 0;
    for (size_t i = 0; i < COUNT(names); i++) {
        tell(host, "draw %s", public_data(text("strokes/%s.ndjson", names[i])));
        points += integer_of(expect_next(host, "drawn"), "points");
    }
    assert_int_equal(count_events(host, "stroke"), 816);
    assert_int_equal(points, 32148);
}

static void expect_blob(struct process *peer, const char *name, const char *sha256) {
    tell(peer, "blob-save %s %s", name, scratch_path("fetched"));
    expect(peer, "saved", "'name':'%s'", name);
    size_t size;
    char *bytes = read_whole(scratch_path("fetched"), &size);
    assert_string_equal(sha256_of(bytes, size), sha256);
    free(bytes);
}

static void a_blob_is_kept_for_whoever_joins(void **state) {
    (void)state;
    struct file map = make_noise("map", 1 << 20);
    struct process *host = HOST(NULL), *owner = JOIN(host->port, NULL);
    tell(owner, "blob map first\nblob map @%s\nblob empty\nblob note x\nremove-blob note\nleave",
         map.path);
    expect_exit(owner, 0);
    struct process *late = JOIN(host->port, NULL);
    assert_int_equal(json_array_size(list_of(late, "blobs")), 2);
    expect_blob(late, "map", map.sha256);
    expect_blob(late, "empty", sha256_of("", 0));
    tell(late, "remove-blob map");
    expect_error(late, "not_authority", "");
}

static void a_save_holds_the_lines_before_it(void **state) {
    (void)state;
    const char *path = scratch_path("my world");
    struct process *host = HOST(NULL);
    tell(host, "set score int 7\nblob map bytes");
    await_commands(host);
    struct process *guest = JOIN(BADLINK(host->port, "--delay-ms", "20")->port, NULL);
    tell(guest,
         "anchor table 1 0 0\nspawn 5 0 0 0\nmove last 1 2 3\nspawn 6 0 0 0\ndespawn last\n"
         "stroke 0 0 0 1 1 1\nstroke 2 2 2\nerase last\nsave %s",
         path);
    expect(guest, "saved", "'file':'%s'", path);

    struct process *later = HOST("--load", path), *visitor = JOIN(later->port, NULL);
    json_t *objects = list_of(visitor, "objects"), *strokes = list_of(visitor, "strokes");
    assert_true(json_array_size(objects) == 1 && json_array_size(strokes) == 1);
    ASSERT_NEAR(json_array_get(objects, 0), "position", 0, 1, 2, 3);
    assert_true(json_equal(strokes, list_of(guest, "strokes")));
    assert_true(json_equal(list_of(visitor, "anchors"), list_of(host, "anchors")));
    assert_int_equal(integer_of(list_of(visitor, "fields"), "score"), 7);
    expect_blob(visitor, "map", sha256_of("bytes", 5));
}

static void a_file_that_cannot_be_loaded_or_saved_is_named(void **state) {
    (void)state;
    struct process *host = HOST(NULL);
    tell(host, "stroke 0 0 0\nsave %s\nsave %s", scratch_path("no/folder"), scratch_path("good"));
    expect_error(host, "system", "no/folder");
    expect_next(host, "saved");
    size_t size;
    char *bytes = read_whole(scratch_path("good"), &size);
    const char *cut = make_file("cut", bytes, size - 1).path;
    bytes[size / 2] ^= 1;
    const char *const cases[][2] = {{"not_found", scratch_path("missing")},
                                    {"malformed", make_text("empty", "")},
                                    {"malformed", cut},
                                    {"malformed", make_file("flipped", bytes, size).path}};
    free(bytes);
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct process *loader = START_HOST("--load", cases[i][1]);
        expect_error(loader, cases[i][0], cases[i][1]);
        expect_exit(loader, 1);
        assert_int_equal(count_events(loader, "hosting"), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        E2E_TEST(a_stroke_is_the_same_everywhere_until_it_is_erased),
        E2E_TEST(a_pixel_is_a_millimetre_with_y_up),
        E2E_TEST(a_bad_file_names_its_line_and_draws_nothing),
        E2E_TEST(leaving_delivers_a_large_drawing),
        E2E_TEST(real_drawings_are_read),
        E2E_TEST(a_blob_is_kept_for_whoever_joins),
        E2E_TEST(a_save_holds_the_lines_before_it),
        E2E_TEST(a_file_that_cannot_be_loaded_or_saved_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
