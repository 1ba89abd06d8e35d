/* The table of formats, and the public calls that write. */
#include "api/solver.h"
#include "draw/draw.h"

#include <string.h>

static const struct {
    toyshift_format_info info;
    toyshift_status (*write)(ts_writer *writer);
} formats[] = {
    [TOYSHIFT_TEXT] = {{"text", ".txt", TOYSHIFT_NO_PLAN, true, true, true}, ts_write_text},
    [TOYSHIFT_JSON] = {{"json", ".json|.jsonl", TOYSHIFT_NO_PLAN, true, true, true}, ts_write_json},
    [TOYSHIFT_MAPF] = {{"mapf", ".mapf", TOYSHIFT_ROUNDS, false, false, false}, ts_write_mapf},
    [TOYSHIFT_SVG] = {{"svg", ".svg", TOYSHIFT_PATHS, true, false, false}, ts_write_svg},
    [TOYSHIFT_HTML] = {{"html", ".html|.htm", TOYSHIFT_PATHS, true, false, true}, ts_write_html},
    [TOYSHIFT_TERMINAL] = {{"terminal", "", TOYSHIFT_PATHS, true, true, true}, ts_write_terminal},
    [TOYSHIFT_SEGMENTS] = {{"segments", ".csv", TOYSHIFT_TWEEZERS, false, false, false},
                           ts_write_segments},
};

const toyshift_format_info *toyshift_describe_format(toyshift_format format) {
    return (size_t)format < TS_COUNT(formats) ? &formats[format].info : NULL;
}

toyshift_kind toyshift_implied_kind(const toyshift_solver *solver, toyshift_format format) {
    const toyshift_format_info *info = toyshift_describe_format(format);
    const toyshift_kind kind = ts_kind_implied(solver->option);
    if (!info || (kind && info->any_kind))
        return kind;
    /* The search gives only moves, which any picture can show. */
    const bool by_search = solver->option[TOYSHIFT_METHOD].whole == TOYSHIFT_BFS;
    return by_search && info->any_kind && info->usual_kind ? TOYSHIFT_MOVES : info->usual_kind;
}

static toyshift_status check_writing(toyshift_solver *solver, toyshift_format format,
                                     toyshift_kind kind, bool masked, bool by_search) {
    ts_env *env = &solver->env;
    const toyshift_format_info *info = toyshift_describe_format(format);
    if (!info)
        return TS_FAIL(env, TOYSHIFT_INVALID, "format %d is not known", (int)format);
    if (kind != TOYSHIFT_NO_PLAN || info->usual_kind != TOYSHIFT_NO_PLAN)
        TS_TRY(ts_check_request(solver, kind, masked));
    else
        TS_TRY(ts_check_aim(env, kind, ts_aim_of(solver), masked));
    if (!info->any_kind && kind != info->usual_kind)
        return TS_FAIL(env, TOYSHIFT_INVALID, "the %s format holds %s, not %s", info->name,
                       toyshift_kind_name(info->usual_kind), toyshift_kind_name(kind));
    const bool certified = (!info->usual_kind || format == TOYSHIFT_TERMINAL) &&
                           solver->option[TOYSHIFT_CERTIFICATE].whole;
    if (by_search && (certified || ts_kind_of(kind)->shape != TS_ONE_MOVE)) {
        ts_set_error(env, "this needs the flow method");
        env->error.hint = (toyshift_hint){"method", "bfs gives only the number or a plan of moves"};
        return TOYSHIFT_INVALID;
    }
    return TOYSHIFT_OK;
}

toyshift_status toyshift_check_options(toyshift_solver *solver, toyshift_format format,
                                       toyshift_kind kind) {
    return check_writing(solver, format, kind, solver->option[TOYSHIFT_TRAPS].whole,
                         solver->option[TOYSHIFT_METHOD].whole == TOYSHIFT_BFS);
}

toyshift_status ts_open_writer(toyshift_solver *solver, const char *title, toyshift_write_fn *write,
                               void *context, ts_writer *writer) {
    enum { USUAL_WIDTH = 80 };
    const ts_option *option = solver->option;
    TS_TRY(ts_reserve(&solver->env, &solver->output, TS_OUT_SIZE));
    *writer = (ts_writer){
        .out = {&solver->env, write, context, solver->output.data, 0, TOYSHIFT_OK},
        .title = title ? title : "",
        .certificate = option[TOYSHIFT_CERTIFICATE].whole,
        .color = option[TOYSHIFT_COLOR].whole,
        .width = option[TOYSHIFT_WIDTH].whole ? (int32_t)option[TOYSHIFT_WIDTH].whole : USUAL_WIDTH,
        .scratch = &solver->scratch,
    };
    return TOYSHIFT_OK;
}

toyshift_status toyshift_write(toyshift_solver *solver, toyshift_format format, toyshift_kind kind,
                               const char *title, toyshift_write_fn *write, void *context) {
    if (solver->transported)
        return ts_write_transport(solver, format, kind, title, write, context);
    if (!solver->solved)
        return TS_FAIL(&solver->env, TOYSHIFT_INVALID, "no puzzle has been solved");
    /* An impossible puzzle has no plan, whatever the method. */
    const bool searched = solver->by_search && solver->result.moves >= 0;
    TS_TRY(check_writing(solver, format, kind, ts_is_masked(solver), searched));
    ts_writer writer;
    TS_TRY(ts_open_writer(solver, title, write, context, &writer));
    const ts_plan answer = ts_describe_solution(solver, kind, ts_aim_of(solver));
    writer.plan = &answer;
    if (format == TOYSHIFT_HTML)
        TS_TRY(ts_check_page_size(&solver->env, answer.board, answer.moves));
    if (kind == TOYSHIFT_NO_PLAN || answer.reason ||
        (format == TOYSHIFT_SVG && !ts_has_aim(answer.aim) &&
         !ts_figure_needs_steps(&solver->env, &answer)))
        return formats[format].write(&writer);

    TS_TRY(toyshift_plan(solver, kind));
    writer.plan = &solver->plan;
    writer.replay = solver->plan.moves < 0 ? NULL : &solver->replay;
    const toyshift_status status = formats[format].write(&writer);
    solver->planning = status == TOYSHIFT_OK;
    return status;
}

toyshift_status toyshift_write_claim(toyshift_solver *solver, toyshift_format format,
                                     const toyshift_claim *claim, const toyshift_outline *outline,
                                     const char *title, toyshift_write_fn *write, void *context) {
    ts_env *env = &solver->env;
    if (!solver->solved || solver->result.moves < 0)
        return TS_FAIL(env, TOYSHIFT_INVALID, "no possible puzzle has been solved");
    if (!toyshift_kind_name(claim->kind) || !claim->next_step || claim->moves < 0)
        return TS_FAIL(env, TOYSHIFT_INVALID, "a claim needs a known kind and its steps");
    TS_TRY(check_writing(solver, format, claim->kind, ts_is_masked(solver), solver->by_search));
    if (format == TOYSHIFT_HTML)
        TS_TRY(ts_check_page_size(env, &solver->board, claim->moves));
    ts_plan plan = ts_describe_solution(solver, claim->kind, ts_aim_of(solver));
    if (ts_has_aim(plan.aim) || claim->moves != plan.moves)
        plan.flow = NULL;
    plan.moves = claim->moves;
    plan.heuristic = strcmp(outline->status, "optimal") != 0;
    plan.rounds_at_least = outline->rounds_at_least;
    plan.states_bound = outline->rounds_at_least >= 0;
    plan.proof = outline->proof;
    plan.next = claim->next_step;
    plan.source = claim->context;

    ts_writer writer;
    solver->planning = false;
    TS_TRY(ts_open_writer(solver, title, write, context, &writer));
    TS_TRY(ts_replay_begin(&solver->replay, env, &plan, ts_lab_of(solver), true));
    writer.plan = &plan;
    writer.replay = &solver->replay;
    ts_set_error(env, "the claim failed to give its next step");
    const toyshift_status status = formats[format].write(&writer);
    /* A page is written as far as its steps can be had, which is right only for a verdict. */
    const bool cut_off = status == TOYSHIFT_OK && format == TOYSHIFT_HTML && !solver->replay.ended;
    return status == TOYSHIFT_INTERNAL || cut_off ? TOYSHIFT_INVALID : status;
}

toyshift_status toyshift_draw_puzzle(toyshift_solver *solver, const toyshift_puzzle *puzzle,
                                     const char *title, toyshift_write_fn *write, void *context) {
    ts_writer writer;
    TS_TRY(ts_load_puzzle(solver, puzzle));
    TS_TRY(ts_open_writer(solver, title, write, context, &writer));
    writer.plan = &(ts_plan){&solver->board, .aim.deadline = TS_NO_DEADLINE, .moves = TS_UNSTATED};
    return ts_write_svg(&writer);
}
