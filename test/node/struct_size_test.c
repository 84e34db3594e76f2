/* An app compiled against another release has shorter or longer structs. Each is given here in a
 * block of just its size, so that the sanitizer catches a step past it. */
#include "support/things.h"

#include <arnet/ble_driver.h>

enum { GROWTH = 24 };

static void *resized(const void *ours, size_t our_size, size_t size) {
    uint8_t *theirs = must_allocate(size);
    memcpy(theirs, ours, size < our_size ? size : our_size);
    memcpy(theirs, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
    return theirs;
}

typedef int32_t (*options_call)(player *p, const void *options);

/* The call takes a shorter struct, and a longer one unless its new members are used. */
static void check_sizes(player *p, options_call call, const void *options, size_t size,
                        size_t shorter) {
    uint8_t *longer = resized(options, size, size + GROWTH);
    assert_true(call(p, longer) >= 0);
    longer[size + GROWTH - 1] = 1;
    assert_result(call(p, longer), ARNET_ERROR_INVALID_ARGUMENT);
    memset(longer, 0, sizeof(uint32_t));
    assert_result(call(p, longer), ARNET_ERROR_INVALID_ARGUMENT);
    free(longer);

    void *older = resized(options, size, shorter);
    assert_true(call(p, older) >= 0);
    free(older);
}

static int32_t create_node(player *p, const void *options) {
    (void)p;
    arnet_node *node = NULL;
    int32_t result = arnet_create(options, &node);
    arnet_destroy(node);
    return result;
}

static int32_t host_afresh(player *p, const void *options) {
    return arnet_host(world_add(p->world, NULL)->node, options);
}

static int32_t join_afresh(player *p, const void *options) {
    return arnet_join(world_add(p->world, NULL)->node, options);
}

static int32_t send_message(player *p, const void *message) {
    return arnet_send_message(p->node, message, NULL);
}

static int32_t create_queue(player *p, const void *options) {
    return arnet_queue_create(p->node, options);
}

static int32_t spawn(player *p, const void *options) {
    return arnet_spawn(p->node, options, NULL);
}

static int32_t begin_stroke(player *p, const void *options) {
    uint64_t stroke = 0;
    return arnet_stroke_begin(p->node, options, &stroke);
}

static int32_t set_anchor(player *p, const void *options) {
    return arnet_anchor_set(p->node, options, NULL);
}

static int32_t set_pose_options(player *p, const void *options) {
    return arnet_set_pose_options(p->node, 0, options);
}

static int32_t open_driver_afresh(player *p, const void *driver) {
    return arnet_ble_open(world_add(p->world, NULL)->node, driver);
}

static int32_t tell(player *p, const void *report) {
    return arnet_ble_tell(p->node, report);
}

static int32_t set_radio(player *p, const void *radio) {
    return arnet_sim_set_radio(p->world->sim, p->station, radio);
}

static void options_may_be_shorter_or_longer(void **state) {
    player *host = world_add_host(*state, NULL);
    arnet_address address = player_address(host);
    check_sizes(host, create_node, &(arnet_node_options){0}, sizeof(arnet_node_options),
                offsetof(arnet_node_options, send_limit));
    check_sizes(host, host_afresh, &(arnet_host_options){0}, sizeof(arnet_host_options),
                offsetof(arnet_host_options, code));
    check_sizes(host, join_afresh, &(arnet_join_options){.addresses = &address, .address_count = 1},
                sizeof(arnet_join_options), offsetof(arnet_join_options, code));
    check_sizes(host, create_queue, &(arnet_queue_options){0}, sizeof(arnet_queue_options),
                offsetof(arnet_queue_options, channel));
    check_sizes(host, send_message, &(arnet_message){.to = ARNET_TO_ALL}, sizeof(arnet_message),
                offsetof(arnet_message, data));
    check_sizes(host, spawn, &(arnet_spawn_options){0}, sizeof(arnet_spawn_options),
                offsetof(arnet_spawn_options, anchor));
    check_sizes(host, begin_stroke, &(arnet_stroke_options){0}, sizeof(arnet_stroke_options),
                offsetof(arnet_stroke_options, color));
    check_sizes(host, open_driver_afresh, &(arnet_ble_driver){0}, sizeof(arnet_ble_driver),
                offsetof(arnet_ble_driver, context));
    check_sizes(host, set_radio, &(arnet_sim_radio){0}, sizeof(arnet_sim_radio),
                offsetof(arnet_sim_radio, mtu));
    check_sizes(host, tell, &(arnet_ble_report){.kind = ARNET_BLE_READY}, sizeof(arnet_ble_report),
                offsetof(arnet_ble_report, time));
    check_sizes(host, set_anchor, &(arnet_anchor_options){.name = "wall"},
                sizeof(arnet_anchor_options), offsetof(arnet_anchor_options, pose));
    check_sizes(host, set_pose_options, &(arnet_pose_options){0}, sizeof(arnet_pose_options),
                offsetof(arnet_pose_options, distance));
    world_step(*state);
    assert_int_equal(seen(host, ARNET_EVENT_MESSAGE), 2);
    assert_int_equal(seen(host, ARNET_EVENT_SPAWNED), 2);
}

typedef int32_t (*info_call)(const player *p, uint64_t id, void *info);

/* The call fills a shorter struct as far as it goes, and the rest of a longer one with zeroes. */
static void check_info(const player *p, info_call call, uint64_t id, size_t size, size_t shorter) {
    void *full = must_allocate(size);
    assert_result(call(p, id, full), ARNET_ERROR_INVALID_ARGUMENT);
    memcpy(full, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
    assert_ok(call(p, id, full));
    const size_t sizes[] = {shorter, size + GROWTH};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        uint8_t *expected = resized(full, size, sizes[i]);
        uint8_t *info = resized(full, size, sizes[i]);
        memset(info + sizeof(uint32_t), 0xAA, sizes[i] - sizeof(uint32_t));
        assert_ok(call(p, id, info));
        assert_memory_equal(info, expected, sizes[i]);
        free(info);
        free(expected);
    }
    free(full);
}

static int32_t get_peer(const player *p, uint64_t id, void *info) {
    return arnet_get_peer(p->node, (uint32_t)id, info);
}

static int32_t get_clock(const player *p, uint64_t id, void *info) {
    (void)id;
    return arnet_get_clock(p->node, info);
}

static int32_t get_object(const player *p, uint64_t id, void *info) {
    return arnet_get_object(p->node, id, info);
}

static int32_t get_stroke(const player *p, uint64_t id, void *info) {
    return arnet_get_stroke(p->node, id, info);
}

static int32_t get_anchor(const player *p, uint64_t id, void *info) {
    return arnet_get_anchor(p->node, id, info);
}

static int32_t get_blob(const player *p, uint64_t id, void *info) {
    return arnet_get_blob(p->node, id, info);
}

static int32_t read_card(const player *p, uint64_t id, void *card) {
    (void)id;
    uint8_t bytes[ARNET_MAX_CARD];
    return arnet_read_card(bytes, (uint32_t)arnet_write_card(p->node, bytes), card);
}

static void an_info_is_filled_to_the_size_that_it_is_given(void **state) {
    trio t = world_trio(*state, NULL);
    check_info(t.host, get_peer, t.bob->id, sizeof(arnet_peer_info),
               offsetof(arnet_peer_info, transport));
    check_info(t.host, read_card, 0, sizeof(arnet_card), offsetof(arnet_card, name));
    check_info(t.bob, get_clock, 0, sizeof(arnet_clock_info), offsetof(arnet_clock_info, error));
    check_info(t.host, get_object, SPAWN(t.host, .prefab = 7), sizeof(arnet_object_info),
               offsetof(arnet_object_info, pose));
    check_info(t.host, get_stroke, draw(t.host, 3), sizeof(arnet_stroke_info),
               offsetof(arnet_stroke_info, identity));
    check_info(t.host, get_anchor, SET_ANCHOR(t.host, .name = "wall"), sizeof(arnet_anchor_info),
               offsetof(arnet_anchor_info, name));
    check_info(t.host, get_blob, put_noise(t.host, "map", 5), sizeof(arnet_blob_info),
               offsetof(arnet_blob_info, name));
}

static void samples_are_written_with_the_callers_stride(void **state) {
    player *host = world_add_host(*state, NULL);
    const uint64_t ids[] = {SPAWN(host, .pose = AT(1, 0, 0)), SPAWN(host, .pose = AT(2, 0, 0))};
    const uint32_t stride = sizeof(arnet_pose_sample) + GROWTH;
    uint8_t expected[2][sizeof(arnet_pose_sample) + GROWTH] = {0};
    uint8_t *samples = memset(must_allocate(sizeof expected), 0xAA, sizeof expected);
    for (size_t i = 0; i < 2; i++) {
        const arnet_pose_sample sample = shown(host, ids[i]);
        memcpy(expected[i], &sample, sizeof sample);
    }
    assert_result(arnet_sample_poses(host->node, (void *)samples, 2, 0),
                  ARNET_ERROR_INVALID_ARGUMENT);
    assert_result(arnet_sample_poses(host->node, (void *)samples, 2, stride), 2);
    assert_memory_equal(samples, expected, sizeof expected);

    memset(samples, 0xAA, stride);
    assert_result(arnet_sample_pose(host->node, ids[0], (void *)samples, 0),
                  ARNET_ERROR_INVALID_ARGUMENT);
    assert_ok(arnet_sample_pose(host->node, ids[0], (void *)samples, stride));
    assert_memory_equal(samples, expected, sizeof expected);
    free(samples);
}

static void events_are_written_with_the_callers_stride(void **state) {
    player *host = world_add_host(*state, NULL);
    const uint32_t strides[] = {sizeof(arnet_event), sizeof(arnet_event) + GROWTH};
    for (size_t s = 0; s < LENGTH(strides); s++) {
        for (uint32_t type = 0; type < 3; type++)
            assert_ok(SEND(host, .to = ARNET_TO_ALL, .type = type));
        size_t stride = strides[s];
        uint8_t *events = memset(must_allocate(3 * stride), 0xAA, 3 * stride);
        assert_result(arnet_poll(host->node, (void *)events, 3, 0), ARNET_ERROR_INVALID_ARGUMENT);
        assert_result(arnet_poll(host->node, (void *)events, 3, strides[s]), 3);
        for (size_t i = 0; i < 3; i++) {
            assert_int_equal(((arnet_event *)(void *)(events + i * stride))->type, i);
            for (size_t byte = sizeof(arnet_event); byte < stride; byte++)
                assert_int_equal(events[i * stride + byte], 0);
        }
        free(events);
    }
}

static void a_batch_is_read_with_the_callers_stride(void **state) {
    player *host = world_add_host(*state, NULL);
    const size_t strides[] = {offsetof(arnet_message, peers), sizeof(arnet_message) + GROWTH};
    for (size_t s = 0; s < LENGTH(strides); s++) {
        uint8_t *batch = must_allocate(3 * strides[s]);
        for (uint32_t i = 0; i < 3; i++) {
            arnet_message message = {.size = (uint32_t)strides[s], .to = ARNET_TO_ALL, .type = i};
            memcpy(batch + i * strides[s], &message, offsetof(arnet_message, peers));
        }
        assert_result(arnet_send_batch(host->node, (void *)batch, 3, 0),
                      ARNET_ERROR_INVALID_ARGUMENT);
        assert_result(arnet_send_batch(host->node, (void *)batch, 3, (uint32_t)strides[s]), 3);
        free(batch);
        for (uint32_t i = 0; i < 3; i++)
            assert_message(await_event(host, ARNET_EVENT_MESSAGE), host, i, 0);
    }
}

static void join_addresses_are_read_with_the_callers_stride(void **state) {
    player *host = world_add_host(*state, NULL);
    player *guest = world_add(*state, NULL);
    struct {
        arnet_address address;
        uint8_t more[GROWTH];
    } entries[] = {{.address = player_address(world_add(*state, NULL))},
                   {.address = player_address(host)}};
    arnet_join_options options = {.size = sizeof options,
                                  .addresses = &entries[0].address,
                                  .address_count = LENGTH(entries),
                                  .address_stride = 4,
                                  .code = WORLD_CODE};
    assert_result(arnet_join(guest->node, &options), ARNET_ERROR_INVALID_ARGUMENT);
    options.address_stride = sizeof entries[0];
    assert_ok(arnet_join(guest->node, &options));
    assert_int_equal(await_verdict(guest), ARNET_REASON_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(options_may_be_shorter_or_longer),
        WORLD_TEST(an_info_is_filled_to_the_size_that_it_is_given),
        WORLD_TEST(samples_are_written_with_the_callers_stride),
        WORLD_TEST(events_are_written_with_the_callers_stride),
        WORLD_TEST(a_batch_is_read_with_the_callers_stride),
        WORLD_TEST(join_addresses_are_read_with_the_callers_stride),
    };
    return RUN_TESTS(tests);
}
