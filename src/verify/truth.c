#include "verify/truth.h"

#include "verify/heights.h"
#include "verify/proof.h"

enum { NO_ROUNDS = -1 };

/* The rounds that a plan's gates must show to be too few. */
static int64_t rounds_barred(const ts_plan *plan, ts_aim aim, ts_truth claimed) {
    if (claimed.moves < 0)
        return aim.deadline == TS_NO_DEADLINE ? NO_ROUNDS : aim.deadline;
    if (plan->states_bound)
        return plan->rounds_at_least - !plan->proof.has_parity;
    return claimed.rounds > 0 ? claimed.rounds - 1 : NO_ROUNDS;
}

/* The rounds within which its tolls and prices must show that no plan is shorter. */
static int64_t rounds_priced(ts_aim aim, ts_truth claimed) {
    const bool earliest = aim.minimize == TOYSHIFT_AIM_TIME && claimed.moves >= 0;
    return earliest || aim.deadline == TS_NO_DEADLINE ? claimed.rounds : aim.deadline;
}

toyshift_status ts_check_proof(const ts_inquiry *inquiry, const ts_plan *plan, ts_aim aim,
                               ts_truth claimed, ts_finding *finding, bool *whole) {
    const ts_proof_check check = {inquiry->env, inquiry->board, inquiry->memory, finding};
    const toyshift_proof *proof = &plan->proof;
    const int64_t barred = rounds_barred(plan, aim, claimed), priced = rounds_priced(aim, claimed);
    const bool missed = claimed.moves < 0, earliest = aim.minimize == TOYSHIFT_AIM_TIME;
    /* An empty list is a proof where one is called for, and else just an empty list. */
    const bool gates = proof->gate_count > 0 ||
                       (proof->gates && barred >= 0 && (missed || earliest || plan->states_bound));
    const bool prices = proof->toll_count + proof->price_count > 0 ||
                        (proof->prices && priced >= 0 && !missed && ts_has_aim(aim) &&
                         !plan->heuristic && !aim.no_following);
    *whole = missed ? gates
                    : prices && (!earliest || claimed.rounds == 0 ||
                                 (gates && barred == claimed.rounds - 1));
    if ((gates && barred < 0) || (prices && priced < 0))
        ts_find(finding, TOYSHIFT_BAD_CERTIFICATE, "there are no rounds for the %s to be about",
                gates && barred < 0 ? "gates" : "tolls and prices");
    else if (proof->has_parity && !(aim.no_following && plan->states_bound && !missed))
        ts_find(finding, TOYSHIFT_BAD_CERTIFICATE,
                "gates with a parity only prove rounds_at_least, for a plan without following");
    else if (gates)
        TS_TRY(ts_check_gates(&check, proof, barred));
    if (prices && ts_faultless(finding))
        TS_TRY(ts_check_prices(&check, proof, priced, claimed.moves));
    return TOYSHIFT_OK;
}

toyshift_status ts_find_truth(const ts_inquiry *inquiry, ts_aim aim, ts_truth *truth) {
    ts_replay *replay = inquiry->replay;
    ts_plan best;
    ts_finding finding;
    ts_finding_reset(&finding);
    TS_TRY(inquiry->oracle.ask(inquiry->oracle.context, aim, &best));
    *truth = (ts_truth){best.moves, 0};
    bool proven = false;
    if (!ts_has_aim(aim)) {
        proven = best.moves >= 0 && ts_flow_costs(best.board, best.flow, best.moves) &&
                 ts_check_heights(&finding, best.board, best.heights, best.moves);
    } else if (best.moves >= 0 || aim.deadline != TS_NO_DEADLINE) {
        if (best.moves >= 0) {
            TS_TRY(ts_replay_begin(replay, inquiry->env, &best, replay->position.lab, true));
            TS_TRY(ts_replay_rest(replay));
            truth->rounds = replay->position.summary.makespan;
        }
        TS_TRY(ts_check_proof(inquiry, &best, aim, *truth, &finding, &proven));
        proven |= aim.no_following;
    }
    if (proven && ts_faultless(&finding))
        return TOYSHIFT_OK;
    return TS_FAIL(inquiry->env, TOYSHIFT_INTERNAL,
                   "the solver's own answer failed its check%s%.200s", *finding.message ? ": " : "",
                   finding.message);
}
