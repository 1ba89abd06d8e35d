/* Plans of every kind: that they are legal, and that they are as good as the docs say. */
#include "support.h"

#include <stdlib.h>
#include <string.h>

static void every_kind_replays(void **state) {
    uint64_t seed = 4;
    for (int i = 0; i < 3000; i++) {
        uint8_t cells[20 * 20];
        const int32_t rows = 1 + draw(&seed, 20), cols = 1 + draw(&seed, 20);
        const toyshift_puzzle puzzle = random_puzzle(&seed, rows, cols, cells);
        for (int j = 0; j < 2; j++) {
            assert_ok(toyshift_set_option(SOLVER(j), TOYSHIFT_SPARE, i % 3 == 0));
            assert_ok(toyshift_set_option(SOLVER(j), TOYSHIFT_MAX_TONES, i % 4));
        }
        assert_ok(toyshift_set_option(SOLVER(0), TOYSHIFT_FEWEST_ROUNDS, i % 5 == 0));
        solved(SOLVER(0), &puzzle);
        for (toyshift_kind kind = TOYSHIFT_MOVES; kind <= TOYSHIFT_TWEEZERS; kind++)
            assert_plan_optimal(SOLVER(0), SOLVER(1), &puzzle, kind);
    }
}

static void written_plans_read_back(void **state) {
    static text file;
    uint64_t seed = 5;
    for (int i = 0; i < 1200; i++) {
        uint8_t cells[9 * 9];
        const int32_t rows = 1 + draw(&seed, 9), cols = 1 + draw(&seed, 9);
        const toyshift_puzzle puzzle = random_puzzle(&seed, rows, cols, cells);
        const toyshift_format format = (toyshift_format)(i % 3);
        const toyshift_kind kind =
            format == TOYSHIFT_MAPF ? TOYSHIFT_ROUNDS : (toyshift_kind)(1 + i % 4);
        assert_ok(toyshift_set_option(SOLVER(0), TOYSHIFT_CERTIFICATE, draw(&seed, 2)));
        solved(SOLVER(0), &puzzle);
        set_text(&file, "");
        assert_ok(toyshift_write(SOLVER(0), format, kind, NULL, write_text, &file));

        file.piece = (size_t)draw(&seed, 5);
        toyshift_reader *reader = toyshift_reader_new("plan", read_text, &file, NULL);
        const toyshift_report *report = NULL;
        assert_ok(toyshift_verify_text(SOLVER(1), &puzzle, reader, 1, &report));
        if (report->verdict != TOYSHIFT_OPTIMAL)
            fail_msg("%s\n%s", report->message, file.bytes);
        toyshift_reader_free(reader);
    }
}

static void paths_go_straight_and_leave_toys_alone(void **state) {
    toyshift_puzzle puzzle = generated("sparse", 40, 40, 1);
    solved(SOLVER(0), &puzzle);
    const toyshift_summary *summary = planned(SOLVER(0), TOYSHIFT_PATHS);
    assert_in_range(summary->corners, 1, summary->picked_up);

    /* A toy that is already in place can be gone round, whichever side it stands on. */
    static const char *const puzzles[] = {"11\n00\n\n01\n01", "10\n10\n\n00\n11"};
    for (size_t i = 0; i < COUNT(puzzles); i++) {
        puzzle = parsed(puzzles[i]);
        solved(SOLVER(0), &puzzle);
        assert_int_equal(planned(SOLVER(0), TOYSHIFT_PATHS)->picked_up, 1);
    }
}

static void toys_are_listed_in_the_puzzles_order(void **state) {
    toyshift_puzzle puzzle = parsed("1001\n\n0110");
    puzzle.toys = (const toyshift_cell[]){{0, 3}, {0, 0}};
    solved(SOLVER(0), &puzzle);
    const toyshift_cell expected[] = {{0, 3}, {0, 2}, {0, 0}, {0, 1}};
    assert_memory_equal(planned(SOLVER(0), TOYSHIFT_ROUNDS)->toys, expected, sizeof expected);
}

/* ---- The fewest rounds, by trying every round from every position ---- */

enum { MOST_CELLS = 10, POSITIONS = 1 << MOST_CELLS, UNREACHED = 1000 };

typedef struct {
    const toyshift_puzzle *puzzle;
    unsigned position;
    int *fewest; /* moves, for each position after the round */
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
    for (int to = 0; to < size; to++) {
        const int distance = abs(to / cols - cell / cols) + abs(to % cols - cell % cols);
        if (distance <= 1 && s->puzzle->cells[to] != TOYSHIFT_WALL && !(after >> to & 1))
            try_rounds(s, cell + 1, after | 1U << to, moves + distance);
    }
}

static unsigned cells_with(const toyshift_puzzle *puzzle, uint8_t flag) {
    unsigned mask = 0;
    for (int i = 0; i < puzzle->rows * puzzle->cols; i++)
        mask |= (unsigned)((puzzle->cells[i] & flag) != 0) << i;
    return mask;
}

static int fewest_rounds_by_force(const toyshift_puzzle *puzzle, int64_t moves) {
    const unsigned target = cells_with(puzzle, TOYSHIFT_TARGET);
    const unsigned either = cells_with(puzzle, TOYSHIFT_EITHER);
    int before[POSITIONS], after[POSITIONS];
    for (unsigned p = 0; p < POSITIONS; p++)
        after[p] = p == cells_with(puzzle, TOYSHIFT_START) ? 0 : UNREACHED;
    for (int rounds = 0; rounds <= moves; rounds++) {
        memcpy(before, after, sizeof before);
        for (unsigned p = 0; p < POSITIONS; p++) {
            if ((p & ~either) == target && before[p] == moves)
                return rounds;
            if (before[p] < moves)
                try_rounds(&(round_search){puzzle, p, after}, 0, 0, before[p]);
        }
    }
    return -1;
}

static void fewest_rounds_agree_with_brute_force(void **state) {
    assert_ok(toyshift_set_option(SOLVER(0), TOYSHIFT_FEWEST_ROUNDS, 1));
    uint64_t seed = 6;
    int several = 0;
    for (int i = 0; i < 2500; i++) {
        uint8_t cells[MOST_CELLS];
        const int32_t rows = 1 + draw(&seed, 3);
        const toyshift_puzzle puzzle = random_puzzle(&seed, rows, MOST_CELLS / rows, cells);
        const int64_t moves = solved(SOLVER(0), &puzzle)->moves;
        if (moves < 0)
            continue;
        const int64_t rounds = planned(SOLVER(0), TOYSHIFT_ROUNDS)->steps;
        assert_int_equal(rounds, fewest_rounds_by_force(&puzzle, moves));
        several += rounds > 1;
    }
    assert_in_range(several, 300, 2500);
}

static void only_the_fewest_rounds_have_a_size_limit(void **state) {
    static uint8_t cells[20000] = {TOYSHIFT_START, [2000] = TOYSHIFT_TARGET};
    const toyshift_puzzle puzzle = {1, COUNT(cells), cells, NULL};
    solved(SOLVER(0), &puzzle);
    assert_plan_optimal(SOLVER(0), SOLVER(1), &puzzle, TOYSHIFT_ROUNDS);
    assert_ok(toyshift_set_option(SOLVER(0), TOYSHIFT_FEWEST_ROUNDS, 1));
    assert_int_equal(toyshift_plan(SOLVER(0), TOYSHIFT_ROUNDS), TOYSHIFT_TOO_LARGE);
    assert_non_null(strstr(toyshift_solver_error(SOLVER(0))->message, "quick scheduler"));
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
        SOLVER_TEST(every_kind_replays),
        SOLVER_TEST(written_plans_read_back),
        SOLVER_TEST(paths_go_straight_and_leave_toys_alone),
        SOLVER_TEST(toys_are_listed_in_the_puzzles_order),
        SOLVER_TEST(fewest_rounds_agree_with_brute_force),
        SOLVER_TEST(only_the_fewest_rounds_have_a_size_limit),
        SOLVER_TEST(tweezers_meet_their_targets),
        SOLVER_TEST(lines_that_shift_alike_share_a_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
