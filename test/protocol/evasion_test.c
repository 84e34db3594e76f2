/* Ways round a guest's limits that are closed. */
#include "protocol/forger.h"
#include "state/state.h"
#include "support/things.h"

static void joining_again_does_not_renew_a_quota(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LIMITS(t.host, .strokes = 2);
    for (int round = 0; round < 4; round++) {
        for (int i = 0; i < 3; i++)
            draw(t.bob, 3);
        world_run(t.world, SECOND);
        assert_ok(arnet_leave(t.bob->node, 0));
        RUN_UNTIL(t.world, arnet_state(t.bob->node) == ARNET_STATE_IDLE);
        assert_ok(player_join(t.bob, t.host, WORLD_CODE));
        assert_int_equal(await_verdict(t.bob), 0);
    }
    assert_int_equal(t.host->node->world.counts[THING_STROKE], 2);
}

static uint64_t bytes_heard;
static void count_bytes(player *p, const arnet_event *event) {
    (void)p;
    bytes_heard += event->kind == ARNET_EVENT_MESSAGE ? event->data_size : 0;
}

static void compression_does_not_evade_the_byte_rate(void **state) {
    trio t = world_trio(*state, NULL);
    SET_LIMITS(t.host, .byte_rate = 10000);
    t.host->keeps_no_log = t.alice->keeps_no_log = true;
    t.alice->on_event = count_bytes;
    void *zeros = calloc(1, 4 * MIB);
    for (int i = 0; i < 20; i++) {
        assert_ok(SEND(t.bob, .to = ARNET_TO_OTHERS, .data = zeros, .data_size = 4 * MIB));
        world_run(t.world, 50 * MS);
    }
    free(zeros);
    assert_int_equal(bytes_heard, 4 * MIB);
}

static void forge_writes(const trio *t, uint64_t id, uint32_t count) {
    const world_state *held = &t->host->node->world;
    const field *target = first_of_kind(held, THING_FIELD);
    const object *owned = state_find(held, id, THING_OBJECT);
    uint8_t *record = malloc((size_t)count * 8);
    writer out = writer_over(record, count * 8);
    for (uint32_t i = 0; i < count; i++) {
        write_varint(&out, target->thing.id);
        write_varint(&out, owned->mover.tenure);
        write_byte(&out, ARNET_KIND_INT);
        value_write(&out, &(arnet_value){.kind = ARNET_KIND_INT, .integer = i & 1});
    }
    forge_record(t->bob, t->host, LOG_LANE, (envelope){.control = CONTROL_WRITES}, record,
                 writer_size(&out));
    free(record);
}

static void writes_count_one_by_one_and_a_record_holds_only_so_many(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t id = SPAWN(t.bob, .flags = ARNET_OBJECT_OWNER_WRITES);
    assert_ok(write_object_int(t.bob, id, "x", 1));
    world_run(t.world, SECOND);
    SET_LIMITS(t.host, .message_rate = 100);
    forge_writes(&t, id, 1000);
    world_run(t.world, SECOND);
    assert_ok(SEND(t.bob, .to = ARNET_TO_HOST));
    world_run(t.world, 6 * SECOND);
    assert_int_equal(seen(t.host, ARNET_EVENT_MESSAGE), 0);
    await_event(t.host, ARNET_EVENT_MESSAGE);

    assert_ok(arnet_set_limits(t.host->node, NULL));
    t.host->keeps_no_log = true;
    forge_writes(&t, id, ARNET_MAX_FIELDS + 1);
    assert_int_equal(await_event(t.bob, ARNET_EVENT_LEFT)->code, ARNET_REASON_PROTOCOL);
}

static void a_large_batch_holds_only_one_request(void **state) {
    enum { COUNT = 10000 };
    trio t = world_trio(*state, NULL);
    connection *line = forger_line(t.bob, t.host);
    const envelope head = {.control = CONTROL_WRITES};
    batch *into = link_reserve_batch(&line->link, LOG_LANE, COUNT * record_room(&head, 0));
    for (int i = 0; i < COUNT; i++)
        link_commit_batch(&line->link, LOG_LANE, record_write(into, &head, "", 0));
    connection_wake(line);
    assert_int_equal(await_event(t.bob, ARNET_EVENT_LEFT)->code, ARNET_REASON_PROTOCOL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(joining_again_does_not_renew_a_quota),
        WORLD_TEST(compression_does_not_evade_the_byte_rate),
        WORLD_TEST(writes_count_one_by_one_and_a_record_holds_only_so_many),
        WORLD_TEST(a_large_batch_holds_only_one_request),
    };
    return RUN_TESTS(tests);
}
