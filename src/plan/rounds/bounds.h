/* Lower bounds on the makespan that need no time-expanded network. Both are cases of Hall's
 * condition: T rounds are too few if some starts are within T moves of fewer ends than there are of
 * them, or some targets of fewer starts.
 *
 * The first takes the one start or target that is farthest from any other (network.h). The second
 * takes all starts above a height, or all targets below one, and tests every height at once. On
 * open, crowded boards it is usually the makespan itself; among walls it can be far too low. */
#ifndef TS_BOUNDS_H
#define TS_BOUNDS_H

#include "plan/rounds/best.h"

toyshift_status ts_bound_by_distance(const ts_network *network, ts_best *best);

/* This takes a pass over the board for each round, up to a limit. */
toyshift_status ts_bound_by_heights(const ts_network *network, ts_best *best);

#endif
