/* toyshift [solve]: one puzzle for each file. */
#include "answer.h"
#include "commands.h"

#include <inttypes.h>
#include <stdio.h>

/* The bounds on the makespan that the progress line last gave. */
typedef struct {
    const toyshift_solver *solver;
    bool has_time_limit;
    int64_t least, most;
    char remark[96];
} bounds_shown;

static int show_bounds(void *context, const char *phase, double fraction) {
    bounds_shown *shown = context;
    int64_t least = 0, most = 0;
    if (!toyshift_makespan_bounds(shown->solver, &least, &most))
        return show_progress(NULL, phase, fraction);
    if (least != shown->least || most != shown->most) {
        char range[32] = "";
        if (least < most)
            snprintf(range, sizeof range, "%" PRId64 " to ", least);
        snprintf(shown->remark, sizeof shown->remark, ": %s%" PRId64 " rounds%s", range, most,
                 shown->has_time_limit ? "" : "; --time-limit stops early");
        shown->least = least;
        shown->most = most;
    }
    show_progress_and(phase, fraction, shown->remark);
    return 0;
}

/* Only such a run can take --time-limit. */
static bool seeks_fewest_rounds(const options *o) {
    const uint64_t *number = o->number + OPT_LIBRARY;
    return o->kind == TOYSHIFT_ROUNDS && !o->text[OPT_LIBRARY + TOYSHIFT_DEADLINE] &&
           (number[TOYSHIFT_MINIMIZE] == TOYSHIFT_AIM_TIME || number[TOYSHIFT_FEWEST_ROUNDS]);
}

static void note_at_once(void *context, const char *text, size_t size) {
    (void)context;
    print_notes(text, size);
}

exit_code run_solve(const options *o, output *out) {
    toyshift_solver *solver = new_solver(o);
    if (!solver)
        return report_no_memory();
    bounds_shown bounds = {solver, o->text[OPT_LIBRARY + TOYSHIFT_TIME_LIMIT] != NULL};
    toyshift_set_progress(solver, seeks_fewest_rounds(o) ? show_bounds : show_progress, &bounds);
    feed puzzles = {.options = o};
    exit_code code = ANSWERED;
    toyshift_status status = TOYSHIFT_OK;
    for (question q; code == ANSWERED && (status = next_question(&puzzles, &q)) == TOYSHIFT_OK;) {
        const destination to = {write_output, note_at_once, out};
        code = report_answer(solver, &q, answer(solver, o, &q, to));
    }
    if (code == ANSWERED)
        code = report_feed(&puzzles, status);
    close_feed(&puzzles);
    toyshift_solver_free(solver);
    return code;
}
