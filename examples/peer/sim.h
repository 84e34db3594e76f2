/* `arnet sim`: whole sessions on the simulated network. */
#ifndef PEER_SIM_H
#define PEER_SIM_H

int sim_main(int argc, char **argv);

#endif
