#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <arnet/base.h>

/* The sentence that goes with a node's latest error. */
typedef struct error_detail {
    char text[192];
} error_detail;

void error_describe(error_detail *detail, const char *sentence);

/* Keeps the sentence and returns the code. */
static inline int32_t fail(error_detail *detail, int32_t code, const char *sentence) {
    error_describe(detail, sentence);
    return code;
}

static inline int32_t fail_no_memory(error_detail *detail) {
    return fail(detail, ARNET_ERROR_NO_MEMORY, "the allocator had no memory to give");
}

#endif
