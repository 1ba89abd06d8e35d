#include "flow/split.h"

typedef struct {
    ts_tile *tile;
    int bit;
    int32_t cell;
} place;

static place neighbour(const ts_tiles *tiles, place from, int direction) {
    static const uint64_t rim[TS_DIRECTIONS] = {TS_RIGHT_COLUMN, TS_LEFT_COLUMN, TS_BOTTOM_ROW,
                                                TS_TOP_ROW};
    const int32_t axis = ts_axis_of(direction), sense = direction % 2 ? -1 : 1;
    place to = {from.tile, from.bit + ts_bit_step(direction),
                from.cell + sense * ts_grid_stride(tiles->grid, axis)};
    if (rim[direction] >> from.bit & 1) {
        to.tile += sense * (axis == TS_ACROSS ? 1 : tiles->across);
        to.bit = (to.bit + ts_bit_wrap(direction)) & 63;
    }
    return to;
}

/* How many toys come to a cell from its neighbour in each direction. */
static void find_inflows(const ts_grid *grid, int32_t cell, int side,
                         ts_amount inflow[TS_DIRECTIONS]) {
    const int32_t sign = ts_side_sign(side);
    for (int axis = 0; axis < TS_AXES; axis++) {
        const int32_t behind = cell - ts_grid_stride(grid, axis);
        inflow[2 * axis] = ts_amount_max(0, -sign * grid->flow[axis][cell]);
        inflow[2 * axis + 1] = behind < 0 ? 0 : ts_amount_max(0, sign * grid->flow[axis][behind]);
    }
}

/* Sends back toys that came from a direction, and returns where they are. */
static place send_back(const ts_tiles *tiles, place from, int direction, int side,
                       ts_amount amount) {
    const ts_grid *grid = tiles->grid;
    const int axis = ts_axis_of(direction), back = direction % 2;
    const place to = neighbour(tiles, from, direction), owner = back ? to : from;
    const ts_amount toys = ts_side_sign(side) * amount;
    ts_amount *flow = &grid->flow[axis][owner.cell];
    *flow += back ? -toys : toys;
    ts_put_bit(&owner.tile->arc[axis][back ^ side], owner.bit, *flow != 0);
    grid->kept[from.cell] -= toys;
    grid->kept[to.cell] += toys;
    ts_classify(grid, to.tile, to.bit, to.cell);
    return to;
}

/* Walks an excess back along the largest inflow of each cell, after handing back to the smaller
 * inflows as much as they brought. Returns the steps taken. */
static int32_t climb(const ts_tiles *tiles, place at, int side) {
    for (int32_t steps = 1;; steps++) {
        ts_amount inflow[TS_DIRECTIONS], left = ts_excess(tiles->grid, at.cell, side);
        find_inflows(tiles->grid, at.cell, side, inflow);
        int widest = 0;
        for (int direction = 1; direction < TS_DIRECTIONS; direction++)
            widest = inflow[direction] > inflow[widest] ? direction : widest;
        place next = {0};
        for (int turn = 1; turn <= TS_DIRECTIONS; turn++) {
            const int direction = (widest + turn) % TS_DIRECTIONS;
            const ts_amount amount = ts_amount_min(left, inflow[direction]);
            next = amount > 0 ? send_back(tiles, at, direction, side, amount) : (place){0};
            left -= ts_amount_max(0, amount);
        }
        ts_classify(tiles->grid, at.tile, at.bit, at.cell);
        if (!next.tile)
            return steps;
        at = next;
    }
}

int32_t ts_split(ts_tiles *tiles, int side, int64_t least) {
    int32_t steps = 0;
    for (ts_tile *tile = tiles->tile; tile < tiles->tile + tiles->count; tile++)
        for (uint64_t rest = tile->off[side]; rest && steps < tiles->grid->size; rest &= rest - 1) {
            const int bit = ts_lowest_bit(rest);
            const place start = {tile, bit, ts_tile_cell(tiles->grid, tile, bit)};
            if (ts_excess(tiles->grid, start.cell, side) >= least)
                steps += climb(tiles, start, side);
        }
    return steps;
}
