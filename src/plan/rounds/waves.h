/* Completes the matching of a time-expanded network, at the least cost if it has potentials.
 *
 * This is the push-relabel method for bipartite matching, with global relabelling, inside the
 * primal-dual method (Goldberg and Kennedy, "Global price updates help"; Kaya, Langguth, Manne and
 * Ucar, "Push-relabel based algorithms for the maximum transversal problem").
 *
 * In a wave, the unmatched nodes of one side are active, and those of the other are sinks. The
 * sides take turns. An arc is admissible if its reduced cost is 0.
 *
 * Relabel: a breadth-first search from all sinks, along admissible arcs and matched ones in turn,
 * labels the nodes of their side with its depth. Where it stalls before it has seen every active
 * node, it goes on as Dijkstra's search, whose distances change the potentials. If it can go no
 * further, what it has not seen is a set that violates Hall's condition.
 *
 * Push: each active node in turn takes the admissible neighbour with the lowest label, and the mate
 * that it evicts becomes active. So all toys move at once, and find ways round each other.
 *
 * A wave takes time linear in the slots, but for changes of potential, and matches at least one
 * more node. Usually it matches a tenth or more of those that are left. */
#ifndef TS_WAVES_H
#define TS_WAVES_H

#include "plan/rounds/network.h"

typedef struct {
    bool complete; /* the matching */
    /* If the matching cannot be completed: a number of active nodes that must stay unmatched. The
     * blocks are then as the last search left them, and of no use for another wave. Otherwise 0. */
    int32_t deficiency;
    int32_t unmatched; /* active nodes in all, which is at least the true deficiency */
    ts_side active;

    int32_t unseen;                 /* active nodes */
    uint32_t deepest;               /* the greatest label by which one was seen */
    int64_t visits;                 /* of the search, to a block */
    uint32_t *labels;               /* by slot, for the nodes of the sinks' side that were seen */
    int32_t *pending[2], *boundary; /* lists of blocks, for the search */
    ts_buffer memory, node_memory;
} ts_waves;

/* Gives up after so many waves. */
toyshift_status ts_complete_matching(ts_network *network, ts_waves *waves, int64_t most_waves);
void ts_waves_free(ts_env *env, ts_waves *waves);

/* ---- The parts of a wave ---- */

/* What the meter is charged for a visit to a block, and for a push. */
enum { TS_VISIT_WORK = 4 };

/* The unmatched nodes of a block that may not stay so. A ? cell may end empty on the ground, where
 * its vacancy is admissible. */
static inline ts_cells ts_needy(const ts_network *network, const ts_block *block, ts_side side) {
    if (!block->unmatched[side] || ts_time_of(network, block) < network->rounds)
        return block->unmatched[side];
    return side == TS_LEAVING ? 0
                              : block->unmatched[side] & ~block->arcs[TS_ADMISSIBLE][TS_VACANCY];
}

/* No node may be seen yet, and `unseen` must count the active ones. */
toyshift_status ts_relabel_network(ts_network *network, ts_waves *waves);

toyshift_status ts_push_active_nodes(ts_network *network, ts_waves *waves);

/* Whether the matching and the potentials are as network.h says, for assertions. */
bool ts_matching_is_sound(const ts_network *network);

#endif
