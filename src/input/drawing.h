/* A board as it was drawn on a sheet, before it is known what its cells mean for a puzzle. */
#ifndef TS_DRAWING_H
#define TS_DRAWING_H

#include "input/rows.h"

/* It stays valid while its rows stay where they are on the sheet. */
typedef struct {
    const ts_row_reader *reader;
    size_t top, offset; /* its first row and its first cell */
    int32_t height, width;
    int32_t stride; /* cells from one row to the next */
} ts_drawing;

static inline ts_source *ts_source_of(const ts_drawing *board) {
    return board->reader->cutter.sheet.source;
}

static inline ts_row ts_drawn_row(const ts_drawing *board, int32_t row) {
    return board->reader->cutter.sheet.rows[board->top + (size_t)row];
}

static inline const ts_symbol *ts_drawn_cells(const ts_drawing *board, int32_t row) {
    return board->reader->cutter.sheet.symbols + board->offset +
           (size_t)row * (size_t)board->stride;
}

bool ts_board_has(const ts_drawing *board, ts_symbol symbol);

/* Refuses the rows from `top` up to `end` unless they are alike. */
toyshift_status ts_check_rows(const ts_row_reader *reader, size_t top, size_t end);

/* Makes one board of those rows, or two that stand side by side. */
toyshift_status ts_draw_board(const ts_row_reader *reader, size_t top, size_t end,
                              ts_drawing *board);
toyshift_status ts_draw_twins(const ts_row_reader *reader, size_t top, size_t end,
                              ts_drawing boards[2]);

/* Whether every one of those rows has the mark. */
bool ts_all_marked(const ts_row_reader *reader, size_t top, size_t end, int mark);

/* Refuses an array of three axes whose boards have one column, since each may be a row instead; and
 * where boards come in `pairs`, whatever follows an array of more than two boards. */
toyshift_status ts_check_axes(const ts_row_reader *reader, bool pairs);

#define TS_PARTED_DOUBT                                                                            \
    "these rows have a wide space in the middle, so the boards could be side by side, or one "     \
    "above the other; a size line above them says which"
#define TS_UNEVEN_MARGIN "the rows differ in their leading blank cells; write 0 for an empty cell"

#endif
