/* Plays the trips of an assignment as a legal plan. This is a heuristic, after the target swapping
 * of Okumura and Defago, "Solving simultaneous target assignment and path planning efficiently with
 * time-independent execution".
 *
 * Of two toys that want one cell, the one with farther to go is first. A toy that is in the way of
 * one with farther to go trades the rest of its path with it. So the moves stay those of the
 * assignment, and on a roomy board the longest trip is seldom delayed. */
#ifndef TS_DISPATCH_H
#define TS_DISPATCH_H

#include "plan/rounds/assignment.h"

/* `paths` are from ts_trace_trips. The plan has fewer moves than they have if the toys need more
 * than `most` rounds, or block each other for good. */
toyshift_status ts_dispatch(const ts_trip_assignment *assignment, const ts_schedule *paths,
                            int32_t most, bool no_following, ts_schedule *plan, ts_buffer *scratch);

#endif
