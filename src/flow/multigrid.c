#include "flow/multigrid.h"

#include "flow/heights.h"
#include "flow/line.h"

static bool has_coarser(const ts_env *env, const ts_grid *grid) {
    return ts_max(grid->rows, grid->cols) > env->limit[TS_COARSEST_SIDE];
}

static ts_grid take_coarser(ts_arena *arena, const ts_grid *grid, bool with_room) {
    return ts_grid_take(arena, (grid->rows + 1) / 2, (grid->cols + 1) / 2, with_room);
}

uint64_t ts_multigrid_memory(const ts_env *env, ts_grid grid, ts_arena arena) {
    for (uint64_t most = 0;; grid = take_coarser(&arena, &grid, true)) {
        ts_arena scratch = arena;
        if (ts_is_line(&grid))
            ts_line_take(&scratch, &grid);
        else
            ts_forest_take(&scratch, &grid);
        most = scratch.used > most ? scratch.used : most;
        if (ts_is_line(&grid) || !has_coarser(env, &grid))
            return most;
    }
}

/* The most toys that a warm start may leave out of balance. The bound also keeps every amount from
 * overflowing: waves never raise the imbalance, and an edge of a downhill flow carries no more than
 * the toys plus the imbalance. */
static ts_total most_imbalance(const ts_job *job, const ts_grid *grid) {
    const int64_t *limit = job->env->limit;
#ifdef TS_WIDE
    const int64_t growth = limit[grid->walled ? TS_WALLED_GROWTH : TS_OPEN_GROWTH];
    return (ts_total)growth * (ts_total)job->problem->misplaced;
#else
    const int32_t cells = job->problem->size;
    const bool coarse_and_walled = grid->walled && grid->size < cells;
    return limit[coarse_and_walled ? TS_MOST_COARSE_IMBALANCE : TS_MOST_IMBALANCE] * cells / 100;
#endif
}

/* Returns false if the coarse solution is no guide. */
static bool start_warm(const ts_job *job, ts_grid *grid, const ts_grid *coarse) {
    job->kernels->refine_heights(grid, coarse);
    if (grid->walled && !ts_clamp_heights(grid, job->env->limit[TS_MOST_SWEEPS]))
        return false;
    ts_round_to_parity(grid);
    return job->kernels->refine_flow(grid, coarse) <= most_imbalance(job, grid);
}

static toyshift_status solve_line(ts_job *job, ts_grid *grid, ts_arena arena) {
    ts_line_solver line = ts_line_take(&arena, grid);
    bool impossible = false;
    TS_TRY(ts_solve_line(job->env, &line, job->problem->size, &impossible));
    job->end = impossible ? TS_IMPOSSIBLE : TS_SOLVED;
    return TOYSHIFT_OK;
}

/* The coarser grids are done with before the waves begin, so both use the same memory. */
toyshift_status ts_solve_multigrid(ts_job *job, ts_grid *grid, ts_arena arena) {
    job->end = TS_SOLVED;
    if (ts_is_line(grid))
        return solve_line(job, grid, arena);
    if (has_coarser(job->env, grid)) {
        ts_arena rest = arena;
        ts_grid coarse = take_coarser(&rest, grid, grid->room != NULL);
        ts_grid_coarsen(grid, &coarse);
        TS_TRY(ts_solve_multigrid(job, &coarse, rest));
        if (job->end == TS_SOLVED && !start_warm(job, grid, &coarse))
            job->end = TS_GAVE_UP;
        if (job->end != TS_SOLVED)
            return TOYSHIFT_OK;
    } else {
        ts_start_cold(grid);
    }
    return ts_balance(job, grid, 1, arena);
}
