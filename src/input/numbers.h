/* Lines of one or two whole numbers: the likes of "4", "4 4" and "4x4", or "-1", "0" or "0 0". */
#ifndef TS_NUMBERS_H
#define TS_NUMBERS_H

#include "input/sheet.h"

/* Gives 0 if there is no digit. Digits past the 18th are left. */
int64_t ts_take_number(ts_span *span);

/* Whether a trimmed line reads as numbers, and not as a row. */
bool ts_is_only_numbers(const ts_legend *legend, ts_span line);

/* Notes what the row on the current line is as numbers. ts_numbers_of knows the last few rows that
 * were noted, and its pointer is valid until the next is. */
void ts_note_numbers(ts_sheet *sheet, ts_row row);
const ts_number_line *ts_numbers_of(const ts_sheet *sheet, ts_row row);

/* The height of a board that has this size and width, or 0 if there is none. Rows and columns may
 * be given in either order. */
static inline int64_t ts_height_for(const ts_number_line *size, int64_t width) {
    return size->count == 0 || width == 0 ? 0
           : size->value[1] == width      ? size->value[0]
           : size->value[0] == width      ? size->value[1]
                                          : 0;
}

/* One number n is the size of an n by n board, and of one row of n. */
static inline bool ts_size_fits(const ts_number_line *size, int64_t height, int64_t width) {
    const int64_t given = ts_height_for(size, width);
    return given > 0 && (given == height || (size->count == 1 && height == 1));
}

/* Refuses numbers that are not the size of a board; of none if the height is 0. If they look like a
 * mistyped row of that width, the message is about the cell. */
toyshift_status ts_refuse_numbers(const ts_sheet *sheet, const ts_number_line *numbers,
                                  int64_t height, int64_t width);

#endif
