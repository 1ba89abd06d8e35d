#include "input/parser.h"

static void drop_used_rows(ts_parser *parser) {
    ts_remove_rows(&parser->sheet, 0, parser->used);
    parser->used = 0;
}

static toyshift_status refuse_text(const ts_sheet *sheet) {
    const toyshift_status status = TS_REFUSE(
        sheet, 0, sheet->prose.line ? "this does not look like a board" : "there is no board");
    return sheet->prose.width ? ts_suggest_symbols(sheet->source, status) : status;
}

/* Refuses an array of three axes whose boards have one column, since each may be a row instead; and
 * where boards come in pairs, whatever follows an array of more than two boards. */
static toyshift_status check_axes(const ts_sheet *sheet, bool pairs) {
    const ts_row top = sheet->rows[0];
    if ((top.width > 1 || !(top.marks & TS_LAYERED)) && !(pairs && sheet->saw_tall_stack))
        return TOYSHIFT_OK;
    return TS_REFUSE(sheet, top.line,
                     "an array of three axes leaves it open which axis numbers the boards, or how "
                     "they pair up; print each board with two axes");
}

/* Reads this input's boards of the next puzzle. A paired input keeps its last board at the end. */
static toyshift_status read_next(ts_parser *parser, bool alone, bool paired) {
    ts_sheet *sheet = &parser->sheet;
    ts_file_layout *layout = &parser->layout;
    sheet->alone = alone;
    parser->paired = paired;
    parser->two_boards = !paired && !sheet->legend.one_board;
    if (alone)
        *layout = (ts_file_layout){0};
    if (!paired)
        drop_used_rows(parser);
    toyshift_status status = ts_read_heading(parser);
    if (status == TOYSHIFT_END && layout->done == 0 && (alone || sheet->next.gap == TS_FIRM_GAP))
        return refuse_text(sheet);
    TS_TRY(status);
    if (paired)
        drop_used_rows(parser);
    if (!alone)
        TS_TRY(check_axes(sheet, parser->two_boards));
    TS_TRY(ts_read_boards(parser));
    layout->done++;
    layout->last_size_line = layout->size.count ? layout->size.line : 0;
    if (!alone || (status = ts_read_heading(parser)) == TOYSHIFT_END)
        return TOYSHIFT_OK;
    assert(status != TOYSHIFT_OK);
    return status == TOYSHIFT_INVALID && check_axes(sheet, false) ? TOYSHIFT_INVALID : status;
}

/* If the file of targets holds just one, that one serves every start. */
static toyshift_status read_paired(ts_parser *starts, ts_parser *targets, bool alone) {
    const toyshift_status start = read_next(starts, alone, true);
    if (start != TOYSHIFT_OK && (start != TOYSHIFT_END || starts->layout.done == 0))
        return start;
    const toyshift_status target = read_next(targets, alone, true);
    if (target != TOYSHIFT_OK && target != TOYSHIFT_END)
        return target;
    if (start != target && (start == TOYSHIFT_END || targets->layout.done != 1))
        return TS_REFUSE(&targets->sheet, 0,
                         "there are %s targets than starts; give one for each, or one for all",
                         start == TOYSHIFT_END ? "more" : "fewer");
    return start;
}

/* The rows of a tall, narrow board take more memory than solving it will. */
static void free_rows(ts_parser *parser) {
    ts_sheet_free(&parser->sheet);
    parser->used = 0;
}

toyshift_status ts_parse_puzzle(ts_parser *parser, ts_parser *targets, bool alone,
                                toyshift_puzzle *puzzle) {
    ts_source *source = parser->sheet.source;
    const bool first = !alone && !targets && parser->layout.done == 0;
    toyshift_status status =
        targets ? read_paired(parser, targets, alone) : read_next(parser, alone, false);
    if (status == TOYSHIFT_OK)
        status = ts_compose_puzzle(&parser->composer, &parser->boards[0],
                                   targets ? &targets->boards[0] : &parser->boards[1], puzzle);
    if (first && parser->layout.count.count && !source->env->error.hint.text)
        ts_with_hint(source, status, NULL, "the first number was read as a count of puzzles");
    if (alone)
        free_rows(parser);
    if (alone && targets)
        free_rows(targets);
    return status;
}

toyshift_status ts_parse_traps(ts_parser *parser, toyshift_puzzle *mask) {
    toyshift_status status = read_next(parser, true, true);
    if (status == TOYSHIFT_OK)
        status = ts_compose_traps(&parser->composer, &parser->boards[0], mask);
    free_rows(parser);
    return ts_with_hint(parser->sheet.source, status, NULL, NULL); /* no option applies to a mask */
}
