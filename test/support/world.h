/* A world of players on the simulated network, each running a game's frame in virtual time.
 *
 *     static void a_guest_reaches_the_host(void **state) {
 *         trio t = world_trio(*state, NULL);
 *         assert_ok(SEND(t.alice, .to = ARNET_TO_HOST, .type = 7, .data_size = 100));
 *         assert_message(await_event(t.host, ARNET_EVENT_MESSAGE), t.alice, 7, 100);
 *     }
 *     ... WORLD_TEST(a_guest_reaches_the_host) ...
 *
 * Every polled event is audited (event_audit.h), and every node must give back all its memory. */
#ifndef SUPPORT_WORLD_H
#define SUPPORT_WORLD_H

#include "support/dice.h"
#include "support/event_audit.h"
#include "support/event_log.h"
#include "support/test_heap.h"
#include "support/testing.h"

#include <arnet/message.h>
#include <arnet/queue.h>
#include <arnet/sim.h>

#define WORLD_CODE "K7QX2M"
#define WORLD_FRAME (10 * MS)
#define WORLD_PATIENCE (120 * SECONDS) /* after which a wait has failed */

typedef struct world world;
typedef struct player player;

struct player {
    world *world;
    arnet_node *node; /* NULL once destroyed */
    int32_t station;
    uint32_t id; /* in its current or latest session */
    test_heap heap;
    event_log log;
    event_audit audit;
    uint64_t datagrams_sent, bytes_sent;
    uint64_t last_transfer; /* of the latest SEND */
    uint32_t memory_errors; /* from the frame's calls, once the heap has failed */
    uint64_t next_frame;
    struct own_clock *own_clock; /* see own_clock.h */

    /* For the test to set. */
    uint64_t frame_interval;
    bool frozen;         /* runs no frames */
    bool ignores_events; /* runs frames, but does not poll */
    bool dispatches;     /* calls arnet_dispatch() in place of polling */
    bool keeps_no_log;
    void (*on_event)(player *p, const arnet_event *event);
    void (*on_frame)(player *p); /* between the events and the flush */
    void *user;
};

struct world {
    arnet_sim *sim;
    uint64_t seed;
    dice dice;
    player *players[2 * ARNET_MAX_PEERS];
    uint32_t player_count;

    /* For the test to set; the simulator's own tap is the world's. */
    arnet_sim_tap tap;
    void *tap_user;
};

/* A test whose `*state` is an empty world. */
#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, world_setup, world_teardown)
int world_setup(void **state);
int world_teardown(void **state);

/* Ends the world in `*state`, checking for leaks, and puts an empty one there. */
world *world_renew(void **state, uint64_t seed);

/* Players. Options may be NULL, and need no `size`. */

player *world_add(world *w, const arnet_node_options *options);
/* Gives the player a node on a new station, and returns arnet_create()'s verdict. */
int32_t player_create_node(player *p, const arnet_node_options *options);
/* A player with no node yet. */
player *world_add_empty(world *w);
void player_destroy_node(player *p);
/* Ends the node without a word to its peers. */
void player_crash(player *p);

/* Sessions. */

/* Hosts with WORLD_CODE, unless the options name a code or an open session. */
int32_t player_host(player *p, const arnet_host_options *options);
/* Only starts the join. */
int32_t player_join(player *p, const player *host, const char *code);
/* Runs until the join ends. Returns the reason for a refusal, or ARNET_REASON_NONE. */
int32_t await_verdict(player *p);

player *world_add_host(world *w, const arnet_node_options *options);
/* Adds a player and runs until it is in the host's session. */
player *world_add_guest(player *host, const arnet_node_options *options);

typedef struct trio {
    world *world;
    player *host, *alice, *bob;
} trio;

/* A settled session of three nodes with the same options, and empty logs. */
trio world_trio(world *w, const arnet_node_options *options);

/* The network. */

arnet_address player_address(const player *p);
/* SET_LINK(alice, ARNET_SIM_BOTH, .delay = 20 * MS, .loss = 0.1F) */
#define SET_LINK(p, directions, ...) player_set_link(p, directions, (arnet_sim_link){__VA_ARGS__})
void player_set_link(player *p, int32_t directions, arnet_sim_link link);
void player_cut_off(player *p);
void player_reconnect(player *p);

/* Time. */

uint64_t world_now(const world *w);
/* One frame of one player, without moving the clock. */
void player_frame(player *p);
/* Moves the clock to the next frame that is due, and runs all that are. */
void world_step(world *w);
void world_run(world *w, uint64_t duration);
/* Runs each node as a server would: only at its deadline. Returns how often any of them woke. */
uint32_t world_run_on_deadlines(world *w, uint64_t duration);

/* Runs frames until the condition holds. Past the limit it fails, showing the latest events. */
#define RUN_UNTIL(w, condition) RUN_UNTIL_WITHIN(w, condition, WORLD_PATIENCE)
#define RUN_UNTIL_WITHIN(w, condition, limit)                                                      \
    for (uint64_t give_up_at = world_now(w) + (limit); !(condition);)                              \
    world_step_before(w, give_up_at, #condition, __FILE__, __LINE__)
void world_step_before(world *w, uint64_t deadline, const char *goal, const char *file, int line);
void world_print(const world *w);

/* Logged events. `kind` may be ANY_EVENT. */

size_t seen(const player *p, int32_t kind);
/* These two fail the test if there is no such event. */
const logged_event *nth_event(const player *p, int32_t kind, size_t n);
const logged_event *last_event(const player *p, int32_t kind);
/* The first of its kind that has not been awaited yet; runs frames until there is one. */
#define await_event(p, kind) await_event_at(p, kind, #p " gets " #kind, __FILE__, __LINE__)
const logged_event *await_event_at(player *p, int32_t kind, const char *goal, const char *file,
                                   int line);
void world_forget_events(world *w);

/* Messages. */

/* arnet_send_message() with the members given. Without `data`, it sends `data_size` bytes of noise
 * that follow from the type, which assert_message() checks. */
#define SEND(p, ...) player_send(p, (arnet_message){__VA_ARGS__})
int32_t player_send(player *p, arnet_message message);
#define assert_message(event, from, type, size)                                                    \
    check_message(event, from, type, size, __FILE__, __LINE__)
void check_message(const logged_event *event, const player *from, uint64_t type, uint64_t size,
                   const char *file, int line);

/* What `p` knows of `other`. */
arnet_peer_info peer_info(const player *p, const player *other);
int32_t peer_count(const player *p);

#endif
