/* Passes between a grid's arrays and its tiles' masks. One row of a tile is one vector. */
#ifndef TS_CELLS_H
#define TS_CELLS_H

#include "flow/kernels/loops.h"
#include "flow/tiles.h"

/* 1 << col, as a table, which a compiler loads as one vector. */
static const int32_t column_bit[8] = {1, 2, 4, 8, 16, 32, 64, 128};

/* All ones if the column's bit is set in the mask's low byte, and otherwise 0. */
static TS_INLINE int32_t column_mask(uint64_t cells, int col) {
    return -(((int32_t)(cells & TS_TOP_ROW) & column_bit[col]) != 0);
}

static void lift(const ts_grid *grid, const ts_tile *tile, uint64_t cells, int32_t amount) {
    const ptrdiff_t cols = grid->cols, rows = tile->rows;
    int32_t *height = grid->height + tile->first;
    for (ptrdiff_t row = 0; row < rows; row++, cells >>= 8) {
        TS_ONE_VECTOR
        for (int col = 0; col < 8; col++)
            height[row * cols + col] += amount & column_mask(cells, col);
    }
}

/* As an unsigned number, a depth short of `from` is larger than any other. */
static int32_t least_depth(const ts_grid *grid, const ts_tile *tile, uint64_t cells, int32_t sign,
                           int32_t from) {
    const ptrdiff_t cols = grid->cols;
    const int32_t *height = grid->height + tile->first;
    uint32_t least[8], overall = UINT32_MAX;
    for (int col = 0; col < 8; col++)
        least[col] = UINT32_MAX;
    for (ptrdiff_t row = 0; row < tile->rows; row++, cells >>= 8) {
        TS_ONE_VECTOR
        for (int col = 0; col < 8; col++) {
            const uint32_t past =
                (uint32_t)((-sign * height[row * cols + col] - from) | ~column_mask(cells, col));
            least[col] = past < least[col] ? past : least[col];
        }
    }
    TS_ONE_VECTOR
    for (int col = 0; col < 8; col++)
        overall = least[col] < overall ? least[col] : overall;
    return overall > INT32_MAX ? -1 : from + (int32_t)overall;
}

static uint64_t cells_at(const ts_grid *grid, const ts_tile *tile, int32_t level) {
    const ptrdiff_t cols = grid->cols;
    const int32_t *height = grid->height + tile->first;
    uint64_t cells = 0;
    for (ptrdiff_t row = 0; row < tile->rows; row++) {
        uint32_t found = 0;
        TS_ONE_VECTOR
        for (int col = 0; col < 8; col++)
            found |= (uint32_t)(column_bit[col] & -(height[row * cols + col] == level));
        cells |= (uint64_t)found << 8 * row;
    }
    return cells;
}

/* Marks the arcs downhill, and with `against_flow` the other admissible ones too. */
static TS_INLINE void mark_arcs(ts_grid *grid, bool against_flow) {
    uint8_t *restrict edges = grid->edges;
    const int32_t *restrict height = grid->height;
    for (int axis = 0; axis < TS_AXES; axis++) {
        const ts_amount *restrict flow = grid->flow[axis];
        const ptrdiff_t stride = ts_grid_stride(grid, axis), end = grid->size - stride;
        const uint8_t forth = (uint8_t)TS_FORTH(axis), back = (uint8_t)TS_BACK(axis);
        const uint8_t linked = (uint8_t)TS_LINKED(axis), both = forth | back;
        for (ptrdiff_t i = 0; i < end; i++) {
            const int32_t drop = height[i] - height[i + stride];
            const uint8_t arcs = (uint8_t)((drop > 0 ? forth : 0) | (drop < 0 ? back : 0) |
                                           (against_flow && flow[i] ? both : 0));
            edges[i] = (uint8_t)((edges[i] & ~both) | (edges[i] & linked ? arcs : 0));
        }
    }
}

static void mark_cells(ts_grid *shared, uint8_t *restrict marks) {
    mark_arcs(shared, true);
    const ts_grid grid = *shared;
    for (ptrdiff_t i = 0; i < grid.size; i++) {
        const ts_amount kept = grid.kept[i], least = ts_least_kept(&grid, i),
                        most = ts_most_kept(&grid, i);
        marks[i] = (uint8_t)((kept > most ? TS_OFF(TS_EXCESS) : 0) |
                             (kept < least ? TS_OFF(TS_DEFICIT) : 0));
        if (grid.room)
            marks[i] |= (uint8_t)((kept < most ? TS_SLACK(TS_EXCESS) : 0) |
                                  (kept > least ? TS_SLACK(TS_DEFICIT) : 0) |
                                  (grid.room[i] ? TS_HAS_ROOM : 0));
    }
    for (int i = 0; i < TS_PADDING_CELLS; i++)
        marks[grid.size + i] = 0;
}

#endif
