/* What a host can do about a member that takes more than its share. */
#include "support/inventory.h"

static void objects_are_capped_for_each_guest_and_a_despawn_makes_room(void **state) {
    trio t = world_trio(*state, NULL);
    assert_result(arnet_set_limits(t.alice->node, NULL), ARNET_ERROR_NOT_AUTHORITY);
    SET_LIMITS(t.host, .objects = 2);
    uint64_t first = SPAWN(t.alice, .prefab = 1);
    SPAWN(t.alice, .key = "door");
    uint64_t third = SPAWN(t.alice, .flags = ARNET_OBJECT_FOR_HOST);
    assert_denied(t.alice, third, ARNET_ERROR_LIMIT);
    for (int i = 0; i < 3; i++)
        SPAWN(t.host, .prefab = 1);
    SPAWN(t.bob, .prefab = 1);
    assert_ok(arnet_despawn(t.alice->node, first));
    SPAWN(t.alice, .prefab = 1);
    settle(t.host);
    assert_int_equal(arnet_get_objects(t.bob->node, NULL, 0), 6);
    assert_int_equal(seen(t.alice, ARNET_EVENT_DENIED), 1);
}

static void strokes_and_their_points_are_capped(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LIMITS(t.host, .strokes = 2, .points = 100);
    uint64_t kept = draw(t.alice, 60);
    uint64_t too_long = draw(t.alice, 40);
    uint64_t too_many = draw(t.alice, 0);
    assert_denied(t.alice, too_many, ARNET_ERROR_LIMIT);
    settle(t.host);
    assert_ok(scribble(t.alice, too_long, 1));
    assert_denied(t.alice, too_long, ARNET_ERROR_LIMIT);
    uint64_t bobs = draw(t.bob, 100);
    assert_ok(scribble(t.alice, kept, 40));
    settle(t.host);
    assert_int_equal(stroke_at(t.bob, kept).point_count + stroke_at(t.alice, bobs).point_count,
                     200);
}

static void fields_and_their_bytes_are_capped(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LIMITS(t.host, .fields = 2, .field_bytes = 5);
    uint64_t own = SPAWN(t.alice, .flags = ARNET_OBJECT_OWNER_WRITES);
    int32_t text = object_field_at(t.alice, own, "text");
    assert_ok(arnet_field_set_text(t.alice->node, text, "12345"));
    assert_ok(write_object_int(t.alice, own, "second", 1));
    assert_ok(write_object_int(t.alice, own, "third", 1));
    assert_denied(t.alice, own, ARNET_ERROR_LIMIT);
    assert_ok(arnet_field_set_text(t.alice->node, text, "123456"));
    assert_denied(t.alice, own, ARNET_ERROR_LIMIT);
    assert_ok(write_object_int(t.alice, own, "second", 2));
    settle(t.host);
    assert_int_equal(object_value_at(t.bob, own, "text").data_size, 5);
    assert_int_equal(object_value_at(t.bob, own, "second").integer, 2);
    assert_int_equal(object_value_at(t.bob, own, "third").kind, ARNET_KIND_NONE);
}

static void anchors_and_blobs_are_capped(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LIMITS(t.host, .anchors = 1, .blobs = 2, .blob_bytes = 1000);
    SET_ANCHOR(t.alice, .name = "wall");
    uint64_t floor = SET_ANCHOR(t.alice, .name = "floor");
    assert_denied(t.alice, floor, ARNET_ERROR_LIMIT);
    put_noise(t.alice, "a", 900);
    uint64_t too_large = put_noise(t.alice, "b", 101);
    assert_denied(t.alice, too_large, ARNET_ERROR_LIMIT);
    put_noise(t.alice, "a", 1000);
    put_noise(t.alice, "b", 0);
    uint64_t too_many = put_noise(t.alice, "c", 0);
    assert_denied(t.alice, too_many, ARNET_ERROR_LIMIT);
    settle(t.host);
    assert_int_equal(arnet_get_blobs(t.bob->node, NULL, 0), 2);
}

static void by_default_one_guest_can_fill_only_half_of_the_world(void **state) {
    trio t = world_trio(*state, NULL);
    for (unsigned i = 0; i < ARNET_MAX_ANCHORS; i++) {
        char name[16];
        snprintf(name, sizeof name, "%u", i);
        SET_ANCHOR(t.alice, .name = name);
    }
    settle(t.host);
    assert_int_equal(arnet_get_anchors(t.bob->node, NULL, 0), ARNET_MAX_ANCHORS / 2);
}

static void a_flood_of_messages_is_slowed_and_nothing_reliable_is_lost(void **state) {
    enum { COUNT = 20000, SIZE = 200, RATE = 1000, BURST = 512 * 1024 / SIZE };
    trio t = world_trio(*state, NULL);
    SET_LIMITS(t.host, .message_rate = RATE);
    for (uint32_t i = 0; i < COUNT; i++)
        assert_ok(SEND(t.alice, .to = t.bob->id, .type = 1, .data_size = SIZE));
    world_run(t.world, 5 * SECONDS);
    assert_in_range(seen(t.bob, ARNET_EVENT_MESSAGE), 5 * RATE, 7 * RATE + BURST);
    assert_ok(SEND(t.bob, .to = ARNET_TO_HOST));
    RUN_UNTIL_WITHIN(t.world, seen(t.host, ARNET_EVENT_MESSAGE), 50 * MS);
    RUN_UNTIL(t.world, seen(t.bob, ARNET_EVENT_MESSAGE) == COUNT);
}

static void babble(player *p) {
    for (int i = 0; i < 20; i++)
        assert_ok(
            SEND(p, .to = ARNET_TO_OTHERS, .mode = ARNET_UNRELIABLE_UNORDERED, .data_size = 98));
}

static void unreliable_messages_above_either_rate_are_dropped(void **state) {
    for (int by_bytes = 0; by_bytes < 2; by_bytes++) {
        trio t = world_trio(world_renew(state, 1), NULL);
        SET_LIMITS(t.host, .message_rate = by_bytes ? 0 : 100, .byte_rate = by_bytes ? 10000 : 0);
        t.alice->on_frame = babble;
        world_run(t.world, 10 * SECONDS);
        assert_in_range(seen(t.bob, ARNET_EVENT_MESSAGE), 1000, 1130);
    }
}

static void a_guest_has_only_so_much_under_way_at_once(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LIMITS(t.host, .buffered_bytes = 512 * KIB);
    SET_LINK(t.alice, ARNET_SIM_UP, .rate = 50 * MBIT);
    uint64_t before = t.host->heap.peak;
    for (uint32_t channel = 0; channel < 8; channel++)
        assert_ok(SEND(t.alice, .to = ARNET_TO_HOST, .channel = channel, .data_size = MIB));
    RUN_UNTIL(t.world, seen(t.host, ARNET_EVENT_MESSAGE) == 8);
    assert_in_range(t.host->heap.peak - before, MIB, 4 * MIB);
}

static void a_banned_identity_is_removed_and_stays_out(void **state) {
    trio t = world_trio(*state, NULL);
    arnet_peer_info alice = peer_info(t.host, t.alice);
    assert_result(arnet_ban(t.bob->node, alice.identity, 1), ARNET_ERROR_NOT_AUTHORITY);
    assert_result(arnet_ban(t.host->node, peer_info(t.bob, t.host).identity, 1),
                  ARNET_ERROR_INVALID_ARGUMENT);
    assert_ok(arnet_ban(t.host->node, alice.identity, 1));
    assert_int_equal(await_event(t.alice, ARNET_EVENT_LEFT)->code, ARNET_REASON_BANNED);
    assert_int_equal(await_event(t.bob, ARNET_EVENT_PEER_LEFT)->code, ARNET_REASON_BANNED);
    assert_ok(player_join(t.alice, t.host, WORLD_CODE));
    assert_int_equal(await_verdict(t.alice), ARNET_REASON_BANNED);
    assert_ok(arnet_ban(t.host->node, alice.identity, 0));
    assert_ok(player_join(t.alice, t.host, WORLD_CODE));
    assert_int_equal(await_verdict(t.alice), ARNET_REASON_NONE);

    uint8_t identity[ARNET_KEY_SIZE];
    for (unsigned i = 0; i <= ARNET_MAX_BANS; i++) {
        dice_fill(&t.world->dice, identity, sizeof identity);
        assert_result(arnet_ban(t.host->node, identity, 1),
                      i < ARNET_MAX_BANS ? ARNET_OK : ARNET_ERROR_LIMIT);
    }
}

static void a_new_code_keeps_out_whoever_has_only_the_old(void **state) {
    trio t = world_trio(*state, NULL);
    assert_ok(arnet_kick(t.host->node, t.alice->id, 0, NULL));
    assert_result(arnet_set_code(t.host->node, " - "), ARNET_ERROR_INVALID_ARGUMENT);
    assert_ok(arnet_set_code(t.host->node, "new-code"));
    assert_string_equal(await_event(t.bob, ARNET_EVENT_CODE)->data, "NEWCODE");
    assert_string_equal(arnet_code(t.bob->node), "NEWCODE");
    await_event(t.alice, ARNET_EVENT_LEFT);
    assert_int_equal(seen(t.alice, ARNET_EVENT_CODE), 0);
    assert_ok(player_join(t.alice, t.host, WORLD_CODE));
    assert_int_equal(await_verdict(t.alice), ARNET_REASON_WRONG_CODE);
    assert_ok(arnet_set_code(t.host->node, NULL));
    assert_int_equal(strlen(await_event(t.bob, ARNET_EVENT_CODE)->data), 6);
    world_add_guest(t.host, NULL);
}

static void a_handshake_under_the_old_code_cannot_be_finished_later(void **state) {
    player *host = world_add(*state, NULL);
    assert_ok(player_host(host, &(arnet_host_options){.flags = ARNET_HOST_APPROVE_JOINS}));
    player *lurker = world_add(*state, NULL);
    assert_ok(player_join(lurker, host, WORLD_CODE));
    await_event(host, ARNET_EVENT_JOIN_REQUEST);
    assert_ok(arnet_set_code(host->node, NULL));
    assert_int_equal(await_verdict(lurker), ARNET_REASON_WRONG_CODE);
}

static void limits_bans_and_the_code_pass_to_a_successor(void **state) {
    trio t = world_trio(*state, NULL);
    player *outcast = world_add(t.world, NULL);
    uint8_t identity[ARNET_KEY_SIZE];
    assert_ok(arnet_get_identity(outcast->node, identity, NULL));
    assert_ok(arnet_ban(t.host->node, identity, 1));
    assert_ok(arnet_set_code(t.host->node, "SECOND"));
    SET_LIMITS(t.host, .objects = 1, .strokes = 1, .anchors = 1, .blobs = 1);
    SPAWN(t.bob, .prefab = 1);
    draw(t.bob, 1);
    SET_ANCHOR(t.bob, .name = "wall");
    put_noise(t.bob, "map", 1);
    settle(t.host);
    player_crash(t.host);
    await_event(t.bob, ARNET_EVENT_HOST_CHANGED);
    SPAWN(t.bob, .prefab = 1);
    draw(t.bob, 1);
    SET_ANCHOR(t.bob, .name = "floor");
    put_noise(t.bob, "photo", 1);
    settle(t.alice);
    assert_int_equal(seen(t.bob, ARNET_EVENT_DENIED), 4);
    assert_ok(player_join(outcast, t.alice, "second"));
    assert_int_equal(await_verdict(outcast), ARNET_REASON_BANNED);
}

static void a_guest_banned_while_away_is_told_so(void **state) {
    trio t = world_trio(*state, NULL);
    t.bob->frozen = true;
    player_cut_off(t.bob);
    world_run(t.world, 11 * SECONDS);
    assert_ok(arnet_ban(t.host->node, peer_info(t.host, t.bob).identity, 1));
    world_run(t.world, 15 * SECONDS);
    t.bob->frozen = false;
    player_reconnect(t.bob);
    assert_int_equal(await_event(t.bob, ARNET_EVENT_LEFT)->code, ARNET_REASON_BANNED);
}

static void every_member_can_read_the_limits(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LIMITS(t.host, .anchors = 3);
    settle(t.host);
    arnet_limits limits = {.size = sizeof limits};
    assert_ok(arnet_get_limits(t.bob->node, &limits));
    assert_int_equal(limits.anchors, 3);
    assert_int_equal(limits.objects, ARNET_MAX_OBJECTS / 2);
    assert_result(arnet_get_limits(t.bob->node, NULL), ARNET_ERROR_INVALID_ARGUMENT);
    assert_result(arnet_get_limits(world_add(t.world, NULL)->node, &limits),
                  ARNET_ERROR_NOT_IN_SESSION);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(objects_are_capped_for_each_guest_and_a_despawn_makes_room),
        WORLD_TEST(strokes_and_their_points_are_capped),
        WORLD_TEST(fields_and_their_bytes_are_capped),
        WORLD_TEST(anchors_and_blobs_are_capped),
        WORLD_TEST(by_default_one_guest_can_fill_only_half_of_the_world),
        WORLD_TEST(a_flood_of_messages_is_slowed_and_nothing_reliable_is_lost),
        WORLD_TEST(unreliable_messages_above_either_rate_are_dropped),
        WORLD_TEST(a_guest_has_only_so_much_under_way_at_once),
        WORLD_TEST(a_banned_identity_is_removed_and_stays_out),
        WORLD_TEST(a_new_code_keeps_out_whoever_has_only_the_old),
        WORLD_TEST(a_handshake_under_the_old_code_cannot_be_finished_later),
        WORLD_TEST(limits_bans_and_the_code_pass_to_a_successor),
        WORLD_TEST(a_guest_banned_while_away_is_told_so),
        WORLD_TEST(every_member_can_read_the_limits),
    };
    return RUN_TESTS(tests);
}
