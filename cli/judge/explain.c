/* The account of a failure: the cause, the case, what the program printed, and the right moves. */
#include "failure.h"

#include "../platform.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { PROGRAM_LINES = 8, COMPILER_LINES = 30, MOST_DRAWN_SIDE = 16, MOST_DRAWN_MOVES = 40 };

/* Indented, and with no character that a terminal would obey. */
static void print_line(output *out, const char *bytes, size_t size) {
    char line[EXCERPT_BYTES + 1] = "";
    size -= size > 0 && bytes[size - 1] == '\r';
    for (size_t i = 0; i < size; i++)
        line[i] = (char)(bytes[i] == '\t' ? ' ' : bytes[i] ? bytes[i] : '?');
    defuse(line);
    print_output(out, "    %s\n", line);
}

/* The first few lines, or the last few. */
static void print_excerpt(output *out, const char *heading, const excerpt *e, int most_lines,
                          bool tail) {
    if (e->size == 0)
        return;
    const size_t size = e->size - (e->bytes[e->size - 1] == '\n');
    int lines = 1;
    for (size_t i = 0; i < size; i++)
        lines += e->bytes[i] == '\n';
    const char *more = e->cut || lines > most_lines ? "    ...\n" : "";
    print_output(out, "\n%s\n%s", heading, tail ? more : "");
    const char *line = e->bytes, *end = e->bytes + size;
    for (int i = 0; i < lines; i++) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        if ((tail ? lines - 1 - i : i) < most_lines)
            print_line(out, line, (size_t)((newline ? newline : end) - line));
        line = newline ? newline + 1 : end;
    }
    print_output(out, "%s", tail ? "" : more);
}

void explain_build(const program *p, output *out) {
    print_output(out, "compile-error - %s %s\n", p->build.items[0],
                 p->build_was_stopped ? "took too much time or memory" : "could not build it");
    print_excerpt(out, "It said:", &p->compiler_words, COMPILER_LINES, false);
}

static void print_origin(const suite *s, const failure *f, output *out) {
    const int64_t toys = toy_count(&f->failing);
    file_path file = f->file;
    defuse(file.text);
    if (*file.text)
        print_output(out, "It first failed on %s", file_name(file.text));
    else
        print_output(out, "It first failed on case %" PRIu64 " of %" PRIu64 " (%s)", f->index + 1,
                     s->count, f->name);
    if (toys < f->toys)
        print_output(out, ", shrunk here from %" PRId64 " toy%s to %" PRId64, f->toys,
                     f->toys == 1 ? "" : "s", toys);
    else if (f->shrunk)
        print_output(out, ", shrunk here to fewer moves");
    print_output(out, ".\n");
    /* Shrinking has made the line ends plain, unless they matter. */
    const line_ends ends = f->cause || *file.text ? PLAIN_LINES : f->failing.ends;
    if (ends & CRLF)
        print_output(out, "Its lines end in \\r\\n.\n");
    if (ends & NO_FINAL_NEWLINE)
        print_output(out, "Its last line has no newline.\n");
    if (f->diagnosis_timed_out)
        print_output(out, "The search for a cause ran out of time.\n");
    if (f->shrinking_timed_out)
        print_output(out, "Shrinking ran out of time.\n");
    /* It got through the sample, and toys are what make it fail. */
    if (!f->cause && f->trial.verdict == MEMORY_LIMIT && f->index > 0 && toys > 0)
        print_output(out,
                     "A search takes that much if it does not mark the positions it has seen.\n");
}

static void draw_case(judge *j, const test_case *c, output *out) {
    const int64_t answer = solve_case(j, c);
    if (c->rows > MOST_DRAWN_SIDE || c->cols > MOST_DRAWN_SIDE || answer > MOST_DRAWN_MOVES) {
        print_output(out,
                     "\nThe case is too large to draw here. The right answer is %" PRId64 ".\n",
                     answer);
        return;
    }
    print_output(out, "\nThe right answer is "); /* the drawing begins with the number */
    const toyshift_status status =
        toyshift_write(j->solver, TOYSHIFT_TERMINAL, TOYSHIFT_MOVES, NULL, write_output, out);
    if (status != TOYSHIFT_IO && !j->trouble)
        check_status(j, status);
}

void explain(judge *j, const suite *s, const failure *f, const char *saved_as, output *out) {
    if (f->cause)
        print_output(out, "cause: %s\n\n", f->diagnosis);
    print_origin(s, f, out);
    print_excerpt(out, *j->channels.output ? "It wrote:" : "It printed:", &f->trial.output,
                  PROGRAM_LINES, false);
    print_excerpt(out, "On standard error:", &f->trial.errors, PROGRAM_LINES, true);
    draw_case(j, &f->failing, out);
    print_rerun(j, &f->failing, saved_as, out);
}
