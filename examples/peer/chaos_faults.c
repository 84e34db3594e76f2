/* What befalls the phones. A calm seed loses no host, and keeps absences and handovers apart. */
#include "chaos.h"

enum { NOWHERE = MAX_PHONES }; /* the sides from here on have one phone each */

static void count(struct phone *phone, enum chaos_total total, const char *deed) {
    phone->chaos->report->totals[total]++;
    chaos_tell(phone, "%s", deed);
}

/* Often around the timeout, where the races are. */
static uint64_t some_absence(struct chaos *run) {
    return one_in(run, 3) ? run->timeout * 3 / 4 + roll(run, run->timeout / 2)
                          : 1 + roll(run, 4 * run->timeout);
}

static bool everyone_is_here(struct chaos *run) {
    EACH_PHONE(each, run) {
        if (each->suspends_for || each->is_suspended ||
            (each->stay && run->now < each->stalled_until + SECOND))
            return false;
        for (uint32_t i = 0; i < each->known_count; i++)
            if (each->known[i].is_away || !each->known[i].phone->stay)
                return false;
    }
    return run->partition_ends == ARNET_NEVER && run->now > run->disturbed_at + SECOND;
}

static bool may_be_absent(struct phone *phone) {
    struct chaos *run = phone->chaos;
    if (run->is_calm &&
        (phone_is_host(phone) || run->handing_over || run->now < run->handed_over_at + SECOND))
        return false;
    run->disturbed_at = run->now;
    return true;
}

static bool may_hand_over(struct phone *phone) {
    struct chaos *run = phone->chaos;
    if (run->is_calm && (run->handing_over || !everyone_is_here(run) || !run->migrates))
        return false;
    run->handing_over = phone;
    return true;
}

static uint32_t some_peer(struct phone *phone) {
    return phone->known_count ? phone->known[roll(phone->chaos, phone->known_count)].id : 0;
}

static void change_weather(struct phone *phone) {
    struct chaos *run = phone->chaos;
    arnet_sim_link link = {.size = sizeof link};
    link.delay = roll(run, 40 * MILLISECOND);
    link.jitter = roll(run, 30 * MILLISECOND);
    link.loss = (float)roll(run, run->is_calm ? 6 : 30) / 100;
    link.burst = (float)roll(run, run->is_calm ? 1 : 4);
    link.duplicate = (float)roll(run, 5) / 100;
    link.corrupt = (float)roll(run, 2) / 100;
    link.rate = one_in(run, 4) ? 2000000 : 0;
    int32_t directions = 1 + (int32_t)roll(run, ARNET_SIM_BOTH);
    if (!run->is_calm && !run->residents && one_in(run, 8))
        link.loss = 1;
    arnet_sim_set_link(run->sim, phone->station, directions, &link);
    static const char *const names[] = {NULL, "up", "down", "each way"};
    chaos_tell(phone, "loses %.0f%% %s", (double)link.loss * 100, names[directions]);
}

static void stall(struct phone *phone) {
    if (!may_be_absent(phone))
        return;
    uint64_t duration = some_absence(phone->chaos);
    phone->stalled_until = phone->chaos->now + duration;
    phone->chaos->report->totals[TOTAL_STALLS]++;
    chaos_tell(phone, "stalls for %.3f s", (double)duration / SECOND);
}

static void suspend(struct phone *phone) {
    struct chaos *run = phone->chaos;
    bool keeps_hosting = !run->is_calm && one_in(run, 3);
    if (phone->suspends_for || !(phone_is_host(phone) ? may_hand_over : may_be_absent)(phone))
        return;
    phone->suspends_for = some_absence(run);
    count(phone, TOTAL_SUSPENDS, keeps_hosting ? "suspends, keeping its role" : "suspends");
    arnet_suspend(phone->node, keeps_hosting ? ARNET_SUSPEND_KEEP_HOSTING : 0);
}

static void crash(struct phone *phone) {
    if (phone->index < phone->chaos->residents || !may_be_absent(phone))
        return;
    count(phone, TOTAL_CRASHES, "crashes");
    phone_set_side(phone, NOWHERE + phone->index, true);
    phone_quit(phone);
}

static void destroy(struct phone *phone) {
    if (phone->index < phone->chaos->residents || !may_be_absent(phone))
        return;
    count(phone, TOTAL_DESTROYS, "is destroyed");
    phone->quit_at = phone->chaos->now;
    phone_quit(phone);
}

static void rebind(struct phone *phone) {
    if ((phone->chaos->residents && phone_is_host(phone)) || !may_be_absent(phone))
        return;
    count(phone, TOTAL_REBINDS, "has a new address");
    phone->has_moved = true;
    arnet_sim_rebind(phone->chaos->sim, phone->station, 1 + (int32_t)roll(phone->chaos, 3));
}

static void partition(struct phone *phone) {
    struct chaos *run = phone->chaos;
    if (run->partition_ends != ARNET_NEVER || !may_be_absent(phone))
        return;
    run->partition_ends = run->now + some_absence(run);
    bool radio_too = one_in(run, 2);
    bool is_alone = run->is_calm || one_in(run, 2);
    run->report->totals[TOTAL_PARTITIONS]++;
    EACH_PHONE(each, run) {
        if (!each->node || each->side || (each != phone && (is_alone || one_in(run, 2))))
            continue;
        phone_set_side(each, 1, radio_too);
        chaos_tell(each, "is cut off%s", run->has_radios && !radio_too ? " but for its radio" : "");
    }
}

void chaos_end_partition(struct chaos *run) {
    run->partition_ends = ARNET_NEVER;
    run->disturbed_at = run->now;
    EACH_PHONE(each, run) {
        if (!each->node || !each->side)
            continue;
        phone_set_side(each, 0, false);
        chaos_tell(each, "is connected again");
    }
}

static void leave(struct phone *phone) {
    const struct phone *former = phone->chaos->handing_over;
    /* It may be the successor, and would then hand over again while the former host is away. */
    if (phone->chaos->is_calm && former && former->suspends_for)
        return;
    if (phone->index < phone->chaos->residents || (phone_is_host(phone) && !may_hand_over(phone)))
        return;
    count(phone, TOTAL_LEAVES, "leaves");
    phone->is_leaving = true;
    phone->quit_at = phone->chaos->now;
    arnet_leave(phone->node, phone->chaos->is_calm ? 0 : some_absence(phone->chaos));
}

static void kick(struct phone *phone) {
    const struct known_peer *guest = phone_find_peer(phone, some_peer(phone));
    if (!guest || guest->phone->index < phone->chaos->residents ||
        (phone->chaos->is_calm && phone->chaos->handing_over) ||
        arnet_kick(phone->node, guest->id, 0, NULL) < 0)
        return;
    phone->chaos->report->totals[TOTAL_KICKS]++;
    chaos_tell(phone, "kicks %s", guest->phone->name);
}

static void hand_over(struct phone *phone) {
    const struct phone *before = phone->chaos->handing_over;
    uint32_t successor = one_in(phone->chaos, 2) ? some_peer(phone) : 0;
    if (may_hand_over(phone) && arnet_hand_over(phone->node, successor) == ARNET_OK)
        chaos_tell(phone, "hands over to %" PRIu32, successor);
    else
        phone->chaos->handing_over = before;
}

/* As a server that reboots: it goes unheard, and hosts again at the same address. */
static void restart(struct phone *phone) {
    struct chaos *run = phone->chaos;
    if (run->migrates || run->partition_ends != ARNET_NEVER || !may_be_absent(phone))
        return;
    count(phone, TOTAL_RESTARTS, "restarts");
    phone_set_side(phone, NOWHERE + phone->index, true);
    run->partition_ends = run->now + SECOND + some_absence(run);
    phone->is_restarting = phone->is_leaving = true;
    arnet_end_session(phone->node, 1);
}

static const struct fault {
    void (*strike)(struct phone *phone);
    uint32_t on_host, on_guest; /* how likely */
} faults[] = {{change_weather, 3, 6}, {stall, 3, 3},     {suspend, 2, 2}, {crash, 2, 1},
              {destroy, 1, 1},        {rebind, 1, 2},    {leave, 2, 2},   {partition, 3, 3},
              {kick, 1, 0},           {hand_over, 8, 0}, {restart, 3, 0}};

static const struct fault *some_fault(struct chaos *run, bool on_host) {
    const struct fault *chosen = NULL;
    uint32_t sum = 0;
    for (const struct fault *each = faults; each < faults + COUNT(faults); each++) {
        uint32_t weight = on_host ? each->on_host : each->on_guest;
        sum += weight;
        if (roll(run, sum) < weight)
            chosen = each;
    }
    return chosen;
}

static struct phone *some_host(struct chaos *run) {
    struct phone *chosen = NULL;
    uint32_t hosts = 0;
    EACH_PHONE(each, run) {
        if (phone_is_host(each) && one_in(run, ++hosts))
            chosen = each;
    }
    return chosen;
}

static void bring_in(struct phone *phone, const struct phone *host) {
    bool is_empty = true;
    EACH_PHONE(each, phone->chaos) {
        is_empty &= !each->stay;
    }
    if (host)
        phone_join(phone, host);
    else if (is_empty)
        phone_host(phone, ++phone->chaos->lineages);
}

void chaos_strike(struct chaos *run) {
    /* Faults come in bursts, so that one meets the recovery from another. */
    run->next_fault = run->now + 1 +
                      roll(run, one_in(run, 3) ? run->fault_interval / 4 : 2 * run->fault_interval);
    struct phone *host = some_host(run);
    struct phone *phone = &run->phones[roll(run, run->phone_count)];
    if (phone->stay && host && one_in(run, 3))
        phone = host;
    if (phone->node && phone_is_stalled(phone))
        return;
    if (!phone->stay)
        bring_in(phone, host);
    else if (phone_is_member(phone) && !phone->is_leaving)
        some_fault(run, phone_is_host(phone))->strike(phone);
    if (phone->node)
        phone_take_events(phone);
}

void chaos_end_storm(struct chaos *run) {
    chaos_tell(run->phones, "and the others: the storm is over");
    run->is_stormy = false;
    chaos_end_partition(run);
    arnet_sim_link link = {.size = sizeof link, .delay = 5 * MILLISECOND};
    EACH_PHONE(each, run) {
        arnet_sim_set_link(run->sim, each->station, ARNET_SIM_BOTH, &link);
        if (phone_is_stalled(each))
            each->stalled_until = each->next_frame = run->now;
        each->is_suspended |= each->suspends_for > 0;
        each->suspends_for = 0;
    }
}
