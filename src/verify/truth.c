#include "verify/truth.h"

#include "verify/heights.h"
#include "verify/proof.h"

static const ts_proven nothing_proven = {0, 0, TS_NO_ROUNDS};

/* The rounds in which a plan's gates must stop every route. */
static int64_t rounds_barred(const ts_plan *plan, ts_aim aim, ts_score score) {
    if (score.moves < 0)
        return aim.deadline == TS_NO_DEADLINE ? TS_NO_ROUNDS : aim.deadline;
    if (plan->states_bound)
        return plan->rounds_at_least - !plan->proof.has_parity;
    return score.rounds > 0 ? score.rounds - 1 : TS_NO_ROUNDS;
}

/* The rounds within which its tolls and prices must show that no plan is shorter. */
static int64_t rounds_priced(ts_aim aim, ts_score score) {
    const bool earliest = aim.minimize == TOYSHIFT_AIM_TIME && score.moves >= 0;
    return earliest || aim.deadline == TS_NO_DEADLINE ? score.rounds : aim.deadline;
}

toyshift_status ts_check_proof(const ts_inquiry *inquiry, const ts_plan *plan, ts_aim aim,
                               ts_score score, ts_finding *finding, ts_proven *proven) {
    const ts_proof_check check = {inquiry->env, inquiry->board, inquiry->memory, finding};
    const toyshift_proof *proof = &plan->proof;
    const int64_t barred = rounds_barred(plan, aim, score), priced = rounds_priced(aim, score);
    const bool missed = score.moves < 0, earliest = aim.minimize == TOYSHIFT_AIM_TIME;
    /* An empty list is a proof where one is called for, and else just an empty list. */
    const bool gates = proof->gate_count > 0 ||
                       (proof->gates && barred >= 0 && (missed || earliest || plan->states_bound));
    const bool prices = proof->toll_count + proof->price_count > 0 ||
                        (proof->prices && priced >= 0 && !missed && ts_has_aim(aim) &&
                         !plan->heuristic && !aim.no_following);
    *proven = nothing_proven;
    if ((gates && barred < 0) || (prices && priced < 0))
        ts_find(finding, TOYSHIFT_BAD_CERTIFICATE, "there are no rounds for the %s to be about",
                gates && barred < 0 ? "gates" : "tolls and prices");
    else if (proof->has_parity && !(aim.no_following && plan->states_bound && !missed))
        ts_find(finding, TOYSHIFT_BAD_CERTIFICATE,
                "gates with a parity only prove rounds_at_least, for a plan without following");
    else if (gates)
        TS_TRY(ts_check_gates(&check, proof, barred));
    if (prices && ts_faultless(finding))
        TS_TRY(ts_check_prices(&check, proof, priced, score.moves));
    if (!ts_faultless(finding))
        return TOYSHIFT_OK;
    /* Keeping to a parity may cost a plan one round, so such gates prove one round less. The sum
     * cannot overflow where it matters: no puzzle needs INT64_MAX rounds. */
    const int64_t least = !gates ? 0 : barred + (!proof->has_parity && barred < INT64_MAX);
    *proven = (ts_proven){proof->has_parity ? 0 : least, least, prices ? priced : TS_NO_ROUNDS};
    return TOYSHIFT_OK;
}

bool ts_proves_aim(ts_proven proven, ts_aim aim, ts_score score) {
    const int64_t least = aim.no_following ? proven.least_spaced_rounds : proven.least_rounds;
    if (score.moves < 0)
        return aim.deadline != TS_NO_DEADLINE && least > aim.deadline;
    if (score.rounds == TS_NO_ROUNDS)
        return false;
    return aim.minimize == TOYSHIFT_AIM_TIME
               ? least >= score.rounds && proven.priced_rounds >= score.rounds
               : proven.priced_rounds >= aim.deadline;
}

static toyshift_status check_rounds(const ts_inquiry *inquiry, const ts_plan *best, ts_aim aim,
                                    ts_finding *finding, ts_truth *truth) {
    ts_replay *replay = inquiry->replay;
    if (best->moves >= 0) {
        TS_TRY(ts_replay_begin(replay, inquiry->env, best, replay->position.lab, true));
        TS_TRY(ts_replay_rest(replay));
        truth->score.rounds = replay->position.summary.makespan;
    }
    return ts_check_proof(inquiry, best, aim, truth->score, finding, &truth->proven);
}

toyshift_status ts_find_truth(const ts_inquiry *inquiry, ts_aim aim, ts_truth *truth) {
    ts_plan best;
    ts_finding finding;
    ts_finding_reset(&finding);
    TS_TRY(inquiry->oracle.ask(inquiry->oracle.context, aim, &best));
    *truth = (ts_truth){{best.moves, TS_NO_ROUNDS}, nothing_proven};
    bool proven = false;
    if (ts_has_aim(aim) || aim.no_following) {
        TS_TRY(check_rounds(inquiry, &best, aim, &finding, truth));
        proven =
            aim.no_following ? best.moves >= 0 : ts_proves_aim(truth->proven, aim, truth->score);
    } else {
        proven = best.moves >= 0 && ts_flow_costs(best.board, best.flow, best.moves) &&
                 ts_check_heights(&finding, best.board, best.heights, best.moves);
    }
    if (proven && ts_faultless(&finding))
        return TOYSHIFT_OK;
    return TS_FAIL(inquiry->env, TOYSHIFT_INTERNAL,
                   "the solver's own answer failed its check%s%.200s", *finding.message ? ": " : "",
                   finding.message);
}
