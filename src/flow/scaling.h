/* Capacity scaling, for the boards that coarser grids describe badly. It is after Edmonds and Karp,
 * "Theoretical improvements in algorithmic efficiency for network flow problems" (1972).
 *
 * A coarser grid loses the detours that walls force. This keeps the board and coarsens the amounts
 * instead: each phase rounds all supplies and room to whole lumps, so no thin flow can hold up a
 * large excess. The rounding follows a tour of each region and carries its error along, so each
 * phase leaves the next only local imbalances. The lumps shrink from phase to phase, and the last
 * phase, with lumps of one toy, is the problem itself.
 *
 * There are at most 14 phases, each of some tens of waves over the whole board. */
#ifndef TS_SCALING_H
#define TS_SCALING_H

#include "flow/wave.h"

/* The most that the arena's `used` can reach while this method runs. */
uint64_t ts_scaling_memory(ts_grid grid, ts_arena arena);

/* Needs only the grid's links, and never gives up. */
toyshift_status ts_solve_by_scaling(ts_job *job, ts_grid *grid, ts_arena arena);

#endif
