/* A host on a real socket is flooded while its members talk. The test moves the nodes' clock, so
 * that half a minute takes a moment and the budget of guesses can be held to the letter. */
#include "rigs/flooder.h"
#include "support/test_heap.h"
#include "support/testing.h"

#include <arnet/arnet.h>
#include <inttypes.h>

#define ROUND (250 * MS)
enum { MEMBERS = 3, FLOOD_SECONDS = 30, ROUNDS = 4 * FLOOD_SECONDS, PATIENCE = 2000 };

typedef struct member {
    arnet_node *node;
    test_heap heap;
    uint32_t sent;
    uint32_t heard[MEMBERS]; /* by sender, in order */
} member;

typedef struct party {
    member members[MEMBERS]; /* the host first */
    int32_t port;
    uint64_t now;
} party;

static uint64_t read_clock(void *user) {
    return ((const party *)user)->now;
}

static void run_frames(party *p) {
    for (member *m = p->members; m < p->members + MEMBERS; m++) {
        assert_ok(arnet_receive(m->node));
        for (arnet_event event; arnet_poll(m->node, &event, 1, sizeof event) > 0;) {
            assert_int_not_equal(event.kind, ARNET_EVENT_PEER_LEFT);
            if (event.kind != ARNET_EVENT_MESSAGE)
                continue;
            assert_memory_equal(event.data, &m->heard[event.type], sizeof m->sent);
            m->heard[event.type]++;
        }
        assert_ok(arnet_flush(m->node));
    }
}

static bool is_settled(const party *p) {
    for (const member *m = p->members; m < p->members + MEMBERS; m++) {
        if (arnet_get_peers(m->node, NULL, 0) != MEMBERS)
            return false;
        for (uint32_t from = 0; from < MEMBERS; from++)
            if (m != &p->members[from] && m->heard[from] != p->members[from].sent)
                return false;
    }
    return true;
}

static void settle(party *p) {
    for (uint32_t frames = 0; !is_settled(p); frames++, p->now += MS) {
        assert_true(frames < PATIENCE);
        arnet_wait(p->members[0].node, MS);
        run_frames(p);
    }
}

static void gather(party *p) {
    char address[ARNET_UDP_ADDRESS_TEXT];
    for (member *m = p->members; m < p->members + MEMBERS; m++) {
        arnet_allocator allocator = test_heap_allocator(&m->heap);
        arnet_node_options options = {
            .size = sizeof options, .allocator = &allocator, .clock = read_clock, .clock_user = p};
        assert_ok(arnet_create(&options, &m->node));
        arnet_udp_options udp = {.size = sizeof udp, .bind = "127.0.0.1"};
        int32_t port = arnet_udp_open(m->node, &udp);
        assert_true(port > 0);
        if (m == p->members) {
            snprintf(address, sizeof address, "127.0.0.1:%d", p->port = port);
            assert_ok(arnet_host(m->node, NULL));
        } else {
            assert_ok(arnet_udp_join(m->node, address, arnet_code(p->members[0].node)));
        }
    }
    settle(p);
}

static void talk_through(party *p, flooder *f, uint32_t rounds) {
    for (; rounds > 0; rounds--) {
        for (uint32_t i = 0; i < MEMBERS; i++) {
            member *m = &p->members[i];
            assert_ok(arnet_send(m->node, ARNET_TO_OTHERS, i, ARNET_RELIABLE_ORDERED, &m->sent,
                                 sizeof m->sent));
            m->sent++;
        }
        uint64_t end = p->now + ROUND;
        flooder_round(f);
        settle(p);
        p->now = end > p->now ? end : p->now;
    }
}

/* Returns how many guesses the host answered, and how long that took. */
static uint64_t flood_from(uint32_t machines, uint64_t *seconds) {
    party p = {.now = 1000 * SECONDS};
    test_heap *heap = &p.members[0].heap;
    flooder f;
    gather(&p);
    const uint64_t start = p.now, calm = heap->bytes;
    flooder_open(&f, p.port, machines, p.members[1].node);

    /* By half time the first guesses have timed out, and the budget is spent. */
    talk_through(&p, &f, ROUNDS / 2);
    const uint64_t early_peak = heap->peak;
    talk_through(&p, &f, ROUNDS / 2);
    assert_int_equal(heap->peak, early_peak);
    assert_in_range(heap->peak, calm, calm + MIB);

    *seconds = (p.now - start) / SECONDS;
    uint64_t answered = 0;
    for (uint32_t i = 0; i < machines; i++) {
        assert_in_range(f.answered[i], 1, 16 + *seconds / 4);
        answered += f.answered[i];
    }
    assert_true(f.guesses > 10 * answered);
    print_message("measured: %" PRIu64 " datagrams, %" PRIu64 " of %" PRIu64
                  " guesses answered in %" PRIu64 " s, %" PRIu64 " KiB more memory\n",
                  f.datagrams, answered, f.guesses, *seconds, (heap->peak - calm) / KIB);
    flooder_close(&f);
    for (member *m = p.members; m < p.members + MEMBERS; m++) {
        arnet_destroy(m->node);
        assert_true(test_heap_is_clean(&m->heap));
    }
    return answered;
}

static void one_machine_gets_16_guesses_and_one_in_4_s_while_members_talk(void **state) {
    (void)state;
    uint64_t seconds = 0;
    uint64_t answered = flood_from(1, &seconds);
    assert_in_range(answered, 16 + 1, 16 + seconds / 4);
}

static void many_machines_get_64_guesses_and_one_a_second_while_members_talk(void **state) {
    (void)state;
    uint64_t seconds = 0;
    uint64_t answered = flood_from(MAX_FLOOD_MACHINES, &seconds);
    assert_in_range(answered, 64 + 1, 64 + seconds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_machine_gets_16_guesses_and_one_in_4_s_while_members_talk),
        cmocka_unit_test(many_machines_get_64_guesses_and_one_a_second_while_members_talk),
    };
    return RUN_TESTS(tests);
}
