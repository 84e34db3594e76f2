/* Authority is enforced by the receiver: what a modified library can and cannot do. */
#include "protocol/forger.h"

static int64_t int_field(const player *p, const char *name) {
    arnet_value value;
    assert_ok(arnet_field_get(p->node, arnet_field(p->node, "", name), &value));
    return value.integer;
}

static void assert_dropped_for_breaking_the_protocol(trio t) {
    assert_int_equal(await_event(t.bob, ARNET_EVENT_PEER_LEFT)->code, ARNET_REASON_PROTOCOL);
    assert_int_equal(await_event(t.alice, ARNET_EVENT_LEFT)->code, ARNET_REASON_PROTOCOL);
    assert_int_equal(seen(t.bob, ARNET_EVENT_MESSAGE), 0);
    assert_int_equal(peer_count(t.host), 2);
}

static void a_guests_field_write_is_refused_on_arrival(void **state) {
    trio t = world_trio(*state, NULL);
    assert_ok(arnet_field_set_int(t.host->node, arnet_field(t.host->node, "", "score"), 1));
    await_event(t.alice, ARNET_EVENT_FIELD);
    const uint8_t score_is_50[] = {9, 2, 100}; /* a sequence number, the field, the value */
    forge_record(t.alice, t.host, LOG_LANE, (envelope){.control = CONTROL_FIELDS}, score_is_50, 3);

    const logged_event *error = await_event(t.host, ARNET_EVENT_ERROR);
    assert_int_equal(error->code, ARNET_ERROR_NOT_AUTHORITY);
    assert_int_equal(error->peer, t.alice->id);
    world_run(t.world, SECOND);
    assert_int_equal(int_field(t.host, "score"), 1);
    assert_int_equal(int_field(t.bob, "score"), 1);
    assert_int_equal(peer_info(t.host, t.alice).rejected, 1);

    /* The same bytes from the host are a good write, so it was the sender that was refused. */
    forge_record(t.host, t.bob, LOG_LANE, (envelope){.control = CONTROL_FIELDS}, score_is_50, 3);
    world_run(t.world, SECOND);
    assert_int_equal(int_field(t.bob, "score"), 50);
}

static void a_guest_cannot_change_the_roster(void **state) {
    trio t = world_trio(*state, NULL);
    const uint8_t about_bob[] = {(uint8_t)t.bob->id, 3, 0, 0};
    for (unsigned kind = CONTROL_WELCOME; kind <= CONTROL_RIGHTS; kind++)
        forge_record(t.alice, t.host, LOG_LANE, (envelope){.control = kind}, about_bob, 4);
    world_run(t.world, SECOND);
    assert_int_equal(peer_info(t.host, t.alice).rejected, 5);
    assert_int_equal(peer_info(t.host, t.bob).rights, ARNET_RIGHTS_ALL);
    assert_int_equal(seen(t.bob, ANY_EVENT), 0);
}

static void a_spectator_that_grants_itself_rights_reaches_nobody(void **state) {
    trio t = world_trio(*state, NULL);
    assert_ok(arnet_set_rights(t.host->node, t.alice->id, ARNET_RIGHTS_NONE));
    await_event(t.alice, ARNET_EVENT_RIGHTS);
    t.alice->node->session.self->rights = ARNET_RIGHTS_ALL;
    const uint32_t recipients[] = {ARNET_TO_OTHERS, ARNET_TO_HOST, t.bob->id};
    for (uint32_t i = 0; i < 24; i++)
        assert_ok(SEND(t.alice, .to = recipients[i % 3], .mode = (int32_t)i % 4,
                       .data_size = i < 12 ? 10 : 5000));
    world_run(t.world, SECOND);
    assert_int_equal(seen(t.host, ARNET_EVENT_MESSAGE) + seen(t.bob, ARNET_EVENT_MESSAGE), 0);
    assert_int_equal(peer_info(t.host, t.alice).rejected, 24);
}

static void a_guest_cannot_speak_as_another(void **state) {
    trio t = world_trio(*state, NULL);
    /* From the host, this envelope would mean "sent by Bob". */
    forge_record(t.alice, t.host, LOG_LANE, (envelope){.address = ADDRESS_PEER, .peer = t.bob->id},
                 "x", 1);
    assert_int_equal(await_event(t.bob, ARNET_EVENT_MESSAGE)->peer, t.alice->id);
    assert_int_equal(seen(t.host, ARNET_EVENT_MESSAGE), 0);
}

static void a_guest_cannot_choose_the_reason_that_others_are_told(void **state) {
    trio t = world_trio(*state, NULL);
    connection_fail(forger_line(t.alice, t.host), ARNET_REASON_KICKED);
    assert_int_equal(await_event(t.bob, ARNET_EVENT_PEER_LEFT)->code, ARNET_REASON_LEFT);
}

static void an_identity_cannot_be_borrowed_without_its_secret(void **state) {
    trio t = world_trio(*state, NULL);
    player *thief = world_add(t.world, NULL);
    assert_ok(arnet_get_identity(t.alice->node, thief->node->session.identity.public_key, NULL));
    assert_ok(player_join(thief, t.host, WORLD_CODE));
    assert_int_equal(await_verdict(thief), ARNET_REASON_PROTOCOL);
    assert_int_equal(seen(t.host, ANY_EVENT), 0);
}

static void a_host_must_prove_its_identity_too(void **state) {
    player *host = world_add_host(*state, NULL);
    host->node->session.self->identity[0] ^= 1;
    player *guest = world_add(*state, NULL);
    assert_ok(player_join(guest, host, WORLD_CODE));
    assert_int_equal(await_verdict(guest), ARNET_REASON_PROTOCOL);
}

static void a_version_that_is_not_shared_is_named(void **state) {
    player *host = world_add_host(*state, NULL);
    player *guest = world_add(*state, NULL);
    handshake_terms *terms = &guest->node->session.terms;
    terms->lowest_version = terms->highest_version = PROTOCOL_VERSION + 1;
    assert_ok(player_join(guest, host, WORLD_CODE));
    assert_int_equal(await_verdict(guest), ARNET_REASON_VERSION);

    terms->lowest_version = PROTOCOL_VERSION;
    terms->features = UINT32_MAX;
    assert_ok(player_join(guest, host, WORLD_CODE));
    assert_int_equal(await_verdict(guest), ARNET_REASON_NONE);
}

static void a_later_versions_frames_and_records_are_skipped(void **state) {
    trio t = world_trio(*state, NULL);
    const uint8_t unknown_frame_then_message[] = {50, 3, 1, 2, 3, FORM_LAST | LANE_UNRELIABLE,
                                                  1,  0, 9};
    player *ends[] = {t.alice, t.host};
    for (int i = 0; i < 2; i++) {
        forge_frames(ends[i], ends[!i], unknown_frame_then_message,
                     sizeof unknown_frame_then_message);
        forge_record(ends[i], ends[!i], LOG_LANE, (envelope){.control = 20}, "new", 3);
        forge_record(ends[i], ends[!i], LOG_LANE, (envelope){.control = 100}, "new", 3);
        assert_ok(SEND(ends[i], .to = ends[!i]->id, .type = 10));
        assert_int_equal(await_event(ends[!i], ARNET_EVENT_MESSAGE)->type, 9);
        assert_int_equal(await_event(ends[!i], ARNET_EVENT_MESSAGE)->type, 10);
        assert_int_equal(seen(ends[!i], ANY_EVENT), 2);
    }
}

/* Sends the first byte of a parcel. */
static void open_parcel(const player *from, const player *to, unsigned lane, uint64_t index,
                        uint64_t size) {
    uint8_t frame[32];
    writer out = writer_over(frame, sizeof frame);
    write_byte(&out, FORM_PIECE | lane);
    write_fixed(&out, FIRST_PARCEL_ID + index, 2);
    write_varint(&out, size);
    write_varint(&out, 0);
    write_fixed(&out, 1, 2);
    write_byte(&out, 0);
    forge_frames(from, to, frame, writer_size(&out));
}

static void a_joiner_that_waits_for_approval_cannot_take_memory(void **state) {
    player *host = world_add(*state, NULL);
    assert_ok(player_host(host, &(arnet_host_options){.flags = ARNET_HOST_APPROVE_JOINS}));
    player *joiner = world_add(*state, NULL);
    assert_ok(player_join(joiner, host, WORLD_CODE));
    await_event(host, ARNET_EVENT_JOIN_REQUEST);
    uint64_t before = host->heap.peak;
    open_parcel(joiner, host, LANE_UNORDERED, PARCEL_WINDOW - 1, 250000);
    assert_int_equal(await_verdict(joiner), ARNET_REASON_PROTOCOL);
    assert_true(host->heap.peak < before + 16 * KIB);
}

static void hoarded_credit_does_not_buy_endless_memory(void **state) {
    trio t = world_trio(*state, &(arnet_node_options){.memory_budget = MIB});
    for (unsigned channel = 0; channel < ARNET_CHANNEL_COUNT; channel++) {
        uint8_t frame[16];
        writer out = writer_over(frame, sizeof frame);
        write_byte(&out, FRAME_WANT);
        write_varint(&out, 1 + varint_size(MAX_BODY));
        write_byte(&out, lane_of(channel, LANE_BODIES));
        write_varint(&out, MAX_BODY);
        assert_true(
            link_reserve_body(&forger_line(t.alice, t.host)->link, lane_of(channel, LANE_BODIES)));
        forge_frames(t.alice, t.host, frame, writer_size(&out));
        world_run(t.world, 3 * SECOND);
    }
    for (unsigned channel = 0; channel < ARNET_CHANNEL_COUNT; channel++)
        open_parcel(t.alice, t.host, lane_of(channel, LANE_BODIES), 0, MAX_BODY);
    assert_int_equal(await_event(t.bob, ARNET_EVENT_PEER_LEFT)->code, ARNET_REASON_PROTOCOL);
    assert_true(t.host->heap.peak < 3 * MAX_BODY + 2 * MIB);
    assert_true(t.host->heap.bytes < 2 * MIB);
}

static void tiny_messages_cannot_come_in_one_huge_batch(void **state) {
    static const uint8_t empty_messages[200000] = {1};
    trio t = world_trio(*state, NULL);
    forge_batch(t.alice, t.host, LOG_LANE, empty_messages, sizeof empty_messages);
    assert_dropped_for_breaking_the_protocol(t);
    assert_int_equal(seen(t.host, ARNET_EVENT_MESSAGE), 0);
}

static void nor_can_they_pile_up_behind_one_that_is_held_back(void **state) {
    trio t = world_trio(*state, NULL);
    receive_lane *lane = forger_line(t.host, t.alice)->link.receiving[LOG_LANE];
    lane->credit += 32 * MIB; /* as if it had asked */
    for (uint32_t ahead = 1; ahead < 2000; ahead++) {
        uint8_t frame[1003] = {FORM_LAST | LOG_LANE, 0, 0, 1};
        frame[1] = (uint8_t)(lane->first_id + ahead);
        frame[2] = (uint8_t)((lane->first_id + ahead) >> 8);
        forge_frames(t.alice, t.host, frame, sizeof frame);
    }
    world_run(t.world, 2 * WORLD_FRAME);
    assert_in_range(lane->seen - lane->finished, 512 * KIB, 514 * KIB);
}

static void sending_past_the_credit_ends_the_link(void **state) {
    trio t = world_trio(*state, NULL);

    open_parcel(t.alice, t.host, LANE_BODIES, 0, MAX_BODY);

    assert_dropped_for_breaking_the_protocol(t);
    assert_true(t.host->heap.peak < MIB);
}

static void a_malformed_record_ends_only_its_senders_link(void **state) {
    trio t = world_trio(*state, NULL);
    forge_batch(t.alice, t.host, LOG_LANE, "\x7f\x01", 2);
    assert_dropped_for_breaking_the_protocol(t);
}

/* Sends 2 MiB of zeroes, compressed, under a false size. */
static void send_mislabelled(trio t, uint32_t claimed) {
    session *own = &t.alice->node->session;
    void *zeroes = must_allocate(2 * MIB);
    buffer *packed = NULL;
    assert_true(compress(&own->zstd, zeroes, 2 * MIB, &packed));
    free(zeroes);
    connection *line = forger_line(t.alice, t.host);
    envelope head = {.has_body = true};
    leg only;
    leg_list legs = {&only, 0, 1};
    leg_commit(&legs, line, LOG_LANE, leg_reserve(line, LOG_LANE, &head), &head,
               (body_reference){0, packed->size, claimed});
    legs_supply(own, &legs, 0, packed);
    buffer_drop(packed);
}

static void decompression_is_bounded_by_the_stated_size(void **state) {
    trio t = world_trio(*state, NULL);
    send_mislabelled(t, 4000);
    assert_int_equal(await_event(t.host, ARNET_EVENT_ERROR)->code, ARNET_ERROR_MALFORMED);
    assert_true(t.host->heap.peak < MIB);
    send_mislabelled(t, 3 * MIB);
    assert_int_equal(await_event(t.host, ARNET_EVENT_ERROR)->code, ARNET_ERROR_MALFORMED);
    assert_int_equal(seen(t.host, ARNET_EVENT_MESSAGE), 0);
}

static unsigned replies_sent;

static int32_t count_replies(void *user, int32_t from, int32_t to, const uint8_t *data,
                             uint32_t size) {
    (void)user, (void)from, (void)to;
    replies_sent += size && data[0] == HANDSHAKE_REPLY;
    return 1;
}

static void one_join_gives_false_hosts_three_guesses(void **state) {
    world *w = *state;
    arnet_address addresses[8];
    for (size_t i = 0; i < LENGTH(addresses); i++)
        addresses[i] = player_address(world_add_host(w, NULL));
    w->tap = count_replies;
    player *guest = world_add(w, NULL);
    assert_ok(arnet_join(guest->node, &(arnet_join_options){.size = sizeof(arnet_join_options),
                                                            .addresses = addresses,
                                                            .address_count = LENGTH(addresses),
                                                            .code = "OTHER"}));
    assert_int_equal(await_verdict(guest), ARNET_REASON_WRONG_CODE);
    assert_int_equal(replies_sent, 3);
}

static void only_the_host_offers_ways_and_only_sound_ones(void **state) {
    trio t = world_trio(*state, NULL);
    const envelope ways = {.control = CONTROL_WAYS};
    const uint8_t of_unknown_kind[] = {99, 2, 'a', 'b'};
    forge_record(t.alice, t.host, LOG_LANE, ways, of_unknown_kind, sizeof of_unknown_kind);
    assert_result(await_event(t.host, ARNET_EVENT_ERROR)->code, ARNET_ERROR_NOT_AUTHORITY);
    forge_record(t.host, t.bob, LOG_LANE, ways, of_unknown_kind, sizeof of_unknown_kind);
    world_run(t.world, SECOND);
    assert_int_equal(seen(t.bob, ANY_EVENT), 0);

    forge_record(t.host, t.bob, LOG_LANE, ways, of_unknown_kind, 3);
    assert_int_equal(await_event(t.bob, ARNET_EVENT_LEFT)->code, ARNET_REASON_PROTOCOL);
    static const uint8_t too_many[2000] = {0};
    forge_record(t.host, t.alice, LOG_LANE, ways, too_many, sizeof too_many);
    assert_int_equal(await_event(t.alice, ARNET_EVENT_LEFT)->code, ARNET_REASON_PROTOCOL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_guests_field_write_is_refused_on_arrival),
        WORLD_TEST(a_guest_cannot_change_the_roster),
        WORLD_TEST(a_spectator_that_grants_itself_rights_reaches_nobody),
        WORLD_TEST(a_guest_cannot_speak_as_another),
        WORLD_TEST(a_guest_cannot_choose_the_reason_that_others_are_told),
        WORLD_TEST(an_identity_cannot_be_borrowed_without_its_secret),
        WORLD_TEST(a_host_must_prove_its_identity_too),
        WORLD_TEST(a_version_that_is_not_shared_is_named),
        WORLD_TEST(a_later_versions_frames_and_records_are_skipped),
        WORLD_TEST(a_joiner_that_waits_for_approval_cannot_take_memory),
        WORLD_TEST(hoarded_credit_does_not_buy_endless_memory),
        WORLD_TEST(tiny_messages_cannot_come_in_one_huge_batch),
        WORLD_TEST(nor_can_they_pile_up_behind_one_that_is_held_back),
        WORLD_TEST(sending_past_the_credit_ends_the_link),
        WORLD_TEST(a_malformed_record_ends_only_its_senders_link),
        WORLD_TEST(decompression_is_bounded_by_the_stated_size),
        WORLD_TEST(one_join_gives_false_hosts_three_guesses),
        WORLD_TEST(only_the_host_offers_ways_and_only_sound_ones),
    };
    return RUN_TESTS(tests);
}
