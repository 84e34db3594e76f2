#include "sim.h"

#include "chaos.h"
#include "options.h"
#include "output.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

struct request {
    int64_t seed, seeds, hours;
    bool chaos, json, verbose, help;
};

static void print_help(void) {
    puts("usage: arnet sim --chaos [OPTION...]\n\n"
         "Runs real nodes on a simulated network, in virtual time.\n\n"
         "  --chaos        a session under random faults, with the library's promises checked\n"
         "  --seed N       which session; the same seed runs the same again; default 1\n"
         "  --seeds COUNT  that many seeds, from N on\n"
         "  --hours N      one long session, whose last hour's memory is held to its first's\n"
         "  --verbose      tell what happens, on standard error\n"
         "  --json         print one JSON object a line\n"
         "  --help         print this\n\n"
         "Exit status: 0 every promise held, 1 one was broken, 2 bad usage.");
}

static bool take_number(const char *option, int64_t min, int64_t max, int64_t *value) {
    bool good = parse_integer(span_of(optarg), min, max, value);
    if (!good)
        complain("--%s takes a number from %" PRId64 " to %" PRId64, option, min, max);
    return good;
}

static bool take_option(struct request *request, int found, const char *word) {
    switch (found) {
    case 's':
        return take_number("seed", 0, INT64_C(1) << 52, &request->seed);
    case 'n':
        return take_number("seeds", 1, INT32_MAX, &request->seeds);
    case 'o':
        return take_number("hours", 2, 240, &request->hours);
    case 'c':
        return request->chaos = true;
    case 'v':
        return request->verbose = true;
    case 'j':
        return request->json = true;
    case 'h':
        return request->help = true;
    default:
        complain(found == ':' ? "%s needs a value" : "sim has no option %s", word);
        return false;
    }
}

static bool parse_request(struct request *request, int argc, char **argv) {
    static const struct option known[] = {{"chaos", 0, NULL, 'c'},   {"seed", 1, NULL, 's'},
                                          {"seeds", 1, NULL, 'n'},   {"hours", 1, NULL, 'o'},
                                          {"verbose", 0, NULL, 'v'}, {"json", 0, NULL, 'j'},
                                          {"help", 0, NULL, 'h'},    {0}};
    for (int found; (found = getopt_long(argc, argv, ":h", known, NULL)) != -1;)
        if (!take_option(request, found, argv[optind - 1]))
            return false;
    if (optind < argc)
        complain("sim does not take \"%s\"", argv[optind]);
    else if (!request->chaos && !request->help)
        complain("sim needs a mode: --chaos");
    else
        return true;
    return false;
}

static void print_json(json_t *event) {
    json_dumpf(event, stdout, JSON_COMPACT);
    putchar('\n');
    json_decref(event);
}

static void print_violation(const struct request *request, const struct chaos_report *report,
                            int64_t seed) {
    double time = (double)report->broken_at / SECOND;
    if (request->json)
        print_json(event_new("violation", "{sI ss sf ss}", "seed", (json_int_t)seed, "invariant",
                             report->invariant, "time", time, "message", report->message));
    else
        printf("seed %" PRId64 " breaks \"%s\" at %.3f s: %s\n", seed, report->invariant, time,
               report->message);
    fflush(stdout);
}

static void print_memory(const struct request *request, const struct chaos_report *report,
                         int64_t seed) {
    if (request->json)
        print_json(event_new("memory", "{sI sI sI}", "seed", (json_int_t)seed, "first_hour",
                             (json_int_t)report->first_hour, "last_hour",
                             (json_int_t)report->last_hour));
    else
        printf("seed %" PRId64 ": at rest the nodes hold %" PRIu64
               " bytes in the first hour, and %" PRIu64 " in the last\n",
               seed, report->first_hour, report->last_hour);
}

static void print_summary(const struct request *request, const struct chaos_report *report,
                          int violations) {
    char digest[17];
    snprintf(digest, sizeof digest, "%016" PRIx64, report->digest);
    if (request->json) {
        json_t *totals = json_object();
        for (int i = 0; i < TOTAL_KINDS; i++)
            json_object_set_new(totals, chaos_total_names[i],
                                json_integer((json_int_t)report->totals[i]));
        print_json(event_new("chaos", "{sI si ss sI so}", "seeds", (json_int_t)request->seeds,
                             "violations", violations, "digest", digest, "peak_memory",
                             (json_int_t)report->peak_memory, "totals", totals));
        return;
    }
    for (int i = 0; i < TOTAL_KINDS; i++)
        printf("%10" PRIu64 " %-14s%s", report->totals[i], chaos_total_names[i],
               i % 3 == 2 || i == TOTAL_KINDS - 1 ? "\n" : "");
    printf("seeds: %" PRId64 ", violations: %d, most memory of a node: %" PRIu64
           " KiB, digest: %s\n",
           request->seeds, violations, report->peak_memory / 1024, digest);
}

static int run_chaos(const struct request *request) {
    struct chaos_report report = {0};
    int violations = 0;
    for (int64_t seed = request->seed; seed < request->seed + request->seeds; seed++) {
        chaos_run((uint64_t)seed, (uint32_t)request->hours, request->verbose, &report);
        if (report.last_hour)
            print_memory(request, &report, seed);
        if (report.invariant)
            print_violation(request, &report, seed);
        violations += report.invariant != NULL;
    }
    print_summary(request, &report, violations);
    return violations ? STATUS_FAILED : EXIT_SUCCESS;
}

int sim_main(int argc, char **argv) {
    struct request request = {.seed = 1, .seeds = 1};
    if (!parse_request(&request, argc, argv)) {
        fputs("Try `arnet sim --help`.\n", stderr);
        return STATUS_USAGE;
    }
    if (!request.help)
        return run_chaos(&request);
    print_help();
    return EXIT_SUCCESS;
}
