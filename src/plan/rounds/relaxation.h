/* A relaxation for roomy boards, on which the network would be nearly all empty slots.
 *
 * An assignment (assignment.h) ignores that toys get in each other's way, and so bounds the rounds
 * and the moves. A plan that meets both bounds is the answer. It is sought by playing the trips
 * (dispatch.h), and then in a network of only their cells and those of the best plan. If toys are
 * too much in each other's way for that, the bound on the rounds still stands, and the trips are a
 * good seed. */
#ifndef TS_RELAXATION_H
#define TS_RELAXATION_H

#include "plan/rounds/trial.h"

/* Assigns the toys within the fewest rounds, or within the goal's deadline, and plays their trips.
 * They become the guide, unless the assignment runs out of its budget. */
toyshift_status ts_solve_relaxation(ts_trip_assignment *assignment, ts_trials *trials,
                                    ts_best *best);

/* Looks for a plan that meets the bounds of the assignment, which must be the guide. The network
 * has all its ways again afterwards, unless the plan is final. */
toyshift_status ts_try_narrow_network(ts_trip_assignment *assignment, ts_trials *trials,
                                      ts_best *best);

#endif
