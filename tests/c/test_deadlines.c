/* Makespans and deadlines are exact, and have proofs. */
#include "aims.h"

#include <stdlib.h>
#include <string.h>

static bool has_eithers(const toyshift_puzzle *puzzle) {
    for (int32_t i = 0; i < puzzle->rows * puzzle->cols; i++)
        if (puzzle->cells[i] & TOYSHIFT_EITHER)
            return true;
    return false;
}

/* ---- Against trying every round from every position ---- */

enum { MOST_CELLS = 12, POSITIONS = 1 << MOST_CELLS, MOST_ROUNDS = 24, UNREACHED = 1000 };

typedef struct {
    const toyshift_puzzle *puzzle;
    unsigned position, closed; /* the second has the cells that no toy may enter */
    int *fewest;               /* moves, for each position after the round */
} round_search;

/* Toys that trade places waste two moves, so they need not be ruled out. */
static void try_rounds(const round_search *s, int cell, unsigned after, int moves) {
    const int cols = s->puzzle->cols, size = s->puzzle->rows * cols;
    while (cell < size && !(s->position >> cell & 1))
        cell++;
    if (cell == size) {
        s->fewest[after] = moves < s->fewest[after] ? moves : s->fewest[after];
        return;
    }
    if (!(after >> cell & 1))
        try_rounds(s, cell + 1, after | 1U << cell, moves);
    const int col = cell % cols;
    unsigned beside = 1U << cell << cols | 1U << cell >> cols;
    beside |= (col > 0 ? 1U << cell >> 1 : 0) | (col + 1 < cols ? 2U << cell : 0);
    for (beside &= ((1U << size) - 1) & ~(after | s->closed); beside; beside &= beside - 1)
        try_rounds(s, cell + 1, after | (beside & -beside), moves + 1);
}

static unsigned cells_with(const toyshift_puzzle *puzzle, uint8_t flag) {
    unsigned mask = 0;
    for (int i = 0; i < puzzle->rows * puzzle->cols; i++)
        mask |= (unsigned)((puzzle->cells[i] & flag) != 0) << i;
    return mask;
}

/* Stores the fewest moves for each deadline, up to the first that allows `least`, and returns that.
 */
static int moves_by_force(const toyshift_puzzle *puzzle, bool no_following, int64_t least,
                          int64_t *moves) {
    const unsigned start = cells_with(puzzle, TOYSHIFT_START);
    const unsigned target = cells_with(puzzle, TOYSHIFT_TARGET);
    const unsigned either = cells_with(puzzle, TOYSHIFT_EITHER);
    const unsigned walls = cells_with(puzzle, TOYSHIFT_WALL);
    static int before[POSITIONS], after[POSITIONS];
    for (unsigned p = 0; p < POSITIONS; p++)
        after[p] = p == start ? 0 : UNREACHED;
    for (int rounds = 0;; rounds++) {
        assert_true(rounds < MOST_ROUNDS);
        memcpy(before, after, sizeof before);
        int fewest = UNREACHED;
        for (unsigned p = 0; p < POSITIONS; p++)
            if ((p & ~either) == target && before[p] < fewest)
                fewest = before[p];
        moves[rounds] = fewest == UNREACHED ? NO_PLAN : fewest;
        if (fewest <= least)
            return rounds;
        for (unsigned p = 0; p < POSITIONS; p++)
            if (before[p] < UNREACHED)
                try_rounds(&(round_search){puzzle, p, no_following ? walls | p : walls, after}, 0,
                           0, before[p]);
    }
}

/* Returns whether some deadline costs moves. */
static bool compare_with_force(void **state, const toyshift_puzzle *puzzle, int64_t least) {
    int64_t moves[MOST_ROUNDS];
    const int unhurried = moves_by_force(puzzle, false, least, moves);
    assert_int_equal(fewest_rounds(SOLVER(0)), unhurried);
    int makespan = 0;
    while (moves[makespan] == NO_PLAN)
        makespan++;
    for (int deadline = NO_DEADLINE; deadline <= unhurried; deadline++) {
        const bool met = deadline == NO_DEADLINE || deadline >= makespan;
        const answer earliest = proven(state, puzzle, true, deadline);
        assert_int_equal(earliest.rounds, met ? makespan : NO_PLAN);
        assert_int_equal(earliest.moves, met ? moves[makespan] : NO_PLAN);
        if (deadline != NO_DEADLINE)
            assert_int_equal(proven(state, puzzle, false, deadline).moves, moves[deadline]);
    }
    return makespan < unhurried;
}

/* A deadline seldom costs moves on so small a board, so past the first puzzles only those are tried
 * where the planner says that it does. */
static void every_aim_agrees_with_brute_force(void **state) {
    uint64_t seed = 6;
    int costly[2] = {0};
    for (int i = 0; i < 30000; i++) {
        uint8_t cells[MOST_CELLS];
        const int32_t rows = 1 + draw(&seed, 3);
        const toyshift_puzzle puzzle = shuffled_puzzle(&seed, rows, MOST_CELLS / rows, cells);
        const int64_t least = solved(SOLVER(0), &puzzle)->moves;
        set_aim(SOLVER(0), true, NO_DEADLINE);
        if (least >= 0 && (i < 600 || planned(SOLVER(0), TOYSHIFT_ROUNDS)->moves > least))
            costly[has_eithers(&puzzle)] += compare_with_force(state, &puzzle, least);
    }
    assert_in_range(costly[false], 50, 30000);
    assert_in_range(costly[true], 50, 30000);
}

static void without_following_the_bound_agrees_with_brute_force(void **state) {
    uint64_t seed = 10;
    int over[2] = {0}; /* plans by how many rounds they are above the least */
    for (int i = 0; i < 1500; i++) {
        uint8_t cells[MOST_CELLS];
        const int32_t rows = 1 + draw(&seed, 3);
        const toyshift_puzzle puzzle = shuffled_puzzle(&seed, rows, MOST_CELLS / rows, cells);
        const int64_t least = solved(SOLVER(0), &puzzle)->moves;
        if (least < 0)
            continue;
        int64_t moves[MOST_ROUNDS];
        int makespan = 0;
        const int unhurried = moves_by_force(&puzzle, true, least, moves);
        while (moves[makespan] == NO_PLAN)
            makespan++;
        env_of(SOLVER(0))->limit[TS_ROOM_PER_TOY] = i % 2 ? 1 : INT32_MAX;
        const bounded earliest = without_following(state, &puzzle, true);
        assert_in_range(makespan, earliest.at_least, earliest.rounds);
        assert_in_range(earliest.rounds - earliest.at_least, 0, 1);
        over[earliest.rounds - makespan]++;

        const bounded shortest = without_following(state, &puzzle, false);
        assert_int_equal(shortest.moves, least);
        assert_in_range(unhurried, shortest.at_least, shortest.rounds);
    }
    assert_in_range(over[1], 1, over[0] / 10);
}

/* ---- Larger boards, where the proofs are the judge ---- */

typedef struct {
    int costly, tolled, relaxed, dispatched;
} tally;

static bool needed_no_network(toyshift_solver *solver) {
    const int64_t *count = env_of(solver)->count;
    return count[TS_RELAXATIONS] && !count[TS_DEADLINES];
}

/* Tries the makespan, and the deadlines around it and around the fewest rounds. */
static void prove_deadlines(void **state, const toyshift_puzzle *puzzle, tally *seen) {
    const int64_t least = solved(SOLVER(0), puzzle)->moves;
    if (least <= 0)
        return;
    const answer earliest = proven(state, puzzle, true, NO_DEADLINE);
    seen->relaxed += earliest.moves > least && env_of(SOLVER(0))->count[TS_RELAXATIONS];
    seen->dispatched += earliest.moves > least && needed_no_network(SOLVER(0));
    const int64_t unhurried = fewest_rounds(SOLVER(0));
    assert_int_equal(proven(state, puzzle, false, earliest.rounds - 1).moves, NO_PLAN);
    assert_int_equal(proven(state, puzzle, false, unhurried).moves, least);
    if (earliest.rounds < unhurried)
        assert_in_range(proven(state, puzzle, false, unhurried - 1).moves, least + 1,
                        earliest.moves);
    seen->costly += earliest.moves > least;
    seen->tolled += earliest.tolls > 0;
}

/* Keeps one tally for boards without ? cells, and one for those with them. */
static void prove_crowded_boards(void **state, tally seen[2]) {
    uint64_t seed = 7;
    for (int i = 0; i < 1000; i++) {
        uint8_t cells[20 * 20];
        const int32_t rows = 3 + draw(&seed, 18), cols = 3 + draw(&seed, 18);
        const toyshift_puzzle puzzle = shuffled_puzzle(&seed, rows, cols, cells);
        prove_deadlines(state, &puzzle, &seen[has_eithers(&puzzle)]);
    }
}

static void crowded_boards_have_proofs(void **state) {
    tally seen[2] = {0};
    prove_crowded_boards(state, seen);
    for (int eithers = 0; eithers < 2; eithers++) {
        assert_in_range(seen[eithers].costly, 50, 1000);
        assert_in_range(seen[eithers].tolled, 20, 1000);
    }
}

/* A crowd crosses a wall by two doors, of which one is out of its way. */
static void long_queues_have_proofs(void **state) {
    enum { ROWS = 30, COLS = 17, PUZZLES = 24 };
    uint64_t seed = 8;
    tally seen = {0};
    for (int i = 0; i < PUZZLES; i++) {
        uint8_t cells[ROWS][COLS] = {0};
        const int32_t toys = 50 + draw(&seed, 90), far = ROWS - 1 - draw(&seed, 8);
        for (int32_t row = 0; row < ROWS; row++)
            cells[row][COLS / 2] = row == i % 8 || row == far ? 0 : TOYSHIFT_WALL;
        for (int32_t toy = 0; toy < toys; toy++) {
            cells[toy / 8][toy % 8] = TOYSHIFT_START;
            cells[toy / 8][COLS - 1 - toy % 8] = TOYSHIFT_TARGET;
        }
        for (int32_t eithers = i % 2 * 40; eithers > 0; eithers--) {
            uint8_t *cell = &cells[draw(&seed, ROWS)][draw(&seed, COLS)];
            *cell = *cell == TOYSHIFT_WALL ? *cell : (*cell & TOYSHIFT_START) | TOYSHIFT_EITHER;
        }
        prove_deadlines(state, &(toyshift_puzzle){ROWS, COLS, cells[0], NULL}, &seen);
        assert_true(fewest_rounds(SOLVER(0)) > 32);
    }
    assert_int_equal(seen.costly, PUZZLES);
    assert_int_equal(seen.tolled, PUZZLES);
}

static void short_waves_have_proofs(void **state) {
    int64_t *limit = env_of(SOLVER(0))->limit;
    limit[TS_PUSH_PERCENT] = 0;
    limit[TS_EAGER_WAVES] = 2;
    crowded_boards_have_proofs(state);
    long_queues_have_proofs(state);
}

/* ---- The static flow ---- */

static void static_flows_agree_with_brute_force_and_have_proofs(void **state) {
    env_of(SOLVER(0))->limit[TS_LEAST_OVERLOAD] = 1;
    env_of(SOLVER(0))->limit[TS_MOST_BOUND_WORK] = 0;
    every_aim_agrees_with_brute_force(state);
    crowded_boards_have_proofs(state);
    without_following_the_bound_agrees_with_brute_force(state);
}

static void doors_give_the_same_answers_with_a_static_flow_and_without(void **state) {
    ts_env *env = env_of(SOLVER(0));
    env->limit[TS_LEAST_OVERLOAD] = 1;
    uint64_t seed = 13;
    int cuts = 0, plans = 0, parities = 0;
    for (int i = 0; i < 120; i++) {
        uint8_t cells[16 * 16];
        const toyshift_puzzle puzzle = door_puzzle(&seed, 8 + i % 9, cells);
        solved(SOLVER(0), &puzzle);
        env->limit[TS_CUT_WAVES] = 0;
        const int64_t unhurried = fewest_rounds(SOLVER(0));
        const answer long_way = proven(state, &puzzle, true, NO_DEADLINE);
        const bounded spaced = without_following(state, &puzzle, true);
        assert_int_equal(env->count[TS_STATIC_WAVES], 0);

        env->limit[TS_CUT_WAVES] = i % 4 ? 40 : 2;
        const answer short_way = proven(state, &puzzle, true, NO_DEADLINE);
        cuts += env->count[TS_BY_STATIC_CUT] > 0;
        plans += env->count[TS_BY_STATIC_FLOW] > 0;
        assert_int_equal(short_way.rounds, long_way.rounds);
        assert_int_equal(short_way.moves, long_way.moves);
        assert_int_equal(fewest_rounds(SOLVER(0)), unhurried);
        assert_in_range(without_following(state, &puzzle, true).rounds, spaced.at_least,
                        spaced.rounds + 1);
        without_following(state, &puzzle, false);
        parities += toyshift_plan_outline(SOLVER(0))->proof.has_parity;
        prove_deadlines(state, &puzzle, &(tally){0});
    }
    assert_in_range(cuts, 50, 120);
    assert_in_range(plans, 20, 120);
    assert_in_range(parities, 50, 120);
}

/* The left quarter is full, and must pass one door. */
static void a_long_queue_is_judged_with_no_network(void **state) {
    enum { SIDE = 40, TOYS = SIDE * SIDE / 4 };
    static uint8_t cells[SIDE][SIDE];
    for (int32_t row = 0; row < SIDE; row++) {
        memset(cells[row], TOYSHIFT_START, SIDE / 4);
        memset(cells[row] + SIDE - SIDE / 4, TOYSHIFT_TARGET, SIDE / 4);
        cells[row][SIDE / 2] = row == SIDE / 2 ? 0 : TOYSHIFT_WALL;
    }
    const toyshift_puzzle puzzle = {SIDE, SIDE, cells[0], NULL};
    ts_env *env = env_of(SOLVER(0));
    env->limit[TS_MOST_SLOTS] = (int64_t)SIDE * SIDE * TOYS * 9 / 10;
    solved(SOLVER(0), &puzzle);
    assert_int_equal(proven(state, &puzzle, false, TOYS + SIDE / 2 - 1).moves, NO_PLAN);
    set_aim(SOLVER(0), true, NO_DEADLINE);
    assert_int_equal(toyshift_plan(SOLVER(0), TOYSHIFT_ROUNDS), TOYSHIFT_TOO_LARGE);
    assert_int_equal(env->count[TS_MATCHING_WAVES], 0);
}

/* ---- The relaxation for roomy boards ---- */

/* Each of these would be too crowded for it, so it both succeeds and fails. */
static void relaxations_agree_with_brute_force_and_have_proofs(void **state) {
    env_of(SOLVER(0))->limit[TS_ROOM_PER_TOY] = 1;
    every_aim_agrees_with_brute_force(state);
    long_queues_have_proofs(state);
    tally seen[2] = {0};
    prove_crowded_boards(state, seen);
    for (int eithers = 0; eithers < 2; eithers++) {
        assert_in_range(seen[eithers].relaxed, 20, seen[eithers].costly - 1);
        assert_in_range(seen[eithers].dispatched, 10, seen[eithers].relaxed - 1);
    }
}

static void roomy_boards_meet_the_relaxation(void **state) {
    ts_env *env = env_of(SOLVER(0));
    const int64_t room = env->limit[TS_ROOM_PER_TOY];
    uint64_t seed = 9;
    int costly = 0, relaxed = 0;
    for (int i = 0; i < 200; i++) {
        uint8_t cells[40 * 40];
        const toyshift_puzzle puzzle = roomy_puzzle(&seed, 40, cells);
        const int64_t least = solved(SOLVER(0), &puzzle)->moves;
        if (least < 0)
            continue;
        env->limit[TS_ROOM_PER_TOY] = INT32_MAX;
        const int64_t unhurried = fewest_rounds(SOLVER(0));
        const answer long_way = proven(state, &puzzle, true, NO_DEADLINE);
        assert_int_equal(env->count[TS_TRIP_STEPS], 0);

        env->limit[TS_ROOM_PER_TOY] = room;
        const answer short_way = proven(state, &puzzle, true, NO_DEADLINE);
        costly += short_way.moves > least;
        relaxed += short_way.moves > least && env->count[TS_RELAXATIONS];
        assert_int_equal(short_way.rounds, long_way.rounds);
        assert_int_equal(short_way.moves, long_way.moves);
        assert_int_equal(fewest_rounds(SOLVER(0)), unhurried);
        prove_deadlines(state, &puzzle, &(tally){0});
    }
    assert_in_range(costly, 50, 200);
    assert_in_range(relaxed, costly * 9 / 10, costly);
}

/* Long trips lead past toys that have already arrived, which must make way without delay. */
static void scattered_toys_need_no_network(void **state) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        const toyshift_puzzle puzzle = generated("sparse", 90, 90, seed);
        solved(SOLVER(0), &puzzle);
        int64_t rounds = 0;
        if (seed % 2)
            rounds = proven(state, &puzzle, true, NO_DEADLINE).rounds;
        else
            rounds = without_following(state, &puzzle, true).rounds;
        assert_true(rounds > 15 && needed_no_network(SOLVER(0)));
    }
}

static void an_assignment_may_give_up_anywhere(void **state) {
    ts_env *env = env_of(SOLVER(0));
    const toyshift_puzzle puzzle = generated("sparse", 40, 40, 1);
    solved(SOLVER(0), &puzzle);
    const answer right = proven(state, &puzzle, true, NO_DEADLINE);
    static const int budgets[] = {TS_TRIP_WORK, TS_MOST_TRIP_WORK, TS_MOST_TRIPS};
    for (size_t i = 0; i < COUNT(budgets); i++) {
        int64_t *limit = &env->limit[budgets[i]];
        const int64_t usual = *limit;
        *limit = -1;
        do {
            assert_true((*limit += *limit / 64 + 1) < usual);
            solved(SOLVER(0), &puzzle);
            assert_int_equal(proven(state, &puzzle, true, NO_DEADLINE).moves, right.moves);
        } while (!env->count[TS_RELAXATIONS]);
        assert_true(*limit > 0);
        *limit = usual;
    }
}

static void the_network_follows_the_toys_and_not_the_area(void **state) {
    const toyshift_puzzle puzzle = generated("sparse", 300, 300, 1);
    const int64_t least = solved(SOLVER(0), &puzzle)->moves;
    env_of(SOLVER(0))->limit[TS_MOST_SLOTS] = (int64_t)300 * 300 * 20;
    const answer earliest = proven(state, &puzzle, true, NO_DEADLINE);
    assert_true(earliest.rounds > 40 && earliest.moves > least);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SOLVER_TEST(every_aim_agrees_with_brute_force),
        SOLVER_TEST(without_following_the_bound_agrees_with_brute_force),
        SOLVER_TEST(crowded_boards_have_proofs),
        SOLVER_TEST(long_queues_have_proofs),
        SOLVER_TEST(short_waves_have_proofs),
        SOLVER_TEST(static_flows_agree_with_brute_force_and_have_proofs),
        SOLVER_TEST(doors_give_the_same_answers_with_a_static_flow_and_without),
        SOLVER_TEST(a_long_queue_is_judged_with_no_network),
        SOLVER_TEST(relaxations_agree_with_brute_force_and_have_proofs),
        SOLVER_TEST(roomy_boards_meet_the_relaxation),
        SOLVER_TEST(scattered_toys_need_no_network),
        SOLVER_TEST(an_assignment_may_give_up_anywhere),
        SOLVER_TEST(the_network_follows_the_toys_and_not_the_area),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
