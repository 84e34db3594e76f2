#include "recording.h"

#include "must.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define BLANK " \t\r\n"

enum { MAX_MS = 3600 * 1000, MAX_MEGABITS = 10000, SLOT_BITS = 1500 * 8, MAX_LINE = 256 };

typedef struct recording {
    double *slots; /* packets of 1,500 bytes that may cross in each millisecond */
    size_t ms;
} recording;

/* Takes one number in 0..`max`, and the separator after it. */
static bool take_number(char **text, double max, double *number) {
    char *start = *text;
    *number = strtod(start, text);
    bool found = *text != start;
    *text += strspn(*text, BLANK ",;");
    return found && *number >= 0 && *number <= max;
}

/* A rate holds until the next line, or for a second. */
static bool take_rate(recording *link, char **text, double *seconds) {
    double before = *seconds;
    double megabits = 0;
    if (!take_number(text, MAX_MS / 1e3 - 1, seconds) || *seconds <= before ||
        !take_number(text, MAX_MEGABITS, &megabits))
        return false;
    size_t start = (size_t)(*seconds * 1e3);
    for (size_t ms = link->ms; ms > 0 && ms < start; ms++)
        link->slots[ms] = link->slots[ms - 1];
    for (link->ms = start; link->ms < start + 1000; link->ms++)
        link->slots[link->ms] = megabits * 1e3 / SLOT_BITS;
    return true;
}

static bool take_slot(recording *link, char **text, double *ms) {
    double before = *ms;
    if (!take_number(text, MAX_MS - 1, ms) || *ms < before)
        return false;
    link->slots[(size_t)*ms]++;
    link->ms = (size_t)*ms + 1;
    return true;
}

static recording read_recording(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file)
        err(1, "%s", path);
    bool rates = strcmp(path + strlen(path) - strlen(".txt"), ".txt") == 0;
    recording link = {must(calloc(MAX_MS, sizeof *link.slots)), 0};
    double time = -1;
    char line[MAX_LINE];
    for (size_t number = 1; fgets(line, sizeof line, file); number++) {
        char *text = line + strspn(line, BLANK);
        if (*text && (!(rates ? take_rate : take_slot)(&link, &text, &time) || *text))
            errx(1, "%s: line %zu is not %s, in order of time and within an hour", path, number,
                 rates ? "seconds and Mbit/s (at most 10,000)" : "one count of milliseconds");
    }
    if (ferror(file))
        err(1, "%s", path);
    if (!link.ms)
        errx(1, "%s: the recording is empty", path);
    fclose(file);
    return link;
}

FILE *recording_excerpt(const char *path, double lead_in, double from, double seconds) {
    recording link = read_recording(path);
    FILE *trace = tmpfile();
    if (!trace)
        err(1, "cannot make a temporary file");
    size_t start = (size_t)(lead_in * 1e3);
    size_t stop = start + (size_t)(seconds * 1e3);
    size_t offset = (size_t)(from * (double)link.ms);
    double credit = 0;
    /* The last millisecond has a slot too, since a trace ends with its last slot. */
    for (size_t ms = 0; ms <= stop; ms++) {
        credit += ms < start || ms == stop ? 1 : link.slots[(offset + ms - start) % link.ms];
        while (credit >= 1) {
            fprintf(trace, "%zu\n", ms);
            credit--;
        }
    }
    if (fflush(trace))
        err(1, "cannot write a temporary file");
    free(link.slots);
    return trace;
}
