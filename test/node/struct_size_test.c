/* An app compiled against another release has shorter or longer structs. Each is given here in a
 * block of just its size, so that the sanitizer catches a step past it. */
#include "support/world.h"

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
    world_step(*state);
    assert_int_equal(seen(host, ARNET_EVENT_MESSAGE), 2);
}

static void peer_info_fills_the_size_that_it_is_given(void **state) {
    trio t = world_trio(*state, NULL);
    const arnet_peer_info full = peer_info(t.host, t.bob);
    const size_t sizes[] = {offsetof(arnet_peer_info, transport), sizeof full + GROWTH};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        uint8_t *expected = resized(&full, sizeof full, sizes[i]);
        void *info = resized(&(arnet_peer_info){0}, sizeof full, sizes[i]);
        assert_ok(arnet_get_peer(t.host->node, t.bob->id, info));
        assert_memory_equal(info, expected, sizes[i]);
        free(info);
        free(expected);
    }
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
        WORLD_TEST(peer_info_fills_the_size_that_it_is_given),
        WORLD_TEST(events_are_written_with_the_callers_stride),
        WORLD_TEST(a_batch_is_read_with_the_callers_stride),
        WORLD_TEST(join_addresses_are_read_with_the_callers_stride),
    };
    return RUN_TESTS(tests);
}
