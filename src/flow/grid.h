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

#include "board/board.h"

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
    int32_t *flow[TS_AXES];
    int32_t *kept; /* toys that stay in the cell beyond its needs; negative if it is short */
    int32_t *room; /* how many either-way cells it holds; NULL if the board has none */
} ts_grid;

static inline int32_t ts_grid_stride(const ts_grid *grid, int axis) {
    return axis == TS_ACROSS ? 1 : grid->cols;
}

/* 1 for a toy that is not on a target, -1 for a target with no toy, and otherwise 0. */
static inline int32_t ts_cell_supply(uint8_t flags) {
    return ((flags & TOYSHIFT_START) != 0) - ((flags & TOYSHIFT_TARGET) != 0);
}

/* The fewest and the most toys that a balanced cell keeps. */
static inline int32_t ts_least_kept(const ts_grid *grid, ptrdiff_t cell) {
    return grid->room ? grid->room[cell] & -(grid->height[cell] > 0) : 0;
}

static inline int32_t ts_most_kept(const ts_grid *grid, ptrdiff_t cell) {
    return grid->room ? grid->room[cell] & -(grid->height[cell] >= 0) : 0;
}

ts_grid ts_grid_take(ts_arena *arena, int32_t rows, int32_t cols, bool with_room);
void ts_grid_from_board(ts_grid *grid, const ts_board *board);

/* Sums the 2x2 blocks of `fine`. Blocks are linked wherever any of their cells are. */
void ts_grid_coarsen(const ts_grid *fine, ts_grid *coarse);

void ts_clear_flow(ts_grid *grid);

#endif
