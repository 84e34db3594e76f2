/* The promises about the lifetime of objects, strokes, anchors and blobs, checked on each event. */
#ifndef SUPPORT_THING_AUDIT_H
#define SUPPORT_THING_AUDIT_H

#include <arnet/event.h>
#include <arnet/field.h>

#include <stdbool.h>
#include <stddef.h>

typedef enum audited_kind {
    AUDITED_OBJECT = 1,
    AUDITED_STROKE,
    AUDITED_ANCHOR,
    AUDITED_BLOB,
    AUDITED_KINDS
} audited_kind;

typedef struct audited_thing {
    uint64_t id;
    audited_kind kind; /* 0 in a free slot */
    bool exists, is_gone, has_ended;
    uint32_t peer;   /* an object's owner, or a stroke's author */
    uint32_t prefab; /* of an object */
    uint32_t total;  /* a stroke's points, or a blob's bytes */
    uint64_t fields; /* the sum of field_fingerprint() over an object's fields */
} audited_thing;

/* The shared world as an app would picture it from the events alone. All zero is empty. */
typedef struct thing_audit {
    audited_thing *slots;
    size_t used, capacity;
    uint32_t existing[AUDITED_KINDS];
    bool may_rewind; /* there has been a gap, so what was gone can be there again */
} thing_audit;

/* Returns the promise that the event breaks, or NULL. */
const char *thing_audit_check(thing_audit *audit, const arnet_event *event);
/* NULL unless it exists. */
const audited_thing *thing_audit_find(const thing_audit *audit, audited_kind kind, uint64_t id);
void thing_audit_clear(thing_audit *audit);

uint64_t bytes_fingerprint(uint64_t seed, const void *bytes, size_t size);
/* 0 for a field with no value. */
uint64_t field_fingerprint(const char *name, const arnet_value *value);

#endif
