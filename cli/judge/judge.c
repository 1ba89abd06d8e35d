/* toyshift judge: runs a program on each case of the suite until one fails, or on all of the user's
 * cases, and then explains the first failure. */
#include "../answer.h"
#include "../commands.h"
#include "failure.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double contest_seconds = 10, most_seconds = 86400;

enum { CONTEST_MEGABYTES = 162 };

static bool read_limits(const options *o, judge *j) {
    const char *seconds = o->text[OPT_CPU_LIMIT];
    char *rest = NULL;
    j->cpu_seconds = seconds ? strtod(seconds, &rest) : contest_seconds;
    j->memory_bytes = MEGABYTE * (o->text[OPT_MEMORY_LIMIT] ? (int64_t)o->number[OPT_MEMORY_LIMIT]
                                                            : CONTEST_MEGABYTES);
    return !seconds || (!*rest && j->cpu_seconds > 0 && j->cpu_seconds <= most_seconds) ||
           complain("--time-limit must be a number above 0 and at most %g, not '%s'", most_seconds,
                    seconds);
}

static bool read_channels(const options *o, channels *c) {
    const char *name = o->text[OPT_FILES];
    if (!name)
        return true;
    if (strpbrk(name, "/\\:") || ends_in(name, ".in") || ends_in(name, ".out") ||
        strlen(name) + strlen(".out") > LONGEST_NAME)
        return complain(
            "--files takes a bare name, such as move for move.in and move.out, not '%s'", name);
    snprintf(c->input, sizeof c->input, "%s.in", name);
    snprintf(c->output, sizeof c->output, "%s.out", name);
    return true;
}

/* Leaves the first case that fails in `f`, or else says that all passed. */
static void try_suite(judge *j, const suite *s, failure *f, output *out) {
    usage most = {0};
    f->failing = new_case(s->recipe.rows, s->recipe.cols);
    for (f->index = 0; f->index < s->count; f->index++) {
        snprintf(j->phase, sizeof j->phase, "case %" PRIu64 " of %" PRIu64, f->index + 1, s->count);
        if (!f->failing.cells || !fill_case(s, f->index, &f->failing))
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
        write_case(c, write_output, file);
    } else if (solve_case(j, c) >= 0) {
        const question q = {puzzle, "judge"};
        j->trouble = report_answer(j->solver, &q,
                                   toyshift_write(j->solver, format, TOYSHIFT_MOVES,
                                                  "The right plan", write_output, file));
    }
}

/* The sample and the user's own cases are shown whole, since the user knows them. So is a case
 * whose cause has nothing to do with its toys. */
static void investigate(judge *j, const suite *s, failure *f) {
    f->name = f->failing.name;
    f->toys = toy_count(&f->failing);
    diagnose(j, f);
    const bool known = *f->file.text || is_the_sample(s, f->index);
    if (!j->trouble && !known && (!f->cause || shows_cause(f->cause, &f->failing, &f->trial)))
        shrink(j, s, f);
}

/* `file` is that of -o, or NULL. Returns whether a case failed. */
static bool judge_program(judge *j, const suite *s, const options *o, output *file, output *out) {
    failure f = {0};
    if (o->text[OPT_CASES])
        score_folder(j, o->text[OPT_CASES], &f, out);
    else
        try_suite(j, s, &f, out);
    const bool failed = !j->trouble && f.trial.verdict != ACCEPTED;
    if (failed)
        investigate(j, s, &f);
    if (failed && !j->trouble) {
        const bool readable = file && file->file.temporary && o->format == TOYSHIFT_TEXT;
        if (!o->text[OPT_CASES])
            print_output(out, "%s - %s\n", verdict_word(f.trial.verdict), f.trial.reason);
        explain(j, s, &f, *f.file.text ? f.file.text : readable ? file->name : NULL, out);
    }
    if (failed && !j->trouble && file)
        save_case(j, &f.failing, o->format, file);
    free_case(&f.failing);
    return failed;
}

exit_code run_judge(const options *o, output *out) {
    judge j = {.wants_moves = o->text[OPT_PLAN] != NULL};
    suite s;
    if (!read_limits(o, &j) || !read_channels(o, &j.channels) || !plan_suite(o, &s))
        return BAD_INPUT;
    j.solver = toyshift_solver_new(NULL);
    if (!j.solver)
        return report_no_memory();
    fit_to_terminal(j.solver);
    /* So that the program's output cannot choose an easier aim. */
    toyshift_set_option(j.solver, TOYSHIFT_MINIMIZE, TOYSHIFT_AIM_MOVES);

    output standard = standard_output();
    exit_code code = open_program(&j.program, o);
    j.channels.apart = j.program.is_source || o->text[OPT_FILES];
    out->unwanted = true;
    if (code == REJECTED) {
        explain_build(&j.program, &standard);
    } else if (code == ANSWERED) {
        const bool failed = judge_program(&j, &s, o, o->text[OPT_OUTPUT] ? out : NULL, &standard);
        out->unwanted = !failed;
        code = j.trouble ? j.trouble : failed ? REJECTED : ANSWERED;
    }
    close_program(&j.program);
    toyshift_solver_free(j.solver);
    return close_output(&standard, code);
}
