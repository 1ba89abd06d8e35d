#include "verify/verdict.h"

#include "verify/heights.h"

#include <inttypes.h>

static const ts_aim fewest_moves = {TOYSHIFT_AIM_MOVES, TS_NO_DEADLINE};

typedef struct {
    const ts_inquiry *inquiry;
    const ts_plan *plan;
    ts_finding *finding;
    ts_aim aim;       /* that it is judged by */
    ts_aim own_aim;   /* that its proof in time is for */
    bool has_steps;   /* they are legal and complete; else only the number is judged */
    ts_truth claimed; /* what the plan achieves */
} trial;

/* No exact method is known for an aim in time without following. */
static bool is_inexact(ts_aim aim) {
    return aim.no_following && ts_has_aim(aim);
}

/* Finds the fewest moves, from the plan's own heights if they match its steps. */
static toyshift_status find_fewest(const trial *t, int64_t *fewest) {
    ts_finding ignored;
    ts_truth truth = t->claimed;
    if (!t->has_steps || !t->plan->heights ||
        !ts_check_heights(&ignored, t->plan->board, t->plan->heights, truth.moves))
        TS_TRY(ts_find_truth(t->inquiry, fewest_moves, &truth));
    *fewest = truth.moves;
    return TOYSHIFT_OK;
}

static bool matches_truth(const trial *t, ts_truth truth) {
    const ts_truth claimed = t->claimed;
    if (!t->has_steps)
        return claimed.moves == truth.moves ||
               ts_find(t->finding, TOYSHIFT_WRONG_COUNT, "the answer is %" PRId64 ", not %" PRId64,
                       truth.moves, claimed.moves);
    if (t->aim.minimize == TOYSHIFT_AIM_TIME && claimed.rounds > truth.rounds)
        return ts_find(t->finding, TOYSHIFT_SLOWER,
                       "the plan takes %" PRId64 " rounds, and %" PRId64 " suffice", claimed.rounds,
                       truth.rounds);
    return claimed.moves == truth.moves ||
           /* Without following, the solver's own plan may be beaten. */
           (t->aim.no_following &&
            (claimed.rounds < truth.rounds || claimed.moves < truth.moves)) ||
           ts_find(t->finding, TOYSHIFT_LONGER,
                   "the plan has %" PRId64 " moves, and %" PRId64 " suffice", claimed.moves,
                   truth.moves);
}

/* What the plan says of the fewest moves, whatever its aim. */
static bool check_asides(const trial *t, int64_t fewest) {
    const ts_plan *plan = t->plan;
    if (plan->fewest_moves != TS_UNSTATED && plan->fewest_moves != fewest)
        return ts_find(t->finding, TOYSHIFT_WRONG_COUNT,
                       "the fewest moves are %" PRId64 ", not %" PRId64, fewest,
                       plan->fewest_moves);
    return !plan->heights || ts_check_heights(t->finding, plan->board, plan->heights, fewest);
}

static toyshift_status check_own_proof(const trial *t, bool *whole) {
    return ts_check_proof(t->inquiry, t->plan, t->own_aim, t->claimed, t->finding, whole);
}

static bool is_same_aim(ts_aim a, ts_aim b) {
    return a.deadline == b.deadline &&
           (a.minimize == TOYSHIFT_AIM_TIME) == (b.minimize == TOYSHIFT_AIM_TIME);
}

/* Whether the plan does as well as can be done. A worse plan is a graver fault than a bad proof, so
 * this may replace that finding. */
static toyshift_status compare_with_best(const trial *t, int64_t fewest, bool proven) {
    const bool earliest = t->aim.minimize == TOYSHIFT_AIM_TIME;
    ts_truth truth = {fewest, 0};
    /* Where the fewest moves of all meet the deadline, no more need be shown. */
    if (proven || (t->has_steps && !earliest && t->claimed.moves == fewest))
        return TOYSHIFT_OK;
    if (ts_has_aim(t->aim))
        TS_TRY(ts_find_truth(t->inquiry, t->aim, &truth));
    matches_truth(t, truth);
    return TOYSHIFT_OK;
}

static void state_optimal(const trial *t) {
    const int64_t moves = t->claimed.moves, deadline = t->aim.deadline;
    if (moves < 0) {
        ts_find(t->finding, TOYSHIFT_OPTIMAL, "no plan finishes within %" PRId64 " round%s",
                deadline, ts_plural(deadline));
        return;
    }
    ts_find(t->finding, TOYSHIFT_OPTIMAL, "%" PRId64 " move%s, and no plan ", moves,
            ts_plural(moves));
    if (t->aim.minimize == TOYSHIFT_AIM_TIME)
        ts_remark(t->finding, "is faster, or as fast and shorter");
    else if (deadline != TS_NO_DEADLINE)
        ts_remark(t->finding, "within %" PRId64 " round%s is shorter", deadline,
                  ts_plural(deadline));
    else
        ts_remark(t->finding, "is shorter");
}

static toyshift_status judge_aim(const trial *t, bool compared) {
    int64_t fewest = 0;
    bool whole = false;
    TS_TRY(find_fewest(t, &fewest));
    TS_TRY(check_own_proof(t, &whole));
    const bool proven =
        whole && ts_faultless(t->finding) && ts_has_aim(t->aim) && is_same_aim(t->aim, t->own_aim);
    if (compared)
        TS_TRY(compare_with_best(t, fewest, proven));
    if (!ts_faultless(t->finding) || !check_asides(t, fewest))
        return TOYSHIFT_OK;
    if (compared && (proven || !is_inexact(t->aim)))
        state_optimal(t);
    else
        ts_find(t->finding, TOYSHIFT_LEGAL, "%" PRId64 " move%s, where the fewest are %" PRId64,
                t->claimed.moves, ts_plural(t->claimed.moves), fewest);
    return TOYSHIFT_OK;
}

/* Nothing is asked of the plan but to be legal. A proof that it brings must still be true. */
static toyshift_status judge_legality(const trial *t) {
    int64_t fewest = 0;
    bool whole = false;
    TS_TRY(check_own_proof(t, &whole));
    if (ts_faultless(t->finding) && t->plan->heights) {
        TS_TRY(find_fewest(t, &fewest));
        ts_check_heights(t->finding, t->plan->board, t->plan->heights, fewest);
    }
    if (ts_faultless(t->finding))
        ts_find(t->finding, TOYSHIFT_LEGAL, "%" PRId64 " move%s", t->claimed.moves,
                ts_plural(t->claimed.moves));
    return TOYSHIFT_OK;
}

/* A number alone, or a claim that there is no plan. */
static toyshift_status judge_number(trial *t, bool own_aim) {
    ts_fault fault;
    bool whole = false;
    ts_finding_reset(t->finding);
    t->claimed = (ts_truth){t->plan->moves, -1};
    TS_TRY(ts_find_fault(t->inquiry->env, t->plan->board, t->inquiry->memory, &fault));
    if (!fault.found && is_inexact(t->aim)) {
        static const char why[] = "without following, an aim in time cannot be judged by a number";
        ts_find(t->finding, TOYSHIFT_MALFORMED, "%s", why);
        return own_aim ? TOYSHIFT_OK : TS_FAIL(t->inquiry->env, TOYSHIFT_INVALID, "%s", why);
    }
    if (!fault.found)
        return judge_aim(t, true);
    if (t->plan->moves == -1 && t->plan->heights)
        ts_find(t->finding, TOYSHIFT_BAD_CERTIFICATE, "heights cannot show that there is no plan");
    else if (t->plan->moves == -1)
        TS_TRY(check_own_proof(t, &whole));
    if (ts_faultless(t->finding))
        ts_find(t->finding, t->plan->moves == -1 ? TOYSHIFT_OPTIMAL : TOYSHIFT_WRONG_COUNT,
                "the puzzle is impossible: %s", fault.reason);
    return TOYSHIFT_OK;
}

/* Whether a legal, complete plan is what it says of itself, and in time. */
static bool check_totals(const trial *t) {
    const ts_plan *plan = t->plan;
    const int64_t moves = t->claimed.moves, rounds = t->claimed.rounds;
    if (plan->moves != TS_UNSTATED && plan->moves != moves)
        return ts_find(t->finding, TOYSHIFT_WRONG_COUNT,
                       "the plan has %" PRId64 " move%s, not %" PRId64, moves, ts_plural(moves),
                       plan->moves);
    if (plan->states_bound && rounds >= 0 && plan->rounds_at_least > rounds)
        return ts_find(t->finding, TOYSHIFT_WRONG_COUNT,
                       "the plan takes %" PRId64 " round%s, so rounds_at_least cannot be %" PRId64,
                       rounds, ts_plural(rounds), plan->rounds_at_least);
    if (plan->toys && !ts_check_toys(t->inquiry->replay, t->finding))
        return false;
    return t->aim.deadline == TS_NO_DEADLINE || rounds <= t->aim.deadline ||
           ts_find(t->finding, TOYSHIFT_SLOWER,
                   "the plan takes %" PRId64 " round%s, and the deadline is %" PRId64, rounds,
                   ts_plural(rounds), t->aim.deadline);
}

/* In whole numbers, since a fraction would follow the caller's locale. */
static void remark_fraction(ts_finding *finding, const char *name, double value) {
    const double most = 1e15;
    const int64_t thousandths = (int64_t)(1000 * (value < most ? value : most) + 0.5);
    ts_remark(finding, ", %" PRId64 ".%03d %s", thousandths / 1000, (int)(thousandths % 1000),
              name);
}

static void add_counts(ts_verdict *verdict, const ts_kind *kind) {
    ts_finding *finding = &verdict->finding;
    const toyshift_summary *counts = finding->report.summary = &verdict->summary;
    if (kind->in_rounds) {
        ts_remark(finding, "; makespan %" PRId64 ", sum of costs %" PRId64, counts->makespan,
                  counts->sum_of_costs);
    } else if (kind->shape == TS_TONES) {
        ts_remark(finding, "; %" PRId64 " step%s, %" PRId64 " transfers", counts->steps,
                  ts_plural(counts->steps), counts->transfers);
        remark_fraction(finding, "ms", counts->duration / 1000);
        remark_fraction(finding, "expected defects", counts->expected_defects);
    } else if (kind->shape == TS_TRIP && finding->report.verdict != TOYSHIFT_OPTIMAL) {
        ts_remark(finding, "; %" PRId64 " path%s", counts->steps, ts_plural(counts->steps));
    }
}

static bool states_aim(ts_aim aim) {
    return aim.minimize != TOYSHIFT_AIM_UNSTATED || aim.deadline != TS_NO_DEADLINE;
}

static toyshift_status judge_steps(trial *t, ts_demand demand, ts_verdict *verdict) {
    const ts_kind *kind = ts_kind_of(t->plan->kind);
    t->has_steps = true;
    const bool timed = kind->in_rounds || verdict->summary.steps == 0;
    t->claimed = (ts_truth){verdict->summary.moves, timed ? verdict->summary.makespan : -1};
    const bool claims_less = t->plan->heuristic && !states_aim(demand.aim);
    const bool comparable = !(kind->shape == TS_TONES && ts_has_aim(t->aim)) &&
                            !(t->aim.no_following && t->aim.deadline != TS_NO_DEADLINE);
    if (check_totals(t))
        TS_TRY(demand.legal_only ? judge_legality(t) : judge_aim(t, comparable && !claims_less));
    add_counts(verdict, kind);
    return TOYSHIFT_OK;
}

static toyshift_status judge(trial *t, ts_demand demand, ts_verdict *verdict) {
    ts_env *env = t->inquiry->env;
    const ts_plan *plan = t->plan;
    const int64_t steps = verdict->summary.steps;
    const bool number_only = demand.number_only || (plan->moves == -1 && steps == 0);
    const toyshift_kind kind = plan->kind ? plan->kind : ts_kind_for_aim(t->aim);
    /* Toys that go one at a time never follow. */
    t->aim.no_following &= ts_kind_of(kind)->in_rounds || ts_kind_of(kind)->shape == TS_TONES;
    if (demand.aim.no_following && demand.aim.deadline != TS_NO_DEADLINE && !demand.legal_only)
        return TS_FAIL(env, TOYSHIFT_INVALID,
                       "without following, the fewest moves for a deadline are not known, so only "
                       "legality can be judged");
    if (ts_check_aim(env, kind, t->aim, false) != TOYSHIFT_OK && !states_aim(demand.aim) &&
        !demand.aim.no_following) {
        ts_find(t->finding, TOYSHIFT_MALFORMED, "%s", env->message);
        return TOYSHIFT_OK;
    }
    /* Where there is no plan, a file names no kind, and the traps make no difference. */
    TS_TRY(ts_check_aim(env, kind, t->aim, demand.masked && (plan->kind || plan->moves != -1)));
    if (demand.number_only && demand.aim.minimize == TOYSHIFT_AIM_LOSS)
        return TS_FAIL(env, TOYSHIFT_INVALID, "a number alone cannot be judged by its loss");
    if (number_only && steps == 0) {
        t->aim = ts_is_timed(kind, t->aim) ? t->aim : fewest_moves;
        return judge_number(t, !states_aim(demand.aim) && !demand.aim.no_following);
    }
    if (number_only) {
        ts_find(t->finding, TOYSHIFT_MALFORMED,
                "only the number was expected, and a plan follows it");
    } else if (plan->kind == TOYSHIFT_NO_PLAN && plan->moves > 0) {
        ts_find(t->finding, TOYSHIFT_INCOMPLETE, "there is a number but no plan");
        t->finding->report.hint = (toyshift_hint){"answer-only", "judges a number alone"};
    }
    return ts_faultless(t->finding) ? judge_steps(t, demand, verdict) : TOYSHIFT_OK;
}

toyshift_status ts_give_verdict(const ts_inquiry *inquiry, ts_demand demand, ts_verdict *verdict) {
    ts_replay *replay = inquiry->replay;
    const ts_plan *plan = replay->plan;
    if (plan->aim.no_following && !replay->position.no_following &&
        replay->position.following_round && replay->finding.report.verdict != TOYSHIFT_MALFORMED)
        ts_refuse_following(&replay->position);
    verdict->finding = replay->finding;
    verdict->summary = replay->position.summary;
    verdict->summary.toys = NULL;
    const bool pinned = states_aim(demand.aim) || demand.legal_only || demand.number_only;
    trial t = {inquiry, plan, &verdict->finding, pinned ? demand.aim : plan->aim,
               states_aim(plan->aim) ? plan->aim : demand.aim};
    t.aim.no_following = demand.aim.no_following || plan->aim.no_following;
    t.own_aim.no_following = plan->aim.no_following;
    if (replay->finding.report.verdict != TOYSHIFT_MALFORMED)
        TS_TRY(judge(&t, demand, verdict));
    verdict->finding.report.message = verdict->finding.message;
    verdict->finding.report.kind = plan->kind;
    return TOYSHIFT_OK;
}

void ts_find_unreadable(ts_replay *replay, const toyshift_error *error, bool earlier) {
    ts_finding *finding = &replay->finding;
    if (finding->report.verdict == TOYSHIFT_ILLEGAL)
        return;
    ts_find(finding, TOYSHIFT_MALFORMED, "%sline %" PRId64,
            earlier ? "there is no telling where this plan begins, after " : "", error->line);
    if (error->column)
        ts_remark(finding, ", column %" PRId64, error->column);
    ts_remark(finding, ": %s", error->message);
}

void ts_add_advice(ts_verdict *verdict, const char *advice) {
    toyshift_report *report = &verdict->finding.report;
    if (advice && (report->verdict == TOYSHIFT_ILLEGAL || report->verdict == TOYSHIFT_INCOMPLETE))
        report->hint = (toyshift_hint){NULL, advice};
}
