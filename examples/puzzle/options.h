/* The command line. */
#ifndef PUZZLE_OPTIONS_H
#define PUZZLE_OPTIONS_H

#include <arnet/card.h>
#include <stdbool.h>

enum { STATUS_LEFT = 0, STATUS_FAILED = 1, STATUS_USAGE = 2, STATUS_REFUSED = 3 };
enum { MILLISECOND = 1000, SECOND = 1000000 };
enum { SESSION_DIGITS = 2 * ARNET_SESSION_ID_SIZE };

enum role { HOST = 1, JOIN, SCAN };

struct options {
    enum role role;
    const char *address; /* HOST:PORT, for a join over UDP */
    const char *session; /* in hex, if a join over Bluetooth is for one game alone */
    const char *bind, *adapter, *name;
    uint32_t port, seed, actions, rate, wait_for;
    uint32_t seconds, timeout;
    bool udp, ble, json;
};

/* Exits after --help or a mistake. */
struct options options_parse(int argc, char **argv);

#endif
