#include "verify/verdict.h"

#include "base/options.h"

#include <inttypes.h>
#include <stdio.h>

/* ---- Whether the plan answers the caller's question at all ---- */

/* Toys that go one at a time never follow, so that rule is nothing to a plan of moves or paths. */
static bool can_follow(toyshift_kind kind) {
    return ts_kind_of(kind)->in_rounds || ts_kind_of(kind)->shape == TS_TONES;
}

toyshift_status ts_check_demand(ts_env *env, ts_demand demand) {
    if (demand.aim.no_following && demand.aim.deadline != TS_NO_DEADLINE && !demand.legal_only)
        return TS_FAIL(env, TOYSHIFT_INVALID,
                       "without following, the fewest moves for a deadline are not known, so only "
                       "legality can be judged");
    if (demand.number_only && !ts_is_exact(demand))
        return TS_FAIL(env, TOYSHIFT_INVALID,
                       "a number alone cannot be judged by an aim that has no exact answer");
    demand.aim.no_following &= can_follow(demand.kind);
    return ts_check_aim(env, demand.kind, demand.aim, demand.masked);
}

static bool states_aim(ts_aim aim) {
    return aim.minimize != TOYSHIFT_AIM_UNSTATED || aim.deadline != TS_NO_DEADLINE;
}

/* The rule on following is part of an aim in time. It does not change the fewest moves. */
static bool is_same_aim(ts_aim a, ts_aim b) {
    return ts_max((int32_t)a.minimize, TOYSHIFT_AIM_MOVES) ==
               ts_max((int32_t)b.minimize, TOYSHIFT_AIM_MOVES) &&
           a.deadline == b.deadline && (a.no_following == b.no_following || !ts_has_aim(a));
}

/* Lists the options that would judge a plan of this kind by this aim. */
static void advise_options(ts_verdict *verdict, toyshift_kind kind, ts_aim aim) {
    toyshift_setting *next = verdict->settings;
    const bool has_deadline = aim.deadline != TS_NO_DEADLINE;
    const ts_option_word word =
        ts_word_of(TOYSHIFT_MINIMIZE, ts_max((int32_t)aim.minimize, TOYSHIFT_AIM_MOVES));
    snprintf(verdict->minimize, sizeof verdict->minimize, "%.*s", word.length, word.text);
    snprintf(verdict->deadline, sizeof verdict->deadline, "%" PRId64, aim.deadline);
    if (kind != TOYSHIFT_NO_PLAN)
        *next++ = (toyshift_setting){"plan", toyshift_kind_name(kind)};
    if (aim.minimize > TOYSHIFT_AIM_MOVES || !has_deadline)
        *next++ = (toyshift_setting){"minimize", verdict->minimize};
    if (has_deadline)
        *next++ = (toyshift_setting){"deadline", verdict->deadline};
    if (aim.no_following)
        *next++ = (toyshift_setting){"no-following", ""};
    if (aim.no_following && has_deadline)
        *next++ = (toyshift_setting){"legal-only", ""};
    verdict->finding.report.settings = verdict->settings;
    verdict->finding.report.setting_count = (size_t)(next - verdict->settings);
}

/* Finds fault with a plan that is of another kind than the caller's, or states another aim. */
static bool is_to_the_point(ts_env *env, const ts_plan *plan, ts_demand demand,
                            ts_verdict *verdict) {
    ts_finding *finding = &verdict->finding;
    const bool has_own_aim = states_aim(plan->aim) && !demand.legal_only && !demand.number_only;
    const toyshift_kind kind = plan->kind ? plan->kind : ts_kind_for_aim(plan->aim);
    ts_aim aim = has_own_aim ? plan->aim : demand.aim;
    ts_aim stated = has_own_aim ? plan->aim : ts_fewest_moves;
    aim.no_following &= can_follow(kind);
    stated.no_following = plan->aim.no_following && can_follow(kind);
    if (ts_check_aim(env, kind, stated, false) != TOYSHIFT_OK)
        return ts_find(finding, TOYSHIFT_MALFORMED, "%s", env->message);
    if (ts_check_aim(env, plan->kind, ts_fewest_moves, demand.masked) != TOYSHIFT_OK)
        return ts_find(finding, TOYSHIFT_WRONG_AIM, "%s", env->message);
    if (demand.kind && plan->kind && plan->kind != demand.kind)
        ts_find(finding, TOYSHIFT_WRONG_AIM, "this is a plan of %s, not of %s",
                toyshift_kind_name(plan->kind), toyshift_kind_name(demand.kind));
    else if (has_own_aim && !is_same_aim(aim, demand.aim))
        ts_find(finding, TOYSHIFT_WRONG_AIM, "the plan states another aim than the one asked for");
    else
        return true;
    advise_options(verdict, plan->kind,
                   ts_check_aim(env, kind, aim, false) == TOYSHIFT_OK ? aim : ts_fewest_moves);
    return false;
}

/* ---- The words for a plan that passes ---- */

static void state_optimal(const ts_hearing *h) {
    const int64_t moves = h->score.moves, deadline = h->demand.aim.deadline;
    if (h->fault.found) {
        ts_find(h->finding, TOYSHIFT_OPTIMAL, "the puzzle is impossible: %s", h->fault.reason);
        return;
    }
    if (moves < 0) {
        ts_find(h->finding, TOYSHIFT_OPTIMAL, "no plan finishes within %" PRId64 " round%s",
                deadline, ts_plural(deadline));
        return;
    }
    ts_find(h->finding, TOYSHIFT_OPTIMAL, "%" PRId64 " move%s, and no plan ", moves,
            ts_plural(moves));
    if (h->demand.aim.minimize == TOYSHIFT_AIM_TIME)
        ts_remark(h->finding, "is faster, or as fast and shorter");
    else if (deadline != TS_NO_DEADLINE)
        ts_remark(h->finding, "within %" PRId64 " round%s is shorter", deadline,
                  ts_plural(deadline));
    else
        ts_remark(h->finding, "is shorter");
    if (!h->has_steps && !h->demand.number_only)
        ts_remark(h->finding, "; the file gives no steps");
}

static void state_success(const ts_hearing *h) {
    const ts_demand demand = h->demand;
    if (!h->has_steps || (ts_is_exact(demand) && !demand.legal_only)) {
        state_optimal(h);
    } else {
        ts_find(h->finding, TOYSHIFT_LEGAL, "%" PRId64 " move%s", h->score.moves,
                ts_plural(h->score.moves));
        if (!demand.legal_only)
            ts_remark(h->finding, ", where the fewest are %" PRId64, h->fewest);
    }
    if (h->bound_is_open)
        ts_remark(h->finding, "; its rounds_at_least is neither proven nor refuted");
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

/* ---- The verdict ---- */

/* A proof is about the aim that it was made for, which may be the caller's or be passed over. */
static ts_aim aim_of_proof(const ts_plan *plan, ts_demand demand) {
    ts_aim aim = states_aim(plan->aim) ? plan->aim : demand.aim;
    aim.no_following = ts_is_spaced(plan, demand);
    return aim;
}

static toyshift_status hear(ts_hearing *h) {
    const ts_inquiry *inquiry = h->inquiry;
    if (!ts_check_counts(h))
        return TOYSHIFT_OK;
    if (!h->has_steps)
        TS_TRY(ts_find_fault(inquiry->env, inquiry->board, inquiry->memory, &h->fault));
    h->fewest = h->fault.found ? -1 : TS_UNSTATED;
    ts_finding_reset(&h->proof_finding);
    TS_TRY(ts_check_proof(inquiry, h->plan, aim_of_proof(h->plan, h->demand), h->score,
                          &h->proof_finding, &h->proven));
    TS_TRY(ts_hold_to_aim(h));
    TS_TRY(ts_check_claims(h));
    if (ts_faultless(h->finding))
        state_success(h);
    return TOYSHIFT_OK;
}

/* A file that is whole without steps gives a number, which will do unless steps are asked for. Text
 * that ends after its number may have been cut off. */
static bool is_number(const ts_plan *plan, ts_demand demand, int64_t steps) {
    const bool wants_steps = demand.kind || demand.legal_only;
    return demand.number_only || (plan->moves == -1 && steps == 0) ||
           (plan->omits_steps && plan->moves != 0 && !wants_steps);
}

static toyshift_status judge(const ts_inquiry *inquiry, ts_demand demand, ts_verdict *verdict) {
    const ts_plan *plan = inquiry->replay->plan;
    const toyshift_summary *summary = &verdict->summary;
    const ts_kind *kind = ts_kind_of(plan->kind);
    ts_finding *finding = &verdict->finding;
    ts_hearing hearing = {inquiry, plan, demand, finding, .score = {plan->moves, TS_NO_ROUNDS}};
    if (is_number(plan, demand, summary->steps)) {
        ts_finding_reset(finding);
        if (summary->steps == 0 && plan->moves != TS_UNSTATED)
            return hear(&hearing);
        ts_find(finding, TOYSHIFT_MALFORMED, "only the number was expected, and a plan follows it");
    } else if (plan->kind == TOYSHIFT_NO_PLAN && plan->moves > 0) {
        ts_find(finding, TOYSHIFT_INCOMPLETE, "there is a number but no plan");
        finding->report.hint = (toyshift_hint){"answer-only", "judges a number alone"};
    } else if (ts_faultless(finding)) {
        const bool timed = kind->in_rounds || summary->steps == 0;
        hearing.has_steps = true;
        hearing.score = (ts_score){summary->moves, timed ? summary->makespan : TS_NO_ROUNDS};
        TS_TRY(hear(&hearing));
        add_counts(verdict, kind);
    }
    return TOYSHIFT_OK;
}

toyshift_status ts_give_verdict(const ts_inquiry *inquiry, ts_demand demand, ts_verdict *verdict) {
    ts_replay *replay = inquiry->replay;
    const ts_plan *plan = replay->plan;
    const bool readable = replay->finding.report.verdict != TOYSHIFT_MALFORMED;
    /* A file may state the rule on following after its steps. */
    if (readable && plan->aim.no_following && replay->position.following_round)
        ts_refuse_following(&replay->position);
    verdict->finding = replay->finding;
    verdict->summary = replay->position.summary;
    verdict->summary.toys = NULL;
    if (readable && is_to_the_point(inquiry->env, plan, demand, verdict))
        TS_TRY(judge(inquiry, demand, verdict));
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

void ts_add_advice(ts_verdict *verdict, const char *advice, int64_t agents) {
    toyshift_report *report = &verdict->finding.report;
    if (agents > 0) {
        snprintf(verdict->hint, sizeof verdict->hint,
                 "%" PRId64 " takes only the agents that the log has", agents);
        report->hint = (toyshift_hint){"agents", verdict->hint};
    } else if (advice &&
               (report->verdict == TOYSHIFT_ILLEGAL || report->verdict == TOYSHIFT_INCOMPLETE)) {
        report->hint = (toyshift_hint){NULL, advice};
    }
}
