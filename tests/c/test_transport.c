/* Several toys in a cell: the answers, the check of them, the limits, and failures. */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): for putenv */

#include "support.h"

#include "verify/transport.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS = 1 << 14 };

static int64_t start[MOST_CELLS], target[MOST_CELLS];
static uint8_t walls[MOST_CELLS];

static const toyshift_result *transported(toyshift_solver *solver, const toyshift_counts *counts) {
    assert_ok(toyshift_transport(solver, counts));
    return toyshift_solver_result(solver);
}

static toyshift_counts empty_board(int32_t rows, int32_t cols) {
    memset(start, 0, sizeof start);
    memset(target, 0, sizeof target);
    memset(walls, 0, sizeof walls);
    return (toyshift_counts){rows, cols, start, target, walls};
}

/* Heaps of every size up to 2^40 wander from where they start, so the board is possible. */
static toyshift_counts random_counts(uint64_t *seed, int32_t longest, bool spare) {
    const int32_t rows = 1 + draw(seed, longest), cols = 1 + draw(seed, longest);
    const int32_t size = rows * cols, rubble = draw(seed, 2) * draw(seed, 35);
    const toyshift_counts counts = empty_board(rows, cols);
    for (int32_t i = 0; i < size; i++)
        walls[i] = draw(seed, 100) < rubble;
    for (int32_t heaps = draw(seed, 1024), bits = 1 + draw(seed, 31); heaps > 0; heaps--) {
        int32_t at = draw(seed, size);
        const int64_t toys = walls[at] ? 0 : (int64_t)draw(seed, 1024) << draw(seed, bits);
        start[at] += toys;
        for (int step = draw(seed, 60); step > 0; step--) {
            const int32_t row = at / cols + draw(seed, 3) - 1, col = at % cols + draw(seed, 2);
            if (row >= 0 && row < rows && col < cols && !walls[at] &&
                !walls[row * cols + at % cols] && !walls[row * cols + col])
                at = row * cols + col;
        }
        target[at] += spare && draw(seed, 4) == 0 ? toys / 3 : toys;
    }
    return counts;
}

static void many_toys_cost_as_many_times_one(void **state) {
    uint8_t cells[40 * 40];
    uint64_t seed = 1;
    int impossible = 0;
    for (int i = 0; i < 400; i++) {
        const int32_t rows = 1 + draw(&seed, 40), cols = 1 + draw(&seed, 40);
        const toyshift_puzzle puzzle = random_puzzle(&seed, rows, cols, cells);
        const toyshift_counts counts = empty_board(rows, cols);
        const int64_t many = 1 + ((int64_t)draw(&seed, 1000) << draw(&seed, 30));
        for (int32_t j = 0; j < rows * cols; j++) {
            cells[j] &= (uint8_t)~TOYSHIFT_EITHER;
            start[j] = cells[j] & TOYSHIFT_START ? many : 0;
            target[j] = cells[j] & TOYSHIFT_TARGET ? many : 0;
            walls[j] = cells[j] & TOYSHIFT_WALL;
        }
        assert_ok(toyshift_set_option(SOLVER(0), TOYSHIFT_SPARE, i % 2));
        const int64_t moves = solved(SOLVER(0), &puzzle)->moves;
        assert_null(toyshift_solver_result(SOLVER(0))->down);
        assert_int_equal(transported(SOLVER(0), &counts)->moves, moves < 0 ? -1 : many * moves);
        impossible += moves < 0;
    }
    assert_in_range(impossible, 20, 250);
}

/* With no growth allowed, multigrid gives way at the first warm start that is not perfect. */
static void scaling_agrees_with_multigrid(void **state) {
    int64_t *limit = env_of(SOLVER(0))->limit;
    limit[TS_WALLED_GROWTH] = limit[TS_OPEN_GROWTH] = 0;
    uint64_t seed = 2;
    int deep[2] = {0, 0};
    for (int i = 0; i < 300; i++) {
        const toyshift_counts counts = random_counts(&seed, 50, i % 2);
        int64_t moves[2];
        for (int j = 0; j < 2; j++) {
            assert_ok(toyshift_set_option(SOLVER(j), TOYSHIFT_SPARE, i % 2));
            moves[j] = transported(SOLVER(j), &counts)->moves;
            deep[j] += env_of(SOLVER(j))->count[TS_SCALING_PHASES] > 3;
        }
        assert_true(moves[0] >= 0);
        assert_int_equal(moves[0], moves[1]);
    }
    assert_in_range(deep[0], 150, 300);
    assert_in_range(deep[1], 0, 75);
}

static void all_kernels_give_the_same_bytes(void **state) {
    static char forced[] = "TOYSHIFT_KERNELS=portable", unknown[] = "TOYSHIFT_KERNELS=nothing";
    uint64_t seed = 3;
    for (int i = 0; i < 60; i++) {
        const toyshift_counts counts = random_counts(&seed, 90, i % 2);
        const size_t size = (size_t)counts.rows * (size_t)counts.cols;
        const toyshift_result *results[2];
        for (int j = 0; j < 2; j++) {
            assert_int_equal(putenv(j ? unknown : forced), 0);
            assert_ok(toyshift_set_option(SOLVER(j), TOYSHIFT_SPARE, i % 2));
            results[j] = transported(SOLVER(j), &counts);
        }
        assert_memory_equal(results[0]->heights, results[1]->heights, size * sizeof(int32_t));
        assert_memory_equal(results[0]->down, results[1]->down, size * sizeof(int64_t));
        assert_memory_equal(results[0]->right, results[1]->right, size * sizeof(int64_t));
    }
}

/* Two toys go right along the top of a board of 2x2. The first row of the table is sound. */
static void the_check_finds_each_kind_of_fault(void **state) {
    static const struct {
        int32_t heights[4];
        int64_t right[4], down[4], extra; /* the extra toys start in the first cell */
        bool spare, walled;               /* a wall in the last cell */
    } cases[] = {
        {{0, -1, 0, 0}, {2}, {0}, 1, true},
        {{1, -1, 0, 0}, {2}},                        /* too steep */
        {{0, 0, 0, 0}, {2}},                         /* flow on the level */
        {{0, 1, 0, 0}, {2}},                         /* uphill */
        {{1, 0, 0, 0}, {1}},                         /* a toy is missing */
        {{0, -1, 0, 0}, {2}, {0}, 1},                /* one is left over */
        {{0, -1, 0, 0}, {3}, {0}, 1, true},          /* a spare one has moved */
        {{1, 0, 0, 0}, {2}, {0}, 0, true},           /* a height above 0 */
        {{0, -1, 0, 0}, {2, 1}, {0}, 1, true},       /* over the rim */
        {{0, -1, 0, -2}, {2}, {0, 1}, 0, 0, true},   /* into a wall */
        {{1, 0, 0, 0}, {INT64_MAX}, {INT64_MAX, 0}}, /* enough to overflow */
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const toyshift_counts counts = empty_board(2, 2);
        start[0] = 2 + cases[i].extra;
        target[1] = 2;
        walls[3] = cases[i].walled;
        toyshift_result result = {
            .heights = cases[i].heights, .down = cases[i].down, .right = cases[i].right};
        assert_int_equal(ts_check_transport(env_of(SOLVER(0)), &counts, cases[i].spare, &result),
                         i == 0 ? TOYSHIFT_OK : TOYSHIFT_INTERNAL);
        assert_int_equal(result.moves, i == 0 ? 2 : 0);
    }
}

static void assert_refused(toyshift_solver *solver, const toyshift_counts *counts,
                           toyshift_status status, const char *words) {
    assert_int_equal(toyshift_transport(solver, counts), status);
    assert_non_null(strstr(toyshift_solver_error(solver)->message, words));
    assert_null(toyshift_solver_result(solver));
}

static void bad_counts_are_named(void **state) {
    toyshift_counts counts = empty_board(2, 3);
    assert_int_equal(transported(SOLVER(0), &counts)->moves, 0);
    target[5] = INT64_MIN;
    assert_refused(SOLVER(0), &counts, TOYSHIFT_INVALID, "row 1, column 2 of the target");
    start[1] = walls[1] = 7;
    assert_refused(SOLVER(0), &counts, TOYSHIFT_INVALID,
                   "column 1 of the start holds 7, but it is");
    assert_refused(SOLVER(0), NULL, TOYSHIFT_INVALID, "NULL");
    assert_refused(SOLVER(0), &(toyshift_counts){1, 1, start}, TOYSHIFT_INVALID, "NULL");
    counts.rows = 0;
    assert_refused(SOLVER(0), &counts, TOYSHIFT_INVALID, "no cells");
    counts.rows = counts.cols = 1 << 16;
    assert_refused(SOLVER(0), &counts, TOYSHIFT_TOO_LARGE, "cells");
}

static void the_limits_are_exact(void **state) {
    for (int32_t rows = 1; rows <= 2; rows++) {
        const toyshift_counts counts = empty_board(rows, 8192);
        start[0] = target[8191] = TOYSHIFT_MAX_TOYS;
        assert_int_equal(transported(SOLVER(0), &counts)->moves, 8191 * TOYSHIFT_MAX_TOYS);
        start[1] = 1;
        assert_refused(SOLVER(0), &counts, TOYSHIFT_TOO_LARGE, "2^50 toys");
        start[1] = INT64_MAX;
        assert_refused(SOLVER(0), &counts, TOYSHIFT_TOO_LARGE, "2^50 toys");
    }
    const toyshift_counts counts = empty_board(1, 8193);
    start[0] = target[8192] = TOYSHIFT_MAX_TOYS;
    assert_refused(SOLVER(0), &counts, TOYSHIFT_TOO_LARGE, "2^63 moves");
    start[0]--, start[1]++;
    assert_int_equal(transported(SOLVER(0), &counts)->moves, INT64_MAX);
}

static void an_impossible_board_names_its_region(void **state) {
    const toyshift_counts counts = empty_board(1, 5);
    start[0] = target[1] = 4;
    walls[2] = 1;
    start[3] = INT64_C(1) << 40;
    target[4] = 5;
    const toyshift_result *result = transported(SOLVER(0), &counts);
    assert_int_equal(result->moves, -1);
    assert_string_equal(result->reason,
                        "the region around row 0, column 3 has 1099511627776 toys but room for 5");
    assert_string_equal(result->hint.option, "spare");
    assert_true(!result->heights && !result->down && !result->right);
    assert_ok(toyshift_set_option(SOLVER(0), TOYSHIFT_SPARE, 1));
    assert_int_equal(transported(SOLVER(0), &counts)->moves, 9);
}

static void counts_have_no_plan(void **state) {
    static text file;
    const toyshift_puzzle puzzle = parsed("10\n\n01\n");
    solved(SOLVER(0), &puzzle);
    assert_ok(toyshift_plan(SOLVER(0), TOYSHIFT_MOVES));
    const toyshift_counts counts = empty_board(1, 2);
    start[0] = target[1] = 3;
    transported(SOLVER(0), &counts);
    toyshift_step step;
    assert_int_equal(toyshift_next_step(SOLVER(0), &step), TOYSHIFT_INVALID);
    assert_int_equal(toyshift_plan(SOLVER(0), TOYSHIFT_MOVES), TOYSHIFT_INVALID);
    for (toyshift_format format = 0; format <= TOYSHIFT_SEGMENTS; format++) {
        set_text(&file, "");
        assert_int_equal(toyshift_write(SOLVER(0), format, TOYSHIFT_PATHS, "", write_text, &file),
                         TOYSHIFT_INVALID);
        assert_int_equal(toyshift_write(SOLVER(0), format, TOYSHIFT_NO_PLAN, "", write_text, &file),
                         format <= TOYSHIFT_JSON || format == TOYSHIFT_SVG ? TOYSHIFT_OK
                                                                           : TOYSHIFT_INVALID);
    }
    assert_int_equal(solved(SOLVER(0), &puzzle)->moves, 1);
    assert_plan_optimal(SOLVER(0), SOLVER(1), &puzzle, TOYSHIFT_PATHS);
}

/* ---- Failures ---- */

typedef struct {
    int64_t countdown; /* to the allocation or poll that fails */
    toyshift_status struck;
    int64_t live;
} saboteur;

static void *failing_resize(void *context, void *block, size_t size) {
    saboteur *s = context;
    if (size == 0) {
        s->live--;
        free(block);
        return NULL;
    }
    if (s->countdown-- == 0) {
        s->struck = TOYSHIFT_NO_MEMORY;
        return NULL;
    }
    s->live += !block;
    return realloc(block, size);
}

static int failing_progress(void *context, const char *phase, double fraction) {
    saboteur *s = context;
    assert_true(phase[0] && fraction >= 0 && fraction <= 1);
    if (s->countdown-- == 0)
        s->struck = TOYSHIFT_CANCELLED;
    return s->countdown == -1;
}

static toyshift_status solve_and_draw(toyshift_solver *solver, const toyshift_counts *counts) {
    static text file;
    set_text(&file, "");
    const toyshift_status status = toyshift_transport(solver, counts);
    return status ? status
                  : toyshift_write(solver, TOYSHIFT_SVG, TOYSHIFT_NO_PLAN, "", write_text, &file);
}

static void every_allocation_can_fail_and_every_poll_cancel(void **state) {
    uint64_t seed = 4;
    int struck[TOYSHIFT_INTERNAL] = {0};
    for (int job = 0; job < 8; job++) {
        const toyshift_counts counts = random_counts(&seed, 14, job % 4 == 3);
        const int64_t moves = transported(SOLVER(0), &counts)->moves;
        saboteur s = {.struck = TOYSHIFT_END};
        for (int64_t turn = 0; s.struck != TOYSHIFT_OK; turn++) {
            s = (saboteur){-2};
            toyshift_solver *solver =
                toyshift_solver_new(&(toyshift_allocator){failing_resize, &s});
            toyshift_set_progress(solver, failing_progress, &s);
            env_of(solver)->limit[TS_POLL_WORK] = 1;
            if (job % 2)
                env_of(solver)->limit[TS_WALLED_WORK] = env_of(solver)->limit[TS_OPEN_WORK] = 0;
            s.countdown = turn;
            const toyshift_status status = solve_and_draw(solver, &counts);
            assert_int_equal(status, s.struck);
            struck[status]++;
            s.countdown = -2;
            assert_ok(solve_and_draw(solver, &counts));
            assert_int_equal(toyshift_solver_result(solver)->moves, moves);
            toyshift_solver_free(solver);
            assert_int_equal(s.live, 0);
        }
    }
    assert_true(struck[TOYSHIFT_NO_MEMORY] >= 40 && struck[TOYSHIFT_CANCELLED] >= 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SOLVER_TEST(many_toys_cost_as_many_times_one),
        SOLVER_TEST(scaling_agrees_with_multigrid),
        SOLVER_TEST(all_kernels_give_the_same_bytes),
        SOLVER_TEST(the_check_finds_each_kind_of_fault),
        SOLVER_TEST(bad_counts_are_named),
        SOLVER_TEST(the_limits_are_exact),
        SOLVER_TEST(an_impossible_board_names_its_region),
        SOLVER_TEST(counts_have_no_plan),
        SOLVER_TEST(every_allocation_can_fail_and_every_poll_cancel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
