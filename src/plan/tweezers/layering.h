/* Reshapes the load so that as much of it as possible is "one axis first, then the other".
 *
 * Imagine that all the load along the first axis is moved at once. The count that this leaves on a
 * cell is its midway count. If every midway count is 0, or 1 on a trap, the plan needs one tweezer
 * step per row and one per column, and no more. A count out of range is brought back along a cycle
 * through two layers of the board, one holding the load along each axis, which are joined at every
 * cell.
 *
 * Cycles are sought within overlapping windows, breadth first by straight legs, with a row of the
 * window in one word. A search therefore takes bounded time. */
#ifndef TS_LAYERING_H
#define TS_LAYERING_H

#include "base/bitset.h"
#include "plan/paths/paths.h"

enum { TS_WINDOW = 64, TS_MOST_LEGS = 24 };

typedef uint64_t ts_window_mask[TS_WINDOW];

typedef struct {
    int32_t *midway;
    ts_traffic *traffic;
    int first_axis;

    int32_t corner, rows, cols;         /* of the window; the first is a cell of the board */
    ts_window_mask open[TS_DIRECTIONS]; /* one more toy can go that way, or one fewer come back */
    ts_window_mask turn[TS_AXES];       /* a cycle can turn onto that axis */
    ts_window_mask faults;              /* the counts that were out of range */
    ts_window_mask starts[TS_MOST_LEGS + 1]; /* where each leg of the search may begin */
} ts_layering;

static inline bool ts_out_of_range(int32_t midway, uint8_t flags) {
    return (uint32_t)midway > (flags & TOYSHIFT_NO_TRAP ? 0U : 1U);
}

void ts_layering_take(ts_layering *layering, ts_arena *arena, const ts_board *board);
toyshift_status ts_layer_load(ts_layering *layering, ts_traffic *traffic, int first_axis);

/* Replaces the whole load by that of whole trips, each pulled as straight as the walls allow. That
 * reaches beyond any window. It overwrites the paths, and a set of the cells for each axis. */
toyshift_status ts_straighten_load(ts_traffic *traffic, ts_paths *paths, const ts_bitset *walls);

#endif
