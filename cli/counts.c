/* toyshift --counts: tables of whole numbers, for several toys in a cell. */
#include "answer.h"
#include "commands.h"
#include "platform.h"
#include "stats.h"
#include "table.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    input in;
    table_source source;
    table table;
} table_file;

typedef struct {
    const options *options;
    output *out;
    toyshift_solver *solver;
    table_file first;   /* the starts, and their targets too unless there is a second file */
    table_file second;  /* of --target */
    table_file *failed; /* whose error is to be reported */
    int64_t number;     /* of the puzzle in a batch; else 0 */
    int64_t targets;    /* how many have been read from the second file of a batch */
} counting;

/* ---- Reading ---- */

static toyshift_status refuse(counting *s, table_file *file, const char *message,
                              const char *hint) {
    s->failed = file;
    file->source.error = (toyshift_error){message, .hint = {hint ? "batch" : NULL, hint}};
    return TOYSHIFT_INVALID;
}

static toyshift_status read_more(counting *s, table_file *file) {
    s->failed = file;
    return read_rows(&file->source, &file->table);
}

/* Reads a file that should hold one table, or two of one shape, as a single table. A blank row
 * inside a table is passed over, unless the file begins as a batch would. */
static toyshift_status read_whole(counting *s, table_file *file, int tables) {
    enum { MOST_PARTS = 64 };
    int32_t ends[MOST_PARTS]; /* of the runs of rows between blank ones */
    int parts = 0;
    toyshift_status status = TOYSHIFT_OK;
    while ((status = read_more(s, file)) == TOYSHIFT_OK) {
        if (parts < MOST_PARTS)
            ends[parts] = file->table.rows;
        if (++parts > MOST_PARTS || (parts > tables && ends[1] == 2 * ends[0]))
            return refuse(s, file, "blank rows divide this into too many tables", "reads many");
    }
    if (status != TOYSHIFT_END)
        return status;
    for (int i = 0; i < parts; i++)
        if (tables * ends[i] == file->table.rows)
            return TOYSHIFT_OK;
    return refuse(s, file,
                  parts == 0   ? "there is no table of numbers"
                  : parts == 1 ? "there is one table, but a blank line and the target must follow"
                               : "the start and the target have different numbers of rows",
                  NULL);
}

/* A file of targets holds one for each start, or one for all. */
static toyshift_status read_next_target(counting *s, bool has_start) {
    table *target = &s->second.table;
    const int32_t last_rows = target->rows;
    target->rows = 0;
    const toyshift_status status = read_more(s, &s->second);
    if (status == TOYSHIFT_OK && !has_start)
        return refuse(s, &s->second, "there are more targets than starts", NULL);
    s->targets += status == TOYSHIFT_OK;
    if (status != TOYSHIFT_END || !has_start)
        return status;
    target->rows = last_rows;
    return s->targets == 1 ? TOYSHIFT_OK
                           : refuse(s, &s->second, "there are fewer targets than starts", NULL);
}

static toyshift_status read_next(counting *s) {
    table *both = &s->first.table;
    both->rows = 0;
    toyshift_status status = read_more(s, &s->first);
    if (s->second.in.reader && (status == TOYSHIFT_OK || status == TOYSHIFT_END))
        return read_next_target(s, status == TOYSHIFT_OK);
    if (status != TOYSHIFT_OK)
        return status;
    const int32_t rows = both->rows;
    status = read_more(s, &s->first);
    if (status == TOYSHIFT_END)
        return refuse(s, &s->first, "the last start has no target", NULL);
    return status != TOYSHIFT_OK || both->rows == 2 * rows
               ? status
               : refuse(s, &s->first, "the start and the target have different numbers of rows",
                        NULL);
}

/* A cell is a wall if either table says so. */
static toyshift_status read_counts(counting *s, toyshift_counts *counts) {
    const bool apart = s->second.in.reader != NULL;
    toyshift_status status = s->number ? read_next(s) : read_whole(s, &s->first, apart ? 1 : 2);
    if (status == TOYSHIFT_OK && apart && !s->number)
        status = read_whole(s, &s->second, 1);
    if (status != TOYSHIFT_OK)
        return status;
    const table *start = &s->first.table, *target = apart ? &s->second.table : start;
    if (start->rows != target->rows || start->cols != target->cols) {
        char *message = s->second.source.message;
        snprintf(message, sizeof s->second.source.message,
                 "the target is %dx%d, but the start is %dx%d", target->rows, target->cols,
                 start->rows, start->cols);
        return refuse(s, &s->second, message, NULL);
    }
    const int32_t rows = apart ? start->rows : start->rows / 2, size = rows * start->cols;
    const int32_t offset = apart ? 0 : size;
    for (int32_t i = 0; i < size; i++)
        start->walls[i] |= target->walls[offset + i];
    *counts =
        (toyshift_counts){rows, start->cols, start->counts, target->counts + offset, start->walls};
    return TOYSHIFT_OK;
}

static exit_code report_reading(const counting *s, toyshift_status status) {
    const input *in = &s->failed->in;
    if (in->error)
        return report_input(in);
    const foreign_kind kind = foreign_kind_of(&in->head);
    if (kind.way == NOT_FOREIGN)
        return report_failure(status, &s->failed->source.error, in->name, s->number);
    complain("%s: this is %s; --counts takes text or CSV, and in Python toyshift.transport takes "
             "arrays",
             in->name, kind.what);
    return BAD_INPUT;
}

/* ---- Answering ---- */

static void note_stats(const toyshift_solver *solver, const double clock[4]) {
    const toyshift_result *result = toyshift_solver_result(solver);
    stats line = begin_stats(result->rows, result->cols, result->toys);
    add_stat(&line, "moves", result->moves);
    add_time(&line, "read_ms", clock[1] - clock[0]);
    add_time(&line, "solve_ms", clock[2] - clock[1]);
    add_time(&line, "write_ms", clock[3] - clock[2]);
    end_stats(&line, solver);
    print_notes(line.text, strlen(line.text));
}

static exit_code answer_counts(const counting *s, const toyshift_counts *counts, double began) {
    const question q = {.file = s->first.in.name, .number = s->number};
    const double read = seconds_now();
    toyshift_status status = toyshift_transport(s->solver, counts);
    const double solved = seconds_now();
    if (status == TOYSHIFT_OK)
        status = toyshift_write(s->solver, s->options->format, TOYSHIFT_NO_PLAN, title_of(q.file),
                                write_output, s->out);
    if (status != TOYSHIFT_OK)
        return report_answer(s->solver, &q, status);
    const toyshift_result *result = toyshift_solver_result(s->solver);
    char number[40] = "";
    if (s->number)
        snprintf(number, sizeof number, "puzzle %" PRId64 ": ", s->number);
    if (result->reason)
        complain("%s: %simpossible: %s%s", q.file, number, result->reason,
                 spell_hint(result->hint).text);
    if (s->options->text[OPT_STATS])
        note_stats(s->solver, (double[]){began, read, solved, seconds_now()});
    return ANSWERED;
}

static toyshift_status open_tables(counting *s, table_file *file, const char *path,
                                   const char *expected) {
    s->failed = file;
    const toyshift_status status = open_input(&file->in, path, expected);
    file->source = (table_source){file->in.reader};
    file->table.rows = 0;
    return status;
}

/* `targets` is NULL if the targets are in the same file. */
static exit_code answer_file(counting *s, const char *path, const char *targets) {
    toyshift_status status = open_tables(
        s, &s->first, path, targets ? "the start" : "the start, a blank line and the target");
    if (status == TOYSHIFT_OK && targets)
        status = open_tables(s, &s->second, targets, "the target");
    exit_code code = ANSWERED;
    while (status == TOYSHIFT_OK && code == ANSWERED) {
        const double began = seconds_now();
        toyshift_counts counts;
        status = read_counts(s, &counts);
        if (status != TOYSHIFT_OK)
            break;
        code = answer_counts(s, &counts, began);
        if (!s->number)
            break;
        s->number++;
    }
    if (status != TOYSHIFT_OK && status != TOYSHIFT_END)
        code = report_reading(s, status);
    close_input(&s->first.in);
    close_input(&s->second.in);
    return code;
}

exit_code run_counts(const options *o, output *out) {
    counting s = {o, out, new_solver(o), .number = o->text[OPT_BATCH] ? 1 : 0};
    if (!s.solver)
        return report_no_memory();
    toyshift_set_progress(s.solver, show_progress, NULL);
    exit_code code = ANSWERED;
    if (o->text[OPT_START])
        code = answer_file(&s, o->text[OPT_START], o->text[OPT_TARGET]);
    for (int i = 0; i < o->file_count && code == ANSWERED; i++)
        code = answer_file(&s, o->files[i], NULL);
    free_table(&s.first.table);
    free_table(&s.second.table);
    toyshift_solver_free(s.solver);
    return code;
}
