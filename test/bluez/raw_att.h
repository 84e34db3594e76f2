/* A central that speaks ATT itself and keeps the smallest MTU, which BlueZ never does. */
#ifndef TEST_BLUEZ_RAW_ATT_H
#define TEST_BLUEZ_RAW_ATT_H

#include <stddef.h>
#include <stdint.h>

enum { RAW_ATT_PIECE = 22 }; /* the most that one read gives at MTU 23 */

/* From hci3, which no node may be using, to hci0. Returns the socket. */
int raw_att_connect(void);
uint16_t raw_att_find(int channel, const char *characteristic_uuid);
size_t raw_att_read(int channel, uint16_t handle, uint16_t offset, uint8_t piece[RAW_ATT_PIECE]);

#endif
