/* Whole trips, one toy at a time.
 *
 * A cell that still has load entering but none leaving is empty. Walking back along the load from
 * there leads to a toy, which is brought in. Nothing crosses that cell again, so no toy is picked
 * up twice.
 *
 * The load is kept as each cell's gain along each axis: what enters, less what leaves. A straight
 * leg of a walk then changes only the gains at its two ends, and it reaches back as far as the
 * gains add up to more than 0. So the time is linear in the cells, plus logarithmic for each leg,
 * however many moves that has. */
#ifndef TS_PATHS_H
#define TS_PATHS_H

#include "plan/paths/sums.h"
#include "plan/traffic.h"

typedef struct {
    ts_env *env;
    const ts_board *board;
    int64_t moves, left;
    const int32_t *load[TS_AXES]; /* before the first trip, signed as a solution's flow */
    int32_t spacing;              /* in `load`, from one cell's entry to the next */
    ts_sums gains[TS_AXES];
    uint8_t *links; /* how `load` joins each cell to its neighbours; paths.c has the bits */
    int32_t *ready; /* a stack of cells with no load leaving */
    int32_t ready_count;
    toyshift_cell *walk;    /* the cells at which the walk back starts, turns and meets toys */
    toyshift_cell *corners; /* of the current trip, with its start and end */
    size_t corner_count;
    size_t leg; /* for single moves: the corner that the toy is heading for */
    toyshift_cell move[2];
} ts_paths;

void ts_paths_take(ts_paths *paths, ts_arena *arena, const ts_board *board);

/* Begins on the whole of a solution, or takes over what is left of some traffic. Resuming changes
 * the traffic's loads and goes on reading them, so the caller must leave them alone. */
void ts_paths_begin(ts_paths *paths, ts_env *env, const ts_solution *solution);
void ts_paths_resume(ts_paths *paths, ts_traffic *traffic);

toyshift_status ts_next_path(ts_paths *paths, toyshift_step *step);

/* The trips of ts_next_path, a move at a time. */
toyshift_status ts_next_move(ts_paths *paths, toyshift_step *step);

#endif
