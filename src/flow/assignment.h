/* Solves an open board with few misplaced toys by matching them to targets, so that all but a few
 * passes of the work follow the toys and not the area.
 *
 * It is the Hungarian method, by shortest augmenting paths, as in Jonker and Volgenant, "A shortest
 * augmenting path algorithm for dense and sparse linear assignment problems". With no walls a
 * distance is a sum of two differences, so it needs no matrix. For n toys that is n^3 steps at
 * worst, and it gives up after a fixed number for each cell. The heights follow from its dual
 * values. */
#ifndef TS_ASSIGNMENT_H
#define TS_ASSIGNMENT_H

#include "flow/wave.h"

/* The most that the arena's `used` can reach while this method runs. */
uint64_t ts_assignment_memory(const ts_env *env, const ts_grid *grid, ts_arena arena);

/* If it gives up, the grid is as it was. */
toyshift_status ts_solve_by_assignment(ts_job *job, ts_grid *grid, ts_arena arena);

#endif
