/* Reads text onto a sheet, row by row, and never further than it is asked to: a batch over a pipe
 * depends on that. */
#ifndef TS_ROWS_H
#define TS_ROWS_H

#include "input/cells.h"

/* Reads until the sheet has `count` rows. It stops sooner at the end of the text, before a gap that
 * is wider than `widest`, and after a row that is unlike the one before it. What the last row is as
 * numbers is noted. */
toyshift_status ts_read_rows(ts_sheet *sheet, size_t count, int widest);

/* Gives a row that is on the sheet or is the next to come. Its line is 0 if there is none within a
 * gap of `widest`. */
static inline toyshift_status ts_peek_row(ts_sheet *sheet, size_t index, int widest, ts_row *row) {
    if (index == sheet->row_count)
        TS_TRY(ts_read_rows(sheet, index + 1, widest));
    const bool there = index < sheet->row_count && sheet->rows[index].gap <= widest;
    *row = there ? sheet->rows[index] : (ts_row){0};
    return TOYSHIFT_OK;
}

/* Where a row's cells begin. Finding that, or removing rows, takes time for each later row. */
size_t ts_first_cell_of(const ts_sheet *sheet, size_t row);
void ts_remove_rows(ts_sheet *sheet, size_t first, size_t count);

/* Takes a line of numbers off the sheet. Its label passes to the row below. */
void ts_remove_numbers(ts_sheet *sheet, size_t index);

/* Leaves the sheet empty, and ready for more rows. */
void ts_sheet_free(ts_sheet *sheet);

#endif
