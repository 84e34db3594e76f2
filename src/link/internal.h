/* What the files of the link share. */
#ifndef LINK_INTERNAL_H
#define LINK_INTERNAL_H

#include "link/link.h"

/* link.c */
void link_closed_by_peer(struct link *link, const farewell *why, uint64_t now);
void link_run_timers(struct link *link, uint64_t now);
uint64_t link_ping_deadline(const struct link *link);
/* When an ack, a ping or a rescue needs a packet of its own. */
uint64_t link_timed_packet_at(const struct link *link);

/* queueing.c */
void link_settle(recovery *sent, const note *what, fate outcome);
void link_drop_sending(struct link *link);
bool link_is_drained(const struct link *link);

/* credit.c */
receive_lane *link_receiving(struct link *link, unsigned number);
void link_drop_receiving(struct link *link);
/* Take a lane out of the node's accounts before changing it, and put it back after. */
void link_withdraw(struct link *link, const receive_lane *lane);
void link_deposit(struct link *link, const receive_lane *lane);
void link_review_credit(struct link *link);

/* fill.c */
typedef struct packet_plan {
    packet_draft draft;
    uint32_t note_count;
    bool needs_ack;
    bool has_more; /* data was left for want of room in this packet */
} packet_plan;

bool link_fill_slot(struct link *link, send_lane *lane);
void link_fill_control(struct link *link, packet_plan *packet);
void link_fill_data(struct link *link, packet_plan *packet, allowance allowed, uint64_t now);
void link_fill_repeats(struct link *link, packet_plan *packet, bool rescuing, uint64_t now);
/* The least allowance under which there is data to send; ALLOW_NOTHING if there is none. */
allowance link_data_needs(const struct link *link);

#endif
