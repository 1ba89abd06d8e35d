/* Everything that a plan states besides its steps and its aim, each checked in one place. Its word
 * that no toy follows another is a rule of the replay. */
#include "verify/hearing.h"
#include "verify/heights.h"

#include <inttypes.h>
#include <string.h>

bool ts_check_counts(ts_hearing *h) {
    const ts_plan *plan = h->plan;
    if (plan->moves != TS_UNSTATED && plan->moves != h->score.moves)
        return ts_find(h->finding, TOYSHIFT_WRONG_COUNT,
                       "the plan has %" PRId64 " move%s, not %" PRId64, h->score.moves,
                       ts_plural(h->score.moves), plan->moves);
    if (!plan->toys || h->demand.number_only)
        return true;
    return h->has_steps ? ts_check_toys(h->inquiry->replay, h->finding)
                        : ts_find(h->finding, TOYSHIFT_MALFORMED, "toys are listed, but no steps");
}

static toyshift_status check_fewest_moves(ts_hearing *h) {
    const int64_t stated = h->plan->fewest_moves;
    if (stated == TS_UNSTATED)
        return TOYSHIFT_OK;
    TS_TRY(ts_find_fewest(h));
    if (stated != h->fewest)
        ts_find(h->finding, TOYSHIFT_WRONG_COUNT, "the fewest moves are %" PRId64 ", not %" PRId64,
                h->fewest, stated);
    return TOYSHIFT_OK;
}

/* Any region at fault will do, by any of its cells. */
static toyshift_status check_region(ts_hearing *h) {
    const toyshift_region *stated = h->plan->region;
    if (!stated)
        return TOYSHIFT_OK;
    ts_board copy = *h->plan->board;
    TS_TRY(ts_reserve(h->inquiry->env, h->inquiry->memory, (size_t)copy.size));
    copy.cells = memcpy(h->inquiry->memory->data, copy.cells, (size_t)copy.size);
    const ts_place place = ts_spell_place(TS_ROW_COL, stated->cell);
    toyshift_region found;
    if (!ts_on_board(&copy, stated->cell) ||
        !ts_walk_region(&copy, ts_index_of(&copy, stated->cell), &found))
        ts_find(h->finding, TOYSHIFT_WRONG_COUNT, "%s is in no region", place.text);
    else if (found.toys >= found.needs && found.toys <= found.room)
        ts_find(h->finding, TOYSHIFT_WRONG_COUNT, "the region around %s is not at fault",
                place.text);
    else if (found.toys != stated->toys || found.needs != stated->needs ||
             found.room != stated->room)
        ts_find(h->finding, TOYSHIFT_WRONG_COUNT,
                "the region around %s has %" PRId64 " toy%s, needs %" PRId64
                " and has room for %" PRId64,
                place.text, found.toys, ts_plural(found.toys), found.needs, found.room);
    return TOYSHIFT_OK;
}

static toyshift_status check_heights(ts_hearing *h) {
    const ts_plan *plan = h->plan;
    if (!plan->heights)
        return TOYSHIFT_OK;
    TS_TRY(ts_find_fewest(h));
    if (h->fewest < 0)
        ts_find(h->finding, TOYSHIFT_BAD_CERTIFICATE, "heights cannot show that there is no plan");
    else
        ts_check_heights(h->finding, plan->board, plan->heights, h->fewest);
    return TOYSHIFT_OK;
}

/* Gates, tolls and prices were checked first of all, since they may settle the aim. Their fault
 * waits until here, because a plan that misses its aim has the graver one. */
static toyshift_status report_proof(ts_hearing *h) {
    const ts_finding *found = &h->proof_finding;
    if (!ts_faultless(found))
        ts_find(h->finding, found->report.verdict, "%s", found->message);
    return TOYSHIFT_OK;
}

/* ---- rounds_at_least ---- */

static toyshift_status refute_bound(ts_hearing *h, int64_t rounds) {
    ts_find(h->finding, TOYSHIFT_WRONG_COUNT,
            "a plan takes %" PRId64 " round%s, so rounds_at_least cannot be %" PRId64, rounds,
            ts_plural(rounds), h->plan->rounds_at_least);
    return TOYSHIFT_OK;
}

/* With following, a deadline just below the bound settles it. Without, the solver's own plan and
 * its gates may leave a gap. */
static toyshift_status ask_about_bound(ts_hearing *h, bool spaced) {
    const int64_t bound = h->plan->rounds_at_least;
    const bool any_moves = h->demand.aim.minimize > TOYSHIFT_AIM_MOVES || h->score.moves < 0;
    const ts_aim question =
        spaced ? (ts_aim){any_moves ? TOYSHIFT_AIM_TIME : TOYSHIFT_AIM_MOVES, TS_NO_DEADLINE, true}
               : (ts_aim){TOYSHIFT_AIM_MOVES, bound - 1};
    ts_truth truth;
    const toyshift_status status = ts_find_truth(h->inquiry, question, &truth);
    h->bound_is_open = status == TOYSHIFT_TOO_LARGE;
    if (status != TOYSHIFT_OK)
        return h->bound_is_open ? TOYSHIFT_OK : status;
    const ts_score best = truth.score;
    if (best.moves >= 0 && best.rounds < bound && (any_moves || best.moves <= h->score.moves))
        return refute_bound(h, best.rounds);
    h->bound_is_open = spaced && truth.proven.least_spaced_rounds < bound;
    return TOYSHIFT_OK;
}

/* The bound is on the plans that keep to the rule on following. Where the aim is the fewest moves,
 * it is only on those that have no more moves than this one. */
static toyshift_status check_bound(ts_hearing *h) {
    const ts_plan *plan = h->plan;
    const ts_demand demand = h->demand;
    const bool spaced = ts_is_spaced(plan, demand);
    const int64_t least = spaced ? h->proven.least_spaced_rounds : h->proven.least_rounds;
    if (!plan->states_bound || plan->rounds_at_least <= least || h->fault.found)
        return TOYSHIFT_OK;
    if (h->score.rounds != TS_NO_ROUNDS && h->score.rounds < plan->rounds_at_least)
        return refute_bound(h, h->score.rounds);
    /* These two pass over the aim, and so over what the bound is about. */
    h->bound_is_open = demand.legal_only || demand.number_only;
    return h->bound_is_open ? TOYSHIFT_OK : ask_about_bound(h, spaced);
}

/* ---- The list ---- */

/* An exact aim has been proven by now. For any other, only a plan that meets its bounds is. */
static toyshift_status check_status(ts_hearing *h) {
    const ts_demand demand = h->demand;
    if (!h->plan->says_optimal || demand.legal_only || ts_is_exact(demand) || h->score.moves < 0 ||
        ts_proves_aim(h->proven, demand.aim, h->score))
        return TOYSHIFT_OK;
    ts_find(h->finding, TOYSHIFT_BAD_CERTIFICATE,
            "the status is optimal, which nothing proves; for this aim it should be legal");
    return TOYSHIFT_OK;
}

toyshift_status ts_check_claims(ts_hearing *h) {
    static toyshift_status (*const checks[])(ts_hearing *) = {
        report_proof, check_fewest_moves, check_heights, check_region, check_bound, check_status};
    for (size_t i = 0; i < TS_COUNT(checks) && ts_faultless(h->finding); i++)
        TS_TRY(checks[i](h));
    return TOYSHIFT_OK;
}
