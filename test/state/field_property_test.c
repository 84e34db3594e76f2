/* On any network, and whenever it joins, a guest sees a true history of the fields and ends with
 * the host's values. */
#include "state/values.h"
#include "support/property.h"

enum { FIELDS = 14, GUESTS = 4, FRAMES = 120 };

/* Each field's values follow from its index and a version that only rises, and tell the version.
 * Fields 0 and 1 are always written in the same frame. */
typedef struct follower {
    uint32_t versions[FIELDS]; /* by the events */
    bool joined;
} follower;

typedef struct history {
    uint32_t versions[FIELDS];
    follower followers[1 + GUESTS];
} history;

static const int32_t kinds[] = {ARNET_KIND_INT,  ARNET_KIND_BYTES, ARNET_KIND_FLOAT,
                                ARNET_KIND_TEXT, ARNET_KIND_VEC3,  ARNET_KIND_QUAT};

/* Its data is valid until the next call. */
static arnet_value value_at(uint32_t index, uint32_t version) {
    static char data[ARNET_MAX_FIELD_SIZE];
    arnet_value value = {.kind = version ? kinds[index % LENGTH(kinds)] : ARNET_KIND_NONE,
                         .integer = version,
                         .real = version,
                         .vector = {(float)version, -1, 0.5F, (float)index},
                         .data = data};
    dice d = {(uint64_t)version * FIELDS + index};
    if (value.kind == ARNET_KIND_BYTES) {
        value.data_size = 12 + dice_below(&d, dice_one_in(&d, 40) ? sizeof data - 12 : 600);
        dice_fill(&d, data, value.data_size);
    }
    int length = snprintf(data, 12, "%u", version);
    if (value.kind == ARNET_KIND_TEXT)
        value.data_size = (uint32_t)length;
    return value;
}

static uint32_t version_in(const arnet_value *value) {
    switch (value->kind) {
    case ARNET_KIND_NONE:
        return 0;
    case ARNET_KIND_INT:
        return (uint32_t)value->integer;
    case ARNET_KIND_FLOAT:
        return (uint32_t)value->real;
    case ARNET_KIND_TEXT:
    case ARNET_KIND_BYTES:
        return (uint32_t)strtoul(value->data, NULL, 10);
    default:
        return (uint32_t)value->vector[0];
    }
}

static const char *name_of(uint32_t index) {
    static char name[2];
    name[0] = (char)('a' + index);
    return name;
}

static uint32_t current_version(const player *p, uint32_t index) {
    arnet_value value = value_of(p, name_of(index));
    return version_in(&value);
}

static void follow_change(follower *f, const arnet_field_change *change) {
    uint32_t index = (uint32_t)(change->name[0] - 'a');
    assert_in_range(index, 0, FIELDS - 1);
    arnet_value expected = value_at(index, f->versions[index]);
    assert_true(values_are_equal(change->old_value, &expected));
    uint32_t version = version_in(change->new_value);
    assert_true(version > f->versions[index]);
    expected = value_at(index, version);
    assert_true(values_are_equal(change->new_value, &expected));
    f->versions[index] = version;
}

/* The host's messages list the versions at the time of sending. */
static void check_message_against_fields(const follower *f, const arnet_event *event) {
    const uint32_t *versions = event->data;
    assert_true(f->joined);
    for (uint32_t i = 0; i < FIELDS; i++)
        if (f->versions[i] < versions[i])
            FAIL("a message overtook version %u of field %u", versions[i], i);
}

static void follow(player *p, const arnet_event *event) {
    follower *f = p->user;
    if (event->kind == ARNET_EVENT_FIELD)
        follow_change(f, event->data);
    else if (event->kind == ARNET_EVENT_MESSAGE)
        check_message_against_fields(f, event);
    else if (event->kind == ARNET_EVENT_JOINED)
        f->joined = true;
    else if (event->kind != ARNET_EVENT_PEER_JOINED)
        FAIL("id %u got an event of kind %d, code %d", p->id, event->kind, event->code);
    assert_int_equal(current_version(p, 0), current_version(p, 1));
}

static void write_field(player *host, history *h, uint32_t index) {
    arnet_value value = value_at(index, ++h->versions[index]);
    assert_ok(arnet_field_set(host->node, field_of(host, name_of(index)), &value));
}

static void play_frame(player *host, history *h) {
    dice *d = &host->world->dice;
    for (uint32_t writes = dice_below(d, 5); writes > 0; writes--) {
        uint32_t index = dice_below(d, FIELDS);
        write_field(host, h, index);
        if (index < 2)
            write_field(host, h, 1 - index);
        if (dice_one_in(d, 12))
            assert_ok(arnet_send(host->node, ARNET_TO_OTHERS, 0, ARNET_RELIABLE_ORDERED,
                                 h->versions, sizeof h->versions));
    }
}

static player *add_follower(world *w, history *h) {
    player *p = world_add(w, PATIENT_NODE);
    p->user = &h->followers[w->player_count - 1];
    p->on_event = follow;
    p->keeps_no_log = true;
    roll_network(p, w->player_count == 1);
    assert_ok(w->player_count == 1 ? player_host(p, NULL)
                                   : player_join(p, w->players[0], WORLD_CODE));
    return p;
}

static bool is_up_to_date(const history *h, uint32_t guest) {
    const follower *f = &h->followers[guest];
    return f->joined && memcmp(f->versions, h->versions, sizeof h->versions) == 0;
}

static void write_while_guests_join(world *w, void *user) {
    history *h = memset(user, 0, sizeof *h);
    player *host = add_follower(w, h);
    for (uint32_t i = 2; i < FIELDS; i++)
        if (dice_one_in(&w->dice, 3))
            assert_ok(arnet_field_set_interval(host->node, field_of(host, name_of(i)),
                                               dice_below(&w->dice, 500 * MS)));
    add_follower(w, h);
    RUN_UNTIL(w, h->followers[1].joined);

    storm weather = {0};
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        play_frame(host, h);
        if (w->player_count < GUESTS && dice_one_in(&w->dice, FRAMES / 3))
            add_follower(w, h);
        for (uint64_t until = host->next_frame; host->next_frame == until; world_step(w))
            storm_step(&weather, host);
    }
    storm_end(&weather);
    add_follower(w, h);
    for (uint32_t guest = 1; guest < w->player_count; guest++) {
        RUN_UNTIL(w, is_up_to_date(h, guest));
        assert_true(has_converged(w->players[guest], host));
    }
    assert_memory_equal(h->followers[0].versions, h->versions, sizeof h->versions);
    world_run(w, 600 * MS); /* nothing stale may follow */
}

static void fields_converge_for_early_and_late_joiners(void **state) {
    static history h;
    for_each_seed(state, write_while_guests_join, &h);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROPERTY_TEST(fields_converge_for_early_and_late_joiners),
    };
    return RUN_TESTS(tests);
}
