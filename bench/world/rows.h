/* Each of these measures one thing about the shared world, and reports it. */
#ifndef BENCH_WORLD_ROWS_H
#define BENCH_WORLD_ROWS_H

#define LENGTH(array) (sizeof(array) / sizeof *(array))

typedef struct settings {
    const char *plot; /* where smoothing draws its methods, or NULL */
} settings;

void measure_pose_size(const settings *options);
void measure_smoothing(const settings *options);
void measure_stroke_size(const settings *options);
void measure_crowd(const settings *options);
void measure_objects(const settings *options);
void measure_clock(const settings *options);
void measure_markers(const settings *options);
void measure_bluetooth(const settings *options);
void measure_bluetooth_poses(const settings *options);
void measure_failover(const settings *options);

#endif
