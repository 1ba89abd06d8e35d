/* The proof of the fewest moves on a board of counts, in one pass over the cells. */
#ifndef TS_VERIFY_TRANSPORT_H
#define TS_VERIFY_TRANSPORT_H

#include "base/env.h"

/* Checks that the result's flow turns the start into the target, and that its heights prove it a
 * cheapest. Sets the result's moves to the cost of the flow.
 *
 * The heights of neighbours differ by at most 1, so no move loses more than one level. If every toy
 * of this flow loses one level with each move, and spare toys end at 0, which no height is above,
 * then no flow can lose the same total height in fewer moves. Unlike the sum of heights times toys,
 * this form of the proof cannot overflow. */
toyshift_status ts_check_transport(ts_env *env, const toyshift_counts *counts, bool spare,
                                   toyshift_result *result);

#endif
