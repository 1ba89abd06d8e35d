/* toyshift judge: runs a program on each case of the suite, until one fails. */
#include "../answer.h"
#include "../commands.h"
#include "failure.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { CONTEST_SECONDS = 10, CONTEST_MEGABYTES = 162, MOST_SECONDS = 86400 };

static bool read_limits(const options *o, judge *j) {
    const char *seconds = o->text[OPT_CPU_LIMIT];
    char *rest = NULL;
    j->cpu_seconds = seconds ? strtod(seconds, &rest) : CONTEST_SECONDS;
    j->memory_bytes = MEGABYTE * (o->text[OPT_MEMORY_LIMIT] ? (int64_t)o->number[OPT_MEMORY_LIMIT]
                                                            : CONTEST_MEGABYTES);
    return !seconds || (!*rest && j->cpu_seconds > 0 && j->cpu_seconds <= MOST_SECONDS) ||
           complain("--time-limit must be a number above 0 and at most %d, not '%s'", MOST_SECONDS,
                    seconds);
}

/* Leaves the first case that fails in `f`, or else says that all passed. */
static void try_suite(judge *j, const suite *s, failure *f, output *out) {
    usage most = {0};
    for (f->index = 0; f->index < s->count; f->index++) {
        snprintf(j->phase, sizeof j->phase, "case %" PRIu64 " of %" PRIu64, f->index + 1, s->count);
        if (!fill_case(s, f->index, &f->failing))
            j->trouble = report_no_memory();
        if (j->trouble || !try_case(j, &f->failing, &f->trial) || f->trial.verdict != ACCEPTED)
            return;
        if (f->trial.used.cpu_seconds > most.cpu_seconds)
            most.cpu_seconds = f->trial.used.cpu_seconds;
    }
    print_output(out, "accepted - %" PRIu64 " cases; the slowest took %.3f s\n", s->count,
                 most.cpu_seconds);
}

static void save_case(judge *j, const test_case *c, toyshift_format format, output *file) {
    const toyshift_puzzle puzzle = puzzle_of(c);
    if (format == TOYSHIFT_TEXT) {
        write_puzzle(&puzzle, c->ends, write_output, file);
    } else if (solve_case(j, c) >= 0) {
        const question q = {puzzle, "judge"};
        j->trouble = report_answer(j->solver, &q,
                                   toyshift_write(j->solver, format, TOYSHIFT_MOVES,
                                                  "The right plan", write_output, file));
    }
}

/* `file` is that of -o, or NULL. */
static exit_code judge_program(judge *j, const suite *s, const options *o, output *file) {
    output standard = standard_output();
    failure f = {new_case(s)};
    if (!f.failing.cells)
        return report_no_memory();
    try_suite(j, s, &f, &standard);
    const bool failed = !j->trouble && f.trial.verdict != ACCEPTED;
    if (failed) {
        f.name = f.failing.name;
        f.toys = toy_count(&f.failing);
        shrink(j, s, &f);
    }
    const bool readable = file && file->temporary && o->format == TOYSHIFT_TEXT;
    if (failed && !j->trouble)
        explain(j, s, &f, readable ? file->name : NULL, &standard);
    if (failed && !j->trouble && file)
        save_case(j, &f.failing, o->format, file);
    free(f.failing.cells);
    return close_output(&standard, j->trouble ? j->trouble : failed ? REJECTED : ANSWERED);
}

exit_code run_judge(const options *o, output *out) {
    judge j = {o->files, .wants_moves = o->text[OPT_PLAN] != NULL};
    suite s;
    if (!read_limits(o, &j) || !plan_suite(o, &s))
        return BAD_INPUT;
    j.solver = toyshift_solver_new(NULL);
    if (!j.solver)
        return report_no_memory();
    fit_to_terminal(j.solver);
    /* So that the program's output cannot choose an easier aim. */
    toyshift_set_option(j.solver, TOYSHIFT_MINIMIZE, TOYSHIFT_AIM_MOVES);
    const exit_code code = judge_program(&j, &s, o, o->text[OPT_OUTPUT] ? out : NULL);
    out->unwanted = code == ANSWERED;
    toyshift_solver_free(j.solver);
    return code;
}
