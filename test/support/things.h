/* Objects, strokes, anchors and blobs for tests: making them, and looking them up. */
#ifndef SUPPORT_THINGS_H
#define SUPPORT_THINGS_H

#include "support/places.h"

#include <arnet/arnet.h>

/* A pointer to options with their size set: OPTIONS(spawn, .prefab = 7) */
#define OPTIONS(kind, ...)                                                                         \
    (&(arnet_##kind##_options){.size = sizeof(arnet_##kind##_options), __VA_ARGS__})

/* These fail the test unless the call works, and return the id. */
#define SPAWN(p, ...) must_spawn(p, OPTIONS(spawn, __VA_ARGS__))
#define BEGIN_STROKE(p, ...) must_begin_stroke(p, OPTIONS(stroke, __VA_ARGS__))
#define SET_ANCHOR(p, ...) must_set_anchor(p, OPTIONS(anchor, __VA_ARGS__))
uint64_t must_spawn(const player *p, const arnet_spawn_options *options);
uint64_t must_begin_stroke(const player *p, const arnet_stroke_options *options);
uint64_t must_set_anchor(const player *p, const arnet_anchor_options *options);
#define SET_LIMITS(host, ...)                                                                      \
    assert_ok(arnet_set_limits((host)->node,                                                       \
                               &(arnet_limits){.size = sizeof(arnet_limits), __VA_ARGS__}))

/* Begins a stroke and appends a scribble. */
uint64_t draw(const player *p, uint32_t points);
/* Puts bytes of noise that follow from their size. */
uint64_t put_noise(const player *p, const char *name, uint32_t size);

/* Appends points that jump about within a metre, and so hardly compress. */
int32_t scribble(const player *p, uint64_t stroke, uint32_t count);
/* Whether the player has all the bytes that put_noise() gave. */
bool holds_noise(const player *p, uint64_t blob, uint32_t size);

/* These fail the test unless the player has the thing. */
arnet_object_info object_at(const player *p, uint64_t object);
arnet_stroke_info stroke_at(const player *p, uint64_t stroke);
arnet_anchor_info anchor_at(const player *p, uint64_t anchor);
arnet_blob_info blob_at(const player *p, uint64_t blob);
int32_t object_field_at(const player *p, uint64_t object, const char *name);
arnet_value object_value_at(const player *p, uint64_t object, const char *name);
int32_t write_object_int(const player *p, uint64_t object, const char *name, int64_t value);

bool has_object(const player *p, uint64_t object);
bool has_stroke(const player *p, uint64_t stroke);
bool has_anchor(const player *p, uint64_t anchor);
bool has_blob(const player *p, uint64_t blob);

/* Awaits the player's next ARNET_EVENT_DENIED. */
#define assert_denied(p, thing, error)                                                             \
    do {                                                                                           \
        const logged_event *denial = await_event(p, ARNET_EVENT_DENIED);                           \
        assert_int_equal(denial->id, thing);                                                       \
        assert_result(denial->code, error);                                                        \
    } while (0)

/* Takes rights from a guest. It learns of that only once the world runs. */
void withhold(const player *host, const player *guest, uint32_t rights);
/* A new node with the identity of `old`, whose own node ends. */
player *restarted(player *old);
bool is_identity_of(const player *p, const uint8_t *identity);

/* 1 to ARNET_MAX_NAME + 1 letters; valid until the next call. */
const char *name_of_length(size_t length);

#endif
