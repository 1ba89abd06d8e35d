/* Cuts the current line into the cells of rows: packed, separated or in brackets. */
#ifndef TS_INPUT_CELLS_H
#define TS_INPUT_CELLS_H

#include "input/prose.h"

/* Adds the row that has been written to the sheet. It has no cells if it is a line of numbers. */
toyshift_status ts_end_row(ts_sheet *sheet);

/* Adds a row if the span is a string of symbols, or two of equal length with spaces between. */
toyshift_status ts_try_packed_row(ts_sheet *sheet, ts_span span);

/* The quick way through the bulk of most input. Where the last row was packed and no prose has come
 * since, this takes the lines like it that have arrived, until the sheet has `count` rows. */
void ts_take_like_rows(ts_sheet *sheet, size_t count);

/* Reads on, to the end of a row or of the line, or past a bracket. */
toyshift_status ts_cut_row(ts_sheet *sheet);

/* Skips the likes of `start = np.array(`, up to the bracket that opens an array. */
bool ts_skip_array_name(ts_sheet *sheet);

#endif
