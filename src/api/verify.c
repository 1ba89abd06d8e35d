/* The public calls that verify. They only join the parts: src/verify gives every verdict. */
#include "api/reader.h"
#include "api/solver.h"
#include "draw/draw.h"

static toyshift_status ask_solver(void *context, ts_aim aim, ts_plan *plan) {
    toyshift_solver *solver = context;
    TS_TRY(ts_solve_flow(&solver->env, &solver->board, &solver->work, &solver->flow));
    *plan = ts_describe_solution(solver, ts_kind_for_aim(aim), aim);
    plan->states_bound = aim.no_following; /* no time limit applies here */
    if (plan->kind == TOYSHIFT_NO_PLAN || plan->moves < 0)
        return TOYSHIFT_OK;
    ts_task task = ts_task_for(solver, plan);
    task.wants_proof = true;
    return ts_begin_plan(&solver->planners, task, plan);
}

static ts_demand demand_of(const toyshift_solver *solver, bool number_only) {
    return (ts_demand){ts_aim_of(solver), ts_kind_implied(solver->option), ts_is_masked(solver),
                       number_only, solver->option[TOYSHIFT_LEGAL_ONLY].whole};
}

static toyshift_status begin_replay(toyshift_solver *solver, const ts_plan *plan,
                                    ts_demand demand) {
    TS_TRY(ts_replay_begin(&solver->replay, &solver->env, plan, ts_lab_of(solver), false));
    solver->replay.position.no_following |= demand.aim.no_following;
    return TOYSHIFT_OK;
}

static toyshift_status give_verdict(toyshift_solver *solver, ts_demand demand,
                                    const toyshift_report **report) {
    const ts_inquiry inquiry = {
        &solver->env, &solver->board, {ask_solver, solver}, &solver->replay, &solver->scratch};
    *report = &solver->verdict.finding.report;
    return ts_give_verdict(&inquiry, demand, &solver->verdict);
}

/* ---- A claim from the caller ---- */

typedef struct {
    ts_env *env;
    const toyshift_claim *claim;
} claim_source;

static toyshift_status next_claimed_step(void *context, toyshift_step *step) {
    const claim_source *source = context;
    *step = (toyshift_step){0};
    const toyshift_status status = source->claim->next_step(source->claim->context, step);
    if (status != TOYSHIFT_OK && status != TOYSHIFT_END)
        ts_set_error(source->env, "the claim failed to give its next step");
    return status;
}

toyshift_status toyshift_verify_proof(toyshift_solver *solver, const toyshift_puzzle *puzzle,
                                      const toyshift_claim *claim, const toyshift_proof *proof,
                                      int64_t rounds_at_least, const toyshift_report **report) {
    const bool planned = claim->kind != TOYSHIFT_NO_PLAN;
    if (planned && (!toyshift_kind_name(claim->kind) || !claim->next_step))
        return TS_FAIL(&solver->env, TOYSHIFT_INVALID, "a claim needs a known kind and its steps");
    TS_TRY(ts_load_puzzle(solver, puzzle));
    ts_demand demand = demand_of(solver, !planned);
    if (planned && !solver->option[TOYSHIFT_PLAN_KIND].given)
        demand.kind = claim->kind; /* which the caller has named too */
    TS_TRY(ts_check_demand(&solver->env, demand));
    claim_source source = {&solver->env, claim};
    const ts_plan plan = {&solver->board,
                          claim->kind,
                          .aim.deadline = TS_NO_DEADLINE,
                          .moves = claim->moves + (claim->moves == TS_UNSTATED),
                          .fewest_moves = TS_UNSTATED,
                          .rounds_at_least = rounds_at_least,
                          .states_bound = rounds_at_least >= 0,
                          .heights = claim->heights,
                          .proof = *proof,
                          .next = planned ? next_claimed_step : NULL,
                          .source = &source};
    TS_TRY(begin_replay(solver, &plan, demand));
    TS_TRY(ts_replay_rest(&solver->replay));
    return give_verdict(solver, demand, report);
}

toyshift_status toyshift_verify(toyshift_solver *solver, const toyshift_puzzle *puzzle,
                                const toyshift_claim *claim, const toyshift_report **report) {
    return toyshift_verify_proof(solver, puzzle, claim, &(toyshift_proof){0}, -1, report);
}

/* ---- A claim as text ---- */

/* Steps after an illegal one are read too, so that the reader ends up at the next plan. */
static toyshift_status read_to_end(toyshift_solver *solver, const ts_plan *plan) {
    TS_TRY(ts_replay_rest(&solver->replay));
    toyshift_status status = TOYSHIFT_OK;
    for (toyshift_step step; (status = plan->next(plan->source, &step)) == TOYSHIFT_OK;)
        TS_TRY(ts_work(&solver->env, (int64_t)step.cell_count + 1, "verifying", 0, 0));
    return status == TOYSHIFT_END ? TOYSHIFT_OK : status;
}

static toyshift_status judge_text(toyshift_solver *solver, toyshift_reader *reader, bool last,
                                  ts_writer *page, const toyshift_report **report) {
    ts_plan_reader *plans = &reader->plans;
    const ts_plan *plan = &plans->draft.plan;
    const bool lost = plans->failure == TOYSHIFT_INVALID;
    const ts_demand demand = demand_of(solver, solver->option[TOYSHIFT_ANSWER_ONLY].whole);
    TS_TRY(ts_check_demand(&solver->env, demand));
    ts_open_plan(plans, &solver->board, last, demand.number_only);
    TS_TRY(begin_replay(solver, plan, demand));
    if (page) {
        page->plan = plan;
        page->replay = &solver->replay;
        TS_TRY(ts_begin_page(page));
    }
    const toyshift_status status = read_to_end(solver, plan);
    if (status == TOYSHIFT_INVALID)
        ts_find_unreadable(&solver->replay, &reader->env.error, lost);
    else
        TS_TRY(status);
    TS_TRY(give_verdict(solver, demand, report));
    ts_add_advice(&solver->verdict, ts_plan_advice(plans), plans->draft.first_agents);
    return page ? ts_end_page(page, *report) : TOYSHIFT_OK;
}

/* A failure leaves the reader somewhere in a plan, so it is repeated from then on. */
static toyshift_status verify_text(toyshift_solver *solver, toyshift_reader *reader, bool last,
                                   ts_writer *page, const toyshift_report **report) {
    const bool failed_before = reader->failure != TOYSHIFT_OK;
    if (!failed_before)
        reader->failure = judge_text(solver, reader, last, page, report);
    const bool in_reader = failed_before || (reader->plans.failure == reader->failure &&
                                             reader->failure != TOYSHIFT_INVALID);
    if (reader->failure != TOYSHIFT_OK && in_reader)
        ts_copy_error(&solver->env, &reader->env);
    else if (reader->failure != TOYSHIFT_OK)
        ts_copy_error(&reader->env, &solver->env);
    return reader->failure;
}

toyshift_status toyshift_verify_text(toyshift_solver *solver, const toyshift_puzzle *puzzle,
                                     toyshift_reader *claim, int last,
                                     const toyshift_report **report) {
    TS_TRY(ts_load_puzzle(solver, puzzle));
    return verify_text(solver, claim, last, NULL, report);
}

toyshift_status toyshift_verify_to_page(toyshift_solver *solver, const toyshift_puzzle *puzzle,
                                        toyshift_reader *claim, const char *title,
                                        toyshift_write_fn *write, void *context,
                                        const toyshift_report **report) {
    ts_writer page;
    TS_TRY(ts_load_puzzle(solver, puzzle));
    TS_TRY(ts_check_page_size(&solver->env, &solver->board, 0));
    TS_TRY(ts_open_writer(solver, title, write, context, &page));
    return verify_text(solver, claim, true, &page, report);
}
