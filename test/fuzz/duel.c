#include "fuzz/duel.h"

#include "support/inventory.h"
#include "support/whims.h"

#include <math.h>

enum { STEP_WAIT, STEP_ACT, OWN_STEPS }; /* counted from the end of the forgery's forms */
enum {
    ACT_WHIM,
    ACT_SEND,
    ACT_SEND_LARGE,
    ACT_CANCEL,
    ACT_REBIND,
    ACT_RULES,
    ACT_CUT,
    ACT_HAND_OVER,
    ACT_SUSPEND,
    ACT_TAKE_OVER,
    ACT_LEAVE,
    ACTS
};

static void draw_everything(player *p) {
    arnet_pose_sample samples[16];
    arnet_deadline(p->node);
    int32_t count = arnet_sample_poses(p->node, samples, LENGTH(samples), sizeof *samples);
    for (int32_t i = 0; i < count && i < (int32_t)LENGTH(samples); i++)
        assert_true(isfinite(metres_apart(&samples[i].pose, AT(0, 0, 0)) +
                             degrees_apart(&samples[i].pose, AT(0, 0, 0))));
}

/* A host is trusted, so events that its lies cause need not add up. Dispatching spares the audit.
 */
static void run_frame(player *p) {
    const session *forger = session_of(p->user);
    p->dispatches |= session_is_host(forger) && forger->epoch >= session_of(p)->epoch;
    draw_everything(p);
}

static duel open_duel(world *w, unsigned scene) {
    duel d = stage_duel(w, scene);
    for (uint32_t i = 0; i < w->player_count; i++) {
        player *p = w->players[i];
        p->dispatches = d.forger == d.host || p == d.forger;
        p->keeps_no_log = true;
        p->on_frame = run_frame;
        p->user = d.forger;
    }
    return d;
}

static void change_rules(const player *p, uint8_t detail) {
    const uint32_t most = detail / 4;
    if (detail % 4 == 0)
        arnet_ban(p->node, (uint8_t[ARNET_KEY_SIZE]){detail / 64}, detail & 4);
    else if (detail % 4 == 1)
        arnet_set_code(p->node, NULL);
    else
        arnet_set_limits(p->node, &(arnet_limits){.size = sizeof(arnet_limits),
                                                  .objects = most % 4,
                                                  .strokes = most % 4,
                                                  .points = most,
                                                  .fields = most % 4,
                                                  .field_bytes = most,
                                                  .anchors = most % 4,
                                                  .blobs = most % 4,
                                                  .blob_bytes = most});
}

static void change_role(duel *d, const player *p, unsigned which, uint8_t detail) {
    if (which == ACT_HAND_OVER)
        arnet_hand_over(p->node, detail % 5);
    else if (which == ACT_SUSPEND && detail % 2)
        arnet_resume(p->node);
    else if (which == ACT_SUSPEND)
        arnet_suspend(p->node, detail & 2 ? ARNET_SUSPEND_KEEP_HOSTING : 0);
    else if (which == ACT_TAKE_OVER)
        arnet_take_over(p->node);
    else if (p != d->witness)
        arnet_leave(p->node, detail * MS);
    d->host_may_change |= p == d->host && which != ACT_TAKE_OVER;
}

static void act(duel *d, player *p, unsigned which, uint8_t detail) {
    world *w = p->world;
    w->dice.state = detail;
    if (which == ACT_WHIM) {
        act_on_a_whim(p);
    } else if (which == ACT_SEND || which == ACT_SEND_LARGE) {
        static const uint8_t zeroes[300 * KIB];
        const uint32_t size = which == ACT_SEND ? detail : detail > 250 ? sizeof zeroes : 1300;
        SEND(p, .to = detail & 4 ? ARNET_TO_OTHERS : 1U + detail % 3, .mode = detail % 4,
             .flags = detail & 8 ? ARNET_SEND_UNCOMPRESSED : 0, .data = zeroes, .data_size = size);
    } else if (which == ACT_CANCEL) {
        arnet_cancel(p->node, p->last_transfer);
    } else if (which == ACT_REBIND) {
        assert_ok(arnet_sim_rebind(w->sim, d->forger->station, ARNET_SIM_NEW_PORT));
    } else if (which == ACT_CUT) {
        (detail % 2 ? player_cut_off : player_reconnect)(d->forger);
    } else if (which == ACT_RULES) {
        change_rules(p, detail);
    } else {
        change_role(d, p, which, detail);
    }
}

static void judge(const duel *d) {
    world_run(d->host->world, 2 * WORLD_FRAME);
    inventory readable = take_inventory(d->victim);
    inventory_free(&readable);
    if (d->host == d->forger || d->host_may_change)
        return;
    assert_int_equal(arnet_host_id(d->host->node), d->host->id);
    if (!d->witness)
        return;
    assert_int_equal(arnet_state(d->witness->node), ARNET_STATE_IN_SESSION);
    if (!d->host->node->world.blobs.recovering) /* a successor may still lack some bytes */
        assert_survives_a_save(d->host);
}

void fight_duel(world *w, reader script, const forgery *means) {
    reader step;
    if (!next_step(&script, &step))
        return;
    duel d = open_duel(w, read_byte(&step) % SCENES);
    d.forger->frozen = !means->forger_runs;
    while (next_step(&script, &step)) {
        unsigned kind = read_byte(&step) % (means->forms + OWN_STEPS);
        if (kind - means->forms == STEP_WAIT) {
            let_time_pass(w, read_byte(&step));
        } else if (kind - means->forms == STEP_ACT) {
            player *actors[] = {d.victim, d.witness ? d.witness : d.victim};
            player *actor = actors[read_byte(&step) % 2];
            unsigned which = read_byte(&step) % ACTS;
            act(&d, actor, which, read_byte(&step));
        } else if (forger_still_talks(d.forger, d.victim)) {
            means->forge(&d, kind, &step);
        }
    }
    judge(&d);
}

/* Seeds */

typedef struct rehearsal {
    duel d;
    const forgery *means;
} rehearsal;

static int32_t note_packet(void *user, int32_t from, int32_t to, const uint8_t *data,
                           uint32_t size) {
    const rehearsal *r = user;
    const player *sender = r->d.forger, *receiver = r->d.victim;
    const cipher *key = NULL;
    if (forger_still_talks(sender, receiver))
        key = &forger_line(sender, receiver)->link.sealing;
    else if (forger_still_talks(receiver, sender))
        key = &forger_line(receiver, sender)->link.opening;
    if (!key || from != sender->station || to != receiver->station || !packet_link_id(data, size))
        return 1;
    uint32_t header = data[0] & PACKET_LONG_NUMBER ? PACKET_LONG_HEADER : PACKET_SHORT_HEADER;
    uint16_t count = (uint16_t)((uint64_t)(data[5] | data[6] << 8) - FIRST_PACKET_NUMBER);
    uint8_t plain[ARNET_MAX_DATAGRAM];
    if (cipher_open(key, FIRST_PACKET_NUMBER + count, data, header, size, plain))
        r->means->note(reader_over(plain, size - header - TAG_SIZE));
    return 1;
}

static void rehearse_wait(const rehearsal *r, uint8_t amount) {
    NOTE(NULL, 0, r->means->forms + STEP_WAIT, amount);
    let_time_pass(r->d.host->world, amount);
}

/* What the forger does reaches the seed by its packets. */
static void rehearse_act(rehearsal *r, player *p, uint8_t which, uint8_t detail) {
    if (p == r->d.victim)
        NOTE(NULL, 0, r->means->forms + STEP_ACT, 0, which, detail);
    act(&r->d, p, which, detail);
}

/* The victim becomes the host of whatever it was told, and the forger then finds it again. */
static void rehearse_takeover(rehearsal *r) {
    rehearse_act(r, r->d.victim, ACT_CUT, 1);
    rehearse_wait(r, 220);
    rehearse_wait(r, 60);
    rehearse_act(r, r->d.victim, ACT_TAKE_OVER, 0);
    rehearse_act(r, r->d.victim, ACT_CUT, 0);
    rehearse_wait(r, 60);
}

static void rehearse_turning_point(rehearsal *r, unsigned which) {
    if (which == 0)
        rehearse_act(r, r->d.host, ACT_HAND_OVER, 0);
    else if (which == 1)
        rehearse_act(r, r->d.forger, ACT_LEAVE, 200);
    else if (which == 2)
        rehearse_act(r, r->d.forger, ACT_SUSPEND, 0);
    else if (which == 3)
        rehearse_takeover(r);
}

static void rehearse(const forgery *means, unsigned take) {
    world *w = begin_seed();
    NOTE(NULL, 0, (uint8_t)(take % SCENES));
    rehearsal r = {open_duel(w, take % SCENES), means};
    w->tap = note_packet;
    w->tap_user = &r;
    release_welcome(&r.d);
    for (int frames = 0; frames < 3; frames++)
        rehearse_wait(&r, 0);
    dice plot = {take};
    for (int turn = 0; turn < 14; turn++) {
        uint8_t which = (uint8_t)(dice_one_in(&plot, 4) ? dice_below(&plot, ACT_CUT) : ACT_WHIM);
        uint8_t detail = (uint8_t)dice_roll(&plot);
        bool by_victim = which == ACT_REBIND || dice_one_in(&plot, 4);
        rehearse_act(&r, by_victim ? r.d.victim : r.d.forger, which, detail);
        if (turn == 6)
            rehearse_turning_point(&r, take % 5);
        rehearse_wait(&r, 0);
    }
    w->tap = NULL;
}

void rehearse_duels(const forgery *means) {
    for (unsigned take = 0; take < 2 * SCENES; take++)
        rehearse(means, take);
}
