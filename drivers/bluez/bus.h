/* The connection to the system bus, on which only the bus itself and bluetoothd are heard. */
#ifndef BLUEZ_BUS_H
#define BLUEZ_BUS_H

#include <arnet/node.h>

#include <stdbool.h>
#include <systemd/sd-bus.h>

#define BUS_NAME "org.freedesktop.DBus"
#define DAEMON_NAME "org.bluez"
#define OBJECT_MANAGER_INTERFACE "org.freedesktop.DBus.ObjectManager"
#define PROPERTIES_INTERFACE "org.freedesktop.DBus.Properties"

enum { BUS_NAME_SIZE = 256 };

typedef struct system_bus {
    sd_bus *connection;         /* NULL while there is none */
    int error;                  /* an errno once the connection is of no more use */
    char daemon[BUS_NAME_SIZE]; /* bluetoothd's unique name; "" while it is not running */
    void (*on_signal)(void *context, sd_bus_message *signal);
    void *context;
} system_bus;

/* A method call. With `pending`, that is set until the reply or bus_cancel(). */
typedef struct bus_request {
    const char *path, *interface, *method;
    sd_bus_slot **pending;
    sd_bus_message_handler_t on_reply;
    void *context;
} bus_request;

/* None of these blocks or returns an error: a failure sets `error`, which ends the connection. */
void bus_open(system_bus *self);
void bus_close(system_bus *self);
void bus_process(system_bus *self);
void bus_check(system_bus *self, int result_of_sd_bus);

/* Calls bluetoothd, with arguments as for sd_bus_message_append(). */
void bus_call(system_bus *self, bus_request request, const char *types, ...);
void bus_list_objects(system_bus *self, sd_bus_slot **pending, sd_bus_message_handler_t on_reply,
                      void *context);
/* Asks the bus for bluetoothd's unique name. */
void bus_find_daemon(system_bus *self, sd_bus_slot **pending, sd_bus_message_handler_t on_reply,
                     void *context);
/* Has bluetoothd's changes to one object come to `on_signal`, until bus_cancel(). */
void bus_watch_properties(system_bus *self, sd_bus_slot **watch, const char *path);
void bus_cancel(sd_bus_slot **pending);

/* The start of every reply's handler: clears `pending`, and returns why the call failed, or NULL.
 */
const char *bus_finish(const system_bus *self, sd_bus_slot **pending, sd_bus_message *reply);

bool is_from(sd_bus_message *message, const char *sender);

/* Microseconds until bus_process() is needed whatever the descriptor says, or ARNET_NEVER. */
uint64_t bus_patience(const system_bus *self);
bool bus_descriptor(const system_bus *self, arnet_descriptor *descriptor);

/* The clock of sd-bus, which need not be the node's. */
uint64_t bus_clock(void);

#endif
