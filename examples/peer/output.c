#include "output.h"

#include "values.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

enum { MAX_PENDING = 16 << 20 };

void output_open(struct output *output, bool json) {
    *output = (struct output){.json = json};
    human_open(&output->human, STDOUT_FILENO);
}

void output_close(struct output *output) {
    human_close(&output->human);
    buffer_free(&output->text);
}

json_t *event_new(const char *name, const char *format, ...) {
    json_t *event = json_pack("{ss}", "event", name);
    va_list arguments;
    va_start(arguments, format);
    json_object_update_new(event, json_vpack_ex(NULL, 0, format, arguments));
    va_end(arguments);
    return event;
}

void output_event(struct output *output, json_t *event) {
    if (!output->error && output->json) {
        append_json(&output->text, event);
        buffer_print(&output->text, "\n");
    } else if (!output->error) {
        human_describe(&output->human, event, &output->text);
    }
    json_decref(event);
}

/* A writable pipe takes PIPE_BUF bytes without blocking, and in one piece: ending that piece with a
 * line keeps lines whole where several peers share a pipe. */
static size_t next_piece(const char *text, size_t size) {
    if (size <= PIPE_BUF)
        return size;
    const char *newline = memrchr(text, '\n', PIPE_BUF);
    return newline ? (size_t)(newline - text) + 1 : PIPE_BUF;
}

void output_write(struct output *output) {
    /* Not O_NONBLOCK, which would change the descriptor for everyone who shares it. */
    struct pollfd writable = {.fd = STDOUT_FILENO, .events = POLLOUT};
    while (output_is_pending(output) && poll(&writable, 1, 0) > 0) {
        const char *text = output->text.data + output->written;
        ssize_t size =
            write(STDOUT_FILENO, text, next_piece(text, output->text.size - output->written));
        if (size < 0) {
            output->error = errno == EAGAIN || errno == EINTR ? 0 : errno;
            break;
        }
        output->written += (size_t)size;
    }
    if (output->written > output->text.size / 2) {
        buffer_drop(&output->text, output->written);
        output->written = 0;
    }
}

bool output_is_pending(const struct output *output) {
    return !output->error && output->written < output->text.size;
}

bool output_is_full(const struct output *output) {
    return !output->error && output->text.size - output->written > MAX_PENDING;
}

void complain(const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    struct buffer line = {0};
    buffer_print(&line, "arnet: ");
    append_escaped(&line, span_of(text));
    fprintf(stderr, "%s\n", line.data);
    buffer_free(&line);
}
