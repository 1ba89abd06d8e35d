/* How quick the tweezer plans are, and how little they lose, on the tasks that labs set. */
#include "lab.h"

#include <stdlib.h>

static uint8_t cells[1 << 19];

enum { SHOTS = 11 };

static void fills_are_quick_and_lose_little(void **state) {
    static const struct {
        int32_t side, tones;
        double loss, most; /* milliseconds if there is no loss; else defects */
    } targets[] = {{16, 0, 0, 4.4},    {32, 0, 0, 9.2},    {64, 0, 0, 19.3},  {64, 16, 0, 39},
                   {64, 0, 1e-3, 9.1}, {64, 0, 1e-4, 4.4}, {64, 0, 1e-5, 2.3}};
    for (size_t i = 0; i < COUNT(targets); i++) {
        const bool timed = targets[i].loss == 0;
        set_both(state, TOYSHIFT_MAX_TONES, targets[i].tones);
        set_figure(state, TOYSHIFT_TRANSFER_LOSS, targets[i].loss);
        int met = 0;
        for (uint64_t seed = 0; seed < SHOTS; seed++) {
            const toyshift_puzzle puzzle =
                generated("fill", targets[i].side, targets[i].side, seed);
            const toyshift_summary plan =
                plan_for(state, &puzzle, timed ? TOYSHIFT_AIM_TIME : TOYSHIFT_AIM_LOSS);
            met += (timed ? plan.duration / 1e3 : plan.expected_defects) <= targets[i].most;
        }
        assert_true(met > SHOTS / 2);
    }
}

static int shots_within(void **state, const char *family, int32_t side, double milliseconds) {
    int met = 0;
    for (uint64_t seed = 0; seed < SHOTS; seed++) {
        const toyshift_puzzle puzzle = generated(family, side, side, seed);
        met += plan_for(state, &puzzle, TOYSHIFT_AIM_TIME).duration <= 1e3 * milliseconds;
    }
    return met;
}

static void packing_needs_no_spare_toy(void **state) {
    assert_true(shots_within(state, "pack", 64, 31) > SHOTS / 2);
    assert_true(shots_within(state, "pack", 128, 61) > SHOTS / 2);
}

static void each_axis_has_its_own_tones(void **state) {
    for (int turned = 0; turned < 2; turned++) {
        set_both(state, TOYSHIFT_MAX_ROW_TONES, turned ? 5 : 16);
        set_both(state, TOYSHIFT_MAX_COL_TONES, turned ? 16 : 5);
        assert_true(shots_within(state, "fill", 64, 62) > SHOTS / 2);
    }
}

static void a_lattice_needs_no_mask_and_minds_no_spacing(void **state) {
    for (uint64_t shot = 0; shot < 12; shot++) {
        const toyshift_aim aim = (toyshift_aim)(TOYSHIFT_AIM_MOVES + shot % 3);
        const toyshift_puzzle masked =
            with_lanes(generated(shot % 2 ? "fill" : "pack", 20, 24, shot));
        for (int32_t i = 0; i < masked.rows * masked.cols; i++)
            cells[i] = masked.cells[i] != TOYSHIFT_NO_TRAP ? masked.cells[i]
                       : shot % 2                          ? EITHER
                                                           : 0;
        const toyshift_puzzle open = {masked.rows, masked.cols, cells, NULL};
        set_both(state, TOYSHIFT_MIN_SPACING, 1);
        const double free = measure_of(state, &open, aim);
        assert_true(free <= 1.05 * measure_of(state, &masked, aim));
        set_both(state, TOYSHIFT_MIN_SPACING, 2);
        assert_true(measure_of(state, &open, aim) <= 1.1 * free);
    }
}

/* The reservoir is beside the register, and every cell is a trap. */
static void a_limit_on_tones_does_not_help(void **state) {
    enum { ROWS = 14, COLS = 50 };
    double durations[6] = {0}; /* with no limit, and with 8 tones, 16 and so on */
    for (uint64_t shot = 0, seed = 1; shot < SHOTS; shot++) {
        for (int32_t i = 0; i < ROWS * COLS; i++) {
            const int32_t row = i / COLS, col = i % COLS;
            cells[i] = row >= 3 && row < 11 && col >= 32 ? TARGET : EITHER;
            cells[i] |= col < 28 && draw(&seed, 100) < 60;
        }
        const toyshift_puzzle puzzle = {ROWS, COLS, cells, NULL};
        for (size_t i = 0; i < COUNT(durations); i++) {
            set_both(state, TOYSHIFT_MAX_TONES, 8 * (int64_t)i);
            durations[i] += measure_of(state, &puzzle, TOYSHIFT_AIM_TIME);
        }
    }
    for (size_t i = 1; i < COUNT(durations); i++)
        assert_true(durations[0] <= 1.05 * durations[i]);
}

/* Parallel steps add moves, and gain nothing once distance takes next to no time. */
static void the_law_changes_the_choice(void **state) {
    const toyshift_puzzle puzzle = generated("fill", 32, 32, 1);
    set_figure(state, TOYSHIFT_TRANSFER_LOSS, 0);
    const toyshift_summary plain = plan_for(state, &puzzle, TOYSHIFT_AIM_LOSS);
    assert_true(plain.moves > toyshift_solver_result(SOLVER(0))->moves);
    set_figure(state, TOYSHIFT_SITE_LOSS, 0.01);
    assert_int_equal(verified(state, &puzzle, TOYSHIFT_AIM_LOSS).moves,
                     toyshift_solver_result(SOLVER(0))->moves);
    set_figure(state, TOYSHIFT_SITE_TIME, 0);
    set_figure(state, TOYSHIFT_HOP_TIME, 1);
    assert_true(verified(state, &puzzle, TOYSHIFT_AIM_TIME).steps < plain.steps);
}

static void other_targets_take_three_quarters_of_the_time(void **state) {
    enum { SIDE = 48, MARGIN = 7, SHAPES = 4 };
    for (int shape = 0; shape < SHAPES; shape++) {
        double plain = 0, quick = 0;
        for (uint64_t shot = 0, seed = 1; shot < SHOTS; shot++) {
            for (int32_t i = 0; i < SIDE * SIDE; i++) {
                const int32_t row = i / SIDE, col = i % SIDE;
                const bool inside =
                    ts_min(row, col) >= MARGIN && ts_max(row, col) < SIDE - MARGIN - 1;
                const bool targets[SHAPES] = {inside && !(row % 2 && col % 2),
                                              inside && (row + col) % 2, inside && (row + col) % 3,
                                              row < 24 && col >= 6 && col < 46};
                cells[i] = targets[shape] ? TARGET : EITHER;
                cells[i] |= draw(&seed, 100) < 60;
            }
            const toyshift_puzzle puzzle = {SIDE, SIDE, cells, NULL};
            plain += plan_for(state, &puzzle, TOYSHIFT_AIM_MOVES).duration;
            quick += verified(state, &puzzle, TOYSHIFT_AIM_TIME).duration;
        }
        assert_true(4 * quick <= 3 * plain);
    }
}

static void mending_along_lanes_moves_a_toy_for_each_hole(void **state) {
    enum { SIDE = 32, MARGIN = 5 };
    set_figure(state, TOYSHIFT_TRANSFER_LOSS, 0.01);
    for (uint64_t shot = 0, seed = 1; shot < SHOTS; shot++) {
        int32_t holes = 0;
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            const bool inside =
                ts_min(i / SIDE, i % SIDE) >= MARGIN && ts_max(i / SIDE, i % SIDE) < SIDE - MARGIN;
            cells[i] = inside ? TARGET : EITHER;
            cells[i] |= draw(&seed, 100) < (inside ? 99 - (int32_t)shot % 5 : 22);
            holes += cells[i] == TARGET;
        }
        const toyshift_puzzle puzzle = with_lanes((toyshift_puzzle){SIDE, SIDE, cells, NULL});
        assert_true(2 * plan_for(state, &puzzle, TOYSHIFT_AIM_LOSS).picked_up <= 3 * holes);
    }
}

static void a_register_is_loaded_by_whole_lines(void **state) {
    enum { ROWS = 14 + 4 + 8, COLS = 28 };
    for (uint64_t shot = 0, seed = 1; shot < 4; shot++) {
        for (int32_t i = 0; i < ROWS * COLS; i++) {
            const int32_t row = i / COLS, col = i % COLS;
            cells[i] = row < 14                            ? EITHER | (draw(&seed, 100) < 60)
                       : row >= 18 && col >= 5 && col < 23 ? TARGET
                                                           : TOYSHIFT_NO_TRAP;
        }
        const toyshift_puzzle plain = {ROWS, COLS, cells, NULL};
        const toyshift_puzzle puzzle = shot % 2 ? with_lanes(plain) : plain;
        const double quick = plan_for(state, &puzzle, TOYSHIFT_AIM_TIME).duration;
        const double moves = (double)toyshift_solver_result(SOLVER(0))->moves;
        assert_true(4 * quick <= 8 * 18 * 120 + 50 * moves); /* the least for one toy at a time */
    }
}

static void tweezers_meet_their_targets(void **state) {
    static const struct {
        int32_t side, steps, carried;
    } targets[] = {{16, 30, 162}, {32, 72, 792}, {64, 190, 3487}};
    enum { BOARDS = 11 };
    for (size_t i = 0; i < COUNT(targets); i++) {
        int few_steps = 0, few_carried = 0;
        for (uint64_t seed = 0; seed < BOARDS; seed++) {
            const toyshift_puzzle puzzle =
                generated("fill", targets[i].side, targets[i].side, seed);
            solved(SOLVER(0), &puzzle);
            assert_plan_optimal(SOLVER(0), SOLVER(1), &puzzle, TOYSHIFT_TWEEZERS);
            few_steps += toyshift_plan_summary(SOLVER(0))->steps <= targets[i].steps;
            few_carried += toyshift_plan_summary(SOLVER(0))->carried < targets[i].carried;
        }
        assert_true(few_steps > BOARDS / 2 && few_carried > BOARDS / 2);
    }
}

static void lines_that_shift_alike_share_a_step(void **state) {
    const toyshift_puzzle puzzle = parsed("1100\n1100\n1100\n1100\n\n0011\n0011\n0011\n0011");
    solved(SOLVER(0), &puzzle);
    assert_int_equal(planned(SOLVER(0), TOYSHIFT_TWEEZERS)->steps, 1);
    assert_ok(toyshift_set_option(SOLVER(0), TOYSHIFT_MAX_TONES, 2));
    assert_int_equal(planned(SOLVER(0), TOYSHIFT_TWEEZERS)->steps, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SOLVER_TEST(packing_needs_no_spare_toy),
        SOLVER_TEST(each_axis_has_its_own_tones),
        SOLVER_TEST(a_lattice_needs_no_mask_and_minds_no_spacing),
        SOLVER_TEST(a_limit_on_tones_does_not_help),
        SOLVER_TEST(the_law_changes_the_choice),
        SOLVER_TEST(fills_are_quick_and_lose_little),
        SOLVER_TEST(other_targets_take_three_quarters_of_the_time),
        SOLVER_TEST(mending_along_lanes_moves_a_toy_for_each_hole),
        SOLVER_TEST(a_register_is_loaded_by_whole_lines),
        SOLVER_TEST(tweezers_meet_their_targets),
        SOLVER_TEST(lines_that_shift_alike_share_a_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
