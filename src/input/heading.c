#include "input/heading.h"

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
    return TS_REFUSE(reader, size->line,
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
    const int64_t meant = numbers->meant_width;
    if (meant > 0 && (meant == width || numbers->value[0] < 0 || (height == 0 && meant > 1)))
        return ts_refuse_as_row(reader, numbers);
    if (height == 0)
        return TS_REFUSE(reader, numbers->line, "no board follows this size; %s",
                         numbers->count == 2 ? "boards side by side need two spaces between them"
                                             : "an answer needs a title above it");
    return TS_REFUSE(reader, numbers->line,
                     "this line gives the size %" PRId64 "x%" PRId64 ", but the board is %" PRId64
                     "x%" PRId64,
                     numbers->value[0], numbers->value[1], height, width);
}

toyshift_status ts_check_first_row(const ts_drawing *board) {
    const ts_row top = ts_drawn_row(board, 0);
    const ts_number_line *numbers = ts_numbers_of(board->reader, top);
    if (numbers->count < 2 || !ts_size_fits(numbers, board->height - 1, board->width))
        return TOYSHIFT_OK;
    return TS_REFUSE(board->reader, top.line,
                     "this could be a row, or the size of the rows below it; write the board's "
                     "size in the form 2x2");
}

void ts_remove_numbers(ts_row_reader *reader, size_t index) {
    ts_sheet *sheet = &reader->cutter.sheet;
    const uint8_t named = sheet->rows[index].marks & TS_NAMED;
    ts_sheet_remove(sheet, index, 1);
    ts_row *below = index < sheet->row_count ? &sheet->rows[index] : &sheet->next;
    if (!(below->marks & TS_NAMED))
        below->marks |= named;
}

/* ---- A row, or numbers? ---- */

typedef struct {
    ts_row_reader *reader;
    ts_outline *outline; /* its size is the last line of numbers so far */
    size_t top;
    bool answer; /* the last line of numbers may be a sample's answer */
} heading;

static bool is_finished(const ts_outline *outline) {
    return outline->end_line || (outline->done > 0 && !outline->batch) ||
           (outline->count.count && outline->batch && outline->done == outline->count.value[0]);
}

static bool are_alike(ts_row row, ts_row other) {
    return row.width == other.width && !((row.marks ^ other.marks) & TS_TWIN);
}

/* A row that stands alone may be a whole puzzle, and then nothing more must be waited for. */
static bool may_be_whole(const heading *h, ts_row row) {
    const ts_outline *outline = h->outline;
    if (!outline->batch || (outline->boards == 2 && !(row.marks & TS_TWIN)))
        return false;
    if (outline->paired || row.marks & TS_TWIN)
        return outline->paired || (outline->done > 0 && outline->last.stride > outline->last.width);
    const ts_sheet *sheet = &h->reader->cutter.sheet;
    const ts_symbol *cells = sheet->symbols + ts_sheet_offset(sheet, h->top);
    int flags = 0;
    for (int32_t i = 0; i < row.width; i++)
        flags |= cells[i];
    return flags & TOYSHIFT_START && flags & TOYSHIFT_TARGET;
}

/* Whether the row is under a title, or in a column of answers that one title heads. */
static bool is_titled(const heading *h, ts_row row) {
    const bool no_row = row.width == 0 || (h->outline->batch && is_finished(h->outline));
    return row.gap == TS_FIRM_GAP || (h->answer && row.gap == TS_TOUCHING && no_row);
}

/* A number under a title is an answer if a gap parts it from the board below, unless that board
 * must have a size. */
static bool follows_answer(const heading *h, ts_row row) {
    return h->answer && (h->outline->cut_line ? row.gap == TS_FIRM_GAP : row.gap != TS_TOUCHING);
}

static bool is_sized(const heading *h, ts_row row) {
    return !follows_answer(h, row) && ts_height_under(h->reader, &h->outline->size, row);
}

static bool is_like_last_board(const ts_outline *outline, ts_row row) {
    return outline->last.height == 1 && outline->last.stride == row.width;
}

/* may_count, may_answer and may_end are about a row that also reads as these numbers, and the row
 * after it. */

static bool may_count(const heading *h, const ts_number_line *numbers, ts_row row, ts_row next) {
    const ts_outline *outline = h->outline;
    if (outline->done > 0 || outline->size.count || outline->count.count || numbers->count != 1 ||
        numbers->value[0] < 1 || !next.line)
        return false;
    const ts_number_line *size = ts_numbers_of(h->reader, next);
    if (!outline->batch && row.width > 1 && size->meant_width == row.width)
        return false;
    if (next.width == 0) /* the size of a puzzle, unless it is that of this row's target */
        return !next.gap || row.width == 1 || size->count == 1 || !ts_size_fits(size, 1, row.width);
    return outline->batch || numbers->value[0] == 1;
}

/* Whether a title is above the row, though none was between the last start and its target. */
static bool is_set_apart(const ts_outline *outline, ts_row next) {
    return next.gap == TS_FIRM_GAP && !(next.marks & TS_NAMES_TARGET) && outline->boards == 2 &&
           outline->done > 0 && !outline->last_target_titled;
}

static bool may_answer(const heading *h, const ts_number_line *numbers, ts_row row, ts_row next) {
    const ts_outline *outline = h->outline;
    if (outline->done == 0 || outline->paired || numbers->count != 1 || !is_titled(h, row) ||
        (h->answer && row.gap) || row.marks & TS_NAMED)
        return false;
    if (next.line && !next.gap && !ts_numbers_of(h->reader, next)->count)
        return false;
    return !is_like_last_board(outline, row) || is_set_apart(outline, next) ||
           (next.line && next.width == 0 && outline->last_size_line);
}

static bool may_end(const heading *h, const ts_number_line *numbers, ts_row row, ts_row next) {
    const ts_outline *outline = h->outline;
    if (numbers->value[0] != 0 || outline->done == 0 || outline->paired ||
        (next.line && (next.gap != TS_FIRM_GAP || is_sized(h, row))))
        return false;
    return are_alike(row, next)
               ? outline->last_size_line && row.gap != TS_FIRM_GAP && !(next.marks & TS_NAMED)
               : outline->last_size_line || !is_like_last_board(outline, row);
}

/* Two rows that are alike begin a puzzle, unless a third shows that the second is a size, or the
 * top of a taller board. */
static toyshift_status ask_third_row(const heading *h, ts_row next, bool *is_numbers) {
    const ts_number_line size = *ts_numbers_of(h->reader, next);
    const bool may_be_marker = size.count && size.value[0] == 0 && h->outline->last_size_line;
    ts_row third = {0};
    if (next.gap ? h->outline->boards == 2 : size.count > 0)
        TS_TRY(ts_peek_row(h->reader, h->top + 2, TS_TOUCHING, &third));
    *is_numbers = next.gap ? third.width > 0
                           : !are_alike(next, third) && ts_height_under(h->reader, &size, third);
    if (!*is_numbers && may_be_marker && next.gap && next.gap != TS_FIRM_GAP)
        return TS_REFUSE(h->reader, next.line,
                         "this could be the end marker after an answer, or the target of a puzzle "
                         "with no size line; remove the one, or add the other");
    return TOYSHIFT_OK;
}

/* Tells a row from a line of numbers: by the count and sizes so far, or else by the next row. */
static toyshift_status judge_row(const heading *h, ts_row row, bool *is_numbers) {
    const ts_outline *outline = h->outline;
    const ts_number_line *numbers = ts_numbers_of(h->reader, row);
    *is_numbers = numbers->count > 0;
    if (!*is_numbers || row.width == 0 || (h->answer && is_finished(outline)))
        return TOYSHIFT_OK;
    const bool sized = is_sized(h, row);
    if (is_finished(outline) || outline->cut_line || (sized && outline->size.count == 2)) {
        *is_numbers = !sized;
        return TOYSHIFT_OK;
    }

    ts_row next;
    const bool whole = may_be_whole(h, row);
    TS_TRY(ts_peek_row(h->reader, h->top + 1, whole ? TS_TOUCHING : TS_FIRM_GAP, &next));
    *is_numbers = false;
    /* Most puzzles of a batch leave here. */
    const bool untitled = row.gap != TS_FIRM_GAP && next.gap != TS_FIRM_GAP && !h->answer;
    if (next.line ? are_alike(row, next) && untitled && outline->done > 0 && !(row.marks & TS_TWIN)
                  : whole)
        return TOYSHIFT_OK;
    numbers = ts_numbers_of(h->reader, row);
    const bool has_place = may_count(h, numbers, row, next) || may_answer(h, numbers, row, next);
    *is_numbers = may_end(h, numbers, row, next) || (has_place && is_set_apart(outline, next));
    if (are_alike(row, next) && !(row.marks & TS_TWIN && next.gap))
        return has_place && !*is_numbers ? ask_third_row(h, next, is_numbers) : TOYSHIFT_OK;
    /* A lone "10 10" is a size even where it fits nothing: a wider space makes it two boards. */
    *is_numbers |= has_place || ts_height_under(h->reader, numbers, next) ||
                   (row.marks & (TS_TWIN | TS_PARTED)) == TS_TWIN;
    return TOYSHIFT_OK;
}

/* ---- What the numbers declare ---- */

static bool say_the_same(const ts_number_line *first, const ts_number_line *second) {
    return first->count >= second->count &&
           ts_height_for_width(first, second->value[1]) == second->value[0];
}

static toyshift_status refuse_after_end(const heading *h, ts_row row) {
    return TS_REFUSE(h->reader, row.line, "this comes after the end marker on line %" PRId64,
                     h->outline->end_line);
}

/* Takes a size, an answer or an end marker. If another size came just before, it was the count. */
static toyshift_status take_numbers(heading *h, ts_row row) {
    ts_outline *outline = h->outline;
    const ts_number_line *numbers = ts_numbers_of(h->reader, row);
    if (outline->size.count && !h->answer && !say_the_same(&outline->size, numbers)) {
        if (!ts_may_be_count(outline))
            return ts_refuse_numbers(h->reader, &outline->size, 0, 0);
        outline->count = outline->size;
    }
    h->answer = outline->done > 0 && numbers->count == 1 && is_titled(h, row);
    if (!h->answer && outline->end_line)
        return refuse_after_end(h, row);
    outline->size = *numbers;
    if (h->answer)
        h->reader->cutter.sheet.rows[h->top].marks = 0;
    if (!h->answer && numbers->value[0] == 0) {
        outline->end_line = numbers->line;
        outline->size.count = 0;
    }
    ts_remove_numbers(h->reader, h->top);
    return TOYSHIFT_OK;
}

static toyshift_status check_end(const heading *h) {
    const ts_outline *outline = h->outline;
    if (outline->size.count && !h->answer)
        return ts_refuse_numbers(h->reader, &outline->size, 0, 0);
    if (outline->count.count && outline->count.value[0] != outline->done)
        return TS_REFUSE(h->reader, outline->count.line,
                         "this line gives a count of %" PRId64 " puzzles, but there %s %" PRId64,
                         outline->count.value[0], outline->done == 1 ? "is" : "are", outline->done);
    return TOYSHIFT_END;
}

/* Whether a puzzle may begin with this row. */
static toyshift_status check_beginning(const heading *h, ts_row row, bool after_numbers) {
    const ts_outline *outline = h->outline;
    if (outline->last_size_line && !after_numbers && row.gap == TS_TOUCHING)
        return TS_REFUSE(h->reader, row.line,
                         "this row is one more than the size on line %" PRId64 " allows",
                         outline->last_size_line);
    if (!is_finished(outline) && (outline->size.count || !outline->cut_line))
        return TOYSHIFT_OK;
    if (after_numbers && outline->size.meant_width == row.width && row.gap == TS_TOUCHING &&
        !is_sized(h, row))
        return ts_refuse_as_row(h->reader, &outline->size);
    if (outline->end_line)
        return refuse_after_end(h, row);
    if (!outline->batch)
        return ts_suggest_batch(h->reader->cutter.sheet.source,
                                TS_REFUSE(h->reader, row.line, "there is more than one %s",
                                          outline->paired ? "board" : "puzzle"));
    if (is_finished(outline))
        return TS_REFUSE(h->reader, row.line,
                         "this puzzle is one more than the count on line %" PRId64 " allows",
                         outline->count.line);
    return TS_REFUSE(h->reader, row.line,
                     "this board needs a size line, since the size on line %" PRId64
                     " parted two boards that touch",
                     outline->cut_line);
}

toyshift_status ts_read_heading(ts_row_reader *reader, ts_outline *outline, size_t top) {
    heading h = {reader, outline, top};
    outline->size.count = 0;
    for (bool after_numbers = false;; after_numbers = true) {
        ts_row row;
        bool is_numbers = false;
        TS_TRY(ts_peek_row(reader, top, TS_FIRM_GAP, &row));
        if (!row.line)
            return check_end(&h);
        TS_TRY(judge_row(&h, row, &is_numbers));
        if (is_numbers) {
            TS_TRY(take_numbers(&h, row));
            continue;
        }
        if (follows_answer(&h, row))
            outline->size.count = 0;
        return check_beginning(&h, row, after_numbers);
    }
}
