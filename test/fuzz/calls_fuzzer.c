/* Calls, sealed and proven by a member with the session's secret, to a host and its guests: in
 * peace, in a handover, and when they have lost one another. */
#include "fuzz/fuzzer.h"
#include "protocol/forger.h"
#include "support/things.h"

/* An input's first step is the forger's standing. Only an heir is trusted to host. */
enum { FIRST_HEIR, LAST_HEIR, NEVER_AN_HEIR, DEMOTED, KICKED, STANDINGS };
enum { STEP_CALL, STEP_WAIT, STEP_CUT, STEP_HAND_OVER, STEP_FORGER_RUNS, STEP_USURP, STEP_KINDS };
enum { HOST, ALICE, BOB, FORGER, PLAYERS, HONEST = FORGER };
/* How a call differs from the one that the forger would send. */
enum { OTHER_KIND = 1, FROM_ELSEWHERE = 2, HOLDS_OWN_LINK = 4, SAME_SHARE = 8, DAMAGED = 16 };
enum { HEAD_SIZE = 1 + NONCE_SIZE, SEALED_SIZE = CALL_SIZE - TAG_SIZE };
enum { PROVEN_SIZE = SEALED_SIZE - TAG_SIZE };

typedef struct plot {
    world *world;
    player *all[PLAYERS];
    unsigned standing;
    uint8_t secret[KEY_SIZE]; /* which a forger that is kicked has kept */
    uint8_t pair_keys[HONEST][KEY_SIZE];
    uint64_t serial, asked[HONEST]; /* of our latest request, and of each one's to us */
    uint64_t began_at;
} plot;

static int32_t hear_requests(void *user, int32_t from, int32_t to, const uint8_t *data,
                             uint32_t size) {
    plot *p = user;
    call request;
    if (to && to != p->all[FORGER]->station) /* 0 is any address that no player has */
        return 1;
    for (unsigned i = 0; i < HONEST; i++)
        if (from == p->all[i]->station && is_call(data, size) && data[0] == CALL_REQUEST &&
            call_read(&request, p->secret, data))
            p->asked[i] = request.serial;
    return 1;
}

static void check_host(player *honest) {
    const plot *p = honest->user;
    arnet_deadline(honest->node);
    if (p->standing > LAST_HEIR)
        assert_int_not_equal(arnet_host_id(honest->node), p->all[FORGER]->id);
}

static void gather(plot *p, world *w, unsigned standing) {
    *p = (plot){.world = w, .standing = standing, .serial = 1000};
    player *host = p->all[HOST] = world_add(w, NULL);
    assert_ok(player_host(host, NULL));
    for (unsigned i = 0; i < HONEST; i++) {
        const unsigned next = standing == LAST_HEIR ? ALICE + i : i ? i : FORGER;
        const uint32_t flags =
            next == FORGER && standing == NEVER_AN_HEIR ? ARNET_NODE_NEVER_SUCCEEDS : 0;
        p->all[next] = world_add_guest(host, &(arnet_node_options){.flags = flags});
    }
    player *forger = p->all[FORGER];
    world_run(w, 2 * WORLD_FRAME);
    memcpy(p->secret, session_of(forger)->secret, KEY_SIZE);
    if (standing == NEVER_AN_HEIR || standing == DEMOTED)
        withhold(host, forger, ARNET_RIGHT_HOST);
    if (standing == KICKED)
        assert_ok(arnet_kick(host->node, forger->id, 0, NULL));
    world_run(w, 2 * WORLD_FRAME);
    forger->frozen = forger->dispatches = true;
    for (unsigned i = 0; i < HONEST; i++) {
        assert_true(call_pair_key(p->pair_keys[i], &session_of(forger)->identity,
                                  session_of(p->all[i])->identity.public_key, p->secret));
        p->all[i]->keeps_no_log = true;
        p->all[i]->on_frame = check_host;
        p->all[i]->user = p;
    }
    w->tap = hear_requests;
    w->tap_user = p;
    p->began_at = world_now(w);
}

/* Changes the plain bytes of a call by a mask, and proves and seals it again. */
static void tamper(uint8_t datagram[CALL_SIZE], const uint8_t secret[KEY_SIZE],
                   const uint8_t pair_key[KEY_SIZE], reader *mask) {
    uint8_t key[KEY_SIZE], plain[CALL_SIZE];
    cipher seal;
    crypto_digest(key, sizeof key, secret, datagram, HEAD_SIZE);
    cipher_init(&seal, key, 0);
    assert_true(cipher_open(&seal, 0, datagram, HEAD_SIZE, CALL_SIZE, plain));
    for (unsigned i = HEAD_SIZE; i < PROVEN_SIZE; i++)
        datagram[i] = plain[i - HEAD_SIZE] ^ read_byte(mask);
    crypto_digest(datagram + PROVEN_SIZE, TAG_SIZE, pair_key, datagram, PROVEN_SIZE);
    cipher_seal(&seal, 0, datagram, HEAD_SIZE, SEALED_SIZE);
}

/* The receiver's own, or a few elections or handovers from it. */
static uint64_t read_epoch(reader *step, uint64_t near) {
    const uint8_t choice = read_byte(step);
    const uint64_t distance = (uint64_t)(choice / 4)
                              << (choice & 1 ? EPOCH_HANDOVER_SHIFT : EPOCH_ELECTION_SHIFT);
    return choice & 2 ? near - distance : near + distance;
}

static void send_call(plot *p, reader *step) {
    const unsigned to = read_byte(step) % HONEST;
    const session *receiver = session_of(p->all[to]);
    call message = {.from = p->all[FORGER]->id, .word = read_byte(step), .link_id = 7};
    message.flags = read_byte(step);
    message.epoch = read_epoch(step, receiver->epoch);
    const uint8_t manner = read_byte(step);
    const player *named = p->all[read_byte(step) % PLAYERS];
    message.kind =
        (message.word < CALL_WAITING) == !(manner & OTHER_KIND) ? CALL_REQUEST : CALL_ANSWER;
    message.serial = message.kind == CALL_REQUEST ? ++p->serial : p->asked[to];
    message.host = named->id;
    message.address = player_address(manner & FROM_ELSEWHERE ? p->all[FORGER] : named);
    memcpy(message.identity,
           session_of(message.word == CALL_FOLLOWING ? named : p->all[FORGER])->identity.public_key,
           KEY_SIZE);
    message.share[0] = 9;
    message.share[1] = manner & SAME_SHARE ? 0 : (uint8_t)p->serial;
    const peer *member = roster_find(receiver, message.from);
    if (manner & HOLDS_OWN_LINK && member && member->connection)
        message.held_link_id = member->connection->id;

    uint8_t datagram[CALL_SIZE];
    call_write(&message, p->secret, p->pair_keys[to], datagram);
    tamper(datagram, p->secret, p->pair_keys[to], step);
    datagram[CALL_SIZE - 1] ^= manner & DAMAGED;
    arnet_address from = player_address(p->all[FORGER]);
    from.bytes[0] ^= manner & FROM_ELSEWHERE ? 1 + manner / 32 : 0;
    assert_ok(arnet_sim_inject(p->world->sim, &from, p->all[to]->station, datagram, CALL_SIZE));
    player_frame(p->all[to]);
}

/* It then has a real link and a snapshot for whoever believes it. */
static void usurp(const player *forger, uint8_t elections) {
    session *own = session_of(forger);
    if (own->phase == ARNET_STATE_IN_SESSION && !session_is_host(own))
        forge_election(forger, (uint64_t)elections << EPOCH_ELECTION_SHIFT | forger->id);
}

static void take_step(plot *p, reader *step) {
    const unsigned kind = read_byte(step) % STEP_KINDS;
    if (kind == STEP_CALL) {
        send_call(p, step);
        return;
    }
    const uint8_t detail = read_byte(step);
    player *subject = p->all[detail % PLAYERS];
    if (kind == STEP_WAIT)
        let_time_pass(p->world, detail);
    else if (kind == STEP_CUT)
        (detail / PLAYERS % 2 ? player_reconnect : player_cut_off)(subject);
    else if (kind == STEP_HAND_OVER)
        arnet_hand_over(subject->node, p->all[detail / PLAYERS % PLAYERS]->id);
    else if (kind == STEP_FORGER_RUNS)
        p->all[FORGER]->frozen = detail % 2 == 0;
    else
        usurp(p->all[FORGER], detail);
}

static bool are_reunited(const plot *p) {
    const uint32_t host = arnet_host_id(p->all[HOST]->node);
    bool is_one_of_them = false;
    for (unsigned i = 0; i < HONEST; i++) {
        const session *own = session_of(p->all[i]);
        assert_int_equal(own->phase, ARNET_STATE_IN_SESSION);
        if (own->host->id != host ||
            !(session_is_host(own) || connection_is_fresh(guest_line(own))))
            return false;
        is_one_of_them |= session_is_host(own);
    }
    return is_one_of_them;
}

/* Unless they trusted the forger, or were apart for much of the grace period. */
static void expect_reunion(const plot *p) {
    if (p->standing <= LAST_HEIR || world_now(p->world) - p->began_at > 30 * SECONDS)
        return;
    p->all[FORGER]->frozen = true;
    for (unsigned i = 0; i < HONEST; i++)
        player_reconnect(p->all[i]);
    for (int tries = 0; !are_reunited(p); tries++) {
        assert_in_range(tries, 0, 80);
        let_time_pass(p->world, 35);
    }
}

void fuzz(world *w, reader script) {
    reader step;
    if (!next_step(&script, &step))
        return;
    plot p;
    gather(&p, w, read_byte(&step) % STANDINGS);
    while (next_step(&script, &step))
        take_step(&p, &step);
    world_run(w, 2 * WORLD_FRAME);
    expect_reunion(&p);
    w->tap = NULL;
}

/* Seeds */

enum { IN_PEACE, IN_A_HANDOVER, HOST_CUT_OFF, ALICE_CUT_OFF, FORGER_USURPS, SITUATIONS };

static void note_situation(unsigned situation) {
    if (situation == IN_PEACE)
        return;
    if (situation == IN_A_HANDOVER) {
        NOTE(NULL, 0, STEP_FORGER_RUNS, 1);
        NOTE(NULL, 0, STEP_HAND_OVER, HOST + PLAYERS * ALICE);
        return;
    }
    NOTE(NULL, 0, STEP_CUT, situation == ALICE_CUT_OFF ? ALICE : HOST);
    NOTE(NULL, 0, STEP_WAIT, 220);
    NOTE(NULL, 0, STEP_WAIT, 50);
    NOTE(NULL, 0, STEP_WAIT, 50);
    if (situation == ALICE_CUT_OFF)
        NOTE(NULL, 0, STEP_CUT, ALICE + PLAYERS);
    if (situation == FORGER_USURPS) {
        NOTE(NULL, 0, STEP_USURP, 1);
        NOTE(NULL, 0, STEP_FORGER_RUNS, 1);
    }
}

/* Every word to everyone, from a different one on in each seed. */
void make_seeds(void) {
    for (unsigned seed = 0; seed < STANDINGS * SITUATIONS; seed++) {
        begin_seed();
        NOTE(NULL, 0, (uint8_t)(seed / SITUATIONS));
        note_situation(seed % SITUATIONS);
        for (unsigned turn = 0; turn <= CALL_UNKNOWN; turn++) {
            const uint8_t word = (uint8_t)((seed / SITUATIONS * 2 + turn) % (CALL_UNKNOWN + 1));
            for (uint8_t to = 0; to < (uint8_t)HONEST; to++)
                NOTE(NULL, 0, STEP_CALL, to, word, CALL_AES, word < CALL_WAITING ? 0 : 4, 0, ALICE);
            NOTE(NULL, 0, STEP_WAIT, seed % SITUATIONS == IN_A_HANDOVER ? 0 : 30);
        }
    }
}
