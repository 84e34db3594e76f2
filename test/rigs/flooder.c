#include "rigs/flooder.h"

#include "node/node.h"
#include "session/internal.h"
#include "support/testing.h"

#include <netinet/in.h>
#include <unistd.h>

static int open_socket(uint32_t machine, int32_t host_port) {
    struct sockaddr_in own = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK + 1 + machine)}};
    struct sockaddr_in host = {AF_INET, htons((uint16_t)host_port), {htonl(INADDR_LOOPBACK)}, {0}};
    int made = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    assert_int_equal(bind(made, (struct sockaddr *)&own, sizeof own), 0);
    assert_int_equal(connect(made, (struct sockaddr *)&host, sizeof host), 0);
    return made;
}

void flooder_open(flooder *f, int32_t host_port, uint32_t machines, const arnet_node *member) {
    assert_in_range(machines, 1, MAX_FLOOD_MACHINES);
    *f = (flooder){
        .machines = machines,
        .link_id = member->session.host->connection->link.remote_id,
        .guess = {.kind = HANDSHAKE_SHARE, .terms = handshake_terms_for(""), .link_id = 1}};
    /* One share serves for every guess, which only makes the flood cheaper for its sender. */
    uint8_t scalar[CPACE_SCALAR_SIZE];
    assert_true(handshake_offer(&f->guess, "WRONG", &member->session.links.random, scalar));
    for (uint32_t i = 0; i < FLOOD_SOCKETS; i++)
        f->sockets[i] = open_socket(i % machines, host_port);
}

void flooder_close(flooder *f) {
    for (uint32_t i = 0; i < FLOOD_SOCKETS; i++)
        close(f->sockets[i]);
}

static void send_handshake(flooder *f, int from, const handshake_message *message) {
    uint8_t bytes[HANDSHAKE_MAX];
    f->datagrams += send(from, bytes, handshake_write(message, bytes), 0) > 0;
}

static void send_junk(flooder *f, int from, bool names_a_link) {
    uint8_t bytes[1200];
    uint32_t size = dice_between(&f->dice, 1, dice_one_in(&f->dice, 2) ? 100 : sizeof bytes);
    dice_fill(&f->dice, bytes, size);
    if (names_a_link) {
        writer head = writer_over(bytes, sizeof bytes);
        write_byte(&head, 0);
        write_fixed(&head, f->link_id, 4);
    }
    f->datagrams += send(from, bytes, size, 0) > 0;
}

static void take_answers(flooder *f, uint32_t index) {
    uint8_t bytes[ARNET_MAX_DATAGRAM];
    handshake_message answer;
    for (ssize_t size = 0; (size = recv(f->sockets[index], bytes, sizeof bytes, 0)) > 0;) {
        assert_true(handshake_read(&answer, bytes, (uint32_t)size));
        f->answered[index % f->machines] += answer.kind == HANDSHAKE_REPLY;
        if (answer.kind != HANDSHAKE_COOKIE)
            continue;
        memcpy(f->guess.nonce, answer.nonce, NONCE_SIZE);
        memcpy(f->guess.cookie, answer.cookie, COOKIE_SIZE);
        send_handshake(f, f->sockets[index], &f->guess);
        f->guesses++;
    }
}

void flooder_round(flooder *f) {
    handshake_message hello = {.kind = HANDSHAKE_HELLO, .terms = f->guess.terms};
    for (uint32_t i = 0; i < FLOOD_SOCKETS; i++) {
        take_answers(f, i);
        dice_fill(&f->dice, hello.nonce, NONCE_SIZE);
        send_handshake(f, f->sockets[i], &hello);
        send_junk(f, f->sockets[i], false);
        send_junk(f, f->sockets[i], true);
    }
}
