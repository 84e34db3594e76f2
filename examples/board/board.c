/* A puzzle game's host and a spectator in one process, on a simulated bad network.
 *
 * It shows bit packing, handlers by message type, a field's hook, and how to test multiplayer in
 * virtual time. It fails unless the spectator ends with what the host has. */
#include <arnet/arnet.h>
#include <err.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { DEPTH = 2, WIDTH = 10, HEIGHT = 20, CELLS = DEPTH * WIDTH * HEIGHT, COLOURS = 14 };
enum { MESSAGE_BOARD = 1, MESSAGE_CURSOR = 2, MESSAGE_FROM_A_NEWER_VERSION = 3 };
enum { FRAME = 16667, FRAMES = 600, CURSOR_BITS = 10 };

struct game {
    uint8_t cells[CELLS]; /* of each pair, the front block comes first */
    int64_t score;
};

struct spectator {
    struct game game;
    int joined, ended, board_size, cursors, cursors_late, unknown;
    uint64_t cursor_frame;
    float cursor_error;
};

static int32_t check(int32_t result) {
    if (result < 0)
        errx(1, "%s", arnet_error_name(result));
    return result;
}

static float cursor_at(uint64_t frame) {
    return sinf((float)frame / 20);
}

static void send_board(arnet_node *host, const struct game *game) {
    uint8_t packed[CELLS / 2];
    arnet_bit_writer writer;
    arnet_bit_writer_init(&writer, packed, sizeof packed);
    for (int i = 0; i < CELLS; i++)
        arnet_write_bits(&writer, game->cells[i], 4);
    uint32_t size = (uint32_t)check(arnet_bit_writer_result(&writer));
    check(arnet_send(host, ARNET_TO_OTHERS, MESSAGE_BOARD, ARNET_RELIABLE_ORDERED, packed, size));
}

static void on_board(arnet_node *node, const arnet_event *message, void *user) {
    (void)node;
    struct spectator *spectator = user;
    arnet_bit_reader reader;
    arnet_bit_reader_init(&reader, message->data, message->data_size);
    for (int i = 0; i < CELLS; i++)
        spectator->game.cells[i] = (uint8_t)arnet_read_bits(&reader, 4);
    spectator->board_size = check(arnet_bit_reader_result(&reader));
}

static void send_cursor(arnet_node *host, uint64_t frame) {
    uint8_t packed[8];
    arnet_bit_writer writer;
    arnet_bit_writer_init(&writer, packed, sizeof packed);
    arnet_write_varint(&writer, frame);
    arnet_write_quantized(&writer, cursor_at(frame), -1, 1, CURSOR_BITS);
    uint32_t size = (uint32_t)check(arnet_bit_writer_result(&writer));
    check(
        arnet_send(host, ARNET_TO_OTHERS, MESSAGE_CURSOR, ARNET_UNRELIABLE_ORDERED, packed, size));
}

static void on_cursor(arnet_node *node, const arnet_event *message, void *user) {
    (void)node;
    struct spectator *spectator = user;
    arnet_bit_reader reader;
    arnet_bit_reader_init(&reader, message->data, message->data_size);
    uint64_t frame = arnet_read_varint(&reader);
    float x = arnet_read_quantized(&reader, -1, 1, CURSOR_BITS);
    check(arnet_bit_reader_result(&reader));
    spectator->cursors++;
    spectator->cursors_late += frame <= spectator->cursor_frame;
    spectator->cursor_frame = frame;
    spectator->cursor_error = fmaxf(spectator->cursor_error, fabsf(x - cursor_at(frame)));
}

static void on_unknown(arnet_node *node, const arnet_event *message, void *user) {
    (void)node, (void)message;
    ((struct spectator *)user)->unknown++;
}

static void on_score(arnet_node *node, const arnet_event *event, void *user) {
    (void)node;
    const arnet_field_change *change = event->data;
    ((struct spectator *)user)->game.score = change->new_value->integer;
}

static void on_event(arnet_node *node, const arnet_event *event, void *user) {
    (void)node;
    struct spectator *spectator = user;
    spectator->joined |= event->kind == ARNET_EVENT_JOINED;
    spectator->ended |= event->kind == ARNET_EVENT_LEFT;
    if (event->kind == ARNET_EVENT_REFUSED)
        errx(1, "refused: %s", arnet_reason_name(event->code));
}

static void run_frame(arnet_sim *sim, arnet_node *host, arnet_node *guest) {
    arnet_node *nodes[] = {host, guest};
    for (int i = 0; i < 2; i++) {
        check(arnet_receive(nodes[i]));
        check(arnet_dispatch(nodes[i]));
        check(arnet_end_frame(nodes[i]));
    }
    arnet_sim_advance(sim, FRAME);
}

static void play_frame(arnet_node *host, struct game *game, uint64_t frame) {
    game->cells[frame * 7 % CELLS] = (uint8_t)(frame % COLOURS);
    game->score += 10;
    check(arnet_field_set_int(host, check(arnet_field(host, "game", "score")), game->score));
    send_cursor(host, frame);
    if (frame % 60 == 0)
        send_board(host, game);
}

static void listen_to(arnet_node *guest, struct spectator *spectator) {
    check(arnet_on_message(guest, MESSAGE_BOARD, on_board, spectator));
    check(arnet_on_message(guest, MESSAGE_CURSOR, on_cursor, spectator));
    check(arnet_on_other_messages(guest, on_unknown, spectator));
    check(arnet_on_field(guest, check(arnet_field(guest, "game", "score")), on_score, spectator));
    check(arnet_on_event(guest, on_event, spectator));
}

static int report(const struct game *game, const struct spectator *seen, uint64_t duration) {
    int same_board = memcmp(game->cells, seen->game.cells, CELLS) == 0;
    printf("simulated %.1f s: 40 to 80 ms each way, 20%% loss in bursts\n", (double)duration / 1e6);
    printf("board: %dx%dx%d in %d bytes, %s on both\n", DEPTH, WIDTH, HEIGHT, seen->board_size,
           same_board ? "the same" : "not the same");
    printf("cursor: %d of %d arrived, %d out of order; in %d bits, off by at most %.4f\n",
           seen->cursors, FRAMES, seen->cursors_late, CURSOR_BITS, (double)seen->cursor_error);
    printf("score: the hook last saw %" PRId64 " of %" PRId64 "\n", seen->game.score, game->score);
    printf("fallback: took %d message of an unknown type\n", seen->unknown);
    return same_board && seen->game.score == game->score && seen->cursors > 0 &&
           seen->cursors_late == 0 && seen->unknown == 1;
}

int main(void) {
    arnet_sim *sim;
    arnet_node *host, *guest;
    arnet_address address;
    check(
        arnet_sim_create(&(arnet_sim_options){.size = sizeof(arnet_sim_options), .seed = 1}, &sim));
    check(arnet_sim_get_address(sim, check(arnet_sim_create_node(sim, NULL, &host)), &address));
    arnet_sim_link bad = {
        .size = sizeof bad, .delay = 40000, .jitter = 40000, .loss = 0.2F, .burst = 3};
    check(arnet_sim_set_link(sim, check(arnet_sim_create_node(sim, NULL, &guest)), ARNET_SIM_BOTH,
                             &bad));

    struct game game = {0};
    struct spectator spectator = {0};
    uint64_t start = arnet_sim_now(sim);
    listen_to(guest, &spectator);
    check(arnet_host(host, NULL));
    arnet_join_options join = {
        .size = sizeof join, .addresses = &address, .address_count = 1, .code = arnet_code(host)};
    check(arnet_join(guest, &join));
    while (!spectator.joined)
        run_frame(sim, host, guest);

    for (uint64_t frame = 1; frame <= FRAMES; frame++) {
        play_frame(host, &game, frame);
        run_frame(sim, host, guest);
    }
    check(arnet_send(host, ARNET_TO_OTHERS, MESSAGE_FROM_A_NEWER_VERSION, ARNET_RELIABLE_ORDERED,
                     NULL, 0));
    check(arnet_end_session(host, 0)); /* arnet_leave() would make the spectator the host */
    while (!spectator.ended)
        run_frame(sim, host, guest);

    int agreed = report(&game, &spectator, arnet_sim_now(sim) - start);
    arnet_sim_destroy(sim);
    return !agreed;
}
