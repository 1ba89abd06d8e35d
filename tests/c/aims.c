#include "api/solver.h"

#include "aims.h"

#include <string.h>

toyshift_puzzle shuffled_puzzle(uint64_t *seed, int32_t rows, int32_t cols, uint8_t *cells) {
    const int32_t size = rows * cols, walls = draw(seed, 25), toys = 15 + draw(seed, 60);
    const int32_t eithers = draw(seed, 2) ? 0 : draw(seed, 50);
    scatter_cells(seed, walls, toys, cells, size);
    for (int32_t a = 0; a < size; a++)
        exchange_targets(&cells[a], &cells[draw(seed, a + 1)]);
    scatter_eithers(seed, eithers, cells, size);
    return (toyshift_puzzle){rows, cols, cells, NULL};
}

toyshift_puzzle roomy_puzzle(uint64_t *seed, int32_t side, uint8_t *cells) {
    const int32_t size = side * side, toys = 2 + draw(seed, 40),
                  spare = draw(seed, 2) * draw(seed, toys);
    const int32_t counts[] = {draw(seed, size / 5), toys, toys - spare,
                              spare + draw(seed, 2 * spare + 1)};
    static const uint8_t flags[] = {TOYSHIFT_WALL, TOYSHIFT_START, TOYSHIFT_TARGET,
                                    TOYSHIFT_EITHER};
    memset(cells, 0, (size_t)size);
    for (size_t kind = 0; kind < COUNT(flags); kind++)
        for (int32_t left = counts[kind]; left > 0;) {
            uint8_t *cell = &cells[draw(seed, size)];
            if (*cell & (flags[kind] | ~TOYSHIFT_START))
                continue;
            *cell |= flags[kind];
            left--;
        }
    return (toyshift_puzzle){side, side, cells, NULL};
}

toyshift_puzzle door_puzzle(uint64_t *seed, int32_t side, uint8_t *cells) {
    const int32_t width = 1 + draw(seed, side / 3), percent = 30 + draw(seed, 71);
    memset(cells, 0, (size_t)side * (size_t)side);
    for (int32_t col = width; col < side - width; col += 2 + draw(seed, side))
        for (int32_t row = 0, door = draw(seed, side), other = draw(seed, 2 * side); row < side;
             row++)
            cells[row * side + col] = row == door || row == other ? 0 : TOYSHIFT_WALL;
    for (int32_t row = 0; row < side; row++)
        for (int32_t col = 0; col < width; col++)
            if (draw(seed, 100) < percent) {
                cells[row * side + col] = TOYSHIFT_START;
                cells[row * side + side - 1 - col] = TOYSHIFT_TARGET;
            }
    scatter_eithers(seed, draw(seed, 2) * draw(seed, 15), cells, side * side);
    return (toyshift_puzzle){side, side, cells, NULL};
}

void set_aim(toyshift_solver *solver, bool earliest, int64_t deadline) {
    const toyshift_aim aim = earliest ? TOYSHIFT_AIM_TIME : TOYSHIFT_AIM_UNSTATED;
    assert_ok(toyshift_set_option(solver, TOYSHIFT_MINIMIZE, aim));
    assert_ok(toyshift_set_option(solver, TOYSHIFT_DEADLINE, deadline));
    assert_ok(toyshift_set_option(solver, TOYSHIFT_FEWEST_ROUNDS, 0));
    assert_ok(toyshift_set_option(solver, TOYSHIFT_NO_FOLLOWING, 0));
    assert_ok(toyshift_set_option(solver, TOYSHIFT_CERTIFICATE, 1));
}

int64_t quick_rounds(toyshift_solver *solver) {
    set_aim(solver, false, NO_DEADLINE);
    return planned(solver, TOYSHIFT_ROUNDS)->steps;
}

int64_t fewest_rounds(toyshift_solver *solver) {
    set_aim(solver, false, NO_DEADLINE);
    assert_ok(toyshift_set_option(solver, TOYSHIFT_FEWEST_ROUNDS, 1));
    return planned(solver, TOYSHIFT_ROUNDS)->steps;
}

/* Plans the solved puzzle, and has the other solver read and check the plan. */
static void assert_verdict(void **state, const toyshift_puzzle *puzzle, bool may_be_legal) {
    static text file;
    set_text(&file, "");
    assert_ok(toyshift_write(SOLVER(0), TOYSHIFT_JSON, TOYSHIFT_ROUNDS, NULL, write_text, &file));
    toyshift_reader *reader = toyshift_reader_new("plan", read_text, &file, NULL);
    const toyshift_report *report = NULL;
    /* A plan that a time limit has cut short does not meet its aim, and is only legal. */
    const ts_aim aim = ts_aim_of(SOLVER(0));
    const bool cut_short =
        may_be_legal && SOLVER(0)->option[TOYSHIFT_TIME_LIMIT].given && SOLVER(0)->plan.heuristic;
    /* Without following, the verifier compares with the plan that it would make itself. */
    memcpy(env_of(SOLVER(1))->limit, env_of(SOLVER(0))->limit, sizeof env_of(SOLVER(1))->limit);
    set_aim(SOLVER(1), aim.minimize == TOYSHIFT_AIM_TIME, aim.deadline);
    assert_ok(toyshift_set_option(SOLVER(1), TOYSHIFT_NO_FOLLOWING, aim.no_following));
    assert_ok(toyshift_set_option(SOLVER(1), TOYSHIFT_LEGAL_ONLY, cut_short));
    assert_ok(toyshift_verify_text(SOLVER(1), puzzle, reader, 1, &report));
    toyshift_reader_free(reader);
    toyshift_reset_options(SOLVER(1));
    if (report->verdict != TOYSHIFT_OPTIMAL && (report->verdict != TOYSHIFT_LEGAL || !may_be_legal))
        fail_msg("%s: %s\n%s", report->word, report->message, file.bytes);
}

bounded with_bound(void **state, const toyshift_puzzle *puzzle) {
    assert_verdict(state, puzzle, true);
    const toyshift_outline *outline = toyshift_plan_outline(SOLVER(0));
    assert_non_null(outline->proof.gates);
    return (bounded){toyshift_plan_summary(SOLVER(0))->steps, outline->moves,
                     outline->rounds_at_least, strcmp(outline->status, "legal") == 0};
}

bounded without_following(void **state, const toyshift_puzzle *puzzle, bool earliest) {
    set_aim(SOLVER(0), earliest, NO_DEADLINE);
    assert_ok(toyshift_set_option(SOLVER(0), TOYSHIFT_NO_FOLLOWING, 1));
    const bounded plan = with_bound(state, puzzle);
    assert_int_equal(plan.heuristic, earliest);
    return plan;
}

answer proven(void **state, const toyshift_puzzle *puzzle, bool earliest, int64_t deadline) {
    set_aim(SOLVER(0), earliest, deadline);
    assert_verdict(state, puzzle, false);
    const toyshift_outline *outline = toyshift_plan_outline(SOLVER(0));
    const bool met = outline->moves != NO_PLAN;
    const int64_t rounds = met ? toyshift_plan_summary(SOLVER(0))->steps : NO_PLAN;
    assert_int_equal(outline->proof.prices != NULL, met);
    assert_int_equal(outline->proof.gates != NULL, !met || (earliest && rounds > 0));
    return (answer){rounds, outline->moves, outline->proof.toll_count};
}
