/* The inner loops of waves, compiled once for each instruction set.
 *
 * All sets share one source, on the compiler's vector types, in the headers that all.h lists. A
 * set's own file says only how wide a vector is, and spells out the few operations for which C has
 * no operator. No result depends on that width, so every set gives the same bytes. */
#ifndef TS_BRICK_KERNELS_H
#define TS_BRICK_KERNELS_H

#include "plan/rounds/waves.h"

/* An index is that of a brick. */
typedef struct ts_brick_kernels {
    /* Finds the admissible arcs of a brick's leaving nodes. */
    void (*admit)(const ts_network *network, int32_t index);

    /* Forgets the last search, and queues the sinks for the first level of the next. */
    void (*find_sinks)(const ts_network *network, ts_waves *waves);
    /* Visits the bricks of one level, and queues those of the next. */
    void (*spread)(const ts_network *network, ts_waves *waves);

    /* For a search that has stalled: the least distance at which an arc of the brick's leaving
     * nodes lets it go on, or 0 if none does. */
    int32_t (*find_offer)(const ts_network *network, ts_waves *waves, int32_t index);
    /* Once the search has that distance, queues the nodes to which those arcs lead. */
    void (*take_offer)(const ts_network *network, ts_waves *waves, int32_t index);
    /* Once it has ended, brings the potentials and the admissible arcs up to date. */
    void (*settle)(const ts_network *network, ts_waves *waves, int32_t index);

    /* Gives each active node one turn, in which it takes the neighbour with the lowest label, or is
     * set aside if even that neighbour's word is `too_high` or more. Returns how many are matched
     * for good. */
    int32_t (*push)(const ts_network *network, ts_waves *waves, uint32_t too_high);
    /* Transposes the slates of all bricks to which the active nodes of this one have arcs. */
    void (*surround)(const ts_network *network, ts_waves *waves, int32_t index);
    /* Copies the mates of the sinks' side from those words back to the brick. */
    void (*keep_mates)(const ts_network *network, ts_waves *waves, int32_t index);
    /* Makes the mates of one side agree with those of the other. */
    void (*mirror_mates)(const ts_network *network, ts_side side, int32_t index);
} ts_brick_kernels;

extern const ts_brick_kernels ts_portable_bricks, ts_neon_bricks, ts_avx2_bricks, ts_avx512_bricks;

const ts_brick_kernels *ts_choose_brick_kernels(void);

#endif
