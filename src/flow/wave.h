/* Balances a grid by waves, which come from the two sides in turn.
 *
 * A wave is one step of a primal-dual method. It relabels: a search from the sinks moves the
 * heights until most excesses have an admissible path to one. Then it pushes the excesses along
 * those paths.
 *
 * Why it ends. A wave never adds imbalance: it only moves excess, and raises no cell past a height
 * at which the cell would fall short. Every admissible arc takes at least one toy, so of the excess
 * that the search has seen, at least one toy reaches a sink or finds room in its own cell. The
 * total imbalance therefore falls with every wave.
 *
 * A wave takes time nearly linear in the cells. While the excesses are small, each removes a steady
 * share of the imbalance, and tens of waves suffice. That is observed, not proven. */
#ifndef TS_WAVE_H
#define TS_WAVE_H

#include "flow/kernels/kernels.h"

typedef enum {
    TS_SOLVED,
    TS_IMPOSSIBLE, /* some region has too many toys or too few */
    TS_GAVE_UP     /* the method suits the board badly, and another should begin afresh */
} ts_job_end;

/* What the methods share during one solve. */
typedef struct {
    ts_env *env;
    const ts_problem *problem;
    const ts_kernels *kernels;
    int64_t work;   /* so far, in visits or their equivalent */
    int64_t budget; /* the work at which waves give up */
    int64_t drift;  /* how far heights may have moved since they were last checked */
    ts_job_end end;
} ts_job;

/* The total work is not known, so this reports a share that only grows, and is a half after one
 * visit for every four cells. */
static inline toyshift_status ts_job_poll(const ts_job *job) {
    return ts_poll(job->env, "solving", job->work, job->work + job->problem->size / 4 + 1);
}

ts_forest ts_forest_take(ts_arena *arena, ts_grid *grid);

/* The grid must keep its invariants, and every amount in it must be a multiple of `unit`. */
toyshift_status ts_balance(ts_job *job, ts_grid *grid, ts_amount unit, ts_arena arena);

#endif
