/* All of the input is one puzzle, so its rows can be read first and shared out afterwards. */
#include "input/puzzles.h"

/* The rows of the boards, which lie at the top of the sheet. */
typedef struct {
    size_t count;
    ts_number_line size; /* above the start */
    size_t second_at;
    ts_number_line second; /* a size above the target, whose first row is `second_at` */
} body;

/* ---- Finding the rows ---- */

/* is_targets_size and is_after_the_boards judge the row at `found->count`, a line of numbers that
 * is not as wide as the first row. `next` is the row after it. */

static bool is_targets_size(const ts_puzzle_reader *reader, const body *found, ts_row next) {
    const ts_sheet *sheet = &reader->rows.cutter.sheet;
    const ts_row top = sheet->rows[0], row = sheet->rows[found->count];
    const bool complete = ts_size_fits(&found->size, (int64_t)found->count, top.width);
    if (reader->outline.boards == 1 || top.marks & TS_TWIN || found->second_at || next.width == 0 ||
        (row.gap == TS_TOUCHING && !complete))
        return false;
    /* A wrong size where the target is due is taken too, to be refused as a size. */
    return ts_size_fits(ts_numbers_of(&reader->rows, row), (int64_t)found->count, top.width) ||
           (row.width == 0 && (complete || !found->size.count));
}

static bool is_after_the_boards(const ts_puzzle_reader *reader, const body *found, ts_row next) {
    const ts_row *rows = reader->rows.cutter.sheet.rows, row = rows[found->count];
    const ts_number_line *numbers = ts_numbers_of(&reader->rows, row);
    const bool enough = found->count > 1 || reader->outline.boards == 1 || rows->marks & TS_TWIN;
    const bool answer = numbers->count == 1 && row.gap == TS_FIRM_GAP && !(row.marks & TS_NAMED);
    const bool marker = numbers->value[0] == 0 && found->size.count;
    return row.width == 0 || (enough && (answer || marker) && (!next.line || next.gap));
}

/* Reads as far as the size allows, or up to the numbers that follow the boards. */
static toyshift_status read_body(ts_puzzle_reader *reader, body *found) {
    ts_row_reader *rows = &reader->rows;
    ts_sheet *sheet = &rows->cutter.sheet;
    const ts_row top = sheet->rows[0];
    const int64_t height = ts_height_under(rows, &found->size, top);
    const int stacked = ts_holds_twins(rows, &found->size, top) ? 1 : reader->outline.boards;
    const size_t most =
        height && height <= TOYSHIFT_MAX_CELLS ? (size_t)(stacked * height) : SIZE_MAX;
    for (found->count = 1; found->count < most; found->count++) {
        if (found->count == sheet->row_count)
            TS_TRY(ts_read_rows(rows, most, TS_FIRM_GAP));
        if (found->count == sheet->row_count)
            break;
        const ts_row row = sheet->rows[found->count];
        if (row.width == top.width || ts_numbers_of(rows, row)->count == 0)
            continue;
        ts_row next;
        TS_TRY(ts_peek_row(rows, found->count + 1, TS_FIRM_GAP, &next));
        if (is_targets_size(reader, found, next)) {
            found->second = *ts_numbers_of(rows, row);
            found->second_at = found->count;
            ts_remove_numbers(rows, found->count);
            sheet->rows[found->count].gap = TS_FIRM_GAP;
        } else if (row.gap == TS_TOUCHING && ts_numbers_of(rows, row)->meant_width == top.width) {
            return ts_refuse_as_row(rows, ts_numbers_of(rows, row));
        } else if (is_after_the_boards(reader, found, next)) {
            break;
        }
    }
    return TOYSHIFT_OK;
}

/* ---- Sharing them out ---- */

typedef struct {
    size_t blocks;      /* runs of rows that touch */
    size_t widest_at;   /* the row after the widest gap */
    size_t widest_ties; /* gaps that wide */
    unsigned widest;
} spacing;

static toyshift_status survey(const ts_row_reader *reader, size_t count, spacing *found) {
    const ts_row *rows = reader->cutter.sheet.rows;
    *found = (spacing){.blocks = 1};
    size_t block = 0;
    for (size_t i = 1; i < count; i++) {
        const unsigned gap = rows[i].gap;
        if (gap == TS_TOUCHING)
            continue;
        TS_TRY(ts_check_rows(reader, block, i));
        block = i;
        found->blocks++;
        if (gap > found->widest)
            *found = (spacing){found->blocks, i, 0, gap};
        found->widest_ties += gap == found->widest;
    }
    return ts_check_rows(reader, block, count);
}

/* The rows all touch, or the same blank lines follow each. */
static bool is_one_run(const spacing *gaps, size_t count) {
    return gaps->blocks == 1 ||
           (gaps->blocks == count && gaps->widest < TS_FIRM_GAP && gaps->widest_ties + 1 == count);
}

/* The target's first row, or 0 if nothing shows it. */
static size_t find_target(const ts_row *rows, const body *found, const spacing *gaps) {
    const size_t count = found->count, half = count / 2;
    if (gaps->blocks == 2 || (gaps->blocks == count && gaps->widest_ties == 1))
        return gaps->widest_at;
    const bool one_stray_line =
        gaps->blocks == 3 && rows[half].gap &&
        (gaps->widest < TS_FIRM_GAP || (rows[half].gap == TS_FIRM_GAP && gaps->widest_ties == 1));
    /* A title that names the start is about all of the rows under it. */
    const bool halves =
        half == (size_t)rows->width || (ts_size_fits(&found->size, (int64_t)half, rows->width) &&
                                        !(rows->marks & TS_NAMED && found->size.count == 1));
    return count % 2 == 0 && halves && (is_one_run(gaps, count) || one_stray_line) ? half : 0;
}

static toyshift_status refuse_blocks(const ts_row_reader *rows, int wanted, size_t blocks) {
    const ts_sheet *sheet = &rows->cutter.sheet;
    if (blocks == 1)
        return TS_REFUSE(rows, 0,
                         "there is no target: a blank line must come between the two boards");
    TS_TRY(ts_check_axes(rows, false));
    const toyshift_status status =
        sheet->rows->marks & TS_TWIN
            ? TS_REFUSE(rows, sheet->rows->line,
                        "these rows could be boards with a space in each row, which packed cells "
                        "must not have, or several puzzles with their boards side by side")
            : TS_REFUSE(rows, 0, "there are %zu boards, not %d", blocks, wanted);
    return ts_suggest_batch(sheet->source, status);
}

/* Whether a board's rows could as well be a start above a target, which begins at row `split`. */
static bool may_be_two(const ts_drawing *board, size_t split) {
    ts_drawing upper = *board, lower = *board;
    upper.height = lower.height = (int32_t)split;
    lower.offset += split * (size_t)board->stride;
    return !ts_board_has(&upper, TS_A_CELL | TOYSHIFT_EITHER) &&
           ts_board_has(&lower, TS_A_CELL | TOYSHIFT_START);
}

static toyshift_status draw_boards(ts_puzzle_reader *reader, const body *found,
                                   ts_drawing *boards) {
    const ts_row_reader *rows = &reader->rows;
    const ts_row *top = rows->cutter.sheet.rows;
    const size_t count = found->count;
    spacing gaps;
    TS_TRY(survey(rows, count, &gaps));
    /* Where one row may be a whole puzzle, only a size can show that blank lines mean nothing. */
    const bool one_run = is_one_run(&gaps, count) &&
                         (gaps.blocks == 1 || found->size.count || reader->outline.paired);
    if (reader->outline.boards == 1)
        return one_run ? ts_draw_board(rows, 0, count, boards)
                       : refuse_blocks(rows, 1, gaps.blocks);
    if (ts_holds_twins(rows, &found->size, *top) &&
        (one_run || !ts_is_one_wide_board(&found->size, *top, count / 2)))
        return one_run ? ts_draw_twins(rows, 0, count, boards)
                       : refuse_blocks(rows, 2, gaps.blocks);
    const size_t split = find_target(top, found, &gaps);
    if (gaps.blocks == 1 && !found->size.count && ts_all_marked(rows, 0, count, TS_PARTED)) {
        if (split == 0)
            return ts_draw_twins(rows, 0, count, boards);
        return TS_REFUSE(rows, top->line, TS_PARTED_DOUBT);
    }
    if (is_one_run(&gaps, count) && gaps.blocks != 2 &&
        rows->cutter.legend.named_flags & TOYSHIFT_EITHER &&
        !ts_size_fits(&found->size, (int64_t)split, top->width)) {
        TS_TRY(ts_draw_board(rows, 0, count, boards));
        reader->outline.boards = ts_board_has(boards, TS_A_CELL | TOYSHIFT_EITHER) ? 1 : 2;
        if (reader->outline.boards == 1 && !found->size.count && may_be_two(boards, split))
            return TS_REFUSE(rows, top->line,
                             "these rows could be one board with the whole puzzle, or a start "
                             "above a target; a size line above them says which");
        if (reader->outline.boards == 1)
            return TOYSHIFT_OK;
    }
    if (split == 0 && gaps.blocks == 1 && found->size.count &&
        !ts_size_fits(&found->size, (int64_t)count, top->width))
        return ts_refuse_numbers(rows, &found->size, (int64_t)count, top->width);
    if (split == 0)
        return refuse_blocks(rows, 2, gaps.blocks);
    if (gaps.blocks == 1)
        TS_TRY(ts_check_touching(rows, &found->size, *top));
    TS_TRY(ts_draw_board(rows, 0, split, &boards[0]));
    return ts_draw_board(rows, split, count, &boards[1]);
}

static toyshift_status check_size(const ts_number_line *size, const ts_drawing *board,
                                  bool in_place) {
    if (size->count == 0 || (in_place && ts_size_fits(size, board->height, board->width)))
        return TOYSHIFT_OK;
    return ts_refuse_numbers(board->reader, size, board->height, board->width);
}

static toyshift_status read_boards(ts_puzzle_reader *reader, bool paired, ts_drawing *boards) {
    ts_outline *outline = &reader->outline;
    ts_drop_used_rows(reader);
    *outline = (ts_outline){0};
    ts_expect_boards(reader, false, paired);
    toyshift_status status = ts_read_heading(&reader->rows, outline, 0);
    if (status == TOYSHIFT_END)
        return ts_refuse_text(&reader->rows);
    TS_TRY(status);
    if (ts_may_be_count(outline) && outline->size.value[0] == 1)
        outline->size.count = 0;

    body found = {.size = outline->size};
    TS_TRY(read_body(reader, &found));
    ts_end_puzzle(outline, &(ts_drawing){0});
    status = ts_read_heading(&reader->rows, outline, found.count);
    assert(status != TOYSHIFT_OK);
    if (status != TOYSHIFT_END)
        return status;

    TS_TRY(draw_boards(reader, &found, boards));
    TS_TRY(found.size.count ? check_size(&found.size, boards, true) : ts_check_first_row(boards));
    const ts_drawing *last = &boards[outline->boards - 1];
    return check_size(&found.second, last, found.second_at == last->top);
}

toyshift_status ts_read_whole(ts_puzzle_reader *reader, ts_puzzle_reader *targets,
                              toyshift_puzzle *puzzle) {
    ts_drawing boards[2] = {0};
    TS_TRY(read_boards(reader, targets != NULL, boards));
    if (targets)
        TS_TRY(read_boards(targets, true, &boards[1]));
    TS_TRY(
        ts_compose_puzzle(&reader->composer, boards, boards[1].reader ? &boards[1] : NULL, puzzle));
    /* The rows of a tall, narrow board take more memory than solving it will. */
    ts_sheet_free(&reader->rows.cutter.sheet);
    if (targets)
        ts_sheet_free(&targets->rows.cutter.sheet);
    return TOYSHIFT_OK;
}

toyshift_status ts_read_traps(ts_puzzle_reader *reader, toyshift_puzzle *mask) {
    ts_drawing boards[2] = {0};
    const toyshift_status status = read_boards(reader, true, boards);
    if (status != TOYSHIFT_OK) /* no option applies to a mask */
        return ts_with_hint(reader->rows.cutter.sheet.source, status, NULL, NULL);
    TS_TRY(ts_compose_traps(&reader->composer, boards, mask));
    ts_sheet_free(&reader->rows.cutter.sheet);
    return TOYSHIFT_OK;
}
