/* The lines of numbers round a puzzle's boards: a count of puzzles, a size, a sample's answer and
 * an end marker. What they declare settles the layout. The grammar is in docs/input.md.
 *
 * A line such as "10" or "0 0" also reads as a row. It is one if it makes a board with what
 * follows, and is numbers only where the grammar has a place for those numbers. */
#ifndef TS_HEADING_H
#define TS_HEADING_H

#include "input/drawing.h"

/* ---- Sizes ---- */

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

/* Refuses two stacked boards whose size, with its rows first, would put them side by side. */
toyshift_status ts_check_touching(const ts_row_reader *reader, const ts_number_line *size,
                                  ts_row row);

/* The height that the size gives the board that begins with the row, or 0 if it does not fit. */
int64_t ts_height_under(const ts_row_reader *reader, const ts_number_line *size, ts_row row);

/* Refuses numbers that are not the size of a board; of none if the height is 0. If they look like a
 * mistyped row of that width, the message is about the cell. */
toyshift_status ts_refuse_numbers(const ts_row_reader *reader, const ts_number_line *numbers,
                                  int64_t height, int64_t width);

/* Refuses a line of numbers as a mistyped row. */
toyshift_status ts_refuse_as_row(const ts_row_reader *reader, const ts_number_line *numbers);

/* Refuses a board whose first row, in digits that are named as symbols, is the size of the rest. */
toyshift_status ts_check_first_row(const ts_drawing *board);

/* ---- All of the numbers ---- */

/* What a size of one number n has meant in this input: boards of n by n, or one row of n. */
typedef enum { TS_UNSETTLED, TS_SQUARE_SIDE, TS_ROW_LENGTH } ts_lone_size;

typedef struct {
    int boards;  /* of each puzzle that are in this input: 1 or 2 */
    bool batch;  /* else there is one puzzle */
    bool paired; /* starts and targets are in inputs of their own */

    ts_number_line count;
    ts_number_line size; /* of the puzzle that is being read */
    ts_lone_size lone_size;
    int64_t cut_line; /* of the first size that parted two boards; later puzzles then need one */
    int64_t end_line; /* of the end marker */

    int64_t done;           /* puzzles */
    ts_drawing last;        /* a board of the last one, for its shape */
    int64_t last_size_line; /* or 0 */
    bool last_target_titled;
} ts_outline;

/* Takes the numbers from row `top` on off the sheet, and leaves the first row of a puzzle there; or
 * gives TOYSHIFT_END. */
toyshift_status ts_read_heading(ts_row_reader *reader, ts_outline *outline, size_t top);

/* Counts the puzzle that the board belongs to. */
static inline void ts_end_puzzle(ts_outline *outline, const ts_drawing *board) {
    outline->done++;
    outline->last = *board;
    outline->last_size_line = outline->size.count ? outline->size.line : 0;
}

/* Takes a line of numbers off the sheet. The title above it passes to the row below. */
void ts_remove_numbers(ts_row_reader *reader, size_t index);

/* Whether the size is the first line, and one number, so that it may be a count instead. */
static inline bool ts_may_be_count(const ts_outline *outline) {
    return outline->done == 0 && outline->size.count == 1 && outline->size.value[0] > 0 &&
           outline->count.count == 0;
}

static inline toyshift_status ts_suggest_batch(ts_source *source, toyshift_status status) {
    return ts_with_hint(source, status, "batch", "reads several puzzles");
}

#endif
