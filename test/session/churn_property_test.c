/* Guests come and go in every way there is, in mid-message, on any network. Whatever happens, each
 * peer gets an unbroken run of each other's messages, and all who stay end with the same roster. */
#include "support/property.h"

enum { PLAYERS = 5, MAX_VISITS = 64, CHANNELS = 3, MAX_SENT = 512 };

/* One node's stay in the session. Its reliable-ordered messages are numbered by their type, on each
 * channel; other modes go along to get in their way. */
typedef struct visit {
    uint32_t sent[CHANNELS];
    bool cancelled[CHANNELS][MAX_SENT];
    uint64_t transfer;
    bool *transfer_cancelled;
    bool left_cleanly;

    /* What it has had of the others, by their id. */
    uint32_t next[MAX_VISITS][CHANNELS];
    uint32_t due_from[MAX_VISITS][CHANNELS]; /* one more than the first that it must get */
    bool saw_leave[MAX_VISITS];
} visit;

static visit visits[MAX_VISITS]; /* by peer id */

typedef struct conditions {
    arnet_node_options options;
    uint32_t largest_message;
    bool short_of_room;
} conditions;

static visit *visit_of(uint32_t id) {
    assert_in_range(id, 1, MAX_VISITS - 1);
    return &visits[id];
}

static bool is_in(const player *p) {
    return p->node && arnet_state(p->node) == ARNET_STATE_IN_SESSION;
}

static void assert_nothing_skipped(uint32_t to, uint32_t from, uint32_t channel, uint32_t until) {
    const visit *recipient = visit_of(to);
    uint32_t next = recipient->next[from][channel];
    uint32_t due_from = recipient->due_from[from][channel];
    for (uint32_t n = next ? next : due_from ? due_from - 1 : until; n < until; n++)
        if (!visit_of(from)->cancelled[channel][n])
            FAIL("id %u missed message %u of id %u on channel %u", to, n, from, channel);
}

static void observe(player *p, const arnet_event *event) {
    if (event->kind == ARNET_EVENT_MESSAGE && event->code == ARNET_RELIABLE_ORDERED) {
        uint32_t *next = &visit_of(p->id)->next[event->peer][event->channel];
        assert_in_range(event->type, *next, visit_of(event->peer)->sent[event->channel] - 1);
        assert_nothing_skipped(p->id, event->peer, event->channel, event->type);
        *next = event->type + 1;
    } else if (event->kind == ARNET_EVENT_PEER_LEFT) {
        visit_of(p->id)->saw_leave[event->peer] = event->code == ARNET_REASON_LEFT;
    } else if (event->kind == ARNET_EVENT_LEFT) {
        visit_of(p->id)->left_cleanly = event->code == ARNET_REASON_LEFT;
    }
    bool has_reason = event->kind == ARNET_EVENT_LEFT || event->kind == ARNET_EVENT_PEER_LEFT ||
                      event->kind == ARNET_EVENT_REFUSED;
    if (event->kind == ARNET_EVENT_ERROR || (has_reason && event->code == ARNET_REASON_PROTOCOL))
        FAIL("id %u got an event of kind %d, code %d", p->id, event->kind, event->code);
}

static void send_something(player *p) {
    dice *d = &p->world->dice;
    const conditions *given = p->user;
    visit *v = visit_of(p->id);
    arnet_message message = {.to = ARNET_TO_OTHERS, .channel = dice_below(d, CHANNELS)};
    message.mode = dice_one_in(d, 3) ? (int32_t)dice_below(d, 4) : ARNET_RELIABLE_ORDERED;
    bool large = message.mode <= ARNET_RELIABLE_UNORDERED && dice_one_in(d, 15);
    message.data_size = dice_below(d, large               ? given->largest_message
                                      : dice_one_in(d, 6) ? 2000
                                                          : 60);
    message.type = v->sent[message.channel];
    int32_t result = player_send(p, message);
    if (given->short_of_room && result == ARNET_ERROR_QUEUE_FULL)
        return;
    assert_ok(result);
    if (message.mode != ARNET_RELIABLE_ORDERED)
        return;

    assert_true(++v->sent[message.channel] < MAX_SENT);
    if (p->last_transfer) {
        v->transfer = p->last_transfer;
        v->transfer_cancelled = &v->cancelled[message.channel][message.type];
    }
    for (uint32_t i = 0; i < p->audit.peer_count; i++) {
        uint32_t *due_from = &visit_of(p->audit.peers[i])->due_from[p->id][message.channel];
        *due_from = *due_from ? *due_from : message.type + 1;
    }
}

static void restart(player *p) {
    uint8_t secret[ARNET_KEY_SIZE];
    assert_ok(arnet_get_identity(p->node, NULL, secret));
    player_crash(p);
    arnet_node_options options = ((const conditions *)p->user)->options;
    options.identity_secret = secret;
    assert_ok(player_create_node(p, &options));
    roll_network(p, false);
}

static void act(player *p, const player *host) {
    dice *d = &p->world->dice;
    if (arnet_state(p->node) == ARNET_STATE_IDLE)
        assert_ok(player_join(p, host, WORLD_CODE));
    if (!is_in(p))
        return;
    visit *v = visit_of(p->id);
    send_something(p);
    if (v->transfer && dice_one_in(d, 6) && arnet_cancel(p->node, v->transfer) == ARNET_OK)
        *v->transfer_cancelled = true;
    if (p == host || !dice_one_in(d, 30))
        return;
    if (dice_one_in(d, 2))
        assert_ok(arnet_leave(p->node, dice_one_in(d, 4) ? 50 * MS : ARNET_NEVER));
    else if (dice_one_in(d, 2))
        arnet_kick(host->node, p->id, 0, NULL); /* which may not be the first */
    else
        restart(p);
}

/* Brings everyone back, and says whether all are in and have nothing left to send or to hear. */
static bool has_settled(world *w) {
    const player *host = w->players[0];
    bool settled = true;
    for (uint32_t i = 1; i < PLAYERS; i++) {
        player *p = w->players[i];
        if (arnet_state(p->node) == ARNET_STATE_IDLE)
            assert_ok(player_join(p, host, WORLD_CODE));
        arnet_peer_info info = {.size = sizeof info};
        settled = settled && is_in(p) && arnet_get_peer(host->node, p->id, &info) == ARNET_OK &&
                  info.queued_bytes == 0 && peer_info(p, host).queued_bytes == 0;
    }
    return settled;
}

static void check_stayer(const player *p, const player *host) {
    uint32_t ours[PLAYERS];
    uint32_t theirs[PLAYERS];
    assert_int_equal(arnet_get_peers(p->node, ours, PLAYERS), PLAYERS);
    assert_int_equal(arnet_get_peers(host->node, theirs, PLAYERS), PLAYERS);
    assert_memory_equal(ours, theirs, sizeof ours);
    assert_int_equal(p->audit.peer_count, PLAYERS - 1);
    assert_int_equal(p->audit.incoming_count, 0);
    for (uint32_t from = 1; from < MAX_VISITS; from++) {
        bool left_cleanly = visits[from].left_cleanly && visit_of(p->id)->saw_leave[from];
        if (left_cleanly || event_audit_knows(&p->audit, from))
            for (uint32_t channel = 0; channel < CHANNELS; channel++)
                assert_nothing_skipped(p->id, from, channel, visits[from].sent[channel]);
    }
}

static void come_and_go(world *w, void *user) {
    const conditions *given = user;
    memset(visits, 0, sizeof visits);
    for (uint32_t i = 0; i < PLAYERS; i++) {
        player *p = world_add(w, &given->options);
        p->user = user;
        roll_network(p, i == 0);
        p->on_event = observe;
    }
    player *host = w->players[0];
    assert_ok(player_host(host, NULL));
    storm weather = {0};
    for (int turn = 0; turn < 350; turn++) {
        act(w->players[dice_below(&w->dice, PLAYERS)], host);
        storm_step(&weather, host);
        world_run(w, 8 * MS);
    }
    storm_end(&weather);
    RUN_UNTIL(w, has_settled(w));
    world_run(w, 500 * MS);
    for (uint32_t i = 0; i < PLAYERS; i++)
        check_stayer(w->players[i], host);
}

static void order_and_rosters_hold_while_guests_come_and_go(void **state) {
    for_each_seed(state, come_and_go, &(conditions){*PATIENT_NODE, .largest_message = 30 * KIB});
}

/* Guests may be dropped as too slow here, but nothing may wait for room for ever. */
static void the_same_holds_and_nothing_jams_when_memory_is_short(void **state) {
    conditions tight = {*PATIENT_NODE, .largest_message = 400 * KIB, .short_of_room = true};
    tight.options.memory_budget = 700 * KIB;
    tight.options.send_limit = 300 * KIB;
    for_each_seed(state, come_and_go, &tight);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROPERTY_TEST(order_and_rosters_hold_while_guests_come_and_go),
        PROPERTY_TEST(the_same_holds_and_nothing_jams_when_memory_is_short),
    };
    return RUN_TESTS(tests);
}
