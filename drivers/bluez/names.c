#include "names.h"

#include <stdio.h>
#include <string.h>

enum { ADDRESS_SIZE = 6, UUID_SIZE = 16 };

bool same_device(const device_id *a, const device_id *b) {
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

bool is_below(const char *path, const char *parent) {
    size_t length = strlen(parent);
    return length > 0 && strncmp(path, parent, length) == 0 && path[length] == '/';
}

static int hex_digit(char c) {
    if (c >= '0' && c <= '9')
        return c - '0';
    return c >= 'A' && c <= 'F' ? c - 'A' + 10 : -1;
}

bool device_of_path(const char *adapter, const char *path, device_id *device) {
    if (!is_below(path, adapter))
        return false;
    const char *at = path + strlen(adapter);
    if (strlen(at) != strlen("/dev_00_11_22_33_44_55") || strncmp(at, "/dev", 4) != 0)
        return false;
    *device = (device_id){.bytes[ADDRESS_SIZE] = 1};
    at += 4;
    for (int i = 0; i < ADDRESS_SIZE; i++, at += 3) {
        int high = hex_digit(at[1]), low = hex_digit(at[2]);
        if (at[0] != '_' || high < 0 || low < 0)
            return false;
        device->bytes[i] = (uint8_t)(high << 4 | low);
    }
    return true;
}

void path_of_device(const char *adapter, const device_id *device, char path[PATH_SIZE]) {
    const uint8_t *a = device->bytes;
    (void)snprintf(path, PATH_SIZE, "%s/dev_%02X_%02X_%02X_%02X_%02X_%02X", adapter, a[0], a[1],
                   a[2], a[3], a[4], a[5]);
}

void uuid_of_task(const arnet_ble_task *task, char text[UUID_TEXT_SIZE]) {
    static const char digits[] = "0123456789abcdef";
    for (uint32_t i = 0; i < UUID_SIZE && i < task->data_size; i++) {
        if (i == 4 || i == 6 || i == 8 || i == 10)
            *text++ = '-';
        *text++ = digits[task->data[i] >> 4];
        *text++ = digits[task->data[i] & 15];
    }
    *text = '\0';
}
