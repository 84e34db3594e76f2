/* arnet-world: the shared world beside its targets. It fails if a figure from virtual time misses
 * one. See docs/world-performance.md. */
#include "../data.h"
#include "report.h"
#include "rows.h"

#include <getopt.h>
#include <stdio.h>

typedef struct world_row {
    const char *name;
    const char *summary;
    void (*measure)(const settings *options);
    bool needs_data;
} world_row;

static const world_row rows[] = {
    {"poses", "the size of a pose, host to guest", measure_pose_size, true},
    {"smoothing", "the error and delay of the three methods", measure_smoothing, true},
    {"strokes", "the size of a point, in a snapshot and live", measure_stroke_size, true},
    {"crowd", "8 peers draw 2,000 strokes, and others join late", measure_crowd, true},
    {"objects", "a host moves 1,000 and 10,000 objects for 8 guests", measure_objects, false},
    {"clock", "a guest's session clock, 5 s after it starts to join", measure_clock, false},
    {"markers", "content beside three markers, on devices that drift", measure_markers, false},
    {"bluetooth", "goodput and the time to join, on the simulated radio", measure_bluetooth, false},
    {"airtime", "the age of four peers' poses on it, beside a drawing", measure_bluetooth_poses,
     true},
    {"failover", "UDP dies under a session that has Bluetooth too", measure_failover, false}};

enum { EXIT_USAGE = 2 };

static void print_usage(FILE *out) {
    fputs("usage: arnet-world [ROW...] [--plot FILE]\n"
          "Measures the shared world, and fails if a figure from virtual time misses its target.\n"
          "CPU times are printed and never judged.\n\n"
          "  --plot FILE  draw the methods of the row smoothing, as SVG\n\n"
          "Rows (default: all):\n",
          out);
    for (size_t i = 0; i < LENGTH(rows); i++)
        fprintf(out, "  %-10s %s\n", rows[i].name, rows[i].summary);
}

static const world_row *find_row(const char *name) {
    for (size_t i = 0; i < LENGTH(rows); i++)
        if (strcmp(name, rows[i].name) == 0)
            return &rows[i];
    errx(EXIT_USAGE, "there is no row \"%s\"; --help lists them", name);
}

static settings parse_options(int argc, char **argv) {
    static const struct option known[] = {
        {"plot", required_argument, NULL, 'p'}, {"help", no_argument, NULL, 'h'}, {0}};
    settings options = {0};
    for (int option; (option = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        if (option != 'p') {
            print_usage(option == 'h' ? stdout : stderr);
            exit(option == 'h' ? 0 : EXIT_USAGE);
        }
        options.plot = optarg;
    }
    return options;
}

int main(int argc, char **argv) {
    settings options = parse_options(argc, argv);
    char **names = argv + optind;
    size_t count = *names ? (size_t)(argc - optind) : LENGTH(rows);
    bool plots = !*names;
    for (char **name = names; *name; name++) /* a typo should not wait for the rows before it */
        plots |= find_row(*name)->measure == measure_smoothing;
    if (options.plot && !plots)
        errx(EXIT_USAGE, "--plot needs smoothing");

    setvbuf(stdout, NULL, _IOLBF, 0);
    for (size_t i = 0; i < count; i++) {
        const world_row *chosen = *names ? find_row(names[i]) : &rows[i];
        if (chosen->needs_data && skips_without_data(chosen->name))
            continue;
        printf("%s== %s: %s\n", i ? "\n" : "", chosen->name, chosen->summary);
        chosen->measure(&options);
    }
    if (report_misses())
        errx(1, "%d figures, marked MISSED, are off their targets", report_misses());
    return 0;
}
