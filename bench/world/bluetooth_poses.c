/* Four peers on the simulated radio each play a recording, while one of them draws. In each frame,
 * each notes how long ago the newest pose that it has of each other was captured. */
#include "../must.h"
#include "../results.h"
#include "motion.h"
#include "report.h"
#include "rows.h"
#include "sketch.h"
#include "stage.h"

enum { PEERS = 4, SEEDS = 20, WARM_UP = 2 * SECOND, LONGEST_DRAWING = 30 * SECOND };

typedef enum hand { NO_DRAWING, AS_DRAWN, ALL_AT_ONCE } hand;

typedef struct scene {
    const sketch *drawings;
    hand pace;
    int artist;
    bool started;
    uint64_t line_start;
    size_t next_line, lines_held[PEERS];
    uint32_t next_point;
    uint64_t stroke;
    player players[PEERS];
    series *ages_ms, *seconds, *lines;
} scene;

static void count_line(stage *on, actor *who, const arnet_event *event) {
    scene *self = on->user;
    if (event->kind == ARNET_EVENT_STROKE && event->code & ARNET_STROKE_ENDED)
        self->lines_held[who->index]++;
}

/* Returns whether the line is finished. Pauses between lines are left out. */
static bool draw_on(scene *self, arnet_node *node) {
    const line *drawn = &self->drawings->lines[self->next_line];
    if (!self->next_point) {
        arnet_stroke_options style = line_style(drawn);
        CHECK(arnet_stroke_begin(node, &style, &self->stroke));
        self->line_start = arnet_now(node);
    }
    for (; self->next_point < drawn->count; self->next_point++) {
        const timed_point *point = &drawn->points[self->next_point];
        if (self->pace == AS_DRAWN &&
            point->time - drawn->points[0].time > (double)(arnet_now(node) - self->line_start))
            return false;
        float position[3];
        vector_store(point->position, position);
        CHECK(arnet_stroke_append(node, self->stroke, position, 1));
    }
    CHECK(arnet_stroke_end(node, self->stroke));
    self->next_point = 0;
    self->next_line++;
    return true;
}

/* A lerp heads for the newest pose, and gives its stamp: that finds the pose in the recording. */
static void note_age(scene *self, const stage *on, const actor *who, const actor *other) {
    arnet_pose_sample sample;
    CHECK(arnet_set_smoothing(who->node, other->id, ARNET_SMOOTHING_LERP));
    CHECK(arnet_sample_pose(who->node, other->id, &sample, sizeof sample));
    const player *source = &self->players[other->index];
    size_t index = source->played - 1;
    while (index && fabs(source->stamps[index - 1] - (double)sample.at) <=
                        fabs(source->stamps[index] - (double)sample.at))
        index--;
    series_add(self->ages_ms,
               ((double)stage_now(on) - source->origin - source->recorded->times[index]) / MS);
}

static void play_and_draw(stage *on, actor *who) {
    scene *self = on->user;
    player *own = &self->players[who->index];
    if (!own->recorded)
        *own = player_start(motion_get(WALK), who->node, uniform(&on->luck, 5, 8) * SECOND);
    player_frame(own, who->node);
    if (!self->started)
        return;
    while (who->index == self->artist && self->pace != NO_DRAWING &&
           self->next_line < self->drawings->count && draw_on(self, who->node)) {
    }
    for (int other = 0; other < PEERS; other++)
        if (other != who->index)
            note_age(self, on, who, &on->actors[other]);
}

static size_t lines_everywhere(const scene *self) {
    size_t least = self->lines_held[0];
    for (int peer = 1; peer < PEERS; peer++)
        least = self->lines_held[peer] < least ? self->lines_held[peer] : least;
    return least;
}

static void run_scene(scene self, const arnet_sim_radio *radio, uint64_t seed) {
    stage on = {.seed = seed,
                .radio = radio,
                .outdoors = true,
                .user = &self,
                .on_event = count_line,
                .on_frame = play_and_draw};
    stage_open(&on);
    stage_gather(&on, PEERS - 1, link_of(0, 0, 0));
    stage_run(&on, WARM_UP);
    self.started = true;
    uint64_t start = stage_now(&on);
    while (lines_everywhere(&self) < self.drawings->count &&
           stage_now(&on) - start < LONGEST_DRAWING)
        stage_run_frame(&on, stage_next(&on));
    series_add(self.seconds, (double)(stage_now(&on) - start) / SECOND);
    series_add(self.lines, (double)lines_everywhere(&self));
    stage_close(&on);
    for (int peer = 0; peer < PEERS; peer++)
        player_free(&self.players[peer]);
}

static void measure(const sketch *drawings, hand pace, arnet_sim_radio radio, bool judged) {
    series ages = {0};
    series seconds = {0};
    series lines = {0};
    radio.size = sizeof radio;
    for (int run = 0; run < SEEDS; run++) {
        scene each = {.drawings = drawings,
                      .pace = pace,
                      .artist = run % 2,
                      .ages_ms = &ages,
                      .seconds = &seconds,
                      .lines = &lines};
        run_scene(each, &radio, (uint64_t)run + 1);
    }
    report("median age", series_quantile(&ages, 0.5), "ms");
    report("p99", series_quantile(&ages, 0.99), "ms");
    if (judged)
        report_at_most("oldest", series_quantile(&ages, 1), "ms", 150);
    else
        report("oldest", series_quantile(&ages, 1), "ms");
    if (pace != NO_DRAWING) {
        report_at_least("strokes that reached everyone, least", series_quantile(&lines, 0), "",
                        judged && pace == ALL_AT_ONCE ? (double)drawings->count : 1);
        report("in, mean", series_mean(&seconds), "s");
    }
    series_clear(&ages);
    series_clear(&seconds);
    series_clear(&lines);
}

void measure_bluetooth_poses(const settings *options) {
    (void)options;
    sketch drawings = sketch_read_drawings();
    report_heading("MTU 185, with no drawing");
    measure(&drawings, NO_DRAWING, (arnet_sim_radio){.mtu = 185}, false);
    report_heading("MTU 185, drawn at the recorded speed");
    measure(&drawings, AS_DRAWN, (arnet_sim_radio){.mtu = 185}, true);
    report_heading("MTU 185, %zu strokes of %zu points in one frame", drawings.count,
                   drawings.points);
    measure(&drawings, ALL_AT_ONCE, (arnet_sim_radio){.mtu = 185}, true);
    report_heading("The same, with no ready signal");
    measure(&drawings, ALL_AT_ONCE, (arnet_sim_radio){.mtu = 185, .queue = 4096}, false);
    report_heading("MTU 23, which the poses alone would fill, drawn at the recorded speed");
    measure(&drawings, AS_DRAWN, (arnet_sim_radio){.mtu = 23}, false);
    sketch_free(&drawings);
}
