#include "crypto/cipher.h"
#include "node/node.h"
#include "session/internal.h"
#include "support/world.h"

#include <sodium.h>

enum { HEADER = 7, TEXT = 300, SEALED = HEADER + TEXT + TAG_SIZE, AES_BELOW = 1000 };

static const uint8_t key[KEY_SIZE] = {1, 2, 3};

static void seal_sample(const cipher *sealer, uint64_t number, uint8_t packet[SEALED]) {
    memset(packet, 'a', SEALED);
    cipher_seal(sealer, number, packet, HEADER, HEADER + TEXT);
}

/* As docs/protocol.md describes it, with none of the library's code. */
static bool opens_as_documented(bool aes, uint16_t number, const uint8_t packet[SEALED]) {
    const char *label = aes ? "aes-256-gcm" : "chacha20-poly1305";
    uint8_t own_key[KEY_SIZE];
    uint8_t nonce[12] = {[4] = (uint8_t)number, [5] = (uint8_t)(number >> 8)};
    uint8_t text[TEXT];
    crypto_generichash(own_key, KEY_SIZE, (const uint8_t *)label, strlen(label), key, KEY_SIZE);
    return (aes ? crypto_aead_aes256gcm_decrypt : crypto_aead_chacha20poly1305_ietf_decrypt)(
               text, NULL, NULL, packet + HEADER, SEALED - HEADER, packet, HEADER, nonce,
               own_key) == 0 &&
           text[TEXT - 1] == 'a';
}

static void need_aes(void) {
    assert_true(crypto_start());
    if (!cipher_has_aes())
        skip();
}

static void chacha_takes_over_before_the_aes_key_wears_out(void **state) {
    (void)state;
    need_aes();
    cipher sealer;
    uint8_t packet[SEALED];
    cipher_init(&sealer, key, AES_BELOW);
    seal_sample(&sealer, AES_BELOW - 1, packet);
    assert_true(opens_as_documented(true, AES_BELOW - 1, packet));
    seal_sample(&sealer, AES_BELOW, packet);
    assert_true(opens_as_documented(false, AES_BELOW, packet));
}

static void neither_cipher_opens_a_changed_packet(void **state) {
    (void)state;
    need_aes();
    cipher both;
    uint8_t packet[SEALED];
    uint8_t text[TEXT];
    cipher_init(&both, key, AES_BELOW);
    for (uint64_t number = AES_BELOW - 1; number <= AES_BELOW; number++) {
        seal_sample(&both, number, packet);
        assert_true(cipher_open(&both, number, packet, HEADER, SEALED, text));
        assert_false(cipher_open(&both, number ^ 1, packet, HEADER, SEALED, text));
        for (size_t i = 0; i < SEALED; i++) {
            packet[i] ^= 1;
            assert_false(cipher_open(&both, number, packet, HEADER, SEALED, text));
            packet[i] ^= 1;
        }
    }
}

static void a_link_uses_aes_only_if_both_ends_have_it(void **state) {
    need_aes();
    for (unsigned has = 0; has < 4; has++) {
        world *w = world_renew(state, has);
        player *host = world_add_host(w, NULL);
        player *guest = world_add(w, NULL);
        host->node->session.terms.features &= has & 1 ? ~0U : 0;
        guest->node->session.terms.features &= has & 2 ? ~0U : 0;
        assert_ok(player_join(guest, host, WORLD_CODE));
        assert_int_equal(await_verdict(guest), ARNET_REASON_NONE);
        assert_ok(SEND(guest, .to = ARNET_TO_HOST, .type = 7, .data_size = 5000));
        assert_message(await_event(host, ARNET_EVENT_MESSAGE), guest, 7, 5000);
        const struct link *link = &guest->node->session.host->connection->link;
        assert_int_equal(link->sealing.aes_below,
                         has == 3 ? FIRST_PACKET_NUMBER + MOST_AES_PACKETS : 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chacha_takes_over_before_the_aes_key_wears_out),
        cmocka_unit_test(neither_cipher_opens_a_changed_packet),
        WORLD_TEST(a_link_uses_aes_only_if_both_ends_have_it),
    };
    return RUN_TESTS(tests);
}
