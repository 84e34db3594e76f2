/* What a phone's events say about its peers and its host, and whether that can be true. */
#include "chaos.h"

#include <stddef.h>

/* A vote lasts 1.6 s, and may have waited a second to be read. */
enum { VOTE_LIFETIME = 3 * SECOND };

struct reign {
    uint32_t lineage;
    uint64_t epoch;
    const struct phone *host;
};

struct known_peer *phone_find_peer(struct phone *phone, uint32_t id) {
    for (uint32_t i = 0; i < phone->known_count; i++)
        if (phone->known[i].id == id)
            return &phone->known[i];
    return NULL;
}

static void on_joined(struct phone *phone, const arnet_event *event) {
    struct chaos *run = phone->chaos;
    run->report->totals[event->code ? TOTAL_REJOINS : TOTAL_JOINS]++;
    if (event->code) {
        stay_at(run, phone->stay)->has_ended = true;
        phone_begin_stay(phone, stay_at(run, phone->stay)->lineage);
        stay_at(run, phone->stay)->has_had_gap = true;
    }
    stay_at(run, phone->stay)->id = event->peer;
    ledger_on_joined(phone);
    phone->host = arnet_host_id(phone->node);
    chaos_tell(phone, event->code ? "has joined again" : "has joined");
}

static void check_reason(const struct phone *phone, int32_t reason) {
    if (reason == ARNET_REASON_PROTOCOL || reason == ARNET_REASON_NO_MEMORY ||
        reason == ARNET_REASON_TOO_SLOW || reason == ARNET_REASON_NONE)
        chaos_violation(phone, "reasons", "sees an ending by %s", arnet_reason_name(reason));
}

static void on_out(struct phone *phone, const arnet_event *event) {
    uint32_t lineage = stay_at(phone->chaos, phone->stay)->lineage;
    chaos_tell(phone, "is out: %s", arnet_reason_name(event->code));
    check_reason(phone, event->code);
    phone->quit_at = phone->chaos->now;
    phone_end_stay(phone, event->code == ARNET_REASON_LEFT);
    if (phone->is_restarting)
        phone_host(phone, lineage);
    phone->is_restarting = false;
}

static void on_peer_joined(struct phone *phone, const arnet_event *event) {
    uint32_t index = (uint32_t)(*(const char *)event->data - 'A');
    if (phone_find_peer(phone, event->peer) || index >= phone->chaos->phone_count ||
        index == phone->index || phone->known_count == MAX_KNOWN)
        chaos_violation(phone, "peer events", "meets peer %" PRIu32 " twice, or itself",
                        event->peer);
    else
        phone->known[phone->known_count++] =
            (struct known_peer){.id = event->peer, .phone = &phone->chaos->phones[index]};
}

static void on_peer_left(struct phone *phone, struct known_peer *other, int32_t reason) {
    chaos_tell(phone, "sees %s%" PRIu32 " go: %s", other->phone->name, other->id,
               arnet_reason_name(reason));
    check_reason(phone, reason);
    ledger_on_parting(phone, other, reason);
    *other = phone->known[--phone->known_count];
}

static void on_presence(struct phone *phone, struct known_peer *other, bool is_away) {
    struct chaos *run = phone->chaos;
    if (other) {
        chaos_tell(phone, "sees %s %s", other->phone->name, is_away ? "away" : "back");
        if (other->is_away == is_away)
            chaos_violation(phone, "peer events", "is told so of %s twice", other->phone->name);
        other->is_away = is_away;
        other->away_at = run->now;
        run->report->totals[TOTAL_RESUMES] += !is_away && phone_is_host(phone);
    } else if (is_away && phone->suspends_for) {
        chaos_tell(phone, "is suspended");
        phone->stalled_until = run->now + phone->suspends_for;
        phone->suspends_for = 0;
        phone->is_suspended = true;
        run->handing_over = run->handing_over == phone ? NULL : run->handing_over;
    }
}

static bool could_have_voted(const struct phone *phone, const struct phone *voter) {
    const struct chaos *run = phone->chaos;
    return run->has_radios || phone->reached_by[voter->index] + VOTE_LIFETIME >= run->now;
}

/* All but earlier hosts that are away, and those who have been away for the grace period. */
static bool is_waited_for(const struct chaos *run, const struct known_peer *peer) {
    return !peer->is_away || (!peer->was_host && run->now < peer->away_at + run->grace);
}

/* A majority of all, or of those who are waited for. The lost host counts, unless it said goodbye.
 */
static void check_majority(struct phone *phone, uint32_t former) {
    uint32_t all = 1, all_for = 1, needed = 1, needed_for = 1;
    for (const struct known_peer *each = phone->known; each < phone->known + phone->known_count;
         each++) {
        bool is_former = each->id == former;
        /* A successor that never got the role votes like any guest. */
        bool is_for =
            !(is_former && phone_is_host(each->phone)) && could_have_voted(phone, each->phone);
        if (is_former && !is_for && each->phone->quit_at)
            continue;
        bool is_needed = is_former || is_for || is_waited_for(phone->chaos, each);
        all++;
        all_for += is_for;
        needed += is_needed;
        needed_for += is_needed && is_for;
    }
    if (2 * all_for <= all && 2 * needed_for <= needed)
        chaos_violation(phone, "majority", "is elected, though it hears %" PRIu32 " of %" PRIu32,
                        all_for, all);
}

static void check_reign(struct phone *phone, const struct phone *host, uint64_t epoch) {
    struct chaos *run = phone->chaos;
    struct reign reign = {stay_at(run, phone->stay)->lineage, epoch, host};
    const struct reign *all = (const void *)run->reigns.data;
    for (size_t i = run->reigns.size / sizeof reign; i--;) {
        if (all[i].lineage != reign.lineage || all[i].epoch != epoch)
            continue;
        if (all[i].host != host)
            chaos_violation(phone, "one host an epoch", "takes %s for the host of %s's epoch",
                            host->name, all[i].host->name);
        return;
    }
    buffer_append(&run->reigns, &reign, sizeof reign);
}

static void on_host_changed(struct phone *phone, const struct phone *host,
                            const arnet_event *event) {
    static const char *const ways[] = {"the start", "handover", "election", "restart"};
    struct chaos *run = phone->chaos;
    chaos_tell(phone, "has %s as host, by %s, in epoch %" PRIx64, host->name, ways[event->code % 4],
               event->id);
    if (event->code != ARNET_SUCCESSION_RESTART)
        check_reign(phone, host, event->id);
    struct known_peer *former = phone_find_peer(phone, event->type);
    if (former)
        former->was_host = true;
    phone->host = event->peer;
    phone->epoch = event->id;
    run->handed_over_at = run->now;
    if (run->handing_over == phone && !phone->suspends_for)
        run->handing_over = NULL;
    if (host != phone)
        return;
    if (phone->never_succeeds || !run->migrates)
        chaos_violation(phone, "majority", "becomes the host, which it may not");
    bool is_elected = event->code == ARNET_SUCCESSION_ELECTION && !phone->is_taking_over;
    if (is_elected)
        check_majority(phone, event->type);
    run->report->totals[is_elected              ? TOTAL_ELECTIONS
                        : phone->is_taking_over ? TOTAL_TAKE_OVERS
                                                : TOTAL_HANDOVERS]++;
}

static void on_gap(struct phone *phone, struct known_peer *other) {
    chaos_tell(phone, "has a gap with %s", other->phone->name);
    phone->chaos->report->totals[TOTAL_GAPS]++;
    /* A guest whose goodbye is late misses a handover. Its messages are owed all the same. */
    if (!phone->chaos->is_calm)
        ledger_on_gap(phone, other);
    else if (!other->phone->is_leaving)
        chaos_violation(phone, "no loss", "has a gap with %s, and no cause", other->phone->name);
}

static void on_news_of_peer(struct phone *phone, const arnet_event *event) {
    struct known_peer *other = phone_find_peer(phone, event->peer);
    /* A phone that joins again learns its new id last. */
    bool is_self = event->peer == stay_at(phone->chaos, phone->stay)->id ||
                   event->peer == arnet_self_id(phone->node) || !arnet_self_id(phone->node);
    if (!other &&
        (!is_self || event->kind == ARNET_EVENT_PEER_LEFT || event->kind == ARNET_EVENT_GAP))
        chaos_violation(phone, "peer events",
                        "gets event %" PRId32 " of peer %" PRIu32 ", who is not there", event->kind,
                        event->peer);
    else if (event->kind == ARNET_EVENT_PEER_LEFT)
        on_peer_left(phone, other, event->code);
    else if (event->kind == ARNET_EVENT_GAP)
        on_gap(phone, other);
    else if (event->kind == ARNET_EVENT_MESSAGE)
        ledger_on_message(phone, event);
    else if (event->kind == ARNET_EVENT_HOST_CHANGED)
        on_host_changed(phone, other ? other->phone : phone, event);
    else if (event->kind == ARNET_EVENT_PEER_AWAY || event->kind == ARNET_EVENT_PEER_BACK)
        on_presence(phone, other, event->kind == ARNET_EVENT_PEER_AWAY);
    else
        facts_follow(phone, event);
}

void phone_on_event(struct phone *phone, const arnet_event *event) {
    struct chaos *run = phone->chaos;
    run->report->digest =
        chaos_hash(chaos_mix(run->report->digest, run->now * MAX_PHONES + phone->index), event,
                   offsetof(arnet_event, data));
    if (!phone->stay) {
        if (event->kind != ARNET_EVENT_RADIO)
            chaos_violation(phone, "peer events", "gets event %" PRId32 " when out", event->kind);
        return;
    }
    switch (event->kind) {
    case ARNET_EVENT_JOINED:
        on_joined(phone, event);
        break;
    case ARNET_EVENT_REFUSED:
    case ARNET_EVENT_LEFT:
        on_out(phone, event);
        break;
    case ARNET_EVENT_PEER_JOINED:
        on_peer_joined(phone, event);
        break;
    case ARNET_EVENT_PEER_LEFT:
    case ARNET_EVENT_PEER_AWAY:
    case ARNET_EVENT_PEER_BACK:
    case ARNET_EVENT_HOST_CHANGED:
    case ARNET_EVENT_GAP:
    case ARNET_EVENT_MESSAGE:
    case ARNET_EVENT_RECEIVE_PROGRESS:
    case ARNET_EVENT_SPAWNED:
    case ARNET_EVENT_OWNER:
    case ARNET_EVENT_LOCALIZATION:
        on_news_of_peer(phone, event);
        break;
    case ARNET_EVENT_HOST_MISSING:
        phone->misses_host = true;
        break;
    case ARNET_EVENT_DISCARDED:
        run->report->totals[TOTAL_DEPOSED]++;
        break;
    case ARNET_EVENT_TRANSPORT:
        chaos_tell(phone, "reaches peer %" PRIu32 " by %s", event->peer, (const char *)event->data);
        run->report->totals[TOTAL_FAILOVERS]++;
        break;
    case ARNET_EVENT_ERROR:
        chaos_tell(phone, "is told: %s", (const char *)event->data);
        if (event->code != ARNET_ERROR_UNREACHABLE)
            chaos_violation(phone, "reasons", "is told: %s", (const char *)event->data);
        run->handing_over = NULL;
        run->handed_over_at = run->now;
        break;
    default:
        facts_follow(phone, event);
    }
}
