/* Tries the methods in turn, from the one that suits the fewest boards to the one that suits all.
 * Each is exact, and each but the last gives up early on a board that would take it long. */
#include "flow/flow.h"

#include "flow/assignment.h"
#include "flow/check.h"
#include "flow/line.h"
#include "flow/multigrid.h"
#include "flow/scaling.h"

#include <stdlib.h>

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

/* The most memory that any board of this shape needs. */
static uint64_t flow_memory(const ts_env *env, const ts_board *board) {
    ts_arena arena = {0};
    const ts_grid grid = ts_grid_take(&arena, board->rows, board->cols, true);
    const uint64_t multigrid = ts_multigrid_memory(env, grid, arena);
    if (ts_is_line(&grid))
        return multigrid;
    return larger(multigrid,
                  larger(ts_assignment_memory(env, &grid, arena), ts_scaling_memory(grid, arena)));
}

static ts_solution read_solution(const ts_board *board, const ts_grid *grid) {
    const int32_t *across = grid->flow[TS_ACROSS], *down = grid->flow[TS_DOWN], size = grid->size;
    int64_t moves = 0;
    for (int32_t i = 0; i < size; i++)
        moves += (uint32_t)(abs(across[i]) + abs(down[i]));
    const uint8_t *restrict cells = board->cells;
    int32_t *restrict height = grid->height;
    for (int32_t i = 0; grid->walled && i < size; i++)
        height[i] &= -!(cells[i] & TOYSHIFT_WALL);
    return (ts_solution){moves, grid->height, {across, down}};
}

toyshift_status ts_solve_flow(ts_env *env, const ts_board *board, ts_buffer *memory,
                              ts_solution *solution) {
    ts_arena arena = {.used = flow_memory(env, board)};
    TS_TRY(ts_arena_open(env, memory, &arena));
    ts_grid grid = ts_grid_take(&arena, board->rows, board->cols, board->eithers > 0);
    ts_grid_from_board(&grid, board);
    ts_job job = {
        .env = env,
        .board = board,
        .kernels =
            board->size < env->limit[TS_VECTOR_CELLS] ? &ts_portable_kernels : ts_choose_kernels(),
        .budget = env->limit[grid.walled ? TS_WALLED_WORK : TS_OPEN_WORK] * board->size,
    };
    TS_TRY(ts_solve_by_assignment(&job, &grid, arena));
    if (job.end == TS_GAVE_UP)
        TS_TRY(ts_solve_multigrid(&job, &grid, arena));
    if (job.end == TS_GAVE_UP)
        TS_TRY(ts_solve_by_scaling(&job, &grid, arena));
    *solution = job.end == TS_SOLVED ? read_solution(board, &grid) : (ts_solution){.moves = -1};
    assert(job.end == TS_IMPOSSIBLE || ts_is_certified(board, solution));
    return TOYSHIFT_OK;
}
