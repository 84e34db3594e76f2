/* Telling the node. Nothing is told before the driver is the node's, or once it is being destroyed.
 */
#ifndef BLUEZ_REPORTS_H
#define BLUEZ_REPORTS_H

#include "names.h"

typedef struct bluez bluez;

/* Fills in the report's size and, unless that is NULL, its device. */
void tell(bluez *driver, const device_id *device, arnet_ble_report report);
void tell_sentence(bluez *driver, int32_t kind, int32_t code, const char *sentence);

/* That bluetoothd would not `verb`. */
void tell_failure(bluez *driver, int32_t task, const char *verb, const char *cause);

/* How much of another program's text is fit for a sentence of ours: short, and plain ASCII. */
int quotable(const char *text);

#endif
