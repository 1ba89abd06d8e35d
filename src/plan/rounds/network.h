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
 * plan of T rounds, since no two toys can share a slot. Toys may trade places or go round in a
 * circle, but not in a cheapest matching.
 *
 * A slot exists only if a toy could reach it from a start, and get from it to an end in time. So a
 * cell's slots are one run of times, and a crowd that crosses a map fills a thin band of them.
 *
 * Where moves have their cost, each entering node has a potential, which is its height in the sense
 * of flow/grid.h. An arc's price is its cost plus that potential. The bill of a leaving node is the
 * least price of its arcs, and the arcs of that price are admissible. Every matched arc is, so a
 * full matching is a cheapest one. Where moves are free, all arcs are admissible.
 *
 * A ? cell lasts one time longer than the others: it is also left at T, and entered at T + 1. Those
 * two nodes may stay unmatched. The potential of the second is the ground, below which no ? cell
 * ends. The cell may end empty only if its last vacancy is admissible, that is, on the ground. */
#ifndef TS_NETWORK_H
#define TS_NETWORK_H

#include "plan/rounds/brick.h"
#include "plan/rounds/meter.h"
#include "plan/traffic.h"

/* What a plan may or must leave on a cell. */
typedef enum { TS_ENDS_EMPTY, TS_ENDS_EITHER_WAY, TS_ENDS_FULL } ts_ending;

enum { TS_OUT_OF_REACH = INT32_MAX / 2, TS_ANY_PARITY = -1 };

/* What the meter is charged for a pass over the nodes of a brick, as vectors. */
enum { TS_BRICK_WORK = 16 };

/* A cell, as the network sees it. */
typedef struct {
    int32_t distance[2]; /* by side: the moves to the nearest end, and from the nearest start */
    int32_t pile;        /* 0 if it has no slots */
    uint8_t bit;         /* in the sets of its tile */
    uint8_t ways;        /* bit d lets a toy leave in direction d, and bit 4 + d enter from there */
    uint8_t ending;      /* a ts_ending */
} ts_network_cell;

/* The bricks on one tile. A layer is all bricks of the same times, so layer k begins at time 8k. A
 * pile lacks the layers in which it has no nodes, as between two visits of a winding corridor. */
typedef struct {
    int32_t first, last; /* layers */
    int32_t entry;       /* in `pile_bricks`, for layer 0, were there one */
    int32_t corner;      /* the tile's first cell */
    ts_cells cells;      /* that have slots */
} ts_pile;

typedef struct {
    ts_meter *meter;
    const ts_traffic *traffic;
    const ts_board *board;
    const struct ts_brick_kernels *kernels;
    int32_t step[TS_DIRECTIONS]; /* from a cell to its neighbour */
    ts_network_cell *sites;      /* for each cell */

    /* No plan takes fewer rounds, because of a start or a target that is so far from any other. */
    int32_t least_rounds, farthest;
    ts_side farthest_side; /* TS_LEAVING for a start */

    int32_t rounds;
    int parity;
    ts_pile *piles;        /* numbered from 1; pile 0 has no layers */
    int32_t *pile_bricks;  /* the brick in each layer of each pile, or 0 */
    ts_brick *bricks;      /* layer after layer */
    int32_t *layer_bricks; /* the first brick of each layer, and then `brick_end` */
    int32_t pile_end, brick_end;

    int32_t *potentials; /* by ts_node, or NULL where moves are free */
    int32_t ground;

    int32_t *queue; /* room for each cell */
    ts_buffer site_memory, pile_memory, brick_memory, potential_memory, bill_memory;
} ts_network;

/* Lets routes take every way, or with `downhill` only those of plans with the fewest moves. */
toyshift_status ts_network_begin(ts_network *network, const ts_traffic *traffic, bool downhill);

/* Closes the ways to cells that are not `wanted`. */
toyshift_status ts_network_restrict(ts_network *network, const uint8_t *wanted);

/* The size that limits refer to. Each tile counts all its cells that have slots, and at least 8,
 * at each time from its first slot to its last. */
int64_t ts_count_slots(const ts_network *network, int32_t rounds);

/* Makes the slots for at least `least_rounds`, with free moves and no node matched. With a parity
 * p, a toy may leave (r, c) in round t, counted from 1, only if r + c + t + p is even. Then one
 * colour of a chessboard is left while the other is entered, so no toy follows another. */
toyshift_status ts_expand_in_time(ts_network *network, int32_t rounds, int parity);

/* Finds the admissible arcs of every brick, after potentials have been set. */
toyshift_status ts_admit_arcs(ts_network *network);

/* As ts_arena_open, for the large arrays that each trial needs anew. They grow in place, because
 * the C library would keep the old ones resident beside the new. */
static inline toyshift_status ts_regrow(ts_env *env, ts_buffer *buffer, ts_arena *arena) {
    if (buffer->size < arena->used + TS_CACHE_LINE)
        TS_TRY(ts_grow(env, buffer, arena->used + TS_CACHE_LINE));
    return ts_arena_open(env, buffer, arena);
}

void ts_network_free(ts_env *env, ts_network *network);

static inline int32_t ts_first_time(const ts_network_cell *site) {
    return site->distance[TS_ENTERING];
}

static inline int32_t ts_last_time(const ts_network *network, const ts_network_cell *site) {
    return network->rounds - site->distance[TS_LEAVING];
}

/* A lane is named by the time of its leaving nodes, which must not be negative. */
static inline int32_t ts_brick_at(const ts_network *network, const ts_pile *pile, int32_t time) {
    const int32_t layer = time / TS_BRICK_LANES;
    return layer < pile->first || layer > pile->last ? 0
                                                     : network->pile_bricks[pile->entry + layer];
}

static inline int32_t ts_cell_in(const ts_network *network, int32_t corner, int bit) {
    return corner + bit / TS_BRICK_SIDE * network->step[TS_BELOW] + bit % TS_BRICK_SIDE;
}

static inline bool ts_has_end(const ts_network *network, int32_t cell) {
    return network->sites[cell].pile && network->sites[cell].ending != TS_ENDS_EMPTY;
}

/* The node by which a toy enters a cell at time T, if the cell has such an end. */
static inline ts_node ts_end_of(const ts_network *network, int32_t cell) {
    const ts_network_cell *site = &network->sites[cell];
    const int32_t time = network->rounds - 1;
    return ts_node_at(ts_brick_at(network, &network->piles[site->pile], time),
                      time % TS_BRICK_LANES, site->bit);
}

static inline bool ts_is_seen(const ts_network *network, ts_side side, ts_node node) {
    return ts_plane_has(&network->bricks[ts_brick_of(node)].seen[side], node);
}

/* Of an arc from a leaving node. There must be potentials. */
static inline int32_t ts_price_of(const ts_network *network, ts_node from, int arc) {
    return (arc < TS_DIRECTIONS) +
           network->potentials[ts_across(network->bricks, TS_LEAVING, from, arc)];
}

/* The cells that the parity lets a toy leave at a time, which is one less than the round. */
static inline ts_cells ts_movers(const ts_network *network, int32_t time) {
    const ts_cells odd = UINT64_C(0x55AA55AA55AA55AA);
    return network->parity == TS_ANY_PARITY ? ~(ts_cells)0
           : (time + network->parity) % 2   ? ~odd
                                            : odd;
}

#endif
