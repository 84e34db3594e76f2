/* arnet-bench: the same work through arnet and ENet, turn about. See docs/performance.md. */
#include "library.h"
#include "stream.h"

#include <jansson.h>
#include <sodium.h>

#include <err.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct scenario {
    const char *name;
    const char *summary;
    const char *unit;
    /* Runs one round and returns its figure. */
    double (*measure)(const library *net, const void *work, bool quick);
    const void *work;
} scenario;

static const scenario scenarios[] = {
    {"small", "32 B reliable-ordered messages, 64 a flush", "messages/cpu-s",
     stream_messages_per_cpu_second,
     &(const stream_shape){.message_size = 32, .per_flush = 64, .flushes = 8192, .window = 32}},
    {"burst", "the same, 512 a flush", "messages/cpu-s", stream_messages_per_cpu_second,
     &(const stream_shape){.message_size = 32, .per_flush = 512, .flushes = 1024, .window = 8}},
    {"single", "the same, one a flush", "messages/cpu-s", stream_messages_per_cpu_second,
     &(const stream_shape){.message_size = 32, .per_flush = 1, .flushes = 32768, .window = 128}},
    {"bulk", "64 MiB, incompressible, in 1 MiB reliable messages", "MB/s",
     stream_megabytes_per_second,
     &(const stream_shape){.message_size = 1 << 20, .per_flush = 1, .flushes = 64, .window = 2}},
};

enum { SCENARIO_COUNT = sizeof scenarios / sizeof *scenarios, ROUNDS = 7, EXIT_USAGE = 2 };

typedef struct settings {
    bool json;
    bool quick;
} settings;

static void print_usage(FILE *out) {
    fputs("usage: arnet-bench [SCENARIO...] [--json] [--quick]\n"
          "Runs arnet and ENet turn about over loopback, and prints medians. The ratio is arnet's\n"
          "figure over ENet's.\n\n"
          "  --json   one object a line\n"
          "  --quick  one short round: it checks delivery, and its figures mean little\n\n"
          "Scenarios (default: all):\n",
          out);
    for (size_t i = 0; i < SCENARIO_COUNT; i++)
        fprintf(out, "  %-8s %s\n", scenarios[i].name, scenarios[i].summary);
}

static const scenario *find_scenario(const char *name) {
    for (size_t i = 0; i < SCENARIO_COUNT; i++)
        if (strcmp(name, scenarios[i].name) == 0)
            return &scenarios[i];
    errx(EXIT_USAGE, "there is no scenario \"%s\"; --help lists them", name);
}

static int compare_figures(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static double median(double *figures, size_t count) {
    qsort(figures, count, sizeof *figures, compare_figures);
    return figures[count / 2];
}

static void report(const scenario *done, double arnet, double enet, bool json) {
    if (!json) {
        printf("%-10s%-16s%12.0f%12.0f%8.2f\n", done->name, done->unit, arnet, enet, arnet / enet);
        return;
    }
    json_t *line = json_pack("{ss ss sf sf sf}", "scenario", done->name, "unit", done->unit,
                             "arnet", arnet, "enet", enet, "ratio", arnet / enet);
    if (json_dumpf(line, stdout, JSON_REAL_PRECISION(8)) != 0)
        errx(1, "cannot write the result");
    putchar('\n');
    json_decref(line);
}

static void run_scenario(const scenario *chosen, settings options) {
    const library *const libraries[] = {&arnet_library, &enet_library};
    double figures[2][ROUNDS];
    size_t rounds = options.quick ? 1 : ROUNDS;
    for (size_t round = 0; round < rounds; round++) {
        for (size_t turn = 0; turn < 2; turn++) {
            size_t which = (round + turn) % 2; /* neither always goes first */
            figures[which][round] = chosen->measure(libraries[which], chosen->work, options.quick);
        }
    }
    report(chosen, median(figures[0], rounds), median(figures[1], rounds), options.json);
}

int main(int argc, char **argv) {
    static const struct option known[] = {{"json", no_argument, NULL, 'j'},
                                          {"quick", no_argument, NULL, 'q'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
    settings options = {0};
    for (int option; (option = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        if (option == 'j') {
            options.json = true;
        } else if (option == 'q') {
            options.quick = true;
        } else {
            print_usage(option == 'h' ? stdout : stderr);
            return option == 'h' ? 0 : EXIT_USAGE;
        }
    }
    for (int i = optind; i < argc; i++)
        find_scenario(argv[i]); /* a typo should not wait for the scenarios before it */
    if (sodium_init() < 0)
        errx(1, "libsodium cannot start");

    if (!options.json)
        printf("%-10s%-16s%12s%12s%8s\n", "scenario", "unit", "arnet", "enet", "ratio");
    for (int i = optind; i < argc; i++)
        run_scenario(find_scenario(argv[i]), options);
    for (size_t i = 0; optind == argc && i < SCENARIO_COUNT; i++)
        run_scenario(&scenarios[i], options);
    return 0;
}
