/* A warm start: a grid's first heights and flow, from the solution of its coarse grid. Multigrid
 * calls this prolongation. Any start that keeps the invariants leads to the right answer; this one
 * leaves only local imbalances. Each block of 2x2 cells is one lane of a vector. */
#ifndef TS_KERNELS_REFINE_H
#define TS_KERNELS_REFINE_H

#include "flow/kernels/cells.h"

#include <string.h>

/* Like ?:, for a mask of all ones or none, but never a branch. */
static TS_INLINE int32_t choose(int32_t mask, int32_t yes, int32_t no) {
    return no ^ (mask & (yes ^ no));
}

/* The edges of a cell and the next. One load for both lets a vector loop run to the row's end. */
typedef struct {
    uint32_t left, right;
} edge_pair;

static TS_INLINE edge_pair edges_at(const ts_grid *grid, ptrdiff_t cell) {
    const uint16_t one = 1;
    const int shift = *(const uint8_t *)&one ? 0 : 8; /* by byte order */
    uint16_t both;
    memcpy(&both, grid->edges + cell, sizeof both);
    return (edge_pair){(uint32_t)both >> shift, (uint32_t)both >> (8 - shift)};
}

/* ---- Heights ---- */

/* A block's top left cell takes twice the block's height. Each other cell lies halfway to another
 * block, and takes the sum of the two. On an open board this keeps invariant 1, and both edges
 * between two blocks slope as the coarse edge does. An odd row spills into the next one. */
static void refine_heights(ts_grid *grid, const ts_grid *coarse) {
    const ptrdiff_t blocks = coarse->cols;
    for (ptrdiff_t row = 0; row < grid->rows; row++) {
        int32_t *restrict height = grid->height + row * grid->cols;
        const int32_t *restrict own = coarse->height + row / 2 * blocks;
        const uint8_t *restrict links = coarse->edges + row / 2 * blocks;
        const ptrdiff_t next = row % 2 && row + 1 < grid->rows ? blocks : 0;
        for (ptrdiff_t i = 0; i < blocks; i++) {
            const int32_t down = -((links[i] & TS_LINKED(TS_DOWN)) != 0);
            const int32_t other = choose(down, own[i + next], own[i]);
            const int32_t beyond = choose(down, own[i + next + 1], own[i + 1]);
            const int32_t across =
                -((choose(down, links[i + next], links[i]) & (int32_t)TS_LINKED(TS_ACROSS)) != 0);
            height[2 * i] = own[i] + other;
            height[2 * i + 1] = own[i] + choose(across, beyond, other);
        }
    }
    grid->height[grid->size] = 0;
}

/* ---- Flow ---- */

/* The amount, if it would run downhill on that edge; else 0. */
static TS_INLINE ts_amount if_downhill(uint32_t edges, int axis, ts_amount amount) {
    const int32_t arc = choose(-(amount < 0), (int32_t)TS_BACK(axis), (int32_t)TS_FORTH(axis));
    return amount & -((edges & (uint32_t)arc) != 0);
}

/* Shares a coarse edge's flow between the two fine edges that it stands for. `odd`, 0 or 1, says
 * which of them takes an odd toy; alternating it keeps the flow spread out. */
static TS_INLINE void share_crossing(int axis, ts_amount *first, uint32_t first_edges,
                                     ts_amount *second, uint32_t second_edges, ts_amount amount,
                                     int32_t odd) {
    const ts_amount half = (if_downhill(second_edges, axis, amount) + odd) >> 1;
    const ts_amount share =
        if_downhill(first_edges, axis, amount) - if_downhill(first_edges, axis, half);
    *first = share;
    *second = if_downhill(second_edges, axis, amount - share);
}

static TS_INLINE void cross_between_blocks(const ts_grid *grid, const ts_grid *coarse) {
    const ptrdiff_t cols = grid->cols, pairs = cols / 2;
    ts_amount *across = grid->flow[TS_ACROSS], *down = grid->flow[TS_DOWN];
    for (int32_t row = 0; row < coarse->rows; row++) {
        const ts_amount *to_right = coarse->flow[TS_ACROSS] + (ptrdiff_t)row * coarse->cols;
        const ts_amount *to_below = coarse->flow[TS_DOWN] + (ptrdiff_t)row * coarse->cols;
        const ptrdiff_t first = 2 * cols * row, last = first + 2 * cols - 1;
        if (last >= grid->size) {
            for (ptrdiff_t i = first + 1; i < grid->size; i += 2)
                across[i] = if_downhill(grid->edges[i], TS_ACROSS, *to_right++);
            break;
        }
        TS_INDEPENDENT
        for (int32_t i = 0; i < (int32_t)pairs; i++) {
            const ptrdiff_t top = first + 2 * (ptrdiff_t)i, bottom = top + cols;
            const edge_pair upper = edges_at(grid, top), lower = edges_at(grid, bottom);
            across[top] = across[bottom] = 0; /* whole vectors are quicker to store */
            share_crossing(TS_ACROSS, &across[top + 1], upper.right, &across[bottom + 1],
                           lower.right, to_right[i], i & 1);
            share_crossing(TS_DOWN, &down[bottom], lower.left, &down[bottom + 1], lower.right,
                           to_below[i], row & 1);
        }
        if (cols % 2)
            down[last] = if_downhill(grid->edges[last], TS_DOWN, to_below[pairs]);
    }
}

static TS_INLINE void apply_flow(const ts_grid *grid) {
    ts_amount *restrict kept = grid->kept;
    for (int axis = 0; axis < TS_AXES; axis++) {
        const ts_amount *restrict flow = grid->flow[axis];
        const ptrdiff_t stride = ts_grid_stride(grid, axis), end = grid->size - stride;
        for (ptrdiff_t i = 0; i < end; i++)
            kept[i] -= flow[i];
        for (ptrdiff_t i = 0; i < end; i++)
            kept[i + stride] += flow[i];
    }
}

/* What each cell of a block has to pass on, once its room has taken its share. */
static TS_INLINE void find_excess(const ts_grid *grid, const ptrdiff_t ring[4],
                                  ts_amount excess[4]) {
    ts_amount total = 0;
    TS_UNROLL
    for (int i = 0; i < 4; i++) {
        excess[i] = grid->kept[ring[i]] - ts_least_kept(grid, ring[i]);
        total += excess[i];
    }
    TS_UNROLL
    for (int i = 0; i < 4; i++) {
        const ts_amount slack = ts_most_kept(grid, ring[i]) - ts_least_kept(grid, ring[i]);
        const ts_amount taken = grid->room ? ts_amount_clamp(total, 0, slack) : 0;
        excess[i] -= taken;
        total -= taken;
    }
}

/* Balances a block over its own four edges, as far as their slopes allow. `ring` is its cells,
 * clockwise from the top left. Any flow that balances them is a running sum of the excesses plus
 * one amount that circles the ring; this takes the most even one that runs downhill. */
static TS_INLINE void balance_block(const ts_grid *grid, const ptrdiff_t ring[4], bool wide) {
    const ts_amount any_amount = (ts_amount)1 << (8 * sizeof(ts_amount) - 3);
    const ptrdiff_t owner[4] = {ring[0], ring[1], ring[3], ring[0]};
    const int32_t clockwise[4] = {1, 1, -1, -1};
    ts_amount excess[4], moved[4], low = -any_amount, high = any_amount;
    const edge_pair upper = edges_at(grid, ring[0]), lower = edges_at(grid, ring[3]);
    const uint32_t edges[4] = {upper.left, wide ? upper.right : 0, lower.left, upper.left};
    find_excess(grid, ring, excess);
    const ts_amount sum[4] = {excess[0], excess[0] + excess[1], excess[0] + excess[1] + excess[2],
                              0};
    TS_UNROLL
    for (int i = 0; i < 4; i++) {
        high = ts_amount_min(
            high, clockwise[i] * if_downhill(edges[i], i % 2, clockwise[i] * any_amount) - sum[i]);
        low = ts_amount_max(
            low, clockwise[i] * if_downhill(edges[i], i % 2, -clockwise[i] * any_amount) - sum[i]);
    }
    const ts_amount circling = ts_amount_clamp(-(sum[0] + sum[1] + sum[2]) / 4,
                                               ts_amount_min(low, high), ts_amount_max(low, high));
    TS_UNROLL
    for (int i = 0; i < 4; i++)
        moved[i] = clockwise[i] * if_downhill(edges[i], i % 2, clockwise[i] * (sum[i] + circling));
    TS_UNROLL
    for (int i = 0; i < 4; i++) {
        grid->flow[i % 2][owner[i]] = clockwise[i] * moved[i];
        grid->kept[ring[i]] += moved[(i + 3) % 4] - moved[i];
    }
}

static TS_INLINE void balance_blocks(const ts_grid *grid) {
    const ptrdiff_t cols = grid->cols, padding = grid->size;
    for (ptrdiff_t top = 0; top + cols < grid->size; top += 2 * cols) {
        TS_INDEPENDENT
        for (ptrdiff_t block = 0; block < cols / 2; block++) {
            const ptrdiff_t i = top + 2 * block;
            balance_block(grid, (ptrdiff_t[]){i, i + 1, i + cols + 1, i + cols}, true);
        }
        if (cols % 2)
            balance_block(grid, (ptrdiff_t[]){top + cols - 1, padding, padding, top + 2 * cols - 1},
                          false);
    }
    for (ptrdiff_t i = grid->size - cols; grid->rows % 2 && i + 1 < grid->size; i += 2)
        balance_block(grid, (ptrdiff_t[]){i, i + 1, padding, padding}, true);
}

static TS_INLINE ts_total settle_blocks(const ts_grid *grid) {
    balance_blocks(grid);
    ts_total imbalance = 0;
    for (ptrdiff_t i = 0; i < grid->size; i++) {
        const ts_amount kept = grid->kept[i];
        imbalance += (ts_total)ts_amount_abs(
            kept - ts_amount_clamp(kept, ts_least_kept(grid, i), ts_most_kept(grid, i)));
    }
    return imbalance;
}

static ts_total refine_flow(ts_grid *shared, const ts_grid *coarse) {
    mark_arcs(shared, false);
    ts_clear_flow(shared);
    const ts_grid grid = *shared;
    cross_between_blocks(&grid, coarse);
    apply_flow(&grid);
    /* Each case gets code of its own, in which the tests of room fold away. */
    if (grid.room) /* NOLINT(bugprone-branch-clone) */
        return settle_blocks(&grid);
    else
        return settle_blocks(&grid);
}

#endif
