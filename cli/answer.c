#include "answer.h"

#include "platform.h"
#include "stats.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fit_to_terminal(toyshift_solver *solver) {
    const char *no_color = getenv("NO_COLOR"), *term = getenv("TERM");
    const bool plain = (no_color && *no_color) || (term && strcmp(term, "dumb") == 0);
    const int width = terminal_width();
    toyshift_set_option(solver, TOYSHIFT_WIDTH, width);
    toyshift_set_option(solver, TOYSHIFT_COLOR, width > 0 && !plain);
}

toyshift_solver *new_solver(const options *o) {
    toyshift_solver *solver = toyshift_solver_new(NULL);
    if (!solver)
        return NULL;
    apply_options(o, solver);
    if (o->text[OPT_SHOW] && !o->text[OPT_OUTPUT])
        fit_to_terminal(solver);
    return solver;
}

static double stats_clock(const options *o) {
    return o->text[OPT_STATS] ? seconds_now() : 0;
}

toyshift_status next_question(feed *puzzles, question *q) {
    const options *o = puzzles->options;
    const double start = stats_clock(o);
    const toyshift_status status = next_puzzle(puzzles, &q->puzzle);
    q->file = o->text[OPT_SCEN] ? puzzles->second.name : puzzles->first.name;
    q->number = o->text[OPT_BATCH] ? puzzles->given : 0;
    q->read_seconds = stats_clock(o) - start;
    return status;
}

static void note(const question *q, const char *heading, const char *text, toyshift_hint hint,
                 destination to) {
    char number[40] = "", line[LONGEST_MESSAGE];
    if (q->number)
        snprintf(number, sizeof number, "puzzle %" PRId64 ": ", q->number);
    snprintf(line, sizeof line, "toyshift: %.4096s: %s%s: %s%s", q->file, number, heading, text,
             spell_hint(hint).text);
    defuse(line);
    to.note(to.context, line, strlen(line));
    to.note(to.context, "\n", 1);
}

/* How far from its aim a plan under --time-limit may be. Without following, the aim itself allows
 * one round. */
static void note_gap(const toyshift_solver *solver, const options *o, const question *q,
                     destination to) {
    int64_t least = 0, most = 0;
    char text[160];
    if (!toyshift_makespan_bounds(solver, &least, &most) ||
        (o->text[OPT_LIBRARY + TOYSHIFT_NO_FOLLOWING] && most - least <= 1))
        return;
    snprintf(text, sizeof text,
             "this plan takes %" PRId64 " round%s, and no plan%s takes fewer than %" PRId64 "%s",
             most, most == 1 ? "" : "s",
             o->text[OPT_LIBRARY + TOYSHIFT_FEWEST_ROUNDS] ? " with the fewest moves" : "", least,
             least == most ? "; fewer moves may do" : "");
    note(q, "not proven optimal", text, (toyshift_hint){0}, to);
}

static void note_stats(const toyshift_solver *solver, toyshift_kind kind, const double seconds[3],
                       destination to) {
    const toyshift_result *result = toyshift_solver_result(solver);
    const toyshift_outline *outline = toyshift_plan_outline(solver);
    stats line = begin_stats(result->rows, result->cols, result->toys);
    add_stat(&line, "moves", outline ? outline->moves : result->moves);
    add_summary(&line, kind, toyshift_plan_summary(solver));
    add_time(&line, "read_ms", seconds[0]);
    add_time(&line, "solve_ms", seconds[1]);
    add_time(&line, "write_ms", seconds[2]);
    add_stat(&line, "fewest_moves", result->moves);
    if (outline && outline->rounds_at_least >= 0)
        add_stat(&line, "rounds_at_least", outline->rounds_at_least);
    end_stats(&line, solver);
    to.note(to.context, line.text, strlen(line.text));
}

const char *title_of(const char *file) {
    return strcmp(file, "<stdin>") == 0 ? NULL : file_name(file);
}

toyshift_status answer(toyshift_solver *solver, const options *o, const question *q,
                       destination to) {
    const double start = stats_clock(o);
    toyshift_status status = toyshift_solve(solver, &q->puzzle);
    const double solved = stats_clock(o);
    if (status == TOYSHIFT_OK)
        status =
            toyshift_write(solver, o->format, o->kind, title_of(q->file), to.write, to.context);
    if (status != TOYSHIFT_OK)
        return status;
    const double seconds[] = {q->read_seconds, solved - start, stats_clock(o) - solved};
    const toyshift_result *result = toyshift_solver_result(solver);
    const toyshift_outline *outline = toyshift_plan_outline(solver);
    const char *reason = outline ? outline->reason : result->reason;
    if (reason)
        note(q, "impossible", reason, result->hint, to);
    else if (o->text[OPT_LIBRARY + TOYSHIFT_TIME_LIMIT] && outline &&
             strcmp(outline->status, "legal") == 0)
        note_gap(solver, o, q, to);
    if (o->text[OPT_STATS])
        note_stats(solver, o->kind, seconds, to);
    return TOYSHIFT_OK;
}

exit_code report_answer(const toyshift_solver *solver, const question *q, toyshift_status status) {
    if (status == TOYSHIFT_OK || status == TOYSHIFT_IO)
        return status == TOYSHIFT_OK ? ANSWERED : MACHINE_FAILED;
    return report_failure(status, toyshift_solver_error(solver), q->file, q->number);
}
