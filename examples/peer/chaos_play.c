/* The game that every phone plays. Positions are whole centimetres, which survive their coding. */
#include "chaos.h"

#include <string.h>

enum { MOST_OBJECTS = 12, MOST_STROKES = 8, LARGEST_BLOB = 20000 };

static const char *const names[] = {"a", "b", "c", "d"};

typedef int32_t (*lister)(const arnet_node *node, uint64_t *ids, uint32_t capacity);

/* 0 if there is none. */
static uint64_t some_thing(struct phone *phone, lister list) {
    uint64_t ids[32];
    uint32_t count = (uint32_t)list(phone->node, ids, COUNT(ids));
    return count ? ids[roll(phone->chaos, count < COUNT(ids) ? count : COUNT(ids))] : 0;
}

static arnet_pose some_pose(struct chaos *run) {
    arnet_pose pose = {.rotation = {0, 0, 0, 1}};
    for (int axis = 0; axis < 3; axis++)
        pose.position[axis] = (float)roll(run, 100) / 100;
    return pose;
}

static void write_field(struct phone *phone) {
    uint32_t which = roll(phone->chaos, CHAOS_FIELDS);
    int64_t value = 1 + roll(phone->chaos, 1000000);
    if (arnet_field_set_int(phone->node, arnet_field(phone->node, NULL, names[which]), value) >= 0)
        phone->chaos->written[which] = value;
}

static void spawn(struct phone *phone) {
    struct chaos *run = phone->chaos;
    if (arnet_get_objects(phone->node, NULL, 0) >= MOST_OBJECTS)
        return;
    arnet_pose pose = some_pose(run);
    arnet_spawn_options options = {.size = sizeof options, .pose = &pose, .prefab = phone->index};
    options.flags = roll(run, 2 * ARNET_OBJECT_OWNER_WRITES);
    options.key = one_in(run, 6) ? names[roll(run, COUNT(names))] : NULL;
    arnet_spawn(phone->node, &options, NULL);
}

static void use_objects(struct phone *phone) {
    for (int i = 0; i < 3; i++) {
        uint64_t object = some_thing(phone, arnet_get_objects);
        arnet_pose pose = some_pose(phone->chaos);
        arnet_object_move(phone->node, object, &pose);
        if (one_in(phone->chaos, 2))
            arnet_field_set_int(phone->node, arnet_object_field(phone->node, object, "health"),
                                1 + roll(phone->chaos, 1000));
    }
}

static void trade(struct phone *phone) {
    uint64_t object = some_thing(phone, arnet_get_objects);
    if (one_in(phone->chaos, 3))
        arnet_despawn(phone->node, object);
    else if (phone->known_count && one_in(phone->chaos, 3))
        arnet_give(phone->node, object, phone->known[roll(phone->chaos, phone->known_count)].id);
    else
        arnet_claim(phone->node, object);
}

static void look_around(struct phone *phone) {
    arnet_pose pose = some_pose(phone->chaos);
    arnet_camera_move(phone->node, &pose, 0);
    if (one_in(phone->chaos, 8))
        arnet_set_localization(phone->node,
                               ARNET_LOCALIZATION_STABILIZING + (int32_t)roll(phone->chaos, 2));
}

static void draw(struct phone *phone) {
    arnet_pose tip = some_pose(phone->chaos);
    if (arnet_stroke_append(phone->node, phone->stroke, tip.position, 1) >= 0) {
        if (one_in(phone->chaos, 4))
            arnet_stroke_end(phone->node, phone->stroke);
    } else if (arnet_get_strokes(phone->node, NULL, 0) < MOST_STROKES) {
        arnet_stroke_begin(phone->node, NULL, &phone->stroke);
    } else {
        arnet_stroke_erase(phone->node, some_thing(phone, arnet_get_strokes));
    }
}

static void place_anchor(struct phone *phone) {
    arnet_pose pose = some_pose(phone->chaos);
    arnet_anchor_options options = {
        .size = sizeof options, .name = names[roll(phone->chaos, COUNT(names))], .pose = &pose};
    if (one_in(phone->chaos, 4))
        arnet_anchor_remove(phone->node, arnet_anchor_id(options.name));
    else
        arnet_anchor_set(phone->node, &options, NULL);
}

/* A blob's bytes follow from its size. */
static const uint8_t *blob_bytes(uint32_t size) {
    static uint64_t words[LARGEST_BLOB / sizeof(uint64_t) + 1];
    for (uint32_t i = 0; i <= size / sizeof *words; i++)
        words[i] = chaos_mix(size, i);
    return (const uint8_t *)words;
}

static void use_blob(struct phone *phone) {
    struct chaos *run = phone->chaos;
    uint32_t which = roll(run, CHAOS_BLOBS);
    uint32_t size = roll(run, one_in(run, 4) ? LARGEST_BLOB : 500);
    if (one_in(run, 8))
        arnet_blob_remove(phone->node, arnet_blob_id(names[which]));
    else if (one_in(run, 2))
        arnet_blob_put(phone->node, names[which], blob_bytes(size), size, NULL);
    else if (arnet_blob_fetch(phone->node, arnet_blob_id(names[which])) >= 0)
        phone->awaits_blob[which] = true;
}

void phone_check_blob(struct phone *phone, const arnet_event *event) {
    phone->awaits_blob[*(const char *)event->data - 'a'] = false;
    arnet_blob_info blob = {.size = sizeof blob};
    if (arnet_get_blob(phone->node, event->id, &blob) >= 0 && blob.data &&
        memcmp(blob.data, blob_bytes(blob.data_size), blob.data_size) != 0)
        chaos_violation(phone, "content", "has blob %s with bytes that nobody put", blob.name);
}

void phone_play(struct phone *phone) {
    static void (*const moves[])(struct phone *) = {
        write_field, write_field, spawn, use_objects,  use_objects, trade,
        look_around, draw,        draw,  place_anchor, use_blob};
    for (int i = 0; i < 2; i++) {
        ledger_send(phone);
        moves[roll(phone->chaos, COUNT(moves))](phone);
    }
}
