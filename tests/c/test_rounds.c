/* Plans of rounds: their quality, budgets, limits and failures. */
#include "aims.h"

#include <stdlib.h>
#include <string.h>

/* ---- Quality, budgets and limits ---- */

static void quick_rounds_are_near_the_fewest(void **state) {
    static const char *const families[] = {"scatter", "pack",   "fill", "haul",
                                           "rooms",   "sparse", "snake"};
    for (size_t i = 0; i < COUNT(families); i++) {
        const toyshift_puzzle puzzle = generated(families[i], 64, 64, 1);
        solved(SOLVER(0), &puzzle);
        const int64_t fewest = fewest_rounds(SOLVER(0));
        assert_in_range(quick_rounds(SOLVER(0)), fewest, fewest * 13 / 10);
    }
}

static void quick_rounds_keep_to_their_budget(void **state) {
    ts_env *env = env_of(SOLVER(0));
    const toyshift_puzzle puzzle = generated("pack", 64, 64, 1);
    int64_t rounds = INT64_MAX;
    for (int64_t budget = 0; budget <= 1 << 21; budget = 4 * budget + (1 << 14)) {
        env->limit[TS_QUICK_WORK] = budget;
        solved(SOLVER(0), &puzzle);
        assert_in_range(quick_rounds(SOLVER(0)), 1, rounds);
        rounds = toyshift_plan_summary(SOLVER(0))->steps;
        assert_in_range(env->count[TS_PUSHES], 0, budget);
    }
    assert_true(env->count[TS_PUSHES] > 0);
}

/* No toy waits unless the cell that it wants next is taken, or promised to another. */
static void toys_that_never_meet_never_wait(void **state) {
    const toyshift_puzzle puzzle =
        parsed("1000000000\n##########\n1000100000\n##########\n0000000100\n\n"
               "0000000001\n##########\n0010001000\n##########\n0000100000\n");
    solved(SOLVER(0), &puzzle);
    assert_int_equal(proven(state, &puzzle, true, NO_DEADLINE).rounds, 9);
    assert_int_equal(toyshift_plan_summary(SOLVER(0))->sum_of_costs, 9 + 2 + 2 + 3);
}

static void a_deadline_that_binds_nothing_needs_no_pricing(void **state) {
    const toyshift_puzzle puzzle = generated("rooms", 31, 31, 1);
    const int64_t least = solved(SOLVER(0), &puzzle)->moves, rounds = quick_rounds(SOLVER(0));
    const int64_t visits = env_of(SOLVER(0))->count[TS_PUSHES];
    solved(SOLVER(0), &puzzle);
    const answer late = proven(state, &puzzle, false, INT64_MAX);
    assert_int_equal(late.moves, least);
    assert_int_equal(late.rounds, rounds);
    assert_int_equal(env_of(SOLVER(0))->count[TS_PUSHES], visits);
}

static void assert_refused(toyshift_solver *solver, const char *cause) {
    assert_int_equal(toyshift_plan(solver, TOYSHIFT_ROUNDS), TOYSHIFT_TOO_LARGE);
    assert_non_null(strstr(toyshift_solver_error(solver)->message, cause));
}

static void only_exact_rounds_have_a_limit_on_moves(void **state) {
    const toyshift_puzzle puzzle = generated("fill", 24, 24, 1);
    const int64_t least = solved(SOLVER(0), &puzzle)->moves;
    env_of(SOLVER(0))->limit[TS_MOST_TIMED_MOVES] = least;
    const int64_t fewest = fewest_rounds(SOLVER(0));
    env_of(SOLVER(0))->limit[TS_MOST_TIMED_MOVES] = least - 1;
    assert_refused(SOLVER(0), "moves");
    const int64_t greedy = quick_rounds(SOLVER(0));
    assert_true(greedy > fewest);
    assert_int_equal(proven(state, &puzzle, false, greedy).moves, least);
    set_aim(SOLVER(0), false, greedy - 1);
    assert_refused(SOLVER(0), "moves");
}

/* The limit counts the rounds of the answer, however many the greedy plan has. */
static void only_exact_rounds_have_a_limit_on_slots(void **state) {
    const toyshift_puzzle puzzle = generated("fill", 24, 24, 1);
    solved(SOLVER(0), &puzzle);
    const answer unlimited = proven(state, &puzzle, true, NO_DEADLINE);
    env_of(SOLVER(0))->limit[TS_MOST_SLOTS] = (unlimited.rounds + 1) * 24 * 24;
    assert_int_equal(proven(state, &puzzle, true, NO_DEADLINE).moves, unlimited.moves);
    assert_int_equal(proven(state, &puzzle, true, unlimited.rounds + 1).moves, unlimited.moves);
    env_of(SOLVER(0))->limit[TS_MOST_SLOTS]--;
    assert_refused(SOLVER(0), "cells in play");
    assert_true(quick_rounds(SOLVER(0)) >= unlimited.rounds);
}

static void cells_out_of_play_do_not_count(void **state) {
    static uint8_t cells[300 * 300] = {
        TOYSHIFT_START, [5] = TOYSHIFT_START | TOYSHIFT_TARGET, [10] = TOYSHIFT_TARGET};
    const toyshift_puzzle puzzle = {300, 300, cells, NULL};
    env_of(SOLVER(0))->limit[TS_MOST_SLOTS] = 1000;
    solved(SOLVER(0), &puzzle);
    assert_int_equal(proven(state, &puzzle, true, NO_DEADLINE).rounds, 5);
}

/* ---- Failures ---- */

typedef struct {
    int64_t countdown; /* of allocations and polls together, to the one that fails */
    bool polled_pricing;
} saboteur;

static void *resize_or_fail(void *context, void *block, size_t size) {
    if (size == 0) {
        free(block);
        return NULL;
    }
    return ((saboteur *)context)->countdown-- == 0 ? NULL : realloc(block, size);
}

static int cancel_or_not(void *context, const char *phase, double fraction) {
    saboteur *s = context;
    assert_true(fraction >= 0 && fraction <= 1);
    s->polled_pricing |= strcmp(phase, "pricing") == 0;
    return s->countdown-- == 0;
}

static void stop_at_each_point(void **state, toyshift_puzzle puzzle) {
    const int64_t least = solved(SOLVER(0), &puzzle)->moves;
    const answer right = proven(state, &puzzle, true, NO_DEADLINE);
    assert_true(right.moves > least);
    toyshift_status status = TOYSHIFT_CANCELLED;
    for (int64_t failures = 0; status != TOYSHIFT_OK; failures++) {
        saboteur s = {-1};
        toyshift_solver *solvers[] = {
            toyshift_solver_new(&(toyshift_allocator){resize_or_fail, &s}), SOLVER(1)};
        void *pair = solvers;
        solved(solvers[0], &puzzle);
        set_aim(solvers[0], true, NO_DEADLINE);
        toyshift_set_progress(solvers[0], cancel_or_not, &s);
        env_of(solvers[0])->limit[TS_POLL_WORK] = 200;
        s.countdown = failures;
        status = toyshift_plan(solvers[0], TOYSHIFT_ROUNDS);
        assert_true(s.countdown >= 0
                        ? status == TOYSHIFT_OK && s.polled_pricing
                        : status == TOYSHIFT_CANCELLED || status == TOYSHIFT_NO_MEMORY);
        s.countdown = -1;
        assert_int_equal(proven(&pair, &puzzle, true, NO_DEADLINE).moves, right.moves);
        toyshift_solver_free(solvers[0]);
    }
}

static void any_allocation_or_poll_may_stop_the_engine(void **state) {
    stop_at_each_point(state, generated("rooms", 23, 23, 2));
    assert_int_equal(env_of(SOLVER(0))->count[TS_RELAXATIONS], 0);
    stop_at_each_point(state, generated("sparse", 23, 23, 30));
    assert_int_equal(env_of(SOLVER(0))->count[TS_RELAXATIONS], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SOLVER_TEST(quick_rounds_are_near_the_fewest),
        SOLVER_TEST(quick_rounds_keep_to_their_budget),
        SOLVER_TEST(toys_that_never_meet_never_wait),
        SOLVER_TEST(a_deadline_that_binds_nothing_needs_no_pricing),
        SOLVER_TEST(only_exact_rounds_have_a_limit_on_moves),
        SOLVER_TEST(only_exact_rounds_have_a_limit_on_slots),
        SOLVER_TEST(cells_out_of_play_do_not_count),
        SOLVER_TEST(any_allocation_or_poll_may_stop_the_engine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
