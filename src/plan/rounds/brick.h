/* How the time-expanded network is stored: in bricks of 8x8 cells by 8 times.
 *
 * A brick stands on one tile of the board, and has 8 lanes. The lane of time t holds the nodes by
 * which toys leave the tile's cells at t, and those by which they enter them at t + 1. So moves and
 * waits stay in their lane, and a vacancy joins a leaving node to the lane before.
 *
 * A plane is a set of a brick's nodes of one side, with a bit for each. Searches work on whole
 * planes, as vectors. A slate has 32 bits for each of those nodes. */
#ifndef TS_BRICK_H
#define TS_BRICK_H

#include "base/base.h"
#include "board/direction.h"

typedef enum { TS_LEAVING, TS_ENTERING } ts_side;

static inline ts_side ts_other_side(ts_side side) {
    return side == TS_LEAVING ? TS_ENTERING : TS_LEAVING;
}

/* A node's arcs: the moves by direction, and then these. */
enum { TS_WAIT = TS_DIRECTIONS, TS_VACANCY, TS_ARCS };

/* The same arc, as its other node names it. */
static inline int ts_reverse(int arc) {
    return arc ^ (arc < TS_DIRECTIONS);
}

/* A node's mate is 1 more than the arc by which it is matched, or else one of these. */
enum { TS_NO_NODE = 0, TS_UNMATCHED = 7, TS_MATE_BITS = 3 };

enum { TS_BRICK_SIDE = 8, TS_BRICK_LANES = 8, TS_BRICK_NODES = 512, TS_SLATE_PLANES = 32 };

/* A set of the cells of a tile, in reading order. */
typedef uint64_t ts_cells;

typedef struct {
    ts_cells lane[TS_BRICK_LANES];
} ts_plane;

/* A slate has two forms. As planes, plane k has bit k of every node's value. As words, each node
 * has its value in one word, at the place that its ts_node gives. Transposing turns one into the
 * other. */
typedef union {
    ts_plane planes[TS_SLATE_PLANES];
    uint32_t words[TS_BRICK_NODES];
} ts_slate;

enum { TS_EARLIER = TS_DIRECTIONS, TS_LATER, TS_NEIGHBOURS };

/* Bricks are numbered from 1. Brick 0 has no nodes, and stands for every brick that is missing. */
typedef struct {
    int32_t beside[TS_NEIGHBOURS];   /* by direction, and then in time */
    int32_t corner, time;            /* the tile's first cell, and the time of the first lane */
    ts_cells ways[TS_DIRECTIONS];    /* the cells that a toy may leave in each direction */
    ts_plane admissible[TS_ARCS];    /* the arcs, at their leaving nodes */
    ts_plane mates[2][TS_MATE_BITS]; /* by side, and by bit of the mate */
    ts_plane seen[2];                /* by the last search, for each side */
    ts_plane pending[2][2];          /* for the search's even and odd levels, and for each side */
} ts_brick;

_Static_assert(sizeof(ts_brick) % sizeof(ts_plane) == 0, "planes are aligned as vectors");

/* The brick to which an arc leads where it leaves this one. For a wait, which never does, it is
 * any. */
static TS_INLINE int32_t ts_beside(const ts_brick *brick, ts_side side, int arc) {
    return brick->beside[arc < TS_DIRECTIONS ? arc : TS_EARLIER + (int)side];
}

/* The nodes in one lane that have this mate. */
static TS_INLINE ts_cells ts_with_mate(const ts_brick *brick, ts_side side, int lane, int mate) {
    ts_cells cells = ~(ts_cells)0;
    for (int bit = 0; bit < TS_MATE_BITS; bit++)
        cells &= brick->mates[side][bit].lane[lane] ^ (mate >> bit & 1 ? 0 : ~(ts_cells)0);
    return cells;
}

static inline ts_cells ts_nodes_in(const ts_brick *brick, ts_side side, int lane) {
    return ~ts_with_mate(brick, side, lane, TS_NO_NODE);
}

static TS_INLINE void ts_set_mates(ts_brick *brick, ts_side side, int lane, ts_cells cells,
                                   int mate) {
    for (int bit = 0; bit < TS_MATE_BITS; bit++) {
        ts_cells *bits = &brick->mates[side][bit].lane[lane];
        *bits = (*bits & ~cells) | (cells & -(ts_cells)(mate >> bit & 1));
    }
}

/* ---- Single nodes ---- */

/* A node of a given side, as its index among the words of all bricks' slates. From the top, its
 * bits are the brick, the row within a half of the tile, the column, the lane and the half. That is
 * the order which transposing gives, since a word takes up half of a lane. */
typedef uint32_t ts_node;

enum { TS_HALF_FIELD = 1, TS_LANE_FIELD = 7 << 1, TS_COL_FIELD = 7 << 4, TS_ROW_FIELD = 3 << 7 };

/* The word of a lane that holds its low bits, which are the tile's first four rows. */
enum { TS_FIRST_HALF = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ };

static inline ts_node ts_node_at(int32_t brick, int lane, int bit) {
    return (ts_node)brick * TS_BRICK_NODES +
           (ts_node)((bit & 31) << 4 | lane << 1 | (bit >> 5 ^ TS_FIRST_HALF));
}

static inline int32_t ts_brick_of(ts_node node) {
    return (int32_t)(node / TS_BRICK_NODES);
}

static inline bool ts_plane_has(const ts_plane *plane, ts_node node) {
    const unsigned bit = (node >> 4 & 31) | ((node & TS_HALF_FIELD) ^ TS_FIRST_HALF) << 5;
    return plane->lane[(node & TS_LANE_FIELD) >> 1] >> bit & 1;
}

/* The node at the other end of an arc, given the brick beside in its direction. One field of the
 * number goes up or down by one. Where it wraps round, the arc leaves the brick, or else its half
 * of the tile. There is no branch, so that a loop over nodes can become vectors. */
static TS_INLINE ts_node ts_step(ts_side side, ts_node node, int arc, int32_t beside) {
    static const struct {
        uint32_t field, step, last, half, last_half;
    } steps[] = {
        [TS_RIGHT] = {TS_COL_FIELD, 1 << 4, TS_COL_FIELD},
        [TS_LEFT] = {TS_COL_FIELD, TS_COL_FIELD, 0},
        [TS_BELOW] = {TS_ROW_FIELD, 1 << 7, TS_ROW_FIELD, TS_HALF_FIELD, !TS_FIRST_HALF},
        [TS_ABOVE] = {TS_ROW_FIELD, TS_ROW_FIELD, 0, TS_HALF_FIELD, TS_FIRST_HALF},
        [TS_WAIT] = {0, 0, 1},
        [TS_VACANCY + TS_LEAVING] = {TS_LANE_FIELD, TS_LANE_FIELD, 0},
        [TS_VACANCY + TS_ENTERING] = {TS_LANE_FIELD, 1 << 1, TS_LANE_FIELD},
    };
    const int row = arc + (arc == TS_VACANCY) * (int)side;
    const uint32_t field = steps[row].field, half = steps[row].half;
    const uint32_t wraps = -(uint32_t)((node & field) == steps[row].last);
    const uint32_t leaves = wraps & -(uint32_t)((node & half) == steps[row].last_half);
    const ts_node beyond = (ts_node)beside * TS_BRICK_NODES;
    const ts_node moved = ((node & ~field) | ((node + steps[row].step) & field)) ^ (wraps & half);
    return moved ^ ((moved ^ beyond) & leaves & -(uint32_t)TS_BRICK_NODES);
}

/* The arc need not exist. The result is then no node, or one that is not joined to this one. */
static TS_INLINE ts_node ts_across(const ts_brick *bricks, ts_side side, ts_node node, int arc) {
    return ts_step(side, node, arc, ts_beside(&bricks[ts_brick_of(node)], side, arc));
}

#endif
