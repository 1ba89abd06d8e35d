/* What is behind a toyshift_solver. It begins with its ts_env. */
#ifndef TS_API_SOLVER_H
#define TS_API_SOLVER_H

#include "base/options.h"
#include "formats/writer.h"
#include "plan/planners.h"
#include "verify/verdict.h"

struct toyshift_solver {
    ts_env env;
    ts_option option[TS_OPTION_COUNT];

    ts_board board;
    bool solved, by_search; /* `result` is that of a puzzle, for which plans can be made */
    bool transported;       /* `result` is that of a board of counts */
    ts_solution flow;
    ts_bfs_solution bfs;
    ts_fault fault;
    toyshift_result result;
    ts_buffer work; /* for solving, and then for finding the fault if there is no solution */

    bool planning; /* `plan` has been begun, and has not failed */
    ts_planners planners;
    ts_plan plan;
    toyshift_outline outline;
    ts_replay replay;

    ts_verdict verdict;
    ts_buffer output, scratch;
};

/* Drops the result, the plan and the counters. */
void ts_drop_result(toyshift_solver *solver);

/* Does the same, and takes a copy of the puzzle. */
toyshift_status ts_load_puzzle(toyshift_solver *solver, const toyshift_puzzle *puzzle);

/* Finds the region at fault on a board that has no solution, and gives it to the result. */
toyshift_status ts_explain_impossible(toyshift_solver *solver, toyshift_result *result);

/* What the options come to. */
ts_aim ts_aim_of(const toyshift_solver *solver);
ts_lab ts_lab_of(const toyshift_solver *solver);
bool ts_is_masked(const toyshift_solver *solver);

/* Fails unless the kind is known, and the options allow a plan of it. */
toyshift_status ts_check_request(toyshift_solver *solver, toyshift_kind kind, bool masked);

/* A plan with no steps yet, for the solution in the solver. */
ts_plan ts_describe_solution(toyshift_solver *solver, toyshift_kind kind, ts_aim aim);

/* A task for a planner, with no aim beyond the plan's own. */
ts_task ts_task_for(toyshift_solver *solver, const ts_plan *plan);

/* A writer with the solver's options and memory, and no plan yet. */
toyshift_status ts_open_writer(toyshift_solver *solver, const char *title, toyshift_write_fn *write,
                               void *context, ts_writer *writer);

/* toyshift_write, after toyshift_transport. */
toyshift_status ts_write_transport(toyshift_solver *solver, toyshift_format format,
                                   toyshift_kind kind, const char *title, toyshift_write_fn *write,
                                   void *context);

#endif
