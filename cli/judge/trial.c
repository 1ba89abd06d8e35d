#include "trial.h"

#include "../output.h"
#include "../platform.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OUTPUT_BYTES = 16 * MEGABYTE, OUTPUT_BYTES_PER_MOVE = 32, LONGEST_NUMBER = 24 };

/* With a 0 after it, and perhaps within it. */
typedef struct {
    const char *bytes;
    size_t size;
} printed_text;

static const char white_space[] = " \t\r\n";

const char *verdict_word(verdict v) {
    static const char *const words[] = {"accepted", "wrong-answer", "time-limit", "memory-limit",
                                        "runtime-error"};
    return words[v];
}

static PRINTF_LIKE(3, 4) void reject(trial *t, verdict v, const char *format, ...) {
    t->verdict = v;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(t->reason, sizeof t->reason, format, arguments);
    va_end(arguments);
}

/* ---- Trouble that is not the program's fault ---- */

static bool fail(judge *j, const char *action) {
    j->trouble = MACHINE_FAILED;
    return complain("cannot %s: %s", action, strerror(errno));
}

static bool check(judge *j, toyshift_status status) {
    if (status != TOYSHIFT_OK)
        j->trouble = report_failure(status, toyshift_solver_error(j->solver), "judge", 0);
    return status == TOYSHIFT_OK;
}

static bool refuse_program(judge *j, int error) {
    const char *name = j->program[0], *dot = strrchr(name, '.');
    const bool exists = access(name, F_OK) == 0 && !is_special_file(name);
    uint64_t index = 0;
    char advice[LONGEST_MESSAGE / 2] = "";
    if (exists && dot && parse_choice(".c|.cc|.cpp|.cxx|.go|.pas|.rs", dot, &index))
        snprintf(advice, sizeof advice, "; compile it, and judge the program that comes out");
    else if (exists && dot && parse_choice(".py|.java|.js|.sh", dot, &index))
        snprintf(advice, sizeof advice, "; name what runs it, as in: toyshift judge -- %s %s",
                 (const char *[]){"python3", "java", "node", "sh"}[index], name);
    else if (exists && error == ENOENT && file_name(name) == name)
        snprintf(advice, sizeof advice, "; for the one in this folder, write ./%s", name);
    else if (!exists && strchr(name, ' '))
        snprintf(advice, sizeof advice, "; give the program and its arguments without quotes");
    j->trouble = BAD_INPUT;
    return complain("cannot run %s: %s%s", name, strerror(error), advice);
}

int64_t solve_case(judge *j, const test_case *c) {
    const toyshift_puzzle puzzle = puzzle_of(c);
    return check(j, toyshift_solve(j->solver, &puzzle)) ? toyshift_solver_result(j->solver)->moves
                                                        : -1;
}

/* ---- Verdicts ---- */

/* A limit comes before a crash, which stopping the program looks like. */
static void judge_run(const outcome *ran, usage limit, trial *t) {
    if (ran->used.memory_bytes > limit.memory_bytes)
        reject(t, MEMORY_LIMIT, "it used more than %" PRId64 " MB", limit.memory_bytes / MEGABYTE);
    else if (ran->used.output_bytes > limit.output_bytes)
        reject(t, WRONG_ANSWER, "it printed more than %" PRId64 " MB",
               limit.output_bytes / MEGABYTE);
    else if (ran->used.cpu_seconds > limit.cpu_seconds)
        reject(t, TIME_LIMIT, "it used more than %g s of CPU time", limit.cpu_seconds);
    else if (ran->stopped)
        reject(t, TIME_LIMIT, "it had not ended after %g s, but used only %.1f s of CPU time: %s",
               limit.wall_seconds, ran->used.cpu_seconds, "it may be asleep, or waiting for input");
    else if (*ran->crash)
        reject(t, RUNTIME_ERROR, "it crashed: %s", ran->crash);
    else if (ran->exit_code)
        reject(t, RUNTIME_ERROR, "it exited with code %d", ran->exit_code);
}

/* Compares text, as a contest's judge does, so 04 and 4.0 are not 4. */
static void judge_number(const judge *j, printed_text printed, int64_t answer, trial *t) {
    const char *word = printed.bytes + strspn(printed.bytes, white_space);
    const char *after = word + strcspn(word, white_space), *end = printed.bytes + printed.size;
    const size_t length = (size_t)(after - word);
    char right[LONGEST_NUMBER];
    snprintf(right, sizeof right, "%" PRId64, answer);
    if (word == end)
        reject(t, WRONG_ANSWER, "it printed nothing, and the answer is %s", right);
    else if (!length || length > LONGEST_NUMBER || strspn(word, "0123456789+-.") < length)
        reject(t, WRONG_ANSWER, "its output does not begin with a number; the answer is %s", right);
    else if (length != strlen(right) || memcmp(word, right, length) != 0)
        reject(t, WRONG_ANSWER, "it printed %.*s, and the answer is %s", (int)length, word, right);
    else if (!j->wants_moves && after + strspn(after, white_space) != end)
        reject(t, WRONG_ANSWER, "%s is right, but more follows it; --plan moves judges moves too",
               right);
}

static bool judge_moves(judge *j, const test_case *c, printed_text printed, trial *t) {
    toyshift_reader *reader =
        toyshift_reader_from_memory("output", printed.bytes, printed.size, NULL);
    if (!reader)
        return fail(j, "read the program's output");
    const toyshift_puzzle puzzle = puzzle_of(c);
    const toyshift_report *report = NULL;
    const bool judged = check(j, toyshift_verify_text(j->solver, &puzzle, reader, true, &report));
    /* A hint that names an option is for `verify`. */
    if (judged && report->verdict != TOYSHIFT_OPTIMAL)
        reject(t, WRONG_ANSWER, "the number is right, but not the moves: %s%s", report->message,
               report->hint.option ? "" : spell_hint(report->hint).text);
    else if (judged && report->kind != TOYSHIFT_MOVES && report->kind != TOYSHIFT_NO_PLAN)
        reject(t, WRONG_ANSWER, "it printed %s, not single moves",
               toyshift_kind_name(report->kind));
    toyshift_reader_free(reader);
    return judged;
}

/* ---- The program's files ---- */

static bool read_part(int file, off_t offset, char *bytes, size_t size) {
    if (lseek(file, offset, SEEK_SET) < 0)
        return false;
    for (ptrdiff_t got = 0; size > 0; bytes += got, size -= (size_t)got) {
        got = read(file, bytes, (unsigned)(size < MEGABYTE ? size : MEGABYTE));
        if (got <= 0)
            return false;
    }
    return true;
}

static bool take_excerpt(int file, bool tail, excerpt *part) {
    const off_t size = lseek(file, 0, SEEK_END);
    part->cut = size > EXCERPT_BYTES;
    part->size = part->cut ? EXCERPT_BYTES : (size_t)size;
    return size >= 0 &&
           read_part(file, tail ? size - (off_t)part->size : 0, part->bytes, part->size);
}

static bool judge_output(judge *j, const test_case *c, int file, int64_t answer, trial *t) {
    const off_t size = lseek(file, 0, SEEK_END);
    char *bytes = size >= 0 && (uint64_t)size < SIZE_MAX ? calloc((size_t)size + 1, 1) : NULL;
    const printed_text printed = {bytes, (size_t)size};
    bool judged = bytes && read_part(file, 0, bytes, printed.size);
    if (judged)
        judge_number(j, printed, answer, t);
    else
        fail(j, "read the program's output");
    if (judged && j->wants_moves && t->verdict == ACCEPTED)
        judged = judge_moves(j, c, printed, t);
    free(bytes);
    return judged;
}

static bool run_case(judge *j, const test_case *c, const process *p, int64_t answer, trial *t) {
    const toyshift_puzzle puzzle = puzzle_of(c);
    output given = {.descriptor = p->streams[STDIN_FILENO]};
    write_puzzle(&puzzle, c->ends, write_output, &given);
    if (given.error || lseek(given.descriptor, 0, SEEK_SET) != 0)
        return fail(j, "write a temporary file");
    outcome ran;
    if (!run_process(p, &ran))
        return fail(j, "watch over the program");
    if (ran.start_error)
        return refuse_program(j, ran.start_error);
    *t = (trial){ACCEPTED, .used = ran.used};
    if (!take_excerpt(p->streams[STDOUT_FILENO], false, &t->output) ||
        !take_excerpt(p->streams[STDERR_FILENO], true, &t->errors))
        return fail(j, "read the program's output");
    judge_run(&ran, p->limit, t);
    return t->verdict != ACCEPTED || judge_output(j, c, p->streams[STDOUT_FILENO], answer, t);
}

/* Files, unlike pipes, need nobody to serve them, and let a program seek in its input or map it. */
bool try_case(judge *j, const test_case *c, trial *t) {
    const int64_t answer = solve_case(j, c);
    const int64_t moves = j->wants_moves ? answer : 0;
    process p = {j->program, .phase = j->phase,
                 .limit = {j->cpu_seconds, 2 * j->cpu_seconds + 1, j->memory_bytes,
                           OUTPUT_BYTES + OUTPUT_BYTES_PER_MOVE * moves}};
    int opened = 0;
    while (opened < 3 && (p.streams[opened] = open_scratch_file()) >= 0)
        opened++;
    const bool tried = !j->trouble && (opened == 3 ? run_case(j, c, &p, answer, t)
                                                   : fail(j, "make a temporary file"));
    while (opened > 0)
        close(p.streams[--opened]);
    return tried;
}
