/* Every verdict on a plan whose steps have been replayed. */
#ifndef TS_VERDICT_H
#define TS_VERDICT_H

#include "verify/hearing.h"

typedef struct {
    ts_finding finding;
    toyshift_summary summary;

    /* What the report's settings and hint point to. */
    toyshift_setting settings[5];
    char minimize[8], deadline[24], hint[64];
} ts_verdict;

/* Fails, with TOYSHIFT_INVALID, if no plan could be judged as the caller asks. */
toyshift_status ts_check_demand(ts_env *env, ts_demand demand);

/* The inquiry's replay must have gone as far as it can, and its plan must have been read whole. */
toyshift_status ts_give_verdict(const ts_inquiry *inquiry, ts_demand demand, ts_verdict *verdict);

/* Before the verdict: the plan's text could not be read on, in this plan or an `earlier` one. An
 * illegal step that came first still stands. */
void ts_find_unreadable(ts_replay *replay, const toyshift_error *error, bool earlier);

/* After the verdict: what the plan's reader thinks may explain a plan that goes astray, or NULL. If
 * the plan is for only the first few of a scenario's agents, `agents` is how many; else 0. */
void ts_add_advice(ts_verdict *verdict, const char *advice, int64_t agents);

#endif
