#include "keys.h"

#include <ctype.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

enum { ESCAPE = 0x1b, MAX_SKIPPED = 256 };

static const struct {
    int letter, arrow; /* the last byte of its sequence */
    int meaning;
} bindings[] = {{'a', 'D', ACTION_LEFT}, {'d', 'C', ACTION_RIGHT},   {'w', 'A', ACTION_TURN},
                {'s', 'B', ACTION_DOWN}, {'e', EOF, ACTION_CROSS},   {'\t', EOF, ACTION_CROSS},
                {' ', EOF, ACTION_DROP}, {'r', EOF, ACTION_RESTART}, {'q', EOF, KEY_QUIT}};

static int meaning_of(struct keys *keys, unsigned char byte) {
    bool in_sequence = keys->state == IN_SEQUENCE;
    if (byte == ESCAPE)
        keys->state = AFTER_ESCAPE;
    else if (in_sequence ? byte < '@' : keys->state == AFTER_ESCAPE && (byte == '[' || byte == 'O'))
        keys->state = IN_SEQUENCE;
    else
        keys->state = OUTSIDE_SEQUENCE;

    for (size_t i = 0; i < sizeof bindings / sizeof *bindings; i++)
        if (in_sequence ? byte == bindings[i].arrow : tolower(byte) == bindings[i].letter)
            return bindings[i].meaning;
    return KEY_NONE;
}

int keys_next(struct keys *keys) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    int key = KEY_NONE;
    for (int i = 0; i < MAX_SKIPPED && key == KEY_NONE && poll(&input, 1, 0) > 0; i++) {
        unsigned char byte;
        ssize_t size = read(STDIN_FILENO, &byte, 1);
        if (size <= 0)
            return size < 0 && (errno == EINTR || errno == EAGAIN) ? KEY_NONE : KEY_END_OF_INPUT;
        key = meaning_of(keys, byte);
    }
    return key;
}
