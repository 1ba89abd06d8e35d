/* One puzzle after another. A board ends where its size says, or else at a gap, and nothing past a
 * puzzle's end is read unless it is needed to tell two readings apart. */
#include "input/puzzles.h"

/* Whether the row reads as an end marker, or as the size of the board below it. */
static toyshift_status heads_a_board(ts_row_reader *rows, size_t index, bool *heads) {
    const ts_number_line numbers = *ts_numbers_of(rows, rows->cutter.sheet.rows[index]);
    ts_row below = {0};
    if (numbers.count && numbers.value[0] > 0)
        TS_TRY(ts_peek_row(rows, index + 1, TS_FIRM_GAP, &below));
    *heads = numbers.count && (numbers.value[0] == 0 || ts_height_under(rows, &numbers, below));
    return TOYSHIFT_OK;
}

/* Finds the end of the rows that touch the one at `top`, taking at most `most` if that is not 0.
 * Only under a size may numbers touch them. */
static toyshift_status read_block(ts_row_reader *rows, size_t top, int64_t most, size_t *end) {
    const ts_sheet *sheet = &rows->cutter.sheet;
    const size_t limit = most > 0 && most <= 2 * TOYSHIFT_MAX_CELLS ? top + (size_t)most : SIZE_MAX;
    for (*end = top + 1; *end < limit; ++*end) {
        if (*end == sheet->row_count)
            TS_TRY(ts_read_rows(rows, limit, TS_TOUCHING));
        if (*end == sheet->row_count || sheet->rows[*end].gap)
            break;
        if (sheet->rows[*end].width == sheet->rows[top].width)
            continue;
        bool heads = false;
        if (most > 0)
            TS_TRY(heads_a_board(rows, *end, &heads));
        if (!heads && sheet->rows[*end].width == 0)
            return ts_refuse_as_row(rows, ts_numbers_of(rows, sheet->rows[*end]));
        return heads ? TOYSHIFT_OK : ts_check_rows(rows, top, *end + 1);
    }
    return TOYSHIFT_OK;
}

/* A number n and two rows of n cells are a length and two boards, unless the number may be a count
 * or the side of a 2x2 board, and a target follows. */
static toyshift_status is_length(ts_row_reader *rows, const ts_outline *outline, bool *length) {
    const ts_number_line *size = &outline->size;
    *length = outline->lone_size != TS_SQUARE_SIDE && !(rows->cutter.sheet.rows->marks & TS_NAMED);
    if (!*length || (size->value[0] != 2 && !ts_may_be_count(outline)))
        return TOYSHIFT_OK;
    ts_row next;
    TS_TRY(ts_peek_row(rows, 2, TS_FIRM_GAP, &next));
    if (!next.line)
        return TOYSHIFT_OK;
    const ts_number_line *numbers = ts_numbers_of(rows, next);
    const bool same_size = ts_size_fits(numbers, 2, size->value[0]);
    if (same_size && next.gap == TS_TOUCHING && numbers->count == 1)
        return TS_REFUSE(rows, size->line,
                         "this 2 could be the side of square boards, or the length of boards of "
                         "one row; write 2 2 or 1 2");
    *length = !same_size && numbers->count && next.width != size->value[0];
    if (*length && !(next.gap == TS_FIRM_GAP && numbers->count == 1))
        return heads_a_board(rows, 2, length);
    return TOYSHIFT_OK;
}

/* A first number that is no size of the first board is the count of puzzles. */
static toyshift_status take_as_count(ts_row_reader *rows, ts_outline *outline, size_t end) {
    const ts_row top = rows->cutter.sheet.rows[0];
    if (!ts_may_be_count(outline) || (outline->size.meant_width == top.width && !top.gap))
        return ts_refuse_numbers(rows, &outline->size, (int64_t)end,
                                 top.marks & TS_TWIN ? top.width / 2 : top.width);
    outline->count = outline->size;
    outline->size.count = 0;
    return TOYSHIFT_OK;
}

/* The first block of rows is one board, or two: side by side, or touching under a size. */
typedef struct {
    size_t end;
    size_t split; /* the target's first row, if the boards touch; else 0 */
    bool twins;
} block;

static toyshift_status read_first_block(ts_row_reader *rows, ts_outline *outline, block *first) {
    const ts_row top = rows->cutter.sheet.rows[0];
    const ts_number_line *size = &outline->size;
    *first = (block){.twins = ts_holds_twins(rows, size, top)};
    if (size->count == 0)
        return read_block(rows, 0, 0, &first->end);

    const bool lone = size->count == 1, stacked = outline->boards == 2 && !first->twins;
    int64_t height = ts_height_under(rows, size, top);
    if (ts_may_be_count(outline) && size->value[0] == 1)
        height = 0; /* as a size, it would have read as a row */
    if (height && lone && outline->lone_size == TS_ROW_LENGTH)
        height = 1;
    TS_TRY(read_block(rows, 0, stacked ? 2 * height : height, &first->end));
    const int64_t count = (int64_t)first->end;
    if (first->twins && ts_is_one_wide_board(size, top, first->end)) {
        first->twins = false;
        return TOYSHIFT_OK;
    }
    /* After a puzzle with no size, one number is as likely its answer. */
    const bool may_cut = stacked && (!lone || outline->done == 0 || outline->last_size_line);
    bool length = false;
    if (may_cut && lone && height > 1 && count == 2)
        TS_TRY(is_length(rows, outline, &length));
    if (length) {
        outline->lone_size = TS_ROW_LENGTH;
        height = 1;
    }
    if (may_cut && count == 2 * height) {
        TS_TRY(ts_check_touching(rows, size, top));
        first->split = (size_t)height;
        outline->cut_line = outline->cut_line ? outline->cut_line : size->line;
    } else if (count != height && !(lone && height && count == 1)) {
        return take_as_count(rows, outline, first->end);
    }
    if (lone && height > 1 && count > 1)
        outline->lone_size = TS_SQUARE_SIDE;
    return TOYSHIFT_OK;
}

/* If the row after the start is a size, this takes it, and gives the row below. */
static toyshift_status take_targets_size(ts_row_reader *rows, ts_outline *outline,
                                         const ts_drawing *start, ts_row *row) {
    const ts_number_line size = *ts_numbers_of(rows, *row);
    const bool fits = ts_size_fits(&size, start->height, start->width);
    if (row->width > 0 && !fits)
        return TOYSHIFT_OK;
    ts_remove_numbers(rows, (size_t)start->height);
    TS_TRY(ts_peek_row(rows, (size_t)start->height, TS_FIRM_GAP, row));
    if (row->width == 0 || !fits)
        return ts_refuse_numbers(rows, &size, row->width ? start->height : 0, start->width);
    if (outline->size.count == 0)
        outline->size = size;
    return TOYSHIFT_OK;
}

static toyshift_status read_target(ts_puzzle_reader *reader, ts_drawing *boards) {
    ts_row_reader *rows = &reader->rows;
    const ts_drawing *start = &boards[0];
    const size_t top = (size_t)start->height;
    ts_row row;
    TS_TRY(ts_peek_row(rows, top, TS_FIRM_GAP, &row));
    reader->outline.last_target_titled = row.gap == TS_FIRM_GAP;
    if (row.line && row.width != start->width)
        TS_TRY(take_targets_size(rows, &reader->outline, start, &row));
    if (!row.line)
        return TS_REFUSE(start->reader, ts_drawn_row(start, 0).line,
                         "there is no target after this board");
    TS_TRY(read_block(rows, top, reader->outline.size.count ? start->height : 0, &reader->used));
    return ts_draw_board(rows, top, reader->used, &boards[1]);
}

static toyshift_status draw_boards(ts_puzzle_reader *reader, ts_drawing *boards) {
    ts_row_reader *rows = &reader->rows;
    const ts_outline *outline = &reader->outline;
    TS_TRY(ts_check_axes(rows, outline->boards == 2));
    block first;
    TS_TRY(read_first_block(rows, &reader->outline, &first));
    reader->used = first.end;
    reader->outline.last_target_titled = false;
    if (first.twins)
        return ts_draw_twins(rows, 0, first.end, boards);
    if (first.split) {
        TS_TRY(ts_draw_board(rows, 0, first.split, &boards[0]));
        return ts_draw_board(rows, first.split, first.end, &boards[1]);
    }
    TS_TRY(ts_draw_board(rows, 0, first.end, &boards[0]));
    if (outline->boards == 1)
        return TOYSHIFT_OK;
    if (!outline->size.count && ts_all_marked(rows, 0, first.end, TS_PARTED))
        return TS_REFUSE(rows, ts_drawn_row(boards, 0).line, TS_PARTED_DOUBT);
    return read_target(reader, boards);
}

/* Reads this input's boards of the next puzzle. A paired input keeps its last board at the end. */
static toyshift_status read_boards(ts_puzzle_reader *reader, bool paired, ts_drawing *boards) {
    const ts_sheet *sheet = &reader->rows.cutter.sheet;
    ts_expect_boards(reader, true, paired);
    if (!paired)
        ts_drop_used_rows(reader);
    const toyshift_status status = ts_read_heading(&reader->rows, &reader->outline, reader->used);
    if (status == TOYSHIFT_END && reader->outline.done == 0 && sheet->next.gap == TS_FIRM_GAP)
        return ts_refuse_text(&reader->rows);
    TS_TRY(status);
    if (paired)
        ts_drop_used_rows(reader);
    TS_TRY(draw_boards(reader, boards));
    if (boards->width == 2 && !reader->outline.size.count)
        TS_TRY(ts_check_first_row(boards));
    ts_end_puzzle(&reader->outline, boards);
    return TOYSHIFT_OK;
}

/* If the file of targets holds just one, that one serves every start. */
static toyshift_status read_paired(ts_puzzle_reader *starts, ts_puzzle_reader *targets,
                                   toyshift_puzzle *puzzle) {
    ts_drawing boards[2] = {0};
    const toyshift_status start = read_boards(starts, true, boards);
    if (start != TOYSHIFT_OK && (start != TOYSHIFT_END || starts->outline.done == 0))
        return start;
    const toyshift_status target = read_boards(targets, true, boards);
    if (target != TOYSHIFT_OK && target != TOYSHIFT_END)
        return target;
    if (start != target && (start == TOYSHIFT_END || targets->outline.done != 1))
        return TS_REFUSE(&targets->rows, 0,
                         "there are %s targets than starts; give one for each, or one for all",
                         start == TOYSHIFT_END ? "more" : "fewer");
    TS_TRY(start);
    return ts_compose_puzzle(&starts->composer, &starts->outline.last, &targets->outline.last,
                             puzzle);
}

toyshift_status ts_read_batched(ts_puzzle_reader *reader, ts_puzzle_reader *targets,
                                toyshift_puzzle *puzzle) {
    if (targets)
        return read_paired(reader, targets, puzzle);
    ts_drawing boards[2] = {0};
    const bool first = reader->outline.done == 0;
    toyshift_status status = read_boards(reader, false, boards);
    if (status == TOYSHIFT_OK)
        status = ts_compose_puzzle(&reader->composer, boards,
                                   reader->outline.boards == 2 ? &boards[1] : NULL, puzzle);
    ts_source *source = reader->rows.cutter.sheet.source;
    if (first && reader->outline.count.count && !source->env->error.hint.text)
        return ts_with_hint(source, status, NULL,
                            "the first number was read as a count of puzzles");
    return status;
}
