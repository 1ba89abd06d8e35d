/* The pushes of a wave. Active nodes take turns, first in and first out.
 *
 * A push reads the words of six nodes on the sinks' side, and writes one. So the sheets near the
 * active nodes are transposed as they are needed, and the bricks learn the new mates at the end. */
#include "plan/rounds/kernels/kernels.h"

/* A key is a node's word, with the arc that leads to it in place of its own arcs. */
enum { ONE_LABEL = 1 << TS_LABEL_BIT, ARC_FIELD = ONE_LABEL - (1 << TS_ARC_BIT), MATE_FIELD = 7 };

static void surround(const ts_network *network, ts_waves *waves, int32_t index) {
    for (int arc = 0; arc < TS_ARCS; arc++) {
        const int32_t other =
            arc == TS_WAIT ? index : ts_beside(&network->bricks[index], waves->active, arc);
        if (!waves->notes[other].transposed)
            network->kernels->make_words(network, waves, other);
        waves->notes[other].transposed = true;
    }
    waves->notes[index].surrounded = true;
}

/* Gives each active node one turn, in which it takes the neighbour with the lowest label, unless
 * even that is as high as `too_high`. Returns how many are matched for good. */
static TS_INLINE int32_t push_each(const ts_network *network, ts_waves *waves, ts_side active,
                                   uint32_t too_high) {
    const ts_brick *bricks = network->bricks;
    const ts_brick_note *notes = waves->notes;
    uint32_t *words = (uint32_t *)waves->sheets;
    ts_node *nodes = waves->needy[active].memory.data;
    int32_t kept = 0, matched = 0;
    for (int32_t i = 0, count = waves->needy[active].count; i < count; i++) {
        const ts_node node = nodes[i];
        if (!notes[ts_brick_of(node)].surrounded)
            surround(network, waves, ts_brick_of(node));
        ts_node across[TS_ARCS];
        uint32_t best = UINT32_MAX, second = UINT32_MAX;
        TS_UNROLL
        for (int arc = 0; arc < TS_ARCS; arc++) {
            across[arc] = ts_across(bricks, active, node, arc);
            const uint32_t word = words[across[arc]];
            const uint32_t barred = (word >> (TS_ARC_BIT + ts_reverse(arc)) & 1) - 1;
            /* Of equal labels, a vacancy or a wait wins, which saves moves. */
            const uint32_t key =
                (word & ~(uint32_t)ARC_FIELD) | (uint32_t)(TS_VACANCY - arc) << TS_ARC_BIT | barred;
            const uint32_t higher = key > best ? key : best;
            second = higher < second ? higher : second;
            best = key < best ? key : best;
        }
        if (best >= too_high)
            continue;
        const int arc = TS_VACANCY - (int)((best & ARC_FIELD) >> TS_ARC_BIT);
        const int mate = (int)(best & MATE_FIELD);
        const ts_node taken = across[arc];
        const uint32_t label =
            ((second < too_high ? second : too_high) & -(uint32_t)ONE_LABEL) + ONE_LABEL;
        words[taken] = label | (words[taken] & ARC_FIELD) | (uint32_t)(ts_reverse(arc) + 1);
        if (mate == TS_UNMATCHED)
            matched++;
        else
            nodes[kept++] = ts_across(bricks, ts_other_side(active), taken, mate - 1);
    }
    waves->needy[active].count = kept;
    return matched;
}

/* Every node whose mate has changed is in a brick that has been surrounded, once those that are
 * still active have. */
static toyshift_status keep_mates(const ts_network *network, ts_waves *waves) {
    const ts_node_list *active = &waves->needy[waves->active];
    for (int32_t i = 0; i < active->count; i++)
        surround(network, waves, ts_brick_of(((const ts_node *)active->memory.data)[i]));
    int64_t work = 0;
    for (int32_t index = 1; index < network->brick_end; index++)
        if (waves->notes[index].transposed) {
            network->kernels->keep_mates(network, waves, index);
            work += (int64_t)2 * TS_BRICK_WORK;
        }
    for (int32_t index = 1; index < network->brick_end; index++)
        if (waves->notes[index].surrounded)
            network->kernels->mirror_mates(network, waves->active, index);
    return ts_spend(network->meter, work);
}

/* Labels grow stale, so pushing stops once it has cost about as much as they did, or sooner if it
 * matches nothing for a while. The lowest active label falls in every pass until some node is
 * matched. */
toyshift_status ts_push_active_nodes(ts_network *network, ts_waves *waves) {
    ts_env *env = network->meter->env;
    const uint32_t too_high = (uint32_t)ts_min64(waves->deepest + env->limit[TS_DETOUR_LABELS],
                                                 env->limit[TS_MOST_LEVELS])
                              << (TS_LABEL_BIT + TS_STEP_BITS);
    const int64_t most =
        (waves->visits + network->brick_end / 4) * env->limit[TS_PUSH_PERCENT] / 100;
    const int64_t patience = most * env->limit[TS_IDLE_PERCENT] / 100;
    const ts_node_list *active = &waves->needy[waves->active];
    int64_t pushes = 0, stop_at = INT64_MAX;
    while (active->count > 0 && pushes < stop_at) {
        pushes += active->count;
        TS_TRY(ts_spend(network->meter, active->count));
        const int32_t matched = waves->active == TS_LEAVING
                                    ? push_each(network, waves, TS_LEAVING, too_high)
                                    : push_each(network, waves, TS_ENTERING, too_high);
        env->count[TS_REROUTES] += matched;
        if (matched > 0)
            stop_at = ts_min64(most, pushes + patience);
    }
    env->count[TS_PUSHES] += pushes;
    return keep_mates(network, waves);
}
