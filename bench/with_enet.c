/* ENet at its best; docs/performance.md lists what is done for it. */
#include "library.h"

#include <enet/enet.h>

#include <err.h>

enum { SOCKET_BUFFER = 4 * 1024 * 1024, CONNECT_MS = 10000 };

static ENetAddress loopback(uint16_t port) {
    ENetAddress address = {.port = port};
    enet_address_set_host_ip(&address, LOOPBACK);
    return address;
}

/* One peer and one channel, with no bandwidth limit, checksum or compressor. */
static ENetHost *open_host(void) {
    ENetAddress address = loopback(0);
    ENetHost *host = enet_initialize() == 0 ? enet_host_create(&address, 1, 1, 0, 0) : NULL;
    if (!host || enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER) ||
        enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER))
        err(1, "ENet: cannot open a socket");
    return host;
}

static void *listen_on_loopback(uint16_t *port) {
    ENetHost *host = open_host();
    *port = host->address.port;
    return host;
}

static void await_peer(void *host) {
    ENetEvent event;
    if (enet_host_service(host, &event, CONNECT_MS) <= 0 || event.type != ENET_EVENT_TYPE_CONNECT)
        errx(1, "ENet: no connection");
    /* The throttle scales the reliable window. It starts fully open, and now cannot close. */
    enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    enet_host_flush(host);
}

static void *connect_to(uint16_t port) {
    ENetHost *host = open_host();
    ENetAddress address = loopback(port);
    if (!enet_host_connect(host, &address, 1, 0))
        errx(1, "ENet: cannot connect");
    await_peer(host);
    return host;
}

static void send_message(void *endpoint, const void *data, uint32_t size) {
    ENetHost *host = endpoint;
    ENetPacket *packet =
        enet_packet_create(data, size, ENET_PACKET_FLAG_RELIABLE | ENET_PACKET_FLAG_NO_ALLOCATE);
    if (!packet || enet_peer_send(host->peers, 0, packet))
        errx(1, "ENet: cannot send");
}

/* One service, and then only calls that do not touch the socket. */
static void pump(void *host, uint32_t wait_ms, message_handler handler, void *user) {
    ENetEvent event;
    int found = enet_host_service(host, &event, wait_ms);
    for (; found > 0; found = enet_host_check_events(host, &event)) {
        if (event.type != ENET_EVENT_TYPE_RECEIVE)
            errx(1, "ENet: the connection ended");
        handler(user, event.packet->data, (uint32_t)event.packet->dataLength);
        enet_packet_destroy(event.packet);
    }
    if (found < 0)
        err(1, "ENet: cannot service the socket");
}

static void close_host(void *host) {
    enet_host_destroy(host);
    enet_deinitialize();
}

const library enet_library = {"ENet", listen_on_loopback, await_peer, connect_to, send_message,
                              pump,   close_host};
