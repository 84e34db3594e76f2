/* Text is UTF-8 with no NUL inside, whether it comes from the app or from a peer. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/wire.h"

bool text_is_valid(const void *text, size_t size);

/* Copies the app's text, with NULL as "", into `most` + 1 bytes. Returns an ARNET_ERROR_*. */
int32_t text_copy(char *place, const char *text, uint32_t most);

/* Reads counted text into `most` + 1 bytes; invalid text fails the reader. */
void read_text(reader *in, char *place, uint32_t most);

static inline void write_text(writer *out, const char *text) {
    write_counted(out, text, strlen(text));
}

#endif
