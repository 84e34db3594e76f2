/* Hands each signal to the parts that it concerns. */
#ifndef BLUEZ_SIGNALS_H
#define BLUEZ_SIGNALS_H

#include <systemd/sd-bus.h>

void route_signal(void *driver, sd_bus_message *signal);

#endif
