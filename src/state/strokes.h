/* Strokes. strokes.c keeps them, stroke_sync.c has their records, and stroke_send.c paces them. */
#ifndef STATE_STROKES_H
#define STATE_STROKES_H

#include "base/map.h"
#include "space/point_code.h"
#include "state/thing.h"

#include <arnet/stroke.h>

typedef struct stroke {
    thing thing;
    uint64_t anchor;
    uint32_t color;
    float width;
    uint8_t identity[ARNET_KEY_SIZE];
    buffer *code;      /* of its points; NULL before the first */
    point_cursor end;  /* once it has ended, only the index and the position are kept up */
    point_cursor read; /* where the app stopped reading, so that it goes on from there */
    bool ended;
    uint32_t data_size;
    uint8_t data[]; /* the app's */
} stroke;

typedef struct stroke_store {
    uint64_t point_count;
} stroke_store;

/* The strokes that one link has yet to send the end of. */
typedef struct stroke_link {
    list waiting;
    map by_id;
    uint64_t due_at;
} stroke_link;

enum { POINTS_PER_RECORD = 256, GROWTH_ROOM = 3 + POINT_CODE_MAX * POINTS_PER_RECORD };

/* A stroke's beginning. The data and the identity are not its own. */
typedef struct stroke_plan {
    uint64_t id, anchor;
    uint32_t color;
    float width;
    const uint8_t *identity;
    reader data;
} stroke_plan;

extern const thing_class stroke_class;

/* strokes.c */
stroke *stroke_create(world_state *state, const stroke_plan *plan);
bool stroke_add_point(world_state *state, stroke *self, const int32_t point[3]);
/* Counts the points from `first_new` on, and raises the event. */
void stroke_grew(world_state *state, stroke *self, uint32_t first_new, int32_t happened);
/* Moves a cursor on by a point, which the stroke has. */
void stroke_step(const stroke *self, point_cursor *at);
uint32_t stroke_read(stroke *self, uint32_t first, float *points, uint32_t capacity);
void stroke_remove(world_state *state, stroke *gone);

/* Fills in the plan's id and identity. */
int32_t stroke_begin(world_state *state, stroke_plan *plan);
int32_t stroke_append(world_state *state, stroke *self, const float *points, uint32_t count,
                      bool ends);
int32_t stroke_erase(world_state *state, stroke *self);

/* stroke_sync.c */
uint32_t stroke_room(const thing *self);
void stroke_describe(writer *out, const thing *self, bool saving);
void stroke_share_beginning(world_state *state, const stroke *fresh, const partner *except);
/* The code between two places, moved to begin on a byte. */
void stroke_write_growth(writer *out, const stroke *self, const point_cursor *from,
                         const point_cursor *to, bool ends);
int32_t stroke_request(partner *from, reader *in);
int32_t points_request(partner *from, reader *in);
int32_t stroke_apply(world_state *state, reader *in);
int32_t stroke_merge(world_state *state, reader *in);
int32_t points_apply(world_state *state, reader *in);

/* stroke_send.c */
/* `source` is the partner that it came from, if any. */
void stroke_share_growth(world_state *state, const stroke *grown, const point_cursor *before,
                         const partner *source);
void stroke_stop_sharing(world_state *state, const stroke *gone);
void stroke_link_free(partner *other);
void strokes_publish(world_state *state, bool all);
uint64_t strokes_deadline(const world_state *state);
void strokes_author_left(world_state *state, uint32_t id);

#endif
