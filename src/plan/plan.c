#include "plan/plan.h"

static void take_planners(ts_plan *plan, ts_arena *arena, const ts_board *board,
                          toyshift_kind kind) {
    ts_tracker_take(&plan->tracker, arena, board);
    ts_traffic_take(&plan->traffic, arena, board);
    if (kind == TOYSHIFT_ROUNDS)
        ts_rounds_take(&plan->rounds, arena, board);
    else if (kind == TOYSHIFT_TWEEZERS)
        ts_tweezers_take(&plan->tweezers, arena, board);
    else
        ts_paths_take(&plan->paths, arena, board);
}

static toyshift_status begin_rounds(ts_plan *plan, bool fewest) {
    ts_traffic *traffic = &plan->traffic;
    TS_TRY(ts_rounds_begin(&plan->rounds, traffic));
    toyshift_status status = ts_timetable_begin(&plan->timetable, &plan->rounds, traffic, fewest);
    plan->timetabled = status == TOYSHIFT_OK;
    if (status != TOYSHIFT_TOO_LARGE || fewest)
        return status;
    /* Too long for a timetable: hand out the greedy rounds as they come. */
    ts_traffic_begin(traffic, traffic->env, traffic->solution);
    return ts_rounds_begin(&plan->rounds, traffic);
}

toyshift_status ts_plan_begin(ts_plan *plan, ts_env *env, ts_solved solved,
                              ts_plan_request request) {
    plan->kind = TOYSHIFT_NO_PLAN;
    plan->ended = false;
    plan->bfs = solved.bfs;
    if (solved.bfs && request.kind != TOYSHIFT_MOVES)
        return TS_FAIL(env, TOYSHIFT_INVALID, "the bfs method only gives a plan of moves");

    ts_arena arena = {0};
    take_planners(plan, &arena, solved.board, request.kind);
    TS_TRY(ts_arena_open(env, &plan->memory, &arena));
    take_planners(plan, &arena, solved.board, request.kind);
    TS_TRY(ts_poll(env, "planning", 0, 0));
    ts_tracker_begin(&plan->tracker);
    if (solved.flow) {
        ts_traffic_begin(&plan->traffic, env, solved.flow);
        if (request.kind == TOYSHIFT_ROUNDS)
            TS_TRY(begin_rounds(plan, request.fewest_rounds));
        else if (request.kind == TOYSHIFT_TWEEZERS)
            TS_TRY(ts_tweezers_begin(&plan->tweezers, &plan->traffic, request.max_tones));
        else
            ts_paths_begin(&plan->paths, &plan->traffic);
    }
    plan->kind = request.kind;
    return TOYSHIFT_OK;
}

static toyshift_status make_step(ts_plan *plan, toyshift_step *step) {
    ts_traffic *traffic = &plan->traffic;
    if (plan->bfs) {
        int64_t made = plan->tracker.summary.steps;
        if (made == plan->bfs->moves)
            return TOYSHIFT_END;
        *step = (toyshift_step){.cells = plan->bfs->move[made], .cell_count = 2};
        return TOYSHIFT_OK;
    }
    switch (plan->kind) {
    case TOYSHIFT_MOVES:
        return ts_next_move(&plan->paths, traffic, step);
    case TOYSHIFT_PATHS:
        return ts_next_path(&plan->paths, traffic, step);
    case TOYSHIFT_ROUNDS:
        return plan->timetabled
                   ? ts_next_timed_round(&plan->timetable, traffic, plan->rounds.moves, step)
                   : ts_next_round(&plan->rounds, traffic, step);
    default:
        return ts_next_tweezer_step(&plan->tweezers, traffic, step);
    }
}

toyshift_status ts_plan_next(ts_plan *plan, toyshift_step *step) {
    toyshift_status status = make_step(plan, step);
    if (status == TOYSHIFT_OK)
        ts_track(&plan->tracker, plan->kind, step);
    else if (status == TOYSHIFT_END)
        plan->ended = true;
    else
        plan->kind = TOYSHIFT_NO_PLAN;
    return status;
}

void ts_plan_free(ts_env *env, ts_plan *plan) {
    ts_timetable_free(env, &plan->timetable);
    ts_release(env, &plan->memory);
}
