#include "driver.h"

#include <stdio.h>
#include <string.h>

enum { MAX_QUOTE = 160 };

void tell(bluez *driver, const device_id *device, arnet_ble_report report) {
    report.size = sizeof report;
    if (device)
        memcpy(report.device, device->bytes, sizeof report.device);
    if (driver->node)
        arnet_ble_tell(driver->node, &report);
}

void tell_sentence(bluez *driver, int32_t kind, int32_t code, const char *sentence) {
    tell(
        driver, NULL,
        (arnet_ble_report){
            .kind = kind, .code = code, .data = sentence, .data_size = (uint32_t)strlen(sentence)});
}

void tell_failure(bluez *driver, int32_t task, const char *verb, const char *cause) {
    char sentence[SENTENCE_SIZE];
    (void)snprintf(sentence, sizeof sentence, "bluetoothd would not %s: %.*s", verb,
                   quotable(cause), cause);
    tell_sentence(driver, ARNET_BLE_FAILED, task, sentence);
}

int quotable(const char *text) {
    int length = 0;
    while (length < MAX_QUOTE && text[length] >= ' ' && text[length] <= '~')
        length++;
    return length;
}
