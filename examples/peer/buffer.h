/* Bytes that grow. The command has nothing to fall back on without memory, so it then exits. */
#ifndef PEER_BUFFER_H
#define PEER_BUFFER_H

#include <stddef.h>

/* All zero is empty. */
struct buffer {
    char *data;
    size_t size;
    size_t capacity;
};

void *must_allocate(size_t size);

/* Makes room for `size` more bytes and a NUL, and returns where they go. */
char *buffer_reserve(struct buffer *buffer, size_t size);

/* These three leave a NUL after the last byte. */
void buffer_append(struct buffer *buffer, const void *data, size_t size);
void buffer_print(struct buffer *buffer, const char *text);
void buffer_format(struct buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Removes bytes from the front. */
void buffer_drop(struct buffer *buffer, size_t size);

void buffer_free(struct buffer *buffer);

#endif
