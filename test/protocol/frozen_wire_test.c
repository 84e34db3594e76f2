/* The wire protocol, frozen. wire1.txt has every datagram of one scripted session of three nodes,
 * as version 1 sent them, and is never changed.
 *
 * Each of today's nodes plays its part against the recording of the other two, and must end with
 * the events and the world that it has among its own kind. That holds what we read. What we send is
 * held by a digest: if it changes, make sure that a released node would understand, and update it.
 *
 * To record a later version, set ARNET_RECORD to a new file's name. */
#include "protocol/forger.h"
#include "support/inventory.h"

#include <inttypes.h>
#include <sodium.h>

#define RECORDING "test/protocol/wire1.txt"
#define DIGEST_OF_WHAT_WE_SEND UINT64_C(0x1559a65296412d20)

enum { HOST, ALICE, BOB, PARTS, ALL_PARTS = PARTS };
/* In milliseconds. What zstd makes of the same bytes depends on its version. */
enum { FIRST_COMPRESSION = 2700, CRASH = 3600, END = 7000 };

typedef struct performance {
    world *world;
    uint32_t live; /* the part that is played, or ALL_PARTS */
    uint64_t start, digest;
    FILE *out;
} performance;

/* The same for each request of one size, so that keys do not depend on the order of requests. */
static void constant_random(void *part, uint8_t *bytes, uint32_t size) {
    dice_fill(&(dice){*(const uint64_t *)part << 16 | size}, bytes, size);
}

static int32_t note_datagram(void *user, int32_t from, int32_t to, const uint8_t *data,
                             uint32_t size) {
    performance *show = user;
    uint64_t time = (world_now(show->world) - show->start) / MS;
    char hex[2 * ARNET_MAX_DATAGRAM + 1];
    if (time == CRASH && from == ALICE + 1)
        return 0;
    if (time < FIRST_COMPRESSION)
        show->digest = bytes_fingerprint(show->digest, data, size);
    if (show->out)
        fprintf(show->out, "%" PRIu64 " %d %d %s\n", time, from, to,
                sodium_bin2hex(hex, sizeof hex, data, size));
    return show->live == ALL_PARTS;
}

static performance begin(world *w, uint32_t live) {
    static uint64_t numbers[PARTS] = {HOST, ALICE, BOB};
    for (uint32_t part = 0; part < PARTS; part++) {
        const char name[] = {"hab"[part], '\0'};
        player *p = world_add(w, &(arnet_node_options){.name = name,
                                                       .app_id = "frozen",
                                                       .timeout = SECONDS,
                                                       .random = constant_random,
                                                       .random_user = &numbers[part]});
        p->node->session.terms.features = 0; /* not every machine has AES */
        p->frozen = live != ALL_PARTS && live != part;
        SET_LINK(p, ARNET_SIM_UP, .delay = 30 * MS);
    }
    return (performance){.world = w, .live = live, .start = world_now(w)};
}

static void make_things(player *p) {
    const char name[] = {(char)('0' + p->id), '\0'};
    uint64_t wall = SET_ANCHOR(p, .name = name, .pose = AT(1, 2, 3), .data = "map", .data_size = 3);
    uint64_t ball = SPAWN(p, .prefab = 9, .anchor = wall, .payload = "red", .payload_size = 3,
                          .flags = ARNET_OBJECT_OWNER_WRITES | ARNET_OBJECT_OUTLIVES_OWNER);
    assert_ok(write_object_int(p, ball, "health", -5));
    uint64_t line = BEGIN_STROKE(p, .color = 0x11223344, .width = 0.5F);
    assert_ok(arnet_stroke_append(p->node, line, (float[]){0, 0, 0, 1, 0.5F, 0, 2, 1.5F, -4}, 3));
    put_noise(p, name, 100);
    assert_ok(arnet_set_localization(p->node, ARNET_LOCALIZATION_STABLE));
    for (int32_t mode = 0; mode < 4; mode++)
        assert_ok(SEND(p, .to = ARNET_TO_OTHERS, .mode = mode, .type = 300, .data_size = 10));
    assert_ok(
        SEND(p, .to = ARNET_TO_LIST, .peers = (uint32_t[]){1, 2, 3}, .peer_count = 3, .type = 4));
}

static void act_as_host(player *p, uint32_t time) {
    if (time == 0) {
        assert_ok(player_host(p, NULL));
        assert_ok(arnet_field_set_text(p->node, arnet_field(p->node, "game", "title"), "frozen"));
        assert_ok(arnet_despawn(p->node, SPAWN(p, .key = "gone")));
        SPAWN(p, .key = "door", .flags = ARNET_OBJECT_LOCKED);
    } else if (time == 1600) {
        assert_ok(arnet_set_rights(p->node, 3, ~ARNET_RIGHT_SPAWN_FOR_HOST));
        assert_ok(arnet_set_code(p->node, "SECOND"));
        assert_ok(arnet_ban(p->node, (uint8_t[ARNET_KEY_SIZE]){1}, 1));
        SET_LIMITS(p, .anchors = 1);
    } else if (time == 2200) {
        assert_ok(arnet_hand_over(p->node, 2));
    } else if (time == 6000) {
        assert_ok(arnet_kick(p->node, 2, 7, "bye"));
    }
}

static void act_as_guest(player *p, uint32_t part, uint32_t time) {
    static const uint8_t zeroes[5000];
    if (time == (part == ALICE ? 0 : 400))
        assert_ok(player_join(p, p->world->players[HOST], WORLD_CODE));
    if (part == ALICE && time == CRASH)
        player_crash(p);
    if (part == ALICE)
        return;
    if (time == 1800) {
        assert_ok(arnet_claim(p->node, id_from(2, 1)));
        assert_ok(arnet_blob_fetch(p->node, arnet_blob_id("2")));
        SET_ANCHOR(p, .name = "one too many");
    } else if (time == 3200) {
        assert_ok(
            arnet_send(p->node, ARNET_TO_OTHERS, 5, ARNET_RELIABLE_ORDERED, zeroes, sizeof zeroes));
        assert_ok(SEND(p, .to = ARNET_TO_HOST, .channel = 2, .type = 6, .data_size = 1600));
    } else if (time == 5800) {
        assert_ok(arnet_blob_fetch(p->node, arnet_blob_id("3")));
        assert_ok(arnet_suspend(p->node, 0));
    }
}

static void act(player *p, uint32_t part, uint32_t time) {
    if (time == 1000)
        make_things(p);
    if (time >= 1200 && time < 1500 && time % 50 == 0) {
        assert_ok(arnet_camera_move(p->node, AT((float)time / 1024, 1, 0), 0));
        assert_ok(arnet_object_move(p->node, id_from(p->id, 1), AT(0, (float)time / 512, 0)));
    }
    if (part == HOST)
        act_as_host(p, time);
    else
        act_as_guest(p, part, time);
}

typedef struct recorded {
    uint32_t time;
    int32_t from, to;
    uint8_t bytes[ARNET_MAX_DATAGRAM];
    size_t size;
} recorded;

static bool read_datagram(FILE *in, recorded *next) {
    char line[2 * ARNET_MAX_DATAGRAM + 32];
    char *at = in ? fgets(line, sizeof line, in) : NULL;
    if (!at)
        return false;
    next->time = (uint32_t)strtoul(at, &at, 10) + 30;
    next->from = (int32_t)strtol(at, &at, 10);
    next->to = (int32_t)strtol(at, &at, 10);
    return sodium_hex2bin(next->bytes, sizeof next->bytes, at, strlen(at), " \n", &next->size,
                          NULL) == 0;
}

/* The recording acknowledges all that version 1 sent, and we may have sent less. */
static void keep_up_with(const player *live, const recorded *own) {
    const session *self = &live->node->session;
    uint32_t cursor = 0;
    for (connection *line = NULL; (line = map_next(&self->connections, &cursor));) {
        recovery *sent = &line->link.recovery;
        while (line->link.keyed &&
               line->link.remote_id == packet_link_id(own->bytes, (uint32_t)own->size) &&
               (int16_t)((uint64_t)(own->bytes[5] | own->bytes[6] << 8) - sent->next_number) >= 0) {
            assert_true(recovery_reserve(sent));
            recovery_on_sent(sent, PACKET_MIN, 0, NEEDS_NO_ACK, self->now);
        }
    }
}

static void replay(const performance *show, const recorded *datagram) {
    const player *live = show->world->players[show->live];
    arnet_address from = player_address(show->world->players[datagram->from - 1]);
    if (datagram->from == live->station && live->node)
        keep_up_with(live, datagram);
    if (datagram->to == live->station)
        assert_ok(arnet_sim_inject(show->world->sim, &from, datagram->to, datagram->bytes,
                                   (uint32_t)datagram->size));
}

static void perform(performance *show, FILE *in) {
    world *w = show->world;
    w->tap = note_datagram;
    w->tap_user = show;
    recorded next;
    bool has_next = read_datagram(in, &next);
    for (uint32_t time = 0; time < END; time += WORLD_FRAME / MS) {
        for (; has_next && next.time <= time; has_next = read_datagram(in, &next))
            replay(show, &next);
        for (uint32_t part = 0; part < PARTS; part++) {
            if (!w->players[part]->frozen && w->players[part]->node)
                act(w->players[part], part, time);
            if (!w->players[part]->frozen && w->players[part]->node)
                player_frame(w->players[part]);
        }
        arnet_sim_advance(w->sim, WORLD_FRAME);
    }
    w->tap = NULL;
}

/* In any order, and without the reports of progress, which depend on timing. */
static uint64_t fingerprint_of_events(const player *p) {
    uint64_t sum = 0;
    for (size_t i = 0; i < seen(p, ANY_EVENT); i++) {
        const logged_event *e = nth_event(p, ANY_EVENT, i);
        const uint64_t members[] = {(uint64_t)e->kind, (uint64_t)e->code, e->peer, e->type, e->id,
                                    e->total};
        if (e->kind != ARNET_EVENT_BLOB_PROGRESS)
            sum += bytes_fingerprint(bytes_fingerprint(0, members, sizeof members), e->data,
                                     e->data_size);
    }
    return sum;
}

static void each_part_can_be_played_against_version_1(void **state) {
    performance together = begin(*state, ALL_PARTS);
    perform(&together, NULL);
    const player *bob = together.world->players[BOB];
    assert_int_equal(seen(bob, ARNET_EVENT_HOST_CHANGED), 2);
    assert_int_equal(seen(bob, ARNET_EVENT_DENIED), 1);
    assert_int_equal(last_event(bob, ARNET_EVENT_PEER_LEFT)->type, 7);
    uint64_t events[PARTS];
    for (uint32_t part = 0; part < PARTS; part++)
        events[part] = fingerprint_of_events(together.world->players[part]);
    inventory expected = take_inventory(bob);

    for (uint32_t part = 0; part < PARTS; part++) {
        performance alone = begin(world_renew(state, 1), part);
        FILE *in = fopen(RECORDING, "r");
        assert_non_null(in);
        perform(&alone, in);
        fclose(in);
        assert_int_equal(fingerprint_of_events(alone.world->players[part]), events[part]);
        if (part == ALICE)
            continue;
        inventory held = take_inventory(alone.world->players[part]);
        assert_no_difference(inventory_difference(&expected, &held, COMPARE_ALL));
        inventory_free(&held);
    }
    inventory_free(&expected);
}

static void what_we_send_has_not_changed_unseen(void **state) {
    performance show = begin(*state, ALL_PARTS);
    const char *file = getenv("ARNET_RECORD");
    show.out = file ? fopen(file, "wx") : NULL;
    perform(&show, NULL);
    if (show.out)
        fclose(show.out);
    assert_int_equal(show.digest, DIGEST_OF_WHAT_WE_SEND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(each_part_can_be_played_against_version_1),
        WORLD_TEST(what_we_send_has_not_changed_unseen),
    };
    return RUN_TESTS(tests);
}
