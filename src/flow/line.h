/* Solves a grid of one row or one column outright. Waves would serve it badly: a tile would hold
 * only 8 cells, and its coarser grids would together be as large as itself. */
#ifndef TS_LINE_H
#define TS_LINE_H

#include "flow/grid.h"

/* The points at which a convex function's slope rises by 1, as a max-heap. Zeros are not stored:
 * it acts as if it held any number of them. */
typedef struct {
    ts_amount *values;
    int32_t count;
} ts_breakpoints;

typedef struct {
    ts_grid *grid;
    int axis;
    ts_breakpoints left, right;
} ts_line_solver;

static inline bool ts_is_line(const ts_grid *grid) {
    return grid->rows == 1 || grid->cols == 1;
}

ts_line_solver ts_line_take(ts_arena *arena, ts_grid *grid);

/* Gives the grid heights and a flow that balance every cell, unless it sets `*impossible`. Progress
 * counts the grid's cells as a share of `board_size`. */
toyshift_status ts_solve_line(ts_env *env, ts_line_solver *line, int32_t board_size,
                              bool *impossible);

#endif
