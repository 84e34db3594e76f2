/* Flow control, as the receiver sees it. Each reliable lane has a small window that is topped up
 * unasked. A sender that needs more, for a large message or a long fast path, says how much, and
 * the owner weighs that against its memory. */
#include "link/internal.h"

receive_lane *link_receiving(struct link *link, unsigned number) {
    if (!link->receiving[number])
        link->receiving[number] = receive_lane_new(link->context->pool, number);
    return link->receiving[number];
}

static uint64_t arriving(const receive_lane *lane) {
    return kind_of_lane(lane->number) == LANE_BODIES ? lane->seen - lane->finished : 0;
}

void link_withdraw(struct link *link, const receive_lane *lane) {
    link->context->promised -= lane->promised;
    link->context->arriving -= arriving(lane);
}

void link_deposit(struct link *link, const receive_lane *lane) {
    link->context->promised += lane->promised;
    link->context->arriving += arriving(lane);
    if (kind_of_lane(lane->number) != LANE_UNRELIABLE &&
        (lane->wanted > lane->credit || receive_lane_top_up(lane)))
        link->short_lanes |= bit(lane->number);
}

void link_drop_receiving(struct link *link) {
    for (unsigned number = 0; number < LINK_LANES; number++) {
        if (link->receiving[number]) {
            link_withdraw(link, link->receiving[number]);
            receive_lane_free(link->receiving[number]);
        }
        link->receiving[number] = NULL;
    }
    link->short_lanes = link->credit_due = 0;
}

static void offer(struct link *link, receive_lane *lane, uint64_t credit) {
    uint64_t cost = receive_lane_cost(lane, credit);
    if (credit <= lane->credit || credit - lane->seen > MAX_BODY + LANE_WINDOW ||
        !link->context->hooks.may_grant(link, lane->number, cost))
        return;
    link->context->promised += cost;
    receive_lane_grant(lane, credit);
    link->credit_due |= bit(lane->number);
}

void link_review_credit(struct link *link) {
    for (uint64_t lanes = link->short_lanes; lanes; lanes &= lanes - 1) {
        receive_lane *lane = link->receiving[lowest_bit(lanes)];
        offer(link, lane, receive_lane_top_up(lane));
        offer(link, lane, lane->wanted);
        if (lane->wanted <= lane->credit && !receive_lane_top_up(lane))
            link->short_lanes &= ~bit(lane->number);
    }
}
