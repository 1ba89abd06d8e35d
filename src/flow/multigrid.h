/* Solves a grid from the solution of the next coarser one: multigrid's nested iteration, with waves
 * as the smoother. Where the coarse grid is a true picture, the imbalance that it leaves is local,
 * even if toys travel far. Where walls make it false, this gives up. */
#ifndef TS_MULTIGRID_H
#define TS_MULTIGRID_H

#include "flow/wave.h"

/* The most that the arena's `used` can reach while this method runs. */
uint64_t ts_multigrid_memory(const ts_env *env, ts_grid grid, ts_arena arena);

toyshift_status ts_solve_multigrid(ts_job *job, ts_grid *grid, ts_arena arena);

#endif
