/* The mistake of using other files or streams than the judge does. Two easy cases with different
 * answers show it. The program gives the same output for both, until it is run with the channels
 * that it wants. Those are guessed from the files that it makes and the names in its text. */
#include "failure.h"

#include "../platform.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double easy_seconds = 2;

enum { MOST_GUESSES = 6 };

typedef struct {
    judge *judge;
    test_case easy;
    trial runs[2];
} experiment;

/* One toy moves one cell, and then two toys do. Returns whether both runs came to an end. */
static bool run_easy_cases(experiment *e, const channels *tried) {
    const size_t cells = cell_count(&e->easy);
    memset(e->easy.cells, 0, cells);
    e->judge->channels = *tried;
    for (int i = 0; i < 2; i++) {
        e->easy.cells[i ? cells - 1 : 0] = TOYSHIFT_START;
        e->easy.cells[i ? cells - 2 : 1] = TOYSHIFT_TARGET;
        if (!try_case(e->judge, &e->easy, &e->runs[i]) || !e->runs[i].ended)
            return false;
    }
    return true;
}

static bool outputs_differ(const experiment *e) {
    const excerpt *a = &e->runs[0].output, *b = &e->runs[1].output;
    return a->size != b->size || memcmp(a->bytes, b->bytes, a->size) != 0;
}

/* The numbers need not be right, since the program may have another mistake too. */
static bool answers_through(experiment *e, const channels *tried) {
    return run_easy_cases(e, tried) && outputs_differ(e) &&
           (e->runs[0].output_is_right || e->runs[0].wrong_number != NO_NUMBER) &&
           (e->runs[1].output_is_right || e->runs[1].wrong_number != NO_NUMBER);
}

/* ---- Guessing the files ---- */

static void add_guess(words *inputs, const char *stem, size_t length, const char *extension) {
    char name[LONGEST_NAME + 1];
    snprintf(name, sizeof name, "%.*s%s", (int)(length < LONGEST_NAME ? length : LONGEST_NAME),
             stem, extension);
    for (size_t i = 0; i < inputs->count; i++)
        if (strcmp(inputs->items[i], name) == 0)
            return;
    if (inputs->count < MOST_GUESSES)
        add_word(inputs, name);
}

/* A name such as move.in, at the end of a string in a source or in a compiled program. */
static void guess_from_text(const char *path, words *inputs) {
    contents text;
    const size_t size = read_file(path, &text) ? text.size : 0;
    for (size_t first = 0, end = 0; end < size; end++) {
        const unsigned char c = (unsigned char)text.bytes[end];
        if (isalnum(c) || c == '_' || c == '-' || c == '.')
            continue;
        const char *name = text.bytes + first;
        text.bytes[end] = 0;
        if (strchr("\"'", c) && *name != '.' && (ends_in(name, ".in") || ends_in(name, ".txt")))
            add_guess(inputs, name, end - first, "");
        first = end + 1;
    }
    free(text.bytes);
}

static bool find_channels(experiment *e, const channels *judged, channels *found) {
    words inputs = {0};
    add_guess(&inputs, "", 0, "");
    add_guess(&inputs, judged->input, strlen(judged->input), "");
    /* A script comes after its interpreter, and is the likelier to hold the name. */
    for (size_t i = e->judge->program.is_source ? 1 : e->judge->program.run.count; i-- > 0;)
        guess_from_text(e->judge->program.given[i], &inputs);
    bool answers = false;
    for (size_t i = 0; i < inputs.count && !answers && !e->judge->trouble; i++) {
        *found = (channels){.apart = true};
        snprintf(found->input, sizeof found->input, "%s", inputs.items[i]);
        answers = answers_through(e, found);
        if (answers || !*e->runs[0].stray_file)
            continue;
        memcpy(found->output, e->runs[0].stray_file, sizeof found->output);
        add_guess(&inputs, found->output, strcspn(found->output, "."), ".in");
        answers = e->runs[0].ended && answers_through(e, found);
    }
    free_words(&inputs);
    return answers &&
           (strcmp(found->input, judged->input) != 0 || strcmp(found->output, judged->output) != 0);
}

/* ---- Advice ---- */

static const char *input_of(const channels *c) {
    return *c->input ? c->input : "standard input";
}

static const char *output_of(const channels *c) {
    return *c->output ? c->output : "standard output";
}

static void advise(channels found, const channels *judged, char *advice, size_t size) {
    defuse(found.output);
    const int stem = (int)strlen(found.input) - (int)strlen(".in");
    const bool paired = stem > 0 && strcmp(found.input + stem, ".in") == 0 &&
                        strncmp(found.input, found.output, (size_t)stem) == 0 &&
                        strcmp(found.output + stem, ".out") == 0;
    char other_way[LONGEST_NAME + 80] = "";
    if (paired)
        snprintf(other_way, sizeof other_way,
                 "\n  If your contest uses those files, judge with --files %.*s", stem,
                 found.input);
    else if (!*found.input && !*found.output)
        snprintf(other_way, sizeof other_way,
                 "\n  If your contest uses no files, leave out --files.");
    snprintf(advice, size, "it reads %s and writes %s.\n  It must read %s and write %s%s%s",
             input_of(&found), output_of(&found), input_of(judged), output_of(judged),
             *judged->input ? "." : ", so open no file.", other_way);
}

static bool investigate(experiment *e, const channels *judged, char *advice, size_t size) {
    const bool ended = run_easy_cases(e, judged);
    if (e->judge->trouble || (ended && outputs_differ(e)))
        return false;
    /* A program that fails before it gets to read, as on a missing module, shows nothing. */
    const bool calm = ended && !e->runs[0].exit_code && !e->runs[1].exit_code;
    const bool deaf = calm && e->runs[0].read_nothing && e->runs[1].read_nothing;
    const bool mute = calm && e->runs[0].wrote_no_file && e->runs[1].wrote_no_file;
    channels found;
    if (find_channels(e, judged, &found))
        advise(found, judged, advice, size);
    else if (deaf)
        snprintf(advice, size,
                 "it never reads standard input, where the case is.\n"
                 "  Take out any freopen, or judge with --files NAME if your contest uses files.");
    else if (mute)
        snprintf(advice, size,
                 "it never writes %s.\n  It must read %s, and write its answer to %s.",
                 judged->output, judged->input, judged->output);
    else
        return false;
    return true;
}

bool uses_other_channels(judge *j, const test_case *like, char *advice, size_t size) {
    const channels judged = j->channels;
    const double cpu_seconds = j->cpu_seconds;
    experiment e = {j, new_case(like->rows, like->cols)};
    e.easy.ends = like->ends;
    /* A program that finds no input often waits for a digit for ever. */
    j->cpu_seconds = cpu_seconds < easy_seconds ? cpu_seconds : easy_seconds;
    if (!e.easy.cells)
        j->trouble = report_no_memory();
    const bool other = e.easy.cells && investigate(&e, &judged, advice, size);
    j->channels = judged;
    j->cpu_seconds = cpu_seconds;
    free_case(&e.easy);
    return other;
}
