/* Between the planes on which searches work, and the words on which pushes do. */
#ifndef TS_WORDS_H
#define TS_WORDS_H

#include "plan/rounds/kernels/spread.h"

/* Each plane of a slate is 16 words, and the same word of all 32 planes makes a square matrix of
 * bits. This transposes all 16 matrices at once, by exchanging ever smaller squares. */
static void transpose(ts_slate *slate) {
    stored_lanes *rows = (stored_lanes *)slate;
    uint64_t mask = UINT64_C(0x0000FFFF0000FFFF);
    UNROLL
    for (int size = 16; size > 0; size /= 2, mask ^= mask << size) {
        const int apart = size * PARTS;
        for (int first = 0; first < TS_SLATE_PLANES * PARTS; first += 2 * apart) {
            UNROLL
            for (int i = first; i < first + apart; i++) {
                const lanes differing = (rows[i] >> size ^ rows[i + apart]) & mask;
                rows[i] ^= differing << size;
                rows[i + apart] ^= differing;
            }
        }
    }
}

/* A node that the search did not see gets no arcs. */
static void make_words(const ts_network *network, ts_waves *waves, int32_t index) {
    const ts_side side = ts_other_side(waves->active);
    const ts_brick *brick = &network->bricks[index];
    ts_plane *planes = waves->slates[index].planes;
    for (int bit = TS_LABEL_BIT; bit < TS_LEVEL_BIT && !waves->notes[index].opened; bit++)
        store(&planes[bit], nothing());
    store_level_bits(&waves->notes[index], planes, TS_SLATE_PLANES - TS_LEVEL_BIT);
    for (int bit = 0; bit < TS_MATE_BITS; bit++)
        store(&planes[bit], load(&brick->mates[side][bit]));
    EACH_ARC store(&planes[TS_ARC_BIT + arc],
                   both(admissible(network, brick, side, arc), load(&brick->seen[side])));
    transpose(&waves->slates[index]);
}

static void surround(const ts_network *network, ts_waves *waves, int32_t index) {
    for (int arc = 0; arc < TS_ARCS; arc++) {
        const int32_t other =
            arc == TS_WAIT ? index : ts_beside(&network->bricks[index], waves->active, arc);
        if (!waves->notes[other].transposed)
            make_words(network, waves, other);
        waves->notes[other].transposed = true;
    }
    waves->notes[index].surrounded = true;
}

static void keep_mates(const ts_network *network, ts_waves *waves, int32_t index) {
    transpose(&waves->slates[index]);
    for (int bit = 0; bit < TS_MATE_BITS; bit++)
        store(&network->bricks[index].mates[ts_other_side(waves->active)][bit],
              load(&waves->slates[index].planes[bit]));
}

/* Every node begins unmatched, with all bits set, and its mate's arc clears some. */
static void mirror_mates(const ts_network *network, ts_side side, int32_t index) {
    ts_brick *brick = &network->bricks[index];
    const ts_side other = ts_other_side(side);
    plane bits[TS_MATE_BITS];
    for (int bit = 0; bit < TS_MATE_BITS; bit++)
        bits[bit] = nodes_of(brick, side);
    EACH_ARC {
        const int mate = ts_reverse(arc) + 1;
        const plane matched = look(side, arc, with_mate(brick, other, mate),
                                   with_mate(next_to(network, brick, side, arc), other, mate));
        for (int bit = 0; bit < TS_MATE_BITS; bit++)
            if (!((arc + 1) >> bit & 1))
                bits[bit] = without(bits[bit], matched);
    }
    for (int bit = 0; bit < TS_MATE_BITS; bit++)
        store(&brick->mates[side][bit], bits[bit]);
}

#endif
