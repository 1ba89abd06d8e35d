/* Capacity scaling, after Edmonds and Karp, for the boards that coarser grids describe badly.
 *
 * A coarser grid loses the detours that walls force. This keeps the board and thins out the toys
 * instead: phase k has one in 4^k of the toys, targets and either-way cells, and each counts as a
 * lump of 4^k. Every amount in a phase is then a whole number of lumps, so no thin flow can hold up
 * a large excess. The lumps lie evenly, so each phase leaves the next only local imbalances. The
 * last phase is the puzzle itself.
 *
 * There are at most 13 phases, each of some tens of waves over the whole board. */
#ifndef TS_SCALING_H
#define TS_SCALING_H

#include "flow/wave.h"

/* The most that the arena's `used` can reach while this method runs. */
uint64_t ts_scaling_memory(ts_grid grid, ts_arena arena);

/* Needs only the grid's links, and never gives up. */
toyshift_status ts_solve_by_scaling(ts_job *job, ts_grid *grid, ts_arena arena);

#endif
