/* Lower bounds on the makespan that need no time-expanded network. Both are cases of Hall's
 * condition: T rounds are too few if some starts are within T moves of fewer ends than there are of
 * them, or some targets of fewer starts.
 *
 * The first takes the one start or target that is farthest from any other (network.h). The second
 * takes all starts above a height, or all targets below one, and tests every height at once. On
 * open, crowded boards it is usually the makespan itself; among walls it can be far too low. */
#ifndef TS_BOUNDS_H
#define TS_BOUNDS_H

#include "plan/rounds/proof.h"

/* Each raises `*too_few`, but not past `most`. If it does, the prover gets the gates. It may be
 * NULL. */
toyshift_status ts_bound_by_distance(const ts_network *network, ts_prover *prover, int32_t most,
                                     int32_t *too_few);

/* This takes a pass over the board for each round, up to a limit. It spoils the slots. */
toyshift_status ts_bound_by_heights(ts_network *network, ts_prover *prover, int32_t most,
                                    int32_t *too_few);

#endif
