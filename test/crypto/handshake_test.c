#include "crypto/handshake.h"
#include "support/dice.h"
#include "support/testing.h"

#include <arnet/session.h>

typedef struct exchange {
    dice dice;
    random_source random;
    handshake_message share, reply;
    uint8_t scalar[CPACE_SCALAR_SIZE];
    link_keys host, guest;
} exchange;

static void fill(void *user, uint8_t *bytes, uint32_t size) {
    dice_fill(user, bytes, size);
}

static void offer(exchange *run, const char *code) {
    *run = (exchange){.dice = {1}, .random = {fill, &run->dice}};
    run->share = (handshake_message){
        .kind = HANDSHAKE_SHARE, .terms = handshake_terms_for("app"), .link_id = 1};
    run->reply =
        (handshake_message){.kind = HANDSHAKE_REPLY, .terms = run->share.terms, .link_id = 2};
    assert_true(handshake_offer(&run->share, code, &run->random, run->scalar));
}

static bool finish(exchange *run) {
    return handshake_finish(&run->share, &run->reply, run->scalar, &run->guest);
}

static void one_code_gives_a_key_for_each_direction(void **state) {
    (void)state;
    exchange run;
    offer(&run, "K7QX2M");
    assert_true(handshake_answer(&run.share, &run.reply, "K7QX2M", &run.random, &run.host));
    assert_true(finish(&run));
    assert_memory_equal(run.host.send, run.guest.receive, KEY_SIZE);
    assert_memory_equal(run.host.receive, run.guest.send, KEY_SIZE);
    assert_memory_equal(run.host.own_challenge, run.guest.peer_challenge, KEY_SIZE);
    assert_memory_not_equal(run.host.send, run.host.receive, KEY_SIZE);
    assert_memory_not_equal(run.host.own_challenge, run.host.peer_challenge, KEY_SIZE);
}

static void another_code_fails_the_proof(void **state) {
    (void)state;
    exchange run;
    offer(&run, "K7QX2M");
    assert_true(handshake_answer(&run.share, &run.reply, "K7QX2N", &run.random, &run.host));
    assert_false(finish(&run));
}

/* Someone on the way can change a message and mend its checksum. */
static void every_part_of_both_messages_is_vouched_for(void **state) {
    (void)state;
    const size_t parts[] = {offsetof(handshake_message, nonce),
                            offsetof(handshake_message, terms.app),
                            offsetof(handshake_message, terms.lowest_version),
                            offsetof(handshake_message, terms.highest_version),
                            offsetof(handshake_message, terms.features),
                            offsetof(handshake_message, link_id),
                            offsetof(handshake_message, share)};
    for (size_t i = 0; i < 2 * LENGTH(parts); i++) {
        exchange run;
        offer(&run, "K7QX2M");
        handshake_message received = run.share;
        ((uint8_t *)&received)[parts[i / 2]] ^= i % 2 ? 0 : 2;
        bool answered = handshake_answer(&received, &run.reply, "K7QX2M", &run.random, &run.host);
        ((uint8_t *)&run.reply)[parts[i / 2]] ^= i % 2 ? 2 : 0;
        assert_false(answered && finish(&run));
    }
}

static uint32_t size_of(handshake_kind kind) {
    uint8_t datagram[HANDSHAKE_MAX];
    return handshake_write(&(handshake_message){.kind = kind}, datagram);
}

static void no_answer_is_larger_than_its_request(void **state) {
    (void)state;
    assert_true(size_of(HANDSHAKE_COOKIE) <= size_of(HANDSHAKE_HELLO));
    assert_true(size_of(HANDSHAKE_REFUSAL) <= size_of(HANDSHAKE_HELLO));
    assert_true(size_of(HANDSHAKE_REPLY) <= size_of(HANDSHAKE_SHARE));
}

static void damage_is_not_mistaken_for_a_message(void **state) {
    (void)state;
    exchange run;
    offer(&run, "K7QX2M");
    uint8_t datagram[HANDSHAKE_MAX];
    uint32_t size = handshake_write(&run.share, datagram);
    handshake_message read;
    assert_true(handshake_read(&read, datagram, size));
    assert_memory_equal(read.share, run.share.share, CPACE_POINT_SIZE);
    for (uint32_t i = 0; i < size * 8; i++) {
        assert_false(handshake_read(&read, datagram, i / 8));
        datagram[i / 8] ^= (uint8_t)(1 << i % 8);
        assert_false(handshake_read(&read, datagram, size));
        datagram[i / 8] ^= (uint8_t)(1 << i % 8);
    }
}

static void versions_meet_where_their_ranges_overlap(void **state) {
    (void)state;
    handshake_terms ours = {.lowest_version = 2, .highest_version = 3};
    const int32_t expected[] = {ARNET_REASON_VERSION, ARNET_REASON_NONE, ARNET_REASON_NONE,
                                ARNET_REASON_NONE, ARNET_REASON_VERSION};
    for (size_t i = 0; i < LENGTH(expected); i++) {
        handshake_terms theirs = {.lowest_version = (uint8_t)i,
                                  .highest_version = (uint8_t)(i + 1)};
        assert_int_equal(handshake_mismatch(&ours, &theirs), expected[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_code_gives_a_key_for_each_direction),
        cmocka_unit_test(another_code_fails_the_proof),
        cmocka_unit_test(every_part_of_both_messages_is_vouched_for),
        cmocka_unit_test(no_answer_is_larger_than_its_request),
        cmocka_unit_test(damage_is_not_mistaken_for_a_message),
        cmocka_unit_test(versions_meet_where_their_ranges_overlap),
    };
    return !crypto_start() || RUN_TESTS(tests);
}
