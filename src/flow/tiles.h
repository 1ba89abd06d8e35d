/* A grid as bit masks, so that one operation handles a tile of 8x8 cells. Bit 8r + c of a mask is
 * the cell in row r and column c of its tile. */
#ifndef TS_TILES_H
#define TS_TILES_H

#include "flow/grid.h"

#define TS_LEFT_COLUMN UINT64_C(0x0101010101010101)
#define TS_RIGHT_COLUMN UINT64_C(0x8080808080808080)
#define TS_TOP_ROW UINT64_C(0x00000000000000ff)
#define TS_BOTTOM_ROW UINT64_C(0xff00000000000000)

/* A wave reduces one side of the imbalance: it pushes excess toys on, or pulls missing ones in. The
 * second is the first with every height, flow and count negated, so the code and its comments speak
 * of the first alone. */
enum { TS_EXCESS, TS_DEFICIT, TS_SIDES };

static inline int32_t ts_side_sign(int side) {
    return side == TS_EXCESS ? 1 : -1;
}

/* A tile fills two cache lines, and a visit needs only the first line of the tiles around it. */
typedef struct {
    /* An arc is admissible if a toy can take it at no loss: one level downhill, or back against
     * flow. [axis][0] has those from each cell to its neighbour on the right or below, and
     * [axis][1] those from that neighbour to the cell. */
    uint64_t arc[TS_AXES][2];
    uint64_t seen;               /* cells that the search has reached */
    uint64_t pending;            /* those where it goes on; nonzero exactly while it is queued */
    uint64_t vertical, backward; /* the two bits of the direction of a seen cell's way to a sink */

    uint64_t off[TS_SIDES];   /* cells out of balance */
    uint64_t slack[TS_SIDES]; /* cells that can take a toy, or give one, at no loss; 0 in a grid
                                 with no room */
    uint64_t linked[TS_AXES];
    uint64_t either;    /* cells with room */
    int32_t first;      /* the top left cell */
    uint8_t rows, cols; /* fewer than 8 on the rim */
    bool on_frontier;
} ts_tile;

typedef struct {
    ts_grid *grid;
    int32_t count;
    int32_t across; /* from a tile to the one below. A lone row uses 0, which is harmless because no
                       arc leaves it, and saves two blank rows */
    ts_tile *tile;  /* with blank tiles all round */
    int32_t *offset; /* owed to the height of every cell of a tile; 0 if any has room */
} ts_tiles;

ts_tiles ts_tiles_take(ts_arena *arena, ts_grid *grid);

/* `marks` has a byte of these bits for each cell, padding too, and the grid's edges have their
 * arcs marked. */
#define TS_OFF(side) (1U << (side))
#define TS_SLACK(side) (4U << (side))
#define TS_HAS_ROOM 16U
void ts_tiles_build(ts_tiles *tiles, const uint8_t *marks);

static inline uint64_t ts_tile_cells(const ts_tile *tile) {
    return (TS_LEFT_COLUMN >> (64 - 8 * tile->rows)) * (TS_TOP_ROW >> (8 - tile->cols));
}

static inline int32_t ts_tile_cell(const ts_grid *grid, const ts_tile *tile, int bit) {
    return tile->first + (bit >> 3) * grid->cols + (bit & 7);
}

/* What a step adds to a cell's bit, modulo 64, and what to add as well if it leaves the tile. */
static inline int ts_bit_step(int direction) {
    static const int step[TS_DIRECTIONS] = {1, -1, 8, -8};
    return step[direction];
}

static inline int ts_bit_wrap(int direction) {
    static const int wrap[TS_DIRECTIONS] = {-8, 8, 0, 0};
    return wrap[direction];
}

/* A sink is a cell that can take a toy at no loss. */
static inline uint64_t ts_sinks(const ts_tile *tile, int side) {
    return tile->off[!side] | tile->slack[side];
}

/* The toys that a cell must pass on; 0 or less if there are none. */
static inline ts_amount ts_excess(const ts_grid *grid, int32_t cell, int side) {
    return side == TS_EXCESS ? grid->kept[cell] - ts_most_kept(grid, cell)
                             : ts_least_kept(grid, cell) - grid->kept[cell];
}

static inline void ts_put_bit(uint64_t *mask, int bit, bool value) {
    *mask = (*mask & ~(UINT64_C(1) << bit)) | (uint64_t)value << bit;
}

/* Updates a cell's bits of `off` and `slack`. */
static TS_INLINE void ts_classify(const ts_grid *grid, ts_tile *tile, int bit, int32_t cell) {
    const ts_amount kept = grid->kept[cell];
    const ts_amount least = ts_least_kept(grid, cell), most = ts_most_kept(grid, cell);
    ts_put_bit(&tile->off[TS_EXCESS], bit, kept > most);
    ts_put_bit(&tile->off[TS_DEFICIT], bit, kept < least);
    if (grid->room) {
        ts_put_bit(&tile->slack[TS_EXCESS], bit, kept < most);
        ts_put_bit(&tile->slack[TS_DEFICIT], bit, kept > least);
    }
}

#endif
