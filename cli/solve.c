/* toyshift [solve]: one puzzle for each file. */
#include "answer.h"
#include "commands.h"

static void note_at_once(void *context, const char *text, size_t size) {
    (void)context;
    print_notes(text, size);
}

exit_code run_solve(const options *o, output *out) {
    toyshift_solver *solver = new_solver(o);
    if (!solver)
        return report_no_memory();
    toyshift_set_progress(solver, show_progress, NULL);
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
