#include "support/thing_audit.h"

#include "support/dice.h"
#include "support/testing.h"

#include <arnet/stroke.h>

uint64_t bytes_fingerprint(uint64_t seed, const void *bytes, size_t size) {
    uint64_t sum = dice_roll(&(dice){seed + size});
    for (size_t at = 0; at < size; at += sizeof sum) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, size - at < sizeof word ? size - at : sizeof word);
        sum = (sum ^ word ^ (sum >> 29)) * UINT64_C(0x9E3779B97F4A7C15);
    }
    return sum;
}

uint64_t field_fingerprint(const char *name, const arnet_value *value) {
    uint64_t seed = bytes_fingerprint((uint64_t)value->kind, name, strlen(name));
    switch (value->kind) {
    case ARNET_KIND_NONE:
        return 0;
    case ARNET_KIND_INT:
    case ARNET_KIND_BOOL:
        return bytes_fingerprint(seed, &value->integer, sizeof value->integer);
    case ARNET_KIND_FLOAT:
        return bytes_fingerprint(seed, &value->real, sizeof value->real);
    case ARNET_KIND_VEC3:
        return bytes_fingerprint(seed, value->vector, 3 * sizeof(float));
    case ARNET_KIND_QUAT:
        return bytes_fingerprint(seed, value->vector, 4 * sizeof(float));
    default:
        return bytes_fingerprint(seed, value->data, value->data_size);
    }
}

/* The thing's slot, or the free one that it would take. */
static audited_thing *slot_of(const thing_audit *audit, audited_kind kind, uint64_t id) {
    size_t at = dice_below(&(dice){id}, audit->capacity);
    while (audit->slots[at].kind && (audit->slots[at].kind != kind || audit->slots[at].id != id))
        at = (at + 1) % audit->capacity;
    return &audit->slots[at];
}

static void grow(thing_audit *audit) {
    thing_audit old = *audit;
    audit->capacity = 2 * old.capacity + 64;
    audit->slots = must_allocate(audit->capacity * sizeof *audit->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].kind)
            *slot_of(audit, old.slots[i].kind, old.slots[i].id) = old.slots[i];
    free(old.slots);
}

static audited_thing *entry(thing_audit *audit, audited_kind kind, uint64_t id) {
    if (2 * audit->used >= audit->capacity)
        grow(audit);
    audited_thing *thing = slot_of(audit, kind, id);
    if (!thing->kind) {
        *thing = (audited_thing){.id = id, .kind = kind};
        audit->used++;
    }
    if (thing->is_gone && audit->may_rewind)
        *thing = (audited_thing){.id = id, .kind = kind};
    return thing;
}

const audited_thing *thing_audit_find(const thing_audit *audit, audited_kind kind, uint64_t id) {
    const audited_thing *thing = audit->capacity ? slot_of(audit, kind, id) : NULL;
    return thing && thing->exists ? thing : NULL;
}

void thing_audit_clear(thing_audit *audit) {
    free(audit->slots);
    *audit = (thing_audit){0};
}

static void note_arrival(thing_audit *audit, audited_thing *thing) {
    audit->existing[thing->kind] += !thing->exists;
    thing->exists = true;
}

static const char *note_removal(thing_audit *audit, audited_thing *thing) {
    if (!thing->exists)
        return "only what exists is removed";
    audit->existing[thing->kind]--;
    thing->exists = false;
    thing->is_gone = true;
    return NULL;
}

static const char *follow_object(thing_audit *audit, const arnet_event *event) {
    audited_thing *object = entry(audit, AUDITED_OBJECT, event->id);
    if (event->kind == ARNET_EVENT_SPAWNED) {
        if (object->exists || object->is_gone)
            return "an object is spawned once";
        note_arrival(audit, object);
        object->prefab = event->type;
    } else if (!object->exists) {
        return "an object's events come between its SPAWNED and its DESPAWNED";
    } else if (event->type != object->prefab) {
        return "an object keeps its prefab";
    } else if (event->kind == ARNET_EVENT_DESPAWNED) {
        return event->peer == object->peer ? note_removal(audit, object)
                                           : "DESPAWNED names the last owner";
    } else if (event->peer == object->peer) {
        return "OWNER names another owner";
    }
    object->peer = event->peer;
    return NULL;
}

static const char *follow_field(thing_audit *audit, const arnet_field_change *change) {
    if (!change->object)
        return NULL;
    audited_thing *object = entry(audit, AUDITED_OBJECT, change->object);
    object->fields += field_fingerprint(change->name, change->new_value) -
                      field_fingerprint(change->name, change->old_value);
    return object->exists ? NULL : "a field changes only while its object exists";
}

static const char *follow_stroke(thing_audit *audit, const arnet_event *event) {
    audited_thing *stroke = entry(audit, AUDITED_STROKE, event->id);
    if (stroke->is_gone)
        return "an erased stroke never comes back";
    if (stroke->exists && event->peer != stroke->peer)
        return "a stroke keeps its author";
    if (event->kind == ARNET_EVENT_ERASED)
        return note_removal(audit, stroke);
    if (stroke->exists == ((event->code & ARNET_STROKE_BEGAN) != 0))
        return "a stroke's first event, and no other, says BEGAN";
    if (stroke->has_ended || event->code == 0)
        return "a stroke's event tells of a change, and none follows its end";
    if (event->done != stroke->total ||
        (event->total > event->done) != ((event->code & ARNET_STROKE_GREW) != 0))
        return "each point of a stroke is new once, in an event that says GREW";
    note_arrival(audit, stroke);
    stroke->peer = event->peer;
    stroke->total = event->total;
    stroke->has_ended = (event->code & ARNET_STROKE_ENDED) != 0;
    return NULL;
}

static const char *follow_blob(thing_audit *audit, const arnet_event *event) {
    audited_thing *blob = entry(audit, AUDITED_BLOB, event->id);
    if (event->kind == ARNET_EVENT_BLOB_REMOVED)
        return note_removal(audit, blob);
    if (event->kind == ARNET_EVENT_BLOB_READY)
        return blob->exists && blob->total == event->total
                   ? NULL
                   : "BLOB_READY is for the blob that the latest BLOB told of";
    note_arrival(audit, blob);
    blob->total = event->total;
    return NULL;
}

const char *thing_audit_check(thing_audit *audit, const arnet_event *event) {
    switch (event->kind) {
    case ARNET_EVENT_SPAWNED:
    case ARNET_EVENT_DESPAWNED:
    case ARNET_EVENT_OWNER:
        return follow_object(audit, event);
    case ARNET_EVENT_FIELD:
        return follow_field(audit, event->data);
    case ARNET_EVENT_STROKE:
    case ARNET_EVENT_ERASED:
        return follow_stroke(audit, event);
    case ARNET_EVENT_ANCHOR:
        note_arrival(audit, entry(audit, AUDITED_ANCHOR, event->id));
        return NULL;
    case ARNET_EVENT_ANCHOR_REMOVED:
        return note_removal(audit, entry(audit, AUDITED_ANCHOR, event->id));
    case ARNET_EVENT_BLOB:
    case ARNET_EVENT_BLOB_READY:
    case ARNET_EVENT_BLOB_REMOVED:
        return follow_blob(audit, event);
    default:
        return NULL;
    }
}
