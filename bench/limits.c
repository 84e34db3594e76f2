/* limits: what the system and the cipher cost with no library round them. */
#include "clock.h"
#include "payload.h"
#include "scenario.h"

#include <sodium.h>

#include <arpa/inet.h>
#include <err.h>
#include <math.h>
#include <netinet/udp.h>
#include <unistd.h>

enum { DATAGRAM = 1200, BATCH = 48, TAG = crypto_aead_chacha20poly1305_ietf_ABYTES };

static uint32_t batches(const trial *turn) {
    return turn->quick ? 20 : 500;
}

static double microseconds_each(const trial *turn, double cpu_start) {
    return (cpu_time() - cpu_start) * 1e6 / (batches(turn) * BATCH);
}

static void open_sockets(int *sender, int *receiver) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    struct timeval patience = {.tv_sec = 5};
    *sender = socket(AF_INET, SOCK_DGRAM, 0);
    *receiver = socket(AF_INET, SOCK_DGRAM, 0);
    if (bind(*receiver, (struct sockaddr *)&address, size) ||
        getsockname(*receiver, (struct sockaddr *)&address, &size) ||
        setsockopt(*receiver, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) ||
        connect(*sender, (struct sockaddr *)&address, size))
        err(1, "cannot open a socket");
}

/* Sends BATCH datagrams in calls of `per_call` bytes, and then receives them. */
static void carry_batch(int sender, int receiver, size_t total, size_t per_call) {
    static uint8_t arrived[BATCH * DATAGRAM];
    const uint8_t *bytes = payload_at(1, 0);
    for (size_t done = 0; done < total; done += per_call)
        if (send(sender, bytes + done, per_call, 0) < 0)
            err(1, "send");
    for (size_t done = 0; done < total;) {
        ssize_t size = recv(receiver, arrived + done, total - done, 0);
        if (size < 0)
            err(1, "recv");
        done += (size_t)size;
    }
    payload_check((uint32_t)total, 0, arrived, (uint32_t)total);
}

/* One process is both ends, so nobody has to be woken. NAN if the system has no offload. */
static double socket_cost(const trial *turn, int size, bool offload) {
    int sender = 0;
    int receiver = 0;
    open_sockets(&sender, &receiver);
    double cost = NAN;
    if (!offload || (setsockopt(sender, SOL_UDP, UDP_SEGMENT, &size, sizeof size) == 0 &&
                     setsockopt(receiver, SOL_UDP, UDP_GRO, &(int){1}, sizeof(int)) == 0)) {
        size_t total = BATCH * (size_t)size;
        double start = cpu_time();
        for (uint32_t i = 0; i < batches(turn); i++)
            carry_batch(sender, receiver, total, offload ? total : (size_t)size);
        cost = microseconds_each(turn, start);
    }
    close(sender);
    close(receiver);
    return cost;
}

typedef struct cipher {
    bool aes;
    const uint8_t *key, *nonce;
    crypto_aead_aes256gcm_state expanded;
} cipher;

static void seal(const cipher *with, uint8_t *sealed, const uint8_t *text, uint32_t size) {
    if (with->aes)
        crypto_aead_aes256gcm_encrypt_afternm(sealed, NULL, text, size, NULL, 0, NULL, with->nonce,
                                              &with->expanded);
    else
        crypto_aead_chacha20poly1305_ietf_encrypt(sealed, NULL, text, size, NULL, 0, NULL,
                                                  with->nonce, with->key);
}

static void unseal(const cipher *with, uint8_t *text, const uint8_t *sealed, uint32_t size) {
    if (with->aes ? crypto_aead_aes256gcm_decrypt_afternm(text, NULL, NULL, sealed, size + TAG,
                                                          NULL, 0, with->nonce, &with->expanded)
                  : crypto_aead_chacha20poly1305_ietf_decrypt(text, NULL, NULL, sealed, size + TAG,
                                                              NULL, 0, with->nonce, with->key))
        errx(1, "what was sealed does not open");
}

/* To seal a datagram and open it. NAN if the processor has no AES. */
static double cipher_cost(const trial *turn, uint32_t size, bool aes) {
    cipher with = {.aes = aes, .key = payload_at(KIB, 2), .nonce = payload_at(KIB, 3)};
    if (aes && !crypto_aead_aes256gcm_is_available())
        return NAN;
    if (aes)
        crypto_aead_aes256gcm_beforenm(&with.expanded, with.key);
    uint8_t sealed[DATAGRAM + TAG];
    uint8_t opened[DATAGRAM];
    double start = cpu_time();
    for (uint32_t i = 0; i < batches(turn) * BATCH; i++) {
        seal(&with, sealed, payload_at(size, 0), size);
        unseal(&with, opened, sealed, size);
    }
    double cost = microseconds_each(turn, start);
    payload_check(size, 0, opened, size);
    return cost;
}

static void measure_limits(const trial *turn) {
    record(turn, "", "us", socket_cost(turn, DATAGRAM, false));
    record(turn, "-offload", "us", socket_cost(turn, DATAGRAM, true));
    record(turn, "-aes", "us", cipher_cost(turn, DATAGRAM, true));
    record(turn, "-chacha", "us", cipher_cost(turn, DATAGRAM, false));
    record(turn, "-small", "us", socket_cost(turn, SMALL_MESSAGE, false));
    record(turn, "-small-offload", "us", socket_cost(turn, SMALL_MESSAGE, true));
    record(turn, "-small-aes", "us", cipher_cost(turn, SMALL_MESSAGE, true));
    record(turn, "-small-chacha", "us", cipher_cost(turn, SMALL_MESSAGE, false));
}

const scenario limits_scenario = {"limits",
                                  "a datagram through raw sockets, and through the cipher",
                                  .rounds = 7, .measure = measure_limits, .no_library = true};
