/* A line of numbers as the size of a board. */
#ifndef TS_SIZE_H
#define TS_SIZE_H

#include "input/drawing.h"

/* The height of a board that has this size and width, or 0 if there is none. Rows and columns may
 * be given in either order. */
static inline int64_t ts_height_for_width(const ts_number_line *size, int64_t width) {
    return size->count == 0 || width == 0 ? 0
           : size->value[1] == width      ? size->value[0]
           : size->value[0] == width      ? size->value[1]
                                          : 0;
}

static inline bool ts_size_fits(const ts_number_line *size, int64_t height, int64_t width) {
    const int64_t given = ts_height_for_width(size, width);
    return given > 0 && (given == height || (size->count == 1 && height == 1));
}

/* Whether the row, under this size or none, holds two boards side by side. */
bool ts_holds_twins(const ts_row_reader *reader, const ts_number_line *size, ts_row row);

/* Whether that many rows like this one are a single board of the size, though they look like two.
 * The size may then be columns first, and a gap after those rows shows that it is. */
static inline bool ts_is_one_wide_board(const ts_number_line *size, ts_row row, size_t count) {
    return !(row.marks & TS_TWIN) && ts_height_for_width(size, row.width) == (int64_t)count;
}

/* Refuses touching boards of separate cells that are, by the size as it is written, side by side.
 */
toyshift_status ts_check_touching(const ts_row_reader *reader, const ts_number_line *size,
                                  ts_row row);

/* The same as ts_height_for_width, for the board that begins with the row. */
int64_t ts_height_under(const ts_row_reader *reader, const ts_number_line *size, ts_row row);

/* Refuses numbers that are not the size of a board; of none if the height is 0. If they look like a
 * mistyped row of that width, the message is about the cell. */
toyshift_status ts_refuse_numbers(const ts_row_reader *reader, const ts_number_line *numbers,
                                  int64_t height, int64_t width);

/* Refuses a line of numbers as a row with a mistake in it. */
toyshift_status ts_refuse_as_row(const ts_row_reader *reader, const ts_number_line *numbers);

/* Refuses a board whose first row, in digits that are named as symbols, is the size of the rest. */
toyshift_status ts_check_first_row(const ts_drawing *board);

#endif
