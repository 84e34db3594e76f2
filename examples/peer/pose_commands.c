/* This peer's camera, set by hand or replayed, and the watch on others' poses. */
#include "values.h"
#include "world.h"

static const struct choice smoothings[] = {{"interpolate", ARNET_SMOOTHING_INTERPOLATE},
                                           {"lerp", ARNET_SMOOTHING_LERP},
                                           {"historical", ARNET_SMOOTHING_HISTORICAL_LERP},
                                           {0}};

static enum outcome run_pose(struct call *call) {
    arnet_pose pose = take_pose(call);
    if (took_all(call))
        settle(call, arnet_camera_move(call->node, &pose, 0));
    if (!call->failed)
        playback_stop(call->peer);
    return DONE;
}

/* Takes a path, which may hold spaces, up to the first option. */
static struct path take_path_before_options(struct call *call) {
    struct span path = call->rest;
    for (struct span rest = call->rest, word; (word = span_word(&rest)).size; call->rest = rest)
        if (span_skip(&word, "--"))
            break;
    path.size -= call->rest.size;
    return take_path(call, path);
}

static enum outcome run_play(struct call *call) {
    struct path path = take_path_before_options(call), columns, times;
    struct pose_hints hints = {.columns = call->peer->options->columns};
    while (!call->failed && has_more(call)) {
        if (take_keyword(call, "--columns")) {
            columns = take_path_before_options(call);
            hints.columns = columns.text;
        } else if (take_keyword(call, "--times")) {
            times = take_path_before_options(call);
            hints.times = times.text;
        } else if (take_keyword(call, "--rate")) {
            struct span word = span_word(&call->rest);
            if (!parse_rate(word, &hints.rate))
                reject(call, "HZ", RATE_WANTED, word);
        } else {
            reject(call, "an option", "--columns, --times or --rate", span_word(&call->rest));
        }
    }
    if (!took_all(call))
        return DONE;
    struct pose_file file;
    if (!pose_file_read(&file, path.text, &hints))
        return fail(call, file.code, "%s", file.message);
    return settle(call, playback_start(call->peer, file.poses, file.count));
}

static enum outcome run_stop(struct call *call) {
    if (took_all(call))
        playback_stop(call->peer);
    return DONE;
}

static uint64_t take_mover(struct call *call) {
    if (take_keyword(call, "host"))
        return WHOEVER_HOSTS;
    if (span_is(span_word(&(struct span){call->rest.data, call->rest.size}), "last"))
        return take_id(call, call->peer->last_object);
    return (uint64_t)take_integer(call, "PEER", 1, INT64_MAX);
}

static enum outcome run_watch(struct call *call) {
    uint64_t id = take_mover(call);
    if (!took_all(call))
        return DONE;
    if (!watch_can_see(call->node, id))
        return fail(call, "not_found", "no peer or object has the id %lld", (long long)id);
    if (!watch_add(&call->peer->watch, id))
        return fail(call, "limit", "at most %d are watched at once", MAX_WATCHED);
    return DONE;
}

static enum outcome run_unwatch(struct call *call) {
    uint64_t id = has_more(call) ? take_mover(call) : 0;
    if (took_all(call))
        watch_remove(&call->peer->watch, id);
    return DONE;
}

static enum outcome run_smoothing(struct call *call) {
    uint64_t id = watch_resolve(call->node, take_mover(call));
    int32_t method = (int32_t)take_choice(call, "METHOD", smoothings);
    return took_all(call) ? settle(call, arnet_set_smoothing(call->node, id, method)) : DONE;
}

static enum outcome run_clock(struct call *call) {
    arnet_clock_info clock = {.size = sizeof clock};
    if (took_all(call))
        settle(call, arnet_get_clock(call->node, &clock));
    if (call->failed)
        return DONE;
    return answer(call, event_new("clock", "{so ss so}", "now", seconds_json(clock.time), "state",
                                  clock.state == ARNET_CLOCK_STABLE ? "stable" : "syncing", "error",
                                  seconds_json(clock.error)));
}

const struct command pose_commands[] = {
    {"pose X Y Z [QX QY QZ QW]", "set your camera's pose", run_pose},
    {"play FILE [--columns NAMES] [--times FILE] [--rate HZ]",
     "replay a pose file as your camera, in real time, while later commands run", run_play},
    {"stop", "end the replay", run_stop},
    {"watch PEER|ID", "print a camera's or an object's smoothed pose every frame", run_watch},
    {"unwatch [PEER|ID]", "stop that; by default for all", run_unwatch},
    {"smoothing PEER|ID METHOD", "how you see it: interpolate, lerp or historical", run_smoothing},
    {"clock", "show the session's time", run_clock},
    {0}};
