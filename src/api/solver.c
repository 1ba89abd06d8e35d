/* The public calls that set up a solver, and solve. */
#include "api/solver.h"

#include "board/lanes.h"
#include "verify/heights.h"

#include <string.h>

toyshift_solver *toyshift_solver_new(const toyshift_allocator *allocator) {
    toyshift_solver *solver = ts_handle_new(allocator, sizeof *solver);
    if (solver)
        ts_options_reset(solver->option);
    return solver;
}

void toyshift_solver_free(toyshift_solver *solver) {
    if (!solver)
        return;
    ts_env *env = &solver->env;
    ts_board_free(env, &solver->board);
    ts_planners_free(env, &solver->planners);
    ts_replay_free(env, &solver->replay);
    ts_release(env, &solver->work);
    ts_release(env, &solver->output);
    ts_release(env, &solver->scratch);
    ts_handle_free(env);
}

const toyshift_error *toyshift_solver_error(const toyshift_solver *solver) {
    return &solver->env.error;
}

void toyshift_set_progress(toyshift_solver *solver, toyshift_progress_fn *progress, void *context) {
    solver->env.progress = progress;
    solver->env.progress_context = context;
}

const char *toyshift_counter(const toyshift_solver *solver, size_t index, int64_t *value) {
    static const char *const names[] = {TS_COUNTERS(TS_COUNTER_WORD)};
    for (size_t counter = 0; counter < TS_COUNTER_COUNT; counter++)
        if (solver->env.count[counter] != 0 && index-- == 0) {
            *value = solver->env.count[counter];
            return names[counter];
        }
    return NULL;
}

const int32_t *toyshift_search_depths(const toyshift_solver *solver, size_t *count) {
    *count = solver->solved && solver->by_search ? (size_t)solver->bfs.depths : 0;
    return *count ? solver->bfs.met : NULL;
}

/* ---- Options ---- */

toyshift_status toyshift_set_option(toyshift_solver *solver, toyshift_option option,
                                    int64_t value) {
    return ts_set_whole(&solver->env, solver->option, option, value);
}

toyshift_status toyshift_set_real_option(toyshift_solver *solver, toyshift_option option,
                                         double value) {
    return ts_set_real(&solver->env, solver->option, option, value);
}

void toyshift_reset_options(toyshift_solver *solver) {
    ts_options_reset(solver->option);
}

ts_aim ts_aim_of(const toyshift_solver *solver) {
    return (ts_aim){(toyshift_aim)solver->option[TOYSHIFT_MINIMIZE].whole,
                    solver->option[TOYSHIFT_DEADLINE].whole,
                    solver->option[TOYSHIFT_NO_FOLLOWING].whole};
}

static int32_t limit_of(ts_option option) {
    return option.whole ? (int32_t)option.whole : INT32_MAX;
}

ts_lab ts_lab_of(const toyshift_solver *solver) {
    const ts_option *option = solver->option;
    const int32_t tones = limit_of(option[TOYSHIFT_MAX_TONES]);
    return (ts_lab){
        .transfer_time = option[TOYSHIFT_TRANSFER_TIME].real,
        .site_time = option[TOYSHIFT_SITE_TIME].real,
        .hop_time = option[TOYSHIFT_HOP_TIME].real,
        .transfer_loss = option[TOYSHIFT_TRANSFER_LOSS].real,
        .site_loss = option[TOYSHIFT_SITE_LOSS].real,
        .lifetime = option[TOYSHIFT_LIFETIME].real,
        .max_tones = {ts_min(tones, limit_of(option[TOYSHIFT_MAX_ROW_TONES])),
                      ts_min(tones, limit_of(option[TOYSHIFT_MAX_COL_TONES]))},
        .max_traps = limit_of(option[TOYSHIFT_MAX_TRAPS]),
        .min_spacing = (int32_t)option[TOYSHIFT_MIN_SPACING].whole,
        .lanes = solver->board.lanes,
    };
}

bool ts_is_masked(const toyshift_solver *solver) {
    return solver->option[TOYSHIFT_TRAPS].whole || solver->board.trapless > 0;
}

/* ---- Solving ---- */

void ts_drop_result(toyshift_solver *solver) {
    solver->solved = solver->by_search = solver->transported = false;
    solver->planning = solver->fault.found = false;
    solver->plan.rounds_at_most = 0;
    memset(solver->env.count, 0, sizeof solver->env.count);
}

toyshift_status ts_load_puzzle(toyshift_solver *solver, const toyshift_puzzle *puzzle) {
    ts_drop_result(solver);
    const ts_option *option = solver->option;
    TS_TRY(ts_board_load(&solver->env, &solver->board, puzzle, option[TOYSHIFT_SPARE].whole));
    solver->board.lanes = option[TOYSHIFT_LANES].whole;
    return solver->board.lanes ? ts_add_lanes(&solver->env, &solver->board, puzzle, &solver->work)
                               : TOYSHIFT_OK;
}

static bool is_proven(const ts_board *board, const ts_solution *solution) {
    ts_finding finding;
    return solution->moves < 0 ||
           (ts_flow_costs(board, solution->flow, solution->moves) &&
            ts_check_heights(&finding, board, solution->height, solution->moves));
}

toyshift_status ts_explain_impossible(toyshift_solver *solver, toyshift_result *result) {
    TS_TRY(ts_find_fault(&solver->env, &solver->board, &solver->work, &solver->fault));
    if (!solver->fault.found)
        return TS_FAIL(&solver->env, TOYSHIFT_INTERNAL, "a possible puzzle was not solved");
    result->reason = solver->fault.reason;
    result->region = &solver->fault.region;
    result->hint = solver->fault.hint;
    return TOYSHIFT_OK;
}

toyshift_status toyshift_solve(toyshift_solver *solver, const toyshift_puzzle *puzzle) {
    ts_env *env = &solver->env;
    const ts_board *board = &solver->board;
    TS_TRY(ts_load_puzzle(solver, puzzle));
    toyshift_result result = {.rows = board->rows, .cols = board->cols, .toys = board->toys};
    solver->by_search = solver->option[TOYSHIFT_METHOD].whole == TOYSHIFT_BFS;
    if (solver->by_search) {
        TS_TRY(ts_solve_bfs(env, board, &solver->work, &solver->bfs));
        result.moves = solver->bfs.moves;
    } else {
        TS_TRY(ts_solve_flow(env, board, &solver->work, &solver->flow));
        if (TS_CHECKING && !is_proven(board, &solver->flow))
            return TS_FAIL(env, TOYSHIFT_INTERNAL, "the answer failed its certificate");
        result.moves = solver->flow.moves;
        result.heights = result.moves < 0 ? NULL : solver->flow.height;
    }
    if (result.moves < 0)
        TS_TRY(ts_explain_impossible(solver, &result));
    solver->solved = true;
    solver->result = result;
    return TOYSHIFT_OK;
}

const toyshift_result *toyshift_solver_result(const toyshift_solver *solver) {
    return solver->solved || solver->transported ? &solver->result : NULL;
}

toyshift_status toyshift_fewest_moves(const toyshift_puzzle *puzzle, int64_t *moves) {
    toyshift_solver *solver = toyshift_solver_new(NULL);
    const toyshift_status status = solver ? toyshift_solve(solver, puzzle) : TOYSHIFT_NO_MEMORY;
    if (status == TOYSHIFT_OK)
        *moves = solver->result.moves;
    toyshift_solver_free(solver);
    return status;
}
