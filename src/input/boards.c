/* Which rows make which board.
 *
 * A puzzle begins with a run: rows that are alike and follow each other. The run is the start, or
 * the start above the target, or both side by side, or one board with the whole puzzle. Where it
 * could be the start as well as a whole puzzle, it is the start if a target follows. */
#include "input/parser.h"

#include "board/board.h"

#include <inttypes.h>
#include <string.h>

/* A run ends where its size says, or at a title. In a batch it also ends at a blank line. */
typedef struct {
    ts_row first;
    size_t top;
    int32_t height;
    uint8_t marks;           /* those that all of its rows have */
    uint8_t widest;          /* its widest gap, */
    int32_t widest_at, ties; /* the rows above that, and how many gaps are as wide */
    int32_t gaps;
} run;

/* Whether the rows all touch, or the same blank lines follow each. */
static bool is_even(const run *rows) {
    return rows->gaps == 0 || rows->ties + 1 == rows->height;
}

/* Whether the size is that of so many of the run's rows. */
static bool fits(const ts_number_line *size, const run *rows, int32_t height) {
    return ts_size_fits(size, height, rows->first.width);
}

/* Whether the row, under this size, holds two boards side by side. */
static bool holds_two(const ts_parser *parser, const ts_number_line *size, ts_row row) {
    return row.marks & TS_TWIN ||
           (parser->two_boards && row.marks & TS_PARTED && ts_height_for(size, row.width / 2) &&
            (size->value[1] == row.width / 2 || !ts_height_for(size, row.width)));
}

int64_t ts_height_under(const ts_parser *parser, const ts_number_line *size, ts_row row) {
    return ts_height_for(size, holds_two(parser, size, row) ? row.width / 2 : row.width);
}

/* ---- Runs ---- */

/* Refuses a row that touches the run and is unlike it, unless it is the next size or the end marker
 * after boards that have a size. */
static toyshift_status check_touching(ts_parser *parser, const run *rows, ts_row row) {
    ts_sheet *sheet = &parser->sheet;
    const ts_number_line numbers = *ts_numbers_of(sheet, row);
    const ts_row first = rows->first;
    ts_row below = {0};
    if (numbers.count && parser->layout.size.count) {
        TS_TRY(ts_peek_row(sheet, rows->top + (size_t)rows->height + 1, TS_FIRM_GAP, &below));
        if (numbers.value[0] ? ts_height_under(parser, &numbers, below) > 0
                             : !below.line || below.gap == TS_FIRM_GAP)
            return TOYSHIFT_OK;
    }
    if (row.width == 0)
        return ts_refuse_numbers(sheet, &numbers, below.line ? rows->height : 0, first.width);
    if ((row.marks ^ first.marks) & (TS_TWIN | TS_PACKED) && row.width > 1 && first.width > 1)
        return TS_REFUSE(sheet, row.line,
                         "this row is not spaced as line %" PRId64 " is; a space parts two cells "
                         "or two boards, and is no empty cell",
                         first.line);
    const int32_t extra = row.width - first.width, amount = extra < 0 ? -extra : extra;
    return ts_fail_at(sheet->source, row.line, ts_column_in(row, ts_min(row.width, first.width)),
                      "this row is %d cell%s %s: it has %d, and line %" PRId64 " has %d", amount,
                      ts_plural(amount), extra < 0 ? "short" : "too long", row.width, first.line,
                      first.width);
}

static void note_gap(run *rows, uint8_t gap) {
    if (gap > rows->widest) {
        rows->widest = gap;
        rows->widest_at = rows->height;
        rows->ties = 0;
    }
    rows->ties += gap == rows->widest;
    rows->gaps++;
}

/* Takes at most `most` rows, unless that is 0. */
static toyshift_status read_run(ts_parser *parser, size_t top, int64_t most, run *rows) {
    ts_sheet *sheet = &parser->sheet;
    const int reach = sheet->alone ? TS_FIRM_GAP - 1 : TS_TOUCHING;
    const size_t end = most > 0 && most <= 2 * TOYSHIFT_MAX_CELLS ? top + (size_t)most : SIZE_MAX;
    const ts_row first = sheet->rows[top];
    *rows = (run){first, top, 1, first.marks};
    for (size_t at = top + 1; at < end; at++, rows->height++) {
        if (at == sheet->row_count)
            TS_TRY(ts_read_rows(sheet, end, reach));
        if (at == sheet->row_count || sheet->rows[at].gap > reach)
            break;
        const ts_row row = sheet->rows[at];
        const bool alike = ts_are_alike(row, first);
        if (!alike && row.gap)
            break;
        if (ts_margin_of(row) != ts_margin_of(first) &&
            (alike || !ts_numbers_of(sheet, row)->count))
            return ts_fail_at(sheet->source, row.line, 1, TS_UNEVEN_MARGIN);
        if (!alike)
            return check_touching(parser, rows, row);
        rows->marks &= row.marks;
        if (row.gap)
            note_gap(rows, row.gap);
    }
    return TOYSHIFT_OK;
}

/* Whether more of the puzzle comes after its first run, within a gap of `reach`. A line that reads
 * as numbers is part of it only above a row, as another row or as the target's size. */
static toyshift_status goes_on(ts_parser *parser, const run *rows, int reach, bool *more) {
    ts_sheet *sheet = &parser->sheet;
    ts_row next, below;
    TS_TRY(ts_peek_row(sheet, (size_t)rows->height, reach, &next));
    const ts_number_line numbers = *ts_numbers_of(sheet, next);
    const bool alike = ts_are_alike(next, rows->first);
    *more = next.width > 0 &&
            (next.marks & TS_TARGET_LABEL || (!numbers.count && (alike || !rows->gaps)));
    if (*more || !(alike || (parser->two_boards && fits(&numbers, rows, rows->height))))
        return TOYSHIFT_OK;
    TS_TRY(ts_peek_row(sheet, (size_t)rows->height + 1, TS_FIRM_GAP, &below));
    *more = ts_are_alike(below, rows->first) ||
            (alike && !next.gap && numbers.value[0] && !ts_height_under(parser, &numbers, below));
    return TOYSHIFT_OK;
}

static toyshift_status refuse_gaps(const ts_parser *parser, int32_t gaps) {
    const ts_sheet *sheet = &parser->sheet;
    return ts_suggest_batch(sheet, TS_REFUSE(sheet, 0, "there are %d boards, not %d", gaps + 1,
                                             parser->two_boards ? 2 : 1));
}

/* Makes board `index` of the rows from `top` on. It is the first of `across` that share them. */
static toyshift_status draw(ts_parser *parser, int index, size_t top, int32_t height,
                            int32_t across) {
    const ts_sheet *sheet = &parser->sheet;
    const ts_number_line *size = &parser->layout.size;
    const ts_row first = sheet->rows[top];
    const int32_t width = first.width / across;
    parser->boards[index] =
        (ts_drawing){sheet, top, ts_first_cell_of(sheet, top), height, width, across > 1};
    parser->used = top + (size_t)height;
    if ((int64_t)height * width > TOYSHIFT_MAX_CELLS)
        return ts_locate(sheet->source, first.line, 0,
                         ts_check_shape(sheet->source->env, height, width));
    if (height == 1 && first.marks & TS_WRAPPED)
        return TS_REFUSE(sheet, first.line,
                         "these brackets could hold one row or several; "
                         "put each row in brackets of its own");
    if (first.marks & TS_TWIN && across == 1)
        return TS_REFUSE(sheet, first.line, "two boards stand side by side here, where one is due");
    if (index == 0 && size->count && !ts_size_fits(size, height, width))
        return ts_refuse_numbers(sheet, size, height, width);
    return TOYSHIFT_OK;
}

/* ---- The start, and then the target in a run of its own ---- */

/* Whether the run can be one of two boards. It may have blank lines after every row; or, if its
 * shape is known, the puzzle's one `stray` blank line. */
static bool is_board(const ts_parser *parser, const run *rows, bool stray) {
    const ts_number_line *size = &parser->layout.size;
    const bool known =
        size->count ? fits(size, rows, rows->height) : rows->height == rows->first.width;
    return rows->gaps == 0 || rows->gaps + 1 == rows->height || (rows->gaps == 1 && stray && known);
}

static toyshift_status read_apart(ts_parser *parser, const run *start) {
    ts_sheet *sheet = &parser->sheet;
    ts_file_layout *layout = &parser->layout;
    const size_t top = (size_t)start->height;
    if (!is_board(parser, start, true))
        return refuse_gaps(parser, start->gaps);
    TS_TRY(draw(parser, 0, 0, start->height, 1));
    ts_row next;
    TS_TRY(ts_peek_row(sheet, top, TS_FIRM_GAP, &next));
    if (!next.line)
        return start->gaps ? refuse_gaps(parser, start->gaps)
                           : TS_REFUSE(sheet, start->first.line,
                                       "there is no target: a blank line must come between the "
                                       "two boards");
    layout->target_had_title = next.gap == TS_FIRM_GAP && !(next.marks & TS_TARGET_LABEL);
    const ts_number_line size = *ts_numbers_of(sheet, next);
    const bool sized = fits(&size, start, start->height);
    if (next.width == 0 || (sized && !ts_are_alike(next, start->first))) {
        ts_remove_numbers(sheet, top);
        TS_TRY(ts_peek_row(sheet, top, TS_FIRM_GAP, &next));
        if (next.width == 0 || !sized)
            return ts_refuse_numbers(sheet, &size, next.width ? start->height : 0,
                                     start->first.width);
        layout->size = layout->size.count ? layout->size : size;
    }
    run target;
    TS_TRY(read_run(parser, top, layout->size.count ? start->height : 0, &target));
    if (!is_board(parser, &target, start->gaps == 0))
        return refuse_gaps(parser, start->gaps + 1 + target.gaps);
    return draw(parser, 1, top, target.height, 1);
}

/* ---- The start above the target, in one run ---- */

/* Whether the size parts the run into boards of this height. After a puzzle with no size, one
 * number may be that puzzle's answer, so it parts nothing. Nor is it the length of two single rows
 * if it has meant squares before, or if a label such as "Start" stands above both. */
static bool size_cuts(const ts_file_layout *layout, const run *rows, int32_t height) {
    const bool as_length = height == 1 && rows->first.width > 1;
    const bool doubtful =
        (layout->done > 0 && !layout->last_size_line) ||
        (as_length && (layout->one_number == TS_SQUARE_SIDE || rows->first.marks & TS_LABEL));
    return fits(&layout->size, rows, height) && (layout->size.count == 2 || !doubtful);
}

/* The height of the start, or 0 if nothing shows where the target begins. */
static int32_t find_split(const ts_parser *parser, const run *rows) {
    const int32_t half = rows->height / 2;
    if (rows->gaps == 1 || (rows->gaps + 1 == rows->height && rows->ties == 1))
        return rows->widest_at;
    const bool one_stray = rows->gaps == 2 && parser->sheet.rows[half].gap;
    const bool halves = parser->layout.size.count
                            ? size_cuts(&parser->layout, rows, half)
                            : parser->sheet.alone && half == rows->first.width;
    return rows->height % 2 == 0 && halves && (is_even(rows) || one_stray) ? half : 0;
}

static toyshift_status refuse_two_ways(const ts_parser *parser, const char *other_way,
                                       const char *cure) {
    return TS_REFUSE(&parser->sheet, parser->sheet.rows->line,
                     "these rows could be %s, or one above the other; %s says which", other_way,
                     cure);
}

/* A size such as 4 2 over four rows of four cells would also fit two boards side by side. */
static toyshift_status draw_split(ts_parser *parser, const run *rows, int32_t split) {
    ts_file_layout *layout = &parser->layout;
    const ts_number_line *size = &layout->size;
    if (size->count && rows->gaps == 0) {
        if (!(rows->marks & TS_PACKED) && 2 * split == rows->first.width && size->count == 2 &&
            (rows->marks & TS_PARTED || size->value[0] == rows->first.width))
            return refuse_two_ways(parser, "two boards side by side", "a blank line between them");
        layout->cut_line = layout->cut_line ? layout->cut_line : size->line;
        if (size->count == 1 && split < size->value[0])
            layout->one_number = TS_ROW_LENGTH;
    }
    TS_TRY(draw(parser, 0, 0, split, 1));
    return draw(parser, 1, (size_t)split, rows->height - split, 1);
}

/* ---- Both boards in the same rows, or the whole puzzle on one ---- */

static toyshift_status draw_side_by_side(ts_parser *parser, const run *rows) {
    const ts_sheet *sheet = &parser->sheet;
    if (rows->gaps && !(is_even(rows) && parser->layout.size.count))
        return ts_suggest_batch(
            sheet, TS_REFUSE(sheet, rows->first.line,
                             "these rows could be boards with a space in each row, which packed "
                             "cells must not have, or several puzzles with their boards side by "
                             "side"));
    TS_TRY(draw(parser, 0, 0, rows->height, 2));
    /* The target's cells are gathered in the puzzle's memory, and put back after the start's. */
    const size_t width = (size_t)parser->boards->width, size = width * (size_t)rows->height;
    TS_TRY(ts_reserve(sheet->source->env, &parser->composer.cells, size));
    ts_symbol *target = parser->composer.cells.data;
    for (size_t at = 0; at < size; at += width) {
        memcpy(target + at, sheet->symbols + 2 * at + width, width);
        memmove(sheet->symbols + at, sheet->symbols + 2 * at, width);
    }
    memcpy(sheet->symbols + size, target, size);
    parser->boards[1] = parser->boards[0];
    parser->boards[1].offset = size;
    return TOYSHIFT_OK;
}

/* Whether the first run has such a cell, from row `top` up to `end`. */
static bool has_cell(const ts_sheet *sheet, int32_t top, int32_t end, int flag) {
    const size_t width = (size_t)sheet->rows->width;
    return memchr(sheet->symbols + (size_t)top * width, TS_A_CELL | flag,
                  (size_t)(end - top) * width);
}

/* Where the symbols name cells that may end either way, a lone board with one needs no target. */
static bool needs_no_target(const ts_parser *parser, const run *rows, int32_t split) {
    const ts_sheet *sheet = &parser->sheet;
    return sheet->alone && sheet->legend.named_flags & TOYSHIFT_EITHER && is_even(rows) &&
           rows->gaps != 1 && !fits(&parser->layout.size, rows, split) &&
           has_cell(sheet, 0, rows->height, TOYSHIFT_EITHER);
}

/* Its halves could be two boards instead if the lower one has all such cells, and a toy. */
static toyshift_status draw_lone(ts_parser *parser, const run *rows, int32_t split) {
    if (split && !has_cell(&parser->sheet, 0, split, TOYSHIFT_EITHER) &&
        has_cell(&parser->sheet, split, rows->height, TOYSHIFT_START))
        return refuse_two_ways(parser, "one board with the whole puzzle", "a size line");
    return draw(parser, 0, 0, rows->height, 1);
}

/* ---- Which of them ---- */

static toyshift_status read_two_boards(ts_parser *parser, const run *rows) {
    const ts_sheet *sheet = &parser->sheet;
    const ts_number_line *size = &parser->layout.size;
    const bool sized = fits(size, rows, rows->height);
    if (rows->marks & TS_TWIN || (holds_two(parser, size, rows->first) && is_even(rows) && !sized))
        return draw_side_by_side(parser, rows);

    const int32_t split = find_split(parser, rows);
    const bool parted = rows->marks & TS_PARTED && !size->count && rows->gaps == 0;
    const bool lone = needs_no_target(parser, rows, split);
    bool apart = !split && !parted && !lone;
    if (!apart && (sized || !size->count) && is_board(parser, rows, true))
        TS_TRY(goes_on(parser, rows, TS_FIRM_GAP, &apart));
    /* In a batch, what seems to be the target may be the next puzzle. */
    if (apart && split && !sheet->alone && sheet->rows[2].width == 0 &&
        ts_numbers_of(sheet, sheet->rows[2])->count == 1)
        return TS_REFUSE(sheet, size->line,
                         "this 2 could be the side of square boards, or the length of boards of "
                         "one row; write 2 2 or 1 2");
    if (apart)
        TS_TRY(read_apart(parser, rows));
    if (parted && (apart ? !sheet->alone : split > 0))
        return refuse_two_ways(parser, "two boards side by side", "a size line");
    if (apart)
        return TOYSHIFT_OK;
    return parted ? draw_side_by_side(parser, rows)
           : lone ? draw_lone(parser, rows, split)
                  : draw_split(parser, rows, split);
}

/* A first number that is not the size of the first board is the count of puzzles. Where it is the
 * size of the first rows, only what follows them shows that they are not part of a taller board. */
static toyshift_status read_first_run(ts_parser *parser, run *rows) {
    ts_file_layout *layout = &parser->layout;
    ts_number_line *size = &layout->size;
    if (size->count == 1 && layout->one_number == TS_ROW_LENGTH)
        *size = (ts_number_line){2, {1, size->value[1]}, size->line};
    const ts_row first = parser->sheet.rows[0];
    const bool stacked = parser->two_boards && !holds_two(parser, size, first);
    const int64_t height = ts_height_under(parser, size, first);
    TS_TRY(read_run(parser, 0, stacked ? 2 * height : height, rows));
    if (!ts_may_be_count(layout) || (parser->sheet.alone && size->value[0] > 1))
        return TOYSHIFT_OK;

    const bool one = height && (rows->height == 1 || rows->height == height);
    const bool two = stacked && find_split(parser, rows);
    bool more = false;
    if (stacked ? two && !one : rows->height == height)
        TS_TRY(goes_on(parser, rows, stacked ? TS_FIRM_GAP : TS_TOUCHING, &more));
    if ((one || two) && !more && size->value[0] > 1)
        return TOYSHIFT_OK;
    layout->count = *size;
    size->count = 0;
    return read_run(parser, 0, 0, rows);
}

toyshift_status ts_read_boards(ts_parser *parser) {
    const ts_sheet *sheet = &parser->sheet;
    ts_file_layout *layout = &parser->layout;
    const ts_drawing *start = &parser->boards[0];
    const ts_number_line top = *ts_numbers_of(sheet, sheet->rows[0]);
    parser->boards[1].sheet = NULL;
    layout->target_had_title = false;
    run rows;
    TS_TRY(read_first_run(parser, &rows));
    /* Where one row may be a whole puzzle, only a size can show that blank lines mean nothing. */
    if (!parser->two_boards && rows.gaps &&
        !(is_even(&rows) && (layout->size.count || parser->paired)))
        return refuse_gaps(parser, rows.gaps);
    TS_TRY(parser->two_boards ? read_two_boards(parser, &rows)
                              : draw(parser, 0, 0, rows.height, 1));
    if (layout->size.count == 1 && start->height > 1)
        layout->one_number = TS_SQUARE_SIDE;
    /* Digits that are named as symbols can make a size read as a row. */
    if (!layout->size.count && top.count == 2 &&
        ts_size_fits(&top, start->height - 1, start->width))
        return TS_REFUSE(sheet, top.line,
                         "this could be a row, or the size of the rows below it; write the board's "
                         "size in the form 2x2");
    return TOYSHIFT_OK;
}
