/* toyshift judge --cases: a teacher's own cases. The program gets each file byte for byte, and is
 * held to the right answer even where the file of the expected output says otherwise. */
#include "failure.h"

#include "../platform.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char input_extension[] = ".in";

typedef struct {
    char text[LONGEST_MESSAGE / 2];
} report_line;

typedef struct {
    judge *judge;
    const char *folder;
    words names; /* of all that is in the folder, in order */
    words lines; /* of the report */
    size_t passed;
    int widest; /* of the cases' names */
} scorer;

/* Numbers within names are compared by value, so that 2.in comes before 10.in. */
static int compare_names(const void *first, const void *second) {
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    for (; *a && *b; a++, b++) {
        const size_t digits_a = strspn(a, "0123456789"), digits_b = strspn(b, "0123456789");
        if (digits_a && digits_b && digits_a != digits_b)
            return digits_a < digits_b ? -1 : 1;
        if (*a != *b)
            break;
    }
    return (unsigned char)*a - (unsigned char)*b;
}

/* An archive from macOS holds a hidden ._X.in beside each X.in. */
static bool is_case(const char *name) {
    return *name != '.' && ends_in(name, input_extension);
}

/* Returns NULL if there is trouble. The reader needs the contents, which the caller frees. */
static toyshift_reader *open_reader(judge *j, const char *path, contents *text) {
    if (!read_file(path, text)) {
        complain("%s: %s", path, strerror(errno));
        j->trouble = BAD_INPUT;
        return NULL;
    }
    toyshift_reader *reader = toyshift_reader_from_memory(path, text->bytes, text->size, NULL);
    if (!reader)
        j->trouble = report_no_memory();
    return reader;
}

/* The caller frees the case, whatever happens. */
static bool read_case(judge *j, const char *path, test_case *c) {
    contents text;
    toyshift_puzzle puzzle = {0};
    toyshift_reader *reader = open_reader(j, path, &text);
    const toyshift_status status =
        reader ? toyshift_read_puzzle(reader, NULL, &puzzle) : TOYSHIFT_OK;
    if (status != TOYSHIFT_OK)
        j->trouble = report_failure(status, toyshift_reader_error(reader), path, 0);
    *c = j->trouble ? (test_case){0} : new_case(puzzle.rows, puzzle.cols);
    c->text = text;
    if (c->cells && puzzle.cells) {
        memcpy(c->cells, puzzle.cells, cell_count(c));
        c->ends = (strstr(text.bytes, "\r\n") ? CRLF : PLAIN_LINES) |
                  (text.bytes[text.size - 1] == '\n' ? PLAIN_LINES : NO_FINAL_NEWLINE);
    } else if (!j->trouble) {
        j->trouble = report_no_memory();
    }
    toyshift_reader_free(reader);
    return !j->trouble;
}

static PRINTF_LIKE(2, 3) void extend(report_line *line, const char *format, ...) {
    const size_t used = strlen(line->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text + used, sizeof line->text - used, format, arguments);
    va_end(arguments);
}

static void check_expected(scorer *s, const test_case *c, const char *name, report_line *line) {
    judge *j = s->judge;
    const file_path path = path_in(s->folder, name);
    const toyshift_puzzle puzzle = puzzle_of(c);
    const toyshift_report *report = NULL;
    contents text;
    toyshift_reader *reader = open_reader(j, path.text, &text);
    toyshift_set_option(j->solver, TOYSHIFT_ANSWER_ONLY, 1);
    if (reader &&
        check_status(j, toyshift_verify_text(j->solver, &puzzle, reader, true, &report)) &&
        report->verdict != TOYSHIFT_OPTIMAL)
        extend(line, "; %s is itself wrong: %s", name, report->message);
    toyshift_set_option(j->solver, TOYSHIFT_ANSWER_ONLY, 0);
    toyshift_reader_free(reader);
    free(text.bytes);
}

/* Whether `name` is X.out or X.ans, for the case X.in. */
static bool is_expected_output(const char *name, const char *input) {
    const size_t stem = strlen(input) - strlen(input_extension);
    return strncmp(name, input, stem) == 0 && strlen(name) == stem + strlen(".out") &&
           (ends_in(name, ".out") || ends_in(name, ".ans"));
}

static void score_case(scorer *s, const char *name, failure *f) {
    const file_path path = path_in(s->folder, name);
    test_case c;
    trial t;
    if (read_case(s->judge, path.text, &c) && try_case(s->judge, &c, &t)) {
        report_line line = {""};
        extend(&line, "%-*s  %s - ", s->widest, name, verdict_word(t.verdict));
        if (t.verdict == ACCEPTED)
            extend(&line, "%.3f s", t.used.cpu_seconds);
        else
            extend(&line, "%s", t.reason);
        for (size_t i = 0; i < s->names.count; i++)
            if (is_expected_output(s->names.items[i], name))
                check_expected(s, &c, s->names.items[i], &line);
        defuse(line.text);
        add_word(&s->lines, line.text);
        s->passed += t.verdict == ACCEPTED;
        if (t.verdict != ACCEPTED && f->trial.verdict == ACCEPTED) {
            *f = (failure){c, t, .file = path};
            return;
        }
    }
    free_case(&c);
}

/* Reads every case before any is run, so that a bad one is reported at once. Returns how many. */
static size_t find_cases(scorer *s) {
    judge *j = s->judge;
    if (!list_folder(s->folder, &s->names)) {
        complain("%s: %s", s->folder, strerror(errno));
        j->trouble = BAD_INPUT;
    } else if (s->names.count > 0) {
        qsort(s->names.items, s->names.count, sizeof *s->names.items, compare_names);
    }
    size_t count = 0;
    for (size_t i = 0; i < s->names.count && !j->trouble; i++) {
        const char *name = s->names.items[i];
        if (!is_case(name))
            continue;
        test_case c;
        read_case(j, path_in(s->folder, name).text, &c);
        free_case(&c);
        s->widest = (int)strlen(name) > s->widest ? (int)strlen(name) : s->widest;
        count++;
    }
    if (count == 0 && !j->trouble) {
        complain("%s has no cases; they are files whose names end in .in", s->folder);
        j->trouble = BAD_INPUT;
    }
    return count;
}

void score_folder(judge *j, const char *folder, failure *f, output *out) {
    scorer s = {j, folder};
    const size_t count = find_cases(&s);
    for (size_t i = 0; i < s.names.count && !j->trouble; i++) {
        snprintf(j->phase, sizeof j->phase, "case %zu of %zu", s.lines.count + 1, count);
        if (is_case(s.names.items[i]))
            score_case(&s, s.names.items[i], f);
    }
    if (s.lines.incomplete)
        j->trouble = report_no_memory();
    if (!j->trouble) {
        print_output(out, "%s - %zu/%zu\n", verdict_word(f->trial.verdict), s.passed, count);
        for (size_t i = 0; i < s.lines.count; i++)
            print_output(out, "%s\n", s.lines.items[i]);
        print_output(out, "%s", s.passed < count ? "\n" : "");
    }
    free_words(&s.names);
    free_words(&s.lines);
}
