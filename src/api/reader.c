/* The public calls that read puzzles. */
#include "api/reader.h"

#include <string.h>

toyshift_reader *toyshift_reader_new(const char *name, toyshift_read_fn *read, void *context,
                                     const toyshift_allocator *allocator) {
    toyshift_reader *reader = ts_handle_new(allocator, sizeof *reader);
    if (reader) {
        reader->source = (ts_source){&reader->env, name, {read, context}};
        reader->plans.source = &reader->source;
        reader->parser.sheet.source = &reader->source;
        ts_legend_init(&reader->parser.sheet.legend);
    }
    return reader;
}

static ptrdiff_t read_memory(void *context, char *bytes, size_t size) {
    toyshift_reader *reader = context;
    size = size < reader->size ? size : reader->size;
    if (size > 0) {
        memcpy(bytes, reader->bytes, size);
        reader->bytes += size;
        reader->size -= size;
    }
    return (ptrdiff_t)size;
}

toyshift_reader *toyshift_reader_from_memory(const char *name, const char *bytes, size_t size,
                                             const toyshift_allocator *allocator) {
    toyshift_reader *reader = toyshift_reader_new(name, read_memory, NULL, allocator);
    if (reader) {
        reader->source.decoder.context = reader;
        reader->bytes = bytes;
        reader->size = size;
    }
    return reader;
}

void toyshift_reader_free(toyshift_reader *reader) {
    if (!reader)
        return;
    ts_source_free(&reader->source);
    ts_sheet_free(&reader->parser.sheet);
    ts_release(&reader->env, &reader->parser.composer.cells);
    ts_plan_reader_free(&reader->plans);
    ts_release(&reader->env, &reader->scenario.cells);
    ts_release(&reader->env, &reader->scenario.toys);
    ts_handle_free(&reader->env);
}

const toyshift_error *toyshift_reader_error(const toyshift_reader *reader) {
    return &reader->env.error;
}

const toyshift_error *toyshift_reader_warning(const toyshift_reader *reader) {
    return reader->source.warning.message ? &reader->source.warning : NULL;
}

/* A failure leaves the text half read, so both readers repeat it from then on. */
static toyshift_status begin_read(toyshift_reader *reader, const toyshift_reader *second) {
    reader->source.warning.message = NULL;
    if (reader->failure == TOYSHIFT_OK && second && second->failure != TOYSHIFT_OK) {
        ts_copy_error(&reader->env, &second->env);
        reader->failure = second->failure;
    }
    return reader->failure;
}

static toyshift_status finish_read(toyshift_reader *reader, toyshift_reader *second,
                                   toyshift_status status) {
    if (status == TOYSHIFT_OK || status == TOYSHIFT_END)
        return status;
    reader->failure = status;
    reader->source.warning.message = NULL;
    if (second && second != reader) {
        second->failure = status;
        if (reader->env.message[0])
            ts_copy_error(&second->env, &reader->env);
        else
            ts_copy_error(&reader->env, &second->env);
    }
    return status;
}

static ts_legend *legend_of(toyshift_reader *reader) {
    return &reader->parser.sheet.legend;
}

toyshift_status toyshift_reader_set_symbols(toyshift_reader *reader, const char *symbols) {
    TS_TRY(begin_read(reader, NULL));
    if (!symbols || reader->source.at)
        return finish_read(reader, NULL,
                           TS_FAIL(&reader->env, TOYSHIFT_INVALID, "the symbols %s",
                                   symbols ? "must be set before the first read" : "are NULL"));
    return finish_read(reader, NULL, ts_legend_add(legend_of(reader), &reader->source, symbols));
}

const char *toyshift_reader_symbol(const toyshift_reader *reader, int index, uint8_t *flags) {
    const ts_legend *legend = &reader->parser.sheet.legend;
    if (index < 0 || index >= legend->named_count)
        return NULL;
    *flags = legend->named[index].symbol ^ TS_A_CELL;
    return (const char *)legend->named[index].text;
}

toyshift_status toyshift_read_line(toyshift_reader *reader, const char **line, size_t *size) {
    ts_span text;
    TS_TRY(begin_read(reader, NULL));
    TS_TRY(finish_read(reader, NULL, ts_next_line(&reader->source, &text)));
    *line = (const char *)text.at;
    *size = (size_t)(text.end - text.at);
    return TOYSHIFT_OK;
}

toyshift_status toyshift_read_traps(toyshift_reader *reader, toyshift_puzzle *mask) {
    TS_TRY(begin_read(reader, NULL));
    return finish_read(reader, NULL, ts_parse_traps(&reader->parser, mask));
}

static toyshift_status read_boards(toyshift_reader *reader, toyshift_reader *targets, bool alone,
                                   toyshift_puzzle *puzzle) {
    TS_TRY(begin_read(reader, targets));
    if (targets && (legend_of(reader)->one_board || legend_of(targets)->one_board))
        return finish_read(reader, targets,
                           TS_FAIL(&reader->env, TOYSHIFT_INVALID,
                                   "with these symbols one board holds the whole puzzle, and there "
                                   "can be no file of targets"));
    ts_parser *second = targets ? &targets->parser : NULL;
    return finish_read(reader, targets, ts_parse_puzzle(&reader->parser, second, alone, puzzle));
}

toyshift_status toyshift_read_puzzle(toyshift_reader *reader, toyshift_reader *targets,
                                     toyshift_puzzle *puzzle) {
    return read_boards(reader, targets, true, puzzle);
}

toyshift_status toyshift_read_next(toyshift_reader *reader, toyshift_reader *targets,
                                   toyshift_puzzle *puzzle) {
    return read_boards(reader, targets, false, puzzle);
}

toyshift_status toyshift_read_scenario(toyshift_reader *map, toyshift_reader *scenario,
                                       int64_t agents, toyshift_puzzle *puzzle) {
    TS_TRY(begin_read(map, scenario));
    return finish_read(
        map, scenario,
        ts_read_scenario(&map->scenario, &map->source, &scenario->source, agents, puzzle));
}
