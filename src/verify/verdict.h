/* Every verdict on a plan whose steps have been replayed. */
#ifndef TS_VERDICT_H
#define TS_VERDICT_H

#include "verify/truth.h"

/* What the caller asks of a plan. */
typedef struct {
    ts_aim aim; /* if it states none, the plan's own counts, unless only a number or legality is
                   judged */
    bool masked, number_only, legal_only;
} ts_demand;

typedef struct {
    ts_finding finding;
    toyshift_summary summary;
} ts_verdict;

/* The inquiry's replay must have gone as far as it can, and its plan must be complete. Gives
 * TOYSHIFT_INVALID if the demand makes no sense for a plan of its kind. */
toyshift_status ts_give_verdict(const ts_inquiry *inquiry, ts_demand demand, ts_verdict *verdict);

/* Before the verdict: the plan's text could not be read on, in this plan or an `earlier` one. An
 * illegal step that came first still stands. */
void ts_find_unreadable(ts_replay *replay, const toyshift_error *error, bool earlier);

/* After the verdict: what the plan's reader thinks may explain a plan that goes astray, or NULL. */
void ts_add_advice(ts_verdict *verdict, const char *advice);

#endif
