#include "input/drawing.h"

#include "board/board.h"

#include <inttypes.h>
#include <string.h>

bool ts_board_has(const ts_drawing *board, ts_symbol symbol) {
    for (int32_t row = 0; row < board->height; row++)
        if (memchr(ts_drawn_cells(board, row), symbol, (size_t)board->width))
            return true;
    return false;
}

static toyshift_status refuse_row(ts_source *source, const ts_row *row, const ts_row *model) {
    if ((row->marks ^ model->marks) & (TS_TWIN | TS_PACKED) && row->width > 1 && model->width > 1)
        return ts_fail_at(source, row->line, 0,
                          "this row is not spaced as line %" PRId64 " is; a space parts two cells "
                          "or two boards, and is no empty cell",
                          model->line);
    const int32_t extra = row->width - model->width, amount = extra < 0 ? -extra : extra;
    return ts_fail_at(source, row->line, ts_column_in(*row, ts_min(row->width, model->width)),
                      "this row is %d cell%s %s: it has %d, and line %" PRId64 " has %d", amount,
                      ts_plural(amount), extra < 0 ? "short" : "too long", row->width, model->line,
                      model->width);
}

toyshift_status ts_check_rows(const ts_row_reader *reader, size_t top, size_t end) {
    const ts_sheet *sheet = &reader->cutter.sheet;
    const ts_row *rows = sheet->rows + top;
    for (const ts_row *row = rows; row < sheet->rows + end; row++) {
        if (ts_margin_of(*row) != ts_margin_of(*rows))
            return ts_fail_at(sheet->source, row->line, 1, TS_UNEVEN_MARGIN);
        if (row->width != rows->width || (row->marks ^ rows->marks) & TS_TWIN)
            return refuse_row(sheet->source, row, rows);
    }
    return TOYSHIFT_OK;
}

/* Takes the first of `across` boards that share the rows. */
static toyshift_status draw(const ts_row_reader *reader, size_t top, size_t end, int32_t across,
                            ts_drawing *board) {
    const ts_sheet *sheet = &reader->cutter.sheet;
    const ts_row first = sheet->rows[top];
    TS_TRY(ts_check_rows(reader, top, end));
    *board = (ts_drawing){.reader = reader,
                          .top = top,
                          .offset = ts_sheet_offset(sheet, top),
                          .height = (int32_t)(end - top),
                          .width = first.width / across,
                          .stride = first.width};
    if ((int64_t)board->height * board->width > TOYSHIFT_MAX_CELLS)
        return ts_locate(sheet->source, first.line, 0,
                         ts_check_shape(sheet->source->env, board->height, board->width));
    if (board->height == 1 && first.marks & TS_WRAPPED)
        return ts_fail_at(sheet->source, first.line, 0,
                          "these brackets could hold one row or several; "
                          "put each row in brackets of its own");
    return TOYSHIFT_OK;
}

toyshift_status ts_draw_board(const ts_row_reader *reader, size_t top, size_t end,
                              ts_drawing *board) {
    const ts_row first = reader->cutter.sheet.rows[top];
    TS_TRY(draw(reader, top, end, 1, board));
    if (first.marks & TS_TWIN)
        return TS_REFUSE(board->reader, first.line,
                         "two boards stand side by side here, where one is due");
    return TOYSHIFT_OK;
}

toyshift_status ts_draw_twins(const ts_row_reader *reader, size_t top, size_t end,
                              ts_drawing boards[2]) {
    TS_TRY(draw(reader, top, end, 2, &boards[0]));
    boards[1] = boards[0];
    boards[1].offset += (size_t)boards[0].width;
    return TOYSHIFT_OK;
}

bool ts_all_marked(const ts_row_reader *reader, size_t top, size_t end, int mark) {
    while (top < end && reader->cutter.sheet.rows[top].marks & mark)
        top++;
    return top == end;
}

toyshift_status ts_check_axes(const ts_row_reader *reader, bool pairs) {
    const ts_row *top = reader->cutter.sheet.rows;
    if ((top->width > 1 || !(top->marks & TS_STACKED)) && !(pairs && reader->cutter.saw_tall_stack))
        return TOYSHIFT_OK;
    return TS_REFUSE(reader, top->line,
                     "an array of three axes leaves it open which axis numbers "
                     "the boards, or how they pair up; print each board with two axes");
}
