/* Tries the methods in turn, from the one that suits the fewest boards to the one that suits all.
 * Each is exact, and each but the last gives up early on a board that would take it long. */
#include "flow/flow.h"

#include "flow/assignment.h"
#include "flow/line.h"
#include "flow/multigrid.h"
#include "flow/scaling.h"

#include <stdlib.h>

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

/* The most memory that any board of this shape needs. */
static uint64_t flow_memory(const ts_env *env, const ts_problem *problem) {
    ts_arena arena = {0};
    const ts_grid grid = ts_grid_take(&arena, problem->rows, problem->cols, true);
    uint64_t most = ts_multigrid_memory(env, grid, arena);
    if (ts_is_line(&grid))
        return most;
#ifndef TS_WIDE
    most = larger(most, ts_assignment_memory(env, &grid, arena));
#endif
    return larger(most, ts_scaling_memory(grid, arena));
}

/* Leaves the solution in the grid, with walls at height 0, unless it clears `possible`. */
static toyshift_status solve(ts_env *env, const ts_problem *problem, ts_buffer *memory,
                             ts_grid *grid, bool *possible) {
    const int32_t size = problem->size;
    ts_arena arena = {.used = flow_memory(env, problem)};
    TS_TRY(ts_arena_open(env, memory, &arena));
    *grid = ts_grid_take(&arena, problem->rows, problem->cols, problem->has_room);
    ts_grid_from_problem(grid, *problem);
    ts_job job = {
        .env = env,
        .problem = problem,
        .kernels = size < env->limit[TS_VECTOR_CELLS] ? &ts_portable_kernels : ts_choose_kernels(),
        .budget = env->limit[problem->walled ? TS_WALLED_WORK : TS_OPEN_WORK] * size,
        .end = TS_GAVE_UP,
    };
#ifndef TS_WIDE
    TS_TRY(ts_solve_by_assignment(&job, grid, arena));
#endif
    if (job.end == TS_GAVE_UP)
        TS_TRY(ts_solve_multigrid(&job, grid, arena));
    if (job.end == TS_GAVE_UP)
        TS_TRY(ts_solve_by_scaling(&job, grid, arena));
    *possible = job.end == TS_SOLVED;
    const uint8_t *restrict cells = problem->cells;
    int32_t *restrict height = grid->height;
    for (int32_t i = 0; *possible && problem->walled && i < size; i++)
        height[i] &= -!(cells[i] & TOYSHIFT_WALL);
    return TOYSHIFT_OK;
}

static ts_problem problem_of(const ts_board *board) {
    return (ts_problem){
        .rows = board->rows,
        .cols = board->cols,
        .size = board->size,
        .walled = board->walls > 0,
        .has_room = board->start ? board->spare : board->eithers > 0,
        .cells = board->cells,
        .start = board->start,
        .target = board->target,
        .misplaced = board->misplaced,
    };
}

#ifdef TS_WIDE
toyshift_status ts_solve_counts(ts_env *env, const ts_board *board, ts_buffer *memory,
                                toyshift_result *result) {
    const ts_problem problem = problem_of(board);
    ts_grid grid;
    bool possible = false;
    TS_TRY(solve(env, &problem, memory, &grid, &possible));
    if (!possible)
        return TOYSHIFT_OK;
    /* These heights allow for the room that the problem states. Cut off at 0, they prove as much,
     * and allow for any room. */
    for (int32_t i = 0; problem.has_room && i < problem.size; i++)
        grid.height[i] = ts_min(grid.height[i], 0);
    result->heights = grid.height;
    result->right = grid.flow[TS_ACROSS];
    result->down = grid.flow[TS_DOWN];
    return TOYSHIFT_OK;
}
#else
toyshift_status ts_solve_flow(ts_env *env, const ts_board *board, ts_buffer *memory,
                              ts_solution *solution) {
    const ts_problem problem = problem_of(board);
    ts_grid grid;
    bool possible = false;
    TS_TRY(solve(env, &problem, memory, &grid, &possible));
    const int32_t *across = grid.flow[TS_ACROSS], *down = grid.flow[TS_DOWN];
    int64_t moves = 0;
    for (int32_t i = 0; possible && i < problem.size; i++)
        moves += (uint32_t)(abs(across[i]) + abs(down[i]));
    *solution = (ts_solution){possible ? moves : -1, grid.height, {across, down}};
    return TOYSHIFT_OK;
}
#endif
