#include "formats/draft.h"

#include "base/options.h"

#include <inttypes.h>
#include <string.h>

toyshift_status ts_append(ts_draft *draft, int list, int32_t value) {
    ts_numbers *numbers = &draft->list[list];
    const int32_t cells = draft->plan.board->size;
    /* Only tolls, which are for each time, need more than four numbers a cell. The rest of the
     * allowance lets a roundabout path be judged. */
    if (list != TS_TOLL_LIST && numbers->count > 4 * (size_t)cells + 4096)
        return TS_FAIL_HERE(&draft->scanner, "this list is too long for a board of %d cells",
                            cells);
    const size_t size = (numbers->count + 1) * sizeof value;
    if (size > numbers->memory.size)
        TS_TRY(ts_grow(draft->scanner.source->env, &numbers->memory, size));
    ((int32_t *)numbers->memory.data)[numbers->count++] = value;
    return TOYSHIFT_OK;
}

toyshift_status ts_append_move(ts_draft *draft, int list, toyshift_cell from, toyshift_cell to) {
    const int32_t numbers[] = {from.row, from.col, to.row, to.col};
    for (size_t i = 0; i < TS_COUNT(numbers); i++)
        TS_TRY(ts_append(draft, list, numbers[i]));
    return TOYSHIFT_OK;
}

toyshift_status ts_give_step(ts_draft *draft, toyshift_step *step) {
    ts_numbers *cells = &draft->list[TS_CELL_LIST];
    ts_numbers *rows = &draft->list[TS_ROW_LIST], *cols = &draft->list[TS_COL_LIST];
    *step = (toyshift_step){cells->memory.data, cells->count / 2, rows->memory.data,
                            cols->memory.data,  rows->count / 2,  cols->count / 2};
    cells->count = rows->count = cols->count = 0;
    draft->steps++;
    return TOYSHIFT_OK;
}

toyshift_status ts_expect_count(ts_draft *draft, size_t count, size_t wanted, const char *things) {
    return count == wanted
               ? TOYSHIFT_OK
               : TS_FAIL_LINE(&draft->scanner, "expected %zu %s, found %zu", wanted, things, count);
}

toyshift_status ts_enter_version(ts_draft *draft, int64_t version) {
    if (version < 1 || version > TS_NEWEST_FORMAT)
        return TS_FAIL_LINE(&draft->scanner,
                            "the format has version %" PRId64
                            ", and this release reads up to version %d",
                            version, TS_NEWEST_FORMAT);
    return TOYSHIFT_OK;
}

toyshift_status ts_enter_kind(ts_draft *draft, ts_word word) {
    const toyshift_kind kind = ts_kind_named(word.text), found = draft->plan.kind;
    if (kind == TOYSHIFT_NO_PLAN)
        return TS_FAIL_LINE(&draft->scanner, "'%s' is not a kind of plan", word.text);
    if (found != TOYSHIFT_NO_PLAN && found != kind)
        return TS_FAIL_LINE(&draft->scanner, "the kind is %s, but the steps are %s", word.text,
                            toyshift_kind_name(found));
    draft->plan.kind = kind;
    return TOYSHIFT_OK;
}

toyshift_status ts_enter_minimize(ts_draft *draft, ts_word word) {
    ts_option_word choice;
    for (toyshift_aim aim = TOYSHIFT_AIM_MOVES;
         (choice = ts_word_of(TOYSHIFT_MINIMIZE, aim)).length; aim++)
        if (strncmp(word.text, choice.text, (size_t)choice.length) == 0 &&
            !word.text[choice.length]) {
            draft->plan.aim.minimize = aim;
            return TOYSHIFT_OK;
        }
    return TS_FAIL_LINE(&draft->scanner, "'%s' is nothing that a plan can minimize", word.text);
}

toyshift_status ts_enter_deadline(ts_draft *draft, int64_t deadline) {
    draft->plan.aim.deadline = deadline;
    return deadline >= 0 ? TOYSHIFT_OK : TS_FAIL_LINE(&draft->scanner, "the deadline is negative");
}

toyshift_status ts_enter_bound(ts_draft *draft, int64_t rounds) {
    draft->plan.rounds_at_least = rounds;
    draft->plan.states_bound = true;
    return rounds >= 0 ? TOYSHIFT_OK : TS_FAIL_LINE(&draft->scanner, "rounds_at_least is negative");
}

toyshift_status ts_enter_parity(ts_draft *draft, int64_t parity) {
    if (parity != 0 && parity != 1)
        return TS_FAIL_LINE(&draft->scanner, "the parity must be 0 or 1");
    draft->plan.proof.has_parity = true;
    draft->plan.proof.parity = (int32_t)parity;
    return TOYSHIFT_OK;
}

toyshift_status ts_enter_list(ts_draft *draft, int list) {
    ts_numbers *numbers = &draft->list[list];
    ts_plan *plan = &draft->plan;
    TS_TRY(ts_grow(draft->scanner.source->env, &numbers->memory, 0));
    const void *data = numbers->memory.data;
    const size_t size = numbers->count * sizeof(int32_t);
    switch (list) {
    case TS_TOY_LIST:
        plan->toys = data;
        plan->toy_count = size / (2 * sizeof *plan->toys);
        return TOYSHIFT_OK;
    case TS_GATE_LIST:
        plan->proof.gates = data;
        plan->proof.gate_count = size / sizeof(toyshift_gate);
        return TOYSHIFT_OK;
    case TS_TOLL_LIST:
        plan->proof.tolls = data;
        plan->proof.toll_count = size / sizeof(toyshift_toll);
        return TOYSHIFT_OK;
    case TS_PRICE_LIST:
        plan->proof.prices = data;
        plan->proof.price_count = size / sizeof(toyshift_price);
        return TOYSHIFT_OK;
    default:
        plan->heights = data;
        return ts_expect_count(draft, numbers->count / (size_t)plan->board->cols,
                               (size_t)plan->board->rows, "rows of heights");
    }
}

toyshift_status ts_enter_status(ts_draft *draft) {
    ts_plan *plan = &draft->plan;
    char *status = draft->status.text;
    for (char *c = status; *c; c++)
        *c = (char)(ts_is_letter(*c) ? *c | ('a' - 'A') : *c);
    plan->heuristic = strcmp(status, "legal") == 0;
    plan->says_optimal = strcmp(status, "optimal") == 0;
    const bool is_ours = plan->heuristic || plan->says_optimal || strcmp(status, "impossible") == 0;
    if (is_ours && strcmp(status, ts_plan_status(plan)) != 0)
        return TS_FAIL_LINE(&draft->scanner, "the status disagrees with the moves");
    return TOYSHIFT_OK;
}
