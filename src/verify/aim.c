/* Holds a plan to the caller's aim. */
#include "verify/hearing.h"
#include "verify/heights.h"

#include <inttypes.h>

toyshift_status ts_find_fewest(ts_hearing *h) {
    const ts_plan *plan = h->plan;
    if (h->fewest != TS_UNSTATED)
        return TOYSHIFT_OK;
    ts_finding ignored;
    ts_truth truth = {h->score};
    /* Heights that match the plan's own steps spare the solver. */
    if (!h->has_steps || !plan->heights ||
        !ts_check_heights(&ignored, plan->board, plan->heights, h->score.moves))
        TS_TRY(ts_find_truth(h->inquiry, ts_fewest_moves, &truth));
    h->fewest = truth.score.moves;
    return TOYSHIFT_OK;
}

static void compare(ts_hearing *h, ts_score best) {
    const ts_score score = h->score;
    const ts_demand demand = h->demand;
    if (!h->has_steps && score.moves != best.moves)
        ts_find(h->finding, TOYSHIFT_WRONG_COUNT, "the answer is %" PRId64 ", not %" PRId64,
                best.moves, score.moves);
    else if (demand.aim.minimize == TOYSHIFT_AIM_TIME && score.rounds > best.rounds)
        ts_find(h->finding, TOYSHIFT_SLOWER,
                "the plan takes %" PRId64 " round%s, and %" PRId64 " suffice", score.rounds,
                ts_plural(score.rounds), best.rounds);
    else if (ts_is_exact(demand) && score.moves != best.moves)
        ts_find(h->finding, TOYSHIFT_LONGER,
                "the plan has %" PRId64 " moves, and %" PRId64 " suffice", score.moves, best.moves);
}

static toyshift_status compare_with_solver(ts_hearing *h) {
    ts_truth truth;
    TS_TRY(ts_find_truth(h->inquiry, h->demand.aim, &truth));
    h->proven.least_rounds = ts_max64(h->proven.least_rounds, truth.proven.least_rounds);
    h->proven.least_spaced_rounds =
        ts_max64(h->proven.least_spaced_rounds, truth.proven.least_spaced_rounds);
    compare(h, truth.score);
    return TOYSHIFT_OK;
}

/* A number alone, or -1 for no plan. */
static toyshift_status hold_number(ts_hearing *h) {
    const ts_aim aim = h->demand.aim;
    const int64_t moves = h->score.moves;
    if (h->fault.found) {
        if (moves != -1)
            ts_find(h->finding, TOYSHIFT_WRONG_COUNT, "the puzzle is impossible: %s",
                    h->fault.reason);
        return TOYSHIFT_OK;
    }
    if (!ts_has_aim(aim)) {
        TS_TRY(ts_find_fewest(h));
        compare(h, (ts_score){h->fewest});
        return TOYSHIFT_OK;
    }
    if (moves == -1 && ts_proves_aim(h->proven, aim, h->score))
        return TOYSHIFT_OK;
    if (ts_is_exact(h->demand))
        return compare_with_solver(h);
    if (moves != -1 || aim.deadline != TS_NO_DEADLINE)
        return TS_FAIL(h->inquiry->env, TOYSHIFT_INVALID,
                       "a number alone cannot be judged by an aim that has no exact answer");
    ts_find(h->finding, TOYSHIFT_WRONG_COUNT, "the puzzle has a plan, so the answer is not -1");
    return TOYSHIFT_OK;
}

toyshift_status ts_hold_to_aim(ts_hearing *h) {
    const ts_aim aim = h->demand.aim;
    const ts_score score = h->score;
    if (!h->has_steps)
        return hold_number(h);
    if (aim.deadline != TS_NO_DEADLINE && score.rounds > aim.deadline) {
        ts_find(h->finding, TOYSHIFT_SLOWER,
                "the plan takes %" PRId64 " round%s, and the deadline is %" PRId64, score.rounds,
                ts_plural(score.rounds), aim.deadline);
        return TOYSHIFT_OK;
    }
    if (h->demand.legal_only)
        return TOYSHIFT_OK;
    TS_TRY(ts_find_fewest(h));
    if (!ts_has_aim(aim)) {
        compare(h, (ts_score){h->fewest});
        return TOYSHIFT_OK;
    }
    /* The fewest moves of any plan are the fewest within any number of rounds. */
    if (score.moves == h->fewest)
        h->proven.priced_rounds = INT64_MAX;
    const bool timed = ts_kind_of(h->demand.kind)->in_rounds;
    return timed && !ts_proves_aim(h->proven, aim, score) ? compare_with_solver(h) : TOYSHIFT_OK;
}
