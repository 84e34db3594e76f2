/* A member that lies in a change of host: about its majority, its name or its blobs. */
#include "protocol/forger.h"
#include "state/state.h"
#include "support/things.h"

static void gather(world *w, player **all, uint32_t count, const arnet_host_options *options) {
    all[0] = world_add(w, NULL);
    assert_ok(player_host(all[0], options));
    for (uint32_t i = 1; i < count; i++)
        all[i] = world_add_guest(all[0], NULL);
    world_run(w, SECOND);
    world_forget_events(w);
}

/* Its library says that a majority is with it. */
static void claim_a_majority(player *p) {
    session *own = session_of(p);
    for (uint32_t i = 0; session_is_host(own) && i < own->member_count; i++)
        if (own->members[i]->connection)
            own->members[i]->connection->fresh_until = ARNET_NEVER - 1;
}

static void usurp(player *p) {
    forge_election(p, bit(50) | p->id);
    claim_a_majority(p);
}

static void one_guest_of_seven_cannot_depose_a_healthy_host(void **state) {
    player *all[8];
    gather(*state, all, 8, NULL);
    player *last = all[7]; /* not even an heir */
    player_cut_off(last);
    usurp(last);
    world_run(*state, 11 * SECOND);
    claim_a_majority(last);
    roster_find(session_of(last), all[0]->id)->connection->fresh_until = 0; /* so it calls there */
    player_reconnect(last);
    world_run(*state, 5 * SECOND);
    uint32_t followers = 0;
    for (int i = 0; i < 7; i++)
        followers += arnet_host_id(all[i]->node) == last->id;
    assert_int_equal(followers + seen(all[0], ARNET_EVENT_DISCARDED), 0);
}

static void a_banned_guest_cannot_depose_the_host(void **state) {
    player *all[6];
    gather(*state, all, 6, NULL);
    player *banned = all[5];
    uint8_t key[KEY_SIZE];
    memcpy(key, session_of(banned)->identity.public_key, KEY_SIZE);
    all[4]->frozen = true; /* any phone that is locked */
    player_cut_off(banned);
    usurp(banned);
    world_run(*state, 12 * SECOND);
    assert_ok(arnet_ban(all[0]->node, key, 1));
    assert_ok(arnet_set_code(all[0]->node, "OTHER1"));
    world_run(*state, 12 * SECOND);
    claim_a_majority(banned);
    player_reconnect(banned);
    world_run(*state, 5 * SECOND);
    assert_int_equal(arnet_host_id(all[0]->node), all[0]->id);
}

static void swap_names(peer *one, peer *other) {
    peer kept = *one;
    one->id = other->id;
    memcpy(one->identity, other->identity, KEY_SIZE);
    other->id = kept.id;
    memcpy(other->identity, kept.identity, KEY_SIZE);
}

static void an_heir_cannot_speak_as_the_first_host(void **state) {
    trio t = world_trio(*state, NULL);
    session *own = session_of(t.alice);
    uint64_t epoch = own->epoch;
    player_crash(t.host);
    forge_election(t.alice, epoch);
    peer *former = roster_find(own, t.host->id);
    swap_names(own->self, former);
    host_await(own, roster_find(own, t.bob->id), false); /* queues the welcome */
    swap_names(own->self, former);
    world_run(t.world, 13 * SECOND);
    assert_int_equal(last_event(t.bob, ARNET_EVENT_LEFT)->code, ARNET_REASON_PROTOCOL);
}

static void a_snapshot_that_never_ends_is_given_up(void **state) {
    trio t = world_trio(*state, NULL);
    player_cut_off(t.bob);
    player_cut_off(t.alice);
    usurp(t.alice);
    session *own = session_of(t.alice);
    connection *line = roster_find(own, t.bob->id)->connection;
    line->link.barred = UINT64_MAX; /* it answers packets, and sends no record */
    line->link.patience = ARNET_NEVER;
    assert_ok(arnet_sim_set_side(t.world->sim, t.host->station, 1));
    player_reconnect(t.bob);
    player_reconnect(t.alice);
    world_run(t.world, 200 * SECOND);
    assert_null(session_of(t.bob)->catch_up.line);
}

static void a_guest_cannot_supply_other_bytes_for_the_hosts_blob(void **state) {
    trio t = world_trio(*state, NULL);
    withhold(t.host, t.bob, ARNET_RIGHT_PUT_BLOBS | ARNET_RIGHT_HOST);
    uint64_t id = put_noise(t.host, "map", 5000);
    world_run(t.world, SECOND);
    assert_ok(arnet_blob_fetch(t.bob->node, id));
    await_event(t.bob, ARNET_EVENT_BLOB_READY);
    blob *held = state_find(&t.bob->node->world, id, THING_BLOB);
    memset(held->bytes->data, 'X', 5000);
    player_crash(t.host);
    await_event(t.alice, ARNET_EVENT_HOST_CHANGED);
    world_run(t.world, 2 * SECOND);
    assert_int_equal(last_event(t.alice, ARNET_EVENT_BLOB_REMOVED)->code, ARNET_ERROR_LOST);
}

static uint32_t between[16][16];
static int32_t count_datagrams(void *user, int32_t from, int32_t to, const uint8_t *data,
                               uint32_t size) {
    (void)user, (void)data, (void)size;
    if (from >= 0 && from < 16 && to >= 0 && to < 16)
        between[from][to]++;
    return 1;
}

static void ask_as_a_stranger(player *from, player *to, const uint8_t *secret) {
    session *own = session_of(from);
    call request = {.kind = CALL_REQUEST, .from = 999, .serial = 1, .word = CALL_ASK};
    memcpy(request.identity, own->identity.public_key, KEY_SIZE);
    uint8_t key[KEY_SIZE];
    uint8_t datagram[CALL_SIZE];
    assert_true(call_pair_key(key, &own->identity, session_of(to)->identity.public_key, secret));
    call_write(&request, secret, key, datagram);
    arnet_address address = player_address(from);
    assert_ok(arnet_sim_inject(from->world->sim, &address, to->station, datagram, CALL_SIZE));
}

static void with_migration_off_a_guest_answers_no_call(void **state) {
    world *w = *state;
    player *all[3];
    gather(w, all, 3, &(arnet_host_options){.flags = ARNET_HOST_NO_MIGRATION});
    uint8_t secret[KEY_SIZE];
    memcpy(secret, session_of(all[1])->secret, KEY_SIZE);
    assert_ok(arnet_ban(all[0]->node, session_of(all[1])->identity.public_key, 1));
    assert_ok(arnet_set_code(all[0]->node, NULL));
    world_run(w, SECOND);
    memset(between, 0, sizeof between);
    w->tap = count_datagrams;
    ask_as_a_stranger(all[1], all[2], secret);
    world_run(w, SECOND);
    assert_int_equal(between[all[2]->station][all[1]->station], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(one_guest_of_seven_cannot_depose_a_healthy_host),
        WORLD_TEST(a_banned_guest_cannot_depose_the_host),
        WORLD_TEST(an_heir_cannot_speak_as_the_first_host),
        WORLD_TEST(a_snapshot_that_never_ends_is_given_up),
        WORLD_TEST(a_guest_cannot_supply_other_bytes_for_the_hosts_blob),
        WORLD_TEST(with_migration_off_a_guest_answers_no_call),
    };
    return RUN_TESTS(tests);
}
