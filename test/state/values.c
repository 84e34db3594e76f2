#include "state/values.h"

int32_t field_of(const player *p, const char *name) {
    int32_t field = arnet_field(p->node, "game", name);
    assert_true(field > 0);
    return field;
}

arnet_value value_of(const player *p, const char *name) {
    arnet_value value;
    assert_ok(arnet_field_get(p->node, field_of(p, name), &value));
    return value;
}

void set_int(const player *host, const char *name, int64_t value) {
    assert_ok(arnet_field_set_int(host->node, field_of(host, name), value));
}

int32_t set_noise(const player *host, const char *name, uint64_t seed, uint32_t size) {
    static uint8_t noise[ARNET_MAX_FIELD_SIZE + 1];
    dice_fill(&(dice){seed}, noise, size);
    return arnet_field_set_bytes(host->node, field_of(host, name), noise, size);
}

static bool same_bits(const void *a, const void *b, size_t size) {
    return size == 0 || memcmp(a, b, size) == 0;
}

bool values_are_equal(const arnet_value *a, const arnet_value *b) {
    if (a->kind != b->kind)
        return false;
    switch (a->kind) {
    case ARNET_KIND_INT:
    case ARNET_KIND_BOOL:
        return a->integer == b->integer;
    case ARNET_KIND_FLOAT:
        return same_bits(&a->real, &b->real, sizeof a->real);
    case ARNET_KIND_TEXT:
    case ARNET_KIND_BYTES:
        return a->data_size == b->data_size && same_bits(a->data, b->data, a->data_size);
    case ARNET_KIND_VEC3:
        return same_bits(a->vector, b->vector, 3 * sizeof(float));
    case ARNET_KIND_QUAT:
        return same_bits(a->vector, b->vector, 4 * sizeof(float));
    default:
        return true;
    }
}

bool has_converged(const player *guest, const player *host) {
    static int32_t fields[ARNET_MAX_FIELDS];
    int32_t count = arnet_get_fields(host->node, NULL, fields, ARNET_MAX_FIELDS);
    if (arnet_get_fields(guest->node, NULL, NULL, 0) != count)
        return false;
    for (int32_t i = 0; i < count; i++) {
        int32_t twin = arnet_field(guest->node, arnet_field_group(host->node, fields[i]),
                                   arnet_field_name(host->node, fields[i]));
        arnet_value theirs;
        arnet_value ours;
        assert_ok(arnet_field_get(host->node, fields[i], &theirs));
        assert_ok(arnet_field_get(guest->node, twin, &ours));
        if (!values_are_equal(&ours, &theirs))
            return false;
    }
    return true;
}
