/* The exact solver: the cheapest flow on the board's own graph.
 *
 * Toys are identical, so a toy in the way can take over the trip of the toy behind it. The fewest
 * moves therefore equal the cost of the cheapest flow in which each edge costs 1 and has no
 * capacity (Calinescu, Dumitrescu and Pach, "Reconfigurations in graphs and grids"). The dual of
 * that flow is the heights. With several toys in a cell, the same cost is the earth mover's
 * distance under the L1 metric (Ling and Okada, "An efficient earth mover's distance algorithm for
 * robust histogram comparison").
 *
 * The method is primal-dual (Ahuja, Magnanti and Orlin, "Network Flows", chapter 9). Memory is
 * linear in the cells, and so, nearly, is the time of one wave (wave.h). The only proven bound on
 * the number of waves is the total imbalance; tens to hundreds for each grid are what is observed.
 *
 * No amount overflows while the toys number at most TOYSHIFT_MAX_CELLS at 32 bits, or
 * TOYSHIFT_MAX_TOYS at 64. multigrid.c and scaling.c each say why. */
#ifndef TS_FLOW_H
#define TS_FLOW_H

#include "flow/solution.h"

/* The solution lives in `memory`. */
toyshift_status ts_solve_flow(ts_env *env, const ts_board *board, ts_buffer *memory,
                              ts_solution *solution);

/* For a board of counts. If it is possible, this sets the result's heights and flow, which live in
 * `memory`. It sets nothing else. */
toyshift_status ts_solve_counts(ts_env *env, const ts_board *board, ts_buffer *memory,
                                toyshift_result *result);

#endif
