/* Reads text onto a sheet, row by row, and never further than it is asked to: a batch over a pipe
 * depends on that. Which rows make a board is left to the layout. */
#ifndef TS_ROWS_H
#define TS_ROWS_H

#include "input/cells.h"

/* A line that reads as one or two numbers. Like "10", it may read as a row too. */
typedef struct {
    int count;        /* 0 if there is no such line */
    int64_t value[2]; /* both the same if there is one */
    int64_t line;

    /* If it cannot be a row but may be meant as one: its cells, and the first that is none. */
    int64_t meant_width, fault_column;
    ts_quote fault;
} ts_number_line;

/* What the prose above the next row says of it. */
typedef struct {
    int64_t line; /* of the last title, comment or rule; 0 if a row has come since */
    ts_line_kind kind;
    ts_quote text;
    ts_row_shape shape;
    int64_t tail; /* cell symbols at its end */
    ts_range range;
} ts_prose;

enum { TS_NUMBERS_KEPT = 4 };

typedef struct {
    ts_cutter cutter;
    bool twins; /* two boards may stand side by side */
    bool batch; /* else all rows are of one width */

    ts_number_line numbers[TS_NUMBERS_KEPT]; /* the latest, in a ring */
    unsigned numbers_seen;
    ts_prose prose;
    ts_row last;         /* the last row with cells, even if it has left the sheet */
    int64_t indent;      /* of the last line of cells */
    int64_t last_column; /* where its title's range ends, if that is as long as it is wide */

    /* Lines that were skipped, but may have been meant as rows. */
    bool saw_blank_row;     /* such as ,,, or --- */
    int64_t lookalike_line; /* the first that touches a row and has its shape; else 0 */
    ts_quote lookalike;
} ts_row_reader;

/* Reads until the sheet has `count` rows. It stops sooner at the end of the text, before a gap that
 * is wider than `widest`, and after a row that is not as wide as the one before it. */
toyshift_status ts_read_rows(ts_row_reader *reader, size_t count, int widest);

/* Gives a row that is on the sheet or is the next to come. Its line is 0 if there is none within a
 * gap of `widest`. */
static inline toyshift_status ts_peek_row(ts_row_reader *reader, size_t index, int widest,
                                          ts_row *row) {
    const ts_sheet *sheet = &reader->cutter.sheet;
    assert(index <= sheet->row_count);
    if (index == sheet->row_count)
        TS_TRY(ts_read_rows(reader, index + 1, widest));
    const bool there = index < sheet->row_count && sheet->rows[index].gap <= widest;
    *row = there ? sheet->rows[index] : (ts_row){0};
    return TOYSHIFT_OK;
}

/* What a row is as numbers. This is known for the last few rows at which reading stopped. The
 * pointer is valid until more is read. */
const ts_number_line *ts_numbers_of(const ts_row_reader *reader, ts_row row);

#define TS_REFUSE(reader, line, ...) ts_fail_at((reader)->cutter.sheet.source, line, 0, __VA_ARGS__)

/* Refuses an input that has ended with no board. */
toyshift_status ts_refuse_text(const ts_row_reader *reader);

/* Refuses the first skipped line that had the shape of a row, if there was one. */
toyshift_status ts_check_lookalike(const ts_row_reader *reader);

#endif
