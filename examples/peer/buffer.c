#include "buffer.h"

#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *or_exit(void *memory) {
    if (!memory)
        errx(EXIT_FAILURE, "out of memory");
    return memory;
}

void *must_allocate(size_t size) {
    return or_exit(malloc(size));
}

char *buffer_reserve(struct buffer *buffer, size_t size) {
    size_t needed = buffer->size + size + 1;
    if (!buffer->data || needed > buffer->capacity) {
        buffer->capacity = needed > 2 * buffer->capacity ? needed : 2 * buffer->capacity;
        buffer->data = or_exit(realloc(buffer->data, buffer->capacity));
    }
    return buffer->data + buffer->size;
}

void buffer_append(struct buffer *buffer, const void *data, size_t size) {
    char *end = buffer_reserve(buffer, size);
    memcpy(end, data, size);
    end[size] = '\0';
    buffer->size += size;
}

void buffer_print(struct buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_format(struct buffer *buffer, const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    buffer_print(buffer, or_exit(size < 0 ? NULL : text));
    free(text);
}

void buffer_drop(struct buffer *buffer, size_t size) {
    if (size == 0)
        return;
    buffer->size -= size;
    memmove(buffer->data, buffer->data + size, buffer->size);
}

void buffer_free(struct buffer *buffer) {
    free(buffer->data);
    *buffer = (struct buffer){0};
}
