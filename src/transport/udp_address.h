/* IP addresses, between arnet's portable bytes and the socket API's structs. */
#ifndef TRANSPORT_UDP_ADDRESS_H
#define TRANSPORT_UDP_ADDRESS_H

#include <arnet/transport.h>

#include <netinet/in.h>
#include <stdbool.h>
#include <sys/socket.h>

typedef union udp_sockaddr {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} udp_sockaddr;

/* Whether it is of an IP kind, and has that kind's size. */
bool udp_address_is_ip(const arnet_address *address);

uint16_t udp_address_port(const arnet_address *address);

/* Gives each endpoint one spelling, since addresses are compared as bytes: a v4-mapped address
 * becomes IPv4, and only a link-local one keeps its scope. */
void udp_address_from_system(arnet_address *address, const udp_sockaddr *system);

/* As a socket of `family` names the address. Returns the length, or 0 if it has no name for it. */
socklen_t udp_address_to_system(udp_sockaddr *system, int family, const arnet_address *address);

/* Reads a numeric address without a port; IPv6 may be in brackets. */
bool udp_address_parse(arnet_address *address, const char *text, uint16_t port);

#endif
