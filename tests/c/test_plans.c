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

static toyshift_status next_planned(void *solver, toyshift_step *step) {
    return toyshift_next_step(solver, step);
}

/* The verdict on the solver's own plan, if it comes with this proof. */
static toyshift_verdict verdict_with(void **state, const toyshift_puzzle *puzzle, size_t gates) {
    assert_ok(toyshift_plan(SOLVER(0), TOYSHIFT_ROUNDS));
    const toyshift_outline *outline = toyshift_plan_outline(SOLVER(0));
    const toyshift_claim claim = {outline->moves, TOYSHIFT_ROUNDS, next_planned, SOLVER(0)};
    toyshift_proof proof = outline->proof;
    proof.gate_count = gates;
    const toyshift_report *report = NULL;
    assert_ok(toyshift_verify_proof(SOLVER(1), puzzle, &claim, &proof, outline->rounds_at_least,
                                    &report));
    return report->verdict;
}

static void a_proof_is_verified_without_a_file(void **state) {
    const toyshift_puzzle puzzle = parsed("1100\n\n0011");
    for (int i = 0; i < 2; i++)
        assert_ok(toyshift_set_option(SOLVER(i), TOYSHIFT_MINIMIZE, TOYSHIFT_AIM_TIME));
    assert_ok(toyshift_set_option(SOLVER(0), TOYSHIFT_CERTIFICATE, 1));
    solved(SOLVER(0), &puzzle);
    assert_int_equal(verdict_with(state, &puzzle, 1), TOYSHIFT_OPTIMAL);
    assert_int_equal(verdict_with(state, &puzzle, 0), TOYSHIFT_BAD_CERTIFICATE);
}

static void a_held_plan_is_written_like_the_solvers(void **state) {
    static text direct, held;
    const toyshift_puzzle puzzle = parsed("1100\n1000\n\n0011\n0100");
    for (toyshift_format format = 0; format < TOYSHIFT_SEGMENTS; format++) {
        for (int i = 0; i < 2; i++) {
            assert_ok(toyshift_set_option(SOLVER(i), TOYSHIFT_MINIMIZE, TOYSHIFT_AIM_TIME));
            assert_ok(toyshift_set_option(SOLVER(i), TOYSHIFT_CERTIFICATE, 1));
            solved(SOLVER(i), &puzzle);
        }
        set_text(&direct, "");
        set_text(&held, "");
        assert_ok(toyshift_write(SOLVER(0), format, TOYSHIFT_ROUNDS, "t", write_text, &direct));
        for (int miscount = 0; miscount < 2; miscount++) {
            assert_ok(toyshift_plan(SOLVER(0), TOYSHIFT_ROUNDS));
            const toyshift_outline *outline = toyshift_plan_outline(SOLVER(0));
            const toyshift_claim claim = {outline->moves - miscount, TOYSHIFT_ROUNDS, next_planned,
                                          SOLVER(0)};
            assert_int_equal(
                toyshift_write_claim(SOLVER(1), format, &claim, outline, "t", write_text, &held),
                miscount ? TOYSHIFT_INVALID : TOYSHIFT_OK);
            if (!miscount)
                assert_string_equal(held.bytes, direct.bytes);
        }
    }
}

static void the_search_counts_its_positions(void **state) {
    const toyshift_puzzle puzzle = parsed("1100\n\n0011");
    const int32_t expected[] = {1, 1, 2, 1, 1};
    size_t depths = 0;
    solved(SOLVER(0), &puzzle);
    assert_null(toyshift_search_depths(SOLVER(0), &depths));
    assert_ok(toyshift_set_option(SOLVER(0), TOYSHIFT_METHOD, TOYSHIFT_BFS));
    solved(SOLVER(0), &puzzle);
    assert_memory_equal(toyshift_search_depths(SOLVER(0), &depths), expected, sizeof expected);
    assert_int_equal(depths, COUNT(expected));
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

int main(void) {
    const struct CMUnitTest tests[] = {
        SOLVER_TEST(every_kind_replays),
        SOLVER_TEST(written_plans_read_back),
        SOLVER_TEST(a_proof_is_verified_without_a_file),
        SOLVER_TEST(a_held_plan_is_written_like_the_solvers),
        SOLVER_TEST(the_search_counts_its_positions),
        SOLVER_TEST(paths_go_straight_and_leave_toys_alone),
        SOLVER_TEST(toys_are_listed_in_the_puzzles_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
