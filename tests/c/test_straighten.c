/* Straightening random walks, which are full of detours, trains and near misses. */
#include "support.h"

#include "plan/rounds/straighten.h"

enum { MOST_SIDE = 12, MOST_CELLS = MOST_SIDE * MOST_SIDE, MOST_ROUNDS = 150 };

typedef struct {
    uint8_t cells[MOST_CELLS];
    toyshift_puzzle puzzle;
    ts_board board;
    ts_schedule plan;
    int32_t played;
    toyshift_cell step[2 * MOST_CELLS];
} walk;

static toyshift_cell beside(const ts_board *board, int32_t cell, int direction) {
    const toyshift_cell at = ts_cell_at(board, cell), by = ts_offset_of(direction);
    return (toyshift_cell){at.row + by.row, at.col + by.col};
}

/* Toys drift one way for a while, so that their routes are long staircases. */
static void add_round(walk *w, uint64_t *seed, bool no_following) {
    enum { ENTERED = 1, LEFT = 2 };
    uint8_t marks[MOST_CELLS] = {0};
    ts_schedule *plan = &w->plan;
    int32_t count = plan->first[plan->rounds];
    for (int32_t i = 0; i < 2 * w->board.size; i++) {
        const int32_t from = draw(seed, w->board.size);
        const int direction = 2 * draw(seed, 2) + ((plan->rounds / 20 % 2) ^ (draw(seed, 9) == 0));
        const toyshift_cell next = beside(&w->board, from, direction);
        if (!(w->cells[from] & TOYSHIFT_TARGET) || marks[from] || !ts_on_board(&w->board, next))
            continue;
        const int32_t to = ts_index_of(&w->board, next);
        if (w->cells[to] & (TOYSHIFT_TARGET | TOYSHIFT_WALL) || (no_following && marks[to]))
            continue;
        w->cells[from] ^= TOYSHIFT_TARGET;
        w->cells[to] ^= TOYSHIFT_TARGET;
        marks[from] = LEFT;
        marks[to] = ENTERED;
        plan->moves[count++] = ts_move(from, direction);
    }
    plan->first[++plan->rounds] = count;
}

static toyshift_status next_round(void *context, toyshift_step *step) {
    walk *w = context;
    if (w->played == w->plan.rounds)
        return TOYSHIFT_END;
    *step = (toyshift_step){w->step};
    for (int32_t i = w->plan.first[w->played]; i < w->plan.first[w->played + 1]; i++) {
        const int32_t move = w->plan.moves[i];
        w->step[step->cell_count++] = ts_cell_at(&w->board, ts_move_from(move));
        w->step[step->cell_count++] =
            beside(&w->board, ts_move_from(move), ts_move_direction(move));
    }
    w->played++;
    return TOYSHIFT_OK;
}

static toyshift_summary counts_of(toyshift_solver *verifier, walk *w) {
    const toyshift_claim claim = {w->plan.first[w->plan.rounds], TOYSHIFT_ROUNDS, next_round, w};
    const toyshift_report *report = NULL;
    w->played = 0;
    assert_ok(toyshift_verify(verifier, &w->puzzle, &claim, &report));
    if (report->verdict != TOYSHIFT_LEGAL)
        fail_msg("%s: %s", report->word, report->message);
    return *report->summary;
}

/* The share of the corners that are left. */
static double straighten_walks(void **state, bool no_following) {
    ts_env *env = env_of(SOLVER(0));
    walk w = {0};
    ts_buffer memory = {0};
    int64_t before = 0, after = 0;
    assert_ok(toyshift_set_option(SOLVER(1), TOYSHIFT_LEGAL_ONLY, 1));
    assert_ok(toyshift_set_option(SOLVER(1), TOYSHIFT_NO_FOLLOWING, no_following));
    for (uint64_t trial = 0, seed = 1; trial < 200; trial++) {
        w.puzzle =
            (toyshift_puzzle){1 + draw(&seed, MOST_SIDE), 1 + draw(&seed, MOST_SIDE), w.cells};
        scatter_cells(&seed, draw(&seed, 15), draw(&seed, 40), w.cells,
                      w.puzzle.rows * w.puzzle.cols);
        assert_ok(ts_board_load(env, &w.board, &w.puzzle, false));
        assert_ok(ts_schedule_open(env, &w.plan, 0));
        assert_ok(ts_schedule_grow(env, &w.plan, MOST_ROUNDS, (int64_t)MOST_ROUNDS * MOST_CELLS));
        for (int32_t rounds = draw(&seed, MOST_ROUNDS); rounds > 0; rounds--)
            add_round(&w, &seed, no_following);
        const toyshift_summary crooked = counts_of(SOLVER(1), &w);
        assert_ok(ts_straighten(env, &w.board, no_following, &w.plan, &memory));
        const toyshift_summary straight = counts_of(SOLVER(1), &w);
        assert_int_equal(straight.makespan, crooked.makespan);
        assert_int_equal(straight.sum_of_costs, crooked.sum_of_costs);
        assert_true(straight.corners <= crooked.corners);
        before += crooked.corners;
        after += straight.corners;
    }
    ts_board_free(env, &w.board);
    ts_schedule_free(env, &w.plan);
    ts_release(env, &memory);
    return (double)after / (double)before;
}

static void only_the_corners_change(void **state) {
    assert_true(straighten_walks(state, false) < 0.9);
    assert_true(straighten_walks(state, true) < 0.9);
}

static void the_work_is_bounded(void **state) {
    env_of(SOLVER(0))->limit[TS_STRAIGHTENED_MOVES] = 0;
    assert_true(straighten_walks(state, false) == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SOLVER_TEST(only_the_corners_change),
        SOLVER_TEST(the_work_is_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
