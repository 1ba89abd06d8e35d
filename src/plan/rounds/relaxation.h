/* A relaxation for roomy boards, on which the network would be nearly all empty slots.
 *
 * An assignment (assignment.h) ignores that toys get in each other's way, and so bounds the rounds
 * and the moves. A plan that meets both bounds is the answer. It is sought by playing the trips
 * (dispatch.h), and then in a network of only their cells and those of the greedy plan. If toys are
 * too much in each other's way for that, the bound on the rounds still stands, and the trips are a
 * good seed. */
#ifndef TS_RELAXATION_H
#define TS_RELAXATION_H

#include "plan/rounds/trial.h"

bool ts_is_roomy(const ts_board *board, const ts_env *env);

/* Looks for the answer within `most` rounds: the fewest if `earliest`, and else that many. Unless
 * it is `*solved`, the network has all its ways again afterwards. */
toyshift_status ts_solve_relaxation(ts_engine *engine, int32_t most, bool earliest, bool *solved);

#endif
