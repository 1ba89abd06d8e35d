/* The flow problem at one scale: the board itself, or the board seen in blocks.
 *
 * Two invariants hold from the moment a grid has heights:
 *   1. The heights of linked cells differ by at most 1; by exactly 1 if the grid has no room.
 *   2. Flow only runs one level downhill.
 * What remains is to balance every cell. A balanced cell keeps no toy beyond its needs if it is
 * below height 0, fills its room if it is above, and may do anything between at 0. A cell that
 * keeps more has an excess, and one that keeps less a deficit. With all cells balanced, the cost of
 * the flow equals the bound that the heights give, so both are optimal. */
#ifndef TS_GRID_H
#define TS_GRID_H

#include "base/env.h"
#include "board/direction.h"
#include "flow/problem.h"

/* The bits of `edges`, for the edge along each axis. TS_FORTH and TS_BACK go stale as the heights
 * move, so whatever reads them (a warm start, the building of tiles) marks them first. */
#define TS_LINKED(axis) (1U << (axis))
#define TS_FORTH(axis) (4U << 2 * (axis)) /* flow may run from the owner to its neighbour */
#define TS_BACK(axis) (8U << 2 * (axis))  /* flow may run from the neighbour to the owner */

/* Each array is padded after the last cell. The first extra element stands in for the cells that a
 * block on the rim lacks, and the rest let a tile on the rim read whole rows. */
enum { TS_PADDING_CELLS = 8 };

typedef struct {
    int32_t rows, cols, size;
    bool walled; /* some neighbours are not linked */
    uint8_t *edges;
    int32_t *height;
    ts_amount *flow[TS_AXES];
    ts_amount *kept; /* toys that stay in the cell beyond its needs; negative if it is short */
    ts_amount *room; /* how many it may keep; NULL if the problem has no room */
} ts_grid;

static inline int32_t ts_grid_stride(const ts_grid *grid, int axis) {
    return axis == TS_ACROSS ? 1 : grid->cols;
}

/* The fewest and the most toys that a balanced cell keeps. */
static inline ts_amount ts_least_kept(const ts_grid *grid, ptrdiff_t cell) {
    return grid->room ? grid->room[cell] & -(grid->height[cell] > 0) : 0;
}

static inline ts_amount ts_most_kept(const ts_grid *grid, ptrdiff_t cell) {
    return grid->room ? grid->room[cell] & -(grid->height[cell] >= 0) : 0;
}

ts_grid ts_grid_take(ts_arena *arena, int32_t rows, int32_t cols, bool with_room);
void ts_grid_from_problem(ts_grid *grid, ts_problem problem);

/* Sums the 2x2 blocks of `fine`. Blocks are linked wherever any of their cells are. */
void ts_grid_coarsen(const ts_grid *fine, ts_grid *coarse);

void ts_clear_flow(ts_grid *grid);

#endif
