/* Reads puzzles that are drawn as boards. The grammar is in docs/input.md.
 *
 * Each file uses only those before it:
 *
 *   legend     which text stands for which cell
 *   lines      whether a line is a row, numbers or prose
 *   sheet      the rows that have been read
 *   cells      a line to the cells of rows
 *   rows       text to rows, on demand
 *   drawing    rows to a board
 *   heading    the numbers round the boards: count, size, answer and end marker
 *   compose    boards to a puzzle
 *   whole      which rows make which board, where all of the input is one puzzle
 *   batch      which rows make which board, one puzzle at a time, with no guess and no waiting */
#ifndef TS_PUZZLES_H
#define TS_PUZZLES_H

#include "input/compose.h"
#include "input/heading.h"

typedef struct {
    ts_row_reader rows;
    ts_outline outline;
    size_t used; /* rows on the sheet that belong to boards already read */
    ts_composer composer;
} ts_puzzle_reader;

/* See toyshift_read_puzzle, toyshift_read_traps and toyshift_read_next. An error is left with the
 * source at fault. */
toyshift_status ts_read_whole(ts_puzzle_reader *reader, ts_puzzle_reader *targets,
                              toyshift_puzzle *puzzle);
toyshift_status ts_read_traps(ts_puzzle_reader *reader, toyshift_puzzle *mask);
toyshift_status ts_read_batched(ts_puzzle_reader *reader, ts_puzzle_reader *targets,
                                toyshift_puzzle *puzzle);

static inline void ts_puzzle_reader_init(ts_puzzle_reader *reader, ts_source *source) {
    reader->rows.cutter.sheet.source = source;
    ts_legend_init(&reader->rows.cutter.legend);
}

static inline void ts_puzzle_reader_free(ts_puzzle_reader *reader) {
    ts_sheet_free(&reader->rows.cutter.sheet);
    ts_release(reader->rows.cutter.sheet.source->env, &reader->composer.cells);
}

/* Tells the reader what the next call wants of it. */
static inline void ts_expect_boards(ts_puzzle_reader *reader, bool batch, bool paired) {
    const bool one = paired || reader->rows.cutter.legend.one_board;
    reader->outline.boards = one ? 1 : 2;
    reader->outline.batch = reader->rows.batch = batch;
    reader->outline.paired = paired;
    reader->rows.twins = !one;
}

static inline void ts_drop_used_rows(ts_puzzle_reader *reader) {
    ts_sheet_remove(&reader->rows.cutter.sheet, 0, reader->used);
    reader->used = 0;
}

#endif
