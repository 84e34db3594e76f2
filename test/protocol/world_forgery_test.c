/* A modified library gains no authority over the shared world. Where Alice's record is refused, the
 * same bytes from Bob are taken, which shows that it was the sender that was refused. */
#include "base/text.h"
#include "protocol/forger.h"
#include "support/inventory.h"

/* Valid until the next call. */
static writer blank(void) {
    static uint8_t content[256];
    return writer_over(content, sizeof content);
}

static writer about(uint64_t id) {
    writer out = blank();
    write_id(&out, id);
    return out;
}

static void tell_host(trio t, const player *from, control_kind kind, writer content) {
    unsigned lane = kind == CONTROL_BLOB ? BLOB_LANE : LOG_LANE;
    forge_record(from, t.host, lane, (envelope){.control = kind}, content.start,
                 writer_size(&content));
    world_run(t.world, 200 * MS);
}

/* Alice's record must change nothing for the others, beyond perhaps her own removal. */
static void assert_no_effect(trio t, control_kind kind, writer content) {
    inventory before = take_inventory(t.host);
    world_forget_events(t.world);
    tell_host(t, t.alice, kind, content);
    inventory after = take_inventory(t.host);
    assert_no_difference(inventory_difference(&before, &after, COMPARE_ALL));
    assert_int_equal(seen(t.bob, ANY_EVENT), seen(t.bob, ARNET_EVENT_PEER_LEFT));
    inventory_free(&before);
    inventory_free(&after);
}

static void assert_refused(trio t, control_kind kind, writer content, int32_t error) {
    assert_no_effect(t, kind, content);
    assert_result(last_event(t.alice, ARNET_EVENT_DENIED)->code, error);
}

static void assert_dropped(trio t, control_kind kind, writer content) {
    assert_no_effect(t, kind, content);
    assert_int_equal(last_event(t.bob, ARNET_EVENT_PEER_LEFT)->code, ARNET_REASON_PROTOCOL);
}

static pose_sample sample_at(const player *p, int32_t millimetres) {
    return (pose_sample){
        .time = arnet_session_time(p->node) / MS, .position = {millimetres}, .resting = true};
}

static void write_identity(writer *out, const player *p) {
    write_bytes(out, p->node->session.self->identity, KEY_SIZE);
}

static void a_guest_cannot_remove_what_is_anothers(void **state) {
    trio t = world_trio(*state, NULL);
    const uint64_t ids[] = {SPAWN(t.bob, .prefab = 1), draw(t.bob, 3),
                            SET_ANCHOR(t.bob, .name = "wall"), put_noise(t.bob, "map", 5)};
    settle(t.host);
    for (size_t i = 0; i < LENGTH(ids); i++) {
        writer out = about(ids[i]);
        write_varint(&out, i == 0); /* an object's tenure */
        assert_refused(t, CONTROL_REMOVE, out,
                       i == 0 ? ARNET_ERROR_CONFLICT : ARNET_ERROR_NOT_AUTHORITY);
        tell_host(t, t.bob, CONTROL_REMOVE, out);
    }
    assert_no_difference(worlds_difference(t.host, world_add(t.world, NULL), COMPARE_ALL));
}

static void nobody_removes_a_camera_or_the_memory_of_a_key(void **state) {
    trio t = world_trio(*state, NULL);
    assert_ok(arnet_camera_move(t.bob->node, AT(1, 0, 0), 0));
    const uint64_t ids[] = {t.bob->id, SPAWN(t.host, .key = "coin")};
    assert_ok(arnet_despawn(t.host->node, ids[1]));
    settle(t.host);
    for (size_t i = 0; i < LENGTH(ids); i++) {
        writer out = about(ids[i]);
        write_varint(&out, 1);
        assert_refused(t, CONTROL_REMOVE, out, ARNET_ERROR_NOT_FOUND);
    }
    assert_true(is_shown(t.host, t.bob->id));
    assert_false(has_object(t.host, SPAWN(t.host, .key = "coin")));
}

static writer conveyance(uint64_t id, const player *taker) {
    const pose_sample far_away = sample_at(taker, 9000);
    writer out = about(id);
    write_varint(&out, taker->id);
    write_varint(&out, 1);
    sample_write(&out, &far_away);
    return out;
}

static void a_guest_cannot_give_anothers_object_or_claim_a_locked_one(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t sword = SPAWN(t.bob, .flags = ARNET_OBJECT_LOCKED);
    settle(t.host);
    assert_refused(t, CONTROL_OWNER, conveyance(sword, t.alice), ARNET_ERROR_NOT_PERMITTED);
    assert_refused(t, CONTROL_OWNER, conveyance(sword, t.host), ARNET_ERROR_CONFLICT);
    tell_host(t, t.bob, CONTROL_OWNER, conveyance(sword, t.host));
    assert_int_equal(object_at(t.host, sword).owner, t.host->id);
}

static writer spawning(uint64_t id, const player *owner) {
    const pose_sample place = sample_at(owner, 0);
    writer out = blank();
    write_text(&out, "");
    write_id(&out, id);
    write_fixed(&out, 0, 3); /* flags, prefab, smoothing */
    write_varint(&out, owner->id);
    write_varint(&out, 1);
    write_floats(&out, (float[]){1, 1, 1}, 3);
    write_counted(&out, "", 0);
    sample_write(&out, &place);
    return out;
}

static void a_guest_spawns_only_for_itself_and_under_its_own_ids(void **state) {
    trio t = world_trio(*state, NULL);
    const uint64_t own = id_from(t.alice->id, 1);
    const uint64_t bobs = id_from(t.bob->id, 1);
    tell_host(t, t.alice, CONTROL_OBJECT, spawning(own, t.bob));
    assert_int_equal(object_at(t.bob, own).owner, t.alice->id);
    assert_ok(arnet_give(t.host->node, own, t.bob->id)); /* she never made it, so is dropped */
    assert_int_equal(await_event(t.alice, ARNET_EVENT_LEFT)->code, ARNET_REASON_PROTOCOL);
    t.alice = world_add_guest(t.host, NULL);
    world_run(t.world, 200 * MS);
    assert_dropped(t, CONTROL_OBJECT, spawning(bobs, t.bob));
    tell_host(t, t.bob, CONTROL_OBJECT, spawning(bobs, t.bob));
    assert_true(has_object(t.host, bobs));
}

static writer beginning(uint64_t id, const player *author) {
    writer out = about(id);
    write_id(&out, 0);
    write_fixed(&out, 0, 8); /* colour and width */
    write_varint(&out, KEY_SIZE);
    write_identity(&out, author);
    write_fixed(&out, 0, 2); /* no data and no points */
    return out;
}

static void a_guest_cannot_bring_back_what_the_host_removed(void **state) {
    for (int is_stroke = 0; is_stroke < 2; is_stroke++) {
        trio t = world_trio(world_renew(state, 1), NULL);
        uint64_t id = is_stroke ? draw(t.alice, 3) : SPAWN(t.alice, .prefab = 1);
        settle(t.host);
        assert_ok((is_stroke ? arnet_stroke_erase : arnet_despawn)(t.host->node, id));
        settle(t.host);
        assert_dropped(t, is_stroke ? CONTROL_STROKE : CONTROL_OBJECT,
                       (is_stroke ? beginning : spawning)(id, t.alice));
    }
}

static void a_guest_cannot_go_on_with_anothers_stroke(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t line = draw(t.bob, 3);
    settle(t.host);
    writer ending = about(line);
    write_varint(&ending, 1);
    assert_dropped(t, CONTROL_POINTS, ending);
    tell_host(t, t.bob, CONTROL_POINTS, ending);
    assert_true(stroke_at(t.host, line).ended);
}

static writer anchoring(const char *name, const player *maker, float x) {
    writer out = blank();
    write_text(&out, name);
    write_identity(&out, maker);
    write_floats(&out, (float[]){x, 0, 0, 0, 0, 0, 1}, 7);
    write_counted(&out, "", 0);
    return out;
}

static writer empty_blob(const char *name, const player *owner) {
    writer out = blank();
    write_text(&out, name);
    write_identity(&out, owner);
    write_fixed(&out, 7, 8);
    write_varint(&out, 0);
    write_bytes(&out, (uint8_t[16]){0}, 16);
    return out;
}

static void naming_its_maker_gives_no_power_over_an_anchor_or_a_blob(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t wall = SET_ANCHOR(t.bob, .name = "wall");
    uint64_t chart = put_noise(t.bob, "map", 5);
    settle(t.host);
    assert_refused(t, CONTROL_ANCHOR, anchoring("wall", t.bob, 1), ARNET_ERROR_CONFLICT);
    assert_no_effect(t, CONTROL_BLOB, empty_blob("map", t.bob));
    tell_host(t, t.bob, CONTROL_ANCHOR, anchoring("wall", t.bob, 1));
    tell_host(t, t.bob, CONTROL_BLOB, empty_blob("map", t.bob));
    assert_place(anchor_at(t.host, wall).pose, AT(1, 0, 0));
    assert_int_equal(blob_at(t.host, chart).data_size, 0);
    assert_dropped(t, CONTROL_ANCHOR, anchoring("floor", t.alice, NAN));
}

static void a_guest_cannot_sign_its_work_with_anothers_identity(void **state) {
    trio t = world_trio(*state, NULL);
    const uint64_t line = id_from(t.alice->id, 1);
    tell_host(t, t.alice, CONTROL_STROKE, beginning(line, t.bob));
    tell_host(t, t.alice, CONTROL_BLOB, empty_blob("map", t.bob));
    tell_host(t, t.alice, CONTROL_ANCHOR, anchoring("wall", t.bob, 1));
    assert_true(is_identity_of(t.alice, stroke_at(t.bob, line).identity));
    assert_true(is_identity_of(t.alice, blob_at(t.bob, arnet_blob_id("map")).identity));
    assert_result(arnet_anchor_remove(t.bob->node, arnet_anchor_id("wall")),
                  ARNET_ERROR_NOT_AUTHORITY);
}

/* Sets "n" to 50, by the field's number, or with 0 by its object and name. */
static writer writing(uint64_t number, uint64_t id) {
    writer out = blank();
    write_varint(&out, number);
    if (!number) {
        write_id(&out, id);
        write_text(&out, "n");
    }
    write_varint(&out, 1);
    write_byte(&out, ARNET_KIND_INT);
    write_varint(&out, zigzag(50));
    return out;
}

static void a_guest_writes_only_the_fields_that_are_its_to_write(void **state) {
    trio t = world_trio(*state, NULL);
    const uint64_t ids[] = {0, SPAWN(t.alice, .prefab = 1),
                            SPAWN(t.bob, .flags = ARNET_OBJECT_OWNER_WRITES)};
    assert_ok(arnet_field_set_int(t.host->node, arnet_field(t.host->node, "", "n"), 1));
    settle(t.host);
    assert_ok(write_object_int(t.host, ids[1], "n", 1));
    assert_ok(write_object_int(t.bob, ids[2], "n", 1));
    settle(t.host);
    for (size_t i = 0; i < LENGTH(ids); i++) {
        assert_no_effect(t, CONTROL_WRITES, writing(0, ids[i]));
        assert_no_effect(t, CONTROL_WRITES, writing(i + 1, 0));
    }
    assert_int_equal(peer_info(t.host, t.alice).rejected, 4); /* Bob's might have been a race */
    tell_host(t, t.bob, CONTROL_WRITES, writing(3, 0));
    assert_int_equal(object_value_at(t.host, ids[2], "n").integer, 50);
}

static void a_guest_cannot_say_how_another_is_localized(void **state) {
    trio t = world_trio(*state, NULL);
    writer out = blank();
    write_varint(&out, t.bob->id);
    write_varint(&out, ARNET_LOCALIZATION_FAILED);
    write_byte(&out, 0);
    assert_dropped(t, CONTROL_CAMERA, out);
    assert_int_equal(peer_info(t.host, t.bob).localization, ARNET_LOCALIZATION_UNKNOWN);
    tell_host(t, t.bob, CONTROL_CAMERA, out);
    assert_int_equal(peer_info(t.host, t.bob).localization, ARNET_LOCALIZATION_FAILED);
}

static void a_guest_cannot_bury_a_key(void **state) {
    trio t = world_trio(*state, NULL);
    writer out = blank();
    write_text(&out, "door");
    assert_no_effect(t, CONTROL_TOMB, out);
    assert_true(has_object(t.host, SPAWN(t.host, .key = "door")));
}

static void send_pose(trio t, const player *from, uint64_t id, int32_t millimetres) {
    pose_history history = {0};
    history_restart(&history, sample_at(from, millimetres));
    const bool is_camera = id_creator(id) == 0;
    uint8_t bytes[POSE_CODE_MAX + BIT_WRITER_SLACK];
    bit_writer bits = {.at = bytes};
    put_gamma(&bits, 1);
    pose_encode(&bits, &history, 0, (pose_receipts){0}, &(pose_label){id, !is_camera});
    forge_latest(from, t.host, is_camera ? TOPIC_CAMERAS : TOPIC_OBJECTS, bytes,
                 (uint32_t)(bit_writer_finish(&bits) - bytes));
    world_run(t.world, 500 * MS);
}

static void a_guest_cannot_move_anothers_object_or_camera(void **state) {
    trio t = world_trio(*state, NULL);
    const uint64_t ids[] = {SPAWN(t.bob, .prefab = 1), t.bob->id};
    assert_ok(arnet_camera_move(t.bob->node, AT(0, 0, 0), 0));
    settle(t.host);
    for (size_t i = 0; i < LENGTH(ids); i++) {
        send_pose(t, t.alice, ids[i], 5000);
        assert_place(shown(t.host, ids[i]).local, AT(0, 0, 0));
        send_pose(t, t.bob, ids[i], 5000);
        assert_place(shown(t.host, ids[i]).local, AT(5, 0, 0));
    }
}

static void a_pose_out_of_range_reaches_nobody(void **state) {
    trio t = world_trio(*state, NULL);
    send_pose(t, t.alice, t.alice->id, MAX_COORDINATE);
    assert_place(shown(t.bob, t.alice->id).local, AT(ARNET_MAX_DISTANCE, 0, 0));
    send_pose(t, t.alice, t.alice->id, MAX_COORDINATE + 1);
    assert_int_equal(last_event(t.bob, ARNET_EVENT_PEER_LEFT)->code, ARNET_REASON_PROTOCOL);
}

static void a_pose_from_the_future_does_not_freeze_an_object_for_its_next_owner(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t ball = SPAWN(t.alice, .flags = ARNET_OBJECT_OUTLIVES_OWNER);
    settle(t.host);
    mover *own = state_find(&t.alice->node->world, ball, THING_OBJECT);
    own->history.samples[own->history.newest % HISTORY].time = MAX_SAMPLE_TIME - 3;
    assert_ok(arnet_object_move(t.alice->node, ball, AT(1, 0, 0)));
    world_run(t.world, 200 * MS);
    player_destroy_node(t.alice);
    await_event(t.bob, ARNET_EVENT_OWNER);
    assert_ok(arnet_object_move(t.host->node, ball, AT(2, 0, 0)));
    settle(t.host);
    assert_place(shown(t.bob, ball).local, AT(2, 0, 0));
}

static void a_spectator_that_grants_itself_rights_makes_nothing(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t ball = SPAWN(t.bob, .prefab = 1);
    withhold(t.host, t.alice, ARNET_RIGHTS_ALL);
    settle(t.host);
    world_forget_events(t.world);
    t.alice->node->session.self->rights = ARNET_RIGHTS_ALL;
    SPAWN(t.alice, .prefab = 1);
    SPAWN(t.alice, .flags = ARNET_OBJECT_FOR_HOST);
    SPAWN(t.alice, .key = "door");
    assert_ok(arnet_claim(t.alice->node, ball));
    draw(t.alice, 10);
    SET_ANCHOR(t.alice, .name = "wall");
    put_noise(t.alice, "map", 10);
    settle(t.host);
    assert_int_equal(seen(t.bob, ANY_EVENT), 0);
    assert_int_equal(seen(t.alice, ARNET_EVENT_DENIED), 7);
    assert_int_equal(peer_info(t.host, t.alice).rejected, 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_guest_cannot_remove_what_is_anothers),
        WORLD_TEST(nobody_removes_a_camera_or_the_memory_of_a_key),
        WORLD_TEST(a_guest_cannot_give_anothers_object_or_claim_a_locked_one),
        WORLD_TEST(a_guest_spawns_only_for_itself_and_under_its_own_ids),
        WORLD_TEST(a_guest_cannot_bring_back_what_the_host_removed),
        WORLD_TEST(a_guest_cannot_go_on_with_anothers_stroke),
        WORLD_TEST(naming_its_maker_gives_no_power_over_an_anchor_or_a_blob),
        WORLD_TEST(a_guest_cannot_sign_its_work_with_anothers_identity),
        WORLD_TEST(a_guest_writes_only_the_fields_that_are_its_to_write),
        WORLD_TEST(a_guest_cannot_say_how_another_is_localized),
        WORLD_TEST(a_guest_cannot_bury_a_key),
        WORLD_TEST(a_guest_cannot_move_anothers_object_or_camera),
        WORLD_TEST(a_pose_out_of_range_reaches_nobody),
        WORLD_TEST(a_pose_from_the_future_does_not_freeze_an_object_for_its_next_owner),
        WORLD_TEST(a_spectator_that_grants_itself_rights_makes_nothing),
    };
    return RUN_TESTS(tests);
}
