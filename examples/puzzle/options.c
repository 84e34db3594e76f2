#include "options.h"

#include "match.h"

#include <ctype.h>
#include <err.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char usage[] =
    "usage: puzzle host [--ble ADAPTER] [--port N] [--bind ADDRESS] [OPTION...]\n"
    "       puzzle join HOST:PORT|ble|ble:SESSION [--ble ADAPTER] [OPTION...]\n"
    "       puzzle scan [--ble ADAPTER] [OPTION...]\n"
    "\n"
    "A falling-block game on a board two deep. Whoever joins sees it, and can move too.\n"
    "\n"
    "  --ble ADAPTER      use Bluetooth, such as hci0; `join ble` and `scan` take the first\n"
    "  --port N           the local UDP port; by default any\n"
    "  --bind ADDRESS     the local address; by default all\n"
    "  --name NAME        what others see\n"
    "  --timeout SECONDS  of silence, or of looking for a game; default 10\n"
    "  --seconds N        end after this long; a scan takes 10 by default\n"
    "  --json             for scripts: no screen and no gravity, and one JSON object a line\n"
    "  --seed N           host: decides the shapes\n"
    "  --actions N        host: play automatically until the game has had this many\n"
    "  --rate N           host: that many a second; default 10, or 1000 with --json\n"
    "  --wait-for N       host: hold the game until this many spectators are there\n";

/* An option's letter is in the list of each role that takes it. */
static const struct {
    const char *name, *letters;
    enum role role;
} roles[] = {{"host", "BpbntsjSarw", HOST}, {"join", "Bpbntsj", JOIN}, {"scan", "Bsj", SCAN}};

static const struct option known[] = {{"ble", 1, NULL, 'B'},
                                      {"port", 1, NULL, 'p'},
                                      {"bind", 1, NULL, 'b'},
                                      {"name", 1, NULL, 'n'},
                                      {"timeout", 1, NULL, 't'},
                                      {"seconds", 1, NULL, 's'},
                                      {"json", 0, NULL, 'j'},
                                      {"seed", 1, NULL, 'S'},
                                      {"actions", 1, NULL, 'a'},
                                      {"rate", 1, NULL, 'r'},
                                      {"wait-for", 1, NULL, 'w'},
                                      {"help", 0, NULL, 'h'},
                                      {0}};

static _Noreturn void show_usage(int status) {
    fputs(usage, status ? stderr : stdout);
    exit(status);
}

static uint32_t number(const struct option *option, uint32_t min, uint32_t max) {
    char *end;
    unsigned long long value = strtoull(optarg, &end, 10);
    if (!isdigit((unsigned char)*optarg) || *end || value < min || value > max)
        errx(STATUS_USAGE, "--%s takes a whole number from %u to %u", option->name, min, max);
    return (uint32_t)value;
}

static void take(struct options *options, const struct option *option) {
    switch (option->val) {
    case 'B':
        options->adapter = optarg;
        break;
    case 'p':
        options->port = number(option, 0, UINT16_MAX);
        break;
    case 'b':
        options->bind = optarg;
        break;
    case 'n':
        options->name = optarg;
        break;
    case 't':
        options->timeout = number(option, 1, UINT32_MAX);
        break;
    case 's':
        options->seconds = number(option, 1, UINT32_MAX);
        break;
    case 'S':
        options->seed = number(option, 0, UINT32_MAX);
        break;
    case 'a':
        options->actions = number(option, 0, UINT32_MAX);
        break;
    case 'r':
        options->rate = number(option, 1, SECOND / 10);
        break;
    case 'w':
        options->wait_for = number(option, 0, MAX_SPECTATORS);
        break;
    default:
        options->json = true;
    }
}

static void take_target(struct options *options, const char *target) {
    const char *session = strncmp(target, "ble:", 4) == 0 ? target + 4 : NULL;
    if (session && (strlen(session) != SESSION_DIGITS ||
                    strspn(session, "0123456789abcdefABCDEF") != SESSION_DIGITS))
        errx(STATUS_USAGE, "a session is the %d hex digits that `scan` prints", SESSION_DIGITS);
    options->session = session;
    if (!session && strcmp(target, "ble") != 0)
        options->address = target;
    if (options->address && !strchr(target, ':'))
        errx(STATUS_USAGE, "the game to join is HOST:PORT, ble or ble:SESSION");
}

struct options options_parse(int argc, char **argv) {
    struct options options = {.seed = (uint32_t)time(NULL), .timeout = 10};
    const char *letters = "";
    for (size_t i = 0; i < sizeof roles / sizeof *roles; i++)
        if (argc > 1 && strcmp(argv[1], roles[i].name) == 0) {
            options.role = roles[i].role;
            letters = roles[i].letters;
        }
    for (int index = 0, found; (found = getopt_long(argc, argv, "h", known, &index)) != -1;) {
        if (found == 'h' || found == '?' || !options.role)
            show_usage(found == 'h' ? STATUS_LEFT : STATUS_USAGE);
        if (!strchr(letters, found))
            errx(STATUS_USAGE, "--%s is for another subcommand", known[index].name);
        take(&options, &known[index]);
    }
    if (!options.role || argc - optind != (options.role == JOIN ? 2 : 1))
        show_usage(STATUS_USAGE);

    if (options.role == JOIN)
        take_target(&options, argv[optind + 1]);
    options.udp = options.role == HOST || options.address;
    options.ble = options.adapter || !options.udp;
    if (!options.udp && (options.port || options.bind))
        errx(STATUS_USAGE, "`join ble` opens no socket, so it takes neither --port nor --bind");
    if (!options.rate)
        options.rate = options.json ? 1000 : 10;
    if (!options.seconds && options.role == SCAN)
        options.seconds = 10;
    return options;
}
