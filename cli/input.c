#include "input.h"

#include "platform.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static ptrdiff_t read_input(void *context, char *bytes, size_t size) {
    input *in = context;
    if (in->before_waiting && !input_is_ready(in->descriptor) && !in->before_waiting(in->context))
        return -1;
    if (is_finished(&in->typed))
        return 0;
    ptrdiff_t got = 0;
    do
        got = read(in->descriptor, bytes, (unsigned)size);
    while (got < 0 && errno == EINTR);
    in->error = got < 0 ? errno : 0;
    for (ptrdiff_t i = 0; i < got && in->head.size < sizeof in->head.bytes; i++)
        in->head.bytes[in->head.size++] = bytes[i];
    if (got > 0)
        note_typed(&in->typed, bytes, (size_t)got);
    if (got > 0 && in->typed.watched)
        start_progress(1); /* the typist's time is no work */
    else if (got == (ptrdiff_t)size)
        show_progress(NULL, "reading", 0);
    return got;
}

toyshift_status open_input(input *in, const char *path, const char *expected) {
    const bool standard = strcmp(path, "-") == 0;
    in->head.size = 0;
    in->name = standard ? "<stdin>" : path;
    in->descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY);
    if (in->descriptor < 0) {
        in->error = errno;
        return TOYSHIFT_IO;
    }
    /* A Windows console only ends its input at Ctrl-Z in text mode. */
    if (standard && input_is_typed())
        complain("type %s (%s ends; -h helps)", expected, end_of_input_key);
    else
        use_binary(in->descriptor);
    in->reader = toyshift_reader_new(in->name, read_input, in, NULL);
    in->error = in->reader ? 0 : ENOMEM;
    return in->reader ? TOYSHIFT_OK : TOYSHIFT_NO_MEMORY;
}

void close_input(input *in) {
    if (in->descriptor > STDIN_FILENO)
        close(in->descriptor);
    toyshift_reader_free(in->reader);
    in->descriptor = -1;
    in->reader = NULL;
    free(in->typed.text);
    in->typed = (typing){0};
}

exit_code report_input(const input *in) {
    if (!in->error)
        return ANSWERED;
    complain("%s: %s", in->name, strerror(in->error));
    return in->error == EIO || in->error == ENOMEM ? MACHINE_FAILED : BAD_INPUT;
}

/* ---- The mask of traps ---- */

static toyshift_status read_mask(feed *puzzles) {
    toyshift_status status =
        open_input(&puzzles->traps, puzzles->options->text[OPT_TRAPS], "the board of traps");
    if (status != TOYSHIFT_OK)
        return status;
    puzzles->error = toyshift_reader_error(puzzles->traps.reader);
    status = toyshift_read_traps(puzzles->traps.reader, &puzzles->mask);
    if (status != TOYSHIFT_OK)
        return status;
    puzzles->masked = malloc((size_t)puzzles->mask.rows * (size_t)puzzles->mask.cols);
    puzzles->traps.error = puzzles->masked ? 0 : ENOMEM;
    return puzzles->masked ? TOYSHIFT_OK : TOYSHIFT_NO_MEMORY;
}

static toyshift_status refuse_misfit(feed *puzzles, const input *at_fault) {
    puzzles->misfit = (toyshift_error){puzzles->message, at_fault->name};
    puzzles->error = &puzzles->misfit;
    return TOYSHIFT_INVALID;
}

static toyshift_status add_mask(feed *puzzles, toyshift_puzzle *puzzle) {
    const toyshift_puzzle *mask = &puzzles->mask;
    if (puzzle->rows != mask->rows || puzzle->cols != mask->cols) {
        snprintf(puzzles->message, sizeof puzzles->message,
                 "the boards are %dx%d, but the traps in %s are %dx%d", puzzle->rows, puzzle->cols,
                 puzzles->traps.name, mask->rows, mask->cols);
        return refuse_misfit(puzzles, &puzzles->first);
    }
    for (int32_t i = 0; i < mask->rows * mask->cols; i++) {
        puzzles->masked[i] = puzzle->cells[i] | mask->cells[i];
        if (!mask->cells[i] || !(puzzle->cells[i] & (TOYSHIFT_START | TOYSHIFT_TARGET)))
            continue;
        const bool toy = puzzle->cells[i] & TOYSHIFT_START;
        snprintf(puzzles->message, sizeof puzzles->message,
                 "%s where %s has no trap (row %d, column %d, counting from 0)",
                 toy ? "a toy stands" : "the target wants a toy", puzzles->traps.name,
                 i / mask->cols, i % mask->cols);
        const bool second = puzzles->second.reader && (!toy || puzzles->options->text[OPT_SCEN]);
        return refuse_misfit(puzzles, second ? &puzzles->second : &puzzles->first);
    }
    puzzle->cells = puzzles->masked;
    return TOYSHIFT_OK;
}

/* ---- Puzzles ---- */

static toyshift_status open_boards(feed *puzzles, input *in, const char *path) {
    const options *o = puzzles->options;
    const char *symbols = o->text[OPT_SYMBOLS];
    const bool one_puzzle = o->file_count && !o->text[OPT_BATCH], first = in == &puzzles->first;
    const char *expected = one_puzzle         ? "the start, a blank line and the target"
                           : o->file_count    ? "boards, with a blank line after each"
                           : o->text[OPT_MAP] ? (first ? "the map" : "the scenario")
                                              : (first ? "the start" : "the target");
    const toyshift_status status = open_input(in, path, expected);
    in->typed = (typing){one_puzzle && in->descriptor == STDIN_FILENO && input_is_typed(), symbols};
    if (status != TOYSHIFT_OK || !symbols)
        return status;
    puzzles->error = toyshift_reader_error(in->reader);
    return toyshift_reader_set_symbols(in->reader, symbols);
}

static toyshift_status open_next_file(feed *puzzles) {
    const options *o = puzzles->options;
    if (puzzles->opened == (o->file_count ? o->file_count : 1))
        return TOYSHIFT_END;
    close_input(&puzzles->first);
    if (o->file_count)
        return open_boards(puzzles, &puzzles->first, o->files[puzzles->opened++]);
    puzzles->opened++;
    const bool scenario = o->text[OPT_MAP] != NULL;
    const toyshift_status status =
        open_boards(puzzles, &puzzles->first, o->text[scenario ? OPT_MAP : OPT_START]);
    return status
               ? status
               : open_boards(puzzles, &puzzles->second, o->text[scenario ? OPT_SCEN : OPT_TARGET]);
}

static toyshift_status read_from_file(feed *puzzles, toyshift_puzzle *puzzle) {
    const options *o = puzzles->options;
    toyshift_reader *first = puzzles->first.reader, *second = puzzles->second.reader;
    puzzles->error = toyshift_reader_error(first);
    const int64_t agents = o->text[OPT_AGENTS] ? (int64_t)o->number[OPT_AGENTS] : -1;
    const toyshift_status status = o->text[OPT_BATCH] ? toyshift_read_next(first, second, puzzle)
                                   : o->text[OPT_MAP]
                                       ? toyshift_read_scenario(first, second, agents, puzzle)
                                       : toyshift_read_puzzle(first, second, puzzle);
    const toyshift_error *warning = toyshift_reader_warning(first);
    if (warning)
        complain("%s:%" PRId64 ": warning: %s", warning->file, warning->line, warning->message);
    return status;
}

toyshift_status next_puzzle(feed *puzzles, toyshift_puzzle *puzzle) {
    const options *o = puzzles->options;
    toyshift_status status =
        o->text[OPT_TRAPS] && !puzzles->masked ? read_mask(puzzles) : TOYSHIFT_OK;
    if (status != TOYSHIFT_OK)
        return status;
    const bool more_in_file = o->text[OPT_BATCH] && puzzles->opened > 0;
    status = more_in_file ? read_from_file(puzzles, puzzle) : TOYSHIFT_END;
    while (status == TOYSHIFT_END) {
        status = open_next_file(puzzles);
        if (status != TOYSHIFT_OK)
            return status;
        status = read_from_file(puzzles, puzzle);
    }
    if (status == TOYSHIFT_OK && puzzles->masked)
        status = add_mask(puzzles, puzzle);
    puzzles->given += status == TOYSHIFT_OK;
    return status;
}

/* ---- Failures ---- */

static bool is_named_as_yaml(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && (strcasecmp(dot, ".yaml") == 0 || strcasecmp(dot, ".yml") == 0);
}

/* Says what a file is and how to read it, if it is of a kind that the command does not take. */
static bool report_foreign(const feed *puzzles, const input *in) {
    const bool of_scenario = puzzles->options->text[OPT_MAP] && in != &puzzles->traps;
    const foreign_kind yaml = {"yaml", "YAML, which does not look like a board", BOARD_IN_PYTHON};
    const foreign_kind kind = is_named_as_yaml(in->name) ? yaml : foreign_kind_of(&in->head);
    if (kind.way == NOT_FOREIGN ||
        (kind.way == MOVING_AI && (of_scenario || in == &puzzles->traps)))
        return false;
    const char *advice =
        kind.way == MOVING_AI      ? "give it as --map FILE.map --scen FILE.scen"
        : kind.way == SAVE_AS_TEXT ? "save the boards as text or CSV"
        : kind.way == BOARD_IN_PYTHON && of_scenario
            ? "--map and --scen take Moving AI files. In Python, toyshift.read_map gives the walls "
              "of a ROS map"
            : "only the Python package reads it: see python3 -m pydoc toyshift.read";
    complain("%s: this is %s; %s", in->name, kind.what, advice);
    return true;
}

exit_code report_feed(const feed *puzzles, toyshift_status status) {
    if (status == TOYSHIFT_OK || status == TOYSHIFT_END)
        return ANSWERED;
    const input *failed = puzzles->traps.error   ? &puzzles->traps
                          : puzzles->first.error ? &puzzles->first
                                                 : &puzzles->second;
    if (failed->error)
        return report_input(failed);
    const toyshift_error *error = puzzles->error;
    if (status == TOYSHIFT_INVALID && !error->file) { /* the options are at fault */
        complain("%s", error->message);
        return BAD_INPUT;
    }
    /* One file may be given twice, so the name's address tells which reader failed. */
    const bool second = puzzles->second.reader && error->file == puzzles->second.name;
    const input *named = !puzzles->opened ? &puzzles->traps
                         : second         ? &puzzles->second
                                          : &puzzles->first;
    if ((status == TOYSHIFT_INVALID || status == TOYSHIFT_TOO_LARGE) && error != &puzzles->misfit &&
        report_foreign(puzzles, named))
        return BAD_INPUT;
    const bool numbered = puzzles->options->text[OPT_BATCH] && puzzles->opened > 0;
    return report_failure(status, error, named->name, numbered ? puzzles->given + 1 : 0);
}

void close_feed(feed *puzzles) {
    close_input(&puzzles->first);
    close_input(&puzzles->second);
    close_input(&puzzles->traps);
    free(puzzles->masked);
}
