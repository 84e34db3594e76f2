/* The sockets through which values go to bluetoothd, a packet each. They are watched
 * through one epoll descriptor, since a transport may show the node only a few. */
#ifndef BLUEZ_SOCKETS_H
#define BLUEZ_SOCKETS_H

#include "names.h"

typedef struct bluez bluez;
typedef struct value_socket value_socket;

/* Zero is a closed socket. It must not move while it is open. */
struct value_socket {
    bool is_open;
    int descriptor;
    device_id device; /* whom its room is reported for */
    void (*on_hang_up)(bluez *driver, value_socket *closed);
};

/* Takes a copy of `descriptor`. Set `device` and `on_hang_up` first. */
bool socket_open(bluez *driver, value_socket *self, int descriptor);
void socket_close(bluez *driver, value_socket *self);

/* Reports BUSY if there is no room, and READY when there is again. */
void socket_send(bluez *driver, value_socket *self, const arnet_ble_task *task);

bool socket_has_hung_up(const value_socket *self);

/* Reports the room that has come, and the hang-ups. */
void sockets_process(bluez *driver);

#endif
