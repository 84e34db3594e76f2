/* The four delivery modes keep their promises between all peers, on any network. */
#include "support/property.h"

enum { PLAYERS = 3, MODES = 4, MIXED = MODES, TYPES = 3, MAX_LETTERS = 1024, STEADY_ROUNDS = 40 };

/* A message starts with its letter's number. One too short for that has it in its type. */
#define NUMBERED_TYPE 0x40000000U
static const uint32_t plain_types[TYPES] = {0, 300, UINT32_MAX};

typedef struct letter {
    uint32_t from, size, channel, type_index;
    int32_t mode;
    uint32_t recipients, reached; /* a bit for each player */
} letter;

typedef struct ratio {
    double arrived, expected;
} ratio;

typedef struct post {
    int32_t mode;    /* or MIXED */
    ratio small_run; /* unreliable letters in the storms of all seeds */
    ratio large_run;
    uint64_t overtakes;

    struct {
        letter letters[MAX_LETTERS];
        uint32_t count;
        uint32_t owed; /* reliable deliveries */
        survival chances[PLAYERS];
        /* One more than the latest number delivered, by recipient and sender. */
        uint32_t in_channel[PLAYERS][PLAYERS][ARNET_CHANNEL_COUNT];
        uint32_t in_type[PLAYERS][PLAYERS][TYPES];
        uint32_t in_any[PLAYERS][PLAYERS];
    } now;
} post;

static uint8_t contents[64 * KIB];

static bool is_reliable(int32_t mode) {
    return mode <= ARNET_RELIABLE_UNORDERED;
}

static uint32_t type_of(const letter *l, uint32_t number) {
    return l->size < sizeof number ? NUMBERED_TYPE + number : plain_types[l->type_index];
}

/* Every third letter compresses well. */
static void write_contents(const letter *l, uint32_t number) {
    dice_fill(&(dice){number}, contents, l->size);
    if (number % 3 == 0)
        memset(contents + l->size / 4, 'z', l->size / 2);
    memcpy(contents, &number, sizeof number);
}

static uint32_t index_of(const player *p) {
    uint32_t index = 0;
    while (p->world->players[index] != p)
        index++;
    return index;
}

static void check_order(post *m, const letter *l, uint32_t number, uint32_t to) {
    uint32_t *latest = &m->now.in_any[to][l->from];
    if (l->mode == ARNET_RELIABLE_ORDERED)
        latest = &m->now.in_channel[to][l->from][l->channel];
    else if (l->mode == ARNET_UNRELIABLE_ORDERED && l->size >= sizeof number)
        latest = &m->now.in_type[to][l->from][l->type_index];
    else if (number < *latest) {
        m->overtakes++;
        return;
    }
    if (number < *latest)
        FAIL("letter %u (mode %d) from player %u reached player %u after letter %u", number,
             l->mode, l->from, to, *latest - 1);
    *latest = number + 1;
}

static void open_letter(player *p, const arnet_event *event) {
    post *m = p->user;
    if (event->kind == ARNET_EVENT_SEND_PROGRESS || event->kind == ARNET_EVENT_RECEIVE_PROGRESS)
        return;
    if (event->kind != ARNET_EVENT_MESSAGE)
        FAIL("id %u got an event of kind %d, code %d", p->id, event->kind, event->code);
    uint32_t number = event->type - NUMBERED_TYPE;
    if (event->data_size >= sizeof number)
        memcpy(&number, event->data, sizeof number);
    assert_true(number < m->now.count);

    letter *l = &m->now.letters[number];
    assert_int_equal(event->peer, p->world->players[l->from]->id);
    assert_int_equal(event->type, type_of(l, number));
    assert_int_equal(event->code, l->mode);
    assert_int_equal(event->channel, l->channel);
    assert_int_equal(event->data_size, l->size);
    write_contents(l, number);
    assert_true(memcmp(event->data, contents, l->size) == 0);

    uint32_t to = index_of(p);
    if (!((l->recipients & ~l->reached) >> to & 1))
        FAIL("letter %u (mode %d) reached player %u twice, or unasked", number, l->mode, to);
    l->reached |= 1U << to;
    m->now.owed -= is_reliable(l->mode);
    check_order(m, l, number, to);
}

/* Names the recipients in the shortest way that the API has for them. */
static void address(world *w, const letter *l, arnet_message *message, uint32_t *list) {
    const uint32_t everyone = (1U << PLAYERS) - 1;
    for (uint32_t i = 0; i < PLAYERS; i++)
        if (l->recipients >> i & 1)
            list[message->peer_count++] = w->players[i]->id;
    message->peers = list;
    message->to = l->recipients == everyone                     ? ARNET_TO_ALL
                  : l->recipients == (everyone ^ 1U << l->from) ? ARNET_TO_OTHERS
                  : l->recipients == 1                          ? ARNET_TO_HOST
                  : message->peer_count == 1                    ? list[0]
                                                                : ARNET_TO_LIST;
}

static void send_letter(world *w, post *m, letter l) {
    assert_true(m->now.count < MAX_LETTERS);
    uint32_t number = m->now.count++;
    m->now.letters[number] = l;
    write_contents(&l, number);
    uint32_t list[PLAYERS] = {0};
    arnet_message message = {.type = type_of(&l, number),
                             .mode = l.mode,
                             .channel = l.channel,
                             .data = contents,
                             .data_size = l.size};
    address(w, &l, &message, list);
    assert_ok(player_send(w->players[l.from], message));
    m->now.owed += is_reliable(l.mode) ? message.peer_count : 0;
}

static letter roll_letter(dice *d, int32_t mode) {
    letter l = {.from = dice_below(d, PLAYERS)};
    l.mode = mode == MIXED ? (int32_t)dice_below(d, MODES) : mode;
    l.recipients = dice_below(d, 1U << PLAYERS);
    l.channel = dice_below(d, dice_one_in(d, 4) ? ARNET_CHANNEL_COUNT : 2);
    l.type_index = dice_below(d, TYPES);
    uint64_t largest = dice_one_in(d, 4) ? 8 : 200;
    if (dice_one_in(d, 8))
        largest = dice_one_in(d, 4) ? ARNET_MAX_UNRELIABLE : 2000;
    if (is_reliable(l.mode) && dice_one_in(d, 80))
        largest = sizeof contents;
    l.size = dice_between(d, 0, largest);
    return l;
}

/* Adds a letter's deliveries, and those that the loss rates alone would let one datagram make. */
static void count_arrivals(const post *m, const letter *l, ratio *r) {
    const survival *chances = m->now.chances;
    for (uint32_t to = 0; to < PLAYERS; to++) {
        if (to == l->from || !(l->recipients >> to & 1))
            continue;
        double chance = chances[l->from].up * chances[to].down;
        r->expected += l->from && to ? chance * chances[0].down * chances[0].up : chance;
        r->arrived += l->reached >> to & 1;
    }
}

static void roll_networks(world *w, post *m) {
    for (uint32_t i = 0; i < PLAYERS; i++)
        m->now.chances[i] = roll_network(w->players[i], i == 0);
}

/* The wire's 16-bit counters start 100 to 200 short of their wrap. Each round moves those of the
 * two busy channels on, so that the wrap falls somewhere in the storm. */
static void approach_the_wrap(world *w) {
    for (uint32_t round = dice_between(&w->dice, 80, 98); round > 0; round--) {
        for (uint32_t i = 0; i < PLAYERS * 4; i++)
            assert_ok(SEND(w->players[i / 4], .to = i < 4 ? ARNET_TO_OTHERS : ARNET_TO_HOST,
                           .channel = i % 2, .mode = (int32_t)(i / 2 % 2),
                           .data_size = i % 4 == 1 ? 1025 : 0));
        world_step(w);
    }
    world_run(w, 50 * MS);
}

/* Half the sessions begin on the bad network; the others meet it with their counters run on. */
static void gather(world *w, post *m) {
    bool starts_calm = w->seed % 2;
    for (uint32_t i = 0; i < PLAYERS; i++)
        world_add(w, PATIENT_NODE);
    if (!starts_calm)
        roll_networks(w, m);
    for (uint32_t i = 0; i < PLAYERS; i++) {
        player *p = w->players[i];
        assert_ok(i == 0 ? player_host(p, NULL) : player_join(p, w->players[0], WORLD_CODE));
    }
    for (uint32_t i = 0; i < PLAYERS; i++) {
        player *p = w->players[i];
        RUN_UNTIL(w, p->audit.peer_count == PLAYERS - 1 &&
                         (i == 0 || seen(p, ARNET_EVENT_JOINED) == 1));
        p->keeps_no_log = true;
    }
    if (starts_calm) {
        approach_the_wrap(w);
        roll_networks(w, m);
    }
    for (uint32_t i = 0; i < PLAYERS; i++) {
        w->players[i]->on_event = open_letter;
        w->players[i]->user = m;
    }
}

static void send_through_a_storm(world *w, post *m) {
    storm weather = {0};
    while (m->now.count < 200) {
        uint32_t burst = dice_one_in(&w->dice, 20) ? 12 : dice_one_in(&w->dice, 2);
        for (uint32_t i = 0; i < burst; i++)
            send_letter(w, m, roll_letter(&w->dice, m->mode));
        storm_step(&weather, w->players[0]);
        world_step(w);
    }
    storm_end(&weather);
    RUN_UNTIL(w, m->now.owed == 0);
    world_run(w, 1500 * MS);
    for (uint32_t i = 0; i < m->now.count; i++) {
        const letter *l = &m->now.letters[i];
        if (!is_reliable(l->mode))
            count_arrivals(m, l, l->size <= 200 ? &m->small_run : &m->large_run);
    }
}

/* With the storm over, a light stream from each sender should lose little more than the links do.
 */
static void stream_steadily(world *w, post *m) {
    uint32_t first = m->now.count;
    for (uint32_t round = 0; round < STEADY_ROUNDS; round++) {
        for (uint32_t from = 0; from < PLAYERS; from++)
            send_letter(w, m,
                        (letter){.from = from, .mode = m->mode, .size = 30, .recipients = 7U});
        world_run(w, 70 * MS);
    }
    world_run(w, 500 * MS);
    for (uint32_t from = 0; from < PLAYERS; from++) {
        ratio r = {0};
        for (uint32_t i = first + from; i < m->now.count; i += PLAYERS)
            count_arrivals(m, &m->now.letters[i], &r);
        if (r.arrived < r.expected / 3)
            FAIL("%.0f of player %u's letters arrived, where %.0f should", r.arrived, from,
                 r.expected);
    }
}

static void exchange_letters(world *w, void *user) {
    post *m = user;
    memset(&m->now, 0, sizeof m->now);
    gather(w, m);
    send_through_a_storm(w, m);
    if (m->mode == ARNET_UNRELIABLE_ORDERED || m->mode == ARNET_UNRELIABLE_UNORDERED)
        stream_steadily(w, m);
}

static void assert_share(ratio r, double least) {
    if (r.arrived < r.expected * least)
        FAIL("%.0f unreliable letters arrived, where the links would pass %.0f", r.arrived,
             r.expected);
}

static void check_mode(void **state, int32_t mode) {
    static post m;
    memset(&m, 0, sizeof m);
    m.mode = mode;
    if (for_each_seed(state, exchange_letters, &m) < 20)
        return; /* too few networks for the averages below */
    assert_share(m.small_run, mode == ARNET_UNRELIABLE_ORDERED ? 0.5 : 0.65);
    assert_share(m.large_run, 0.3);
    assert_true(mode == ARNET_RELIABLE_ORDERED || m.overtakes > 0);
}

static void reliable_ordered_is_exactly_once_in_order_per_sender_and_channel(void **state) {
    check_mode(state, ARNET_RELIABLE_ORDERED);
}

static void reliable_unordered_is_exactly_once(void **state) {
    check_mode(state, ARNET_RELIABLE_UNORDERED);
}

static void unreliable_ordered_is_never_older_than_one_of_its_type(void **state) {
    check_mode(state, ARNET_UNRELIABLE_ORDERED);
}

static void unreliable_unordered_is_at_most_once(void **state) {
    check_mode(state, ARNET_UNRELIABLE_UNORDERED);
}

static void the_modes_hold_side_by_side(void **state) {
    check_mode(state, MIXED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROPERTY_TEST(reliable_ordered_is_exactly_once_in_order_per_sender_and_channel),
        PROPERTY_TEST(reliable_unordered_is_exactly_once),
        PROPERTY_TEST(unreliable_ordered_is_never_older_than_one_of_its_type),
        PROPERTY_TEST(unreliable_unordered_is_at_most_once),
        PROPERTY_TEST(the_modes_hold_side_by_side),
    };
    return RUN_TESTS(tests);
}
