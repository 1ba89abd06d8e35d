/* One plan before the verifier, and what has been found out about it so far.
 *
 * There is one aim, the caller's, and aim.c holds the plan to it. Everything else that the plan
 * states is a claim, and claims.c checks each. A check that finds a fault leaves it in `finding`.
 */
#ifndef TS_HEARING_H
#define TS_HEARING_H

#include "verify/truth.h"

static const ts_aim ts_fewest_moves = {TOYSHIFT_AIM_MOVES, TS_NO_DEADLINE};

/* What the caller asks of a plan. */
typedef struct {
    ts_aim aim;
    toyshift_kind kind; /* TOYSHIFT_NO_PLAN if any will do */
    bool masked, number_only, legal_only;
} ts_demand;

typedef struct {
    const ts_inquiry *inquiry;
    const ts_plan *plan;
    ts_demand demand;
    ts_finding *finding;
    bool has_steps; /* which are legal and complete; otherwise only the number is judged */
    ts_score score;

    ts_fault fault; /* not looked for if there are steps, since they show that there is none */
    int64_t fewest; /* moves of any plan, -1, or TS_UNSTATED until ts_find_fewest is called */
    ts_proven
        proven; /* by the plan's own proof, and by the solver's once that has been asked for */
    ts_finding proof_finding;
    bool bound_is_open; /* its rounds_at_least is neither proven nor refuted */
} ts_hearing;

/* Whether the best plan for the caller's aim can be found and proven. */
static inline bool ts_is_exact(ts_demand demand) {
    return !ts_has_aim(demand.aim) ||
           (ts_kind_of(demand.kind)->in_rounds && !demand.aim.no_following);
}

/* Whether a plan's bound and gates are about plans without following. */
static inline bool ts_is_spaced(const ts_plan *plan, ts_demand demand) {
    return plan->states_rule ? plan->aim.no_following : demand.aim.no_following;
}

/* Sets `fewest`. */
toyshift_status ts_find_fewest(ts_hearing *hearing);

/* Finds fault with a plan or a number that does not meet the caller's aim. */
toyshift_status ts_hold_to_aim(ts_hearing *hearing);

/* The claims that the replay of the steps settles. They must be checked before the solver is asked
 * for a plan, which uses the replay up. */
bool ts_check_counts(ts_hearing *hearing);

/* All other claims, up to the first false one. */
toyshift_status ts_check_claims(ts_hearing *hearing);

#endif
