#include "raw_att.h"

#include "crew.h"

#include <endian.h>
#include <errno.h>
#include <poll.h>
#include <sodium.h>
#include <sys/socket.h>
#include <unistd.h>

enum { PROTOCOL_L2CAP = 0, ATT_CHANNEL = 4, LE_PUBLIC_ADDRESS = 1, MTU = 23, UUID_SIZE = 16 };

enum {
    ERROR_RESPONSE = 0x01,
    READ_BY_TYPE = 0x08,
    READ = 0x0a,
    READ_BLOB = 0x0c,
    COMMAND_BIT = 0x40,
    REQUEST_NOT_SUPPORTED = 0x06
};

/* The kernel's, whose header is not among libc's. */
struct l2cap_address {
    sa_family_t family;
    uint16_t service;
    uint8_t address[6]; /* last byte first */
    uint16_t channel;
    uint8_t address_type;
};

static struct l2cap_address address_of(uint8_t adapter) {
    return (struct l2cap_address){.family = AF_BLUETOOTH,
                                  .address = {adapter, 0x00, adapter, 0x01, 0xaa, 0x00},
                                  .channel = htole16(ATT_CHANNEL),
                                  .address_type = LE_PUBLIC_ADDRESS};
}

static short poll_now(int channel, short events) {
    struct pollfd watched = {.fd = channel, .events = events};
    poll(&watched, 1, 0);
    return watched.revents;
}

static int try_to_connect(void) {
    const struct l2cap_address own = address_of(3), far = address_of(0);
    int channel =
        socket(AF_BLUETOOTH, SOCK_SEQPACKET | SOCK_NONBLOCK | SOCK_CLOEXEC, PROTOCOL_L2CAP);
    assert_ok(bind(channel, (const struct sockaddr *)&own, sizeof own));
    if (connect(channel, (const struct sockaddr *)&far, sizeof far) == 0 || errno == EINPROGRESS) {
        AWAIT(poll_now(channel, POLLOUT));
        if (poll_now(channel, POLLOUT) == POLLOUT)
            return channel;
    }
    close(channel);
    return -1;
}

int raw_att_connect(void) {
    int channel = -1;
    AWAIT((channel = try_to_connect()) >= 0);
    return channel;
}

/* The host's bluetoothd asks things of us meanwhile, a larger MTU among them. */
static size_t transact(int channel, const uint8_t *request, size_t size, uint8_t response[MTU]) {
    assert_int_equal(send(channel, request, size, MSG_NOSIGNAL), size);
    for (;;) {
        AWAIT(poll_now(channel, POLLIN));
        ssize_t received = recv(channel, response, MTU, MSG_TRUNC);
        assert_in_range(received, 1, MTU);
        if (response[0] == request[0] + 1)
            return (size_t)received;
        if (response[0] == ERROR_RESPONSE)
            FAIL("request 0x%02x failed with 0x%02x", request[0], response[4]);
        const uint8_t refusal[] = {ERROR_RESPONSE, response[0], 0, 0, REQUEST_NOT_SUPPORTED};
        if (response[0] % 2 == 0 && !(response[0] & COMMAND_BIT))
            assert_int_equal(send(channel, refusal, sizeof refusal, MSG_NOSIGNAL), sizeof refusal);
    }
}

uint16_t raw_att_find(int channel, const char *characteristic_uuid) {
    uint8_t uuid[UUID_SIZE], response[MTU];
    uint8_t request[5 + UUID_SIZE] = {READ_BY_TYPE, 0x01, 0x00, 0xff, 0xff}; /* among all handles */
    assert_ok(sodium_hex2bin(uuid, sizeof uuid, characteristic_uuid, strlen(characteristic_uuid),
                             "-", NULL, NULL));
    for (size_t i = 0; i < UUID_SIZE; i++)
        request[sizeof request - 1 - i] = uuid[i];
    assert_true(transact(channel, request, sizeof request, response) >= 4);
    return (uint16_t)(response[2] | response[3] << 8);
}

size_t raw_att_read(int channel, uint16_t handle, uint16_t offset, uint8_t piece[RAW_ATT_PIECE]) {
    const uint8_t request[] = {offset ? READ_BLOB : READ, (uint8_t)handle, (uint8_t)(handle >> 8),
                               (uint8_t)offset, (uint8_t)(offset >> 8)};
    uint8_t response[MTU];
    size_t size = transact(channel, request, offset ? 5 : 3, response) - 1;
    memcpy(piece, response + 1, size);
    return size;
}
