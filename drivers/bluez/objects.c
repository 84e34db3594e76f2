#include "objects.h"

#include <string.h>
#include <strings.h>

#define GENERIC_ACCESS_UUID "00001800-0000-1000-8000-00805f9b34fb"
#define GENERIC_ATTRIBUTE_UUID "00001801-0000-1000-8000-00805f9b34fb"

typedef struct named_bit {
    const char *name;
    unsigned bit;
} named_bit;

static const named_bit interfaces[] = {{ADAPTER_INTERFACE, IS_ADAPTER},
                                       {GATT_MANAGER_INTERFACE, IS_GATT_MANAGER},
                                       {DEVICE_INTERFACE, IS_DEVICE},
                                       {SERVICE_INTERFACE, IS_SERVICE},
                                       {CHARACTERISTIC_INTERFACE, IS_CHARACTERISTIC},
                                       {NULL, 0}};

static const named_bit booleans[] = {{"Powered", POWERED},
                                     {"Connected", CONNECTED},
                                     {"ServicesResolved", RESOLVED},
                                     {"Paired", PAIRED},
                                     {NULL, 0}};

static unsigned bit_of(const named_bit *table, const char *name) {
    while (table->name && strcmp(table->name, name) != 0)
        table++;
    return table->bit;
}

static void note(object *into, unsigned fact, bool holds) {
    *(holds ? &into->yes : &into->no) |= fact;
}

/* Enters the next entry of an a{sv}, up to its variant. */
static bool enter_entry(sd_bus_message *message, const char **key, const char **type) {
    return sd_bus_message_enter_container(message, 'e', "sv") > 0 &&
           sd_bus_message_read(message, "s", key) > 0 &&
           sd_bus_message_peek_type(message, NULL, type) > 0;
}

static bool is_entry(const char *key, const char *type, const char *name, const char *wanted) {
    return strcmp(key, name) == 0 && strcmp(type, wanted) == 0;
}

/* Leaves a container, past whatever of it is unread. */
static bool leave(sd_bus_message *message) {
    while (sd_bus_message_at_end(message, false) == 0)
        if (sd_bus_message_skip(message, NULL) <= 0)
            return false;
    return sd_bus_message_exit_container(message) >= 0;
}

static bool read_uuids(sd_bus_message *message, const char *service, object *into) {
    bool has_service = false, has_gatt = false;
    const char *uuid;
    if (sd_bus_message_enter_container(message, 'v', "as") <= 0 ||
        sd_bus_message_enter_container(message, 'a', "s") <= 0)
        return false;
    while (sd_bus_message_read(message, "s", &uuid) > 0) {
        has_service |= strcasecmp(uuid, service) == 0;
        has_gatt |= strcasecmp(uuid, GENERIC_ACCESS_UUID) == 0 ||
                    strcasecmp(uuid, GENERIC_ATTRIBUTE_UUID) == 0;
    }
    note(into, LISTS_SERVICE, has_service);
    note(into, LISTS_GATT, has_gatt);
    bool left_array = leave(message);
    return left_array && leave(message);
}

static bool read_value(sd_bus_message *message, object *into) {
    return sd_bus_message_enter_container(message, 'v', "ay") > 0 &&
           sd_bus_message_read_array(message, 'y', &into->value, &into->value_size) > 0 &&
           leave(message);
}

static bool read_properties(sd_bus_message *message, const char *service, object *into) {
    const char *key, *type;
    if (sd_bus_message_enter_container(message, 'a', "{sv}") <= 0)
        return false;
    while (enter_entry(message, &key, &type)) {
        unsigned fact = bit_of(booleans, key);
        int holds = 0;
        bool is_whole = true;
        if (fact && strcmp(type, "b") == 0 && sd_bus_message_read(message, "v", "b", &holds) > 0)
            note(into, fact, holds);
        else if (is_entry(key, type, "RSSI", "n"))
            note(into, HEARD, true);
        else if (is_entry(key, type, "UUID", "s"))
            sd_bus_message_read(message, "v", "s", &into->uuid);
        else if (is_entry(key, type, "UUIDs", "as"))
            is_whole = read_uuids(message, service, into);
        else if (is_entry(key, type, "Value", "ay"))
            is_whole = read_value(message, into);
        if (!is_whole || !leave(message))
            return false;
    }
    return leave(message);
}

/* Reads an interface's name and, if it is one of ours, its properties: others reuse their names. */
static bool read_interface(sd_bus_message *message, const char *service, object *into) {
    const char *name;
    if (sd_bus_message_read(message, "s", &name) <= 0)
        return false;
    unsigned interface = bit_of(interfaces, name);
    into->interfaces |= interface;
    return !interface || read_properties(message, service, into);
}

static bool read_object(sd_bus_message *message, const char *service, object *into) {
    *into = (object){.uuid = ""};
    if (sd_bus_message_read(message, "o", &into->path) <= 0 ||
        sd_bus_message_enter_container(message, 'a', "{sa{sv}}") <= 0)
        return false;
    while (sd_bus_message_enter_container(message, 'e', "sa{sv}") > 0)
        if (!read_interface(message, service, into) || !leave(message))
            return false;
    return leave(message);
}

bool read_added(sd_bus_message *signal, const char *service, object *added) {
    return read_object(signal, service, added);
}

bool read_removed(sd_bus_message *signal, object *removed) {
    const char *name;
    *removed = (object){.uuid = ""};
    if (sd_bus_message_read(signal, "o", &removed->path) <= 0 ||
        sd_bus_message_enter_container(signal, 'a', "s") <= 0)
        return false;
    while (sd_bus_message_read(signal, "s", &name) > 0)
        removed->interfaces |= bit_of(interfaces, name);
    return true;
}

bool read_changed(sd_bus_message *signal, const char *service, object *changed) {
    *changed = (object){.path = sd_bus_message_get_path(signal), .uuid = ""};
    return changed->path && read_interface(signal, service, changed);
}

bool rewind_objects(sd_bus_message *reply) {
    return sd_bus_message_rewind(reply, true) >= 0 &&
           sd_bus_message_enter_container(reply, 'a', "{oa{sa{sv}}}") > 0;
}

bool next_object(sd_bus_message *reply, const char *service, object *next) {
    return sd_bus_message_enter_container(reply, 'e', "oa{sa{sv}}") > 0 &&
           read_object(reply, service, next) && leave(reply);
}

bool read_access_options(sd_bus_message *call, access_options *options) {
    const char *key, *type;
    *options = (access_options){.device_path = ""};
    if (sd_bus_message_enter_container(call, 'a', "{sv}") <= 0)
        return false;
    while (enter_entry(call, &key, &type)) {
        if (is_entry(key, type, "device", "o"))
            sd_bus_message_read(call, "v", "o", &options->device_path);
        else if (is_entry(key, type, "offset", "q"))
            sd_bus_message_read(call, "v", "q", &options->offset);
        else if (is_entry(key, type, "mtu", "q"))
            sd_bus_message_read(call, "v", "q", &options->mtu);
        if (!leave(call))
            return false;
    }
    return leave(call);
}
