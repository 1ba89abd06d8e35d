#include "plan/planners.h"

#include <string.h>

extern const ts_planner ts_found_planner, ts_moves_planner, ts_paths_planner, ts_rounds_planner,
    ts_tweezers_planner;

static const struct {
    toyshift_method method;
    toyshift_kind kind;
    const ts_planner *planner;
} table[] = {
    {TOYSHIFT_BFS, TOYSHIFT_MOVES, &ts_found_planner},
    {TOYSHIFT_FLOW, TOYSHIFT_MOVES, &ts_moves_planner},
    {TOYSHIFT_FLOW, TOYSHIFT_PATHS, &ts_paths_planner},
    {TOYSHIFT_FLOW, TOYSHIFT_ROUNDS, &ts_rounds_planner},
    {TOYSHIFT_FLOW, TOYSHIFT_TWEEZERS, &ts_tweezers_planner},
};

static_assert(TS_COUNT(table) <= TS_MOST_PLANNERS, "each planner needs a place for its state");

static toyshift_status run_planner(ts_planners *planners, size_t row, ts_plan *plan) {
    const ts_planner *planner = table[row].planner;
    const ts_task *task = &planners->task;
    ts_buffer *state = &planners->state[row];
    if (!state->data) {
        TS_TRY(ts_reserve(task->env, state, planner->size));
        memset(state->data, 0, planner->size);
        planners->owner[row] = planner;
    }
    TS_TRY(ts_poll(task->env, "planning", 0, 0));
    TS_TRY(planner->begin(state->data, task, plan));
    plan->next = plan->moves < 0 ? NULL : planner->next;
    plan->source = state->data;
    plan->reason = plan->moves < 0 ? "no plan meets the deadline" : NULL;
    plan->flow = ts_has_aim(task->aim) ? NULL : plan->flow;
    return TOYSHIFT_OK;
}

toyshift_status ts_begin_plan(ts_planners *planners, ts_task task, ts_plan *plan) {
    task.memory = &planners->memory;
    planners->task = task;
    const toyshift_method method = task.bfs ? TOYSHIFT_BFS : TOYSHIFT_FLOW;
    for (size_t row = 0; row < TS_COUNT(table); row++)
        if (table[row].method == method && table[row].kind == task.kind)
            return run_planner(planners, row, plan);
    return TS_FAIL(task.env, TOYSHIFT_INVALID, "this method gives no plan of %s",
                   toyshift_kind_name(task.kind));
}

void ts_planners_free(ts_env *env, ts_planners *planners) {
    for (size_t row = 0; row < TS_MOST_PLANNERS; row++) {
        if (planners->owner[row] && planners->owner[row]->release)
            planners->owner[row]->release(env, planners->state[row].data);
        ts_release(env, &planners->state[row]);
    }
    ts_release(env, &planners->memory);
}
