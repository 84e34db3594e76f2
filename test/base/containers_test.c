/* Each container against a plain array, under seeded random use. */
#include "base/heap.h"
#include "base/map.h"
#include "support/dice.h"
#include "support/test_pool.h"

enum { SLOTS = 300, STEPS = 20000 };

static void a_map_agrees_with_an_array(void **state) {
    pool *blocks = *state;
    dice d = {1};
    uint64_t expected[SLOTS] = {0};
    map table = map_of(&blocks->allocator, 5);
    for (int step = 0; step < STEPS; step++) {
        uint64_t slot = dice_below(&d, SLOTS);
        expected[slot] = dice_one_in(&d, 2) ? dice_roll(&d) | 1 : 0;
        if (expected[slot])
            assert_true(map_put_number(&table, slot << 40, expected[slot]));
        else
            map_remove(&table, slot << 40);
        for (slot = 0; step % 50 == 0 && slot < SLOTS; slot++)
            assert_int_equal(map_get_number(&table, slot << 40), expected[slot]);
    }
    map_clear(&table);
}

static void a_heap_always_offers_its_earliest(void **state) {
    pool *blocks = *state;
    dice d = {2};
    heap_item items[SLOTS];
    bool present[SLOTS] = {false};
    heap timers = heap_of(&blocks->allocator);
    for (int step = 0; step < STEPS; step++) {
        uint32_t slot = dice_below(&d, SLOTS);
        bool stays = !present[slot] || dice_one_in(&d, 2);
        if (!present[slot])
            assert_true(heap_add(&timers, &items[slot], dice_below(&d, 1000)));
        else if (stays)
            heap_move(&timers, &items[slot], dice_below(&d, 1000));
        else
            heap_remove(&timers, &items[slot]);
        present[slot] = stays;
        for (slot = 0; step % 10 == 0 && slot < SLOTS; slot++)
            assert_true(!present[slot] || heap_first(&timers)->time <= items[slot].time);
    }
    heap_clear(&timers);
}

static void a_ring_keeps_its_order_as_it_grows(void **state) {
    pool *blocks = *state;
    dice d = {3};
    ring queue = ring_of(&blocks->allocator, sizeof(uint32_t));
    uint32_t popped = 0;
    for (uint32_t pushed = 0; pushed < STEPS; pushed++) {
        assert_true(ring_reserve(&queue, 1));
        *(uint32_t *)ring_push_reserved(&queue) = pushed;
        if (!dice_one_in(&d, 3)) {
            assert_int_equal(*(uint32_t *)ring_at(&queue, 0), popped++);
            ring_pop(&queue);
        }
    }
    assert_int_equal(queue.count, STEPS - popped);
    ring_clear(&queue);
}

static void a_pool_recycles_and_then_lets_go(void **state) {
    test_pool *fixture = *state;
    pool *blocks = &fixture->pool;
    for (size_t size = 1; size < 2 * MIB; size += size / 7 + 1) {
        void *block = pool_take(blocks, size);
        memset(block, 1, size);
        assert_in_range(blocks->in_use, size, size + size / 4 + 64);
        pool_give(blocks, block, size);
        uint64_t requests = fixture->heap.requests;
        pool_give(blocks, pool_take(blocks, size), size);
        assert_int_equal(fixture->heap.requests, requests);
    }
    pool_trim(blocks);
    assert_true(fixture->heap.bytes > MIB); /* all were needed since the last trim */
    pool_trim(blocks);
    assert_true(fixture->heap.bytes <= 256 * KIB);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOL_TEST(a_map_agrees_with_an_array),
        POOL_TEST(a_heap_always_offers_its_earliest),
        POOL_TEST(a_ring_keeps_its_order_as_it_grows),
        POOL_TEST(a_pool_recycles_and_then_lets_go),
    };
    return RUN_TESTS(tests);
}
