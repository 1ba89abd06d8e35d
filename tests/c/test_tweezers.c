/* Plans of tweezer steps. */
#include "support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TOY = TOYSHIFT_START, TARGET = TOYSHIFT_TARGET, EITHER = TOYSHIFT_EITHER };

static uint8_t cells[1 << 19];

/* The options that have been set on the solvers, for the second scorer. */
static double option_value[TOYSHIFT_SITE_LOSS + 1];

static void set_both(void **state, toyshift_option option, int64_t value) {
    option_value[option] = (double)value;
    assert_ok(toyshift_set_option(SOLVER(0), option, value));
    assert_ok(toyshift_set_option(SOLVER(1), option, value));
}

static void set_figure(void **state, toyshift_option option, double value) {
    option_value[option] = value;
    assert_ok(toyshift_set_real_option(SOLVER(0), option, value));
    assert_ok(toyshift_set_real_option(SOLVER(1), option, value));
}

static toyshift_status next_step_of(void *solver, toyshift_step *step) {
    return toyshift_next_step(solver, step);
}

/* The counts of a plan of the solved puzzle, which a second solver has verified. */
static toyshift_summary verified(void **state, const toyshift_puzzle *puzzle, toyshift_aim aim) {
    set_both(state, TOYSHIFT_MINIMIZE, aim);
    const toyshift_summary summary = *planned(SOLVER(0), TOYSHIFT_TWEEZERS);
    const toyshift_claim claim = {summary.moves, TOYSHIFT_TWEEZERS, next_step_of, SOLVER(0),
                                  toyshift_solver_result(SOLVER(0))->heights};
    const toyshift_report *report = NULL;
    assert_ok(toyshift_plan(SOLVER(0), TOYSHIFT_TWEEZERS));
    assert_ok(toyshift_verify(SOLVER(1), puzzle, &claim, &report));
    if (report->verdict != (aim == TOYSHIFT_AIM_MOVES ? TOYSHIFT_OPTIMAL : TOYSHIFT_LEGAL))
        fail_msg("%dx%d, %s: %s", puzzle->rows, puzzle->cols, report->word, report->message);
    return summary;
}

static toyshift_summary plan_for(void **state, const toyshift_puzzle *puzzle, toyshift_aim aim) {
    assert_true(solved(SOLVER(0), puzzle)->moves >= 0);
    return verified(state, puzzle, aim);
}

/* The puzzle with a lane between any two rows, and any two columns. */
static toyshift_puzzle with_lanes(toyshift_puzzle puzzle) {
    static uint8_t spread[1 << 15];
    const int32_t rows = 2 * puzzle.rows - 1, cols = 2 * puzzle.cols - 1;
    for (int32_t row = 0; row < rows; row++)
        for (int32_t col = 0; col < cols; col++)
            spread[row * cols + col] = row % 2 || col % 2
                                           ? TOYSHIFT_NO_TRAP
                                           : puzzle.cells[row / 2 * puzzle.cols + col / 2];
    return (toyshift_puzzle){rows, cols, spread, NULL};
}

/* ---- A second scorer, which shares nothing with the library ---- */

/* From rest to rest: the speed rises to its peak, keeps it, and falls again. */
static double time_to_travel(int32_t distance) {
    const double site = option_value[TOYSHIFT_SITE_TIME], hop = option_value[TOYSHIFT_HOP_TIME];
    if (hop == 0)
        return site * distance;
    const double acceleration = 4 / (hop * hop), unlimited = sqrt(acceleration * distance);
    const double peak = unlimited * site > 1 ? 1 / site : unlimited;
    return 2 * peak / acceleration + (distance - peak * peak / acceleration) / peak;
}

/* Checks the limits, and returns the longest shift. */
static int32_t check_tones(const toyshift_tone *tones, size_t count, toyshift_option most) {
    assert_true(option_value[most] == 0 || (double)count <= option_value[most]);
    assert_true(option_value[TOYSHIFT_MAX_TONES] == 0 ||
                (double)count <= option_value[TOYSHIFT_MAX_TONES]);
    int32_t longest = 0;
    for (size_t i = 0; i < count; i++) {
        longest = ts_max(longest, abs(tones[i].to - tones[i].from));
        assert_true(i == 0 ||
                    ts_min(tones[i].from - tones[i - 1].from, tones[i].to - tones[i - 1].to) >=
                        option_value[TOYSHIFT_MIN_SPACING]);
    }
    return longest;
}

/* Plays the plan on each cell's chance of a surviving toy. Every figure must have been set. */
static void score_again(toyshift_solver *solver, const toyshift_puzzle *puzzle) {
    enum { SIDE = 64 };
    double chance[SIDE][SIDE], held[SIDE][SIDE], duration = 0, defects = 0;
    int32_t ended[2 * SIDE + 1] = {0}; /* the number of rows, then each line plus 1 */
    for (int32_t i = 0; i < puzzle->rows * puzzle->cols; i++)
        chance[i / puzzle->cols][i % puzzle->cols] = puzzle->cells[i] & TOY;
    assert_ok(toyshift_plan(solver, TOYSHIFT_TWEEZERS));
    for (toyshift_step s; toyshift_next_step(solver, &s) == TOYSHIFT_OK;) {
        int32_t from[COUNT(ended)] = {(int32_t)s.row_count}, to[COUNT(ended)] = {from[0]};
        for (size_t i = 0; i < s.row_count + s.col_count; i++) {
            const toyshift_tone tone = i < s.row_count ? s.rows[i] : s.cols[i - s.row_count];
            from[1 + i] = 1 + tone.from;
            to[1 + i] = 1 + tone.to;
        }
        const int transfers = memcmp(from, ended, sizeof from) == 0 ? 0 : 2;
        memcpy(ended, to, sizeof to);
        duration += transfers * option_value[TOYSHIFT_TRANSFER_TIME] +
                    time_to_travel(check_tones(s.rows, s.row_count, TOYSHIFT_MAX_ROW_TONES) +
                                   check_tones(s.cols, s.col_count, TOYSHIFT_MAX_COL_TONES));
        for (size_t i = 0; i < s.row_count * s.col_count; i++) {
            const toyshift_tone row = s.rows[i / s.col_count], col = s.cols[i % s.col_count];
            held[row.to][col.to] = chance[row.from][col.from] *
                                   pow(1 - option_value[TOYSHIFT_TRANSFER_LOSS], transfers) *
                                   pow(1 - option_value[TOYSHIFT_SITE_LOSS],
                                       abs(row.to - row.from + col.to - col.from));
            chance[row.from][col.from] = 0;
        }
        for (size_t i = 0; i < s.row_count * s.col_count; i++) {
            const int32_t row = s.rows[i / s.col_count].to, col = s.cols[i % s.col_count].to;
            chance[row][col] = held[row][col];
        }
    }
    const double waited = exp(-duration / 1e6 / option_value[TOYSHIFT_LIFETIME]);
    for (int32_t i = 0; i < puzzle->rows * puzzle->cols; i++)
        if (puzzle->cells[i] & TARGET)
            defects += 1 - waited * chance[i / puzzle->cols][i % puzzle->cols];
    assert_true(fabs(toyshift_plan_summary(solver)->duration - duration) <= 1e-9 * duration);
    assert_true(fabs(toyshift_plan_summary(solver)->expected_defects - defects) <=
                1e-9 * (1 + defects));
}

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

static void every_mode_is_legal_and_no_worse_than_the_fewest_moves(void **state) {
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
static void sweeps_end_when_few_toys_move(void **state) {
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
    plan_for(state, &puzzle, TOYSHIFT_AIM_MOVES);
    const int64_t bounded = counted(state, TS_SWEPT);
    env_of(SOLVER(0))->limit[TS_SWEEP_WORK] = 1 << 20;
    plan_for(state, &puzzle, TOYSHIFT_AIM_MOVES);
    assert_true(2 * bounded < counted(state, TS_SWEPT));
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

static void a_fill_simulates_one_heuristic(void **state) {
    const toyshift_puzzle puzzle = generated("fill", 64, 64, 1);
    for (toyshift_aim aim = TOYSHIFT_AIM_TIME; aim <= TOYSHIFT_AIM_LOSS; aim++) {
        set_both(state, TOYSHIFT_MINIMIZE, aim);
        solved(SOLVER(0), &puzzle);
        planned(SOLVER(0), TOYSHIFT_TWEEZERS);
        assert_int_equal(counted(state, TS_SIMULATIONS), 1);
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

static double measure_of(void **state, const toyshift_puzzle *puzzle, toyshift_aim aim) {
    const toyshift_summary plan = plan_for(state, puzzle, aim);
    return aim == TOYSHIFT_AIM_LOSS ? plan.expected_defects : plan.duration;
}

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

/* ---- The lab's targets ---- */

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
        SOLVER_TEST(every_mode_is_legal_and_no_worse_than_the_fewest_moves),
        SOLVER_TEST(a_long_plan_with_the_fewest_moves_can_be_the_best),
        SOLVER_TEST(among_walls_a_toy_can_be_held_all_the_way),
        SOLVER_TEST(the_work_follows_the_toys_that_move),
        SOLVER_TEST(a_fill_simulates_one_heuristic),
        SOLVER_TEST(sweeps_end_when_few_toys_move),
        SOLVER_TEST(a_crowd_passes_a_door_by_whole_lines),
        SOLVER_TEST(every_recipe_earns_its_row),
        SOLVER_TEST(packing_needs_no_spare_toy),
        SOLVER_TEST(each_axis_has_its_own_tones),
        SOLVER_TEST(a_lattice_needs_no_mask_and_minds_no_spacing),
        SOLVER_TEST(a_limit_on_tones_does_not_help),
        SOLVER_TEST(the_law_changes_the_choice),
        SOLVER_TEST(later_shots_allocate_nothing),
        SOLVER_TEST(a_pattern_moves_and_stretches_in_one_hold),
        SOLVER_TEST(a_checkerboard_turns_into_its_opposite),
        SOLVER_TEST(fills_are_quick_and_lose_little),
        SOLVER_TEST(other_targets_take_three_quarters_of_the_time),
        SOLVER_TEST(mending_along_lanes_moves_a_toy_for_each_hole),
        SOLVER_TEST(a_register_is_loaded_by_whole_lines),
        SOLVER_TEST(tweezers_meet_their_targets),
        SOLVER_TEST(lines_that_shift_alike_share_a_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
