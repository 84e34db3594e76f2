/* A session whose peers each run their own frames, at about 60 Hz and out of step. It is on the
 * simulator, in virtual time, or else on loopback UDP. Any failure ends the program. */
#ifndef BENCH_WORLD_STAGE_H
#define BENCH_WORLD_STAGE_H

#include "calls.h"
#include "geometry.h"

#include <arnet/arnet.h>

#include <stdbool.h>

enum { MS = 1000, SECOND = 1000000 }; /* in the library's microseconds */
enum { HOST = 0, MAX_ACTORS = 12 };
enum { IP_AND_UDP_HEADERS = 28 };

typedef struct actor {
    arnet_node *node;
    int index;
    int32_t station;
    uint32_t id; /* 0 until it has joined */
    uint64_t joined_at;
    uint64_t period, next_frame;
} actor;

typedef struct stage {
    /* Set these before stage_open(); any may be zero. */
    uint64_t seed;
    bool on_udp;
    const arnet_sim_radio *radio; /* every peer has one like this */
    bool outdoors;                /* and nothing else: guests join by it */
    call_log *calls;
    void *user;
    void (*on_event)(struct stage *on, actor *who, const arnet_event *event);
    void (*on_frame)(struct stage *on, actor *who); /* once it has joined; a flush follows */

    arnet_sim *sim;
    arnet_address address;
    uint64_t epoch; /* the node's clock when the session's was 0 */
    chance luck;
    int count;
    actor actors[MAX_ACTORS];
} stage;

/* Passes on a result that is no error. */
#define CHECK(call) check_result(call, #call)
int32_t check_result(int32_t result, const char *call);

arnet_sim_link link_of(uint64_t delay, uint64_t jitter, float loss);

/* Starts the host, whose own link is perfect. */
void stage_open(stage *self);
void stage_close(stage *self);
/* Starts a guest's join, with this link each way. */
actor *stage_add_guest(stage *self, arnet_sim_link link);
/* Adds guests, and runs until every one has joined. */
void stage_gather(stage *self, int guests, arnet_sim_link link);
void stage_remove_last(stage *self);

uint64_t stage_now(const stage *self);
/* Moves the clock to the next frame that is due, and says whose it is. */
actor *stage_next(stage *self);
void stage_run_frame(stage *self, actor *who);
void stage_run(stage *self, uint64_t duration);

/* What the host knows of its link to a guest. */
arnet_peer_info stage_link_to(const stage *self, const actor *guest);

#endif
