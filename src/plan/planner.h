/* What a planner is. A new one is its own files, and a row of the table in planners.c.
 *
 * Its steps are replayed by the verifier's rules as they are handed out, so a planner's bug ends in
 * TOYSHIFT_INTERNAL. Besides being legal, each step must move some toy. */
#ifndef TS_PLANNER_H
#define TS_PLANNER_H

#include "board/lab.h"
#include "board/plan.h"
#include "flow/flow.h"
#include "search/bfs.h"

/* A solved, possible puzzle, and what is wanted of its plan. It outlives the plan. */
typedef struct {
    ts_env *env;
    const ts_board *board;
    const ts_solution *flow; /* exactly one of the solutions is set */
    const ts_bfs_solution *bfs;
    toyshift_kind kind;
    ts_aim aim;
    bool fewest_rounds; /* never with an aim in time */
    double time_limit; /* seconds from `begin`, or 0; only with an aim in time or `fewest_rounds` */
    bool wants_proof;
    ts_lab lab;
    ts_buffer *memory; /* for the planner to cut its arrays from; all planners share it */
} ts_task;

typedef struct {
    /* Of its state, which is zeroed when first made, and then kept from one plan to the next. */
    size_t size;

    /* `plan` arrives describing a plan with the fewest moves. The planner changes what differs:
     * `moves`, which must be final; `heuristic`; the bounds on rounds; and `proof`, if that is
     * wanted. It sets `moves` to -1 if the deadline cannot be met, and is then asked for no steps.
     */
    toyshift_status (*begin)(void *state, const ts_task *task, ts_plan *plan);
    ts_step_fn *next;

    /* Gives back the buffers that the state holds. It may be NULL. */
    void (*release)(ts_env *env, void *state);
} ts_planner;

#endif
