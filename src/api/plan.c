/* The public calls that plan. */
#include "api/solver.h"

#include <math.h>

static bool is_time_limited(const toyshift_solver *solver) {
    return solver->option[TOYSHIFT_TIME_LIMIT].real < INFINITY;
}

ts_plan ts_describe_solution(toyshift_solver *solver, toyshift_kind kind, ts_aim aim) {
    const int64_t moves = solver->by_search ? solver->bfs.moves : solver->flow.moves;
    ts_plan plan = {&solver->board,       kind, aim, .masked = ts_is_masked(solver), .moves = moves,
                    .fewest_moves = moves};
    plan.states_bound =
        ts_kind_of(kind)->in_rounds && (aim.no_following || is_time_limited(solver));
    if (solver->fault.found) {
        plan.fault = &solver->fault;
        plan.reason = solver->fault.reason;
    } else if (!solver->by_search) {
        plan.heights = solver->flow.height;
        plan.flow = solver->flow.flow;
    }
    return plan;
}

ts_task ts_task_for(toyshift_solver *solver, const ts_plan *plan) {
    return (ts_task){&solver->env,
                     &solver->board,
                     solver->by_search ? NULL : &solver->flow,
                     solver->by_search ? &solver->bfs : NULL,
                     plan->kind,
                     plan->aim,
                     .lab = ts_lab_of(solver)};
}

toyshift_status toyshift_plan(toyshift_solver *solver, toyshift_kind kind) {
    ts_env *env = &solver->env;
    ts_plan *plan = &solver->plan;
    if (!solver->solved)
        return TS_FAIL(env, TOYSHIFT_INVALID, "no puzzle has been solved");
    TS_TRY(ts_check_request(solver, kind, ts_is_masked(solver)));
    if (solver->result.reason)
        return TS_FAIL(env, TOYSHIFT_INVALID, "there is no plan: %.200s", solver->result.reason);
    solver->planning = false;
    *plan = ts_describe_solution(solver, kind, ts_aim_of(solver));
    ts_task task = ts_task_for(solver, plan);
    task.fewest_rounds = solver->option[TOYSHIFT_FEWEST_ROUNDS].whole;
    task.time_limit = is_time_limited(solver) ? solver->option[TOYSHIFT_TIME_LIMIT].real : 0;
    task.wants_proof = solver->option[TOYSHIFT_CERTIFICATE].whole;
    TS_TRY(ts_begin_plan(&solver->planners, task, plan));
    TS_TRY(ts_replay_begin(&solver->replay, env, plan, task.lab, true));
    solver->outline =
        (toyshift_outline){plan->moves, ts_plan_status(plan), plan->reason, plan->proof,
                           plan->states_bound ? plan->rounds_at_least : -1};
    solver->planning = true;
    return TOYSHIFT_OK;
}

/* Why no plan of rounds can honour all of the options, or NULL. */
static const char *clash_in_rounds(const toyshift_solver *solver, ts_aim aim) {
    const bool fewest_rounds = solver->option[TOYSHIFT_FEWEST_ROUNDS].whole;
    const bool deadline = aim.deadline != TS_NO_DEADLINE;
    if (fewest_rounds && ts_has_aim(aim))
        return "the fewest rounds for the fewest moves cannot go with a deadline, or with "
               "minimizing time";
    if (aim.no_following && (fewest_rounds || deadline))
        return "with no following the makespan is only known to within one round, so that cannot "
               "go with a deadline, or with the fewest rounds";
    if (is_time_limited(solver) && deadline)
        return "a time limit cannot go with a deadline, which is either met or not";
    if (is_time_limited(solver) && !fewest_rounds && !ts_has_aim(aim))
        return "a time limit is for minimizing time, or for the fewest rounds";
    return NULL;
}

toyshift_status ts_check_request(toyshift_solver *solver, toyshift_kind kind, bool masked) {
    const ts_aim aim = ts_aim_of(solver);
    if (!toyshift_kind_name(kind))
        return TS_FAIL(&solver->env, TOYSHIFT_INVALID, "%d is not a kind of plan", (int)kind);
    const char *clash = ts_kind_of(kind)->in_rounds ? clash_in_rounds(solver, aim) : NULL;
    if (clash)
        return TS_FAIL(&solver->env, TOYSHIFT_INVALID, "%s", clash);
    return ts_check_aim(&solver->env, kind, aim, masked);
}

toyshift_status toyshift_next_step(toyshift_solver *solver, toyshift_step *step) {
    if (!solver->planning)
        return TS_FAIL(&solver->env, TOYSHIFT_INVALID, "no plan has been started");
    if (solver->plan.moves < 0)
        return TOYSHIFT_END;
    const toyshift_status status = ts_replay_next(&solver->replay, step);
    solver->planning = status == TOYSHIFT_OK || status == TOYSHIFT_END;
    return status;
}

double toyshift_step_start(const toyshift_solver *solver) {
    return solver->planning ? solver->replay.position.step_start : 0;
}

const toyshift_action *toyshift_step_actions(const toyshift_solver *solver, size_t *count) {
    *count = solver->planning ? solver->replay.position.action_count : 0;
    return solver->replay.position.actions;
}

const toyshift_outline *toyshift_plan_outline(const toyshift_solver *solver) {
    return solver->planning ? &solver->outline : NULL;
}

int toyshift_makespan_bounds(const toyshift_solver *solver, int64_t *least, int64_t *most) {
    const ts_plan *plan = &solver->plan;
    if (plan->rounds_at_most == 0)
        return 0;
    *least = plan->rounds_at_least;
    *most = plan->rounds_at_most;
    return 1;
}

const toyshift_summary *toyshift_plan_summary(const toyshift_solver *solver) {
    return solver->planning && solver->replay.ended ? &solver->replay.position.summary : NULL;
}
