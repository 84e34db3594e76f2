/* After the storm: those who can be in one session must be, soon, and then agree on everything. */
#include "chaos.h"

#include <stdio.h>

enum { STEP = 500 * MILLISECOND, REUNION = 10 * SECOND, LAST_WORDS = 30 * SECOND };

/* The phone that is still that peer. */
static struct phone *living(const struct phone *phone, const struct known_peer *peer) {
    const struct chaos *run = phone->chaos;
    return peer && phone_is_member(peer->phone) && arnet_self_id(peer->phone->node) == peer->id &&
                   stay_at(run, peer->phone->stay)->lineage == stay_at(run, phone->stay)->lineage
               ? peer->phone
               : NULL;
}

static struct phone *host_of(struct phone *phone) {
    uint32_t id = arnet_host_id(phone->node);
    struct phone *host = phone_is_host(phone) ? phone : living(phone, phone_find_peer(phone, id));
    return host && phone_is_host(host) ? host : NULL;
}

static bool knows(struct phone *phone, const struct phone *other) {
    return living(phone, phone_find_peer(phone, arnet_self_id(other->node))) == other;
}

/* One that has heard its host announce a suspension waits for it. */
static bool could_stand(const struct phone *phone) {
    arnet_peer_info host = {.size = sizeof host};
    arnet_get_peer(phone->node, arnet_host_id(phone->node), &host);
    return !phone->has_moved && !phone->never_succeeds && host.presence != ARNET_PRESENCE_SUSPENDED;
}

/* Guests that have lost the same host, and would all do as its successor. */
static bool could_elect(struct phone *phone) {
    uint32_t voters = 1;
    for (uint32_t i = 0; i < phone->known_count; i++) {
        struct phone *other = living(phone, &phone->known[i]);
        voters += other && could_stand(other) && other->host == phone->host &&
                  other->known_count == phone->known_count && knows(other, phone);
    }
    return phone->chaos->migrates && could_stand(phone) && 2 * voters > phone->known_count + 1;
}

static void check_reunion(struct phone *phone) {
    struct phone *own = host_of(phone);
    if (!own && could_elect(phone))
        chaos_violation(phone, "reunion", "has no host, though a majority is there");
    for (uint32_t i = 0; i < phone->known_count; i++) {
        struct phone *other = living(phone, &phone->known[i]);
        if (!other || !phone_is_host(other) || !knows(other, phone) || other->has_moved ||
            (own ? own->has_moved : other->epoch < phone->epoch))
            continue;
        if (own != other || phone->known[i].is_away)
            chaos_violation(phone, "reunion", "is still apart from the host %s", other->name);
    }
}

static bool has_company_in_order(struct phone *phone, char *message, size_t capacity) {
    snprintf(message, capacity, "is still coming or going, or has no host");
    if (!phone_is_member(phone) || phone->is_leaving || !host_of(phone))
        return false;
    snprintf(message, capacity, "still waits for a peer or an acknowledgement");
    for (uint32_t i = 0; i < phone->known_count; i++) {
        arnet_peer_info peer = {.size = sizeof peer};
        if (!living(phone, &phone->known[i]) || phone->known[i].is_away ||
            host_of(phone->known[i].phone) != host_of(phone) ||
            arnet_get_peer(phone->node, phone->known[i].id, &peer) < 0 || peer.queued_bytes)
            return false;
    }
    snprintf(message, capacity, "still waits for a blob that it fetched");
    for (uint32_t i = 0; i < CHAOS_BLOBS; i++)
        if (phone->awaits_blob[i])
            return false;
    return (uint32_t)arnet_get_peers(phone->node, NULL, 0) == phone->known_count + 1;
}

/* Returns a phone that is not there yet, and says why. */
static struct phone *find_unsettled(struct chaos *run, char *message, size_t capacity) {
    EACH_PHONE(each, run) {
        if (each->stay && !has_company_in_order(each, message, capacity))
            return each;
    }
    char difference[128];
    EACH_PHONE(each, run) {
        if (!each->stay || phone_is_host(each) ||
            facts_agree(each, host_of(each), difference, sizeof difference))
            continue;
        snprintf(message, capacity, "and its host differ on %s", difference);
        return each;
    }
    return NULL;
}

static void conclude(struct chaos *run) {
    uint32_t hosts = 0;
    EACH_PHONE(each, run) {
        hosts += phone_is_host(each);
        if (each->stay)
            facts_check_events(each);
    }
    run->report->totals[TOTAL_SPLITS] += hosts > 1;
    ledger_audit(run);
}

void chaos_heal(struct chaos *run) {
    /* Whoever is dead is waited for through the grace, and a dead host's guests may then elect. */
    uint64_t limit = 2 * (run->timeout + run->grace) + LAST_WORDS;
    uint64_t reunion = (2 * run->timeout + REUNION) / STEP * STEP;
    char message[200];
    int steps_settled = 0;
    for (uint64_t waited = STEP; chaos_pass_time(run, STEP); waited += STEP) {
        EACH_PHONE(each, run) {
            if (waited == reunion && phone_is_member(each))
                check_reunion(each);
        }
        const struct phone *unsettled = find_unsettled(run, message, sizeof message);
        steps_settled = unsettled ? 0 : steps_settled + 1;
        if (unsettled && waited >= limit)
            chaos_violation(unsettled, "convergence", "%s", message);
        if (steps_settled == 2) {
            conclude(run);
            return;
        }
    }
}
