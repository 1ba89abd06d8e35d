/* The time-expanded network of a board (Ford and Fulkerson), with a bipartite matching on it.
 *
 * A slot is a cell at one time from 0 to T. It has two nodes, one by which a toy enters it and one
 * by which a toy leaves. Every arc joins a leaving node to an entering one:
 *
 *     a move      (cell, t) to (neighbour, t + 1)    costs 1
 *     a wait      (cell, t) to (cell, t + 1)         costs 0
 *     a vacancy   (cell, t) to (cell, t)             costs 0
 *
 * Nothing enters at time 0, and nothing leaves at time T. A matching of all other nodes is then a
 * plan of T rounds, since no two toys can share a slot. Only the last entering node of a ? cell may
 * stay unmatched. Toys may trade places or go round in a circle, but not in a cheapest matching.
 *
 * A slot exists only if a toy could reach it from a start, and get from it to an end in time. So a
 * cell's slots are one run of times, and a crowd that crosses a map fills a thin band of them.
 *
 * Where moves have their cost, each node has a potential. The reduced cost of an arc is its cost
 * plus the potentials of both its nodes. It is never negative. Where it is 0 the arc is admissible,
 * as every matched arc is, so a full matching is a cheapest one. An entering node's potential is
 * its height in the sense of flow/grid.h, and a leaving node's is minus its height. A ? cell ends
 * no lower than the ground, and must end full if it is higher. */
#ifndef TS_NETWORK_H
#define TS_NETWORK_H

#include "plan/rounds/meter.h"
#include "plan/traffic.h"

typedef enum { TS_LEAVING, TS_ENTERING } ts_side;

static inline ts_side ts_other_side(ts_side side) {
    return side == TS_LEAVING ? TS_ENTERING : TS_LEAVING;
}

/* A node's arcs: the moves by direction, and then these. */
enum { TS_WAIT = TS_DIRECTIONS, TS_VACANCY, TS_ARCS };

/* What a plan may or must leave on a cell. */
typedef enum { TS_ENDS_EMPTY, TS_ENDS_EITHER_WAY, TS_ENDS_FULL } ts_ending;

enum { TS_OUT_OF_REACH = INT32_MAX / 2, TS_ANY_PARITY = -1 };

/* A set of the cells of a patch, which is 8 by 8, in reading order. */
typedef uint64_t ts_cells;

enum { TS_PATCH_SIDE = 8, TS_PATCH_CELLS = TS_PATCH_SIDE * TS_PATCH_SIDE };

/* A cell, as the network sees it. */
typedef struct {
    int32_t distance[2]; /* by side: the moves to the nearest end, and from the nearest start */
    int32_t patch;       /* 0 if it has no slots */
    uint8_t bit;         /* in the sets of its patch */
    uint8_t ways;        /* bit d lets a toy leave in direction d, and bit 4 + d enter from there */
    uint8_t ending;      /* a ts_ending */
} ts_network_cell;

/* Its blocks follow each other in time. So do the numbers of its slots, `width` for each time. */
typedef struct {
    int32_t first, last;           /* times */
    int32_t block;                 /* at time 0, were there one */
    uint32_t slot;                 /* likewise, modulo 2^32 */
    int32_t width;                 /* cells that have slots */
    int32_t corner;                /* the first of its 64 cells */
    int32_t beside[TS_DIRECTIONS]; /* or 0, which has no times */
    ts_cells starts, ends, eithers;
    uint8_t rank[TS_PATCH_CELLS]; /* among the cells that have slots */
} ts_patch;

typedef enum { TS_ADMISSIBLE, TS_MATCHED } ts_arc_set;

/* A patch at one time. A search passes all its cells at once. */
typedef struct {
    ts_cells arcs[2][TS_ARCS]; /* by set and kind, at their leaving nodes */
    ts_cells unmatched[2];     /* by side, as are the next two */
    ts_cells seen[2];          /* by a search */
    ts_cells pending[2];       /* seen, but not yet passed on */
    int32_t patch;
    int32_t offer; /* see relabel.c */
} ts_block;

/* Its side goes without saying. */
typedef struct {
    int32_t cell, time;
} ts_node;

typedef struct {
    ts_meter *meter;
    const ts_traffic *traffic;
    const ts_board *board;
    int32_t step[TS_DIRECTIONS]; /* from a cell to its neighbour */
    ts_network_cell *sites;      /* for each cell */

    /* No plan takes fewer rounds, because of a start or a target that is so far from any other. */
    int32_t least_rounds, farthest;
    ts_side farthest_side; /* TS_LEAVING for a start */

    int32_t rounds;
    int parity;
    ts_patch *patches; /* these are numbered from 1, and so are blocks and slots */
    ts_block *blocks;  /* one more at each end is empty */
    int32_t patch_end, block_end, slot_end;

    /* Where moves are free, `potentials` is NULL, and no other arcs exist than admissible ones. */
    int32_t (*potentials)[2];      /* by slot and side */
    ts_cells (*all_arcs)[TS_ARCS]; /* by block */
    int32_t ground;                /* the least height at which a ? cell ends */

    int32_t *queue; /* room for each cell */
    ts_buffer site_memory, block_memory, potential_memory, bill_memory;
} ts_network;

/* Lets routes take every way, or with `downhill` only those of plans with the fewest moves. */
toyshift_status ts_network_begin(ts_network *network, const ts_traffic *traffic, bool downhill);

/* Closes the ways to cells that are not `wanted`. */
toyshift_status ts_network_restrict(ts_network *network, const uint8_t *wanted);

/* As they are numbered, in whole patches. A patch counts as at least a row of cells. */
int64_t ts_count_slots(const ts_network *network, int32_t rounds);

/* Makes the slots for at least `least_rounds`, with free moves and no node matched. With a parity
 * p, a toy may leave (r, c) in round t, counted from 1, only if r + c + t + p is even. Then one
 * colour of a chessboard is left while the other is entered, so no toy follows another. */
toyshift_status ts_expand_in_time(ts_network *network, int32_t rounds, int parity);

void ts_network_free(ts_env *env, ts_network *network);

/* ---- Blocks ---- */

/* For sets that are nearly always empty. */
static inline int32_t ts_count_cells(ts_cells cells) {
    int32_t count = 0;
    for (; cells; cells &= cells - 1)
        count++;
    return count;
}

static inline const ts_patch *ts_patch_of(const ts_network *network, const ts_block *block) {
    return &network->patches[block->patch];
}

static inline int32_t ts_time_of(const ts_network *network, const ts_block *block) {
    return (int32_t)(block - network->blocks) - ts_patch_of(network, block)->block;
}

/* The empty block if the patch has none at that time. */
static inline ts_block *ts_block_at(const ts_network *network, const ts_patch *patch,
                                    int32_t time) {
    return &network->blocks[(patch->block + time) &
                            -(int32_t)((time >= patch->first) & (time <= patch->last))];
}

static inline uint32_t ts_first_slot(const ts_patch *patch, int32_t time) {
    return patch->slot + (uint32_t)time * (uint32_t)patch->width;
}

static inline uint32_t ts_slot_at(const ts_patch *patch, int32_t time, int bit) {
    return ts_first_slot(patch, time) + patch->rank[bit];
}

static inline int32_t ts_cell_in(const ts_network *network, const ts_patch *patch, int bit) {
    return patch->corner + bit / TS_PATCH_SIDE * network->step[TS_BELOW] + bit % TS_PATCH_SIDE;
}

/* The cells that the parity lets a toy leave at a time, which is one less than the round. */
static inline ts_cells ts_movers(const ts_network *network, int32_t time) {
    const ts_cells odd = UINT64_C(0x55AA55AA55AA55AA);
    return network->parity == TS_ANY_PARITY ? ~(ts_cells)0
           : (time + network->parity) % 2   ? ~odd
                                            : odd;
}

#define TS_FIRST_COLUMN UINT64_C(0x0101010101010101)

/* Where a step takes some cells, as far as they stay in their patch. */
static TS_INLINE ts_cells ts_step_within(ts_cells cells, int direction) {
    return direction == TS_RIGHT   ? cells << 1 & ~TS_FIRST_COLUMN
           : direction == TS_LEFT  ? (cells & ~TS_FIRST_COLUMN) >> 1
           : direction == TS_BELOW ? cells << 8
                                   : cells >> 8;
}

/* Where it takes the others, in the patch beside. */
static TS_INLINE ts_cells ts_step_over(ts_cells cells, int direction) {
    return direction == TS_RIGHT   ? cells >> 7 & TS_FIRST_COLUMN
           : direction == TS_LEFT  ? (cells & TS_FIRST_COLUMN) << 7
           : direction == TS_BELOW ? cells >> 56
                                   : cells << 56;
}

/* ---- Single nodes ---- */

static inline int32_t ts_first_time(const ts_network_cell *site) {
    return site->distance[TS_ENTERING];
}

static inline int32_t ts_last_time(const ts_network *network, const ts_network_cell *site) {
    return network->rounds - site->distance[TS_LEAVING];
}

static inline ts_block *ts_block_of(const ts_network *network, ts_node node) {
    return ts_block_at(network, &network->patches[network->sites[node.cell].patch], node.time);
}

static inline ts_cells ts_bit_of(const ts_network *network, ts_node node) {
    return (ts_cells)1 << network->sites[node.cell].bit;
}

static inline uint32_t ts_slot_of(const ts_network *network, ts_node node) {
    const ts_network_cell *site = &network->sites[node.cell];
    return ts_slot_at(&network->patches[site->patch], node.time, site->bit);
}

/* The same arc, as its other node names it. */
static inline int ts_reverse(int arc) {
    return arc ^ (arc < TS_DIRECTIONS);
}

static TS_INLINE ts_node ts_across(const ts_network *network, ts_side side, ts_node node, int arc) {
    const int32_t step = network->step[arc % TS_DIRECTIONS] & -(int32_t)(arc < TS_DIRECTIONS);
    const int32_t later = arc != TS_VACANCY;
    return (ts_node){node.cell + step, side == TS_LEAVING ? node.time + later : node.time - later};
}

/* Of an arc from a leaving node. There must be potentials. */
static TS_INLINE int32_t ts_reduced_cost(const ts_network *network, ts_node from, int arc) {
    const ts_node to = ts_across(network, TS_LEAVING, from, arc);
    return (arc < TS_DIRECTIONS) + network->potentials[ts_slot_of(network, from)][TS_LEAVING] +
           network->potentials[ts_slot_of(network, to)][TS_ENTERING];
}

#endif
