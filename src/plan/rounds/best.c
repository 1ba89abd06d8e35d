#include "plan/rounds/best.h"

#include "plan/rounds/hurry.h"
#include "plan/rounds/straighten.h"

bool ts_goal_is_met(const ts_best *best) {
    int64_t enough = best->goal == TS_BY_DEADLINE ? best->deadline : best->too_few + 1;
    if (best->goal == TS_FEW_ROUNDS)
        enough += enough * best->traffic->env->limit[TS_SPARE_PERCENT] / 100;
    return best->is_final || best->too_few >= best->deadline ||
           (best->rounds <= enough && best->moves == best->traffic->solution->moves);
}

void ts_rule_out(ts_best *best, int32_t rounds) {
    assert(rounds > best->too_few);
    best->too_few = rounds;
    /* Where a proof is wanted, only a bound that has one is reported. */
    if (ts_prover_of(best) == best->prover)
        best->report->rounds_at_least = rounds + 1;
}

void ts_note_rounds(ts_best *best, int32_t rounds) {
    best->report->rounds_at_most = best->rounds = rounds;
}

/* Rounds count for more than moves, except among plans that are all within the goal's deadline. */
static bool is_no_worse(const ts_best *best, const ts_schedule *plan) {
    const int32_t ample = best->goal == TS_BY_DEADLINE ? best->deadline : 0;
    const int32_t saved = ts_max(best->rounds, ample) - ts_max(plan->rounds, ample);
    return saved > 0 || (saved == 0 && ts_count_moves(plan) <= best->moves);
}

static toyshift_status hurry(ts_best *best, const ts_schedule *from, ts_schedule *to) {
    TS_TRY(ts_schedule_grow(best->traffic->env, to, from->rounds, ts_count_moves(from)));
    return ts_hurry(best->traffic, from, to, best->no_following, &best->scratch);
}

toyshift_status ts_offer_plan(ts_best *best, const ts_schedule *plan) {
    if (is_no_worse(best, plan)) {
        TS_TRY(hurry(best, plan, &best->plan));
    } else {
        TS_TRY(hurry(best, plan, &best->spare));
        if (is_no_worse(best, &best->spare))
            ts_schedule_swap(&best->spare, &best->plan);
    }
    best->moves = ts_count_moves(&best->plan);
    ts_note_rounds(best, best->plan.rounds);
    return TOYSHIFT_OK;
}

toyshift_status ts_finish_plan(ts_best *best, bool cut_short) {
    const ts_traffic *traffic = best->traffic;
    TS_TRY(ts_straighten(traffic->env, traffic->board, best->no_following, &best->plan,
                         &best->scratch));
    if (cut_short)
        return TOYSHIFT_OK;
    TS_TRY(hurry(best, &best->plan, &best->spare));
    ts_schedule_swap(&best->spare, &best->plan);
    ts_note_rounds(best, best->plan.rounds);
    return TOYSHIFT_OK;
}

void ts_best_free(ts_env *env, ts_best *best) {
    ts_schedule_free(env, &best->plan);
    ts_schedule_free(env, &best->spare);
    ts_release(env, &best->scratch);
}
