/* Rounds without following, and rounds within a time limit. */
#include "aims.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 20 };

/* Crowded ones, roomy ones and queues at doors. */
static toyshift_puzzle next_puzzle(uint64_t *seed, uint8_t cells[SIDE * SIDE]) {
    const int32_t rows = 3 + draw(seed, SIDE - 2), cols = 3 + draw(seed, SIDE - 2);
    if (draw(seed, 8) == 0)
        return door_puzzle(seed, 6 + rows / 3, cells);
    return draw(seed, 2) ? shuffled_puzzle(seed, rows, cols, cells)
                         : roomy_puzzle(seed, SIDE, cells);
}

static int32_t index_of(const toyshift_puzzle *puzzle, toyshift_cell cell) {
    return cell.row * puzzle->cols + cell.col;
}

/* Each move after the first round must wait for its own toy, or for the one that was in its way. */
static void assert_no_move_could_be_earlier(toyshift_solver *solver,
                                            const toyshift_puzzle *puzzle) {
    int32_t entered[SIDE * SIDE] = {0}, left[SIDE * SIDE] = {0};
    assert_ok(toyshift_plan(solver, TOYSHIFT_ROUNDS));
    toyshift_step step;
    for (int32_t round = 1; toyshift_next_step(solver, &step) == TOYSHIFT_OK; round++)
        for (size_t i = 0; i < step.cell_count; i += 2) {
            const int32_t from = index_of(puzzle, step.cells[i]),
                          to = index_of(puzzle, step.cells[i + 1]);
            assert_int_equal(ts_max(entered[from], left[to]), round - 1);
            left[from] = entered[to] = round;
        }
}

static void plans_without_following_are_within_a_round_of_their_bound(void **state) {
    uint64_t seed = 11;
    int parities = 0, slower = 0;
    for (int i = 0; i < 500; i++) {
        uint8_t cells[SIDE * SIDE];
        const toyshift_puzzle puzzle = next_puzzle(&seed, cells);
        const int64_t least = solved(SOLVER(0), &puzzle)->moves;
        if (least <= 0)
            continue;
        const int64_t following = proven(state, &puzzle, true, NO_DEADLINE).rounds;
        const bounded earliest = without_following(state, &puzzle, true);
        assert_in_range(earliest.rounds - earliest.at_least, 0, 1);
        assert_true(earliest.rounds >= following);
        parities += toyshift_plan_outline(SOLVER(0))->proof.has_parity;
        slower += earliest.at_least > following;
        assert_no_move_could_be_earlier(SOLVER(0), &puzzle);

        assert_int_equal(without_following(state, &puzzle, false).moves, least);
        assert_no_move_could_be_earlier(SOLVER(0), &puzzle);
    }
    assert_in_range(parities, 30, 400);
    assert_in_range(slower, 30, 400);
}

/* One parity fills 3 rounds. That the other does not is the proof that 2 are too few. */
static void both_parities_are_tried_for_the_bound(void **state) {
    const toyshift_puzzle puzzle = parsed("1100\n\n0011\n");
    solved(SOLVER(0), &puzzle);
    assert_int_equal(without_following(state, &puzzle, true).at_least, 3);
}

/* ---- Time limits, by a clock that gains a second whenever it is read ---- */

static double seconds;

static double tick(void) {
    return seconds++;
}

static void set_time_limit(toyshift_solver *solver, double limit) {
    env_of(solver)->clock = tick;
    env_of(solver)->limit[TS_POLL_WORK] = 50;
    seconds = 0;
    assert_ok(toyshift_set_real_option(solver, TOYSHIFT_TIME_LIMIT, limit));
}

/* The steps alone, since a time limit adds a bound and may change the proof. */
static const char *steps_of(toyshift_solver *solver, text *file) {
    set_text(file, "");
    assert_ok(toyshift_write(solver, TOYSHIFT_JSON, TOYSHIFT_ROUNDS, NULL, write_text, file));
    *strstr(file->bytes, "\"toys\"") = 0;
    return strstr(file->bytes, "\"plan\"");
}

/* Returns how many plans were cut short. */
static int stop_ever_later(void **state, const toyshift_puzzle *puzzle) {
    static text unlimited, limited;
    set_time_limit(SOLVER(0), INFINITY);
    const char *steps = steps_of(SOLVER(0), &unlimited);
    const int64_t rounds = toyshift_plan_summary(SOLVER(0))->steps;
    bounded before = {INT64_MAX};
    for (int limit = 1, stops = 0;; limit += limit / 2 + 1, stops++) {
        set_time_limit(SOLVER(0), limit);
        const bounded plan = with_bound(state, puzzle);
        assert_in_range(plan.at_least, before.at_least, rounds);
        assert_true(plan.rounds < before.rounds ||
                    (plan.rounds == before.rounds && plan.moves <= before.moves));
        before = plan;
        assert_true(seconds <= limit + 1);
        if (seconds <= limit) {
            set_time_limit(SOLVER(0), limit);
            assert_string_equal(steps_of(SOLVER(0), &limited), steps);
            return stops;
        }
    }
}

static void more_time_never_gives_a_worse_plan_or_bound(void **state) {
    enum { EARLIEST, FEWEST_ROUNDS, NO_FOLLOWING, AIMS };
    uint64_t seed = 12;
    int stops[AIMS] = {0};
    for (int i = 0; i < 300; i++) {
        uint8_t cells[SIDE * SIDE];
        const toyshift_puzzle puzzle = next_puzzle(&seed, cells);
        if (solved(SOLVER(0), &puzzle)->moves <= 0)
            continue;
        const int aim = i % AIMS;
        env_of(SOLVER(0))->limit[TS_FEW_TOYS] = draw(&seed, 2) ? 0 : INT32_MAX;
        env_of(SOLVER(0))->limit[TS_ROOM_PER_TOY] = draw(&seed, 2) ? 1 : 8;
        set_aim(SOLVER(0), aim != FEWEST_ROUNDS, NO_DEADLINE);
        assert_ok(toyshift_set_option(SOLVER(0), TOYSHIFT_FEWEST_ROUNDS, aim == FEWEST_ROUNDS));
        assert_ok(toyshift_set_option(SOLVER(0), TOYSHIFT_NO_FOLLOWING, aim == NO_FOLLOWING));
        stops[aim] += stop_ever_later(state, &puzzle);
    }
    for (int aim = 0; aim < AIMS; aim++)
        assert_true(stops[aim] > 100);
}

static void a_time_limit_never_refuses_for_size(void **state) {
    static const int sizes[] = {TS_MOST_SLOTS, TS_MOST_TIMED_MOVES};
    const toyshift_puzzle puzzle = generated("pack", 24, 24, 1);
    solved(SOLVER(0), &puzzle);
    const int64_t least = proven(state, &puzzle, true, NO_DEADLINE).rounds;
    for (size_t i = 0; i < COUNT(sizes); i++) {
        env_of(SOLVER(0))->limit[sizes[i]] = 1;
        set_time_limit(SOLVER(0), INFINITY);
        assert_int_equal(toyshift_plan(SOLVER(0), TOYSHIFT_ROUNDS), TOYSHIFT_TOO_LARGE);
        set_time_limit(SOLVER(0), 1e9);
        const bounded plan = with_bound(state, &puzzle);
        assert_true(plan.heuristic);
        assert_in_range(least, plan.at_least, plan.rounds - 1);
        assert_in_range(plan.at_least, least - 1, least);
    }
}

/* Whether it is kept in whole, in part or not at all, the greedy plan is played once. */
static void a_long_plan_goes_on_where_its_recording_stopped(void **state) {
    static text whole, stopped;
    const toyshift_puzzle puzzle = generated("pack", 40, 40, 1);
    ts_env *env = env_of(SOLVER(0));
    solved(SOLVER(0), &puzzle);
    env->limit[TS_QUICK_MOVES] = 1;
    const char *greedy = steps_of(SOLVER(0), &whole);
    set_aim(SOLVER(0), true, NO_DEADLINE);
    int recordings = 0;
    for (int limit = 1; !env->count[TS_BY_GREEDY]; limit++) {
        set_time_limit(SOLVER(0), limit);
        const char *steps = steps_of(SOLVER(0), &stopped);
        if (!env->count[TS_BY_GREEDY])
            assert_string_equal(steps, greedy);
        recordings++;
    }
    assert_true(recordings > 10);
}

static void *resize_or_fail(void *countdown, void *block, size_t size) {
    if (size == 0) {
        free(block);
        return NULL;
    }
    return (*(int64_t *)countdown)-- == 0 ? NULL : realloc(block, size);
}

static void a_time_limit_gives_the_best_plan_so_far_if_memory_runs_out(void **state) {
    uint64_t seed = 14;
    uint8_t cells[SIDE * SIDE];
    const toyshift_puzzle puzzle = door_puzzle(&seed, SIDE, cells);
    int failed = 0, legal = 0;
    for (int64_t failures = 0, countdown = -1; countdown < 0; failures++) {
        toyshift_solver *solver =
            toyshift_solver_new(&(toyshift_allocator){resize_or_fail, &countdown});
        solved(solver, &puzzle);
        set_aim(solver, true, NO_DEADLINE);
        set_time_limit(solver, 1e9);
        countdown = failures;
        const toyshift_status status = toyshift_plan(solver, TOYSHIFT_ROUNDS);
        const int64_t left = countdown;
        countdown = -1;
        assert_true(status == TOYSHIFT_OK || status == TOYSHIFT_NO_MEMORY);
        failed += status != TOYSHIFT_OK;
        if (status == TOYSHIFT_OK) {
            toyshift_step step;
            while (toyshift_next_step(solver, &step) == TOYSHIFT_OK) {
            }
            const toyshift_outline *outline = toyshift_plan_outline(solver);
            assert_true(toyshift_plan_summary(solver)->steps >= outline->rounds_at_least);
            legal += strcmp(outline->status, "legal") == 0;
        }
        assert_true(
            with_bound(&(void *){(toyshift_solver *[]){solver, SOLVER(1)}}, &puzzle).rounds > 0);
        toyshift_solver_free(solver);
        countdown = left;
    }
    /* Only the first arrays, the last of the proof and the replay's cannot be done without. */
    assert_in_range(failed, 1, 6);
    assert_true(legal > 20);
}

static void a_deadline_below_a_cheap_bound_needs_no_network(void **state) {
    const toyshift_puzzle puzzle = generated("fill", 40, 40, 1);
    solved(SOLVER(0), &puzzle);
    const int64_t least = proven(state, &puzzle, true, NO_DEADLINE).rounds;
    env_of(SOLVER(0))->limit[TS_MOST_SLOTS] = env_of(SOLVER(0))->limit[TS_MOST_TIMED_MOVES] = 1;
    for (int64_t deadline = 0; deadline < least - 1; deadline++)
        assert_int_equal(proven(state, &puzzle, false, deadline).moves, NO_PLAN);
    assert_true(least > 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SOLVER_TEST(plans_without_following_are_within_a_round_of_their_bound),
        SOLVER_TEST(both_parities_are_tried_for_the_bound),
        SOLVER_TEST(more_time_never_gives_a_worse_plan_or_bound),
        SOLVER_TEST(a_time_limit_never_refuses_for_size),
        SOLVER_TEST(a_long_plan_goes_on_where_its_recording_stopped),
        SOLVER_TEST(a_time_limit_gives_the_best_plan_so_far_if_memory_runs_out),
        SOLVER_TEST(a_deadline_below_a_cheap_bound_needs_no_network),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
