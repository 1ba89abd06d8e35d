#include "input/size.h"

#include <inttypes.h>

bool ts_holds_twins(const ts_row_reader *reader, const ts_number_line *size, ts_row row) {
    if (row.marks & TS_TWIN)
        return true;
    return reader->twins && row.marks & TS_PARTED && ts_height_for_width(size, row.width / 2) &&
           (size->value[1] == row.width / 2 || !ts_height_for_width(size, row.width));
}

toyshift_status ts_check_touching(const ts_row_reader *reader, const ts_number_line *size,
                                  ts_row row) {
    if (row.marks & TS_PACKED || size->value[0] != row.width || 2 * size->value[1] != row.width)
        return TOYSHIFT_OK;
    return ts_fail_at(reader->cutter.sheet.source, size->line, 0,
                      "these rows could be two boards side by side, or one above the other with "
                      "the columns first in this size; put a blank line between the boards");
}

int64_t ts_height_under(const ts_row_reader *reader, const ts_number_line *size, ts_row row) {
    return ts_height_for_width(size, ts_holds_twins(reader, size, row) ? row.width / 2 : row.width);
}

toyshift_status ts_refuse_as_row(const ts_row_reader *reader, const ts_number_line *numbers) {
    return ts_refuse_symbol(&reader->cutter.legend, reader->cutter.sheet.source, numbers->line,
                            numbers->fault_column, numbers->fault);
}

toyshift_status ts_refuse_numbers(const ts_row_reader *reader, const ts_number_line *numbers,
                                  int64_t height, int64_t width) {
    ts_source *source = reader->cutter.sheet.source;
    const int64_t meant = numbers->meant_width;
    if (meant > 0 && (meant == width || numbers->value[0] < 0 || (height == 0 && meant > 1)))
        return ts_refuse_as_row(reader, numbers);
    if (height == 0)
        return ts_fail_at(source, numbers->line, 0,
                          numbers->count == 2
                              ? "no board follows this size"
                              : "this number is not a size, since no board follows it, nor an "
                                "answer, which needs a title above it");
    return ts_fail_at(source, numbers->line, 0,
                      "this line gives the size %" PRId64 "x%" PRId64 ", but the board is %" PRId64
                      "x%" PRId64,
                      numbers->value[0], numbers->value[1], height, width);
}

toyshift_status ts_check_first_row(const ts_drawing *board) {
    const ts_row top = ts_drawn_row(board, 0);
    const ts_number_line *numbers = ts_numbers_of(board->reader, top);
    if (numbers->count < 2 || !ts_size_fits(numbers, board->height - 1, board->width))
        return TOYSHIFT_OK;
    return ts_fail_at(ts_source_of(board), top.line, 0,
                      "this could be a row, or the size of the rows below it; write the board's "
                      "size in the form 2x2");
}
