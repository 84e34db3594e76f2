/* A node's world as a list of facts: as its events have told it, and as it answers when asked. */
#include "chaos.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* A fact's kind is one of these, and is compared by address. Events tell of the first six. */
static const char OWNER[] = "the owner of object", POINTS[] = "the length of stroke",
                  ANCHOR[] = "anchor", BLOB[] = "the size of blob", FIELD[] = "field",
                  HEALTH[] = "the field of object", PEER[] = "peer", POSE[] = "the pose of",
                  OBJECT[] = "object", STROKE[] = "stroke", PLACE[] = "the pose of anchor",
                  VERSION[] = "the version of blob", LOCALIZATION[] = "the localization of";

static struct fact *find(struct facts *facts, const char *kind, uint64_t id) {
    for (struct fact *each = facts->items; each < facts->items + facts->count; each++)
        if (each->kind == kind && each->id == id)
            return each;
    return NULL;
}

static void note(struct facts *facts, const char *kind, uint64_t id, uint64_t value) {
    struct fact *fact = find(facts, kind, id);
    if (fact || facts->count < MAX_FACTS)
        *(fact ? fact : &facts->items[facts->count++]) = (struct fact){kind, id, value};
}

static bool forget(struct facts *facts, const char *kind, uint64_t id) {
    struct fact *fact = find(facts, kind, id);
    if (fact)
        *fact = facts->items[--facts->count];
    return fact != NULL;
}

/* Each of these returns whether the event follows from those before it. */

static bool follow_field(struct facts *told, const arnet_field_change *change) {
    const char *kind = change->object ? HEALTH : FIELD;
    uint64_t id = change->object ? change->object : (uint64_t)(*change->name - 'a');
    const struct fact *old = find(told, kind, id);
    bool follows =
        (change->old_value->kind ? old && old->value == (uint64_t)change->old_value->integer
                                 : !old) &&
        (!change->object || find(told, OWNER, id));
    if (change->new_value->kind)
        note(told, kind, id, (uint64_t)change->new_value->integer);
    else
        forget(told, kind, id);
    return follows;
}

static bool follow(struct facts *told, const arnet_event *event) {
    const struct fact *old =
        find(told, event->kind == ARNET_EVENT_STROKE ? POINTS : OWNER, event->id);
    bool follows = true;
    switch (event->kind) {
    case ARNET_EVENT_SPAWNED:
    case ARNET_EVENT_OWNER:
        follows = event->kind == ARNET_EVENT_OWNER ? old && old->value != event->peer : !old;
        note(told, OWNER, event->id, event->peer);
        return follows;
    case ARNET_EVENT_DESPAWNED:
        follows = old && old->value == event->peer;
        forget(told, HEALTH, event->id);
        return forget(told, OWNER, event->id) && follows;
    case ARNET_EVENT_STROKE:
        follows =
            !old == !!(event->code & ARNET_STROKE_BEGAN) && event->done == (old ? old->value : 0);
        note(told, POINTS, event->id, event->total);
        return follows;
    case ARNET_EVENT_ERASED:
        return forget(told, POINTS, event->id);
    case ARNET_EVENT_ANCHOR:
    case ARNET_EVENT_BLOB:
        note(told, event->kind == ARNET_EVENT_BLOB ? BLOB : ANCHOR, event->id, event->total);
        return true;
    case ARNET_EVENT_ANCHOR_REMOVED:
        return forget(told, ANCHOR, event->id);
    case ARNET_EVENT_BLOB_READY:
        old = find(told, BLOB, event->id);
        return old && old->value == event->total;
    case ARNET_EVENT_BLOB_REMOVED:
        return forget(told, BLOB, event->id);
    case ARNET_EVENT_FIELD:
        return follow_field(told, event->data);
    default:
        return true;
    }
}

void facts_follow(struct phone *phone, const arnet_event *event) {
    if (!follow(&phone->told, event))
        chaos_violation(phone, "world events",
                        "gets event %" PRId32 " of %#" PRIx64 ", which belies those before it",
                        event->kind, event->id);
    if (event->kind == ARNET_EVENT_BLOB_READY || event->kind == ARNET_EVENT_BLOB_REMOVED)
        phone_check_blob(phone, event);
}

/* Centimetres, as decimal digits. */
static uint64_t place_of(const arnet_pose *pose) {
    uint64_t place = 0;
    for (int axis = 0; axis < 3; axis++)
        place = place * 1000 + (uint64_t)lroundf(pose->position[axis] * 100);
    return place;
}

static void ask_field(arnet_node *node, struct facts *facts, int32_t field, uint64_t object) {
    arnet_value value;
    if (arnet_field_get(node, field, &value) >= 0)
        note(facts, object ? HEALTH : FIELD,
             object ? object : (uint64_t)(*arnet_field_name(node, field) - 'a'),
             (uint64_t)value.integer);
}

static void ask_object(arnet_node *node, struct facts *facts, uint64_t id) {
    arnet_object_info object = {.size = sizeof object};
    arnet_get_object(node, id, &object);
    note(facts, OWNER, id, object.owner);
    note(facts, OBJECT, id, object.prefab * 100 + object.flags);
    note(facts, POSE, id, place_of(&object.pose));
    int32_t field;
    if (arnet_get_object_fields(node, id, &field, 1) > 0)
        ask_field(node, facts, field, id);
}

static void ask_stroke(arnet_node *node, struct facts *facts, uint64_t id) {
    arnet_stroke_info stroke = {.size = sizeof stroke};
    arnet_get_stroke(node, id, &stroke);
    uint64_t sum = stroke.author;
    float point[3];
    for (uint32_t i = 0; arnet_get_stroke_points(node, id, i, point, 1) > 0; i++)
        sum = chaos_hash(sum, point, sizeof point);
    note(facts, POINTS, id, stroke.point_count);
    note(facts, STROKE, id, sum % 1000000 * 10 + stroke.ended);
}

static void ask_anchor(arnet_node *node, struct facts *facts, uint64_t id) {
    arnet_anchor_info anchor = {.size = sizeof anchor};
    arnet_get_anchor(node, id, &anchor);
    note(facts, ANCHOR, id, 0);
    note(facts, PLACE, id, place_of(&anchor.pose));
}

static void ask_blob(arnet_node *node, struct facts *facts, uint64_t id) {
    arnet_blob_info blob = {.size = sizeof blob};
    arnet_get_blob(node, id, &blob);
    note(facts, BLOB, id, blob.data_size);
    note(facts, VERSION, id, blob.version);
}

static void ask_peer(arnet_node *node, struct facts *facts, uint32_t id) {
    arnet_peer_info peer = {.size = sizeof peer};
    arnet_get_peer(node, id, &peer);
    note(facts, PEER, id, (uint64_t)peer.name[0] * 10 + (uint64_t)peer.presence);
    note(facts, LOCALIZATION, id, (uint64_t)peer.localization);
    arnet_pose_sample camera;
    if (arnet_sample_pose(node, id, &camera, sizeof camera) >= 0)
        note(facts, POSE, id, place_of(&camera.local));
}

static void ask(arnet_node *node, struct facts *facts) {
    static const struct {
        int32_t (*list)(const arnet_node *node, uint64_t *ids, uint32_t capacity);
        void (*ask)(arnet_node *node, struct facts *facts, uint64_t id);
    } kinds[] = {{arnet_get_objects, ask_object},
                 {arnet_get_strokes, ask_stroke},
                 {arnet_get_anchors, ask_anchor},
                 {arnet_get_blobs, ask_blob}};
    facts->count = 0;
    uint32_t peers[MAX_PHONES];
    for (int32_t i = 0, count = arnet_get_peers(node, peers, MAX_PHONES); i < count; i++)
        ask_peer(node, facts, peers[i]);
    int32_t fields[CHAOS_FIELDS];
    for (int32_t i = 0, count = arnet_get_fields(node, NULL, fields, CHAOS_FIELDS); i < count; i++)
        ask_field(node, facts, fields[i], 0);
    uint64_t ids[MAX_FACTS];
    for (size_t kind = 0; kind < COUNT(kinds); kind++)
        for (int32_t i = 0, count = kinds[kind].list(node, ids, MAX_FACTS); i < count; i++)
            kinds[kind].ask(node, facts, ids[i]);
}

static bool is_told(const char *kind) {
    return kind == OWNER || kind == POINTS || kind == ANCHOR || kind == BLOB || kind == FIELD ||
           kind == HEALTH;
}

static bool all_hold(const struct facts *some, struct facts *in, bool only_told, char *message,
                     size_t capacity) {
    for (const struct fact *each = some->items; each < some->items + some->count; each++) {
        const struct fact *other = find(in, each->kind, each->id);
        if ((other && other->value == each->value) || (only_told && !is_told(each->kind)))
            continue;
        snprintf(message, capacity, "%s %#" PRIx64 ": %" PRIu64 " or %" PRId64, each->kind,
                 each->id, each->value, other ? (int64_t)other->value : -1);
        return false;
    }
    return true;
}

void facts_check_events(struct phone *phone) {
    struct facts held;
    char message[128];
    ask(phone->node, &held);
    if (!all_hold(&phone->told, &held, true, message, sizeof message) ||
        !all_hold(&held, &phone->told, true, message, sizeof message))
        chaos_violation(phone, "world events", "and its events differ on %s", message);
    for (uint32_t i = 0; phone->chaos->is_calm && i < CHAOS_FIELDS; i++) {
        const struct fact *field = find(&held, FIELD, i);
        if ((field ? (int64_t)field->value : 0) != phone->chaos->written[i])
            chaos_violation(phone, "no loss", "lacks the last write of field %" PRIu32, i);
    }
}

bool facts_agree(struct phone *phone, struct phone *host, char *message, size_t capacity) {
    struct facts ours, theirs;
    ask(phone->node, &ours);
    ask(host->node, &theirs);
    return all_hold(&ours, &theirs, false, message, capacity) &&
           all_hold(&theirs, &ours, false, message, capacity);
}
