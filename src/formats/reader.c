#include "formats/reader.h"

#include "text/json.h"

static void note_cell(ts_plan_reader *reader, int32_t row, int32_t col) {
    const ts_board *board = reader->draft.plan.board;
    reader->has_zero |= row == 0 || col == 0;
    reader->past_edge |= row == board->rows || col == board->cols;
}

static void note_numbers(ts_plan_reader *reader, const toyshift_step *step) {
    if (reader->draft.steps == 1 && step->cell_count > 0)
        reader->first = step->cells[0];
    else if (reader->draft.steps == 1 && step->row_count > 0 && step->col_count > 0)
        reader->first = (toyshift_cell){step->rows[0].from, step->cols[0].from};
    for (size_t i = 0; i < step->cell_count && !reader->has_zero; i++)
        note_cell(reader, step->cells[i].row, step->cells[i].col);
    for (size_t i = 0; i < step->row_count && !reader->has_zero; i++)
        reader->has_zero = step->rows[i].from == 0 || step->rows[i].to == 0;
    for (size_t i = 0; i < step->col_count && !reader->has_zero; i++)
        reader->has_zero = step->cols[i].from == 0 || step->cols[i].to == 0;
}

static bool starts_with_toy(const ts_board *board, toyshift_cell cell) {
    return ts_on_board(board, cell) && board->cells[ts_index_of(board, cell)] & TOYSHIFT_START;
}

/* It must make sense when counted from 1, and show some sign that it does not as it stands. */
static bool counts_from_one(const ts_plan_reader *reader) {
    const ts_plan *plan = &reader->draft.plan;
    const toyshift_cell first = reader->first;
    return plan->notation != TS_FROM_ONE && !reader->has_zero &&
           starts_with_toy(plan->board, (toyshift_cell){first.row - 1, first.col - 1}) &&
           (reader->past_edge || !starts_with_toy(plan->board, first));
}

const char *ts_plan_advice(const ts_plan_reader *reader) {
    return reader->draft.unsolved ? "the log says solved=0, so its solver found no plan"
           : counts_from_one(reader)
               ? "rows and columns count from 0, and this plan's seem to count from 1"
               : NULL;
}

static toyshift_status check_ending(ts_plan_reader *reader) {
    ts_draft *draft = &reader->draft;
    ts_scanner *scanner = &draft->scanner;
    const bool json = draft->fields != 0;
    if (draft->last &&
        (draft->has_next || (json ? ts_json_peek(scanner) : ts_peek_past_lines(scanner)) != TS_EOF))
        return TS_FAIL_LINE(scanner, "this is no part of a plan, and no puzzle is left");
    return reader->source->status;
}

static toyshift_status next_step(void *context, toyshift_step *step) {
    ts_plan_reader *reader = context;
    TS_TRY(reader->failure);
    const toyshift_status status = reader->next ? reader->next(&reader->draft, step) : TOYSHIFT_END;
    if (status == TOYSHIFT_OK) {
        note_numbers(reader, step);
        return TOYSHIFT_OK;
    }
    reader->next = NULL;
    reader->failure = status == TOYSHIFT_END ? check_ending(reader) : status;
    return reader->failure ? reader->failure : TOYSHIFT_END;
}

static toyshift_status open_any_format(ts_draft *draft) {
    enum { BYTE_ORDER_MARK = 0xfeff };
    ts_scanner *scanner = &draft->scanner;
    if (draft->has_next) {
        draft->has_next = false;
        draft->plan.moves = draft->next_moves;
        return ts_open_text(draft);
    }
    if (ts_json_peek(scanner) == BYTE_ORDER_MARK)
        ts_take(scanner);
    if (ts_json_peek(scanner) == '{')
        return ts_open_json(draft);
    if (!ts_starts_number(ts_peek_past_lines(scanner)))
        return ts_open_mapf(draft, TS_UNSTATED);
    TS_TRY(ts_scan_int64(scanner, &draft->plan.moves));
    if (!ts_at_line_end(scanner))
        return ts_open_mapf(draft, draft->plan.moves);
    TS_TRY(ts_expect_line_end(scanner));
    return ts_open_text(draft);
}

toyshift_status ts_open_plan(ts_plan_reader *reader, const ts_board *board, bool last,
                             bool number_only) {
    ts_draft *draft = &reader->draft;
    draft->scanner.source = reader->source;
    draft->plan = (ts_plan){board, .aim.deadline = TS_NO_DEADLINE, .moves = TS_UNSTATED,
                            .fewest_moves = TS_UNSTATED};
    draft->status.text[0] = 0;
    draft->steps = draft->fields = 0;
    for (int list = 0; list < TS_LISTS; list++)
        draft->list[list].count = 0;
    draft->last = last;
    draft->number_only = number_only;
    draft->unsolved = false;
    draft->first_agents = 0;
    reader->first = (toyshift_cell){0, 0};
    reader->has_zero = reader->past_edge = false;
    if (reader->failure == TOYSHIFT_OK)
        reader->failure = open_any_format(draft);
    reader->next = draft->plan.next;
    draft->plan.next = next_step;
    draft->plan.source = reader;
    return reader->failure;
}

void ts_plan_reader_free(ts_plan_reader *reader) {
    for (int list = 0; list < TS_LISTS; list++)
        ts_release(reader->source->env, &reader->draft.list[list].memory);
    ts_release(reader->source->env, &reader->draft.brackets);
}
