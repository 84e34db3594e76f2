/* What a member with a modified library cannot do to a change of host. */
#include "protocol/forger.h"
#include "support/things.h"

/* A call with all the member's keys, that claims to be from `as`. */
static void forge_call(const player *from, const player *as, const player *to, call_word word) {
    session *own = session_of(from);
    call request = calls_begin(own, CALL_REQUEST);
    request.from = as->id;
    request.word = (uint8_t)word;
    request.serial = ++own->last_call_serial + 1000;
    memcpy(request.identity, session_of(as)->identity.public_key, KEY_SIZE);
    crypto_share(request.share, own->identity.seed);
    request.share[0] ^= (uint8_t)request.serial;
    uint8_t key[KEY_SIZE];
    uint8_t datagram[CALL_SIZE];
    assert_true(
        call_pair_key(key, &own->identity, session_of(to)->identity.public_key, own->secret));
    call_write(&request, own->secret, key, datagram);
    arnet_address address = player_address(from);
    assert_ok(arnet_sim_inject(from->world->sim, &address, to->station, datagram, CALL_SIZE));
}

static void usurp(const player *p) {
    forge_election(p, bit(50) | p->id);
}

static void a_guest_that_calls_itself_the_host_is_followed_by_nobody(void **state) {
    trio t = world_trio(*state, NULL);
    usurp(t.alice);
    world_run(t.world, 3 * SECOND);
    assert_int_equal(seen(t.host, ARNET_EVENT_HOST_CHANGED) + seen(t.bob, ARNET_EVENT_HOST_CHANGED),
                     0);
    assert_int_equal(arnet_host_id(t.alice->node), t.host->id); /* as its library is honest again */
}

static void one_without_the_right_is_not_even_called(void **state) {
    trio t = world_trio(*state, NULL);
    withhold(t.host, t.alice, ARNET_RIGHT_HOST);
    world_run(t.world, SECOND);
    player_crash(t.host);
    usurp(t.alice);
    assert_int_equal(await_event(t.bob, ARNET_EVENT_LEFT)->code, ARNET_REASON_TIMEOUT);
    assert_int_equal(seen(t.bob, ARNET_EVENT_HOST_CHANGED), 0);
}

static void a_member_cannot_take_anothers_link(void **state) {
    trio t = world_trio(*state, NULL);
    forge_call(t.alice, t.bob, t.host, CALL_RETURN);
    world_run(t.world, SECOND);
    assert_int_equal(seen(t.host, ANY_EVENT) + seen(t.bob, ANY_EVENT), 0);

    /* The same call in her own name works, so it was the name that was refused. */
    forge_call(t.alice, t.alice, t.host, CALL_RETURN);
    assert_int_equal(await_event(t.host, ARNET_EVENT_GAP)->peer, t.alice->id);
}

static void a_member_cannot_vote_for_others(void **state) {
    trio t = world_trio(*state, NULL);
    player *silent = world_add_guest(t.host, NULL);
    world_run(t.world, SECOND);
    player_crash(t.host);
    silent->frozen = true;
    world_run(t.world, 11 * SECOND);
    forge_call(t.bob, silent, t.alice, CALL_PLEDGE);
    world_run(t.world, 100 * MS);
    assert_int_equal(seen(t.alice, ARNET_EVENT_HOST_CHANGED), 0);
    forge_call(silent, silent, t.alice, CALL_PLEDGE);
    world_run(t.world, 100 * MS);
    assert_int_equal(seen(t.alice, ARNET_EVENT_HOST_CHANGED), 1);
}

typedef struct recording {
    uint8_t calls[64][CALL_SIZE];
    int32_t to[64];
    uint32_t count;
} recording;

static int32_t record_calls(void *user, int32_t from, int32_t to, const uint8_t *data,
                            uint32_t size) {
    recording *tape = user;
    (void)from;
    if (is_call(data, size) && tape->count < LENGTH(tape->to)) {
        tape->to[tape->count] = to;
        memcpy(tape->calls[tape->count++], data, size);
    }
    return 1;
}

static void calls_show_no_identity_and_cannot_be_played_again(void **state) {
    trio t = world_trio(*state, NULL);
    recording tape = {0};
    t.world->tap = record_calls;
    t.world->tap_user = &tape;
    assert_ok(arnet_hand_over(t.host->node, t.alice->id));
    world_run(t.world, SECOND);
    t.world->tap = NULL;
    world_forget_events(t.world);
    assert_true(tape.count >= 8);
    arnet_address stranger = player_address(world_add(t.world, NULL));
    for (uint32_t i = 0; i < tape.count; i++) {
        assert_null(memmem(tape.calls[i], CALL_SIZE, session_of(t.bob)->identity.public_key, 8));
        assert_ok(arnet_sim_inject(t.world->sim, &stranger, tape.to[i], tape.calls[i], CALL_SIZE));
    }
    world_run(t.world, SECOND);
    for (uint32_t i = 0; i < 3; i++)
        assert_int_equal(seen(t.world->players[i], ANY_EVENT), 0);
}

static void asking_for_link_after_link_is_slowed(void **state) {
    trio t = world_trio(*state, NULL);
    t.alice->frozen = true;
    uint64_t before = t.host->heap.bytes;
    for (int i = 0; i < 200; i++) {
        forge_call(t.alice, t.alice, t.host, CALL_RETURN);
        world_run(t.world, WORLD_FRAME);
    }
    assert_in_range(seen(t.bob, ARNET_EVENT_GAP), 1, 9);
    assert_in_range(t.host->heap.bytes, 0, before + 64 * KIB);
}

static void an_id_that_is_in_use_cannot_be_made_again_under_a_new_host(void **state) {
    trio t = world_trio(*state, NULL);
    uint64_t line = draw(t.bob, 5);
    world_run(t.world, SECOND);
    assert_ok(arnet_hand_over(t.host->node, t.alice->id));
    world_run(t.world, SECOND);
    t.bob->dispatches = true;
    uint8_t record[32];
    writer out = writer_over(record, sizeof record);
    write_id(&out, line);
    write_bytes(&out, (uint8_t[13]){0}, 13);
    forge_record(t.bob, t.alice, LOG_LANE, (envelope){.control = CONTROL_STROKE}, record,
                 writer_size(&out));
    assert_int_equal(await_event(t.host, ARNET_EVENT_PEER_LEFT)->code, ARNET_REASON_PROTOCOL);
    assert_int_equal(stroke_at(t.host, line).point_count, 5);
}

static void a_guest_cannot_send_the_hosts_records_or_speak_of_anothers_presence(void **state) {
    trio t = world_trio(*state, NULL);
    const uint8_t about_bob[] = {(uint8_t)t.bob->id, ARNET_PRESENCE_SUSPENDED};
    for (unsigned kind = CONTROL_RULES; kind <= CONTROL_SUCCESSION; kind++)
        forge_record(t.alice, t.host, LOG_LANE, (envelope){.control = kind}, about_bob, 2);
    world_run(t.world, SECOND);
    assert_int_equal(peer_info(t.host, t.alice).rejected, 7);
    forge_record(t.alice, t.host, LOG_LANE, (envelope){.control = CONTROL_PRESENCE}, about_bob, 2);
    assert_int_equal(await_event(t.bob, ANY_EVENT)->code, ARNET_REASON_PROTOCOL);
    assert_int_equal(peer_info(t.host, t.bob).presence, ARNET_PRESENCE_HERE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_guest_that_calls_itself_the_host_is_followed_by_nobody),
        WORLD_TEST(one_without_the_right_is_not_even_called),
        WORLD_TEST(a_member_cannot_take_anothers_link),
        WORLD_TEST(a_member_cannot_vote_for_others),
        WORLD_TEST(calls_show_no_identity_and_cannot_be_played_again),
        WORLD_TEST(asking_for_link_after_link_is_slowed),
        WORLD_TEST(an_id_that_is_in_use_cannot_be_made_again_under_a_new_host),
        WORLD_TEST(a_guest_cannot_send_the_hosts_records_or_speak_of_anothers_presence),
    };
    return RUN_TESTS(tests);
}
