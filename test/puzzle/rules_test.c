/* The puzzle's rules, its robot and its bytes, with no network. */
#include "seat.h"

enum { PAIR = 0, BAR = 1, CORNER = 2 };

static struct game game_with(struct piece piece) {
    struct game game;
    game_start(&game, 1);
    game.piece = piece;
    return game;
}

static int repeat(struct game *game, enum action action) {
    int times = 0;
    while (game_apply(game, action))
        assert_true(++times < 1000);
    return times;
}

static int filled_cells(const struct game *game) {
    int count = 0;
    for (size_t i = 0; i < sizeof game->cells; i++)
        count += ((const uint8_t *)game->cells)[i] != 0;
    return count;
}

static void walls_and_blocks_stop_a_piece(void **state) {
    (void)state;
    struct game game = game_with((struct piece){.shape = BAR, .x = 4, .y = 5});
    assert_int_equal(repeat(&game, ACTION_LEFT), 3);
    assert_int_equal(repeat(&game, ACTION_RIGHT), 7);
    game.cells[5][3][0] = game.cells[5][4][1] = 1;
    assert_int_equal(repeat(&game, ACTION_LEFT), 3);
    assert_false(game_apply(&game, ACTION_CROSS));
    assert_true(game_apply(&game, ACTION_RIGHT));
    assert_true(game_apply(&game, ACTION_CROSS));
    assert_int_equal(game.piece.z, 1);
    assert_int_equal(game.actions, 15);
}

static void a_piece_turns_clockwise(void **state) {
    (void)state;
    struct game game = game_with((struct piece){.shape = CORNER, .x = 4, .y = 5});
    assert_true(game_apply(&game, ACTION_TURN));
    struct blocks turned = {3, {{5, 5}, {4, 5}, {4, 4}}}, blocks = piece_blocks(game.piece);
    assert_memory_equal(&blocks, &turned, sizeof blocks);
}

static void a_turn_steps_off_a_wall_but_needs_room(void **state) {
    (void)state;
    struct game game = game_with((struct piece){.shape = BAR, .turns = 1, .x = 0, .y = 5});
    game.cells[5][2][0] = 1;
    assert_false(game_apply(&game, ACTION_TURN));
    game.cells[5][2][0] = 0;
    assert_true(game_apply(&game, ACTION_TURN));
    assert_int_equal(game.piece.x, 1);
}

static void a_layer_goes_only_when_front_and_back_are_full(void **state) {
    (void)state;
    struct game game = game_with((struct piece){.shape = PAIR, .y = 10});
    memset(game.cells[0][2], 3, (WIDTH - 2) * DEPTH);
    game.cells[1][7][1] = 5;
    assert_true(game_apply(&game, ACTION_DROP));
    assert_int_equal(game.layers, 0);

    game.piece = (struct piece){.shape = PAIR, .z = 1};
    assert_true(game_apply(&game, ACTION_DOWN));
    assert_int_equal(game.layers, 1);
    assert_int_equal(game.score, 2 + 2 + 100);
    assert_int_equal(filled_cells(&game), 1);
    assert_int_equal(game.cells[0][7][1], 5);
}

static void layers_apart_go_together(void **state) {
    (void)state;
    struct game game = game_with((struct piece){.shape = BAR, .turns = 1, .y = 10});
    memset(game.cells, 3, 3 * sizeof *game.cells);
    game.cells[0][0][0] = game.cells[1][0][0] = game.cells[2][0][0] = game.cells[1][9][1] = 0;
    assert_true(game_apply(&game, ACTION_DROP));
    assert_int_equal(game.layers, 2);
    assert_int_equal(game.score, 3 + 400);
    assert_int_equal(filled_cells(&game), WIDTH * DEPTH - 1);
    assert_int_equal(game.cells[0][0][0], BAR + 1);
}

static void a_game_that_is_over_can_only_start_again(void **state) {
    (void)state;
    struct game game;
    game_start(&game, 7);
    assert_false(game_apply(&game, ACTION_RESTART));
    int drops = repeat(&game, ACTION_DROP);
    assert_true(game_is_over(&game));
    struct game over = game;
    for (enum action action = 0; action < ACTION_RESTART; action++)
        assert_false(game_apply(&game, action));
    assert_true(games_equal(&game, &over));

    assert_true(game_apply(&game, ACTION_RESTART));
    assert_false(game_is_over(&game));
    assert_int_equal(filled_cells(&game), 0);
    assert_int_equal(game.score, 0);
    assert_int_equal(game.actions, drops + 1);
}

static void the_long_game_meets_every_rule_and_loses_no_block(void **state) {
    (void)state;
    struct game game;
    struct robot robot = {0};
    uint32_t taken[ACTIONS] = {0}, shapes[SHAPES] = {0}, layers = 0, soft_landings = 0, walls = 0;
    game_start(&game, 1);
    for (int i = 0; i < LONG_GAME; i++) {
        struct game before = game, probe = game;
        enum action action = robot_choose(&robot, &game);
        assert_true(game_apply(&game, action));
        taken[action]++;
        walls += before.piece.x == 0 && !game_apply(&probe, ACTION_LEFT);
        if (action == ACTION_RESTART || game.score == before.score)
            continue;
        uint32_t cleared = game.layers - before.layers;
        assert_int_equal(filled_cells(&game) + (int)cleared * WIDTH * DEPTH,
                         filled_cells(&before) + piece_blocks(before.piece).count);
        assert_int_equal(game.piece.shape, game_next_shape(&before));
        layers += cleared;
        soft_landings += action == ACTION_DOWN;
        shapes[before.piece.shape]++;
    }
    assert_int_equal(game.actions, LONG_GAME);
    for (int action = 0; action < ACTIONS; action++)
        assert_true(taken[action] >= 5);
    for (int shape = 0; shape < SHAPES; shape++)
        assert_true(shapes[shape] >= 50);
    assert_true(layers >= 60 && soft_landings >= 10 && walls >= 10);
}

static void the_robot_copes_with_other_players(void **state) {
    (void)state;
    struct game game;
    struct robot robot = {0};
    dice d = {3};
    game_start(&game, 2);
    for (int i = 0; i < 1000; i++) {
        if (dice_one_in(&d, 3))
            game_apply(&game, dice_below(&d, ACTIONS));
        assert_true(game_apply(&game, robot_choose(&robot, &game)));
    }
}

static void the_board_is_200_bytes_from_the_floor_up(void **state) {
    (void)state;
    struct game game;
    uint8_t bytes[GAME_BYTES], board[200] = {[0] = 0x21, [13] = 0x03, [199] = 0x70};
    game_start(&game, 1);
    game.cells[0][0][0] = 1;
    game.cells[0][0][1] = 2;
    game.cells[1][3][0] = 3;
    game.cells[19][9][1] = 7;
    game_pack(&game, bytes);
    assert_int_equal(BOARD_BYTES, sizeof board);
    assert_memory_equal(bytes, board, sizeof board);
}

/* The sanitizers watch the play that follows. */
static void any_bytes_are_refused_or_safe_to_play(void **state) {
    (void)state;
    dice d = {5};
    int accepted = 0;
    for (int round = 0; round < 2000; round++) {
        uint8_t bytes[GAME_BYTES], again[GAME_BYTES];
        dice_fill(&d, bytes, sizeof bytes);
        for (int i = 0; i < BOARD_BYTES; i++)
            bytes[i] &= i < round % BOARD_BYTES ? 0x77 : 0;
        bool has_bad_cell = dice_one_in(&d, 8);
        if (has_bad_cell)
            bytes[dice_below(&d, BOARD_BYTES)] |= round % 2 ? 0x80 : 0x08;

        struct game game = game_with((struct piece){0}), before = game;
        assert_false(game_unpack(&game, bytes, dice_below(&d, GAME_BYTES)));
        if (!game_unpack(&game, bytes, sizeof bytes)) {
            assert_true(games_equal(&game, &before));
            continue;
        }
        accepted++;
        assert_false(has_bad_cell);
        game_pack(&game, again);
        assert_memory_equal(again, bytes, sizeof bytes);
        for (int i = 0; i < 50; i++) {
            game_apply(&game, dice_below(&d, ACTIONS + 1));
            assert_true(piece_is_on_board(game.piece));
        }
    }
    assert_in_range(accepted, 100, 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walls_and_blocks_stop_a_piece),
        cmocka_unit_test(a_piece_turns_clockwise),
        cmocka_unit_test(a_turn_steps_off_a_wall_but_needs_room),
        cmocka_unit_test(a_layer_goes_only_when_front_and_back_are_full),
        cmocka_unit_test(layers_apart_go_together),
        cmocka_unit_test(a_game_that_is_over_can_only_start_again),
        cmocka_unit_test(the_long_game_meets_every_rule_and_loses_no_block),
        cmocka_unit_test(the_robot_copes_with_other_players),
        cmocka_unit_test(the_board_is_200_bytes_from_the_floor_up),
        cmocka_unit_test(any_bytes_are_refused_or_safe_to_play),
    };
    return RUN_TESTS(tests);
}
