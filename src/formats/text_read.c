/* Reads the text format after its first line, or else bare moves, one to a line. */
#include "formats/draft.h"

#include <string.h>

/* Reads numbers by a pattern, in which n is a number and anything else stands for itself. */
static toyshift_status scan_pattern(ts_draft *draft, int list, const char *pattern) {
    for (int32_t value = 0; *pattern; pattern++) {
        if (*pattern != 'n') {
            TS_TRY(ts_expect(&draft->scanner, (const char[]){*pattern, 0}));
            continue;
        }
        TS_TRY(ts_scan_int32(&draft->scanner, &value));
        TS_TRY(ts_append(draft, list, value));
    }
    return TOYSHIFT_OK;
}

static bool is_word(ts_word word, const char *text) {
    return strcmp(word.text, text) == 0;
}

static ts_word next_word(ts_scanner *scanner) {
    ts_peek_past_lines(scanner);
    return ts_scan_word(scanner);
}

/* ---- After the steps ---- */

static bool starts_height(int c) {
    return ts_starts_number(c) || c == '#';
}

static toyshift_status scan_height_row(ts_draft *draft) {
    const size_t before = draft->list[TS_HEIGHT_LIST].count;
    while (starts_height(ts_peek_mark(&draft->scanner)))
        TS_TRY(ts_accept(&draft->scanner, '#') ? ts_append(draft, TS_HEIGHT_LIST, TS_NO_HEIGHT)
                                               : scan_pattern(draft, TS_HEIGHT_LIST, "n"));
    return ts_expect_count(draft, draft->list[TS_HEIGHT_LIST].count - before,
                           (size_t)draft->plan.board->cols, "heights in this row");
}

/* `word` has been read already. */
static toyshift_status scan_last_sections(ts_draft *draft, ts_word word) {
    static const struct {
        const char *name, *pattern;
        int list;
    } sections[] = {
        {"toys", "n,n->n,n", TS_TOY_LIST},     {"gates", "nn,n", TS_GATE_LIST},
        {"tolls", "nn,nn", TS_TOLL_LIST},      {"prices", "n,nn", TS_PRICE_LIST},
        {"certificate", NULL, TS_HEIGHT_LIST},
    };
    ts_scanner *scanner = &draft->scanner;
    for (size_t i = 0; i < TS_COUNT(sections); i++) {
        if (!is_word(word, sections[i].name))
            continue;
        while (starts_height(ts_peek_past_lines(scanner))) {
            TS_TRY(sections[i].pattern ? scan_pattern(draft, sections[i].list, sections[i].pattern)
                                       : scan_height_row(draft));
            TS_TRY(ts_expect_line_end(scanner));
        }
        TS_TRY(ts_enter_list(draft, sections[i].list));
        word = ts_scan_word(scanner);
    }
    if (!is_word(word, "end"))
        return ts_unexpected(scanner, "the line 'end'");
    return ts_expect_line_end(scanner);
}

/* ---- Steps ---- */

static toyshift_status scan_tones(ts_draft *draft, const char *name, int list) {
    ts_scanner *scanner = &draft->scanner;
    TS_TRY(ts_expect(scanner, name));
    for (int32_t line = 0; ts_starts_number(ts_peek_mark(scanner));) {
        TS_TRY(ts_scan_int32(scanner, &line));
        TS_TRY(ts_append(draft, list, line));
        TS_TRY(ts_accept(scanner, '-') ? scan_pattern(draft, list, ">n")
                                       : ts_append(draft, list, line));
    }
    return TOYSHIFT_OK;
}

static toyshift_status scan_step(ts_draft *draft) {
    const ts_shape shape = ts_kind_of(draft->plan.kind)->shape;
    if (shape == TS_TONES) {
        TS_TRY(scan_tones(draft, "rows", TS_ROW_LIST));
        return scan_tones(draft, "cols", TS_COL_LIST);
    }
    do
        TS_TRY(scan_pattern(draft, TS_CELL_LIST, "n,n->n,n"));
    while (shape == TS_MOVE_LIST && ts_accept(&draft->scanner, ';'));
    while (shape == TS_TRIP && ts_accept(&draft->scanner, '-'))
        TS_TRY(scan_pattern(draft, TS_CELL_LIST, ">n,n"));
    return TOYSHIFT_OK;
}

static toyshift_status next_text_step(void *context, toyshift_step *step) {
    ts_draft *draft = context;
    const int c = ts_peek_past_lines(&draft->scanner);
    if (!ts_starts_number(c) && c != 'r') {
        TS_TRY(scan_last_sections(draft, ts_scan_word(&draft->scanner)));
        return TOYSHIFT_END;
    }
    TS_TRY(scan_step(draft));
    /* The line must be whole before its step is judged. */
    if (!ts_accept(&draft->scanner, '\n'))
        return ts_unexpected(&draft->scanner, "the end of the line");
    return ts_give_step(draft, step);
}

/* ---- Bare moves ---- */

/* Whether a lone number is a move of four digits, and not the answer to the next puzzle. */
static bool is_swap(const ts_draft *draft, int64_t number) {
    const ts_board *board = draft->plan.board;
    return number >= 1000 && number <= 9999 && ts_max(board->rows, board->cols) <= TS_DIGIT_SIDE &&
           !draft->number_only && (draft->last || draft->steps < draft->plan.moves);
}

/* Luogu P1225 swaps two cells, so the toy may be on either of them. */
static toyshift_status append_swap(ts_draft *draft, int32_t digits) {
    const ts_board *board = draft->plan.board;
    const toyshift_cell cells[] = {{digits / 1000 - 1, digits / 100 % 10 - 1},
                                   {digits / 10 % 10 - 1, digits % 10 - 1}};
    bool full[] = {false, false};
    for (int i = 0; i < 2 && ts_on_board(board, cells[i]); i++) {
        const int32_t cell = ts_index_of(board, cells[i]);
        full[i] = (board->cells[cell] & TOYSHIFT_START) != draft->flipped[cell];
        draft->flipped[cell] ^= true;
    }
    const bool reversed = !full[0] && full[1];
    draft->plan.notation = TS_FROM_ONE;
    return ts_append_move(draft, TS_CELL_LIST, cells[reversed], cells[!reversed]);
}

/* These end at a line that holds a lone number or no number, which belongs to the next plan. */
static toyshift_status next_bare_move(void *context, toyshift_step *step) {
    ts_draft *draft = context;
    ts_scanner *scanner = &draft->scanner;
    int32_t first = 0;
    if (!ts_starts_number(ts_peek_past_lines(scanner)))
        return TOYSHIFT_END;
    TS_TRY(ts_scan_int64(scanner, &draft->next_moves));
    const bool alone = ts_at_line_end(scanner);
    draft->has_next = alone && !is_swap(draft, draft->next_moves);
    if (draft->has_next)
        return TOYSHIFT_END;
    TS_TRY(ts_narrow(scanner, draft->next_moves, &first));
    TS_TRY(alone ? append_swap(draft, first) : ts_append(draft, TS_CELL_LIST, first));
    if (!alone)
        TS_TRY(scan_pattern(draft, TS_CELL_LIST, ts_peek_mark(scanner) == ',' ? ",n->n,n" : "nnn"));
    TS_TRY(ts_expect_line_end(scanner));
    draft->plan.kind = ts_kind_shaped(TS_ONE_MOVE);
    return ts_give_step(draft, step);
}

/* ---- Before the steps ---- */

static toyshift_status scan_following(ts_draft *draft) {
    const ts_word word = ts_scan_word(&draft->scanner);
    draft->plan.aim.no_following = is_word(word, "false");
    draft->plan.states_rule = true;
    return draft->plan.aim.no_following || is_word(word, "true")
               ? TOYSHIFT_OK
               : TS_FAIL_LINE(&draft->scanner, "following must be true or false");
}

static toyshift_status scan_minimize(ts_draft *draft) {
    return ts_enter_minimize(draft, ts_scan_word(&draft->scanner));
}

static toyshift_status scan_status(ts_draft *draft) {
    draft->status = ts_scan_word(&draft->scanner);
    return TOYSHIFT_OK;
}

static toyshift_status enter_fewest(ts_draft *draft, int64_t moves) {
    draft->plan.fewest_moves = moves;
    return TOYSHIFT_OK;
}

/* Reads the lines that state the aim and the totals, and leaves the word after them in `*word`. */
static toyshift_status scan_facts(ts_draft *draft, ts_word *word) {
    static const struct {
        const char *name;
        toyshift_status (*scan_word)(ts_draft *draft);
        toyshift_status (*enter_number)(ts_draft *draft, int64_t number);
    } facts[] = {
        {"status", scan_status},
        {"minimize", scan_minimize},
        {"following", scan_following},
        {"deadline", NULL, ts_enter_deadline},
        {"fewest_moves", NULL, enter_fewest},
        {"rounds_at_least", NULL, ts_enter_bound},
        {"parity", NULL, ts_enter_parity},
    };
    ts_scanner *scanner = &draft->scanner;
    for (bool given[TS_COUNT(facts)] = {0};; *word = next_word(scanner)) {
        size_t i = 0;
        while (i < TS_COUNT(facts) && !is_word(*word, facts[i].name))
            i++;
        if (i == TS_COUNT(facts))
            return ts_enter_status(draft);
        if (given[i])
            return TS_FAIL_LINE(scanner, "%s is given twice", word->text);
        given[i] = true;
        int64_t number = 0;
        TS_TRY(facts[i].scan_word ? facts[i].scan_word(draft) : ts_scan_int64(scanner, &number));
        if (facts[i].enter_number)
            TS_TRY(facts[i].enter_number(draft, number));
        TS_TRY(ts_expect_line_end(scanner));
    }
}

toyshift_status ts_open_text(ts_draft *draft) {
    ts_scanner *scanner = &draft->scanner;
    int64_t version = 0;
    if (ts_peek_past_lines(scanner) != 't') {
        memset(draft->flipped, 0, sizeof draft->flipped);
        draft->plan.next = next_bare_move;
        return TOYSHIFT_OK;
    }
    TS_TRY(ts_expect(scanner, "toyshift"));
    TS_TRY(ts_scan_int64(scanner, &version));
    TS_TRY(ts_enter_version(draft, version));
    TS_TRY(ts_expect_line_end(scanner));
    ts_word word = next_word(scanner);
    TS_TRY(scan_facts(draft, &word));
    draft->plan.omits_steps = !is_word(word, "plan");
    if (draft->plan.omits_steps)
        return scan_last_sections(draft, word);
    TS_TRY(ts_enter_kind(draft, ts_scan_word(scanner)));
    draft->plan.next = next_text_step;
    return ts_expect_line_end(scanner);
}
