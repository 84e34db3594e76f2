#include "support/testing.h"

#include <arnet/base.h>

void fail_at(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

void check_result(int32_t result, int32_t expected, const char *call, const char *file, int line) {
    if (result != expected)
        fail_at(file, line, "%s gave %d (%s), not %d (%s)", call, result, arnet_error_name(result),
                expected, arnet_error_name(expected));
}

void *must_allocate(size_t size) {
    void *memory = calloc(1, size ? size : 1);
    if (!memory)
        FAIL("the test could not allocate %zu bytes", size);
    return memory;
}
