/* The planner of paths: its work follows its output, and leaping changes nothing else. */
#include "api/solver.h"
#include "plan/paths/paths.h"

#include "support.h"

static int32_t scan_plainly(const ts_sums *sums, ts_spot at, int sign, int32_t sum, int32_t most) {
    for (int32_t distance = 1; distance <= most; distance++) {
        at.place += sign;
        if ((sum += *ts_value_at(sums, at)) <= 0)
            return distance;
    }
    return most + 1;
}

static void check_sums(ts_env *env, const ts_board *board, int axis, uint64_t *seed) {
    ts_sums sums;
    ts_buffer memory = {0};
    ts_arena arena = {0};
    ts_sums_take(&sums, &arena, board, axis);
    assert_ok(ts_arena_open(env, &memory, &arena));
    ts_sums_take(&sums, &arena, board, axis);
    ts_sums_begin(&sums, env);
    for (int32_t cell = 0; cell < board->size; cell++)
        sums.value[cell] = draw(seed, 3) - 1;
    for (int i = 0; i < 2000; i++) {
        const ts_spot changed = {draw(seed, sums.count), draw(seed, sums.length)};
        ts_add_to_value(&sums, changed, draw(seed, 21) - 10);
        const ts_spot from = {draw(seed, sums.count), draw(seed, sums.length)};
        const int sign = 2 * draw(seed, 2) - 1;
        const int32_t room = sign > 0 ? sums.length - 1 - from.place : from.place;
        const int32_t most = i % 2 ? room : draw(seed, room + 1), sum = 1 + draw(seed, 1 << i % 10);
        assert_int_equal(ts_scan_line(&sums, from, sign, sum, most),
                         scan_plainly(&sums, from, sign, sum, most));
    }
    ts_release(env, &memory);
}

static void a_scan_finds_what_a_plain_loop_does(void **state) {
    static const int32_t lengths[] = {1, 15, 16, 17, 256, 300, 4096, 9000};
    uint64_t seed = 1;
    for (size_t i = 0; i < 2 * COUNT(lengths); i++) {
        const int32_t length = lengths[i / 2];
        SOLVER(0)->env.limit[TS_CELLS_BEFORE_LEAPING] = i % 2 ? 0 : 32;
        check_sums(&SOLVER(0)->env, &(ts_board){.rows = 3, .cols = length, .size = 3 * length},
                   TS_ACROSS, &seed);
        check_sums(&SOLVER(0)->env, &(ts_board){.rows = length, .cols = 3, .size = 3 * length},
                   TS_DOWN, &seed);
    }
}

static void assert_same_paths(toyshift_solver *a, toyshift_solver *b) {
    assert_ok(toyshift_plan(a, TOYSHIFT_PATHS));
    assert_ok(toyshift_plan(b, TOYSHIFT_PATHS));
    toyshift_step first, second;
    while (toyshift_next_step(a, &first) == TOYSHIFT_OK) {
        assert_ok(toyshift_next_step(b, &second));
        assert_int_equal(first.cell_count, second.cell_count);
        assert_memory_equal(first.cells, second.cells, first.cell_count * sizeof *first.cells);
    }
    assert_non_null(toyshift_plan_summary(a));
}

static void leaping_leaves_the_plan_as_it_is(void **state) {
    static const char *const families[] = {"pack", "fill", "haul", "sparse", "corridor", "snake"};
    static const toyshift_cell shapes[] = {{70, 90}, {2, 1500}, {1500, 2}};
    SOLVER(0)->env.limit[TS_CELLS_BEFORE_LEAPING] = 0;
    SOLVER(1)->env.limit[TS_CELLS_BEFORE_LEAPING] = TOYSHIFT_MAX_CELLS;
    for (size_t i = 0; i < COUNT(families) * COUNT(shapes); i++) {
        const toyshift_cell shape = shapes[i % COUNT(shapes)];
        const toyshift_puzzle puzzle =
            generated(families[i / COUNT(shapes)], shape.row, shape.col, i);
        solved(SOLVER(0), &puzzle);
        solved(SOLVER(1), &puzzle);
        assert_same_paths(SOLVER(0), SOLVER(1));
    }
}

/* For each straight leg of the plan. */
static int64_t looks(toyshift_solver *solver, const toyshift_puzzle *puzzle) {
    solved(solver, puzzle);
    const toyshift_summary *summary = planned(solver, TOYSHIFT_PATHS);
    return solver->env.count[TS_SUM_LOOKS] / (summary->steps + summary->corners);
}

static void work_follows_the_legs_and_not_the_moves(void **state) {
    static const struct {
        const char *family;
        int32_t rows, cols; /* one of which grows */
    } boards[] = {{"corridor", 1, 0}, {"corridor", 3, 0}, {"haul", 2, 0},
                  {"pack", 2, 0},     {"pack", 0, 2},     {"fill", 0, 1}};
    for (size_t i = 0; i < COUNT(boards); i++) {
        int64_t work[2];
        for (int large = 0; large < 2; large++) {
            const int32_t length = large ? 32000 : 2000;
            const toyshift_puzzle puzzle =
                generated(boards[i].family, boards[i].rows ? boards[i].rows : length,
                          boards[i].cols ? boards[i].cols : length, 1);
            work[large] = looks(SOLVER(0), &puzzle);
        }
        /* The legs are 16 times as long, which is one more level of blocks. */
        assert_in_range(work[1], 1, 2 * work[0]);
        assert_in_range(work[1], 1, 200);
    }
}

static void a_toy_goes_round_one_that_may_stay(void **state) {
    const toyshift_puzzle puzzle = generated("scatter", 40, 40, 1);
    SOLVER(1)->env.limit[TS_LOOK_BEYOND] = 0;
    solved(SOLVER(0), &puzzle);
    solved(SOLVER(1), &puzzle);
    const toyshift_summary *looking = planned(SOLVER(0), TOYSHIFT_PATHS);
    assert_true(looking->picked_up < planned(SOLVER(1), TOYSHIFT_PATHS)->picked_up);
    assert_int_equal(looking->picked_up, looking->steps);
}

static void make_some_moves(ts_traffic *traffic, uint64_t *seed) {
    for (int i = 0; i < 4 * traffic->board->size; i++) {
        const int32_t cell = draw(seed, traffic->board->size), way = draw(seed, TS_DIRECTIONS);
        if (traffic->full[cell] && ts_leaving(traffic, cell, way) > 0 &&
            !traffic->full[cell + traffic->step[way]])
            ts_advance(traffic, cell, way);
    }
}

/* Plays the paths on the traffic's toys, which the planner has finished reading. */
static void assert_paths_finish(ts_paths *paths, ts_traffic *traffic) {
    const ts_board *board = traffic->board;
    toyshift_step step;
    while (ts_next_move(paths, &step) == TOYSHIFT_OK) {
        const int32_t from = ts_index_of(board, step.cells[0]),
                      to = ts_index_of(board, step.cells[1]);
        assert_true(traffic->full[from] && !traffic->full[to] && board->cells[to] != TOYSHIFT_WALL);
        traffic->full[from] = 0;
        traffic->full[to] = 1;
        traffic->left--;
    }
    assert_int_equal(traffic->left, 0);
    for (int32_t cell = 0; cell < board->size; cell++)
        if (!(board->cells[cell] & TOYSHIFT_EITHER))
            assert_int_equal(traffic->full[cell], (board->cells[cell] & TOYSHIFT_TARGET) != 0);
}

static void paths_finish_what_another_planner_began(void **state) {
    toyshift_solver *solver = SOLVER(0);
    ts_buffer memory = {0};
    uint8_t cells[20 * 20];
    for (uint64_t i = 0, seed = 1; i < 300; i++) {
        const int32_t rows = 1 + draw(&seed, 20), cols = 1 + draw(&seed, 20);
        const toyshift_puzzle puzzle = random_puzzle(&seed, rows, cols, cells);
        if (solved(solver, &puzzle)->moves < 0)
            continue;
        ts_traffic traffic;
        ts_paths paths;
        ts_arena arena = {0};
        for (int pass = 0; pass < 2; pass++) {
            assert_ok(pass ? ts_arena_open(&solver->env, &memory, &arena) : TOYSHIFT_OK);
            ts_traffic_take(&traffic, &arena, &solver->board);
            ts_paths_take(&paths, &arena, &solver->board);
        }
        ts_traffic_begin(&traffic, &solver->env, &solver->flow);
        make_some_moves(&traffic, &seed);
        ts_paths_resume(&paths, &traffic);
        assert_paths_finish(&paths, &traffic);
    }
    ts_release(&solver->env, &memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SOLVER_TEST(a_scan_finds_what_a_plain_loop_does),
        SOLVER_TEST(leaping_leaves_the_plan_as_it_is),
        SOLVER_TEST(work_follows_the_legs_and_not_the_moves),
        SOLVER_TEST(a_toy_goes_round_one_that_may_stay),
        SOLVER_TEST(paths_finish_what_another_planner_began),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
