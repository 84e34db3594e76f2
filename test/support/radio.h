/* Players with the simulator's Bluetooth. */
#ifndef SUPPORT_RADIO_H
#define SUPPORT_RADIO_H

#include "support/world.h"

#include <arnet/ble.h>

/* SET_RADIO(alice, .mtu = 23) */
#define SET_RADIO(p, ...) player_set_radio(p, (arnet_sim_radio){__VA_ARGS__})
void player_set_radio(player *p, arnet_sim_radio radio);

/* A player with a radio, and no other way to anyone. */
player *world_add_outdoors(world *w, arnet_sim_radio radio);
player *world_add_outdoor_host(world *w, arnet_sim_radio radio);
/* It scans, and runs until it is in the host's session. */
player *world_add_outdoor_guest(player *host, arnet_sim_radio radio);

arnet_card card_of(const logged_event *found);
/* The Bluetooth address of a host's session. */
arnet_address session_address(const player *host);
/* Only starts the join. */
int32_t player_join_at(player *p, arnet_address address, const char *code);

#define SIM_UDP "sim" /* the name of the simulator's stand-in for UDP */
bool link_is_on(const player *p, const player *other, const char *transport);

#endif
