/* The account of a failure: the verdict, the case, what the program printed, the right moves, and
 * how to see it again. */
#include "failure.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_LINES = 8, MOST_DRAWN_SIDE = 16, MOST_DRAWN_MOVES = 40 };

#ifdef _WIN32
static const bool posix_shell = false;
#else
static const bool posix_shell = true;
#endif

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
static void print_excerpt(output *out, const char *heading, const excerpt *e, bool tail) {
    if (e->size == 0)
        return;
    const size_t size = e->size - (e->bytes[e->size - 1] == '\n');
    int lines = 1;
    for (size_t i = 0; i < size; i++)
        lines += e->bytes[i] == '\n';
    const char *more = e->cut || lines > MOST_LINES ? "    ...\n" : "";
    print_output(out, "\n%s\n%s", heading, tail ? more : "");
    const char *line = e->bytes, *end = e->bytes + size;
    for (int i = 0; i < lines; i++) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        if ((tail ? lines - 1 - i : i) < MOST_LINES)
            print_line(out, line, (size_t)((newline ? newline : end) - line));
        line = newline ? newline + 1 : end;
    }
    print_output(out, "%s", tail ? "" : more);
}

static void print_origin(const suite *s, const failure *f, output *out) {
    const int64_t toys = toy_count(&f->failing);
    print_output(out, "It first failed on case %" PRIu64 " of %" PRIu64 " (%s)", f->index + 1,
                 s->count, f->name);
    if (toys < f->toys)
        print_output(out, ", shrunk here from %" PRId64 " toy%s to %" PRId64, f->toys,
                     f->toys == 1 ? "" : "s", toys);
    else if (f->shrunk)
        print_output(out, ", shrunk here to fewer moves");
    print_output(out, ".\n%s", f->out_of_budget ? "Shrinking ran out of time.\n" : "");
    /* It got through the sample, and toys are what make it fail. */
    if (f->trial.verdict == MEMORY_LIMIT && f->index > 0 && toys > 0)
        print_output(out,
                     "A common cause is a search that does not mark the positions it has seen.\n");
    static const char *const causes[] = {
        [CRLF] = "lines end in \\r\\n",
        [NO_FINAL_NEWLINE] = "the last line has no newline",
        [CRLF | NO_FINAL_NEWLINE] = "lines end in \\r\\n, and the last has no newline",
    };
    if (f->failing.ends != PLAIN_LINES)
        print_output(out,
                     "Only the line ends make it fail: %s.\n"
                     "The contest's own files are like that. With plain line ends, it passes.\n",
                     causes[f->failing.ends]);
}

static bool is_small(const test_case *c) {
    return c->rows <= MOST_DRAWN_SIDE && c->cols <= MOST_DRAWN_SIDE;
}

static void draw_case(judge *j, const test_case *c, output *out) {
    const int64_t answer = solve_case(j, c);
    if (!is_small(c) || answer > MOST_DRAWN_MOVES) {
        print_output(out,
                     "\nThe case is too large to draw here. The right answer is %" PRId64 ".\n",
                     answer);
        return;
    }
    print_output(out, "\nThe right answer is "); /* the drawing begins with the number */
    const toyshift_status status =
        toyshift_write(j->solver, TOYSHIFT_TERMINAL, TOYSHIFT_MOVES, NULL, write_output, out);
    if (status != TOYSHIFT_OK && status != TOYSHIFT_IO && !j->trouble)
        j->trouble = report_failure(status, toyshift_solver_error(j->solver), "judge", 0);
}

/* ---- A command that shows it again ---- */

static void print_argument(output *out, const char *argument) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789+,-./:=@_\\";
    const bool quoted =
        !*argument || argument[strspn(argument, plain)] || (posix_shell && strchr(argument, '\\'));
    const char *quote = !quoted ? "" : posix_shell ? "'" : "\"";
    print_output(out, " %s", quote);
    for (const char *c = argument; *c; c++) {
        char shown[] = {*c, 0};
        defuse(shown);
        print_output(out, "%s", *c != *quote ? shown : posix_shell ? "'\\''" : "\\\"");
    }
    print_output(out, "%s", quote);
}

/* A toyshift_write_fn, which spells line ends as printf reads them. */
static int write_escaped(void *out, const char *bytes, size_t size) {
    for (const char *c = bytes; c < bytes + size; c++)
        print_output(out, "%s", *c == '\n' ? "\\n" : *c == '\r' ? "\\r" : (char[]){*c, 0});
    return 0;
}

static void print_command(const judge *j, const test_case *c, const char *file, output *out) {
    if (!file && !(posix_shell && is_small(c))) {
        print_output(out, "\nTo save the case, judge again with -o case.txt\n");
        return;
    }
    print_output(out, "\nTo run it again:\n   ");
    if (!file) {
        const toyshift_puzzle puzzle = puzzle_of(c);
        print_output(out, " printf '");
        write_puzzle(&puzzle, c->ends, write_escaped, out);
        print_output(out, "' |");
    }
    for (char *const *argument = j->program; *argument; argument++)
        print_argument(out, *argument);
    if (file) {
        print_output(out, " <");
        print_argument(out, file);
    }
    print_output(out, "\n");
}

void explain(judge *j, const suite *s, const failure *f, const char *saved_as, output *out) {
    print_output(out, "%s - %s\n", verdict_word(f->trial.verdict), f->trial.reason);
    print_origin(s, f, out);
    print_excerpt(out, "It printed:", &f->trial.output, false);
    print_excerpt(out, "On standard error:", &f->trial.errors, true);
    draw_case(j, &f->failing, out);
    print_command(j, &f->failing, saved_as, out);
}
