/* cmocka, with units and the assertions that every arnet test wants. */
#ifndef SUPPORT_TESTING_H
#define SUPPORT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define MS UINT64_C(1000)
#define SECONDS UINT64_C(1000000)
#define KIB UINT64_C(1024)
#define MIB UINT64_C(1048576)
#define MBIT UINT64_C(1000000)

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* As assert_int_equal(), but a failure shows the call and the names of both codes. */
#define assert_result(call, expected) check_result(call, expected, #call, __FILE__, __LINE__)
#define assert_ok(call) check_result(call, 0, #call, __FILE__, __LINE__)

/* As fail_msg(), but compilers and analysers know that it does not return. */
#define FAIL(...) fail_at(__FILE__, __LINE__, __VA_ARGS__)

/* Runs an array of tests; only those that match the pattern in ARNET_ONLY, if that is set. */
#define RUN_TESTS(tests)                                                                           \
    (cmocka_set_test_filter(getenv("ARNET_ONLY")), cmocka_run_group_tests(tests, NULL, NULL))

void check_result(int32_t result, int32_t expected, const char *call, const char *file, int line);
_Noreturn void fail_at(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* calloc() that fails the test in place of returning NULL. */
void *must_allocate(size_t size);

#endif
