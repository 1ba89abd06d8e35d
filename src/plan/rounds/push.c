/* The pushes of a wave. Active nodes take turns, first in and first out.
 *
 * A push reads the words of six nodes on the sinks' side, and writes one. So the slates near the
 * active nodes are transposed as they are needed, and the bricks learn the new mates at the end. */
#include "plan/rounds/kernels/kernels.h"

/* The words hold only the mates of the sinks' side, from which those of the active side follow. A
 * node of that side has a new mate only if it was active, so only surrounded bricks need mending.
 */
static toyshift_status keep_mates(const ts_network *network, ts_waves *waves) {
    const ts_node_list *active = &waves->needy[waves->active];
    for (int32_t i = 0; i < active->count; i++)
        network->kernels->surround(network, waves,
                                   ts_brick_of(((const ts_node *)active->memory.data)[i]));
    for (int32_t index = 1; index < network->brick_end; index++)
        if (waves->notes[index].transposed) {
            network->kernels->keep_mates(network, waves, index);
            TS_TRY(ts_spend(network->meter, (int64_t)2 * TS_BRICK_WORK));
        }
    for (int32_t index = 1; index < network->brick_end; index++)
        if (waves->notes[index].surrounded)
            network->kernels->mirror_mates(network, waves->active, index);
    return TOYSHIFT_OK;
}

/* Labels grow stale, so pushing stops once it has cost about twice as much as they did, or sooner
 * if it matches nothing for a while. The lowest active label falls in every pass until some node is
 * matched. */
toyshift_status ts_push_active_nodes(ts_network *network, ts_waves *waves) {
    ts_env *env = network->meter->env;
    const uint32_t too_high = (uint32_t)ts_min64(waves->deepest + env->limit[TS_DETOUR_LEVELS],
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
        const int32_t matched = network->kernels->push(network, waves, too_high);
        if (matched > 0)
            stop_at = ts_min64(most, pushes + patience);
    }
    env->count[TS_PUSHES] += pushes;
    return keep_mates(network, waves);
}
