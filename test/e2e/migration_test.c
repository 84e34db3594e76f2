/* A session of real processes outlasts their handovers, crashes and stops. bench/migration.py has
 * the times. */
#include "peers.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* Time in which a peer is not run is no silence to it, but is to the others: so only the peers that
 * must notice something are this quick. */
#define QUICK "--timeout", "1"

enum { NUMBERED = 7 };

static void crash(struct process *peer) {
    kill(peer->pid, SIGKILL);
    await_exit(peer);
}

/* After this, the guest has had all that the host knew of its heirs and its world. */
static void await_news(struct process *host, struct process *guest) {
    tell(host, "send %d 1 ro news", guest->id);
    expect(guest, "message", "'text':'news'");
}

static void count(struct process *sender, int from, int to) {
    for (int number = from; number < to; number++)
        tell(sender, "send others %d ro %d%s", NUMBERED, number,
             number % 10 ? "" : "\nsleep 0.002");
}

/* From the start of its output, it must have exactly these numbers of the sender's, in order. */
static void expect_count(struct process *listener, const struct process *sender, int to) {
    size_t cursor = listener->cursor;
    listener->cursor = 0;
    for (int number = 0; number < to; number++) {
        json_t *message = expect(listener, "message", "'from':%d,'type':%d", sender->id, NUMBERED);
        assert_int_equal(strtol(text_of(message, "text"), NULL, 10), number);
    }
    listener->cursor = cursor;
}

static void expect_all_counts(struct process **peers, size_t size, int to) {
    for (size_t listener = 0; listener < size; listener++)
        for (size_t sender = 0; sender < size; sender++)
            if (sender != listener)
                expect_count(peers[listener], peers[sender], to);
}

static struct process *join_by_link(const json_t *event) {
    return SPAWN(AS_JSON, "arnet", "join", text_of(event, "link"), "--json", LOOPBACK);
}

static json_int_t score_at(struct process *peer) {
    return integer_of(list_of(peer, "fields"), "score");
}

static void a_handover_under_traffic_loses_nothing(void **state) {
    (void)state;
    struct process *old = HOST(NULL), *heir = JOIN(old->port, NULL), *other = JOIN(old->port, NULL);
    struct process *all[] = {old, heir, other};
    expect(heir, "peer_joined", "'peer':%d", other->id);
    tell(old, "set score int 1");
    count(old, 0, 100);
    tell(old, "handover %d", heir->id);
    count(old, 100, 400);
    count(heir, 0, 400);
    count(other, 0, 400);
    expect_all_counts(all, COUNT(all), 400);
    for (size_t i = 0; i < COUNT(all); i++) {
        expect(all[i], "host_changed", "'host':%d,'former':%d,'cause':'handover'", heir->id,
               old->id);
        assert_int_equal(count_events(all[i], "gap"), 0);
    }

    json_t *hosting = expect(heir, "hosting", "'self':%d,'code':'" CODE "'", heir->id);
    struct process *late = join_by_link(hosting);
    expect(late, "joined", "'host':%d,'again':false", heir->id);
    assert_int_equal(score_at(late), 1);
    tell(old, "set score int 2");
    expect_error(old, "not_authority", "");
    tell(heir, "set score int 3");
    expect(old, "field", "'value':3,'old':1");
    assert_int_equal(count_events(other, "hosting"), 0);
}

static void what_names_the_host_follows_it(void **state) {
    (void)state;
    struct process *old = HOST("--approve", "--rights", "host,succeed");
    struct process *heir = START_JOIN(old->port, "--code", CODE);
    tell(old, "admit %lld", integer_of(expect_next(old, "join_request"), "peer"));
    await_session(heir, "joined");
    tell(heir, "pose 1 2 3");
    tell(old, "watch host\nhandover\nwait\nsend host 1 ro yours now");
    expect(old, "pose", "'peer':%d", heir->id);

    struct process *late = join_by_link(expect_next(heir, "hosting"));
    expect(heir, "message", "'text':'yours now'");
    tell(heir, "admit %lld", integer_of(expect_next(heir, "join_request"), "peer"));
    await_session(late, "joined");
    assert_string_equal(text_of(json_array_get(list_of(late, "peers"), 2), "rights"),
                        "host,succeed");
}

static void seven_guests_go_on_when_the_host_is_killed(void **state) {
    (void)state;
    struct process *host = HOST(NULL), *guests[7];
    for (size_t i = 0; i < COUNT(guests); i++)
        guests[i] = JOIN(host->port, "--timeout", "2");
    tell(host, "set score int 1");
    for (size_t i = 0; i < COUNT(guests); i++)
        await_news(host, guests[i]);
    crash(host);
    for (size_t i = 0; i < COUNT(guests); i++) {
        expect(guests[i], "peer_away", "'peer':%d,'presence':'silent'", host->id);
        count(guests[i], 0, 20);
    }
    expect_all_counts(guests, COUNT(guests), 20);

    json_int_t successor = 0;
    size_t hosts = 0;
    for (size_t i = 0; i < COUNT(guests); i++) {
        expect(guests[i], "gap", "'peer':%d", host->id);
        json_t *change = expect(guests[i], "host_changed", "'cause':'election'");
        successor = i ? successor : integer_of(change, "host");
        assert_int_equal(integer_of(change, "host"), successor);
        assert_int_equal(score_at(guests[i]), 1);
        hosts += count_events(guests[i], "hosting");
    }
    assert_int_equal(hosts, 1);
}

static void a_stopped_guest_misses_nothing(void **state) {
    (void)state;
    struct process *host = HOST(QUICK), *stopped = JOIN(host->port, QUICK);
    struct process *other = JOIN(host->port, NULL), *all[] = {host, stopped, other};
    tell(stopped, "spawn 1 0 0 0");
    expect_next(other, "spawned");
    kill(stopped->pid, SIGSTOP);
    for (size_t i = 0; i < COUNT(all); i++)
        count(all[i], 0, 50);
    expect(other, "peer_away", "'peer':%d,'presence':'silent'", stopped->id);
    assert_string_equal(text_of(json_array_get(list_of(host, "peers"), 1), "presence"), "silent");
    for (size_t i = 0; i < COUNT(all); i++)
        count(all[i], 50, 100);

    kill(stopped->pid, SIGCONT);
    expect(other, "peer_back", "'peer':%d", stopped->id);
    expect_all_counts(all, COUNT(all), 100);
    assert_int_equal(integer_of(json_array_get(list_of(host, "objects"), 0), "owner"), stopped->id);
    assert_int_equal(count_events(stopped, "host_changed") + count_events(stopped, "gap"), 0);
}

static void guests_rejoin_a_host_that_is_restarted(void **state) {
    (void)state;
    const char *save = scratch_path("world");
    struct process *host = HOST("--no-migration");
    struct process *guests[] = {JOIN(host->port, QUICK), JOIN(host->port, QUICK)};
    tell(host, "set score int 1\nsave %s\nset score int 2\nset unsaved int 3\nhandover", save);
    expect_error(host, "not_permitted", "migration off");
    for (size_t i = 0; i < COUNT(guests); i++)
        await_news(host, guests[i]);
    crash(host);
    for (size_t i = 0; i < COUNT(guests); i++) {
        expect_next(guests[i], "peer_away");
        tell(guests[i], "send host %zu ro held", i);
        expect(guests[i], "holding", "'line':1");
    }

    host = HOST("--no-migration", "--port", text("%d", host->port), "--load", save);
    for (size_t i = 0; i < COUNT(guests); i++) {
        expect(guests[i], "host_changed", "'host':%d,'cause':'restart'", host->id);
        expect(guests[i], "field", "'name':'unsaved','kind':'none','value':null");
        json_t *joined = expect(guests[i], "joined", "'host':%d,'again':true", host->id);
        assert_int_equal(score_at(guests[i]), 1);
        assert_int_equal(json_object_size(list_of(guests[i], "fields")), 1);
        host->cursor = 0;
        expect(host, "message", "'type':%zu,'from':%lld", i, integer_of(joined, "self"));
    }
}

static void one_of_two_takes_over_and_the_old_host_becomes_its_guest(void **state) {
    (void)state;
    struct process *old = HOST(QUICK), *guest = JOIN(old->port, QUICK);
    await_news(old, guest);
    kill(old->pid, SIGSTOP);
    expect(guest, "host_missing", "'host':%d", old->id);
    tell(guest, "set score int 5\ntakeover"); /* the first waits for the second */
    expect(guest, "host_changed", "'host':%d", guest->id);
    expect_next(guest, "hosting");
    expect(guest, "field", "'value':5");

    kill(old->pid, SIGCONT);
    expect(old, "host_changed", "'host':%d", guest->id);
    expect(old, "discarded", "'host':%d", guest->id);
    assert_int_equal(score_at(old), 5);
    assert_int_equal(count_events(guest, "error"), 0);
}

static void with_the_option_it_takes_over_unasked(void **state) {
    (void)state;
    struct process *host = HOST(NULL),
                   *guest = JOIN(host->port, QUICK, "--take-over", "--grace", "0");
    await_news(host, guest);
    crash(host);
    expect_next(guest, "hosting");
    expect(guest, "peer_left", "'peer':%d,'reason':'timeout'", host->id);
    tell(guest, "leave");
    expect_exit(guest, 0);
}

static void a_signal_does_not_drop_held_lines_in_silence(void **state) {
    (void)state;
    struct process *host = HOST(NULL), *guest = JOIN(host->port, NULL);
    tell(host, "suspend keep");
    expect(guest, "peer_away", "'peer':%d,'presence':'suspended'", host->id);
    tell(guest, "send host 1 ro held");
    expect_next(guest, "holding");
    kill(guest->pid, SIGTERM);
    expect(host, "message", "'text':'held'");
    expect_exit(guest, 0);
}

static void leaving_keeps_queued_commands_for_the_successor(void **state) {
    (void)state;
    struct process *host = HOST(NULL), *other = JOIN(host->port, "--timeout", "2");
    struct process *leaver = JOIN(host->port, QUICK, "--fps", "0");
    tell(leaver, "queue 1 kept");
    await_commands(leaver);
    await_news(host, other);
    await_news(host, leaver);
    crash(host);
    expect(leaver, "peer_away", "'peer':%d", host->id);
    tell(leaver, "leave");
    expect(other, "message", "'text':'kept'");
    expect_exit(leaver, 0);
}

static void only_those_who_may_succeed_the_host(void **state) {
    (void)state;
    struct process *host = HOST("--rights", "all,-succeed");
    struct process *unwilling = JOIN(host->port, "--never-host"), *chosen = JOIN(host->port, NULL);
    tell(host, "rights %d all\nhandover %d\nhandover %d", unwilling->id, unwilling->id, chosen->id);
    expect_error(host, "not_permitted", "");
    expect_error(host, "not_permitted", "");
    tell(host, "rights %d all\nsuspend\nwait\nresume", chosen->id);
    expect(host, "host_changed", "'host':%d", chosen->id);
    expect(host, "peer_away", "'peer':%d,'presence':'suspended'", host->id);
    expect(chosen, "peer_back", "'peer':%d", host->id);
}

static void a_ban_a_new_code_and_limits_hold_under_a_successor(void **state) {
    (void)state;
    const char *identity = scratch_path("identity");
    struct process *host = HOST(NULL), *heir = JOIN(host->port, NULL);
    struct process *pest = JOIN(host->port, "--identity", identity);
    tell(host, "limits objects 0\nlimits objects 1 byte-rate unlimited\nban %d\ncode other-1\ncode",
         pest->id);
    expect_error(host, "bad_command", "N must be");
    const char *key = text_of(expect(host, "banned", "'peer':%d", pest->id), "identity");
    expect(pest, "left", "'reason':'banned'");
    expect_exit(pest, 1);
    expect(heir, "code", "'code':'OTHER1'");
    assert_non_null(strstr(text_of(expect_next(host, "code"), "link"), "code=OTHER1"));
    expect(host, "code", "'code':'OTHER1'");

    tell(host, "handover\nwait\nspawn 1 0 0 0\nspawn 2 0 0 0");
    expect_error(host, "limit", "");
    int port = await_session(heir, "hosting")->port;
    expect(START_JOIN(port, "--code", CODE), "refused", "'reason':'wrong_code'");
    pest = START_JOIN(port, "--code", "OTHER1", "--identity", identity);
    expect(pest, "refused", "'reason':'banned'");
    expect_exit(pest, 3);
    tell(heir, "unban %s\ncode random", key);
    const char *code = text_of(expect_next(heir, "code"), "code");
    assert_string_not_equal(code, "RANDOM");
    await_session(START_JOIN(port, "--code", code, "--identity", identity), "joined");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        E2E_TEST(a_handover_under_traffic_loses_nothing),
        E2E_TEST(what_names_the_host_follows_it),
        E2E_TEST(seven_guests_go_on_when_the_host_is_killed),
        E2E_TEST(a_stopped_guest_misses_nothing),
        E2E_TEST(guests_rejoin_a_host_that_is_restarted),
        E2E_TEST(one_of_two_takes_over_and_the_old_host_becomes_its_guest),
        E2E_TEST(with_the_option_it_takes_over_unasked),
        E2E_TEST(a_signal_does_not_drop_held_lines_in_silence),
        E2E_TEST(leaving_keeps_queued_commands_for_the_successor),
        E2E_TEST(only_those_who_may_succeed_the_host),
        E2E_TEST(a_ban_a_new_code_and_limits_hold_under_a_successor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
