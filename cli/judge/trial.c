#include "trial.h"

#include "../platform.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OUTPUT_BYTES = 16 * MEGABYTE, OUTPUT_BYTES_PER_MOVE = 32, LONGEST_NUMBER = 24 };

static const char white_space[] = " \t\r\n", digits[] = "0123456789";

const char *verdict_word(verdict v) {
    static const char *const names[] = {"accepted", "wrong-answer", "time-limit", "memory-limit",
                                        "runtime-error"};
    return names[v];
}

int64_t number_given(const trial *t) {
    return t->verdict == ACCEPTED       ? t->answer
           : t->verdict == WRONG_ANSWER ? t->wrong_number
                                        : NO_NUMBER;
}

static PRINTF_LIKE(3, 4) void reject(trial *t, verdict v, const char *format, ...) {
    t->verdict = v;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(t->reason, sizeof t->reason, format, arguments);
    va_end(arguments);
    defuse(t->reason);
}

/* ---- Trouble that is not the program's fault ---- */

static bool fail(judge *j, const char *action) {
    j->trouble = MACHINE_FAILED;
    return complain("cannot %s: %s", action, strerror(errno));
}

bool check_status(judge *j, toyshift_status status) {
    if (status != TOYSHIFT_OK)
        j->trouble = report_failure(status, toyshift_solver_error(j->solver), "judge", 0);
    return status == TOYSHIFT_OK;
}

int64_t solve_case(judge *j, const test_case *c) {
    const toyshift_puzzle puzzle = puzzle_of(c);
    const bool solved = check_status(j, toyshift_solve(j->solver, &puzzle));
    return solved ? toyshift_solver_result(j->solver)->moves : -1;
}

/* ---- The verdict on the output ---- */

/* A contest's judge compares text, so only the usual spelling counts: 04 and 4.0 are not 4. */
static int64_t number_spelled(const char *text, size_t length) {
    char spelling[LONGEST_NUMBER];
    const int64_t number = strtoll(text, NULL, 10);
    const int usual_length = snprintf(spelling, sizeof spelling, "%" PRId64, number);
    return (size_t)usual_length == length && memcmp(spelling, text, length) == 0 ? number
                                                                                 : NO_NUMBER;
}

static void find_numbers(const char *text, trial *t) {
    const char *at = text;
    for (int place = FIRST_NUMBER; *(at += strcspn(at, digits)); place++) {
        const char *first = at - (at > text && at[-1] == '-');
        at += strspn(at, digits);
        if (at[0] == '.' && isdigit((unsigned char)at[1]))
            at += 1 + strspn(at + 1, digits);
        t->numbers[LAST_NUMBER] = number_spelled(first, (size_t)(at - first));
        if (place < LAST_NUMBER)
            t->numbers[place] = t->numbers[LAST_NUMBER];
    }
}

/* For an output that begins with the right number. */
static void judge_moves(judge *j, const test_case *c, const contents *printed, trial *t) {
    toyshift_reader *reader =
        toyshift_reader_from_memory("output", printed->bytes, printed->size, NULL);
    const toyshift_puzzle puzzle = puzzle_of(c);
    const toyshift_report *report = NULL;
    if (!reader)
        j->trouble = report_no_memory();
    if (reader &&
        check_status(j, toyshift_verify_text(j->solver, &puzzle, reader, true, &report))) {
        const bool right = report->verdict == TOYSHIFT_OPTIMAL;
        if (!j->wants_moves)
            reject(t, WRONG_ANSWER, "%" PRId64 " is right, but more follows it%s", t->answer,
                   right && report->kind == TOYSHIFT_MOVES ? "; --plan moves judges moves too"
                                                           : "");
        else if (!right) /* a hint that names an option is for `verify` */
            reject(t, WRONG_ANSWER, "the number is right, but not the moves: %s%s", report->message,
                   report->hint.option ? "" : spell_hint(report->hint).text);
        else if (report->kind == TOYSHIFT_NO_PLAN && t->answer > 0)
            reject(t, WRONG_ANSWER, "the number is right, but no moves follow it");
        else if (report->kind != TOYSHIFT_MOVES && report->kind != TOYSHIFT_NO_PLAN)
            reject(t, WRONG_ANSWER, "it printed %s, not single moves",
                   toyshift_kind_name(report->kind));
    }
    toyshift_reader_free(reader);
}

static void judge_output(judge *j, const test_case *c, const contents *printed, trial *t) {
    const char *text = printed->bytes ? printed->bytes : "", *end = text + printed->size;
    const char *word = text + strspn(text, white_space), *after = word + strcspn(word, white_space);
    const int length = (int)(after - word < LONGEST_NUMBER ? after - word : LONGEST_NUMBER);
    const int64_t number = number_spelled(word, (size_t)length);
    const bool alone = after + strspn(after, white_space) == end;
    find_numbers(text, t);
    if (number != t->answer && (alone || j->wants_moves))
        t->wrong_number = number;

    if (t->wrote_no_file)
        reject(t, WRONG_ANSWER, "it did not write %s", j->channels.output);
    else if (word == end)
        reject(t, WRONG_ANSWER, "it printed nothing, and the answer is %" PRId64, t->answer);
    else if (!length || word + strspn(word, "0123456789+-.") < after)
        reject(t, WRONG_ANSWER, "its output does not begin with a number; the answer is %" PRId64,
               t->answer);
    else if (number != t->answer)
        reject(t, WRONG_ANSWER, "it printed %.*s%s, and the answer is %" PRId64, length, word,
               word + length < after     ? "..."
               : alone || j->wants_moves ? ""
                                         : " and more",
               t->answer);
    else if (j->wants_moves || !alone)
        judge_moves(j, c, printed, t);
    t->output_is_right = t->verdict == ACCEPTED;
}

/* ---- The verdict on the run ---- */

/* A limit comes before a crash, which stopping the program looks like. */
static void judge_ending(const outcome *ran, usage limit, trial *t) {
    if (ran->used.memory_bytes > limit.memory_bytes)
        reject(t, MEMORY_LIMIT, "it used more than %" PRId64 " MB", limit.memory_bytes / MEGABYTE);
    else if (ran->used.output_bytes > limit.output_bytes)
        reject(t, WRONG_ANSWER, "it printed more than %" PRId64 " MB",
               limit.output_bytes / MEGABYTE);
    else if (ran->used.cpu_seconds > limit.cpu_seconds)
        reject(t, TIME_LIMIT, "it used more than %g s of CPU time", limit.cpu_seconds);
    else if (ran->stopped)
        reject(t, TIME_LIMIT, "it had not ended after %g s, but used only %.1f s of CPU time: %s",
               limit.wall_seconds, ran->used.cpu_seconds,
               "it may be asleep or waiting, or the machine may be busy");
    else if (*ran->crash)
        reject(t, RUNTIME_ERROR, "it crashed: %s", ran->crash);
    t->ended = t->verdict == ACCEPTED;
}

/* Of several, takes one that is named like an output. */
static void find_stray_file(const char *folder, const channels *used, trial *t) {
    words names;
    list_folder(folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (strcmp(name, used->input) != 0 && strcmp(name, used->output) != 0 &&
            (!*t->stray_file || ends_in(name, ".out")))
            snprintf(t->stray_file, sizeof t->stray_file, "%s", name);
    }
    free_words(&names);
}

static void judge_run(judge *j, const test_case *c, const process *p, const outcome *ran,
                      trial *t) {
    const channels *used = &j->channels;
    t->used = ran->used;
    t->exit_code = ran->exit_code;
    t->read_nothing = !*used->input && lseek(p->streams[STDIN_FILENO], 0, SEEK_CUR) == 0;
    if (p->folder)
        find_stray_file(p->folder, used, t);
    judge_ending(ran, p->limit, t);

    contents printed = {0}, errors = {0};
    if (*used->output)
        t->wrote_no_file = !read_file(path_in(p->folder, used->output).text, &printed);
    if (!read_open_file(p->streams[STDERR_FILENO], &errors) ||
        (!*used->output && !read_open_file(p->streams[STDOUT_FILENO], &printed)))
        fail(j, "read the program's output");
    else if (t->ended)
        judge_output(j, c, &printed, t);
    if (t->ended && t->exit_code)
        reject(t, RUNTIME_ERROR, "it exited with code %d", t->exit_code);
    take_excerpt(&printed, false, &t->output);
    take_excerpt(&errors, true, &t->errors);
    free(printed.bytes);
    free(errors.bytes);
}

/* ---- Running ---- */

static bool hand_over_case(judge *j, const test_case *c, process *p) {
    contents text = {0};
    write_case(c, append_bytes, &text);
    const char *file = j->channels.input;
    const bool written = *file ? write_new_file(path_in(p->folder, file).text, &text)
                               : fill_open_file(p->streams[STDIN_FILENO], &text);
    if (*file && (int64_t)text.size > p->limit.output_bytes) /* it lies among the outputs */
        p->limit.output_bytes = (int64_t)text.size;
    free(text.bytes);
    return written || fail(j, "write a temporary file");
}

static void run_case(judge *j, const test_case *c, process *p, trial *t) {
    outcome ran;
    if (!hand_over_case(j, c, p))
        return;
    if (!run_process(p, &ran)) {
        fail(j, "watch over the program");
    } else if (ran.start_error) {
        refuse_program(&j->program, ran.start_error);
        j->trouble = BAD_INPUT;
    } else {
        judge_run(j, c, p, &ran, t);
    }
}

/* Files, unlike pipes, need nobody to serve them, and let a program seek in its input or map it.
 * Each run has a new folder, so that it cannot pass on what an earlier one left. */
bool try_case(judge *j, const test_case *c, trial *t) {
    *t = (trial){ACCEPTED, .answer = solve_case(j, c), .wrong_number = NO_NUMBER,
                 .numbers = {NO_NUMBER, NO_NUMBER, NO_NUMBER}};
    char name[32];
    snprintf(name, sizeof name, "run-%" PRIu64, ++j->runs);
    const file_path folder = path_in(j->program.scratch.text, name);
    const bool apart = j->channels.apart;
    const int64_t moves = j->wants_moves && t->answer > 0 ? t->answer : 0;
    process p = {apart ? j->program.run.items : j->program.given, apart ? folder.text : NULL,
                 .limit = {j->cpu_seconds, 2 * j->cpu_seconds + 1, j->memory_bytes,
                           OUTPUT_BYTES + OUTPUT_BYTES_PER_MOVE * moves},
                 .phase = j->phase};
    int opened = 0;
    while (opened < 3 && (p.streams[opened] = open_scratch_file()) >= 0)
        opened++;
    if (opened < 3 || (apart && !make_folder(folder.text)))
        fail(j, "make a temporary file");
    if (!j->trouble)
        run_case(j, c, &p, t);
    while (opened > 0)
        close(p.streams[--opened]);
    if (apart)
        remove_tree(folder.text);
    return !j->trouble;
}
