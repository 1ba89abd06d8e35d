/* Steps with the fewest moves, for any puzzle.
 *
 * The plan sweeps the rows, then the columns, and so on. In a sweep, each line takes its toys as
 * far along their load as there are traps. Layering the load is what makes the first two sweeps do
 * nearly everything. Once sweeps no longer carry toys together, or look at too many cells for the
 * moves that they make, the rest go one at a time, each held all the way; that also takes them
 * round corners that have no trap. So the work is linear in the cells and the moves.
 *
 * With a short *reach*, toys go only so many cells in a sweep. They are held more often, but they
 * travel alike, so that many more share each step. The reach doubles whenever none do. */
#ifndef TS_SHORTEST_H
#define TS_SHORTEST_H

#include "plan/tweezers/batch.h"
#include "plan/tweezers/layering.h"

/* The places of a line from `first` to before `end`. */
typedef struct {
    int32_t first, end;
} ts_interval;

typedef struct {
    ts_batch *batch;
    int32_t reach; /* the most cells that a toy goes in one sweep; 0 once there are only trips */
    ts_traffic traffic;
    ts_layering layering;
    ts_paths paths;
    ts_bitset walls[TS_AXES];    /* for ts_straighten_load */
    int32_t *from, *to;          /* the places of the toys of a line */
    ts_interval *awake[TS_AXES]; /* for each line; no toy outside it has load along the line */
    int64_t work;                /* cells at which the sweeps have looked */
    int64_t sweep;               /* even ones take the rows */
    int64_t layered;             /* the last sweep for which the load was layered */
    int64_t layer_at;            /* it is not layered again until only so many moves are left */
    int unshared;                /* the sweeps in a row in which no step has carried two toys */
} ts_shortest;

void ts_shortest_take(ts_shortest *shortest, ts_arena *arena, ts_batch *batch);

/* With a reach of 0 there are no sweeps, and each toy that moves is held just once. */
toyshift_status ts_shortest_begin(ts_shortest *shortest, const ts_solution *solution,
                                  int32_t reach);

/* Plays a sweep or a trip, which takes at most ts_script_pass entries. Some moves must be left. */
toyshift_status ts_shortest_advance(ts_shortest *shortest);

#endif
