/* Chooses the numbers of rounds to try, between the bound and the best plan.
 *
 * A trial that fails says how many toys it could not place: its deficiency. That falls about
 * linearly as rounds are added, so the secant method reaches the least rounds in few trials.
 *
 * Without following, the trials keep to a parity (network.h). Take any plan in which no toy
 * follows, and delay each move of the wrong parity by one round. A move that must come after
 * another starts on the other colour, so it still does. Hence the least rounds with either parity
 * are the least of any plan, or one more. */
#ifndef TS_SEARCH_H
#define TS_SEARCH_H

#include "plan/rounds/trial.h"

typedef struct {
    int parity;
    int32_t failed;     /* the most rounds that a trial with this parity has found too few; or 0 */
    int32_t deficiency; /* of that trial */
    int32_t enough;     /* the fewest rounds that one has filled; or TS_MOST_ROUNDS */
    int32_t fall, span; /* the deficiency last fell by `fall` over `span` rounds; 0 if unknown */
    int32_t filled;     /* likewise, but with either parity */
    int filled_parity;
} ts_search;

void ts_search_begin(ts_search *search, bool no_following);

/* Tries rounds well above the bound, which are quick to fill, until the plan is within so many
 * percent of it. */
toyshift_status ts_find_rough_plan(ts_search *search, ts_trials *trials, ts_best *best,
                                   int64_t percent);

/* Goes on until the plan meets the bound, or without following is within a round of it. */
toyshift_status ts_find_least_rounds(ts_search *search, ts_trials *trials, ts_best *best);

#endif
