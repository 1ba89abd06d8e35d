#include "lab.h"

#include "base/options.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The options that have been set on the solvers, for the second scorer. */
static double option_value[TS_OPTION_COUNT];

void set_both(void **state, toyshift_option option, int64_t value) {
    option_value[option] = (double)value;
    assert_ok(toyshift_set_option(SOLVER(0), option, value));
    assert_ok(toyshift_set_option(SOLVER(1), option, value));
}

void set_figure(void **state, toyshift_option option, double value) {
    option_value[option] = value;
    assert_ok(toyshift_set_real_option(SOLVER(0), option, value));
    assert_ok(toyshift_set_real_option(SOLVER(1), option, value));
}

static toyshift_status next_step_of(void *solver, toyshift_step *step) {
    return toyshift_next_step(solver, step);
}

toyshift_summary verified(void **state, const toyshift_puzzle *puzzle, toyshift_aim aim) {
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

toyshift_summary plan_for(void **state, const toyshift_puzzle *puzzle, toyshift_aim aim) {
    assert_true(solved(SOLVER(0), puzzle)->moves >= 0);
    return verified(state, puzzle, aim);
}

double measure_of(void **state, const toyshift_puzzle *puzzle, toyshift_aim aim) {
    const toyshift_summary plan = plan_for(state, puzzle, aim);
    return aim == TOYSHIFT_AIM_LOSS ? plan.expected_defects : plan.duration;
}

toyshift_puzzle with_lanes(toyshift_puzzle puzzle) {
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

void score_again(toyshift_solver *solver, const toyshift_puzzle *puzzle) {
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
