#include "fuzz/duel.h"

#include "support/inventory.h"
#include "support/whims.h"

#include <math.h>

enum { STEP_WAIT, STEP_ACT, OWN_STEPS }; /* counted from the end of the forgery's forms */
enum { ACT_WHIM, ACT_SEND, ACT_SEND_LARGE, ACT_CANCEL, ACT_REBIND, ACT_CUT, ACT_LEAVE, ACTS };

static void draw_everything(player *p) {
    arnet_pose_sample samples[16];
    arnet_deadline(p->node);
    int32_t count = arnet_sample_poses(p->node, samples, LENGTH(samples), sizeof *samples);
    for (int32_t i = 0; i < count && i < (int32_t)LENGTH(samples); i++)
        assert_true(isfinite(metres_apart(&samples[i].pose, AT(0, 0, 0)) +
                             degrees_apart(&samples[i].pose, AT(0, 0, 0))));
}

static void furnish(player *p) {
    assert_ok(write_object_int(p, SPAWN(p, .flags = ARNET_OBJECT_OWNER_WRITES), "a", 1));
    SET_ANCHOR(p, .name = name_of_length(p->id));
    draw(p, 2);
    put_noise(p, name_of_length(p->id), 9);
}

static int32_t drop_packets(void *user, int32_t from, int32_t to, const uint8_t *data,
                            uint32_t size) {
    (void)to;
    return from != ((const player *)user)->station || !packet_link_id(data, size);
}

static player *add_joiner(const duel *d) {
    world *w = d->host->world;
    player *guest = world_add(w, NULL);
    assert_ok(player_join(guest, d->host, WORLD_CODE));
    if (d->scene & SCENE_HOST_FORGES) {
        guest->id = await_event(d->host, ARNET_EVENT_JOIN_REQUEST)->peer;
        return guest;
    }
    w->tap = drop_packets;
    w->tap_user = guest;
    RUN_UNTIL(w, forger_still_talks(guest, d->host));
    w->tap = NULL;
    return guest;
}

static duel open_duel(world *w, unsigned scene) {
    const bool host_forges = scene & SCENE_HOST_FORGES, joining = scene & SCENE_JOINING;
    const bool holds_joiner = host_forges && joining;
    duel d = {.scene = scene, .host = world_add(w, NULL)};
    assert_ok(player_host(
        d.host, &(arnet_host_options){.flags = holds_joiner ? ARNET_HOST_APPROVE_JOINS : 0}));
    if (scene & SCENE_FURNISHED)
        furnish(d.host);
    if (scene & SCENE_WITNESS && !holds_joiner)
        d.witness = world_add_guest(d.host, NULL);
    player *guest = joining ? add_joiner(&d) : world_add_guest(d.host, NULL);
    if (scene & SCENE_FURNISHED && !joining) {
        furnish(guest);
        world_run(w, 2 * WORLD_FRAME);
    }
    d.forger = host_forges ? d.host : guest;
    d.victim = host_forges ? guest : d.host;
    for (uint32_t i = 0; i < w->player_count; i++) {
        player *p = w->players[i];
        /* That spares the audit: a host is trusted, so events that its lies cause need not add up.
         */
        p->dispatches = host_forges || p == d.forger;
        p->keeps_no_log = true;
        p->on_frame = draw_everything;
    }
    return d;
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
    } else if (p != d->witness) {
        arnet_leave(p->node, detail * MS);
        d->host_may_have_left |= p == d->host;
    }
}

/* One frame, or four that take up to 13 s: past a timeout, with honest peers still in touch. */
static void let_time_pass(world *w, uint64_t amount) {
    for (int frames = amount ? 4 : 1; frames > 0; frames--) {
        arnet_sim_advance(w->sim, amount * amount * 50);
        world_step(w);
    }
}

static void judge(const duel *d) {
    world_run(d->host->world, 2 * WORLD_FRAME);
    inventory readable = take_inventory(d->victim);
    inventory_free(&readable);
    if (d->host == d->forger || d->host_may_have_left)
        return;
    assert_int_equal(arnet_host_id(d->host->node), d->host->id);
    if (!d->witness)
        return;
    assert_int_equal(arnet_state(d->witness->node), ARNET_STATE_IN_SESSION);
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

static void rehearse(const forgery *means, unsigned take) {
    world *w = begin_seed();
    NOTE(NULL, 0, (uint8_t)(take % SCENES));
    rehearsal r = {open_duel(w, take % SCENES), means};
    w->tap = note_packet;
    w->tap_user = &r;
    if (r.d.scene & SCENE_JOINING && r.d.scene & SCENE_HOST_FORGES)
        assert_ok(arnet_admit(r.d.host->node, r.d.victim->id, ARNET_RIGHTS_ALL));
    RUN_UNTIL(w, peer_count(r.d.forger) > 1 && peer_count(r.d.victim) > 1);
    dice plot = {take};
    for (int turn = 0; turn < 16; turn++) {
        NOTE(NULL, 0, means->forms + STEP_WAIT, 0);
        world_step(w);
        uint8_t which = (uint8_t)(dice_one_in(&plot, 4) ? dice_below(&plot, ACT_CUT) : ACT_WHIM);
        uint8_t detail = (uint8_t)dice_roll(&plot);
        if (turn == 12 && take % 3 == 0)
            which = ACT_LEAVE;
        bool by_victim = which == ACT_REBIND || dice_one_in(&plot, 4);
        if (by_victim)
            NOTE(NULL, 0, means->forms + STEP_ACT, 0, which, detail);
        act(&r.d, by_victim ? r.d.victim : r.d.forger, which, detail);
    }
    w->tap = NULL;
}

void rehearse_duels(const forgery *means) {
    for (unsigned take = 0; take < 4 * SCENES; take++)
        rehearse(means, take);
}
