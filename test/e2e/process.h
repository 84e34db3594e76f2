/* Child processes for end-to-end tests. Waiting for one keeps the pipes of all of them moving, and
 * fails the test if what it waits for does not come. */
#ifndef TEST_E2E_PROCESS_H
#define TEST_E2E_PROCESS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include <cmocka.h>
#include <jansson.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

/* Every test is listed with this, which ends its processes and removes its files. */
#define E2E_TEST(test) cmocka_unit_test_teardown(test, clean_up)
int clean_up(void **state);

struct stream {
    int descriptor; /* -1 once closed */
    char *data;     /* ends in a NUL */
    size_t size, capacity;
    size_t used; /* of input, what is written; of output, what is parsed */
};

struct process {
    pid_t pid; /* 0 once it has ended */
    int status;
    struct stream input, output, errors;
    bool ends_input; /* once all of it is written */
    bool unread;     /* set it to stop reading the output */
    bool json;
    json_t *events; /* every line of output so far */
    size_t cursor;  /* how many of them expect() has passed */
    size_t text_cursor;
    int port, id; /* from await_session() */
};

/* WITH_A_KEYBOARD makes the terminal its input too. */
enum { AS_JSON = 1, ON_A_TERMINAL = 2, WITHOUT_OUTPUT = 4, WITH_A_KEYBOARD = 8 };

/* Runs a program of the build, or one whose path has a slash. The arguments end in NULL. Outside
 * test/rigs/bluez-vm it finds no system bus, and so never reaches the machine's Bluetooth. */
struct process *spawn(unsigned flags, const char *const *arguments);
#define SPAWN(flags, ...) spawn(flags, (const char *const[]){__VA_ARGS__, NULL})

void tell(struct process *process, const char *format, ...) PRINTF_LIKE(2);
void tell_bytes(struct process *process, const void *data, size_t size);
void end_input(struct process *process);
void await_input_written(struct process *process);
void close_stream(struct stream *stream);

/* The next event that has every member of `members`: JSON without its braces, with ' for ". */
json_t *expect(struct process *process, const char *event, const char *members, ...) PRINTF_LIKE(3);
json_t *expect_next(struct process *process, const char *event);

/* How many such events there have been. */
size_t count_events(const struct process *process, const char *event);

/* Waits for more output to hold `text`, and returns what follows it. */
const char *expect_text(struct process *process, const char *text);

/* Returns the exit status, or 128 and the signal. */
int await_exit(struct process *process);
void expect_exit(struct process *process, int status);

json_int_t integer_of(const json_t *object, const char *key);
const char *text_of(const json_t *object, const char *key);

/* Text that lasts until the test ends. */
const char *text(const char *format, ...) PRINTF_LIKE(1);

/* A path in a folder that lasts until the test ends. */
const char *scratch_path(const char *name);

#endif
