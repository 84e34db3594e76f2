#include "signals.h"

#include "driver.h"

#include <string.h>

static bool is_device(const bluez *driver, const object *subject, device_id *device) {
    return subject->interfaces & IS_DEVICE &&
           device_of_path(driver->radio.adapter, subject->path, device);
}

static void on_added(bluez *driver, const object *added) {
    device_id device;
    if (added->interfaces & (IS_ADAPTER | IS_GATT_MANAGER))
        radio_adapter_changed(driver, added);
    else if (is_device(driver, added, &device))
        scanner_device_added(driver, &device, added);
}

static void on_removed(bluez *driver, const object *removed) {
    device_id device;
    if (removed->interfaces & (IS_ADAPTER | IS_GATT_MANAGER)) {
        radio_adapter_removed(driver, removed->path);
    } else if (is_device(driver, removed, &device)) {
        scanner_device_removed(driver, &device);
        central_device_gone(driver, &device);
        service_device_gone(driver, &device);
    } else if (removed->interfaces & IS_CHARACTERISTIC) {
        central_characteristic_removed(driver, removed->path);
    }
}

static void on_changed(bluez *driver, const object *changed) {
    device_id device;
    if (changed->interfaces & IS_ADAPTER)
        radio_adapter_changed(driver, changed);
    if (changed->value_size > 0)
        central_value_changed(driver, changed);
    if (!is_device(driver, changed, &device))
        return;
    scanner_device_changed(driver, &device, changed);
    if (changed->no & CONNECTED) {
        central_device_gone(driver, &device);
        service_device_gone(driver, &device);
    } else if (changed->yes & RESOLVED) {
        central_device_resolved(driver, &device);
    }
}

static void on_name_changed(bluez *driver, sd_bus_message *signal) {
    const char *name, *old_owner, *new_owner;
    if (sd_bus_message_read(signal, "sss", &name, &old_owner, &new_owner) > 0 &&
        strcmp(name, DAEMON_NAME) == 0)
        radio_daemon_changed(driver, new_owner);
}

void route_signal(void *driver, sd_bus_message *signal) {
    const char *service = ((const bluez *)driver)->scanner.service;
    object subject;
    if (is_from(signal, BUS_NAME)) {
        if (sd_bus_message_is_signal(signal, BUS_NAME, "NameOwnerChanged") > 0)
            on_name_changed(driver, signal);
    } else if (sd_bus_message_is_signal(signal, OBJECT_MANAGER_INTERFACE, "InterfacesAdded") > 0) {
        if (read_added(signal, service, &subject))
            on_added(driver, &subject);
    } else if (sd_bus_message_is_signal(signal, OBJECT_MANAGER_INTERFACE, "InterfacesRemoved") >
               0) {
        if (read_removed(signal, &subject))
            on_removed(driver, &subject);
    } else if (sd_bus_message_is_signal(signal, PROPERTIES_INTERFACE, "PropertiesChanged") > 0) {
        if (read_changed(signal, service, &subject))
            on_changed(driver, &subject);
    }
}
