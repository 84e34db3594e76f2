#include "support/inventory.h"

#include <inttypes.h>

#define MIX(sum, member) bytes_fingerprint(sum, &(member), sizeof(member))

static uint64_t mix_text(uint64_t sum, const char *text) {
    return bytes_fingerprint(sum, text, strlen(text));
}

static uint64_t fingerprint_of_field(const player *p, int32_t field) {
    arnet_value value;
    assert_ok(arnet_field_get(p->node, field, &value));
    return field_fingerprint(arnet_field_name(p->node, field), &value);
}

static item object_item(const player *p, uint64_t id) {
    arnet_object_info info = object_at(p, id);
    uint64_t sum = mix_text(info.flags, info.key);
    sum = MIX(MIX(MIX(MIX(sum, info.prefab), info.anchor), info.scale), info.smoothing);
    item it = {.content = bytes_fingerprint(sum, info.payload, info.payload_size),
               .standing = info.owner,
               .pose = info.pose};
    static int32_t fields[ARNET_MAX_FIELDS];
    int32_t count = arnet_get_object_fields(p->node, id, fields, LENGTH(fields));
    assert_in_range(count, 0, LENGTH(fields));
    for (int32_t i = 0; i < count; i++)
        it.fields += fingerprint_of_field(p, fields[i]);
    return it;
}

static item stroke_item(const player *p, uint64_t id) {
    static float points[3 * ARNET_MAX_STROKE_POINTS];
    arnet_stroke_info info = stroke_at(p, id);
    assert_int_equal(arnet_get_stroke_points(p->node, id, 0, points, ARNET_MAX_STROKE_POINTS),
                     info.point_count);
    uint64_t sum = bytes_fingerprint(info.author, info.data, info.data_size);
    sum = MIX(MIX(MIX(MIX(sum, info.anchor), info.color), info.width), info.identity);
    return (item){.content = bytes_fingerprint(sum, points, 3 * sizeof(float) * info.point_count),
                  .amount = info.point_count,
                  .standing = info.ended};
}

static item anchor_item(const player *p, uint64_t id) {
    arnet_anchor_info info = anchor_at(p, id);
    return (item){.content = bytes_fingerprint(mix_text(0, info.name), info.data, info.data_size),
                  .pose = info.pose};
}

static item blob_item(const player *p, uint64_t id) {
    arnet_blob_info info = blob_at(p, id);
    return (item){.content = MIX(mix_text(0, info.name), info.identity),
                  .amount = info.data_size,
                  .standing = info.version};
}

static const struct {
    const char *name;
    int32_t (*list)(const arnet_node *node, uint64_t *ids, uint32_t capacity);
    item (*describe)(const player *p, uint64_t id);
} kinds[AUDITED_KINDS] = {
    [AUDITED_OBJECT] = {"object", arnet_get_objects, object_item},
    [AUDITED_STROKE] = {"stroke", arnet_get_strokes, stroke_item},
    [AUDITED_ANCHOR] = {"anchor", arnet_get_anchors, anchor_item},
    [AUDITED_BLOB] = {"blob", arnet_get_blobs, blob_item},
};

static int by_number(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

/* Valid until the next call. */
static const uint64_t *sorted_ids(const player *p, audited_kind kind, size_t *count) {
    static uint64_t ids[ARNET_MAX_STROKES];
    int32_t listed = kinds[kind].list(p->node, ids, LENGTH(ids));
    assert_in_range(listed, 0, LENGTH(ids));
    *count = (size_t)listed;
    qsort(ids, *count, sizeof *ids, by_number);
    return ids;
}

static item session_fields_item(const player *p) {
    static int32_t fields[ARNET_MAX_FIELDS];
    item it = {.kind = "session"};
    int32_t count = arnet_get_fields(p->node, NULL, fields, LENGTH(fields));
    for (int32_t i = 0; i < count; i++)
        it.fields +=
            mix_text(fingerprint_of_field(p, fields[i]), arnet_field_group(p->node, fields[i]));
    return it;
}

inventory take_inventory(const player *p) {
    size_t room = 1;
    for (audited_kind kind = AUDITED_OBJECT; kind < AUDITED_KINDS; kind++)
        room += (size_t)kinds[kind].list(p->node, NULL, 0);
    inventory list = {.items = must_allocate(room * sizeof(item))};
    for (audited_kind kind = AUDITED_OBJECT; kind < AUDITED_KINDS; kind++) {
        size_t count = 0;
        const uint64_t *ids = sorted_ids(p, kind, &count);
        for (size_t i = 0; i < count; i++) {
            item *it = &list.items[list.count++];
            *it = kinds[kind].describe(p, ids[i]);
            it->kind = kinds[kind].name;
            it->id = ids[i];
        }
    }
    list.items[list.count++] = session_fields_item(p);
    return list;
}

void inventory_free(inventory *list) {
    free(list->items);
    *list = (inventory){0};
}

static const char *item_difference(const item *a, const item *b, comparison how) {
    if (strcmp(a->kind, b->kind) != 0 || a->id != b->id)
        return "only one side has it";
    if (a->amount != b->amount)
        return "the sizes differ";
    if (how == COMPARE_ALL && a->standing != b->standing)
        return "the owners, ends or versions differ";
    if (a->content != b->content)
        return "the contents differ";
    if (a->fields != b->fields)
        return "the fields differ";
    return is_same_place(&a->pose, &b->pose) ? NULL : "the poses differ";
}

/* Both lists end in the session's fields, so the shorter differs by then. */
const char *inventory_difference(const inventory *a, const inventory *b, comparison how) {
    static char text[200];
    for (size_t i = 0; i < a->count; i++) {
        const char *difference = item_difference(&a->items[i], &b->items[i], how);
        if (difference) {
            snprintf(text, sizeof text, "%s %" PRIu64 " against %s %" PRIu64 ": %s",
                     a->items[i].kind, a->items[i].id, b->items[i].kind, b->items[i].id,
                     difference);
            return text;
        }
    }
    return NULL;
}

const char *worlds_difference(const player *a, const player *b, comparison how) {
    inventory first = take_inventory(a);
    inventory second = take_inventory(b);
    const char *difference = inventory_difference(&first, &second, how);
    inventory_free(&first);
    inventory_free(&second);
    return difference;
}

void check_no_difference(const char *difference, const char *file, int line) {
    if (difference)
        fail_at(file, line, "%s", difference);
}

void assert_survives_a_save(const player *host) {
    const void *data = NULL;
    uint32_t size = 0;
    assert_ok(arnet_save_bytes(host->node, &data, &size));
    player *next = world_add_host(host->world, NULL);
    assert_ok(arnet_load_bytes(next->node, data, size));
    assert_no_difference(worlds_difference(host, next, COMPARE_WHAT_IS_SAVED));
}

static bool is_as_told(const audited_thing *told, const item *held) {
    uint64_t standing = told->kind == AUDITED_OBJECT ? told->peer : told->has_ended;
    return told->total == held->amount && told->fields == held->fields &&
           (told->kind == AUDITED_BLOB || standing == held->standing);
}

void assert_events_replay(const player *p) {
    for (audited_kind kind = AUDITED_OBJECT; kind < AUDITED_KINDS; kind++) {
        size_t count = 0;
        const uint64_t *ids = sorted_ids(p, kind, &count);
        if (count != p->audit.things.existing[kind])
            FAIL("id %u has %zu of kind %s, and was told of %u", p->id, count, kinds[kind].name,
                 p->audit.things.existing[kind]);
        for (size_t i = 0; i < count; i++) {
            const audited_thing *told = thing_audit_find(&p->audit.things, kind, ids[i]);
            item held = kinds[kind].describe(p, ids[i]);
            if (!told || !is_as_told(told, &held))
                FAIL("the events of id %u do not add up to its %s %" PRIu64, p->id,
                     kinds[kind].name, ids[i]);
        }
    }
}

static bool is_in_session(const player *p) {
    return p->node && arnet_state(p->node) == ARNET_STATE_IN_SESSION;
}

/* The first guest whose world is not the host's, or NULL. */
static const player *find_dissenter(const player *host) {
    const world *w = host->world;
    for (uint32_t i = 0; i < w->player_count; i++) {
        const player *p = w->players[i];
        if (p != host && is_in_session(p) && worlds_difference(host, p, COMPARE_ALL))
            return p;
    }
    return NULL;
}

void settle_at(const player *host, const char *file, int line) {
    world *w = host->world;
    const uint64_t deadline = world_now(w) + WORLD_PATIENCE;
    const player *dissenter = NULL;
    do {
        world_run(w, SECONDS);
        dissenter = find_dissenter(host);
    } while (dissenter && world_now(w) < deadline);
    if (dissenter) {
        world_print(w);
        fail_at(file, line, "the host and id %u never agreed: %s", dissenter->id,
                worlds_difference(host, dissenter, COMPARE_ALL));
    }
    for (uint32_t i = 0; i < w->player_count; i++) {
        if (is_in_session(w->players[i])) {
            player_frame(w->players[i]); /* for the events of its latest flush */
            assert_events_replay(w->players[i]);
        }
    }
}
