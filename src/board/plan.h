/* A plan as its consumers see it: the writers, the pictures and the verifier. It comes from a
 * planner, a file or the caller, and is only a claim until it has been replayed. */
#ifndef TS_PLAN_H
#define TS_PLAN_H

#include "board/board.h"
#include "board/kind.h"

enum { TS_NO_DEADLINE = -1 };

/* What a plan sets out to do. */
typedef struct {
    toyshift_aim minimize;
    int64_t deadline;  /* the most rounds, or TS_NO_DEADLINE */
    bool no_following; /* a toy may enter only a cell that is empty when the round begins */
} ts_aim;

/* How a plan's source writes a cell, so that messages about it can do the same. */
typedef enum {
    TS_ROW_COL,  /* from 0, as everywhere in the library */
    TS_FROM_ONE, /* the same, from 1 */
    TS_X_Y       /* the column first; the source also numbers its robots, in `toys` */
} ts_notation;

/* Gives the next step, whose arrays are valid until the next call, or TOYSHIFT_END. */
typedef toyshift_status ts_step_fn(void *source, toyshift_step *step);

/* A file may state a fact after its steps, so a plan from a file is complete only once they end. */
typedef struct {
    const ts_board *board;
    toyshift_kind kind; /* TOYSHIFT_NO_PLAN for a number alone */
    ts_aim aim;
    ts_notation notation;
    bool masked;       /* it is for a puzzle with a mask of traps */
    bool heuristic;    /* it claims to be legal, and not to meet its aim exactly */
    bool states_rule;  /* a file says whether toys may follow */
    bool says_optimal; /* a file's status */
    bool omits_steps;  /* a file that is whole, and gives only the number of moves */

    int64_t moves;                 /* of its steps; -1 if there is no plan; or TS_UNSTATED */
    int64_t fewest_moves;          /* of any plan, however slow; -1; or TS_UNSTATED */
    const char *reason;            /* why there is no plan, or NULL */
    const ts_fault *fault;         /* the region that makes the puzzle impossible, or NULL */
    const toyshift_region *region; /* such a region as a file states it, or NULL */

    /* Of the makespan, under the aim and its rule. A planner keeps both up to date as it works. */
    int64_t rounds_at_least; /* proven */
    int64_t rounds_at_most;  /* of the best plan so far; 0 if there is none yet */
    bool states_bound;       /* `rounds_at_least` is part of what the plan says */

    const int32_t *heights;    /* that prove `fewest_moves`, with TS_NO_HEIGHT in gaps; or NULL */
    toyshift_proof proof;      /* of an aim in time, or of the bound */
    const toyshift_cell *toys; /* a start and an end for each toy, as a file lists them; or NULL */
    size_t toy_count;

    ts_step_fn *next; /* NULL if there are no steps */
    void *source;
    const int32_t *const *flow; /* by axis, as in ts_solution; NULL unless the plan is a shortest */
} ts_plan;

#define TS_UNSTATED INT64_MIN
#define TS_NO_HEIGHT INT32_MIN

/* Whether the aim is more than the fewest moves. */
static inline bool ts_has_aim(ts_aim aim) {
    return aim.minimize > TOYSHIFT_AIM_MOVES || aim.deadline != TS_NO_DEADLINE;
}

/* Whether the plan is about rounds in time, so that gates, tolls and prices are its proof. */
static inline bool ts_is_timed(toyshift_kind kind, ts_aim aim) {
    return ts_kind_of(kind)->in_rounds && ts_has_aim(aim);
}

static inline const char *ts_plan_status(const ts_plan *plan) {
    return plan->moves == -1 ? "impossible" : plan->heuristic ? "legal" : "optimal";
}

/* Fails, with TOYSHIFT_INVALID, unless a plan of this kind can have the aim and honour a mask. */
toyshift_status ts_check_aim(ts_env *env, toyshift_kind kind, ts_aim aim, bool masked);

/* The kind that an aim implies, or TOYSHIFT_NO_PLAN. */
toyshift_kind ts_kind_for_aim(ts_aim aim);

#endif
