#include "fuzz/scene.h"

#include "support/things.h"
#include "support/whims.h"

static moment moment_of(const duel *d) {
    return (moment)(d->scene / SCENE_VARIANTS);
}

static bool hosts(const player *p) {
    return session_is_host(session_of(p));
}

static void furnish(const duel *d, player *p) {
    if (!(d->scene & SCENE_FURNISHED))
        return;
    assert_ok(write_object_int(p, SPAWN(p, .flags = ARNET_OBJECT_OWNER_WRITES), "a", 1));
    SET_ANCHOR(p, .name = name_of_length(p->id));
    draw(p, 2);
    put_noise(p, name_of_length(p->id), 9);
    if (hosts(p))
        assert_ok(arnet_ban(p->node, (uint8_t[ARNET_KEY_SIZE]){1}, true));
}

/* Deeds that the others have yet to hear of, or never will. */
static void diverge(const duel *d, player *p) {
    if (!(d->scene & SCENE_FURNISHED))
        return;
    for (int i = 0; i < 8; i++)
        act_on_a_whim(p);
    assert_ok(write_object_int(p, SPAWN(p, .flags = ARNET_OBJECT_OWNER_WRITES), "b", 1));
    assert_ok(arnet_despawn(p->node, SPAWN(p, .prefab = 1)));
    if (hosts(p))
        assert_ok(
            arnet_field_set_int(p->node, arnet_field(p->node, NULL, name_of_length(p->id)), 1));
}

static void start_hosting(const duel *d, player *p, uint32_t flags) {
    assert_ok(player_host(p, &(arnet_host_options){.flags = flags}));
    furnish(d, p);
}

static void join(const duel *d, player *p, const player *host) {
    assert_ok(player_join(p, host, WORLD_CODE));
    assert_int_equal(await_verdict(p), ARNET_REASON_NONE);
    furnish(d, p);
}

static void add_witness(duel *d, player *host) {
    if (d->scene & SCENE_WITNESS)
        d->witness = world_add_guest(host, NULL);
}

/* With `first` as the host, and the duel's host as its first heir if that is another. */
static void gather(duel *d, player *first) {
    start_hosting(d, first, 0);
    if (first != d->host)
        join(d, d->host, first);
    add_witness(d, first);
    if (first != d->guest)
        join(d, d->guest, first);
    world_run(first->world, 2 * WORLD_FRAME);
}

static int32_t drop_packets(void *user, int32_t from, int32_t to, const uint8_t *data,
                            uint32_t size) {
    (void)to;
    return from != ((const player *)user)->station || !packet_link_id(data, size);
}

static void await_keys_of_a_forging_guest(const duel *d, connection *const *line) {
    world *w = d->host->world;
    w->tap = drop_packets;
    w->tap_user = d->guest;
    RUN_UNTIL(w, line ? *line != NULL : forger_still_talks(d->guest, d->host));
    w->tap = NULL;
}

/* Joining */

static void open_to_joiner(duel *d) {
    start_hosting(d, d->host, d->host == d->forger ? ARNET_HOST_APPROVE_JOINS : 0);
    if (d->host != d->forger)
        add_witness(d, d->host);
}

static void stage_joining(duel *d) {
    open_to_joiner(d);
    assert_ok(player_join(d->guest, d->host, WORLD_CODE));
    if (d->host == d->forger)
        d->guest->id = await_event(d->host, ARNET_EVENT_JOIN_REQUEST)->peer;
    else
        await_keys_of_a_forging_guest(d, NULL);
}

static void stage_restart(duel *d, player *former) {
    start_hosting(d, former, 0);
    join(d, d->guest, former);
    player_crash(former);
    open_to_joiner(d);
    session *own = session_of(d->guest);
    const arnet_address address = player_address(d->host);
    route way;
    assert_true(own->links.outlet->route_to(own->links.outlet, &address, &way));
    joiner_rejoin(own, &way);
    if (d->host == d->forger)
        assert_int_equal(await_event(d->host, ARNET_EVENT_JOIN_REQUEST)->peer, d->guest->id);
    else
        await_keys_of_a_forging_guest(d, &own->catch_up.line);
}

/* Handovers */

static void stage_freeze(duel *d) {
    gather(d, d->host);
    assert_ok(arnet_hand_over(d->host->node, (d->witness ? d->witness : d->guest)->id));
    RUN_UNTIL(d->host->world, session_of(d->guest)->handover.last_link);
    diverge(d, d->guest);
    d->host_may_change = true;
}

static void stage_handover(duel *d, player *former) {
    gather(d, former);
    assert_ok(arnet_hand_over(former->node, d->host->id));
    RUN_UNTIL(former->world, hosts(d->host) && arnet_host_id(d->guest->node) == d->host->id &&
                                 forger_still_talks(d->guest, d->host));
}

/* Elections */

static int32_t withhold_links(void *user, int32_t from, int32_t to, const uint8_t *data,
                              uint32_t size) {
    const duel *d = user;
    (void)data;
    (void)size;
    return from != d->host->station || to != d->guest->station || !hosts(d->host);
}

/* Puts a link with nothing queued in place of the one that has the guest's snapshot. */
static void keep_back_welcome(const duel *d) {
    session *own = session_of(d->host);
    peer *guest = roster_find(own, d->guest->id);
    host_await(own, guest, true);
    own->state->detach(guest->connection);
    guest->connection->in_step = false;
    guest->linked_at = 0;
}

static void elect(duel *d, bool after_silence) {
    world *w = d->host->world;
    w->tap = withhold_links;
    w->tap_user = d;
    if (after_silence)
        let_time_pass(w, 223); /* nearly the timeout */
    RUN_UNTIL(w, hosts(d->host) || arnet_take_over(d->host->node) == ARNET_OK);
    diverge(d, d->host);
    diverge(d, d->guest);
    let_time_pass(w, 55); /* in few frames, until the guest calls its heirs */
    w->tap = NULL;
    player_reconnect(d->guest);
    search_hurry(session_of(d->guest));
    if (d->host == d->forger) {
        keep_back_welcome(d);
        RUN_UNTIL(w, session_of(d->guest)->catch_up.line);
        world_step(w);
    } else {
        await_keys_of_a_forging_guest(d, &session_of(d->guest)->catch_up.line);
    }
}

/* Two survivors are a majority only if their host said goodbye. */
static void stage_election(duel *d, player *former) {
    gather(d, former);
    if (d->scene & SCENE_FURNISHED) /* for the successor to recover */
        assert_ok(arnet_blob_fetch(d->guest->node, arnet_blob_id(name_of_length(former->id))));
    world_run(former->world, 2 * WORLD_FRAME);
    (d->witness ? player_crash : player_destroy_node)(former);
    elect(d, d->witness);
}

static void stage_deposition(duel *d) {
    gather(d, d->guest);
    player_cut_off(d->guest);
    elect(d, true);
}

duel stage_duel(world *w, unsigned scene) {
    duel d = {.scene = scene, .host = world_add(w, NULL)};
    d.guest = world_add(w, NULL);
    d.forger = scene & SCENE_HOST_FORGES ? d.host : d.guest;
    d.victim = scene & SCENE_HOST_FORGES ? d.guest : d.host;
    switch (moment_of(&d)) {
    case MOMENT_FROZEN:
        stage_freeze(&d);
        break;
    case MOMENT_HANDED_OVER:
        stage_handover(&d, world_add(w, NULL));
        break;
    case MOMENT_JOINING:
        stage_joining(&d);
        break;
    case MOMENT_ELECTED:
        stage_election(&d, world_add(w, NULL));
        break;
    case MOMENT_DEPOSED:
        stage_deposition(&d);
        break;
    case MOMENT_RESTARTED:
        stage_restart(&d, world_add(w, NULL));
        break;
    default:
        gather(&d, d.host);
    }
    assert_true(forger_still_talks(d.forger, d.victim));
    return d;
}

void release_welcome(const duel *d) {
    const moment now = moment_of(d);
    if (d->host != d->forger || now < MOMENT_JOINING)
        return;
    if (now == MOMENT_JOINING || now == MOMENT_RESTARTED) {
        assert_ok(arnet_admit(d->host->node, d->guest->id, ARNET_RIGHTS_ALL));
        return;
    }
    welcome_send(forger_line(d->host, d->guest));
}
