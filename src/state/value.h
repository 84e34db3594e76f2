/* A field's value: its rules, and its form on the wire. A value never owns its data. */
#ifndef STATE_VALUE_H
#define STATE_VALUE_H

#include "base/wire.h"

#include <arnet/field.h>

static inline bool value_has_data(int32_t kind) {
    return kind == ARNET_KIND_TEXT || kind == ARNET_KIND_BYTES;
}

/* A copy with zero in every member that its kind does not use. */
arnet_value value_cleaned(const arnet_value *value);

/* These take cleaned values. */

/* NULL if the value is one that a field may hold, size apart; otherwise what is wrong with it. */
const char *value_mistake(const arnet_value *value);
bool value_equal(const arnet_value *a, const arnet_value *b);

static inline uint32_t value_room(const arnet_value *value) {
    return 16 + value->data_size;
}
void value_write(writer *out, const arnet_value *value);

/* The data stays in the reader's bytes. A value that breaks the rules fails the reader. */
arnet_value value_read(reader *in, int32_t kind);

#endif
