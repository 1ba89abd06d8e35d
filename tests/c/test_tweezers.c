/* Plans of tweezer steps: their properties, regular tasks and the table of recipes. */
#include "lab.h"

#include <stdlib.h>
#include <string.h>

static uint8_t cells[1 << 19];

/* ---- Properties ---- */

/* Mostly a box of targets among spare toys, for which the heuristics beat the fewest moves. */
static toyshift_puzzle random_array(uint64_t *seed, int32_t rows, int32_t cols) {
    const int32_t top = draw(seed, rows / 3 + 1), bottom = rows - draw(seed, rows / 3 + 1);
    const int32_t left = draw(seed, cols / 3 + 1), right = cols - draw(seed, cols / 3 + 1);
    const int32_t loading = 50 + draw(seed, 45), pitch = 2 + draw(seed, 40);
    const int32_t walls = draw(seed, 2) * draw(seed, 8), banned = draw(seed, 2) * draw(seed, 30);
    for (int32_t i = 0; i < rows * cols; i++) {
        const int32_t row = i / cols, col = i % cols;
        const bool inside = row >= top && row < bottom && col >= left && col < right;
        cells[i] = inside && (row + col) % pitch ? TARGET : draw(seed, 100) < banned ? 0 : EITHER;
        cells[i] = draw(seed, 100) < walls ? TOYSHIFT_WALL : cells[i] | (draw(seed, 100) < loading);
    }
    return (toyshift_puzzle){rows, cols, cells, NULL};
}

static toyshift_puzzle random_layout(uint64_t *seed) {
    const int32_t most = draw(seed, 4) ? 12 : 28;
    const int32_t rows = 1 + draw(seed, most), cols = 1 + draw(seed, most);
    const toyshift_puzzle puzzle =
        draw(seed, 2) ? random_array(seed, rows, cols) : random_puzzle(seed, rows, cols, cells);
    const int32_t trapless = draw(seed, 2) * draw(seed, 130);
    for (int32_t i = 0; i < rows * cols; i++)
        if (!(cells[i] & (TOY | TARGET)) && draw(seed, 100) < trapless)
            cells[i] |= TOYSHIFT_NO_TRAP;
    return draw(seed, 4) ? puzzle : with_lanes(puzzle);
}

static void set_random_lab(void **state, uint64_t *seed) {
    static const double times[] = {0, 1, 50, 50, 60, 5000}, lives[] = {1e-4, 0.1, 20, 20, 1e6};
    static const double losses[] = {0, 1e-5, 1e-4, 1e-3, 0.01, 0.5, 1};
    set_both(state, TOYSHIFT_MAX_TONES, draw(seed, 4) ? 0 : draw(seed, 9));
    set_both(state, TOYSHIFT_MAX_ROW_TONES, draw(seed, 4) ? 0 : draw(seed, 9));
    set_both(state, TOYSHIFT_MAX_COL_TONES, draw(seed, 4) ? 0 : draw(seed, 9));
    set_both(state, TOYSHIFT_MAX_TRAPS, draw(seed, 3) ? 0 : draw(seed, 30));
    set_both(state, TOYSHIFT_MIN_SPACING,
             draw(seed, 2) ? 1 : 2 + draw(seed, draw(seed, 4) ? 3 : 70));
    set_figure(state, TOYSHIFT_HOP_TIME, draw(seed, 2) ? 0 : draw(seed, 400));
    set_figure(state, TOYSHIFT_SITE_LOSS, draw(seed, 2) ? 0 : losses[draw(seed, COUNT(losses))]);
    set_figure(state, TOYSHIFT_TRANSFER_TIME, times[draw(seed, COUNT(times))]);
    set_figure(state, TOYSHIFT_SITE_TIME, times[draw(seed, COUNT(times))]);
    set_figure(state, TOYSHIFT_TRANSFER_LOSS, losses[draw(seed, COUNT(losses))]);
    set_figure(state, TOYSHIFT_LIFETIME, lives[draw(seed, COUNT(lives))]);
}

static void every_aim_is_legal_and_wins_by_its_own_measure(void **state) {
    enum { PUZZLES = 2000 };
    int quicker = 0, safer = 0;
    for (uint64_t i = 0; i < PUZZLES; i++) {
        uint64_t seed = i;
        const toyshift_puzzle puzzle = random_layout(&seed);
        set_random_lab(state, &seed);
        if (solved(SOLVER(0), &puzzle)->moves < 0)
            continue;
        toyshift_summary plans[3];
        for (uint64_t aim = 0; aim < COUNT(plans); aim++) {
            plans[aim] = verified(state, &puzzle, (toyshift_aim)(TOYSHIFT_AIM_MOVES + aim));
            if (aim == i % COUNT(plans))
                score_again(SOLVER(0), &puzzle);
        }
        const toyshift_summary fewest = plans[0], quick = plans[1], safe = plans[2];
        assert_true(quick.duration <= fewest.duration);
        assert_true(safe.expected_defects <= fewest.expected_defects);
        assert_true(quick.duration <= safe.duration);
        assert_true(safe.expected_defects <= quick.expected_defects);
        quicker += quick.duration < fewest.duration;
        safer += safe.expected_defects < fewest.expected_defects;
    }
    assert_true(quicker > PUZZLES / 10 && safer > PUZZLES / 10);
}

/* Its script is too long to keep, so it is made again as it is handed out. */
static void a_long_plan_with_the_fewest_moves_can_be_the_best(void **state) {
    env_of(SOLVER(0))->limit[TS_SEARCH_WORK] = env_of(SOLVER(0))->limit[TS_SCRIPT_ENTRIES] = 0;
    set_both(state, TOYSHIFT_MAX_TONES, 2);
    const toyshift_puzzle puzzle = generated("pack", 48, 48, 1);
    const int64_t script = 48 * 48 + 1024; /* entries: a step takes one, and one for each line */
    const toyshift_summary swept = plan_for(state, &puzzle, TOYSHIFT_AIM_MOVES);
    assert_true(2 * swept.steps + swept.carried > script);
    assert_int_equal(verified(state, &puzzle, TOYSHIFT_AIM_TIME).steps, swept.steps);

    set_both(state, TOYSHIFT_MAX_TONES, 1);
    const toyshift_summary singly = verified(state, &puzzle, TOYSHIFT_AIM_TIME);
    assert_true(3 * singly.steps > script);
    assert_int_equal(singly.moves, swept.moves);
    assert_int_equal(singly.transfers, 2 * singly.picked_up);
}

static int64_t counted(void **state, int counter) {
    return env_of(SOLVER(0))->count[counter];
}

/* Sweeps would set each toy down at every corner. */
static void among_walls_a_toy_can_be_held_all_the_way(void **state) {
    static const char *const families[] = {"snake", "rooms"};
    set_figure(state, TOYSHIFT_TRANSFER_LOSS, 0.05);
    for (size_t i = 0; i < COUNT(families); i++)
        for (uint64_t seed = 1; seed <= 5; seed++) {
            const toyshift_puzzle puzzle = generated(families[i], 32, 32, seed);
            set_both(state, TOYSHIFT_MAX_TRAPS, 1);
            const double singly = plan_for(state, &puzzle, TOYSHIFT_AIM_LOSS).expected_defects;
            set_both(state, TOYSHIFT_MAX_TRAPS, 0);
            const toyshift_summary free = verified(state, &puzzle, TOYSHIFT_AIM_LOSS);
            assert_true(free.expected_defects <= singly * 1.01);
            assert_in_range(free.transfers, 2 * free.picked_up, 2 * free.picked_up * 11 / 10);
        }
}

/* Three toys go down a staircase of corridors, with a corner at every cell. */
static void the_work_follows_the_toys_that_move(void **state) {
    enum { SIDE = 400 };
    for (int32_t i = 0; i < SIDE * SIDE; i++)
        cells[i] = i % SIDE == i / SIDE || i % SIDE == i / SIDE + 1 ? 0 : TOYSHIFT_WALL;
    for (int32_t i = 0; i < 3; i++) {
        cells[i * (SIDE + 1) * 5] = TOY;
        cells[(SIDE - 1 - i) * (SIDE + 1)] = TARGET;
    }
    const toyshift_puzzle puzzle = {SIDE, SIDE, cells, NULL};
    solved(SOLVER(0), &puzzle);
    assert_true(planned(SOLVER(0), TOYSHIFT_TWEEZERS)->steps > SIDE);
    assert_in_range(counted(state, TS_SWEPT), 1, 4 * SIDE * SIDE);
}

/* Two toys go down staircases that lie side by side, and could share steps all the way. */
static void sweeps_go_on_within_their_budget(void **state) {
    enum { SIDE = 200 };
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const int32_t off = i % SIDE - i / SIDE;
        cells[i] = off == 0 || off == 1 || off == 4 || off == 5 ? 0 : TOYSHIFT_WALL;
    }
    for (int32_t off = 0; off <= 4; off += 4) {
        cells[off] = TOY;
        cells[(SIDE - 5) * (SIDE + 1) + off] = TARGET;
    }
    const toyshift_puzzle puzzle = {SIDE, SIDE, cells, NULL};
    const toyshift_summary together = plan_for(state, &puzzle, TOYSHIFT_AIM_MOVES);
    assert_true(together.carried > together.steps * 3 / 2);
    assert_in_range(counted(state, TS_SWEPT), 1, 2 * 24 * SIDE * SIDE); /* it is planned twice */
    env_of(SOLVER(0))->limit[TS_SWEEP_WORK] = 1;
    const toyshift_summary apart = plan_for(state, &puzzle, TOYSHIFT_AIM_MOVES);
    assert_true(2 * apart.steps > 3 * together.steps);
    assert_in_range(counted(state, TS_SWEPT), 1, 2 * 3 * SIDE * SIDE);
}

/* The solver's own routes are staircases, along which toys would crawl a cell at a time. */
static void a_crowd_passes_a_door_by_whole_lines(void **state) {
    enum { SIDE = 65 };
    const toyshift_puzzle puzzle = generated("haul", SIDE, SIDE, 1);
    memcpy(cells, puzzle.cells, (size_t)SIDE * SIDE);
    for (int32_t row = 0; row < SIDE; row++)
        cells[row * SIDE + SIDE / 2] = row == SIDE / 2 ? 0 : TOYSHIFT_WALL;
    const toyshift_summary plan =
        plan_for(state, &(toyshift_puzzle){SIDE, SIDE, cells, NULL}, TOYSHIFT_AIM_MOVES);
    assert_true(plan.steps < plan.picked_up);
}

/* Most columns have neither a toy nor a target, and the toys must be able to wait in them. */
static void a_crowd_passes_a_far_door_in_a_train(void **state) {
    enum { ROWS = 24, COLS = 160, WIDTH = 10 };
    for (int32_t i = 0; i < ROWS * COLS; i++) {
        const int32_t row = i / COLS, col = i % COLS;
        cells[i] = col == COLS / 2 && row != 3 ? TOYSHIFT_WALL
                   : row < ROWS - WIDTH        ? 0
                   : col < WIDTH               ? TOY
                   : col >= COLS - WIDTH       ? TARGET
                                               : 0;
    }
    const toyshift_puzzle puzzle = {ROWS, COLS, cells, NULL};
    const toyshift_summary fewest = plan_for(state, &puzzle, TOYSHIFT_AIM_MOVES);
    const double one_by_one = 50 * (double)fewest.moves;
    assert_true(fewest.duration < one_by_one / 3);
    assert_true(verified(state, &puzzle, TOYSHIFT_AIM_TIME).duration < one_by_one / 8);
}

static void among_walls_a_march_halves_the_time(void **state) {
    enum { SIDE = 116, ROOM = 9, TOYS = 60 };
    const toyshift_puzzle puzzle = {SIDE, SIDE, cells, NULL};
    for (uint64_t shot = 0, seed = 1; shot < 3; shot++) {
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            const int32_t row = i / SIDE % ROOM, col = i % SIDE % ROOM;
            cells[i] = (row == 8 && col != 4) || (col == 8 && row != 4) ? TOYSHIFT_WALL : 0;
        }
        for (int32_t placed = 0; placed < 2 * TOYS;) {
            const int32_t corner = placed % 2 * 96 * (SIDE + 1);
            const int32_t row = draw(&seed, 20);
            uint8_t *cell = &cells[corner + row * SIDE + draw(&seed, 20)];
            if (*cell == 0)
                *cell = placed++ % 2 ? TARGET : TOY;
        }
        const double swept = measure_of(state, &puzzle, TOYSHIFT_AIM_MOVES);
        assert_true(2 * measure_of(state, &puzzle, TOYSHIFT_AIM_TIME) < swept);
        assert_true(counted(state, TS_MARCH_WINS) > 0);
    }
}

/* Polls count the cells touched. */
static int count_polls(void *polls, const char *phase, double fraction) {
    (void)phase, (void)fraction;
    ++*(int64_t *)polls;
    return 0;
}

static void a_sparse_board_is_passed_over_a_few_times(void **state) {
    enum { SIDE = 700, TOYS = 12 };
    uint64_t seed = 1;
    memset(cells, 0, (size_t)SIDE * SIDE);
    for (int32_t i = 0; i < 2 * TOYS; i++)
        cells[(i * 11 % (2 * TOYS) * 29) * SIDE + draw(&seed, SIDE)] = i % 2 ? TOY : TARGET;
    solved(SOLVER(0), &(toyshift_puzzle){SIDE, SIDE, cells, NULL});
    int64_t polls = 0;
    toyshift_set_progress(SOLVER(0), count_polls, &polls);
    set_both(state, TOYSHIFT_MINIMIZE, TOYSHIFT_AIM_LOSS);
    planned(SOLVER(0), TOYSHIFT_TWEEZERS);
    assert_in_range(polls * env_of(SOLVER(0))->limit[TS_POLL_WORK], 1, 40 * SIDE * SIDE);
}

static void a_fill_simulates_one_heuristic_for_each_measure(void **state) {
    const toyshift_puzzle puzzle = generated("fill", 64, 64, 1);
    for (toyshift_aim aim = TOYSHIFT_AIM_TIME; aim <= TOYSHIFT_AIM_LOSS; aim++) {
        set_both(state, TOYSHIFT_MINIMIZE, aim);
        solved(SOLVER(0), &puzzle);
        planned(SOLVER(0), TOYSHIFT_TWEEZERS);
        assert_int_equal(counted(state, TS_SIMULATIONS), 2);
    }
}

static void *count_calls(void *calls, void *block, size_t size) {
    ++*(int *)calls;
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

static void later_shots_allocate_nothing(void **state) {
    (void)state;
    int calls = 0;
    toyshift_solver *solver = toyshift_solver_new(&(toyshift_allocator){count_calls, &calls});
    for (uint64_t shot = 0; shot < 20; shot++) {
        calls = 0;
        const toyshift_puzzle puzzle = with_lanes(generated("fill", 20, 20, shot));
        solved(solver, &puzzle);
        for (toyshift_aim aim = TOYSHIFT_AIM_MOVES; aim <= TOYSHIFT_AIM_LOSS; aim++) {
            assert_ok(toyshift_set_option(solver, TOYSHIFT_MINIMIZE, aim));
            planned(solver, TOYSHIFT_TWEEZERS);
        }
        assert_true(shot == 0 || calls == 0);
    }
    toyshift_solver_free(solver);
}

/* ---- Lanes ---- */

static void lanes_change_nothing_for_a_lone_atom(void **state) {
    for (uint64_t i = 0; i < 300; i++) {
        uint64_t seed = i;
        const toyshift_puzzle puzzle = {1 + draw(&seed, 20), 2 + draw(&seed, 20), cells, NULL};
        const int32_t size = puzzle.rows * puzzle.cols, start = draw(&seed, size);
        memset(cells, 0, (size_t)size);
        cells[start] = TOY;
        cells[(start + 1 + draw(&seed, size - 1)) % size] = TARGET;
        set_random_lab(state, &seed);
        toyshift_summary plans[2];
        for (int lanes = 0; lanes < 2; lanes++) {
            set_both(state, TOYSHIFT_LANES, lanes);
            plans[lanes] = plan_for(state, &puzzle, (toyshift_aim)(TOYSHIFT_AIM_MOVES + i % 3));
        }
        assert_int_equal(plans[1].moves, 2 * plans[0].moves);
        assert_true(plans[1].duration == plans[0].duration);
        assert_true(plans[1].expected_defects == plans[0].expected_defects);
    }
}

static void lanes_keep_tones_whole_sites_apart(void **state) {
    set_both(state, TOYSHIFT_LANES, 1);
    for (uint64_t shot = 0; shot < 18; shot++) {
        const toyshift_puzzle puzzle = generated("fill", 14, 14, shot);
        const int32_t spacing = 1 + (int32_t)shot / 6;
        set_both(state, TOYSHIFT_MIN_SPACING, spacing);
        plan_for(state, &puzzle, (toyshift_aim)(TOYSHIFT_AIM_MOVES + shot % 3));
        assert_ok(toyshift_plan(SOLVER(0), TOYSHIFT_TWEEZERS));
        int32_t least = INT32_MAX; /* in half sites */
        for (toyshift_step s; toyshift_next_step(SOLVER(0), &s) == TOYSHIFT_OK;) {
            for (size_t i = 1; i < s.row_count; i++)
                least = ts_min(least, s.rows[i].to - s.rows[i - 1].to);
            for (size_t i = 1; i < s.col_count; i++)
                least = ts_min(least, s.cols[i].to - s.cols[i - 1].to);
        }
        assert_int_equal(least, 2 * spacing);
    }
}

/* The atom goes round the dead trap, and is listed by the puzzle. */
static void segments_along_lanes_are_in_sites(void **state) {
    static text file;
    const toyshift_puzzle puzzle = {2, 3, (uint8_t[]){0, 0, 0, TOY, TOYSHIFT_WALL, TARGET},
                                    &(toyshift_cell){1, 0}};
    set_both(state, TOYSHIFT_LANES, 1);
    solved(SOLVER(0), &puzzle);
    set_text(&file, "");
    assert_ok(
        toyshift_write(SOLVER(0), TOYSHIFT_SEGMENTS, TOYSHIFT_TWEEZERS, NULL, write_text, &file));
    assert_ok(write_text(&file, "", 1));
    assert_non_null(strstr(file.bytes, ",25,row,1,0.5\n"));
    assert_non_null(strstr(file.bytes, ",release,210,60,col,2,2\n"));
}

static void lanes_are_refused_in_sites(void **state) {
    static uint8_t wide[2 * 2796204];
    set_both(state, TOYSHIFT_LANES, 1);
    const toyshift_puzzle clash = {2, 2, (uint8_t[]){0, 0, 0, TOY | TOYSHIFT_WALL}, NULL};
    assert_int_equal(toyshift_solve(SOLVER(0), &clash), TOYSHIFT_INVALID);
    assert_string_equal(toyshift_solver_error(SOLVER(0))->message,
                        "row 1, column 1 has a toy on a wall");
    assert_int_equal(toyshift_solve(SOLVER(0), &(toyshift_puzzle){2, COUNT(wide) / 2, wide, NULL}),
                     TOYSHIFT_TOO_LARGE);
    assert_non_null(strstr(toyshift_solver_error(SOLVER(0))->message, "2x2796204 sites"));
}

/* ---- Regular tasks ---- */

typedef struct {
    int32_t top, left, row_pitch, col_pitch;
} placing;

/* Flags a pattern that depends only on the seed, with `share` percent of its cells. */
static void place(toyshift_puzzle puzzle, placing at, toyshift_cell shape, int32_t share,
                  uint8_t flag) {
    uint64_t seed = 1;
    for (int32_t row = 0; row < shape.row; row++)
        for (int32_t col = 0; col < shape.col; col++)
            if (draw(&seed, 100) < share)
                cells[(at.top + row * at.row_pitch) * puzzle.cols + at.left + col * at.col_pitch] |=
                    flag;
}

static void a_pattern_moves_and_stretches_in_one_hold(void **state) {
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        const toyshift_cell shape = {1 + draw(&seed, i % 20 ? 12 : 80), 1 + draw(&seed, 40)};
        const toyshift_puzzle puzzle = {3 * shape.row + 9, 3 * shape.col + 9, cells, NULL};
        const int32_t share = i % 2 ? 100 : 50;
        memset(cells, i % 3 ? 0 : EITHER, (size_t)puzzle.rows * (size_t)puzzle.cols);
        for (int flag = TOY; flag <= TARGET; flag++) {
            const placing at = {draw(&seed, 10), draw(&seed, 10), 1 + draw(&seed, 3),
                                1 + draw(&seed, 3)};
            place(puzzle, at, shape, share, (uint8_t)flag);
        }
        for (int32_t cell = 0; cell < puzzle.rows * puzzle.cols; cell++)
            if (cells[cell] & TARGET)
                cells[cell] &= (uint8_t)~EITHER;
            else if (i % 5 == 0 && !(cells[cell] & TOY))
                cells[cell] = TOYSHIFT_NO_TRAP;
        const toyshift_summary plan = plan_for(state, &puzzle, TOYSHIFT_AIM_MOVES);
        assert_true(plan.steps <= 2);
        assert_true(plan.duration <= 120 + 50 * (double)plan.travel);
    }
}

static void a_checkerboard_turns_into_its_opposite(void **state) {
    static const int32_t sides[] = {2, 3, 8, 9, 64, 131, 256};
    for (size_t i = 0; i < 2 * COUNT(sides) * COUNT(sides); i++) {
        const int32_t rows = sides[i / 2 / COUNT(sides)], cols = sides[i / 2 % COUNT(sides)];
        const bool odd = rows % 2 && cols % 2; /* a toy is then left over */
        for (int32_t cell = 0; cell < rows * cols; cell++)
            cells[cell] = (cell / cols + cell % cols) % 2 == (!odd && i % 2) ? TOY : TARGET;
        const toyshift_puzzle puzzle = {rows, cols, cells, NULL};
        set_both(state, TOYSHIFT_SPARE, odd);
        assert_true(plan_for(state, &puzzle, TOYSHIFT_AIM_MOVES).steps <= 3);
    }
}

/* ---- Recipes ---- */

/* The switch of the recipe that wins, if the plan is 5% worse without it; or else 0. */
static int64_t needed_recipe(void **state, toyshift_puzzle puzzle, toyshift_aim aim) {
    int64_t *const switches = &env_of(SOLVER(0))->limit[TS_RECIPES];
    const double with = measure_of(state, &puzzle, aim);
    int row = 0;
    while (TS_STRETCH_WINS + row < TS_FETCH_WINS && !counted(state, TS_STRETCH_WINS + row))
        row++;
    *switches ^= 1 << row;
    const double without = measure_of(state, &puzzle, aim);
    *switches ^= 1 << row;
    assert_int_equal(counted(state, TS_STRETCH_WINS + row), 0);
    return without > 1.05 * with ? 1 << row : 0;
}

static void every_recipe_earns_its_row(void **state) {
    static const char *const families[] = {"fill", "pack", "haul", "sparse", "rooms"};
    const int64_t all = (2 << (TS_FETCH_WINS - TS_STRETCH_WINS)) - 1;
    int64_t needed = 0;
    for (uint64_t i = 0; i < 600 && needed != all; i++) {
        uint64_t seed = i;
        const int32_t rows = 4 + draw(&seed, 20), cols = 4 + draw(&seed, 20);
        const toyshift_puzzle puzzle = {rows, cols, cells, NULL};
        memset(cells, 0, (size_t)rows * (size_t)cols);
        for (int flag = TOY; flag <= TARGET; flag++)
            place(puzzle, (placing){flag - 1, flag - 1, 1, 1}, (toyshift_cell){rows - 1, cols - 1},
                  50, (uint8_t)flag);
        needed |= needed_recipe(state, puzzle, TOYSHIFT_AIM_MOVES);
        for (int32_t cell = 0; cell < rows * cols; cell++)
            cells[cell] = (cell / cols + cell % cols) % 2 ? TARGET : TOY | EITHER;
        needed |= needed_recipe(state, puzzle, TOYSHIFT_AIM_MOVES);
        needed |= needed_recipe(state, generated(families[i / 2 % COUNT(families)], rows, cols, i),
                                i % 2 ? TOYSHIFT_AIM_TIME : TOYSHIFT_AIM_LOSS);
    }
    assert_int_equal(needed, all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SOLVER_TEST(every_aim_is_legal_and_wins_by_its_own_measure),
        SOLVER_TEST(a_long_plan_with_the_fewest_moves_can_be_the_best),
        SOLVER_TEST(among_walls_a_toy_can_be_held_all_the_way),
        SOLVER_TEST(the_work_follows_the_toys_that_move),
        SOLVER_TEST(a_fill_simulates_one_heuristic_for_each_measure),
        SOLVER_TEST(sweeps_go_on_within_their_budget),
        SOLVER_TEST(a_crowd_passes_a_door_by_whole_lines),
        SOLVER_TEST(a_crowd_passes_a_far_door_in_a_train),
        SOLVER_TEST(among_walls_a_march_halves_the_time),
        SOLVER_TEST(a_sparse_board_is_passed_over_a_few_times),
        SOLVER_TEST(every_recipe_earns_its_row),
        SOLVER_TEST(later_shots_allocate_nothing),
        SOLVER_TEST(lanes_change_nothing_for_a_lone_atom),
        SOLVER_TEST(lanes_keep_tones_whole_sites_apart),
        SOLVER_TEST(segments_along_lanes_are_in_sites),
        SOLVER_TEST(lanes_are_refused_in_sites),
        SOLVER_TEST(a_pattern_moves_and_stretches_in_one_hold),
        SOLVER_TEST(a_checkerboard_turns_into_its_opposite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
