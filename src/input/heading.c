/* The lines of numbers between puzzles: a count, a size, a sample's answer and an end marker.
 *
 * A line such as "10" or "0 0" also reads as a row. It is numbers only where the grammar has a
 * place for them, and it makes no board with what follows. */
#include "input/parser.h"

#include <inttypes.h>

static bool is_finished(const ts_file_layout *layout) {
    return layout->end_line || (layout->count.count && layout->done == layout->count.value[0]);
}

/* Whether the row is under a title, or in a column of answers that one title heads. */
static bool is_titled(const ts_file_layout *layout, ts_row row) {
    return row.gap == TS_FIRM_GAP ||
           (layout->may_be_answer && !row.gap && (row.width == 0 || is_finished(layout)));
}

/* A number under a title is an answer if a gap parts it from the row below. Where that row needs a
 * size, only another title does. */
static bool follows_answer(const ts_file_layout *layout, ts_row row) {
    return layout->may_be_answer && row.gap >= (layout->cut_line ? TS_FIRM_GAP : 1);
}

static bool is_sized(const ts_parser *parser, ts_row row) {
    return !follows_answer(&parser->layout, row) &&
           ts_height_under(parser, &parser->layout.size, row);
}

/* ---- A row, or numbers? `row` is the line in doubt, and `next` the row after it ---- */

/* Whether the row by itself may be this input's part of a puzzle, so that a batch must not wait. */
static bool may_be_whole(const ts_parser *parser, ts_row row) {
    const ts_sheet *sheet = &parser->sheet;
    if (sheet->alone || parser->two_boards != ((row.marks & TS_TWIN) != 0))
        return false;
    if (parser->two_boards)
        return parser->boards->beside; /* as the last puzzle was */
    const ts_symbol *cells = sheet->symbols + ts_first_cell_of(sheet, parser->used);
    int flags = 0;
    for (int32_t i = 0; i < row.width; i++)
        flags |= cells[i];
    return parser->paired || (flags & TOYSHIFT_START && flags & TOYSHIFT_TARGET);
}

/* Whether the grammar has a place for the numbers as a count, an answer or an end marker. */
static bool has_place(const ts_parser *parser, const ts_number_line *numbers, ts_row row,
                      ts_row next) {
    const ts_file_layout *layout = &parser->layout;
    if (layout->done == 0) {
        /* Alone, a larger count is taken only above a size, for a message that names the batch. */
        const bool above_size =
            next.width == 0 && ts_numbers_of(&parser->sheet, next)->meant_width != row.width;
        return !layout->size.count && numbers->count == 1 && numbers->value[0] > 0 && next.line &&
               (!parser->sheet.alone || numbers->value[0] == 1 || above_size);
    }
    /* After a board of one such row, with no size, it is more likely the start of another. */
    const bool likely_row = parser->boards->height == 1 && parser->boards->width == row.width &&
                            !parser->boards->beside && !layout->last_size_line;
    const bool answer = numbers->count == 1 && row.gap == TS_FIRM_GAP && !layout->may_be_answer &&
                        !(likely_row && (layout->target_had_title || !next.line));
    const bool marker =
        numbers->value[0] == 0 && (!next.line || next.gap == TS_FIRM_GAP) && !likely_row;
    return (answer || marker) && !parser->paired && !(row.marks & TS_LABEL) &&
           !(marker && next.line && is_sized(parser, row));
}

static toyshift_status refuse_doubt(const ts_parser *parser, ts_row row) {
    return TS_REFUSE(&parser->sheet, row.line,
                     "this could be %s, or a start of one row; give every puzzle a size line",
                     parser->layout.done ? "an answer" : "a count");
}

/* Numbers that have a place still begin a puzzle if a row like them comes next, unless that row is
 * a size, the top of a taller board, or under a title where no target was before. */
static toyshift_status judge_by_like_row(ts_parser *parser, ts_row row, ts_row next,
                                         bool *is_numbers) {
    const ts_file_layout *layout = &parser->layout;
    const ts_number_line below = *ts_numbers_of(&parser->sheet, next);
    const bool set_apart = next.gap == TS_FIRM_GAP && !(next.marks & TS_TARGET_LABEL) &&
                           layout->done > 0 && !layout->target_had_title;
    *is_numbers = set_apart || (row.marks & TS_PACKED && below.count == 2 && below.value[0] > 0);
    if (*is_numbers || (!next.gap && !below.count))
        return TOYSHIFT_OK;
    const bool may_end = below.count && below.value[0] == 0 && layout->done &&
                         !layout->count.count && next.gap && next.gap < TS_FIRM_GAP;
    ts_row third;
    TS_TRY(ts_peek_row(&parser->sheet, parser->used + 2, may_end ? TS_FIRM_GAP : 0, &third));
    *is_numbers = next.gap ? third.width > 0 && !third.gap
                           : !ts_are_alike(next, third) && ts_height_under(parser, &below, third);
    return may_end && !third.line ? refuse_doubt(parser, row) : TOYSHIFT_OK;
}

/* In "10", a gap and "1 2", the size is that of a puzzle after a count or an answer if two boards
 * follow it, and else that of a target. With a gap between those two, it may be either. */
static toyshift_status judge_by_size(ts_parser *parser, ts_row row, bool *is_numbers) {
    *is_numbers = parser->layout.last_size_line != 0;
    if (*is_numbers || parser->sheet.alone)
        return TOYSHIFT_OK;
    ts_row below;
    TS_TRY(ts_peek_row(&parser->sheet, parser->used + 2, TS_FIRM_GAP, &below));
    TS_TRY(ts_peek_row(&parser->sheet, parser->used + 3, TS_FIRM_GAP, &below));
    *is_numbers =
        ts_are_alike(row, below) || (below.line && !below.width && below.gap < TS_FIRM_GAP);
    return *is_numbers && below.gap ? refuse_doubt(parser, row) : TOYSHIFT_OK;
}

static toyshift_status judge_row(ts_parser *parser, ts_row row, bool *is_numbers) {
    ts_sheet *sheet = &parser->sheet;
    const ts_file_layout *layout = &parser->layout;
    const ts_number_line numbers = *ts_numbers_of(sheet, row);
    const bool over = is_finished(layout) || (sheet->alone && layout->done > 0 &&
                                              (!parser->paired || layout->last_size_line));
    const bool sized = is_sized(parser, row) && !(layout->may_be_answer && over);
    *is_numbers = numbers.count && !sized;
    if (!numbers.count || row.width == 0 || over || layout->cut_line ||
        (sized && layout->size.count == 2))
        return TOYSHIFT_OK;

    ts_row next;
    const bool whole = may_be_whole(parser, row);
    TS_TRY(ts_peek_row(sheet, parser->used + 1, whole ? TS_TOUCHING : TS_FIRM_GAP, &next));
    *is_numbers = false;
    if (whole && !next.line)
        return TOYSHIFT_OK;
    const bool placed = has_place(parser, &numbers, row, next);
    if (ts_are_alike(row, next) && !(row.marks & TS_TWIN && next.gap))
        return placed ? judge_by_like_row(parser, row, next, is_numbers) : TOYSHIFT_OK;
    const ts_number_line *below = ts_numbers_of(sheet, next);
    if (placed && parser->two_boards && next.gap && below->count == 2 &&
        (row.width > 1 || layout->done > 0) && ts_size_fits(below, 1, row.width))
        return judge_by_size(parser, row, is_numbers);
    /* "10 10" by itself is a size even where it fits nothing: a wider space makes it two boards. */
    *is_numbers = placed || ts_height_under(parser, &numbers, next) ||
                  (row.marks & (TS_TWIN | TS_PARTED)) == TS_TWIN;
    return TOYSHIFT_OK;
}

/* ---- What the numbers declare ---- */

static toyshift_status refuse_after_end(const ts_parser *parser, ts_row row) {
    return TS_REFUSE(&parser->sheet, row.line, "this comes after the end marker on line %" PRId64,
                     parser->layout.end_line);
}

/* Takes a size, an answer or an end marker. If another size came just before, it was the count. */
static toyshift_status take_numbers(ts_parser *parser, ts_row row) {
    ts_sheet *sheet = &parser->sheet;
    ts_file_layout *layout = &parser->layout;
    if (ts_may_be_count(layout))
        layout->count = layout->size;
    else if (layout->size.count && !layout->may_be_answer)
        return ts_refuse_numbers(sheet, &layout->size, 0, 0);
    layout->size = *ts_numbers_of(sheet, row);
    layout->may_be_answer = layout->done > 0 && layout->size.count == 1 && is_titled(layout, row);
    if (layout->may_be_answer) {
        sheet->rows[parser->used].marks = 0; /* "Final answer" labels no board */
    } else if (layout->end_line) {
        return refuse_after_end(parser, row);
    } else if (layout->size.value[0] == 0) {
        layout->end_line = row.line;
        layout->size.count = 0;
    }
    ts_remove_numbers(sheet, parser->used);
    return TOYSHIFT_OK;
}

static toyshift_status check_end(const ts_sheet *sheet, const ts_file_layout *layout) {
    if (layout->size.count && !layout->may_be_answer)
        return ts_refuse_numbers(sheet, &layout->size, 0, 0);
    if (layout->count.count && layout->count.value[0] != layout->done)
        return TS_REFUSE(sheet, layout->count.line,
                         "this line gives a count of %" PRId64 " puzzles, but there %s %" PRId64,
                         layout->count.value[0], layout->done == 1 ? "is" : "are", layout->done);
    return TOYSHIFT_END;
}

/* Whether a puzzle may begin with this row. */
static toyshift_status check_beginning(const ts_parser *parser, ts_row row, bool after_numbers) {
    const ts_sheet *sheet = &parser->sheet;
    const ts_file_layout *layout = &parser->layout;
    if (!row.gap && !after_numbers && layout->last_size_line)
        return TS_REFUSE(sheet, row.line,
                         "this row is one more than the size on line %" PRId64 " allows",
                         layout->last_size_line);
    if (!row.gap && after_numbers && layout->size.meant_width == row.width &&
        !is_sized(parser, row))
        return ts_refuse_numbers(sheet, &layout->size, 0, row.width);
    if (layout->end_line)
        return refuse_after_end(parser, row);
    if (sheet->alone && layout->done > 0)
        return ts_suggest_batch(sheet, TS_REFUSE(sheet, row.line, "there is more than one %s",
                                                 parser->paired ? "board" : "puzzle"));
    if (is_finished(layout))
        return TS_REFUSE(sheet, row.line,
                         "this puzzle is one more than the count on line %" PRId64 " allows",
                         layout->count.line);
    if (layout->cut_line && !layout->size.count)
        return TS_REFUSE(sheet, row.line,
                         "this board needs a size line, since the size on line %" PRId64
                         " parted two boards that touch",
                         layout->cut_line);
    return TOYSHIFT_OK;
}

toyshift_status ts_read_heading(ts_parser *parser) {
    ts_file_layout *layout = &parser->layout;
    layout->size.count = 0;
    layout->may_be_answer = false;
    for (bool after_numbers = false;; after_numbers = true) {
        ts_row row;
        bool is_numbers = false;
        TS_TRY(ts_peek_row(&parser->sheet, parser->used, TS_FIRM_GAP, &row));
        if (!row.line)
            return check_end(&parser->sheet, layout);
        TS_TRY(judge_row(parser, row, &is_numbers));
        if (!is_numbers && follows_answer(layout, row))
            layout->size.count = 0;
        if (!is_numbers)
            return check_beginning(parser, row, after_numbers);
        TS_TRY(take_numbers(parser, row));
    }
}
