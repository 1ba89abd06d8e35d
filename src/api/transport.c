/* The public call for several toys in a cell, and the writing of its answer. */
#include "verify/transport.h"
#include "api/solver.h"
#include "draw/draw.h"

toyshift_status toyshift_transport(toyshift_solver *solver, const toyshift_counts *counts) {
    ts_env *env = &solver->env;
    ts_board *board = &solver->board;
    ts_drop_result(solver);
    TS_TRY(ts_board_load_counts(env, board, counts, solver->option[TOYSHIFT_SPARE].whole));
    toyshift_result result = {.moves = -1, board->rows, board->cols, board->total};
    TS_TRY(ts_solve_counts(env, board, &solver->work, &result));
    TS_TRY(result.heights ? ts_check_transport(env, counts, board->spare, &result)
                          : ts_explain_impossible(solver, &result));
    solver->transported = true;
    solver->result = result;
    return TOYSHIFT_OK;
}

toyshift_status ts_write_transport(toyshift_solver *solver, toyshift_format format,
                                   toyshift_kind kind, const char *title, toyshift_write_fn *write,
                                   void *context) {
    if (kind != TOYSHIFT_NO_PLAN ||
        (format != TOYSHIFT_TEXT && format != TOYSHIFT_JSON && format != TOYSHIFT_SVG))
        return TS_FAIL(&solver->env, TOYSHIFT_INVALID,
                       "counts have no plan of steps, and are written only as text, json or svg");
    const toyshift_result *result = &solver->result;
    const ts_plan plan = {
        .board = &solver->board,
        .aim.deadline = TS_NO_DEADLINE,
        .moves = result->moves,
        .fewest_moves = result->moves,
        .reason = result->reason,
        .fault = result->reason ? &solver->fault : NULL,
        .heights = result->heights,
    };
    ts_writer writer;
    TS_TRY(ts_open_writer(solver, title, write, context, &writer));
    writer.plan = &plan;
    if (format == TOYSHIFT_SVG)
        return ts_write_counts_svg(&writer, result);
    return format == TOYSHIFT_JSON ? ts_write_json(&writer) : ts_write_text(&writer);
}
