/* Planes as values, and where arcs take their nodes. */
#ifndef TS_PLANES_H
#define TS_PLANES_H

#include "flow/kernels/loops.h"

/* Planes only stay in registers if all is inlined and unrolled. A sanitizer would check each copy
 * that this makes, and take a minute to compile them. */
#ifdef NDEBUG
#define INLINE TS_INLINE
#define UNROLL TS_UNROLL
#else
#define INLINE inline
#define UNROLL
#endif

/* A plane is so many vectors, of so many lanes each. */
enum { PARTS = sizeof(ts_plane) / sizeof(lanes), PART_LANES = TS_BRICK_LANES / PARTS };

typedef struct {
    lanes part[PARTS];
} plane;

#define EACH_PART                                                                                  \
    UNROLL                                                                                         \
    for (int i = 0; i < PARTS; i++)
#define EACH_ARC                                                                                   \
    UNROLL                                                                                         \
    for (int arc = 0; arc < TS_ARCS; arc++)

typedef lanes stored_lanes __attribute__((may_alias));

static INLINE lanes part_of(const ts_plane *from, int part) {
    return ((const stored_lanes *)from)[part];
}

static INLINE void set_part(ts_plane *to, int part, lanes value) {
    ((stored_lanes *)to)[part] = value;
}

static INLINE plane load(const ts_plane *from) {
    plane p;
    EACH_PART p.part[i] = part_of(from, i);
    return p;
}

static INLINE void store(ts_plane *to, plane p) {
    EACH_PART set_part(to, i, p.part[i]);
}

static INLINE plane in_every_lane(ts_cells cells) {
    plane p;
    EACH_PART p.part[i] = (lanes){0} | cells;
    return p;
}

static INLINE plane nothing(void) {
    return in_every_lane(0);
}

static INLINE plane both(plane a, plane b) {
    EACH_PART a.part[i] &= b.part[i];
    return a;
}

static INLINE plane either(plane a, plane b) {
    EACH_PART a.part[i] |= b.part[i];
    return a;
}

static INLINE plane without(plane a, plane b) {
    EACH_PART a.part[i] &= ~b.part[i];
    return a;
}

static INLINE void add_to(ts_plane *to, plane p) {
    store(to, either(load(to), p));
}

static INLINE bool has_any(plane p) {
    lanes all = {0};
    EACH_PART all |= p.part[i];
    return any(all);
}

/* Words that are negative for the nodes of a set, as they lie in one part of plane j of a slate of
 * words. */
static INLINE ints signs_of(plane nodes, int part, int j) {
    return (ints)(nodes.part[part] << (31 - j));
}

static INLINE plane with_mate(const ts_brick *brick, ts_side side, int mate) {
    plane nodes = in_every_lane(~(ts_cells)0);
    UNROLL
    for (int bit = 0; bit < TS_MATE_BITS; bit++) {
        const plane bits = load(&brick->mates[side][bit]);
        nodes = mate >> bit & 1 ? both(nodes, bits) : without(nodes, bits);
    }
    return nodes;
}

static INLINE plane nodes_of(const ts_brick *brick, ts_side side) {
    return without(in_every_lane(~(ts_cells)0), with_mate(brick, side, TS_NO_NODE));
}

/* For each node of one side in a brick, the bit of the node at the other end of one of its arcs.
 * Those bits are given for the brick itself, and for the one beside it in the arc's direction. */
static INLINE plane look(ts_side side, int arc, plane own, plane beside) {
    const ts_cells first_column = UINT64_C(0x0101010101010101);
    plane p;
    EACH_PART {
        const lanes in = own.part[i], out = beside.part[i];
        const lanes before = (i > 0 ? own : beside).part[(i + PARTS - 1) % PARTS];
        const lanes after = (i + 1 < PARTS ? own : beside).part[(i + 1) % PARTS];
        p.part[i] = arc == TS_RIGHT      ? (in & ~first_column) >> 1 | (out & first_column) << 7
                    : arc == TS_LEFT     ? (in << 1 & ~first_column) | (out >> 7 & first_column)
                    : arc == TS_BELOW    ? in >> 8 | out << 56
                    : arc == TS_ABOVE    ? in << 8 | out >> 56
                    : arc == TS_WAIT     ? in
                    : side == TS_LEAVING ? from_last(before, in)
                                         : from_second(in, after);
    }
    return p;
}

/* Where one of their arcs takes some nodes, as far as they stay in their brick. */
static INLINE plane step_within(ts_side side, int arc, plane nodes) {
    return look(ts_other_side(side), ts_reverse(arc), nodes, nothing());
}

/* Where it takes the others, in the brick beside. */
static INLINE plane step_over(ts_side side, int arc, plane nodes) {
    return look(ts_other_side(side), ts_reverse(arc), nothing(), nodes);
}

static INLINE const ts_brick *next_to(const ts_network *network, const ts_brick *brick,
                                      ts_side side, int arc) {
    return &network->bricks[ts_beside(brick, side, arc)];
}

/* The nodes of one side for which an arc is admissible. */
static INLINE plane admissible(const ts_network *network, const ts_brick *brick, ts_side side,
                               int arc) {
    if (side == TS_LEAVING)
        return load(&brick->admissible[arc]);
    return look(side, arc, load(&brick->admissible[ts_reverse(arc)]),
                load(&next_to(network, brick, side, arc)->admissible[ts_reverse(arc)]));
}

#endif
