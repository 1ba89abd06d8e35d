/* Cuts a line into the cells of rows: packed, separated or in brackets. */
#ifndef TS_INPUT_CELLS_H
#define TS_INPUT_CELLS_H

#include "input/sheet.h"

typedef struct {
    ts_sheet sheet;
    ts_legend legend;
    ts_span line, rest;  /* the current line, and what is still to be read of it */
    int separator;       /* that of the row so far, or 0 */
    int64_t depth;       /* of open brackets */
    int64_t layers;      /* the boards so far in an array of three axes */
    int64_t spaces;      /* the usual number between two cells; 0 until it is known */
    int64_t uneven_line; /* the last whose spaces or indent may stand for empty cells; else 0 */
    bool saw_tall_stack; /* an array of three axes has ended, with more than two boards */
} ts_cutter;

static inline int64_t ts_column_of(const ts_cutter *cutter, const uint8_t *at) {
    return at - cutter->line.at + 1;
}

/* Each adds a row to the sheet if the span is in its form: a run of symbols, or two equal runs with
 * spaces between them. */
toyshift_status ts_try_packed_row(ts_cutter *cutter, ts_span span);
toyshift_status ts_try_twin_row(ts_cutter *cutter, ts_span span);

/* The quick way through the bulk of most input. After a packed row that fills its line, this takes
 * those like it that have arrived, until the sheet has `count` rows. */
void ts_take_like_rows(ts_cutter *cutter, size_t count);

/* Reads on, to the end of a row or of the line, or past a bracket. */
toyshift_status ts_cut_row(ts_cutter *cutter);

/* Skips the likes of `start = np.array(`, up to the bracket that opens an array. */
bool ts_skip_array_name(ts_cutter *cutter);

#endif
