/* toyshift verify: one line for each puzzle, which begins with the verdict. */
#include "answer.h"
#include "commands.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    toyshift_solver *solver;
    input plans;
    output *out;
    question waiting; /* a copy, since reading ahead shows whether it is the last */
    uint8_t *cells;
    bool rejected, lost; /* after a malformed plan, there is no telling where the next begins */
} jury;

static exit_code judge(jury *j, const question *q, bool last) {
    const toyshift_report *report = NULL;
    const toyshift_status status =
        toyshift_verify_text(j->solver, &q->puzzle, j->plans.reader, last, &report);
    if (status != TOYSHIFT_OK)
        return j->plans.error ? report_input(&j->plans) : report_answer(j->solver, q, status);
    char number[40] = "", line[1024];
    if (q->number)
        snprintf(number, sizeof number, " (puzzle %" PRId64 ")", q->number);
    snprintf(line, sizeof line, "%s - %s%s\n", report->word, report->message, number);
    j->rejected |= report->verdict != TOYSHIFT_OPTIMAL;
    j->lost = report->verdict == TOYSHIFT_MALFORMED;
    return write_output(j->out, line, strlen(line)) ? MACHINE_FAILED : ANSWERED;
}

static exit_code keep_waiting(jury *j, const question *q) {
    const size_t size = (size_t)q->puzzle.rows * (size_t)q->puzzle.cols;
    free(j->cells);
    j->cells = malloc(size);
    if (!j->cells)
        return report_no_memory();
    j->waiting = *q;
    j->waiting.puzzle.cells = memcpy(j->cells, q->puzzle.cells, size);
    j->waiting.puzzle.toys = NULL;
    return ANSWERED;
}

static exit_code judge_all(jury *j, feed *puzzles) {
    question q;
    toyshift_status status = next_question(puzzles, &q);
    if (status == TOYSHIFT_END) {
        complain("%s: there is no puzzle", puzzles->first.name);
        return BAD_INPUT;
    }
    while (status == TOYSHIFT_OK && !j->lost) {
        exit_code code = keep_waiting(j, &q);
        if (code != ANSWERED)
            return code;
        status = next_question(puzzles, &q);
        code = judge(j, &j->waiting, status == TOYSHIFT_END);
        if (code != ANSWERED)
            return code;
    }
    const exit_code code = report_feed(puzzles, status);
    return code == ANSWERED && j->rejected ? REJECTED : code;
}

exit_code run_verify(const options *o, output *out) {
    jury j = {.solver = new_solver(o), .out = out};
    if (!j.solver)
        return report_no_memory();
    toyshift_set_progress(j.solver, show_progress, NULL);
    feed puzzles = {.options = o};
    const exit_code code = open_input(&j.plans, o->plan_file) == TOYSHIFT_OK
                               ? judge_all(&j, &puzzles)
                               : report_input(&j.plans);
    close_feed(&puzzles);
    close_input(&j.plans);
    free(j.cells);
    toyshift_solver_free(j.solver);
    return code;
}
