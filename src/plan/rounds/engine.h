/* Fits a plan into fewer rounds, for every aim.
 *
 * It runs one table of stages in order. Each may raise the bound or improve the plan (best.h), and
 * the run ends as soon as the goal is met. No stage knows of a time limit: the meter only stops the
 * same work sooner, so more time never gives a worse plan. */
#ifndef TS_ENGINE_H
#define TS_ENGINE_H

#include "plan/rounds/greedy.h"
#include "plan/rounds/search.h"
#include "plan/rounds/static_flow.h"

typedef struct {
    ts_meter meter;
    ts_greedy *greedy;
    ts_best best;
    ts_trials trials;
    ts_search search;
    ts_static_flow static_flow;
    ts_trip_assignment assignment;
    bool has_relaxed; /* for this goal */
} ts_engine;

/* The meter, the greedy planner and the first fields of `best` must be set. A second goal goes on
 * from the plan of the first. If this gives TS_STOPPED, TOYSHIFT_TOO_LARGE or TOYSHIFT_NO_MEMORY,
 * the best plan and the bound still hold. */
toyshift_status ts_run_stages(ts_engine *engine, ts_goal goal);

/* Gives back the memory of the stages, but not that of `best`. */
void ts_free_stages(ts_env *env, ts_engine *engine);

#endif
