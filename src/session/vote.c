/* Whom a guest that has lost its host votes for. Everyone prefers the same heir: the one whose
 * world is of the latest epoch; then the one with the latest roster, since another may not know
 * its voters; and then the first in the host's list. Voters may hold different versions of that
 * list, so each candidate says what its place is.
 *
 * A vote is a lease, which each call renews. It goes to another only once it is known to have been
 * taken back, or has run out, so two candidates never count one voter at the same time. */
#include "session/search.h"

static bool is_better(const callee *one, const callee *other) {
    if (!other || one->epoch != other->epoch)
        return !other || one->epoch > other->epoch;
    if (one->roster_version != other->roster_version)
        return one->roster_version > other->roster_version;
    return one->rank != other->rank ? one->rank < other->rank : one->id < other->id;
}

/* Someone knows of a later host, or ours is there after all and only its link to us is not. */
static bool knows_of_a_host(const session *self, const callee *other) {
    return (callee_says(self, other, CALL_FOLLOWING) && other->epoch > self->epoch) ||
           (callee_says(self, other, CALL_HOSTING) && other->epoch >= self->epoch);
}

static bool may_stand(const session *self) {
    return heirs_rank(self, self->self->id) < MAX_HEIRS && peer_may_succeed(self, self->self) &&
           !self->suspension && !self->departing;
}

static bool is_bound(const session *self, const search *quest) {
    return quest->pledged_to && self->now < quest->pledged_until &&
           quest->pledged_to->answered_serial <= quest->pledge_serial;
}

void vote_review(session *self) {
    search *quest = self->search;
    const callee *best = NULL;
    bool votes = quest->votes;
    for (const callee *each = quest->callees; each < quest->callees + quest->count; each++) {
        votes &= !knows_of_a_host(self, each);
        if (callee_says(self, each, CALL_STANDING) && is_better(each, best))
            best = each;
    }
    callee own = {.id = self->self->id,
                  .epoch = self->epoch,
                  .roster_version = roster_version(self),
                  .rank = heirs_rank(self, self->self->id)};
    bool prefers_self = may_stand(self) && is_better(&own, best);
    const callee *choice = votes && !prefers_self ? best : NULL;
    if (choice != quest->pledged_to && is_bound(self, quest))
        choice = NULL;
    bool stands = votes && prefers_self && !is_bound(self, quest);

    for (callee *each = quest->callees; each < quest->callees + quest->count; each++)
        if (choice != quest->choice && (each == choice || each == quest->choice))
            each->call_at = 0;
    for (uint32_t i = 0; quest->stands && !stands && i < self->member_count; i++)
        self->members[i]->pledged_until = 0;
    quest->choice = choice;
    quest->stands = stands;
}

bool search_stands(const session *self) {
    return self->search && self->search->stands;
}

/* A majority of the roster will do, with or without those who need not be waited for. The silent
 * host counts against, unless it has said goodbye. */
void succession_count_votes(session *self) {
    enum { LARGEST_STEP = 64 }; /* so that no voter can use up the epochs */
    uint32_t all = 0;
    uint32_t all_for = 0;
    uint32_t needed = 0;
    uint32_t needed_for = 0;
    uint64_t epoch = self->highest_epoch;
    for (uint32_t i = 0; i < self->member_count; i++) {
        const peer *each = self->members[i];
        if (each == self->host && self->vacancy.is_final)
            continue;
        bool has_pledged = self->now < each->pledged_until;
        bool is_for = has_pledged || each == self->self;
        bool is_needed = vacancy_waits_for(self, each);
        all++;
        all_for += is_for;
        needed += is_needed;
        needed_for += is_needed && is_for;
        if (has_pledged)
            epoch = clamp64(each->pledged_epoch, epoch,
                            self->highest_epoch + LARGEST_STEP * bit(EPOCH_ELECTION_SHIFT));
    }
    if (2 * all_for > all || 2 * needed_for > needed)
        succession_accede(self, ARNET_SUCCESSION_ELECTION,
                          epoch_after(epoch, EPOCH_ELECTION_SHIFT, self->self->id),
                          reader_over("", 0));
}

int32_t session_take_over(session *self, uint64_t now) {
    int32_t result = session_require_member(self);
    if (result != ARNET_OK)
        return result;
    if (session_is_host(self) || !self->host->presence || !vacancy_needs_app(self))
        return fail(
            self->detail, ARNET_ERROR_NOT_PERMITTED,
            "only a guest that may host, and is alone with a host that is away, takes over");
    self->now = now;
    succession_accede(self, ARNET_SUCCESSION_ELECTION,
                      epoch_after(self->highest_epoch, EPOCH_ELECTION_SHIFT, self->self->id),
                      reader_over("", 0));
    return ARNET_OK;
}
