/* toyshift verify: one line for each puzzle, which begins with the verdict. */
#include "answer.h"
#include "commands.h"
#include "platform.h"
#include "stats.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const options *options;
    toyshift_solver *solver;
    input plans;
    output *verdicts, *page; /* the page may be NULL */
    uint8_t *cells;          /* of a puzzle that waits while the next is read */
    bool rejected, lost;     /* after a malformed plan, there is no telling where the next begins */
} verification;

static void print_stats(const verification *v, const toyshift_puzzle *puzzle,
                        const toyshift_report *report, double seconds) {
    int64_t toys = 0;
    for (int32_t i = 0; i < puzzle->rows * puzzle->cols; i++)
        toys += puzzle->cells[i] & TOYSHIFT_START;
    stats line = begin_stats(puzzle->rows, puzzle->cols, toys);
    if (report->summary)
        add_stat(&line, "moves", report->summary->moves);
    add_summary(&line, report->kind, report->summary);
    add_time(&line, "verify_ms", seconds);
    end_stats(&line, v->solver);
    print_notes(line.text, strlen(line.text));
}

static exit_code verify_one(verification *v, const question *q, bool last) {
    const toyshift_report *report = NULL;
    const double start = seconds_now();
    const toyshift_status status =
        v->page ? toyshift_verify_to_page(v->solver, &q->puzzle, v->plans.reader,
                                          title_of(v->plans.name), write_output, v->page, &report)
                : toyshift_verify_text(v->solver, &q->puzzle, v->plans.reader, last, &report);
    if (status != TOYSHIFT_OK)
        return v->plans.error ? report_input(&v->plans) : report_answer(v->solver, q, status);
    if (v->options->text[OPT_STATS])
        print_stats(v, &q->puzzle, report, seconds_now() - start);
    char number[40] = "", settings[160] = "", line[1280];
    for (size_t i = 0; i < report->setting_count; i++) {
        const toyshift_setting setting = report->settings[i];
        snprintf(settings + strlen(settings), sizeof settings - strlen(settings), "%s --%s%s%s",
                 i ? "" : "; judge it with", setting.option, *setting.value ? " " : "",
                 setting.value);
    }
    if (q->number)
        snprintf(number, sizeof number, " (puzzle %" PRId64 ")", q->number);
    snprintf(line, sizeof line, "%s - %s%s%s%s\n", report->word, report->message, settings,
             spell_hint(report->hint).text, number);
    v->rejected |= report->verdict != TOYSHIFT_OPTIMAL && report->verdict != TOYSHIFT_LEGAL;
    v->lost = report->verdict == TOYSHIFT_MALFORMED;
    return write_output(v->verdicts, line, strlen(line)) ? MACHINE_FAILED : ANSWERED;
}

/* Reading ahead shows whether a puzzle of a batch is the last, so it needs cells of its own. */
static exit_code keep_cells(verification *v, toyshift_puzzle *puzzle) {
    const size_t size = (size_t)puzzle->rows * (size_t)puzzle->cols;
    free(v->cells);
    v->cells = malloc(size);
    if (!v->cells)
        return report_no_memory();
    puzzle->cells = memcpy(v->cells, puzzle->cells, size);
    return ANSWERED;
}

static exit_code verify_all(verification *v, feed *puzzles) {
    const bool batch = v->options->text[OPT_BATCH];
    question next;
    toyshift_status status = next_question(puzzles, &next);
    if (status == TOYSHIFT_END) {
        complain("%s: there is no puzzle", puzzles->first.name);
        return BAD_INPUT;
    }
    while (status == TOYSHIFT_OK && !v->lost) {
        question q = next;
        exit_code code = batch ? keep_cells(v, &q.puzzle) : ANSWERED;
        if (code != ANSWERED)
            return code;
        status = batch ? next_question(puzzles, &next) : TOYSHIFT_END;
        code = verify_one(v, &q, status == TOYSHIFT_END);
        if (code != ANSWERED)
            return code;
    }
    const exit_code code = report_feed(puzzles, status);
    return code == ANSWERED && v->rejected ? REJECTED : code;
}

exit_code run_verify(const options *o, output *out) {
    output standard = standard_output();
    verification v = {o, new_solver(o), .verdicts = out};
    if (!v.solver)
        return report_no_memory();
    if (o->text[OPT_OUTPUT]) {
        use_binary(STDOUT_FILENO);
        v.verdicts = &standard;
        v.page = out;
    }
    toyshift_set_progress(v.solver, show_progress, NULL);
    feed puzzles = {.options = o};
    const exit_code code = open_input(&v.plans, o->plan_file, "the plan") == TOYSHIFT_OK
                               ? verify_all(&v, &puzzles)
                               : report_input(&v.plans);
    close_feed(&puzzles);
    close_input(&v.plans);
    free(v.cells);
    toyshift_solver_free(v.solver);
    return v.page ? close_output(&standard, code) : code;
}
