/* The engine's state, and the two questions that it puts to the time-expanded network.
 *
 * Will T rounds do? Load the last matching that was tried, and complete it with free moves. In a
 * network of downhill ways, that asks about plans with the fewest moves.
 *
 * What do T rounds cost? Begin from potentials that are nearly right, and from moves that keep to
 * them, and complete the matching at the least cost. */
#ifndef TS_TRIAL_H
#define TS_TRIAL_H

#include "board/plan.h"
#include "plan/rounds/greedy.h"
#include "plan/rounds/proof.h"

typedef struct {
    ts_traffic *traffic;
    ts_greedy *greedy;
    ts_prover *prover; /* NULL if no proof is wanted */
    ts_plan *report;   /* gets the bounds as they change */
    bool no_following;
    bool downhill;      /* only plans with the fewest moves count */
    bool may_stop;      /* past a limit of size, the best plan so far will do */
    int64_t most_slots; /* that the network may have */

    ts_meter meter;
    ts_network network;
    ts_waves waves;
    ts_trip_assignment assignment;
    int32_t assigned_rounds; /* for which it is the cheapest, with its moves in `guide`; or 0 */

    int32_t too_few;      /* rounds, for any plan that counts */
    ts_schedule plan;     /* the best so far */
    int32_t found_rounds; /* of the network in which it was found; 0 for the greedy plan */
    int found_parity;
    ts_schedule trial;       /* the last matching, complete or not */
    ts_schedule guide;       /* the moves that pricing begins from */
    const ts_schedule *seed; /* for the next trial: one of those three */
    ts_buffer scratch;
} ts_engine;

/* The prover, if what the network shows holds for all routes; else NULL. */
static inline ts_prover *ts_prover_of(const ts_engine *engine) {
    return engine->downhill ? NULL : engine->prover;
}

/* Where a proof is wanted, only a bound that has one is reported. */
static inline void ts_report_bound(const ts_engine *engine) {
    if (ts_prover_of(engine) == engine->prover)
        engine->report->rounds_at_least = engine->too_few + 1;
}

/* Plays the greedy plan into a schedule, for at most so many rounds. */
toyshift_status ts_record_greedy(ts_engine *engine, ts_schedule *schedule, int32_t rounds);

/* Makes a plan the best so far. It must fit the network of those rounds and that parity. */
toyshift_status ts_keep_plan(ts_engine *engine, const ts_schedule *plan, int32_t rounds,
                             int parity);

/* The waves are complete afterwards if the rounds will do. They then give the new plan, if they
 * are fewer than it has. With `prices`, only a plan that meets their bound will do, and it is
 * always kept. */
toyshift_status ts_try_rounds(ts_engine *engine, int32_t rounds, int parity, const int32_t *prices);

/* Likewise, but if so many waves show that the rounds will do, the plan becomes a cheapest in the
 * network. */
toyshift_status ts_find_cheapest(ts_engine *engine, int32_t rounds, int parity, int64_t most_waves);

/* Takes corners out of the plan, and then makes every move as early as it can be. */
toyshift_status ts_finish_plan(ts_engine *engine);

#endif
