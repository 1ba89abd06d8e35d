/* Pushes each excess along the forest toward a sink.
 *
 * It takes the search's visits from last to first, so that excesses merge on their way and move as
 * one amount. An arc downhill takes any amount. An arc against flow takes only that flow, and then
 * closes; what it cannot take looks for another way within its tile, or else stays for a later
 * wave.
 *
 * A visit's cells are taken out of `seen` when their turn comes, so the cells that are still seen
 * are the sinks and those whose turn is yet to come. */
#ifndef TS_KERNELS_PUSH_H
#define TS_KERNELS_PUSH_H

#include "flow/forest.h"
#include "flow/kernels/loops.h"

/* What a step in each direction does, as tables, because no branch on it could be predicted. */
typedef struct {
    ts_amount *flow[TS_DIRECTIONS]; /* add a cell, to find the edge that it steps over */
    int32_t sign[TS_DIRECTIONS];    /* of that edge's flow, if it runs with the step */
    int32_t cell[TS_DIRECTIONS], tile[TS_DIRECTIONS];
} steps;

/* The ways of one visit's cells. */
typedef struct {
    ts_tile *tile;
    uint64_t vertical, backward; /* copies of the tile's masks */
    uint64_t leaving;            /* cells whose way leaves the tile */
    uint64_t open;               /* cells whose way can still take toys */
    uint64_t used;               /* cells whose way has taken some */
} ways;

static TS_INLINE uint64_t heading(const ways *w, int direction) {
    return (ts_axis_of(direction) ? w->vertical : ~w->vertical) &
           (direction % 2 ? w->backward : ~w->backward);
}

static TS_INLINE void deposit(const ts_grid *grid, ts_tile *tile, int bit, int32_t cell,
                              ts_amount toys) {
    grid->kept[cell] += toys;
    ts_classify(grid, tile, bit, cell);
}

/* Carries one cell's excess until it leaves the visit, or meets a sink, a closed arc or another
 * excess. The cells between are balanced and stay so. */
static TS_INLINE void carry(const ts_grid *grid, const steps *step, ways *w, int bit, int side) {
    const int32_t sign = ts_side_sign(side);
    int32_t cell = ts_tile_cell(grid, w->tile, bit);
    ts_amount amount = ts_excess(grid, cell, side);
    assert(amount > 0);
    deposit(grid, w->tile, bit, cell, -sign * amount);
    const uint64_t clear = w->open & ~w->tile->off[side];
    int way;
    uint64_t leaves;
    do {
        way = (int)((w->vertical >> bit & 1) * 2 + (w->backward >> bit & 1));
        ts_amount *flow = step->flow[way] + cell;
        const ts_amount against = -step->sign[way] * *flow;
        if ((ts_unsigned_amount)against - 1 <
            (ts_unsigned_amount)amount - 1) { /* 0 < against < amount */
            deposit(grid, w->tile, bit, cell, sign * (amount - against));
            amount = against;
        }
        *flow += step->sign[way] * amount;
        w->used |= UINT64_C(1) << bit;
        w->open ^= (uint64_t)(against == amount) << bit;
        leaves = w->leaving >> bit & 1;
        cell += step->cell[way];
        bit = (bit + ts_bit_step(way)) & 63;
    } while (clear >> bit & ~leaves & 1);
    const int32_t crossed = -(int32_t)leaves;
    deposit(grid, w->tile + (step->tile[way] & crossed), (bit + (ts_bit_wrap(way) & crossed)) & 63,
            cell, sign * amount);
}

/* Each way that was used can now be taken backwards, and those that were used up are gone. */
static TS_INLINE void update_arcs(const ways *w, int32_t across, int side) {
    const uint64_t closed = w->used & ~w->open;
    for (int axis = 0; axis < TS_AXES; axis++) {
        const uint64_t forth = heading(w, 2 * axis), back = heading(w, 2 * axis + 1);
        const uint64_t rim = back & (axis == TS_ACROSS ? TS_LEFT_COLUMN : TS_TOP_ROW);
        const int shift = ts_bit_step(2 * axis);
        uint64_t *own = w->tile->arc[axis];
        own[side] = (own[side] ^ (closed & forth)) | (w->used & (back ^ rim)) >> shift;
        own[!side] = (own[!side] ^ (closed & (back ^ rim)) >> shift) | (w->used & forth);
        uint64_t *behind = w->tile[axis == TS_ACROSS ? -1 : -across].arc[axis];
        behind[side] |= (w->used & rim) << 7 * shift;
        behind[!side] ^= (closed & rim) << 7 * shift;
    }
}

/* Searches one tile again, for ways from its blocked excesses to the cells that are still seen.
 * What reaches those goes on in this wave. Returns whether it found any. */
static TS_INLINE bool reroute(ways *w, int32_t across, int side) {
    const ts_tile *tile = w->tile, *west = tile - 1, *north = tile - across;
    const uint64_t blocked = tile->off[side] & ~tile->seen;
    if (!blocked)
        return false;
    const uint64_t leftward = tile->arc[TS_ACROSS][!side] & ~TS_RIGHT_COLUMN;
    const uint64_t may[TS_DIRECTIONS] = {
        tile->arc[TS_ACROSS][side],
        leftward << 1 | (west->arc[TS_ACROSS][!side] & TS_RIGHT_COLUMN) >> 7,
        tile->arc[TS_DOWN][side],
        tile->arc[TS_DOWN][!side] << 8 | north->arc[TS_DOWN][!side] >> 56,
    };
    /* The cells whose neighbour in each direction is seen, in the next tile. */
    const uint64_t beyond[TS_DIRECTIONS] = {(tile[1].seen & TS_LEFT_COLUMN) << 7,
                                            (west->seen & TS_RIGHT_COLUMN) >> 7,
                                            tile[across].seen << 56, north->seen >> 56};
    uint64_t found = tile->seen, layer = 0;
    *w = (ways){w->tile};
    do {
        const uint64_t right = may[TS_RIGHT] & (beyond[TS_RIGHT] | (found & ~TS_LEFT_COLUMN) >> 1);
        const uint64_t left = may[TS_LEFT] & (beyond[TS_LEFT] | (found & ~TS_RIGHT_COLUMN) << 1);
        const uint64_t down = may[TS_BELOW] & (beyond[TS_BELOW] | found >> 8);
        const uint64_t up = may[TS_ABOVE] & (beyond[TS_ABOVE] | found << 8);
        layer = (right | left | down | up) & ~found;
        found |= layer;
        w->vertical |= layer & ~(right | left);
        w->backward |= layer & ~right & (left | ~down);
    } while (layer && blocked & ~found);
    w->open = found & ~tile->seen;
    return blocked & found;
}

/* Fetches the tile of a visit far ahead, and the first excess of one that is nearer. */
static TS_INLINE void prefetch_ahead(const ts_forest *forest, const ts_grid *grid, int32_t visit,
                                     int side) {
    enum { NEAR_AHEAD = 8, FAR_AHEAD = 24 };
    if (visit < FAR_AHEAD)
        return;
    TS_PREFETCH(forest->tiles.tile[forest->visit[visit - FAR_AHEAD].tile].off);
    const ts_tile *tile = &forest->tiles.tile[forest->visit[visit - NEAR_AHEAD].tile];
    const uint64_t excess = tile->off[side] & forest->visit[visit - NEAR_AHEAD].cells;
    const int32_t cell = excess ? ts_tile_cell(grid, tile, ts_lowest_bit(excess)) : 0;
    TS_PREFETCH(tile);
    TS_PREFETCH(grid->kept + cell);
    TS_PREFETCH(grid->flow[TS_ACROSS] + cell);
    TS_PREFETCH(grid->flow[TS_DOWN] + cell);
}

static TS_INLINE void push_side(const ts_forest *forest, const ts_grid *grid, int side) {
    const int32_t sign = ts_side_sign(side), cols = grid->cols, across = forest->tiles.across;
    ts_amount *const *flow = grid->flow;
    const steps step = {
        .flow = {flow[TS_ACROSS], flow[TS_ACROSS] - 1, flow[TS_DOWN], flow[TS_DOWN] - cols},
        .sign = {sign, -sign, sign, -sign},
        .cell = {1, -1, cols, -cols},
        .tile = {1, -1, across, -across},
    };
    for (int32_t i = forest->visits; i-- > 0;) {
        if (forest->prefetch)
            prefetch_ahead(forest, grid, i, side);
        ts_tile *tile = &forest->tiles.tile[forest->visit[i].tile];
        const uint64_t cells = forest->visit[i].cells;
        tile->seen &= ~cells;
        if (!(tile->off[side] & cells))
            continue;
        ways w = {tile, tile->vertical, tile->backward, .open = cells};
        int32_t reroutes = forest->reroutes;
        do {
            w.leaving = (heading(&w, TS_RIGHT) & TS_RIGHT_COLUMN) |
                        (heading(&w, TS_LEFT) & TS_LEFT_COLUMN) |
                        (heading(&w, TS_BELOW) & TS_BOTTOM_ROW) |
                        (heading(&w, TS_ABOVE) & TS_TOP_ROW);
            do
                carry(grid, &step, &w, ts_lowest_bit(tile->off[side] & w.open), side);
            while (tile->off[side] & w.open);
            update_arcs(&w, across, side);
        } while (reroutes-- > 0 && reroute(&w, across, side));
    }
}

/* Each of the four cases gets code of its own, in which the tests of side and room fold away. */
static void push(ts_forest *forest) {
    const ts_grid grid = *forest->tiles.grid;
    /* NOLINTBEGIN(bugprone-branch-clone) */
    if (forest->side == TS_EXCESS && grid.room)
        push_side(forest, &grid, TS_EXCESS);
    else if (forest->side == TS_EXCESS)
        push_side(forest, &grid, TS_EXCESS);
    else if (grid.room)
        push_side(forest, &grid, TS_DEFICIT);
    else
        push_side(forest, &grid, TS_DEFICIT);
    /* NOLINTEND(bugprone-branch-clone) */
}

#endif
