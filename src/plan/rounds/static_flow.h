/* A flow with no time in it, in which a cell lets through only as many toys as it has slots.
 *
 * In a plan of T rounds, each toy that enters a cell takes one of its slots after time 0
 * (network.h). So every such plan gives a flow within these capacities. Where toys queue at doors,
 * that flow knows most of what the time-expanded network knows, at a T-th of the size:
 *
 *   - If there is none, T rounds are too few, and the slots of the cells in a cut are the gates.
 *     The next T to try is the least at which that cut lets every toy through (Newton's method).
 *   - It spreads the toys over the doors, so greedy rounds along it make a good plan.
 *   - The potentials of a cheapest one are nearly the network's tolls and prices.
 *
 * Without following, toys keep to parity 0, and so enter a cell only at every second time.
 *
 * The flow begins as the solver's, cut down to the capacities. Waves of push-relabel inside the
 * primal-dual method repair it, as in waves.h. Each takes time linear in the cells. */
#ifndef TS_STATIC_FLOW_H
#define TS_STATIC_FLOW_H

#include "plan/rounds/best.h"

typedef struct {
    int32_t cut_cells; /* of the last cut that raised the bound; 0 if none has */

    /* These are set by ts_find_static_flow. The flow runs from higher cells to lower. */
    ts_solution solution;
    int32_t *prices, *tolls; /* by cell */

    ts_queue queue;
    ts_buffer memory, result_memory;
} ts_static_flow;

/* The most toys by which the solver's flow passes the capacity of a cell, in so many rounds. */
int32_t ts_count_overload(const ts_network *network, const ts_best *best, int32_t rounds);

/* Raises the bound by the cuts that a limited number of waves find. */
toyshift_status ts_bound_by_static_flow(ts_static_flow *flow, const ts_network *network,
                                        ts_best *best);

/* Finds a cheapest flow for so many rounds, or for the fewest above them that have one. That may
 * raise the bound too. There is no flow if the goal is met afterwards. */
toyshift_status ts_find_static_flow(ts_static_flow *flow, const ts_network *network, ts_best *best,
                                    int32_t rounds);

void ts_static_flow_free(ts_env *env, ts_static_flow *flow);

#endif
