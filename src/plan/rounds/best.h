/* What is known about the rounds so far: the best plan, and a lower bound with its proof.
 *
 * Every stage (engine.h) hands its results to ts_offer_plan and ts_rule_out. So the plan only gets
 * better and the bound only rises, and the work can be stopped at any point. */
#ifndef TS_BEST_H
#define TS_BEST_H

#include "board/plan.h"
#include "plan/rounds/proof.h"
#include "plan/rounds/schedule.h"

/* More than any plan has that can be played, and safe to add to. */
enum { TS_MOST_ROUNDS = INT32_MAX / 2 };

/* These are bits, so that a stage can list the goals that it serves. */
typedef enum {
    TS_BOUND_ONLY = 1,    /* a quick bound that holds for every plan, with its gates */
    TS_FEW_ROUNDS = 2,    /* the fewest moves, in as few rounds as a budget of work finds */
    TS_FEWEST_ROUNDS = 4, /* the fewest moves, and then the fewest rounds */
    TS_EARLIEST = 8,      /* the fewest rounds, and then the fewest moves */
    TS_BY_DEADLINE = 16   /* the fewest moves within the deadline */
} ts_goal;

typedef struct {
    ts_traffic *traffic;
    ts_prover *prover; /* NULL if no proof is wanted */
    ts_plan *report;   /* gets the bounds as they change */
    bool no_following;
    ts_goal goal;
    int32_t deadline; /* or TS_MOST_ROUNDS */

    int32_t too_few; /* rounds, for any plan that the goal allows */
    int32_t rounds;  /* of the best plan; TS_MOST_ROUNDS until they are known */
    int64_t moves;   /* of the best plan */
    bool is_final;   /* a stage has shown that this plan meets the goal */

    /* The best plan. The greedy one may be too long to keep: it then `streams`, and this has only
     * its first rounds, or none. */
    ts_schedule plan;
    bool streams;

    ts_schedule spare;
    ts_buffer scratch; /* for any stage */
} ts_best;

/* Whether the goal allows only plans with the fewest moves, which go downhill (plan/traffic.h). */
static inline bool ts_keeps_downhill(const ts_best *best) {
    return best->goal & (TS_FEW_ROUNDS | TS_FEWEST_ROUNDS);
}

/* The prover, if one is wanted and the goal allows all routes; else NULL. */
static inline ts_prover *ts_prover_of(const ts_best *best) {
    return ts_keeps_downhill(best) ? NULL : best->prover;
}

/* The most rounds that are still worth asking about. */
static inline int32_t ts_most_rounds(const ts_best *best) {
    return best->goal == TS_BY_DEADLINE ? best->deadline : ts_min(best->deadline, best->rounds - 1);
}

/* Whether the plan and the bound answer the goal, or show that its deadline cannot be met. */
bool ts_goal_is_met(const ts_best *best);

/* Raises the bound. The caller has already given any ts_prover_of the gates for it. */
void ts_rule_out(ts_best *best, int32_t rounds);

/* Notes the rounds of the greedy plan. */
void ts_note_rounds(ts_best *best, int32_t rounds);

/* Makes every move of a legal plan as early as it can be, and keeps the result if it is better than
 * the best so far. If memory runs out, the best plan is unharmed. */
toyshift_status ts_offer_plan(ts_best *best, const ts_schedule *plan);

/* Takes corners out of the plan, which may let some moves be made earlier. That can save a round by
 * chance, so it is left out if the work was `cut_short`: more time must never give more rounds. */
toyshift_status ts_finish_plan(ts_best *best, bool cut_short);

void ts_best_free(ts_env *env, ts_best *best);

#endif
