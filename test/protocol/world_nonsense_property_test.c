/* Records, poses and saves of the shared world that are nearly right. The receiver stays sound, and
 * what a host accepts, it can pass on and save. */
#include "protocol/forger.h"
#include "support/inventory.h"
#include "support/property.h"
#include "support/whims.h"

static void damage(dice *d, uint8_t *bytes, uint32_t size) {
    static const uint8_t edges[] = {0, 1, 2, 3, 0x7f, 0x80, 0xff};
    uint8_t *victim = bytes + dice_below(d, dice_one_in(d, 2) ? size : min32(size, 16));
    if (dice_one_in(d, 2))
        *victim = edges[dice_below(d, LENGTH(edges))];
    else
        *victim ^= (uint8_t)(1 << dice_below(d, 8));
}

/* Makes a real call, and damages the record that it queued. */
static void garble_a_call(player *from, const player *to) {
    struct link *link = &forger_line(from, to)->link;
    forge_record(from, to, LOG_LANE, (envelope){.control = 100}, "", 0); /* which is skipped */
    buffer *queued = link_reserve_batch(link, LOG_LANE, 0)->bytes;
    const uint32_t head = queued->filled + 2;
    act_on_a_whim(from);
    if (queued->filled > head)
        damage(&from->world->dice, queued->data + head, queued->filled - head);
}

static const thing *roll_thing(const player *p) {
    const list_item *place = p->node->world.order.first;
    while (place && place->next && !dice_one_in(&p->world->dice, 12))
        place = place->next;
    return place ? OWNER(place, thing, in_order) : NULL;
}

/* A record of any kind that begins with a real id, or the damaged description of a real thing. */
static void send_record(const player *from, const player *to) {
    static uint8_t content[64 * KIB];
    dice *d = &from->world->dice;
    writer out = writer_over(content, sizeof content);
    const thing *subject = roll_thing(from);
    unsigned kind = dice_between(d, CONTROL_FIRST_STATE, CONTROL_FETCH);
    if (subject && dice_one_in(d, 2)) {
        kind = class_of(subject->kind)->record;
        class_of(subject->kind)->write(&out, subject, false);
        damage(d, content, writer_size(&out));
    } else {
        write_id(&out, subject ? subject->id : 0);
        for (uint32_t count = dice_below(d, 30); count > 0; count--)
            write_varint(&out,
                         dice_one_in(d, 12) ? dice_roll(d) >> dice_below(d, 64) : dice_below(d, 4));
    }
    const bool is_of_a_blob = kind == CONTROL_BLOB || kind == CONTROL_PIECE;
    forge_record(from, to, is_of_a_blob && dice_one_in(d, 2) ? BLOB_LANE : LOG_LANE,
                 (envelope){.control = kind}, content, writer_size(&out));
}

/* A key for something that moves, and then differences from it, at any time. */
static void send_poses(const player *from, const player *to) {
    dice *d = &from->world->dice;
    const thing *subject = roll_thing(from);
    const bool is_object = subject && subject->kind == THING_OBJECT;
    const pose_label label = {is_object ? subject->id : from->id,
                              is_object ? ((const mover *)subject)->tenure : 0};
    pose_sample sample = {.time = dice_one_in(d, 4) ? MAX_SAMPLE_TIME >> dice_between(d, 1, 40)
                                                    : arnet_session_time(from->node) / MS};
    const uint32_t gap = dice_between(d, 1, 4);
    pose_history history = {0};
    pose_receipts known = {0};
    for (int i = 0; i < 4; i++) {
        const arnet_pose pose = roll_place(d, (float)(ARNET_MAX_DISTANCE >> dice_below(d, 14)));
        sample_set_pose(&sample, &pose);
        sample.time += 1 + dice_below(d, 1U << dice_below(d, 16));
        history_add(&history, &sample);
        uint8_t bytes[2 * POSE_CODE_MAX];
        bit_writer bits = {.at = bytes};
        put_gamma(&bits, gap);
        pose_encode(&bits, &history, 0, known, &label);
        pose_receipts_add(&known, history.newest);
        const uint32_t size = (uint32_t)(bit_writer_finish(&bits) - bytes);
        if (dice_one_in(d, 8))
            damage(d, bytes, size);
        forge_latest(from, to, is_object ? TOPIC_OBJECTS : TOPIC_CAMERAS, bytes, size);
    }
}

static void draw_everything(player *p) {
    arnet_pose_sample samples[32];
    int32_t count = arnet_sample_poses(p->node, samples, LENGTH(samples), sizeof *samples);
    for (int32_t i = 0; i < count && i < (int32_t)LENGTH(samples); i++) {
        assert_true(isfinite(metres_apart(&samples[i].pose, AT(0, 0, 0))));
        assert_true(isfinite(degrees_apart(&samples[i].pose, AT(0, 0, 0))));
    }
}

static trio lively_trio(world *w) {
    trio t = world_trio(w, NULL);
    for (uint32_t i = 0; i < 90; i++) {
        w->players[i % 3]->on_frame = draw_everything;
        act_on_a_whim(w->players[i % 3]);
        if (i % 10 == 9)
            world_step(w);
    }
    world_run(w, 50 * MS);
    return t;
}

static void talk_nonsense(player *from, player *to) {
    dice *d = &from->world->dice;
    for (int i = 0; i < 30 && forger_still_talks(from, to); i++) {
        if (dice_one_in(d, 5))
            send_record(from, to);
        else if (dice_one_in(d, 4))
            send_poses(from, to);
        else
            garble_a_call(from, to);
        act_on_a_whim(to);
        world_step(from->world);
    }
}

static void assert_can_be_shared_and_saved(player *host) {
    player *late = world_add_guest(host, NULL);
    late->on_frame = draw_everything;
    settle(host);
    assert_int_equal(arnet_state(late->node), ARNET_STATE_IN_SESSION);
    assert_survives_a_save(host);
}

static void guest_talks_nonsense(world *w, void *user) {
    (void)user;
    trio t = lively_trio(w);
    t.alice->dispatches = true; /* which spares her own events the audit */
    talk_nonsense(t.alice, t.host);
    player_destroy_node(t.alice);
    assert_int_equal(await_event(t.bob, ARNET_EVENT_PEER_LEFT)->peer, t.alice->id);
    assert_can_be_shared_and_saved(t.host);
    assert_int_equal(arnet_state(t.bob->node), ARNET_STATE_IN_SESSION);
}

/* A host is trusted, so the events that its lies cause need not add up. */
static void host_talks_nonsense(world *w, void *user) {
    (void)user;
    trio t = lively_trio(w);
    t.host->dispatches = t.alice->dispatches = true;
    player_destroy_node(t.bob);
    talk_nonsense(t.host, t.alice);
    player_destroy_node(t.host);
    world_run(w, SECONDS); /* she succeeds it, unless its nonsense has put her out */
    arnet_leave(t.alice->node, 0);
    RUN_UNTIL(w, arnet_state(t.alice->node) == ARNET_STATE_IDLE);
    inventory readable = take_inventory(t.alice);
    inventory_free(&readable);

    t.alice->dispatches = false;
    event_audit_clear(&t.alice->audit);
    player *other = world_add_host(w, NULL);
    SPAWN(other, .prefab = 1);
    assert_ok(player_join(t.alice, other, WORLD_CODE));
    assert_int_equal(await_verdict(t.alice), ARNET_REASON_NONE);
    assert_no_difference(worlds_difference(other, t.alice, COMPARE_ALL));
}

/* A save of the host's things, nearly always damaged beneath its checksum. Returns the size. */
static uint32_t write_damaged_save(const player *host, uint8_t *file, uint32_t room) {
    static uint8_t chunk[256 * KIB];
    static uint8_t content[64 * KIB];
    dice *d = &host->world->dice;
    writer records = writer_over(chunk, sizeof chunk);
    const thing *victim = dice_one_in(d, 20) ? NULL : roll_thing(host);
    for (const list_item *place = host->node->world.order.first; place; place = place->next) {
        const thing *each = OWNER(place, thing, in_order);
        if (each != victim && (each->kind == THING_CAMERA || each->kind == THING_BLOB))
            continue;
        writer one = writer_over(content, sizeof content);
        class_of(each->kind)->write(&one, each, true);
        if (each == victim)
            damage(d, content, writer_size(&one));
        record_write_control_head(&records, class_of(each->kind)->record, writer_size(&one));
        write_bytes(&records, content, writer_size(&one));
    }
    writer out = writer_over(file, room);
    write_bytes(&out, "ARNETSAV\1\0\0\0", 12);
    record_write_control_head(&out, CONTROL_PACKED,
                              varint_size(writer_size(&records)) + writer_size(&records));
    write_counted(&out, chunk, writer_size(&records));
    crypto_digest(out.at, 32, NULL, file, writer_size(&out));
    return writer_size(&out) + 32;
}

static void load_nonsense(world *w, void *user) {
    static uint8_t file[300 * KIB];
    uint64_t *refusals = user;
    player *author = world_add_host(w, NULL);
    for (int i = 0; i < 60; i++)
        act_on_a_whim(author);
    player *host = world_add_host(w, NULL);
    player *idle = world_add(w, NULL);
    int32_t result = ARNET_ERROR_MALFORMED;
    for (int tries = 0; result == ARNET_ERROR_MALFORMED && tries < 1000; tries++) {
        assert_no_difference(worlds_difference(host, idle, COMPARE_ALL));
        result = arnet_load_bytes(host->node, file, write_damaged_save(author, file, sizeof file));
        *refusals += result == ARNET_ERROR_MALFORMED;
    }
    assert_ok(result);
    player_destroy_node(author);
    assert_can_be_shared_and_saved(host);
}

static void a_guests_nonsense_leaves_the_others_one_sound_world(void **state) {
    for_each_seed(state, guest_talks_nonsense, NULL);
}

static void a_hosts_nonsense_leaves_the_guests_world_readable_and_its_node_usable(void **state) {
    for_each_seed(state, host_talks_nonsense, NULL);
}

static void a_forged_save_is_refused_whole_or_gives_a_sound_world(void **state) {
    uint64_t refusals = 0;
    uint64_t seeds = for_each_seed(state, load_nonsense, &refusals);
    assert_true(refusals >= seeds / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROPERTY_TEST(a_guests_nonsense_leaves_the_others_one_sound_world),
        PROPERTY_TEST(a_hosts_nonsense_leaves_the_guests_world_readable_and_its_node_usable),
        PROPERTY_TEST(a_forged_save_is_refused_whole_or_gives_a_sound_world),
    };
    return RUN_TESTS(tests);
}
