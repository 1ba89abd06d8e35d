#include "answer.h"

#include "platform.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

toyshift_solver *new_solver(const options *o) {
    toyshift_solver *solver = toyshift_solver_new(NULL);
    if (!solver)
        return NULL;
    toyshift_set_option(solver, TOYSHIFT_METHOD, (int64_t)o->number[OPT_METHOD]);
    toyshift_set_option(solver, TOYSHIFT_SPARE, o->text[OPT_SPARE] != NULL);
    toyshift_set_option(solver, TOYSHIFT_FEWEST_ROUNDS, o->text[OPT_FEWEST_ROUNDS] != NULL);
    toyshift_set_option(solver, TOYSHIFT_MAX_TONES, (int64_t)o->number[OPT_MAX_TONES]);
    toyshift_set_option(solver, TOYSHIFT_CERTIFICATE, o->text[OPT_CERTIFICATE] != NULL);
    toyshift_set_option(solver, TOYSHIFT_ANSWER_ONLY, o->text[OPT_ANSWER_ONLY] != NULL);
    if (o->text[OPT_SHOW] && !o->text[OPT_OUTPUT]) {
        const char *no_color = getenv("NO_COLOR"), *term = getenv("TERM");
        const bool plain = (no_color && *no_color) || (term && strcmp(term, "dumb") == 0);
        const int width = terminal_width();
        toyshift_set_option(solver, TOYSHIFT_WIDTH, width);
        toyshift_set_option(solver, TOYSHIFT_COLOR, width > 0 && !plain);
    }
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

static void note_impossible(const question *q, const char *reason, destination to) {
    char number[40] = "", line[LONGEST_MESSAGE];
    if (q->number)
        snprintf(number, sizeof number, "puzzle %" PRId64 ": ", q->number);
    snprintf(line, sizeof line, "toyshift: %.4096s: %simpossible: %s", q->file, number, reason);
    defuse(line);
    to.note(to.context, line, strlen(line));
    to.note(to.context, "\n", 1);
}

static void note_stats(const toyshift_solver *solver, const double seconds[3], destination to) {
    const toyshift_result *result = toyshift_solver_result(solver);
    const toyshift_summary *summary = toyshift_plan_summary(solver);
    char plan[256] = "", line[512];
    if (summary)
        snprintf(plan, sizeof plan,
                 " steps=%" PRId64 " picked_up=%" PRId64 " corners=%" PRId64 " carried=%" PRId64
                 " travel=%" PRId64,
                 summary->steps, summary->picked_up, summary->corners, summary->carried,
                 summary->travel);
    snprintf(line, sizeof line,
             "rows=%d cols=%d toys=%" PRId64 " moves=%" PRId64
             "%s read_ms=%.4f solve_ms=%.4f write_ms=%.4f\n",
             result->rows, result->cols, result->toys, result->moves, plan, 1e3 * seconds[0],
             1e3 * seconds[1], 1e3 * seconds[2]);
    to.note(to.context, line, strlen(line));
}

/* A picture is headed by its file's name, without the folders. */
static const char *title_of(const char *file) {
    const char *slash = strrchr(file, '/');
    return strcmp(file, "<stdin>") == 0 ? NULL : slash ? slash + 1 : file;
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
    if (toyshift_solver_result(solver)->reason)
        note_impossible(q, toyshift_solver_result(solver)->reason, to);
    if (o->text[OPT_STATS])
        note_stats(solver, seconds, to);
    return TOYSHIFT_OK;
}

exit_code report_answer(const toyshift_solver *solver, const question *q, toyshift_status status) {
    if (status == TOYSHIFT_OK || status == TOYSHIFT_IO)
        return status == TOYSHIFT_OK ? ANSWERED : MACHINE_FAILED;
    return report_failure(status, toyshift_solver_error(solver), q->file, q->number);
}
