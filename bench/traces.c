/* traces: the work of `mixed`, for a fixed time, over recordings of real links. */
#include "flow.h"
#include "payload.h"
#include "recording.h"
#include "scenario.h"

#include <limits.h>
#include <stdlib.h>

#define TIMELY 0.1
/* Time to join in, so that both libraries start at the same point of the recording. */
#define LEAD_IN 1.0

static const struct {
    const char *suffix;
    const char *file;
} recordings[] = {
    {"-verizon-up", "Verizon-LTE-short.up"},      {"-verizon-down", "Verizon-LTE-short.down"},
    {"-att-up", "ATT-LTE-driving-2016.up"},       {"-att-down", "ATT-LTE-driving-2016.down"},
    {"-office", "wifi_office_231115-143724.txt"}, {"-cafe", "wifi_cafe_231115-151422.txt"}};

enum { RECORDINGS = sizeof recordings / sizeof *recordings };

static void record_flows(const trial *turn, const char *suffix, const flow *flows, size_t count) {
    double sent = 0;
    double timely = 0;
    double megabits = 0;
    for (const flow *done = flows; done < flows + count; done++) {
        sent += done->beats_sent;
        megabits += done->megabits_per_second[0];
        for (uint32_t beat = 0; beat < done->beats_sent; beat++)
            timely += done->latencies[beat] > 0 && done->latencies[beat] <= TIMELY;
    }
    char goodput[MAX_ROW_NAME];
    snprintf(goodput, sizeof goodput, "%s-goodput", suffix);
    record(turn, suffix, "% within 100 ms", 100 * timely / sent);
    record(turn, goodput, "Mbit/s", megabits / (double)count);
}

static void measure_traces(const trial *turn) {
    double seconds = turn->quick ? 1 : 15;
    flow flows[RECORDINGS];
    for (size_t i = 0; i < RECORDINGS; i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/links/%s", getenv("ARNET_DATA"), recordings[i].file);
        /* The rounds start at even steps through the recording, whatever is there. */
        FILE *trace =
            recording_excerpt(path, LEAD_IN, (double)turn->round / turn->rounds, seconds + TIMELY);
        flows[i] = (flow){.link = {.delay_ms = 10, .queue_ms = 200, .trace = trace},
                          .lead_in = LEAD_IN,
                          .seconds = seconds,
                          .beats = true,
                          .beat_lane = LANE_UNRELIABLE,
                          .piece_size = 16 * KIB,
                          .pieces = ENDLESS};
    }
    flows_run(turn->net, flows, RECORDINGS);
    record_flows(turn, "", flows, RECORDINGS);
    for (size_t i = 0; i < RECORDINGS; i++) {
        record_flows(turn, recordings[i].suffix, &flows[i], 1);
        fclose(flows[i].link.trace);
    }
}

const scenario traces_scenario = {.name = "traces",
                                  .summary = "mixed, on the recordings in $ARNET_DATA/links",
                                  .rounds = 5,
                                  .measure = measure_traces,
                                  .pooled = true,
                                  .needs_data = true};
